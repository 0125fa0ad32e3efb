"""`/privacy`: what is kept about a user, and the way to erase it."""

from collections.abc import Sequence

from bot.store.rows import GameRow, LibraryEntry
from bot.tables.players.privacy import Erasure
from bot.ui.custom_id import CustomId, Op
from bot.ui.markdown import escaped, relative
from bot.ui.pages import paged
from bot.ui.screen import Button, Screen
from rulesets.kernel import counted

ASK, ERASE = "ask", "erase"

_NOTICE = """\
For each game that you play or run, I keep your Discord id, the name that you joined under, any away time, and your \
seat's moves and secrets, with the text that you typed into them. I read no messages but your DMs to me. I share \
nothing outside the game, though its GM can export it. Whoever hosts me can read my database."""


def holdings(rows: Sequence[GameRow], uploads: Sequence[LibraryEntry], user_id: int, page: int = 0) -> Screen:
    games = [_line(row, user_id) for row in rows]
    kept = [f"\n**I have your id, {user_id}, in {counted(len(rows), 'game')}**", *games] if rows else []
    if uploads:
        kept.append(f"\n**I have your id as the uploader of {counted(len(uploads), 'pack')}**")
        kept += [f"- {escaped(upload.name)} ({escaped(upload.ruleset)})" for upload in uploads]
    blocks = [_NOTICE, *(kept or ["\n**I have nothing about you.**"])]
    erase = [Button("Erase my data…", CustomId(Op.PRIVACY, action=ASK), "danger")] if kept else []
    return paged("**Privacy**", blocks, CustomId(Op.PRIVACY), page, erase)


def erasure_warning() -> Screen:
    text = (
        "⚠ This takes your id and name out of every game, for good. You lose your seats, which caretakers play on as "
        "“Former player”, and any game that you run. A game with nobody else in it is deleted.\n"
        "Your seats' moves stay, with any text in them, as part of the others' games. So do messages already on "
        "Discord, files already exported, and the host's backups. Packs that you uploaded stay, without your id."
    )
    here = CustomId(Op.PRIVACY)
    return Screen(text, [[Button("Erase it", here.but(action=ERASE), "danger"), Button("Keep it", here)]])


def erased(erasure: Erasure) -> Screen:
    text = f"✅ You are erased from {counted(erasure.games, 'game')}."
    if erasure.scrubbed:
        return Screen(text)
    text += " Something else is reading my database, such as a backup, so an old copy of your name is still on my disk."
    return Screen(text, [[Button("Try again", CustomId(Op.PRIVACY, action=ERASE))]])


def _line(row: GameRow, user_id: int) -> str:
    facts = ["GM"] if user_id in row.gms else []
    for seat in row.seats_of(user_id):
        player = row.players[seat]
        facts.append(f"playing as {escaped(player.name)}")
        if player.dms_closed:
            facts.append("DMs closed")
        if player.missed:
            facts.append(f"{player.missed} missed in a row")
        if player.away_until:
            facts.append(f"away until {relative(player.away_until)}")
        if player.quiet_for:
            start, end = player.quiet_from, player.quiet_from + player.quiet_for
            facts.append(f"quiet from {_clock(start)} to {_clock(end)} UTC")
    return f"- {escaped(row.ruleset)} in <#{row.channel_id}>, {row.status}: {', '.join(facts)}"


def _clock(seconds: int) -> str:
    return f"{seconds // 3600 % 24}:{seconds // 60 % 60:02}"
