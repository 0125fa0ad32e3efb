"""Each player's sheet, with the objectives and laws, as a picture. It shows only what is public."""

from collections.abc import Iterable, Iterator
from textwrap import wrap

from rulesets.kernel import Box, Label, Scene, Seat, Shape, counted, theme, who
from rulesets.ti3.content.terms import Colour
from rulesets.ti3.display import palette
from rulesets.ti3.display.view import in_force, leader_places, strategy_cards
from rulesets.ti3.phases.claims import secret_worth
from rulesets.ti3.rules import agreements, counters, galaxy, money
from rulesets.ti3.state import Ti3

_WIDTH, _MARGIN, _LINE, _CHARACTERS = 1000, 14, 30, 76
_Line = tuple[str, str]


def sheets(game: Ti3) -> Scene:
    shapes: list[Shape] = []
    top = _MARGIN
    panels = [(_heading(game, seat), theme.colour_of(seat), list(_sheet(game, seat))) for seat in game.order()]
    panels += [(("Objectives", ""), theme.QUIET, list(_objectives(game)))]
    panels += [
        (("Laws and lasting effects", ""), theme.QUIET, [(line, theme.TEXT) for line in in_force(game, briefly=True)])
    ]
    for (title, note), colour, lines in (panel for panel in panels if panel[2]):
        height = 52 + _LINE * len(lines)
        shapes += [
            Box((_MARGIN, top), (_WIDTH - 2 * _MARGIN, height), theme.PANEL, colour),
            Box((_MARGIN, top), (_WIDTH - 2 * _MARGIN, 42), colour),
            Label((2 * _MARGIN, top + 21), title, 26, theme.GROUND, 720, bold=True),
            Label((_WIDTH - 2 * _MARGIN, top + 21), note, 26, theme.GROUND, 220, "right", bold=True),
        ]
        for row, (text, ink) in enumerate(lines):
            shapes.append(Label((2 * _MARGIN, top + 62 + _LINE * row), text, 22, ink, _WIDTH - 4 * _MARGIN))
        top += height + _MARGIN
    return Scene(_WIDTH, max(top, 60), theme.GROUND, shapes, "Each player's sheet. The text of /board has the same.")


def _heading(game: Ti3, seat: Seat) -> tuple[str, str]:
    player = game.players[seat]
    note = f"Speaker, {player.points} VP" if seat == game.speaker else f"{player.points} VP"
    return f"{player.race} ({palette.code(game, seat)}): {who(seat)}", note


def _run(label: str, items: Iterable[str], ink: str = theme.TEXT) -> list[_Line]:
    text = ", ".join(item.replace(" ", "\N{NO-BREAK SPACE}") for item in items)
    lines = wrap(f"{label}: {text}", _CHARACTERS, subsequent_indent="    ", break_on_hyphens=False) if text else []
    return [(line, ink) for line in lines]


def _sheet(game: Ti3, seat: Seat) -> Iterator[_Line]:
    player = game.players[seat]
    if not player.race:
        return
    cards = strategy_cards(game, seat) or "No strategy card"
    held = f"{counted(player.goods, 'trade good')}, {counted(len(game.hands[seat]), 'action card')}"
    if player.deeds.passed:
        cards += ". Passed"
    yield f"{cards}. {held}", theme.TEXT
    yield f"Counters: {counters.shown_pools(game, seat)}, reserve {counters.reserve(game, seat)}", theme.TEXT
    for label, exhausted, ink in (("Ready", False, theme.TEXT), ("Exhausted", True, theme.QUIET)):
        worth = {
            planet: money.worth(game, planet)
            for planet in galaxy.planets_of(game, seat)
            if game.worlds[planet].exhausted == exhausted
        }
        sums = "/".join(str(sum(value[index] for value in worth.values())) for index in (0, 1))
        yield from _run(f"{label} {sums}", (f"{name} {value[0]}/{value[1]}" for name, value in worth.items()), ink)
    for colour in Colour:
        names = (name for name in player.techs if game.pack.tech[name].colour is colour)
        yield from _run(colour.title(), names, palette.SPECIALTIES[colour])
    yield from _run("Leaders", leader_places(game, seat))
    deals = ((deal, deal.partner(seat)) for deal in agreements.agreements_of(game, seat))
    yield from _run("Trade", (f"{deal.gave[partner]} from {game.players[partner].race}" for deal, partner in deals))


def _objectives(game: Ti3) -> Iterator[_Line]:
    for name in game.objectives:
        row, claimants = game.pack.objective[name], [seat for seat in game.seats if name in game.players[seat].claimed]
        worth = {"win": "wins", "game": "last round"}.get(row.ends, f"{row.points} VP")
        yield f"{name} ({worth})  " + " ".join(f"✓{palette.code(game, seat)}" for seat in claimants), theme.TEXT
    yield from _run("Secrets", (f"{name} ({secret_worth(game, name)})" for name in game.open_secrets), theme.QUIET)
