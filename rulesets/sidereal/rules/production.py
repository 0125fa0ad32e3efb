"""Which white converters can run together, and running them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from rulesets.kernel import Seat, listed
from rulesets.sidereal.content import goods
from rulesets.sidereal.content.effects import Quirk
from rulesets.sidereal.rules import converters, supply
from rulesets.sidereal.rules.converters import Run
from rulesets.sidereal.rules.factions import eni_et, imdril, yengii, zeth
from rulesets.sidereal.state import ROUNDS, Sidereal, publicly

Batch = Sequence[Run]
"""Converters that run together. One that runs twice is listed twice."""


def counted(batch: Batch) -> dict[str, int]:
    return dict(Counter(run.key for run in batch))


def total(piles: Iterable[Mapping[str, int]]) -> Counter[str]:
    added = Counter[str]()
    for pile in piles:
        added.update(pile)
    return added


@dataclass(frozen=True)
class Yield:
    paid: Counter[str]
    points_paid: int
    made: Counter[str]
    donations: Counter[str]
    parcels: list[Counter[str]]

    @property
    def all_paid(self) -> Counter[str]:
        return self.paid + Counter({goods.VP: self.points_paid})

    @property
    def all_donations(self) -> Counter[str]:
        return total((self.donations, *self.parcels))


class Works:
    """One seat's converters, and its means of running them. It describes the game as it was when it was made."""

    def __init__(self, game: Sidereal, seat: Seat) -> None:
        self.game, self.seat = game, seat
        self.player = game.players[seat]
        self.all = converters.white(game, seat)
        self.runnable = [run for run in self.all if not run.barred and run.most > 0]
        self.fleet = imdril.fleet_support(game, seat)
        self.most_undesirables = zeth.most_undesirables(game, seat)
        self.avoided = yengii.forbidden(game, seat)
        self.run_early = [run for run in self.all if run.way.slot in run.holding.ran]

    @property
    def optional(self) -> list[Run]:
        return [run for run in self.runnable if not run.is_free]

    @property
    def free(self) -> list[Run]:
        return [run for run in self.runnable if run.is_free for _ in range(run.most)]

    def chosen(self, amounts: Mapping[str, int]) -> list[Run]:
        """The runs that an answer names, as far as they are still there, less those that run unasked."""
        return [run for run in self.optional for _ in range(amounts.get(run.key, 0))]

    def fleet_needed(self, batch: Batch) -> int:
        """Support is for the whole round, and the converters of one card share theirs."""
        needs: dict[int, int] = {}
        for run in (*self.run_early, *batch):
            needs[run.holding.id] = max(needs.get(run.holding.id, 0), run.way.fleet)
        return sum(needs.values())

    def over_capacity(self, batch: Batch) -> str:
        """Why they cannot all run, whatever goods there are."""
        times = Counter(run.converter for run in batch)
        for run in batch:
            if times[run.converter] > run.most:
                return f"{run.name} can run only {'once' if run.most == 1 else 'twice'}, in one of its ways."
        if (needed := self.fleet_needed(batch)) > self.fleet:
            return f"Those need {needed} fleet support, and you have {self.fleet}."
        undesirables = {run.holding.id for run in (*self.run_early, *batch) if run.is_undesirable}
        if len(undesirables) > self.most_undesirables:
            return f"You can run {self.most_undesirables} Undesirables a round, not {len(undesirables)}."
        return ""

    def payment(self, batch: Batch) -> Counter[str] | None:
        """Outputs arrive together at the end, so they never feed another converter."""
        paid = goods.payment(self.player.goods, total(run.way.inputs for run in batch), avoid=self.avoided)
        if paid is None or not any(run.way.received for run in batch):
            return paid
        donated = (Counter(self.player.goods) - paid) & Counter(self.player.received)
        more = goods.payment(donated, total(run.way.received for run in batch), avoid=self.avoided)
        return None if more is None else paid + more

    def objection(self, batch: Batch) -> str:
        if over := self.over_capacity(batch):
            return over
        if self.payment(batch) is not None:
            return ""
        needed = total(run.way.inputs for run in batch)
        if short := goods.missing(self.player.goods, needed):
            return (
                f"Those need {goods.shown(needed)}, so you lack {goods.shown(short)}. "
                "This phase's outputs cannot be used."
            )
        if wanted := total(run.way.received for run in batch):
            held = goods.shown(self.player.received)
            return f"Those need {goods.shown(wanted)} that others donated to you, and you have {held} such."
        return "A constraint forbids the colours that would pay for those."

    def as_far_as_possible(self, order: Iterable[Run]) -> list[Run]:
        batch: list[Run] = []
        for run in order:
            for _ in range(run.most):
                if self.payment([*batch, run]) is not None and not self.over_capacity([*batch, run]):
                    batch.append(run)
        return batch

    @property
    def best_first(self) -> list[Run]:
        """Points are never spent unasked."""
        paid_in_goods = [run for run in self.optional if not run.way.points]
        return sorted(paid_in_goods, key=lambda run: -run.way.gain / max(1, run.way.fleet))

    def all_possible(self) -> list[Run]:
        return self.as_far_as_possible(self.best_first)

    def wanted(self) -> list[Run]:
        """What would run if there were goods for all. Of a converter's ways, this has the one nearest to being paid."""
        nearest: dict[tuple[int, int], Run] = {}
        for run in self.best_first:
            if run.converter not in nearest or self.lack(run) < self.lack(nearest[run.converter]):
                nearest[run.converter] = run
        order = list(nearest.values())
        if not any(run.way.fleet or run.is_undesirable for run in order):
            return [run for run in order for _ in range(run.most)]
        batch: list[Run] = []
        for run in sorted(order, key=lambda run: (self.lack(run) / 2 - run.way.gain) / max(1, run.way.fleet)):
            if not self.over_capacity([*batch, run]):
                batch += [run] * run.most
        return batch

    def all_inputs(self) -> Counter[str]:
        """What the converters would take, if the seat had it."""
        return total(run.way.inputs for run in self.wanted())

    def lack(self, run: Run) -> float:
        return goods.worth(goods.missing(self.player.goods, run.way.inputs))

    def outcome(self, batch: Batch, *, keeps_donations: bool) -> Yield:
        made = total(run.way.outputs for run in batch)
        needed = total(run.way.inputs for run in batch)
        interest = [run.way for run in batch if run.is_interest]
        for colour, count in eni_et.wilds_returned(interest, needed, self.player.goods).items():
            made.update({colour: -count, "a" if colour in goods.SMALL else "A": count})
        whole = [run for run in batch if Quirk.PARCEL in self.game.card(run.holding).quirks]
        parcels = [Counter(run.way.donations) for run in whole if run.way.donations]
        donations = total(run.way.donations for run in batch if run not in whole)
        if keeps_donations:
            made += total((donations, *parcels))
            del made[goods.ENVOY]
            donations, parcels = Counter(), []
        points = sum(run.way.points for run in batch)
        return Yield(self.payment(batch) or needed, points, +made, donations, parcels)

    def in_the_economy(self, batch: Batch) -> Yield:
        """With the converters that run unasked. After the last economy there is no trade in which to donate."""
        return self.outcome([*batch, *self.free], keeps_donations=self.game.round == ROUNDS)

    def produce(self, batch: Batch, outcome: Yield) -> str:
        """Return what the table is told, as in "pays 3g and makes 1Y"."""
        game, seat = self.game, self.seat
        scoring = listed(dict.fromkeys(run.holding.card for run in batch if _scores(run)))
        game.spend(seat, outcome.paid)
        game.score(seat, -outcome.points_paid, f"paid to {listed(run.name for run in batch if run.way.points)}")
        made = supply.available(game, outcome.made)
        game.gain(seat, made, source=scoring)
        donations = supply.available(game, outcome.donations)
        game.gain(seat, donations, donated=True)
        for parcel in outcome.parcels:
            self.player.parcels.append(dict(supply.available(game, parcel)))
            donations += Counter(self.player.parcels[-1])
        for run in batch:
            eni_et.fix_token(run.holding, run.way.slot)
        text = f"pays {goods.shown(outcome.paid)} and makes {publicly(made)}"
        return f"{text}, and {goods.shown(donations)} to donate" if donations else text


def _scores(run: Run) -> bool:
    return goods.VP in run.way.outputs or goods.VP in run.way.donations


def all_inputs(game: Sidereal, seat: Seat) -> Counter[str]:
    return Works(game, seat).all_inputs()
