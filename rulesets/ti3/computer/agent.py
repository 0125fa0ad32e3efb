"""The computer's answer to each kind of question, and the standing orders that it keeps."""

from collections.abc import Iterator
from dataclasses import replace
from functools import singledispatchmethod
from math import ceil
from typing import Any

from rulesets.kernel import Action, Agent, Ask, Choice, Move, Question, Several, Values, move, passes_ahead, read
from rulesets.ti3.actions.activation import activation_cost
from rulesets.ti3.actions.landing import Land
from rulesets.ti3.actions.movement import Manoeuvre
from rulesets.ti3.actions.production import Produce
from rulesets.ti3.actions.prospects import why_closed
from rulesets.ti3.actions.yard import held_yards
from rulesets.ti3.cards.playing import Pause
from rulesets.ti3.computer import opinions
from rulesets.ti3.computer.campaign import Campaign
from rulesets.ti3.computer.spending import Budget
from rulesets.ti3.content import hexes
from rulesets.ti3.content.terms import Pool, Strategy
from rulesets.ti3.content.traits import Trait
from rulesets.ti3.phases.action import SecondAction, TakeTurn
from rulesets.ti3.phases.building import PlaceTile
from rulesets.ti3.phases.claims import Claims
from rulesets.ti3.phases.redeploy import Redeploy
from rulesets.ti3.phases.setup import ChooseRace, ChooseSecrets
from rulesets.ti3.phases.strategy import CashBonus, Pick
from rulesets.ti3.rules import agreements
from rulesets.ti3.rules.counters import Allot
from rulesets.ti3.rules.hands import WINDOW_KINDS
from rulesets.ti3.state import Ti3
from rulesets.ti3.strategy import technology
from rulesets.ti3.strategy.council import Commit
from rulesets.ti3.strategy.diplomacy import Diplomacy
from rulesets.ti3.strategy.primaries import unplayed
from rulesets.ti3.strategy.secondaries import Follow
from rulesets.ti3.strategy.trade import Negotiate, Proposal
from rulesets.ti3.strategy.voting import Ballot, Decide

Moves = Iterator[Move]
_CARDS = {
    "Imperial": 12,
    "Initiative": 6,
    "Technology": 6,
    "Logistics": 5,
    "Trade": 4,
    "Diplomacy": 4,
    "Political": 3,
    "Warfare": 2,
}
"""What each strategy card is worth, in bonus counters."""
_EASY_SECRETS = ("specialty_planets", "one_specialty", "mecatol_troops", "gates")
_WORTH_A_COUNTER = 1.5


