"""What the objectives make worth having, and who is worth hindering. A resource is the unit of worth."""

from dataclasses import dataclass
from functools import cached_property

from rulesets.kernel import Seat
from rulesets.ti3.cards.scope import Scope
from rulesets.ti3.content.rows import Objective
from rulesets.ti3.content.terms import MECATOL
from rulesets.ti3.content.vocabulary import MEASURES, read_need
from rulesets.ti3.phases.claims import secret_worth
from rulesets.ti3.rules import agreements, galaxy, money
from rulesets.ti3.state import Ti3

POINT = 12.0
_UNSEEN = 0.25
"""How much an objective counts while it may still be in the deck."""
_EFFORT = {
    "mecatol": 4,
    "mecatol_dock": 4,
    "mecatol_troops": 0.3,
    "mecatol_dreadnoughts": 1.5,
    "mecatol_ships": 1.3,
    "held_mecatol": 5,
    "specialty_planets": 1.2,
    "one_specialty": 2.6,
    "paired_colours": 1.6,
    "dreadnoughts": 1,
    "docks": 1.5,
    "gates": 12,
    "heartland": 30,
    "rival_homes": 14,
    "merciless": 15,
    "influence_lead": 0.7,
}
"""Roughly how many actions each step of a measure takes, where that is not 1."""


def nominal_effort(objective: Objective) -> float:
    """How far it is from a player who has nothing."""
    return sum(least * _EFFORT.get(name, 1) for name, least in map(read_need, objective.needs))


@dataclass
class Goals:
    game: Ti3
    seat: Seat

    def effort(self, objective: Objective, game: Ti3 | None = None) -> float:
        """How far the seat is from meeting it, in actions."""
        game, scope = game or self.game, Scope.of(self.seat)
        effort = 0.0
        for name, least in map(read_need, objective.needs):
            have = MEASURES["mecatol" if name == "held_mecatol" else name](game, scope)
            effort += max(0, least - have) * _EFFORT.get(name, 1)
        if objective.price:
            effort += max(0, objective.price - self._means(game, objective.currency)) / 2
        return effort

    def _means(self, game: Ti3, currency: money.Currency) -> int:
        """What it could pay in a round in which it spent nothing."""
        values = (money.worth(game, planet) for planet in galaxy.planets_of(game, self.seat))
        planets = 0 if currency == "goods" else sum(value[currency == "influence"] for value in values)
        return planets + game.players[self.seat].goods

    @cached_property
    def secret(self) -> Objective | None:
        name = self.game.secrets.get(self.seat, "")
        return None if self.game.players[self.seat].secret_shown else self.game.pack.objective.get(name)

    @cached_property
    def pursued(self) -> list[tuple[Objective, float]]:
        """The objectives that it has yet to score, each with what meeting it is worth."""
        game, found = self.game, []
        for row in game.pack.objectives:
            worth = POINT * (4 if row.ends == "win" else row.points)
            if row is self.secret:
                found.append((row, POINT * secret_worth(game, row.name)))
            elif row.name in game.objectives and row.name not in game.players[self.seat].claimed:
                found.append((row, worth))
            elif row.name not in game.objectives and self._may_come(row):
                found.append((row, _UNSEEN * worth))
        return [(row, worth) for row, worth in found if worth]

    def _may_come(self, row: Objective) -> bool:
        game = self.game
        return bool(game.stage_one.cards) if row.stage == "I" else row.stage == "II" and bool(game.stage_two.cards)

    @cached_property
    def _efforts(self) -> list[float]:
        return [self.effort(row) for row, _ in self.pursued]

    def progress(self, after: Ti3) -> tuple[float, str]:
        """What a change is worth to the objectives, and the one in play that it helps most."""
        gains = []
        for (row, worth), before in zip(self.pursued, self._efforts, strict=True):
            if before and (step := before - self.effort(row, after)) > 0:
                is_known = row is self.secret or row.name in self.game.objectives
                gains.append((worth * step / (before + 0.1 * before**2), row.name if is_known else ""))
        return sum(gain for gain, _ in gains), max((gain for gain in gains if gain[1]), default=(0, ""))[1]

    def of_planet(self, planet: str) -> tuple[float, str]:
        game = self.game
        taken = game.worlds[planet].model_copy(update={"owner": self.seat, "units": {}})
        worth, objective = self.progress(game.model_copy(update={"worlds": {**game.worlds, planet: taken}}))
        if planet == MECATOL and self.secret and self.needs("mecatol_dock"):
            return worth + POINT, self.secret.name
        return worth, objective

    def of_tech(self, name: str) -> tuple[float, str]:
        players = list(self.game.players)
        player = players[self.seat]
        players[self.seat] = player.model_copy(update={"techs": [*player.techs, name]})
        return self.progress(self.game.model_copy(update={"players": players}))

    def needs(self, measure: str) -> int:
        """The most of a measure that its secret, or an objective on show, asks for."""
        known = (row for row, _ in self.pursued if row is self.secret or row.name in self.game.objectives)
        return max((least for row in known for name, least in map(read_need, row.needs) if name == measure), default=0)

    @cached_property
    def leader(self) -> Seat | None:
        """A rival who is ahead of everyone else or level with the seat, and near enough to winning to matter."""
        game = self.game
        best = max(game.others(self.seat), key=lambda other: game.players[other].points, default=None)
        if best is None:
            return None
        points = game.players[best].points
        return best if points >= max(game.players[self.seat].points, game.options.points / 2) else None

    def hostility(self, rival: Seat) -> float:
        """How much a rival's loss counts as its own gain."""
        if rival == self.leader:
            return 1.2
        if rival in self.game.players[self.seat].betrayed_by:
            return 0.6
        return 0.1 if rival in agreements.partners(self.game, self.seat) else 0.3

    def keeps_peace_with(self, rival: Seat) -> bool:
        """A trade agreement is its promise not to attack, which it breaks only to stop a win."""
        game = self.game
        about_to_win = rival == self.leader and game.players[rival].points >= game.options.points - 3
        return rival in agreements.partners(game, self.seat) and not about_to_win
