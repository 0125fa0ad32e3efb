"""The positions at which the lines in this folder are typed. Each gives the match, the seats' names and who types."""

from rulesets.ti3.phases.strategy import StrategyPhase
from tests.support import fourd, fsw4, sidereal
from tests.support.fsw4 import ALIENS, GOTHS, IMPERIALS
from tests.support.games import start
from tests.support.sidereal import ScriptedSidereal
from tests.support.ti3 import Galaxy

NAMES = ("Maya", "Tomas", "Priya", "Oliver")
MAYA, TOMAS, PRIYA, OLIVER = range(4)


def _named(table):
    table.names = list(NAMES[: len(table.names)])
    return table


def _seen_by(table, seat):
    return table.match, table.names, seat


def _fourd():
    """Everyone has $10. Maya is at war with Tomas, and has three cards that she has yet to activate."""
    table = _named(fourd.position(4)).at_war(MAYA, TOMAS)
    table.give(MAYA, "Mining Moon").give(MAYA, "Geode World", "Mass Drivers", "Sleeper Agents", active=False)
    table.give(TOMAS, "Ice Planet", "Casino Nebula").give(OLIVER, "Algae Ocean")
    return table.give(PRIYA, "Radical Lasers", active=False)


def fourd_first_bid():
    row = ("Comet Corral", "Plasma Lances", "Queue Theory", "Vault Heist", "Dreadnought Yards")
    return _seen_by(_fourd().stack(*row).begin("discover"), MAYA)


def fourd_draft():
    row = ("Comet Corral", "Plasma Lances", "Queue Theory", "Vault Heist", "Dreadnought Yards")
    table = _fourd().stack(*row).begin("discover")
    table.do_each("bid 1", "bid 0", "bid 0", "bid 0")
    return _seen_by(table, MAYA)


def fourd_deal():
    return _seen_by(_fourd().begin("develop"), MAYA)


def fourd_offered():
    table = _fourd().begin("develop")
    table.do(MAYA, "offer Priya $2 for Radical Lasers")
    return _seen_by(table, PRIYA)


def fourd_activation():
    return _seen_by(_fourd().activating(), MAYA)


def fourd_council():
    return _seen_by(_fourd().begin("delegate"), MAYA)


def fourd_vote():
    table = _fourd().begin("delegate")
    table.do(MAYA, "propose cap $8")
    return _seen_by(table, OLIVER)


def fourd_invasion():
    return _seen_by(_fourd().begin("dominate"), MAYA)


def _fsw4():
    """Maya has the Aliens, Goths and Aquarians, and Tomas the rest. Every choice in a battle is asked."""
    return _named(fsw4.position(asked=True))


def fsw4_alliance():
    return _seen_by(_named(fsw4.new_game()), MAYA)


def fsw4_production():
    """The Imperials have $24 at Sol."""
    return _seen_by(_fsw4().put(IMPERIALS, "Sol", Fortress=1).turn(IMPERIALS), TOMAS)


def fsw4_nest():
    table = _fsw4().put(ALIENS, "Naos", Hive=1).put(ALIENS, "Izar", Scorpion=2).put(ALIENS, "Sadr", Scorpion=1)
    return _seen_by(table.turn(ALIENS), MAYA)


def _fsw4_front():
    table = _fsw4().put(IMPERIALS, "D6", Battleship=1, Destroyer=2, Frigate=3).put(IMPERIALS, "Sol", Reaper=4)
    table.put(IMPERIALS, "C5", Cruiser=2).put(GOTHS, "D5", Cruiser=1, Destroyer=2).put(GOTHS, "Wezen", Reaper=1)
    return table.turn(IMPERIALS)


def fsw4_movement():
    return _seen_by(_fsw4_front(), TOMAS)


def fsw4_attack_gathered():
    return _seen_by(_fsw4_front().order("move D6 all to D5"), TOMAS)


