"""Showing what typed text would do, before it is done."""

from bot.tables.core.table import Table
from bot.tables.players.intent import Doubtful
from bot.ui.custom_id import CustomId, Draft, Op
from bot.ui.forms.form import CANCEL, Form
from bot.ui.markdown import fitted, fitted_over, markdown
from bot.ui.posts import heading
from bot.ui.screen import Button, Screen, button
from rulesets.kernel import Command, Refusal
from rulesets.kernel.display.markup import quoted
from rulesets.kernel.reading.outcome import Order, Reading

_NOT_SENT = "-# Not sent yet. Press a button, or type yes or no."


def sending(table: Table, command: Command, once: str = "") -> CustomId:
    era = table.era(command.seat)
    return CustomId(Op.SEND, table.id, command.seat, command.prompt, command.action, once=once, era=era)


def probable_reading(table: Table, reading: Reading, note: str, once: str, after: str = "") -> Screen:
    """`note` and `after` are markdown. Any warning is shown too, so that one press confirms both."""
    first = _form(table, reading.orders[0], once, Draft(then=reading.sequels))
    rivals = [_form(table, rival, once, Draft()) for rival in reading.rivals]
    lines = [first.draft.seen, *(order.wording for order in reading.orders[1:])]
    if len(lines) > 1:
        lines = [f"{number}. {line}" for number, line in enumerate(lines, 1)]
    if first.draft.warning:
        lines.append(f"⚠ {first.draft.warning}")
    if reading.passed_over:
        lines.append(f"I left out {quoted(reading.passed_over)}.")
    if rivals:
        lines.append("If you meant something else, press it below.")
    send = _control(first)
    buttons = [Button("Send", send, "danger" if first.draft.warning else "success")]
    if first.action.form:
        buttons.append(Button("Change", send.but(Op.FORM)))
    buttons.append(Button("Cancel", send.but(Op.PANEL, action="", draft="", value=CANCEL)))
    others = [[button(f"No: {rival.draft.seen}", _rival_control(rival), table.names)] for rival in rivals]
    body = markdown("\n".join(lines), table.names)
    text, foot = fitted_over(_NOT_SENT, note, f"{body}\n{after}".strip())
    drafts = [(table.id, form.draft) for form in (first, *rivals)]
    resumed_by = send.but(Op.FORM, once="") if first.action.form else None
    drawing = first.pictures if first.action.form else None
    return Screen(
        text,
        [buttons, *others],
        drafts,
        foot=foot,
        drawing=drawing,
        is_panel=True,
        resumed_by=resumed_by,
        typed_to=send,
    )


def _form(table: Table, order: Order, once: str, draft: Draft) -> Form:
    form = Form(table, sending(table, order.command, once), draft.with_values(order.command.values))
    action = form.action
    warning = action.warn(action.clean(order.command.values)) if action.warn else ""
    return Form(table, form.custom_id, draft.with_values(order.command.values, seen=form.wording(), warning=warning))


def _control(form: Form) -> CustomId:
    return form.custom_id.but(Op.CONFIRM if form.draft.warning else Op.SEND, draft=form.draft.token)


def _rival_control(form: Form) -> CustomId:
    """A button has no room for a warning or for all of a long move, so those are shown before they are sent."""
    fits = len(form.draft.seen) < 70 and not form.draft.warning
    return _control(form) if fits else _control(form).but(Op.REVIEW)


def late_order(table: Table, order: str, doubt: Doubtful, once: str) -> Screen:
    """Show what some text would do now, since it may have been meant for something else."""
    draft = Draft(order=order, moves=table.moves)
    forms = (Form(table, sending(table, command), Draft(values=command.values)) for command in doubt.readings)
    lines = [f"⚠ Nothing has been done with {quoted(order)} yet. {doubt}"]
    lines += [f"It would now mean: {wording}" for wording in map(_wording, forms) if wording]
    send = CustomId(Op.ROUTE, table.id, draft=draft.token, once=once)
    buttons = [Button("Do it now", send, "danger"), Button("Cancel", CustomId(Op.PANEL, table.id))]
    text = fitted(markdown("\n".join(lines), table.names), heading(table))
    return Screen(text, [buttons], [(table.id, draft)], typed_to=send)


def _wording(form: Form) -> str:
    try:
        return form.wording() or form.action.label
    except Refusal:
        return ""
