"""Making moves by menus, and looking things up."""

import io

import pytest
from PIL import Image

from tests.support.messages import labels, text_of
from tests.support.server import Person

pytestmark = pytest.mark.pictures


async def test_a_deal_is_built_countered_and_accepted_by_menus_across_a_restart(server):
    await server.start_bidding()
    maker = await server.advance_to("offer a deal")
    taker = server.others(maker)[0]
    game = (await server.table()).match.game
    planet = game.empires[server.people.index(taker)].holdings[0].card

    form = await maker.click(await maker.slash("trade"), taker.name)
    form = await maker.step(await maker.step(form, "Money"), "Money")
    form = await maker.step(await maker.click(form, "You get…"), planet)
    await server.restart()
    form = await maker.type_in(form, "Your promise…", "no hard feelings")
    assert f"{maker.name} gives $2 and promises “no hard feelings”. {taker.name} gives {planet}." in text_of(form)
    assert "offers a deal" not in server.shown()
    await maker.click(form, "Send")

    form = await taker.click(await taker.click(server.posts()[-1], "Your move"), "Counter")
    form = await taker.click(form, "Change: You get")
    for _ in range(3):
        form = await taker.step(form, "Money")
    await taker.click(form, "Send")
    await maker.click(await maker.slash("play"), "Accept")
    assert f"**Deal.** {taker.name} gives {planet}. {maker.name} gives $5 and promises" in server.said()
    assert planet in text_of(await maker.slash("hand"))


async def test_an_old_accept_button_does_not_accept_a_newer_offer(server):
    await server.start_bidding()
    maker = await server.advance_to("offer a deal")
    taker = server.others(maker)[0]
    await maker.slash("trade", terms=f"<@{taker.id}> $3")
    old = await taker.slash("play")
    await taker.slash("trade", terms="for $4")
    await maker.do("anyway counter for $5")
    reply = await taker.click(old, "Accept")
    assert "has closed" in text_of(reply)
    assert "This offer is final" in text_of(reply)
    assert "**Deal.**" not in server.shown()


async def test_a_second_click_on_a_repeatable_action_does_nothing(server):
    await server.start_bidding()
    ann = server.people[0]
    form = await ann.click(await ann.slash("play"), "More…")
    form = await ann.fill_in(form, "Make a promise", {"Promise to": "bo", "Your promise": " "})
    boxes = [await ann.member.click(form, label="Type it: Your promise") for _ in range(2)]
    replies = [text_of((await ann.member.submit_modal(box, {"text": "pizza"})).response) for box in boxes]
    assert "already done" in replies[1]
    assert server.said().count("pizza") == 1


async def test_someone_elses_prompt_gets_a_private_answer_and_changes_nothing(server):
    await server.start_bidding()
    bystander = server.others(await server.advance_to("offer a deal"))[0]
    before = await server.state()
    assert "Nothing is being asked of you" in text_of(await bystander.click(server.posts()[-1], "Your move"))
    assert text_of(await bystander.do("pass")).count("Nothing is being asked of you") == 1
    assert "not playing in this game" in text_of(await Person(server, "dee").click(server.posts()[-1], "Your move"))
    assert await server.state() == before


async def test_a_breach_is_warned_of_and_may_be_cancelled_or_confirmed(server):
    await server.start_bidding()
    proposer = await server.advance_to("propose")
    form = await proposer.fill_in(await proposer.slash("play"), "Truce", {}, "Propose an edict")
    assert "Nobody may declare war in round 1." in text_of(form)
    await proposer.click(await proposer.click(form, "Send"), "Call the vote")
    for person in server.people:
        await person.dm("accept")
    hawk, before = await server.awaited(), await server.state()
    warning = await hawk.do(f"war on {proposer.name}")
    assert "This breaks Edict 1" in text_of(warning)
    await hawk.click(warning, "Cancel")
    assert await server.state() == before
    await hawk.click(await hawk.do(f"war on {proposer.name}"), "Do it anyway")
    assert f"{hawk.name} breaks Edict 1 and is **Penalized**" in server.said()


