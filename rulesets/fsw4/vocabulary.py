"""How players of FSW4-AD talk."""

from collections.abc import Iterable, Iterator

from rulesets.fsw4.content.factions import IDEOLOGIES, OTHER_NAMES, Faction
from rulesets.fsw4.content.rows import LOADED
from rulesets.fsw4.state import Fsw4
from rulesets.kernel import Ref, Saying, Seat, Usage, Vocabulary, read

_ATTACKING = "attack, assault, engage, hit, strike"
_ACTIONS = {
    "back": Usage("ally with, side with, support", filler="ideology, allies"),
    "ready": Usage("keep, keep it, leave it, as is, default, happy, no changes", filler="deployment, setup, is fine"),
    "move": Usage(
        f"mv, send, fly, sail, advance, shift, bring, take, push, pull, put, place, relocate, reposition, {_ATTACKING}",
        filler="ships, ship, fleet, fleets, units, forces, stack",
        draft=True,
    ),
    "convey": Usage(
        f"transport, ferry, carry, ship, shuttle, land, drop, invade, move, mv, send, put, take, capture, {_ATTACKING}",
        filler="units, ship, ships",
        draft=True,
    ),
    "bombard": Usage("bomb, shell, fire, fire on, fire at, shoot, blast, nuke", filler="ships, fleet", draft=True),
    "land": Usage("drop, unload, deploy, put, place, plant, set down", filler="fortress, fort, down"),
    "build": Usage("take, lay, churn out, order", filler="appear, appearing, launch, deploy, deployed, put, new, more"),
    "hive": Usage(filler="build, buy, make, found, place, put, grow, new"),
    "mutate": Usage("turn, morph, evolve, transform, convert, change, upgrade"),
    "fight": Usage(
        "begin, begin the assault, start, roll, roll them, roll it, roll the dice, engage, charge, battle, "
        "resolve, fire, do it, go, let us go"
    ),
    "queue": Usage("queue it"),
    "end": Usage(final=True),
    "abandon": Usage("call off, call it off, abort, cancel the attack", filler="attack", final=True),
    "roll": Usage(
        "keep going, continue, carry on, press on, go on, again, fight, fight on, keep fighting, attack, stay, stand, "
        "hold, defend, one more, another round, go, keep at it, onward, press the attack, keep rolling, no retreat, "
        "do not retreat, not retreating",
        filler="dice",
    ),
    "dice": Usage("roll"),
    "auto": Usage(
        "auto resolve, autoresolve, automatic, let the bot finish, finish it, fight it out, fight to the end, "
        "roll it out",
        filler="the rest, battle",
    ),
    "retreat": Usage(
        "break off, call it off, stop attacking, stop the attack", filler="fleet, ships, troops", final=True
    ),
    "usual": Usage("cheapest, default, ok, yes, fine", filler="lose, take, whatever"),
}
_SHORT_NAMES: dict[str | Ref, str] = {
    LOADED: "carrier",
    "Battleship": "bb",
    "Battlecruiser": "bcr",
    "Cruiser": "ca, cl, empty carrier",
    "Destroyer": "dd",
    "Frigate": "ff, frig",
    "Fighter": "ftr",
    "Fortress": "fort",
    "Garganaught": "garg, gargantuan, garganaut",
    "Devastator": "dev",
    "Serpent": "snake",
}
_TROOPS = "troop, infantry, soldier, ground force, ground unit, surface unit, army, men, guy, dude"
_BACKING = "ally with, side with, support, back, pick, take, choose, play, play as"


def _called(factions: Iterable[Faction]) -> str:
    return ", ".join(f"{faction}, {faction[:-1]}, {OTHER_NAMES.get(faction, '')}" for faction in factions)


_SAYINGS = (
    *(Saying("back", _called(pair), {"ideology": name}, filler=_BACKING) for name, pair in IDEOLOGIES.items()),
    Saying("ready", "looks good, looks fine, fine, good, ok, yes, lgtm, all good"),
    Saying(
        "doctrine",
        ("retreat, run, flee", "outnumbered, losing, outmatched"),
        {"retreat": "50"},
        filler="always, when, if",
    ),
    Saying("doctrine", ("never", "retreat, run, flee"), {"retreat": "0"}),
    Saying("doctrine", "fight to the death", {"retreat": "0"}, filler="always"),
)


def vocabulary(game: Fsw4, seat: Seat) -> Vocabulary:
    names: dict[str | Ref, str] = {**_SHORT_NAMES}
    for unit in game.pack.unit.values():
        kind = _TROOPS if unit.kind == "surface" else ""
        names[unit.name] = f"{names.get(unit.name, '')}, {kind}"
    factions = {other: game.factions_of(other) if game.ideology else [] for other in game.seats}
    players = {other: ", ".join(map(Faction.__str__, held)) for other, held in factions.items()}
    return Vocabulary(
        actions=_ACTIONS,
        sayings=(*_SAYINGS, *_joining(game, seat)),
        names=names,
        players=players,
        colours=False,
        doubtful="carrier, carriers",
    )


def _joining(game: Fsw4, seat: Seat) -> Iterator[Saying]:
    """More ships go where the last ones went."""
    for last in game.drafts.get(seat, [])[-1:]:
        if last.action == "move":
            joining = "too, as well, add, join, joins, reinforce, throw in"
            yield Saying(
                "move", joining, {"end": read.choice(last.values, "end")}, filler="to the attack, the attack, in"
            )
