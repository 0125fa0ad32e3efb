"""The shape of a game: setup, and rounds of four phases."""

from rulesets.fourd.content.edicts import Template
from rulesets.fourd.phases.delegate import Delegate
from rulesets.fourd.phases.develop import Develop
from rulesets.fourd.phases.discover import Discover
from rulesets.fourd.phases.dominate import Dominate
from rulesets.fourd.phases.species import ChooseSpecies
from rulesets.fourd.rules import law, promises
from rulesets.fourd.rules.scoring import final_score
from rulesets.fourd.state import Empire, FourD
from rulesets.kernel import Flow, Step, strong, who


def set_up(game: FourD) -> Flow:
    game.empires = [Empire() for _ in game.seats]
    game.ring = game.chance.shuffled("seating", game.seats)
    game.deck.cards = [card for card, printed in game.pack.by_id.items() if printed.deck == "discovery"]
    game.deck.shuffle(game)
    if any(card.stand_in for card in game.pack.cards):
        game.announce("The rules come with no cards, so these species and cards are our stand-ins.")
    game.announce(f"Seating, left to right and round again: {', '.join(map(who, game.ring))}.")
    return [ChooseSpecies(), BeginRound()]


class BeginRound(Step[FourD], tag="fourd.begin_round"):
    def run(self, game: FourD) -> Flow:
        game.begin_round()
        game.announce(strong(f"Round {game.round} of {game.options.rounds}"))
        if game.round > 1:
            self._pay_income(game)
        return [Discover(), Develop(), Delegate(), Dominate(), EndRound()]

    def _pay_income(self, game: FourD) -> None:
        pay = {}
        lines = []
        for seat in game.order:
            edicts = [] if game.enemies(seat) else game.binding(Template.DIVIDEND, seat)[:1]
            pay[seat] = game.income(seat) + sum(edict.amount for edict in edicts)
            extra = "".join(f" + ${edict.amount} from {edict.label}" for edict in edicts)
            lines.append(f"{who(seat)} ${game.income(seat)}{extra}")
        game.announce(f"Income: {', '.join(lines)}.")
        for seat, amount in pay.items():
            game.gain(seat, amount)


class EndRound(Step[FourD], tag="fourd.end_round"):
    def run(self, game: FourD) -> Flow:
        law.expire_edicts(game)
        if game.round >= game.options.rounds:
            final_score(game)
            return None
        promises.end_of_round(game)
        for seat in game.order:
            game.empires[seat].peace_offered_to = []
            game.empires[seat].peace_made_with = []
            for holding in game.held(seat, active=True):
                if holding.last_round == game.round:
                    game.discard(seat, holding.card)
                    game.announce(f"{holding.card} no longer affects {who(seat)}.")
        return BeginRound()
