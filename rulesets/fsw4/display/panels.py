"""The panels that go under a map: orders, odds, prices, forces and losses."""

from collections import Counter
from collections.abc import Mapping, Sequence

from rulesets.fsw4.content import insignia
from rulesets.fsw4.content.factions import Faction
from rulesets.fsw4.content.rows import CRUISER, FORTRESS, LOADED, Unit
from rulesets.fsw4.display import tokens
from rulesets.fsw4.display.overlay import Force
from rulesets.fsw4.pieces import Loss
from rulesets.fsw4.rules.dice import Die
from rulesets.fsw4.rules.engagement import Engagement
from rulesets.fsw4.rules.position import Position
from rulesets.fsw4.state import Fsw4
from rulesets.kernel import Ref, draw, theme

_MOST_PRICES = 16
_MOST_FORCES = 6
_TILE = (draw.INNER - 6) / 4


def more(count: int, what: str = "more") -> draw.Part:
    """The last line of a list that has been cut short, if it has."""
    return draw.text(f"and {count} {what}", 11, theme.QUIET) if count > 0 else draw.space()


def headline(number: str, colour: str, lines: Sequence[str], width: float) -> draw.Part:
    """The number that decides, with what it means and then any footnotes."""
    meaning, *notes = lines
    parts = [draw.text(number, 32, colour, 900), draw.text(tokens.shortened(meaning, width, 12), 12, weight=700)]
    parts += [draw.paragraph(note, width, 11, theme.QUIET, align="centre") for note in notes]
    return draw.slot(draw.column(parts, align="centre"), width)


def dice_row(game: Fsw4, fight: Engagement, attack: Sequence[Die], defence: Sequence[Die]) -> draw.Part:
    """Each side's dice, and between them a bar that is shared out by the odds."""
    ours, theirs = game.colour(fight.attacker.commanding), game.colour(fight.defender.commanding)
    left = draw.row([draw.caption("Dice"), draw.space(2), *(tokens.die(thrown, ours) for thrown in attack)], 1)
    right = draw.row([tokens.die(thrown, theirs) for thrown in defence], 1)
    chance = fight.chance()
    bar = draw.bar([(chance, ours), (1 - chance, theirs)], 1, draw.INNER - left.width - right.width - 16, 8)
    return draw.row([left, bar, right], 8)


def aim(fight: Engagement) -> str:
    verb = "clear" if fight.attack.kind == "bombardment" else "take"
    return f"to {verb} {fight.attack.target}"


def for_sale(position: Position) -> list[Unit]:
    """Ships, troops and then installations, the dearest of each first."""
    units = [unit for unit in position.game.pack.unit.values() if unit.built_by(position.faction)]
    return sorted(
        units, key=lambda unit: (unit.name == LOADED, unit.kind != "ship", unit.kind != "surface", -unit.cost)
    )


def price_list(position: Position, money: int | None = None, chosen: Mapping[str, int] | None = None) -> draw.Part:
    """What a faction can build. What it has no piece or no `money` for is grey, and what it has `chosen` is lit."""
    spare = position.spare()
    spare[LOADED] = min(spare[CRUISER], spare[FORTRESS])
    units = for_sale(position)
    tiles = []
    for unit in units[:_MOST_PRICES]:
        count = (chosen or {}).get(unit.name, 0)
        able = spare[unit.name] > 0 and (money is None or unit.cost <= money)
        colour = position.game.colour(position.faction) if able or count else tokens.NEUTRAL
        tiles.append(_price(unit, colour, max(0, spare[unit.name]), count))
    return draw.column([draw.flow(tiles, draw.INNER, (2, 2)), more(len(units) - _MOST_PRICES)], 2)


def _price(unit: Unit, colour: str, left: int, chosen: int) -> draw.Part:
    inside, able = _TILE - 8, colour != tokens.NEUTRAL
    ink = theme.TEXT if able else theme.QUIET
    price = draw.text(f"${unit.cost}", 13, theme.GOLD if able else theme.QUIET, 900)
    stock = draw.text(f"+{chosen}", 13, theme.AVAILABLE, 900) if chosen else draw.text(f"{left} left", 10, theme.QUIET)
    top = draw.row([draw.slot(draw.stamp(insignia.outline(unit), 11, colour), 23, 15), price], 3)
    die = f"d{unit.die}"
    name = tokens.shortened(unit.name.replace(LOADED, "Loaded"), inside - draw.text_width(die, 10) - 2, 10.5, 600)
    under = draw.spread(draw.text(name, 10.5, ink, 600), draw.text(die, 10, theme.QUIET), inside)
    body = draw.column([draw.spread(top, stock, inside), under])
    fill, edge = theme.tint(theme.RAISED, 0.7 if able else 0.2), theme.AVAILABLE if chosen else None
    return draw.framed(body, fill, edge, padding=(4, 2)).standing_for(Ref("unit", unit.name))


def forces_list(game: Fsw4, title: str, forces: Sequence[tuple[str, Force]]) -> draw.Part:
    """Each force with every kind in it, beside its place."""
    if not forces:
        return draw.space()
    parts = []
    for place, force in forces[: 2 * _MOST_FORCES]:
        name = draw.text(tokens.shortened(place, 70, 12), 12, weight=700)
        parts.append(draw.row([name, tokens.plate(game, force, 270, 11)], 4).standing_for(game.chart.refs[place]))
    return draw.panel(title, draw.flow([*parts, more(len(forces) - len(parts))], draw.INNER, (12, 4)))


def lost_units(game: Fsw4, losses: Sequence[Loss], width: float) -> draw.Part:
    """What each faction lost, after its emblem."""
    by_faction: dict[Faction, Counter[str]] = {}
    for loss in losses:
        by_faction.setdefault(loss.faction, Counter())[loss.unit] += 1
    rows = [
        draw.row(
            [draw.stamp(game.emblem(faction), 11), tokens.unit_row(game, units, game.colour(faction), width - 14, 11)],
            4,
        )
        for faction, units in by_faction.items()
    ]
    return draw.flow(rows, width, (12, 2))
