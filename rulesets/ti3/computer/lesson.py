"""The guided first game: the last round of a close match, in which every kind of action is needed once."""

from collections.abc import Callable

from rulesets.kernel import Agent, Flow, Idea, Lesson, Move, move
from rulesets.ti3.actions.landing import Land
from rulesets.ti3.actions.movement import Manoeuvre
from rulesets.ti3.actions.production import Produce
from rulesets.ti3.cards.playing import Pause
from rulesets.ti3.combat.battle import Tactics
from rulesets.ti3.content import galaxy_line, hexes
from rulesets.ti3.content.terms import Pool, Strategy
from rulesets.ti3.content.units import Force, Unit, as_amounts
from rulesets.ti3.phases.action import ActionPhase, TakeTurn
from rulesets.ti3.phases.claims import Claims
from rulesets.ti3.phases.setup import Launch, adopt_race, set_up, settle_home
from rulesets.ti3.phases.status import StatusPhase
from rulesets.ti3.phases.strategy import Pick
from rulesets.ti3.rules import galaxy
from rulesets.ti3.state import Ti3
from rulesets.ti3.strategy.secondaries import Follow

_YOU, _RAIDER, _BYSTANDER = range(3)
_RACES = ("Sol", "Mentak", "Hacan")
_OBJECTIVE = "Five Planets"
_FRONT, _BASE, _FRONTIER = "E2", "E1", "D2"
_TILES = {
    _FRONTIER: "Abyz-Fria",
    _BASE: "Wellon",
    _FRONT: "Saudor",
    "C1": "Lodor",
    "C2": "Asteroid field",
    "F3": "Bereg-Lirta IV",
    "B3": "Arinam-Meer",
    "G3": "Quann",
}


def _prepare(game: Ti3) -> Flow:
    set_up(game)
    for seat, (race, home) in enumerate(zip(_RACES, hexes.HOMES[3], strict=True)):
        adopt_race(game, seat, race)
        settle_home(game, seat, home)
        game.players[seat].points = 7
        game.secrets[seat] = "Conqueror"
    for system in galaxy_line.places(3):
        galaxy.lay(game, system, _TILES.get(system, "Empty space"))
    Launch().run(game)
    game.open_secrets = ["Conqueror"]
    game.objectives = [_OBJECTIVE]
    game.stage_one.cards = ["Three Docks"]
    game.stage_two.cards = []
    _deploy(game)
    game.begin_round()
    game.phase = "strategy"
    return [Pick(seat=_YOU), ActionPhase(), StatusPhase()]


def _deploy(game: Ti3) -> None:
    you = game.players[_YOU]
    you.points, you.goods = 8, 6
    you.pools[Pool.FLEET] = 4
    game.players[_RAIDER].abilities = []
    game.players[_RAIDER].strategies = [Strategy.TECHNOLOGY]
    game.players[_BYSTANDER].strategies = [Strategy.INITIATIVE]
    for planet, owner in (("Lodor", _YOU), ("Wellon", _YOU), ("Saudor", _RAIDER)):
        game.worlds[planet].owner = owner
        game.worlds[planet].units = {Unit.TROOP: 1}
    galaxy.set_fleet(game, you.home, _YOU, {Unit.CARRIER: 1})
    galaxy.set_fleet(game, _BASE, _YOU, {Unit.DREADNOUGHT: 3, Unit.CARRIER: 1, Unit.TROOP: 5})
    galaxy.set_fleet(game, _FRONT, _RAIDER, {Unit.DESTROYER: 1})
    game.action_deck.cards.remove("Morale Boost")
    game.hands[_YOU] = ["Morale Boost"]


def _holds(planet: str) -> Callable[[Ti3], bool]:
    return lambda game: game.worlds[planet].owner == _YOU


def _active_in(system: str) -> Callable[[Ti3], bool]:
    return lambda game: game.activation is not None and game.activation.system == system


def _sail(origin: str, ships: Force, troops: int) -> Move:
    cargo = {f"any//{Unit.TROOP}": troops}
    return Move(action="move", values={"from": origin, "ships": as_amounts(ships), "cargo": cargo})


