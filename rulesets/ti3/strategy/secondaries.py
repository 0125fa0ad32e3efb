"""Following another player's strategy card."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from rulesets.kernel import (
    WAIT,
    Action,
    Ask,
    Field,
    Flow,
    Move,
    Number,
    Seat,
    SeatChoice,
    Several,
    Shortcut,
    Step,
    Turn,
    Values,
    counted,
    listed,
    move,
    one_press,
    read,
    who,
)
from rulesets.ti3.actions.production import build_action, capacities
from rulesets.ti3.actions.shopping import build_shortcuts
from rulesets.ti3.actions.yard import dock_yards
from rulesets.ti3.cards.playing import Occasion, Offer, usable_names
from rulesets.ti3.content.terms import Pool, Strategy, Timing
from rulesets.ti3.content.traits import Trait
from rulesets.ti3.content.units import Unit
from rulesets.ti3.rules import agreements, counters, galaxy, hands, money
from rulesets.ti3.rules.extras import Extra, forgoes
from rulesets.ti3.rules.planets import planet_option
from rulesets.ti3.state import Ti3
from rulesets.ti3.strategy import technology
from rulesets.ti3.strategy.diplomacy import diplomacy_actions
from rulesets.ti3.strategy.warfare import Patrol

INFLUENCE_A_COUNTER = 3
Offered = tuple[str, list[Action]]
"""What the secondary does, and the ways in which a seat could use it."""
_MOST_BUTTONS = 4
_YES = ("follow", "yes")


def _tired(game: Ti3, seat: Seat) -> list[str]:
    worlds = ((planet, game.worlds[planet]) for planet in galaxy.planets_of(game, seat))
    return [name for name, world in worlds if world.exhausted and not galaxy.is_home(game, world.system)]


def _rate(game: Ti3, seat: Seat) -> int:
    return max(1, INFLUENCE_A_COUNTER + game.plus(seat, Trait.LOGISTICS_COST))


def _diplomacy(game: Ti3, seat: Seat) -> Offered:
    def refresh(values: Values) -> None:
        planets = read.several(values, "planets")
        for planet in planets:
            game.worlds[planet].exhausted = False
        game.announce(f"{who(seat)} refreshes {listed(planets)}.")

    tired = [planet_option(game, planet) for planet in _tired(game, seat)]
    form = [Several("planets", "Planets", tired, 1, 2)]
    actions = [Action("refresh", "Refresh planets", form, do=refresh, aliases=("follow",))] if tired else []
    effect = "refresh up to 2 planets outside the home systems"
    if game.has(seat, Trait.LEAD_DIPLOMACY):
        effect += ", or use the primary"
        actions += diplomacy_actions(game, seat)
    return effect, actions


def _political(game: Ti3, seat: Seat) -> Offered:
    action = Action("draw", "Draw an action card", do=lambda _: hands.draw(game, seat, 1), aliases=_YES)
    return "draw an action card", [] if game.has(seat, Trait.NO_DRAWS) else [action]


def _logistics(game: Ti3, seat: Seat) -> Offered:
    purse = money.Purse(game, seat, "influence")
    rate = _rate(game, seat)
    most = min(purse.total // rate, counters.reserve(game, seat))

    def summary(values: Values) -> str:
        count = read.number(values, "count")
        payment = purse.payment(rate * count, read.amounts(values, "pay"))
        return f"{counted(count, 'command counter')}, paying {purse.wording(payment)}"

    def buy(values: Values) -> Flow:
        count = read.number(values, "count")
        game.announce(f"{who(seat)} buys {summary(values)}.")
        purse.pay(rate * count, read.amounts(values, "pay"))
        return counters.Allot(seat=seat, number=count)

    action = Action(
        "buy",
        "Buy counters",
        [Number("count", "Counters", 1, most, unit="command counter|counter|cc"), purse.field()],
        do=buy,
        check=summary,
        summary=lambda values: f"Buy {summary(values)}",
        sampler=lambda rng: {"count": rng.randint(1, most)},
        aliases=("follow",),
        example="buy 1",
    )
    effect = f"buy command counters at {rate} influence each. You have {purse.total}"
    return effect, [action] if most > 0 else []


def _counter_shortcuts(game: Ti3, seat: Seat) -> list[Shortcut]:
    purse, rate = money.Purse(game, seat, "influence"), _rate(game, seat)
    most = min(purse.total // rate, counters.reserve(game, seat), _MOST_BUTTONS)
    return [
        Shortcut(f"Buy {count}, paying {purse.wording(purse.payment(rate * count))}", move("buy", count=count))
        for count in range(1, most + 1)
    ]


def _named(seat: Seat, shortcut: Shortcut) -> Shortcut:
    """For a post on which several players' answers lie side by side."""
    if shortcut.menu:
        return replace(shortcut, menu=f"{who(seat)}: {shortcut.menu}")
    return replace(shortcut, label=f"{who(seat)}: {shortcut.label}")


