"""Each kind of wording that the reader takes, with the exact orders that it stands for."""

from functools import cache

import pytest

from rulesets.kernel.reading.outcome import Verdict
from rulesets.kernel.reading.reader import understand
from rulesets.ti3.phases.redeploy import Redeploy
from tests.rulesets.typed_lines import positions
from tests.rulesets.typed_lines.outcomes import AT_ONCE, CONFIRMED, outcome
from tests.support import fourd, fsw4
from tests.support.fsw4 import ALIENS, IMPERIALS
from tests.support.games import ADAM, BOBBY
from tests.support.ti3 import Galaxy


def seen_by(table, seat=ADAM):
    return table.match, table.names, seat


def defending():
    table = fourd.position().give(BOBBY, "Ice Planet").at_war(ADAM, BOBBY).begin("dominate")
    table.do(ADAM, "invade Ice Planet")
    table.time_out_until(lambda: table.match.kind(table.prompt.id) == "fourd.battle")
    return seen_by(table, BOBBY)


OWN_POSITIONS = {
    "defending": defending,
    "council": lambda: seen_by(fourd.position().begin("delegate")),
    "convoy": lambda: seen_by(fsw4.position().put(IMPERIALS, "D6", Cruiser=1, Loaded_Carrier=1).turn(IMPERIALS), BOBBY),
    "crowded_nest": lambda: seen_by(
        fsw4.position().put(ALIENS, "Izar", Scorpion=1).put(ALIENS, "D2", Serpent=30).turn(ALIENS)
    ),
    "redeploying": lambda: seen_by(Galaxy().run(Redeploy(seat=ADAM, gain=2))),
}


@cache
def position(name):
    return OWN_POSITIONS[name]() if name in OWN_POSITIONS else getattr(positions, name)()


@pytest.mark.parametrize(
    ("at", "typed", "means"),
    [
        ("fourd_first_bid", "gonna go 4", ["bid 4"]),
        ("fourd_first_bid", "put me down for two dollars", ["bid 2"]),
        ("fourd_first_bid", "||4||", ["bid 4"]),
        ("fourd_first_bid", "/bid amount:3", ["bid 3"]),
        ("fourd_first_bid", "„**bid 5**“", ["bid 5"]),
        ("fourd_draft", "Dreadnaught Yards for me thanks", ["pick Dreadnought Yards"]),
        ("fourd_offered", "deal", ["accept"]),
        ("fourd_offered", "sorry no", ["decline"]),
        ("fourd_vote", "👎", ["vote deny"]),
        ("fourd_vote", "yesss", ["vote accept"]),
        ("fourd_activation", "geode and mass drivers", ["activate Geode World", "activate Mass Drivers"]),
        ("defending", "defend 3", ["bid 3"]),
        ("fsw4_movement", "D6 to D7", ["move D6 all to D7"]),
        ("fsw4_movement", "battleship to d7", ["move D6 1 battleship to D7"]),
        ("fsw4_movement", "all but 2 frigates D6 -> E6", ["move D6 1 battleship, 2 destroyers, 1 frigate to E6"]),
        ("fsw4_movement", "shell wezen with the cruisers", ["bombard C5 all at Wezen"]),
        ("fsw4_production", "buy 2 BB in D7", ["build 2 battleships in D7"]),
        ("sidereal_trade", "2 green for a yellow", ["offer 2g for 1Y"]),
        ("sidereal_offered", "accept tomas and decline priya", ["accept 1", "decline 2"]),
        ("sidereal_bidding", "bid +2 on R1", ["bid 4 on R1"]),
        ("sidereal_economy", "everything but genetic", ["run Nanotechnology, Quantum Computers"]),
        ("sidereal_sealed_bid", "research 3 colony 1", ["bid 1 3"]),
        ("ti3_strategy", "taking diplo", ["pick Diplomacy"]),
        ("ti3_movement", "cv + 4gf + dd", ["move D1 1 carrier, 1 destroyer with 4 gf"]),
        ("ti3_landing", "put 1 guy on abyz and the rest on fria", ["land Abyz 1 gf", "land Fria 3 gf"]),
        ("ti3_production", "two destroyers paid with jord", ["build 2 destroyers paying Jord"]),
        ("redeploying", "deploy 2/4/4", ["deploy strategy 2 command 4 fleet 4"]),
        ("redeploying", "deploy strategy allocation 3 and fleet supply 4", ["deploy strategy 3 fleet 4"]),
    ],
)
def test_a_line_that_leaves_no_doubt_is_played_at_once(at, typed, means):
    assert outcome(position(at), typed, means) == AT_ONCE


