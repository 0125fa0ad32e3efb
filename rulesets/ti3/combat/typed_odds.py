"""The odds between two sides that someone has typed, such as "Jol-Nar, Hylar, admiral, 2 cruiser".

The sides are set up on a board of one system, so that the rules that roll the dice also work out their chances.
"""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace

from rulesets.kernel import Amounts, Odds, Option, Pace, Refusal, Seat, listed, read_amounts
from rulesets.ti3.combat import forecast, volleys
from rulesets.ti3.combat.dice import pds_die
from rulesets.ti3.combat.space_odds import Fleet, battle_odds
from rulesets.ti3.content.hexes import CENTRE
from rulesets.ti3.content.pack import Ti3Pack
from rulesets.ti3.content.rows import ActionCard, Agenda
from rulesets.ti3.content.terms import MECATOL, Rank
from rulesets.ti3.content.traits import Trait
from rulesets.ti3.content.units import HURT, LABELS, SHIPS, UNITS, Force, Unit, count, only, unit_option
from rulesets.ti3.content.vocabulary import Clause, read_clause
from rulesets.ti3.options import Ti3Options
from rulesets.ti3.pieces import Fight, Lasting, Leader, Player
from rulesets.ti3.rules import galaxy
from rulesets.ti3.rules.leaders import berths
from rulesets.ti3.state import Ti3

MOST_UNITS = 60
_LONGEST = 1000
NEBULA, HOME = "nebula", "home planet"
_ATTACKER, _DEFENDER = 0, 1
_IN_COMBAT = frozenset(
    {
        *(Trait.COMBAT, Trait.BATTLE, Trait.INVASION, Trait.INVADING, Trait.FIRST_ROUND_FOE, Trait.GRID),
        *(Trait.AMBUSH, Trait.ASSAULT, Trait.PDS_REROLL, Trait.BOMBARD_PAST_PDS, Trait.DOCKS_SHIELD, Trait.DUG_IN),
        *(Trait.FIGHTER_LANDING, Trait.REBIRTH),
    }
)


@dataclass
class _Typed:
    force: Force = field(default_factory=dict)
    named: dict[str, list[str]] = field(default_factory=dict)
    """By kind: race, ability, tech, rank, card or place."""

    def all(self, kind: str) -> list[str]:
        return self.named.get(kind, [])


def combat_sources(pack: Ti3Pack) -> set[str]:
    """The technologies, abilities, laws and cards that bear on a fight, apart from X-89, which is a choice."""
    return {grant.source for trait in _IN_COMBAT for grant in pack.grants[trait]} | _cards(pack).keys()


def typed_odds(pack: Ti3Pack, options: Ti3Options, attack: str, defend: str) -> Odds:
    """It is a space battle if the defender has a ship, and otherwise an invasion."""
    sides = _read(pack, "Attacking units", attack), _read(pack, "Defending units", defend)
    blank = {"version": 0, "seat_count": 2, "pace": Pace.NONE, "chance": {"seed": ""}}
    game = Ti3.model_validate({**blank, "options": options, "pack": pack})
    for seat, side in enumerate(sides):
        _seat(game, seat, side)
    places = {place for side in sides for place in side.all("place")}
    galaxy.lay(game, CENTRE, pack.planet[MECATOL].tile)
    if only(sides[_DEFENDER].force, SHIPS):
        return _battle(game, *sides, in_nebula=NEBULA in places)
    return _invasion(game, *sides, at_home=HOME in places)


def _battle(game: Ti3, attack: _Typed, defence: _Typed, *, in_nebula: bool) -> Odds:
    if not only(attack.force, SHIPS):
        raise Refusal("The defender has ships and the attacker has none. For an invasion, leave those ships out.")
    nebulas = [tile.name for tile in game.pack.tiles if tile.kind == "nebula"]
    if in_nebula and nebulas:
        galaxy.lay(game, CENTRE, nebulas[0])
    fight = Fight(id=0, system=CENTRE, attacker=_ATTACKER, defender=_DEFENDER)
    fleets = []
    for seat, side in enumerate((attack, defence)):
        pds = [pds_die(game, seat, MECATOL)] * side.force.get(Unit.PDS, 0)
        flagship = berths(side.force)[0] if Rank.ADMIRAL in side.all("rank") else None
        fleets.append(Fleet(only(side.force, (*SHIPS, Unit.TROOP)), flagship, pds=pds))
        if any(clause.verb == "breach" for card in side.all("card") for clause in _cards(game.pack)[card]):
            fight.breach[seat] = 2
    openings = volleys.openings(game, {seat: fleet.force for seat, fleet in enumerate(fleets)})
    return battle_odds(game, fight, fleets[_ATTACKER], fleets[_DEFENDER], openings)


