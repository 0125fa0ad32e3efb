"""What each player has: all of them side by side, and one player's whole sheet."""

from collections.abc import Iterator

from rulesets.kernel import Ref, Scene, Seat, blocks, draw, icons, listed, theme, who
from rulesets.ti3.content.signs import LEADERS, SPECIALTIES
from rulesets.ti3.content.terms import Colour, Pool
from rulesets.ti3.display.sheets import cards, objectives
from rulesets.ti3.display.sheets.technologies import colour_of
from rulesets.ti3.display.view import in_force, leader_places, player_lines
from rulesets.ti3.rules import galaxy, money
from rulesets.ti3.state import Ti3

_MOST_LAWS = 8
_MOST_CHIPS = 30
_NAME, _POINTS, _FIGURE, _POOLS = 116, 30, 38, 70
_HEADINGS = (("VP", _POINTS), ("Res.", _FIGURE), ("Infl.", _FIGURE), ("Goods", _FIGURE), ("Pools", _POOLS))


def players_scene(game: Ti3) -> Scene:
    seats = game.order()
    headings = [draw.slot(draw.text(label, 10.5, theme.QUIET, 600), width) for label, width in _HEADINGS]
    note = draw.row([*headings, draw.slot(draw.text("Cards", 10.5, theme.QUIET, 600), _FIGURE)])
    parts = [
        draw.panel("In turn", draw.ruled([_summary(game, seat) for seat in seats]), note=note),
        objectives.race_for(game, game.objectives[-8:], "Objectives"),
        _chips("Laws and lasting effects", [draw.paragraph(line, draw.INNER) for line in _laws(game)]),
    ]
    words = [line for seat in seats for line in player_lines(game, seat)]
    subtitle = "Ready to spend. Pools are Strategy, Command, Fleet"
    return draw.page("The players", subtitle, parts, "Each player's stocks, cards and objectives.", words=words)


def player_scene(game: Ti3, seat: Seat, *, own: bool = False) -> Scene:
    """It shows the player's secret objective only if it is their `own`."""
    player = game.players[seat]
    secret = [game.secrets[seat]] if own and seat in game.secrets else []
    parts = [
        _stocks(game, seat),
        objectives.progress_of(game, seat, [*game.objectives[-8:], *secret], "Objectives"),
        _chips("Planets: resources/influence", [_planet(game, name) for name in galaxy.planets_of(game, seat)]),
        _chips("Technology", [_tech(game, name) for name in player.techs]),
        _chips("Leaders", list(_leaders(game, seat))),
    ]
    points = [
        draw.text(str(player.points), 26, weight=900),
        draw.text(f"of {game.options.points} VP", 11, theme.QUIET, 600),
    ]
    words = [*player_lines(game, seat), *objectives.lines_for(game, [*game.objectives, *secret], [seat])]
    race = game.pack.race[player.race].title if player.race else ""
    alt = f"The sheet of {who(seat)}."
    return draw.page(icons.named(seat), race, parts, alt, corner=draw.row(points, 4), words=words)


def _laws(game: Ti3) -> list[str]:
    laws = in_force(game, briefly=True)
    more = [f"and {len(laws) - _MOST_LAWS} more"] if len(laws) > _MOST_LAWS else []
    return [listed([*laws[:_MOST_LAWS]]), *more] if laws else []


def _spendable(game: Ti3, seat: Seat) -> tuple[int, int, int]:
    resources = sum(money.worth(game, planet)[0] for planet in money.ready_planets(game, seat))
    return resources, money.ready_influence(game, seat), game.players[seat].goods


