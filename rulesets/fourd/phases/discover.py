"""The Discover Phase: the row, the auction for first pick, and the draft."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from rulesets.fourd.content.effects import Lasting
from rulesets.fourd.content.pack import Kind
from rulesets.fourd.content.signs import bullet, card_option, one_of
from rulesets.fourd.rules.bids import secret_bids
from rulesets.fourd.rules.instants import instant_effects
from rulesets.fourd.rules.topics import RANK, SHOP
from rulesets.fourd.state import FourD, Holding
from rulesets.kernel import (
    WAIT,
    Action,
    Ask,
    Choice,
    Command,
    Flow,
    Move,
    Refusal,
    SealedBid,
    Seat,
    SeatChoice,
    Shortcut,
    Simultaneous,
    Step,
    Turn,
    Values,
    listed,
    move,
    read,
    strong,
    who,
)


def highest_unique(bids: dict[Seat, int]) -> Seat | None:
    times = Counter(bids.values())
    return max((seat for seat, bid in bids.items() if times[bid] == 1), key=bids.__getitem__, default=None)


def row_lines(game: FourD) -> list[str]:
    return [f"{bullet(game.card(card))} {strong(card)} · {game.card(card).text}" for card in game.row]


class Discover(Step[FourD], tag="fourd.discover"):
    """Deal the row and auction the first pick."""

    def run(self, game: FourD) -> Flow:
        game.phase = "discover"
        game.row = game.deck.draw(game, game.seat_count + 1)
        game.announce("\n".join((strong("Discover"), *row_lines(game))))
        return [BidForFirst(), ClearRow()]


class BidForFirst(SealedBid[FourD], tag="fourd.bid_for_first"):
    sign: ClassVar[str] = "$"

    def title(self, game: FourD) -> str:
        return "bid for first pick"

    def asked(self, game: FourD) -> Sequence[Seat]:
        return game.ring

    def purse(self, game: FourD, seat: Seat) -> int:
        return game.empires[seat].money

    def ask(self, game: FourD, seat: Seat) -> Ask:
        return replace(super().ask(game, seat), orders=(RANK, SHOP, "ahead"))

    def public_shortcuts(self, game: FourD) -> Sequence[Shortcut]:
        return secret_bids(game, game.ring)

    def stakes(self, game: FourD, seat: Seat) -> str:
        payers = "Every bid is paid." if game.options.all_pay else "Only the winner pays."
        rule = f"The highest bid that {strong('nobody else matches')} wins. {payers}"
        return "\n".join((rule, *row_lines(game)))

    def reveal(self, game: FourD, bids: dict[Seat, int]) -> Flow:
        game.announce("Bids: " + ", ".join(f"{who(seat)} ${bid}" for seat, bid in bids.items()) + ".")
        winner = highest_unique(bids)
        if winner is not None:
            game.announce(f"${bids[winner]} is the highest unique bid.")
            return GoFirst(seat=winner, bids=bids, absent=winner in self.absent)
        tied = [seat for seat, bid in bids.items() if bid == max(bids.values())]
        game.announce(f"No bid is unique. {listed(map(who, tied))} may agree who goes first, or draw lots.")
        return Nominate(tied=tied, bids=bids)


class Nominate(Simultaneous[FourD], tag="fourd.nominate"):
    """The top tied bidders name one of themselves unanimously, or it goes to the lot."""

    tied: list[Seat]
    bids: dict[Seat, int]

    def title(self, game: FourD) -> str:
        return "agree who goes first"

    def asked(self, game: FourD) -> Sequence[Seat]:
        return [seat for seat in self.tied if seat not in game.conceded]

    def topic(self, game: FourD, seat: Seat) -> str:
        return "tie"

    def follow(self, game: FourD, seat: Seat, standing: Move) -> Move:
        return move("lot")

    def public_shortcuts(self, game: FourD) -> Sequence[Shortcut]:
        names = [Shortcut(who(seat), move("nominate", player=str(seat)), menu="Nominate…") for seat in self.tied]
        return [Shortcut("Draw lots", move("lot")), *names]

    def ask(self, game: FourD, seat: Seat) -> Ask:
        form = [SeatChoice("player", "Goes first", self.tied)]
        actions = [
            Action("nominate", "Nominate", form, bare=True, example=f"nominate {who(seat)}"),
            Action("lot", "Draw lots", do=lambda _: self._lot(game), aliases=("decline", "pass")),
        ]
        text = (
            f"You tied at ${self.bids[seat]}. If all of you name the same player, that player pays the bid and "
            "goes first. Otherwise it goes by lot. Only promises may be offered."
        )
        return Ask(text, actions, Move(action="lot"))

    def answer(self, game: FourD, action: Action, command: Command) -> Flow:
        if action.key == "nominate" and self.given(command.seat) != move("nominate", **command.values):
            game.announce(f"{who(command.seat)} nominates {who(read.seat(command.values, 'player'))}.")
        return super().answer(game, action, command)

    def close(self, game: FourD, answers: dict[Seat, Move]) -> Flow:
        named = {read.seat(answer.values, "player") for answer in answers.values()}
        return GoFirst(seat=named.pop(), bids=self.bids) if len(named) == 1 else self._lot(game)

    def _lot(self, game: FourD) -> Flow:
        winner = game.chance.pick("first", self.tied)
        game.announce(f"No agreement: the lot falls on {who(winner)}.")
        return GoFirst(seat=winner, bids=self.bids)


class GoFirst(Step[FourD], tag="fourd.go_first"):
    seat: Seat
    bids: dict[Seat, int]
    absent: bool = False

    def run(self, game: FourD) -> Flow:
        game.first = self.seat
        payments = []
        for seat in game.order if game.options.all_pay else [self.seat]:
            rebate = min(game.bonus(seat, Lasting.REBATE), self.bids[seat])
            note = f" (${self.bids[seat]} bid {'-' if rebate > 0 else '+'} ${abs(rebate)})" if rebate else ""
            payments.append(f"{who(seat)} pays ${game.lose(seat, self.bids[seat] - rebate)}{note}")
        game.announce(f"{listed(payments)}. Turn order: {', '.join(map(who, game.order))}.")
        return [Pick(seat=seat, absent=self.absent and seat == self.seat) for seat in game.order]


class Pick(Turn[FourD], tag="fourd.pick"):
    absent: bool = False
    """The seat won by a bid it never made, and would only run out the clock again."""

    def run(self, game: FourD) -> Flow:
        if not game.row:
            return None
        if self.absent and RANK not in game.standing_of(self.seat):
            game.announce(f"{who(self.seat)} is away, so gets the first card in the row.")
            return self._take(game, game.row[0])
        return WAIT

    def title(self, game: FourD) -> str:
        return "pick a card"

    def topic(self, game: FourD, seat: Seat) -> str:
        return RANK

    def follow(self, game: FourD, seat: Seat, standing: Move) -> Move:
        for card in read.several(standing.values, "cards"):
            if card in game.row:
                return move("pick", card=card)
        raise Refusal("Every card that you ranked has gone.")

    def public_shortcuts(self, game: FourD) -> Sequence[Shortcut]:
        return one_of("Pick a card…", "pick", "card", [card_option(game.pack, card) for card in game.row])

    def ask(self, game: FourD, seat: Seat) -> Ask:
        def take(values: Values) -> Flow:
            return self._take(game, read.choice(values, "card"))

        form = [Choice("card", "Card", [card_option(game.pack, card) for card in game.row])]
        pick = Action("pick", "Pick", form, do=take, bare=True, aliases=("take",), example=f"pick {game.row[0]}")
        rule = "Pick a card. An Event happens at once; anything else waits until you pay to activate it."
        return Ask("\n".join((rule, *row_lines(game))), [pick], move("pick", card=game.row[0]), orders=(SHOP,))

    def _take(self, game: FourD, card: str) -> Flow:
        game.row.remove(card)
        game.announce(f"{who(self.seat)} picks {strong(card)}.")
        if self.seat == game.order[-1]:
            game.earn(self.seat, Lasting.UNDERDOG, "picking last")
        if game.card(card).kind is Kind.EVENT:
            game.deck.discards.append(card)
            return instant_effects(game, card, self.seat)
        game.empires[self.seat].holdings.append(Holding(card=card))
        return None


class ClearRow(Step[FourD], tag="fourd.clear_row"):
    def run(self, game: FourD) -> Flow:
        game.deck.discards += game.row
        game.row = []
        return None
