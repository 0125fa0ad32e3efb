"""The two bid tracks: their size, refilling them, comparing bids, and handing out what was won."""

from rulesets.kernel import Bid, Icon, Lot, Option, Ref, Seat, counted, strong, who
from rulesets.sidereal.content import art, goods
from rulesets.sidereal.content.cards import Card
from rulesets.sidereal.content.effects import Power, Trait
from rulesets.sidereal.rules import colonies, research
from rulesets.sidereal.state import COLONY, RESEARCH, ROUNDS, Sidereal

MINIMUMS = {
    1: (1,),
    2: (1, 2),
    3: (1, 2, 3),
    4: (1, 1, 2, 3),
    5: (1, 1, 2, 3, 3),
    6: (1, 1, 1, 2, 3, 3),
    7: (1, 1, 1, 2, 2, 3, 4),
    8: (1, 1, 1, 1, 2, 2, 3, 4),
    9: (1, 1, 1, 1, 2, 2, 3, 4, 4),
    10: (1, 1, 1, 1, 1, 2, 2, 3, 4, 4),
}
EXTENSIONS = {COLONY: Power.COLONY_SPACE, RESEARCH: Power.RESEARCH_SPACE}
CROSS_TOKENS = 3


def bid_cards(game: Sidereal, seat: Seat, track: str) -> int:
    if track == RESEARCH:
        return 2 if game.has(seat, Trait.TWO_RESEARCH_BIDS) else 1
    cards = 2 if game.has(seat, Trait.TWO_COLONY_BIDS) else 1
    if game.has(seat, Trait.CROSS_COLONIZES):
        cards -= 1
    return cards


def minimums(game: Sidereal, track: str) -> tuple[int, ...]:
    bidders = sum(bid_cards(game, seat, track) for seat in game.seats) if track == COLONY else game.seat_count
    # A shared technology lengthens its track once, however many hold it.
    extensions = {holding.card: game.face(holding).lasting.count(EXTENSIONS[track]) for holding in game.cards_in_play()}
    extra_spaces = sum(extensions.values())
    spaces = bidders - 1 if game.options.live_bidding else bidders
    return (1,) * extra_spaces + MINIMUMS[max(1, spaces)]


def worth(game: Sidereal, bid: Bid, track: str) -> float:
    halved = track == COLONY and game.options.caylion_halving and game.has(bid.seat, Trait.HALF_BIDS)
    return bid.amount / 2 if halved else bid.amount


def handicap(game: Sidereal, bid: Bid, lot: Lot) -> str:
    """Why a live bid falls short, if its ships alone do not show it."""
    mine, causes = worth(game, bid, lot.track), []
    if mine != bid.amount:
        causes.append(f"Your colony bids count half, so {counted(bid.amount, 'ship')} would be {mine:g}.")
    if lot.bid is None:
        return " ".join(causes)
    rival = lot.bid.seat
    regret, their_regret = game.players[bid.seat].regret, game.players[rival].regret
    if regret > their_regret:
        return f"Less regret beats any number of ships, and you have {regret} to {who(rival)}'s {their_regret}."
    if regret == their_regret and mine == worth(game, lot.bid, lot.track):
        ours, theirs = game.tie_breaker(bid.seat), game.tie_breaker(rival)
        causes.append(f"A tie goes to the higher tie-breaker, and yours is {ours:.3g} to {who(rival)}'s {theirs:.3g}.")
    return " ".join(causes)


def refill(game: Sidereal) -> None:
    """Unsold cards on a minimum of 1 go under their deck, the rest slide left, and new ones come in on the right."""
    lots = []
    for track in (COLONY, RESEARCH):
        spaces = minimums(game, track) if game.round < ROUNDS else ()
        swept = track == COLONY and game.options.advanced_colonies
        kept = [lot.name for lot in game.track(track) if lot.minimum > 1 and not swept][: len(spaces)]
        for lot in game.track(track):
            if lot.name not in kept:
                put_back(game, lot)
        short = len(spaces) - len(kept)
        kept += colonies.draw_colonies(game, short) if track == COLONY else game.decks[RESEARCH].draw(game, short)
        lots += [
            Lot(code=f"{track[0].upper()}{number}", track=track, name=name, minimum=minimum)
            for number, (name, minimum) in enumerate(zip(kept, spaces, strict=False), 1)
        ]
    game.lots = lots
    game.marks = {}


