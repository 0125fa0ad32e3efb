"""The lobby message and its menus."""

from dataclasses import replace

from bot.store.rows import Status
from bot.tables.core import catalog
from bot.tables.core.deadlines import PACES
from bot.tables.core.table import Table
from bot.ui import limits
from bot.ui.custom_id import CustomId, Op
from bot.ui.markdown import escaped, fitted
from bot.ui.posts import gms
from bot.ui.screen import Button, Item, Menu, Row, Screen, item
from rulesets.kernel import Option, Options, Pace, listed

PRESET = "preset "
"""How the value of a preset begins, in the menu of paces."""

NO_ROLE = "⟦none⟧"
MORE_OPTIONS = "⟦more⟧"


def lobby_card(table: Table) -> Screen:
    rules = table.rules
    pace = PACES.option(table.pace)
    head = f"## {escaped(rules.title)}\n" + "\n".join(f"- {escaped(line)}" for line in rules.primer)
    expected = _length(table, table.settings, table.pace)
    facts = [
        f"\n**Pace:** {pace.label} ({pace.detail.lower()}). Our estimate of the length: {escaped(expected)}.",
        f"**Options:** {escaped(' · '.join(table.settings.described()) or 'none')}",
    ]
    if table.content != catalog.default_pack(rules):
        facts.append(
            f"**Pack:** {escaped(table.content.name)}, which differs from the default. `/pack export` shows it."
        )
    people = [
        f"**GM:** {gms(table)}",
        f"**Players** ({rules.players[0]} to {rules.players[-1]}): {_players(table) or 'nobody yet'}",
    ]
    if table.status is not Status.LOBBY:
        people.append("The game has started." if table.started else "The GM closed this lobby.")
        return Screen(fitted(head, "\n".join(facts), "\n".join(people)))
    people.append("-# Press Join to play; the GM too. The pace, options, Kick, Start and Add a computer are the GM's.")
    return Screen(fitted(head, "\n".join(facts), "\n".join(people)), _controls(table))


def _players(table: Table) -> str:
    roles, names = table.rules.lobby_roles, []
    for player in table.players:
        role = roles.find(player.role) if roles else None
        names.append(escaped(f"{player.name} ({role.label})" if role else player.name))
    return listed(names)


def role_chosen(table: Table, value: str) -> Screen:
    role = table.rules.lobby_roles.find(value) if table.rules.lobby_roles else None
    choice = f"You chose: {escaped(role.label)}. {escaped(role.detail)}" if role else "You will take what is left."
    return Screen(f"✅ You are in the game. {choice}")


def _controls(table: Table) -> list[Row]:
    here = CustomId(Op.JOIN, table.id)
    rows: list[Row] = [
        [
            Button("Join", here, "success"),
            Button("Leave", here.but(Op.LEAVE)),
            Button("Start", here.but(Op.START), "primary"),
            Button("Add a computer", here.but(Op.ADD_BOT)),
        ],
        Menu("Change the pace or the length…", here.but(Op.PACE), _paces(table)),
    ]
    if roles := table.rules.lobby_roles:
        items = [*map(item, roles.options), Item(NO_ROLE, "No preference")]
        rows.insert(1, Menu(f"{roles.label}…", here.but(Op.ROLE), items))
    if items := _option_items(table):
        rows.append(Menu("Change an option…", here.but(Op.OPTION), items))
    if table.players:
        rows.append(
            Menu(
                "Kick a player…",
                here.but(Op.KICK),
                [Item(str(player.user_id), player.name) for player in table.players],
            )
        )
    return rows


def _length(table: Table, settings: Options, pace: Pace) -> str:
    rules = table.rules
    return rules.length(max(len(table.players), rules.players[0]), settings, pace)


def _paces(table: Table) -> list[Item]:
    """The game's presets, and then each pace alone."""
    defaults = table.rules.options()
    usual = defaults.described()
    presets = []
    for number, preset in enumerate(table.rules.presets):
        settings = table.rules.options_under(preset, table.settings)
        length = _length(table, settings, preset.pace)
        changes = [line for line in table.rules.options_under(preset, defaults).described() if line not in usual]
        presets.append(Option(f"{PRESET}{number}", preset.name, " · ".join([f"Our guess: {length}", *changes])))
    return [item(option) for option in (*presets[: limits.MENU_OPTIONS - len(PACES.options)], *PACES.options)]


def _option_items(table: Table) -> list[Item]:
    settings = table.settings
    options = settings.menu().options
    items = [item(option) for option in options if not settings.is_minor(option.value)]
    if len(items) < len(options):
        items.append(Item(MORE_OPTIONS, "More options…"))
    return items


def _more_options(table: Table) -> Screen:
    settings = table.settings
    minor = [option for option in settings.menu().options if settings.is_minor(option.value)]
    items = [item(replace(option, label=f"{option.label}: {settings.setting(option.value)}")) for option in minor]
    return Screen("**More options**", [Menu("Change an option…", CustomId(Op.OPTION, table.id), items)])


def option_menu(table: Table, key: str) -> Screen:
    if key == MORE_OPTIONS:
        return _more_options(table)
    option = table.settings.menu().option(key)
    now = table.settings.setting(key)
    items = [item(setting, chosen=setting.value == now) for setting in table.settings.settings(key).options]
    text = f"**{escaped(option.label)}:** {escaped(now)}\n{escaped(option.detail)}"
    if table.settings.is_text(key):
        text += f"\nTo set it, use `/game options` with `{key}=` and the text."
    rows: list[Row] = [Menu(option.label, CustomId(Op.SETTING, table.id, field=key), items)]
    if table.settings.is_minor(key):
        rows += _more_options(table).rows
    return Screen(text, rows)


def start_anyway(table: Table, warning: str) -> Screen:
    return Screen(
        f"⚠ {escaped(warning)}", [[Button("Start anyway", CustomId(Op.START, table.id, value="anyway"), "danger")]]
    )
