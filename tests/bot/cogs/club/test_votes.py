"""Tables that outlive their GM and their players."""

from tests.support.gm import bids, game_of
from tests.support.members import DAY, HOUR, post_with
from tests.support.messages import labels, pinged_by, text_of
from tests.support.server import Person


async def propose(person, label, choice=None):
    form = await person.click(await person.slash("desk"), label)
    if choice:
        form = await person.choose(form, labels(form)[0], choice)
    return await person.click(form, "Do it") if "Do it" in labels(form) else form


async def vote(server, person, label):
    return await person.click(post_with(server, "Yes"), label)


async def test_with_no_gm_a_majority_extends_pauses_resumes_rewinds_and_ends(server):
    await server.start_bidding(gm=False, pace="post")
    ann, bo, cy = server.people
    assert "vote instead" in text_of(await server.gm.slash("gm advance"))
    assert "Manage Server" in text_of(await ann.slash("gm role takeover"))
    due = (await server.table()).deadlines[0].due
    await propose(ann, "More time", "2 days")
    assert pinged_by(server.last_sent()) == {bo.id, cy.id}
    assert "not playing" in text_of(await vote(server, server.gm, "Yes"))
    await vote(server, ann, "Yes")
    assert (await server.table()).deadlines[0].due == due
    card = post_with(server, "Yes")
    await server.restart()
    await bo.click(card, "Yes")
    assert (await server.table()).deadlines[0].due == due + 2 * DAY

    for label, status in (("Pause", "paused"), ("Resume", "running")):
        await propose(bo, label)
        await vote(server, cy, "Yes")
        assert (await server.table()).status == status

    await bids(server, 7, 1, 0)
    assert (await game_of(server)).empires[0].money == 2
    await propose(cy, "Rewind", "the start of round 1, discover")
    await vote(server, ann, "Yes")
    assert (await game_of(server)).empires[0].money == 10
    await propose(cy, "End the game")
    await vote(server, ann, "Yes")
    assert (await server.table()).status == "finished"
    assert server.said().count("The table, by vote,") == 5


async def test_silence_carries_a_pause_but_not_an_end_and_one_objection_stops_it(server):
    await server.start_bidding(gm=False, pace="none")
    ann, bo, cy = server.people
    await propose(ann, "End the game")
    assert labels(await bo.slash("desk")) == ["Yes", "No"]
    await server.env.advance_time(DAY + 1)
    await propose(ann, "Pause")
    await vote(server, bo, "No")
    await server.env.advance_time(DAY + 1)
    assert (await server.table()).status == "running"

    await propose(ann, "Pause")
    for person in (bo, cy):
        await vote(server, person, "No")
    assert "was lost" in text_of(await propose(ann, "Pause"))
    await propose(bo, "Pause")
    await server.env.advance_time(DAY + 1)
    assert (await server.table()).status == "paused"
    assert "/desk" in text_of(await ann.do("bid 1"))


async def test_a_vote_for_more_time_closes_before_the_deadline_that_it_is_about(server):
    await server.start_bidding(gm=False, pace="post")
    await server.env.advance_time(18 * HOUR)
    await propose(server.people[0], "More time", "12 hours")
    await server.env.advance_time(17 * HOUR)
    assert "Time is up" not in server.shown()


async def test_only_an_absent_player_can_be_voted_out_and_they_can_say_no(server):
    await server.start_bidding(gm=False, pace="none")
    ann, bo, cy = server.people
    dee = Person(server, "dee")
    await bids(server, 1, 2)
    assert "Nobody else is absent" in text_of(await ann.click(await ann.slash("desk"), "Replace someone absent"))
    await server.env.advance_time(3 * DAY + 1)
    await propose(ann, "Replace someone absent")
    await vote(server, cy, "No")
    assert (await server.table()).motion.outcome == "lost"

    await propose(bo, "Replace someone absent")
    await vote(server, ann, "Yes")
    assert (await game_of(server)).caretaken == [2]
    assert "Bids:" in server.said()
    advert = post_with(server, "Take this seat")
    assert "already" in text_of(await ann.click(advert, "Take this seat"))
    await dee.click(advert, "Take this seat")
    assert "not free" in text_of(await Person(server, "eve").click(advert, "Take this seat"))
    table = await server.table()
    assert (table.names, table.automated()) == (["ann", "bo", "dee"], set())

    # Cy knows the third hand.
    await bo.click(await bo.slash("game leave"), "Give my seat to someone else")
    assert "have held a seat" in text_of(await cy.slash("game join"))
    await bo.slash("back")
    assert "No lobby is open" in text_of(await cy.slash("game open"))


async def test_a_gm_who_is_there_keeps_the_role_and_one_who_stays_silent_loses_it(server):
    await server.start_bidding(pace="none")
    ann, bo, cy = server.people
    assert labels(await ann.slash("desk")) == ["Claim the GM's role", "Refresh"]
    await propose(ann, "Claim the GM's role")
    assert "claims the GM's role" in text_of(server.gm.dms[-1])
    for person in (bo, cy):
        await vote(server, person, "Yes")
    await server.env.advance_time(2 * DAY - 5)
    await server.gm.slash("gm ruling", text="Still here")
    await server.env.advance_time(DAY)
    assert (await server.table()).gms == [server.gm.id]

    await propose(bo, "Claim the GM's role")
    await server.env.advance_time(2 * DAY + 1)
    assert (await server.table()).gms == [bo.id]


async def test_any_player_takes_over_from_a_gm_who_has_left_the_server(server):
    await server.start_bidding()
    ann = server.people[0]
    assert "❌" in text_of(await ann.slash("gm role takeover"))
    server.guild.remove_member(server.gm.member)
    assert "❌" in text_of(await Person(server, "dee").slash("gm role takeover"))
    assert "✅" in text_of(await ann.slash("gm role takeover"))
    assert (await server.table()).gms == [ann.id]


async def test_a_game_that_paused_when_its_last_player_left_goes_on_when_a_seat_is_taken(server):
    await server.start_bidding(pace="none")
    for person in server.people:
        await person.click(await person.slash("game leave"), "Give my seat to someone else")
    assert (await server.table()).status == "paused"
    dee = Person(server, "dee")
    assert "3 vacant seats" in text_of(await dee.slash("game open"))
    await dee.slash("game join")
    table = await server.table()
    assert (table.status, table.names[0], table.automated()) == ("running", "dee", {1, 2})
