"""The pictures for bidding, in the open or sealed, and for taking a card with a sealed bid."""

from collections.abc import Sequence

from rulesets.kernel import Bid, Move, Seat, counted, draw, read, theme
from rulesets.sidereal.content import goods
from rulesets.sidereal.display import cubes, market, pages
from rulesets.sidereal.display.lots import Tracks
from rulesets.sidereal.display.pages import Page
from rulesets.sidereal.phases.confluence import TakeLot
from rulesets.sidereal.phases.trade import Trade
from rulesets.sidereal.rules import exchange, tracks
from rulesets.sidereal.state import COLONY, RESEARCH, Sidereal


def open_bid(game: Sidereal, seat: Seat, trade: Trade, draft: Move) -> Page:
    """A bid or a private maximum. The lots that it could lead on are lit, until one is chosen."""
    amount, chosen = read.optional_number(draft.values, "amount"), read.optional_choice(draft.values, "lot")
    notes, reached = {}, []
    for lot in game.lots:
        least = trade.least_to_lead(game, seat, lot, exchange.MOST)
        if lot.bid and lot.bid.seat == seat:
            notes[lot.code] = "You lead"
        elif least and (lot.bid or least != lot.minimum):
            notes[lot.code] = f"Lead with {least}"
        if least and (amount is None or least <= amount):
            reached.append(lot.code)
    drafts = {chosen: Bid(seat=seat, amount=amount)} if chosen and amount else {}
    shown = Tracks(game, seat, detailed=True, lit=[chosen] if chosen else reached, notes=notes, drafts=drafts)
    title = "Your bid" if draft.action == "bid" else "Your private maximum"
    return _page(game, seat, title, [_means(game, seat), *shown.both()])


def sealed_bid(game: Sidereal, seat: Seat, draft: Move | None) -> Page:
    """The lots whose minimum each bid would meet are lit."""
    ships = {track: read.optional_number(draft.values, track) or 0 if draft else 0 for track in (COLONY, RESEARCH)}
    if draft and read.optional_choice(draft.values, "split"):
        larger_half = {
            track: -(-count // tracks.bid_cards(game, seat, track)) for track, count in ships.items() if count
        }
    else:
        larger_half = ships
    met = [lot.code for lot in game.lots if _meets(game, seat, larger_half.get(lot.track, 0), lot.code)]
    committed = [
        _figure(f"For {track}", cubes.counted(goods.SHIP, count, 20)) for track, count in ships.items() if count
    ]
    parts = [_means(game, seat, committed), *Tracks(game, seat, detailed=True, lit=met).both(), market.ships(game)]
    return _page(game, seat, "Your sealed bids", parts)


def taking(game: Sidereal, seat: Seat, turn: TakeLot, draft: Move | None) -> Page:
    chosen = read.optional_choice(draft.values, "lot") if draft else None
    met = [lot.code for lot in game.track(turn.track) if _meets(game, seat, turn.ships, lot.code)]
    drafts = {chosen: Bid(seat=seat, amount=turn.ships)} if chosen else {}
    shown = Tracks(game, seat, detailed=True, lit=[chosen] if chosen else met, drafts=drafts)
    return _page(
        game, seat, f"Take one for {counted(turn.ships, 'ship')}", shown.track(turn.track), drafted=bool(chosen)
    )


def ranking(game: Sidereal, seat: Seat, draft: Move) -> Page:
    ranked = read.optional_several(draft.values, "lots")
    notes = {code: f"Choice {place}" for place, code in enumerate(ranked, 1)}
    return _page(game, seat, "Rank the tracks", Tracks(game, seat, detailed=True, lit=ranked, notes=notes).both())


def crossing(game: Sidereal, seat: Seat, draft: Move) -> Page:
    chosen = read.optional_choice(draft.values, "lot")
    shown = Tracks(game, seat, detailed=True, lit=[chosen] if chosen else [])
    return _page(game, seat, "Cross colonize", shown.track(COLONY))


def _page(game: Sidereal, seat: Seat, title: str, parts: Sequence[draw.Part], *, drafted: bool = True) -> Page:
    alt = pages.described("The cards on the tracks.", tracks.track_lines(game, seat, brief=True))
    return Page(title, pages.byline(game, seat), parts, alt, corner=draw.draft_chip() if drafted else None)


def _meets(game: Sidereal, seat: Seat, ships: int, code: str) -> bool:
    lot = game.lot(code)
    return tracks.worth(game, Bid(seat=seat, amount=ships), lot.track) >= lot.minimum


def _means(game: Sidereal, seat: Seat, more: Sequence[draw.Part] = ()) -> draw.Part:
    figures = [_figure("Free ships", cubes.counted(goods.SHIP, game.ships(seat), 20)), *more]
    if escrow := sum(lot.bid.amount for lot in game.lots if lot.bid and lot.bid.seat == seat):
        figures.append(_figure("On bids", cubes.counted(goods.SHIP, escrow, 20)))
    if game.full and game.faction(seat).support < exchange.MOST:
        used, support = game.support_used(seat), game.support(seat)
        colour = theme.TROUBLE if used >= support else theme.TEXT
        figures.append(_figure("Colony support", draw.text(f"{used} of {support}", 19, colour, 700)))
    figures.append(_figure("Tie-breaker", draw.text(f"{game.tie_breaker(seat):.3g}", 19, weight=700)))
    if regret := game.players[seat].regret:
        figures.append(_figure("Regret", draw.text(str(regret), 19, theme.TROUBLE, 700)))
    return draw.panel("", draw.flow(figures, draw.INNER, (18, 4)))


def _figure(label: str, value: draw.Part) -> draw.Part:
    return draw.column([draw.slot(value, height=25), pages.note(label)])
