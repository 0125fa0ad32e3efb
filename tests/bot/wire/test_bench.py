"""That the benchmark runs and counts. Its timings are not judged here."""

from itertools import islice

from bot.bench import report, scripted_games
from bot.tables.core import catalog
from rulesets.kernel.agents.selfplay import commands


async def test_a_tiny_run_gives_every_figure_and_leaves_nothing_behind(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.bench.scripted_games.commands", lambda *game: islice(commands(*game), 20))
    figures = await report.run(
        report.Size(3, 2, smart=False, copied=30, pictures=1, games=8, late=60, many=200, pages=10), tmp_path
    )
    ratios = ("move_vs_bare", "late_vs_early", "many_vs_few")
    assert all(figures[key] > 0 for key in (*ratios, "moves_per_second", "p99_ms", "public_ms", "requests_per_move"))
    assert {"fourd", "fsw4", "sidereal", "ti3"} <= {key for key, game in figures["games"].items() if game["disk_mb"]}
    assert figures["picture_hold_ms"] >= 0
    assert figures["move_vs_bare_fsw4"] > 0
    assert figures["commands_swept"] > 70
    assert figures["peak_rss_mb"] > figures["workers_rss_mb"] > 0
    assert (figures["web_idle_pages"], figures["web_load_kb"] < 300, figures["web_push_ms"] > 0) == (10, True, True)
    assert "Targets missed: " in report.text(figures)
    assert list(tmp_path.iterdir()) == []


async def test_a_recorded_game_stays_on_its_script_where_a_table_finishes_a_landing_unasked(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.bench.scripted_games.commands", lambda *game: islice(commands(*game), 120))
    script = scripted_games.Script.record(catalog.find("ti3"), 1, smart=True)
    assert "land" in [command.action for command in script.moves]
    async with scripted_games.open_services(tmp_path / "games.db") as services:
        table = await scripted_games.seat(services, 1, script.position(0))
        for command in script.moves[:110]:
            await scripted_games.play(services, table.id, command)
        played = (await services.tables.get(table.id)).match
        assert played.game.worlds == script.position(110).game.worlds
