"""What the computer player thinks things are worth, in victory points. Every fact used here is public."""

from dataclasses import dataclass
from functools import cached_property

from rulesets.fourd.content.edicts import Template
from rulesets.fourd.content.effects import HOSTILE, Effect, Instant, Lasting
from rulesets.fourd.content.pack import Card, Kind, Source
from rulesets.fourd.phases.develop import eligible_victims, price
from rulesets.fourd.rules.instants import GAINS, times_paid
from rulesets.fourd.rules.scoring import points
from rulesets.fourd.state import FourD
from rulesets.kernel import Seat

DOLLAR = 1 / 3
_EACH_ROUND = {
    Lasting.INCOME: 0.33,
    Lasting.ATTACK: 0.2,
    Lasting.FORTIFY: 0.15,
    Lasting.PLUNDER: 0.12,
    Lasting.COLONIZE: 0.1,
    Lasting.RESEARCH: 0.08,
    Lasting.UNDERDOG: 0.07,
    Lasting.SALVAGE: 0.07,
    Lasting.BROKER: 0.06,
    Lasting.REBATE: 0.04,
    Lasting.LOBBY: 0.04,
    Lasting.SPYCRAFT: 0.02,
    Lasting.COUNTERSPY: 0.02,
    Lasting.ASSIST: 0.02,
}
_MILITARY_EACH_ROUND = 0.3


@dataclass(frozen=True)
class Raid:
    defender: Seat
    planet: str
    bid: int
    profit: float


