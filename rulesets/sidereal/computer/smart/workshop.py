"""What each upgrade, build and purple card would gain the smart computer player."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

from rulesets.kernel import Refusal, Values, move
from rulesets.sidereal.computer.smart.outlook import CUBE, FED, Outlook
from rulesets.sidereal.computer.smart.plan import Plan, Planner, Use, Way, best_first
from rulesets.sidereal.content import goods
from rulesets.sidereal.content.cards import Card, Face
from rulesets.sidereal.content.effects import DIE_STEPS, ON_A_COLONY, Power, Quirk
from rulesets.sidereal.content.formulas import Converter, Price
from rulesets.sidereal.rules import colonies, converters, items, jobs, powers
from rulesets.sidereal.rules.factions import caylion, eni_et, unity, yengii
from rulesets.sidereal.rules.jobs import Job
from rulesets.sidereal.state import ROUNDS, Holding

_WORTH_DOING = 0.1
_A_DRAWN_COLONY = {1: 1, 2: 4, 3: 4, 4: 5, 5: 5, 6: 5}
"""Its bonus and one round's yield, in small cubes."""
_A_RELIC = 3.5
_ANY_OTHER_POWER = 9
_LASTING_ON_A_COLONY = (Power.IMPROVE, Power.SMALL_FACTORY, Power.LARGE_FACTORY)
_FOR_A_FLEET = 1.6
_MOST_FUEL_TRIED = 6


