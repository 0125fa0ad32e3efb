"""Combat rolls: what each die needs, rolling them, and the window in which they can be rolled again."""

from collections.abc import Iterable, Mapping
from itertools import groupby

from rulesets.kernel import Seat, Step, counted, strong, who
from rulesets.ti3.cards.playing import Occasion, Offer
from rulesets.ti3.content.terms import Rank, Timing
from rulesets.ti3.content.traits import Trait
from rulesets.ti3.content.units import KIND, LABELS, UNITS, Unit
from rulesets.ti3.pieces import Die, Fight
from rulesets.ti3.rules.leaders import is_at
from rulesets.ti3.state import Ti3

_STALEMATE_ROUND = 10


def need(game: Ti3, seat: Seat, unit: Unit, *traits: Trait, bonus: int = 0) -> int:
    """The lowest face that hits. Every combat roll takes COMBAT modifiers, besides the traits named."""
    kind = KIND[unit]
    return game.pack.unit[unit].combat - bonus - sum(game.plus(seat, trait, kind) for trait in (Trait.COMBAT, *traits))


def round_need(game: Ti3, fight: Fight, seat: Seat, unit: Unit, *traits: Trait, bonus: int = 0) -> int:
    if fight.round == 1:
        bonus += game.plus(fight.foe(seat), Trait.FIRST_ROUND_FOE)
    lowest = need(game, seat, unit, *traits, bonus=bonus)
    # Otherwise two sides with enough penalties would fight for ever.
    return min(10, lowest) if fight.round >= _STALEMATE_ROUND else lowest


def dice_for(game: Ti3, force: Mapping[Unit, int], needs: Mapping[Unit, int]) -> list[Die]:
    units = (unit for unit in reversed(UNITS) for _ in range(force.get(unit, 0) * game.pack.unit[unit].dice))
    return [Die(unit=KIND[unit], need=needs[unit]) for unit in units]


def pds_dice(game: Ti3, seat: Seat, planets: Iterable[str]) -> list[Die]:
    dice = []
    for planet in planets:
        bonus = 1 if is_at(game, seat, Rank.SCIENTIST, planet) else 0
        for _ in range(game.worlds[planet].units.get(Unit.PDS, 0)):
            dice.append(Die(unit=Unit.PDS, need=need(game, seat, Unit.PDS, bonus=bonus)))
    return dice


def hits(game: Ti3, seat: Seat) -> int:
    return sum(die.hit for die in game.dice.get(seat, ()))


def face(die: Die) -> str:
    return strong(str(die.face)) if die.hit else str(die.face)


def roll_again(game: Ti3, die: Die) -> str:
    before = die.face
    die.face = game.chance.roll("dice", 10)
    return f"{before} → {face(die)}"


def roll(game: Ti3, seat: Seat, what: str, dice: list[Die], generals: int = 0) -> list[Step[Ti3]]:
    """Roll one side's dice onto the table. Free re-rolls are taken at once, since they can only help."""
    game.dice[seat] = dice
    if not dice:
        return []
    for die in dice:
        die.face = game.chance.roll("dice", 10)
    groups = groupby(dice, lambda die: (die.unit, die.need))
    text = "; ".join(f"{LABELS[unit]} ({low}+) {' '.join(map(face, group))}" for (unit, low), group in groups)
    if laser := game.cause(seat, Trait.PDS_REROLL):
        again = [roll_again(game, die) for die in dice if die.unit is Unit.PDS and not die.hit]
        if again:
            text += f". {laser}: {', '.join(again)}"
    again = []
    while len(again) < 2 * min(generals, 2) and (misses := [die for die in dice if not die.hit]):
        again.append(roll_again(game, min(misses, key=lambda die: die.need)))
    if again:
        text += f". {counted(generals, 'General')}: {', '.join(again)}"
    game.announce(f"{who(seat)} {what}: {text}. {counted(hits(game, seat), 'hit')}.")
    timing = Timing.DICE if game.fight else Timing.SHOTS
    seats = game.fight.sides if game.fight else (seat,)
    return [Offer.of(Occasion(timings=[timing], key=str(game.next_id())), seats, f"{who(seat)} {what}: {text}.")]
