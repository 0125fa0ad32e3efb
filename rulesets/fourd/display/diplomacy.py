"""Panels for the wars, the edicts in force and the promises."""

import cmath
import math
from collections.abc import Sequence

from rulesets.fourd.content.edicts import Edict
from rulesets.fourd.display.standings import seat_ref
from rulesets.fourd.display.tiles import as_many_as_fit
from rulesets.fourd.display.wording import shortened
from rulesets.fourd.rules import law
from rulesets.fourd.state import FourD, Promise, War
from rulesets.kernel import Disc, Line, Seat, Shape, Stamp, counted, draw, icons, theme, who

_WARS = 172
_NODE = 12
_MOST_NAMED = 6
_MOST_WITH_SWORDS = 3
_LONGEST_TEXT = 120
_VERDICTS = {
    "open": (icons.CLOCK, theme.QUIET),
    "kept": (icons.TICK, theme.GOOD),
    "broken": (icons.CROSS, theme.TROUBLE),
}


def wars_and_edicts(game: FourD, drafted: War | None = None) -> draw.Part:
    if not game.wars and not drafted:
        peace = draw.text("Nobody is at war", 11, theme.GOOD, 600)
        return draw.panel("Edicts in force", _laws(game, draw.INNER), note=peace)
    beside = draw.FULL - _WARS - 6
    ring, laws = _wars(game, drafted), _laws(game, beside - 18)
    height = max(ring.height, laws.height)
    wars = draw.panel("Wars", draw.slot(ring, height=height), width=_WARS)
    edicts = draw.panel("Edicts in force", draw.slot(laws, height=height, level="top"), width=beside)
    return draw.row([wars, edicts], 6)


def promises(game: FourD, party: Seat | None = None, room: float = 170) -> draw.Part:
    """Open promises come first, and among them the newest. With a `party`, only those made by or to it."""
    made = [promise for promise in reversed(game.promises) if party in (None, promise.by, promise.to)]
    if not made:
        return draw.space()
    made.sort(key=lambda promise: promise.status != "open")
    lines = [_promise(promise) for promise in made[: int(room) // 18 + 1]]
    return draw.panel("Promises", as_many_as_fit(lines, room, len(made)))


def edict_wording(game: FourD, edict: Edict) -> str:
    return edict.model_copy(update={"text": shortened(edict.text, _LONGEST_TEXT)}).wording(game.round)


def wars_in_words(game: FourD) -> str:
    return f"{counted(len(game.wars), 'war')}, and {counted(len(game.edicts), 'edict')} in force."


def alarm(markup: str, width: float = draw.FULL) -> draw.Part:
    words = draw.paragraph(markup, width - 14, 11.5, theme.TROUBLE, 700)
    return draw.framed(words, theme.tint(theme.TROUBLE, 0.15), padding=(7, 4), radius=6) if markup else draw.space()


def _laws(game: FourD, width: float) -> draw.Part:
    lines = [_edict(game, edict, width) for edict in reversed(game.edicts)]
    laws = as_many_as_fit(lines, 230, len(lines)) if lines else draw.text("None", 12, theme.QUIET)
    penalized = [icons.named(seat) for seat in game.order if law.penalties(game, seat)]
    warning = f"Penalized, with no edict or vote: {', '.join(penalized)}" if penalized else ""
    return draw.column([laws, alarm(warning, width)], 6)


def _edict(game: FourD, edict: Edict, width: float) -> draw.Part:
    if edict.first_round > game.round:
        term = f"from round {edict.first_round}"
    elif edict.last_round is None:
        term = "to the end"
    else:
        term = f"{counted(edict.last_round - game.round + 1, 'round')} left"
    name = draw.text(f"{edict.number} · {edict.template.capitalize()}", 13, theme.GOLD, 700)
    heading = draw.spread(name, draw.text(term, 11, theme.QUIET), width)
    return draw.column([heading, draw.paragraph(edict_wording(game, edict), width)])


def _wars(game: FourD, drafted: War | None) -> draw.Part:
    wars = [*game.wars, drafted] if drafted else game.wars
    seats = game.ring
    if len(seats) > _MOST_NAMED:
        seats = [seat for seat in seats if any(seat in war.sides for war in wars)]
    named = len(seats) <= _MOST_NAMED
    places = _places(seats, 46 if named else 60)
    shapes: list[Shape] = []
    for war in wars:
        colour = theme.AVAILABLE if war is drafted else theme.TROUBLE
        shapes += _front(
            places[war.declarer], places[war.target], colour, dashed=war.illegal, sword=len(wars) <= _MOST_WITH_SWORDS
        )
    for seat, place in places.items():
        shapes += _node(seat, place, named=named)
    top = min(place.imag for place in places.values()) - _NODE - (15 if named else 1)
    foot = max(place.imag for place in places.values()) + _NODE + (15 if named else 1)
    ring = draw.Part([draw.Part(shapes, 0, 0).at((_WARS - 18) / 2, -top)], _WARS - 18, foot - top)
    keys = []
    if any(war.illegal for war in wars):
        keys.append((draw.Part([Line([(0, 4), (18, 4)], theme.TROUBLE, 2, dashed=True)], 18, 8), "Illegal War"))
    if drafted:
        keys.append((draw.Part([Line([(0, 4), (18, 4)], theme.AVAILABLE, 2)], 18, 8), "Your draft"))
    return draw.column([ring, draw.legend(keys, _WARS - 18)], 4)


def _places(seats: Sequence[Seat], radius: float) -> dict[Seat, complex]:
    """No seat is at the ring's very side, so each has room for its name above or below."""
    step = 2 * math.pi / len(seats)
    first = -math.pi / 2 - (step / 2 if len(seats) in (2, 4) else 0)
    return {seat: cmath.rect(radius, first + step * place) for place, seat in enumerate(seats)}


def _front(start: complex, end: complex, colour: str, *, dashed: bool, sword: bool) -> list[Shape]:
    line = Line([(start.real, start.imag), (end.real, end.imag)], colour, 2, dashed)
    if not sword or abs(end - start) < 50:
        return [line]
    middle = (start + end) / 2
    centre = (middle.real, middle.imag)
    return [line, Disc(centre, 8, theme.PANEL), Stamp(icons.SWORD, centre, 12, colour, art=True)]


def _node(seat: Seat, place: complex, *, named: bool) -> list[Shape]:
    disc = draw.Part([Disc((_NODE, _NODE), _NODE, theme.GROUND, theme.colour_of(seat), 1.3)], 2 * _NODE, 2 * _NODE)
    node = draw.layered(disc, draw.stamp(icons.emblem_of(seat), 16)).standing_for(seat_ref(seat))
    shapes: list[Shape] = [node.centred((place.real, place.imag))]
    if named:
        down = -1 if place.imag < 1 else 1
        name = draw.text(who(seat), 11.5, weight=700, width=56, align="centre")
        shapes.append(name.centred((max(-54, min(54, place.real * 1.25)), place.imag + down * (_NODE + 8))))
    return shapes


def _promise(promise: Promise) -> draw.Part:
    icon, colour = _VERDICTS[promise.status]
    parties = [
        draw.text(icons.named(promise.by), 12, weight=700, width=62),
        draw.stamp(icons.ARROW, 9, theme.QUIET),
        draw.text(icons.named(promise.to), 12, weight=700, width=62),
    ]
    words = draw.paragraph(shortened(promise.text, 90), draw.INNER - 208)
    verdict = draw.text(f"{icon.inline()} {promise.status.capitalize()}", 12, colour, 700, width=57)
    return draw.row([*parties, words, verdict], 4)
