"""The page in Chromium, beside the real bot: tapping, zooming, and keeping a move through trouble."""

import pytest

from rulesets.ti3.content.terms import Pool
from tests.bot.cogs.games.test_ti3_presses import fleet, on, seated
from tests.support.browser import DESKTOP, browsing
from tests.support.games import ADAM, BOBBY
from tests.support.gm import game_of
from tests.support.ti3 import Galaxy
from tests.support.web import link_in

HOSTILE = '<img src=x onerror="a()">&]]>"/>'


@pytest.fixture
def table():
    return Galaxy()


async def test_activating_moving_a_mixed_fleet_landing_twice_and_building_three_kinds_is_ten_taps(server, table):
    table.ships(ADAM, "D1", "1 carrier, 2 cruiser, 1 destroyer").hold(ADAM, "Jord", "5 gf").hold(ADAM, "Abyz", "1 dock")
    table.adam.pools[Pool.FLEET] = 5
    adam, bobby, _ = await seated(server, table)
    async with browsing() as finger:
        await finger.open(link_in(await adam.person.slash("web")))
        assert "system:D2" in await finger.lit()
        assert "system:G4" not in await finger.lit()
        await finger.tap_table("system:D2")
        await finger.tap("Activate", finger.sheet)
        for label in ("More: cruiser", "More: ground force", "Send and finish", "Land 1 on Fria and 1 on Abyz"):
            await finger.tap(label)
        for label in ("More: destroyer", "More: cruiser", "More: PDS"):
            await finger.tap(label)
        assert "Cost 5 of your 7" in await finger.says()
        await finger.tap("Send")
    game = await game_of(server)
    assert finger.taps == 10
    assert fleet(game, "D2") == "1 carrier, 2 cruisers and 1 destroyer"
    assert on(game, "Abyz") == (ADAM, "1 ground force, 1 PDS and 1 space dock")
    assert on(game, "Fria") == (ADAM, "1 ground force")
    assert await server.awaited() is bobby.person


async def test_a_pinch_shows_more_an_attack_shows_its_odds_and_the_log_points_at_the_map(server, table):
    table.ships(ADAM, "D1", "2 cruiser").ships(BOBBY, "D2", "1 destroyer")
    adam, *_ = await seated(server, table)
    async with browsing() as finger:
        page = finger.page
        await finger.open(link_in(await adam.person.slash("web")))
        assert "Abyz" not in await page.locator("#canvas svg").first.text_content()
        await finger.pinch(2.4)
        assert (await page.locator("#canvas").bounding_box())["width"] == pytest.approx(390 * 2.4, rel=0.05)
        assert "Abyz" in await page.locator("#canvas svg").first.text_content()

        await finger.tap_table("system:G4")
        assert "G4" in await finger.says("#sheet-title") + await finger.says("#sheet-foot")
        await page.keyboard.press("Escape")
        await adam.person.do("activate D2")
        await page.get_by_role("button", name="Less: cruiser").wait_for()
        await finger.rest()
        odds = page.locator("#sheet-foot .art")
        with_two = await odds.get_attribute("aria-label")
        await finger.tap("Less: cruiser")
        assert "%" in with_two
        assert (await page.locator("#sheet-foot board-picture").bounding_box())["height"] < 100
        assert await odds.get_attribute("aria-label") != with_two

        await finger.tap("Log", page.locator("#tabs"))
        await finger.tap("Show D2 on the board")
        assert await page.locator('#canvas [data-light="system:D2"][aria-pressed=true]').is_visible()


async def test_a_turn_is_planned_in_private_and_becomes_the_move_when_it_comes(server, table):
    adam, bobby, _ = await seated(server, table.ships(BOBBY, "G4", "1 carrier").hold(BOBBY, "Moll Primus", "2 gf"))
    async with browsing() as finger:
        await finger.open(link_in(await bobby.person.slash("web")))
        await finger.tap("Plan ahead")
        await finger.tap_table("system:F4")
        await finger.tap("Expand", finger.sheet)
        assert "Keep as my plan" in await finger.says()
        await adam.person.do("activate D1 anyway")
        while await server.awaited() is adam.person:
            await server.gm.slash("gm advance")
        await finger.page.locator("#said", has_text="now your turn").wait_for()
        await finger.rest()
        await finger.tap("Send")
    assert on(await game_of(server), "Vefut II")[0] == BOBBY


async def test_a_half_made_move_outlives_other_moves_a_reload_and_a_restart_and_is_explained_once_stale(server):
    await server.start_bidding(pace="post")
    ann, bo, _ = server.people
    async with browsing() as finger:
        page = finger.page
        await finger.open(link_in(await ann.slash("web")))
        assert "left" in await finger.says("#clock")
        for _ in range(3):
            await finger.tap("More: Your bid")
        await bo.do("bid 1")
        await page.get_by_role("button", name="bo, score").and_(page.locator(":not(.awaited)")).wait_for()
        assert "$3" in await finger.says(".wording")
        await finger.open(page.url)
        assert "$3" in await finger.says(".wording")

        await server.restart()
        await server.people[2].do("bid 2")
        await page.get_by_role("button", name="cy, score").and_(page.locator(":not(.awaited)")).wait_for()
        assert "$3" in await finger.says(".wording")

        await server.gm.slash("gm advance")
        await page.locator("#said", has_text="not sent").wait_for()
        assert "$3" in await finger.says("#said")

        await ann.click(await ann.slash("web"), "Sign out everywhere")
        await page.get_by_role("alert").filter(has_text="/web").wait_for()
        assert await page.locator("svg").count() == 0


async def test_a_move_whose_answer_is_lost_is_kept_and_is_made_once(server):
    await server.start_bidding(pace="none")
    async with browsing(DESKTOP) as finger:
        await finger.open(link_in(await server.people[0].slash("web")))

        async def lose_the_answer(route):
            await route.fetch()
            await route.abort()

        await finger.page.route("**/send", lose_the_answer, times=1)
        await finger.tap("More: Your bid")
        moves = (await server.table()).moves
        await finger.tap("Send")
        assert "$1" in await finger.says(".wording")
        await finger.tap("Send")
        assert "already" in await finger.says("#said")
        assert (await server.table()).moves == moves + 1


async def test_a_keyboard_chooses_on_the_picture_and_types_and_a_name_stays_text(server):
    await server.start(pace="none")
    async with server.arranging() as transaction:
        transaction.change_player(1, name=HOSTILE)
    async with browsing(DESKTOP) as finger:
        page, keys = finger.page, finger.page.keyboard
        await finger.open(link_in(await server.people[0].slash("web")))
        await page.locator("#viewport").focus()
        await keys.press("Tab")
        chosen = await page.evaluate("document.activeElement.dataset.light")
        await keys.press("Enter")
        await finger.rest()
        assert await page.evaluate("document.activeElement.getAttribute('aria-pressed')") == "true"
        await page.get_by_role("button", name="Send").press("Enter")
        await finger.rest()
        match = (await server.table()).match
        assert match.given(0, match.prompts()[0].id).values == {"species": [chosen.removeprefix("species:")]}

        await server.gm.slash("gm advance")
        await page.locator("#sheet-title", has_text="Bid").wait_for()
        await finger.rest()
        await page.get_by_label("Type a move").fill("bid 2")
        await keys.press("Enter")
        await page.locator("#said", has_text="$2").wait_for()

        await finger.tap("Board")
        assert HOSTILE in await finger.says("#seats")
        assert HOSTILE in await finger.says("#panel")
        assert "<img" in await page.locator("#canvas").text_content()
        assert await page.locator("img, parsererror").count() == 0
