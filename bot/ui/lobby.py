"""The lobby message and its menus."""

from dataclasses import replace

from bot.store.rows import Status
from bot.tables.core import catalog
from bot.tables.core.deadlines import PACES, USUAL_LENGTHS
from bot.tables.core.durations import DAY, MINUTE, spelled
from bot.tables.core.table import Table
from bot.ui import limits
from bot.ui.custom_id import CustomId, Op
from bot.ui.markdown import escaped, fitted
from bot.ui.posts import gms
from bot.ui.screen import Button, Item, Menu, Row, Screen, item
from rulesets.kernel import Option, Options, Pace, counted, listed

PRESET = "preset "
"""How the value of a preset begins, in the menu of paces."""

NO_ROLE = "⟦none⟧"
MORE_OPTIONS = "⟦more⟧"
SIDES_ARE_READABLE = "Anyone who can manage this server's threads can read a side's private thread."
STARTS, BANK, SELF_RUN, UNKICK = "starts", "bank", "self-run", "unkick"

_LIVE_BANKS = (5 * MINUTE, 15 * MINUTE, 30 * MINUTE)
_POST_BANKS = (DAY, 3 * DAY, 7 * DAY)


def lobby_card(table: Table) -> Screen:
    rules = table.rules
    head = f"## {escaped(rules.title)}\n" + "\n".join(f"- {escaped(line)}" for line in rules.primer)
    expected = _length(table, table.settings, table.pace)
    at_usual = f", at {PACES.option(table.pace).detail}" if table.move_seconds else ""
    facts = [
        f"\n**Pace:** {pace_in_words(table)}. Our estimate of the length{at_usual}: {escaped(expected)}.",
        f"**Options:** {escaped(' · '.join(table.settings.described()) or 'none')}",
    ]
    if table.content != catalog.default_pack(rules):
        facts.append(
            f"**Pack:** {escaped(table.content.name)}, which differs from the default. `/pack export` shows it."
        )
    if table.parent_id and rules.lobby_roles and rules.lobby_roles.sides:
        facts.append(
            f"**Sides:** a side of several people gets a private thread, if I may make one. {SIDES_ARE_READABLE}"
        )
    steps_down = ", until the start. Then the players vote instead" if table.self_run and not table.started else ""
    people = [
        f"**GM:** {gms(table)}{steps_down}",
        f"**Players** ({rules.players[0]} to {rules.players[-1]}): {_players(table) or 'nobody yet'}",
    ]
    if table.status is not Status.LOBBY:
        people.append("The game has started." if table.started else _why_closed(table))
        return Screen(fitted(head, "\n".join(facts), "\n".join(people)))
    people.append(f"**Next:** {_next_step(table)}")
    people.append(
        "-# Press Join to play; the GM too. The pace, options, Kick, Start, computers and More… are the GM's."
    )
    return Screen(fitted(head, "\n".join(facts), "\n".join(people)), _controls(table))


def pace_in_words(table: Table) -> str:
    banked = table.bank_seconds and table.timing.timed
    return table.timing.described + (f", and a time bank of {spelled(table.bank_seconds)} each" if banked else "")


def _why_closed(table: Table) -> str:
    return "This lobby was idle, and has been closed." if table.put_away else "The GM closed this lobby."


def _next_step(table: Table) -> str:
    short = (table.starts_with or table.rules.players[0]) - len(table.players)
    if short <= 0:
        return "the GM presses Start."
    then = "it starts by itself" if table.starts_with else "the GM can start"
    return f"{counted(short, 'more player')} to join, and then {then}."


def setup_menu(table: Table, kicked: int, note: str = "") -> Screen:
    """The GM's settings that the lobby has no room for."""
    here = CustomId(Op.SETUP, table.id)
    starts = [Item("0", "Start when I press Start", chosen=not table.starts_with)]
    starts += [
        Item(str(n), f"Start by itself with {n} players", chosen=n == table.starts_with) for n in table.rules.players
    ]
    sizes = sorted({0, table.bank_seconds, *(_LIVE_BANKS if table.pace is Pace.LIVE else _POST_BANKS)})
    banks = [
        Item(
            str(size),
            f"A time bank of {spelled(size)} each" if size else "No time bank",
            chosen=size == table.bank_seconds,
        )
        for size in sizes
    ]
    roles = [
        Item("no", "I am the GM", chosen=not table.self_run),
        Item("yes", "No GM: the players vote instead", chosen=table.self_run),
    ]
    rows: list[Row] = [
        Menu("When to start", here.but(field=STARTS), starts[: limits.MENU_OPTIONS]),
        Menu("Time bank", here.but(field=BANK), banks),
        Menu("Who runs the game", here.but(field=SELF_RUN), roles),
    ]
    if kicked:
        rows.append([Button(f"Let {counted(kicked, 'kicked player')} back in", here.but(field=UNKICK))])
    text = (
        "**More settings**\nA player who runs out of time draws on their time bank before they get the default. "
        "`/game pace` takes any time for a move, such as `48h`, and any bank."
    )
    return Screen(f"{note}\n{text}".strip(), rows)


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
            Button("More…", here.but(Op.SETUP)),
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
    paces = [*PACES.options, *USUAL_LENGTHS]
    return [item(option) for option in (*presets[: limits.MENU_OPTIONS - len(paces)], *paces)]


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
