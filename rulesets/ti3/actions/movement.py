"""The movement step of a tactical or a transfer action."""

from collections.abc import Iterable, Iterator
from functools import partial

from rulesets.kernel import (
    WAIT,
    Action,
    Amounts,
    Ask,
    Choice,
    Field,
    Flow,
    Guide,
    Move,
    Refusal,
    Seat,
    SeatChoice,
    Shortcut,
    Turn,
    Values,
    icons,
    one_press,
    read,
    who,
)
from rulesets.ti3.actions import convoys
from rulesets.ti3.actions.cargo import Quay, take_aboard
from rulesets.ti3.actions.move_order import move_action
from rulesets.ti3.actions.voyage import RoundTrip, Voyage
from rulesets.ti3.cards.playing import Occasion, uses
from rulesets.ti3.combat import exploration
from rulesets.ti3.content.terms import Rank, Timing
from rulesets.ti3.content.units import Unit, plus, shown
from rulesets.ti3.pieces import Activation
from rulesets.ti3.rules import fleets, galaxy, routes
from rulesets.ti3.rules.leaders import berths
from rulesets.ti3.state import Ti3

MOST_ORDERS = 40


def open_voyages(game: Ti3, action: Activation, extra: int = 0) -> Iterator[Voyage]:
    seat = action.seat
    if action.other:
        legs = [(action.system, action.other), (action.other, action.system)]
    else:
        free = (system for system, _ in galaxy.fleets_of(game, seat) if seat not in game.systems[system].counters)
        legs = [(origin, action.system) for origin in free if origin != action.system]
    voyages = (Voyage(game, seat, origin, target, extra) for origin, target in legs)
    return (voyage for voyage in voyages if voyage.able)


def round_trips(game: Ti3, action: Activation) -> list[Voyage]:
    trip = RoundTrip(game, action.seat, action.system, action.system)
    return [trip] if not action.other and trip.able else []


def _can_probe(game: Ti3, action: Activation) -> bool:
    has_fighter = Unit.FIGHTER in galaxy.fleet(game, action.system, action.seat)
    return has_fighter and not action.other and bool(exploration.unexplored_in(game, action.system))


def open_quays(game: Ti3, action: Activation) -> dict[str, Quay]:
    """Loading where ships already are is of use for changing planets, and for putting an Admiral aboard."""
    quays = {
        system: Quay(game, action.seat, system, ashore=True)
        for system in action.systems
        if galaxy.has_ships(game, system, action.seat)
    }
    return {
        system: quay
        for system, quay in quays.items()
        if (len(galaxy.planets_in(game, system)) > 1 and any(quay.options()))
        or any(leader.rank is Rank.ADMIRAL for leader in quay.leaders())
    }


def _might_reach(game: Ti3, action: Activation) -> bool:
    """With the cards that the player might hold, or with other players' consent."""
    seat = action.seat
    navigable = partial(routes.is_navigable, game, seat)
    extra = 1 if game.hands[seat] else 0
    for origin, force in galaxy.fleets_of(game, seat):
        if not force or seat in game.systems[origin].counters:
            continue
        voyage = Voyage(game, seat, origin, action.system, extra)
        has_help = extra or voyage.here(Rank.DIPLOMAT)
        if has_help and action.system in routes.distances(game, seat, origin, navigable, voyage.top_speed):
            return True
    return False


def _in_the_way(voyage: Voyage) -> set[Seat]:
    """The players whose ships block some route that is short enough."""
    game, seat = voyage.game, voyage.seat
    navigable = partial(routes.is_navigable, game, seat)
    from_origin = routes.distances(game, seat, voyage.origin, navigable, voyage.top_speed)
    from_target = routes.distances(game, seat, voyage.target, navigable, voyage.top_speed)
    blockers: set[Seat] = set()
    for system, steps in from_origin.items():
        if steps and 0 < from_target.get(system, 0) <= voyage.top_speed - steps:
            blockers.update(galaxy.blockers(game, system, seat))
    return blockers


