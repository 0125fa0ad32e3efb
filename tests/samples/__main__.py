"""Write a database with a game stopped at every kind of question, and zips of game records and the default packs."""

import asyncio
import lzma
import sys
import tempfile
import zipfile
from pathlib import Path
from random import Random

from bot.conformance.case import copy_of
from bot.store.batch import KEPT_SNAPSHOTS
from bot.store.rows import Player, Proposal
from bot.tables.club import moderation, results, votes
from bot.tables.core import catalog
from bot.tables.gm import ending
from bot.tables.gm.overrides import Gm
from bot.tables.players.lobby import Setup
from bot.tables.records.export import full_export
from bot.tables.uploads.library import Member, renamed
from rulesets.kernel import Pace
from rulesets.kernel.agents.base import Level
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
    "ti3": ["", "galaxy=quick races=choose", "galaxy=quick together", "galaxy=quick house_rules=off distant_suns"],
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


async def run_by_its_players(club, channel):
    """A game with a time bank, a vote under way, a dispute, a smart computer and browser links."""
    rules, services = catalog.find("fourd"), club.services
    setup = Setup(move_seconds=3600, bank_seconds=7200, self_run=True, parent_id=900)
    game = (await services.lobby.create(rules, 1, channel, 0, Pace.POST, rules.options(), setup=setup)).id
    for user in range(3):
        await services.lobby.join(game, user, f"P{user}")
    await services.lobby.add_computers(game, 0, 1, Level.SMART)
    await services.lobby.start(game, 0)
    await votes.propose(club.tables, game, 1, Proposal.END)
    await services.moves.dispute(game, 2, "A sample dispute.", "dispute")
    await services.links.exchange((await services.links.for_player(game, 1)).partition("#")[2])
    await moderation.bar(club.tables, 1, 77)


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
        ended = await club.start(key, 3, next(channels))
        await ending.end(Gm(club.tables, ended, GM, "end"))
        await club.services.lobby.rematch(ended, 0)
        game = await with_orders_and_a_computer(club, key, next(channels))
        records.writestr(f"{key}.json", (await full_export(Gm(club.tables, game, GM, "export"))).data)
        rules = catalog.find(key)
        await club.services.lobby.create(rules, 1, next(channels), GM, Pace.POST, rules.options())
        await club.services.lobby.lesson(rules, 1, next(channels), Player(GM, "Learner"))
        await club.services.library.put(Member(1, GM, manager=True), renamed(catalog.default_pack(rules), "Sample"))
    await run_by_its_players(club, next(channels))
    long_game = await club.start("ti3", 3, next(channels))
    for move in range(KEPT_SNAPSHOTS + 10):
        await Gm(club.tables, long_game, GM, f"advance {move}").advance()
    await results.of_server(club.tables, 1)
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
