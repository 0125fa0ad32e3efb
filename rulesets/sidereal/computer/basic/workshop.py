"""Which upgrades, builds and purple cards the computer player pays for."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from rulesets.kernel import Move, Values, move
from rulesets.sidereal.computer.basic.appraisal import Appraisal
from rulesets.sidereal.content import goods
from rulesets.sidereal.content.effects import DIE_STEPS, Power
from rulesets.sidereal.content.formulas import Price
from rulesets.sidereal.rules import colonies, jobs, powers
from rulesets.sidereal.rules.factions import caylion, unity
from rulesets.sidereal.rules.jobs import Job

_ALWAYS_WORTH_IT = (
    Power.SERVICE,
    Power.RETRO,
    Power.FREE_UPGRADE,
    Power.IMPROVE,
    Power.SMALL_FACTORY,
    Power.LARGE_FACTORY,
)
_PLENTY = 9
_A_DIE_CARD_A_ROUND = 1
_A_RELIC = 7


def improvements(worth: Appraisal) -> Iterator[Move]:
    """Those that should pay, the best of each kind first."""
    for action in ("use", "upgrade", "build"):
        open_now = [job for job in jobs.of(worth.game, worth.seat, action) if not job.option.barred]
        gains = [(_gain(worth, job), job) for job in open_now]
        for gain, job in sorted(gains, key=lambda entry: -entry[0]):
            yield from (move(action, card=job.option.value, **paying) for paying in _payments(worth, job, gain))


def _gain(worth: Appraisal, job: Job) -> float:
    card = job.card
    if job.way:
        return worth.bundle(job.way.outputs) + sum(_power(worth, job, power) for power in job.powers)
    if job.holding:
        return worth.upgrade(job.holding)
    if card.deck == "private technology":
        return 2 * worth.team(worth.game.pack.team[card.name])
    if card.terrain and not worth.has_room:
        return 0
    yearly = worth.yearly(card.faces[0]) + (_A_DIE_CARD_A_ROUND if {*card.run_powers} & DIE_STEPS.keys() else 0)
    once = worth.bundle(card.bonus) + sum(_power(worth, job, power) for power in card.when_gained)
    return yearly * worth.economies_left + once


def _power(worth: Appraisal, job: Job, power: Power) -> float:
    if power in _ALWAYS_WORTH_IT:
        return _PLENTY
    if power in DIE_STEPS:
        return max(_shifts(worth, DIE_STEPS[power]).values(), default=0)
    match power:
        case Power.COLONY:
            return worth.economies_left if worth.has_room else 0
        case Power.RELIC:
            return _A_RELIC + worth.economies_left
        case Power.PROJECT:
            return sum(worth.this_round(card.faces[0]) for card in caylion.cards_of_project(worth.game, job.card)[:2])
    return 0


def _shifts(worth: Appraisal, step: int) -> dict[str, float]:
    """What turning each die would gain this round."""
    game, seat = worth.game, worth.seat
    cards = unity.cards_by_face(game, seat)

    def income(dice: Counter[int]) -> float:
        return sum(worth.this_round(cards[face].face(count > 1)) for face, count in dice.items() if face in cards)

    now = Counter(game.players[seat].dice)
    return {
        option.value: income(now - Counter([int(option.value)]) + Counter([int(option.value) + step])) - income(now)
        for option in unity.shifts(game, seat, step)
        if not option.barred
    }


def _aim(worth: Appraisal, job: Job) -> Values:
    """The first of each choice, since they come best first, or the best die."""
    aim: Values = {field.key: field.offered()[0].value for field in powers.fields(worth.game, worth.seat, job.powers)}
    for power in job.powers:
        if power in DIE_STEPS and (gains := _shifts(worth, DIE_STEPS[power])):
            aim["target"] = max(gains, key=gains.__getitem__)
    return aim


def _payments(worth: Appraisal, job: Job, gain: float) -> Iterator[Values]:
    game = worth.game
    for tech in job.techs:
        if tech.lender is not None or gain > worth.yearly(game.face(tech)) * worth.economies_left / 2:
            yield {"tech": str(tech.id)}
    for price in job.affordable:
        for consumed in _worth_paying(worth, job, price, gain):
            yield {"way": str(job.prices.index(price)), "colonies": consumed, **_aim(worth, job)}


def _worth_paying(worth: Appraisal, job: Job, price: Price, gain: float) -> Iterator[list[str]]:
    """Each choice of colonies with which a price is below the gain."""
    game = worth.game
    paid = goods.payment(worth.held, price.cost) or Counter()
    lapsing = Counter({token: paid[token] for token in goods.ROUND_TOKENS})
    gain += worth.bundle(price.reward) - (worth.stock_now - worth.stock(worth.held - (paid - lapsing)))
    fuel = colonies.fuel(game, worth.seat, price.colonies, job.holding)
    for chosen in combinations([option.value for option in fuel.options], len(price.colonies)) if fuel else ():
        lost = sum(worth.yearly(game.face(game.held(worth.seat, colony))) for colony in chosen)
        if gain > (lost * worth.economies_left if game.support_used(worth.seat) <= game.support(worth.seat) else 0):
            yield list(chosen)
