import discord
import pytest

from tests.support.gm import end
from tests.support.messages import everything_in, text_of

COMMANDS = {
    "advance": {},
    "act-as": {"player": "bo", "order": "bid 1"},
    "adjust": {"player": "ann", "what": "money", "amount": 5},
    "penalize": {"player": "bo"},
    "pardon": {"player": "bo"},
    "repeal": {"edict": "all"},
    "pause": {},
    "resume": {},
    "end": {},
}


async def test_every_override_is_refused_to_a_player(server):
    await server.start_bidding()
    before, said = await server.table(), server.said()
    for name, options in COMMANDS.items():
        assert "Only this game's GM" in text_of(await server.people[0].slash(f"gm {name}", **options))
    assert (await server.table(), server.said()) == (before, said)


async def test_every_override_works_for_the_gm_and_is_announced_with_its_reason(server):
    await server.start_bidding(pace="post")
    await (await server.advance_to("propose")).do("propose custom All speech in rhyme")
    for person in server.people:
        await person.dm("accept")
    await server.advance_to("bid for first")
    money = (await server.table()).match.game.empires[0].money
    results = {
        "act-as": "The GM acts for bo.",
        "adjust": f"ann: money {money} → {money + 5}.",
        "penalize": "bo is **Penalized**",
        "pardon": "bo is pardoned",
        "repeal": "Edict 1 is repealed",
        "pause": "The GM paused this game",
        "resume": "resumes the game",
        "advance": "Bids:",
    }
    for name, result in results.items():
        assert text_of(await server.gm.slash(f"gm {name}", reason=f"to {name}", **COMMANDS[name])).startswith("✅")
        assert f"Reason: “to {name}”" in text_of(server.posts()[-1])
        assert result in text_of(server.posts()[-1])
    assert text_of(await end(server, reason="to end")).startswith("✅")
    assert "Reason: “to end”" in text_of(server.posts()[-1])
    assert "**Final score**" in text_of(server.posts()[-1])
    assert "This game is over" in text_of(await server.gm.slash("gm advance"))


async def test_advance_answers_each_open_prompt_once_and_keeps_answers_already_given(server):
    await server.start_bidding()
    await server.people[1].dm("3")
    await server.gm.slash("gm advance")
    assert "bo pays $3" in server.said()
    assert await server.awaited() is server.people[1]


async def test_acting_for_a_player_shows_neither_their_secret_to_the_gm_nor_the_gms_to_the_table(server):
    await server.start_bidding()
    await server.people[0].dm("7")
    reply = await server.gm.slash("gm act-as", player="ann", order="promise bo tea")
    assert "7" not in everything_in(reply)
    await server.gm.slash("gm act-as", player=f"<@{server.people[1].id}>", order="bid 6")
    assert "$6" not in text_of(server.posts()[-1])
    assert "Bid: $6" in text_of(await server.people[1].slash("play"))


@pytest.mark.parametrize(
    ("name", "options", "reason"),
    [
        ("adjust", {"player": "ann", "what": "money", "amount": -10}, "-10 is too low"),
        ("adjust", {"player": "ann", "what": "luck", "amount": 1}, "money, VP or Military"),
        ("adjust", {"player": "zed", "what": "money", "amount": 1}, "ann, bo or cy"),
        ("act-as", {"player": "ann", "order": "bid 99"}, "too high"),
        ("act-as", {"player": "ann", "order": "concede"}, "begin the order with: anyway"),
        ("pardon", {"player": "ann"}, "ann is not Penalized"),
        ("repeal", {"edict": "all"}, "No edict is in force"),
        ("resume", {}, "not paused"),
        ("advance", {"reason": "x" * 301}, "at most 300"),
    ],
)
async def test_a_bad_override_is_refused_and_not_announced(server, name, options, reason):
    await server.start_bidding()
    before, said = await server.state(), server.said()
    assert reason in text_of(await server.gm.slash(f"gm {name}", **options))
    assert (await server.state(), server.said()) == (before, said)


async def test_an_override_that_a_game_lacks_says_so(server):
    await server.start("bazaar")
    assert "Bazaar has nothing to penalize" in text_of(await server.gm.slash("gm penalize", player="ann"))
    assert "Bazaar has nothing to adjust" in text_of(await server.gm.slash("gm adjust", **COMMANDS["adjust"]))


async def test_targets_autocomplete_for_the_gm(server):
    await server.start_bidding()

    async def suggested(command, option, typed="", **filled):
        return [
            each["name"]
            for each in await server.gm.member.autocomplete(server.channel, command, option, typed, **filled)
        ]

    assert await suggested("gm penalize", "player", "b") == ["bo"]
    assert await suggested("gm adjust", "what", player="bo") == ["money", "VP", "Military"]
    assert await suggested("gm repeal", "edict") == ["All edicts"]
    assert "bid" in await suggested("gm act-as", "order", player="bo")


async def test_a_server_manager_can_end_a_game_and_do_nothing_else(server):
    await server.start_bidding()
    role = server.guild.create_role("staff", permissions=discord.Permissions(manage_guild=True))
    manager = server.guild.add_member(server.env.create_user("manager"), roles=[role])
    assert "Only this game's GM" in text_of((await manager.slash(server.channel, "gm advance")).response)
    await manager.click((await manager.slash(server.channel, "gm end")).response, label="End the game")
    assert "A server manager ends the game" in server.said()
