"""Choosing a side or a faction in the lobby."""

from tests.support.fsw4 import ALIENS, IMPERIALS
from tests.support.messages import labels, text_of

MENU = "Choose your side"


async def test_one_choice_joins_and_survives_a_restart_to_seat_its_player(server):
    ann, bo, _ = server.people
    lobby = await server.open("fsw4", people=[ann], options="map=small")
    await bo.choose(lobby, MENU, "Aliens")
    assert "ann and bo (Aliens)" in text_of(server.posts()[0])
    await server.restart()
    await server.gm.click(server.posts()[0], "Start")
    game = (await server.table()).match.game
    assert (game.commander(IMPERIALS), game.commander(ALIENS)) == (0, 1)
    assert await server.awaited() is bo


async def test_a_role_is_refused_while_it_is_taken(server):
    ann, bo, _ = server.people
    lobby = await server.open("fsw4", people=[ann, bo])
    await ann.choose(lobby, MENU, "Imperials")
    assert "is taken" in text_of(await bo.choose(lobby, MENU, "Imperials"))
    await ann.choose(lobby, MENU, "No preference")
    await bo.choose(lobby, MENU, "Imperials")
    assert "ann and bo (Imperials)" in text_of(server.posts()[0])


async def test_the_lobby_stays_open_if_the_choices_make_no_game(server):
    lobby = await server.open("fsw4", people=[])
    for person in server.people:
        await person.choose(lobby, MENU, "Alien side")
    assert "Nobody is on the Imperial side" in text_of(await server.gm.click(lobby, "Start"))
    assert (await server.table()).status == "lobby"


async def test_a_game_with_no_roles_has_no_such_menu(server):
    assert not any(label.startswith("Choose") for label in labels(await server.open("fourd")))