def _summary(game: Ti3, seat: Seat) -> draw.Part:
    player = game.players[seat]
    pools = " · ".join(str(player.pools[pool]) for pool in Pool)
    figures = [
        draw.slot(draw.text(icons.named(seat), 13.5, weight=700, width=_NAME), draw.INNER - 252, align="left"),
        draw.slot(draw.text(str(player.points), 19, weight=900), _POINTS),
        *(draw.slot(draw.text(str(number), 14, weight=700), _FIGURE) for number in _spendable(game, seat)),
        draw.slot(draw.text(pools, 13, weight=700), _POOLS),
        draw.slot(draw.text(str(len(game.hands.get(seat, ()))), 14, weight=700), _FIGURE),
    ]
    techs = [game.pack.tech[name].colour for name in player.techs]
    counts = [
        draw.row([draw.stamp(SPECIALTIES[colour], 11), draw.text(str(techs.count(colour)), 11, weight=700)], 1)
        for colour in Colour
        if colour in techs
    ]
    notes = [draw.text(player.race, 11, theme.QUIET, 600), *_standing(game, seat), *counts]
    return draw.column([draw.row(figures), draw.flow(notes, draw.INNER, (5, 3))], 1).standing_for(
        Ref("seat", str(seat))
    )


def _standing(game: Ti3, seat: Seat) -> Iterator[draw.Part]:
    player = game.players[seat]
    yield from (cards.strategy_chip(game, card) for card in player.strategies)
    if seat == game.speaker:
        yield draw.chip("Speaker", theme.GOLD, size=10.5)
    if player.deeds.passed:
        yield draw.chip("passed", theme.QUIET, size=10.5)


def _stocks(game: Ti3, seat: Seat) -> draw.Part:
    labels = ("Resources", "Influence", "Goods", *(pool.title() for pool in Pool), "Cards")
    pools = game.players[seat].pools
    numbers = (*_spendable(game, seat), *(pools[pool] for pool in Pool), len(game.hands.get(seat, ())))
    columns = [
        draw.column([draw.text(str(number), 22, weight=900), draw.text(label, 10.5, theme.QUIET, 600)], 0, "centre")
        for label, number in zip(labels, numbers, strict=True)
    ]
    figures = draw.row([draw.slot(column, draw.INNER / len(columns)) for column in columns])
    return draw.panel("Ready to spend", draw.column([figures, draw.flow(_standing(game, seat), draw.INNER)], 5))


def _chips(title: str, chips: list[draw.Part]) -> draw.Part:
    if len(chips) > _MOST_CHIPS:
        chips = [*chips[:_MOST_CHIPS], draw.text(f"and {len(chips) - _MOST_CHIPS} more", 11, theme.QUIET)]
    return draw.panel(title, draw.flow(chips, draw.INNER, (5, 4))) if chips else draw.space()


def _planet(game: Ti3, name: str) -> draw.Part:
    exhausted, specialty = game.worlds[name].exhausted, game.pack.planet[name].specialty
    ink = theme.QUIET if exhausted else theme.TEXT
    parts = [draw.text(name, 11.5, ink, 600), draw.text("{}/{}".format(*money.worth(game, name)), 12.5, ink, 900)]
    if specialty:
        parts.append(draw.stamp(SPECIALTIES[specialty], 11))
    if exhausted:
        parts.append(draw.text("spent", 10, theme.QUIET))
    fill, outline = (None, theme.LINE) if exhausted else (theme.RAISED, None)
    return draw.framed(draw.row(parts, 4), fill, outline, padding=(5, 2)).standing_for(Ref("planet", name))


def _tech(game: Ti3, name: str) -> draw.Part:
    colour = game.pack.tech[name].colour
    parts = [draw.stamp(SPECIALTIES[colour], 11), draw.text(name, 11.5, weight=600)]
    return draw.framed(draw.row(parts, 3), theme.tint(colour_of(colour), 0.2), padding=(5, 2))


def _leaders(game: Ti3, seat: Seat) -> Iterator[draw.Part]:
    for leader, place in zip(game.players[seat].leaders, leader_places(game, seat), strict=True):
        ink = theme.TEXT if leader.place else theme.QUIET
        yield draw.row([draw.stamp(LEADERS[leader.rank], 13), draw.paragraph(place, draw.INNER - 20, 11.5, ink)], 3)


def hand_scenes(game: Ti3, seat: Seat) -> list[Scene]:
    scenes = [player_scene(game, seat, own=True)]
    if held := game.hands.get(seat):
        faces = cards.fitting([cards.action_face(game.pack, name) for name in dict.fromkeys(held)])
        scenes.append(blocks.sheet("Your action cards", f"You hold {len(held)}", [blocks.Cards("", faces)]))
    return scenes
