"""A correction does what was meant, and says all that it changed."""

import pytest

from rulesets.ti3.content.terms import Pool
from rulesets.ti3.rules import counters
from tests.support.gm import game_of, suggested
from tests.support.messages import text_of
from tests.support.server import Person


async def done(server, command, **options):
    """Return what the table was told."""
    reply = text_of(await server.gm.slash(command, **options))
    assert reply.startswith("✅"), reply
    return text_of(await server.live_post())


async def moved(server, what, source, target):
    return await done(server, "gm move", **{"what": what, "from": source, "to": target})


async def dealt_to_ann(server, wanted):
    await server.start_bidding()
    game = await game_of(server)
    card = next(name for name in game.deck.cards if wanted(game.card(name)))
    await moved(server, card, "deck", "ann")
    return game.card(card)


async def test_moving_an_active_card_says_that_it_is_deactivated_and_what_that_costs(server):
    card = await dealt_to_ann(server, lambda card: card.military > 0 and not card.rounds and card.kind != "event")
    before = (await game_of(server)).military(0)
    said = await done(server, "gm set", what=f"{card.name} is active", value="yes")
    assert f"ann's Military: {before} → {before + card.military}" in said
    said = await moved(server, card.name, "ann", "bo")
    assert "deactivated" in said
    assert f"ann's Military: {before + card.military} → {before}" in said
    assert "deactivated" not in await moved(server, card.name, "bo", "cy")


async def test_a_card_that_lasts_some_rounds_runs_out_even_if_the_gm_activated_it(server):
    card = await dealt_to_ann(server, lambda card: card.rounds and card.kind != "event")
    assert f"round {card.rounds}" in await done(server, "gm set", what=f"{card.name} is active", value="yes")
    assert (await game_of(server)).holding(0, card.name).last_round == card.rounds


async def test_the_row_is_not_short_for_a_player_called_rowan(server):
    server.people[2] = Person(server, "Rowan")
    await server.start_bidding()
    card = (await game_of(server)).deck.cards[0]
    await moved(server, card, "deck", "row")
    assert card in (await game_of(server)).row


@pytest.mark.parametrize(("when", "rounds"), [("", [2]), ("next", [2]), ("this", [1]), ("current", [1]), ("1", [1])])
async def test_a_penalty_is_for_the_next_round_unless_this_one_is_named(server, when, rounds):
    await server.start_bidding()
    said = await done(server, "gm penalize", player="bo", **({"round": when} if when else {}))
    assert f"round {rounds[0]}" in said
    assert (await game_of(server)).empires[1].penalized_rounds == rounds


async def test_a_penalty_for_this_round_takes_its_player_out_of_an_open_ballot(server):
    await server.start_bidding(pace="post")
    proposer = await server.advance_to("propose an edict")
    await proposer.do("propose custom Be kind")
    friend, culprit = server.others(proposer)
    await culprit.do("vote deny")
    assert await suggested(server.gm, "gm penalize", "round", player=culprit.name) == ["this round", "next round"]
    assert not text_of(await server.gm.slash("gm penalize", player=culprit.name, round="5")).startswith("✅")
    await done(server, "gm penalize", player=culprit.name, round="this round")
    for voter in (proposer, friend):
        await voter.do("vote accept")
    assert "2 to 0" in server.said()


async def test_a_ti3_counter_from_supply_comes_from_off_the_board_and_a_new_planet_is_said_to_be_exhausted(server):
    await server.start("ti3", options="galaxy=quick")
    await server.advance_to("pick")
    for word in ("supply", "the supply", "reserve", "reinforcements", "fleet supply"):
        before = await game_of(server)
        await moved(server, f"{before.players[0].race} counter", word, "command")
        game = await game_of(server)
        fleet_spent = before.players[0].pools[Pool.FLEET] - game.players[0].pools[Pool.FLEET]
        reserve_spent = counters.reserve(before, 0) - counters.reserve(game, 0)
        assert (fleet_spent, reserve_spent) == ((1, 0) if word == "fleet supply" else (0, 1))
    assert "exhausted" in await done(server, "gm set", what="Mecatol Rex owner", value="ann")


async def test_a_moved_proliferation_card_is_said_to_lose_its_upgrade(server):
    await server.start("sidereal")
    for person, faction in zip(server.people, ("Eni Et Engineers", "Directorate", "Nomads"), strict=True):
        await person.dm(faction)
    game = await game_of(server)
    card = next(holding.card for holding in game.players[0].cards if game.card(holding).upgradable)
    await done(server, "gm set", what=f"ann's {card}: upgraded", value="yes")
    assert "its upgrade" in await moved(server, card, "ann", "bo")


async def test_an_fsw4_leader_who_is_put_back_is_said_to_have_a_power(server):
    await server.start("fsw4", options="map=small leaders")
    await server.advance_to("give orders")
    faction, leader = next(iter((await game_of(server)).board.leaders.items()))
    await done(server, "gm set", what=f"{faction.label} leader's place", value="off the map")
    said = await done(server, "gm set", what=f"{faction.label} leader's place", value=leader.place)
    assert (await game_of(server)).board.leaders[faction].power in said
