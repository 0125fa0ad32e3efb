"""What follows from the pace follows a change of it, unless a player has chosen for themselves."""

from rulesets.fsw4.rules.doctrine import Doctrine as FactionDoctrine
from rulesets.kernel import passes_ahead
from rulesets.ti3.rules.doctrine import Doctrine
from tests.support.gm import game_of, rewind
from tests.support.messages import text_of


async def set_pace(server, pace):
    assert text_of(await server.gm.slash("game pace", pace=pace)).startswith("✅")


async def allied(server, pace):
    await server.start("fsw4", pace=pace, options="map=small")
    await server.people[0].do("back Rationalist")


async def modes(server):
    """Each seat's modes, over all the factions that it could inherit."""
    game = await game_of(server)
    return [{FactionDoctrine.of(game, seat, faction).mode for faction in game.sides[seat % 2]} for seat in game.seats]


async def test_no_pace_hands_anyones_battles_to_the_bot(server):
    await allied(server, "live")
    await set_pace(server, "post")
    assert await modes(server) == [{"ask"}] * 3
    assert not any((await game_of(server)).standing.values())


async def test_a_chosen_doctrine_stays_through_every_change_of_pace(server):
    await allied(server, "post")
    _, bo, cy = server.people
    await bo.do("doctrine auto")
    await cy.do("doctrine retreat 50")
    for pace in ("live", "post"):
        await set_pace(server, pace)
        assert await modes(server) == [{"ask"}, {"auto"}, {"ask"}]
    game = await game_of(server)
    assert {FactionDoctrine.of(game, 2, faction).retreat for faction in game.factions_of(2)} == {50}


async def test_a_rewind_keeps_the_pace_and_so_the_windows_that_follow_from_it(server):
    await server.start("ti3", options="galaxy=quick")
    await server.advance_to("pick")
    await server.gm.slash("gm advance")
    await set_pace(server, "post")
    await rewind(server, "1")
    game = await game_of(server)
    assert all(passes_ahead(game, seat, "dice") for seat in game.seats)


async def test_ti3_dice_windows_follow_in_both_directions_but_for_those_who_chose(server):
    async def settings():
        game = await game_of(server)
        return [(Doctrine.of(game, seat).mode, passes_ahead(game, seat, "dice")) for seat in game.seats]

    await server.start("ti3", options="galaxy=quick")
    await server.advance_to("pick")
    _, bo, cy = server.people
    await bo.do("doctrine ask; hold dice")
    await cy.do("doctrine auto; waive dice")
    await set_pace(server, "post")
    assert await settings() == [("ask", True), ("ask", False), ("auto", True)]
    await set_pace(server, "live")
    assert await settings() == [("ask", False), ("ask", False), ("auto", True)]


async def test_leaving_live_ends_the_two_minutes_of_argument_and_opens_the_vote(server):
    await server.start_bidding()
    proposer = await server.advance_to("propose an edict")
    await proposer.do("propose custom Be kind")
    assert (await server.table()).match.prompts()[0].seconds == 120
    await set_pace(server, "post")
    table = await server.table()
    (ballot,) = table.match.prompts()
    assert (table.match.kind(ballot.id), len(ballot.waiting)) == ("fourd.ballot", 3)