@dataclass
class Workshop:
    """`basis` is the plan for the seat's `uses` without any job, which says what would run this round."""

    outlook: Outlook
    planner: Planner
    uses: Sequence[Use]
    basis: Plan

    @cached_property
    def jobs(self) -> list[tuple[str, Job]]:
        game, seat = self.outlook.game, self.outlook.seat
        return [(verb, job) for verb in ("use", "upgrade", "build") for job in jobs.of(game, seat, verb)]

    def all_uses(self) -> Iterator[Use]:
        for verb, job in self.jobs:
            if ways := [way for way in self._ways(verb, job) if way.gain > _WORTH_DOING]:
                yield Use(job.option.label, ways, items.of_card(job.holding) if job.holding else "")

    def _ways(self, verb: str, job: Job) -> Iterator[Way]:
        outlook, game, seat = self.outlook, self.outlook.game, self.outlook.seat
        forbidden = yengii.binding(game, seat, job.holding)
        fuelled = [(price, self._fuel(job, price)) for price in job.prices if not forbidden & price.cost.keys()]
        prices = [(price, fuel) for price, fuel in fuelled if fuel is not None]
        if not (prices or job.techs) or (job.powers and powers.objection(game, seat, job.card)):
            return
        gain, aim = self.benefit(job), self._aim(job)
        for tech in job.techs:
            loss = 0 if tech.lender is not None else self.loss(tech)
            reason = f"It is worth more to you than running {tech.card}, since {self._effect(job)}."
            yield Way({}, gain - loss, move(verb, card=job.option.value, tech=str(tech.id)), reason)
        for price, fuel in prices:
            net = gain + outlook.points(price.reward, game.round) - sum(map(self.loss, fuel))
            values = {"way": str(job.prices.index(price)), "colonies": [str(colony.id) for colony in fuel], **aim}
            reason = f"It is worth more than it costs, since {self._effect(job)}."
            cubes = {code: count for code, count in price.cost.items() if code not in goods.TOKENS}
            yield Way(
                price.cost, net - outlook.idle * goods.worth(cubes), move(verb, card=job.option.value, **values), reason
            )

    def _effect(self, job: Job) -> str:
        if job.way:
            return f"it does this at once: {job.card.run_text(job.way)}"
        if job.card.deck == "private technology":
            return "you gain a research team"
        return f"you will have this for good: {job.card.side_text(job.holding is not None)}"

    def _fuel(self, job: Job, price: Price) -> Sequence[Holding] | None:
        """The colonies that are least missed, or None if the seat has not got them."""
        game, seat = self.outlook.game, self.outlook.seat
        if not price.colonies:
            return ()
        field = colonies.fuel(game, seat, price.colonies, job.holding)
        usable = sorted((game.held(seat, option.value) for option in field.options), key=self.loss) if field else []
        for chosen in combinations(usable[:_MOST_FUEL_TRIED], len(price.colonies)):
            try:
                colonies.check_fuel(game, seat, [str(colony.id) for colony in chosen], price.colonies)
            except Refusal:
                continue
            return chosen
        return None

    def _fed_now(self, holding: Holding) -> float:
        picks = [pick for pick in self.basis.picks if pick.use.item == items.of_card(holding)]
        if not picks:
            return 0.15
        return FED if picks[0].missing else 1

    def loss(self, holding: Holding) -> float:
        """From using up a technology or a colony."""
        outlook, game, seat = self.outlook, self.outlook.game, self.outlook.seat
        ways = converters.ways_of(game, holding)
        now = holding.most_runs * outlook.this_round(ways, self._fed_now(holding))
        if not game.card(holding).terrain:
            return now + outlook.later(ways, (FED + self._fed_now(holding)) / 3)
        room = game.support(seat) - game.support_used(seat)
        if room < 0:
            return 0.2 * (now + outlook.kept(holding))
        # With no room to spare, the next colony that it wins would push one out.
        return now + outlook.kept(holding) * (1 if room else 0.6)

    def benefit(self, job: Job) -> float:
        outlook, game, card = self.outlook, self.outlook.game, job.card
        if job.way:
            made = outlook.points(job.way.outputs, game.round) + outlook.points(job.way.donations, game.round) / 2
            return made - job.way.points + self._tokens(job.way) + sum(self._power(job, power) for power in job.powers)
        if job.holding:
            return self.upgrade(job.holding)
        if card.deck == "private technology":
            team = game.pack.team[card.name]
            return outlook.in_hand(team) + self._gain_from([outlook.invention(team)])
        once = outlook.points(card.bonus, game.round) + sum(self._power(job, power) for power in card.when_gained)
        once += self._fleets(card.lasting.count(Power.FLEET))
        if {*card.run_powers} & DIE_STEPS.keys():
            return once + sum(CUBE[when] for when in range(game.round, ROUNDS + 1))
        pushed_out = outlook.room_for(card) if card.terrain else 0
        ways = card.faces[0].converters
        return (
            once
            if pushed_out is None
            else once + self._gain_from(self._as_uses([card.faces[0]])) + outlook.later(ways) - pushed_out
        )

    def _as_uses(self, faces: Iterable[Face]) -> list[Use]:
        return [
            Use("", [Way(way.inputs, self.outlook.gain_now(way), fleet=way.fleet) for way in ways])
            for face in faces
            for ways in face.slots
        ]

    def _gain_from(self, more: Sequence[Use], instead_of: Collection[str] = ()) -> float:
        player = self.outlook.game.players[self.outlook.seat]
        kept = [use for use in self.uses if use.item not in instead_of]
        plan = self.planner.plan(best_first([*kept, *more]), player.goods, player.donations)
        return max(0, plan.points - self.basis.points)

    def _shifts(self, step: int) -> dict[str, float]:
        """What turning each die would gain this round."""
        game, seat = self.outlook.game, self.outlook.seat
        by_face, player = unity.cards_by_face(game, seat), game.players[seat]
        tripled = [holding for holding in player.cards if Quirk.TRIPLE in game.card(holding).quirks]
        rolled = [holding for holding in player.cards if game.card(holding).die is not None]
        replaced = {*map(items.of_card, (*tripled, *rolled))}

        def gain(turned: int) -> float:
            dice = Counter(player.dice) - Counter([turned]) + Counter([turned + step])
            faces = [by_face[die].face(count > 1) for die, count in dice.items() if die in by_face]
            faces += [game.card(holding).face(len(dice) == 1) for holding in tripled]
            return self._gain_from(self._as_uses(faces), replaced)

        return {option.value: gain(int(option.value)) for option in unity.shifts(game, seat, step) if not option.barred}

    def upgrade(self, holding: Holding) -> float:
        outlook, game = self.outlook, self.outlook.game
        card = game.card(holding)
        front, back = card.faces[0].converters, card.faces[1].converters
        bonus = holding.most_runs * outlook.points(card.back_bonus, game.round)
        if card.half_of or card.name in game.pack.second_half:
            more = sum(way.gain for way in back) - sum(way.gain for way in front)
            return bonus + 0.8 * more * sum(CUBE[when + 1] for when in range(game.round, ROUNDS + 1))
        fed = self._fed_now(holding)
        often = (2 * FED + fed) / 3
        now = outlook.this_round(back, fed) - outlook.this_round(front, fed)
        later = 0 if holding.harvested else outlook.later(back, often) - outlook.later(front, often)
        freed = max((way.fleet for way in front), default=0) - max((way.fleet for way in back), default=0)
        is_run_by_others = Quirk.INTEREST in card.quirks or card.deck == "undesirable"
        is_lost = card.terrain and game.support_used(outlook.seat) > game.support(outlook.seat)
        share = 0.3 if is_run_by_others or is_lost else 1
        return bonus + share * (holding.most_runs * (now + later) + self._fleets(freed))

    def _fleets(self, more: int) -> float:
        game, fleet = self.outlook.game, self.planner.fleet
        if more <= 0 or not fleet:
            return 0
        cubes = _FOR_A_FLEET * max(0, min(more, self._fleet_wanted - fleet))
        return cubes * sum(CUBE[when + 1] for when in range(game.round, ROUNDS + 1))

    @cached_property
    def _fleet_wanted(self) -> int:
        """For the converters that the seat could feed."""
        player = self.outlook.game.players[self.outlook.seat]
        unlimited = replace(self.planner, fleet=99).plan(self.uses, player.goods, player.donations)
        return sum(pick.way.fleet for pick in unlimited.picks)

    def _tokens(self, way: Converter) -> float:
        """Charters and harvests have no trade value."""
        outlook, game = self.outlook, self.outlook.game
        charters = min(way.outputs.get("charter", 0), game.ships(outlook.seat) + 2)
        gain = sum(self._drawn_colony(earlier) - outlook.idle for earlier in range(charters))
        if harvests := way.outputs.get("harvest", 0):
            gains = sorted(map(self._harvest, game.colonies(outlook.seat)), reverse=True)
            gain += sum(max(0, one) for one in gains[:harvests])
        return gain

    def _room(self) -> int:
        """For colonies in later rounds."""
        game, seat = self.outlook.game, self.outlook.seat
        staying = [colony for colony in game.colonies(seat) if not colony.harvested]
        return game.support(seat) - game.players[seat].round_support - len(staying)

    def _drawn_colony(self, earlier: int = 0) -> float:
        outlook = self.outlook
        later = 1.5 * sum(CUBE[when + 1] for when in outlook.later_rounds) if self._room() > earlier else 0
        return _A_DRAWN_COLONY[outlook.game.round] * outlook.idle + later

    def _harvest(self, colony: Holding) -> float:
        outlook = self.outlook
        if colony.harvested:
            return -1
        more = outlook.this_round(converters.ways_of(outlook.game, colony))
        return more - outlook.kept(colony) * (1 if self._room() >= 0 else 0.1)

    def service(self) -> float:
        """The best saving that one token could make."""
        outlook = self.outlook
        runs = [run for run in outlook.works.optional if run.way.slot not in run.holding.serviced]
        saved = max((eni_et.serviced(run.way).gain - run.way.gain for run in runs), default=0)
        return saved * FED * sum(CUBE[when] for when in range(outlook.game.round, ROUNDS + 1))

    def _power(self, job: Job, power: Power) -> float:
        outlook, game = self.outlook, self.outlook.game
        match power:
            case Power.COLONY:
                return self._drawn_colony()
            case Power.RELIC:
                return _A_RELIC + 4 * outlook.idle
            case Power.PROJECT:
                cards = caylion.cards_of_project(game, job.card)
                return self._gain_from(self._as_uses(card.faces[0] for card in cards))
            case Power.HARVEST:
                return max(map(self._harvest, game.colonies(outlook.seat)), default=0)
            case Power.SERVICE:
                return self.service() - outlook.idle
            case Power.DIE_UP | Power.DIE_DOWN:
                return max(self._shifts(DIE_STEPS[power]).values(), default=0)
        return _ANY_OTHER_POWER * outlook.idle if power in (*ON_A_COLONY, Power.RETRO) else 0

    def _aim(self, job: Job) -> Values:
        """The first of each choice, since most come best first."""
        game, seat = self.outlook.game, self.outlook.seat
        aim: Values = {field.key: field.offered()[0].value for field in powers.fields(game, seat, job.powers)}
        for power in job.powers:
            if power is Power.HARVEST:
                aim["target"] = str(max(game.colonies(seat), key=self._harvest).id)
            elif power in _LASTING_ON_A_COLONY and Power.FREE_UPGRADE not in job.powers:
                aim["target"] = str(max(game.colonies(seat), key=self.outlook.kept).id)
            elif power in DIE_STEPS and (gains := self._shifts(DIE_STEPS[power])):
                aim["target"] = max(gains, key=gains.__getitem__)
        return aim

    def as_fuel(self, colony: Card) -> float:
        """What a colony would add toward the jobs that lack one like it."""
        outlook, game = self.outlook, self.outlook.game
        held = {kind for holding in game.colonies(outlook.seat) for kind in game.face(holding).terrain}
        new = {*colony.terrain} - held | (set() if held else {"any", "even barren"})
        gains = [
            (self.benefit(job) + outlook.points(price.reward, game.round) - outlook.idle * goods.worth(price.cost))
            / len({*price.colonies} - held)
            for _, job in self.jobs
            for price in job.prices
            if new & {*price.colonies}
        ]
        return 0.6 * max(gains, default=0)
