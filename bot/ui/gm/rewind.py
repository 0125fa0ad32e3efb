"""A rewind's preview."""

from collections.abc import Sequence

from bot.tables.core.table import Table
from bot.tables.gm.rewind import Preview
from bot.ui import limits
from bot.ui.custom_id import CustomId, Draft, Op
from bot.ui.markdown import escaped
from bot.ui.screen import Button, Screen
from rulesets.kernel import counted
from rulesets.kernel.display.markup import clipped, plain

FRESH = "fresh"


def rewind_preview(table: Table, shown: Preview, reason: str, once: str, note: str = "") -> Screen:
    def board(lines: Sequence[str]) -> list[str]:
        return [plain(line, table.names) for line in lines]

    head = f"{note}\n⏪ **Rewind to {escaped(shown.point.name)}?** Nothing has changed yet.".strip()
    tail = (
        "-# With the same dice, the same rolls come up again. Fresh dice post a new hash. Either way decks go back to "
        "their order then; /gm deck shuffle changes it. Later secret moves and standing orders are taken back too."
    )
    parts = {
        f"Takes back {counted(len(shown.undone), 'move')}, newest first": shown.undone,
        "Secrets that are already out": shown.secrets_out or ["None."],
        "Asked again, since the answers were revealed": board(shown.asked_again),
        "The board has now": board(shown.goes),
        "It would have instead": board(shown.returns),
    }
    for most in (8, 5, 3, 2, 1):
        blocks = [_excerpt(title, lines, most) for title, lines in parts.items() if lines]
        if len(text := "\n".join((head, *blocks, tail))) <= limits.CONTENT:
            break
    draft = Draft(order=reason, seen=shown.point.name, values={"move": shown.point.move, "undone": len(shown.undone)})
    custom_id = CustomId(Op.REWIND, table.id, draft=draft.token, once=once)
    buttons = [Button("Rewind", custom_id, "danger"), Button("Rewind with fresh dice", custom_id.but(value=FRESH))]
    return Screen(text[: limits.CONTENT], [buttons], [(table.id, draft)])


def _excerpt(title: str, lines: Sequence[str], most: int) -> str:
    shown = [f"- {escaped(clipped(line, 100))}" for line in lines[:most]]
    if len(lines) > most:
        shown.append(f"- … and {len(lines) - most} more")
    return "\n".join((f"**{title}**", *shown))
