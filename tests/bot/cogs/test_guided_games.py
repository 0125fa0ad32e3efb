"""The guided first game and the computer's levels, through the real bot."""

from tests.support.messages import labels, text_of


def taught(panel):
    return [label for label in labels(panel) if label.startswith("💡")]


async def test_a_newcomer_wins_the_guided_game_at_one_press_a_step_across_a_restart(server):
    ann, presses = server.people[0], 0
    panel = await ann.slash("game practice", ruleset="fourd")
    while (await server.table()).status == "running":
        assert "Capture Casino Nebula" in text_of(panel)
        (label,) = taught(panel)
        if presses == 5:
            await server.restart()
            panel = await ann.slash("play")
            assert taught(panel) == [label]
        panel, presses = await ann.click(panel, label), presses + 1
    assert (presses, (await server.table()).match.game.winners) == (16, [0])
    assert "You have won" in text_of(panel)
    panel = await ann.click(panel, "Play a whole game")
    game = (await server.table()).match.game
    assert (game.guided, game.smart_computers) == (False, [1, 2])


async def test_the_lesson_can_be_skipped_and_then_comes_only_when_asked_for(server):
    ann = server.people[0]
    assert "its own players" in text_of(await ann.slash("game practice", ruleset="fourd", guided=True, players=4))
    first = await ann.slash("game practice", ruleset="fourd")
    assert "Your bid: $2" in text_of(await ann.click(first, "Suggest a move"))
    assert "in the server" in text_of(await ann.click(ann.request, "Skip the lesson"))
    assert "hoose a species" in text_of(await ann.click(await ann.slash("play"), "Skip the lesson"))
    for guided, arguments in ((False, {}), (True, {"guided": True})):
        async with server.env.bot.get_cog("Play").services.tables.transaction((await server.table()).id) as ending:
            ending.match.end()
        await ann.slash("game practice", ruleset="fourd", **arguments)
        assert (await server.table()).match.game.guided is guided


async def test_each_seat_keeps_its_level_across_a_restart(server):
    ann = server.people[0]
    await server.open(people=[ann])
    await server.gm.slash("game add-bot", level="basic")
    await server.gm.slash("game add-bot")
    await server.restart()
    await server.gm.slash("game start")
    assert (await server.table()).match.game.smart_computers == [2]
