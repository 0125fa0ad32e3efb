"""A message with its controls, as plain data."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Literal

from bot.ui import limits
from bot.ui.custom_id import CustomId, Draft
from bot.ui.markdown import label_text
from rulesets.kernel import Icon, Option, Scene
from rulesets.kernel.display.markup import Names, clipped

Style = Literal["primary", "secondary", "success", "danger"]


@dataclass(frozen=True)
class Button:
    label: str
    custom_id: CustomId
    style: Style = "secondary"
    icon: Icon | None = None
    disabled: bool = False


@dataclass(frozen=True)
class Item:
    value: str
    label: str
    detail: str = ""
    chosen: bool = False
    icon: Icon | None = None


@dataclass(frozen=True)
class Menu:
    placeholder: str
    custom_id: CustomId
    items: Sequence[Item]
    least: int = 1
    most: int = 1


Row = Sequence[Button] | Menu


@dataclass(frozen=True)
class Screen:
    """`drafts` are those its controls refer to, by game. They must be stored before it is shown."""

    text: str
    rows: Sequence[Row] = ()
    drafts: Sequence[tuple[int, Draft]] = ()
    files: Sequence[tuple[str, bytes]] = ()
    _: KW_ONLY
    foot: str = ""
    """Small print, which goes under the controls where it can. With `text`, it fits one plain message."""
    drawing: Callable[[], Sequence[Scene]] | None = field(default=None, compare=False)
    """Builds its pictures, off the event loop, after the rest has been shown. The text must do without them."""
    picture_first: bool = False
    is_panel: bool = False
    """Its picture follows a move as it is put together, so is drawn smaller, to come sooner."""
    resumed_by: CustomId | None = None
    """For a half-filled form, the control that opens it again."""
    typed_to: CustomId | None = None
    """The control that a typed answer presses: "yes" for one that sends, or a value for one that asks for it."""

    @property
    def needs_layout(self) -> bool:
        """Whether it has more rows than a plain message can hold."""
        return len(self.rows) > limits.ROWS

    @property
    def whole_text(self) -> str:
        return f"{self.text}\n{self.foot}" if self.foot else self.text


def button(label: str, custom_id: CustomId, names: Names = (), style: Style = "secondary") -> Button:
    return Button(clipped(label_text(label, names), limits.BUTTON_LABEL), custom_id, style)


def option_button(option: Option, custom_id: CustomId, names: Names) -> Button:
    return replace(button(option.label, custom_id.but(value=option.value), names, "primary"), icon=option.icon)


def item(option: Option, names: Names = (), *, chosen: bool = False, prefix: str = "") -> Item:
    label, detail = (
        clipped(label_text(text, names), limits.MENU_TEXT) for text in (prefix + option.label, option.detail)
    )
    return Item(option.value, label, detail, chosen, option.icon)


def size_of(rows: Sequence[Row]) -> int:
    """In components, of which a row is one itself."""
    return sum(2 if isinstance(row, Menu) else 1 + len(row) for row in rows)


def in_rows(buttons: Sequence[Button]) -> list[Row]:
    size = limits.BUTTONS_PER_ROW
    return [buttons[start : start + size] for start in range(0, len(buttons), size)]


def page_buttons(custom_id: CustomId, page: int, pages: int) -> list[Button]:
    steps = (("◀ Previous", page - 1), ("Next ▶", page + 1))
    return [Button(label, custom_id.but(value=str(to))) for label, to in steps if 0 <= to < pages]
