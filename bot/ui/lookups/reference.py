"""Help, and looking up rules and cards."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.tables.core.table import Table
from bot.ui.custom_id import CustomId, Op
from bot.ui.lookups.rules_index import LONGEST_QUERY, RulesIndex
from bot.ui.markdown import escaped, fitted
from bot.ui.pages import paged
from bot.ui.screen import Screen
from rulesets.kernel import Odds, Ruleset
from rulesets.kernel.display.markup import literal, quoted

_HELP = """\
I am a game master. You need no commands to play: press **Your move** under my latest message.
**Start:** `/game create` opens a lobby here, and makes you its GM. `/game open` finds one to join. \
`/game list` shows who is awaited.
**Alone, or short of players?** `/game practice` teaches a game, and `/game add-bot` fills a seat.
**Move:** `/play` opens your private panel. `/do` takes a typed order; `/bid`, `/vote` and `/trade` are short cuts. \
`/orders` answers ahead of time.
**Secrets:** I DM you each sealed bid or vote. Press a button there or just type, as in `3` or `accept`. \
You can change your answer until everyone has given theirs. With DMs closed, use the panel.
**Look:** `/catchup`, `/board`, `/hand`, `/log`, `/odds`, and `/rules` for any rule or card. `/roll` rolls dice.
**Something wrong?** `/undo` takes back your move, and `/dispute` tells the GM.
**Leave:** `/away` and `/back`; `/game leave` leaves a lobby, or concedes.
**GM:** `/desk` shows who is holding things up, with the overrides, or with no GM the votes. `/gm` has the rest. \
`/game move` changes the channel, and `/pack` is for your own cards.
**Club:** `/stats`, `/leaderboard`, and `/server` for managers.
-# An unofficial bot. You are told if the GM sees a secret, but my host can read my database: see `/privacy`."""


def help_screen(table: Table | None) -> Screen:
    if table is None:
        return Screen(_HELP)
    primer = [f"\n**{escaped(table.rules.title)}**", *(f"- {escaped(line)}" for line in table.rules.primer)]
    return Screen(fitted("", "\n".join((_HELP, *primer))))


def odds_screen(
    results: Sequence[tuple[Ruleset[Any], Odds]], *, at_table: bool, sides: tuple[str, str] | None = None
) -> Screen:
    """`sides` are shown if they came from the map, so that they can be copied and changed."""

    def line(rules: Ruleset[Any], odds: Odds) -> str:
        neither = 1 - odds.attacker_wins - odds.defender_wins
        both = f", and both are wiped out {neither:.1%}" if neither >= 0.0005 else ""
        chances = f"the attacker wins {odds.attacker_wins:.1%}, the defender {odds.defender_wins:.1%}{both}."
        return f"**{escaped(rules.title)}:** {chances}"

    lines = [line(rules, odds) for rules, odds in results]
    if sides:
        lines += [f"**{name}:** {escaped(side)}" for name, side in zip(("Attack", "Defend"), sides, strict=True)]
    basis = "this table's options, and only the bonuses named" if at_table else "only the bonuses named"
    method = f"-# A fight to the death with {basis}, each side losing its cheapest unit first."
    return Screen(fitted("", "\n".join(lines), method))


def rules_screen(rules: Ruleset[Any], index: RulesIndex, game: int, query: str, page: int = 0) -> Screen:
    query = literal(query).replace(":", " ")[:LONGEST_QUERY]
    title = f"**{escaped(rules.title)}**"
    custom_id = CustomId(Op.RULES, game, action=rules.key, field=query)
    if not query.strip():
        hint = "-# Look up any of these topics, or a card, with /rules and its name."
        return paged(title, [*(f"- {escaped(line)}" for line in rules.primer), "", index.topics, hint], custom_id, page)
    found = index.search(query)
    missing = f"Nothing matches {escaped(quoted(query))}. /rules with no name lists the topics."
    screen = paged(title, [entry.detail for entry in found] or [missing], custom_id, page)
    drawing = None if page else index.drawing_of(found)
    return replace(screen, drawing=drawing, picture_first=True)
