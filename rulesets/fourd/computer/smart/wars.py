"""Choosing between an edict, a war and peace, and what to do when an invasion comes."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from rulesets.fourd.computer.smart.council import best_edict
from rulesets.fourd.computer.smart.outlook import Outlook, Plan, about
from rulesets.fourd.computer.smart.raids import (
    WORTH_HELPING,
    Raid,
    best_raid,
    bid_profits,
    cost_of_peace,
    open_to_attack,
    pledge,
    stake,
    threat,
)
from rulesets.fourd.computer.smart.trust import has_promised
from rulesets.fourd.content.edicts import Template
from rulesets.fourd.phases.dominate import Invade
from rulesets.fourd.phases.invasion import Invasion
from rulesets.kernel import Seat, move, who

_REPRISAL = 0.25
"""The chance that an enemy makes an invasion which it would not have made at peace."""
_WORTH_SUING, _WORTH_AGREEING = 0.3, -0.2
_BID_NOISE = 0.12
"""Bids whose profits differ by about this many points are mixed, so that an opponent cannot count on one."""


@dataclass(frozen=True)
class WarRoom:
    """If it is `lawful`, it considers nothing that would draw a warning."""

    outlook: Outlook
    seat: Seat
    lawful: bool

    def speeches(self) -> Iterator[Plan]:
        edict = best_edict(self.outlook, self.seat)
        war = self._war(self._at_peace())
        yield from sorted((plan for plan in (war, edict) if plan), key=lambda plan: -plan.gain)
        yield Plan(move("pass"), "No edict that helps you would pass, and no new war would pay.")

    def reactions(self, sides: list[Seat]) -> Iterator[Plan]:
        ahead = [side for side in sides if self.outlook[side].prospect > self.outlook[self.seat].prospect]
        if war := self._war([side for side in self._at_peace() if side in ahead]):
            yield war
        yield Plan(
            move("pass"), "Joining would let them invade you lawfully, and is worth that only to rob someone ahead."
        )

    def _at_peace(self) -> list[Seat]:
        if self.outlook.game.binding(Template.TRUCE, self.seat):
            return []
        return [other for other in self._targets() if other not in self.outlook[self.seat].enemies]

    def _targets(self) -> list[Seat]:
        if self.lawful and self.outlook.game.binding(Template.REWARD, self.seat):
            return []
        return open_to_attack(self.outlook, self.seat)

    def _war(self, targets: list[Seat]) -> Plan | None:
        raid = best_raid(self.outlook, self.seat, targets)
        if raid is None:
            return None
        gain = raid.profit - _REPRISAL * threat(self.outlook, raid.defender, self.seat)
        if not self._has_invasion_left():
            # By next round much will have changed, and the war could be declared then.
            gain = gain / 2 - 0.5 if self.outlook.horizon.incomes else 0
        elif anyway := self._raid():
            gain -= anyway.profit
        price = f"about ${raid.bid}" if raid.bid else "nothing"
        reason = f"War makes it lawful to invade {who(raid.defender)}'s {raid.planet}, which should fall for {price}."
        return Plan(move("war", player=str(raid.defender)), reason, gain) if gain > 0.2 else None

    def _has_invasion_left(self) -> bool:
        game = self.outlook.game
        return game.phase != "dominate" or any(turn.seat == self.seat for turn in game.pending(Invade))

    def _raid(self) -> Raid | None:
        """The best with no declaration first. An Illegal War is priced by the councils that it would cost."""
        enemies, game = self.outlook[self.seat].enemies, self.outlook.game
        barred = self.lawful or (game.binding(Template.TRUCE, self.seat) and self.outlook.horizon.incomes)
        targets = [other for other in self._targets() if other in enemies or not barred]
        return best_raid(self.outlook, self.seat, targets, lawfully=False)

    def invasions(self) -> Iterator[Plan]:
        if raid := self._raid():
            odds = f"about ${raid.bid} should take {raid.planet}" if raid.bid else f"{raid.planet} should fall for $0"
            reason = f"Going by their strength and purse, {odds}, which gains you {about(raid.profit)}."
            yield Plan(move("invade", player=str(raid.defender), planet=raid.planet), reason)
        yield Plan(move("pass"), self._why_stay_home())

    def _why_stay_home(self) -> str:
        if rewards := self.outlook.game.binding(Template.REWARD, self.seat):
            return f"Invading would forfeit your {rewards[0].amount} VP under {rewards[0].label}."
        if not self.outlook[self.seat].enemies:
            return "You are at war with nobody, so any invasion would be an Illegal War."
        return "No planet that you may take is worth what it would cost."

    def peace_gain(self, enemy: Seat) -> float:
        outlook, seat = self.outlook, self.seat
        safety = _REPRISAL * threat(outlook, enemy, seat)
        return outlook.gain(seat, outlook.at_peace(seat, enemy)) + safety - cost_of_peace(outlook, seat, enemy)

    def peace_offers(self) -> Iterator[Seat]:
        """The enemies with whom peace would pay, and who have cause to agree."""
        for enemy in sorted(self.outlook[self.seat].enemies - self.outlook.grudges[self.seat]):
            is_forgiven = self.seat not in self.outlook.grudges[enemy]
            theirs = WarRoom(self.outlook, enemy, lawful=False)
            if is_forgiven and theirs.peace_gain(self.seat) > _WORTH_AGREEING and self.peace_gain(enemy) > _WORTH_SUING:
                yield enemy

    def peace_reply(self, suitor: Seat) -> Iterator[Plan]:
        if suitor in self.outlook.grudges[self.seat]:
            yield Plan(move("refuse"), f"{who(suitor)} broke a promise to you, so their peace is worth little.")
        if self.peace_gain(suitor) > _WORTH_AGREEING:
            yield Plan(move("agree"), "You have nothing to gain from this war.")
        if self.seat in self.outlook[suitor].wronged:
            yield Plan(move("refuse"), f"While this war lasts, {who(suitor)} has no vote.")
        yield Plan(move("refuse"), "The war is worth more to you than peace would be.")

    def help(self, invasion: Invasion) -> Iterator[Plan]:
        realm, gain = self.outlook[self.seat], stake(self.outlook, self.seat, invasion)
        side, against = invasion.sides if gain > 0 else reversed(invasion.sides)
        bid = pledge(realm, gain)
        is_free = side in invasion.invited[self.seat] and not has_promised(self.outlook.game, self.seat, against)
        if is_free and abs(gain) > WORTH_HELPING and (realm.support or bid):
            reason = f"{who(against)} is the greater danger to you, and you add {realm.support + bid} against them."
            yield Plan(move("help", side=str(side), amount=bid), reason)
        yield Plan(move("pass"), "You have too little at stake here, or too little to add.")

    def bid(self, invasion: Invasion, rng: Random) -> Plan:
        profits, chances = bid_profits(self.outlook, self.seat, invasion)
        best = max(profits.values())
        close = {bid: profit for bid, profit in profits.items() if profit > best - 3 * _BID_NOISE}
        (bid,) = rng.choices(list(close), [math.exp((profit - best) / _BID_NOISE) for profit in close.values()])
        if bid >= invasion.sure_bid(self.outlook.game, self.seat):
            reason = f"${bid} wins whatever they bid."
        elif not bid and chances[0] < 0.3:
            reason = "A bid that was likely to win would cost more than you have or than the planet is worth."
        else:
            reason = f"${bid} should win about {min(9, round(10 * chances[bid]))} times in 10, and more would not pay."
        return Plan(move("bid", amount=bid), reason)