def _fsw4_first_round():
    """Each side has lost one pair of dice."""
    table = _fsw4_front().order("move D6 all to D5").dice(9, 2, 1, 5, 4, *[3] * 40).order("fight", "roll")
    table.do(MAYA, "roll")
    return table


def fsw4_casualty():
    return _seen_by(_fsw4_first_round(), TOMAS)


def fsw4_second_round():
    table = _fsw4_first_round().order("usual")
    table.do(MAYA, "usual")
    return _seen_by(table, TOMAS)


def _sidereal(**settings):
    """Everyone has ten ships."""
    table = _named(sidereal.position("Ascendancy", "Anocracy", "Conclave", "Nomads", **settings))
    table.give(MAYA, "4g 6w 3b 7Y 2B 1T", "Vega", "Metaethicists")
    return table.give(TOMAS, "2U 3w 2B").give(PRIYA, "1U 3T 2g").give(OLIVER, "4b 2Y")


def sidereal_factions():
    return _seen_by(_named(ScriptedSidereal(start("sidereal", 4))), MAYA)


def sidereal_trade():
    return _seen_by(_sidereal(), MAYA)


def sidereal_offered():
    table = _sidereal()
    table.do(TOMAS, "offer Maya 1U for 3g")
    table.do(PRIYA, "offer Maya 1T for 2w")
    return _seen_by(table, MAYA)


def sidereal_bidding():
    table = _sidereal()
    table.do(MAYA, "bid 2 on R1")
    table.do(TOMAS, "bid 2 on C1")
    return _seen_by(table, MAYA)


def sidereal_economy():
    table = _sidereal().give(MAYA, "", "Nanotechnology", "Quantum Computers", "Genetic Engineering")
    return _seen_by(table.close_trade(), MAYA)


def sidereal_sealed_bid():
    table = _sidereal(options="live_bidding=off advanced_colonies=off").close_trade()
    return _seen_by(table, MAYA)


def sidereal_sealed_pick():
    table = _sidereal(options="live_bidding=off advanced_colonies=off").close_trade()
    table.do_each("bid 4 0", "bid 1 1", "bid 0 2", "bid 0 0")
    return _seen_by(table, MAYA)


def _ti3():
    """Maya is the Sol at D1, Tomas the Mentak and Priya the L1Z1X."""
    table = _named(Galaxy()).hold(MAYA, "Jord", "4 gf, 1 dock")
    table.goods(6, 2, 2)
    return table.ships(MAYA, "D1", "1 carrier, 1 cruiser, 1 destroyer")


def ti3_strategy():
    return _seen_by(_ti3().run(StrategyPhase()), MAYA)


def ti3_turn():
    return _seen_by(_ti3().cards("Logistics Trade").turn(), MAYA)


def ti3_movement():
    return _seen_by(_ti3().turn().go(MAYA, "activate D2").calm(), MAYA)


def ti3_landing():
    table = _ti3().turn().go(MAYA, "activate D2", "move D1 1 carrier with 4 gf", "done")
    return _seen_by(table.calm(), MAYA)


def ti3_production():
    table = _ti3().ships(MAYA, "D1", "").turn().go(MAYA, "activate D1")
    return _seen_by(table.calm(), MAYA)


def ti3_battle():
    """Tomas is attacked at D3, and could retreat to D4."""
    table = _ti3().ships(MAYA, "D1", "").mark(TOMAS, "D4").attack("2 cruiser", "1 carrier, 1 destroyer, 2 fighter")
    return _seen_by(table.calm(), TOMAS)


def _ti3_council():
    return _ti3().hold(TOMAS, "Mecatol Rex").council("Free Trade", "Code of Honor", "Minister of War").calm()


def ti3_commit():
    return _seen_by(_ti3_council(), TOMAS)


def ti3_vote():
    table = _ti3_council()
    table.do_each("commit 1", "commit 3", "commit 1")
    return _seen_by(table.calm(), TOMAS)
