"""The browser board in a real Chromium, and someone who taps it."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from axe_playwright_python.async_playwright import Axe
from playwright.async_api import async_playwright

from tests.chromium import NO_CHROMIUM, chromium

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1366, "height": 800}}
_NO_NETWORK = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
_NO_GPU = ["--disable-gpu", "--disable-software-rasterizer"]
"""Imitating one costs more than all the rest."""
_PATIENCE = 60
_AT_REST = """() => new Promise((resume) => {
    const look = () => document.querySelector("[aria-busy=true]") || resume(watcher.disconnect());
    const watcher = new MutationObserver(look);
    watcher.observe(document.body, { subtree: true, attributeFilter: ["aria-busy"] });
    look();
})"""
_CAUGHT_UP = """async (prompt) => {
    const [{ call }, { store, question }] = await Promise.all([import("/page/server.js"), import("/page/store.js")]);
    const present = JSON.stringify((await call("state")).state);
    while (JSON.stringify(store.state) !== present) await new Promise((resume) => setTimeout(resume, 30));
    if (question().prompt !== prompt) throw new Error(`The page shows ${question().title}`);
}"""
_A_POINT_OF = """(light) => {
    light.scrollIntoView({block: "center", inline: "center"});
    const box = light.firstElementChild.getBoundingClientRect();
    return [box.left + box.width / 2, box.top + box.height / 2];
}"""


@asynccontextmanager
async def browsing(size=PHONE):
    """No page may raise an error, break its content policy or ask anything of another host."""
    if not chromium():
        pytest.skip(NO_CHROMIUM)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium(), args=[*_NO_NETWORK, *_NO_GPU])
        page = await (await browser.new_context(**size)).new_page()
        page.set_default_timeout(_PATIENCE * 1000)
        faults = []
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        page.on("request", lambda request: "//127.0.0.1:" in request.url or faults.append(request.url))
        try:
            yield Finger(page, touch=size.get("has_touch", False))
        finally:
            await browser.close()
            assert faults == []


class Finger:
    """It counts its taps, and after each waits for the page to come to rest."""

    def __init__(self, page, touch):
        self.page, self.touch = page, touch
        self.taps = self.taps_on_table = 0
        self.sheet = page.locator("#sheet")

    async def open(self, address):
        await self.page.goto(address)
        await self.page.wait_for_selector("#sheet-title", state="attached")
        await self.rest()

    async def rest(self):
        await asyncio.wait_for(self.page.evaluate(_AT_REST), _PATIENCE)

    async def catch_up(self, prompt):
        """Wait until the page has been sent all that the server now knows, and shows that question."""
        await asyncio.wait_for(self.page.evaluate(_CAUGHT_UP, prompt), _PATIENCE)
        await self.rest()

    async def tap(self, target, within=None):
        """`target` is a locator, or how the name of a button begins."""
        if isinstance(target, str):
            target = (
                (within or self.page.locator("header, #sheet, #tools, #panel")).get_by_role("button", name=target).first
            )
        self.taps += 1
        await (target.tap() if self.touch else target.click())
        await self.rest()

    async def tap_table(self, ref):
        """On the picture itself, where the thing is drawn."""
        drawn = self.page.locator(f'#canvas [data-ref="{ref}"]').first
        x, y = await drawn.evaluate(_A_POINT_OF)
        self.taps_on_table += 1
        self.taps += 1
        await (self.page.touchscreen.tap(x, y) if self.touch else self.page.mouse.click(x, y))
        await self.rest()

    async def pinch(self, factor):
        """With two fingers, about the middle of the stage."""
        touches = await self.page.context.new_cdp_session(self.page)
        for kind, reach in (("touchStart", 50), ("touchMove", 80), ("touchMove", 50 * factor), ("touchEnd", 0)):
            points = [{"x": 195 + side * reach, "y": 220} for side in (-1, 1) if reach]
            await touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        await self.rest()

    async def lit(self):
        return await self.page.locator("#canvas .light").evaluate_all("(all) => all.map((mark) => mark.dataset.light)")

    async def says(self, part="#sheet"):
        return await self.page.locator(part).inner_text()

    async def faults(self):
        """What axe finds serious or critical."""
        found = (await Axe().run(self.page)).response["violations"]
        grave = [fault for fault in found if fault["impact"] in ("serious", "critical")]
        return [(fault["id"], node["html"][:200]) for fault in grave for node in fault["nodes"]]
