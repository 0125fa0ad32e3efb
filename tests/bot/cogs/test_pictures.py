"""When pictures are sent, and that nothing depends on them. The game draws words here, so they can be read back."""

import asyncio
import io
import re
import threading
from dataclasses import replace

import bazaar
import discord
import pytest
from PIL import Image

from bot.bench.messages import components_in
from bot.transport import reply
from bot.transport.emojis import EMOJIS
from rulesets.fourd import RULESET
from rulesets.kernel import Option, Pictures, View, blocks, draw, who
from tests.support.messages import controls, labels, payload_of, text_of
from tests.support.server import Person

pytestmark = pytest.mark.pictures


def saying(words):
    return draw.page(words, "", [], f"It says: {words}", words=[f"In words: {words}"])


class Captions(Pictures):
    def board(self, viewer):
        return [saying(f"board for {viewer}")]

    def regions(self, viewer):
        sectors = [Option(f"s{number}", f"Sector {number}") for number in range(30)]
        return [*sectors, *(Option(f"p{seat}", who(seat)) for seat in self.game.seats)]

    def region(self, viewer, value):
        return saying(f"{value} for {viewer}")

    def hand(self, seat):
        return [saying(f"hand of {seat}")]

    def prompt(self, seat, question, draft):
        return [saying(f"{seat} drafts {draft.values if draft else None}")]

    def news(self, earlier, viewer):
        return [saying(f"{earlier.round} to {self.game.round} for {viewer}")] if self.game.round else []


@pytest.fixture(autouse=True)
def captions(monkeypatch):
    monkeypatch.setattr(RULESET, "pictures", Captions)


def said_by(message):
    """The words of each picture, by its alt text."""
    return [file.description.removeprefix("It says: ") for file in message.attachments]


def kinds_in(message):
    return [discord.ComponentType(part["type"]).name for part in components_in(payload_of(message))]


def calls_since(server, count):
    return [(call.method, call.json or {}) for call in server.env.http_requests[count:]]


async def promising(server):
    """Ann's form for a promise, which has several fields."""
    await server.start_bidding()
    ann = server.people[0]
    return ann, await ann.do("promise")


async def test_a_panel_puts_the_question_first_and_gets_its_picture_after_the_reply(server):
    await server.start_bidding()
    before = len(server.env.http_requests)
    panel = await server.people[1].slash("play")
    assert said_by(panel) == ["1 drafts None"]
    assert "first pick" in text_of(panel).splitlines()[0]
    kinds = kinds_in(panel)
    assert (kinds[:3], kinds[-1]) == (["text_display", "media_gallery", "action_row"], "text_display")
    (_, first), (method, _) = calls_since(server, before)
    assert ("media_gallery" in kinds_in(first["data"]), method) == (False, "PATCH")


async def test_a_prompt_by_dm_is_plain_begins_with_who_and_what_and_has_its_picture(server):
    await server.start_bidding()
    prompt = server.people[2].request
    assert not prompt.flags.components_v2
    assert re.match(r"\W*cy\b.*bid for first pick", text_of(prompt))
    assert said_by(prompt) == ["2 drafts None"]


async def test_a_post_that_pings_begins_with_who_and_what(server):
    await server.start_bidding()
    post = server.last_sent()
    assert not post.get("flags", 0) & discord.MessageFlags.components_v2.flag
    assert re.match(r"(<@\d+> ?){3}.*bid for first pick", text_of(post))


async def test_the_picture_follows_the_draft_and_the_old_one_stays_until_then(server):
    ann, form = await promising(server)
    assert "bo" not in said_by(form)[0]
    before = len(server.env.http_requests)
    form = await ann.click(form, "bo")
    assert "'1'" in said_by(form)[0]
    (_, first), _ = calls_since(server, before)
    assert "media_gallery" in kinds_in(first["data"])


async def test_an_unchanged_picture_is_not_sent_again(server):
    await server.start_bidding()
    ann = server.people[0]
    panel = await ann.slash("play")
    before = len(server.env.http_requests)
    panel = await ann.click(panel, "More…")
    assert (said_by(panel), len(calls_since(server, before))) == (["0 drafts None"], 1)


async def test_looking_loses_no_half_made_move(server):
    ann, form = await promising(server)
    form = await ann.click(form, "bo")
    drafted = text_of(form)
    board, hand = await ann.click(form, "Board"), await ann.click(form, "My cards")
    assert len({form.id, board.id, hand.id}) == 3
    assert (said_by(board), said_by(hand)) == (["board for 0"], ["hand of 0"])
    (still,) = [message for message in server.channel.history(viewer=ann.member) if message.id == form.id]
    assert text_of(still) == drafted


