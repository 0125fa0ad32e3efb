"""`/board` and `/hand`: the table, one region of it, and what a player holds."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.tables.core.table import Table
from bot.ui import limits, shortcuts
from bot.ui.custom_id import CustomId, Op
from bot.ui.markdown import markdown
from bot.ui.pages import about, paged, way_back
from bot.ui.posts import heading
from bot.ui.screen import Button, Menu, Row, Screen, item
from rulesets.kernel import Choice, Option, Scene, Seat, Section, strong
from rulesets.kernel.display.blocks import lines_of
from rulesets.kernel.display.markup import plain

REGION_MENU = "region"
"""How the `field` of a custom id begins, if it is that of a menu of regions."""
_MOST_MENUS = 3


def viewer_of(table: Table, user_id: int) -> Seat | None:
    """Someone with several seats sees the board as the one that is awaited."""
    seats = table.seats_of(user_id)
    awaited = [seat for seat in seats if seat in table.waiting]
    return next(iter(awaited or seats), None)


def regions_of(table: Table, user_id: int) -> Choice:
    return Choice("show", "Show", table.match.pictures.regions(viewer_of(table, user_id)))


def board(table: Table, user_id: int, page: int = 0) -> Screen:
    viewer = viewer_of(table, user_id)
    view = table.match.view(viewer)
    blocks = [*_sections(table, view.board), *(markdown(line, table.names) for line in lines_of(view.blocks))]
    screen = _with_regions(table, user_id, about(table, user_id, Op.BOARD, blocks, page))
    if page:
        return screen
    return replace(screen, drawing=lambda: table.match.pictures.board(viewer), picture_first=True)


def region(table: Table, user_id: int, chosen: Option, scene: Scene, page: int = 0) -> Screen:
    custom_id = CustomId(Op.BOARD, table.id, action=chosen.value)
    title = f"{heading(table)}\n{markdown(strong(chosen.label), table.names)}"
    lines = [markdown(line, table.names) for line in scene.text]
    links = [Button("Whole board", CustomId(Op.BOARD, table.id, value="0")), *way_back(table, user_id)]
    screen = _with_regions(table, user_id, paged(title, lines, custom_id, page, links))
    return replace(screen, drawing=lambda: [scene], picture_first=True)


def hand(table: Table, user_id: int, page: int = 0) -> Screen:
    seats, match = table.require_seats(user_id), table.match
    sections = [section for seat in seats for section in match.view(seat).hand]
    screen = about(table, user_id, Op.HAND, _sections(table, sections) or ["You hold nothing yet."], page)
    if page:
        return screen

    def drawing() -> list[Scene]:
        return [scene for seat in seats for scene in match.pictures.hand(seat)]

    rows = [*shortcuts.invitations(table, seats[0]), *screen.rows]
    return replace(screen, rows=rows, drawing=drawing, picture_first=True)


def _with_regions(table: Table, user_id: int, screen: Screen) -> Screen:
    """Regions that no menu has room for can still be named in `/board show:`."""
    options = regions_of(table, user_id).offered()
    starts = range(0, len(options), limits.MENU_OPTIONS)[:_MOST_MENUS]
    menus: list[Row] = [
        _menu(table, options[start : start + limits.MENU_OPTIONS], start, alone=len(starts) == 1) for start in starts
    ]
    return replace(screen, rows=[*menus, *screen.rows])


def _menu(table: Table, options: Sequence[Option], start: int, *, alone: bool) -> Menu:
    first, last = (plain(option.label, table.names)[:40] for option in (options[0], options[-1]))
    placeholder = "Look closer…" if alone else f"Look closer: {first} … {last}"
    custom_id = CustomId(Op.BOARD, table.id, field=f"{REGION_MENU}{start}", value="0")
    return Menu(placeholder, custom_id, [item(option, table.names) for option in options])


def _sections(table: Table, sections: Iterable[Section]) -> list[str]:
    return [
        markdown("\n".join(("", strong(section.title), *section.lines)), table.names)
        for section in sections
        if section.lines
    ]
