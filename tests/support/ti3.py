"""Twilight Imperium on a fixed map, with players who have no abilities, technologies, leaders or units until given.

D1 Adam's Jord 4/2          G4 Bobby's Moll Primus 4/1          A4 Ch'xthor's [0.0.0] 5/0
D1 - D2 Abyz-Fria - D3 empty - D4 Mecatol Rex. C1 and E1 also touch D1 and D2.
"""

from functools import cache

from rulesets.kernel import Action, Amounts, Ask, Move, Pace, Refusal, Turn, read_amounts
from rulesets.kernel.engine import runner
from rulesets.kernel.match import Match
from rulesets.kernel.testing import ScriptedGame
from rulesets.ti3 import RULESET
from rulesets.ti3.content import hexes
from rulesets.ti3.content.terms import Pool, Rank, Strategy
from rulesets.ti3.content.units import UNITS, Unit, as_force, shown, unit_option
from rulesets.ti3.phases.action import TakeTurn
from rulesets.ti3.phases.setup import adopt_race, settle_home
from rulesets.ti3.pieces import Agreement, Council, Law, Leader
from rulesets.ti3.rules import galaxy
from rulesets.ti3.rules.tidy import Tidy
from rulesets.ti3.state import Ti3
from rulesets.ti3.strategy.council import NextAgenda
from rulesets.ti3.strategy.voting import enact, take_effect
from tests.support.games import ADAM, BOBBY, start

RACES = ("Sol", "Mentak", "L1Z1X", "Letnev", "Naalu", "Xxcha")
MAP = {
    "D4": "Mecatol Rex",
    "D2": "Abyz-Fria",
    "C1": "Lodor",
    "C2": "Asteroid field",
    "E2": "Nebula",
    "F2": "Supernova",
    "C3": "Arnor-Lor",
    "E3": "Saudor",
    "F3": "Bereg-Lirta IV",
    "G3": "Quann",
    "F4": "Vefut II",
    "F5": "Alpha wormhole",
    "C4": "Beta wormhole",
    "E5": "Thibah",
    "D5": "Wellon",
    "B4": "Mehar Xull",
    "B3": "Arinam-Meer",
    "C5": "Centauri-Gral",
    "D6": "Coorneeq-Resculon",
    "C6": "Dal Bootha-Xxehan",
    "E6": "Lazar-Sakulag",
    "B2": "Mellon-Zohbat",
    "A3": "New Albion-Starpoint",
    "A2": "Tequ'Ran-Torkan",
}
LOADED_DICE = []
"""The faces that the next ten-sided dice will show. The `loaded_dice` fixture reads it."""


class Idle(Turn[Ti3], tag="tests.ti3.idle"):
    """Where a test's steps come to rest."""

    def title(self, game):
        return "idle"

    def ask(self, game, seat):
        return Ask("Idle.", [Action("idle", "Idle", do=lambda _: self)], Move(action="idle"))


def force(text):
    return as_force(
        read_amounts(Amounts("units", "Units", [unit_option(unit, 99) for unit in UNITS], optional=True), text)
    )


@cache
def _bare(players, options):
    match = start("ti3", players, options=f"races=choose {options}", pace=Pace.LIVE)
    game = match.game
    game.speaker, game.round, game.phase = ADAM, 1, "action"
    for seat, system in enumerate(hexes.HOMES[players]):
        adopt_race(game, seat, RACES[seat])
        settle_home(game, seat, system)
        player = game.players[seat]
        player.abilities, player.techs, player.pools = [], [], {Pool.STRATEGY: 2, Pool.COMMAND: 3, Pool.FLEET: 3}
        game.standing[seat] = {"doctrine": game.standing[seat]["doctrine"]}
    for system in hexes.AXIAL.keys() - game.systems.keys():
        galaxy.lay(game, system, MAP.get(system, "Empty space"))
    game.worlds = dict(sorted(game.worlds.items()))
    game.open_secrets = ["Conqueror", "Focused", "Industrial", "Merciless", "Technocrat", "Usurper"]
    game.secrets = dict.fromkeys(game.seats, "Usurper")
    return match.game.pack, match.dump()


