"""Moves that come from a page, beside those from Discord."""

import json
import math
from random import Random

import pytest

from bot.conformance.screens import BIG_ID, table_for
from bot.tables.core import catalog
from bot.ui.custom_id import CustomId, Draft, Op
from bot.ui.forms.form import Form
from bot.web.doors import Visitor
from bot.web.forms import form_json, settled
from bot.web.state import state_of
from rulesets.kernel import Pace
from rulesets.kernel.agents.selfplay import random_commands, seed_for
from rulesets.kernel.match import Match
from tests.support.messages import text_of


@pytest.fixture
async def ann(server, browser):
    await server.start_bidding()
    return await browser().sign_in(server.people[0])


async def bid_of(server, seat):
    match = (await server.table()).match
    given = match.given(seat, match.prompts()[0].id)
    return given and given.values["amount"]


async def test_a_move_from_a_page_is_posted_to_the_channel_and_is_made_only_once(server, ann):
    form = await ann.form(await ann.question(), "bid", amount=5)
    assert (await ann.send(form, key="a" * 16))["done"] == [form["wording"]]
    moves = (await server.table()).moves
    assert "already" in (await ann.send(form, key="a" * 16))["refusal"]
    assert (await server.table()).moves == moves
    await server.people[1].do("bid 1")
    await server.people[2].do("bid 2")
    assert "$5" in server.said()
    assert "$5" in " ".join((await ann.state())["recent"])


async def test_a_move_for_a_question_that_has_closed_is_explained_and_not_made(server, ann):
    form = await ann.form(await ann.question(), "bid", amount=5)
    await server.gm.slash("gm advance")
    before = await server.state()
    assert "closed" in (await ann.send(form))["note"]
    assert await server.state() == before


async def test_a_move_that_has_come_to_mean_something_else_is_shown_again(server, ann):
    form = await ann.form(await ann.question(), "bid", amount=5)
    for change in ({"wording": "Bid: $4"}, {"era": 1}):
        answer = await ann.send(form, **change)
        assert (answer["done"], answer["forms"], await bid_of(server, 0)) == ([], [form], None)


async def test_a_costly_move_needs_its_warning_accepted(server, ann):
    side = (await ann.state())["questions"][-1]
    form = await ann.form(side, "concede")
    assert (await ann.send(form, warning=""))["forms"][0]["warning"] == form["warning"] != ""
    assert (await server.table()).match.game.conceded == []
    await ann.send(form)
    assert (await server.table()).match.game.conceded == [0]


async def test_a_typed_line_is_played_or_explained_and_can_be_undone(server, ann):
    refused = await ann.type("bid 99")
    assert "$9" in refused["note"]
    assert await bid_of(server, 0) is None
    await ann.type("bid 4")
    assert await bid_of(server, 0) == 4
    await ann.type("undo")
    assert await bid_of(server, 0) is None


async def test_a_paused_game_takes_no_move_and_says_why(server, ann):
    form = await ann.form(await ann.question(), "bid", amount=5)
    await server.gm.slash("gm pause")
    state = await ann.state()
    assert (state["status"], state["questions"]) == ("paused", [])
    assert (await ann.send(form))["refusal"] == state["notice"]


async def test_a_browser_stays_signed_in_through_a_restart(server, ann):
    await server.restart()
    await ann.type("bid 4")
    assert await bid_of(server, 0) == 4


async def test_with_no_settings_nothing_listens_and_web_says_so(server, browser, monkeypatch):
    await server.start_bidding()
    monkeypatch.delenv("SPACEGM_WEB_URL")
    monkeypatch.delenv("SPACEGM_WEB_PORT")
    await server.restart()
    assert "host" in text_of(await server.people[0].slash("web"))
    with pytest.raises(OSError, match="Cannot connect"):
        await browser().session.get("/")


async def test_a_value_of_the_wrong_kind_never_makes_an_illegal_move(server, ann):
    for value in (None, -5, 10**9, "x", ["x"], {"x": 1}, [], {}):
        form = await ann.form(await ann.question(), "bid", amount=value)
        assert 0 <= form["values"]["amount"] <= 9
        assert (await ann.send(form, values={"amount": value}, wording=""))["done"] == []


@pytest.mark.parametrize("key", catalog.installed())
def test_every_legal_move_is_whole_in_a_form_and_so_is_each_step_towards_it(key, request):
    rules, rng = catalog.find(key), Random(3)
    match = Match.start(rules, catalog.default_pack(rules), rules.options(), rules.players[0], seed_for(key), Pace.POST)
    most = math.inf if request.config.getoption("thorough") else 50
    for number, command in enumerate(random_commands(match, rng)):
        if number > most:
            break
        table = table_for(match)
        place = CustomId(Op.FORM, table.id, command.seat, command.prompt, command.action)
        ask = match.ask(command.seat, command.prompt)
        whole = ask.action(command.action).clean(command.values)
        for given in range(len(whole)):
            partial = Form(table, place, Draft(values=dict(list(whole.items())[:given])))
            assert form_json(settled(partial, guess=bool(number % 2)))["fields"]
        form = form_json(settled(Form(table, place, Draft(values=whole)), guess=False))
        assert form["values"] == whole
        assert form["wording"] == ask.action(command.action).describe(whole)
        if number % 5 == 0:
            state = json.loads(json.dumps(state_of(Visitor(table, BIG_ID + command.seat), [])))
            assert command.prompt in [question["prompt"] for question in state["questions"]]
        match.apply(command)
