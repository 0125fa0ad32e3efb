"""No request holds up the other games. These tests count work, or see where it runs, and never time it."""

import asyncio
import logging
import subprocess
import threading

import pytest
from discord import AppCommandOptionType, app_commands

from bot.handlers import reference, typed_orders
from bot.hosting.stalls import logging_stalls
from bot.store import reader
from bot.tables.core import log, repository
from bot.tables.players import typed
from bot.tables.runtime import odds
from bot.tables.uploads.library import Member
from bot.ui.custom_id import CustomId, Op
from rulesets.fsw4 import RULESET as FSW4
from rulesets.kernel import Refusal
from rulesets.kernel.engine.packs import Rule
from rulesets.kernel.parsing import matching
from tests.support.gm import suggested
from tests.support.messages import controls, labels, text_of
from tests.support.packs import default

NASTY_QUERY = "t " * 500 + "zz"
DUEL = {"attack": "1 destroyer", "defend": "1 destroyer", "ruleset": "fsw4"}


@pytest.fixture
def watch(monkeypatch):
    """Note, for each call of a function, whether it ran on the event loop."""

    def watch(owner, name):
        calls, real = [], getattr(owner, name)

        def noting(*arguments, **keywords):
            calls.append(threading.current_thread() is threading.main_thread())
            return real(*arguments, **keywords)

        monkeypatch.setattr(owner, name, noting)
        return calls

    return watch


async def test_every_text_option_has_a_maximum_that_leaves_room_for_what_can_be_used(server):
    usable = {"order": 6000, "terms": 6000, "change": 6000, "text": 1000, "reason": 300, "choices": 420, "for": 200}
    usable |= {"prize": 300, "question": 300, "attack": 800, "defend": 800, "dice": 160, "name": 40}
    options = [
        (command, option)
        for command in server.env.bot.tree.walk_commands()
        if isinstance(command, app_commands.Command)
        for option in command.parameters
        if option.type is AppCommandOptionType.string and not option.choices
    ]
    assert len(options) > 80
    for command, option in options:
        least = 500 if command.name == "dispute" else usable.get(option.display_name, 100)
        assert least <= (option.max_value or 0) <= 6000, (command.qualified_name, option.display_name)


async def test_a_pop_up_has_a_maximum_and_overlong_typing_is_offered_nothing(server, watch):
    await server.start_bidding()
    ann = server.people[0]
    form = await ann.do("promise to bo")
    (box,) = [control for control in controls(form) if CustomId.parse(control["custom_id"]).op is Op.TYPE]
    opened = await ann.member.click(form, custom_id=box["custom_id"])
    assert opened.modal["components"][0]["component"]["max_length"] == 1000  # plain content
    foldings = watch(matching, "words")
    for command, option in (("do", "order"), ("rules", "query"), ("rules", "ruleset")):
        assert await suggested(ann, command, option, NASTY_QUERY) == []
    assert foldings == []


async def test_a_large_pack_is_loaded_and_indexed_once_off_the_loop_and_a_search_reads_none_of_it(server, watch):
    text = " ".join(f"thing{number}" for number in range(150))
    rules = [Rule(topic=f"Topic {n}", source="house", section="All", text=f"{text} mark{n}x") for n in range(1990)]
    pack = default("fourd").model_copy(update={"name": "Tome", "rules": tuple(rules)})
    await server.env.bot.get_cog("Play").services.library.put(Member(server.guild.id, server.gm.id, True), pack)
    loads, builds = watch(repository, "load_whole"), watch(reference, "RulesIndex")
    await server.open(pack="Tome")
    ann = server.people[0]
    assert await suggested(ann, "rules", "query", "mark1989x") == ["Topic 1989"]
    foldings = watch(matching, "words")
    assert (await suggested(ann, "rules", "query", "topic 19"))[:2] == ["Topic 19", "Topic 190"]
    assert await suggested(ann, "rules", "query", NASTY_QUERY) == []
    assert await suggested(ann, "rules", "query", "t zz") == []
    assert "Topic 0" in text_of(await ann.slash("rules", query=NASTY_QUERY[-200:]))
    assert "**Topic 77**" in text_of(await ann.slash("rules", query="tpoic 77"))
    assert "Topic 1" in text_of(await ann.click(await ann.slash("rules"), "Next ▶"))
    assert (loads, builds) == ([False], [False])
    assert len(foldings) < 50


async def test_a_long_message_of_orders_is_read_off_the_loop_and_a_short_one_at_once(server, watch):
    await server.start_bidding()
    runs = watch(typed, "_run_orders")
    for order in ("bid 1", "ahead " + "deal, " * 160, "bid 2;" * 50):
        assert text_of(await server.people[0].do(order)).startswith("✅")
    assert text_of(await server.gm.slash("gm act-as", player="bo", order="bid 2;" * 50)).startswith("✅")
    assert runs == [True, False, False, False]


async def rule_on(server, numbers):
    """One move for each number, which every player can read of."""
    table = await server.table()
    for number in numbers:
        async with server.tables.transaction(table.id) as transaction:
            transaction.match.game.announce(f"Entry {number}. {'la ' * 40}")
            transaction.also.drop_messages(table.id)


def entries_in(message):
    return [int(line.split()[1].rstrip(".")) for line in text_of(message).splitlines() if line.startswith("Entry")]


