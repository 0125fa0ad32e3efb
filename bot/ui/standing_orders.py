"""A player's standing orders, with the controls to give and revoke them."""

from bot.store.rows import Status
from bot.tables.core.table import Table
from bot.ui import limits
from bot.ui.custom_id import CustomId, Op
from bot.ui.markdown import escaped, fitted, markdown
from bot.ui.panel import beginning
from bot.ui.posts import heading
from bot.ui.screen import Button, Screen, button, in_rows
from rulesets.kernel import Seat, who
from rulesets.kernel.display.markup import plain

_ABOUT = (
    "An order answers for you, so that nobody waits. Only you can see it, though a quick answer shows that you had "
    "one. If it has become illegal, or would draw a warning, it is dropped and you are asked."
)


def orders_screen(table: Table, user_id: int, once: str, seat: Seat = -1) -> Screen:
    seats = table.require_seats(user_id)
    match = table.match
    table.require_unfinished()
    seat = seat if seat in seats else seats[0]
    in_force = match.ruleset.orders_in_force(match.game, seat).values()
    lines = [f"{number}. {markdown(text, table.names)}" for number, text in enumerate(in_force, 1)]
    open_now = table.status is Status.RUNNING and seat not in match.game.conceded
    asks = match.asks(seat) if open_now else {}
    offered = [(prompt, action) for prompt, ask in asks.items() for action in ask.actions if action.standing]
    offered = [(prompt, action) for prompt, action in offered if not action.unlisted]
    begin = CustomId(Op.BEGIN, table.id, seat, once=once, era=table.era(seat))
    buttons = [beginning(table, action, begin.but(prompt=prompt)) for prompt, action in offered]
    links = [Button("Back", CustomId(Op.PANEL, table.id))]
    links += [button(who(other), CustomId(Op.ORDERS, table.id, other), table.names) for other in seats if other != seat]
    whose = markdown(f" for {who(seat)}", table.names) if len(seats) > 1 else ""
    examples = "; ".join(plain(action.example, table.names) for _, action in offered[:3] if action.example)
    foot = [] if offered else ["None can be given at this point."]
    foot.append(f"-# {_ABOUT}")
    if examples:
        foot.append(f"-# Or type one, in a DM or after /do: {escaped(examples)}")
    head = f"{heading(table)}\n**Standing orders{whose}**"
    rows = [*in_rows(buttons)[: limits.ROWS - 1], links[: limits.BUTTONS_PER_ROW]]
    return Screen(fitted(head, "\n".join(lines) or "You have none in force.", "\n".join(foot)), rows)
