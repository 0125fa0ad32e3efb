"""People are named as their server shows them, and neither a name nor a link changes what is around it."""

import pytest

from tests.support.gm import bids, game_of
from tests.support.messages import text_of
from tests.support.server import Person


def nickname(server, person, name):
    server.env.backend.get_member(server.guild.id, person.id).nick = name


async def test_a_new_nickname_is_used_once_seen_and_a_dm_does_not_take_it_away(server):
    await server.start_bidding()
    ann, bo, _ = server.people
    nickname(server, ann, "Admiral")
    nickname(server, bo, "admiral")
    await ann.slash("play")
    await bo.slash("board")
    await ann.slash_in_dm("play")
    await server.restart()
    await bids(server, 3, 2, 1)
    assert (await server.table()).names == ["Admiral", "admiral II", "cy"]
    assert "Admiral" in text_of(server.posts()[-1])


async def test_a_lobby_shows_the_new_name(server):
    await server.open()
    nickname(server, server.people[0], "Admiral")
    await server.people[0].slash("game status")
    assert (await server.table()).names[0] == "Admiral"


@pytest.mark.parametrize("name", ["x;done", "Dee; the Bold", 'Dee "D', "dee;"])
@pytest.mark.parametrize("by_mention", [False, True])
async def test_a_name_does_not_split_or_join_orders(server, name, by_mention):
    ann, bo, _ = server.people
    dee = Person(server, name)
    await server.start("sidereal", people=[ann, bo, dee])
    await server.gm.slash("gm advance")
    named = f"<@{dee.id}>" if by_mention else name
    reply = await ann.do(f"offer {named} 1 ship; offer {named} 1 ship for 1 ship")
    assert text_of(reply).count("✅") == len((await game_of(server)).offers) == 2


async def test_names_written_right_to_left_are_each_fenced_off(server):
    await server.start_bidding()
    for person, name in zip(server.people, ("שרה", "علي"), strict=False):
        nickname(server, person, name)
        await person.slash("play")
    await bids(server, 3, 2, 1)
    result = text_of(server.posts()[-1])
    for name in ("שרה", "علي"):
        assert result.count(f"\u2068{name}\u2069") == result.count(name) > 0


async def test_links_in_a_name_or_a_players_text_are_not_links(server):
    await server.start_bidding()
    ann = server.people[0]
    nickname(server, ann, "https://a.example")
    await ann.slash("dispute", what="see HTTP://b.example/x or discord.gg/abc")
    said = text_of(server.posts()[-1])
    assert "://" not in said
    assert "discord.gg" not in said
    assert "HTTP://b.example/x or discord.gg/abc" in said.replace("\u200b", "")
    assert "https://a.example" in said.replace("\u200b", "")
