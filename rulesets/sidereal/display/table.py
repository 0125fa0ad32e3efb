"""The pictures for looking: the whole table, one player, one track, and a player's own hand."""

from rulesets.kernel import Ref, Seat, draw, icons, strong, theme
from rulesets.sidereal.content import art, goods
from rulesets.sidereal.display import converters, cubes, deals, market, pages, tiles, workshop
from rulesets.sidereal.display.lots import TITLES, Tracks
from rulesets.sidereal.display.pages import Page, Tile
from rulesets.sidereal.display.view import player_section
from rulesets.sidereal.rules import offers, tracks
from rulesets.sidereal.rules.debts import debt_text
from rulesets.sidereal.rules.factions import imdril, kit
from rulesets.sidereal.rules.production import Works
from rulesets.sidereal.state import Sidereal

_MOST_ON_THE_BOARD = 5


def board(game: Sidereal, viewer: Seat | None) -> Page:
    parts = [market.panel(game, viewer), *Tracks(game, viewer).both()]
    parts += deals.offer_panels(game, viewer, game.offers[-_MOST_ON_THE_BOARD:])
    parts += deals.debt_panels(game, viewer, game.debts)
    alt = pages.described("What each player has and needs, the tracks, offers and debts.", market.lines(game))
    return Page(f"{game.phase.capitalize()} · {pages.stage(game)}", pages.byline(game, viewer), parts, alt)


def all_converters(game: Sidereal, viewer: Seat | None) -> Page:
    """Most players have most technologies, so those are listed once."""
    parts = []
    for seat in game.seats:
        own = [run for run in converters.one_way_each(Works(game, seat)) if game.card(run.holding).deck != "technology"]
        listed = [converters.entry(game, run) for run in own] + converters.income(game, seat)
        faction = draw.paragraph(game.players[seat].faction, 180, 11, theme.QUIET)
        head = draw.row([pages.name_of(seat, 110, 14), faction], 6)
        panels = converters.table("", listed, compact=True, head=head)
        parts += [panel.standing_for(Ref("seat", str(seat))) for panel in panels]
    title = converters.technologies_title(game, viewer, "Technologies")
    parts += converters.table(title, converters.technologies(game, viewer), compact=True)
    alt = "Every player's converters, as the cubes that go in and come out. Each player's own picture lists theirs."
    return Page("Everyone's converters", "Cubes in, and cubes out", parts, alt)


def needs(game: Sidereal, viewer: Seat | None) -> Page:
    lines = market.lines(game)
    alt = pages.described("What each player has and needs.", lines)
    return Page(
        f"Market · {pages.stage(game)}", pages.byline(game, viewer), [market.panel(game, viewer)], alt, words=lines
    )


def track(game: Sidereal, viewer: Seat | None, name: str) -> Page:
    lines = [line for lot, line in zip(game.lots, tracks.track_lines(game), strict=True) if lot.track == name]
    lines = lines or ["There is nothing on this track."]
    parts = Tracks(game, viewer, detailed=True).track(name) or [_empty(lines[0])]
    return Page(
        TITLES[name], pages.stage(game).capitalize(), parts, pages.described(f"{TITLES[name]}.", lines), words=lines
    )


def dealings(game: Sidereal, viewer: Seat | None) -> Page:
    lines = [offers.line(game, offer) for offer in game.offers]
    lines += [f"#{debt.number} {debt_text(game, debt)}" for debt in game.debts] + game.notes
    lines = lines or ["There are no offers, debts or promises."]
    parts = [*deals.offer_panels(game, viewer, game.offers), *deals.debt_panels(game, viewer, game.debts)]
    parts = [*parts, *deals.promise_panels(game)] or [_empty(lines[0])]
    alt = pages.described("Offers, debts and promises.", lines)
    return Page("Offers and debts", pages.stage(game).capitalize(), parts, alt, words=lines)


def technologies(game: Sidereal, viewer: Seat | None) -> Page:
    held = sorted({holding.card for holding in game.cards_in_play() if game.card(holding).deck == "technology"})
    lines = [f"{strong(name)} · {game.version_for(viewer, name).text()}" for name in held] or [
        "Nothing has been invented yet."
    ]
    title = converters.technologies_title(game, viewer, "Who has which")
    parts = converters.table(title, converters.technologies(game, viewer), compact=True) or [_empty(lines[0])]
    return Page(
        "Technologies", "A + marks the upgraded side", parts, pages.described("Technologies.", held), words=lines
    )


def player(game: Sidereal, seat: Seat) -> Page:
    """All that the table knows of a player."""
    cards = [
        f"{strong(game.label(holding) + holding.notes())} · {game.card(holding).side_text(holding.upgraded)}"
        for holding in game.players[seat].cards
    ]
    lines = [*player_section(game, seat).lines, *cards]
    parts = _sheet(game, seat)
    if game.full:
        parts += tiles.team_lines(game, seat, "Research teams") + _other_cards(game, seat)
    parts += deals.debt_panels(game, None, deals.debts_of(game, seat))
    alt = pages.described(f"{icons.named(seat)}, of the {game.players[seat].faction}.", lines)
    return Page(icons.named(seat), _standing(game, seat), parts, alt, words=lines)


def hand(game: Sidereal, seat: Seat) -> Page:
    parts = _sheet(game, seat) + tiles.team_tiles(game, seat) + _other_cards(game, seat)
    parts += deals.debt_panels(game, None, deals.debts_of(game, seat))
    parts += workshop.job_tiles(game, seat, "upgrade") + workshop.job_tiles(game, seat, "build")
    points = draw.chip(f"{icons.LOCK.inline()} {game.vp[seat]} {art.GOODS[goods.VP].inline()}", size=14)
    alt = f"Your goods, converters, colonies, research teams and upgrades. {market.line(game, seat)}."
    return Page(icons.named(seat), _standing(game, seat), parts, alt, corner=points)


def _standing(game: Sidereal, seat: Seat) -> str:
    facts = [game.players[seat].faction, f"tie-breaker {game.tie_breaker(seat):.3g}"]
    if regret := game.players[seat].regret:
        facts.append(f"{regret} regret")
    if fleet := imdril.fleet_support(game, seat):
        facts.append(f"{fleet} fleet")
    if dice := game.players[seat].dice:
        facts.append(f"dice {' '.join(map(str, dice))}")
    return " · ".join(facts)


def _sheet(game: Sidereal, seat: Seat) -> list[draw.Part]:
    parts = [workshop.holdings(game, seat, title="Holds").standing_for(Ref("seat", str(seat)))]
    if not game.full:
        return parts
    free = [
        converters.entry(game, run, pages.note("Free"))
        for run in Works(game, seat).all
        if run.is_free and not game.card(run.holding).terrain
    ]
    parts += converters.table("Converters", converters.entries(game, seat) + free)
    return parts + workshop.colony_tiles(game, seat)


def _other_cards(game: Sidereal, seat: Seat) -> list[draw.Part]:
    """Purple cards, and those that convert nothing."""
    shown = [*(run.holding for run in Works(game, seat).all), *game.colonies(seat)]
    others = [holding for holding in kit.whole_cards(game, seat) if holding not in shown]
    return pages.grid("Other cards", [Tile(tiles.held(game, card, pages.inside(2)), card.ref) for card in others], 2)


def _empty(sentence: str) -> draw.Part:
    return draw.panel("", cubes.words(sentence, draw.INNER, theme.QUIET, 13))
