"""The Strategy Phase."""

from collections.abc import Iterator

from rulesets.kernel import (
    WAIT,
    Action,
    Ask,
    Choice,
    Field,
    Flow,
    Move,
    Number,
    Seat,
    SeatChoice,
    Shortcut,
    Step,
    Together,
    Turn,
    Values,
    counted,
    listed,
    move,
    one_press,
    read,
    strong,
    who,
)
from rulesets.ti3.cards.playing import Occasion, Offer
from rulesets.ti3.content.terms import NUMBER, Pool, Strategy, Timing
from rulesets.ti3.content.traits import Trait
from rulesets.ti3.rules import counters, money, picks
from rulesets.ti3.rules.galaxy import seat_option
from rulesets.ti3.state import Ti3


class StrategyPhase(Step[Ti3], tag="ti3.strategy_phase"):
    def run(self, game: Ti3) -> Flow:
        game.begin_round()
        game.phase = "strategy"
        game.announce(f"{strong(f'Round {game.round}: the Strategy Phase.')} {who(game.speaker)} is the Speaker.")
        seats = game.clockwise(game.speaker)
        first = Occasion(timings=[Timing.STRATEGY, Timing.FIRST_PICK])
        last = Occasion(timings=[Timing.LAST_PICK, Timing.STRATEGY])
        laps = [
            Pick(seat=seat)
            for lap in range(picks.cards_each(game))
            for seat in seats
            if len(game.players[seat].strategies) <= lap
        ]
        return [
            Offer.of(first, seats, "Strategy cards are about to be picked."),
            *laps,
            Offer.of(last, seats, "Every strategy card has been picked."),
            PayBonuses(),
            FindTie(),
        ]


def give(game: Ti3, seat: Seat, card: Strategy) -> None:
    player = game.players[seat]
    player.strategies.append(card)
    if card is Strategy.IMPERIAL and (fee := min(player.pools[Pool.STRATEGY], game.plus(seat, Trait.IMPERIAL_FEE))):
        player.pools[Pool.STRATEGY] -= fee
        game.announce(
            f"{who(seat)} pays {counted(fee, 'Strategy counter')} for {game.cause(seat, Trait.IMPERIAL_FEE)}."
        )


class Pick(Turn[Ti3], tag="ti3.pick"):
    """`disgraced` is the card that a Public Disgrace has just taken from this seat."""

    disgraced: Strategy | None = None

    def takers(self, game: Ti3) -> list[Seat]:
        """Under Checks and Balances, the card goes to another player if any still needs one."""
        seats = game.others(self.seat) if game.has(self.seat, Trait.GIVE_STRATEGY) else []
        fewest = min(len(game.players[seat].strategies) for seat in game.clockwise(self.seat))
        needy = [seat for seat in seats if len(game.players[seat].strategies) == fewest < picks.cards_each(game)]
        return needy or [self.seat]

    def barred(self, game: Ti3, taker: Seat) -> dict[Strategy, str]:
        """A player who is left with no legal pick takes what there is."""
        reasons = {
            card: "You must pick a different card." if card is self.disgraced else picks.why_not(game, taker, card)
            for card in picks.unpicked(game)
        }
        if all(reasons.values()):
            unbanned = [card for card in reasons if not game.has(taker, Trait.BANNED, card)]
            reasons |= dict.fromkeys(unbanned or reasons, "")
        return reasons

    def run(self, game: Ti3) -> Flow:
        takers = self.takers(game)
        if not picks.unpicked(game) or len(game.players[takers[0]].strategies) >= picks.cards_each(game):
            return None
        legal = [card for card, reason in self.barred(game, takers[0]).items() if not reason]
        return self._pick(game, takers[0], legal[0]) if len(legal) == len(takers) == 1 else WAIT

    def title(self, game: Ti3) -> str:
        return "pick a strategy card"

    def public_shortcuts(self, game: Ti3) -> list[Shortcut]:
        return one_press(self.ask(game, self.seat).actions)

    def ask(self, game: Ti3, seat: Seat) -> Ask:
        takers = self.takers(game)

        def taker(values: Values) -> Seat:
            return seat if takers == [seat] else read.seat(values, "taker")

        def form(values: Values) -> Iterator[Field]:
            if takers != [seat]:
                yield SeatChoice("taker", "Give it to", [seat_option(game, other) for other in takers], word="for")
            reasons = self.barred(game, taker(values))
            taken = {card: f"{card} has been taken." for card in Strategy if card not in reasons}
            options = [picks.strategy_option(game, card, (reasons | taken)[card]) for card in Strategy]
            yield Choice("card", "Strategy card", options)

        def pick(values: Values) -> Flow:
            return self._pick(game, taker(values), Strategy(read.choice(values, "card")))

        legal = [card for card, reason in self.barred(game, takers[0]).items() if not reason]
        example = f"pick {legal[0]}" if takers == [seat] else f"pick for {who(takers[0])} {legal[0]}"
        action = Action("pick", "Pick a card", form, do=pick, bare=True, aliases=("take",), example=example)
        lines = [
            "Pick a strategy card. Lower numbers act first." if takers == [seat] else "Pick a card for another player."
        ]
        lines += [f"{strong(f'{NUMBER[card]} {card}')}: {picks.strategy_option(game, card).detail}" for card in legal]
        # As printed, only Imperial reveals objectives, so a table that never took it would never finish.
        usual = Strategy.IMPERIAL if Strategy.IMPERIAL in legal and not game.options.house_imperial else legal[0]
        default = Move(action="pick", values={"taker": str(takers[0]), "card": usual.value})
        return Ask("\n".join(lines), [action], default, orders=["rank"])

    def topic(self, game: Ti3, seat: Seat) -> str:
        return "rank"

    def follow(self, game: Ti3, seat: Seat, standing: Move) -> Move | None:
        if self.takers(game) != [seat]:
            return None
        legal = [card for card, reason in self.barred(game, seat).items() if not reason]
        return next((move("pick", card=card) for card in read.several(standing.values, "cards") if card in legal), None)

    def _pick(self, game: Ti3, taker: Seat, card: Strategy) -> Flow:
        gift = "" if taker == self.seat else f" for {who(taker)}"
        text = f"{who(self.seat)} picks {strong(card)}{gift}."
        game.announce(text)
        give(game, taker, card)
        known = {"strategy": [card.value], "player": [str(self.seat)]}
        return Offer.of(
            Occasion(timings=[Timing.PICK], key=str(game.next_id()), picks=known), game.others(self.seat), text
        )


