"""The likeliest orders to move: just enough to settle a system, or all that can go."""

from dataclasses import dataclass

from rulesets.kernel import Refusal, Values
from rulesets.ti3.actions.voyage import Voyage
from rulesets.ti3.content.units import BIGGEST_FIRST, WARSHIPS, Force, Unit, add, as_amounts, only, plus, shown
from rulesets.ti3.rules import fleets, galaxy
from rulesets.ti3.rules.holds import STOWED


@dataclass
class Convoy:
    voyage: Voyage
    ships: Force
    cargo: Force

    def values(self) -> Values:
        cargo = {f"any//{unit}": number for unit, number in self.cargo.items()}
        return {"from": self.voyage.origin, "ships": as_amounts(self.ships), "cargo": cargo}

    def wording(self) -> str:
        """With the cargo that goes along because it would be stranded."""
        return shown(plus(self.ships, self.voyage.manifest(self.ships, self.values()["cargo"]).force))

    def strands_units(self) -> bool:
        voyage = self.voyage
        left = voyage.left_behind(self.ships, voyage.manifest(self.ships, self.values()["cargo"]))
        return bool(fleets.excess_warning(voyage.game, voyage.seat, voyage.origin, left))

    def stow(self, unit: Unit, wanted: int) -> None:
        """As many as there are, and there is room for."""
        game, seat = self.voyage.game, self.voyage.seat
        stores = self.voyage.quay({}).stores(self.voyage.origin).values()
        add(self.cargo, unit, min(wanted, sum(store.get(unit, 0) for store in stores)))
        add(self.cargo, unit, -fleets.overflow(game, seat, plus(self.ships, self.cargo)))
        while unit in self.cargo and only(self.voyage.force, STOWED) and not self.can_sail():
            add(self.cargo, unit, -1)

    def can_sail(self) -> bool:
        """What is in space may be aboard ships that stay, or may take up room on those that go."""
        try:
            self.voyage.manifest(self.ships, self.values()["cargo"])
        except Refusal:
            return False
        return True


def _hulls(voyage: Voyage) -> list[Unit]:
    """The ships that can go at their own speed and within Fleet Supply: those with a hold, and then the biggest."""
    game, seat = voyage.game, voyage.seat
    distance = voyage.steps(voyage.origin, voyage.target, escorted=False)
    kinds = [unit for unit in BIGGEST_FIRST if unit in WARSHIPS and voyage.speeds.get(unit, 0) >= distance]
    kinds.sort(key=lambda unit: not game.pack.unit[unit].capacity)
    places = fleets.fleet_cap(game, seat, voyage.target) - fleets.warships(game, voyage.target, seat)
    return [unit for unit in kinds for _ in range(voyage.force[unit])][: max(0, places)]


def _troops_short(voyage: Voyage) -> int:
    """One for each planet there that is not yet the seat's, less those that have arrived."""
    game, seat, target = voyage.game, voyage.seat, voyage.target
    prizes = len(galaxy.planets_in(game, target)) - len(galaxy.held_in(game, target, seat))
    return max(0, prizes - galaxy.fleet(game, target, seat).get(Unit.TROOP, 0))


def settlers(voyage: Voyage) -> Convoy | None:
    """The one ship that can bring a ground force for the most planets."""
    convoys = [Convoy(voyage, {unit: 1}, {}) for unit in sorted(set(_hulls(voyage)), key=WARSHIPS.index)]
    for convoy in convoys:
        convoy.stow(Unit.TROOP, _troops_short(voyage))
    laden = [convoy for convoy in convoys if convoy.cargo and convoy.can_sail()]
    return max(laden, key=lambda convoy: convoy.cargo[Unit.TROOP], default=None)


def whole_fleet(voyage: Voyage) -> Convoy | None:
    """With its fighters, and troops if there is a planet to take. Each planet keeps one unless they are needed."""
    game, seat = voyage.game, voyage.seat
    convoy = Convoy(voyage, {}, {})
    for unit in _hulls(voyage):
        add(convoy.ships, unit, 1)
    if not convoy.ships:
        return None
    troops = voyage.force.get(Unit.TROOP, 0)
    if len(galaxy.held_in(game, voyage.target, seat)) < len(galaxy.planets_in(game, voyage.target)):
        for planet in galaxy.held_in(game, voyage.origin, seat):
            troops += max(0, game.worlds[planet].units.get(Unit.TROOP, 0) - 1)
    convoy.stow(Unit.TROOP, max(troops, _troops_short(voyage)))
    convoy.stow(Unit.FIGHTER, voyage.force.get(Unit.FIGHTER, 0))
    return convoy if convoy.can_sail() else None


def likeliest(voyage: Voyage) -> Convoy | None:
    unopposed = not galaxy.occupants(voyage.game, voyage.target) - {voyage.seat}
    return (settlers(voyage) if unopposed else None) or whole_fleet(voyage)


def laden(voyage: Voyage, ships: Force) -> Convoy:
    """Ships that the player has chosen, with the troops that the system calls for."""
    convoy = Convoy(voyage, ships, {})
    convoy.stow(Unit.TROOP, _troops_short(voyage))
    return convoy
