"""An action being put together, one field at a time."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from bot.tables.core.table import Table
from bot.ui import limits
from bot.ui.custom_id import CustomId, Draft, Op
from bot.ui.forms import field_controls, steppers
from bot.ui.markdown import fitted, markdown, relative
from bot.ui.screen import Button, Row, Screen, button, in_rows, size_of
from rulesets.kernel import Action, Amounts, Ask, Choice, Field, Move, Number, Refusal, Scene, Text, Values, strong
from rulesets.kernel.display.blocks import lines_of
from rulesets.kernel.engine.journal import AHEAD, ASIDE
from rulesets.kernel.prompts.fields import Listed

FINISH, CANCEL = "finish", "cancel"
"""The `value` of the control that sends and finishes, and of the one that drops the draft."""


@dataclass(frozen=True)
class Form:
    """`custom_id` names the seat, prompt and action."""

    table: Table
    custom_id: CustomId
    draft: Draft

    @cached_property
    def ask(self) -> Ask:
        return self.table.match.ask(self.custom_id.seat, self.custom_id.prompt)

    @property
    def action(self) -> Action:
        return self.ask.action(self.custom_id.action)

    def field(self, key: str) -> Field:
        for field in self.action.progress(self.draft.values)[0]:
            if field.key == key:
                return field
        raise Refusal("Things have changed since that menu was shown.")

    def wording(self) -> str:
        """The move in words, or nothing if it is not yet whole."""
        try:
            return self.action.describe(self.action.clean(self.action.progress(self.draft.values)[1]))
        except Refusal:
            return ""

    def objection(self) -> Refusal | None:
        """Why a value of the draft is not legal, and so is left out of the form."""
        for field in self.action.progress(self.draft.values)[0]:
            if self.draft.values.get(field.key) is not None:
                try:
                    field.unfinished(self.draft.values[field.key])
                except Refusal as refusal:
                    return refusal
        return None

    def require_popup(self) -> None:
        """A pop-up that did not open may have a reason to give."""
        if self.action.guide.popup:
            self.action.guide.popup(self.draft.values)

    def has_changed(self) -> bool:
        return bool(self.draft.seen) and self.draft.seen != self.wording()

    def sends_itself(self) -> bool:
        """A move goes as soon as its last field is filled, unless there may be more to add."""
        fields, values = self.action.progress(self.draft.values)
        open_ended = any(field.optional for field in fields) or any(map(field_controls.is_collection, fields[-1:]))
        return not self.action.review and not open_ended and len(values) == len(fields)

    def with_forced_values(self) -> Self:
        """With each next field filled that has only one legal value, since asking for it would decide nothing."""
        values = self.draft.values
        while True:
            fields, legal = self.action.progress(values)
            only = _only_value(fields[-1]) if len(legal) < len(fields) else None
            if only is None:
                return self._with(values)
            values = {**values, fields[-1].key: only}

    def with_likely_values(self) -> Self:
        """With the game's guesses for what the player has not given."""
        fill = self.action.guide.fill
        if fill is None:
            return self
        fields, legal = self.action.progress(self.draft.values)
        given = {
            field.key: legal[field.key] for field in fields if legal.get(field.key, field.blank()) != field.blank()
        }
        return self._with({**self.draft.values, **fill(given), **given})

    def with_next_value(self) -> Self:
        """With the game's guess for a `Choice` that the amounts so far have called for. No amount is touched."""
        fields, legal = self.action.progress(self.draft.values)
        if len(legal) == len(fields) or not isinstance(fields[-1], Choice) or self.action.guide.fill is None:
            return self
        key = fields[-1].key
        guess = self.action.guide.fill(legal).get(key)
        if guess is None:
            return self
        return replace(self, draft=self.draft.model_copy(update={"values": {**self.draft.values, key: guess}}))

    def screen(self, note: str = "", focus: str = "", page: int = 0) -> Screen:
        """`note` is markdown. The focus is the field asked for, else the first that must be filled."""
        action, names = self.action, self.table.names
        fields, values = action.progress(self.draft.values)
        settled = self.draft.with_values(values)
        draft = self.draft.with_values(values, item=self.draft.item, seen=self.wording())
        missing = _missing(fields, values)
        wanted = [field for field in fields if field.key == focus] or missing
        focused = wanted[0] if wanted else None
        stepping = focused if focused and steppers.suits(focused) and not draft.item else None
        custom_id = self.custom_id.but(draft=draft.token, field="", value="")
        if focused is None or stepping:
            focused = None
            rows = self._overview(fields, draft, custom_id, stepping)
        elif focused in missing:
            # Lists that came earlier stay open, so that more can be added before going on.
            menus = self._menus(_inline(fields), settled, custom_id)
            asking = field_controls.editor(focused, draft, custom_id, names, page)
            # If the answers so far leave nothing to choose, the way on is to change one of them.
            changers = [self._changer(field, draft, custom_id) for field in fields if field.key in values]
            rows = [*(asking or in_rows(changers[-limits.BUTTONS_PER_ROW :])), *menus, self._ways_out]
        else:
            back = Button("Back", custom_id.but(Op.FORM, draft=settled.token))
            rows = [*field_controls.editor(focused, draft, custom_id, names, page), [back, *self._ways_out]]
        context = "" if self.custom_id.prompt == ASIDE else "\n".join((self.ask.text, *lines_of(self.ask.blocks)))
        progress = markdown("\n".join(self._progress(action, fields, draft, focused)), names)
        unsent = "-# Not sent yet." if focused or missing else f"-# Not sent yet: press {self._send_label} when ready."
        if due := self.table.due(self.custom_id.prompt):
            unsent += f" Due {relative(due)}."
        head = f"{note}\n### {markdown(action.label, names)}".strip()
        text = fitted(head, markdown(context, names), progress, limits.CONTENT - len(unsent) - 1)
        drafts = [(self.table.id, draft), (self.table.id, settled)]
        resumed_by = custom_id.but(Op.FORM, draft=settled.token, once="") if any(values.values()) else None
        typed_to = None
        if focused and focused in missing and not draft.item:
            typed_to = custom_id.but(Op.VALUE, field=focused.key)
        elif focused is None and draft.seen and any(values.values()):
            typed_to = custom_id.but(Op.SEND)
        return Screen(
            text,
            rows,
            drafts,
            foot=unsent,
            drawing=self.pictures,
            is_panel=True,
            resumed_by=resumed_by,
            typed_to=typed_to,
        )

    def last_look(self) -> Screen:
        """A whole move with no controls for its fields, so that Send is near."""
        draft = self.draft.with_values(self.draft.values, seen=self.wording())
        custom_id = self.custom_id.but(draft=draft.token, field="", value="")
        change = Button("Change", custom_id.but(Op.FORM))
        send, *others = self._sending(draft, custom_id)
        head = f"### {markdown(self.action.label, self.table.names)}"
        text = fitted(head, markdown(draft.seen, self.table.names), f"-# Not sent yet: press {self._send_label}.")
        resumed_by = custom_id.but(Op.FORM, once="")
        rows = in_rows([send, change, *others])
        drafts = [(self.table.id, draft)]
        return Screen(
            text, rows, drafts, drawing=self.pictures, is_panel=True, resumed_by=resumed_by, typed_to=send.custom_id
        )

    def warning(self, note: str, warning: str) -> Screen:
        draft = self.draft.with_values(self.draft.values, seen=self.wording(), warning=warning)
        custom_id = self.custom_id.but(draft=draft.token, field="", value="")
        buttons = [Button("Do it anyway", custom_id.but(Op.CONFIRM), "danger"), self._cancel]
        move = markdown(draft.seen, self.table.names)
        text = fitted(note, move, "Nothing has happened yet.")
        return Screen(
            text,
            [buttons],
            [(self.table.id, draft)],
            drawing=self.pictures,
            is_panel=True,
            typed_to=buttons[0].custom_id,
        )

    def _with(self, values: Values) -> Self:
        return self if values == self.draft.values else replace(self, draft=self.draft.with_values(values))

    def pictures(self) -> Sequence[Scene]:
        draft = Move(action=self.custom_id.action, values=self.draft.values)
        return self.table.match.pictures_for(self.custom_id.seat, self.custom_id.prompt, draft)

    @property
    def _ways_out(self) -> list[Button]:
        """The board and the hand open beside the form, so looking loses nothing."""
        game = self.table.id
        return [self._cancel, Button("Board", CustomId(Op.BOARD, game)), Button("My cards", CustomId(Op.HAND, game))]

    @property
    def _send_label(self) -> str:
        return "Keep as my plan" if self.custom_id.prompt == AHEAD else "Send"

    @property
    def _cancel(self) -> Button:
        return Button("Cancel", self.custom_id.but(Op.PANEL, action="", draft="", field="", value=CANCEL))

    def _menus(self, fields: Sequence[Field], draft: Draft, custom_id: CustomId) -> list[Row]:
        return [row for field in fields for row in field_controls.editor(field, draft, custom_id, self.table.names)]

    def _overview(self, fields: list[Field], draft: Draft, custom_id: CustomId, stepping: Field | None) -> list[Row]:
        """One list of amounts has steppers. Other lists are menus, and the other fields are a button each."""
        counted = [field for field in fields if isinstance(field, Amounts) and steppers.suits(field)]
        unfilled = [field for field in counted if not field.optional and not draft.values.get(field.key)]
        stepped = next(iter([field for field in counted if field is stepping] or unfilled or counted), None)
        inline = [field for field in _inline(fields) if field not in counted]
        menus = self._menus(inline, draft.with_values(draft.values), custom_id)
        others = [field for field in fields if field is not stepped and field not in inline]
        changers = [self._changer(field, draft, custom_id) for field in others if _has_a_choice(field, draft)]
        if stepped and stepped.offer_all:
            changers.append(steppers.all_button(stepped, custom_id))
        below = [*menus, *in_rows(changers[-2 * limits.BUTTONS_PER_ROW :]), self._sending(draft, custom_id)]
        if stepped is None:
            return below
        return [*steppers.rows(stepped, draft, custom_id, self.table.names, limits.CONTROLS - size_of(below)), *below]

    def _changer(self, field: Field, draft: Draft, custom_id: CustomId) -> Button:
        label = f"Change: {field.label}" if draft.values.get(field.key) else f"{field.label}…"
        op = Op.TYPE if isinstance(field, Text) else Op.FORM
        return button(label, custom_id.but(op, field=field.key), self.table.names)

    def _sending(self, draft: Draft, custom_id: CustomId) -> list[Button]:
        if _missing(*self.action.progress(draft.values)):
            return [Button("Next", custom_id.but(Op.SEND), "success"), *self._ways_out]
        buttons = [Button(self._send_label, custom_id.but(Op.SEND), "success")]
        if (finish := self.action.guide.finish) and not draft.then and custom_id.prompt != AHEAD:
            buttons.append(button(finish.label, custom_id.but(Op.SEND, value=FINISH), self.table.names, "success"))
        return [*buttons, *self._ways_out]

    @staticmethod
    def _progress(action: Action, fields: list[Field], draft: Draft, focused: Field | None) -> list[str]:
        lines = [
            f"{field.label}: {field.show(draft.values[field.key])}"
            for field in fields
            if draft.values.get(field.key, field.blank()) != field.blank()
        ]
        if focused is None and action.summary and draft.seen:
            lines = [draft.seen]
        if action.guide.total and (total := action.guide.total(draft.values)):
            lines.append(strong(total))
        if focused is None:
            return lines or ["Choose below."]
        asked = focused.counter(draft.item) if isinstance(focused, Amounts) and draft.item else focused
        return [*lines, strong(f"→ {asked.label}?")]


def _missing(fields: Sequence[Field], values: Values) -> list[Field]:
    """The questions that are still to be answered. A list may be empty, so it is never one of them."""
    return [field for field in fields if field.key not in values and not field_controls.is_collection(field)]


def _inline(fields: Sequence[Field]) -> list[Field]:
    """The lists that are shown as menus. There is room for two."""
    lists = [field for field in fields if field_controls.is_collection(field) and field_controls.fits_one_menu(field)]
    return lists[:2] if all(field.optional for field in lists) else lists[-2:]


def _has_a_choice(field: Field, draft: Draft) -> bool:
    if isinstance(field, Listed) and not field.offered():
        return False
    only = _only_value(field)
    return only is None or field.optional or draft.values.get(field.key) != only


def _only_value(field: Field) -> object:
    if isinstance(field, Number) and field.low == field.high:
        return field.low
    if isinstance(field, Choice) and len(offered := field.offered()) == 1:
        return offered[0].value
    return None