def _trade(game: Ti3, seat: Seat) -> Offered:
    law = game.cause(seat, Trait.TRADE_WAR)
    victims = [galaxy.seat_option(game, other) for other in game.others(seat) if law and game.players[other].goods]

    def form(_: Values) -> Iterator[Field]:
        if victims:
            yield SeatChoice("victim", "Destroy a trade good of", victims, word="against", optional=True)

    def collect(values: Values) -> None:
        agreements.collect(game, seat)
        if (victim := read.optional_seat(values, "victim")) is not None:
            money.move_goods(game, victim, None, 1)
            game.announce(f"By {law}, {who(victim)} loses a trade good.")

    earned = agreements.income(game, seat)
    action = Action("collect", f"Collect {earned}", form, do=collect, aliases=_YES, weight=4)
    is_of_use = victims or (earned and money.goods_left(game) > 0)
    return f"collect {counted(earned, 'trade good')}", [action] if is_of_use else []


def _warfare(game: Ti3, seat: Seat) -> Offered:
    return "send up to 2 destroyers or cruisers into empty systems next to them", Patrol(seat=seat).actions(game)


def _technology(game: Ti3, seat: Seat) -> Offered:
    effect = f"buy a technology for {technology.PRICE}, less specialties. You have {money.Purse(game, seat).total}"
    purchase = technology.Research(seat=seat, free=False)
    if game.has(seat, Trait.DOUBLE_TECH) and technology.could_gain(game, seat, free=True):
        steps = [technology.Research(seat=seat, free=True), purchase]
        both = Action("follow", "Take one free, and perhaps buy one", do=lambda _: steps, aliases=("yes",), weight=3)
        ways = [both]
        if technology.could_gain(game, seat, free=False):
            ways.append(Action("purchase", "Buy one first, then take one free", do=lambda _: steps[::-1], weight=0.5))
        return f"take a technology free, and also {effect}", ways
    actions = []
    if technology.could_gain(game, seat, free=False):
        actions.append(replace(technology.research_action(game, seat, free=False), aliases=("tech", "buy")))
    if game.hands[seat] and technology.might_buy(game, seat):
        cards = usable_names(game, seat, Occasion(timings=[Timing.RESEARCH], key="?"))
        warning = "" if cards or actions else "You can afford no technology, and hold no card that would help."
        actions.append(
            Action(
                "follow",
                "Follow, and play a card first",
                do=lambda _: [purchase],
                warn=lambda _: warning,
                aliases=("yes",),
                unlisted=not cards,
                weight=0.2,
            )
        )
        if warning:
            effect += ", which buys none"
    return effect, actions


def _imperial(game: Ti3, seat: Seat) -> Offered:
    yards = dock_yards(game, seat)
    if not yards:
        return "", []
    action = replace(build_action(game, yards), weight=2)
    return f"build in one system with your dock, activated or not, but no new dock. {capacities(yards)[:-1]}", [action]


