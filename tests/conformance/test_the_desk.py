"""Undo, rewind, overrides and records, for every installed ruleset. Each test makes a fixed number of moves."""

import asyncio
import contextlib
from collections import Counter
from itertools import count, islice
from random import Random

import pytest

from bot.store.rows import NOBODY, Player
from bot.tables.core import catalog
from bot.tables.gm import rewind, seating
from bot.tables.gm.overrides import Gm
from bot.tables.gm.peek import peek, targets
from bot.tables.records import export, restore, verify
from bot.tables.records.format import read_record, record_of
from bot.ui.catchup import catch_up
from bot.ui.export.chronicle import export_screen
from bot.ui.gm import peek_screen, rewind_preview
from rulesets.kernel import Move, Pace, Refusal, Simultaneous
from rulesets.kernel.agents.random_agent import RandomAgent
from rulesets.kernel.agents.selfplay import random_commands, seed_for
from rulesets.kernel.display.markup import plain
from rulesets.kernel.gm.decks import decks_of
from rulesets.kernel.gm.rewind import obstacle, revealed_since, rewound, undone
from rulesets.kernel.match import Match
from tests.support.club import GM, Club
from tests.support.games import start
from tests.support.leaks import copy_of
from tests.support.screens import assert_fits, public_screens, table_for

pytestmark = pytest.mark.parametrize("key", catalog.installed())


def fewest(key):
    return catalog.find(key).players[0]


def next_command(match, rng):
    return next(random_commands(match, rng))


def position(match):
    """All that a player can see or do, less the ids of the prompts."""
    prompts = [prompt.model_dump(exclude={"id"}) for prompt in match.prompts()]
    return prompts, [match.view(seat) for seat in match.game.seats]


def assert_playable(match):
    assert match.game.over or match.prompts()
    for prompt in match.prompts():
        for seat in match.awaited(prompt.id):
            ask = match.ask(seat, prompt.id)
            assert ask.describe(ask.default)


@pytest.fixture
async def club(tmp_path):
    club = await Club(tmp_path / "games.db").open()
    yield club
    await club.services.close()


@pytest.mark.parametrize("seed", range(2))
def test_rewinds_to_random_points_play_on_and_the_record_verifies(key, seed):
    match, rng = start(key, catalog.find(key).players[-seed], seed=seed), Random(seed)
    log, kept, rewinds = [(1, 0, match.take_journal())], {1: match.dump()}, 0
    for move in range(2, 400):
        if match.game.over:
            break
        if move % 40 == 3:
            back, highest = rng.choice(list(kept)[-6:] if rng.random() < 0.8 else list(kept)), match.game.prompts_opened
            then = Match.load(match.ruleset, match.game.pack, kept[back])
            asked_again = revealed_since(match, then)
            match = rewound(match, kept[back], back, seed_for(move) if rng.random() < 0.3 else "")
            assert all(prompt.id > highest for prompt in match.prompts())
            assert asked_again or position(match) == position(then)
            assert_playable(match)
            rewinds += 1
        else:
            match.apply(next_command(match, rng))
        log.append((move, 0, match.take_journal()))
        if move % 4 == 0:
            kept[move] = match.dump()
    if not match.game.over:
        match.end()
        log.append((400, 0, match.take_journal()))
    record = record_of(match, [Player(NOBODY, "P")] * match.game.seat_count, log, full=False)
    assert verify.verify(read_record(record.dump(), intact=True)).rewinds == rewinds > 0


def test_the_same_move_after_a_rewind_gets_the_same_dice(key):
    match, checked = start(key, fewest(key)), 0
    match.take_journal()
    for command in islice(random_commands(match, Random(0)), 400):
        before, ids = match.dump(), [prompt.id for prompt in match.prompts()]
        match.apply(command)
        if draws := match.take_journal().draws:
            # Rewound from a copy of itself, so that no sealed answer is asked for again.
            then = Match.load(match.ruleset, match.game.pack, before)
            then.game.chance = match.game.chance.model_copy(deep=True)
            again = rewound(then, before, 1)
            again.apply(command.model_copy(update={"prompt": again.prompts()[ids.index(command.prompt)].id}))
            assert again.take_journal().draws == draws
            checked += 1
    assert checked


def test_no_move_that_rolls_draws_or_reveals_can_be_undone_and_any_other_is_undone_whole(key):
    match, outcomes = start(key, fewest(key), seed=1), Counter()
    match.take_journal()
    for command in islice(random_commands(match, Random(1)), 400):
        before, chance = match.dump(), match.game.chance.model_copy(deep=True)
        asking = {each.prompt_id: each for each in match.game.pending(Simultaneous)}.get(command.prompt)
        unseen = asking and (asking.secret or set(asking.answers) - {command.seat})
        joins_them = unseen and not match.ask(command.seat, command.prompt).action(command.action).do
        match.apply(command)
        journal = match.take_journal()
        outcomes[barred := bool(obstacle(journal, [command.seat]))] += 1
        if barred:
            continue
        assert match.game.chance == chance
        assert not joins_them or command.prompt in [each.id for each in match.prompts()]
        outcomes[command.action] += 1
        if outcomes[command.action] > 4 and outcomes[command.action] % 10:
            continue
        blind = Match.load(match.ruleset, match.game.pack, before)
        assert position(undone(copy_of(match), before, 1, command.seat)) == position(blind)
        # With other dice and other decks, the move must look just the same.
        blind.game.chance.seed = "ab" * 32
        for deck in decks_of(blind.game).values():
            deck.cards.reverse()
        blind.apply(command)
        assert (blind.take_journal().events, position(blind)) == (journal.events, position(match))
        assert [each.text for each in blind.asks(command.seat).values()] == [
            each.text for each in match.asks(command.seat).values()
        ]
    assert outcomes[True]
    assert outcomes[False]


