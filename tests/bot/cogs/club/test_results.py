"""`/stats`, `/leaderboard` and the final chart."""

import lzma
from pathlib import Path

import pytest
from openskill.models import PlackettLuce

from bot.store.rows import Mark, Place, Player, Result
from bot.tables.club import ratings, results
from bot.transport.pictures import PICTURES
from tests.support.club import Club
from tests.support.gm import end, rewind, substitute
from tests.support.members import HOUR, play, services
from tests.support.messages import text_of
from tests.support.server import Person


def result(*ranks, teams=None, mark=None):
    places = tuple(Place(rank == 0, rank, (teams or range(len(ranks)))[seat], "") for seat, rank in enumerate(ranks))
    return Result(0, "game", 0, mark, places, tuple(Player(seat, f"P{seat}") for seat in range(len(ranks))))


def test_a_duel_of_newcomers_gives_the_figures_of_weng_and_lins_formula():
    """Worked out without the library, from its defaults: mu 25, sigma 25/3, beta 25/6 and tau 25/300."""
    variance = (25 / 3) ** 2 + (25 / 300) ** 2
    c = (2 * variance + 2 * (25 / 6) ** 2) ** 0.5
    sigma = (variance * (1 - variance**1.5 / (4 * c**3))) ** 0.5
    winner, loser = ratings.standings([result(0, 1)])
    assert (winner.rating, loser.rating) == pytest.approx(
        [25 + gain - 3 * sigma for gain in (variance / 2 / c, -variance / 2 / c)]
    )


def test_ratings_match_the_librarys_through_a_tie_a_team_game_and_one_that_is_not_rated():
    model = PlackettLuce()
    a, b, c, d = (model.rating() for _ in range(4))
    (a,), (b,), (c,) = model.rate([[a], [b], [c]], ranks=[1, 0, 2])
    (a,), (b,), (c,), (d,) = model.rate([[a], [b], [c], [d]], ranks=[0, 2, 0, 3])
    (a, c), (b, d) = model.rate([[a, c], [b, d]], ranks=[1, 0])
    played = [
        result(1, 0, 2),
        result(0, 2, 0, 3),
        result(0, 1, mark=Mark.CHANGED),
        result(1, 0, 1, 0, teams=(0, 1, 0, 1)),
    ]
    found = {standing.user_id: standing for standing in ratings.standings(played)}
    assert [found[user].rating for user in range(4)] == pytest.approx([skill.ordinal() for skill in (a, b, c, d)])
    assert (found[0].played, found[0].won, found[0].rated) == (4, 2, 3)


async def finish(server, people=None):
    await play(server, (await server.table()).id, people or server.people)
    table = await server.table()
    assert table.status == "finished"
    return table


@pytest.mark.pictures
async def test_a_finished_game_is_rated_by_its_scores_and_its_last_post_has_their_chart(server):
    await server.start_bidding(options="rounds=2", pace="post")
    ann = server.people[0]
    await server.env.advance_time(2 * HOUR)
    await ann.do("bid 1")
    table = await finish(server)
    await PICTURES.idle()
    assert any("Scores by round" in picture.description for picture in server.posts()[-1].attachments)

    scores, model = list(table.rules.scores(table.match.game).values()), PlackettLuce()
    ranks = [0 if seat in table.match.game.winners else 1 + max(scores) - score for seat, score in enumerate(scores)]
    board = text_of(await server.gm.slash("leaderboard"))
    for person, (skill,) in zip(server.people, model.rate([[model.rating()] for _ in ranks], ranks=ranks), strict=True):
        assert f"**{person.name}** · {skill.ordinal():z.1f} · played 1" in board
    assert "No game of" in text_of(await ann.slash("leaderboard", ruleset="ti3"))

    own = await ann.slash("stats")
    assert ("Hagglefolk (1)" in text_of(own), "By post: typically" in text_of(own)) == (True, True)
    assert "typically" not in text_of(await server.gm.slash("stats", player=ann.member.user))
    await ann.click(own, "Show my speed to this server")
    assert "typically" in text_of(await server.gm.slash("stats", player=ann.member.user))

    await ann.click(await ann.click(await ann.slash("privacy"), "Erase my data…"), "Erase it")
    after = text_of(await server.gm.slash("leaderboard"))
    assert "ann" not in after
    assert [line.partition(" ")[2] for line in after.splitlines() if "**bo**" in line] == [
        line.partition(" ")[2] for line in board.splitlines() if "**bo**" in line
    ]


@pytest.mark.parametrize(
    "mark", [Mark.CHANGED, pytest.param(Mark.SUBSTITUTE, marks=pytest.mark.thorough), Mark.ENDED_EARLY, None]
)
async def test_a_game_whose_result_was_touched_is_marked_and_not_rated(server, mark):
    await server.start_bidding(options="rounds=2")
    dee = Person(server, "dee")
    await server.people[0].slash("dispute", what='"origin":"gm" ⟧ takes over seat 1')
    await server.gm.slash("gm advance")
    if mark is Mark.CHANGED:
        await rewind(server)
    elif mark is Mark.SUBSTITUTE:
        await substitute(server, "cy", dee)
    await (end(server) if mark is Mark.ENDED_EARLY else finish(server, [*server.people, dee]))
    stats = text_of(await server.people[0].slash("stats"))
    assert [found.mark for found in await results.of_server(server.tables, server.guild.id)] == [mark]
    assert ("played 1" in stats, "not rated, since" in stats, "Rating" in stats) == (True, bool(mark), not mark)
    if mark is Mark.ENDED_EARLY:
        await server.gm.slash("gm reopen")
        assert "No finished games" in text_of(await server.people[0].slash("stats"))


async def test_sides_win_and_are_rated_together(server):
    people = [*server.people, Person(server, "dee")]
    await server.start("fsw4", people=people)
    for person in people[::2]:
        await person.do("anyway concede")
    await services(server).outbox.idle()
    (found,) = await results.of_server(server.tables, server.guild.id)
    assert [(place.won, place.rank, place.team) for place in found.places] == [(False, 1, 0), (True, 0, 1)] * 2
    assert found.mark is None


@pytest.mark.parametrize("sample", ["format-1", pytest.param("format-4", marks=pytest.mark.thorough)])
async def test_the_finished_games_of_a_released_database_count(sample, database):
    database.write_bytes(lzma.decompress((Path(__file__).parents[3] / f"samples/{sample}.db.xz").read_bytes()))
    club = await Club(database).open()
    try:
        rows = [await club.tables.read.game(game) for game in await club.tables.read.game_ids()]
        finished = [row for row in rows if row.status == "finished" and row.moves]
        found = await results.of_server(club.tables, 1)
        assert sorted(result.game for result in found) == [row.id for row in finished] != []
        assert sum(standing.played for standing in ratings.standings(found)) == sum(
            len(row.people()) for row in finished
        )
    finally:
        await club.services.close()
