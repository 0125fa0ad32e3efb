"""Which ideology the smart computer player backs."""

import math

from rulesets.fsw4.content.factions import HUMANS, IDEOLOGIES, Faction
from rulesets.fsw4.phases.rounds import granted
from rulesets.fsw4.state import Fsw4

_AS_GOOD = 0.1
"""Ideologies whose prospects are within this share of the best are not told apart."""


def best_ideologies(game: Fsw4) -> list[str]:
    """Of those with the best prospects, the ones that give most players the faction that they asked for."""
    prospects = {ideology: _prospects(game, ideology) for ideology in IDEOLOGIES}
    good = [ideology for ideology in IDEOLOGIES if prospects[ideology] >= (1 - _AS_GOOD) * max(prospects.values())]
    most = max(len(granted(game, ideology)) for ideology in good)
    return [ideology for ideology in good if len(granted(game, ideology)) == most]


def _prospects(game: Fsw4, ideology: str) -> float:
    """The value of the allies' home systems, and of each neutral one by how much nearer they are than the enemy."""
    chart, allies = game.chart, IDEOLOGIES[ideology]

    def nearness(faction: Faction, system: str) -> float:
        return 1 / math.dist(chart.spot(chart.homeworld(faction).name), chart.spot(system)) ** 2

    total: float = sum(system.value for ally in allies for system in chart.homes(ally))
    for system in chart.homes(None):
        claims = {faction: nearness(faction, system.name) for faction in HUMANS}
        total += system.value * sum(claims[ally] for ally in allies) / sum(claims.values())
    return total
