"""A line as words, with Discord's markup taken off, contractions written out and numbers read."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

_QUOTES = str.maketrans(dict.fromkeys("“”„‟«»「」『』＂", '"') | dict.fromkeys("‘’‚‛´", "'"))  # noqa: RUF001
_WRAPPED = re.compile(r"""(\|\||\*{1,3}|_{1,3}|`{1,3}|["“”„«»「'‘’‚])(.+?)(\1|["“”«»」'‘’])[.!]?""")  # noqa: RUF001
_INNER_MARKUP = re.compile(r"(\|\||\*\*|__|`)(.+?)\1")
_LINE_MARKUP = re.compile(r"(?:>+|-#|#{1,3}|[-*•])\s+")
_SLASH_DO = re.compile(r"(?i)/do\s+(?:order\s*:\s*)?")
_WITH = re.compile(r"(?<=\s)w/(?!o\b)")
_STRETCHED = re.compile(r"(.)\1{2,}$")
_A_COIN = re.compile(r"(?i)\ba(?= (?:dollar|buck|credit|coin)\b)")
_OPTION_NAME = re.compile(r"\s[a-z]+:\s*")
_TOKEN = re.compile(
    r"""(?P<mark>⟦\d+⟧(?:'s)?)
    |(?P<struck>~~)
    |<a?:(?P<custom>\w+):\d+>|:(?P<coded>[a-z_]{2,}|[+-]1):
    |(?P<arrow><?[-=]+>|[→↔➡>])
    |(?P<odd>\$?\d+(?:\.\d+|,\d{3}\b)|\d{10,})
    |(?P<ordinal>\d(?:st|nd|rd|th)\b)
    |(?P<sign>(?<!\w)[+\#x\u00d7]|(?<![\w)])-|)(?P<money>\$?)(?P<digits>[0-9]+)(?P<after>\$|[x\u00d7]\b|%|)
    |(?P<run>(?<=[0-9])[a-z]+)
    |(?P<word>@?[^\W_]+(?:'[^\W_]+)*)
    |(?P<other>\S)""",
    re.VERBOSE | re.IGNORECASE,
)
_UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_NUMBERS = {name: number for number, name in enumerate(f"{_UNITS} seventeen eighteen nineteen twenty".split())}
_NUMBERS |= {"thirty": 30, "forty": 40, "fifty": 50, "couple": 2, "pair": 2, "single": 1, "dozen": 12}
_SHORTENED = {
    "cannot": "can not",
    "cant": "can not",
    "wont": "will not",
    "dont": "do not",
    "doesnt": "does not",
    "didnt": "did not",
    "isnt": "is not",
    "arent": "are not",
    "aint": "am not",
    "shouldnt": "should not",
    "wouldnt": "would not",
    "mustnt": "must not",
    "havent": "have not",
    "im": "i am",
    "ill": "i will",
    "id": "i would",
    "ive": "i have",
    "imma": "i will",
    "lets": "let us",
    "lemme": "let me",
    "thats": "that is",
    "its": "it is",
    "whats": "what is",
    "youre": "you are",
    "ur": "your",
    "em": "them",
}
_ENDINGS = {"'ll": "will", "'d": "would", "'ve": "have", "'re": "are", "n't": "not"}
_SYMBOLS = {
    **dict.fromkeys(("👍", "✅", "👌", "✔", "☑", "🤝", "thumbsup", "+1", "white_check_mark", "ok_hand"), "yes"),
    **dict.fromkeys(("👎", "❌", "🚫", "⛔", "✖", "🙅", "thumbsdown", "-1"), "no"),
    **dict.fromkeys("&+", "and"),
    "@": "at",
    **dict(zip("🟩🟨🟦🟫⬜⬛🟢🟡🔵🟤⚪⚫", ("green", "yellow", "blue", "brown", "white", "black") * 2, strict=True)),
}
_PAUSES = ",.;:!?()—–-…/"  # noqa: RUF001


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    """In lower case, with no accents."""
    raw: str
    start: int
    end: int
    number: int | None = None
    sign: str = ""
    """What marks a number: one of $ + - # x."""
    pause: bool = False
    """Punctuation comes before it."""
    owner: bool = False
    """It had 's after it."""
    quote: int = 0
    """Which quotation it is in, counting from 1."""
    seat: int | None = None


