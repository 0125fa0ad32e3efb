"""The basic computer player."""

from collections.abc import Iterator
from functools import cached_property

from rulesets.fourd.computer.appraisal import DOLLAR, Appraisal
from rulesets.fourd.computer.lobbying import best_deal, best_edict, deal_gain, favours
from rulesets.fourd.content.edicts import Template
from rulesets.fourd.content.effects import HOSTILE, Instant, Lasting
from rulesets.fourd.content.pack import Kind
from rulesets.fourd.phases.council import Ballot, TakeTheFloor
from rulesets.fourd.phases.delegate import JointBallot
from rulesets.fourd.phases.develop import Activate, eligible_victims
from rulesets.fourd.phases.discover import BidForFirst, Pick
from rulesets.fourd.phases.dominate import Invade
from rulesets.fourd.phases.invasion import Battle, CallForHelp, Invasion, OfferHelp, support
from rulesets.fourd.phases.peace import AnswerPeace
from rulesets.fourd.phases.species import SpeciesDeal
from rulesets.fourd.phases.trade import MONEY, MakeDeal, Trade
from rulesets.fourd.rules.brisk import AllAtOnce
from rulesets.fourd.rules.instants import Happen
from rulesets.fourd.state import FourD
from rulesets.kernel import Agent, Ask, Choice, Move, Question, Seat, move, read


