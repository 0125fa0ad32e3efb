"""What a card or an agenda would do to each player, read from its effects with their real amounts and targets."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from rulesets.kernel import Seat
from rulesets.ti3.cards import targets
from rulesets.ti3.cards.adjectives import ship
from rulesets.ti3.cards.playing import Resolve
from rulesets.ti3.cards.scope import Scope
from rulesets.ti3.combat.battle import chance
from rulesets.ti3.computer.smart.goals import POINT, Goals
from rulesets.ti3.content.rows import Agenda
from rulesets.ti3.content.traits import Span, Trait
from rulesets.ti3.content.units import SHIPS, Unit
from rulesets.ti3.content.vocabulary import GROUPS, MEASURES, Amount, Clause, Modifier, read_clause, read_target
from rulesets.ti3.rules import agreements, galaxy, money
from rulesets.ti3.rules.fleets import cost_of, warships
from rulesets.ti3.state import Ti3

Shares = Iterator[tuple[Seat | None, float]]
"""Who gains how much. A loss is negative, and a neutral planet's share is nobody's."""

COUNTER, CARD, PLANET, _AGREEMENT = 2.5, 1.5, 8, 3
_FLAT = {
    "follow_own": 3,
    "search_cards": 3,
    "peek": 0.7,
    "borrow_ability": 1.5,
    "strip_abilities": -2,
    "drop_counter": -COUNTER,
    "lose_ship": -2,
    "sacrifice": -3,
    "forget": -9,
    "artifact": 3,
    "preside": 3,
    "give_up": -2,
}
_TRAITS = {
    **dict.fromkeys((Trait.INCOME, Trait.STATUS_CARDS, Trait.CONSCRIPTION, Trait.EXPLORATION, Trait.USURPER), 2),
    **dict.fromkeys((Trait.COMMERCE, Trait.FREE_FOLLOW), 5),
    **dict.fromkeys((Trait.POWER, Trait.ANY_SPECIALTY, Trait.SKIP_TECH_CARDS, Trait.KEEP_STRATEGY), 1.5),
    **dict.fromkeys((Trait.TECH_COST, Trait.LOGISTICS_COST, Trait.IMPERIAL_FEE), -1),
    **dict.fromkeys((Trait.IDLE, Trait.NO_TECH, Trait.ACTIVATION_COST, Trait.NO_AGREEMENT, Trait.GARRISONS), -3),
    **dict.fromkeys((Trait.NO_INVADING, Trait.NO_SETTLING, Trait.NO_BUILDING, Trait.NO_FOLLOW, Trait.TOLL), -1.5),
    **dict.fromkeys((Trait.DOCK_MAX, Trait.SINGLE_TROOPS, Trait.LANDING_FEE, Trait.NO_REDEPLOY, Trait.NO_VOTE), -1),
    **dict.fromkeys((Trait.GIVE_STRATEGY, Trait.SWAP_VALUES, Trait.NO_TECH_BUYING, Trait.TRUCE), -1.5),
    Trait.HAND_LIMIT: 0.3,
    Trait.DUG_IN: 2,
}
"""What each point of a modifier is worth to whoever has it."""
_DICE = (Trait.COMBAT, Trait.BATTLE, Trait.INVASION)


@dataclass
class Appraisal:
    game: Ti3
    seat: Seat
    goals: Goals

    def net(self, sentences: Iterable[str], scope: Scope) -> float:
        """Its own gain, less what its rivals' gains mean to it."""
        gains: dict[Seat, float] = defaultdict(float)
        for sentence in sentences:
            for seat, gain in self._sentence([read_clause(part) for part in sentence.split(",")], scope):
                if seat is not None:
                    gains[seat] += gain
        return sum(gain * (1 if seat == self.seat else -self.goals.hostility(seat)) for seat, gain in gains.items())

    def of_agenda(self, agenda: Agenda, choice: Sequence[str]) -> float:
        game = self.game
        picks = {read_target(agenda.elects).noun: list(choice)} if agenda.elects else {}
        picks |= {"votes_for": ["10"], "against": [str(self.seat)]}
        scope = Scope(source=agenda.name, actor=game.speaker, seat=game.speaker, everyone=True, picks=picks)
        return self.net(agenda.against if list(choice) == ["against"] else agenda.effects, scope)

    def _sentence(self, clauses: list[Clause], scope: Scope) -> Shares:
        if not clauses:
            return
        game, (clause, *rest) = self.game, clauses
        if clause.verb == "for":
            for seat in self._group(clause.words[0], scope):
                about = scope.picking("player", [str(scope.seat)]) if clause.words[0] == "left" else scope
                yield from self._sentence(rest, about.about(seat))
        elif clause.verb in ("choose", "may", "every"):
            target = clause.words[0]
            found = list(targets.candidates(game, scope, target))
            if clause.verb != "every":
                found = found[: scope.amount(game, target.size) if target.size else target.least]
            yield from self._sentence(rest, scope.picking(target.noun, found)) if found else ()
        elif clause.verb == "lead":
            yield from self._sentence(rest, scope.model_copy(update={"actor": scope.seat}))
        else:
            yield from self._modifier(scope, *clause.words) if clause.verb == "modify" else self._verb(clause, scope)
            yield from self._sentence(rest, scope)

    def _group(self, name: str, scope: Scope) -> Sequence[Seat]:
        """A tie for the lead would be rolled for, which thinking must not do."""
        game = self.game
        if name == "leader":
            return [max(game.order(), key=lambda seat: game.players[seat].points)]
        return GROUPS[name](game, scope)

    def _modifier(self, scope: Scope, span: Span, modifier: Modifier) -> Shares:
        game, amount = self.game, scope.amount(self.game, modifier.amount)
        if modifier.subject == "@planet" and modifier.trait is Trait.IDLE:
            docks = (world for planet in scope.all("planet") if Unit.DOCK in (world := game.worlds[planet]).units)
            yield from ((world.owner, -6 if span is Span.LAW else -3) for world in docks)
            return
        for seat in game.order() if scope.everyone else [scope.seat]:
            if modifier.trait not in _DICE:
                yield seat, amount * _TRAITS.get(modifier.trait, 0)
            elif span in (Span.BATTLE, Span.COMBAT_ROUND):
                yield seat, amount * self._stakes(modifier.trait)
            else:
                units = galaxy.in_play(game, seat, Unit(modifier.subject)) if modifier.subject else 8
                yield seat, 0.3 * amount * units

    def _stakes(self, trait: Trait) -> float:
        """What +1 is worth in the fight at hand: little, if it is small."""
        fight = self.game.fight
        if fight is None or trait is (Trait.BATTLE if fight.planet else Trait.INVASION):
            return 0
        return 0.5 * min(sum(force.values()) for force in fight.began.values()) if fight.began else 0

    def _verb(self, clause: Clause, scope: Scope) -> Shares:
        words = [scope.amount(self.game, word) if isinstance(word, Amount) else word for word in clause.words]
        number = words[-1] if words and isinstance(words[-1], int) else 0
        yield scope.seat, _FLAT.get(clause.verb, 0)
        yield from self._on_sheets(clause.verb, number, scope)
        yield from self._in_combat(clause.verb, number, scope)
        yield from self._in_politics(clause.verb, scope)
        unit = next((word for word in words if isinstance(word, Unit)), Unit.TROOP)
        for planet in scope.all("refreshed" if clause.verb == "refresh" else "planet"):
            yield from self._on_planet(clause.verb, unit, number, planet, scope)
        if clause.verb == "place" and unit in SHIPS:
            yield scope.seat, self._cost(unit) * number
        if clause.verb == "cut":
            yield scope.seat, -self._cost(unit) * max(0, galaxy.in_play(self.game, scope.seat, unit) - number)

    def _on_sheets(self, verb: str, number: int, scope: Scope) -> Shares:
        game, seat = self.game, scope.seat
        player = game.players[seat]
        goods, cards = min(number, player.goods), CARD * min(number, len(game.hands[seat]))
        winning = 10 if player.points + number >= game.options.points else 1
        own = {
            "gain_goods": number,
            "lose_goods": -goods,
            "take_goods": -goods,
            "pay_influence": -number / 2,
            "muster": number / 2,
            "counters": COUNTER * number,
            "discard": -cards,
            "lose_cards": -cards,
            "take_cards": -cards,
            "points": POINT * winning * max(number, -player.points)
            if number < 0 or galaxy.holds_home(game, seat)
            else 0,
        }
        yield seat, own.get(verb, 0)
        yield scope.actor, {"take_goods": goods, "take_cards": cards}.get(verb, 0)
        if verb == "disclose":
            yield from ((int(other), -2 * CARD) for other in scope.all("player"))

    def _in_combat(self, verb: str, number: int, scope: Scope) -> Shares:
        game, fight = self.game, self.game.fight
        if verb == "destroy":
            yield from ((aimed.seat, -1.5 * self._cost(aimed.unit)) for aimed in map(ship, scope.all("ship")))
        elif verb in ("hits", "cannon"):
            yield scope.seat, number * (2 if verb == "hits" else 0.8)
        elif verb == "shields":
            yield scope.seat, 2 * min(number, MEASURES["incoming_hits"](game, scope))
        elif verb == "reroll":
            yield scope.seat, self._stakes(Trait.COMBAT)
        elif verb == "repair" and fight and fight.system in scope.all("system"):
            yield scope.seat, 3
        elif verb == "retreat" and fight:
            yield scope.seat, 4 if chance(game, fight, scope.seat) < 0.25 else -4

    def _in_politics(self, verb: str, scope: Scope) -> Shares:
        game = self.game
        if verb == "end_agreements":
            yield scope.seat, -_AGREEMENT * len(agreements.partners(game, scope.seat))
        elif verb == "end_agreement":
            yield from ((int(seat), -_AGREEMENT) for pair in scope.all("agreement") for seat in pair.split("/"))
        elif verb == "jam":
            for other, system in product(map(int, scope.all("player")), scope.all("system")):
                yield other, -galaxy.on_planets(game, system, other, Unit.DOCK) * 3 - warships(game, system, other)
        elif verb == "repeal":
            for law in (law for law in game.laws if law.name in scope.all("law") and law.name != scope.source):
                yield self.seat, -self.of_agenda(game.pack.agenda[law.name], law.elected or ["for"])
        elif verb == "cancel":
            for play in (play for play in game.pending(Resolve) if str(play.id) in scope.all("play")):
                yield self.seat, -self.net(game.pack.action[play.scope.source].effects, play.scope) - CARD
        elif verb == "veto" and game.council and not (agenda := game.pack.agenda[game.council.agenda]).elects:
            yield self.seat, -min(self.of_agenda(agenda, [side]) for side in ("for", "against")) / 2 - CARD

    def _on_planet(self, verb: str, unit: Unit, number: int, planet: str, scope: Scope) -> Shares:
        world, value = self.game.worlds[planet], max(money.worth(self.game, planet))
        troops = world.units.get(Unit.TROOP, 0)
        whole = PLANET + value + sum(self._cost(kind) * held for kind, held in world.units.items())
        losses = {
            "exhaust": 0 if world.exhausted else value,
            "refresh": -value,
            "kill": 1.5 * self._cost(unit) * min(number, world.units.get(unit, 0)),
            "place": 0 if unit in SHIPS else -self._cost(unit) * number,
            "plague": 0.5 * troops,
            "neutralize": whole,
            "annex": whole,
            "desert": whole if troops <= 1 else 0,
        }
        yield world.owner, -losses.get(verb, 0)
        if verb == "annex":
            yield scope.seat, PLANET + value

    def _cost(self, unit: Unit) -> float:
        return cost_of(self.game.pack, {unit: 1})
