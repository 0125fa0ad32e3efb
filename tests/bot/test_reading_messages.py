"""How the tests read messages, tried on a real Components V2 message."""

import ast
import io
from pathlib import Path

import discord
import pytest
from discord import ui

from tests.support.messages import controls, everything_in, labels, menu, pinged_by, text_of

TESTS = Path(__file__).parent.parent
TEXT = "Heading\nBeside a button\nBeside a picture\nA small map\nA large map\nFoot"


def nested_panel():
    option = discord.SelectOption(label="Sabotage", value="1", description="Cancels a card")
    view = ui.LayoutView(timeout=None)
    view.add_item(
        ui.Container(
            ui.TextDisplay("Heading"),
            ui.Section("Beside a button", accessory=ui.Button(label="Bid $7", custom_id="bid")),
            ui.Section("Beside a picture", accessory=ui.Thumbnail("attachment://map.png", description="A small map")),
            ui.Separator(),
            ui.MediaGallery(discord.MediaGalleryItem("attachment://map.png", description="A large map")),
            ui.ActionRow(ui.Select(custom_id="card", placeholder="Card", options=[option])),
        )
    )
    view.add_item(ui.TextDisplay("Foot"))
    view.stop()
    return {"view": view, "file": discord.File(io.BytesIO(b"png"), "map.png", description="Three ships")}


async def post(server, *content, **parts):
    await server.env.bot.get_partial_messageable(server.channel.id).send(*content, **parts)
    return server.posts()[-1]


async def test_a_nested_message_reads_the_same_in_every_form(server):
    @server.env.bot.tree.command()
    async def nested(interaction: discord.Interaction):
        await interaction.response.send_message(ephemeral=True, **nested_panel())

    await server.env.bot.tree.sync()
    reply = await server.gm.slash("nested")
    posted = await post(server, **nested_panel())
    assert posted.flags.components_v2
    for message in (reply, posted, server.last_sent()):
        assert text_of(message) == TEXT
        assert labels(message) == ["Bid $7", "Card"]
        assert menu(message, "Card")["custom_id"] == "card"
        for words in (TEXT, "Bid $7", "Card", "Sabotage", "Cancels a card", "Three ships"):
            assert words in everything_in(message)
    assert (server.said(), server.shown()) == (TEXT, everything_in(posted))


async def test_a_message_with_no_text_is_refused(server):
    view = ui.LayoutView(timeout=None).add_item(ui.ActionRow(ui.Button(label="Pass", custom_id="pass")))
    view.stop()
    wordless = await post(server, view=view)
    assert len(controls(wordless)) == 1
    for read in (text_of, everything_in):
        for message in (wordless, {"content": " "}, {}):
            with pytest.raises(AssertionError, match="no text"):
                read(message)


async def test_a_ping_must_be_both_allowed_and_written(server):
    ann, bo, cy = server.people
    text = f"<@{ann.id}> and <@{cy.id}>"
    allowed = discord.AllowedMentions(users=[discord.Object(ann.id), discord.Object(bo.id)])
    view = ui.LayoutView().add_item(ui.Container(ui.TextDisplay(text)))
    for parts in ({"content": text}, {"view": view}):
        await post(server, allowed_mentions=allowed, **parts)
        assert server.pinged() == [ann]
    with pytest.raises(AssertionError):
        pinged_by({"content": "@everyone", "allowed_mentions": {"parse": ["everyone"]}})


def reads_a_message_directly(node):
    parts = ("content", "components")
    match node:
        case ast.Attribute(attr=name) | ast.Subscript(slice=ast.Constant(value=name)):
            return name in parts
        case ast.Call(func=ast.Attribute(attr="get"), args=[ast.Constant(value=name), *_]):
            return name in parts
    return False


def test_no_test_of_the_bot_on_discord_reads_a_message_directly():
    """A line that means a table's pack, or is about plain content itself, says so in a comment."""
    excuses = ("# the pack", "# plain content")
    files = [*TESTS.glob("bot/cogs/**/*.py"), *TESTS.glob("bot/wire/**/*.py")]
    files += [TESTS / "support" / name for name in ("server.py", "wire.py", "gm.py")]
    files += [file for file in TESTS.rglob("*.py") if uses_discord(file)]
    direct = []
    for file in sorted(set(files)):
        source = file.read_text("utf-8")
        lines = source.splitlines()
        for node in filter(reads_a_message_directly, ast.walk(ast.parse(source))):
            if not lines[node.end_lineno - 1].endswith(excuses):
                direct.append(f"{file.relative_to(TESTS)}:{node.end_lineno}")
    assert direct == []


def uses_discord(file):
    """Whether any of its functions takes a fixture that reaches simcord or the loopback."""
    nodes = ast.walk(ast.parse(file.read_text("utf-8")))
    return any(isinstance(node, ast.arg) and node.arg in ("server", "simcord_env", "discord") for node in nodes)
