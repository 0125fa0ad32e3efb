"""An exported game as files: its record, a chronicle in plain text, and a score chart."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime

from bot.tables.gm.overrides import RULING_LABEL
from bot.tables.records.export import Export
from bot.ui.export.chart import score_chart
from bot.ui.posts import seed_buttons
from bot.ui.screen import Screen, in_rows
from rulesets.kernel import listed, who
from rulesets.kernel.display.markup import plain
from rulesets.kernel.engine.journal import PUBLIC, RULING


def export_screen(export: Export) -> Screen:
    table, record = export.table, export.record
    lines = ["✅ Here are the record, for programs, and the chronicle, for people."]
    if record.full:
        lines.append("They hold everyone's secrets, and the table has been told.")
    if record.withheld:
        lines.append("The seed and the draws are not in them until the seed has been published.")
    elif record.winners is not None:
        lines.append("`spacegm verify` on the record checks every roll and shuffle against the seed.")
    elif record.full:
        lines.append("`/gm import` resumes the record in another channel. The dice seed is not in it.")
        lines.append("Since a copy may be in play, this game's seed will wait at its end for you to publish it.")
    else:
        lines.append("They hold only what a spectator has seen. To move the game, export it with `full: True`.")
    stem = f"{table.ruleset}-{table.id}"
    if record.full:
        stem += "-full"
    files = [(f"{stem}.json", export.data), (f"{stem}.txt", chronicle(export).encode())]
    screen = Screen("\n".join(lines), in_rows(seed_buttons(table)), files=files)
    if export.scores:
        return replace(screen, drawing=lambda: [score_chart(table.rules.title, export.scores)])
    return screen


def chronicle(export: Export) -> str:
    return plain("\n".join(_lines(export)), export.table.names) + "\n"


def _lines(export: Export) -> Iterator[str]:
    table, record = export.table, export.record
    yield from (table.rules.title, "=" * len(table.rules.title), f"Players: {listed(table.names)}")
    yield f"Options: {', '.join(table.settings.described()) or 'none'}"
    if record.winners is None:
        yield f"Unfinished, in {table.stage}."
    else:
        yield f"Won by: {listed(map(who, record.winners)) or 'nobody'}"
    stamp = ""
    for move in (move for move in record.moves if move.events):
        when = datetime.fromtimestamp(move.at, UTC).strftime("%Y-%m-%d %H:%M UTC")
        yield ""
        if not move.number:
            when = "Before the import"
        if when != stamp:
            stamp = when
            yield f"[{stamp}]"
        for event in move.events:
            only = "" if event.audience == PUBLIC else f"(Only to {listed(map(who, event.audience))}) "
            yield only + event.text
    rulings = [event.text for move in record.moves for event in move.events if event.kind == RULING]
    if rulings:
        yield from ("", "Rulings", "-------")
        yield from (f"- {ruling.removeprefix(RULING_LABEL)}" for ruling in rulings)
    if export.scores:
        yield from ("", "Scores at the start of each round", "-" * 33, *_score_table(export))


def _score_table(export: Export) -> Iterator[str]:
    final = list(export.scores.values())[-1]
    names = {line: plain(line, export.table.names) for line in sorted(final, key=lambda line: -final[line])}
    width = max(map(len, names.values()))
    best = max(1, *final.values())
    yield " " * width + "".join(f"{column:>7}" for column in export.scores)
    for line, name in names.items():
        cells = "".join(f"{column.get(line, 0):>7g}" for column in export.scores.values())
        yield f"{name:<{width}}{cells}  {'█' * round(20 * final[line] / best)}".rstrip()
