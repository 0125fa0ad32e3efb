"""Positions in FSW4-AD, on the standard map.

Adam has the Aliens, Goths and Aquarians; Bobby has the Imperials, Capitalists and Soviets. The Imperial corner:

        C5      D5      E5
            Dux  D6  Lux            Sol (5): D6 D7 E6    Rex (4): C6 D6 D7    Lux (4): D6 E5 E6
        C6    Rex  Sol    E6        Dux (4): C5 C6 D6    Pax (4): D7 E6       Arx (3): C6 D7
            Arx  D7  Pax            Neutral: Wezen (2): C4 C5 D5    Nunki (2): D5 E4 E5
"""

from collections import Counter

from rulesets.fsw4.content.factions import Faction
from rulesets.fsw4.phases.rounds import EndRound
from rulesets.fsw4.phases.turn import BeginTurn
from rulesets.fsw4.pieces import Board, Piece
from rulesets.fsw4.rules.doctrine import Doctrine
from rulesets.kernel import Pace
from rulesets.kernel.engine.chance import Chance
from rulesets.kernel.testing import ScriptedGame
from tests.support.games import start

ALIENS, IMPERIALS, GOTHS, CAPITALISTS, SOVIETS, AQUARIANS = Faction


class LoadedDice(Chance):
    faces: list[int] = []

    def roll(self, stream, sides):
        face = self.faces.pop(0)
        assert 1 <= face <= sides
        return face


class ScriptedFsw4(ScriptedGame):
    def put(self, faction, place, **units):
        pieces = Counter({unit.replace("_", " "): count for unit, count in units.items()})
        self.game.board.add(place, [Piece(faction, unit) for unit in pieces.elements()])
        return self

    def turn(self, faction):
        """Begin a faction's turn. The round is scored after it."""
        self.faction = faction
        self.jump(BeginTurn(faction=faction), EndRound())
        return self

    @property
    def player(self):
        return self.game.commander(self.faction)

    def order(self, *lines):
        for line in lines:
            self.do(self.player, f"anyway {line}")
        return self

    def no(self, line):
        return self.refused(self.player, f"anyway {line}")

    def dice(self, *faces):
        """The attacker's dice and then the defender's, largest die first, round by round."""
        self.game.chance = LoadedDice(seed="00", faces=list(faces))
        return self

    def doctrine(self, faction, **settings):
        Doctrine(**{"mode": "auto", "retreat": 0, **settings}).adopt(self.game, self.game.commander(faction), faction)
        return self

    def at(self, place, faction=None):
        return dict(Counter(piece.unit.replace(" ", "_") for piece in self.game.board.at(place, faction)))


def position(players=2, *, round=2, asked=False, **settings):
    """An empty board. Unless `asked`, every faction fights to the death by doctrine."""
    table = ScriptedFsw4(start("fsw4", players, pace=Pace.LIVE, **settings))
    table.do(0, "back Mystical")
    game = table.game
    game.board, game.round, game.order = Board(), round, list(Faction)
    for faction in () if asked else Faction:
        table.doctrine(faction)
    table.match.take_journal()
    return table


def new_game(players=2, **settings):
    return ScriptedFsw4(start("fsw4", players, **settings))