_SECONDARIES: dict[Strategy, Callable[[Ti3, Seat], Offered]] = {
    Strategy.INITIATIVE: lambda game, seat: ("", []),
    Strategy.DIPLOMACY: _diplomacy,
    Strategy.POLITICAL: _political,
    Strategy.LOGISTICS: _logistics,
    Strategy.TRADE: _trade,
    Strategy.WARFARE: _warfare,
    Strategy.TECHNOLOGY: _technology,
    Strategy.IMPERIAL: _imperial,
}


def _why_no_income(game: Ti3, seat: Seat) -> str:
    if agreements.income(game, seat):
        return "the supply has no trade good left"
    if any(agreement.fresh for agreement in agreements.agreements_of(game, seat)):
        return "a new agreement pays nothing yet"
    return "they have no income from a trade agreement"


def _why_useless(game: Ti3, seat: Seat, card: Strategy) -> str:
    """Why a secondary offers the seat nothing, from public facts. Initiative has none to explain."""
    match card:
        case Strategy.DIPLOMACY:
            return "they have no exhausted planet outside the home systems"
        case Strategy.POLITICAL:
            return f"{game.cause(seat, Trait.NO_DRAWS)} stops them drawing action cards"
        case Strategy.LOGISTICS if counters.reserve(game, seat) > 0:
            influence = money.Purse(game, seat, "influence").total
            return f"a counter costs {_rate(game, seat)} influence, and they have {influence}"
        case Strategy.LOGISTICS:
            return "they have no command counter left in reserve"
        case Strategy.TRADE:
            return _why_no_income(game, seat)
        case Strategy.WARFARE if counters.reserve(game, seat) > 0:
            return "they have no destroyer or cruiser next to an empty system"
        case Strategy.WARFARE:
            return "they have no command counter in reserve to mark a patrol with"
        case Strategy.TECHNOLOGY:
            return technology.why_none_to_buy(game, seat)
        case Strategy.IMPERIAL if galaxy.in_play(game, seat, Unit.DOCK):
            return f"their docks can build nothing with {money.Purse(game, seat).total} to spend"
        case Strategy.IMPERIAL:
            return "they have no space dock"
    return ""


