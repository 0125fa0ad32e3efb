"""The rows of a panel that say how a fight is likely to go."""

from collections.abc import Iterable, Iterator, Sequence

from rulesets.kernel import OUTLOOK, Odds, Seat, draw, theme, who
from rulesets.ti3.combat import forecast
from rulesets.ti3.content.terms import Rank
from rulesets.ti3.content.units import Force, Unit, only
from rulesets.ti3.display.maps import art, details, forces
from rulesets.ti3.display.maps.chart import Party, party_at
from rulesets.ti3.rules import galaxy
from rulesets.ti3.rules.planets import domain_note
from rulesets.ti3.state import Ti3

_FIGURE = 92
BODY = draw.INNER - _FIGURE


def percent(chance: float, *, sure: bool = False) -> str:
    """Only what is `sure` reads as 0% or 100%."""
    if sure or 0.005 <= chance < 0.995:
        return f"{chance:.0%}"
    return "<1%" if chance < 0.5 else ">99%"


def figure_row(caption: str, figure: str, colour: str, body: draw.Part, note: str = "", size: float = 23) -> draw.Part:
    """The deciding number, with what it rests on beside it."""
    room = _FIGURE - 6
    lines = [
        draw.caption(art.shortened(caption.upper(), room, 10, 700)),
        draw.slot(draw.text(figure, size, colour, 900, most=room), height=size),
        draw.text(note, 11, theme.QUIET, 600, most=room) if note else draw.space(),
    ]
    return draw.row([draw.slot(draw.column(lines, 1), _FIGURE, align="left"), draw.slot(body, BODY, align="left")])


def panel(rows: Iterable[draw.Part]) -> draw.Part:
    rows = list(rows)
    return draw.panel("", draw.ruled(rows, gap=5)) if rows else draw.space()


def battle_row(viewer: Seat, sides: Sequence[Party], odds: Odds | None, caption: str) -> draw.Part:
    """`sides` are the attacker and the defender."""
    if odds is None:
        lines = [forces.owned_line(side, BODY) for side in sides]
        return figure_row(caption, "?", theme.QUIET, draw.column(lines, 4), "too big for odds")
    shares = {sides[0].seat: odds.attacker_wins, sides[1].seat: odds.defender_wins}
    figures = {seat: percent(share, sure=not all(sides)) for seat, share in shares.items()}
    lines = [_side(side, figures[side.seat]) for side in sides]
    first, second = ((share, theme.colour_of(seat)) for seat, share in shares.items())
    lines.append(draw.bar([first, (1 - sum(shares.values()), theme.UNIT), second], 1, BODY, 8))
    favoured = viewer if viewer in shares else sides[0].seat
    note = "you win" if viewer in shares else "attacker wins"
    return figure_row(caption, figures[favoured], theme.colour_of(favoured), draw.column(lines, 4), note, 30)


def invasion_row(game: Ti3, planet: str, party: Party, guns: Force, note: str, *, bacteria: bool = False) -> draw.Part:
    world = game.worlds[planet]
    invaders = forecast.Invaders(party.force, party.ranks, guns, bacteria)
    too_large = forecast.is_too_large(party.force, only(world.units, [Unit.TROOP]))
    odds = None if too_large else forecast.invasion_odds(game, party.seat, planet, invaders)
    attack = [forces.owned_line(party, BODY / 2)]
    if guns:
        attack += [draw.text("with", 12, theme.QUIET), forces.line(Party(party.seat, guns), BODY / 2)]
    if world.owner is not None:
        garrison = party_at(game, world.owner, planet)
        garrison.force = only(garrison.force, (Unit.TROOP, Unit.PDS))
        attack += [draw.text("against", 12, theme.QUIET), forces.owned_line(garrison, BODY)]
        if Rank.DIPLOMAT in garrison.ranks and world.shielded_until < game.round:
            attack.append(draw.text("unless the Diplomat turns it back", 11, theme.TROUBLE, 600))
    elif world.locals or world.biohazard:
        attack.append(draw.text(f"against {domain_note(world)}", 12, theme.QUIET))
    sure = world.irradiated or not (world.locals or only(world.units, (Unit.TROOP, Unit.PDS)))
    figure = percent(odds.attacker_wins, sure=sure) if odds else "?"
    caption = draw.caption(art.shortened(f"{note} {planet}".upper(), BODY, 10, 700))
    chance = draw.text(figure, 23, theme.colour_of(party.seat), 900, width=_FIGURE)
    return draw.row([chance, draw.slot(draw.column([caption, draw.flow(attack, BODY, (7, 2))], 2), BODY, align="left")])


def battle_rows(game: Ti3, system: str, party: Party, caption: str, *, pds: bool = True) -> Iterator[draw.Part]:
    """The battle that a fleet would start in a system, if there would be one. With `pds`, those have yet to fire."""
    seat = party.seat
    if enemies := galaxy.enemies(game, system, seat):
        foe = party_at(game, enemies[0], system)
        too_large = forecast.is_too_large(party.ships, foe.ships)
        odds = None if too_large else forecast.attack_odds(game, seat, system, party.force, party.ranks, pds=pds)
        row = battle_row(seat, [Party(side.seat, side.ships) for side in (party, foe)], odds, caption)
        proviso = draw.text("if no card is played", 10, theme.QUIET)
        yield draw.column([row.standing_for(OUTLOOK), proviso], 0, "right")


def attack_rows(game: Ti3, system: str, party: Party, caption: str) -> Iterator[draw.Part]:
    """What a fleet would meet in a system: PDS, then ships, then each rival planet if all its troops landed there."""
    seat = party.seat
    if not party.ships:
        return
    yield from details.cover_rows(game, seat, system)
    yield from battle_rows(game, system, party, caption)
    troops = Party(seat, only(party.force, [Unit.TROOP]), party.ranks)
    rivals = [planet for planet in galaxy.planets_in(game, system) if game.worlds[planet].owner not in (None, seat)]
    if troops:
        for planet in rivals:
            yield invasion_row(
                game, planet, troops, forecast.able_guns(game, seat, planet, party.force), "If all invade"
            )


def _side(party: Party, figure: str) -> draw.Part:
    score = draw.text(f"{who(party.seat)} {figure}", 12, weight=700, width=78, align="right")
    return draw.spread(forces.owned_line(party, BODY - 80), score, BODY)
