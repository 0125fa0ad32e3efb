"""What each side fires at each moment of a fight. Both the dice and the odds come from here."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from rulesets.kernel import Seat
from rulesets.ti3.combat.dice import REROLLS_A_GENERAL, die_of, round_die
from rulesets.ti3.content.terms import Rank
from rulesets.ti3.content.traits import Trait
from rulesets.ti3.content.units import KINDS, SHIPS, Force, Unit, count, only
from rulesets.ti3.pieces import Die, Fight, Modifier
from rulesets.ti3.rules import galaxy
from rulesets.ti3.rules.leaders import is_at, leaders_at
from rulesets.ti3.state import Ti3

Opening = Literal["barrage", "assault", "ambush"]
OPENINGS: dict[Opening, str] = {"barrage": "Barrage", "assault": "Assault Cannon", "ambush": "Ambush"}
BARRAGE_DICE = 2
GENERAL_SHELTER = ("The defending General", -4)
_MOST_GENERALS = 2


class Gun(NamedTuple):
    """How one kind of unit fires. One that fires `twice` rolls each miss again."""

    unit: Unit
    need: int
    modifiers: tuple[Modifier, ...]
    dice: int = 1
    twice: bool = False

    @property
    def chance(self) -> float:
        once = min(1.0, max(0.0, (11 - self.need) / 10))
        return 1 - (1 - once) ** 2 if self.twice else once


@dataclass(frozen=True)
class Volley:
    guns: tuple[Gun, ...] = ()
    """Each unit of the side that is of one of these kinds fires."""
    support: tuple[Gun, ...] = ()
    """Shots from outside the fight, as of PDS or a bombardment, whatever is left of the side."""
    most: int | None = None
    """If only so many dice are rolled, the first."""
    flagship: Unit | None = None
    """The kind of ship that rolls an Admiral's extra die."""
    rerolls: int = 0
    same_die: bool = True
    """Whether one die may be given several of the re-rolls."""
    sure_hits: int = 0

    def shots(self, force: Mapping[Unit, int]) -> list[Gun]:
        """One for each die."""
        shots = []
        for gun in self.guns:
            number = count(force, gun.unit)
            shots += [gun] * (number * gun.dice + (1 if number and gun.unit is self.flagship else 0))
        return [*shots[: self.most], *(gun for gun in self.support for _ in range(gun.dice))]

    def dice(self, force: Mapping[Unit, int]) -> list[Die]:
        return [Die(unit=gun.unit, need=gun.need, modifiers=list(gun.modifiers)) for gun in self.shots(force)]


def gun_of(game: Ti3, seat: Seat, die: Die, dice: int = 1) -> Gun:
    twice = die.unit is Unit.PDS and game.has(seat, Trait.PDS_REROLL)
    return Gun(die.unit, die.need, tuple(die.modifiers), dice, twice)


def _kinds(force: Mapping[Unit, int]) -> list[Unit]:
    return [kind for kind in reversed(KINDS) if count(force, kind)]


def _in_round(
    game: Ti3, fight: Fight, seat: Seat, force: Mapping[Unit, int], traits: tuple[Trait, ...], extra: list[Modifier]
) -> tuple[Gun, ...]:
    dice = (round_die(game, fight, seat, kind, *traits, extra=extra) for kind in _kinds(force))
    return tuple(gun_of(game, seat, die, game.pack.unit[die.unit].dice) for die in dice)


def flagship_in(game: Ti3, seat: Seat, system: str) -> Unit | None:
    return next((leader.ship for leader in leaders_at(game, seat, system) if leader.rank is Rank.ADMIRAL), None)


def opening(game: Ti3, seat: Seat, kind: Opening) -> Volley:
    """An Admiral adds nothing to these."""
    if kind == "barrage":
        return Volley((gun_of(game, seat, die_of(game, seat, Unit.DESTROYER), BARRAGE_DICE),))
    if kind == "assault" and game.has(seat, Trait.ASSAULT):
        return Volley((gun_of(game, seat, die_of(game, seat, Unit.DREADNOUGHT)),))
    if kind == "ambush" and (most := game.plus(seat, Trait.AMBUSH)) > 0:
        dice = (die_of(game, seat, unit) for unit in (Unit.CRUISER, Unit.DESTROYER))
        return Volley(tuple(gun_of(game, seat, die) for die in dice), most=most)
    return Volley()


def openings(game: Ti3, fleets: Mapping[Seat, Force]) -> list[Opening]:
    """The kinds of shot that these two fleets have before round 1, in the order that suits the second, the defender."""
    attacker, defender = fleets

    def dice(kind: Opening, seat: Seat, foe: Seat) -> int:
        has_target = kind != "barrage" or Unit.FIGHTER in fleets[foe]
        return len(opening(game, seat, kind).shots(fleets[seat])) if has_target else 0

    counts = {kind: (dice(kind, attacker, defender), dice(kind, defender, attacker)) for kind in OPENINGS}
    return sorted((kind for kind in counts if any(counts[kind])), key=lambda kind: counts[kind][0] - counts[kind][1])


def battle_round(game: Ti3, fight: Fight, seat: Seat, force: Mapping[Unit, int], flagship: Unit | None) -> Volley:
    covered = seat == fight.defender and galaxy.tile(game, fight.system).kind == "nebula"
    extra = [("Nebula", 1)] if covered else []
    return Volley(_in_round(game, fight, seat, only(force, SHIPS), (Trait.BATTLE,), extra), flagship=flagship)


def bombardment(game: Ti3, fight: Fight, ships: Mapping[Unit, int]) -> Volley:
    seat = fight.attacker
    extra = [GENERAL_SHELTER] if is_at(game, fight.defender, Rank.GENERAL, fight.planet) else []
    dice = {kind: count(ships, kind) * game.pack.unit[kind].dice for kind in _kinds(ships)}
    return Volley(support=tuple(gun_of(game, seat, die_of(game, seat, kind, extra=extra), dice[kind]) for kind in dice))


def battery(game: Ti3, seat: Seat, dice: Iterable[Die]) -> Volley:
    return Volley(support=tuple(gun_of(game, seat, die) for die in dice))


def invaders_round(game: Ti3, fight: Fight, force: Mapping[Unit, int], ranks: Iterable[Rank]) -> Volley:
    guns = _in_round(game, fight, fight.attacker, force, (Trait.INVASION, Trait.INVADING), [])
    generals = min(_MOST_GENERALS, list(ranks).count(Rank.GENERAL))
    return Volley(guns, rerolls=REROLLS_A_GENERAL * generals, same_die=game.options.same_die)


def garrison_round(game: Ti3, fight: Fight) -> Volley:
    seat = fight.defender
    extra = list(game.modifiers(seat, Trait.GRID)) if Unit.PDS in game.worlds[fight.planet].units else []
    if is_at(game, seat, Rank.GENERAL, fight.planet):
        extra.append(("General", 1))
    return Volley(_in_round(game, fight, seat, {Unit.TROOP: 1}, (Trait.INVASION,), extra))


def locals_round(game: Ti3) -> Volley:
    """Hostile Locals fight as plain ground forces."""
    row = game.pack.unit[Unit.TROOP]
    return Volley((Gun(Unit.TROOP, row.combat, (), row.dice),))
