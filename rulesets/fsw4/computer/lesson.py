"""The guided first game: two turns of the Imperials on the small map, against one Alien outpost."""

from collections import Counter
from collections.abc import Iterator

from rulesets.fsw4.content.factions import Faction
from rulesets.fsw4.content.rows import FORTRESS, LOADED, REAPER, SCORPION, SERPENT
from rulesets.fsw4.phases.battle import ChooseDice
from rulesets.fsw4.phases.rounds import BeginRound
from rulesets.fsw4.phases.turn import GiveOrders
from rulesets.fsw4.pieces import Piece
from rulesets.fsw4.rules import income, movement
from rulesets.fsw4.rules.doctrine import Doctrine
from rulesets.fsw4.rules.position import Position, holder
from rulesets.fsw4.state import Fsw4
from rulesets.kernel import Agent, Ask, Flow, Idea, Lesson, Move, Question, move

_YOU, _BASE, _OUTPOST = Faction.IMPERIALS, "Spica", "Vega"
_REAR, _FRONT, _CENTRE = "C5", "C4", "C3"
_FORCES = {
    (_YOU, "Sol"): {FORTRESS: 1, REAPER: 2},
    (_YOU, "Rex"): {REAPER: 3},
    (_YOU, "Lux"): {REAPER: 1},
    (_YOU, _FRONT): {"Frigate": 2, LOADED: 1},
    (_YOU, _REAR): {"Battleship": 1, "Destroyer": 2},
    (Faction.ALIENS, _CENTRE): {SERPENT: 1},
    (Faction.ALIENS, _OUTPOST): {SCORPION: 1},
}


class Sentry(Agent[Fsw4]):
    """It stays where it is."""

    def answers(self, question: Question[Fsw4], ask: Ask) -> Iterator[Move]:
        yield move("abandon")


def _prepare(game: Fsw4) -> Flow:
    game.ideology, game.order = "Mystical", [_YOU, Faction.ALIENS]
    for (faction, place), units in _FORCES.items():
        game.board.add(place, [Piece(faction, unit) for unit in Counter(units).elements()])
    Doctrine(mode="auto", retreat=0).adopt(game, game.commander(Faction.ALIENS), Faction.ALIENS)
    game.announce(f"You command the Imperials, in the south. The Aliens have an outpost on {_OUTPOST}.")
    return BeginRound()


def _drafted(game: Fsw4) -> Position:
    """The board as the learner's draft would leave it."""
    return Position(game, GiveOrders(faction=_YOU, producing=False).sketch(game).board, _YOU)


def _has(game: Fsw4, place: str, unit: str) -> bool:
    return any(piece.unit == unit for piece in _drafted(game).mine(place))


def _is_past_first_turn(game: Fsw4) -> bool:
    return game.round > 1


def _is_gathered(game: Fsw4) -> bool:
    return _drafted(game).board.attack is not None


def _has_guard_fallen(game: Fsw4) -> bool:
    return not game.board.at(_CENTRE, Faction.ALIENS)


def _has_garrison_fallen(game: Fsw4) -> bool:
    return not game.board.at(_OUTPOST, Faction.ALIENS)


def _build(game: Fsw4) -> Move:
    """Two Battleships, and Reapers with what is left."""
    own = _drafted(game)
    yard = _BASE if _BASE in income.yards(own) else "Sol"
    reapers = income.funds(own, yard) - 2 * own.unit("Battleship").cost
    units = {"Battleship": 2, REAPER: reapers} if reapers > 0 else {"Battleship": 2}
    return move("build", yard=yard, units=units, area=_FRONT if yard == _BASE else _REAR)


def _sail(game: Fsw4, start: str, end: str) -> Move:
    return move("move", start=start, units=movement.whole_fleet(_drafted(game), start), end=end)


def _bombard(game: Fsw4) -> Move:
    """One cheap ship is kept to carry the landing."""
    own = _drafted(game)
    _, *guns = sorted((ship.unit for ship in own.mine(_CENTRE)), key=lambda unit: own.unit(unit).cost) or [""]
    return move("bombard", start=_CENTRE, units=dict(Counter(guns)), end=_OUTPOST)


