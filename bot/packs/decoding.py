"""Bytes as text. A file does not say which Windows encoding it is in, so only a plausible one is assumed."""

import codecs
import re
import unicodedata

from bot.packs.problems import Unreadable
from rulesets.kernel import Refusal
from rulesets.kernel.display.markup import quoted

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_OTHERS = ("windows-1250", "windows-1251", "mac-roman", "shift-jis", "gbk", "cp949")
_FOREIGN_WORD = re.compile(rb"[A-Za-z]{0,20}+[\x80-\xff][A-Za-z\x80-\xff]{0,40}")
_PUNCTUATION = "\u2018\u2019“”„\u2013—…«»¿¡\u00a0\u00d7•·°®™"


def check_encoding(name: str) -> None:
    try:
        if name and b"name,1".decode(name) != "name,1":
            raise LookupError
    except (LookupError, ValueError):
        raise Refusal(
            f"{quoted(name)} is not an encoding that can be named. Try windows-1252 or {', '.join(_OTHERS)}. "
            "UTF-8 and UTF-16 are found without being named."
        ) from None


def decode(data: bytes, encoding: str = "") -> tuple[str, str]:
    """The text, and what was assumed if anything was. `encoding` is for files that are not Unicode."""
    if marked := _unicode_form(data):
        return _strictly(data, marked), ""
    try:
        return data.decode("utf-8"), ""
    except UnicodeDecodeError as error:
        first = error.start
    if encoding:
        return _strictly(data, encoding), ""
    words = list(dict.fromkeys(_FOREIGN_WORD.findall(data[max(0, first - 20) : first + 200_000])))
    odd = next((word for word in words if not _looks_western(word)), None)
    if odd is None:
        shown = ", ".join(quoted(word.decode("cp1252")) for word in words[:3])
        assumed = f"this is not UTF-8, so it was read as Windows-1252: {shown}. If that is wrong, save as CSV UTF-8"
        return _strictly(data, "windows-1252"), assumed
    readings = {name: odd.decode(name, "replace") for name in ("windows-1252", *_OTHERS)}
    shown = ", ".join(f"{quoted(text)} in {name}" for name, text in readings.items() if "\ufffd" not in text)
    message = (
        "the file is not UTF-8, and its encoding is unclear. Save it as CSV UTF-8 or .xlsx, or give the encoding option"
    )
    if shown:
        message += f". A word here is {shown}"
    raise Unreadable(message, _row_at(data, data.find(odd)))


def _unicode_form(data: bytes) -> str:
    if marked := next((name for mark, name in _MARKS if data.startswith(mark)), ""):
        return marked
    start = data[:400]
    halves = {"utf-16-be": start[::2].count(0), "utf-16-le": start[1::2].count(0)}
    return next((name for name, zeros in halves.items() if zeros > len(start) / 4), "")


def _strictly(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding).lstrip("\ufeff")
    except UnicodeError as error:
        name = encoding.removesuffix("-sig").upper()
        row = _row_at(data, getattr(error, "start", 0))
        raise Unreadable(f"this is not valid {name}. Save the file again, as CSV UTF-8", row) from None


def _row_at(data: bytes, offset: int) -> int:
    return max(data.count(b"\n", 0, offset), data.count(b"\r", 0, offset)) + 1


def _looks_western(raw: bytes) -> bool:
    """Other alphabets come out of Windows-1252 as runs of accents, or as symbols and capitals inside words."""
    word = raw.decode("cp1252", "replace")
    if "\ufffd" in word or re.search("[^\x00-\x7f]{4}|[À-ÿ]{3}|[ŠŽŸšžƒ]", word):
        return False
    if len(word) == 1 or word in ("µm", "m²", "m³"):
        return True
    parts = re.split(f"[{_PUNCTUATION}]", word)
    whole = all(unicodedata.category(char) in ("Lu", "Ll") for part in parts for char in part)
    return whole and not re.search("[a-zß-ÿ][À-Þ]|[a-z][“”„«»¿¡•°][a-z]", word)
