"""The stand-in cards of the first released pack play as they did."""

import zipfile
from pathlib import Path

from rulesets.kernel.pack_files import read_pack
from rulesets.sidereal import RULESET
from tests.support.games import ADAM, BOBBY
from tests.support.sidereal import goods, position

PACK = read_pack(RULESET, zipfile.Path(Path(__file__).parents[2] / "samples" / "format-3.packs.zip", "sidereal/"))


def workshop(cubes, *cards, faction="Ascendancy"):
    return position(faction, ships=0, pack=PACK).give(ADAM, cubes, *cards)


def test_every_species_has_the_one_version_of_a_technology():
    table = workshop("3b", "Nanotechnology").give(BOBBY, "3b", "Nanotechnology").next_round()
    assert table.has(ADAM) == table.has(BOBBY) == goods("2Y 1g 1ship")


def test_a_card_that_donates_gives_all_its_output():
    table = workshop("3w", "League Mill").next_round()
    assert (table.has(ADAM), table.game.players[ADAM].donations) == ({}, goods("2B 1b 1ship"))


def test_a_harvest_doubles_a_colony_and_then_discards_it_and_a_factory_stays_for_good():
    table = workshop("1harvest 1factory", "Vega", "Rigel")
    table.do(ADAM, "use Harvest on Vega", "use Orbital Factory on Rigel")
    assert (table.next_round().has(ADAM), table.cards(ADAM)) == (goods("2b 1g 1a"), ["Rigel"])
    assert table.next_round().has(ADAM) == goods("2b 2g 2a")


def test_the_technophiles_support_and_colony_upgrades():
    table = workshop("6g 2U", "Alnitak", faction="Technophiles")
    table.do(ADAM, "build Coordinated Anarchy", "build Planetary Rotogyro", "use Rotogyro on Alnitak")
    assert (table.game.support(ADAM), table.holding(ADAM, "Alnitak").upgraded, table.has(ADAM)) == (4, True, {})
