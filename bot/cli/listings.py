"""`spacegm games` and `spacegm cards`."""

import asyncio
import sqlite3
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

from bot.store.database import open_reader
from bot.store.errors import damaged
from rulesets.kernel import CardSheet


def games(database: Path) -> list[dict[str, Any]]:
    return asyncio.run(_games(database))


async def _games(database: Path) -> list[dict[str, Any]]:
    reader = await open_reader(database)
    try:
        rows = [await reader.game(game) for game in await reader.game_ids()]
    except sqlite3.Error as error:
        raise damaged(database, error) from error
    finally:
        await reader.close()
    return [
        {
            "id": row.id,
            "ruleset": row.ruleset,
            "status": row.status,
            "round": row.round,
            "phase": row.phase,
            "waiting": [row.names[seat] for seat in row.waiting],
        }
        for row in rows
        if row
    ]


def games_text(found: Sequence[dict[str, Any]]) -> str:
    return "\n".join(map(_game_line, found)) or "No games yet."


def _game_line(game: dict[str, Any]) -> str:
    line = "{id:>4}  {ruleset:<9} {status:<9} round {round:<2} {phase:<11} ".format_map(game)
    if game["waiting"]:
        line += f"waiting for {', '.join(game['waiting'])}"
    return line.rstrip()


def cards_text(sheets: Sequence[CardSheet]) -> str:
    lines = []
    for deck, grouped in groupby(sorted(sheets, key=lambda sheet: sheet.deck), lambda sheet: sheet.deck):
        cards = list(grouped)
        lines.append(f"{deck} ({sum(card.copies for card in cards)})")
        lines += map(_card_line, cards)
    return "\n".join([*lines, "* stand-in: our invention, not the game's author's", *_totals(sheets)])


def _totals(sheets: Sequence[CardSheet]) -> list[str]:
    """How much is real, and for each deck that is named for its kind, such as factions, how much is automated."""
    copies = sum(sheet.copies for sheet in sheets)
    if not copies:
        return []
    real = sum(sheet.copies for sheet in sheets if not sheet.stand_in)
    lines = [f"{real} of {copies} cards ({real / copies:.0%}) are real, with no stand-in number or text."]
    for deck in dict.fromkeys(sheet.deck for sheet in sheets if sheet.deck == f"{sheet.kind}s"):
        rows = [sheet for sheet in sheets if sheet.deck == deck]
        lines.append(f"{sum(sheet.automated for sheet in rows)} of {len(rows)} {deck} are automated.")
    return lines


def _card_line(card: CardSheet) -> str:
    name = card.name
    if card.stand_in:
        name += "*"
    if card.copies > 1:
        name += f" x{card.copies}"
    return f"  {name} - {card.text}"
