"""A player's private panel: what they are asked, with the controls to answer."""

from dataclasses import replace

from bot.store.rows import Status
from bot.tables.core.messages import Situation
from bot.tables.core.table import Table
from bot.ui import field_controls, limits
from bot.ui.custom_id import CustomId, Draft, Op
from bot.ui.markdown import escaped, fitted, markdown, relative
from bot.ui.posts import heading, waiting_lines
from bot.ui.screen import Button, Menu, Row, Screen, button, in_rows, item
from rulesets.kernel import Ask, Option, Refusal, Seat, who
from rulesets.kernel.display.markup import plain
from rulesets.kernel.engine.journal import ASIDE


def panel(table: Table, user_id: int, note: str = "", at: CustomId | None = None) -> Screen:
    """Show the prompt that `at` names if it is the user's and open, else the most pressing one.

    `note` is markdown for the top, such as the receipt for the last move.
    """
    seats = table.require_seats(user_id)
    prompts = table.match.prompts()
    open_to_user = [(seat, prompt) for prompt in prompts for seat in seats if seat in table.match.asked(prompt.id)]
    open_to_user.sort(key=lambda each: each[0] not in table.match.awaited(each[1].id))
    open_to_user = [(seat, prompt) for seat, prompt in open_to_user if seat not in table.match.game.conceded]
    places = [(seat, prompt.id) for seat, prompt in open_to_user]
    wanted = (at.seat, at.prompt) if at else None
    seat, prompt = wanted if wanted and (wanted in places or wanted[1] == ASIDE) else (*places, (seats[0], -1))[0]
    address = CustomId(Op.PANEL, table.id, seat, prompt, once=at.once if at else "")

    head = [note, heading(table), markdown(table.rules.status(table.match.game, seat), table.names)]
    if table.players[seat].dms_closed:
        head.append("-# Your DMs were closed to me. This panel does all that a DM does, and /log has your messages.")
    playable = table.status is Status.RUNNING and seat not in table.match.game.conceded
    links = _links(address, playable)
    if prompt == -1 or not playable:
        waiting = waiting_lines(table, Situation.at(table), mentions=False)
        idle = ["Nothing is being asked of you."] * playable
        return Screen(fitted(_joined(head), _joined([*idle, *waiting])), [links])

    others = [(other, each) for other, each in open_to_user if (other, each.id) != (seat, prompt)]
    links += [
        button(
            f"Also: {each.title}" + f" ({who(other)})" * (len(seats) > 1),
            address.but(seat=other, prompt=each.id),
            table.names,
        )
        for other, each in others[: limits.BUTTONS_PER_ROW - len(links)]
    ]
    ask = table.match.ask(seat, prompt)
    if hint := table.match.hint(seat, prompt):
        head.append(f"\n💡 {markdown(hint, table.names)}\n")
    text = fitted(_joined(head), markdown(ask.text, table.names), _joined(_small_print(table, seat, prompt, ask)))
    rows = [*_controls(table, ask, address), *in_rows(_extras(table, ask, address))]
    return Screen(text, [*rows[: limits.ROWS - 1], links])


def _extras(table: Table, ask: Ask, address: CustomId) -> list[Button]:
    """The ways to standing orders, and in a practice game to a suggestion."""
    if address.prompt == ASIDE:
        any_orders = any(action.standing for action in ask.actions)
        return [Button("Standing orders", CustomId(Op.ORDERS, table.id, address.seat))] * any_orders
    aside = table.match.ask(address.seat, ASIDE).actions if ask.orders else ()
    begin = address.but(Op.BEGIN, prompt=ASIDE)
    extras = [button(each.label, begin.but(action=each.key), table.names) for each in aside if each.key in ask.orders]
    learning = address.seat in table.match.game.learners and table.rules.agent is not None
    return [Button("Suggest a move", address.but(Op.SUGGEST))] * learning + extras


def _joined(lines: list[str]) -> str:
    return "\n".join(line for line in lines if line)


def _links(address: CustomId, playable: bool) -> list[Button]:
    game = CustomId(Op.PANEL, address.game)
    links = [Button("Board", game.but(Op.BOARD)), Button("My cards", game.but(Op.HAND))]
    if playable and address.prompt != ASIDE:
        links.append(Button("More…", address.but(prompt=ASIDE)))
    if playable and address.prompt == ASIDE:
        links += [Button("Catch up", game.but(Op.CATCHUP)), Button("Undo", game.but(Op.UNDO, once=address.once))]
    if address.prompt in (-1, ASIDE) or not playable:
        links.append(Button("Back" if address.prompt == ASIDE else "Refresh", game))
    return links


def _controls(table: Table, ask: Ask, address: CustomId) -> list[Row]:
    """The main action's first field is laid out at once. Other actions are a button each."""
    rows: list[Row] = []
    actions = [each for each in ask.actions if not (each.unlisted or (each.standing and address.prompt == ASIDE))]
    first_field = next(actions[0].fields({}), None)
    if actions[0].bare and first_field and not first_field.optional:
        rows += field_controls.editor(first_field, Draft(), address.but(action=actions.pop(0).key), table.names)
    begin, size = address.but(Op.BEGIN), limits.BUTTONS_PER_ROW
    shown, folded = (actions, []) if len(actions) <= 2 * size else (actions[:size], actions[size:])
    buttons = [button(each.label, begin.but(action=each.key), table.names) for each in shown]
    if buttons and not rows and address.prompt != ASIDE:
        buttons[0] = replace(buttons[0], style="primary")
    items = [item(Option(each.key, each.label), table.names) for each in folded]
    return [*rows, *in_rows(buttons), *[Menu("Something else…", begin, items)] * bool(items)]


def _small_print(table: Table, seat: Seat, prompt: int, ask: Ask) -> list[str]:
    lines = []
    if given := table.match.given(seat, prompt):
        try:
            answer = f"Your answer is in ({markdown(ask.describe(given), table.names)})."
        except Refusal:
            answer = "Your answer is in, but the GM has since changed what it relied on."
        lines.append(f"✔ {answer} You can change it until everyone has answered.")
    elif (due := table.due(prompt)) and ask.default:
        default = markdown(ask.describe(ask.default), table.names).rstrip(".")
        lines.append(f"-# Due {relative(due)}. If you are silent: {default}.")
    if example := next((action.example for action in ask.actions if action.example), ""):
        lines.append(f"-# Or type it, in a DM or after /do: {escaped(plain(example, table.names))}")
    return lines
