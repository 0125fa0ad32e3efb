"""Rendering a game without Discord, and checking the result against Discord's limits."""

from bot.store.rows import Deadline, Player, Status
from bot.tables.core.messages import Situation
from bot.tables.core.table import Table
from bot.ui import pages, posts, suggestions
from bot.ui.custom_id import CustomId, Op
from bot.ui.panel import panel
from bot.ui.screen import Menu, Screen
from bot.ui.standing_orders import orders_screen

BIG_ID = 10**19
SPECTATOR = 1


def table_for(match, names=None):
    """Seat n belongs to user BIG_ID + n. By default the names are the worst that Discord allows."""
    names = names or [f"{seat}" + "_*@" * 10 + "_" for seat in match.game.seats]
    return Table(
        id=999_999,
        ruleset=match.ruleset.key,
        pack="",
        guild_id=BIG_ID,
        channel_id=BIG_ID,
        gm_id=SPECTATOR,
        pace=match.game.pace,
        options=match.game.options.model_dump_json(),
        status=Status.FINISHED if match.game.over else Status.RUNNING,
        round=match.game.round,
        phase=match.game.phase,
        players=tuple(Player(BIG_ID + seat, names[seat]) for seat in match.game.seats),
        deadlines=tuple(Deadline(prompt.id, 2e9, None) for prompt in match.prompts()),
        rules=match.ruleset,
        content=match.game.pack,
        started=match,
    )


def public_screens(table, events):
    *earlier, body = posts.bodies(table, [event.text for event in events if event.seen_by()])
    last = posts.with_foot(table, body, Situation.at(table))
    bulletin = table.rules.bulletin(table.match.game)
    standing = [posts.bulletin(table, bulletin.title, bulletin.lines)] if bulletin else []
    return [*map(Screen, earlier), last, *standing, pages.status(table), pages.board(table, SPECTATOR)]


def private_screens(table, seat, events):
    user = BIG_ID + seat
    screens = [
        pages.board(table, user),
        pages.hand(table, user),
        pages.log(table, user, [e for e in events if e.seen_by(seat)]),
    ]
    if not table.match.game.over and seat not in table.match.game.conceded:
        prompts = table.match.asks(seat)
        screens += [
            panel(table, user, at=CustomId(Op.PANEL, table.id, seat, prompt, once="x" * 7)) for prompt in prompts
        ]
        screens.append(orders_screen(table, user, "x" * 7))
        screens.append(Screen("\n".join(suggestions.orders(table, [seat], ""))[:2000] or "none"))
    return screens


def assert_fits(screen):
    assert 0 < len(screen.text) <= 2000
    assert "⟦" not in screen.text
    assert len(screen.rows) <= 5
    ids = []
    for row in screen.rows:
        if isinstance(row, Menu):
            ids.append(str(row.custom_id))
            assert 0 < len(row.placeholder) <= 150
            assert 0 <= row.least <= row.most <= len(row.items) <= 25
            assert row.most >= 1
            assert len({item.value for item in row.items}) == len(row.items)
            for item in row.items:
                assert 0 < len(item.label) <= 100
                assert 0 < len(item.value) <= 100
                assert len(item.detail) <= 100
        else:
            ids += [str(button.custom_id) for button in row]
            assert 0 < len(row) <= 5
            assert all(0 < len(button.label) <= 80 for button in row)
    assert len(set(ids)) == len(ids)
    assert all(len(custom_id) <= 100 for custom_id in ids)
