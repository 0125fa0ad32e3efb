"""The smart player's answer to each kind of question, with its reason."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, singledispatchmethod
from typing import Any

from rulesets.kernel import Agent, Ask, Choice, Move, Question, Seat, move, passes_ahead, read
from rulesets.ti3.actions.activation import activation_cost
from rulesets.ti3.actions.landing import Land
from rulesets.ti3.actions.movement import Manoeuvre
from rulesets.ti3.actions.production import Produce
from rulesets.ti3.actions.prospects import why_closed
from rulesets.ti3.actions.yard import Yard, dock_yards, held_yards
from rulesets.ti3.cards.playing import Pause
from rulesets.ti3.cards.targets import as_value
from rulesets.ti3.computer.agent import Emperor
from rulesets.ti3.computer.opinions import is_worth_using
from rulesets.ti3.computer.smart.appraisal import Appraisal
from rulesets.ti3.computer.smart.cards import counter_worth, ranked_cards, why_play_now
from rulesets.ti3.computer.smart.economy import Economy
from rulesets.ti3.computer.smart.goals import Goals, nominal_effort
from rulesets.ti3.computer.smart.offensive import Offensive
from rulesets.ti3.computer.smart.politics import Politics
from rulesets.ti3.computer.smart.reasons import USUAL_REASONS
from rulesets.ti3.computer.smart.threats import Threats
from rulesets.ti3.content.hexes import CENTRE, distance
from rulesets.ti3.content.rows import Objective, Usable
from rulesets.ti3.content.terms import Pool, Strategy
from rulesets.ti3.content.traits import Trait
from rulesets.ti3.content.units import Unit
from rulesets.ti3.phases.action import SecondAction, TakeTurn
from rulesets.ti3.phases.claims import Claims, best_claim, claimable
from rulesets.ti3.phases.redeploy import Redeploy
from rulesets.ti3.phases.setup import ChooseSecrets
from rulesets.ti3.phases.strategy import CashBonus, Pick
from rulesets.ti3.phases.swaps import Swap
from rulesets.ti3.rules import agreements, counters, galaxy, money
from rulesets.ti3.rules.counters import Allot
from rulesets.ti3.rules.doctrine import Doctrine
from rulesets.ti3.rules.fleets import warships
from rulesets.ti3.rules.hands import WINDOW_KINDS, Discard, is_passed_over
from rulesets.ti3.state import Ti3
from rulesets.ti3.strategy import technology
from rulesets.ti3.strategy.council import Commit
from rulesets.ti3.strategy.diplomacy import Diplomacy
from rulesets.ti3.strategy.imperial import StackObjectives
from rulesets.ti3.strategy.primaries import unplayed
from rulesets.ti3.strategy.secondaries import INFLUENCE_A_COUNTER, Follow
from rulesets.ti3.strategy.trade import Negotiate, Proposal
from rulesets.ti3.strategy.voting import Ballot, Decide, ballot_field
from rulesets.ti3.strategy.warfare import Recall

Reasoned = Iterator[tuple[Move, str]]
_WORTH_A_COUNTER = 2.0
_RICH_IN_COUNTERS = 4


@dataclass
class Strategist(Agent[Ti3]):
    """It falls back on the basic player for the few questions that it has no view on."""

    basic = Emperor

    _reasons: list[tuple[Move, str]] = field(default_factory=list, init=False)

    @cached_property
    def goals(self) -> Goals:
        return Goals(self.game, self.seat)

    @cached_property
    def threats(self) -> Threats:
        return Threats(self.game, self.seat, self.goals)

    @cached_property
    def economy(self) -> Economy:
        return Economy(self.game, self.seat, self.goals, self.threats)

    @cached_property
    def offensive(self) -> Offensive:
        return Offensive(self.game, self.seat, self.goals, self.threats)

    @cached_property
    def politics(self) -> Politics:
        return Politics(self.game, self.seat, Appraisal(self.game, self.seat, self.goals))

    @property
    def pools(self) -> dict[Pool, int]:
        return self.game.players[self.seat].pools

    def answers(self, question: Question[Ti3], ask: Ask) -> Iterator[Move]:
        for reasoned in self._answers(question, ask):
            self._reasons.append(reasoned)
            yield reasoned[0]

    def why(self, question: Question[Ti3], move: Move) -> str:
        given = (reason for answer, reason in reversed(self._reasons) if answer == move)
        return next(given, "") or USUAL_REASONS.get(question.tag, "Nothing else here is worth what it costs.")

    def dares(self, move: Move, warning: str) -> bool:
        return move.action in ("activate", "land", "done", "deploy")

    def asides(self, question: Question[Ti3]) -> Iterator[Move]:
        """It lets its doctrine fight, and is asked in a window only for what it could use there."""
        game, seat = self.game, self.seat
        if not game.players[seat].race:
            return
        if Doctrine.of(game, seat).mode != "auto":
            yield move("doctrine", mode="auto")
        kinds = list(dict.fromkeys(WINDOW_KINDS.values()))
        # A computer's seat answers at once, so a pass given ahead would only be slower.
        held = [kind for kind in kinds if kind != "dice" and seat in game.computers]
        if to_hold := [kind for kind in held if passes_ahead(game, seat, kind)]:
            yield move("hold", kinds=to_hold)
        if to_waive := [kind for kind in kinds if kind not in held and not passes_ahead(game, seat, kind)]:
            yield move("waive", kinds=to_waive)
        rows: list[Usable] = [game.pack.action[name] for name in dict.fromkeys(game.hands[seat])]
        rows += [power for power in game.pack.powers if game.has(seat, Trait.POWER, power.name)]
        yield from (move("watch", card=row.name) for row in rows if is_passed_over(game, seat, row))

    @singledispatchmethod
    def _answers(self, question: Question[Any], ask: Ask) -> Reasoned:
        yield from ((answer, "") for answer in Emperor(self.game, self.seat, self.rng).answers(question, ask))

    def _uses(self, ask: Ask, known: dict[str, list[str]] | None = None) -> Reasoned:
        for use, name in self.politics.uses(ask.actions, known or {}):
            yield use, f"{name if use.action == 'play' else 'That'} does more for you now than it costs."

    @_answers.register
    def _secret(self, question: ChooseSecrets, ask: Ask) -> Reasoned:
        rows = [self.game.pack.objective[name] for name in self.game.open_secrets]
        efforts = {row.name: nominal_effort(row) + 2 * self.rng.random() for row in rows}
        yield (
            move("choose", objective=min(efforts, key=efforts.__getitem__)),
            "It takes about the fewest actions to meet.",
        )

    @_answers.register
    def _pick(self, question: Pick, ask: Ask) -> Reasoned:
        ranked = ranked_cards(self.game, self.seat, self.economy)
        takers = question.takers(self.game)
        if takers == [self.seat]:
            yield from ((move("pick", card=card.value), reason) for card, reason in ranked)
            return
        taker = max(takers, key=self.goals.hostility)
        for card, _ in reversed(ranked):
            yield move("pick", taker=str(taker), card=card.value), "It is the card that helps them least."

    @_answers.register
    def _bonus(self, question: CashBonus, ask: Ask) -> Reasoned:
        if self.pools[Pool.COMMAND] < _RICH_IN_COUNTERS:
            yield move("cash", counters=question.number), "A counter is one more action."
        yield move("cash", counters=0), "You have counters enough, and trade goods keep."

    def _levels(self, whole: int) -> dict[Pool, int]:
        """How it would share out so many counters."""
        game, seat = self.game, self.seat
        crowded = max((warships(game, system, seat) for system, _ in galaxy.fleets_of(game, seat)), default=0)
        fleet = max(3, crowded - game.plus(seat, Trait.FLEET_CAP))
        wanted = max(3 + (game.round + 1) // 3, self.goals.needs("mecatol_dreadnoughts") + 1)
        if galaxy.on_planets(game, CENTRE, seat, Unit.DOCK):
            wanted = max(wanted, self.goals.needs("mecatol_ships"))
        fleet = min(whole, counters.ceiling(game, seat, Pool.FLEET), max(fleet, min(wanted, whole - 4)))
        strategy = min(4, (whole - fleet + 1) // 3)
        return {Pool.STRATEGY: strategy, Pool.FLEET: fleet}

    @_answers.register
    def _allot(self, question: Allot, ask: Ask) -> Reasoned:
        due = question.due(self.game)
        levels = {pool.value: level for pool, level in self._levels(sum(self.pools.values()) + due).items()}
        shares = counters.filled(self.game, self.seat, levels, due)
        yield move("allot", pools=shares), "Most go to actions, once your fleets and secondaries have enough."

    @_answers.register
    def _redeploy(self, question: Redeploy, ask: Ask) -> Reasoned:
        levels = self._levels(sum(self.pools.values()) + question.due(self.game))
        reason = "That leaves room for your fleets and a secondary or two, and the rest for actions."
        yield move("deploy", **{pool.value: level for pool, level in levels.items()}), reason
        kept = {pool.value: max(level, self.pools[pool]) for pool, level in levels.items()}
        yield move("deploy", **kept), reason

    def _activations(self) -> list[tuple[float, str, str]]:
        """Each system that is worth a counter, the best first, with the reason."""
        game, seat = self.game, self.seat
        if self.pools[Pool.COMMAND] < activation_cost(game, seat):
            return []
        found = {plan.system: (plan.worth, f"{plan.reason}.") for plan in self.offensive.plans() if plan.worth > 0}
        least = _WORTH_A_COUNTER * min(1, 3 / max(1, self.pools[Pool.COMMAND]))
        best_move = max((worth for worth, _ in found.values()), default=0)
        for yard in held_yards(game, seat):
            if not yard.options or why_closed(game, seat, yard.system):
                continue
            if not (worth := self.economy.shopping(yard)[1]):
                continue
            # Activating a dock's system pins the ships in it, so building waits until they have gone.
            if best_move > least and self.pools[Pool.COMMAND] > 1 and warships(game, yard.system, seat):
                worth = min(worth, least)
            moving, reason = found.get(yard.system, (0, ""))
            building = f"You have {self.economy.building_funds} to spend at {yard.system}, and units win planets."
            found[yard.system] = (moving + worth, reason if moving > worth else building)
        return sorted(((worth, system, why) for system, (worth, why) in found.items() if worth >= least), reverse=True)

    @_answers.register
    def _turn(self, question: TakeTurn | SecondAction, ask: Ask) -> Reasoned:
        game, seat = self.game, self.seat
        cards = unplayed(game, seat)
        activations = self._activations()
        yield from ((move(card.lower()), reason) for card in cards if (reason := why_play_now(game, seat, card)))
        yield from ((move("activate", system=system), why) for worth, system, why in activations[:1] if worth > 8)
        yield from self._uses(ask)
        if Strategy.WARFARE in cards and counters.activated(game, seat) and len(activations) < 2:
            yield move("warfare"), "It frees ships or a dock that you have used, and returns the counter."
        yield from ((move("activate", system=system), why) for _, system, why in activations)
        yield from ((move(card.lower()), f"You must play {card} before you can pass.") for card in cards)
        saving = self.economy.saving_for
        yield move("pass"), f"What you have left pays for {saving.name}." if saving else "Counters keep for next round."

    @_answers.register
    def _manoeuvre(self, question: Manoeuvre, ask: Ask) -> Reasoned:
        game, seat = self.game, self.seat
        if game.activation is None or game.activation.other:
            return
        plan = self.offensive.plan(game.activation.system)
        if plan.worth > 0 or game.activation.moves:
            yield from ((order, f"{plan.reason or 'They guard the fleet'}.") for order in self.offensive.orders(plan))
        here = galaxy.fleet(game, plan.system, seat)
        if galaxy.on_planets(game, plan.system, seat, Unit.DOCK) and Unit.CARRIER not in here:
            for origin, able in self.offensive.campaign.in_range.get(plan.system, ()):
                if Unit.CARRIER in able and not self.offensive.spare_troops(origin):
                    order = Move(action="move", values={"from": origin, "ships": {Unit.CARRIER.value: 1}})
                    yield order, "An empty carrier can load what you build here."

    @_answers.register
    def _land(self, question: Land, ask: Ask) -> Reasoned:
        if self.game.activation:
            yield from self._uses(ask, {"system": [self.game.activation.system]})
            yield from self.offensive.landings(self.game.activation)

    def _build(self, yard: Yard) -> tuple[Move, str]:
        units, _ = self.economy.shopping(yard)
        pay = self.economy.purse().payment(yard.cost(yard.read(units)))
        saving = self.economy.saving_for
        reason = f"It leaves you enough for {saving.name}." if saving else "Resources do not keep, so spend them now."
        return move("build", system=yard.system, units=units, pay=pay), reason

    @_answers.register
    def _produce(self, question: Produce, ask: Ask) -> Reasoned:
        yield from map(self._build, question.yards(self.game))

    @_answers.register
    def _window(self, question: Pause, ask: Ask) -> Reasoned:
        return self._uses(ask, question.occasion.picks)

    @_answers.register
    def _diplomacy(self, question: Diplomacy, ask: Ask) -> Reasoned:
        return self._annex_or_peace(ask)

    def _annex_or_peace(self, ask: Ask) -> Reasoned:
        game, seat = self.game, self.seat
        for action in (action for action in ask.actions if action.key == "annex"):
            where = next(action.fields({}))
            planets = [option.value for option in where.offered()] if isinstance(where, Choice) else []
            best = max(planets, key=lambda planet: self.offensive.worth(planet)[0])
            yield move("annex", planet=best), "It is the best planet that you can have without a ship."
        home = game.players[seat].home

        def nearness(rival: Seat) -> float:
            fleets = galaxy.fleets_of(game, rival)
            return sum(self.offensive.campaign.strength(force) / (1 + distance(at, home)) ** 2 for at, force in fleets)

        if rivals := game.others(seat):
            yield move("peace", player=str(max(rivals, key=nearness))), "Their fleets are the nearest to your home."

    @_answers.register
    def _recall(self, question: Recall, ask: Ask) -> Reasoned:
        game, seat = self.game, self.seat

        def freed(system: str) -> float:
            fleet = galaxy.fleet(game, system, seat)
            troops = self.offensive.spare_troops(system) if Unit.CARRIER in fleet else 0
            return self.offensive.campaign.strength(fleet) + troops

        yield move("recall", system=max(counters.activated(game, seat), key=freed)), "It frees your most useful fleet."

    @_answers.register
    def _research(self, question: technology.Research, ask: Ask) -> Reasoned:
        if not question.free:
            yield from self._purchase()
            return
        for _, objective, tech in self.economy.techs:
            yield move("research", tech=tech.name), _tech_reason(objective)

    def _purchase(self) -> Reasoned:
        if wanted := self.economy.tech_to_buy():
            objective, tech = wanted
            pay = self.economy.purse().payment(technology.price(self.game, self.seat, tech))
            yield move("research", tech=tech.name, pay=pay), _tech_reason(objective)

    @_answers.register
    def _follow(self, question: Follow, ask: Ask) -> Reasoned:
        game, seat, card = self.game, self.seat, question.card
        fee = question.fee(game) * counter_worth(game, seat, self.economy)
        if card is Strategy.TECHNOLOGY:
            if game.has(seat, Trait.DOUBLE_TECH):
                yield move("follow"), "Your race takes a technology free."
            yield from self._purchase()
        elif card is Strategy.TRADE and agreements.income(game, seat) >= fee:
            yield move("collect"), "Your agreements pay more than the counter is worth."
        elif card is Strategy.POLITICAL and fee < 1.5:
            yield move("draw"), "You can spare the counter for a card."
        elif card is Strategy.LOGISTICS:
            yield from self._buy_counters()
        elif card is Strategy.DIPLOMACY:
            yield from self._refresh(question, ask, fee)
        elif card is Strategy.IMPERIAL and (yards := dock_yards(game, seat)):
            yard = max(yards, key=lambda yard: self.economy.shopping(yard)[1])
            if self.economy.shopping(yard)[1] > fee + 1:
                yield self._build(yard)

    def _buy_counters(self) -> Reasoned:
        purse = self.economy.spare_influence()
        rate = max(1, INFLUENCE_A_COUNTER + self.game.plus(self.seat, Trait.LOGISTICS_COST))
        number = min(purse.total // rate, counters.reserve(self.game, self.seat) - 2)
        if number > 0:
            yield move("buy", count=number, pay=purse.payment(number * rate)), "That influence has no better use."

    def _refresh(self, question: Follow, ask: Ask, fee: float) -> Reasoned:
        game = self.game
        if game.has(self.seat, Trait.LEAD_DIPLOMACY):
            yield from (answer for answer in self._annex_or_peace(ask) if answer[0].action == "annex")
        if usual := question.usual_way(game, ()):
            value = sum(max(money.worth(game, planet)) for planet in read.several(usual.values, "planets"))
            if value >= 2 * fee and not game.players[self.seat].deeds.passed:
                yield usual, f"Those planets can then pay {value} more this round."

    @_answers.register
    def _negotiate(self, question: Negotiate, ask: Ask) -> Reasoned:
        game, seat = self.game, self.seat
        trusted = [other for other in question.partners(game) if self._would_trade_with(other)]
        trusted.sort(key=lambda other: (-agreements.free_contracts(game, other)[0], other in game.neighbours(seat)))
        for partner in trusted[question.offers : 2]:
            yield move("offer", partner=str(partner)), "Theirs is the best contract that is free."

    def _would_trade_with(self, other: Seat) -> bool:
        return other != self.goals.leader and other not in self.game.players[self.seat].betrayed_by

    @_answers.register
    def _proposal(self, question: Proposal, ask: Ask) -> Reasoned:
        game, seat = self.game, self.seat
        other = next(side for side in question.gave if side != seat)
        if question.agreed:
            if self.goals.leader in question.gave:
                yield move("refuse"), "It would pay the leader."
            yield move("approve"), "It does not help the leader."
        elif not self._would_trade_with(other):
            yield move("decline"), "They are ahead, or have broken an agreement with you."
        elif question.gave[other] < min(question.gave[seat], agreements.free_contracts(game, other)[0]):
            yield move("decline"), "They are holding back a better contract, so make your own offer for it."
        else:
            yield move("accept"), f"It pays you {question.gave[other]} each time that you collect."

    @_answers.register
    def _swap(self, question: Swap, ask: Ask) -> Reasoned:
        game = self.game
        is_useful = is_worth_using(game.pack.action[question.offered])
        least_useful = self.politics.keepsakes(game.hands[self.seat])[-1:]
        if question.price is not None:
            if question.price <= (1 if is_useful else 0):
                yield move("accept"), "The card is worth that."
        elif is_useful and not any(is_worth_using(game.pack.action[name]) for name in least_useful):
            yield move("counter", card=least_useful[0]), "You have no use for the card that you give."

    @_answers.register
    def _discard(self, question: Discard, ask: Ask) -> Reasoned:
        unwanted = self.politics.keepsakes(self.game.hands[self.seat])[-question.due(self.game) :]
        yield move("discard", cards=dict(Counter(unwanted))), "You have the least use for it."

    @_answers.register
    def _commit(self, question: Commit, ask: Ask) -> Reasoned:
        yield (
            move("bid", amount=self.politics.tokens()),
            "That is this agenda's share, by how much each matters to you.",
        )

    @_answers.register
    def _vote(self, question: Ballot | Decide, ask: Ask) -> Reasoned:
        assert self.game.council
        agenda, reason = self.game.council.agenda, "It leaves you best off, beside your rivals."
        ranked = [choice for _, choice in self.politics.ranked(agenda)]
        if isinstance(question, Decide) and question.tied and self.game.pack.agenda[agenda].elects:
            yield from (
                (move("vote", tied=str(question.tied.index(way))), reason) for way in ranked if way in question.tied
            )
        field = ballot_field(self.game, agenda)
        yield from ((Move(action="vote", values={field.key: as_value(field, choice)}), reason) for choice in ranked)

    @_answers.register
    def _stack_objectives(self, question: StackObjectives, ask: Ask) -> Reasoned:
        game, seat = self.game, self.seat
        rivals = game.others(seat)

        def edge(name: str) -> float:
            row = game.pack.objective[name]
            if row.ends == "game":
                return (
                    99 if all(game.players[seat].points > game.players[other].points + 1 for other in rivals) else -99
                )
            theirs = min((Goals(game, other).effort(row) for other in rivals), default=0)
            return max(row.points, 1) * (min(theirs, 5) - 1.5 * min(self.goals.effort(row), 8))

        for name in sorted(game.looking[seat], key=edge, reverse=True):
            yield move("top", top=name), "It suits you best, beside your rivals."

    @_answers.register
    def _claim(self, question: Claims, ask: Ask) -> Reasoned:
        game, seat = self.game, self.seat

        def merit(row: Objective) -> tuple[bool, int, int, bool]:
            """Planets refresh straight afterwards, so what they pay for is free now, and may not be later."""
            goods = money.Purse(game, seat, row.currency).payment(row.price).get(money.GOODS, 0)
            return bool(row.ends), row.points, -goods, row.price > 0

        if rows := sorted(claimable(game, seat), key=merit, reverse=True):
            yield best_claim(game, seat, rows), "It is the most that you can score now."


def _tech_reason(objective: str) -> str:
    return f"It brings {objective} nearer." if objective else "It is the most useful one that is open to you."
