"""The smart computer player."""

from collections.abc import Iterator
from functools import cached_property

from rulesets.fourd.computer.agent import Emperor
from rulesets.fourd.computer.smart import cards, trust
from rulesets.fourd.computer.smart.bargains import Market
from rulesets.fourd.computer.smart.council import Bill
from rulesets.fourd.computer.smart.outlook import Outlook, Plan, about
from rulesets.fourd.computer.smart.realm import DOLLAR
from rulesets.fourd.computer.smart.wars import WarRoom
from rulesets.fourd.content.effects import Lasting
from rulesets.fourd.phases.council import Argue, Ballot, Motion, TakeTheFloor
from rulesets.fourd.phases.delegate import JointBallot
from rulesets.fourd.phases.develop import Activate
from rulesets.fourd.phases.discover import BidForFirst, Nominate, Pick
from rulesets.fourd.phases.dominate import Invade
from rulesets.fourd.phases.invasion import Battle, CallForHelp, OfferHelp
from rulesets.fourd.phases.peace import AnswerPeace
from rulesets.fourd.phases.species import ChooseSpecies, PickSpecies, PressClaim, SpeciesDeal
from rulesets.fourd.phases.trade import MakeDeal, Trade
from rulesets.fourd.rules.brisk import AllAtOnce
from rulesets.fourd.rules.instants import Happen
from rulesets.fourd.rules.war import ReactToWar
from rulesets.fourd.state import FourD
from rulesets.kernel import Agent, Ask, Move, Question, listed, move


class Strategist(Agent[FourD]):
    """Plays for its lead over the field, keeps its word, and remembers who did not."""

    basic = Emperor

    _latest: Plan | None = None

    @cached_property
    def outlook(self) -> Outlook:
        return Outlook.of(self.game)

    @cached_property
    def war_room(self) -> WarRoom:
        return WarRoom(self.outlook, self.seat, lawful=self.advising)

    def answers(self, question: Question[FourD], ask: Ask) -> Iterator[Move]:
        turn = question.turn(self.seat) if isinstance(question, AllAtOnce) else question
        for plans in (self._founding, self._building, self._contending):
            for plan in plans(turn):
                self._latest = plan
                yield plan.move

    def why(self, question: Question[FourD], move: Move) -> str:
        if self._latest and self._latest.move == move:
            return self._latest.reason
        return "The computer cannot judge this, so it gives the answer that silence would."

    def dares(self, move: Move, warning: str) -> bool:
        """An invasion's price is already counted. A counter-offer is warned of what it leaves out, which is meant."""
        return move.action in ("invade", "counter")

    def asides(self, question: Question[FourD]) -> Iterator[Move]:
        turn = question.turn(self.seat) if isinstance(question, AllAtOnce) else question
        if isinstance(turn, BidForFirst):
            yield from trust.verdicts(self.game, self.seat)
        elif isinstance(turn, MakeDeal):
            for enemy in self.war_room.peace_offers():
                yield move("peace", player=str(enemy))

    def _founding(self, question: Question[FourD]) -> Iterator[Plan]:
        match question:
            case ChooseSpecies() | PickSpecies():
                yield Plan(move("any"), "The species are about level, so any will do.")
            case PressClaim():
                yield Plan(move("hold"), "Holding out costs nothing, and the lot may fall to you.")
            case SpeciesDeal() as deal if deal.keeper != self.seat and deal.amount > 0:
                yield Plan(move("accept"), "Another species will do as well, and you are paid to take one.")
            case SpeciesDeal():
                yield Plan(move("decline"), "The lot gives you the same chance for nothing.")

    def _building(self, question: Question[FourD]) -> Iterator[Plan]:
        seat = self.seat
        match question:
            case BidForFirst():
                yield self._bid_for_first()
            case Nominate():
                yield Plan(move("lot"), "Nobody has cause to give way, so the lot is quickest.")
            case Pick():
                card, gain = cards.ranked_row(self.outlook, seat)[0]
                yield Plan(move("pick", card=card), f"{card} should gain you {about(gain)}, the most of any card left.")
            case Happen() as effect:
                yield cards.best_target(self.outlook, effect)
            case MakeDeal():
                if offer := Market(self.outlook).best_offer(seat, self.rng):
                    yield offer
                yield Plan(move("pass"), "The computer sees no deal that would suit both sides.")
            case Trade() as deal:
                yield from Market(self.outlook).replies(deal)
            case Activate():
                yield from cards.activations(self.outlook, seat)
                yield Plan(move("done"), "Nothing that is left would repay its price, and every $3 is a point.")

    def _contending(self, question: Question[FourD]) -> Iterator[Plan]:
        match question:
            case TakeTheFloor():
                yield from self.war_room.speeches()
            case Argue():
                yield Plan(move("call"), "Once you have made your case in the channel, nothing is left but the vote.")
            case Ballot(put=motion):
                bill = Bill(self.outlook, motion.proposer, motion.edict)
                choice = "accept" if bill.pleases(self.seat) else "deny"
                yield Plan(move("vote", choice=choice), bill.reason(self.seat))
            case JointBallot(motions=motions):
                yield self._joint_vote(motions)
            case ReactToWar(sides=sides):
                yield from self.war_room.reactions(sides)
            case AnswerPeace(suitor=suitor):
                yield from self.war_room.peace_reply(suitor)
            case Invade():
                yield from self.war_room.invasions()
            case CallForHelp():
                yield Plan(move("anyone"), "Asking costs nothing, and nobody can help a side that has not asked.")
            case OfferHelp(invasion=invasion):
                yield from self.war_room.help(invasion)
            case Battle(invasion=invasion):
                yield self.war_room.bid(invasion, self.rng)

    def _bid_for_first(self) -> Plan:
        """Part of what first pick gains over a later one. Only a unique bid wins, so it must vary."""
        row, realm = cards.ranked_row(self.outlook, self.seat), self.outlook[self.seat]
        if len(row) < 2:
            return Plan(move("bid", amount=0), "There is nothing to choose between.")
        (best, most), later = row[0], [gain for _, gain in row[1 : self.game.seat_count]] or [0]
        edge = most - sum(later) / len(later)
        limit = edge / DOLLAR * (0.3 if self.game.options.all_pay else 0.5) + realm.bonus[Lasting.REBATE]
        highest = max(0, min(round(limit), realm.money // 2))
        bid = self.rng.randint(0, highest)
        if not bid:
            return Plan(move("bid", amount=0), "Everyone gets a card, and first pick is not worth paying for here.")
        return Plan(move("bid", amount=bid), f"{best} is worth {about(edge)} more to you than a later pick would be.")

    def _joint_vote(self, motions: list[Motion]) -> Plan:
        """They take effect in order, so each is judged as if those already accepted had passed."""
        outlook, ayes = self.outlook, []
        for number, motion in enumerate(motions, 1):
            bill = Bill(outlook, motion.proposer, motion.edict)
            if bill.pleases(self.seat):
                outlook = bill.later
                ayes.append(str(number))
        if not ayes:
            return Plan(move("deny"), "None of them does enough for your place in the race.")
        return Plan(move("accept", edicts=ayes), f"Only {listed(ayes)} would improve your place in the race.")
