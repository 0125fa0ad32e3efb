"""Who gets in to the browser board, and what each is sent."""

import asyncio
import secrets
import sqlite3
from contextlib import closing
from itertools import count

import aiohttp
import pytest

from bot.tables.players import privacy
from bot.tables.players.links import COOKIE_DAYS, LINK_MINUTES, MOST_BROWSERS
from bot.web import limits
from bot.web.calls import NAMES
from bot.web.live import SHUT_OUT
from tests.support.members import services, time_out
from tests.support.messages import labels, text_of
from tests.support.server import Person
from tests.support.web import link_in


@pytest.fixture
async def bidding(server):
    await server.start_bidding(pace="none")
    return server.people


async def spectators_link(server):
    return link_in(await server.gm.click(await server.gm.slash("web"), "Make a spectators' link"))


async def all_that_can_be_asked(client, prompt):
    """Every call, with those that name a seat naming Ann's. Return the statuses of the moves."""
    place, key = {"seat": 0, "prompt": prompt}, secrets.token_bytes(12).hex()
    bid = {**place, "action": "bid", "values": {"amount": 1}}
    for at in ("board", "close", "hand", "news"):
        await client.call("pictures", at=at)
    await client.call("pictures", at="region", region="0")
    for name in ("state", "log", "rules"):
        await client.call(name)
    refused = {
        "pictures": {"at": "prompt", "draft": bid},
        "replay": {"step": 0},
        "form": bid,
        "suggest": place,
        "plan": place,
        "send": {**bid, "key": key, "era": 0, "wording": ""},
        "press": {**place, "token": "0", "key": key, "era": 0},
    }
    assert {*refused, "state", "log", "rules", "order", "undo"} == set(NAMES)
    statuses = set()
    for name, body in refused.items():
        await client.call(name, **body)
        statuses.add(client.status)
    return statuses


async def assert_shut_out(server, client):
    before, (prompt,) = await server.state(), (await server.table()).match.prompts()
    client.received.clear()
    assert await all_that_can_be_asked(client, prompt.id) == {401}
    await client.type("bid 2")
    await client.call("undo", key="0" * 16, era=0)
    assert len(set(client.received)) == 1
    assert "Discord" in client.received[0] or "GM" in client.received[0]
    with pytest.raises(aiohttp.WSServerHandshakeError):
        await client.listen()
    assert await server.state() == before


async def test_a_link_works_once_and_is_exchanged_for_a_cookie_that_scripts_cannot_read(server, bidding, browser):
    link = link_in(await bidding[0].slash("web"))
    ann = await browser().enter(link)
    assert [seat["mine"] for seat in (await ann.state())["seats"]] == [True, False, False]
    (cookie,) = ann.session.cookie_jar
    assert (cookie["httponly"], cookie["samesite"], cookie["path"]) == (True, "Strict", ann.path)
    on_disk = b"".join(file.read_bytes() for file in server.database.parent.glob("games.db*"))
    assert cookie.value.encode() not in on_disk
    assert link.partition("#")[2].encode() not in on_disk
    assert (await browser().enter(link)).status == 401
    assert (await browser().enter(f"#{cookie.value}")).status == 401
    assert link not in server.shown()


async def test_the_panel_has_a_button_for_the_link(server, bidding, browser):
    reply = await bidding[1].click(await bidding[1].slash("play"), "Browser")
    assert (await (await browser().enter(link_in(reply))).question())["seat"] == 1


async def test_an_expired_link_or_cookie_gets_nothing(server, bidding, browser, monkeypatch):
    ann, unused = await browser().sign_in(bidding[0]), link_in(await bidding[0].slash("web"))
    now = server.tables.now()
    monkeypatch.setattr(server.tables, "now", lambda: now + LINK_MINUTES * 60 + 1)
    late = await browser().enter(unused)
    assert late.status == 401
    late.path = ann.path
    await assert_shut_out(server, late)
    assert await ann.question()
    monkeypatch.setattr(server.tables, "now", lambda: now + COOKIE_DAYS * 86400 + 1)
    await assert_shut_out(server, ann)


async def test_a_replaced_player_is_shut_out_at_once_and_for_good(server, bidding, browser):
    ann, unused = await browser().sign_in(bidding[0]), link_in(await bidding[0].slash("web"))
    socket = await ann.listen()
    for holder in (Person(server, "dee"), bidding[0]):
        async with server.arranging() as transaction:
            transaction.change_player(0, user_id=holder.id)
        await assert_shut_out(server, ann)
    assert await ann.next_on(socket) == SHUT_OUT
    assert (await browser().enter(unused)).status == 401


