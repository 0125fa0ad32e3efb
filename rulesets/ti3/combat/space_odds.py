"""The odds of a space battle, with all that is in force and no further card or retreat."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from rulesets.kernel import Odds, Seat
from rulesets.ti3.combat import volleys
from rulesets.ti3.combat.dice import STALEMATE_ROUND
from rulesets.ti3.combat.odds import Exchange, Side, Standing, chances
from rulesets.ti3.combat.volleys import Opening, Volley
from rulesets.ti3.content.traits import Span
from rulesets.ti3.content.units import HURT, KINDS, SHIPS, Force, Unit, count, only, total
from rulesets.ti3.pieces import Die, Fight
from rulesets.ti3.rules import galaxy
from rulesets.ti3.rules.doctrine import Doctrine
from rulesets.ti3.rules.fleets import order_of_loss
from rulesets.ti3.rules.holds import STOWED
from rulesets.ti3.state import Ti3


@dataclass(frozen=True)
class Fleet:
    """`first` are the kinds that its owner loses before the cheapest. `pds` fire for it before the battle."""

    force: Force
    flagship: Unit | None = None
    first: Sequence[Unit] = ()
    pds: Sequence[Die] = ()

    @classmethod
    def of(cls, game: Ti3, system: str, seat: Seat, viewer: Seat | None) -> "Fleet":
        """Another player's order of losses is secret, so it is taken to be the usual one."""
        first = Doctrine.of(game, seat).lose if seat == viewer else ()
        return cls(galaxy.fleet(game, system, seat), volleys.flagship_in(game, seat, system), first)


def rounds(game: Ti3, fight: Fight, exchange: Callable[[Ti3, Fight], Exchange]) -> list[Exchange]:
    """The rounds that are still to be rolled, as far as they differ. The last stands for all that follow it."""
    found = [] if fight.rolling else [exchange(game, fight)]
    lasting = [effect for effect in game.lasting if effect.span is not Span.COMBAT_ROUND]
    later = game.model_copy(update={"lasting": lasting})
    for number in range(fight.round + 1, max(fight.round + 1, STALEMATE_ROUND) + 1):
        found.append(exchange(later, fight.model_copy(update={"round": number})))
        if all(gun.chance for gun in (*found[-1].attack.guns, *found[-1].defence.guns)):
            break
    return found


def battle_odds(game: Ti3, fight: Fight, attack: Fleet, defence: Fleet, openings: Iterable[Opening] = ()) -> Odds:
    fleets = dict(zip(fight.sides, (attack, defence), strict=True))
    mines = game.activation.mines if game.activation and game.activation.system == fight.system else {}

    def both(volley: Callable[[Seat], Volley], only: Unit | None = None) -> Exchange:
        return Exchange(volley(fight.attacker), volley(fight.defender), only)

    def battle_round(state: Ti3, then: Fight) -> Exchange:
        def volley(seat: Seat) -> Volley:
            fired = volleys.battle_round(state, then, seat, fleets[seat].force, fleets[seat].flagship)
            return replace(fired, sure_hits=mines.get(seat, 0) if then.round == 1 else 0)

        return both(volley)

    exchanges = []
    if attack.pds or defence.pds:
        exchanges.append(both(lambda seat: volleys.battery(game, seat, fleets[seat].pds)))
    for kind in openings:
        exchanges.append(both(partial(volleys.opening, game, kind=kind), Unit.FIGHTER if kind == "barrage" else None))
    exchanges += rounds(game, fight, battle_round)
    attacker, defender = (_side(game, fight, seat, fleet) for seat, fleet in fleets.items())
    return chances(attacker, defender, tuple(exchanges))


def _side(game: Ti3, fight: Fight, seat: Seat, fleet: Fleet) -> Side:
    ships = {kind: count(fleet.force, kind) for kind in KINDS if kind in SHIPS and count(fleet.force, kind)}
    order = order_of_loss(game, seat, fight.system, ships | only(fleet.force, STOWED), ships, fleet.first)
    breach = min(fight.breach.get(seat, 0), 2 if Unit.DREADNOUGHT in fleet.force else 1)
    return Side(Standing(tuple(order), total(fleet.force, HURT), breach))
