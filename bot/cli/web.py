"""`spacegm web`: the browser board on this machine, until it is told to stop."""

import asyncio
import contextlib
import signal
from pathlib import Path

import typer

from bot.cli.verify import read_file
from bot.tables.records.format import Record
from bot.web import home


def beside(database: Path) -> Path:
    """Its games are kept apart from the bot's, so that both can run at once."""
    return database.with_name(f"{database.stem}-web{database.suffix}")


def serve(database: Path, port: int, record: Path | None, *, launch: bool) -> None:
    opening = read_file(record, intact=True) if record else None
    try:
        asyncio.run(_serve(database, port, opening, launch=launch))
    except (KeyboardInterrupt, asyncio.CancelledError):
        print("Stopped. Every game is saved.")


async def _serve(database: Path, port: int, record: Record | None, *, launch: bool) -> None:
    if task := asyncio.current_task():
        with contextlib.suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    async with home.opened(database, port) as opened:
        address = await opened.shelve(record) if record else f"{opened.address}/"
        print(f"The board is at {address}")
        print(f"Games are kept in {database}. Press Ctrl+C to stop.", flush=True)
        if launch:
            typer.launch(address)
        await asyncio.Event().wait()