def _invasion(game: Ti3, attack: _Typed, defence: _Typed, *, at_home: bool) -> Odds:
    if Unit.TROOP not in attack.force:
        raise Refusal("The defender has no ship, so this is an invasion, and the attacker needs a ground force.")
    world = game.worlds[MECATOL]
    world.owner, world.units = _DEFENDER, defence.force
    game.players[_DEFENDER].home = CENTRE if at_home else ""
    landing = (Unit.FIGHTER, Unit.TROOP) if game.has(_ATTACKER, Trait.FIGHTER_LANDING) else (Unit.TROOP,)
    invaders = forecast.Invaders(
        only(attack.force, landing),
        [Rank(rank) for rank in attack.all("rank")],
        forecast.able_guns(game, _ATTACKER, MECATOL, attack.force),
        bacteria=game.has(_ATTACKER, Trait.BACTERIA) and any(count(attack.force, kind) for kind in HURT),
    )
    return forecast.invasion_odds(game, _ATTACKER, MECATOL, invaders)


def _seat(game: Ti3, seat: Seat, side: _Typed) -> None:
    racial = [ability for race in side.all("race") for ability in game.pack.abilities_of(race)]
    leaders = [Leader(rank=Rank(rank), place=MECATOL) for rank in side.all("rank")]
    game.players.append(Player(techs=side.all("tech"), abilities=racial + side.all("ability"), leaders=leaders))
    for card in side.all("card"):
        for span, modifier in (clause.words for clause in _cards(game.pack)[card] if clause.verb == "modify"):
            subject = "" if modifier.subject.startswith("@") else modifier.subject
            effect = Lasting(
                source=card, span=span, trait=modifier.trait, seat=seat, subject=subject, amount=modifier.amount.number
            )
            game.lasting.append(effect)


def _cards(pack: Ti3Pack) -> dict[str, list[Clause]]:
    """The laws and action cards that change combat rolls, with their clauses."""
    rows: list[Agenda | ActionCard] = [*pack.agenda.values(), *pack.action.values()]
    scripts = {
        row.name: [read_clause(clause) for sentence in row.effects for clause in sentence.split(",")] for row in rows
    }
    return {
        name: clauses
        for name, clauses in scripts.items()
        if any(clause.verb == "modify" and clause.words[1].trait in _IN_COMBAT for clause in clauses)
    }


def _read(pack: Ti3Pack, label: str, text: str) -> _Typed:
    units = Amounts("units", label, [unit_option(unit, MOST_UNITS) for unit in UNITS])
    anything = replace(units, options=[*units.options, *_others(pack)])
    side = _Typed()
    for value, number in _amounts(units, anything, text).items():
        kind, _, name = value.partition("/")
        if name:
            side.named.setdefault(kind, []).extend([name] * number)
        else:
            side.force[Unit(kind)] = number
    if not side.force:
        raise Refusal(f"{label}: name at least one, as in 2 cruiser or 3 ground force.")
    if sum(side.force.values()) > MOST_UNITS:
        raise Refusal(f"Odds are worked out for at most {MOST_UNITS} units a side, not {sum(side.force.values())}.")
    if len(races := side.all("race")) > 1:
        raise Refusal(f"{label}: a side has one race, and that names {listed(races)}.")
    return side


def _amounts(units: Amounts, anything: Amounts, text: str) -> Counter[str]:
    """A unit comes first, so that "fighters" is never taken for Advanced Fighters."""
    with suppress(Refusal):
        return Counter(read_amounts(units, text))
    if len(text) > _LONGEST:
        raise Refusal(f"{units.label}: a list can have at most {_LONGEST} characters.")
    found: Counter[str] = Counter()
    for part in filter(str.strip, re.split("[,;]", text)):
        try:
            found.update(read_amounts(units, part))
        except Refusal:
            found.update(read_amounts(anything, part))
    return found


def _others(pack: Ti3Pack) -> Iterator[Option]:
    unit_names = {name.casefold() for name in LABELS.values()}
    yield from (Option(f"race/{race.name}", race.name, aliases=(race.title,)) for race in pack.races)
    yield from (Option(f"tech/{name}", name) for name in pack.tech if name.casefold() not in unit_names)
    yield from (Option(f"ability/{row.name}", row.name) for row in pack.abilities)
    yield from (Option(f"rank/{rank}", rank.title(), limit=2) for rank in Rank)
    yield from (Option(f"card/{name}", name) for name in _cards(pack))
    yield from (Option(f"place/{place}", place) for place in (NEBULA, HOME))
