import discord
import pytest

from bot.cli.serve import hosted_bot
from bot.ui import limits
from tests.support.gm import end
from tests.support.messages import labels, menu, pinged_by, text_of
from tests.support.server import Person


async def test_the_lobby_is_one_message_with_a_primer_that_stays_current(server):
    await server.open()
    (lobby,) = server.posts()
    assert labels(lobby)[:3] == ["Join", "Leave", "Start"]
    assert text_of(lobby).count("\n- ") == 5
    assert "about" in text_of(lobby)
    assert "ann, bo and cy" in text_of(lobby)
    await server.people[0].slash("game leave")
    await server.gm.choose(lobby, "Kick", "bo")
    await server.gm.slash("game join")
    assert "cy and gm" in text_of(server.posts()[0])


async def test_pace_and_options_are_set_by_menu_or_by_command(server):
    lobby = await server.open(options="all_pay")
    await server.gm.choose(lobby, "Change the pace", "By post")
    await server.gm.choose(await server.gm.choose(lobby, "Change an option", "Rounds"), "Rounds", "4")
    assert "Rounds: 4 · All bidders pay: on" in text_of(server.posts()[0])
    await server.gm.slash("game start")
    game = (await server.table()).match.game
    assert (game.pace, game.options.rounds, game.options.all_pay) == ("post", 4, True)
    assert labels(server.posts()[0]) == []


async def test_only_the_gm_runs_the_lobby(server):
    lobby, ann = await server.open(), server.people[0]
    before = await server.table()
    for reply in (
        await ann.click(lobby, "Start"),
        await ann.choose(lobby, "Kick", "bo"),
        await ann.choose(lobby, "Change the pace", "By post"),
        await ann.choose(lobby, "Change an option", "Rounds"),
    ):
        assert "Only this game's GM" in text_of(reply)
    assert "already joined" in text_of(await ann.click(lobby, "Join"))
    assert await server.table() == before


async def test_too_few_players_is_refused_and_two_need_confirming(server):
    lobby = await server.open(people=server.people[:1])
    assert "for 3 to 7 players, not 1" in text_of(await server.gm.click(lobby, "Start"))
    await server.people[1].click(lobby, "Join")
    warning = await server.gm.click(lobby, "Start")
    assert (await server.table()).status == "lobby"
    await server.gm.click(warning, "Start anyway")
    assert "already started" in text_of(await server.people[2].slash("game join"))


async def test_a_full_table_is_refused_and_like_names_are_told_apart(server):
    lobby = await server.open(people=[Person(server, name) for name in ["Ann", "ann", "a.n.n", *"defgh"]])
    assert "full" in text_of(await server.people[1].click(lobby, "Join"))
    assert (await server.table()).names[:3] == ["Ann", "ann II", "a.n.n III"]


@pytest.mark.parametrize(
    ("settings", "reason"),
    [({"ruleset": "fuord"}, "Did you mean fourd"), ({"ruleset": "4D Space", "options": "rounds=99"}, "Rounds: 1, 2")],
)
async def test_a_bad_ruleset_or_option_makes_no_game(server, settings, reason):
    assert reason in text_of(await server.gm.slash("game create", **settings))
    assert await server.table() is None


async def test_one_game_to_a_channel_and_none_in_a_dm(server):
    await server.open()
    assert "already has a game" in text_of(await server.gm.slash("game create", ruleset="fourd"))
    assert "needs a server channel" in text_of(await server.gm.slash_in_dm("game create", ruleset="fourd"))
    await server.gm.click(await server.gm.slash("gm end"), "Close the lobby")
    assert "closed this lobby" in text_of(server.posts()[0])
    assert "lobby is open" in text_of(await server.gm.slash("game create", ruleset="fourd"))


async def test_a_game_runs_in_a_thread(server):
    await server.env.bot.get_channel(server.channel.id).create_thread(
        name="side", type=discord.ChannelType.public_thread
    )
    (thread,) = server.channel.threads
    await server.start_bidding(thread)
    assert "Round 1 of 8" in server.said(thread)
    assert await server.table() is None


async def test_a_finished_game_offers_its_players_a_rematch(server):
    await server.start(options="rounds=2")
    await end(server)
    final = server.posts()[-1]
    assert "not playing" in text_of(await Person(server, "dee").click(final, "Rematch"))
    await server.people[0].click(final, "Rematch")
    assert "already has a game" in text_of(await server.people[1].click(final, "Rematch"))
    assert "Rounds: 2" in text_of(server.posts()[-1])
    assert (await server.table()).names == ["ann"]
    assert pinged_by(server.sent()[-2]) == {person.id for person in server.people[1:]}


async def test_leaving_a_game_in_play_concedes_it_after_a_warning(server):
    await server.start_bidding()
    ann = server.people[0]
    await ann.click(await ann.slash("game leave"), "Do it anyway")
    assert "ann concedes" in server.said()
    assert "You have conceded" in text_of(await ann.slash("bid", amount=1))


async def test_the_command_tree_fits_discords_limits(server):
    def text_size(node):
        assert len(node.get("options", ())) <= 25
        assert 0 < len(node.get("description", "choice")) <= 100
        parts = [*node.get("options", ()), *node.get("choices", ())]
        return sum(len(str(node.get(key, ""))) for key in ("name", "description", "value")) + sum(map(text_size, parts))

    tree = server.env.bot.tree
    commands = [command.to_dict(tree) for command in tree.get_commands()]
    assert max(map(text_size, commands)) <= limits.COMMAND_TEXT
    assert len(commands) <= 100


async def test_the_host_gets_an_invite_link_with_least_permissions_and_no_privileged_intent(server, capsys):
    await server.env.restart_bot(hosted_bot(server.database))
    wanted = discord.Permissions(
        view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
    ) | discord.Permissions(create_public_threads=True, create_private_threads=True)
    assert f"scope=bot+applications.commands&permissions={wanted.value}" in capsys.readouterr().out
    intents = server.env.bot.intents
    assert (intents.message_content, intents.members, intents.presences) == (False, False, False)


async def test_a_preset_sets_pace_and_length_replaces_another_and_keeps_house_rules(server):
    lobby = await server.open(options="all_pay")
    assert "❌" in text_of(await server.people[0].choose(lobby, "Change the pace", "By post, quick"))
    await server.gm.choose(lobby, "Change the pace", "By post, quick")
    table = await server.table()
    assert (table.pace, table.settings.rounds, table.settings.brisk) == ("post", 4, True)
    await server.gm.choose(lobby, "Change the pace", "One evening")
    table = await server.table()
    assert (table.pace, table.settings.rounds, table.settings.brisk, table.settings.all_pay) == ("live", 4, False, True)


@pytest.mark.parametrize("ruleset", ["fourd", "fsw4", "sidereal", "ti3"])
async def test_each_preset_names_the_length_that_the_lobby_then_shows(server, ruleset):
    lobby = await server.open(ruleset)
    presets = [option for option in menu(lobby, "Change the pace")["options"] if option["value"].startswith("preset")]
    assert len(presets) >= 3
    for preset in presets:
        await server.gm.choose(lobby, "Change the pace", preset["label"])
        length = preset["description"].split(": ")[1].split(" · ")[0]
        assert length in text_of(server.posts()[0])
