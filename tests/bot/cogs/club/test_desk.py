"""`/desk`, the GM's panel."""

from random import Random

import pytest

from bot.ui.custom_id import CustomId
from rulesets.fourd.content.edicts import Edict, Template
from tests.support.gm import bids, game_of
from tests.support.members import HOUR
from tests.support.messages import controls, everything_in, labels, menu, text_of
from tests.support.server import private


async def test_the_desk_shows_who_is_holding_things_up_with_disputes_and_custom_edicts(server):
    await server.start_bidding(pace="post")
    ann, gm = server.people[0], server.gm
    async with server.arranging() as transaction:
        transaction.match.game.edicts.append(Edict(template=Template.CUSTOM, number=1, text="All must hum"))
    await bids(server, 7, 5)
    await ann.slash("dispute", what="Bo has *too* much")
    await server.env.advance_time(3 * HOUR)
    desk = await gm.slash("desk")
    waiting = text_of(desk).partition("Waiting for")[2].partition("**Open disputes")[0]
    assert ("cy" in waiting, "3 hours" in waiting, "ann" in waiting) == (True, True, False)
    assert ("All must hum" in text_of(desk), "Bo has \\*too\\* much" in text_of(desk)) == (True, True)
    assert "$7" not in everything_in(desk)

    preview = await gm.type_in(await gm.click(desk, "Settle a dispute"), "Type it", "It is right")
    desk = await gm.click(preview, "Do it")
    assert "**Ruling:** “It is right”" in server.said()
    assert server.pinged() == [ann]
    assert "Open disputes" not in text_of(desk)


async def test_a_transfer_is_previewed_and_then_made_in_one_move_with_its_reason(server):
    await server.start_bidding()
    gm = server.gm
    form = await gm.click(await gm.slash("desk"), "Transfer")
    for placeholder, choice in (("From", "ann"), ("To", "bo"), ("What", "money")):
        form = await gm.choose(form, placeholder, choice)
    assert [option["label"] for option in menu(form, "How much")["options"]] == list("123456789")
    before = await server.table()
    preview = await gm.type_in(await gm.choose(form, "How much", "3"), "Give a reason", "Edict 1")
    assert "ann: money 9 → 6\nbo: money 8 → 11" in text_of(preview)
    assert await server.table() == before

    await gm.slash("gm adjust", player="bo", what="money", amount=1)
    again = await gm.click(preview, "Do it")
    assert "bo: money 9 → 12" in text_of(again)
    await server.restart()
    await gm.click(again, "Do it")
    assert [empire.money for empire in (await game_of(server)).empires] == [6, 12, 8]
    assert (await server.table()).moves == before.moves + 2
    assert "Reason: “Edict 1”" in text_of(server.posts()[-1])


async def test_a_mixed_fleet_moves_in_one_step(server):
    await server.start("ti3")
    gm = server.gm
    while (await server.table()).round < 1:
        await gm.slash("gm advance")
    table = await server.table()
    units = next(stock for stock in table.rules.stocks(table.match.game) if stock.kind == "units")

    def fleet(place):
        return {thing: place.count(thing) for thing in units.things if place.count(thing)}

    source = next(place for place in units.places[1:] if len(fleet(place)) > 1)
    had, target = fleet(source), next(place for place in units.places[1:] if not fleet(place))
    form = await gm.click(await gm.slash("desk"), "Move pieces")
    form = await pick(gm, form, source.name)
    kinds = [option["value"] for option in controls(form)[0]["options"] if option["value"] in had]
    form = private(await gm.member.select(form, kinds, custom_id=controls(form)[0]["custom_id"]))
    while "How many" in labels(form)[0]:
        form = await pick(gm, form, controls(form)[0]["options"][-1]["value"])
    await gm.click(await pick(gm, form, target.name), "Do it")

    after = await server.table()
    units = next(stock for stock in after.rules.stocks(after.match.game) if stock.kind == "units")
    fleets = {place.name: fleet(place) for place in units.places}
    assert (fleets[source.name], fleets[target.name], after.moves) == ({}, had, table.moves + 1)


async def pick(person, form, value):
    while value not in [option["value"] for option in controls(form)[0]["options"]]:
        form = await person.click(form, "Next ▶")
    return private(await person.member.select(form, [value], custom_id=controls(form)[0]["custom_id"]))


async def test_moving_on_is_only_for_the_question_that_was_previewed_and_only_for_the_gm(server):
    await server.start_bidding()
    gm = server.gm
    preview = await gm.click(await gm.slash("desk"), "Move on")
    await gm.slash("gm reopen")
    before = await server.state()
    preview = await gm.click(preview, "Do it")
    assert await server.state() == before
    await gm.slash("gm role handover", user=server.people[0].member)
    assert "Only this game's GM" in text_of(await gm.click(preview, "Do it"))
    assert "Bids:" not in server.shown()


@pytest.mark.parametrize(
    "ruleset", ["ti3", *(pytest.param(key, marks=pytest.mark.thorough) for key in ("fourd", "fsw4", "sidereal"))]
)
async def test_every_deed_reaches_a_preview_or_says_why_not_and_changes_nothing_on_the_way(server, ruleset):
    await server.start(ruleset)
    gm, rng = server.gm, Random(1)
    for _ in range(4):
        await gm.slash("gm advance")
    before, desk = await server.table(), await gm.slash("desk")
    buttons = [label for label in labels(desk) if label not in ("Refresh", "Something else…")]
    others = [option["label"] for option in menu(desk, "Something else")["options"]]
    previews = 0
    for label in buttons + others:
        desk = await gm.slash("desk")
        form = await (gm.click(desk, label) if label in buttons else gm.choose(desk, "Something else", label))
        while "❌" not in text_of(form) and "othing has changed yet" not in text_of(form):
            first = controls(form)[0]
            assert CustomId.parse(first["custom_id"]).op == "desk"
            if "options" in first:
                form = await pick(gm, form, rng.choice(first["options"])["value"])
            elif "Skip" in labels(form):
                form = await gm.click(form, "Skip")
            else:
                form = await gm.type_in(form, "Type it", "Tea")
        previews += "❌" not in text_of(form)
    assert previews >= 10
    assert await server.table() == before