async def test_a_barred_player_and_one_whose_seat_is_vacant_are_shut_out(server, bidding, browser, monkeypatch):
    ann, bo = await browser().sign_in(bidding[0]), await browser().sign_in(bidding[1])
    async with server.arranging() as transaction:
        transaction.change_player(0, vacant=True)
    await assert_shut_out(server, ann)
    assert "/back" in text_of(await bidding[0].slash("web"))
    monkeypatch.setattr(server.tables.read.club, "is_barred", lambda guild, user: user == bidding[1].id)
    await assert_shut_out(server, bo)


async def test_a_timed_out_or_removed_player_cannot_move_and_an_erased_one_leaves_no_key(server, bidding, browser):
    ann, bo, cy = [await browser().sign_in(person) for person in bidding]
    # Connections are served outside simcord's clock, so the timeout has to outlast the real date too.
    time_out(server, bidding[0], 100 * 365 * 86400)
    server.guild.remove_member(bidding[1].member)
    for player in (ann, bo):
        await player.type("bid 1")
        assert "nothing changed" in player.received[-1]
    await services(server).upkeep.idle()
    assert 0 not in (await server.table()).match.prompts()[0].answered

    await privacy.erase(server.tables, bidding[2].id)
    await services(server).computers.idle()
    await services(server).outbox.idle()
    with closing(sqlite3.connect(server.database)) as connection:
        assert not connection.execute("SELECT * FROM web_keys WHERE user_id = ?", (bidding[2].id,)).fetchall()
    await cy.call("state")
    assert cy.status == 401


async def test_signing_out_closes_every_browser_of_that_player_only(server, bidding, browser):
    phone, laptop, bo = [await browser().sign_in(person) for person in (bidding[0], bidding[0], bidding[1])]
    socket = await phone.listen()
    await bidding[0].click(await bidding[0].slash("web"), "Sign out everywhere")
    assert await phone.next_on(socket) == SHUT_OUT
    await assert_shut_out(server, laptop)
    assert await bo.question()


async def test_only_the_newest_browsers_stay_signed_in(server, bidding, browser, monkeypatch):
    monkeypatch.setattr(server.tables, "now", count(server.tables.now(), 0.001).__next__)
    first, second, *_ = [await browser().sign_in(bidding[0]) for _ in range(MOST_BROWSERS + 1)]
    await assert_shut_out(server, first)
    assert await second.question()


async def test_a_cookie_is_for_one_game(server, bidding, browser):
    other = server.guild.create_text_channel("other")
    await server.start("fourd", other)
    ann = await browser().sign_in(bidding[0])
    (cookie,) = ann.session.cookie_jar
    for path in (f"/play/{(await server.table(other)).id}/state", ann.path.replace("play", "watch") + "state"):
        async with ann.session.post(path, headers={"Origin": ann.origin}, cookies={cookie.key: cookie.value}) as answer:
            assert answer.status == 401


async def test_only_the_gm_lets_spectators_in_and_can_shut_them_out(server, bidding, browser):
    assert not any("spectators" in label for label in labels(await bidding[0].slash("web")))
    assert "#" not in text_of(await Person(server, "dee").slash("web"))
    link = await spectators_link(server)
    assert "spectators" in server.said()
    one, other = await browser().enter(link), await browser().enter(link)
    socket = await one.listen()
    state = await other.state()
    assert (state["questions"], state["hand"], state["orders"]) == ([], [], [])
    await server.gm.click(await server.gm.slash("web"), "Turn it off")
    assert await one.next_on(socket) == SHUT_OUT
    await assert_shut_out(server, other)


async def test_a_spectator_is_not_given_an_empty_seat(server, bidding, browser):
    watcher = await browser().enter(await spectators_link(server))
    async with server.arranging() as transaction:
        transaction.change_player(0, user_id=-1)
    before = await server.state()
    assert (await watcher.state())["questions"] == []
    await watcher.type("bid 2")
    assert (watcher.status, await server.state()) == (409, before)


