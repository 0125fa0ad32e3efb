"""Distant Suns: hiding domain counters, and probing, razing and turning them up."""

from rulesets.kernel import Seat, listed, strong, who
from rulesets.ti3.content.domains import DOMAINS, Domain, Find
from rulesets.ti3.content.terms import MECATOL
from rulesets.ti3.content.traits import Span, Trait
from rulesets.ti3.pieces import Activation, Lasting
from rulesets.ti3.rules import galaxy, hands, money, score
from rulesets.ti3.rules.leaders import Steps
from rulesets.ti3.rules.rolls import Roll
from rulesets.ti3.state import Ti3

_PROBE_CARDS = _RAZING_CARDS = 3


def hide_counters(game: Ti3) -> None:
    game.domain_deck.cards = [name for name, domain in DOMAINS.items() for _ in range(domain.copies)]
    game.domain_deck.shuffle(game)
    for planet, world in game.worlds.items():
        world.unexplored = world.owner is None and planet != MECATOL


def unexplored_in(game: Ti3, system: str) -> list[str]:
    return [planet for planet in galaxy.planets_in(game, system) if game.worlds[planet].unexplored]


def probed_by(game: Ti3, seat: Seat) -> dict[str, Domain]:
    """The counters that the seat has seen, and that still lie face down."""
    seen = game.probes.get(seat, {})
    return {planet: DOMAINS[name] for planet, name in seen.items() if game.worlds[planet].unexplored}


def _look(game: Ti3, planet: str) -> Domain:
    game.bar_undo()
    known = [seen[planet] for seen in game.probes.values() if planet in seen]
    return DOMAINS[next(iter(known or game.domain_deck.draw(game)), Find.PEACE)]


def turn_up(game: Ti3, planet: str) -> Domain:
    domain = _look(game, planet)
    game.worlds[planet].unexplored = False
    return domain


def probe(game: Ti3, action: Activation) -> Steps:
    seat, steps = action.seat, []
    action.probed = unexplored_in(game, action.system)
    game.announce(f"{who(seat)}'s fighters probe {listed(action.probed)}, so nobody lands there in this action.")
    for planet in action.probed:
        domain = _look(game, planet)
        game.probes.setdefault(seat, {})[planet] = domain.name
        game.tell((seat,), f"On {planet}: {strong(domain.name)}. {domain.text}")
        if domain.find is Find.LAZAX and not game.over:
            turn_up(game, planet)
            game.announce(f"The probe finds {strong(domain.name)} on {planet}.")
            score.award(game, seat, 1, "finding them")
            steps += hands.draw(game, seat, _PROBE_CARDS)
    return steps


def raze(game: Ti3, seat: Seat, planet: str) -> Steps:
    domain = turn_up(game, planet)
    game.announce(f"{who(seat)} razes {planet}, and destroys {strong(domain.name)}.")
    if domain.find is not Find.LAZAX:
        return Outcry(seat=seat).cast(game)
    game.announce(f"The galaxy is appalled. {who(seat)} loses every card and trade good, and the next vote.")
    money.move_goods(game, seat, None, game.players[seat].goods)
    game.lasting.append(Lasting(source=domain.name, span=Span.NEXT_AGENDA, trait=Trait.NO_VOTE, seat=seat))
    _punish(game, seat, len(game.hands[seat]), exhausting=True)
    return []


def _punish(game: Ti3, seat: Seat, cards: int, *, exhausting: bool) -> None:
    if game.hands[seat]:
        hands.discard(game, seat, hands.at_random(game, seat, cards))
    if exhausting:
        for planet in galaxy.planets_of(game, seat):
            game.worlds[planet].exhausted = True
        game.announce(f"All {who(seat)}'s planets are exhausted.")


class Outcry(Roll, tag="ti3.outcry"):
    """The price of razing one planet."""

    def purpose(self, game: Ti3) -> str:
        return f"for razing, where 8 or 9 costs {_RAZING_CARDS} action cards, and 10 also exhausts your planets"

    def succeeds(self, game: Ti3, face: int) -> bool:
        return face <= 7

    def outcome(self, game: Ti3) -> Steps:
        unpunished = self.successes(game)
        game.announce(f"{who(self.seat)} rolls {self.shown()} for it: {'no' if unpunished else 'an'} outcry.")
        if not unpunished:
            _punish(game, self.seat, _RAZING_CARDS, exhausting=self.faces == [10])
        return []