async def test_several_orders_stop_at_the_first_refusal_and_say_so(server):
    await server.start_bidding()
    reply = await server.people[0].dm("promise bo tea\nbid 99\nbid 1")
    assert [line[0] for line in text_of(reply).splitlines()[:2]] == ["✅", "❌"]
    assert "Not tried: the 1 order after that" in text_of(reply)
    assert (await server.table()).waiting.count(0) == 1


async def test_players_text_and_names_never_mention_link_or_format(server):
    villain = Person(server, "**@everyone**")
    await server.start(people=[*server.people, villain])
    await villain.do(f"promise ann @here <@&1> <@{server.gm.id}> </gm end:1> ||x|| [a](https://example.com) `")
    post = server.posts()[-1]
    assert "\\*\\*@\u200beveryone\\*\\* promises ann" in text_of(post)
    assert "\\</gm end:1> \\|\\|x\\|\\| \\[a\\](https:\u200b//example.com) \\`" in text_of(post)
    assert (post.mention_everyone, post.role_mentions, post.flags.suppress_embeds) == (False, [], True)
    assert server.gm.id not in [user.id for user in post.mentions]


@pytest.mark.pixels
async def test_the_board_is_a_picture_with_alt_text_and_a_text_form(server):
    await server.start_bidding()
    board = await Person(server, "dee").slash("board")
    picture, row, _ = board.attachments
    assert "ann 7 VP and $9" in picture.description
    assert "Discovery row" in row.description
    assert Image.open(io.BytesIO(await picture.read())).width == 800
    assert " ann · Hagglefolk**\n$9 · income $3" in text_of(board)


async def test_a_long_log_is_paged_from_its_end(server):
    await server.start_bidding()
    ann = server.people[0]
    await ann.do(";".join(f"promise bo {number} {'la ' * 50}" for number in range(30)))
    last = await ann.slash("log")
    assert "“29 la" in text_of(last)
    assert labels(last) == ["◀ Previous", "Your move"]
    assert "Next ▶" in labels(await ann.click(last, "◀ Previous"))
    assert all(f"“{number} la" in server.said() for number in range(30))


async def test_rules_and_cards_are_found_by_a_rough_name(server):
    ann = server.people[0]
    assert "**Illegal War** (our ruling)" in text_of(await ann.slash("rules", query="ilegal war"))
    await server.start()
    assert "Technology $3: +1 Military" in text_of(await ann.slash("rules", query="lasers"))
    assert "Tied bids" in text_of(await ann.slash("rules"))
    assert "Nothing matches" in text_of(await ann.slash("rules", query="zzzz"))
    assert "Discover: bid in secret" in text_of(await ann.slash("help"))
    assert "to choose a species" in text_of(await ann.slash("game status"))


async def test_do_suggests_the_viewers_own_legal_orders(server):
    await server.start_bidding()
    picker = await server.advance_to("pick")
    row = (await server.table()).match.game.row

    async def suggested(person, typed):
        return [each["name"] for each in await person.member.autocomplete(server.channel, "do", "order", typed)]

    assert await suggested(picker, "pick ") == [f"pick {card}" for card in row]
    assert await suggested(server.others(picker)[0], "pick ") == []
    assert await suggested(server.gm, "") == []


async def test_a_batch_of_orders_does_not_run_on_into_the_next_phase(server):
    await server.start_bidding()
    ann, bo, cy = server.people
    await bo.dm("0")
    await cy.dm("0")
    await ann.dm("1")
    for _ in range(2):
        await server.gm.slash("gm advance")
    last = await server.awaited()
    reply = await last.do(f"pick {(await server.table()).match.game.row[0]}; promise ann tea")
    assert "A new phase has begun" in text_of(reply)
    assert "tea" not in server.shown()


async def test_a_half_made_move_says_that_it_has_not_been_sent(server):
    await server.start()
    ann = server.people[0]
    assert "Not sent yet: press Send when ready. Due <t:" in text_of(
        await ann.choose(ann.request, "Species", "Ribbots")
    )


async def test_the_board_can_be_asked_for_in_a_dm(server):
    await server.start_bidding()
    await server.people[0].member.send_dm("board")
    assert server.people[0].dms[-1].attachments
