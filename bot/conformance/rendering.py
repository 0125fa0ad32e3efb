"""Checks that all that a game shows fits Discord's limits."""

from dataclasses import replace
from typing import Any

from bot.conformance.case import Case, Exercised, some_moves
from bot.conformance.failure import require, require_same
from bot.conformance.screens import LONGEST_ONCE, private_screens, public_screens, require_fits, table_for
from bot.store.rows import Status
from bot.tables.core.table import Table
from bot.ui.custom_id import CustomId, Draft, Op
from bot.ui.forms.form import Form
from bot.ui.lobby import lobby_card, option_menu
from bot.ui.lookups import reference
from bot.ui.lookups.rules_index import RulesIndex
from rulesets.kernel import Command, Refusal
from rulesets.kernel.errors import Incomplete
from rulesets.kernel.match import Match


def play_fits_discord(case: Case) -> Exercised:
    match, rules, exercised = case.start_varied(), case.rules, Exercised()
    for command in some_moves(match, 0.1, brief=case.brief):
        table, events = table_for(match), match.take_journal().events
        status = match.view(command.seat).status
        require_same(rules.status(match.game, command.seat), status, "status() is not the status of the view.")
        require_fits(*public_screens(table, events), *private_screens(table, command.seat, events))
        _require_form_fits(table, command)
        exercised["shortcuts"] += _require_shortcuts_work(match, command)
        exercised["positions"] += 1
    table = table_for(match)
    require_fits(*public_screens(table, match.take_journal().events))
    return exercised


def _require_shortcuts_work(match: Match[Any], command: Command) -> int:
    """A shortcut on a seat's own panel must be legal for it, as far as it is filled in."""
    shortcuts = match.shortcuts(command.seat, command.prompt)
    actions = {action.key: action for ask in match.asks(command.seat).values() for action in ask.actions}
    actions |= {action.key: action for action in match.ask(command.seat, command.prompt).actions}
    for shortcut in shortcuts:
        require(shortcut.move.action in actions, f"The shortcut {shortcut.label!r} is for an action that is not open.")
        try:
            actions[shortcut.move.action].clean(shortcut.move.values)
        except Incomplete:
            continue
        except Refusal as refusal:
            require(shortcut.review or shortcut.popup, f"The shortcut {shortcut.label!r} is refused: {refusal}")
    return len(shortcuts)


def _require_form_fits(table: Table, command: Command) -> None:
    """At each stage of filling it in."""
    custom_id = CustomId(Op.FORM, table.id, command.seat, command.prompt, command.action, once=LONGEST_ONCE)
    values = list(command.values.items())
    for filled, focus in enumerate([*command.values, ""]):
        form = Form(table, custom_id, Draft(values=dict(values[:filled])))
        require_fits(form.screen("A note.", focus=focus))
    require_fits(form.warning("A note.", "A warning."))


def the_lobby_and_the_reference_fit_discord(case: Case) -> Exercised:
    table, rules = replace(table_for(case.start_varied()), status=Status.LOBBY), case.rules
    require(len(rules.primer) == 5, f"The primer must have 5 lines, and has {len(rules.primer)}.")
    screens = [lobby_card(table), reference.help_screen(table)]
    screens += [option_menu(table, name) for name in rules.options.model_fields]
    index = RulesIndex(rules, table.content)
    screens += [reference.rules_screen(rules, index, table.id, query) for query in ("", "a", "e" * 6000)]
    require_fits(*screens)
    return Exercised(screens=len(screens))
