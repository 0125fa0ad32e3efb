"""Telling a player what came of their move, and offering the way on."""

from bot.tables.core.table import Table
from bot.tables.players.intent import Doubtful
from bot.tables.players.moves import Report
from bot.ui import limits
from bot.ui.custom_id import CustomId, Draft, Op
from bot.ui.forms.form import Form
from bot.ui.markdown import fitted, markdown
from bot.ui.panel import panel
from bot.ui.posts import heading
from bot.ui.screen import Button, Screen, button, in_rows
from rulesets.kernel import Command, Refusal, counted, who
from rulesets.kernel.display.markup import quoted
from rulesets.kernel.errors import Incomplete, Unconfirmed

_RECEIPTS_SHOWN = 4


def receipt(report: Report) -> str:
    names, done = report.table.names, report.done
    lines = [f"✅ {markdown(move, names)}" for move in done[-_RECEIPTS_SHOWN:]]
    if len(done) > _RECEIPTS_SHOWN:
        lines.insert(0, f"✅ {counted(len(done) - _RECEIPTS_SHOWN, 'order')}, and then:")
    if report.refusal:
        sign = {Unconfirmed: "⚠", Incomplete: "✏"}.get(type(report.refusal), "❌")
        lines.append(f"{sign} {markdown(str(report.refusal), names)}")
    if report.skipped:
        lines.append(f"Not tried: the {counted(report.skipped, 'order')} after that.")
    return "\n".join(lines)


def after_move(report: Report, user_id: int, once: str) -> Screen:
    note = receipt(report)
    table = report.table
    if len(report.stuck) > 1:
        return _which_prompt(report, note, once)
    for command in report.stuck:
        form = Form(table, _custom_id(report, command, once), Draft(values=command.values, then=list(report.then)))
        try:
            if isinstance(report.refusal, Unconfirmed):
                return form.warning(note, str(report.refusal))
            if form.action.form:
                if any(command.values.values()) or report.done:
                    return form.screen(note)
                # The verb alone is a request for its menus, not a mistake.
                return (
                    Form(table, form.custom_id, Draft(values=form.action.prefill))
                    .with_forced_values()
                    .with_likely_values()
                    .screen()
                )
        except Refusal:
            # The prompt itself has gone, so there is no form to go back to.
            break
    return panel(table, user_id, note, CustomId(Op.PANEL, once=once))


def confirmation(table: Table, order: str, doubt: Doubtful, once: str) -> Screen:
    """Show what some text would do now, since it may have been meant for something else."""
    draft = Draft(order=order, moves=table.moves)
    forms = (
        Form(
            table,
            CustomId(Op.SEND, table.id, command.seat, command.prompt, command.action),
            Draft(values=command.values),
        )
        for command in doubt.readings
    )
    lines = [f"⚠ Nothing has been done with {quoted(order)} yet. {doubt}"]
    lines += [f"It would now mean: {wording}" for wording in map(_wording, forms) if wording]
    send = Button("Do it now", CustomId(Op.ROUTE, table.id, draft=draft.token, once=once), "danger")
    text = fitted(markdown("\n".join(lines), table.names), heading(table))
    return Screen(text, [[send, Button("Cancel", CustomId(Op.PANEL, table.id))]], [(table.id, draft)])


def _wording(form: Form) -> str:
    try:
        return form.wording() or form.action.label
    except Refusal:
        return ""


def _custom_id(report: Report, command: Command, once: str) -> CustomId:
    era = report.table.era(command.seat)
    return CustomId(Op.SEND, report.table.id, command.seat, command.prompt, command.action, once=once, era=era)


def _which_prompt(report: Report, note: str, once: str) -> Screen:
    table = report.table
    titles = {prompt.id: prompt.title for prompt in table.match.prompts()}
    readings = [(command, Draft(values=command.values)) for command in report.stuck[: limits.ROWS]]
    buttons = [
        button(
            f"{who(command.seat)}: {titles.get(command.prompt, command.action)}",
            _custom_id(report, command, once).but(draft=draft.token),
            table.names,
            "primary",
        )
        for command, draft in readings
    ]
    return Screen(fitted(note, "Which did you mean?"), in_rows(buttons), [(table.id, draft) for _, draft in readings])