class Galaxy(ScriptedGame):
    def __init__(self, players=3, options=""):
        super().__init__(Match.load(RULESET, *_bare(players, options)))
        self.adam, self.bobby, self.chxthor = self.game.players[:3]
        self.run()

    def run(self, *steps):
        self.jump(*steps, Idle(seat=self.game.seat_count - 1))
        return self

    def turn(self, seat=ADAM):
        return self.run(TakeTurn(seat=seat))

    @property
    def idle(self):
        return [prompt.title for prompt in self.match.prompts()] == ["idle"]

    @property
    def window(self):
        return next((prompt for prompt in self.match.prompts() if prompt.anonymous), None)

    def calm(self):
        """Let every open window pass."""
        while self.window:
            self.match.expire([self.window.id])
        return self

    def go(self, seat, *lines):
        """Give orders, passing the windows that come before each."""
        for line in lines:
            self.calm()
            # Tests often activate a system only to spend the counter.
            self.do(seat, f"anyway {line}" if line.startswith("activate") else line)
        return self

    def react(self, seat, line):
        """Pass windows until the order can be given, give it, and let nobody sabotage it."""
        while True:
            try:
                self.do(seat, line)
                break
            except Refusal:
                if not self.window:
                    raise
                self.match.expire([self.window.id])
        if self.window and self.match.given(seat, self.window.id):
            self.match.expire([self.window.id])
        while self.window and "action card is played" in self.window.title:
            self.match.expire([self.window.id])
        return self

    def play(self, card, aim="", seat=ADAM):
        """Deal a card and play it as the seat's action."""
        return self.deal(seat, card).turn(seat).react(seat, f"play {card} {aim}")

    def finish(self):
        """Give the default to everything that is left."""
        self.time_out_until(lambda: self.idle or self.game.over)
        return self

    def dice(self, *faces):
        LOADED_DICE.extend(faces)
        return self

    def ships(self, seat, system, text):
        galaxy.set_fleet(self.game, system, seat, force(text))
        return self

    def hold(self, seat, planets, text="", *, exhausted=False):
        for planet in planets.split(", "):
            world = self.game.worlds[planet]
            world.owner, world.units, world.exhausted = seat, force(text), exhausted
        return self

    def leader(self, seat, rank, place="", ship=None, captor=None):
        self.game.players[seat].leaders.append(
            Leader(rank=Rank(rank), place=place, ship=ship and Unit(ship), captor=captor)
        )
        return self.game.players[seat].leaders[-1]

    def deal(self, seat, *cards):
        for card in cards:
            self.game.action_deck.cards.remove(card)
            self.game.hands[seat].append(card)
        return self

    def tech(self, seat, *names):
        self.game.players[seat].techs += [self.game.pack.tech[name].name for name in names]
        return self

    def race(self, seat, name):
        self.game.players[seat].abilities = self.game.pack.abilities_of(name)
        return self

    def cards(self, *held):
        """One text of strategy cards for each seat."""
        for player, names in zip(self.game.players, held, strict=False):
            player.strategies = [Strategy(name) for name in names.split()]
        return self

    def primary(self, card, seat=ADAM):
        self.game.players[seat].strategies = [Strategy(card)]
        return self.turn(seat).go(seat, card)

    def silent_guns(self, seat):
        self.do(seat, "doctrine auto pds never")
        return self

    def mark(self, seat, *systems):
        for system in systems:
            self.game.systems[system].counters.append(seat)
        return self

    def agree(self, one, other, gives=(2, 1)):
        self.game.agreements.append(Agreement(gave=dict(zip((one, other), gives, strict=True))))
        return self

    def law(self, name, *elected):
        self.game.political_deck.cards.remove(name)
        chosen = [str(each) for each in elected]
        self.game.laws.append(Law(name=name, elected=chosen))
        return self.run(*take_effect(self.game, name, chosen, {}, passed=True))

    def resolve(self, name, *choice, votes=None):
        """Decide an agenda. `votes` gives a side and a number of votes for some seats."""
        self.game.political_deck.cards.remove(name)
        votes = votes or {}
        self.game.council = council = Council(
            agenda=name,
            number=1,
            tokens=dict.fromkeys(self.game.seats, 1),
            votes={seat: [side] for seat, (side, _) in votes.items()},
            committed={seat: number for seat, (_, number) in votes.items()},
        )
        return self.run(*enact(self.game, council, [str(each) for each in choice]), Tidy(), NextAgenda())

    def stack(self, *agendas):
        deck = self.game.political_deck
        deck.cards = [*agendas, *(name for name in deck.cards if name not in agendas)]
        return self

    def council(self, *agendas):
        """Adam plays Political, and the first agenda is put up."""
        self.game.action_deck.cards.sort(key=lambda name: name != "Local Unrest")
        return self.stack(*agendas).primary("Political").go(ADAM, "allot", f"order {agendas[0]}")

    def attack(self, ours, theirs, system="D3", origin="D2"):
        """Adam moves in on Bobby."""
        self.ships(ADAM, origin, ours).ships(BOBBY, system, theirs).turn()
        return self.go(ADAM, f"activate {system}", f"move {origin} all", "done")

    def invade(self, ours, theirs, *orders, planet="Saudor"):
        """Adam, already in orbit, lands everything on Bobby's planet."""
        system = self.game.worlds[planet].system
        self.ships(ADAM, system, ours).hold(BOBBY, planet, theirs).turn().go(ADAM, f"activate {system}")
        if "move" in self.prompt.title:
            self.do(ADAM, "done")
        return self.go(ADAM, *(orders or [f"land {planet} all", "done"]))

    def fleet(self, seat, system):
        return shown(galaxy.fleet(self.game, system, seat))

    def on(self, planet):
        return shown(self.game.worlds[planet].units)

    def owner(self, planet):
        return self.game.worlds[planet].owner

    def exhausted(self):
        return {name for name, world in self.game.worlds.items() if world.exhausted}

    def pools(self, seat):
        return tuple(self.game.players[seat].pools.values())

    def goods(self, *numbers):
        for player, number in zip(self.game.players, numbers, strict=False):
            player.goods = number
        runner.settle(self.game)
        return [player.goods for player in self.game.players]

    def held(self):
        return [len(hand) for hand in self.game.hands.values()]
