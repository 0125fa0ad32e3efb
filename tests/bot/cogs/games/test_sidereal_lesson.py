"""Proliferation's guided game, through the real bot."""

from tests.support.messages import labels, text_of


async def test_a_newcomer_wins_the_guided_game_at_one_press_a_step(server):
    ann, presses = server.people[0], 0
    panel = await ann.slash("game practice", ruleset="sidereal")
    while (await server.table()).status == "running":
        assert "8 points" in text_of(panel)
        (label,) = [label for label in labels(panel) if label.startswith("💡")]
        panel, presses = await ann.click(panel, label), presses + 1
    assert (presses, (await server.table()).match.game.winners) == (10, [0])
