"""Checks of a game that is kept in a database, as on Discord. The seed chooses its moves, but its dice are its own."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import TypeVar

from bot.conformance.case import Case, Exercised, copy_of, next_command, position, prompt_ids
from bot.conformance.failure import require, require_same
from bot.conformance.host import GUILD, Host, hosting
from bot.conformance.screens import require_fits
from bot.tables.core import log
from bot.tables.core.deadlines import Timing
from bot.tables.core.durations import DAY
from bot.tables.core.table import Table
from bot.tables.gm import ending, rewind, seating
from bot.tables.gm.peek import peek, targets
from bot.tables.records import export, restore, verify
from bot.tables.records.format import read_record
from bot.ui.export.chronicle import export_screen
from bot.ui.gm.peek import peek_screen
from bot.ui.gm.rewind import rewind_preview
from bot.ui.lookups.catchup import catch_up
from rulesets.kernel import Pace, Refusal
from rulesets.kernel.display.markup import plain
from rulesets.kernel.engine.journal import Origin
from rulesets.kernel.errors import Stale

T = TypeVar("T")


async def a_stored_game_is_corrected_and_verified(case: Case) -> Exercised:
    rng, exercised = Random(case.seed), Exercised()
    async with hosting(case) as host:
        for turn in range(1, 70):
            match = (await host.table()).match
            if match.game.over:
                break
            if not all(match.awaited(prompt) for prompt in prompt_ids(match)):
                # A window is waiting only for its clock.
                await host.gm().advance()
                continue
            command = next_command(match, rng)
            await host.move(command)
            exercised["moves"] += 1
            with suppress(Refusal):
                if turn % 5 == 0:
                    await host.services.moves.undo(host.game, command.seat, host.key())
                if turn % 23 == 2:
                    await _rewind(host, rng, fresh_dice=turn > 2)
            if turn == 4:
                exercised["imports"] += await _use_the_gms_powers(host)
        with suppress(Refusal):
            await ending.end(host.gm())
        # By then the copy, which was ended, no longer holds the seed back.
        host.time += ending.GRACE_DAYS * DAY
        with suppress(Refusal):
            await ending.publish(host.gm())
        exported = await export.public_export(host.services.tables.read, await host.table())
    exercised["rewinds"] = verify.verify(read_record(exported.data, intact=True)).rewinds
    require_fits(export_screen(exported))
    return exercised


async def options_stay_as_set(case: Case) -> Exercised:
    """Every option is moved from its default. This needs no moves, so the shortest game is imported too."""
    defaults, changes = case.rules.options(), []
    for name in case.rules.options.model_fields:
        others = [option.value for option in defaults.settings(name).options if option.value != defaults.setting(name)]
        changes += [f"{name}={setting}" for setting in others[:1]]
    case.options = " ".join(changes)
    chosen = defaults.changed(case.options)
    async with hosting(case) as host:
        await host.restart()
        require_same(chosen, (await host.table()).match.game.options, "The options changed in a restart.")
        await _rewind(host, Random(case.seed), fresh_dice=False)
        require_same(chosen, (await host.table()).match.game.options, "The options changed in a rewind.")
        require_same(chosen, (await _imported(host)).match.game.options, "The options changed in an import.")
    return Exercised(options=len(changes), imports=1)


async def _rewind(host: Host, rng: Random, *, fresh_dice: bool) -> None:
    table, read = await host.table(), host.services.tables.read
    point = rng.choice(await rewind.points(read, table))
    require_fits(rewind_preview(table, await rewind.preview(read, table, point), "", "1" * 20))
    await rewind.rewind(host.gm(), point, fresh_dice=fresh_dice)
    require_fits(catch_up(table, 0, await log.opening(host.services.tables.read, table, [0], 4000)))


async def _use_the_gms_powers(host: Host) -> bool:
    """Return whether the game lasted until it was imported."""
    table = await host.table()
    if table.match.game.over:
        return False
    for option in targets(table).options:
        require_fits(peek_screen(*await peek(host.gm(), plain(option.label, table.names))))
    if len(table.players) > 1:
        await seating.seat_caretaker(host.gm(), "P1")
        await seating.come_back(host.services.tables, host.game, 1, resuming=False)
    if (await host.table()).match.game.over:
        return False
    await host.gm().set_pace(Timing(Pace.LIVE))
    await _imported(host)
    return True


async def _imported(host: Host) -> Table:
    """Export the game in full, and resume it in another channel."""
    exported = await export.full_export(host.gm())
    match = exported.table.match
    require(match.game.chance.seed.encode() not in exported.data, "The record of a game in play holds its seed.")
    checked = restore.unpack(exported.data, await host.services.tables.read.signing_key())
    require_same(position(match), position(checked.match), "An imported game is not the game that was exported.")
    copy = await restore.resume(host.gm(), checked, GUILD, 2, match.game.seats)
    # The original's seed cannot be published while its copy is in play.
    await ending.end(replace(host.gm(), game=copy.id))
    return copy


async def a_race_with_the_clock_resolves_once(case: Case, head_start: float) -> Exercised:
    """The last answer to a prompt comes so many seconds before its deadline is rung."""
    rng, case.pace = Random(case.seed), Pace.LIVE
    async with hosting(case) as host:
        while True:
            table = await host.table()
            command, after = next_command(table.match, rng), copy_of(table.match)
            after.apply(command)
            if command.prompt not in prompt_ids(after):
                break
            await host.move(command)
        # A message that is still on its way would count as held, and the clock would give the time back.
        await host.services.outbox.idle()
        host.time = table.due(command.prompt) or host.time
        answering = _after(-head_start, host.move(command))
        report, _ = await asyncio.gather(answering, _after(head_start, host.services.clock.tick()))
        record = (await export.full_export(host.gm())).record
    played = [answer for move in record.moves if move.number > table.moves for answer in move.played]
    origins = [answer.origin for answer in played if (answer.seat, answer.prompt) == (command.seat, command.prompt)]
    winner = Origin.PERSON if report.done else Origin.TIMEOUT
    require_same([winner], origins, "A prompt was not answered exactly once.")
    require(report.done or isinstance(report.refusal, Stale), f"A late answer was told: {report.refusal}")
    return Exercised(races=1)


async def _after(seconds: float, work: Awaitable[T]) -> T:
    await asyncio.sleep(max(0, seconds))
    return await work