async def test_a_spectator_and_another_seat_are_sent_the_same_whatever_was_bid_in_secret(server, bidding, browser):
    others = [await browser().enter(await spectators_link(server)), await browser().sign_in(bidding[1])]
    (prompt,) = (await server.table()).match.prompts()
    sent = []
    for order in ("bid 3", "bid 7"):
        await bidding[0].do(order)
        before = await server.state()
        for client in others:
            client.received.clear()
            assert await all_that_can_be_asked(client, prompt.id) == {409}
        assert await server.state() == before
        sent.append([[text.partition('"state":')[2] or text for text in client.received] for client in others])
    assert sent[0] == sent[1]
    assert "$7" in (await (await browser().sign_in(bidding[0])).question())["answer"]


async def test_a_secret_move_sends_others_not_even_a_message(server, bidding, browser):
    ann, bo, _ = bidding
    await ann.do("bid 3")
    pages = [await browser().enter(await spectators_link(server)), await browser().sign_in(bo)]
    sockets = [await page.listen() for page in pages]
    own = await browser().sign_in(ann)
    own_socket = await own.listen()
    await ann.do("bid 7")
    assert "$7" in (await own.next_on(own_socket))["questions"][0]["answer"]
    await bo.do("bid 1")
    for page, socket in zip(pages, sockets, strict=True):
        assert (await page.next_on(socket))["waiting"][0]["seats"] == [2]


@pytest.mark.parametrize("headers", [{}, {"Origin": "null"}, {"Origin": "http://127.0.0.1:1"}])
async def test_another_site_can_neither_move_nor_listen(server, bidding, browser, headers):
    ann, before = await browser().sign_in(bidding[0]), await server.state()
    async with ann.session.post(f"{ann.path}order", json={"text": "bid 2", "key": "0" * 16}, headers=headers) as answer:
        assert answer.status == 403
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await ann.session.ws_connect(f"{ann.path}live", headers=headers)
    assert await server.state() == before


async def test_every_response_has_the_content_policy_and_no_other_file_is_served(bidding, browser):
    session = browser().session
    for path, status in {"/": 200, "/play/1/": 200, "/page/..%2Fsite.py": 404, "/page/types.d.ts": 404}.items():
        async with session.get(path) as answer:
            assert answer.status == status
            assert "default-src 'none'" in answer.headers["Content-Security-Policy"]
    for path in ("/start", "/games"):
        async with session.post(path, headers={"Origin": browser().origin}) as answer:
            assert answer.status == 404


async def test_a_malformed_request_is_refused_with_its_cause(bidding, browser):
    ann, too_large = await browser().sign_in(bidding[0]), b" " * (limits.REQUEST_BYTES + 1)
    for body in (b"", b"[" * 9000, b"\xff", b'{"text": "\\ud800"}', b'{"text": 1, "key": ""}', too_large):
        async with ann.session.post(f"{ann.path}order", data=body, headers={"Origin": ann.origin}) as answer:
            assert answer.status == 400
            assert "request" in (await answer.json())["refusal"]


async def test_pages_and_requests_are_limited_for_each_player(server, bidding, browser, monkeypatch):
    now = server.tables.now()
    monkeypatch.setattr(server.tables, "now", lambda: now)
    ann, bo = await browser().sign_in(bidding[0]), await browser().sign_in(bidding[1])
    sockets = [await ann.listen() for _ in range(limits.PAGES_OF_A_PLAYER)]
    with pytest.raises(aiohttp.WSServerHandshakeError, match="429"):
        await ann.listen()
    await sockets[0].send_str("x" * 1000)
    assert await ann.next_on(sockets[0]) == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
    for _ in range(limits.REQUESTS_A_MINUTE):
        await ann.call("form")
    assert ann.status == 429
    assert await bo.listen()


async def test_a_page_that_takes_no_updates_holds_nobody_up_and_is_dropped(server, bidding, browser, monkeypatch):
    ann, bo = await browser().sign_in(bidding[0]), await browser().sign_in(bidding[1])
    stuck, lively = await ann.listen(), await bo.listen()
    send, never = aiohttp.web.WebSocketResponse.send_str, asyncio.Event()

    async def send_unless_anns(socket, text):
        await (never.wait() if '"mine":true},{"name":"bo"' in text else send(socket, text))

    monkeypatch.setattr(aiohttp.web.WebSocketResponse, "send_str", send_unless_anns)
    monkeypatch.setattr(limits, "SECONDS_TO_SEND", 0.5)
    assert (await bo.type("bid 1"))["done"]
    assert (await bo.next_on(lively))["waiting"][0]["seats"] == [0, 2]
    assert await ann.next_on(stuck) == aiohttp.WSCloseCode.ABNORMAL_CLOSURE