def unwrapped(text: str) -> str:
    """Without markdown, spoilers or quotation marks round it, or the slash command that was pasted with it."""
    text = text.strip()
    if lead := _LINE_MARKUP.match(text):
        text = text[lead.end() :]
    while (wrapped := _WRAPPED.fullmatch(text)) and not re.search('["“”]', wrapped[2]):
        text = wrapped[2].strip()
    if command := _SLASH_DO.match(text):
        return unwrapped(text[command.end() :])
    return _OPTION_NAME.sub(" ", text) if text.startswith("/") else text


def plainly(text: str) -> str:
    """With one kind of quotation mark, and no markdown round any word."""
    text = _INNER_MARKUP.sub(r"\2", text.translate(_QUOTES))
    return _A_COIN.sub("1", _WITH.sub("with ", text))


def words_of(text: str) -> list[Word]:
    found: list[Word] = []
    pause, quotes = False, 0
    for token in _TOKEN.finditer(text):
        quotes += token[0] == '"'
        pause = pause or (token[0] in _PAUSES and not _is_hyphen(text, token.start()))
        for word in _read(token):
            if word.raw == "u" and not (found and found[-1].number is not None):
                word = replace(word, text="you")
            found.append(replace(word, pause=pause, quote=(quotes + 1) // 2 if quotes % 2 else 0))
            pause = False
    return found


@lru_cache(maxsize=20_000)
def texts_of(phrase: str) -> tuple[str, ...]:
    return tuple(word.text for word in words_of(plainly(phrase)))


@lru_cache(maxsize=4096)
def phrases_of(listing: str) -> tuple[tuple[str, ...], ...]:
    return tuple(texts for phrase in listing.split(",") if (texts := texts_of(phrase)))


def _is_hyphen(text: str, at: int) -> bool:
    return text[at] in "-/" and text[at - 1 : at].isalpha() and text[at + 1 : at + 2].isalnum()


def _read(token: re.Match[str]) -> Iterator[Word]:
    raw, (start, end) = token[0], token.span()
    if token["digits"]:
        sign = token["sign"] or token["money"] or token["after"].replace("%", "")
        yield Word(token["digits"], raw, start, end, int(token["digits"]), sign.lower().replace("\u00d7", "x"))
    elif token["mark"]:
        yield Word(raw.removesuffix("'s"), raw, start, end, owner=raw.endswith("'s"))
    elif token["word"] or token["run"]:
        folded = "".join(
            char for char in unicodedata.normalize("NFKD", raw.casefold()) if char.isalnum() or char == "'"
        )
        texts = _written_out(_STRETCHED.sub(r"\1", folded) if folded.isalpha() and len({*folded}) > 1 else folded)
        owner = len(texts) == 1 and folded.endswith("'s")
        for text in texts:
            yield Word(text, raw, start, end, _NUMBERS.get(text), owner=owner)
    elif token["arrow"]:
        yield Word("to", raw, start, end, sign=">")
    elif token["odd"] or token["ordinal"]:
        yield Word(raw.lower(), raw, start, end)
    elif token["struck"]:
        yield Word("not", raw, start, end)
    elif symbol := _SYMBOLS.get(token["custom"] or token["coded"] or raw):
        yield Word(symbol, raw, start, end)


def _written_out(folded: str) -> list[str]:
    joined = folded.replace("'", "")
    if joined in _SHORTENED:
        return _SHORTENED[joined].split()
    for ending, word in _ENDINGS.items():
        if folded.endswith(ending):
            return [folded.removesuffix(ending), word]
    return [folded.removesuffix("'s").replace("'", "")]
