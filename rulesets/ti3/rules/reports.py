"""What a player is told once they have been attacked, in a fight or by a card or PDS."""

from typing import Self

from pydantic import BaseModel

from rulesets.kernel import Flow, Seat, Step, listed, strong, who
from rulesets.ti3.content.units import KIND, Force, add, cheapest, plus, shown
from rulesets.ti3.pieces import Fight
from rulesets.ti3.rules import galaxy
from rulesets.ti3.rules.doctrine import Doctrine
from rulesets.ti3.rules.fleets import cargo_surplus
from rulesets.ti3.state import Ti3


class Report(BaseModel):
    """What its picture shows. `had` is what each side of a fight began with."""

    title: str
    result: str
    system: str
    had: dict[Seat, Force] = {}
    lost: dict[Seat, Force]
    retreats: dict[Seat, str] = {}


def _by_system(game: Ti3, seat: Seat) -> dict[str, Force]:
    """In space and on planets, damaged or not."""
    garrisons = [(world.system, world.units) for world in game.worlds.values() if world.owner == seat]
    found: dict[str, Force] = {}
    for system, force in (*galaxy.fleets_of(game, seat), *garrisons):
        for unit, number in force.items():
            add(found.setdefault(system, {}), KIND[unit], number)
    return found


def _summed(forces: dict[str, Force]) -> Force:
    total: Force = {}
    for force in forces.values():
        total = plus(total, force)
    return total


def muster(game: Ti3, fight: Fight, attack: Force, defence: Force) -> None:
    """Note how a fight begins. Whatever a side owns fewer of at the end, it has lost."""
    fight.began = {fight.defender: dict(defence), fight.attacker: dict(attack)}
    fight.owned = {seat: _summed(_by_system(game, seat)) for seat in fight.sides}


def report_fight(game: Ti3, fight: Fight) -> None:
    """To the defender, and to an attacker who has had to wait for them."""
    if not fight.began:
        return
    lost = {seat: plus(fight.owned[seat], _summed(_by_system(game, seat)), -1) for seat in fight.began}
    ending = list(fight.ending)
    for seat in () if fight.planet else fight.began:
        cargo, over = cargo_surplus(game, seat, fight.system, galaxy.fleet(game, fight.system, seat))
        if over and (len(cargo) == 1 or over == sum(cargo.values())):
            lost[seat] = plus(lost[seat], cheapest(cargo, over))
            ending.append(f"{who(seat)} has no ship left to carry {shown(cheapest(cargo, over))}.")
    place = fight.planet or galaxy.named(game, fight.system)
    report = Report(
        title=f"Attack on {place}" if fight.planet else f"Battle in {place}",
        result=_result(game, fight),
        system=fight.system,
        had=fight.began,
        lost=lost,
        retreats=fight.fled,
    )
    lines = [" ".join(ending)] if ending else []
    lines += [f"• {who(seat)} had {shown(had)}, and lost {shown(lost[seat])}." for seat, had in fight.began.items()]
    facts = report.model_dump(mode="json")
    target = place if fight.planet else f"your fleet in {place}"
    headline = strong(f"{who(fight.defender)}, {who(fight.attacker)} attacked {target}.")
    if fight.defender in fight.in_person:
        game.report(fight.defender, "\n".join((headline, *lines)), facts)
        over_now = strong(f"{who(fight.attacker)}, the fight for {place} is over.")
        game.report(fight.attacker, "\n".join((over_now, *lines)), facts)
        return
    why = "There was nothing for you to choose."
    if fight.defender in fight.by_order:
        why = Doctrine.of(game, fight.defender).why_not_asked()
    game.report(fight.defender, "\n".join((headline, *lines, why)), facts)


def _result(game: Ti3, fight: Fight) -> str:
    if fight.planet:
        return "The planet held." if game.worlds[fight.planet].owner == fight.defender else "The planet fell."
    if fight.fled:
        return "The defender retreated." if fight.defender in fight.fled else "The attacker withdrew."
    if galaxy.has_ships(game, fight.system, fight.defender):
        return "The defender held."
    return "The attacker won." if galaxy.has_ships(game, fight.system, fight.attacker) else "No ship is left."


class Raid(Step[Ti3], tag="ti3.raid"):
    """Made before a card or a shot takes effect, and run after it. It tells each rival who has lost something."""

    seat: Seat
    cause: str
    units: dict[Seat, dict[str, Force]]
    planets: dict[Seat, list[str]]

    @classmethod
    def by(cls, game: Ti3, seat: Seat, cause: str) -> list[Self]:
        """A fight has its own report."""
        if game.fight:
            return []
        units = {rival: _by_system(game, rival) for rival in game.others(seat)}
        planets = {rival: list(galaxy.planets_of(game, rival)) for rival in units}
        return [cls(seat=seat, cause=cause, units=units, planets=planets)]

    def run(self, game: Ti3) -> Flow:
        for rival, before in self.units.items():
            after = _by_system(game, rival)
            lost = plus(_summed(before), _summed(after), -1)
            taken = [planet for planet in self.planets[rival] if game.worlds[planet].owner != rival]
            systems = [game.worlds[planet].system for planet in taken]
            if lost:
                systems += [system for system, force in before.items() if plus(force, after.get(system, {}), -1)]
            if systems:
                self._tell(game, rival, list(dict.fromkeys(systems)), lost, taken)
        return None

    def _tell(self, game: Ti3, rival: Seat, systems: list[str], lost: Force, taken: list[str]) -> None:
        places = listed(galaxy.named(game, system) for system in systems)
        lines = [strong(f"{who(rival)}, {who(self.seat)} struck at you in {places}, with {self.cause}.")]
        if taken:
            lines.append(f"You no longer hold {listed(taken)}.")
        if lost:
            lines.append(f"You lost {shown(lost)}.")
        title = f"Strike in {galaxy.named(game, systems[0])}"
        report = Report(title=title, result=f"With {self.cause}.", system=systems[0], lost={rival: lost})
        game.report(rival, "\n".join(lines), report.model_dump(mode="json"))
