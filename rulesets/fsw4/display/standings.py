"""The headings of pictures: who is on which side, who moves when, and who is ahead."""

from rulesets.fsw4.content.factions import Faction
from rulesets.fsw4.content.insignia import SIDE_COLOURS, SIDE_WASHES
from rulesets.fsw4.display import tokens
from rulesets.fsw4.rules.income import income
from rulesets.fsw4.rules.position import Position, holder
from rulesets.fsw4.rules.scoring import SIDE_NAMES, holdings, systems_to_win
from rulesets.fsw4.state import Fsw4
from rulesets.kernel import Line, Ref, Seat, Shape, draw, icons, theme, who

_CARD = (draw.FULL - 4) / 2


def mover(game: Fsw4) -> Faction | None:
    return next((faction for faction in Faction if game.phase == faction), None)


def stage(game: Fsw4) -> str:
    if game.over:
        return "Final position"
    return f"Round {game.round} of {game.options.rounds}" if game.round else "Setup"


def stage_for(game: Fsw4, faction: Faction) -> str:
    side = game.side_of(faction)
    ours, theirs = holdings(game, side).systems, holdings(game, 1 - side).systems
    return f"{stage(game)} · your side holds {ours} systems, theirs {theirs}"


def systems_of(game: Fsw4, faction: Faction) -> list[str]:
    return [system for system in game.chart.systems if holder(game, game.board, system) is faction]


def player_of(game: Fsw4, faction: Faction) -> str:
    """Markup for a faction's emblem and then its player's name."""
    return f"{game.emblem(faction).inline('')} {who(game.commander(faction))}"


def play_order(game: Fsw4) -> draw.Part:
    """Six emblems, with the one that is moving lit."""
    if not game.order or game.over:
        return draw.space()
    chips = []
    for faction in game.order:
        moving, colour = faction is mover(game), game.colour(faction)
        mark = draw.slot(draw.stamp(game.emblem(faction), 13, theme.GROUND if moving else colour), 19, 19)
        chips.append(draw.framed(mark, colour if moving else theme.PANEL, padding=(0, 0)))
    return draw.column([draw.caption("Play order"), draw.row(chips, 2)], 2, "right")


def who_is_who(game: Fsw4, viewer: Seat | None) -> draw.Part:
    """Every faction in the order of play, with what it is to the viewer. The one that is moving is outlined."""
    if not game.ideology:
        return draw.space()
    factions = game.order or [*game.sides[0], *game.sides[1]]
    bodies = []
    for faction in factions:
        label = draw.text(faction.label, 11, game.colour(faction), 700)
        relation = draw.text(_relation(game, faction, viewer), 10, theme.QUIET, 600)
        under = draw.row([draw.stamp(game.emblem(faction), 10), relation], 3)
        bodies.append(draw.column([label, under], align="centre"))
    spare = (draw.FULL - 15 - sum(body.width for body in bodies)) / len(bodies)
    chips = []
    for faction, body in zip(factions, bodies, strict=True):
        fill = SIDE_WASHES[game.side_of(faction)]
        edge = game.colour(faction) if faction is mover(game) else None
        chip = draw.framed(body, fill, edge, padding=(spare / 2, 3), radius=7, stroke=1.6)
        chips.append(chip.standing_for(Ref("faction", faction)))
    return draw.row(chips, 3)


def _relation(game: Fsw4, faction: Faction, viewer: Seat | None) -> str:
    side = game.side_of(faction)
    if viewer is None:
        return "Imperial" if side else "Alien"
    if game.commander(faction) == viewer:
        return "you"
    return "ally" if game.side_at(viewer) == side else "enemy"


def alliances(game: Fsw4, earlier: Fsw4 | None = None) -> draw.Part:
    """A card for each side, and under them the race for two thirds of the systems."""
    if not game.ideology:
        return draw.space()
    cards = draw.row([_alliance(game, side, earlier) for side in (0, 1)], 4)
    return draw.column([cards, _race(game)], 5, "centre")


def _alliance(game: Fsw4, side: int, earlier: Fsw4 | None) -> draw.Part:
    inside, colour, held = _CARD - 16, SIDE_COLOURS[side], holdings(game, side).systems
    won = any(game.side_at(seat) == side for seat in game.winners or ())
    sign = draw.stamp(icons.CUP, 14, theme.GOLD) if won else tokens.side_sign(side, 6)
    title = draw.row([sign, draw.text(SIDE_NAMES[side], 13, colour, 700)], 5)
    gain = held - holdings(earlier, side).systems if earlier and earlier.round else 0
    change = f"{gain:+}".replace("-", "\u2212") if gain else ""
    score = [
        draw.text(change, 12, theme.GOOD if gain > 0 else theme.TROUBLE, 700),
        draw.text(str(held), 24, weight=900),
    ]
    rows = [draw.slot(draw.spread(title, draw.row(score, 4), inside), height=22)]
    rows += [_member(game, faction, inside) for faction in game.sides[side]]
    edge = theme.GOLD if won else None
    return draw.framed(draw.column(rows, 2), SIDE_WASHES[side], edge, padding=(8, 6), radius=9, stroke=2)


def _member(game: Fsw4, faction: Faction, width: float) -> draw.Part:
    label = draw.text(faction.label, 12, game.colour(faction), 700, width=60)
    player = draw.text(player_of(game, faction), 12, weight=600, width=width - 92)
    earned = f"${income(Position(game, game.board, faction))}"
    money = draw.text(earned, 12, theme.QUIET, 600, width=30, align="right")
    return draw.row([label, player, money], 1).standing_for(Ref("faction", faction))


def _race(game: Fsw4) -> draw.Part:
    """Each side's systems grow from its end of a bar, toward a mark that wins."""
    total, width = len(game.chart.systems), draw.INNER
    shares = [[(len(systems_of(game, faction)), game.colour(faction)) for faction in side] for side in game.sides]
    neutral = total - sum(count for side in shares for count, _ in side)
    bar = draw.bar([*shares[0], (neutral, theme.LINE), *reversed(shares[1])], total, width, 7)
    shapes: list[Shape] = [bar.at(0, 2)]
    goal = systems_to_win(game) / total
    for side, share in enumerate((goal, 1 - goal)):
        x = width * share
        shapes += [Line([(x, -1), (x, 12)], theme.GROUND, 4), Line([(x, -1), (x, 12)], SIDE_COLOURS[side], 1.8)]
        shapes.append(draw.text(f"{systems_to_win(game)} to win", 10, SIDE_COLOURS[side], 600).at(x, 12, "centre"))
    return draw.Part(shapes, width, 20)
