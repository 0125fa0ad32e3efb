"""Telling a player what came of their move, and offering the way on."""

from dataclasses import replace

from bot.tables.players.report import Report
from bot.ui import limits
from bot.ui.confirmations import probable_reading, sending
from bot.ui.custom_id import CustomId, Draft, Op
from bot.ui.forms.form import Form
from bot.ui.markdown import fitted, markdown
from bot.ui.panel import panel
from bot.ui.screen import Screen, button, in_rows
from rulesets.kernel import Refusal, counted, who
from rulesets.kernel.errors import Incomplete, Unconfirmed
from rulesets.kernel.reading.outcome import NoOrder, Unsure

_RECEIPTS_SHOWN = 4
_SIGNS = {Unconfirmed: "⚠", Incomplete: "✏", Unsure: "❔", NoOrder: "💬"}


def receipt(report: Report) -> str:
    names, done = report.table.names, report.done
    lines = [f"✅ {markdown(move, names)}" for move in done[-_RECEIPTS_SHOWN:]]
    if len(done) > _RECEIPTS_SHOWN:
        lines.insert(0, f"✅ {counted(len(done) - _RECEIPTS_SHOWN, 'order')}, and then:")
    if report.refusal:
        sign = _SIGNS.get(type(report.refusal), "❌")
        lines.append(f"{sign} {markdown(str(report.refusal), names)}")
    if report.skipped:
        lines.append(_not_tried(report))
    return "\n".join(lines)


def _not_tried(report: Report) -> str:
    return f"Not tried: the {counted(report.skipped, 'order')} after that." if report.skipped else ""


def after_move(report: Report, user_id: int, once: str) -> Screen:
    table = report.table
    if report.unsure:
        return probable_reading(table, report.unsure, receipt(replace(report, skipped=0)), once, _not_tried(report))
    note = receipt(report)
    if len(report.stuck) > 1:
        return _which_prompt(report, note, once)
    for command in report.stuck:
        form = Form(table, sending(table, command, once), Draft(values=command.values, then=list(report.then)))
        try:
            if isinstance(report.refusal, Unconfirmed):
                return form.warning(note, str(report.refusal))
            if form.action.form:
                if any(command.values.values()) or report.done:
                    return (form.with_forced_values() if isinstance(report.refusal, Incomplete) else form).screen(note)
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


def _which_prompt(report: Report, note: str, once: str) -> Screen:
    table = report.table
    titles = {prompt.id: prompt.title for prompt in table.match.prompts()}
    readings = [(command, Draft(values=command.values)) for command in report.stuck[: limits.ROWS]]
    buttons = [
        button(
            f"{who(command.seat)}: {titles.get(command.prompt, command.action)}",
            sending(table, command, once).but(draft=draft.token),
            table.names,
            "primary",
        )
        for command, draft in readings
    ]
    return Screen(fitted(note, "Which did you mean?"), in_rows(buttons), [(table.id, draft) for _, draft in readings])
