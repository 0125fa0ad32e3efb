"""Rendering a game without Discord, and checking the result against Discord's limits."""

from collections.abc import Sequence
from typing import Any

from bot.conformance.failure import require
from bot.store.rows import Deadline, Player, Status
from bot.tables.core.log import Excerpt
from bot.tables.core.messages import Bulletin, Situation
from bot.tables.core.table import Table
from bot.ui import limits, pages, posts, suggestions
from bot.ui.custom_id import CustomId, Op
from bot.ui.lookups import board
from bot.ui.panel import panel
from bot.ui.screen import Menu, Screen, size_of
from bot.ui.standing_orders import orders_screen
from rulesets.kernel import Seat
from rulesets.kernel.display.markup import without_icons
from rulesets.kernel.engine.journal import AHEAD, Event
from rulesets.kernel.match import Match

BIG_ID = 10**19
SPECTATOR = 1
LONGEST_ONCE = "x" * 7


def table_for(match: Match[Any], names: Sequence[str] = ()) -> Table:
    """Seat n belongs to user BIG_ID + n. By default the names are the worst that Discord allows."""
    names = names or [f"{seat}" + "_*@" * 10 + "_" for seat in match.game.seats]
    return Table(
        id=999_999,
        ruleset=match.ruleset.key,
        pack="",
        guild_id=BIG_ID,
        channel_id=BIG_ID,
        gm_id=SPECTATOR,
        pace=match.game.pace,
        options=match.game.options.model_dump_json(),
        status=Status.FINISHED if match.game.over else Status.RUNNING,
        round=match.game.round,
        phase=match.game.phase,
        players=tuple(Player(BIG_ID + seat, names[seat]) for seat in match.game.seats),
        deadlines=tuple(Deadline(prompt.id, 2e9, None) for prompt in match.prompts()),
        rules=match.ruleset,
        content=match.game.pack,
        started=match,
    )


def public_screens(table: Table, events: Sequence[Event]) -> list[Screen]:
    situation, everyone = Situation.at(table), [player.user_id for player in table.players]
    *earlier, body = posts.bodies(table, [event.text for event in events if event.seen_by()], situation, everyone)
    screens = [*map(Screen, earlier), posts.opened(table, body, situation, everyone)]
    if bulletin := Bulletin.at(table):
        screens.append(posts.bulletin(table, bulletin))
    require(not any(screen.needs_layout for screen in screens), "A post has more than 5 rows of controls.")
    return [*screens, pages.status(table), board.board(table, SPECTATOR)]


def private_screens(table: Table, seat: Seat, events: Sequence[Event]) -> list[Screen]:
    user, game = BIG_ID + seat, table.match.game
    log = pages.log(table, user, Excerpt([event for event in events if event.seen_by(seat)]))
    screens = [board.board(table, user), board.hand(table, user), log]
    if not game.over and seat not in game.conceded:
        for prompt in table.match.asks(seat):
            at = CustomId(Op.PANEL, table.id, seat, prompt, once=LONGEST_ONCE)
            screens += [panel(table, user, at=at), by_dm := panel(table, user, "News.", at, by_dm=True)]
            require(not by_dm.needs_layout, "A prompt by DM has more than 5 rows of controls.")
        if table.match.coming(seat):
            screens.append(panel(table, user, at=CustomId(Op.PANEL, table.id, seat, AHEAD, once=LONGEST_ONCE)))
        screens.append(orders_screen(table, user, LONGEST_ONCE))
        screens.append(Screen("\n".join(suggestions.orders(table, [seat], ""))[:2000] or "none"))
    return screens


def require_fits(*screens: Screen) -> None:
    for screen in screens:
        _require_length("A message", screen.whole_text, 2000)
        require("⟦" not in without_icons(screen.whole_text), f"A mark is left in a message: {screen.whole_text!r}")
        size = size_of(screen.rows)
        require(size <= limits.CONTROLS, f"The controls of a message take {size} components, which is too many.")
        ids = []
        for row in screen.rows:
            if isinstance(row, Menu):
                ids.append(str(row.custom_id))
                _require_menu_fits(row)
                continue
            require(0 < len(row) <= 5, f"A row has {len(row)} buttons, and must have 1 to 5.")
            for button in row:
                ids.append(str(button.custom_id))
                _require_length("A button's label", button.label, 80)
        require(len(set(ids)) == len(ids), f"Two controls have one id, as they do if two actions share a key: {ids}")
        for custom_id in ids:
            _require_length("A control's id, which holds its action's key and its field's key,", custom_id, 100)


def _require_menu_fits(menu: Menu) -> None:
    _require_length("A menu's placeholder", menu.placeholder, 150)
    sizes = f"{menu.least} to {menu.most} of {len(menu.items)}"
    require(0 <= menu.least <= menu.most <= len(menu.items) <= 25, f"The menu {menu.placeholder!r} asks for {sizes}.")
    require(menu.most >= 1, f"The menu {menu.placeholder!r} lets nothing be chosen.")
    values = [item.value for item in menu.items]
    require(len(set(values)) == len(values), f"Two options of the menu {menu.placeholder!r} share a value: {values}")
    for item in menu.items:
        _require_length("An option's label", item.label, 100)
        _require_length("An option's value", item.value, 100)
        _require_length("An option's detail", item.detail, 100, least=0)


def _require_length(what: str, text: str, most: int, least: int = 1) -> None:
    require(least <= len(text) <= most, f"{what} has {len(text)} characters, not {least} to {most}: {text[:120]!r}")
