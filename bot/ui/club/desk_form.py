"""One of the desk's deeds as a form: a question at a time, and then its preview."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.tables.club.deeds import Deed
from bot.tables.core.table import Table
from bot.tables.gm.overrides import LONGEST_REASON
from bot.ui import limits
from bot.ui.custom_id import CustomId, Draft, Op
from bot.ui.forms.popups import Blank, PopupScreen
from bot.ui.markdown import escaped, fitted, markdown
from bot.ui.screen import Button, Item, Menu, Row, Screen, item
from rulesets.kernel import Field, Number, Refusal, Several, Values
from rulesets.kernel.display.markup import clipped, plain
from rulesets.kernel.parsing.values import whole_number
from rulesets.kernel.prompts.fields import Listed

PICK, SKIP, PAGE, BACK, CONFIRM = "pick", "skip", "page", "back", "confirm"
TYPE, REASON = "type", "reason"
"""These two open a pop-up, which comes back as `TYPED` or `REASONED`."""
TYPED, REASONED = "typed", "reasoned"

_EITHER_WAY = 12


@dataclass(frozen=True)
class DeskForm:
    """`draft.values` has what the user has chosen, in order. What leaves no choice is filled in for them."""

    table: Table
    key: str
    deed: Deed
    draft: Draft
    takes_reason: bool

    @cached_property
    def _progress(self) -> tuple[Values, list[Field], Field | None]:
        values: Values = {}
        done: list[Field] = []
        for field in self.deed.action.fields(values):
            if field.key in self.draft.values:
                given = self.draft.values[field.key]
                values[field.key] = field.blank() if given is None else field.clean(given)
            elif (only := _only_choice(field)) is not None:
                values[field.key] = only
            else:
                return values, done, field
            done.append(field)
        return values, done, None

    @property
    def values(self) -> Values:
        return self._progress[0]

    @property
    def asked(self) -> Field | None:
        return self._progress[2]

    def answered(self, picked: Sequence[str] | None) -> Draft:
        """The draft with an answer to the open question. None skips it."""
        field = self.asked
        if field is None:
            return self.draft
        value = None if picked is None else field.clean(_value(field, picked))
        return Draft(values={**self.draft.values, field.key: value}, order=self.draft.order)

    def preview(self) -> str:
        action = self.deed.action
        if action.check:
            action.check(self.values)
        return action.describe(self.values)

    def screen(self, once: str, note: str = "", page: int = 0) -> Screen:
        title = f"{note}\n**{markdown(self.deed.action.label, self.table.names)}**".strip()
        if self.asked is None:
            return self._confirmation(title, once)
        _, done, _ = self._progress
        lines = [f"{field.label}: {field.show(self.values[field.key])}" for field in done if self.values[field.key]]
        here = self._control(self.draft)
        rows, buttons = _controls(self.asked, here, page, self.table)
        if self.asked.optional:
            buttons.append(Button("Skip", here.but(field=SKIP)))
        question = f"**{markdown(self.asked.label, self.table.names)}?**"
        text = fitted(title, markdown("\n".join(lines), self.table.names), question)
        return Screen(text, [*rows, [*buttons, *self._ways_out(here)]], [(self.table.id, self.draft)])

    def popup(self, step: str) -> PopupScreen | None:
        title = clipped(plain(self.deed.action.label, self.table.names), limits.MODAL_LABEL)
        here = self._control(self.draft)
        if step == REASON:
            hint = f"Shown to the table. Up to {LONGEST_REASON} characters"
            return PopupScreen(title, here.but(field=REASONED), [Blank("text", "Reason", False, hint=hint)])
        if self.asked is None:
            return None
        label, hint = (plain(text, self.table.names) for text in (self.asked.label, self.asked.legal()))
        blank = Blank("text", clipped(label, limits.MODAL_LABEL), True, hint=hint)
        return PopupScreen(title, here.but(field=TYPED), [blank])

    def _confirmation(self, title: str, once: str) -> Screen:
        shown = Draft(
            values=self.draft.values, order=self.draft.order, seen=self.preview(), prompts=list(self.deed.prompts)
        )
        here = self._control(shown)
        body = markdown(shown.seen, self.table.names)
        if shown.order:
            body += f"\nReason: “{escaped(shown.order)}”"
        buttons = [Button("Do it", here.but(field=CONFIRM, once=once), "danger" if self.takes_reason else "primary")]
        if self.takes_reason:
            buttons.append(Button("Give a reason", here.but(field=REASON)))
        text = fitted(title, body, "-# Nothing has changed yet. The table will be told.")
        return Screen(text, [[*buttons, *self._ways_out(here)]], [(self.table.id, shown)])

    def _control(self, draft: Draft) -> CustomId:
        return CustomId(Op.DESK, self.table.id, action=self.key, draft=draft.token)

    def _ways_out(self, here: CustomId) -> list[Button]:
        cancel = Button("Cancel", CustomId(Op.DESK, self.table.id))
        return [Button("Back", here.but(field=BACK)), cancel] if self.draft.values else [cancel]


def one_step_back(draft: Draft) -> Draft:
    return Draft(values=dict(list(draft.values.items())[:-1]), order=draft.order)


def _only_choice(field: Field) -> object:
    if isinstance(field, Number) and field.low == field.high:
        return field.low
    if not isinstance(field, Listed):
        return None
    offered = field.offered()
    if not offered and not field.optional:
        barred = next((option.barred for option in field.options if option.barred), "")
        raise Refusal(f"There is nothing to choose for “{field.label}” now. {barred}".strip())
    if len(offered) != 1 or field.optional:
        return None
    return [offered[0].value] if isinstance(field, Several) else offered[0].value


def _value(field: Field, picked: Sequence[str]) -> object:
    if isinstance(field, Several):
        return list(picked)
    if isinstance(field, Number):
        number = whole_number(picked[0].strip())
        return picked[0] if number is None else number
    return picked[0]


def _controls(field: Field, here: CustomId, page: int, table: Table) -> tuple[list[Row], list[Button]]:
    placeholder = clipped(plain(field.label, table.names), limits.MENU_PLACEHOLDER)
    pick, size = here.but(field=PICK), limits.MENU_OPTIONS
    if isinstance(field, Number):
        numbers = _likely(field)
        menu = Menu(placeholder, pick, [Item(str(n), f"{n:+}" if field.low < 0 else field.show(n)) for n in numbers])
        whole = field.high - field.low < len(numbers)
        return [menu], [] if whole else [Button("Type a number", here.but(field=TYPE))]
    if not isinstance(field, Listed):
        return [], [Button("Type it", here.but(field=TYPE), "primary")]
    offered = field.offered()
    items = [item(option, table.names) for option in offered[page * size : (page + 1) * size] or offered[:size]]
    most = min(field.ceiling, len(items)) if isinstance(field, Several) else 1
    turns = (("◀ Previous", page - 1), ("Next ▶", page + 1))
    buttons = [
        Button(label, here.but(field=PAGE, value=str(to))) for label, to in turns if 0 <= to * size < len(offered)
    ]
    return [Menu(placeholder, pick, items, most=most)] if items else [], buttons


def _likely(field: Number) -> list[int]:
    if field.low < 0:
        return [n for n in range(min(field.high, _EITHER_WAY), max(field.low, -_EITHER_WAY) - 1, -1) if n]
    return list(range(field.low, min(field.high + 1, field.low + limits.MENU_OPTIONS)))