def report_moves(game: Ti3, action: Activation) -> None:
    for line in action.moves:
        game.announce(f"• {line}")


class Manoeuvre(Turn[Ti3], tag="ti3.manoeuvre"):
    """Ships move as each order is given. The table is told once, at the end."""

    key: int = 0
    """Set once it has been asked, after which only `done` ends it."""

    def run(self, game: Ti3) -> Flow:
        action = game.activation
        if action is None:
            return None
        if not self.key and self._has_choices(game, action):
            self.key = game.next_id()
        return WAIT if self.key else None

    def _has_choices(self, game: Ti3, action: Activation) -> bool:
        if any(open_voyages(game, action)) or open_quays(game, action) or _might_reach(game, action):
            return True
        return bool(round_trips(game, action)) or _can_probe(game, action)

    def title(self, game: Ti3) -> str:
        return f"move ships to {' and '.join(game.activation.systems if game.activation else ())}"

    def public_shortcuts(self, game: Ti3) -> list[Shortcut]:
        return self.shortcuts(game, self.seat)

    def shortcuts(self, game: Ti3, seat: Seat) -> list[Shortcut]:
        """Each fleet whole. From the only system in range, also just the settlers, and either ends the moving."""
        action = game.activation
        assert action
        voyages = list(open_voyages(game, action)) if len(action.moves) < MOST_ORDERS else []
        ways = [convoys.whole_fleet(voyage) for voyage in voyages]
        if len(voyages) == 1:
            ways.insert(0, convoys.likeliest(voyages[0]))
        shortcuts = []
        for convoy in filter(None, ways):
            order = Move(action="move", values=convoy.values())
            if len(voyages) == 1:
                shortcut = Shortcut(f"Move {convoy.wording()}", order, then=[(self.tag, Move(action="done"))])
            else:
                label = f"From {galaxy.named(game, convoy.voyage.origin)}"
                shortcut = Shortcut(label, order, menu="Move a whole fleet…", detail=convoy.wording())
            shortcuts.append(shortcut)
        return shortcuts

    def may_be_spent(self, game: Ti3) -> bool:
        """Whether finishing could be all that is left."""
        action = game.activation
        assert action
        return len(action.moves) >= MOST_ORDERS or not any(open_voyages(game, action))

    def actions_for(self, game: Ti3, seat: Seat, key: str) -> Iterable[Action]:
        action = game.activation
        assert action
        voyages = _voyages(game, action) if key == "move" else {}
        return [move_action(game, action, voyages) if voyages else _finishing(game, action)]

    def ask(self, game: Ti3, seat: Seat) -> Ask:
        action = game.activation
        assert action
        voyages = _voyages(game, action)
        quays = open_quays(game, action) if len(action.moves) < MOST_ORDERS else {}
        actions = [move_action(game, action, voyages)] if voyages else []
        actions.append(_finishing(game, action))
        if quays:
            actions.append(self._load(game, action, quays))
        actions += self._passage(game, action)
        if _can_probe(game, action):
            actions.append(self._probe(game, action))
        actions += uses(game, seat, Occasion(timings=[Timing.ACTIVATION], key=str(self.key)), [self])
        where = " and ".join(galaxy.named(game, system) for system in action.systems)
        lines = [
            f"Move ships to {where}, from one system at a time." if voyages else f"No more ships can reach {where}."
        ]
        for system in action.systems:
            lines += [
                f"{icons.named(owner)} in {system}: {shown(force)}."
                for owner, force in game.systems[system].fleets.items()
            ]
        later = dict.fromkeys(("land", "invade", "build"), "That comes after moving. If your ships are in, say: done")
        return Ask("\n".join(lines), actions, Move(action="done"), later)

    def _probe(self, game: Ti3, action: Activation) -> Action:
        def probe(_: Values) -> Flow:
            report_moves(game, action)
            return exploration.probe(game, action)

        warning = "You will see what is on these planets, but cannot land on them in this action."
        return Action("probe", "Finish moving, and probe", do=probe, warn=lambda _: warning, weight=0.5)

    def _load(self, game: Ti3, action: Activation, quays: dict[str, Quay]) -> Action:
        def form(values: Values) -> Iterator[Field]:
            if len(quays) > 1:
                yield Choice(
                    "system", "In", [galaxy.system_option(game, system) for system in quays], word="in", infer=True
                )
            yield Amounts("cargo", "Load", list(quay(values).options()))

        def quay(values: Values) -> Quay:
            return quays[read.optional_choice(values, "system") or next(iter(quays))]

        def check(values: Values) -> None:
            system = quay(values).origin
            taken = quay(values).load(read.amounts(values, "cargo"))
            force = plus(galaxy.fleet(game, system, self.seat), taken.force)
            if over := fleets.cargo_surplus(game, self.seat, system, force)[1]:
                raise Refusal(f"There is no room aboard for {over} of those.")

        def load(values: Values) -> Flow:
            system = quay(values).origin
            taken = quay(values).load(read.amounts(values, "cargo"))
            action.moves.append(f"{taken.wording()} taken aboard in {system}")
            take_aboard(game, self.seat, taken, system, berths(galaxy.fleet(game, system, self.seat))[0])
            return WAIT

        return Action("load", "Load from a planet here", form, do=load, check=check, extends=True, weight=0.1)

    def _passage(self, game: Ti3, action: Activation) -> list[Action]:
        if action.other:
            return []
        in_the_way: set[Seat] = set()
        for origin, _ in galaxy.fleets_of(game, self.seat):
            voyage = Voyage(game, self.seat, origin, action.system)
            if self.seat not in game.systems[origin].counters and voyage.here(Rank.DIPLOMAT):
                in_the_way |= _in_the_way(voyage)
        options = [galaxy.seat_option(game, other) for other in sorted(in_the_way - action.passage.keys())]
        ask = Action(
            "passage",
            "Ask for passage, by your Diplomat",
            [SeatChoice("player", "Ask", options)],
            do=lambda values: [Passage(seat=read.seat(values, "player")), self],
            weight=0.2,
        )
        return [ask] if options else []