class PayBonuses(Step[Ti3], tag="ti3.pay_bonuses"):
    """Initiative and the bonus counters take effect once no card can change hands."""

    def run(self, game: Ti3) -> Flow:
        if (holder := game.holder(Strategy.INITIATIVE)) is not None and holder != game.speaker:
            game.speaker = holder
            game.announce(f"{who(holder)} becomes the Speaker.")
        earned = {seat: sum(game.bonus.pop(card, 0) for card in game.players[seat].strategies) for seat in game.order()}
        for card in picks.unpicked(game):
            game.bonus[card] = game.bonus.get(card, 0) + 1
        if left := [f"{card} ({game.bonus[card]})" for card in picks.unpicked(game)]:
            game.announce(f"Bonus counters go on {listed(left)}.")
        return Together.of([CashBonus(seat=seat, number=number) for seat, number in earned.items() if number])


def _tied_for_first(game: Ti3) -> list[Seat]:
    return [seat for seat in game.clockwise(game.speaker) if game.has(seat, Trait.FIRST_TO_ACT)]


class FindTie(Step[Ti3], tag="ti3.find_tie"):
    """The Naalu's place in the order of play can be copied."""

    def run(self, game: Ti3) -> Flow:
        return BreakTie(seat=game.speaker) if len(_tied_for_first(game)) > 1 else None


class BreakTie(Turn[Ti3], tag="ti3.break_tie"):
    def title(self, game: Ti3) -> str:
        return "choose who acts first"

    def public_shortcuts(self, game: Ti3) -> list[Shortcut]:
        return one_press(self.ask(game, self.seat).actions)

    def ask(self, game: Ti3, seat: Seat) -> Ask:
        tied = _tied_for_first(game) or [seat]

        def put_first(values: Values) -> None:
            game.ahead_in_tie = read.seat(values, "player")
            game.announce(f"The Speaker puts {who(game.ahead_in_tie)} first.")

        form = [SeatChoice("player", "First", [seat_option(game, other) for other in tied])]
        text = f"{listed(map(who, tied))} each come before Initiative. As Speaker, choose who acts first."
        action = Action("first", "First", form, do=put_first, bare=True)
        return Ask(text, [action], Move(action="first", values={"player": str(tied[0])}))


class CashBonus(Turn[Ti3], tag="ti3.cash_bonus"):
    number: int

    def title(self, game: Ti3) -> str:
        return f"cash in {counted(self.number, 'bonus counter')}"

    def public_shortcuts(self, game: Ti3) -> list[Shortcut]:
        return self.shortcuts(game, self.seat)

    def shortcuts(self, game: Ti3, seat: Seat) -> list[Shortcut]:
        goods = Shortcut("Take the bonus as trade goods", move("cash", counters=0))
        if counters.reserve(game, seat) < self.number:
            return [goods]
        return [goods, Shortcut(f"Take {counted(self.number, 'command counter')}", move("cash", counters=self.number))]

    def ask(self, game: Ti3, seat: Seat) -> Ask:
        def cash(values: Values) -> Flow:
            taken = read.number(values, "counters")
            if goods := self.number - taken:
                money.gain_goods(game, seat, goods, "from bonus counters")
            return counters.Allot(seat=seat, number=taken)

        def summary(values: Values) -> str:
            taken = read.number(values, "counters")
            return f"Take {counted(taken, 'command counter')} and {counted(self.number - taken, 'trade good')}"

        action = Action(
            "cash",
            "Cash in",
            [Number("counters", "Command counters", 0, min(self.number, max(0, counters.reserve(game, seat))))],
            do=cash,
            summary=summary,
            bare=True,
        )
        text = f"Of your {self.number} bonus, how many become command counters? The rest become trade goods."
        return Ask(text, [action], Move(action="cash", values={"counters": 0}))
