"""`/undo` and `/gm rewind`."""

import json
import re

import pytest

from bot.tables.records import verify
from bot.tables.records.format import read_record
from rulesets.kernel.engine.chance import commitment_to
from tests.support.gm import bids, end, exported, game_of, publish, rewind, suggested
from tests.support.messages import everything_in, text_of


async def picking(server, **settings):
    """Ann has won the bid, and is to pick."""
    await server.start_bidding(**settings)
    await bids(server, 3, 2, 1)
    game = await game_of(server)
    return [card for card in game.row if game.card(card).kind != "event"]


async def test_a_player_takes_back_their_move_until_another_player_moves(server):
    first, second, *_ = await picking(server)
    ann, row = server.people[0], (await game_of(server)).row
    await ann.do(f"pick {first}")
    following = await server.awaited()
    stale = await following.slash("play")
    assert "another player has moved" in text_of(await following.slash("undo"))
    await server.restart()
    assert "Taken back: pick" in text_of(await ann.slash("undo"))
    assert f"ann takes back their last move: ann picks **{first}**" in text_of(server.posts()[-1])
    assert ((await game_of(server)).row, await server.awaited()) == (row, ann)
    assert "a secret revealed" in text_of(await ann.slash("undo"))

    await ann.do(f"pick {second}")
    assert "has closed" in text_of(await following.choose(stale, "Card", row[-1] if row[-1] != first else row[0]))
    await following.do(f"pick {first}")
    assert "another player has moved" in text_of(await ann.dm("undo"))


async def test_undo_goes_back_several_moves_and_a_sealed_one_in_silence(server):
    await server.start_bidding()
    ann, bo, _ = server.people
    buttons, deadlines = bo.request, (await server.table()).deadlines
    await ann.dm("3")
    await ann.dm("4")
    await ann.slash("dispute", what="a notice in between")
    said = server.said()
    await ann.click(await ann.click(await ann.slash("play"), "More…"), "Undo")
    assert "Bid: $3" in text_of(await ann.slash("play"))
    assert server.said() == said
    await ann.slash("undo")
    assert "Your answer is in" not in everything_in(await ann.slash("play"))
    assert (await server.table()).deadlines == deadlines
    assert text_of(await bo.click(buttons, "$2")).startswith("✅")


@pytest.mark.parametrize(
    ("command", "options", "reason"),
    [("roll", {"dice": "d6"}, "dice have been rolled"), ("gm peek", {"at": "ann"}, "a secret revealed")],
)
async def test_a_roll_or_a_peek_bars_undo(server, command, options, reason):
    first, *_ = await picking(server)
    await server.people[0].do(f"pick {first}")
    await server.gm.slash(command, **options)
    assert reason in text_of(await server.people[0].slash("undo"))


async def test_in_fsw4_undo_empties_the_draft_and_then_takes_back_the_end_of_the_turn(server):
    await server.start("fsw4", people=server.people[:2], options="map=small")
    await server.advance_to("give orders")
    while True:
        person, phase = await server.awaited(), (await game_of(server)).phase
        await person.do("anyway end")
        if await server.awaited() is person:
            break
    match = (await server.table()).match
    order = match.ask(match.prompts()[0].waiting[0], match.prompts()[0].id).action("move").example
    assert "Draft" in text_of(await person.do(f"anyway {order}"))
    assert "Taken back: Move" in text_of(await person.slash("undo"))
    assert "Taken back: end" in text_of(await person.slash("undo"))
    assert (await game_of(server)).phase == phase


async def test_an_offer_made_after_an_undo_never_takes_the_old_ones_number(server):
    await server.start("sidereal")
    await server.gm.slash("gm advance")
    ann = server.people[0]
    await ann.do("offer bo 1 ship")
    await ann.slash("undo")
    await ann.do("offer bo 1 ship for 1 ship")
    assert [offer.number for offer in (await game_of(server)).offers] == [2]


async def test_a_bid_that_tests_anothers_private_maximum_cannot_be_undone(server):
    await server.start("sidereal", options="mode=auctioneer")
    await server.gm.slash("gm advance")
    ann, bo, _ = server.people
    await ann.do("declare 9; bid 1 on R1")
    assert "Taken back: declare, bid" in text_of(await ann.slash("undo"))
    await ann.do("declare 9; bid 1 on R1")
    await bo.do("declare 9; bid 3 on R1")
    assert "a secret revealed" in text_of(await bo.slash("undo"))


async def test_a_rewind_is_previewed_and_erases_no_history_and_asks_revealed_bids_again(server):
    first, *_ = await picking(server)
    ann = server.people[0]
    old = next(message for message in ann.dms if "Bid for first pick" in text_of(message))
    await ann.do(f"pick {first}")
    before, known = await server.table(), await suggested(server.gm, "gm rewind", "to")
    assert known[0].startswith(f"1 back: before “ann picks {first}")
    assert known[-2:] == ["the start of round 1, discover", "the start of setup"]

    preview = await server.gm.slash("gm rewind", to=known[1], reason="a misclick")
    for part in ("Takes back 2 moves", "a draw or a reveal, at “Bids:", "bid for first pick", "It would have instead"):
        assert part in text_of(preview)
    assert await server.table() == before
    await server.restart()
    assert "Rewound" in text_of(await server.gm.click(preview, "Rewind"))
    assert "a misclick" in text_of(server.posts()[-1])
    assert "has been seen" in text_of(server.posts()[-1])
    game = await game_of(server)
    assert (game.empires[0].money, first in game.row, len((await server.table()).waiting)) == (9, True, 3)
    assert "has closed" in text_of(await ann.click(old, "$1"))
    assert f"ann picks **{first}**" in text_of(await ann.slash("log"))
    assert "the GM has acted" in text_of(await ann.slash("undo"))

    await rewind(server)
    assert (await game_of(server)).empires == before.match.game.empires


