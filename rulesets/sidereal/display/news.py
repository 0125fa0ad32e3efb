"""What the channel is shown: each round's summary, and the final score."""

from rulesets.kernel import Ref, Seat, counted, draw, icons, listed, theme, who
from rulesets.sidereal.content import art, goods
from rulesets.sidereal.display import converters, cubes, deals, market, pages
from rulesets.sidereal.display.lots import Tracks
from rulesets.sidereal.display.pages import Page
from rulesets.sidereal.rules.scoring import leftovers, shown, total
from rulesets.sidereal.state import Sidereal

_NAME = 92
_MOST_GAINS = 8


def has_changed(game: Sidereal, earlier: Sidereal) -> bool:
    def public(state: Sidereal) -> object:
        return state.round, state.players, state.lots, state.offers, state.debts

    return public(game) != public(earlier)


def summary(game: Sidereal, earlier: Sidereal, viewer: Seat | None) -> Page:
    """What each player has gained, and the table as it now stands."""
    if not earlier.round:
        title, parts = f"Round {game.round} begins", _line_up(game)
    else:
        title = f"Round {game.round - 1} is over" if earlier.round < game.round else f"Round {game.round} so far"
        known = {holding.card for holding in earlier.cards_in_play()}
        new = [holding.card for holding in game.cards_in_play() if holding.card not in known]
        parts = pages.panels("Gained", [row for seat in game.seats if (row := _gains(game, earlier, seat))])
        heading = converters.technologies_title(game, viewer, "New technologies")
        parts += converters.table(heading, converters.technologies(game, viewer, new), compact=True)
    outbid = {
        lot.code: "New bid" for lot in game.lots if earlier.round == game.round and lot.bid and lot not in earlier.lots
    }
    parts += [market.panel(game, viewer), *deals.debt_panels(game, viewer, game.debts)]
    parts += Tracks(game, viewer, notes=outbid).both()
    alt = pages.described(f"{title}. What each player has gained, has and needs, and the tracks.", market.lines(game))
    return Page(title, f"Now {pages.stage(game)} · points stay secret", parts, alt)


def final_score(game: Sidereal) -> Page:
    winners = game.winners or []
    ranked = sorted(game.seats, key=lambda seat: (seat in game.conceded, -total(game, seat)))
    most = max(1, *(max(0, game.vp[seat]) + float(leftovers(game, seat)) for seat in game.seats))
    key = [
        (draw.bar([(1, colour)], 1, 14), meaning)
        for colour, meaning in ((theme.GOLD, "Points won"), (theme.UNIT, "Goods left over"))
    ]
    parts = [_winner(game, seat) for seat in winners]
    parts += pages.panels("", [*(_score(game, seat, most) for seat in ranked), draw.legend(key)], gap=5)
    lines = [f"{who(seat)} scores {shown(game, total(game, seat))}" for seat in ranked]
    alt = pages.described(f"The final score. Won by {listed(map(who, winners)) or 'nobody'}.", lines)
    return Page("Final score", f"After {counted(game.round, 'round')}", parts, alt, words=lines)


def _line_up(game: Sidereal) -> list[draw.Part]:
    rows = [
        draw.row([pages.name_of(seat, 130), draw.paragraph(player.faction, draw.INNER - 136, 12.5, weight=600)], 6)
        for seat, player in enumerate(game.players)
    ]
    return pages.panels("Factions", rows)


def _gains(game: Sidereal, earlier: Sidereal, seat: Seat) -> draw.Part | None:
    player, before = game.players[seat], earlier.players[seat]
    had = {holding.id: holding for holding in before.cards}
    gains = []
    for holding in player.cards:
        if holding.id not in had and game.card(holding).deck != "technology":
            icon = game.face(holding).icon if game.card(holding).terrain else None
            gains.append(f"{(icon or icons.CARD).inline()} {holding.card}")
    gains += [f"{art.FLASK.inline()} {team}" for team in player.teams if team not in before.teams]
    if more := len(gains[_MOST_GAINS:]):
        gains[_MOST_GAINS:] = [f"{more} more"]
    room = draw.INNER - _NAME
    parts = [cubes.words(gain, room, theme.TEXT, 12) for gain in gains]
    flipped = [holding for holding in player.cards if holding.id in had and holding.upgraded > had[holding.id].upgraded]
    if flipped:
        parts.append(pages.note(counted(len(flipped), "upgrade"), theme.GOOD))
    if player.regret > before.regret:
        parts.append(pages.note(f"{player.regret - before.regret} regret", theme.TROUBLE))
    if not parts:
        return None
    row = draw.row([pages.name_of(seat, _NAME - 6), draw.flow(parts, room, (9, 2))], 6, "top")
    return row.standing_for(Ref("seat", str(seat)))


def _winner(game: Sidereal, seat: Seat) -> draw.Part:
    colour = theme.colour_of(seat)
    points = draw.row(
        [draw.text(shown(game, total(game, seat)), 32, weight=900), draw.stamp(art.GOODS[goods.VP], 24)], 5
    )
    room = draw.INNER - points.width - 56
    name = [pages.name_of(seat, room, 21), draw.paragraph(game.players[seat].faction, room, 12, theme.QUIET, 600)]
    body = draw.spread(draw.row([draw.stamp(icons.CROWN, 36), draw.column(name)], 10), points, draw.INNER)
    return draw.framed(body, theme.tint(colour, 0.16), colour, padding=(9, 10), radius=9, stroke=1.6)


def _score(game: Sidereal, seat: Seat, most: float) -> draw.Part:
    points, goods_left, regret = game.vp[seat], leftovers(game, seat), game.players[seat].regret
    working = f"{points} + {shown(game, goods_left)}"
    if regret:
        working += f" \N{MINUS SIGN} {regret} regret"
    if seat in game.conceded:
        working += ", conceded"
    name = draw.column(
        [pages.name_of(seat, 140, 14), draw.paragraph(game.players[seat].faction, 140, 10.5, theme.QUIET)]
    )
    bar = draw.bar([(max(0, points), theme.GOLD), (float(goods_left), theme.UNIT)], most, 170, 11)
    result = draw.text(
        shown(game, total(game, seat)), 13 if game.options.exact_scoring else 20, weight=900, width=52, align="right"
    )
    return draw.row([name, draw.column([bar, pages.note(working)], 2), result], 6).standing_for(Ref("seat", str(seat)))
