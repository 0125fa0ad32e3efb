"""Whoever is attacked hears of it, however they take their messages."""

import pytest

from rulesets.ti3.phases.action import TakeTurn
from tests.bot.cogs.games.test_ti3_presses import seated
from tests.support.games import ADAM, BOBBY
from tests.support.messages import text_of
from tests.support.ti3 import Galaxy

pytestmark = pytest.mark.pictures


async def ready_to_attack(server):
    table = Galaxy().ships(ADAM, "D2", "2 dreadnought").ships(BOBBY, "D3", "1 destroyer")
    adam, bobby, _ = (thumb.person for thumb in await seated(server, table, TakeTurn(seat=ADAM)))
    for person in (adam, bobby):
        await person.do("doctrine auto retreat 0")
    return adam, bobby


async def attack(server, adam):
    await adam.do("activate D3; move D2 all; done")
    await server.env.advance_time(60)
    assert "Space battle" in server.said()


async def test_a_defender_whose_doctrine_fought_gets_a_report_with_a_picture(server):
    adam, bobby = await ready_to_attack(server)
    await attack(server, adam)
    (report,) = [message for message in bobby.dms if "attacked your fleet in D3" in text_of(message)]
    assert "lost 1 destroyer" in text_of(report)
    assert "Battle in D3" in report.attachments[0].description


async def test_a_defender_with_closed_dms_is_pinged_in_the_channel(server):
    adam, bobby = await ready_to_attack(server)
    async with server.arranging() as transaction:
        transaction.change_player(BOBBY, dms_closed=True)
    bobby.close_dms()
    await attack(server, adam)
    assert bobby in server.pinged()
