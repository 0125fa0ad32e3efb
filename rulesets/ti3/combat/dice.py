"""Combat rolls: what each die needs, rolling them, and the window in which they can be rolled again."""

from collections.abc import Iterable, Sequence
from itertools import chain, groupby, takewhile
from math import ceil

from rulesets.kernel import Flow, Seat, Step, counted, strong, who
from rulesets.ti3.cards.playing import Occasion, Offer
from rulesets.ti3.content.terms import Rank, Timing
from rulesets.ti3.content.traits import Trait
from rulesets.ti3.content.units import KIND, LABELS, Unit
from rulesets.ti3.pieces import Die, Fight, Modifier
from rulesets.ti3.rules.leaders import is_at
from rulesets.ti3.state import Ti3

STALEMATE_ROUND = 10
REROLLS_A_GENERAL = 2


def die_of(game: Ti3, seat: Seat, unit: Unit, *traits: Trait, extra: Iterable[Modifier] = ()) -> Die:
    """Every combat roll takes COMBAT modifiers, besides the traits named and the `extra` ones. It can name them all."""
    kind = KIND[unit]
    modifiers = [modifier for trait in (Trait.COMBAT, *traits) for modifier in game.modifiers(seat, trait, kind)]
    modifiers += extra
    return Die(unit=kind, need=game.pack.unit[unit].combat - sum(plus for _, plus in modifiers), modifiers=modifiers)


def round_die(game: Ti3, fight: Fight, seat: Seat, unit: Unit, *traits: Trait, extra: Iterable[Modifier] = ()) -> Die:
    if fight.round == 1:
        extra = [*extra, *game.modifiers(fight.foe(seat), Trait.FIRST_ROUND_FOE)]
    die = die_of(game, seat, unit, *traits, extra=extra)
    # Otherwise two sides with enough penalties would fight for ever.
    if fight.round >= STALEMATE_ROUND and die.need > 10:
        die.modifiers.append(("Stalemate", die.need - 10))
        die.need = 10
    return die


def pds_die(game: Ti3, seat: Seat, planet: str) -> Die:
    return die_of(game, seat, Unit.PDS, extra=[("Scientist", 1)] if is_at(game, seat, Rank.SCIENTIST, planet) else [])


def pds_dice(game: Ti3, seat: Seat, planets: Iterable[str]) -> list[Die]:
    return [
        pds_die(game, seat, planet) for planet in planets for _ in range(game.worlds[planet].units.get(Unit.PDS, 0))
    ]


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


def roll(
    game: Ti3, seat: Seat, what: str, dice: list[Die], rerolls: int = 0, *, in_combat: bool = False
) -> list[Step[Ti3]]:
    """Roll one side's dice onto the table. `rerolls` are its Generals'. Only a fight with no seat needs `in_combat`."""
    game.dice[seat] = []
    return Throw(seat=seat, what=what, dice=dice, rerolls=rerolls, in_combat=in_combat or bool(game.fight)).throw(game)


class Throw(Step[Ti3], tag="ti3.throw"):
    """Dice that have yet to be rolled. Without clarification 8 they go kind by kind, with re-rolls between."""

    seat: Seat
    what: str
    dice: list[Die]
    rerolls: int
    in_combat: bool

    def run(self, game: Ti3) -> Flow:
        return self.throw(game)

    def throw(self, game: Ti3) -> list[Step[Ti3]]:
        seat, now = self.seat, self.dice
        if not now:
            return []
        if not game.options.late_rerolls:
            now = list(takewhile(lambda die: die.unit is self.dice[0].unit, self.dice))
            for die in chain(*game.dice.values()):
                die.settled = True
        for die in now:
            die.face = game.chance.roll("dice", 10)
        game.dice.setdefault(seat, []).extend(now)
        text = faces(now) + self._free_rerolls(game, now)
        news = f"{who(seat)} {self.what}: {text}. {counted(hits(game, seat), 'hit')}."
        if modifiers := modifier_wording(now):
            news += f" Modifiers: {modifiers}."
        game.announce(news)
        moment = Occasion(timings=[Timing.DICE if self.in_combat else Timing.SHOTS], key=str(game.next_id()))
        window = Offer.of(moment, game.fight.sides if game.fight else (seat,), f"{who(seat)} {self.what}: {text}.")
        later = self.dice[len(now) :]
        return [window, self.model_copy(update={"dice": later})] if later else [window]

    def _free_rerolls(self, game: Ti3, dice: list[Die]) -> str:
        """They are taken at once, since they can only help."""
        text = ""
        if laser := game.cause(self.seat, Trait.PDS_REROLL):
            again = [roll_again(game, die) for die in dice if die.unit is Unit.PDS and not die.hit]
            if again:
                text += f". {laser}: {', '.join(again)}"
        generals, again = counted(ceil(self.rerolls / REROLLS_A_GENERAL), "General"), []
        misses = sorted((die for die in dice if not die.hit), key=lambda die: die.need)
        while self.rerolls and misses:
            self.rerolls -= 1
            again.append(roll_again(game, misses[0]))
            if misses[0].hit or not game.options.same_die:
                del misses[0]
        return f"{text}. {generals}: {', '.join(again)}" if again else text