def put_back(game: Sidereal, lot: Lot) -> None:
    if lot.track == COLONY:
        colonies.put_under(game, lot.name)
    elif lot.name in game.pack.team:
        game.decks[RESEARCH].cards.append(lot.name)


def award(game: Sidereal, lot: Lot, bid: Bid) -> None:
    """The ships have already been paid."""
    seat = bid.seat
    game.lots.remove(lot)
    seed = lot.track == COLONY and game.has(seat, Trait.SEEDS)
    note = ", with a seed" if seed else ""
    game.announce(f"{who(seat)} wins {strong(lot.name)} for {counted(bid.amount, 'ship')}{note}.")
    mark = game.marks.pop(lot.code, None)
    if not game.full:
        if mark is not None:
            game.announce(f"{lot.name} is cross colonized, so the Syndicate upgrades a starting card.")
    elif lot.track == RESEARCH:
        game.players[seat].teams.append(lot.name)
    else:
        colonies.colonize(game, seat, lot.name, seed=seed).marked = mark is not None
        _upgrade_for_syndicate(game, mark)


def _upgrade_for_syndicate(game: Sidereal, card: str | None) -> None:
    for seat in game.seats:
        for holding in game.players[seat].cards:
            if holding.card == card and not holding.upgraded:
                game.announce(f"It was cross colonized, so {card} is upgraded.")
                colonies.flip(game, seat, holding)


def cross_tokens_left(game: Sidereal) -> int:
    return CROSS_TOKENS - len(game.marks) - sum(holding.marked for holding in game.cards_in_play())


def known_card(game: Sidereal, name: str, viewer: Seat | None = None) -> Card | None:
    """With a real box, the GM may name any card, and a stand-in says nothing about the real one."""
    card = game.version_for(viewer, name) if name in game.pack.card else None
    return card if card and (game.full or not card.stand_in) else None


def lot_icon(game: Sidereal, lot: Lot) -> Icon | None:
    if lot.track == RESEARCH:
        return art.FLASK
    card = known_card(game, lot.name)
    return card.face(False).icon if card else None


def lot_text(game: Sidereal, lot: Lot, viewer: Seat | None = None, *, brief: bool = False) -> str:
    if lot.name in game.pack.team:
        return research.team_text(game, viewer, lot.name, brief=brief)
    card = known_card(game, lot.name)
    if card is None:
        return ""
    return card.side_text(False) if brief else card.text()


def track_lines(
    game: Sidereal, viewer: Seat | None = None, *, brief: bool = False, illustrated: bool = False
) -> list[str]:
    """Only brief lines, which name no other card, can be illustrated."""
    lines = []
    for lot in game.lots:
        standing = strong(f"{who(lot.bid.seat)} {lot.bid.amount}") if lot.bid else f"min {lot.minimum}"
        facts = [f"{lot.code} {lot.name}"]
        if text := lot_text(game, lot, viewer, brief=brief):
            facts.append(goods.illustrated(text) if illustrated else text)
        if lot.code in game.marks:
            facts.append("cross colonized")
        lines.append(" · ".join((*facts, standing)))
    return lines


def lot_option(game: Sidereal, viewer: Seat | None, lot: Lot) -> Option:
    label, aliases = f"{lot.code} {lot.name}", (lot.code, lot.name)
    return Option(
        lot.code, label, lot_text(game, lot, viewer), aliases, icon=lot_icon(game, lot), ref=Ref("lot", lot.code)
    )
