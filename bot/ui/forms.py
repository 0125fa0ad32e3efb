"""An action being put together, one field at a time."""

from dataclasses import dataclass

from bot.tables.table import Table
from bot.ui import editors, limits
from bot.ui.address import Address, Draft, Op
from bot.ui.markdown import fitted, markdown
from bot.ui.screen import Button, Row, Screen, button, in_rows
from rulesets.kernel import Action, Amounts, Ask, Field, Refusal, Text, strong
from rulesets.kernel.fields import Listed
from rulesets.kernel.journal import ASIDE


@dataclass(frozen=True)
class Form:
    """`address` names the seat, prompt and action."""

    table: Table
    address: Address
    draft: Draft

    @property
    def ask(self) -> Ask:
        return self.table.match.ask(self.address.seat, self.address.prompt)

    @property
    def action(self) -> Action:
        return self.ask.action(self.address.action)

    def field(self, key: str) -> Field:
        for field in self.action.progress(self.draft.values)[0]:
            if field.key == key:
                return field
        raise Refusal("Things have changed since that menu was shown.")

    def sends_itself(self) -> bool:
        """A plain move goes as soon as its last field is filled. Anything that can grow waits for Send."""
        action = self.action
        fields, values = action.progress(self.draft.values)
        plain = not action.review and not any(field.optional or editors.is_collection(field) for field in fields)
        return plain and len(values) == len(fields)

    def screen(self, note: str = "", focus: str = "", page: int = 0) -> Screen:
        """`note` is markdown. The focus is the field asked for, else the first that must be filled."""
        action, names = self.action, self.table.names
        fields, values = action.progress(self.draft.values)
        draft = Draft(values=values, item=self.draft.item)
        address = self.address.but(draft=draft.token, field="", value="")
        missing = [field for field in fields if field.key not in values and not editors.is_collection(field)]
        focused = next(iter([field for field in fields if field.key == focus] or missing), None)
        settled = Draft(values=values)
        back = Button("Cancel", address.but(Op.PANEL, action="", draft=""))
        if focused is None:
            rows = self._overview(fields, draft, address, back)
        else:
            undo = [Button("Back", address.but(Op.FORM, draft=settled.token))] * (focused not in missing)
            rows = [*editors.editor(focused, draft, address, names, page), [*undo, back]]
        context = "" if self.address.prompt == ASIDE else self.ask.text
        tail = "\n".join(("", strong(action.label), *self._progress(action, fields, draft, focused)))
        text = fitted(note, markdown(context, names), markdown(tail, names))
        return Screen(text, rows, [(self.table.id, draft), (self.table.id, settled)])

    def warning(self, note: str) -> Screen:
        action, names = self.action, self.table.names
        address = self.address.but(draft=self.draft.token, field="", value="")
        buttons = [
            Button("Do it anyway", address.but(Op.CONFIRM), "danger"),
            Button("Cancel", address.but(Op.PANEL, action="", draft="")),
        ]
        move = markdown(action.describe(action.clean(self.draft.values)), names)
        return Screen(fitted(note, move, "Nothing has happened yet."), [buttons], [(self.table.id, self.draft)])

    def _overview(self, fields: list[Field], draft: Draft, address: Address, cancel: Button) -> list[Row]:
        names = self.table.names
        inline = [field for field in fields if editors.is_collection(field) and editors.fits_one_menu(field)][:2]
        menus = [row for field in inline for row in editors.editor(field, draft, address, names)]
        changers = [
            button(
                f"{field.label}…" if not draft.values.get(field.key) else f"Change: {field.label}",
                address.but(Op.TYPE if isinstance(field, Text) else Op.FORM, field=field.key),
                names,
            )
            for field in fields
            if field not in inline and (not isinstance(field, Listed) or field.offered())
        ]
        middle = in_rows(changers)[: limits.ROWS - len(menus) - 1]
        return [*menus, *middle, [Button("Send", address.but(Op.SEND), "success"), cancel]]

    @staticmethod
    def _progress(action: Action, fields: list[Field], draft: Draft, focused: Field | None) -> list[str]:
        if focused is None and action.summary:
            try:
                return [action.describe(action.clean(draft.values))]
            except Refusal:
                pass
        lines = [
            f"{field.label}: {field.show(draft.values[field.key])}"
            for field in fields
            if draft.values.get(field.key, field.blank()) != field.blank()
        ]
        if focused is None:
            return lines or ["Choose below, then press Send."]
        asked = focused.counter(draft.item) if isinstance(focused, Amounts) and draft.item else focused
        return [*lines, f"→ {asked.label}?"]
