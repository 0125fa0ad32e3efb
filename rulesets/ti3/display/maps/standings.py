"""The strip of players and their points, above the galaxy."""

from rulesets.kernel import Ref, Seat, draw, icons, theme, who
from rulesets.ti3.display.maps import art
from rulesets.ti3.state import Ti3

_GAP = 2.6


def strip(game: Ti3, marked: list[Seat]) -> draw.Part:
    """The leader is first. `marked` is whose turn it is, or who has won."""
    seats = sorted(game.seats, key=lambda seat: -game.players[seat].points)
    width = (draw.FULL - _GAP * (len(seats) - 1)) / len(seats)
    return draw.row([_card(game, seat, width - 9, marked=seat in marked) for seat in seats], _GAP)


def _card(game: Ti3, seat: Seat, width: float, *, marked: bool) -> draw.Part:
    player, colour = game.players[seat], theme.colour_of(seat)
    gone = player.eliminated or seat in game.conceded
    ink = theme.QUIET if gone else theme.TEXT
    name = draw.text(who(seat), 12.5, ink, 700, width=width - 13.5)
    points = draw.text(str(player.points), 21, ink, 900)
    note = draw.text(_note(game, seat, width - points.width - 1), 10.5, theme.QUIET, 600)
    lines = [
        draw.row([draw.slot(draw.stamp(icons.emblem_of(seat), 12.5), 11), name], 2.5),
        draw.spread(draw.slot(note, height=15), draw.slot(points, height=20), width, "bottom"),
        draw.pips(player.points, game.options.points, width + 1, colour, 4.5),
    ]
    body = draw.slot(draw.column(lines, 1), width, align="left")
    fill, outline = (theme.tint(colour, 0.16), colour) if marked else (theme.PANEL, None)
    return draw.framed(body, fill, outline, padding=(4.5, 4), radius=6).standing_for(Ref("seat", str(seat)))


def _note(game: Ti3, seat: Seat, room: float) -> str:
    player = game.players[seat]
    if player.eliminated or seat in game.conceded:
        return "out"
    if not player.race or draw.text_width(player.race, 10.5, 600) <= room:
        return player.race
    return art.shortened(game.pack.race[player.race].code, room, 10.5)
