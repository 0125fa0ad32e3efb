"""`/pack`: a server's own cards and maps."""

import asyncio
from pathlib import PurePosixPath
from typing import Any

from bot.handlers.request import Request, Upload
from bot.packs import limits
from bot.tables.core import catalog
from bot.tables.uploads.check import check
from bot.tables.uploads.library import Member, renamed
from bot.ui import packs
from bot.ui.custom_id import CustomId
from bot.ui.gm.confirmations import before_removing
from bot.ui.markdown import escaped
from bot.ui.screen import Screen
from rulesets.kernel import Pack, Refusal, Ruleset


async def export(request: Request, ruleset: str, name: str, form: str) -> Screen:
    pack = await _wanted(request, _named(ruleset), name)
    request.require_files()
    return await asyncio.to_thread(packs.exported, pack, form)


async def upload(request: Request, file: Upload, name: str, ruleset: str, encoding: str) -> Screen:
    services = request.services
    member, rules = _member(request), _named(ruleset)
    await request.require_welcome()
    await services.library.require_designer(member)
    limits.check_size(file.size)
    services.files.admit(request.user_id, services.tables.now())
    with services.library.checking(member.guild_id):
        data = await file.read()
        verdict = await asyncio.to_thread(check, [(file.name, data)], rules, encoding.strip())
    reading = verdict.reading
    if reading.pack is None:
        return packs.refused(verdict, may_attach=request.may_attach)
    stem = "" if reading.named else PurePosixPath(file.name).stem.replace("_", " ")
    reading.pack = renamed(reading.pack, name.strip() or stem)
    old = await services.library.put(member, reading.pack, may_replace=request.may_attach)
    return await asyncio.to_thread(packs.accepted, verdict, replaced=old, may_attach=request.may_attach)


async def list_packs(request: Request) -> Screen:
    return packs.library(await request.services.library.packs(_member(request).guild_id))


async def use(request: Request, name: str) -> Screen:
    table = await request.here()
    table.require_gm(request.user_id)
    request.require_posting()
    pack = await request.services.library.content(table.guild_id, name, table.rules)
    await request.services.lobby.set_pack(table.id, request.user_id, pack)
    return Screen(f"✅ This game will be played with **{escaped(pack.name)}**.")


async def remove(request: Request, name: str, ruleset: str) -> Screen:
    entry = await request.services.library.removable(_member(request), name, _named(ruleset))
    return before_removing(entry, may_attach=request.may_attach)


async def confirm_removal(request: Request, pressed: CustomId) -> Screen:
    entry, pack = await request.services.library.remove(_member(request), pressed.value)
    text = f"✅ **{escaped(entry.name)}** is removed. Games that have it keep it."
    if not request.may_attach:
        return Screen(text)
    return Screen(f"{text} Here is a copy.", files=[await asyncio.to_thread(packs.file_of, pack)])


def _named(ruleset: str) -> Ruleset[Any] | None:
    return catalog.find(ruleset) if ruleset.strip() else None


def _member(request: Request) -> Member:
    if request.guild_id is None:
        raise Refusal("Packs belong to a server, so that works there and not in a DM.")
    return Member(request.guild_id, request.user_id, request.manages_server)


async def _wanted(request: Request, rules: Ruleset[Any] | None, name: str) -> Pack:
    library, guild_id = request.services.library, request.guild_id or 0
    if name and not rules:
        rules = catalog.find((await library.find(guild_id, name, None)).ruleset)
    if rules:
        return await library.content(guild_id, name, rules)
    if len(tables := await request.nearby()) == 1:
        return tables[0].content
    raise Refusal(f"Which game? Give ruleset: as one of {', '.join(catalog.installed())}.")
