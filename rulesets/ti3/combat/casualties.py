"""Assigning hits to ships."""

from collections.abc import Mapping, Sequence
from random import Random

from rulesets.kernel import (
    Action,
    Amounts,
    Ask,
    Flow,
    Guide,
    Move,
    Option,
    Refusal,
    Seat,
    Step,
    Values,
    counted,
    read,
    who,
)
from rulesets.ti3.cards.playing import Occasion, Offer
from rulesets.ti3.combat.dice import faces, hits
from rulesets.ti3.content.terms import Timing
from rulesets.ti3.content.units import (
    HURT,
    ICONS,
    KIND,
    KINDS,
    LABELS,
    SHIPS,
    Force,
    Unit,
    as_amounts,
    cheapest,
    count,
    only,
    plus,
    shown,
    total,
    unit_option,
)
from rulesets.ti3.rules.doctrine import ByDoctrine, Doctrine
from rulesets.ti3.rules.fleets import least_missed, reinforce, sink, stranded, withdraw
from rulesets.ti3.rules.galaxy import fleet, named
from rulesets.ti3.rules.holds import STOWED, Stowage
from rulesets.ti3.rules.leaders import Steps
from rulesets.ti3.state import Ti3

Hits = dict[str, int]
"""Hits by what they do: a kind of ship destroyed, or `damage` to one."""
_DAMAGE = {f"damage_{kind}": kind for kind in HURT}
_BIG = (Unit.CARRIER, Unit.DREADNOUGHT, Unit.WAR_SUN)


def _room(force: Mapping[Unit, int], first: Sequence[Unit] = ()) -> Hits:
    """Every hit that a fleet can take, in the usual order."""
    damage = {name: force.get(kind, 0) for name, kind in _DAMAGE.items()}
    ships = {kind.value: count(force, kind) for kind in dict.fromkeys((*first, *KINDS)) if kind in SHIPS}
    return {name: number for name, number in (damage | ships).items() if number}


def _first(room: Hits, number: int) -> Hits:
    taken: Hits = {}
    for name, most in room.items():
        if share := min(most, number - sum(taken.values())):
            taken[name] = share
    return taken


def _label(assigned: Hits) -> str:
    """Such as "Damage 1 dreadnought, lose 2 fighters"."""
    damaged = {kind: assigned[name] for name, kind in _DAMAGE.items() if name in assigned}
    lost = {Unit(name): number for name, number in assigned.items() if name not in _DAMAGE}
    if not damaged:
        return f"Lose {shown(lost)}"
    return f"Damage {shown(damaged)}, lose {shown(lost)}" if lost else f"Damage {shown(damaged)}"


def _hit_option(name: str, limit: int) -> Option:
    if name not in _DAMAGE:
        return unit_option(Unit(name), limit)
    kind = _DAMAGE[name]
    return Option(name, f"{LABELS[kind]} damage", "It fights on", ("damage",), limit, icon=ICONS[HURT[kind]])


def after_hits(force: Mapping[Unit, int], assigned: Hits) -> Force:
    """What would be left of a fleet. A ship that is destroyed is a damaged one, if there is any."""
    left = dict(force)
    for name, kind in _DAMAGE.items():
        damaged = assigned.get(name, 0)
        left = plus(left, {kind: -damaged, HURT[kind]: damaged})
    for name, number in assigned.items():
        if name not in _DAMAGE:
            left = plus(left, cheapest(only(left, (Unit(name), HURT.get(Unit(name), Unit(name)))), number), -1)
    return left


def cheapest_hits(force: Mapping[Unit, int], number: int) -> Hits:
    """Damage first and then the cheapest ships, which is all that an opponent can expect."""
    return _first(_room(force), number)


