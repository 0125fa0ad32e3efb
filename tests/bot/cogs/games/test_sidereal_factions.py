"""Factions' abilities by buttons, through the real bot."""

from tests.support.messages import labels, menu, text_of
from tests.support.sidereal import goods

ANN, BO, CY = range(3)


async def seated(server, faction, *held):
    """Ann has her faction's cards. Nobody has a colony or a team, and the others have no card."""
    await server.start("sidereal")
    for person, chosen in zip(server.people, (faction, "Directorate", "Yengii Society"), strict=True):
        await person.do(f"faction {chosen}")
    async with server.arranging() as transaction:
        game = transaction.match.game
        for seat, (player, cubes) in enumerate(zip(game.players, held, strict=True)):
            player.goods, player.teams = goods(cubes), []
            player.cards = [card for card in player.cards if seat == ANN and not game.card(card).terrain]
        game.announce("The table is set.")
    return server.people


async def game_of(server):
    return (await server.table()).match.game


async def choose_first(person, message, placeholder):
    return await person.choose(message, placeholder, menu(message, placeholder)["options"][0]["label"])


async def everyone_is_done(server):
    for person in server.people:
        await person.do("done")


async def test_a_theft_is_one_press_on_the_post_and_its_victim_is_told(server):
    ann, bo, _ = await seated(server, "Anocracy", "", "1T", "")
    await everyone_is_done(server)
    await choose_first(ann, server.posts()[-1], "Steal")
    game = await game_of(server)
    assert (game.round, game.players[ANN].goods, game.players[BO].goods) == (2, goods("1B 1T 1ship"), {})
    assert any("stole" in text_of(message) for message in bo.dms)


async def test_an_interest_converter_is_offered_to_whoever_could_run_it_at_a_price_that_can_be_changed(server):
    ann, bo, _ = await seated(server, "Ascendancy", "", "3g", "1Y")
    panel = await ann.slash("play")
    (deal,) = menu(panel, "Your faction's deals")["options"]
    form = await ann.choose(panel, "Your faction's deals", deal["label"])
    assert "green: 1 of 3" in labels(form)
    await ann.click(form, "Send")
    await bo.do("accept 1")
    await everyone_is_done(server)
    await bo.click(await bo.slash("play"), "Run all I can")
    assert (await game_of(server)).players[BO].goods == goods("4g")


async def test_the_conclaves_suggested_trades_carry_an_acknowledgement(server):
    ann, bo, _ = await seated(server, "Conclave", "2Y", "3g", "")
    await choose_first(ann, await ann.slash("play"), "Suggested trades")
    await bo.do("accept 1")
    assert (await game_of(server)).players[BO].goods["acknowledgement"] == 1


async def test_the_nomads_see_their_fleet_support_as_they_choose_converters(server):
    ann, *_ = await seated(server, "Nomads", "2B 4b", "", "")
    await everyone_is_done(server)
    form = await ann.click(await ann.slash("play"), "Choose converters")
    form = await ann.choose(form, "Run", "Galactic Exploration")
    assert "2 of 2" in text_of(form)
    await ann.click(form, "Send")
    assert (await game_of(server)).players[ANN].goods == goods("4b 1g 2w 1T 1U")


async def test_finishing_and_naming_who_gets_the_donations_is_one_choice(server):
    ann, bo, cy = await seated(server, "Ascendancy", "", "", "")
    async with server.arranging() as transaction:
        transaction.match.game.gain(ANN, goods("2w"), donated=True)
        transaction.match.game.announce("Ann has donations.")
    await ann.choose(await ann.slash("play"), "Done, with my donations to", "cy")
    await bo.do("done")
    await cy.do("done")
    assert (await game_of(server)).players[CY].goods == goods("2w")


async def test_each_way_of_an_either_or_has_its_button(server):
    ann, bo, _ = await seated(server, "Ascendancy", "2g", "1Y 1T", "")
    await ann.do("offer bo 2g for 1Y or 1T")
    await bo.click(await bo.slash("play"), "Accept #1: give 1 blue, get 2 green")
    assert (await game_of(server)).players[ANN].goods == goods("1T")


async def test_the_menu_gives_each_factions_difficulty_and_the_rules_explain_it(server):
    await server.start("sidereal")
    options = menu(server.posts()[-1], "Choose a faction")["options"]
    assert [option["label"] for option in options if "of 7" not in option["description"]] == []
    assert "envoys" in text_of(await server.people[0].slash("rules", query="Zeth Anocracy"))
