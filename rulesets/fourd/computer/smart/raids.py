"""Invasions: which to make, and what to bid against an opponent whose earlier bids are known."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import accumulate

from rulesets.fourd.computer.smart.estate import Held
from rulesets.fourd.computer.smart.outlook import Outlook
from rulesets.fourd.computer.smart.realm import DOLLAR, Realm
from rulesets.fourd.computer.smart.trust import has_promised
from rulesets.fourd.content.edicts import Template
from rulesets.fourd.content.effects import Lasting
from rulesets.fourd.content.pack import Kind
from rulesets.fourd.phases.invasion import Invasion
from rulesets.kernel import Seat

WORTH_RAIDING = 0.4
WORTH_HELPING = 0.2
_ADRIFT = 2
_PLANETS_TRIED = 2
_HIGHEST_BID = 40
_BIDS_REMEMBERED = 6


@dataclass(frozen=True)
class Raid:
    defender: Seat
    planet: str
    bid: int
    chance: float
    profit: float
    """Net of the bid, of any new war, and of a lost vote or reward."""
    harm: float
    """What the defender should expect to lose, in points."""


def best_raid(outlook: Outlook, seat: Seat, defenders: Iterable[Seat], *, lawfully: bool = True) -> Raid | None:
    """Against someone at peace, it includes the war: one that is declared first, or else an illegal one."""
    raids = (raid for defender in defenders for raid in _raids(outlook, seat, defender, lawfully=lawfully))
    return max((raid for raid in raids if raid.profit > WORTH_RAIDING), key=lambda raid: raid.profit, default=None)


def open_to_attack(outlook: Outlook, seat: Seat) -> list[Seat]:
    """A new peace is honoured for the rest of its round, unless the other side has ended it."""
    game = outlook.game
    reconciled = set(game.empires[seat].peace_made_with) - outlook[seat].enemies
    spared = reconciled | _beaten(outlook, seat)
    return [other for other in game.others(seat) if other not in spared and not has_promised(game, seat, other)]


def _beaten(outlook: Outlook, seat: Seat) -> set[Seat]:
    """Whoever is last by far is left alone. Stripping them would pay, but would end their game."""
    *others, last = sorted(outlook.game.seats, key=lambda other: -outlook[other].prospect)
    is_adrift = outlook[last].prospect < outlook[others[-1]].prospect - _ADRIFT
    return {last} if is_adrift and last not in outlook.game.conceded and last not in outlook.grudges[seat] else set()


def lawful_profit(outlook: Outlook, seat: Seat, *, besides: Seat | None = None) -> float:
    """From the best invasion that the seat's present wars allow."""
    enemies = [other for other in open_to_attack(outlook, seat) if other in outlook[seat].enemies and other != besides]
    raid = best_raid(outlook, seat, enemies)
    return raid.profit if raid else 0


def cost_of_peace(outlook: Outlook, seat: Seat, enemy: Seat) -> float:
    """It costs an invasion only if no other enemy offers as good a one."""
    raid = best_raid(outlook, seat, [enemy]) if enemy in open_to_attack(outlook, seat) else None
    return max(0, raid.profit - lawful_profit(outlook, seat, besides=enemy)) if raid else 0


def threat(outlook: Outlook, invader: Seat, defender: Seat) -> float:
    raid = best_raid(outlook, invader, [defender])
    return raid.harm if raid else 0


def _raids(outlook: Outlook, seat: Seat, defender: Seat, *, lawfully: bool) -> Iterator[Raid]:
    mine, theirs = outlook[seat], outlook[defender]
    attack = mine.military + mine.bonus[Lasting.ATTACK]
    planets = sorted(theirs.of_kind(Kind.PLANET), key=lambda held: _appeal(outlook, held), reverse=True)
    committed = None
    for held in planets[:_PLANETS_TRIED]:
        gap = theirs.military + max(0, held.card.defense + theirs.bonus[Lasting.FORTIFY]) - attack
        if gap >= mine.money:
            continue
        committed = committed or _committed(outlook, seat, defender, lawfully=lawfully)
        won = _captured(committed, seat, defender, held.name)
        gap -= _backing(committed, won, seat, defender)
        prize, loss = committed.gain(seat, won), -committed.gain(defender, won)
        chances = _chances(_likely_defenses(outlook, defender, loss), gap, mine.money)
        profits = _profits(mine, chances, prize * _kept(outlook))
        bid = max(profits, key=profits.__getitem__)
        profit = profits[bid] + outlook.gain(seat, committed)
        if chances[bid]:
            yield Raid(defender, held.name, bid, chances[bid], profit, loss * chances[bid])


def _kept(outlook: Outlook) -> float:
    """A planet that was worth taking once may be taken again."""
    return 1 - 0.04 * min(5, outlook.horizon.incomes)


def _appeal(outlook: Outlook, held: Held) -> float:
    working = held.card.vp + DOLLAR * held.card.income * outlook.horizon.incomes if held.active else 0
    return working - DOLLAR * held.card.defense