def take_hits(game: Ti3, system: str, seat: Seat, assigned: Hits) -> Steps:
    damaged = {kind: assigned[name] for name, kind in _DAMAGE.items() if assigned.get(name)}
    if damaged:
        hurt = {HURT[kind]: number for kind, number in damaged.items()}
        reinforce(game, system, seat, hurt)
        withdraw(game, system, seat, damaged)
        game.announce(f"{who(seat)} takes damage on {shown(damaged)}.")
        if game.fight:
            game.fight.just_damaged[seat] = plus(game.fight.just_damaged.get(seat, {}), hurt)
    destroyed = {Unit(name): number for name, number in assigned.items() if name not in _DAMAGE}
    lost: Force = {HURT.get(kind, kind): number for kind, number in destroyed.items()}
    return sink(game, system, seat, lost) if lost else []


class Casualties(ByDoctrine, tag="ti3.casualties"):
    system: str
    hits: int
    fighters_only: bool = False
    cause: str = ""
    """Where the hits came from."""
    offered: bool = False
    """Its owner has had the chance to play a card between them."""

    def room(self, game: Ti3) -> Hits:
        force = fleet(game, self.system, self.seat) if self.system in game.systems else {}
        if self.fighters_only:
            return _room(only(force, [Unit.FIGHTER]))
        return _room(force, Doctrine.of(game, self.seat).lose)

    def usual(self, game: Ti3) -> Hits:
        """Damage, which costs nothing, and then the ships that will be missed least."""
        room = self.room(game)
        damage = _first({name: most for name, most in room.items() if name in _DAMAGE}, self.hits)
        ships = {Unit(name): most for name, most in room.items() if name not in _DAMAGE}
        first = Doctrine.of(game, self.seat).lose
        lost = least_missed(game, self.seat, self.system, ships, self.hits - sum(damage.values()), first)
        return damage | as_amounts(lost)

    def outlasts_armour(self, game: Ti3) -> bool:
        """Whether a repair between two of the hits would let a big ship take one more."""
        force = fleet(game, self.system, self.seat)
        return not self.fighters_only and self.hits > total(force, HURT) and any(count(force, kind) for kind in HURT)

    def absorb(self, game: Ti3) -> None:
        """Take as damage all that can be, ahead of a repair."""
        force = fleet(game, self.system, self.seat)
        damage = (
            {}
            if self.fighters_only
            else _first({name: force.get(kind, 0) for name, kind in _DAMAGE.items()}, self.hits)
        )
        take_hits(game, self.system, self.seat, damage)
        self.hits -= sum(damage.values())
        if game.fight and game.fight.breach.get(self.seat) and "damage_dreadnought" in damage:
            game.fight.breach[self.seat] -= 1

    def run(self, game: Ti3) -> Flow:
        force = fleet(game, self.system, self.seat)
        fight = game.fight
        if self.hits <= 0 or not force:
            return None
        if not self.offered and self.outlasts_armour(game):
            self.offered = True
            moment = Occasion(timings=[Timing.HITS], key=str(game.next_id()), picks={"under_fire": [self.system]})
            text = f"Your fleet in {self.system} is about to take {counted(self.hits, 'hit')}: {shown(force)}."
            return [Offer.of(moment, [self.seat], text), self]
        if fight and fight.breach.get(self.seat) and count(force, Unit.DREADNOUGHT) and not self.fighters_only:
            fresh = (fight.breach[self.seat] == 2 and Unit.DREADNOUGHT in force) or Unit.HURT_DREADNOUGHT not in force
            fight.breach[self.seat] = fight.breach[self.seat] - 1 if fresh else 0
            game.announce(f"By the card that {who(self.seat)} played, one dreadnought must take this hit.")
            steps = take_hits(game, self.system, self.seat, {"damage_dreadnought" if fresh else "dreadnought": 1})
            return [*steps, self.model_copy(update={"hits": self.hits - 1})]
        room = self.room(game)
        kinds = {_DAMAGE.get(name) or Unit(name) for name in room}
        lone = len(kinds) == 1 and (len(room) == 1 or count(force, next(iter(kinds))) == 1)
        if lone or self.hits >= sum(room.values()):
            return take_hits(game, self.system, self.seat, _first(room, self.hits))
        return super().run(game)

    def title(self, game: Ti3) -> str:
        return f"assign {counted(self.hits, 'hit')} in {self.system}"

    def choices(self, game: Ti3) -> Ask:
        force = fleet(game, self.system, self.seat)
        room = self.room(game)
        usual = self.usual(game)

        def check(values: Values) -> None:
            assigned = read.amounts(values, "hits")
            for name, kind in _DAMAGE.items():
                if assigned.get(kind, 0) > force.get(HURT[kind], 0) + assigned.get(name, 0):
                    raise Refusal(f"An undamaged {LABELS[kind]} takes two hits to destroy: assign it damage as well.")
            if sum(assigned.values()) != self.hits:
                raise Refusal(f"Assign exactly {counted(self.hits, 'hit')}, not {sum(assigned.values())}.")

        def sample(rng: Random) -> Values:
            return {"hits": _first(_room(force, rng.sample([KIND[unit] for unit in force], 1)), self.hits)}

        def running_total(values: Values) -> str:
            assigned = read.optional_amounts(values, "hits")
            return (
                f"{sum(assigned.values())} of {counted(self.hits, 'hit')} assigned.{self._cargo_note(game, assigned)}"
            )

        options = [_hit_option(name, min(most, self.hits)) for name, most in room.items()]
        hits_field = Amounts("hits", "Hits", options)
        actions = [
            Action(
                "usual",
                _label(usual),
                do=lambda _: take_hits(game, self.system, self.seat, usual),
                aliases=("cheapest", "ok"),
            ),
            Action(
                "lose",
                "Choose others",
                [hits_field],
                do=lambda values: take_hits(game, self.system, self.seat, read.amounts(values, "hits")),
                check=check,
                summary=lambda values: _label(read.amounts(values, "hits")),
                sampler=sample,
                example=f"lose {hits_field.show(usual)}",
                guide=Guide(total=running_total),
            ),
        ]
        text = f"Assign {counted(self.hits, 'hit')} to your fleet in {named(game, self.system)}: {shown(force)}."
        if self.cause:
            text = f"{self.cause}\n{text}"
        if only(force, STOWED) and (holds := Stowage(game, self.seat).wording(self.system)):
            text += f" You have {holds}. Cargo dies with its ship."
        elif Unit.CARRIER in force and Unit.DREADNOUGHT in usual and Unit.CARRIER not in usual:
            text += " Losing a carrier could cost you its cargo too."
        return Ask(text, actions, Move(action="usual"))

    def _cargo_note(self, game: Ti3, assigned: Hits) -> str:
        force = fleet(game, self.system, self.seat)
        if homeless := stranded(game, self.seat, self.system, force, after_hits(force, assigned)):
            return f" That costs you {homeless} of the units aboard."
        return ""

    def weighty(self, game: Ti3, usual: Move) -> bool:
        return any(kind in self.usual(game) for kind in _BIG)


class LandHits(Step[Ti3], tag="ti3.land_hits"):
    """Turn the dice on the table into casualties. Each pair is a target and who shot at it."""

    system: str
    pairs: list[tuple[Seat, Seat]]
    fighters_only: bool = False

    def run(self, game: Ti3) -> Flow:
        shields = game.fight.shields if game.fight else {}
        mines = game.activation.mines if game.activation and game.fight and game.fight.rolling else {}
        steps = []
        for target, shooter in self.pairs:
            cause = f"{who(shooter)} rolled {faces(game.dice.get(shooter, []))}."
            if mined := mines.pop(shooter, 0):
                news = f"{who(shooter)}'s mines add {counted(mined, 'hit')}."
                game.announce(news)
                cause += f" {news}"
            number = hits(game, shooter) + mined - shields.pop(target, 0)
            steps.append(
                Casualties(seat=target, system=self.system, hits=number, fighters_only=self.fighters_only, cause=cause)
            )
        game.dice = {}
        return steps
