"""Setting out the pieces: a default deployment, which its owner may edit."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle, islice

from rulesets.fsw4.content.factions import HUMANS, Faction
from rulesets.fsw4.content.rows import CRUISER, FORTRESS, HIVE, LOADED, REAPER, SCORPION, SERPENT, STARTING_FLEET
from rulesets.fsw4.pieces import Board, Leader, Piece, Power
from rulesets.fsw4.rules.drafts import Sketch
from rulesets.fsw4.rules.position import Position, chosen, faction_option, named, occupants
from rulesets.fsw4.state import Fsw4
from rulesets.kernel import (
    WAIT,
    Action,
    Ask,
    Choice,
    Field,
    Flow,
    Move,
    Option,
    Seat,
    Shortcut,
    Step,
    Together,
    Turn,
    Values,
    listed,
    read,
    who,
)


class DeployHumans(Step[Fsw4], tag="fsw4.deploy_humans"):
    def run(self, game: Fsw4) -> Flow:
        for faction in HUMANS:
            self._set_out(game, faction)
        game.announce("The human fleets are set out, and their commanders may rearrange them. See the board.")
        seats = sorted({game.commander(faction) for faction in HUMANS})
        return [Together.of([Deploy(seat=seat, aliens=False) for seat in seats]), Reveal(aliens=False)]

    @staticmethod
    def _set_out(game: Fsw4, faction: Faction) -> None:
        chart, board = game.chart, game.board
        homeworld = chart.homeworld(faction)
        board.add(homeworld.name, [Piece(faction, FORTRESS)])
        for system in chart.homes(faction):
            board.add(system.name, [Piece(faction, REAPER)] * system.value)
        # Areas with more neighbours face the enemy, so they get ships first.
        zone = sorted(chart.zone(faction), key=lambda area: -len(chart.adjacent[area]))
        board.add(next(area for area in zone if area in homeworld.borders), [Piece(faction, LOADED)])
        fleet = Counter({unit: chart.limits[unit] for unit in STARTING_FLEET})
        fleet[CRUISER] -= 1  # It is the Loaded Carrier.
        for unit, area in zip(fleet.elements(), cycle(zone[:3])):
            board.add(area, [Piece(faction, unit)])
        if game.options.leaders:
            board.leaders[faction] = Leader(homeworld.name, Power.PRODUCTION)


class DeployAliens(Step[Fsw4], tag="fsw4.deploy_aliens"):
    def run(self, game: Fsw4) -> Flow:
        chart, board, aliens = game.chart, game.board, Faction.ALIENS
        own = Position(game, board, aliens)

        def exposure(areas: Sequence[str]) -> int:
            return sum(len(own.enemies(near)) for area in areas for near in (area, *chart.adjacent[area]))

        sites = sorted(chart.homes(None), key=lambda system: (-system.value, exposure(system.borders)))
        board.add(sites[0].name, [Piece(aliens, HIVE)])
        held = list(islice(cycle(sites[1:] or sites), chart.scenario.scorpions))
        for site in held:
            board.add(site.name, [Piece(aliens, SCORPION)])
        empty = [area for area in chart.areas if not board.at(area)]
        # Of areas that guard as many systems, the one that faces the enemy comes first.
        empty.sort(key=lambda area: -exposure([area]))
        guarded = sorted(empty, key=lambda area: -sum(area in site.borders for site in (sites[0], *held)))
        for area in islice(cycle(guarded[:3]), chart.scenario.serpents):
            board.add(area, [Piece(aliens, SERPENT)])
        if game.options.leaders:
            board.leaders[aliens] = Leader(sites[0].name, Power.PRODUCTION)
        game.announce("The Aliens arrive in unoccupied space, and may rearrange themselves. See the board.")
        return [Deploy(seat=game.commander(aliens), aliens=True), Reveal(aliens=True)]


class Deploy(Turn[Fsw4], tag="fsw4.deploy"):
    aliens: bool

    def run(self, game: Fsw4) -> Flow:
        if self.seat not in game.conceded:
            return WAIT
        game.drafts.pop(self.seat, None)
        heir = game.team(game.side_at(self.seat))[0]
        deploying = any(step.seat == heir for step in game.pending(Deploy))
        return None if deploying else Deploy(seat=heir, aliens=self.aliens)

    def title(self, game: Fsw4) -> str:
        return "deploy the Aliens" if self.aliens else "deploy"

    def public_shortcuts(self, game: Fsw4) -> Sequence[Shortcut]:
        return [Shortcut("Ready", Move(action="ready"))]

    def shortcuts(self, game: Fsw4, seat: Seat) -> Sequence[Shortcut]:
        return self.sketch(game).removals()

    def ask(self, game: Fsw4, seat: Seat) -> Ask:
        sketch, lines = self.sketch(game), []
        for place in game.chart.areas | game.chart.systems:
            if self._movable(game, sketch.board, place):
                lines.append(f"{place} · {occupants(sketch.board, place)}")
        rule = (
            "neutral systems and areas without human ships"
            if self.aliens
            else "areas that border two of their home systems"
        )
        text = "\n".join(
            (f"Press Ready to keep this deployment, or shift units among {rule}.", *sketch.shown(), *lines)
        )
        ready = Action("ready", "Ready", aliases=("done", "end"))
        return Ask(
            text, [ready, *sketch.adding("move"), *sketch.adding("leader"), *sketch.revising()], Move(action="ready")
        )

    def sketch(self, game: Fsw4) -> Sketch:
        book = {"move": lambda board: self._shift(game, board), "leader": lambda board: self._appoint(game, board)}
        return Sketch.of(game, self.seat, book)

    def _factions(self, game: Fsw4) -> list[Faction]:
        return [faction for faction in game.factions_of(self.seat) if (faction is Faction.ALIENS) == self.aliens]

    def _movable(self, game: Fsw4, board: Board, place: str) -> list[Piece]:
        mine = [piece for piece in board.at(place) if piece.faction in self._factions(game)]
        return mine if self.aliens or place in game.chart.areas else []

    def _room(self, game: Fsw4, board: Board, faction: Faction, start: str, units: dict[str, int]) -> list[str]:
        chart = game.chart
        if faction is Faction.ALIENS and start in chart.systems:
            return [system.name for system in chart.homes(None)]
        if faction is Faction.ALIENS:
            return [area for area in chart.areas if board.at(area) == board.at(area, faction)]
        if LOADED not in units:
            return chart.zone(faction)
        others = {area for other in HUMANS if other is not faction for area in chart.zone(other)}
        beside_home = [area for area in chart.homeworld(faction).borders if area not in others]
        return [area for area in beside_home if len(units) == 1 or area in chart.zone(faction)]

    def _shift(self, game: Fsw4, board: Board) -> Action | None:
        starts = [place for place in game.chart.areas | game.chart.systems if self._movable(game, board, place)]
        if not starts:
            return None

        def owner(place: str) -> Position:
            return Position(game, board, board.at(place)[0].faction)

        def form(values: Values) -> Iterator[Field]:
            yield Choice("start", "From", [owner(place).place_option(place) for place in starts], word="from")
            start = read.choice(values, "start")
            own = owner(start)
            yield own.force_field(start, own.mine(start), leader=False)
            room = self._room(game, board, own.faction, start, read.amounts(values, "units"))
            yield Choice("end", "To", [own.place_option(place) for place in room if place != start], word="to")

        def do(values: Values) -> None:
            start, end = read.choice(values, "start"), read.choice(values, "end")
            own = owner(start)
            pieces = chosen(own.mine(start), read.amounts(values, "units"))
            board.remove(start, pieces)
            board.add(end, pieces)
            board.lead(own.faction, start, end)

        def summary(values: Values) -> str:
            start, end = read.choice(values, "start"), read.choice(values, "end")
            return f"Shift {named(read.amounts(values, 'units'))} from {start} to {end}"

        return Action("move", "Shift units", form, do=do, summary=summary, aliases=("shift",))

    def _appoint(self, game: Fsw4, board: Board) -> Action | None:
        def form(values: Values) -> Iterator[Field]:
            yield Choice(
                "faction", "Faction", [faction_option(game, faction) for faction in self._factions(game)], infer=True
            )
            own = Position(game, board, Faction(read.choice(values, "faction")))
            yield Choice("power", "Power", [Option(power, power.capitalize()) for power in Power])
            places = dict.fromkeys(place for place, _ in board.everywhere(own.faction))
            yield Choice("place", "With the units at", [own.place_option(place) for place in places], word="at")

        def do(values: Values) -> None:
            faction, power = Faction(read.choice(values, "faction")), Power(read.choice(values, "power"))
            board.leaders[faction] = Leader(read.choice(values, "place"), power)

        return Action("leader", "Leader", form, do=do) if game.options.leaders and self._factions(game) else None


class Reveal(Step[Fsw4], tag="fsw4.reveal"):
    """The humans deploy together, so none of their changes shows until all are ready."""

    aliens: bool

    def run(self, game: Fsw4) -> Flow:
        if changed := [seat for seat in sorted(game.drafts) if game.drafts[seat] and seat not in game.conceded]:
            game.announce(f"Changes to the deployment, by {listed(map(who, changed))}:")
        for seat in changed:
            Deploy(seat=seat, aliens=self.aliens).sketch(game).send()
        game.drafts.clear()
        game.bar_undo()
        return None
