"""Text that is edited, deleted, missed or a moment too late does only what its sender meant."""

import bazaar
import pytest

from bot.tables.runtime import dm_gaps
from rulesets.kernel import Action, Ask, Move
from rulesets.kernel.procedures.turns import Turn
from tests.bot.cogs.test_windows import at_the_window, open_it
from tests.support.gm import game_of
from tests.support.messages import everything_in, labels, text_of
from tests.support.server import Person


async def edit(person, message, text):
    """Return what the bot then sent them."""
    known = len(person.dms)
    person.server.env.backend.edit_message(message.channel.id, message.id, {"content": text})
    await person.server.env.settle()
    return "\n".join(map(text_of, person.dms[known:]))


async def delete(person, message):
    person.server.env.backend.delete_message(message.channel.id, message.id)
    await person.server.env.settle()


def unheard(server, act):
    """Do something on Discord of which the bot is told nothing."""
    backend = server.env.backend
    subscribers, backend.subscribers = backend.subscribers, []
    try:
        return act(backend)
    finally:
        backend.subscribers = subscribers


def dm_unheard(person, text):
    return unheard(
        person.server, lambda backend: backend.create_message(person.member.user.dm_channel.id, person.id, text)
    )


async def answer_of(server, seat):
    match = (await server.table()).match
    given = match.given(seat, match.prompts()[0].id)
    return given and given.values["amount"]


def looks(server):
    return [call for call in server.env.http_requests if call.method == "GET" and call.path.endswith("/messages")]


async def test_an_edited_bid_is_taken_while_the_bidding_is_open(server):
    await server.start_bidding()
    ann, bo, cy = server.people
    message = await ann.member.send_dm("bid 8")
    for amount in (3, 8, 3):
        assert f"Bid: ${amount}" in await edit(ann, message, f"bid {amount}")
        await server.restart()
    await bo.dm("1")
    await cy.dm("0")
    assert (await game_of(server)).empires[0].money == 9 - 3


@pytest.mark.parametrize("text", ["bid 99", "anyway concede", "3; 4", "never mind"])
async def test_an_edit_that_is_no_answer_leaves_the_bid_and_says_so(server, text):
    await server.start_bidding()
    ann = server.people[0]
    reply = await edit(ann, await ann.member.send_dm("bid 8"), text)
    assert "not taken" in reply
    assert "Bid: $8" in reply
    assert (await answer_of(server, 0), (await game_of(server)).conceded) == (8, [])


async def test_an_edit_overrides_neither_a_later_answer_nor_a_closed_bid(server):
    await server.start_bidding()
    ann, bo, cy = server.people
    first, second = await ann.member.send_dm("bid 8"), await ann.member.send_dm("bid 5")
    assert "not taken" in await edit(ann, first, "bid 3")
    await bo.dm("1")
    await cy.dm("0")
    before = await server.state()
    reply = await edit(ann, second, "2")
    assert ("not taken" in reply, "Bid: $5" in reply, await server.state()) == (True, True, before)


async def test_a_mended_slip_is_played_unless_its_sender_has_moved_since(server):
    await server.start_bidding()
    ann, bo, _ = server.people
    assert "✅" in await edit(ann, await ann.member.send_dm("bdi 3"), "bid 3")
    slip = await bo.member.send_dm("bdi 3")
    await bo.slash("bid", amount=2)
    assert "Nothing has been done" in await edit(bo, slip, "bid 3")
    assert [await answer_of(server, seat) for seat in (0, 1)] == [3, 2]


async def test_a_bid_whose_message_has_been_forgotten_can_still_be_edited(server):
    await server.start_bidding(pace="none")
    ann, bo, _ = server.people
    message = await ann.member.send_dm("bid 8")
    await server.env.advance_time(8 * 24 * 3600)
    await bo.dm("1")
    assert await server.tables.read.direct_message(message.id) is None
    assert "Bid: $3" in await edit(ann, message, "bid 3")


async def test_an_edit_that_changes_no_text_gets_no_reply(server):
    await server.start_bidding()
    ann = server.people[0]
    message = await ann.member.send_dm("bid 8")
    assert await edit(ann, message, "bid 8") == ""


async def test_deleting_a_bid_says_that_it_stands_and_deleting_chatter_says_nothing(server):
    await server.start_bidding()
    ann = server.people[0]
    bid, chatter = await ann.member.send_dm("bid 8"), await ann.member.send_dm("help")
    last = ann.dms[-1].id
    await delete(ann, chatter)
    assert ann.dms[-1].id == last
    await delete(ann, bid)
    assert "does not take back its move: Bid: $8" in text_of(ann.dms[-1])
    assert await answer_of(server, 0) == 8


async def test_missed_dms_are_read_once_and_in_order(server):
    await server.start_bidding()
    ann, bo, _ = server.people
    edited = await bo.member.send_dm("bid 7")
    await ann.dm("bid 99")
    for text in ("bid 8", "bid 3"):
        dm_unheard(ann, text)
    unheard(server, lambda backend: backend.edit_message(edited.channel.id, edited.id, {"content": "bid 1"}))
    counts = []
    for _ in range(2):
        await server.restart()
        assert [await answer_of(server, seat) for seat in (0, 1)] == [3, 1]
        counts.append((len(ann.dms), len(bo.dms), (await server.table()).moves))
    assert counts[0] == counts[1]
    assert [text_of(message)[:9] for message in ann.dms[-2:]] == ["✅ Bid: $8", "✅ Bid: $3"]


