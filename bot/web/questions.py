"""What a seat may do now, and which things on the table lead to each move."""

from collections.abc import Iterator, Sequence

from bot.store.rows import Status
from bot.tables.core.table import Table
from bot.ui.custom_id import CustomId, Draft, Op
from bot.ui.forms.form import Form
from bot.ui.shortcuts import actions_covered, token_of
from bot.web.forms import Json, form_json, name_of, settled, target_of
from rulesets.kernel import Action, Amounts, Ask, Choice, Field, Refusal, Seat, Several, Shortcut
from rulesets.kernel.display.blocks import lines_of
from rulesets.kernel.engine.journal import AHEAD, ASIDE
from rulesets.kernel.prompts.fields import Listed

_ORDER = ("awaited", "answered", "ahead", "aside")


def questions_for(table: Table, seats: Sequence[Seat]) -> list[Json]:
    """The most pressing comes first."""
    if table.status is not Status.RUNNING:
        return []
    playing = [seat for seat in seats if seat not in table.match.game.conceded]
    found = [question for seat in playing for question in _of_seat(table, seat)]
    return sorted(found, key=lambda question: _ORDER.index(question["kind"]))


def _of_seat(table: Table, seat: Seat) -> Iterator[Json]:
    match = table.match
    titles = {prompt.id: prompt.title for prompt in match.prompts()}
    for prompt, ask in match.asks(seat).items():
        question = _question(table, seat, prompt, ask, match.shortcuts(seat, prompt))
        if prompt == ASIDE:
            yield question | {"kind": "aside", "title": "other things you can do"}
            continue
        taught = match.taught(seat, prompt)
        yield question | {
            "kind": "awaited" if match.awaits(seat, prompt) else "answered",
            "title": titles[prompt],
            "hint": match.hint(seat, prompt),
            "taught": bool(taught and taught.command),
            "answer": _answer(table, seat, prompt, ask),
            "silence": ask.describe(ask.default) if ask.default and table.due(prompt) else "",
            "suggests": seat in match.game.learners and table.rules.agent is not None,
        }
    if coming := match.coming(seat):
        # Most players never plan, and it would cost each update more than all the rest. `plan_for` has the whole.
        yield _question(table, seat, AHEAD, Ask("", (), None), ()) | {"kind": "ahead", "title": coming}


def plan_for(table: Table, seat: Seat) -> Json:
    """The question that a seat will be asked next."""
    match = table.match
    question = _question(table, seat, AHEAD, match.ask(seat, AHEAD), match.shortcuts(seat, AHEAD))
    return question | {"kind": "ahead", "title": match.coming(seat)}


def _question(table: Table, seat: Seat, prompt: int, ask: Ask, shortcuts: Sequence[Shortcut]) -> Json:
    covered = actions_covered(ask, shortcuts)
    actions = [action for action in ask.actions if not action.unlisted]
    begun = {action.key for action in actions} | {shortcut.move.action for shortcut in shortcuts}
    firsts = {action.key: next(action.fields({}), None) for action in ask.actions if action.key in begun}
    distinct = {token_of(shortcut): shortcut for shortcut in shortcuts}
    return {
        "seat": seat,
        "prompt": prompt,
        "era": table.era(seat),
        "text": "\n".join((ask.text, *lines_of(ask.blocks))),
        "due": table.due(prompt),
        "hint": "",
        "taught": False,
        "answer": "",
        "silence": "",
        "suggests": False,
        "example": next((action.example for action in ask.actions if action.example), ""),
        "orders": list(ask.orders),
        "lead": _laid_out(table, seat, prompt, _lead(actions, covered | _in_menus(actions, shortcuts))),
        "shortcuts": [_shortcut(token, ready, firsts.get(ready.move.action)) for token, ready in distinct.items()],
        "actions": [_action(action, firsts[action.key], covered=action.key in covered) for action in actions],
    }


def _answer(table: Table, seat: Seat, prompt: int, ask: Ask) -> str:
    given = table.match.given(seat, prompt)
    try:
        return ask.describe(given) if given else ""
    except Refusal:
        return "an answer that relied on something that the GM has since changed"


def _in_menus(actions: Sequence[Action], shortcuts: Sequence[Shortcut]) -> set[str]:
    """Those whose best choices the game has picked out, which a form of every choice would only bury."""
    listed = {shortcut.move.action for shortcut in shortcuts if shortcut.menu}
    return {action.key for action in actions if action.key in listed and not action.guide.finish}


def _lead(actions: Sequence[Action], covered: set[str]) -> Action | None:
    """The action whose form is laid out at once, since choosing it would decide nothing."""
    if not actions or not actions[0].form:
        return None
    first, *others = actions
    if first.key in covered or first.guide.covered:
        return None
    is_alone = not any(action.form and not action.standing for action in others)
    return first if is_alone or first.bare or first.guide.laid_out or first.guide.finish else None


def _laid_out(table: Table, seat: Seat, prompt: int, action: Action | None) -> Json | None:
    """It starts from the answer that the seat has given, if any."""
    if action is None or prompt == ASIDE:
        return None
    given = table.match.given(seat, prompt)
    values = given.values if given and given.action == action.key else action.prefill
    form = Form(table, CustomId(Op.FORM, table.id, seat, prompt, action.key), Draft(values=values))
    return form_json(settled(form, guess=given is None))


def _action(action: Action, field: Field | None, *, covered: bool) -> Json:
    """`field` is its first."""
    targets = []
    if isinstance(field, Listed):
        for option in field.offered():
            values = {field.key: _just(field, option.value)}
            targets.append({"ref": target_of(option), "label": option.label, "values": values})
    return {
        "key": action.key,
        "label": action.label,
        "standing": action.standing,
        "covered": covered or action.guide.covered,
        "plain": field is None and not action.review,
        "targets": targets,
    }


def _just(field: Listed, value: str) -> object:
    if isinstance(field, Amounts):
        return {value: 1}
    return [value] if isinstance(field, Several) else value


def _shortcut(token: str, shortcut: Shortcut, field: Field | None) -> Json:
    """`field` is the first of its action."""
    options = field.options if isinstance(field, Choice) else ()
    chosen = [option for option in options if field and option.value == shortcut.move.values.get(field.key)]
    return {
        "token": token,
        "action": shortcut.move.action,
        "label": shortcut.label,
        "detail": shortcut.detail,
        "menu": shortcut.menu,
        "icon": shortcut.icon.name if shortcut.icon else "",
        "review": shortcut.review or shortcut.popup,
        "ref": name_of(shortcut.ref) or next(map(target_of, chosen), ""),
    }
