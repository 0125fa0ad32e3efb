"""Combat rolls: what each die needs, rolling them, and the window in which they can be rolled again."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from rulesets.kernel import Seat, Step, counted, strong, who
from rulesets.ti3.cards.playing import Occasion, Offer
from rulesets.ti3.content.terms import Rank, Timing
from rulesets.ti3.content.traits import Trait
from rulesets.ti3.content.units import KIND, LABELS, UNITS, Unit
from rulesets.ti3.pieces import Die, Fight, Modifier
from rulesets.ti3.rules.leaders import is_at
from rulesets.ti3.state import Ti3

_STALEMATE_ROUND = 10


def need(game: Ti3, seat: Seat, unit: Unit, *traits: Trait, bonus: int = 0) -> int:
    """The lowest face that hits. Every combat roll takes COMBAT modifiers, besides the traits named."""
    kind = KIND[unit]
    return game.pack.unit[unit].combat - bonus - sum(game.plus(seat, trait, kind) for trait in (Trait.COMBAT, *traits))


def die_of(game: Ti3, seat: Seat, unit: Unit, *traits: Trait, extra: Iterable[Modifier] = ()) -> Die:
    """It needs what `need` gives, less the `extra` modifiers, and can name every one."""
    kind = KIND[unit]
    modifiers = [modifier for trait in (Trait.COMBAT, *traits) for modifier in game.modifiers(seat, trait, kind)]
    modifiers += extra
    return Die(unit=kind, need=game.pack.unit[unit].combat - sum(plus for _, plus in modifiers), modifiers=modifiers)


def round_die(game: Ti3, fight: Fight, seat: Seat, unit: Unit, *traits: Trait, extra: Iterable[Modifier] = ()) -> Die:
    if fight.round == 1:
        extra = [*extra, *game.modifiers(fight.foe(seat), Trait.FIRST_ROUND_FOE)]
    die = die_of(game, seat, unit, *traits, extra=extra)
    # Otherwise two sides with enough penalties would fight for ever.
    if fight.round >= _STALEMATE_ROUND and die.need > 10:
        die.modifiers.append(("Stalemate", die.need - 10))
        die.need = 10
    return die


def dice_for(game: Ti3, force: Mapping[Unit, int], kinds: Mapping[Unit, Die]) -> list[Die]:
    units = (unit for unit in reversed(UNITS) for _ in range(force.get(unit, 0) * game.pack.unit[unit].dice))
    return [kinds[unit].model_copy() for unit in units]


def pds_dice(game: Ti3, seat: Seat, planets: Iterable[str]) -> list[Die]:
    dice = []
    for planet in planets:
        extra = [("Scientist", 1)] if is_at(game, seat, Rank.SCIENTIST, planet) else []
        dice += [die_of(game, seat, Unit.PDS, extra=extra) for _ in range(game.worlds[planet].units.get(Unit.PDS, 0))]
    return dice


def modifier_wording(dice: Sequence[Die]) -> str:
    """Such as "Nebula +1, Cybernetics +1 (fighter)". Units are named where a modifier is not for all of the dice."""
    named = []
    for modifier in dict.fromkeys(modifier for die in dice for modifier in die.modifiers):
        source, amount = modifier
        helped = [die for die in dice if modifier in die.modifiers]
        wording = f"{source} {amount * helped[0].modifiers.count(modifier):+}"
        if len(helped) < len(dice):
            wording += f" ({', '.join(dict.fromkeys(LABELS[die.unit] for die in helped))})"
        named.append(wording)
    return ", ".join(named)


def hits(game: Ti3, seat: Seat) -> int:
    return sum(die.hit for die in game.dice.get(seat, ()))


def face(die: Die) -> str:
    return strong(str(die.face)) if die.hit else str(die.face)


def faces(dice: Iterable[Die]) -> str:
    groups = groupby(dice, lambda die: (die.unit, die.need))
    return "; ".join(f"{LABELS[unit]} ({low}+) {' '.join(map(face, group))}" for (unit, low), group in groups)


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
    text = faces(dice)
    if laser := game.cause(seat, Trait.PDS_REROLL):
        again = [roll_again(game, die) for die in dice if die.unit is Unit.PDS and not die.hit]
        if again:
            text += f". {laser}: {', '.join(again)}"
    again = []
    while len(again) < 2 * min(generals, 2) and (misses := [die for die in dice if not die.hit]):
        again.append(roll_again(game, min(misses, key=lambda die: die.need)))
    if again:
        text += f". {counted(generals, 'General')}: {', '.join(again)}"
    news = f"{who(seat)} {what}: {text}. {counted(hits(game, seat), 'hit')}."
    if modifiers := modifier_wording(dice):
        news += f" Modifiers: {modifiers}."
    game.announce(news)
    timing = Timing.DICE if game.fight else Timing.SHOTS
    seats = game.fight.sides if game.fight else (seat,)
    return [Offer.of(Occasion(timings=[timing], key=str(game.next_id())), seats, f"{who(seat)} {what}: {text}.")]
