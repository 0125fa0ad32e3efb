"""The Status Phase, and the end of the round."""

from rulesets.kernel import (
    WAIT,
    Action,
    Ask,
    Choice,
    Flow,
    Move,
    Seat,
    Shortcut,
    Step,
    Together,
    Turn,
    counted,
    listed,
    one_press,
    read,
    strong,
    who,
)
from rulesets.ti3.content.terms import Strategy
from rulesets.ti3.content.traits import Trait
from rulesets.ti3.content.units import KIND, Force, plus
from rulesets.ti3.phases.action import ActionPhase
from rulesets.ti3.phases.claims import Claims
from rulesets.ti3.phases.redeploy import Redeploy
from rulesets.ti3.phases.strategy import StrategyPhase
from rulesets.ti3.pieces import Deeds
from rulesets.ti3.rules import agreements, hands, laws, money, score
from rulesets.ti3.rules.tidy import Tidy
from rulesets.ti3.state import Ti3
from rulesets.ti3.strategy import imperial

COUNTERS_A_ROUND = 2


def next_round() -> list[Step[Ti3]]:
    return [StrategyPhase(), ActionPhase(), StatusPhase()]


class StatusPhase(Step[Ti3], tag="ti3.status_phase"):
    def run(self, game: Ti3) -> Flow:
        game.phase = "status"
        game.announce(strong("The Status Phase."))
        if imperial.reveals_by_itself(game):
            if game.options.imperial != "throne":
                game.announce("Nobody in the game has Imperial.")
            imperial.reveal(game)
        return [Claims(), Upkeep()]


def _cards_due(game: Ti3, seat: Seat) -> int:
    return max(0, 1 + game.plus(seat, Trait.STATUS_CARDS))


class Upkeep(Step[Ti3], tag="ti3.upkeep"):
    """Repairs and counters. Under Core Stability, clarification 11 has cards picked before planets refresh."""

    def run(self, game: Ti3) -> Flow:
        for system in game.systems.values():
            system.counters = []
            system.fleets = {seat: repaired(force) for seat, force in system.fleets.items()}
        law = game.cause(game.speaker, Trait.OPEN_DRAW)
        if not law:
            return Refresh(draw=True)
        if not game.options.early_cards:
            _refresh_planets(game)
        seats = sorted(game.order(), key=lambda seat: -money.ready_influence(game, seat))
        picks = [
            PickCard(seat=seat)
            for seat in seats
            if not game.has(seat, Trait.NO_DRAWS)
            for _ in range(_cards_due(game, seat))
        ]
        game.spread = game.action_deck.draw(game, len(picks))
        game.announce(f"By {law}, the action cards are laid face up: {listed(game.spread) or 'none'}.")
        return [*picks, Refresh(draw=False)]


def _refresh_planets(game: Ti3) -> None:
    for world in game.worlds.values():
        world.exhausted = False


def repaired(force: Force) -> Force:
    whole: Force = {}
    for unit, number in force.items():
        whole = plus(whole, {KIND[unit]: number})
    return whole


class PickCard(Turn[Ti3], tag="ti3.pick_card"):
    def run(self, game: Ti3) -> Flow:
        if len(set(game.spread)) > 1:
            return WAIT
        return self._take(game, game.spread[0]) if game.spread else None

    def title(self, game: Ti3) -> str:
        return "pick a face-up action card"

    def public_shortcuts(self, game: Ti3) -> list[Shortcut]:
        return one_press(self.ask(game, self.seat).actions)

    def ask(self, game: Ti3, seat: Seat) -> Ask:
        form = [Choice("card", "Card", hands.card_options(game, game.spread))]
        action = Action(
            "pick", "Pick", form, do=lambda values: self._take(game, read.choice(values, "card")), bare=True
        )
        return Ask("Pick an action card.", [action], Move(action="pick", values={"card": game.spread[0]}))

    def _take(self, game: Ti3, card: str) -> Flow:
        game.spread.remove(card)
        game.announce(f"{who(self.seat)} takes {card}.")
        hands.take(game, self.seat, [card])
        return None


class Refresh(Step[Ti3], tag="ti3.refresh"):
    draw: bool

    def run(self, game: Ti3) -> Flow:
        _refresh_planets(game)
        game.announce("Ships are repaired, counters leave the board, and planets refresh.")
        draws = {}
        for seat in game.order():
            draws[seat] = hands.draw(game, seat, _cards_due(game, seat)) if self.draw else []
            if due := game.plus(seat, Trait.COMMERCE):
                traders = [other for other in game.others(seat) if agreements.partners(game, other)]
                taken = sum(money.move_goods(game, trader, seat, due) for trader in traders)
                game.announce(
                    f"As {game.cause(seat, Trait.COMMERCE)}, {who(seat)} takes {counted(taken, 'trade good')}."
                )
        if imperial.is_last_round(game):
            return EndRound()
        gains = {seat: max(0, COUNTERS_A_ROUND + game.plus(seat, Trait.STATUS_COUNTERS)) for seat in game.order()}
        turns = [[*draws[seat], hands.Discard(seat=seat), Redeploy(seat=seat, gain=gains[seat])] for seat in gains]
        return [Together.of(turns), EndRound()]


class EndRound(Step[Ti3], tag="ti3.end_round"):
    def run(self, game: Ti3) -> Flow:
        if imperial.is_last_round(game):
            score.final_score(game)
            return None
        self._review_quotas(game)
        for seat, player in enumerate(game.players):
            player.had_initiative = Strategy.INITIATIVE in player.strategies
            player.strategies = [card for card in player.strategies if game.has(seat, Trait.KEEP_STRATEGY, card)]
            player.abilities = game.pack.abilities_of(player.race)
            player.deeds = Deeds()
        game.spent = []
        game.ahead_in_tie = None
        game.plays = []
        laws.end_round(game)
        return [Tidy(), *next_round()]

    @staticmethod
    def _review_quotas(game: Ti3) -> None:
        """The round in which the quota was set does not count, since it may have come too late to meet."""
        quotas = [effect for effect in game.lasting if effect.trait is Trait.FIGHTER_QUOTA]
        for quota in quotas:
            if quota.seat is None or quota.since >= game.round:
                continue
            if game.players[quota.seat].deeds.fighters_bought < quota.amount:
                laws.lift(game, quota.source)
                game.announce(f"{who(quota.seat)} bought fewer than {quota.amount} fighters, so {quota.source} ends.")