async def test_a_preview_that_the_game_has_overtaken_is_shown_again(server):
    first, *_ = await picking(server)
    preview = await server.gm.slash("gm rewind")
    await server.people[0].do(f"pick {first}")
    again = await server.gm.click(preview, "Rewind")
    assert "moved on since that preview" in text_of(again)
    assert "Takes back 2 moves" in text_of(again)
    assert "Rewound" in text_of(await server.gm.click(again, "Rewind"))


async def test_the_dice_are_the_same_after_a_rewind_unless_fresh_and_the_record_verifies(server, monkeypatch):
    await server.start("fsw4", people=server.people[:2], options="map=small")

    async def play_order():
        await server.advance_to("give orders")
        await server.people[0].slash("roll", dice="10d100")
        return (await game_of(server)).order, text_of(server.posts()[-1]).splitlines()[0]

    order, roll = await play_order()
    await rewind(server, "setup")
    again, other_roll = await play_order()
    assert (again == order, other_roll == roll) == (True, False)

    monkeypatch.setattr("secrets.token_hex", lambda size: "a1" * size)
    await rewind(server, "setup", "Rewind with fresh dice")
    assert commitment_to("a1" * 32) in text_of(server.posts()[-1])
    assert (await play_order())[0] != order
    assert not re.search("5e5e5e|a1a1a1", server.shown() + json.dumps(await exported(server, full=True)))

    await rewind(server, "setup")
    assert f"those of that time again. Their seed's SHA-256 is {commitment_to('5e' * 32)}" in server.said()
    assert (await play_order())[0] == order
    await end(server)
    await publish(server)
    assert f"was {'5e' * 32}, and then {'a1' * 32}" in server.said()
    assert "This game is over" in text_of(await server.gm.slash("gm rewind"))

    record = await exported(server)
    verdict = verify.verify(read_record(json.dumps(record).encode(), intact=True))
    assert (verdict.rolls, verdict.rewinds, len(verdict.commitments)) == (48, 3, 2)
    for index in range(len(record["draws"])):
        short = {**record, "draws": record["draws"][:index] + record["draws"][index + 1 :]}
        with pytest.raises(verify.Unfair, match="missing"):
            verify.verify(read_record(json.dumps(short).encode(), intact=False))
    record["later_seeds"][0]["seed"] = "a2" * 32
    with pytest.raises(verify.Unfair, match="Seed 2 is wrong"):
        verify.verify(read_record(json.dumps(record).encode(), intact=False))


async def test_a_rewind_keeps_the_pace_the_pause_and_the_caretaker(server):
    await picking(server)
    await server.gm.slash("game pace", pace="none")
    await server.gm.slash("gm substitute", player="cy")
    await server.gm.slash("gm pause")
    await rewind(server, "round 1")
    table, game = await server.table(), await game_of(server)
    assert (game.pace, game.timed, table.deadlines, table.status) == ("none", False, (), "paused")
    await server.gm.slash("gm resume")
    assert sorted((await server.table()).waiting) == [0, 1]


async def test_an_undo_brings_back_anothers_order_that_the_move_had_spoiled(server):
    await server.start_bidding()
    for person, bid in zip(server.people, "200", strict=True):
        await person.do(bid)
    game = (await server.table()).match.game
    ann, second = (server.people[seat] for seat in game.order[:2])
    card = next(card for card in game.row if game.card(card).kind != "event")
    await second.do(f"rank {card}")
    await ann.do(f"pick {card}")
    assert "You have none" in text_of(await second.slash("orders"))
    await ann.slash("undo")
    assert f"1. Pick {card}" in text_of(await second.slash("orders"))
    assert "holds again" in text_of(second.dms[-1])


async def test_a_private_maximum_that_makes_no_bid_does_not_show_through_anothers_undo(server):
    ann, bo, _ = server.people
    await server.start("sidereal")
    await server.advance_to("trade")
    await bo.do("bid 1 on R1")
    await ann.do("done")
    assert text_of(await bo.do("max 3 on R1")).startswith("✅")
    assert "Taken back" in text_of(await ann.slash("undo"))
    assert "3 ships on R1" in text_of(await bo.slash("orders"))


async def test_a_private_maximum_that_has_bid_bars_anothers_undo(server):
    ann, bo, _ = server.people
    await server.start("sidereal")
    await server.advance_to("trade")
    await ann.do("done")
    await bo.do("max 3 on R1")
    assert "It is too late to undo" in text_of(await ann.slash("undo"))