@pytest.mark.parametrize(
    ("at", "typed", "means"),
    [
        ("fourd_first_bid", "2, no wait 3", ["bid 3"]),
        ("fourd_draft", "the last one", ["pick Dreadnought Yards"]),
        ("fourd_deal", "priya, 3 bucks for your lasers?", ["offer Priya $3 for Radical Lasers"]),
        ("fourd_deal", "selling mass drivers to Tomas, $5", ["offer Tomas Mass Drivers for $5"]),
        ("fourd_deal", "want to buy the casino nebula for $6", ["offer Tomas $6 for Casino Nebula"]),
        ("fourd_deal", "give orange $1", ["offer Priya $1"]),
        ("fourd_offered", "deal if you add a dollar", ["counter Radical Lasers for $3"]),
        ("fourd_vote", "i can't support that", ["vote deny"]),
        ("fourd_council", "i propose tomas pays me $2", ["propose pay Tomas 2 to Maya"]),
        ("fsw4_movement", "hit D5 with both fleets", ["move C5 all to D5", "move D6 all to D5"]),
        ("convoy", "move the carrier from D6 to D7", ["move D6 1 loaded carrier to D7"]),
        ("sidereal_trade", "need 2 brown, have 1 yellow", ["offer 1Y for 2b"]),
        ("sidereal_trade", "give the anocracy 2 power for an octagon", ["offer Tomas 2Y for 1U"]),
        ("sidereal_offered", "no to both", ["decline 1", "decline 2"]),
        ("sidereal_offered", "tomas make it 2 green", ["counter 1 2g for 1U"]),
        ("ti3_turn", "send my carrier with 2 troops to lodor", ["activate C1", "move D1 1 carrier with 2 gf"]),
        ("ti3_landing", "split them evenly", ["land Abyz 2 gf", "land Fria 2 gf"]),
        ("ti3_production", "build 1 ca", ["build 1 cruiser"]),
        ("ti3_production", "build 1 ca", ["build 1 carrier"]),
        ("redeploying", "deploy 2 strategy", ["deploy strategy +2"]),
        ("redeploying", "4/3/3", ["deploy command 4 fleet 3 strategy 3"]),
    ],
)
def test_a_line_that_is_only_probable_is_shown_first(at, typed, means):
    assert outcome(position(at), typed, means) == CONFIRMED


@pytest.mark.parametrize(
    ("at", "typed"),
    [
        ("fourd_first_bid", "i don't want to bid 5"),
        ("fourd_first_bid", "is 4 enough?"),
        ("fourd_draft", "anything but vault heist"),
        ("fourd_invasion", "don't attack ice planet"),
        ("fourd_council", "war on Tomas"),
        ("fsw4_movement", "turn?"),
        ("fsw4_movement", "done?"),
        ("fsw4_movement", "convey Lux 1 reaper to Sol"),
        ("crowded_nest", "mutate Izar scorpion to serpent in D2"),
        ("crowded_nest", "turn the Izar scorpion into a serpent in D2"),
        ("sidereal_trade", "who has blue?"),
        ("sidereal_trade", "adjust lose 9T"),
        ("ti3_strategy", "what does imperial do"),
    ],
)
def test_a_question_a_negation_or_an_illegal_order_is_no_move(at, typed):
    match, names, seat = position(at)
    assert understand(match, seat, typed, names).verdict is Verdict.NOTHING


def test_no_at_an_offer_declines_only_that_offer():
    table = positions._sidereal()
    table.do(positions.TOMAS, "offer Maya 1U for 3g")
    reading = table.reading(positions.MAYA, "no")
    assert [command.action for command in reading.commands] == ["decline"]


@pytest.mark.parametrize(
    ("typed", "edict"),
    [
        ("Ch'xthor must give $3 to Adam.", {"template": "pay", "subject": "2", "amount": 3, "payee": "0"}),
        ("Bobby cannot trade next turn.", {"template": "embargo", "subject": "1"}),
        ("All players have access to all other players' Resources.", {"template": "share"}),
        (
            "Adam gains 3 VP if he does not attack anyone else until the end of the game.",
            {"template": "reward", "subject": "0", "amount": 3},
        ),
        ("End all current wars.", {"template": "armistice"}),
        ("No player may have more than $10 at any time.", {"template": "cap", "amount": 10}),
        ("Players may not trade Planets.", {"template": "ban", "goods": "planet"}),
        ("All players not at war gain $1 at the start of each round.", {"template": "dividend", "amount": 1}),
        ("Remove all current edicts.", {"template": "repeal"}),
        ("Wars cannot be declared this turn", {"template": "truce"}),
        ("edict: everyone has to speak like a pirate", {"template": "custom"}),
    ],
)
def test_an_edict_in_plain_words_becomes_the_matching_edict(typed, edict):
    table = fourd.position().enact("cap $20").next_round("delegate")
    (command,) = table.reading(table.waiting[0], typed).commands
    assert command.action == "propose"
    assert {key: command.values[key] for key in edict} == edict
