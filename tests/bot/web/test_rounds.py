"""Each game in Chromium. Ann taps in what the computer would play for her, and the others play on Discord."""

from collections import Counter
from random import Random

import pytest

from bot.tables.core.log import read_journal
from rulesets.kernel import Amounts, Choice, Move, Number, Several
from rulesets.kernel.agents.driver import Computer
from rulesets.kernel.display.markup import plain
from rulesets.kernel.reading.refusals import written_out
from tests.support.browser import DESKTOP, PHONE, browsing
from tests.support.messages import labels
from tests.support.web import link_in

OPTIONS = {"fourd": "", "fsw4": "", "sidereal": "", "ti3": "galaxy=quick"}
MOST_MOVES = 600
AMOUNTS_SHOWN = """(list) => Object.fromEntries(
    [...list.querySelectorAll(".amount")].map((card) => [card.dataset.key, Number(card.querySelector("input").value)])
)"""


async def step_to(finger, stepper, wanted):
    """A long way is typed."""
    box = stepper.locator("input[type=number]")
    while (shown := int(await box.input_value() or -99)) != wanted:
        if abs(shown - wanted) > 3:
            await box.fill(str(wanted))
            await box.blur()
        else:
            await finger.tap("More: " if shown < wanted else "Less: ", stepper)


async def choose(finger, fieldset, option):
    """On the picture if it is lit there, and else from the list."""
    ref = f"{option.ref.kind}:{option.ref.id}" if option.ref else f"card:{option.value}"
    menu, button = fieldset.locator("select"), fieldset.locator(f'[data-key="{option.value}"]')

    async def is_chosen():
        if await menu.count():
            return await menu.input_value() == option.value
        return await button.get_attribute("aria-pressed") == "true"

    if await is_chosen():
        return
    if ref in await finger.lit():
        await finger.tap_table(ref)
    if not await is_chosen():
        await (menu.select_option(option.value) if await menu.count() else finger.tap(button))


async def count_out(finger, fieldset, field, value):
    folded = finger.sheet.locator(f'[data-key="list {field.key}"]:not([open]) summary')
    if await folded.count() and (value or "nothing" not in await folded.inner_text()):
        await finger.tap(folded)
    shown = await fieldset.evaluate(AMOUNTS_SHOWN)
    for option in sorted(field.offered(), key=lambda option: value.get(option.value, 0)):
        if shown[option.value] != (wanted := value.get(option.value, 0)):
            await step_to(finger, fieldset.locator(f'[data-key="{option.value}"]'), wanted)


async def fill_in(finger, action, values):
    for field in action.fields(dict(values)):
        fieldset, value = finger.sheet.locator(f'fieldset[data-key="{action.key} {field.key}"]'), values[field.key]
        await finger.rest()
        if not await fieldset.count():
            continue
        if isinstance(field, Amounts):
            await count_out(finger, fieldset, field, value)
        elif isinstance(field, Several):
            while await (chosen := fieldset.locator('[aria-pressed="true"]')).count():
                await finger.tap(chosen.first)
            for item in value:
                await choose(finger, fieldset, field.option(item))
        elif isinstance(field, Choice) and value:
            await choose(finger, fieldset, field.option(value))
        elif isinstance(field, Number) and value is not None:
            await step_to(finger, fieldset, value)
        elif value:
            await fieldset.locator("input").fill(value)
    await finger.rest()


async def tap_in(finger, action, values):
    """Return whether it was that very move. One that has no form of its own is made by a shortcut of its kind."""
    sheet, send = finger.sheet, finger.sheet.locator(".sending [data-key^=Send]").first
    button = sheet.locator(f'[data-key="action {action.key}"]')
    if not await sheet.locator(f'fieldset[data-key^="{action.key} "]').count():
        if not await button.count():
            shortcut = sheet.locator(f'[data-key^="shortcut {action.key} "]').first
            if not await shortcut.is_visible():
                await finger.tap(sheet.locator(f'details:has([data-key^="shortcut {action.key} "]) summary').first)
            await finger.tap(shortcut)
            if await sheet.get_by_role("button", name="Cancel", exact=True).count():
                await finger.tap(send)
            return False
        await finger.tap(button)
        if not await sheet.get_by_role("button", name="Cancel", exact=True).count():
            return True
    await fill_in(finger, action, values)
    await finger.tap(send)
    return True


def quickest(ask):
    """The default, or where that has no control, the end of the turn."""
    listed = [action.key for action in ask.actions if not action.unlisted]
    return next((move for move in (ask.default, Move(action="end")) if move.action in listed), None)


async def type_in(person, table, action, values):
    reply = await person.do(plain(written_out(action, values), table.names))
    for label in {"Do it anyway", "Do it now", "Send"} & set(labels(reply)):
        if (await person.server.table()).moves == table.moves:
            await person.click(reply, label)


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
@pytest.mark.parametrize("key", OPTIONS)
async def test_a_round_is_played_by_tapping_beside_players_on_discord(server, key, size, request):
    people = server.people[: 2 if key == "fsw4" else 3]
    await server.start(key, people=people, pace="none", options=OPTIONS[key])
    computer, tapped = Computer(Random(size is PHONE), orders=False, basic=True), 0
    # To keep the round short, a seat gives the default once it has had a kind of question so often.
    asked, thoughtful = Counter(), MOST_MOVES if request.config.getoption("thorough") else 2
    async with browsing(size) as finger:
        await finger.open(link_in(await people[0].slash("web")))
        assert "#" not in finger.page.url
        for _ in range(MOST_MOVES):
            table = await server.table()
            if table.round > 1:
                break
            match = table.match
            awaited = [(seat, prompt.id) for prompt in match.prompts() for seat in match.awaited(prompt.id)]
            seat, prompt = next((place for place in awaited if place[0] == 0), awaited[0])
            ask, kind = match.ask(seat, prompt), (seat, match.kind(prompt))
            asked[kind] += 1
            command = quickest(ask)
            if asked[kind] <= thoughtful or command is None:
                command = computer.answer(match.copy(), seat, prompt)
            action = ask.action(command.action)
            if seat:
                await type_in(people[seat], table, action, command.values)
                assert (await server.table()).moves > table.moves, command
                continue
            await finger.catch_up(prompt)
            if tapped == 2:
                assert await finger.faults() == []
            is_exact = await tap_in(finger, action, action.clean(command.values))
            tapped += 1
            row = await server.tables.read.logged_move(table.id, table.moves + 1)
            assert row, (command, await finger.says())
            played = read_journal(row.journal).played[0]
            assert (played.seat, played.move.action) == (0, command.action)
            assert played.move.values == action.clean(command.values) or not is_exact
        assert table.round == 2
        assert tapped >= 3
        assert finger.taps_on_table
        await server.env.settle()
        assert "Round 2" in server.said() or "round 2" in server.said()
        await finger.page.locator("#status", has_text="Round 2").wait_for()
        tab = dict(zip(OPTIONS, ("Hand", "Players", "Rules", "Log"), strict=True))[key]
        await finger.tap(tab, finger.page.locator("#tabs"))
        assert len(await finger.says("#panel")) > 100
        assert await finger.faults() == []
