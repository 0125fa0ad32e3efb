"""The whole check of someone's pack: reading it, and then playing it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot.packs.files import File
from bot.packs.problems import Remark
from bot.packs.reading import Reading, read_files
from bot.tables.core import catalog
from bot.tables.uploads.playtest import run_playtest
from rulesets.kernel import Ruleset, counted, listed


@dataclass(frozen=True)
class PackReport:
    reading: Reading
    games: int = 0

    def lines(self) -> list[str]:
        """All that there is to say, the outcome first."""
        reading = self.reading
        notes = [f"Note: {note}" for note in reading.notes]
        if reading.encodings:
            notes.insert(0, f"Its text was read as {listed(reading.encodings)}.")
        if reading.pack is None or reading.rules is None:
            return [f"The pack has {counted(len(reading.problems), 'problem')}.", *map(str, reading.problems), *notes]
        played = f", and {counted(self.games, 'random game')} ran to the end" if self.games else ""
        changes = [f"{line}." for line in reading.changes] or ["Its tables have the same rows as the default's."]
        return [f"“{reading.pack.name}” is a sound pack for {reading.rules.title}{played}.", *changes, *notes]


def read(files: Sequence[File], rules: Ruleset[Any] | None, encoding: str = "") -> Reading:
    """With no ruleset, the files say or show which they are for."""
    return read_files(files, [rules] if rules else catalog.installed().values(), catalog.default_pack, encoding)


def check(files: Sequence[File], rules: Ruleset[Any] | None, encoding: str = "") -> PackReport:
    """This takes seconds, so call it off the event loop."""
    reading = read(files, rules, encoding)
    if reading.pack is None or reading.rules is None:
        return PackReport(reading)
    playtest = run_playtest(reading.rules, reading.pack)
    if playtest.failure:
        reading.pack = None
        reading.problems.append(Remark("", playtest.failure))
    return PackReport(reading, playtest.games)
