"""Positions in 4D Space."""

from functools import cache

from bot.tables.core import catalog
from rulesets.fourd import RULESET
from rulesets.fourd.phases.delegate import Delegate
from rulesets.fourd.phases.develop import Develop
from rulesets.fourd.phases.discover import Discover
from rulesets.fourd.phases.dominate import Dominate
from rulesets.fourd.phases.rounds import EndRound
from rulesets.fourd.state import Empire, Holding, War
from rulesets.kernel.testing import ScriptedGame
from tests.support.games import start

PHASES = {"discover": Discover, "develop": Develop, "delegate": Delegate, "dominate": Dominate}


@cache
def plain_pack():
    """The default pack plus a species with no ability, so that sums follow from the rules alone."""
    content = catalog.default_pack(RULESET).model_dump()
    content["cards"] += ({"name": "Plain Home", "kind": "planet", "deck": "homeworld"},)
    content["species"] += ({"name": "Plain", "money": 10, "planets": ["Plain Home"]},)
    return RULESET.pack.model_validate(content)


class ScriptedFourD(ScriptedGame):
    def give(self, seat, *cards, active=True):
        for card in cards:
            if card in self.game.deck.cards:
                self.game.deck.cards.remove(card)
            self.game.empires[seat].holdings.append(Holding(card=card, active=active))
        return self

    def at_war(self, declarer, target, illegal=False):
        self.game.wars.append(War(declarer=declarer, target=target, illegal=illegal))
        return self

    def stack(self, *cards):
        self.game.deck.cards = [*cards, *(card for card in self.game.deck.cards if card not in cards)]
        return self

    def begin(self, phase):
        self.jump(*[step() for step in PHASES.values()][list(PHASES).index(phase) :], EndRound())
        return self

    def skip_to(self, phase, round=None):
        self.time_out_until(lambda: self.game.phase == phase and round in (None, self.game.round))
        return self

    def enact(self, edict):
        """Pass an edict unanimously in this round's council."""
        self.begin("delegate")
        self.do(self.waiting[0], f"propose {edict}")
        for seat in self.waiting:
            self.do(seat, "vote accept")
        return self

    def next_round(self, phase):
        """End this round, and begin a phase of the next with no cards drafted."""
        self.jump(EndRound())
        return self.begin(phase)

    def activating(self):
        self.begin("develop")
        for seat in self.game.order:
            self.do(seat, "pass")
        return self

    def cards(self, seat, active=None):
        return [holding.card for holding in self.game.held(seat, active=active)]

    @property
    def money(self):
        return [empire.money for empire in self.game.empires]


def position(players=3, *, money=10, round=1, species="Plain", **settings):
    """Seats in order from Adam, each with $10 and no cards. Adam may be given a real species."""
    table = ScriptedFourD(start("fourd", players, pack=plain_pack(), **settings))
    game = table.game
    game.ring, game.first, game.round = list(game.seats), 0, round
    purses = [money] * players if isinstance(money, int) else money
    game.empires = [Empire(species="Plain" if seat else species, money=purses[seat]) for seat in game.seats]
    table.match.take_journal()
    return table


def new_game(players=3, **settings):
    """At the choice of species, with seats in order from Adam."""
    table = ScriptedFourD(start("fourd", players, **settings))
    table.game.ring = list(table.game.seats)
    return table