def _land(planet: str, troops: int) -> Move:
    return move("land", planet=planet, units={Unit.TROOP.value: troops})


_IDEAS: list[Idea[Ti3]] = [
    Idea(
        "You have 8 points, and 10 win. A round starts with a strategy card each, and Imperial is worth a point.",
        at=Pick,
        move=move("pick", card=Strategy.IMPERIAL.value),
    ),
    Idea(
        "When a rival plays a strategy card, you may pay a Strategy counter for a smaller share of it. "
        "Here that is a technology, for 8 resources. Planets pay once a round, and trade goods make up the rest.",
        at=Follow,
        move=move("research", tech="XRD Transporters"),
    ),
    Idea(
        f"The other point is for {_OBJECTIVE}, and you hold two outside your home. "
        f"To act anywhere, spend a Command counter to activate that system. {_FRONTIER} has two neutral planets.",
        at=TakeTurn,
        move=move("activate", system=_FRONTIER),
    ),
    Idea(
        "Ships now move in. Only ground forces take planets, and they need a carrier.",
        at=Manoeuvre,
        when=_active_in(_FRONTIER),
        move=_sail("D1", {Unit.CARRIER: 1}, 2),
    ),
    Idea(
        "Leave your other fleet for later. Ships that end in an activated system cannot move again this round.",
        at=Manoeuvre,
        when=_active_in(_FRONTIER),
        move=move("done"),
    ),
    Idea("One ground force takes a neutral planet.", at=Land, when=_active_in(_FRONTIER), move=_land("Abyz", 1)),
    Idea("The other takes the second.", at=Land, when=_active_in(_FRONTIER), move=_land("Fria", 1)),
    Idea(
        "Players take one action at a time. The fifth planet must be fought for: Saudor has only a destroyer over it.",
        at=TakeTurn,
        when=_holds("Abyz"),
        move=move("activate", system=_FRONT),
    ),
    Idea(
        "Bring warships to win the battle, and ground forces to invade afterwards. The picture gives the odds.",
        at=Manoeuvre,
        when=_active_in(_FRONT),
        move=_sail(_BASE, {Unit.DREADNOUGHT: 3, Unit.CARRIER: 1}, 5),
    ),
    Idea(
        "Action cards are secret, so the game pauses wherever one might be played. Yours gives +1 to your dice.",
        at=Pause,
        move=move("play", card="Morale Boost"),
    ),
    Idea(
        "Before each round of dice you may declare a retreat. With these odds, fight on.",
        at=Tactics,
        move=move("fight"),
    ),
    Idea(
        "The system is yours. Your dreadnoughts bombard the planet as you land, and then ground forces fight.",
        at=Land,
        when=_active_in(_FRONT),
        move=_land("Saudor", 5),
    ),
    Idea("Nothing else needs to land.", at=Land, when=_active_in(_FRONT), move=move("stay")),
    Idea(
        "New units come from space docks. Activate your home to build there, last, since that pins its ships.",
        at=TakeTurn,
        when=_holds("Saudor"),
        move=move("activate", system="D1"),
    ),
    Idea(
        "Order everything at once, since planets give no change. Ground forces come two for 1.",
        at=Produce,
        move=move("build", units={f"D1/{Unit.CRUISER}": 1, f"Jord/{Unit.TROOP}": 2}),
    ),
    Idea(
        "Playing your strategy card is an action too, and you must do it before you pass.",
        at=TakeTurn,
        when=_holds("Saudor"),
        move=move("imperial"),
    ),
    Idea("You have done all that you need. The round ends once everyone has passed.", at=TakeTurn, move=move("pass")),
    Idea("Each round ends with a claim on one objective.", at=Claims, move=move("claim", objective=_OBJECTIVE)),
]

LESSON: Lesson[Ti3] = Lesson(
    players=3,
    goal="Reach 10 victory points this round.",
    prepare=_prepare,
    won=lambda game: game.players[_YOU].points >= game.options.points,
    ideas=_IDEAS,
    options="leaders=off",
    opponent=Agent,
)