def _committed(outlook: Outlook, seat: Seat, defender: Seat, *, lawfully: bool) -> Outlook:
    """Once the invasion is declared, whatever comes of it."""
    if defender not in outlook[seat].enemies:
        outlook = outlook.at_war(seat, defender, illegal=not lawfully)
    realm, rewards = outlook[seat], outlook.game.binding(Template.REWARD, seat)
    kept = tuple(edict for edict in realm.laws if edict not in rewards)
    return outlook.after({seat: replace(realm, laws=kept)}) if rewards else outlook


def _captured(outlook: Outlook, invader: Seat, defender: Seat, planet: str) -> Outlook:
    if loot := outlook[invader].bonus[Lasting.PLUNDER]:
        outlook = outlook.paying(defender, invader, loot)
    return outlook.handing(planet, defender, invader)


def _backing(before: Outlook, won: Outlook, invader: Seat, defender: Seat) -> int:
    """The invader's support from bystanders, less the defender's, if each helps the side that suits it."""
    backing = 0
    for seat in before.game.playing_others(invader):
        if seat != defender and abs(gain := before.gain(seat, won)) > WORTH_HELPING:
            strength = before[seat].support + pledge(before[seat], gain)
            backing += strength if gain > 0 else -strength
    return backing


def pledge(helper: Realm, stake: float) -> int:
    """A small share of what the helper has at stake, since its dollar will seldom be the one that decides."""
    return min(helper.money, int(0.15 * abs(stake) / DOLLAR))


def stake(outlook: Outlook, seat: Seat, invasion: Invasion) -> float:
    """What a seat gains if the planet falls. It is negative for those who want it to hold."""
    return outlook.gain(seat, _captured(outlook, *invasion.sides, invasion.planet))


def bid_profits(outlook: Outlook, seat: Seat, invasion: Invasion) -> tuple[dict[int, float], dict[int, float]]:
    """For each bid that a side could make, its profit and its chance of winning."""
    game, realm = outlook.game, outlook[seat]
    invader, defender = invasion.sides
    gap = invasion.total(game, defender) - invasion.total(game, invader)
    prize, loss = stake(outlook, invader, invasion), -stake(outlook, defender, invasion)
    if seat == invader:
        chances = _chances(_likely_defenses(outlook, defender, loss), gap, realm.money)
        return _profits(realm, chances, prize), chances
    chances = _chances(_likely_assaults(outlook, invader, prize, gap), -1, realm.money)
    return _profits(realm, chances, loss + DOLLAR * realm.bonus[Lasting.SALVAGE]), chances


def _likely_defenses(outlook: Outlook, defender: Seat, loss: float) -> Mapping[int, float]:
    guesses = [0, 0, *range(_most_worth_bidding(loss) + 1)]
    seen = {seat: empire.defenses for seat, empire in enumerate(outlook.game.empires)}
    return _belief(guesses, seen, defender, 0, outlook[defender].money)


def _likely_assaults(outlook: Outlook, invader: Seat, prize: float, gap: int) -> Mapping[int, float]:
    """What the defender would have to bid."""
    guesses = list(range(1, _most_worth_bidding(prize) + 2))
    seen = {seat: empire.assaults for seat, empire in enumerate(outlook.game.empires)}
    return _belief(guesses, seen, invader, -gap, outlook[invader].money - gap)


def _most_worth_bidding(points: float) -> int:
    return min(_HIGHEST_BID, max(0, round(0.6 * points / DOLLAR)))


def _belief(
    guesses: list[int], seen: Mapping[Seat, list[int]], bidder: Seat, low: int, high: int
) -> Mapping[int, float]:
    """A guess that each bid at this table has refined, and the bidder's own most of all."""
    weighted = [(guess, 1 / len(guesses)) for guess in guesses]
    for seat, bids in seen.items():
        weighted += [(bid, 0.35 if seat == bidder else 0.08) for bid in bids[-_BIDS_REMEMBERED:]]
    total = sum(weight for _, weight in weighted)
    belief = defaultdict[int, float](float)
    for bid, weight in weighted:
        belief[min(high, max(low, bid))] += weight / total
    return belief


def _chances(belief: Mapping[int, float], gap: int, money: int) -> dict[int, float]:
    """For each bid, the chance that it is more than `gap` above the other side's."""
    bids = range(max(0, min(money, _HIGHEST_BID, max(belief) + gap + 1)) + 1)
    at_nothing = sum(chance for theirs, chance in belief.items() if theirs + gap < 0)
    steps = [at_nothing, *(belief.get(bid - gap - 1, 0) for bid in bids[1:])]
    return dict(zip(bids, accumulate(steps), strict=True))


def _profits(realm: Realm, chances: Mapping[int, float], prize: float) -> dict[int, float]:
    whole = realm.cash(realm.money)
    useful = (bid for bid, chance in chances.items() if not bid or chance > chances[bid - 1])
    return {bid: chances[bid] * prize - whole + realm.cash(realm.money - bid) for bid in useful}
