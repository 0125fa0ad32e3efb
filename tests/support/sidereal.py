"""Positions in Sidereal Confluence."""

from collections import Counter

from pydantic import TypeAdapter

from rulesets.kernel.testing import ScriptedGame
from rulesets.sidereal.content.goods import Goods
from rulesets.sidereal.phases.rounds import BeginRound
from rulesets.sidereal.state import Player
from tests.support.games import start

PLAIN = ("Eni Et Ascendancy", "Zeth Anocracy", "Yengii Jii", "Deep Unity")
"""Factions that do nothing odd without their cards. Their tie-breakers are 3, 2, 6.5 and pi."""


def goods(text):
    return TypeAdapter(Goods).validate_python(text)


class ScriptedSidereal(ScriptedGame):
    def give(self, seat, cubes="", *cards):
        self.game.gain(seat, goods(cubes))
        for card in cards:
            if card not in self.game.pack.card:
                self.game.players[seat].teams.append(card)
            else:
                self.game.deal(seat, card)
        return self

    def has(self, seat):
        return self.game.players[seat].goods

    def cards(self, seat):
        return [holding.card for holding in self.game.players[seat].cards]

    def holding(self, seat, card):
        return next(each for each in self.game.players[seat].cards if each.card == card)

    def lot(self, code):
        return next(lot for lot in self.game.lots if lot.code == code)

    def leader(self, code):
        bid = self.lot(code).bid
        return bid and (bid.seat, bid.amount)

    def flip(self, seat, *cards):
        for card in cards:
            self.holding(seat, card).upgraded = True
        return self

    def trade(self, maker, taker, terms):
        """Make an offer to one player, who accepts it."""
        self.do(maker, f"anyway offer {self.names[taker]} {terms}")
        self.do(taker, f"accept {self.game.offers[-1].number}")
        return self

    def on_track(self, code, card):
        self.lot(code).name = card
        return self

    def minimums(self, track):
        return [lot.minimum for lot in self.game.track(track)]

    def close_trade(self):
        trade = self.prompt.id
        while not self.game.over and self.prompt.id == trade:
            self.do(self.waiting[0], "anyway done")
        return self

    def next_round(self):
        now = self.game.round
        self.time_out_until(lambda: self.game.over or self.game.round > now)
        return self

    @property
    def ships(self):
        return [self.game.ships(seat) for seat in self.game.seats]

    def everything(self):
        """Every cube and ship, whether held, set apart or on a bid."""
        players = self.game.players
        held = (Counter(pile) for player in players for pile in (player.goods, player.donations, *player.parcels))
        return sum(held, Counter(ship=sum(lot.bid.amount for lot in self.game.lots if lot.bid)))


def new_game(*factions, players=None, **settings):
    """The named factions come first; others fill the table."""
    table = ScriptedSidereal(start("sidereal", players or max(3, len(factions)), **settings))
    known = table.game.pack.faction
    chosen = [next(name for name in known if name.endswith(faction)) for faction in factions]
    for name in (*PLAIN, "Im'dril Nomads", "Faderan Conclave", "Kt'Zr'Kt'Rtl Technophiles", *known):
        if known[name].species not in {known[each].species for each in chosen} and not name.endswith("Directorate"):
            chosen.append(name)
    for seat in table.game.seats:
        table.do(seat, f"faction {chosen[seat]}")
    return table


def table_of(*factions, **settings):
    return position(*factions, ships=0, **settings)


def position(*factions, ships=10, round=1, **settings):
    """A trade phase in which everyone has ten ships, their unbuilt cards, and nothing else."""
    table = new_game(*factions, **settings)
    table.time_out_until(lambda: table.game.round)
    game = table.game
    game.players = [
        Player(faction=each.faction, unbuilt=each.unbuilt, goods={"ship": ships} if ships else {})
        for each in game.players
    ]
    game.vp, game.round = dict.fromkeys(game.seats, 0), round - 1
    table.jump(BeginRound())
    table.match.take_journal()
    return table
