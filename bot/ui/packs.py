"""What `/pack` shows."""

from collections.abc import Sequence
from dataclasses import replace

from bot.packs.archives import zipped
from bot.packs.writing import as_files, as_workbook
from bot.store.rows import LibraryEntry
from bot.tables.core import catalog
from bot.tables.uploads.check import PackReport
from bot.ui import limits
from bot.ui.markdown import escaped, fitted, mention, paginate
from bot.ui.screen import Screen
from rulesets.kernel import Pack

WORKBOOK, TABLES = "workbook", "csv"


def file_of(pack: Pack, form: str = WORKBOOK) -> tuple[str, bytes]:
    if form == WORKBOOK:
        return f"{pack.ruleset}.xlsx", as_workbook(pack)
    return f"{pack.ruleset}.zip", zipped(as_files(pack))


def exported(pack: Pack, form: str) -> Screen:
    how = "Edit it in Excel, LibreOffice or Google Sheets" if form == WORKBOOK else "Edit its CSV tables"
    text = (
        f"This is **{escaped(pack.name)}**, for {escaped(catalog.find(pack.ruleset).title)}. {how}, and send it back "
        "with `/pack upload`. You may send just one table, which then replaces that table of the default."
    )
    return Screen(text, files=[file_of(pack, form)])


def refused(report: PackReport, *, may_attach: bool) -> Screen:
    head, *lines = report.lines()
    return _findings(f"❌ {head} Nothing was saved.", lines, "", may_attach)


def accepted(report: PackReport, *, replaced: Pack | None, may_attach: bool) -> Screen:
    head, *lines = report.lines()
    tail = "Choose it with `pack:` in `/game create`, or with `/pack use` in an open lobby."
    copies = []
    if replaced:
        tail += " It replaces the pack of that name, which lobbies and games that have it keep."
        if may_attach:
            copies.append(file_of(replaced))
            tail += " The old one is attached."
    screen = _findings(f"✅ {escaped(head)}", lines, tail, may_attach)
    return replace(screen, files=[*screen.files, *copies])


def library(rows: Sequence[LibraryEntry]) -> Screen:
    if not rows:
        return Screen("This server has no packs of its own. `/pack export` gives you a spreadsheet to start from.")
    lines = [f"- **{escaped(row.name)}** ({escaped(row.ruleset)}), from {mention(row.user_id)}" for row in rows]
    if sum(map(len, lines)) > limits.CONTENT - 100:
        lines = [f"- {escaped(row.name)} ({escaped(row.ruleset)})" for row in rows]
    return Screen(fitted("**This server's packs**", "\n".join(lines)))


def _findings(head: str, lines: Sequence[str], tail: str, may_attach: bool) -> Screen:
    """What does not fit in the message is in a file."""
    room = limits.CONTENT - len(head) - len(tail) - 120
    first, *rest = paginate((f"- {escaped(line)}" for line in lines), room)
    if not rest:
        return Screen("\n".join(filter(None, (head, first, tail))))
    more = "The file has the whole list." if may_attach else "There is more, which I could send with Attach Files."
    whole = "".join(f"{line}\n" for line in lines).encode()
    return Screen("\n".join(filter(None, (head, first, more, tail))), files=[("report.txt", whole)])