class Emperor(Agent[FourD]):
    """Takes what scores most, invades where it should pay, and votes and spies against the leader."""

    @cached_property
    def worth(self) -> Appraisal:
        return Appraisal(self.game)

    @property
    def money(self) -> int:
        return self.game.empires[self.seat].money

    def answers(self, question: Question[FourD], ask: Ask) -> Iterator[Move]:
        turn = question.turn(self.seat) if isinstance(question, AllAtOnce) else question
        yield from self._building(turn, ask)
        yield from self._contending(turn)

    def _building(self, question: Question[FourD], ask: Ask) -> Iterator[Move]:
        worth, seat = self.worth, self.seat
        match question:
            case SpeciesDeal() as deal if deal.keeper != seat and read.number(deal.terms, "amount") > 0:
                yield move("accept")
            case BidForFirst():
                yield move("bid", amount=self._bid_for_first())
            case Pick():
                yield move("pick", card=self._ranked_row()[0])
            case Happen() as effect:
                yield self._target(effect, ask)
            case MakeDeal():
                if offer := best_deal(worth, seat):
                    yield offer
            case Trade() as deal:
                yield from self._reply(deal)
            case Activate():
                yield from self._activations()

    def _contending(self, question: Question[FourD]) -> Iterator[Move]:
        worth, seat = self.worth, self.seat
        match question:
            case TakeTheFloor():
                yield from self._speeches()
            case Ballot() as ballot if favours(worth, seat, ballot.put.edict):
                yield move("vote", choice="accept")
            case JointBallot(motions=motions):
                numbered = enumerate(motions, 1)
                ayes = [str(number) for number, motion in numbered if favours(worth, seat, motion.edict)]
                yield move("accept", edicts=ayes)
            case AnswerPeace(suitor=suitor) if self._wants_peace(suitor):
                yield move("agree")
            case Invade() if raid := worth.best_raid(seat):
                yield move("invade", player=str(raid.defender), planet=raid.planet)
            case CallForHelp(invasion=invasion) if seat == invasion.defender and self._expects_help():
                yield move("anyone")
            case OfferHelp(invasion=invasion):
                yield from self._help(invasion)
            case Battle(invasion=invasion):
                yield move("bid", amount=self._battle_bid(invasion))

    def dares(self, move: Move, warning: str) -> bool:
        """The price of an invasion is already counted. An edict is never broken for less, nor by a caretaker."""
        if move.action != "invade" or self.seat in self.game.caretaken:
            return False
        starts_war = not self.game.war(self.seat, read.seat(move.values, "player"))
        return not (starts_war and self.game.binding(Template.TRUCE, self.seat))

    def asides(self, question: Question[FourD]) -> Iterator[Move]:
        """Orders for the round go in with the bid, and the invasion's with its declaration."""
        worth, seat = self.worth, self.seat
        turn = question.turn(seat) if isinstance(question, AllAtOnce) else question
        if isinstance(turn, BidForFirst):
            yield move("rank", cards=self._ranked_row())
            yield self._shopping()
            yield move("ahead", turns=self._idle_turns())
            yield self._defense()
        elif isinstance(turn, Invade) and (raid := worth.best_raid(seat)):
            yield move("storm", amount=self._varied(raid.bid))
        elif isinstance(turn, TakeTheFloor) and worth.peace(seat) > 0:
            for enemy in filter(self._wants_peace, self.game.enemies(seat)):
                yield move("peace", player=str(enemy))

    def _ranked_row(self) -> list[str]:
        return sorted(self.game.row, key=lambda card: -self.worth.holding(self.seat, card, False))

    def _bid_for_first(self) -> int:
        """Part of what first pick gains over a middling one. Only a unique bid wins, so it must vary."""
        values = [self.worth.holding(self.seat, card, False) for card in self._ranked_row()] or [0]
        edge = (values[0] - values[(len(values) - 1) // 2]) / DOLLAR
        most = edge * (0.3 if self.game.options.all_pay else 0.7) + self.game.bonus(self.seat, Lasting.REBATE)
        return self.rng.randint(0, max(0, min(round(most), self.money // 2)))

    def _wanted(self, cards: list[str]) -> list[str]:
        profits = {card: self.worth.activation(self.seat, card) for card in cards}
        return sorted((card for card in cards if profits[card] > 0.05), key=lambda card: -profits[card])

    def _inactive(self) -> list[str]:
        return [holding.card for holding in self.game.held(self.seat, active=False)]

    def _activations(self) -> Iterator[Move]:
        for card in self._wanted(self._inactive()):
            if self.game.card(card).kind is Kind.ESPIONAGE:
                victims = eligible_victims(self.game, self.seat, card)
                victim = max(victims, key=lambda rival: self.worth.espionage(self.seat, card, rival))
                yield move("activate", card=card, victim=str(victim))
            else:
                yield move("activate", card=card)

    def _shopping(self) -> Move:
        offered = [card for card in self.game.row if self.game.card(card).kind is not Kind.EVENT]
        return move("shop", cards=self._wanted(self._inactive() + offered), victim=str(self.worth.leader(self.seat)))

    def _idle_turns(self) -> list[str]:
        worth, seat = self.worth, self.seat
        idle = {
            "deal": not best_deal(worth, seat),
            "edict": not any(self._speeches()),
            "invasion": not worth.best_raid(seat) and worth.incomes_left > 0,
            "tie": True,
            "wars": True,
            "help": not support(self.game, seat),
        }
        return [turn for turn, passing in idle.items() if passing]

    def _defense(self) -> Move:
        """Unpredictable, or an invader would always bid exactly enough."""
        planets = self.game.held(self.seat, Kind.PLANET)
        stake = min((self.worth.planet(self.seat, self.seat, planet.card) for planet in planets), default=0)
        call = "anyone" if self._expects_help() else "alone"
        return move("defend", amount=self.rng.randint(0, int(2.5 * stake)), call=call)

    def _expects_help(self) -> bool:
        return any(support(self.game, other) for other in self.game.playing_others(self.seat))

    def _varied(self, bid: int) -> int:
        return max(0, min(self.money, bid + self.rng.choice((0, 0, 1))))

    def _battle_bid(self, invasion: Invasion) -> int:
        attack, defense = (invasion.total(self.game, side) for side in invasion.sides)
        stake = self.worth.planet(self.seat, invasion.defender, invasion.planet)
        if self.seat == invasion.defender:
            bid = self.rng.randint(0, int(2.5 * stake)) + max(0, attack - defense)
        else:
            resistance = min(self.game.empires[invasion.defender].money, int(2 * stake))
            bid = self._varied(defense - attack + 1 + resistance)
            if attack + bid <= defense:
                return 0
        return min(bid, self.money, invasion.sure_bid(self.game, self.seat))

    def _help(self, invasion: Invasion) -> Iterator[Move]:
        """Support costs nothing, so it goes to whichever side is behind."""
        behind = min(invasion.sides, key=self.worth.prospects.__getitem__)
        if support(self.game, self.seat):
            yield move("help", side=str(behind), amount=0)

    def _speeches(self) -> Iterator[Move]:
        raid = self.worth.best_raid(self.seat)
        own_seat = self.seat not in self.game.caretaken
        if raid and own_seat and self.worth.incomes_left and not self.game.war(self.seat, raid.defender):
            yield move("war", player=str(raid.defender))
        if proposal := best_edict(self.worth, self.seat):
            yield proposal

    def _wants_peace(self, enemy: Seat) -> bool:
        raid = self.worth.best_raid(self.seat)
        return self.worth.peace(self.seat) >= 0 and not (raid and raid.defender == enemy)

    def _reply(self, deal: Trade) -> Iterator[Move]:
        gives, gets = read.amounts(deal.terms, "get"), read.amounts(deal.terms, "give")
        gain = deal_gain(self.worth, self.seat, deal.maker, gives, gets)
        if gain > 0:
            yield move("accept")
        elif gain > -2:
            balance = gets.get(MONEY, 0) - gives.get(MONEY, 0) + int(-gain / DOLLAR) + 1
            yield move("counter", give={**gives, MONEY: max(0, -balance)}, get={**gets, MONEY: max(0, balance)})

    def _target(self, effect: Happen, ask: Ask) -> Move:
        if effect.kind in HOSTILE and effect.victim is None:
            return move("choose", target=str(self.worth.leader(self.seat)))
        field = next(ask.actions[0].fields({}))
        assert isinstance(field, Choice)
        owner = effect.victim if effect.victim is not None and effect.kind in HOSTILE else self.seat
        sign = -1 if effect.kind is Instant.PURGE else 1
        best = max(field.offered(), key=lambda card: sign * self.worth.holding(owner, card.value, True))
        return move("choose", target=best.value)
