"""What the smart computer player does with the ships that no operation needs: it posts them, and brings up troops."""

from collections import defaultdict
from collections.abc import Iterator

from rulesets.fsw4.computer.operations import shielded
from rulesets.fsw4.computer.orders import Order, convey, sail
from rulesets.fsw4.computer.theatre import Theatre
from rulesets.fsw4.content.rows import FIGHTER
from rulesets.fsw4.pieces import Piece

_WORTH_AN_ORDER = 0.15
_AT_THE_FRONT, _FADING, _CROWDING = 3, 0.6, 0.05
"""What a unit is worth at the front, what share is left one crossing back, and how little each adds to the last."""
_MOST_FERRIES = 3


class Manoeuvres:
    def __init__(self, theatre: Theatre) -> None:
        self.theatre, self.chart, self.weights = theatre, theatre.chart, theatre.weights
        self.fronts, self.pull = (theatre.to_front(), theatre.to_front(undefended=True)), theatre.pull()
        self._posts: dict[str, tuple[float, int]] = {}

    def orders(self) -> Iterator[Order]:
        """The front goes first, so that those behind can see where it will stand."""
        for area in sorted(self.chart.areas, key=lambda area: -self.pull[area]):
            if self.theatre.mine[area]:
                yield from self._post(area)
        for area in sorted(self.chart.areas, key=lambda area: self.pull[area]):
            if self.theatre.mine[area]:
                yield from self._bring_up(area)

    def _post(self, start: str) -> Iterator[Order]:
        theatre = self.theatre
        here = theatre.mine[start]
        idle = theatre.cheapest_first(ship for ship in here if not (ship.moved or ship.acted or ship.unit == FIGHTER))
        best, choice = _WORTH_AN_ORDER, None
        # The cheapest may stay, to keep the area or to go on ferrying.
        for fleet in filter(None, (idle, idle[1:], idle[2:])):
            staying = list(here)
            for ship in fleet:
                staying.remove(ship)
            leaving = self._value(start, staying) - self._value(start, here)
            for end in theatre.clear(self.chart.adjacent[start]):
                gain = leaving + self._value(end, theatre.mine[end] + fleet) - self._value(end, theatre.mine[end])
                if gain > best:
                    best, choice = gain, (fleet, end)
        if choice:
            fleet, end = choice
            yield sail(theatre, start, fleet, end, self._why(start, fleet, end))

    def _why(self, start: str, fleet: list[Piece], end: str) -> str:
        theatre = self.theatre
        holds, _ = theatre.outlook(start, theatre.mine[start])
        will_hold, _ = theatre.outlook(end, theatre.mine[end] + fleet)
        if holds < 0.5 < will_hold:
            return f"The enemy could drive these ships out of {start}, and they are safer in {end}."
        if self.pull[end] > self.pull[start] and theatre.turns_left:
            return f"These ships have nothing to take this turn, and {end} is nearer to what is left."
        if shielded(theatre, end):
            return f"Ships in {end} stand between the enemy and the systems round it."
        return f"These ships are of more use in {end}, where they are safer or have troops to carry."

    def _value(self, area: str, ships: list[Piece]) -> float:
        theatre = self.theatre
        if area not in self._posts:
            self._posts[area] = shielded(theatre, area), self._passengers(area)
        shield, passengers = self._posts[area]
        holds, loss = theatre.outlook(area, ships)
        if not theatre.turns_left:
            return holds * shield
        prospects = self.weights.advance * self.pull[area] * len(ships) * (1 + holds) / 2
        ferrying = self.weights.lift * min(passengers, sum(not ship.acted for ship in ships))
        return holds * shield + prospects + ferrying - (1 - holds) * loss

    def _passengers(self, area: str) -> int:
        """The troops that crossing an area would bring nearer to the front."""
        ports = self._ports(area)
        best = max(map(self._prospects, ports), default=0)
        waiting = sum(len(self.theatre.spare_troops(port)) for port in ports if self._prospects(port) < best - 1)
        return min(waiting, _MOST_FERRIES)

    def _ports(self, area: str) -> list[str]:
        theatre = self.theatre
        return [
            port for port in self.chart.bordering[area] if port not in theatre.wanted and port not in theatre.allied
        ]

    def _prospects(self, system: str) -> float:
        """What a unit is worth there, for the landings that it could join. An undefended system counts twice."""
        return sum(_AT_THE_FRONT * _FADING ** (front[system] - 1) for front in self.fronts if system in front)

    def _need(self, system: str, troops: int) -> float:
        """What the last of so many troops adds on a system."""
        theatre = self.theatre
        need = self._prospects(system) / (1 + _CROWDING * troops) if theatre.turns_left else 0
        has_yard = theatre.has_yard(theatre.mine[system])
        if theatre.threatened(system):
            at_stake = theatre.worth(system) + (self.weights.yard if has_yard else 0)
            need += self.weights.garrison * at_stake / troops
        if troops == 1 and theatre.turns_left and has_yard and not theatre.is_home(system):
            # A lone Fortress earns nothing.
            need += self.chart.systems[system].value
        return need

    def _bring_up(self, area: str) -> Iterator[Order]:
        theatre, ports = self.theatre, self._ports(area)
        ships = theatre.cheapest_first(theatre.ships(area))
        spare = {port: theatre.spare_troops(port) for port in ports} if ships else {}
        if not any(spare.values()):
            return
        troops = {port: len(theatre.troops(port)) for port in ports}
        crossings: dict[tuple[str, str], list[tuple[Piece, str]]] = defaultdict(list)
        for ship in ships:
            starts = [port for port in ports if spare[port]]
            if not starts:
                break
            start = min(starts, key=lambda port: self._need(port, troops[port]))
            end = max(ports, key=lambda port: self._need(port, troops[port] + 1))
            if self._need(end, troops[end] + 1) - self._need(start, troops[start]) < 3 * _WORTH_AN_ORDER:
                break
            crossings[start, end].append((spare[start].pop(), ship.unit))
            troops[start] -= 1
            troops[end] += 1
        for (start, end), lifts in crossings.items():
            if theatre.threatened(end):
                reason = f"Enemy ships can reach {end}, so it needs these troops more than {start} does."
            else:
                reason = f"These troops are idle on {start}, and will be of more use on {end}."
            party, ferries = [troop for troop, _ in lifts], [unit for _, unit in lifts]
            yield convey(theatre, start, party, end, via=area, ships=ferries, reason=reason)
