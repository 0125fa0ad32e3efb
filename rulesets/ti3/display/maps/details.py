"""All that is in one system, as a panel and in words."""

from collections.abc import Iterator, Sequence

from rulesets.kernel import Seat, counted, draw, icons, listed, strong, theme, who
from rulesets.ti3.combat.forecast import cover
from rulesets.ti3.content.units import shown
from rulesets.ti3.display.maps import art, forces
from rulesets.ti3.display.maps.chart import Chart, Globe, Party
from rulesets.ti3.pieces import Die
from rulesets.ti3.rules import galaxy
from rulesets.ti3.rules.leaders import by_rank
from rulesets.ti3.state import Ti3

_NATURES = {
    "asteroids": "No ship may stop here, and crossing needs a technology.",
    "nebula": "Ships cannot pass through, and leave it slowly. Its defenders get +1.",
    "supernova": "No ship may enter.",
}


def nature(game: Ti3, system: str) -> str:
    """What is special about the tile."""
    tile = galaxy.tile(game, system)
    facts = [f"The home of {who(seat)}." for seat in game.seats if game.players[seat].home == system]
    if tile.special:
        facts.append(_NATURES[tile.kind])
    for hole in galaxy.wormholes(game, system):
        far = listed(other for other in game.systems if other != system and hole in galaxy.wormholes(game, other))
        facts.append(f"Its {hole} wormhole leads {f'to {far}' if far else 'nowhere'}.")
    return " ".join(facts)


def described(party: Party) -> str:
    if not party.ranks:
        return shown(party.force)
    leaders = listed(by_rank(party.ranks))
    return f"{shown(party.force)}, with {leaders}" if party.force else leaders


def system_lines(chart: Chart, system: str) -> list[str]:
    game, sector = chart.game, chart.sectors[system]
    lines = [f"{strong(galaxy.named(game, system))}. {nature(game, system)}".strip()]
    lines += [_planet_line(globe) for globe in sector.globes]
    lines += [f"In space, {icons.named(party.seat)} has {described(party)}." for party in sector.parties]
    if sector.counters:
        lines.append(f"Activated by {listed(map(who, sector.counters))}.")
    if gunners := cover(game, None, system):
        lines.append(f"PDS in range: {listed(f'{who(seat)} {len(dice)}' for seat, dice in gunners.items())}.")
    if near := galaxy.beside(game, system):
        lines.append(f"Next to {listed(near)}.")
    return lines


def system_panel(chart: Chart, system: str) -> draw.Part:
    sector = chart.sectors[system]
    rows = [planet_row(globe, draw.INNER) for globe in sector.globes]
    rows += [_fleet_row(party) for party in sector.parties]
    rows += cover_rows(chart.game, None, system)
    return draw.panel("", draw.ruled(rows)) if rows else draw.space()


def planet_row(globe: Globe, width: float, place: str = "") -> draw.Part:
    """The planet, who holds it, and what stands on it."""
    room = width * 0.48
    name = draw.text(art.shortened(f"{place} {globe.name}".strip(), room, 13, 700), 13, weight=700)
    holder = _neutrality(globe) if globe.owner is None else who(globe.owner)
    state = draw.text(f"{holder} · exhausted" if globe.exhausted else holder, 11, theme.QUIET, width=room)
    label = draw.row([draw.space(1), art.large_globe(globe, 13), draw.column([name, state])], 6)
    garrisons = [forces.garrison(party, width - label.width - 4, 12) for party in globe.parties if party]
    return draw.spread(label, draw.column(garrisons, 2, "right"), width)


def cover_rows(game: Ti3, seat: Seat | None, system: str) -> Iterator[draw.Part]:
    """Whose PDS could fire at a seat's ships there, or with no seat, at anybody's."""
    batteries = [
        draw.row([draw.stamp(icons.emblem_of(gunner), 11), draw.text(shots(dice), 12, weight=600, most=250)], 4)
        for gunner, dice in cover(game, seat, system).items()
    ]
    if batteries:
        heading = draw.text("PDS in range" if seat is None else "PDS can fire first", 12, theme.TROUBLE, 700)
        yield draw.flow([draw.row([art.cover_mark(12), heading], 5), *batteries], draw.INNER, (10, 2))


def shots(dice: Sequence[Die]) -> str:
    needs = sorted({die.need for die in dice})
    return f"{counted(len(dice), 'shot')} at {listed((f'{need}+' for need in needs), 'or')}"


def warning_rows(warning: str) -> Iterator[draw.Part]:
    if warning:
        words = draw.paragraph(warning, draw.INNER - 20, 12, theme.TROUBLE, 600)
        yield draw.row([draw.stamp(icons.WARNING, 12), words], 6)


def _neutrality(globe: Globe) -> str:
    return globe.danger or ("Unexplored" if globe.unexplored else "Neutral")


def _fleet_row(party: Party) -> draw.Part:
    name = draw.text(icons.named(party.seat), 13, weight=700, width=100)
    return draw.spread(name, forces.line(party, draw.INNER - 104), draw.INNER)


def _planet_line(globe: Globe) -> str:
    line = f"{strong(globe.name)}: {globe.resources} resources, {globe.influence} influence"
    if globe.specialty:
        line += f", {globe.specialty} specialty"
    if globe.irradiated:
        line += ", irradiated"
    if globe.owner is None:
        return f"{line}. {_neutrality(globe)}."
    line += f". Held by {icons.named(globe.owner)}"
    if globe.exhausted:
        line += ", exhausted"
    return f"{line}: {described(globe.parties[0])}." if globe.parties[0] else f"{line}."
