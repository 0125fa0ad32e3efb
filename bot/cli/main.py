"""The commands and their arguments. Bad usage or input exits 2 with one plain message.

Each command imports what only it needs, which halves the start-up time of the quick ones.
"""

import json
import shlex
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from bot.cli.paths import expanded
from bot.store.errors import UnusableDatabase
from bot.tables.core import catalog
from rulesets.kernel import Options, Pack, Refusal, Ruleset
from rulesets.kernel.errors import Unconfirmed

app = typer.Typer(
    help="A game master for space games, on Discord or in the terminal.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    no_args_is_help=True,
)
pack_app = typer.Typer(
    help="Edit a game's cards and maps as spreadsheets.", rich_markup_mode=None, no_args_is_help=True
)
app.add_typer(pack_app, name="pack")
erase_app = typer.Typer(help="Erase data for good. Stop the bot first.", rich_markup_mode=None, no_args_is_help=True)
app.add_typer(erase_app, name="erase")

RulesetName = Annotated[str, typer.Argument(metavar="RULESET", help="A ruleset's key, such as fourd.")]
Database = Annotated[
    Path | None, typer.Option(readable=False, help="The SQLite file. Default: SPACEGM_DATABASE, or your data folder.")
]
Players = Annotated[int | None, typer.Option(help="How many seats. Default: the fewest the game is for.")]
TableOptions = Annotated[str, typer.Option(help='Table options, such as "rounds=4 all_pay".')]
Anyway = Annotated[bool, typer.Option("--anyway", help="Allow a player count that the game was not made for.")]
PackPath = Annotated[
    Path | None,
    typer.Option("--pack", metavar="PACK", help="A folder, zip, workbook or table to lay over the default."),
]
Encoding = Annotated[str, typer.Option(help="For a pack's CSV files that are not Unicode, such as windows-1251.")]
DiscordId = Annotated[int, typer.Argument(metavar="ID", min=1, max=2**63 - 1, help="As Discord's Copy ID gives it.")]
Yes = Annotated[bool, typer.Option("--yes", help="Go ahead. Without it, I only say what would be erased.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]

_NO_TOKEN = """\
DISCORD_TOKEN is not set, so the bot cannot go on Discord. To get a token:
  1. Open https://discord.com/developers/applications and choose New Application.
  2. Under Bot, choose Reset Token and copy it. No privileged intent is needed.
  3. Put DISCORD_TOKEN=<the token> in a file named .env, or in the environment, and run this again."""


@app.command()
def serve(
    database: Database = None,
    or_play: Annotated[bool, typer.Option("--or-play", help="With no token, open a table in the terminal.")] = False,
    or_web: Annotated[
        bool, typer.Option("--or-web", help="With no token, open the browser board, or with no terminal play one game.")
    ] = False,
) -> None:
    """Run the bot on Discord."""
    from bot.settings import load_settings

    settings = load_settings()
    if settings.token:
        from bot.cli.serve import run_bot

        run_bot(settings.token.get_secret_value().strip(), _database(database), settings.log_level)
    elif or_web and sys.stdin.isatty() and sys.stdout.isatty():
        print(f"{_NO_TOKEN}\nMeanwhile, you can play against the computer in your browser.\n")
        web(launch=True)
    elif or_play or or_web:
        print(f"{_NO_TOKEN}\nMeanwhile, here is a table in the terminal.\n")
        play(next(iter(catalog.installed())))
    else:
        raise Refusal(_NO_TOKEN)


@app.command()
def play(
    ruleset: RulesetName,
    players: Players = None,
    options: TableOptions = "",
    seed: Annotated[int | None, typer.Option(help="Repeat the same deal and dice.")] = None,
    anyway: Anyway = False,
    pack: PackPath = None,
    encoding: Encoding = "",
) -> None:
    """Play in the terminal against computer seats. With no terminal, they play one game alone."""
    from bot.cli import terminal

    rules, seats, settings = _table(ruleset, players, options, anyway)
    terminal.play(rules, _pack(rules, pack, encoding), seats, settings, seed)


@app.command()
def web(
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port on this machine. 0 takes any free one.")] = 8470,
    database: Annotated[
        Path | None, typer.Option(readable=False, help="Its SQLite file. Default: beside the bot's.")
    ] = None,
    record: Annotated[Path | None, typer.Option(metavar="FILE", help="A game's record, to step through.")] = None,
    launch: Annotated[bool, typer.Option("--open", help="Open it in your browser.")] = False,
) -> None:
    """Play in a browser against computer seats. It needs no Discord, and only this machine can reach it."""
    from bot.cli.web import beside, serve

    serve(expanded(database) if database else beside(_database(None)), port, record and expanded(record), launch=launch)


@app.command()
def games(database: Database = None, as_json: AsJson = False) -> None:
    """List the games in a database. This only reads, so it is safe beside a running bot."""
    from bot.cli import listings

    found = listings.games(_database(database))
    print(json.dumps(found) if as_json else listings.games_text(found))


@app.command()
def simulate(
    ruleset: RulesetName,
    players: Players = None,
    games: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many games.")] = 100,
    seed: Annotated[int, typer.Option(help="The same seed gives the same games.")] = 0,
    agents: Annotated[str, typer.Option(help="smart, basic or random: one for all seats, or one each.")] = "random",
    orders: Annotated[bool, typer.Option(help="Whether smart and basic agents give standing orders.")] = True,
    options: TableOptions = "",
    anyway: Anyway = False,
    record: Annotated[Path | None, typer.Option(metavar="DIR", help="Write each game's record into a folder.")] = None,
    pack: PackPath = None,
    encoding: Encoding = "",
    as_json: AsJson = False,
) -> None:
    """Have computer players play many games. Exits 1 if any game does not finish."""
    from bot.cli.simulate import play_games

    rules, seats, settings = _table(ruleset, players, options, anyway)
    content = _pack(rules, pack, encoding)
    result = play_games(rules, content, seats, settings, games, seed, agents, record, orders=orders)
    print(result.model_dump_json() if as_json else result.text())
    raise typer.Exit(result.finished != result.games)


@app.command()
def check(
    ruleset: RulesetName,
    only: Annotated[list[str] | None, typer.Option(metavar="CHECK", help="Run only this. It may be repeated.")] = None,
) -> None:
    """Check that an installed ruleset does all that the bot relies on. Exits 1, naming each check that failed."""
    from bot.cli import checking

    raise typer.Exit(not checking.check(catalog.find(ruleset), only or ()))


@app.command()
def verify(record: Annotated[Path, typer.Argument(metavar="RECORD", help="A finished game's .json file.")]) -> None:
    """Check every roll and shuffle in a record. Exits 1, naming the first that is wrong or missing."""
    from bot.cli.verify import verify_file

    fair, report = verify_file(expanded(record))
    print(report)
    raise typer.Exit(not fair)


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The new file to write.")], database: Database = None
) -> None:
    """Copy the database. This is safe while the bot runs."""
    import asyncio

    from bot.store.database import back_up

    asyncio.run(back_up(_database(database), expanded(file)))
    print(f"Backed up to {file}. It holds every game's secrets and seed, so keep it as private as the database.")


@app.command()
def doctor(
    database: Database = None,
    offline: Annotated[bool, typer.Option("--offline", help="Skip the checks that use the network.")] = False,
    as_json: AsJson = False,
) -> None:
    """Check the settings, database, packs, token and permissions. Exits 1 if anything must be mended."""
    from bot.cli.doctor import report

    raise typer.Exit(not report(database, offline=offline, as_json=as_json))


@app.command()
def bench(
    quick: Annotated[bool, typer.Option("--quick", help="Take fewer samples.")] = False,
    folder: Annotated[Path | None, typer.Option(help="Where to put its scratch files, to time that disk.")] = None,
    as_json: AsJson = False,
) -> None:
    """Measure speed, memory, requests and disk. It needs no token, and touches neither Discord nor your games."""
    import asyncio

    from bot.bench import report
    from bot.hosting.tuning import tune

    tune()
    figures = asyncio.run(report.run(report.QUICK if quick else report.FULL, folder and expanded(folder).resolve()))
    print(json.dumps(figures) if as_json else report.text(figures))


@app.command()
def cards(ruleset: RulesetName, pack: PackPath = None, encoding: Encoding = "", as_json: AsJson = False) -> None:
    """List a ruleset's cards."""
    from bot.cli import listings

    rules = catalog.find(ruleset)
    sheets = rules.cards(_pack(rules, pack, encoding))
    print(json.dumps([sheet.model_dump() for sheet in sheets]) if as_json else listings.cards_text(sheets))


@app.command()
def odds(
    ruleset: RulesetName,
    attack: Annotated[str, typer.Option(help='The attackers, such as "3 cruiser, 1 destroyer".')],
    defend: Annotated[str, typer.Option(help="The defenders.")],
    options: TableOptions = "",
    pack: PackPath = None,
    encoding: Encoding = "",
    as_json: AsJson = False,
) -> None:
    """Work out a fight to the death, in which each side loses its cheapest unit first."""
    rules = catalog.find(ruleset)
    found = rules.odds(_pack(rules, pack, encoding), rules.options().changed(options), attack, defend)
    text = f"Attacker wins: {found.attacker_wins:.3f}\nDefender wins: {found.defender_wins:.3f}"
    print(json.dumps(asdict(found)) if as_json else text)


@pack_app.command("export")
def export_pack(
    ruleset: RulesetName,
    target: Annotated[Path, typer.Argument(metavar="DIR", help="A folder, or a file that ends in .xlsx or .zip.")],
    pack: PackPath = None,
    encoding: Encoding = "",
    force: Annotated[bool, typer.Option("--force", help="Write over files that are there.")] = False,
) -> None:
    """Write a ruleset's pack as CSV tables, or as one workbook."""
    from bot.cli import packs

    packs.export(_pack(catalog.find(ruleset), pack, encoding), target, force=force)
    print(f"Wrote {target}. Edit it, and then run: spacegm pack check {shlex.quote(str(target))}")


@pack_app.command("check")
def check_pack(
    path: Annotated[Path, typer.Argument(metavar="DIR", help="A folder, a zip, a workbook or one table.")],
    ruleset: Annotated[str, typer.Option(help="Which game it is for, if the files do not show that.")] = "",
    encoding: Encoding = "",
    as_json: AsJson = False,
) -> None:
    """Report every problem in a pack, and then prove it by random games. Exits 2 if it cannot be used."""
    from bot.cli import packs

    verdict = packs.check(path, catalog.find(ruleset) if ruleset else None, encoding)
    if as_json:
        print(json.dumps(packs.summary(verdict)))
    if verdict.reading.pack is None:
        raise Refusal("\n".join(verdict.lines()))
    if not as_json:
        print("\n".join(verdict.lines()))


@erase_app.command("user")
def erase_user(user_id: DiscordId, database: Database = None, yes: Yes = False) -> None:
    """Take a user's id and name out of everything, as /privacy does, and out of bars and kicks too."""
    from bot.cli import erase

    erase.user(_database(database), user_id, go_ahead=yes)


@erase_app.command("server")
def erase_server(guild_id: DiscordId, database: Database = None, yes: Yes = False) -> None:
    """Delete a server's games, finished or not, with its results, packs, bars and settings."""
    from bot.cli import erase

    erase.server(_database(database), guild_id, go_ahead=yes)


@erase_app.command("finished")
def erase_finished(
    days: Annotated[int, typer.Argument(metavar="DAYS", min=0, max=36_500, help="How long ago they must have ended.")],
    database: Database = None,
    yes: Yes = False,
) -> None:
    """Delete the games that ended over so many days ago, with their results. SPACEGM_KEEP_DAYS does this daily."""
    from bot.cli import erase

    erase.finished(_database(database), days, go_ahead=yes)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # A console that lacks an arrow or a curly quote should still show the game.
        getattr(stream, "reconfigure", lambda **_: None)(errors="replace")
    try:
        app(prog_name="spacegm")
    except (Refusal, UnusableDatabase) as problem:
        print(f"spacegm: {problem}", file=sys.stderr)
        sys.exit(2)


def _table(name: str, players: int | None, options: str, anyway: bool) -> tuple[Ruleset[Any], int, Options]:
    rules = catalog.find(name)
    seats = rules.players[0] if players is None else players
    try:
        rules.check_players(seats, confirmed=anyway)
    except Unconfirmed as warning:
        raise Refusal(f"{warning} Add --anyway to go ahead.") from None
    return rules, seats, rules.options().changed(options)


def _pack(rules: Ruleset[Any], path: Path | None, encoding: str) -> Pack:
    if path is None:
        return catalog.default_pack(rules)
    from bot.cli import packs

    return packs.load(rules, path, encoding)


def _database(given: Path | None) -> Path:
    from bot.settings import load_settings

    return expanded(given or load_settings().database)
