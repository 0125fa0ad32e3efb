"""Whole games through the real bot, by buttons and DMs alone."""

from random import Random

from tests.support.messages import labels, text_of
from tests.support.server import Person


async def test_eight_rounds_with_a_restart_closed_dms_and_a_player_in_two_games(server):
    ann, bo, cy = server.people
    rng, elsewhere = Random(4), server.guild.create_text_channel("elsewhere")
    cy.close_dms()
    await server.start(channel=elsewhere, people=[ann, Person(server, "dee"), Person(server, "eve")])
    other_game = await server.state(elsewhere)
    await server.start()
    restarted = asked_which = False

    while (table := await server.table()).status != "finished":
        person, prompt = await server.awaited(), table.match.prompts()[0]
        if table.round == 3 and prompt.title == "bid for first pick" and not restarted:
            await bo.click(bo.request, "$1")
            await cy.click(await cy.click(server.posts()[-1], "Your move"), "$1")
            buttons_from_before = ann.request
            await server.restart()
            restarted = True
            await ann.click(buttons_from_before, "$0")
            assert "bo $1" in text_of(server.posts()[-1])
            assert "ann pays $0" in text_of(server.posts()[-1])
        elif prompt.title == "vote on the edict" and person is ann:
            which = await ann.dm("accept")
            assert labels(which) == ["1. 4D Space", "2. 4D Space"]
            assert text_of(await ann.click(which, "2. 4D Space")).startswith("✅ Vote: Accept")
            asked_which = True
        elif prompt.title == "vote on the edict" and person is bo:
            await bo.click(bo.request, "Accept")
        elif prompt.title.startswith("bid") and person is bo:
            assert text_of(await bo.dm("0")).startswith("✅ Bid: $0")
        elif prompt.secret and person is not cy:
            await person.muddle_through(person.request, rng)
        else:
            await person.muddle_through(await person.click(server.posts()[-1], "Your move"), rng)

    said = server.said()
    assert restarted
    assert asked_which
    assert all(f"Round {number} of 8" in said for number in range(1, 9))
    for sign in ("**Deal.**", "The edict **passes**", "Result:", "**Final score**"):
        assert sign in said
    assert said.count("I cannot DM cy") == 1
    assert cy.dms == []
    assert await server.state(elsewhere) == other_game
    assert labels(server.posts()[-1]) == ["Rematch", "Board", "Record"]


async def test_a_ruleset_from_another_package_plays_with_no_change_to_the_bot(server):
    ann, bo, cy = server.people
    await server.start("bazaar")
    assert "Your lucky charm is" in text_of(ann.dms[0])
    assert "lucky charm" not in server.shown()
    await bo.do("offer ann 2")
    await cy.do("offer ann 3")

    which = await ann.dm("accept")
    assert labels(which) == ["ann: answer the offer from bo", "ann: answer the offer from cy"]
    await ann.click(which, "ann: answer the offer from bo")
    panel = await cy.click(await cy.slash("play"), "Seize")
    assert "Nothing is being asked of you" in text_of(panel)
    await bo.click(await bo.slash("play"), "Appeal")
    panel = await ann.slash("play")
    await ann.click(await ann.click(panel, next(each for each in labels(panel) if each.startswith("Also"))), "Decline")
    for person in server.people:
        await person.click(person.dms[-1], "Release")
    assert "bo receives a gem" in server.said()

    rng = Random(1)
    while (await server.table()).status != "finished":
        person = await server.awaited()
        await person.muddle_through(await person.click(server.posts()[-1], "Your move"), rng)
    assert "The bazaar closes" in server.said()
