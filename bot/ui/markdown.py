"""Kernel markup as Discord markdown, cut to fit a message."""

import re
from collections.abc import Iterable, Iterator

from bot.store.rows import NOBODY
from bot.ui import limits
from rulesets.kernel.display.markup import Names, render

_SPECIAL = re.compile(r"[\\*_~|`\[\]<]|^(?:>|#+ |-#? |\d+\. )", re.MULTILINE)
# Discord makes a link of any address with a scheme, and of its own invitations without one.
_INSIDE_LINK = re.compile(r"(?<=:)(?=//)|(?<=discord)(?=\.gg/|(?:app)?\.com/|\.gift/|\.new/)", re.IGNORECASE)
_RIGHT_TO_LEFT = r"[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
_RIGHT_TO_LEFT_RUN = re.compile(rf"{_RIGHT_TO_LEFT}(?:[^A-Za-z\n]*{_RIGHT_TO_LEFT})?")
_CUT = "… (the rest is in /board or /log)"


def escaped(text: str) -> str:
    """Text that shows as typed: no formatting, mention, command or link."""

    def defuse(special: re.Match[str]) -> str:
        return special[0].replace(".", "\\.") if special[0][0].isdigit() else f"\\{special[0]}"

    unlinked = _INSIDE_LINK.sub("\u200b", text)
    return isolated(_SPECIAL.sub(defuse, unlinked).replace("@", "@\u200b"))


def isolated(text: str) -> str:
    """Fence off whatever is written right to left, which would draw the numbers and names beside it into its order."""
    return text if text.isascii() else _RIGHT_TO_LEFT_RUN.sub("\u2068\\g<0>\u2069", text)


def label_text(text: str, names: Names = ()) -> str:
    """For a control, which shows no markdown."""
    return render(text, lambda seat: isolated(names[seat]), isolated)


def markdown(text: str, names: Names = ()) -> str:
    """Icons stay as marks, which become emojis or their fallbacks only as the message is sent."""
    return render(text, lambda seat: escaped(names[seat]), escaped, ("**", "**"), keep_icons=True)


def mention(user_id: int) -> str:
    return "nobody" if user_id == NOBODY else f"<@{user_id}>"


def mentioned_in(text: str) -> list[int]:
    return sorted({int(user_id) for user_id in re.findall(r"<@([0-9]{1,20})>", text)})


def relative(moment: float) -> str:
    return f"<t:{int(moment)}:R>"


def paginate(blocks: Iterable[str], limit: int = limits.CONTENT) -> list[str]:
    """Pack blocks into pages. A block is broken only if it is too long for a page of its own."""
    pages = [""]
    for piece in (piece for block in blocks for piece in _pieces(block, limit)):
        if len(pages[-1]) + len(piece) + 1 > limit and pages[-1]:
            pages.append(piece.lstrip("\n"))
        else:
            pages[-1] = f"{pages[-1]}\n{piece}" if pages[-1] else piece.lstrip("\n")
    return pages


def paginate_from_end(blocks: Iterable[str], limit: int) -> list[str]:
    """The last page comes first, and where it breaks does not depend on how many blocks came before."""
    pages = [""]
    for piece in reversed([piece for block in blocks for piece in _pieces(block, limit)]):
        if len(pages[-1]) + len(piece) + 1 > limit and pages[-1]:
            pages.append(piece)
        else:
            pages[-1] = f"{piece}\n{pages[-1]}" if pages[-1] else piece
    return [page.lstrip("\n") for page in pages]


def fitted(head: str, body: str = "", tail: str = "", limit: int = limits.CONTENT) -> str:
    """One message. If something must go, it is the end of the body."""
    head, tail = _first_page(head, 900), _first_page(tail, 1000)
    body = _first_page(body, limit - len(head) - len(tail) - 2)
    return "\n".join(part for part in (head, body, tail) if part)


def fitted_over(foot: str, head: str, body: str) -> tuple[str, str]:
    """A text and the foot under it, which together fit one message."""
    foot = _first_page(foot, 600)
    return fitted(head, body, limit=limits.CONTENT - len(foot) - 1), foot


def _first_page(text: str, limit: int) -> str:
    if len(text) <= limit:
        return text
    return f"{paginate([text], limit - len(_CUT) - 1)[0]}\n{_CUT}"


def _pieces(block: str, limit: int) -> Iterator[str]:
    if len(block) <= limit:
        yield block
        return
    for line in block.split("\n"):
        rest = line
        while len(rest) > limit:
            cut = rest.rfind(" ", limit // 2, limit)
            if (opened := rest.rfind("⟦", 0, cut)) > rest.rfind("⟧", 0, cut):
                # That space is inside an icon's fallback.
                cut = opened
            # Without a space to break at, at least keep an escape with what it escapes.
            piece = rest[:cut] if cut > 0 else rest[:limit].rstrip("\\") or rest[: limit - limit % 2]
            yield piece
            rest = rest[len(piece) :].lstrip()
        yield rest
