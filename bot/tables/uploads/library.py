"""The packs that each server has uploaded. A game holds its pack by hash, so nothing done here reaches it."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from bot.store.batch import Batch
from bot.store.rows import LibraryEntry
from bot.tables.core import catalog
from bot.tables.core.repository import Repository, stored
from rulesets.kernel import Option, Pack, Refusal, Ruleset, listed
from rulesets.kernel.display.markup import literal, quoted
from rulesets.kernel.parsing import matching

MOST_PACKS = 25
MOST_CHECKS = 2
LONGEST_NAME = 40
DEFAULT = "default"


@dataclass(frozen=True)
class Member:
    guild_id: int
    user_id: int
    manager: bool


class PackLibrary:
    def __init__(self, tables: Repository) -> None:
        self._tables = tables
        self._lock = asyncio.Lock()
        self._checking: set[int] = set()

    async def packs(self, guild_id: int, rules: Ruleset[Any] | None = None) -> list[LibraryEntry]:
        rows = await self._tables.read.library(guild_id)
        return [row for row in rows if row.ruleset in ([rules.key] if rules else catalog.installed())]

    async def find(self, guild_id: int, name: str, rules: Ruleset[Any] | None, *, exact: bool = False) -> LibraryEntry:
        rows = await self.packs(guild_id, rules)
        options = [
            Option(str(index), row.name, aliases=(f"{row.name} ({row.ruleset})",)) for index, row in enumerate(rows)
        ]
        found = [option for option, row in zip(options, rows, strict=True) if row.key == key_of(name)]
        found = found or ([] if exact else matching.matches(name, options))
        if len(found) == 1:
            return rows[int(found[0].value)]
        if found:
            could = listed((option.aliases[0] for option in found), "or")
            raise Refusal(f"{quoted(name)} could be {could}. Give its whole name, and its ruleset.")
        near = matching.suggestions(name, options)
        hint = f"Did you mean {listed((option.label for option in near), 'or')}?" if near else "/pack list shows them."
        kind = f"{rules.title} pack" if rules else "pack"
        raise Refusal(f"This server has no {kind} called {quoted(name)}. {hint}")

    async def content(self, guild_id: int, name: str, rules: Ruleset[Any]) -> Pack:
        """With no name, the default."""
        default = catalog.default_pack(rules)
        async with self._lock:
            taken = {row.key for row in await self.packs(guild_id, rules)}
            if not name.strip() or key_of(name) in {DEFAULT, key_of(default.name)} - taken:
                return default
            return await self._tables.pack(rules, (await self.find(guild_id, name, rules)).pack)

    async def require_designer(self, member: Member) -> None:
        if not (member.manager or await self._tables.read.has_run_a_game(member.guild_id, member.user_id)):
            raise Refusal(
                "Only this server's managers and GMs can upload packs. "
                "Open a lobby with /game create to be a GM, and then /pack use puts your pack in it."
            )

    @contextmanager
    def checking(self, guild_id: int) -> Iterator[None]:
        """Hold one of the few places in which files are checked."""
        if guild_id in self._checking or len(self._checking) >= MOST_CHECKS:
            raise Refusal("I am checking another file just now. Try again in a minute.")
        self._checking.add(guild_id)
        try:
            yield
        finally:
            self._checking.remove(guild_id)

    async def put(self, member: Member, pack: Pack, *, may_replace: bool = True) -> Pack | None:
        """Return the pack of that name whose place it took, if any."""
        key = key_of(pack.name)
        digest, body = stored(pack)
        if key == DEFAULT:
            raise Refusal(f"{quoted(pack.name)} always means the pack that comes with the game. Give another name.")
        async with self._lock:
            rows = await self._tables.read.library(member.guild_id)
            old = next((row for row in rows if (row.ruleset, row.key) == (pack.ruleset, key)), None)
            if old:
                _require_owner(member, old, "replace it. Upload yours with another name")
                if not may_replace:
                    raise Refusal(
                        f"That would replace {quoted(old.name)}, and I need Attach Files to hand the old one back. "
                        "Give another name, or /pack remove it first."
                    )
            elif len(rows) >= MOST_PACKS:
                raise Refusal(f"A server can keep {MOST_PACKS} packs. Make room with /pack remove.")
            row = LibraryEntry(
                member.guild_id, pack.ruleset, key, pack.name, digest, member.user_id, self._tables.now()
            )
            replaced = await self._tables.pack(catalog.find(old.ruleset), old.pack) if old else None
            batch = Batch().pack(digest, body).add_to_library(row)
            await self._tables.write(batch.drop_unused_pack(old.pack) if old else batch)
        return replaced

    async def removable(self, member: Member, name: str, rules: Ruleset[Any] | None) -> LibraryEntry:
        row = await self.find(member.guild_id, name, rules, exact=True)
        _require_owner(member, row, "remove it")
        return row

    async def remove(self, member: Member, mark: str) -> tuple[LibraryEntry, Pack]:
        async with self._lock:
            row = next((row for row in await self.packs(member.guild_id) if mark_of(row) == mark), None)
            if row is None:
                raise Refusal("That pack has been removed or replaced since, so nothing changed.")
            _require_owner(member, row, "remove it")
            pack = await self._tables.pack(catalog.find(row.ruleset), row.pack)
            await self._tables.write(Batch().remove_from_library(row).drop_unused_pack(row.pack))
        return row, pack


def mark_of(entry: LibraryEntry) -> str:
    """It tells one upload from any other in its server, since a pack's hash covers its name and its ruleset."""
    return entry.pack[:32]


def key_of(name: str) -> str:
    return "".join(matching.words(name))


def renamed(pack: Pack, name: str) -> Pack:
    return pack.model_copy(update={"name": literal(name)[:LONGEST_NAME].strip() or pack.name})


def _require_owner(member: Member, row: LibraryEntry, deed: str) -> None:
    if not member.manager and member.user_id != row.user_id:
        raise Refusal(f"Someone else uploaded {quoted(row.name)}, so only they or a server manager can {deed}.")