class Passage(Turn[Ti3], tag="ti3.passage"):
    def title(self, game: Ti3) -> str:
        return "allow or refuse a Diplomat's fleet passage"

    def public_shortcuts(self, game: Ti3) -> list[Shortcut]:
        return one_press(self.ask(game, self.seat).actions)

    def ask(self, game: Ti3, seat: Seat) -> Ask:
        action = game.activation
        assert action

        def answer(allowed: bool, _: Values) -> None:
            action.passage[seat] = allowed
            game.announce(f"{who(seat)} {'allows' if allowed else 'refuses'} {who(action.seat)}'s Diplomat passage.")

        actions = [
            Action("allow", "Allow", do=partial(answer, True), aliases=("yes", "accept")),
            Action("refuse", "Refuse", do=partial(answer, False), aliases=("no", "decline")),
        ]
        where = galaxy.named(game, action.system)
        text = f"{who(action.seat)} asks to take a Diplomat's fleet past your ships, to {where}."
        return Ask(text, actions, Move(action="refuse"))


def _voyages(game: Ti3, action: Activation) -> dict[str, Voyage]:
    """By where they start."""
    if len(action.moves) >= MOST_ORDERS:
        return {}
    return {voyage.origin: voyage for voyage in (*open_voyages(game, action), *round_trips(game, action))}


def _finishing(game: Ti3, action: Activation) -> Action:
    return Action(
        "done",
        "Finish moving" if action.moves else "Move no ships",
        do=lambda _: report_moves(game, action),
        aliases=("go", "end"),
        weight=1 if action.moves else 0.05,
        guide=Guide(when_alone=True),
    )