async def test_the_log_catching_up_and_rewinding_read_no_more_of_a_longer_game_and_none_of_it_on_the_loop(
    server, watch
):
    await server.start_bidding()
    ann = server.people[0]
    await ann.do("bid 1")
    parsed, counts = watch(log, "read_journal"), []
    for numbers in (range(60), range(60, 200)):
        await rule_on(server, numbers)
        start = len(parsed)
        assert entries_in(await ann.slash("log"))[-1] == numbers[-1]
        assert entries_in(await ann.slash("catchup"))[0] == 0
        assert await suggested(server.gm, "gm rewind", "to")
        counts.append(len(parsed) - start)
    assert counts[0] == counts[1]
    assert "Rewind" in labels(await server.gm.slash("gm rewind", to="round 1"))
    assert not any(parsed)


async def test_the_start_of_each_phase_is_unpacked_once_and_off_the_loop(server, watch):
    await server.start_bidding()
    unpacked = watch(reader, "_stage_of")
    for _ in range(2):
        await server.gm.slash("gm advance")
        await suggested(server.gm, "gm rewind", "to")
    await server.advance_to("propose an edict")
    starts = await suggested(server.gm, "gm rewind", "to", "the start of")
    assert any("delegate" in start for start in starts)
    assert unpacked == [False] * len(starts)


async def test_paging_misses_and_repeats_nothing_even_while_the_game_goes_on(server):
    await server.start_bidding(pace="none")
    ann = server.people[0]
    await rule_on(server, range(70))
    page = await ann.slash("log")
    backwards = entries_in(page)
    await server.env.advance_time(5)
    await rule_on(server, range(70, 75))
    while "◀ Previous" in labels(page):
        page = await ann.click(page, "◀ Previous")
        backwards = entries_in(page) + backwards
    assert backwards == list(range(70))
    assert "seed is sealed" in text_of(page)
    for first, last in ((page, 70), (await ann.slash("catchup"), 75)):
        page, forwards = first, entries_in(first)
        while "Next ▶" in labels(page):
            page = await ann.click(page, "Next ▶")
            forwards += entries_in(page)
        assert forwards == list(range(last))


@pytest.fixture
def children(monkeypatch):
    started, start = [], subprocess.Popen

    def noting(*arguments, **keywords):
        started.append(start(*arguments, **keywords))
        return started[-1]

    monkeypatch.setattr(subprocess, "Popen", noting)
    return started


async def test_odds_are_worked_out_in_one_child_process_which_ends_with_the_bot(server, children, watch):
    worked_out_here = watch(type(FSW4), "odds")
    for person in server.people[:2]:
        assert "attacker wins 41.7%" in text_of(await person.slash("odds", **DUEL))
    assert (worked_out_here, len(children)) == ([], 1)
    await server.env.bot.close()
    assert children[0].poll() is not None


async def test_a_battle_that_overruns_is_refused_and_the_next_is_answered(server, children, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(odds, "SECONDS", 0)
        assert "fewer units" in text_of(await server.gm.slash("odds", **DUEL))
    assert "attacker wins 41.7%" in text_of(await server.gm.slash("odds", **DUEL))
    assert [child.poll() is None for child in children] == [False, True]
    # A crash of the bot closes the pipe in the same way.
    children[1].communicate()
    assert children[1].returncode == 0


async def test_one_user_has_one_place_in_the_queue_for_odds_and_the_queue_is_short(server, children, monkeypatch):
    monkeypatch.setattr(odds, "MOST_WAITING", 1)
    ann, bo, _ = server.people
    with server.env.bot.get_cog("Play").services.oddsmaker.place_for(ann.id):
        assert "your last battle" in text_of(await ann.slash("odds", **DUEL))
        assert "Try again" in text_of(await bo.slash("odds", **DUEL))
    assert children == []


async def test_a_callback_that_holds_the_loop_is_logged_with_where_it_was_and_no_secret(server, monkeypatch, caplog):
    async def dawdle(_, order):
        nonlocal now
        now += 0.25
        while lookout.sighting is None:
            pass
        raise Refusal(order)

    def stalls():
        return [record.getMessage() for record in caplog.records if record.name == "bot.hosting.stalls"]

    await server.start_bidding()
    now, unwatched = 0.0, asyncio.Handle._run
    with caplog.at_level(logging.WARNING), logging_stalls(lambda: now) as lookout:
        await server.people[0].do("bid 1")
        assert stalls() == []
        monkeypatch.setattr(typed_orders, "give", dawdle)
        await server.people[0].do("bid seven in secret")
    (stall,) = stalls()
    assert all(part in stall for part in ("250 ms", "dawdle", "test_stalls.py", "Play.do"))
    assert "seven" not in stall
    assert asyncio.Handle._run is unwatched


def test_the_lookout_sleeps_without_a_timer_while_no_callback_runs(monkeypatch):
    waits, asleep, wait = [], threading.Semaphore(0), threading.Event.wait

    def noting(event, timeout=None):
        if threading.current_thread().name == "lookout":
            waits.append(timeout)
            if timeout is None and not event.is_set():
                asleep.release()
        return wait(event, timeout)

    monkeypatch.setattr(threading.Event, "wait", noting)
    with logging_stalls():
        assert asleep.acquire(timeout=30)
        asyncio.run(asyncio.sleep(0))
        assert asleep.acquire(timeout=30)
        assert waits[0] is None
        assert any(waits)