async def test_the_board_shows_any_region_by_menu_by_name_or_by_dm(server):
    await server.start_bidding()
    ann, dee = server.people[0], Person(server, "dee")
    board = await ann.slash("board")
    assert sum(len(control.get("options", [])) for control in controls(board)) == 33
    region = await ann.choose(board, "Look closer: Sector 25", "Sector 27")
    assert (region.id, said_by(region)) == (board.id, ["s27 for 0"])
    assert "In words: s27 for 0" in text_of(region)
    assert said_by(await ann.click(region, "Whole board")) == ["board for 0"]
    assert said_by(await dee.slash("board", show="BO")) == ["p1 for None"]
    await ann.member.send_dm("board sector 3")
    assert said_by(ann.dms[-1]) == ["s3 for 0"]
    assert "Sector" in text_of(await ann.slash("board", show="Sectr 3"))
    found = await ann.member.autocomplete(server.channel, "board", "show", "sector 29")
    assert [choice["name"] for choice in found] == ["Sector 29"]


async def test_the_channel_gets_a_picture_for_each_round_and_the_catch_up_one_since_the_last_move(server):
    await server.start_bidding()
    await server.people[0].dm("1")
    while (await server.table()).round < 3:
        await server.gm.slash("gm advance")
    assert [words for post in server.posts() for words in said_by(post)] == [
        "0 to 1 for None",
        "1 to 2 for None",
        "2 to 3 for None",
    ]
    assert said_by(await server.people[0].slash("catchup")) == ["1 to 3 for 0"]


async def test_a_refresh_keeps_the_posts_picture(server):
    await server.start_bidding()
    await server.people[0].dm("1")
    post = server.posts()[-1]
    assert ("Answered: ann" in text_of(post), said_by(post)) == (True, ["0 to 1 for None"])


async def test_a_card_in_the_rules_comes_with_its_face(server):
    card = await server.people[0].slash("rules", query="Sleeper Agents", ruleset="fourd")
    assert "Sleeper Agents" in card.attachments[0].description


async def test_a_board_is_rasterised_once_for_all_who_see_the_same(server, studio, monkeypatch):
    await server.start_bidding()
    made = []
    monkeypatch.setattr(studio.rasteriser, "png", lambda svg, width: made.append(svg) or b"png")
    boards = [await Person(server, name).slash("board") for name in ("dee", "ed", "flo")]
    assert ([said_by(board) for board in boards], len(made)) == ([["board for None"]] * 3, 1)


async def test_a_slow_picture_never_lands_on_a_newer_screen(server, studio, monkeypatch):
    ann, form = await promising(server)
    # The next picture is held back until the player has pressed again.
    release, pictures = asyncio.Event(), studio.pictures

    async def slowly(*wanted):
        monkeypatch.setattr(studio, "pictures", pictures)
        await server.env.external_wait(release.wait(), reason="a slow picture")
        return await pictures(*wanted)

    monkeypatch.setattr(studio, "pictures", slowly)
    form = await ann.click(form, "bo")
    panel = await ann.click(form, "Cancel")
    release.set()
    await server.env.settle()
    (shown,) = [message for message in server.channel.history(viewer=ann.member) if message.id == panel.id]
    assert (said_by(shown), "Cancel" in labels(shown)) == (["0 drafts None"], False)


@pytest.mark.parametrize(("patience", "is_edited_in"), [(60, False), (0, True)])
async def test_a_prompt_by_dm_comes_with_its_picture_unless_that_is_slow(server, monkeypatch, patience, is_edited_in):
    monkeypatch.setattr("bot.transport.pictures.SOON_SECONDS", patience)
    await server.start_bidding()
    request = server.people[0].request
    assert (len(request.attachments), request.edited_at is not None) == (1, is_edited_in)


async def test_no_picture_is_built_on_the_event_loop(server, monkeypatch):
    threads = []
    monkeypatch.setattr(
        draw,
        "page",
        lambda *_, page=draw.page, **named: threads.append(threading.current_thread()) or page(*_, **named),
    )
    await server.start_bidding()
    for command, options in (("play", {}), ("board", {}), ("board", {"show": "bo"}), ("hand", {}), ("catchup", {})):
        assert said_by(await server.people[0].slash(command, **options))
    assert threads
    assert threading.main_thread() not in threads