def test_a_storm_of_overrides_is_announced_and_leaves_the_game_playable(key):
    match, agent, done = start(key, fewest(key), seed=2), RandomAgent(Random(2)), Counter()
    things = [thing for stock in match.ruleset.stocks(match.game) for thing in stock.things]
    assert len(set(things)) == len(things)
    for seed in range(300):
        match = start(key, fewest(key), seed=seed) if match.game.over else match
        match.apply(next_command(match, agent.rng))
        if not match.game.over and agent.rng.random() < 0.03:
            match.set_caretaker(1, not match.game.caretaken)
        match.take_journal()
        if match.game.over or agent.rng.random() < 0.5:
            continue
        actions = match.overrides().actions
        action = agent.rng.choices(actions, [0.2 if each.key.startswith("call") else 1 for each in actions])[0]
        before = match.dump()
        try:
            match.override(Move(action=action.key, values=agent.fill(action)))
        except Refusal:
            assert match.dump() == before
            continue
        done[action.key] += 1
        events = match.take_journal().events
        assert any(event.seen_by() for event in events)
        assert_playable(match)
        if done[action.key] <= 3:
            assert copy_of(match).game == match.game
            for screen in public_screens(table_for(match), events):
                assert_fits(screen)
    assert len(done) >= 3


async def test_a_stored_game_is_undone_rewound_moved_and_verified(key, club):
    game, rng, keys = await club.start(key, fewest(key), pace=Pace.POST), Random(3), count()

    def gm():
        return Gm(club.tables, game, GM, f"gm-{next(keys)}")

    for turn in range(1, 70):
        table = await club.tables.get(game)
        if table.status == "finished":
            break
        if not all(table.match.awaited(prompt.id) for prompt in table.match.prompts()):
            # A window is waiting only for its clock.
            await gm().advance()
            continue
        command = next_command(table.match, rng)
        await club.services.moves.move(game, command.seat, command, f"move-{turn}")
        with contextlib.suppress(Refusal):
            if turn % 5 == 0:
                await club.services.moves.undo(game, command.seat, f"undo-{turn}")
            if turn % 23 == 2:
                table = await club.tables.get(game)
                point = rng.choice(await rewind.points(club.tables.read, table))
                assert_fits(rewind_preview(table, await rewind.preview(club.tables.read, table, point), "", "1" * 20))
                await rewind.rewind(gm(), point, fresh_dice=turn > 2)
                assert_fits(catch_up(table, 0, await club.services.moves.history(table, 0)))
        if turn == 4:
            for option in targets(table).options:
                assert_fits(peek_screen(*await peek(gm(), plain(option.label, table.names))))
            await seating.seat_caretaker(gm(), "P1")
            await seating.come_back(club.tables, game, 1, resuming=False)
            await gm().set_pace(Pace.LIVE)
            exported = await export.full_export(gm())
            assert table.match.game.chance.seed.encode() not in exported.data
            copy = await restore.resume(gm(), restore.unpack(exported.data), 1, 2, range(9))
            assert position(copy.match) == position(exported.table.match)
    with contextlib.suppress(Refusal):
        await gm().end()
    exported = await export.public_export(club.tables.read, await club.tables.get(game))
    assert verify.verify(read_record(exported.data, intact=True)).rewinds
    assert_fits(export_screen(exported))


@pytest.mark.parametrize("head_start", [-0.01, 0, 0.01])
async def test_a_last_answer_racing_its_deadline_resolves_once(key, club, head_start):
    game, rng = await club.start(key, fewest(key)), Random(4)
    for turn in count():
        match = (await club.tables.get(game)).match
        command, after = next_command(match, rng), copy_of(match)
        after.apply(command)
        if command.prompt not in [prompt.id for prompt in after.prompts()]:
            break
        await club.services.moves.move(game, command.seat, command, str(turn))
    table = await club.tables.get(game)
    await club.services.outbox.idle()
    club.time = table.due(command.prompt)

    async def late(delay, work):
        await asyncio.sleep(max(0, delay))
        return await work

    answer = club.services.moves.move(game, command.seat, command, "last")
    report, _ = await asyncio.gather(late(-head_start, answer), late(head_start, club.services.clock.tick()))
    record = (await export.full_export(Gm(club.tables, game, GM, "export"))).record
    played = [each for move in record.moves if move.number > table.moves for each in move.played]
    origins = [each.origin for each in played if (each.seat, each.prompt) == (command.seat, command.prompt)]
    assert origins == (["person"] if report.done else ["timeout"])
    assert report.done or "has closed" in str(report.refusal)
