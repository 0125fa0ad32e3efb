"""Write a database with a game stopped at every kind of question, and zips of game records and the default packs."""

import asyncio
import lzma
import sys
import tempfile
import zipfile
from pathlib import Path
from random import Random

from bot.conformance.case import copy_of
from bot.tables.core import catalog
from bot.tables.gm import ending
from bot.tables.gm.overrides import Gm
from bot.tables.records.export import full_export
from bot.tables.uploads.library import Member, renamed
from rulesets.kernel import Pace
from rulesets.kernel.agents.driver import Computer
from rulesets.kernel.agents.selfplay import commands, random_commands
from rulesets.kernel.engine import runner
from tests.support.club import GM, Club
from tests.support.games import start
from tests.support.sidereal import new_game

HERE = Path(__file__).parent
TABLES = {
    "fourd": [""] * 4,
    "fsw4": ["", "map=small leaders banking"],
    "sidereal": ["", "", "live_bidding=off", "mode=auctioneer"],
    "ti3": ["", "galaxy=quick races=choose", "galaxy=quick together"],
}


def positions(key):
    """A position for each kind of question that a few random games reach, from mid-game if possible."""
    found = {}
    for seed, options in enumerate(TABLES[key]):
        match = start(key, 6, options=options, seed=seed, pace=Pace.LIVE)
        for command in random_commands(match, Random(seed)):
            for _, question in runner.open_questions(match.game):
                if match.game.round <= 4 or question.tag not in found:
                    found[question.tag] = options, copy_of(match)
            match.apply(command)
    if key == "sidereal":
        found["sidereal.steal"] = "", a_theft()
    return found.values()


def a_theft():
    """Random play seldom leaves the Zeth a victim."""
    table = new_game("Anocracy", "Engineers", "Deep Unity", "Jii", "Collaborative", "Nations", pace=Pace.LIVE)
    table.time_out_until(lambda: table.prompt.title.startswith("steal"))
    return table.match


async def with_orders_and_a_computer(club, key, channel):
    """A game paused in its second round, whose last seat is a computer's and whose players have standing orders."""
    rules, lobby = catalog.find(key), club.services.lobby
    game = (await lobby.create(rules, 1, channel, GM, Pace.POST, rules.options())).id
    for user in range(3):
        await lobby.join(game, user, f"P{user}")
    await lobby.add_computers(game, GM, 1)
    await lobby.start(game, GM)
    await Gm(club.tables, game, GM, "pause").pause()
    match, rng = start(key, 4), Random(0)
    for command in commands(match, [Computer(rng, basic=True)] * 4, rng):
        match.apply(command)
        if match.game.round > 1 and any(match.game.standing.values()):
            break
    assert not match.game.over
    async with club.tables.transaction(game) as transaction:
        transaction.change(started=match, deadlines=())
    return game


async def fill(database, records):
    club = await Club(database).open()
    club.line_open.clear()
    channels = iter(range(1, 999))
    for key in TABLES:
        for options, match in positions(key):
            game = await club.start(key, 6, next(channels), options)
            async with club.tables.transaction(game) as transaction:
                transaction.change(started=match, deadlines=())
                match.game.announce("A sample position.")
                match.game.tell((0,), "A sample secret.")
        await Gm(club.tables, game, GM, "pause").pause()
        await ending.end(Gm(club.tables, await club.start(key, 3, next(channels)), GM, "end"))
        game = await with_orders_and_a_computer(club, key, next(channels))
        records.writestr(f"{key}.json", (await full_export(Gm(club.tables, game, GM, "export"))).data)
        rules = catalog.find(key)
        await club.services.lobby.create(rules, 1, next(channels), GM, Pace.POST, rules.options())
        await club.services.library.put(Member(1, GM, manager=True), renamed(catalog.default_pack(rules), "Sample"))
    await club.services.close()


with (
    tempfile.TemporaryDirectory() as folder,
    zipfile.ZipFile(HERE / f"{sys.argv[1]}.records.zip", "w", zipfile.ZIP_DEFLATED) as records,
):
    asyncio.run(fill(Path(folder) / "games.db", records))
    (HERE / f"{sys.argv[1]}.db.xz").write_bytes(lzma.compress((Path(folder) / "games.db").read_bytes()))
with zipfile.ZipFile(HERE / f"{sys.argv[1]}.packs.zip", "w", zipfile.ZIP_DEFLATED) as packs:
    for key in TABLES:
        for table in sorted((HERE.parent.parent / "data" / key).iterdir()):
            packs.write(table, f"{key}/{table.name}")
