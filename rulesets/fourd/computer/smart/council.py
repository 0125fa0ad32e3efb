"""Edicts: what each would do, who would vote for it, and which to propose."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from rulesets.fourd.computer.smart.outlook import Outlook, Plan, about
from rulesets.fourd.computer.smart.raids import lawful_profit
from rulesets.fourd.content.edicts import Edict, Template
from rulesets.fourd.content.effects import Lasting
from rulesets.fourd.content.pack import Kind
from rulesets.fourd.phases.council import voters
from rulesets.fourd.rules.edict_form import drafted
from rulesets.fourd.state import FourD
from rulesets.kernel import Move, Seat, Values, who

_WORTH_THE_FLOOR = 0.3
_TEMPTING = 0.05
_LONG_SHOT = 0.3
_CLEAR_LEAD = 1
_MOST_MONEY = 5
"""It asks for no more, even where nobody could stop it, since that would end the game for everyone else."""


class Bill:
    """An edict that a seat has proposed, with the table as it would leave it."""

    def __init__(self, outlook: Outlook, proposer: Seat, edict: Edict) -> None:
        self.outlook, self.proposer, self.edict = outlook, proposer, edict
        later = _enacted(outlook, edict)
        self.changes = {seat: later[seat].prospect - outlook[seat].prospect for seat in outlook.realms}
        fee = outlook[proposer].bonus[Lasting.LOBBY]
        self.later = later.after({proposer: later[proposer].paid(fee)}) if fee else later

    def gain(self, seat: Seat) -> float:
        disarmed = self.edict.template is Template.ARMISTICE and self.edict.covers(seat)
        return self.outlook.gain(seat, self.later) - (lawful_profit(self.outlook, seat) if disarmed else 0)

    def pleases(self, seat: Seat) -> bool:
        return seat == self.proposer or self.gain(seat) > self._bar(seat)

    @cached_property
    def excess(self) -> float:
        """How far it goes beyond reining in a leader, if it harms one player alone."""
        target = self.edict.subject
        if target is None or self.changes[target] >= 0:
            return 0
        runner_up = max(realm.prospect for seat, realm in self.later.realms.items() if seat != target)
        # An early lead may well be luck that will even out.
        slack = 0.5 + 0.25 * self.outlook.horizon.incomes
        return max(0, runner_up + slack - self.later[target].prospect)

    def _bar(self, seat: Seat) -> float:
        """The more an edict moves, the more it must offer: the next one of that size may be aimed at the voter."""
        size = max(map(abs, self.changes.values()))
        spite = 1 if self.proposer in self.outlook.grudges[seat] else 0
        return 0.05 + spite + self.excess + size * min(0.6, 0.1 * size) + 0.1 * max(0, self.changes[self.proposer])

    def reason(self, seat: Seat) -> str:
        """Why the seat should vote as `pleases` says."""
        mine = self.changes[seat]
        winner = max(self.changes, key=self.changes.__getitem__)
        loser = min(self.changes, key=self.changes.__getitem__)
        if seat == self.proposer:
            return "It is your own edict."
        if self.pleases(seat):
            if mine > 0:
                return f"It should gain you {about(mine)}, and does less for your chief rivals."
            return f"It costs {who(loser)} {about(-self.changes[loser])}, and they are a danger to you."
        if mine < -0.05:
            return f"It would cost you {about(-mine)}."
        if self.edict.template is Template.CUSTOM:
            return "The computer cannot weigh free words, so judge this one yourself."
        if self.proposer in self.outlook.grudges[seat]:
            return f"{who(self.proposer)} broke a promise to you, and this offers too little to forget it."
        if self.gain(seat) > _TEMPTING and self.excess:
            return f"{who(loser)} is not far enough ahead to deserve it, and you could be next."
        if self.gain(seat) > _TEMPTING:
            return "It moves too much for the little that it does for you, and you could be next."
        if self.changes[winner] > mine + 0.05:
            return f"It does more for {who(winner)} than for you."
        return "It does nothing for your place in the race."


def best_edict(outlook: Outlook, seat: Seat) -> Plan | None:
    """The edict with the most to gain, allowing for its chance of passing."""
    council = voters(outlook.game)
    if seat not in council:
        return None
    plans = []
    for values in _drafts(outlook, seat):
        bill = Bill(outlook, seat, drafted(outlook.game, values))
        if (gain := bill.gain(seat)) < _WORTH_THE_FLOOR:
            continue
        tempted = [voter for voter in council if voter == seat or bill.gain(voter) > _TEMPTING]
        if 2 * len(tempted) <= len(council):
            continue
        is_sure = 2 * sum(map(bill.pleases, tempted)) > len(council)
        target = bill.edict.subject
        if not is_sure and (target is None or outlook[target].prospect < outlook[seat].prospect + _CLEAR_LEAD):
            continue
        expected = gain if is_sure else gain * _boldness(outlook.game)
        if expected > _WORTH_THE_FLOOR:
            votes = f"{len(tempted)} of the {len(council)} voters would gain by it"
            reason = f"It would gain you {about(gain)} on the field, and {votes}."
            plans.append(Plan(Move(action="propose", values=values), reason, expected))
    return max(plans, key=lambda plan: plan.gain, default=None)


def _boldness(game: FourD) -> float:
    """The chance that this council passes what is to its advantage but goes too far, judging by its record."""
    chance = 0.8 * ((1 + game.edicts_passed) / (1 + game.edicts_passed + 2 * game.edicts_failed)) ** 2
    return chance if chance > _LONG_SHOT else 0


def _drafts(outlook: Outlook, seat: Seat) -> Iterator[Values]:
    game, left = outlook.game, outlook.horizon.incomes
    for rival in outlook.rivals(seat)[:2]:
        yield from _levies(outlook, seat, rival)
    yield {"template": "grant", "subject": str(seat), "amount": 3}
    for edict in game.edicts[-3:]:
        yield {"template": "repeal", "repeals": str(edict.number)}
    if game.wars:
        yield {"template": "armistice", "subject": "all"}
    if left and not outlook[seat].law(Template.DIVIDEND):
        yield {"template": "dividend", "subject": "all", "amount": 1}
    if not outlook[seat].law(Template.REWARD) and not outlook[seat].enemies:
        yield {"template": "reward", "subject": "all", "amount": 2, "span": "two" if left > 2 else "always"}


def _levies(outlook: Outlook, seat: Seat, rival: Seat) -> Iterator[Values]:
    theirs = outlook[rival]
    for amount in sorted({min(theirs.money, amount) for amount in (3, _MOST_MONEY)} - {0, 1}):
        yield {"template": "pay", "subject": str(rival), "amount": amount, "payee": str(seat)}
        yield {"template": "fine", "subject": str(rival), "amount": amount}
    if theirs.prospect > outlook[seat].prospect:
        spoils = [held for held in theirs.cards if held.card.deck != "homeworld" and held.card.kind != Kind.ESPIONAGE]
        spoils.sort(key=lambda held: theirs.without(held.name).prospect)
        for held in spoils[:2]:
            yield {"template": "handover", "subject": str(rival), "card": held.name, "payee": str(seat)}


def _enacted(outlook: Outlook, edict: Edict) -> Outlook:
    bound = list(filter(edict.covers, outlook.realms))
    match edict.template:
        case Template.PAY if edict.payee is not None:
            for payer in set(bound) - {edict.payee}:
                outlook = outlook.paying(payer, edict.payee, edict.amount)
            return outlook
        case Template.HANDOVER if edict.payee is not None:
            return outlook.handing(edict.card, bound[0], edict.payee)
        case Template.FINE | Template.GRANT:
            change = edict.amount if edict.template is Template.GRANT else -edict.amount
            return outlook.after({seat: outlook[seat].paid(change) for seat in bound})
        case Template.ARMISTICE:
            for seat in bound:
                outlook = outlook.disarmed(seat)
            return outlook
        case Template.REPEAL:
            kept = {
                seat: replace(realm, laws=tuple(law for law in realm.laws if edict.repeals not in (None, law.number)))
                for seat, realm in outlook.realms.items()
            }
            return outlook.after(kept)
    return outlook.after({seat: replace(outlook[seat], laws=(*outlook[seat].laws, edict)) for seat in bound})
