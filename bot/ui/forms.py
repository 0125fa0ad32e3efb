"""An action being put together, one field at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.tables.core.table import Table
from bot.ui import field_controls, limits
from bot.ui.custom_id import CustomId, Draft, Op
from bot.ui.markdown import fitted, markdown, relative
from bot.ui.screen import Button, Row, Screen, button, in_rows
from rulesets.kernel import Action, Amounts, Ask, Field, Move, Refusal, Scene, Text, strong
from rulesets.kernel.display.blocks import lines_of
from rulesets.kernel.engine.journal import ASIDE
from rulesets.kernel.prompts.fields import Listed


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

    def has_changed(self) -> bool:
        return bool(self.draft.seen) and self.draft.seen != self.wording()

    def sends_itself(self) -> bool:
        """A move goes as soon as its last field is filled, unless there may be more to add."""
        fields, values = self.action.progress(self.draft.values)
        open_ended = any(field.optional for field in fields) or any(map(field_controls.is_collection, fields[-1:]))
        return not self.action.review and not open_ended and len(values) == len(fields)

    def screen(self, note: str = "", focus: str = "", page: int = 0) -> Screen:
        """`note` is markdown. The focus is the field asked for, else the first that must be filled."""
        action = self.action
        names = self.table.names
        fields, values = action.progress(self.draft.values)
        draft = Draft(values=values, item=self.draft.item, seen=self.wording())
        settled = Draft(values=values)
        custom_id = self.custom_id.but(draft=draft.token, field="", value="")
        missing = [field for field in fields if field.key not in values and not field_controls.is_collection(field)]
        wanted = [field for field in fields if field.key == focus] or missing
        focused = wanted[0] if wanted else None
        inline = [
            field for field in fields if field_controls.is_collection(field) and field_controls.fits_one_menu(field)
        ]
        inline = inline[:2] if all(field.optional for field in inline) else inline[-2:]
        menus = [row for field in inline for row in field_controls.editor(field, settled, custom_id, names)]
        if focused is None:
            rows = [
                *menus,
                *self._overview([field for field in fields if field not in inline], draft, custom_id, len(menus)),
            ]
        elif focused in missing:
            # Lists that came earlier stay open, so that more can be added before going on.
            rows = [*menus, *field_controls.editor(focused, draft, custom_id, names, page), self._ways_out]
        else:
            back = Button("Back", custom_id.but(Op.FORM, draft=settled.token))
            rows = [*field_controls.editor(focused, draft, custom_id, names, page), [back, *self._ways_out]]
        context = "" if self.custom_id.prompt == ASIDE else "\n".join((self.ask.text, *lines_of(self.ask.blocks)))
        progress = markdown("\n".join(self._progress(action, fields, draft, focused)), names)
        due = self.table.due(self.custom_id.prompt)
        unsent = "-# Not sent yet: press Send when ready." if focused is None else "-# Not sent yet."
        if due:
            unsent += f" Due {relative(due)}."
        head = f"{note}\n### {markdown(action.label, names)}".strip()
        text = fitted(head, markdown(context, names), progress, limits.CONTENT - len(unsent) - 1)
        drafts = [(self.table.id, draft), (self.table.id, settled)]
        return Screen(text, rows, drafts, foot=unsent, drawing=self._pictures)

    def warning(self, note: str, warning: str) -> Screen:
        draft = Draft(values=self.draft.values, seen=self.wording(), warning=warning)
        custom_id = self.custom_id.but(draft=draft.token, field="", value="")
        buttons = [Button("Do it anyway", custom_id.but(Op.CONFIRM), "danger"), self._cancel]
        move = markdown(draft.seen, self.table.names)
        text = fitted(note, move, "Nothing has happened yet.")
        return Screen(text, [buttons], [(self.table.id, draft)], drawing=self._pictures)

    def _pictures(self) -> Sequence[Scene]:
        draft = Move(action=self.custom_id.action, values=self.draft.values)
        return self.table.match.pictures_for(self.custom_id.seat, self.custom_id.prompt, draft)

    @property
    def _ways_out(self) -> list[Button]:
        """The board and the hand open beside the form, so looking loses nothing."""
        game = self.table.id
        return [self._cancel, Button("Board", CustomId(Op.BOARD, game)), Button("My cards", CustomId(Op.HAND, game))]

    @property
    def _cancel(self) -> Button:
        return Button("Cancel", self.custom_id.but(Op.PANEL, action="", draft="", field="", value=""))

    def _overview(self, fields: list[Field], draft: Draft, custom_id: CustomId, rows_used: int) -> list[Row]:
        names = self.table.names
        changers = [
            button(
                f"{field.label}…" if not draft.values.get(field.key) else f"Change: {field.label}",
                custom_id.but(Op.TYPE if isinstance(field, Text) else Op.FORM, field=field.key),
                names,
            )
            for field in fields
            if not isinstance(field, Listed) or field.offered()
        ]
        middle = in_rows(changers[-limits.BUTTONS_PER_ROW * (limits.ROWS - rows_used - 1) :])
        return [*middle, [Button("Send", custom_id.but(Op.SEND), "success"), *self._ways_out]]

    @staticmethod
    def _progress(action: Action, fields: list[Field], draft: Draft, focused: Field | None) -> list[str]:
        if focused is None and action.summary and draft.seen:
            return [draft.seen]
        lines = [
            f"{field.label}: {field.show(draft.values[field.key])}"
            for field in fields
            if draft.values.get(field.key, field.blank()) != field.blank()
        ]
        if focused is None:
            return lines or ["Choose below."]
        asked = focused.counter(draft.item) if isinstance(focused, Amounts) and draft.item else focused
        return [*lines, strong(f"→ {asked.label}?")]