_IDEAS: list[Idea[Fsw4]] = [
    Idea(
        "Systems win the game, and only troops take them. A ship carries one unit between two systems on the corners "
        f"of its hexagon. Your Frigates in {_FRONT} can take two Reapers from Rex to {_BASE}, which is empty.",
        at=GiveOrders,
        done=lambda game: _has(game, _BASE, REAPER) or _is_past_first_turn(game),
        move=move("convey", start="Rex", units={REAPER: 2}, end=_BASE),
        label=f"Carry 2 Reapers to {_BASE}",
    ),
    Idea(
        f"You can build only at a Fortress. The Loaded Carrier in {_FRONT} has one aboard: land it on {_BASE}, and you "
        "can build beside the front.",
        at=GiveOrders,
        done=lambda game: _has(game, _BASE, FORTRESS) or _is_past_first_turn(game),
        move=move("land", start=_FRONT, end=_BASE),
        label=f"Land the Fortress on {_BASE}",
    ),
    Idea(
        f"Each ship may move one hexagon a turn. Bring the fleet in {_REAR} up to {_FRONT}.",
        at=GiveOrders,
        done=lambda game: not _drafted(game).mine(_REAR) or _is_past_first_turn(game),
        move=lambda game: _sail(game, _REAR, _FRONT),
        label=f"Move the fleet to {_FRONT}",
    ),
    Idea(
        "So far your orders are a private draft, and you can take any of them back. Ending the turn sends them.",
        at=GiveOrders,
        done=_is_past_first_turn,
        move=move("end"),
        label="End the turn",
    ),
    Idea(
        "From now on your systems pay you each turn. Spend it before you move, since what is left is lost. A bigger "
        "die is a stronger unit: a Battleship rolls a d12, and a Reaper a d4.",
        at=GiveOrders,
        when=_is_past_first_turn,
        move=_build,
        label="Build Battleships and Reapers",
    ),
    Idea(
        f"The Serpent in {_CENTRE} bars the way to {_OUTPOST}. Moving into an enemy's hexagon gathers an attack, and "
        "new ships can go at once.",
        at=GiveOrders,
        when=lambda game: _drafted(game).mine(_FRONT),
        done=lambda game: _is_gathered(game) or _has_guard_fallen(game),
        move=lambda game: _sail(game, _FRONT, _CENTRE),
        label=f"Attack {_CENTRE} with the whole fleet",
    ),
    Idea(
        "You see the odds before any die is rolled, and could still take the attack back. These are good.",
        at=GiveOrders,
        when=lambda game: _is_gathered(game) and _drafted(game).mine(_CENTRE),
        done=_has_guard_fallen,
        move=move("fight"),
        label="Fight",
    ),
    Idea(
        "The attacker rolls up to three dice and the defender up to two. Highest meets highest, ties go to the "
        "defender, and each lost pair costs a unit.",
        at=ChooseDice,
        move=move("roll"),
        label="Roll",
    ),
    Idea(
        f"A ship that has moved can still bombard or carry, but not both. Bombard the Scorpion on {_OUTPOST}, and keep "
        "one ship back to land troops.",
        at=GiveOrders,
        when=lambda game: _has_guard_fallen(game) and len(_drafted(game).mine(_CENTRE)) > 1,
        done=lambda game: _has_guard_fallen(game) and (_is_gathered(game) or _has_garrison_fallen(game)),
        move=_bombard,
        label=f"Bombard {_OUTPOST}",
    ),
    Idea(
        "A garrison shoots back, so a bombardment is a battle like any other.",
        at=GiveOrders,
        when=lambda game: _has_guard_fallen(game) and _is_gathered(game),
        done=_has_garrison_fallen,
        move=move("fight"),
        label="Fight",
    ),
    Idea(
        "You need not roll every round yourself. The bot can finish a battle: it rolls your best dice, and loses your "
        "cheapest units.",
        at=ChooseDice,
        when=_has_guard_fallen,
        move=move("auto"),
    ),
    Idea(
        f"Bombarding takes no system, but {_OUTPOST} is now empty. One Reaper is enough.",
        at=GiveOrders,
        when=lambda game: _has_garrison_fallen(game) and _drafted(game).mine(_BASE),
        done=lambda game: _drafted(game).mine(_OUTPOST),
        move=move("convey", start=_BASE, units={REAPER: 1}, end=_OUTPOST),
        label=f"Carry a Reaper to {_OUTPOST}",
    ),
    Idea(
        f"End the turn, and {_OUTPOST} is yours. In a whole game, the side with more systems at the end wins.",
        at=GiveOrders,
        when=lambda game: _drafted(game).mine(_OUTPOST) and not _is_gathered(game),
        move=move("end"),
        label="End the turn",
    ),
]

LESSON = Lesson[Fsw4](
    players=2,
    options="map=small rounds=12",
    roles=("imperial/imperials", "alien/aliens"),
    goal=f"Take {_OUTPOST}, the Alien outpost beyond {_CENTRE}.",
    prepare=_prepare,
    won=lambda game: game.side_of(holder(game, game.board, _OUTPOST) or Faction.ALIENS) == game.side_of(_YOU),
    ideas=_IDEAS,
    opponent=Sentry,
)
