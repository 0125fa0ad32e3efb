"""The smart computer player's orders, from where a turn stands to its next battle or its end."""

import heapq
from collections.abc import Iterator

from rulesets.fsw4.computer.manoeuvres import Manoeuvres
from rulesets.fsw4.computer.operations import Operation, Staff, plantings
from rulesets.fsw4.computer.orders import Order
from rulesets.fsw4.computer.spending import Spending
from rulesets.fsw4.computer.theatre import Theatre
from rulesets.kernel import move

FIGHT = Order(move("fight"), "The attack is gathered, and more would add too little to its chances.")
END = Order(move("end"), "Nothing else that you can do this turn is worth its risk.")


def plan(theatre: Theatre, *, producing: bool) -> Iterator[Order]:
    """The same board always gives the same plan, so it can be made again for each order."""
    if producing:
        yield from Spending(theatre).orders()
    for operation in _operations(theatre):
        yield from operation.orders()
        if operation.is_attack:
            yield FIGHT
            return
    yield from plantings(theatre)
    yield from Manoeuvres(theatre).orders()
    yield END


def _operations(theatre: Theatre) -> Iterator[Operation]:
    """Best first. One uses ships that others counted on, so each is weighed again when it comes to the top."""

    def rank(operation: Operation) -> float:
        return -operation.gain / float(max(1, operation.ships) ** theatre.weights.thrift)

    staff = Staff(theatre)
    fleets = (area for area in theatre.chart.areas if area in theatre.enemies)
    targets = [target for target in (*theatre.wanted, *fleets) if target not in theatre.spoken_for]
    queue = sorted((rank(operation), target) for target in targets if (operation := staff.best(target)))
    while queue:
        _, target = heapq.heappop(queue)
        if (operation := staff.best(target)) is None:
            continue
        if queue and rank(operation) > queue[0][0]:
            heapq.heappush(queue, (rank(operation), target))
            continue
        yield operation
        staff = Staff(theatre)