@pytest.mark.parametrize("trouble", ["bug", "queue"])
async def test_play_goes_on_in_text_when_no_picture_can_be_made(server, studio, monkeypatch, logged_errors, trouble):
    ann, form = await promising(server)
    if trouble == "bug":
        monkeypatch.setattr(studio.rasteriser, "png", lambda *_: 1 / 0)
        logged_errors += ["A picture of game 1 could not be drawn, so its text goes alone"] * 2
    else:
        monkeypatch.setattr("bot.drawing.studio.MOST_WAITING", 0)
    form = await ann.click(form, "bo")
    assert (form.attachments, "media_gallery" in kinds_in(form)) == ([], False)
    board = await ann.slash("board")
    assert (board.attachments, "Hagglefolk" in text_of(board)) == ([], True)
    assert text_of(await ann.slash("bid", amount=2)).startswith("✅")


async def test_without_attach_files_no_picture_is_tried_in_the_channel(server):
    channel = server.env.bot.get_channel(server.channel.id)
    await channel.set_permissions(channel.guild.me, attach_files=False)
    await server.start_bidding()
    panel = await server.people[0].slash("play")
    assert not [message for message in (panel, *server.posts()) if message.attachments]
    assert said_by(server.people[0].request)


@pytest.mark.pixels
async def test_a_killed_worker_is_replaced_and_pictures_are_sharp_on_a_phone(server, studio):
    await server.start_bidding()
    studio.rasteriser.process.kill()
    studio.rasteriser.process.wait()
    (picture,) = (await server.people[0].slash("hand")).attachments
    assert Image.open(io.BytesIO(await picture.read())).width == 800
    (on_panel,) = (await server.people[0].slash("play")).attachments
    assert Image.open(io.BytesIO(await on_panel.read())).width == 640


async def test_a_panel_from_before_components_v2_is_edited_as_it_is(server, monkeypatch):
    await server.start_bidding()
    ann = server.people[0]
    with monkeypatch.context() as released:
        released.setattr(reply, "as_layout", lambda screen, *_, **__: reply.as_plain(screen))
        panel = await ann.slash("play")
    panel = await ann.click(panel, "$3")
    assert (panel.flags.components_v2, text_of(panel)[0]) == (False, "✅")


async def test_emojis_are_uploaded_once_and_stand_in_text_and_on_controls(server):
    ann, form = await promising(server)
    emojis = await server.env.bot.fetch_application_emojis()
    (square,) = [emoji for emoji in emojis if emoji.name.startswith("square")]
    assert str(square) in text_of(server.posts()[-1])
    (button,) = [control for control in controls(form) if control.get("label") == "bo"]
    assert int(button["emoji"]["id"]) == square.id
    await server.restart()
    assert len(await server.env.bot.fetch_application_emojis()) == len(emojis)
    assert str(square) in text_of(await ann.slash("game status"))


async def test_text_stands_in_for_emojis_that_could_not_be_uploaded(server):
    path = f"/applications/{server.env.bot.application_id}/emojis"
    server.env.inject_error("GET", path, status=403, code=50001, times=None)
    await server.restart()
    _, form = await promising(server)
    assert re.search(r"■ (bo|<@)", text_of(server.posts()[-1]))
    assert not [control for control in controls(form) if control.get("emoji")]


async def test_a_reply_refused_for_a_deleted_emoji_is_sent_again_without_it(server):
    await server.start_bidding()
    ann = server.people[0]
    panel = await ann.do("promise")
    server.env.inject_error("POST", "/interactions/*/callback", status=400, code=50035, times=1)
    form = await ann.click(panel, "bo")
    assert "bo" in text_of(form)
    assert not [control for control in controls(form) if control.get("emoji")]


def test_emojis_give_way_to_text_rather_than_overfill_a_message(server):
    marks = "⟦square:■⟧ " * 100
    assert EMOJIS.in_text(marks, 4000).count("<:square") == 100
    assert EMOJIS.in_text(marks, 2000) == "■ " * 100


async def test_a_plugins_blocks_are_drawn_and_given_in_words(server, monkeypatch):
    def ask(self, game, seat):
        prize = blocks.Cards("On sale", [blocks.CardFace("Brass lamp", "Curio", "It glows.")])
        return replace(bazaar.SealedBid.ask(self, game, seat), blocks=[prize])

    def view(self, game, viewer):
        return View([], blocks=[blocks.Table("Purses", [[who(0), "12 coins"]])])

    monkeypatch.setattr(bazaar.Auction, "ask", ask)
    monkeypatch.setattr(bazaar.BazaarRules, "view", view)
    await server.start("bazaar")
    await server.gm.slash("gm advance")
    for command, fact in (("play", "Brass lamp"), ("board", "12 coins")):
        shown = await server.people[0].slash(command)
        (picture,) = shown.attachments
        assert fact.encode() in await picture.read()
        assert fact in text_of(shown).replace(picture.description, "")