class Emperor(Agent[Ti3]):
    """It expands, builds and saves for the objectives on show, and attacks only where it is clearly stronger."""

    @property
    def budget(self) -> Budget:
        return Budget(self.game, self.seat)

    @property
    def campaign(self) -> Campaign:
        return Campaign(self.game, self.seat)

    def answers(self, question: Question[Ti3], ask: Ask) -> Moves:
        return self._answers(question, ask)

    def dares(self, move: Move, warning: str) -> bool:
        return move.action in ("activate", "land", "done")

    def asides(self, question: Question[Ti3]) -> Moves:
        """The orders say what `answers` would, as far as an order can."""
        game, seat = self.game, self.seat
        if not game.round:
            yield from (self._ranking(), move("claims", which="best"), move("windup"))
        if not game.players[seat].race:
            return
        if isinstance(question, TakeTurn | ChooseSecrets | Follow):
            yield from self._preferences()
        if isinstance(question, Commit | Pause) and game.council and game.council.tokens:
            yield from self._pledges()
        yield from self._window_settings()

    def _preferences(self) -> Moves:
        game, seat = self.game, self.seat
        standing = game.standing_of(seat)
        if "doctrine" not in standing or read.choice(standing["doctrine"].move.values, "mode") != "auto":
            yield move("doctrine", mode="auto")
        yield from (self._ranking(), move("pools", **self._levels()))
        yield move("wishlist", techs=self.budget.wishlist()[:8])
        given = {topic: order.move.action for topic, order in standing.items()}
        for answer, follows in (("follow", True), ("decline", False)):
            cards = [
                card.value
                for card in list(Strategy)[1:]
                if card is not Strategy.IMPERIAL and self._follows(card) == follows
            ]
            if changed := [card for card in cards if given.get(f"follow:{card}") != answer]:
                yield move("secondary", answer=answer, cards=changed)
        if game.round > 2 or not agreements.free_contracts(game, seat):
            yield move("deals", answer="accept")

    def _window_settings(self) -> Moves:
        game, seat = self.game, self.seat
        rows = [game.pack.action[name] for name in game.hands[seat]]
        timings = (timing for row in rows if opinions.is_worth_using(row) for timing in row.when)
        wanted = {WINDOW_KINDS.get(timing) for timing in timings} & {"battles", "strategy"}
        kinds = dict.fromkeys(WINDOW_KINDS.values())
        if seat in game.computers:
            # It answers at once, so a pass given ahead would only be slower, and the difference would show its hand.
            wanted = {kind for kind in kinds if kind != "dice"}
        passing = {kind for kind in kinds if passes_ahead(game, seat, kind)}
        if to_hold := [kind for kind in kinds if kind in wanted and kind in passing]:
            yield move("hold", kinds=to_hold)
        if to_waive := [kind for kind in kinds if kind not in wanted and kind not in passing]:
            yield move("waive", kinds=to_waive)

    def _ranking(self) -> Move:
        return move(
            "rank", cards=sorted(_CARDS, key=lambda card: -_CARDS[card] - self.game.bonus.get(Strategy(card), 0))
        )

    def _levels(self) -> dict[str, int]:
        return {"strategy": 2, "fleet": 3 if self.game.round < 3 else 4}

    def _follows(self, card: Strategy) -> bool:
        if card is Strategy.TECHNOLOGY:
            return self.budget.free() >= technology.PRICE or self.game.has(self.seat, Trait.DOUBLE_TECH)
        if card is Strategy.LOGISTICS:
            return self.budget.free("influence") >= 6 and self.game.players[self.seat].deeds.passed
        return card in (Strategy.TRADE, Strategy.DIPLOMACY)

    def _tokens(self, agenda: str) -> int:
        council = self.game.council
        assert council
        cared = [name for name in (council.agenda, *council.slate) if name and self._stance(name)]
        return ceil(council.tokens.get(self.seat, 0) / len(cared)) if agenda in cared else 0

    def _stance(self, agenda: str) -> list[str]:
        return opinions.stance(self.game, self.seat, self.game.pack.agenda[agenda])

    def _pledges(self) -> Moves:
        council = self.game.council
        assert council
        left = council.tokens.get(self.seat, 0)
        if not left:
            return
        for name in filter(None, (council.agenda, *council.slate)):
            tokens = min(left, self._tokens(name))
            left -= tokens
            if f"commit:{name}" not in self.game.standing_of(self.seat):
                yield move("pledge", agenda=name, tokens=tokens, choice=next(iter(self._stance(name)), None))

    def _uses(self, ask: Ask) -> Moves:
        """Cards and powers that plainly help, each aimed at the first target that it is offered."""
        powers = {power.name: power for power in self.game.pack.powers}
        for action in ask.actions:
            if action.key == "play":
                for name in self.game.hands[self.seat]:
                    if opinions.is_worth_using(self.game.pack.action[name]):
                        yield from self._aimed(action, {"card": name})
            elif action.key in powers and opinions.is_worth_using(powers[action.key]):
                yield from self._aimed(action, {})

    def _aimed(self, action: Action, values: Values) -> Moves:
        for field in action.fields(values):
            offered = [option.value for option in field.offered()] if isinstance(field, Choice | Several) else []
            if not offered or (field.key in values and values[field.key] not in offered):
                return
            values.setdefault(field.key, offered[: field.ceiling] if isinstance(field, Several) else offered[0])
        yield Move(action=action.key, values=values)

    @singledispatchmethod
    def _answers(self, question: Question[Any], ask: Ask) -> Moves:
        yield from ()

    @_answers.register
    def _by_order(self, question: Pick | Allot | Redeploy | Claims | technology.Research, ask: Ask) -> Moves:
        """What its standing order would do, for when it has none."""
        orders = {
            "rank": self._ranking(),
            "pools": move("pools", **self._levels()),
            "claims": move("claims", which="best"),
            "wishlist": move("wishlist", techs=self.budget.wishlist()),
        }
        buying = isinstance(question, technology.Research) and not question.free
        if not buying or self._follows(Strategy.TECHNOLOGY):
            order = orders[question.topic(self.game, self.seat)]
            if answer := question.follow(self.game, self.seat, order):
                yield answer

    @_answers.register
    def _race(self, question: ChooseRace, ask: Ask) -> Moves:
        yield from (
            move("race", race=name) for name in self.rng.sample(list(self.game.pack.race), len(self.game.pack.race))
        )

    @_answers.register
    def _secret(self, question: ChooseSecrets, ask: Ask) -> Moves:
        rows = [self.game.pack.objective[name] for name in self.game.open_secrets]
        easy = [row for row in rows if any(need.startswith(_EASY_SECRETS) for need in row.needs)]
        yield move("choose", objective=self.rng.choice(easy or rows).name)

    @_answers.register
    def _tile(self, question: PlaceTile, ask: Ask) -> Moves:
        game, home = self.game, self.game.players[self.seat].home

        def merit(tile: str, gap: str) -> float:
            worth = sum(2 + game.pack.planet[planet].resources for planet in game.pack.planets_on[tile]) - 4
            return worth * (3.5 - hexes.distance(gap, home))

        pairs = [(tile, gap) for tile, gaps in question.places(game).items() for gap in gaps]
        tile, gap = max(pairs, key=lambda pair: merit(*pair))
        yield move("place", tile=tile, at=gap)

    @_answers.register
    def _bonus(self, question: CashBonus, ask: Ask) -> Moves:
        short = self.game.players[self.seat].pools[Pool.COMMAND] < 3
        yield move("cash", counters=question.number if short else 0)

    def _activations(self) -> Moves:
        game, seat = self.game, self.seat
        if game.players[seat].pools[Pool.COMMAND] < activation_cost(game, seat):
            return
        plans = self.campaign.targets()
        # Activating a dock's system pins the ships in it, so building waits until they have gone.
        last = game.players[seat].pools[Pool.COMMAND] == 1
        open_ = (yard for yard in held_yards(game, seat) if not why_closed(game, seat, yard.system) and yard.options)
        plans += [(min(self.budget.appetite(yard), 99 if last else 3.4), yard.system) for yard in open_]
        yield from (
            move("activate", system=system)
            for worth, system in sorted(plans, reverse=True)
            if worth >= _WORTH_A_COUNTER
        )

    @_answers.register
    def _turn(self, question: TakeTurn | SecondAction, ask: Ask) -> Moves:
        cards = unplayed(self.game, self.seat)
        yield from (
            move(card.lower()) for card in cards if card in (Strategy.IMPERIAL, Strategy.TECHNOLOGY, Strategy.LOGISTICS)
        )
        yield from self._uses(ask)
        yield from self._activations()

    @_answers.register
    def _manoeuvre(self, question: Manoeuvre, ask: Ask) -> Moves:
        if self.game.activation:
            yield from self.campaign.moves(self.game.activation.system)

    @_answers.register
    def _land(self, question: Land, ask: Ask) -> Moves:
        if self.game.activation:
            yield from self.campaign.landings(self.game.activation)

    @_answers.register
    def _produce(self, question: Produce, ask: Ask) -> Moves:
        yield from (
            move("build", system=yard.system, units=self.budget.shopping(yard)) for yard in question.yards(self.game)
        )

    @_answers.register
    def _window(self, question: Pause, ask: Ask) -> Moves:
        return self._uses(ask)

    @_answers.register
    def _annex(self, question: Diplomacy, ask: Ask) -> Moves:
        neutral = [planet for planet, world in self.game.worlds.items() if world.owner is None]
        yield from (move("annex", planet=planet) for planet in sorted(neutral, key=self.campaign.worth, reverse=True))

    @_answers.register
    def _follow(self, question: Follow, ask: Ask) -> Moves:
        if question.card is Strategy.IMPERIAL:
            yards = [replace(yard, new_docks=False) for yard in held_yards(self.game, self.seat) if yard.docks]
            for yard in sorted(yards, key=self.budget.appetite, reverse=True)[:1]:
                if self.budget.appetite(yard) >= 2 * _WORTH_A_COUNTER and self.game.round > 1:
                    yield move("build", system=yard.system, units=self.budget.shopping(yard))
        elif self._follows(question.card):
            yield from filter(None, [question.usual_way(self.game, self.budget.wishlist())])

    @_answers.register
    def _negotiate(self, question: Negotiate, ask: Ask) -> Moves:
        if question.offers >= 2:
            return
        game = self.game
        partners = sorted(question.partners(game), key=lambda other: -agreements.free_contracts(game, other)[0])
        yield from (move("offer", partner=str(partner)) for partner in partners[question.offers :])

    @_answers.register
    def _proposal(self, question: Proposal, ask: Ask) -> Moves:
        yield move("accept")

    @_answers.register
    def _commit(self, question: Commit, ask: Ask) -> Moves:
        assert self.game.council
        yield move("bid", amount=self._tokens(self.game.council.agenda))

    @_answers.register
    def _vote(self, question: Ballot | Decide, ask: Ask) -> Moves:
        assert self.game.council
        yield from (move("vote", side=choice, player=choice) for choice in self._stance(self.game.council.agenda))