async def test_a_missed_dm_does_not_answer_a_question_that_its_sender_had_not_seen(server):
    await server.start_bidding()
    ann, bo, cy = server.people
    await bo.dm("1")
    await cy.dm("0")
    game = await game_of(server)
    card = next(card for card in game.row if game.card(card).kind != "event")
    dm_unheard(ann, "3")
    dm_unheard(ann, f"pick {card}")
    await server.restart()
    assert card in (await game_of(server)).row
    await ann.click(next(message for message in ann.dms if "Do it now" in labels(message)), "Do it now")
    assert card not in (await game_of(server)).row


async def test_a_restored_backup_does_not_replay_the_dms_of_the_play_that_it_lost(server):
    await server.start_bidding(pace="none")
    ann = server.people[0]
    stopped = server.tables.now()
    await server.env.advance_time(1000)
    dm_unheard(ann, "bid 4")
    channel = ann.member.user.dm_channel.id
    unheard(server, lambda backend: backend.create_message(channel, backend.bot_user.id, "✅ Bid: $4"))
    await server.env.advance_time(1000)
    server.tables.now = lambda: stopped
    await server.restart()
    assert await answer_of(server, 0) is None
    assert "Do it now" in labels(ann.dms[-1])


async def test_an_idle_game_is_looked_through_only_when_its_clock_or_a_player_needs_it(server, monkeypatch):
    monkeypatch.setattr(dm_gaps, "AT_ONCE", 1)
    monkeypatch.setattr(dm_gaps, "SWEEP_SECONDS", 10_000)
    await server.start_bidding()
    channels = [server.guild.create_text_channel(name) for name in "abc"]
    crowds = [[Person(server, f"{channel.name}{number}") for number in range(3)] for channel in channels]
    for channel, crowd in zip(channels, crowds, strict=True):
        await server.start("fourd", channel, crowd, pace="none")
    dm_unheard(server.people[0], "bid 4")
    await server.restart()
    assert len(looks(server)) == 3
    await crowds[0][0].slash("board", channels[0])
    assert len(looks(server)) == 6
    await server.env.advance_time(301)
    assert len(looks(server)) == 9
    assert (await game_of(server)).empires[0].money == 9 - 4


async def test_no_clock_runs_out_until_the_missed_dms_can_be_read(server):
    await server.start_bidding()
    ann = server.people[0]
    dm_unheard(ann, "bid 4")
    server.env.inject_error("GET", f"/channels/{ann.member.user.dm_channel.id}/messages", status=503, times=25)
    await server.restart()
    await server.env.advance_time(310)
    assert "Time is up" not in server.said()
    await server.env.advance_time(300)
    assert (await game_of(server)).empires[0].money == 9 - 4


class LastWord(Turn[bazaar.Bazaar], tag="bazaar.last_word"):
    def title(self, game):
        return "have the last word"

    def ask(self, game, seat):
        retire = Action("pass", "Pass for the round", do=lambda _: game.announce("Retired."))
        return Ask("Well?", [retire, Action("stay", "Stay")], Move(action="stay"))


async def window_before_a_turn(server, monkeypatch):
    """As in Twilight Imperium, `pass` answers both the window and Ann's turn after it."""
    monkeypatch.setattr(bazaar.Objections, "close", lambda self, game, answers: LastWord(seat=0))
    people = await at_the_window(server)
    await open_it(server)
    return people


@pytest.mark.parametrize("way", ["dm", "do"])
async def test_a_pass_for_a_window_that_has_just_closed_is_confirmed_first(server, monkeypatch, way):
    ann, *_ = await window_before_a_turn(server, monkeypatch)
    await server.env.advance_time(46)
    asked = await getattr(ann, way)("pass")
    assert "Pass for the round" in text_of(asked)
    assert "Retired" not in server.said()
    await server.restart()
    await ann.click(asked, "Do it now")
    assert "Retired" in server.said()


@pytest.mark.parametrize("rival", [None, "pass", "waive tolls"])
async def test_the_confirmation_shows_nothing_of_what_others_did_in_the_window(server, monkeypatch, rival):
    ann, bo, cy = await window_before_a_turn(server, monkeypatch)
    await server.env.advance_time(44)
    if rival:
        await bo.do(rival)
    await server.env.advance_time(2)
    asked = everything_in(await ann.do("pass"))
    assert "object to the toll" in asked
    assert not {bo.name, cy.name} & set(asked.split())


@pytest.mark.parametrize("play", ["answered", "waited", "stay", "anyway pass"])
async def test_ordinary_play_after_a_window_is_not_questioned(server, monkeypatch, play):
    people = await window_before_a_turn(server, monkeypatch)
    if play == "answered":
        # By now `pass` cannot be a late answer to the bid before the window.
        await server.env.advance_time(11)
        for person in people:
            await person.dm("pass")
    else:
        await server.env.advance_time(60 if play == "waited" else 46)
    assert text_of(await people[0].do("pass" if play in ("answered", "waited") else play)).startswith("✅")


async def test_the_end_of_a_deployment_that_the_gm_has_just_closed_does_not_end_a_turn(server):
    await server.start("fsw4", people=server.people[:2], options="map=small")
    person = await server.advance_to("give orders")
    before = await server.state()
    assert "Do it now" in labels(await person.do("end"))
    assert await server.state() == before


async def test_a_bid_that_is_just_too_late_for_one_game_does_not_go_to_another(server):
    await server.start_bidding()
    other = server.guild.create_text_channel("other")
    await server.start_bidding(other, pace="post")
    ann, bo, _ = server.people
    await bo.do("3")
    await server.env.advance_time(301)
    before = await server.state(other)
    assert "Which game" in text_of(await ann.dm("bid 4"))
    assert await server.state(other) == before
