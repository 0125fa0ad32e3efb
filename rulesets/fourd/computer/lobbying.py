"""The computer player's view of edicts and deals: what each would do to everyone's score."""

from collections import defaultdict
from collections.abc import Iterator

from rulesets.fourd.computer.appraisal import DOLLAR, Appraisal
from rulesets.fourd.content.edicts import Edict, Template
from rulesets.fourd.content.effects import Lasting
from rulesets.fourd.content.pack import Kind
from rulesets.fourd.phases.council import voters
from rulesets.fourd.phases.trade import LOAN, MONEY, PEACE
from rulesets.fourd.rules.edict_form import drafted
from rulesets.kernel import Move, Seat, move

_WORTH_THE_FLOOR = 0.5
_WORTH_OFFERING = 0.15


def favours(worth: Appraisal, seat: Seat, edict: Edict) -> bool:
    return worth.benefit(seat, _effects(worth, edict)) > 0.05


def best_edict(worth: Appraisal, seat: Seat) -> Move | None:
    """The most useful edict that a council of like minds would pass."""
    council = voters(worth.game)
    if seat not in council:
        return None
    best = None
    most = _WORTH_THE_FLOOR
    for values in _drafts(worth, seat):
        edict = drafted(worth.game, values)
        gain = worth.benefit(seat, _effects(worth, edict))
        if gain > most and 2 * sum(favours(worth, voter, edict) for voter in council) > len(council):
            best, most = Move(action="propose", values=values), gain
    return best


def _drafts(worth: Appraisal, seat: Seat) -> Iterator[dict[str, str | int]]:
    game = worth.game
    leader = worth.leader(seat)
    if worth.prospects[leader] > worth.prospects[seat] + 4:
        yield {"template": "pay", "subject": str(leader), "amount": 3, "payee": str(seat)}
    for edict in game.edicts:
        yield {"template": "repeal", "repeals": str(edict.number)}
    if game.wars:
        yield {"template": "armistice", "subject": "all"}
    if worth.incomes_left and not game.binding(Template.DIVIDEND, seat):
        yield {"template": "dividend", "subject": "all", "amount": 1}


def _effects(worth: Appraisal, edict: Edict) -> dict[Seat, float]:
    game = worth.game
    changes = defaultdict[Seat, float](float)
    if edict.template is Template.REPEAL:
        for repealed in (enacted for enacted in game.edicts if edict.repeals in (None, enacted.number)):
            for seat, gain in _effects(worth, repealed).items():
                changes[seat] -= gain
        return changes
    if edict.template in (Template.PAY, Template.HANDOVER, Template.FINE, Template.GRANT):
        return _transfers(worth, edict)
    rounds = min(edict.last_round or game.options.rounds, game.options.rounds) - game.round
    for seat in filter(edict.covers, game.seats):
        money = game.empires[seat].money
        at_war = bool(game.enemies(seat))
        match edict.template:
            case Template.REWARD:
                changes[seat] += max(0, edict.amount - 0.5 * rounds)
            case Template.DIVIDEND:
                changes[seat] += DOLLAR * edict.amount * rounds * (0.1 if at_war else 0.7)
            case Template.CAP:
                changes[seat] -= DOLLAR * max(0, money + game.income(seat) * min(rounds, 2) - edict.amount)
            case Template.ARMISTICE if at_war:
                changes[seat] += worth.peace(seat) + (0.5 if game.penalized(seat) else 0)
            case Template.SHARE:
                changes[seat] += 0.1 * rounds
            case Template.EMBARGO | Template.BAN | Template.TRUCE:
                changes[seat] -= 0.1
    return changes


def _transfers(worth: Appraisal, edict: Edict) -> dict[Seat, float]:
    game = worth.game
    changes = defaultdict[Seat, float](float)
    for seat in filter(edict.covers, game.seats):
        if edict.template is Template.GRANT:
            changes[seat] += DOLLAR * edict.amount
            continue
        lost = gained = DOLLAR * min(game.empires[seat].money, edict.amount)
        for holding in game.held(seat):
            if holding.card == edict.card and edict.payee is not None:
                lost, gained = (worth.holding(owner, holding.card, holding.active) for owner in (seat, edict.payee))
        changes[seat] -= lost
        if edict.payee is not None:
            changes[edict.payee] += gained
    return changes


def deal_gain(worth: Appraisal, seat: Seat, other: Seat, gives: dict[str, int], gets: dict[str, int]) -> float:
    """Promises bind nobody, so they count for nothing."""

    def gain(me: Seat, them: Seat, out: dict[str, int], back: dict[str, int]) -> float:
        game = worth.game
        total = _goods(worth, me, them, back) - _goods(worth, me, me, out)
        if game.empires[me].last_deal_round != game.round:
            total += DOLLAR * game.bonus(me, Lasting.BROKER)
        if PEACE in {*out, *back} and len(game.enemies(me)) == 1:
            total += worth.peace(me)
        return total

    return gain(seat, other, gives, gets) - worth.rivalry(seat, other) * gain(other, seat, gets, gives)


def _goods(worth: Appraisal, seat: Seat, owner: Seat, items: dict[str, int]) -> float:
    game = worth.game
    total = 0.0
    held = {holding.card: holding.active for holding in game.held(owner)}
    for item, count in items.items():
        if item == MONEY:
            total += DOLLAR * count
        elif item in held:
            total += worth.holding(seat, item, held[item])
        elif item.startswith(LOAN) and owner != seat and item.removeprefix(LOAN) not in game.resources(seat):
            waiting = game.held(seat, Kind.TECHNOLOGY, active=False)
            total += DOLLAR * sum(item.removeprefix(LOAN) in game.card(holding.card).resources for holding in waiting)
    return total


def best_deal(worth: Appraisal, seat: Seat) -> Move | None:
    """Buy or sell a card that the buyer can use better, at a price that suits both."""
    game = worth.game
    best = None
    most = _WORTH_OFFERING
    for other in game.playing_others(seat):
        offers: list[tuple[dict[str, int], dict[str, int]]] = []
        for seller, buyer in ((seat, other), (other, seat)):
            for holding in game.held(seller):
                low = worth.holding(seller, holding.card, holding.active)
                high = worth.holding(buyer, holding.card, holding.active)
                asking = round((low + high) / 2 / DOLLAR)
                if high > low + 0.3 and 0 < asking <= game.empires[buyer].money:
                    card, cash = {holding.card: 1}, {MONEY: asking}
                    offers.append((card, cash) if seller == seat else (cash, card))
        if game.bonus(seat, Lasting.BROKER) > 1 and game.empires[seat].money:
            offers.append(({MONEY: 1}, {}))
        for gives, gets in offers:
            gain = deal_gain(worth, seat, other, gives, gets)
            if gain > most and deal_gain(worth, other, seat, gets, gives) > 0:
                best, most = move("offer", partner=str(other), give=gives, get=gets), gain
    return best
