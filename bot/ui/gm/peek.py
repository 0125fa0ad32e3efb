"""What a peek shows the GM."""

from collections.abc import Sequence

from bot.tables.core.table import Table
from bot.ui import limits
from bot.ui.markdown import markdown, paginate
from bot.ui.screen import Screen
from rulesets.kernel import Section, strong
from rulesets.kernel.display.markup import plain


def peek_screen(table: Table, sections: Sequence[Section]) -> Screen:
    """What does not fit comes as a file, since a button for the next page would be a peek that nobody was told of."""
    blocks = ["\n".join((strong(section.title), *section.lines)) for section in sections if section.lines]
    head = "✅ The table has been told that you looked."
    first, *more = paginate((markdown(block, table.names) for block in blocks), limits.CONTENT - 100)
    if not more:
        return Screen(f"{head}\n{first}")
    whole = plain("\n\n".join(blocks), table.names).encode()
    return Screen(f"{head}\n{first}\n… the whole of it is in the file.", files=[("peek.txt", whole)])
