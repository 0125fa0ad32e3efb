"""Warfare's primary, and the patrols of its secondary."""

from collections.abc import Iterator

from rulesets.kernel import (
    WAIT,
    Action,
    Ask,
    Choice,
    Field,
    Flow,
    Move,
    Option,
    Ref,
    Seat,
    Shortcut,
    Turn,
    Values,
    move,
    one_press,
    read,
    who,
)
from rulesets.ti3.content.terms import Pool
from rulesets.ti3.content.units import ICONS, LABELS, Unit
from rulesets.ti3.rules import counters, fleets, galaxy, routes
from rulesets.ti3.state import Ti3


class Recall(Turn[Ti3], tag="ti3.recall"):
    def run(self, game: Ti3) -> Flow:
        systems = counters.activated(game, self.seat)
        if not systems:
            game.announce(f"{who(self.seat)} has no counter on the board to take back.")
            return None
        return WAIT if len(systems) > 1 else self._recall(game, systems[0])

    def title(self, game: Ti3) -> str:
        return "take back a counter from the board"

    def public_shortcuts(self, game: Ti3) -> list[Shortcut]:
        return one_press(self.ask(game, self.seat).actions)

    def ask(self, game: Ti3, seat: Seat) -> Ask:
        systems = counters.activated(game, seat)
        form = [Choice("system", "System", [galaxy.system_option(game, system) for system in systems])]
        action = Action(
            "recall", "Take back", form, do=lambda values: self._recall(game, read.choice(values, "system")), bare=True
        )
        text = "Return one of your counters to your Command Pool. Its system can then be activated again."
        return Ask(text, [action], Move(action="recall", values={"system": systems[0]}))

    def _recall(self, game: Ti3, system: str) -> Flow:
        game.systems[system].counters.remove(self.seat)
        game.players[self.seat].pools[Pool.COMMAND] += 1
        game.announce(f"{who(self.seat)} returns the counter in {galaxy.named(game, system)} to their Command Pool.")
        return None


class Patrol(Turn[Ti3], tag="ti3.patrol"):
    """Two light ships, one at a time. `first` is where the first went.

    `only` is the system that both must leave by the action card, which unlike Warfare lets them enter a home system.
    """

    only: str = ""
    first: str = ""

    def stops(self, game: Ti3) -> dict[tuple[str, Unit], list[str]]:
        seat = self.seat
        spare = counters.reserve(game, seat) > 0
        found: dict[tuple[str, Unit], list[str]] = {}
        for origin, force in galaxy.fleets_of(game, seat):
            light = [unit for unit in (Unit.DESTROYER, Unit.CRUISER) if unit in force]
            if light and origin != self.first and self.only in ("", origin):
                stops = routes.patrol_stops(game, seat, origin, self.first, homes=bool(self.only))
                if stops := [stop for stop in stops if spare or seat in game.systems[stop].counters]:
                    found |= {(origin, unit): stops for unit in light}
        return found

    def run(self, game: Ti3) -> Flow:
        return WAIT if self.stops(game) else None

    def title(self, game: Ti3) -> str:
        return "send a ship on patrol"

    def shortcuts(self, game: Ti3, seat: Seat) -> list[Shortcut]:
        trips = [(origin, unit, stop) for (origin, unit), stops in self.stops(game).items() for stop in stops]
        return [
            Shortcut(
                f"{LABELS[unit].capitalize()} from {origin} to {galaxy.named(game, stop)}",
                move("patrol", ship=f"{origin}/{unit}", to=stop),
                menu="Send a patrol…" if len(trips) > 1 else "",
                icon=ICONS[unit],
            )
            for origin, unit, stop in trips
        ]

    def public_shortcuts(self, game: Ti3) -> list[Shortcut]:
        return [*self.shortcuts(game, self.seat), Shortcut("Send no more", move("done"))]

    def ask(self, game: Ti3, seat: Seat) -> Ask:
        done = Action("done", "Send no more", do=lambda _: None, aliases=("pass", "no", "decline"))
        ship = "second destroyer or cruiser" if self.first else "destroyer or cruiser"
        text = f"You may send a {ship} to an empty system next to it."
        return Ask(text, [*self.actions(game), done], Move(action="done"))

    def actions(self, game: Ti3) -> list[Action]:
        seat, stops = self.seat, self.stops(game)
        ships = {f"{origin}/{unit}": (origin, unit) for origin, unit in stops}

        def form(values: Values) -> Iterator[Field]:
            options = [
                Option(
                    value,
                    f"{origin} {LABELS[unit]}",
                    galaxy.named(game, origin),
                    (LABELS[unit],),
                    icon=ICONS[unit],
                    ref=Ref("system", origin),
                )
                for value, (origin, unit) in ships.items()
            ]
            yield Choice("ship", "Ship", options)
            reached = stops[ships[read.choice(values, "ship")]]
            yield Choice("to", "To", [galaxy.system_option(game, stop) for stop in reached], word="to")

        def patrol(values: Values) -> Flow:
            origin, unit = ships[read.choice(values, "ship")]
            target = read.choice(values, "to")
            fleets.sail(game, seat, origin, target, {unit: 1})
            counters.mark(game, seat, target)
            game.announce(f"{who(seat)} sends a {LABELS[unit]} from {origin} to patrol {galaxy.named(game, target)}.")
            return None if self.first else Patrol(seat=seat, only=self.only, first=target)

        return [Action("patrol", "Send a patrol", form, do=patrol, aliases=("move", "follow"))] if stops else []