@dataclass
class Appraisal:
    game: FourD

    @property
    def incomes_left(self) -> int:
        return self.game.options.rounds - self.game.round

    @cached_property
    def prospects(self) -> dict[Seat, float]:
        """Each seat's likely final score, if nothing more were won or lost."""
        game = self.game
        return {seat: points(game, seat) + DOLLAR * game.income(seat) * self.incomes_left for seat in game.seats}

    def leader(self, besides: Seat) -> Seat:
        return max(self.game.playing_others(besides) or self.game.others(besides), key=self.prospects.__getitem__)

    def rivalry(self, seat: Seat, other: Seat) -> float:
        """How much a point for `other` costs `seat`."""
        return 0.6 if other == self.leader(seat) else 0.6 / self.game.seat_count

    def benefit(self, seat: Seat, changes: dict[Seat, float]) -> float:
        return sum(gain if other == seat else -gain * self.rivalry(seat, other) for other, gain in changes.items())

    def holding(self, seat: Seat, card: str, active: bool) -> float:
        """A card in front of a seat. One that is inactive includes the profit from activating it."""
        printed = self.game.card(card)
        if printed.kind is Kind.EVENT:
            return self.once(seat, printed)
        if printed.kind is Kind.ESPIONAGE:
            return self.lasting(seat, printed) if active else max(0, self.activation(seat, card))
        if printed.kind is Kind.TECHNOLOGY:
            kept = 0.4
        elif self.game.options.active_planets_only:
            kept = 0
        else:
            kept = 2
        return kept + (self._working(seat, printed) if active else max(0, self.activation(seat, card)))

    def activation(self, seat: Seat, card: str) -> float:
        printed = self.game.card(card)
        if printed.kind is Kind.ESPIONAGE:
            victims = eligible_victims(self.game, seat, card)
            return max((self.espionage(seat, card, victim) for victim in victims), default=-1)
        return self._working(seat, printed) + self.once(seat, printed) - DOLLAR * price(self.game, seat, card).cost

    def espionage(self, seat: Seat, card: str, victim: Seat) -> float:
        printed = self.game.card(card)
        harm = -self.lasting(victim, printed) * self.rivalry(seat, victim)
        return harm + self.once(seat, printed, victim) - DOLLAR * price(self.game, seat, card, victim).cost

    def _working(self, seat: Seat, card: Card) -> float:
        if card.kind is Kind.TECHNOLOGY:
            return 0.6 + self.lasting(seat, card)
        yearly = DOLLAR * card.income + 0.03 * len(card.resources)
        for_colonizing = 2 if self.game.options.active_planets_only else 0
        return for_colonizing + yearly * self.incomes_left + self.lasting(seat, card)

    def lasting(self, seat: Seat, source: Source) -> float:
        game = self.game
        rounds = self.incomes_left
        if isinstance(source, Card) and source.rounds:
            rounds = min(rounds, source.rounds - 1)
        peace = 0.1 if game.enemies(seat) else 0.5
        rates = {
            **{kind: rate * (rounds + 1) for kind, rate in _EACH_ROUND.items()},
            # This round's income has already been paid.
            Lasting.INCOME: _EACH_ROUND[Lasting.INCOME] * rounds,
            Lasting.PEACE_INCOME: DOLLAR * rounds * peace,
            Lasting.WAR_INCOME: DOLLAR * rounds * (1 - peace),
            Lasting.VP_AT_PEACE: peace,
            Lasting.VP_AT_WAR: 1 - peace,
        }
        total = source.vp + source.military * _MILITARY_EACH_ROUND * (rounds + 1)
        for effect in source.lasting:
            if effect.kind in rates:
                total += rates[effect.kind] * effect.amount
            else:
                total += self._counted(seat, effect.kind) / effect.amount
        return total

    def _counted(self, seat: Seat, kind: Lasting) -> float:
        """How many of what a scoring card counts the seat should end with."""
        game = self.game
        if kind is Lasting.VP_PER_CASH:
            return 0.7 * game.empires[seat].money + self.incomes_left
        if kind is Lasting.VP_PER_RESOURCES:
            return len(game.own_resources(seat))
        held = game.held(seat, Kind.PLANET if kind is Lasting.VP_PER_PLANETS else Kind.TECHNOLOGY, active=True)
        return len(held) + 0.3 * self.incomes_left + 0.5

    def once(self, seat: Seat, card: Card, victim: Seat | None = None) -> float:
        if not card.instant:
            return 0
        target = self.leader(seat) if victim is None else victim
        total = 0.0
        for effect in card.instant:
            if effect.kind in HOSTILE:
                total += self._harm(seat, effect, target)
            else:
                total += self._gift(seat, effect)
        return total

    def _gift(self, seat: Seat, effect: Effect[Instant]) -> float:
        cash = DOLLAR * effect.amount
        match effect.kind:
            case kind if kind in GAINS:
                return cash * times_paid(self.game, seat, kind)
            case Instant.OTHERS_GAIN:
                return -cash
            case Instant.OTHERS_LOSE:
                return cash
            case Instant.FAME:
                return effect.amount
            case Instant.SURVEY:
                return 2.3
            case Instant.GRANT if self.game.held(seat, active=False):
                return 0.8
            case Instant.PURGE if self.game.held(seat, Kind.ESPIONAGE, active=True):
                return 1.5
        return 0

    def _harm(self, seat: Seat, effect: Effect[Instant], target: Seat) -> float:
        spite = self.rivalry(seat, target)
        loot = DOLLAR * min(effect.amount, self.game.empires[target].money)
        match effect.kind:
            case Instant.STEAL:
                return loot * (1 + spite)
            case Instant.LOSE:
                return loot * spite
            case Instant.SABOTAGE if self.game.held(target, Kind.TECHNOLOGY, active=True):
                return spite
            case Instant.REVOLT if len(self.game.held(target, Kind.PLANET, active=True)) > 1:
                return spite
        return 0

    def peace(self, seat: Seat) -> float:
        """How much better off a seat is at peace than at war."""
        game = self.game
        income = game.bonus(seat, Lasting.PEACE_INCOME) - game.bonus(seat, Lasting.WAR_INCOME)
        income += sum(edict.amount for edict in game.binding(Template.DIVIDEND, seat)[:1])
        at_end = game.bonus(seat, Lasting.VP_AT_PEACE) - game.bonus(seat, Lasting.VP_AT_WAR)
        return DOLLAR * income * self.incomes_left + at_end

    def planet(self, seat: Seat, owner: Seat, planet: str) -> float:
        """A planet that is easy to take is also easy to lose again."""
        held = self.holding(seat, planet, self.game.holding(owner, planet).active)
        if self.game.card(planet).defense >= 4:
            return held
        return held * (1 - min(0.3, 0.08 * self.incomes_left))

    def best_raid(self, seat: Seat) -> Raid | None:
        """The invasion that should pay best, if the defender bids anything up to what the planet is worth."""
        game = self.game
        attack = game.military(seat) + game.bonus(seat, Lasting.ATTACK)
        money = game.empires[seat].money
        forfeit = sum(edict.amount for edict in game.binding(Template.REWARD, seat))
        first_war = 0 if game.enemies(seat) else 0.5 * self.peace(seat)
        raids = []
        for defender in game.others(seat):
            toll = forfeit + (0 if game.war(seat, defender) else 0.4 + first_war)
            for holding in game.held(defender, Kind.PLANET):
                prize = self.planet(seat, defender, holding.card)
                resistance = min(game.empires[defender].money, int(2 * prize))
                prize = prize * (1 + self.rivalry(seat, defender) / 2) + DOLLAR * game.bonus(seat, Lasting.PLUNDER)
                gap = game.military(defender) + game.defense(defender, holding.card) - attack
                for bid in range(max(0, gap + 1), min(money, max(0, gap + 1 + resistance)) + 1):
                    chance = min(1, (bid - gap) / (resistance + 1))
                    raids.append(Raid(defender, holding.card, bid, chance * prize - DOLLAR * bid - toll))
        return max((raid for raid in raids if raid.profit > 0.4), key=lambda raid: raid.profit, default=None)
