"""The fights that could take place on the board, written as `/odds` reads them."""

from collections.abc import Iterable

from rulesets.kernel import Matchup, Option, Seat
from rulesets.ti3.actions.movement import open_voyages
from rulesets.ti3.combat.cannon import batteries
from rulesets.ti3.combat.dice import pds_dice
from rulesets.ti3.combat.typed_odds import HOME, NEBULA, combat_sources
from rulesets.ti3.content.terms import Rank
from rulesets.ti3.content.traits import Trait
from rulesets.ti3.content.units import BIGGEST_FIRST, SHIPS, Force, Unit, add, only, some
from rulesets.ti3.display.maps.questions.movement import all_that_can_come
from rulesets.ti3.pieces import Activation
from rulesets.ti3.rules import galaxy
from rulesets.ti3.rules.holds import STOWED
from rulesets.ti3.rules.leaders import leaders_at
from rulesets.ti3.state import Ti3


def matchups(game: Ti3, viewer: Seat | None) -> list[Matchup]:
    """Each rival fleet and defended planet, against all that the viewer could bring. Those in reach come first."""
    found = []
    sources = combat_sources(game.pack)

    def written(seat: Seat, force: Force, ranks: Iterable[Rank], *places: str) -> str:
        units = [some(force[unit], unit) for unit in BIGGEST_FIRST if unit in force]
        helps = [name for name in _bonuses(game, seat) if name in sources]
        return ", ".join((*units, *(rank.value for rank in ranks), *helps, *places)) if units else ""

    for system in game.systems:
        if not galaxy.occupants(game, system) - {viewer}:
            continue
        force, ranks = _attackers(game, viewer, system) if viewer is not None else ({}, [])
        attack = written(viewer or 0, force, ranks)
        for rival in (seat for seat in game.systems[system].fleets if seat != viewer):
            fleet = only(galaxy.fleet(game, system, rival), (*SHIPS, Unit.TROOP))
            add(fleet, Unit.PDS, len(pds_dice(game, rival, batteries(game, rival, system))))
            nebula = [NEBULA] if galaxy.tile(game, system).kind == "nebula" else []
            defend = written(rival, fleet, _ranks(game, rival, system), *nebula)
            found.append(Matchup(Option(system, galaxy.named(game, system), aliases=(system,)), attack, defend))
        for planet in galaxy.planets_in(game, system):
            world = game.worlds[planet]
            if world.owner is not None and world.owner != viewer and only(world.units, STOWED):
                home = [HOME] if system == game.players[world.owner].home else []
                defend = written(world.owner, world.units, _ranks(game, world.owner, planet), *home)
                alone = () if game.systems[system].fleets.keys() - {viewer} else (system,)
                place = Option(planet, f"{planet}, an invasion in {system}", aliases=(planet, *alone))
                found.append(Matchup(place, attack if Unit.TROOP in force else "", defend))
    return sorted(found, key=lambda matchup: not matchup.attack)


def _attackers(game: Ti3, seat: Seat, system: str) -> tuple[Force, list[Rank]]:
    voyages = list(open_voyages(game, Activation(seat=seat, system=system)))
    party = all_that_can_come(game, seat, system, voyages)
    return only(party.force, (*SHIPS, Unit.TROOP)), party.ranks


def _ranks(game: Ti3, seat: Seat, place: str) -> list[Rank]:
    return [leader.rank for leader in leaders_at(game, seat, place) if leader.rank is not Rank.DIPLOMAT]


def _bonuses(game: Ti3, seat: Seat) -> list[str]:
    player = game.players[seat]
    in_force = (effect for effect in game.lasting if effect.seat in (None, seat) and effect.trait is not Trait.DUG_IN)
    return list(dict.fromkeys((*player.abilities, *player.techs, *(effect.source for effect in in_force))))
