"""Command counters: the three pools, the board and the reserve."""

from collections.abc import Mapping

from rulesets.kernel import (
    Action,
    Amounts,
    Ask,
    Flow,
    Move,
    Option,
    Refusal,
    Seat,
    Shortcut,
    Turn,
    Values,
    counted,
    listed,
    move,
    read,
    who,
)
from rulesets.ti3.content.terms import COUNTERS, POOL_NAMES, Pool
from rulesets.ti3.content.traits import Trait
from rulesets.ti3.state import Ti3

_USES = {
    Pool.STRATEGY: "Pays for other players' strategy cards",
    Pool.COMMAND: "Pays for activating systems",
    Pool.FLEET: "The most ships, besides fighters, in one system",
}
POOLS_EXPLAINED = "Strategy pays for following cards, Command for activating, and Fleet is the most ships in a system."


def activated(game: Ti3, seat: Seat) -> list[str]:
    return [name for name, system in game.systems.items() if seat in system.counters]


def reserve(game: Ti3, seat: Seat) -> int:
    return COUNTERS - sum(game.players[seat].pools.values()) - len(activated(game, seat))


def ceiling(game: Ti3, seat: Seat, pool: Pool) -> int:
    limits = game.modifiers(seat, Trait.FLEET_MAX) if pool is Pool.FLEET else ()
    return max(0, min((amount for _, amount in limits), default=COUNTERS))


def room_in(game: Ti3, seat: Seat, pool: Pool) -> int:
    return max(0, ceiling(game, seat, pool) - game.players[seat].pools[pool])


def mark(game: Ti3, seat: Seat, system: str) -> None:
    """Place a counter from the reserve, unless the system has one already."""
    if seat not in game.systems[system].counters and reserve(game, seat) > 0:
        game.systems[system].counters.append(seat)


def shown_pools(game: Ti3, seat: Seat) -> str:
    return ", ".join(f"{pool.title()} {number}" for pool, number in game.players[seat].pools.items())


def usual_shares(game: Ti3, seat: Seat, number: int) -> list[dict[Pool, int]]:
    """The common ways to place new counters: all in the Command Pool, or with one in another pool or in each."""
    ways = []
    for others in ((), (Pool.STRATEGY,), (Pool.FLEET,), (Pool.STRATEGY, Pool.FLEET)):
        if len(others) <= number and all(room_in(game, seat, pool) for pool in others):
            shares = dict.fromkeys(others, 1) | {Pool.COMMAND: number - len(others)}
            ways.append({pool: shares[pool] for pool in Pool if shares.get(pool)})
    return ways


def shown_shares(shares: Mapping[Pool, int]) -> str:
    return ", ".join(f"{number} {pool.title()}" for pool, number in shares.items())


def filled(game: Ti3, seat: Seat, levels: Mapping[str, int], number: int) -> dict[str, int]:
    """How many of some new counters a standing order puts in Fleet Supply, and then in Strategy Allocation."""
    shares: dict[str, int] = {}
    for pool in (Pool.FLEET, Pool.STRATEGY):
        short = min(levels[pool] - game.players[seat].pools[pool], room_in(game, seat, pool))
        shares[pool.value] = max(0, min(short, number - sum(shares.values())))
    return shares


class Allot(Turn[Ti3], tag="ti3.allot"):
    """Put new counters in any pools."""

    number: int

    def due(self, game: Ti3) -> int:
        return min(self.number, reserve(game, self.seat))

    def run(self, game: Ti3) -> Flow:
        if self.due(game) > 0:
            return super().run(game)
        if self.number:
            game.announce(f"{who(self.seat)} has no command counter left in reserve.")
        return None

    def title(self, game: Ti3) -> str:
        return f"place {counted(self.due(game), 'command counter')}"

    def shortcuts(self, game: Ti3, seat: Seat) -> list[Shortcut]:
        due = self.due(game)
        return [
            Shortcut(f"Add {shown_shares(shares)}", move("allot", pools={pool.value: n for pool, n in shares.items()}))
            for shares in usual_shares(game, seat, due)
        ]

    def public_shortcuts(self, game: Ti3) -> list[Shortcut]:
        return self.shortcuts(game, self.seat)

    def ask(self, game: Ti3, seat: Seat) -> Ask:
        due = self.due(game)

        def shares(values: Values) -> dict[Pool, int]:
            given = {Pool(pool): number for pool, number in read.amounts(values, "pools").items()}
            if sum(given.values()) > due:
                raise Refusal(f"You have only {counted(due, 'counter')} to place.")
            given[Pool.COMMAND] = given.get(Pool.COMMAND, 0) + due - sum(given.values())
            return {pool: number for pool, number in given.items() if number}

        def wording(values: Values) -> str:
            return listed(f"{number} to {POOL_NAMES[pool]}" for pool, number in shares(values).items())

        def allot(values: Values) -> None:
            for pool, number in shares(values).items():
                game.players[seat].pools[pool] += number
            game.announce(f"{who(seat)} adds {wording(values)}.")

        options = [
            Option(pool.value, POOL_NAMES[pool], _USES[pool], limit=min(due, room_in(game, seat, pool)))
            for pool in Pool
        ]
        action = Action(
            "allot",
            "Place counters",
            [Amounts("pools", "Pools", options, optional=True)],
            do=allot,
            check=shares,
            summary=lambda values: f"Add {wording(values)}",
            aliases=("place", "add", "done"),
            example="allot 1 fleet" if room_in(game, seat, Pool.FLEET) else "allot 1 strategy",
        )
        text = (
            f"Place {counted(due, 'new command counter')}. Any that you leave go to your Command Pool.\n"
            f"Now: {shown_pools(game, seat)}.\n{POOLS_EXPLAINED}"
        )
        return Ask(text, [action], Move(action="allot"))

    def topic(self, game: Ti3, seat: Seat) -> str:
        return "pools"

    def follow(self, game: Ti3, seat: Seat, standing: Move) -> Move | None:
        return Move(action="allot", values={"pools": filled(game, seat, standing.values, self.due(game))})
