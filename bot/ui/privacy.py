"""`/privacy`: what is kept about a user, and the way to erase it."""

from bot.store.rows import GameRow
from bot.tables.core.durations import spelled
from bot.tables.players.privacy import Erasure, Holdings
from bot.tables.services import DataPolicy
from bot.ui.custom_id import CustomId, Op
from bot.ui.markdown import escaped, relative
from bot.ui.pages import paged
from bot.ui.screen import Button, Screen
from rulesets.kernel import counted

ASK, ERASE = "ask", "erase"

_NOTICE = """\
For each game that you play or run, I keep your Discord id, the name that you joined under, any away time, and your \
seat's moves and secrets, with the text that you typed into them. I also keep your time bank, how promptly you move, \
your votes and your results, from which a server's ratings are worked out. Your speed is shown only if you say so in \
/stats. I read no messages but your DMs to me. I share nothing outside the server, though a game's GM can export it. \
A server's managers can read its sides' private threads, and whoever hosts me can read my database."""


def holdings(held: Holdings, user_id: int, policy: DataPolicy, page: int = 0) -> Screen:
    kept = []
    if held.games:
        kept.append(f"\n**I have your id, {user_id}, in {counted(len(held.games), 'game')}**")
        kept += [_line(row, user_id) for row in held.games]
    if held.uploads:
        kept.append(f"\n**I have your id as the uploader of {counted(len(held.uploads), 'pack')}**")
        kept += [f"- {escaped(upload.name)} ({escaped(upload.ruleset)})" for upload in held.uploads]
    lists = (
        ("You are offered a seat in", held.offers, "game"),
        ("You show your speed on", held.servers_shown_speed, "server"),
        ("You may not take a seat in", held.closed_games, "unfinished game"),
        ("You are barred from games on", held.barring_servers, "server"),
    )
    if others := [f"- {words} {counted(len(ids), noun)}" for words, ids, noun in lists if ids]:
        kept += ["\n**Lists that have your id**", *others]
    blocks = [_NOTICE, _terms(policy), *(kept or ["\n**I have nothing about you.**"])]
    erase = [Button("Erase my data…", CustomId(Op.PRIVACY, action=ASK), "danger")] if kept else []
    return paged("**Privacy**", blocks, CustomId(Op.PRIVACY), page, erase)


def _terms(policy: DataPolicy) -> str:
    if policy.keep_days:
        age = f"A finished game is deleted after {counted(policy.keep_days, 'day')}, with its result."
    else:
        age = "A finished game is kept until its players or my host erase it."
    notice = f"My host's privacy notice: <{policy.notice_url}>" if policy.notice_url else "My host has given no notice."
    return f"{age} {notice}"


def erasure_warning() -> Screen:
    text = (
        "⚠ This takes your id and name out of every game, for good. You lose your seats, which caretakers play on as "
        "“Former player”, any game that you run, and your results and ratings. "
        "A game with nobody else in it is deleted.\n"
        "Your seats' moves stay, with any text in them, as part of the others' games. So do messages already on "
        "Discord, files already exported, and the host's backups. Packs that you uploaded stay, without your id. "
        "A bar or a kick stays too, with your id alone."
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
        if player.vacant:
            facts.append("seat open to others")
        if player.bank_used:
            facts.append(f"{spelled(player.bank_used)} of time bank used")
        if player.waits:
            facts.append(f"{counted(player.waits, 'move')} timed")
        if player.away_until:
            facts.append(f"away until {relative(player.away_until)}")
        if player.quiet_for:
            start, end = player.quiet_from, player.quiet_from + player.quiet_for
            facts.append(f"quiet from {_clock(start)} to {_clock(end)} UTC")
    return f"- {escaped(row.ruleset)} in <#{row.channel_id}>, {row.status}: {', '.join(facts)}"


def _clock(seconds: int) -> str:
    return f"{seconds // 3600 % 24}:{seconds // 60 % 60:02}"
