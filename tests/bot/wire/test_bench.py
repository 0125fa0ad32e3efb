"""That the benchmark runs and counts. Its timings are not judged here."""

from itertools import islice

from bot.bench import report
from rulesets.kernel.agents.selfplay import commands


async def test_a_tiny_run_gives_every_figure_and_leaves_nothing_behind(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.bench.scripted_games.commands", lambda *game: islice(commands(*game), 20))
    figures = await report.run(
        report.Size(3, 2, smart=False, copied=30, pictures=1, games=8, late=60, many=200), tmp_path
    )
    ratios = ("move_vs_bare", "late_vs_early", "many_vs_few")
    assert all(figures[key] > 0 for key in (*ratios, "moves_per_second", "p99_ms", "public_ms", "requests_per_move"))
    assert {"fourd", "fsw4", "sidereal", "ti3"} <= {key for key, game in figures["games"].items() if game["disk_mb"]}
    assert figures["picture_hold_ms"] >= 0
    assert "Targets missed: " in report.text(figures)
    assert list(tmp_path.iterdir()) == []
