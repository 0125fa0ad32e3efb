"""After `/privacy` erases someone, their name is in none of the database's files."""

import sqlite3
import subprocess
import sys
from contextlib import closing

from tests.support.gm import end
from tests.support.messages import text_of
from tests.support.server import Person

NAME = "Zebediah"
COPY_OUT = "import sys; sys.stdout.buffer.write(open(sys.argv[1], 'rb').read())"


def files_with_name(server):
    return [path.name for path in server.database.parent.glob("games.db*") if NAME.encode() in read(path)]


def read(path):
    # Closing a file that SQLite has open would drop this process's locks on it, so another process reads it.
    return subprocess.run([sys.executable, "-c", COPY_OUT, path], capture_output=True, check=True).stdout


async def erase(person):
    return await person.click(await person.click(await person.slash("privacy"), "Erase my data…"), "Erase it")


async def seat_zebediah(server):
    server.people[0] = Person(server, NAME)
    await server.start_bidding()
    return server.people[0]


async def test_the_name_leaves_the_file_and_its_log_with_no_restart(server):
    zebediah = await seat_zebediah(server)
    await end(server)
    await server.start_bidding()
    await server.open(channel=server.guild.create_text_channel("lobby"))
    server.env.inject_error("POST", f"/channels/{server.channel.id}/messages", status=503, times=None)
    await server.gm.slash("gm role add", user=zebediah.member)
    assert files_with_name(server)
    assert "3 games" in text_of(await erase(zebediah))
    assert files_with_name(server) == []
    assert (await server.table()).names == ["Former player", "bo", "cy"]


async def test_a_game_that_will_not_load_is_erased_from_too(server):
    zebediah = await seat_zebediah(server)
    with closing(sqlite3.connect(server.database)) as other, other:
        other.execute("""UPDATE states SET body = '{"version": 1, "caretaken":[]}'""")
    await server.restart()
    await erase(zebediah)
    assert files_with_name(server) == []


async def test_a_reader_that_holds_the_old_pages_is_owned_up_to(server, monkeypatch):
    monkeypatch.setattr("bot.store.writer._BUSY_TRIES", 1)
    zebediah = await seat_zebediah(server)
    with closing(sqlite3.connect(server.database)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM seats").fetchall()
        reply = await erase(zebediah)
    assert files_with_name(server)
    await zebediah.click(reply, "Try again")
    assert files_with_name(server) == []