class Follow(Turn[Ti3], tag="ti3.follow"):
    """A seat that could not use the secondary is not asked."""

    card: Strategy
    free: bool = False

    def fee(self, game: Ti3) -> int:
        held = game.players[self.seat].strategies
        by_tech_bubble = self.card is Strategy.TECHNOLOGY and self.card in held
        by_initiative = Strategy.INITIATIVE in held and not by_tech_bubble
        exempt = by_initiative or game.has(self.seat, Trait.FREE_FOLLOW, self.card)
        return 0 if self.free or exempt or self.card is Strategy.LOGISTICS else 1

    def run(self, game: Ti3) -> Flow:
        seat = self.seat
        if ban := game.cause(seat, Trait.NO_FOLLOW, self.card):
            reason = f"{ban} forbids it"
        elif game.players[seat].pools[Pool.STRATEGY] < self.fee(game):
            reason = "they have no Strategy counter"
        elif _SECONDARIES[self.card](game, seat)[1]:
            return WAIT
        else:
            reason = _why_useless(game, seat, self.card)
        if reason:
            game.announce(f"{who(seat)} cannot follow {self.card}: {reason}.")
        return self._decline(game, said=False)

    def title(self, game: Ti3) -> str:
        return f"follow {self.card} or decline"

    def ask(self, game: Ti3, seat: Seat) -> Ask:
        effect, ways = _SECONDARIES[self.card](game, seat)
        fee = self.fee(game)
        pools = game.players[seat].pools

        def charged(action: Action) -> Action:
            def follow(values: Values) -> Flow:
                pools[Pool.STRATEGY] -= fee
                game.announce(f"{who(seat)} follows {self.card}.")
                for ending in game.pending(Followed):
                    if ending.card is self.card:
                        ending.followers.append(seat)
                return action.do(values) if action.do else None

            return replace(action, do=follow)

        decline = Action("decline", "Decline", do=lambda _: self._decline(game, said=True), aliases=("pass", "no"))
        price = (
            f"For one of your {counted(pools[Pool.STRATEGY], 'Strategy counter')}" if fee else "With no counter to pay"
        )
        return Ask(
            f"{price}, you may {effect}.", [*map(charged, ways), decline], Move(action="decline"), orders=["secondary"]
        )

    def shortcuts(self, game: Ti3, seat: Seat) -> list[Shortcut]:
        """The ways to follow that take a choice. The panel has a button for each of the others."""
        match self.card:
            case Strategy.DIPLOMACY if usual := self.usual_way(game, ()):
                return [Shortcut(f"Refresh {listed(read.several(usual.values, 'planets'))}", usual)]
            case Strategy.LOGISTICS:
                return _counter_shortcuts(game, seat)
            case Strategy.WARFARE:
                return Patrol(seat=seat).shortcuts(game, seat)
            case Strategy.IMPERIAL:
                return build_shortcuts(dock_yards(game, seat))
        return []

    def public_shortcuts(self, game: Ti3) -> list[Shortcut]:
        if self.card is Strategy.TECHNOLOGY and not self._takes_two(game):
            # Whether a card could be played first is secret.
            ways = technology.purchase_shortcuts(game, self.seat)
        else:
            ways = self.shortcuts(game, self.seat) or one_press(_SECONDARIES[self.card](game, self.seat)[1])
        if game.options.together:
            ways = [_named(self.seat, way) if way.move.values else way for way in ways]
        return [*ways, Shortcut("Decline", Move(action="decline"))]

    def _takes_two(self, game: Ti3) -> bool:
        return game.has(self.seat, Trait.DOUBLE_TECH) and technology.could_gain(game, self.seat, free=True)

    def topic(self, game: Ti3, seat: Seat) -> str:
        return f"follow:{self.card}"

    def follow(self, game: Ti3, seat: Seat, standing: Move) -> Move | None:
        if standing.action == "decline":
            return standing
        wishlist = game.standing_of(seat).get("wishlist")
        if self.card is Strategy.TECHNOLOGY and wishlist is None:
            return None
        return self.usual_way(game, read.several(wishlist.move.values, "techs") if wishlist else ())

    def usual_way(self, game: Ti3, wishlist: Sequence[str]) -> Move | None:
        """Following with no choice of the player's own, if that would do anything."""
        seat = self.seat
        if self.card is Strategy.TECHNOLOGY:
            double = self._takes_two(game)
            return Move(action="follow") if double else technology.first_wish(game, seat, wishlist, free=False)
        if self.card is Strategy.DIPLOMACY:
            best = sorted(_tired(game, seat), key=lambda planet: -sum(money.worth(game, planet)))[:2]
            return move("refresh", planets=best) if best else None
        if self.card is Strategy.LOGISTICS:
            count = min(money.ready_influence(game, seat) // _rate(game, seat), counters.reserve(game, seat))
            return move("buy", count=count) if count > 0 else None
        return {Strategy.POLITICAL: Move(action="draw"), Strategy.TRADE: Move(action="collect")}.get(self.card)

    def _decline(self, game: Ti3, *, said: bool) -> Flow:
        if said:
            game.announce(f"{who(self.seat)} does not follow {self.card}.")
        skipped = self.card is Strategy.TECHNOLOGY and game.holder(self.card) != self.seat
        consolation = game.plus(self.seat, Trait.SKIP_TECH_CARDS) if skipped else 0
        if consolation and not forgoes(game, self.seat, Extra.CARD):
            return hands.draw(game, self.seat, consolation)
        return None


class Followed(Step[Ti3], tag="ti3.followed"):
    """The end of a strategic action, with who used the secondary."""

    card: Strategy
    followers: list[Seat] = []

    def run(self, game: Ti3) -> Flow:
        for agreement in game.agreements:
            agreement.fresh = False
        if self.card is not Strategy.TRADE or not self.followers:
            return None
        picks = {"followers": [str(seat) for seat in self.followers]}
        moment = Occasion(timings=[Timing.INCOME], key=str(game.next_id()), picks=picks)
        return Offer.of(moment, game.seats, f"{listed(map(who, self.followers))} collected trade income.")
