"""How the game stands: between rounds, at any moment, and at the end."""

from rulesets.fourd.content.pack import Kind
from rulesets.fourd.display.art.gallery import art_of, globe_of
from rulesets.fourd.display.diplomacy import promises, wars_and_edicts, wars_in_words
from rulesets.fourd.display.standings import ranked, seat_ref, standings, standings_in_words
from rulesets.fourd.display.tiles import as_many_as_fit, page
from rulesets.fourd.display.view import relations, standing
from rulesets.fourd.display.wording import number, stage
from rulesets.fourd.rules.promises import ledger
from rulesets.fourd.rules.scoring import points
from rulesets.fourd.state import FourD
from rulesets.kernel import Box, Scene, Seat, draw, icons, listed, strong, theme, who

_MOST_PORTRAITS = 2
_LATEST_PROMISES = 5


def summary(game: FourD, earlier: FourD | None = None) -> Scene:
    """`earlier` is a state from round 1 or later."""
    if game.over:
        return _final(game, earlier)
    if earlier and earlier.round < game.round:
        title, subtitle = f"After round {game.round - 1}", f"Round {game.round} has begun, and its income is paid"
    else:
        title, subtitle = "The empires", stage(game, game.phase.capitalize())
    parts = [standings(game, earlier), wars_and_edicts(game), _planets_moved(game, earlier), promises(game)]
    alt = f"{title}. {standings_in_words(game)}. {wars_in_words(game)}"
    return page(title, subtitle, parts, alt, corner=_rounds(game), words=_in_words(game))


def _in_words(game: FourD) -> list[str]:
    empires = [
        ". ".join([f"{icons.named(seat)}: {standing(game, seat)}", *relations(game, seat)]) for seat in ranked(game)
    ]
    edicts = [f"{edict.label}: {edict.wording(game.round)}" for edict in game.edicts]
    return [*empires, *edicts, *ledger(game)[-_LATEST_PROMISES:]]


def _final(game: FourD, earlier: FourD | None) -> Scene:
    winners = game.winners or []
    verdict = "Nobody wins."
    if winners:
        verdict = f"{listed(map(who, winners))} {'wins' if len(winners) == 1 else 'share the win'}."
    table = standings(game, earlier, lit=winners) if game.round else draw.space()
    parts = [*(_winner(game, seat, alone=len(winners) == 1) for seat in winners[:_MOST_PORTRAITS]), table]
    alt = f"{verdict} {standings_in_words(game)}."
    parts += [_planets_moved(game, earlier), promises(game)]
    return page("Final score", verdict, parts, alt, corner=_rounds(game), words=_in_words(game))


def _winner(game: FourD, seat: Seat, *, alone: bool) -> draw.Part:
    species = game.pack.species_by_name.get(game.empires[seat].species)
    portrait = draw.Part([art_of(species, 1.3).at(0, 15.5)] if species else [], 146, 92)
    width = draw.INNER - portrait.width - 8
    lines = [
        draw.row(
            [draw.stamp(icons.CROWN, 16), draw.text("WINNER" if alone else "JOINT WINNER", 12, theme.GOLD, 900)], 5
        ),
        draw.text(icons.named(seat), 26, weight=900, width=width),
        draw.paragraph(game.empires[seat].species, width, 13, theme.QUIET, 600),
        draw.text(f"{number(points(game, seat))} points", 19, theme.GOLD, 900),
    ]
    body = draw.row([portrait, draw.column(lines)], 8)
    banner = draw.framed(body, theme.tint(theme.GOLD, 0.12, theme.GROUND), theme.GOLD, padding=(9, 10), radius=9)
    return banner.standing_for(seat_ref(seat))


def _rounds(game: FourD) -> draw.Part:
    boxes = []
    for place in range(game.options.rounds):
        played = game.over or place + 1 < game.round
        edge = theme.AVAILABLE if place + 1 == game.round else "#4A5878"
        boxes.append(Box((14 * place, 6), (11, 11), theme.TEXT if played else None, None if played else edge, 3, 1.2))
    return draw.Part(boxes, 14 * game.options.rounds - 3, 17)


def _planets_moved(game: FourD, earlier: FourD | None) -> draw.Part:
    if earlier is None:
        return draw.space()
    owners = {holding.card: seat for seat in earlier.seats for holding in earlier.held(seat, Kind.PLANET)}
    lines = []
    for seat in game.order:
        for holding in game.held(seat, Kind.PLANET):
            if owners.get(holding.card, seat) != seat:
                words = f"{icons.named(seat)} has {strong(holding.card)} from {icons.named(owners[holding.card])}"
                globe = globe_of(game.card(holding.card), 8)
                lines.append(draw.row([globe, draw.paragraph(words, draw.INNER - 22)], 6))
    return draw.panel("Planets that changed hands", as_many_as_fit(lines, 100, len(lines))) if lines else draw.space()
