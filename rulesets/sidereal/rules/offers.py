"""The offer board. A trade among any number of parties completes as one, when the last of them accepts."""

from collections import Counter
from collections.abc import Callable, Mapping

from rulesets.kernel import (
    Ref,
    Seat,
    counted,
    listed,
    who,
)
from rulesets.sidereal.content import goods
from rulesets.sidereal.rules import exchange, items
from rulesets.sidereal.rules.settlement import objection_to
from rulesets.sidereal.state import Offer, Sidereal

_MOST_SHORTLISTED = 4
_REFUSALS_KEPT = 3
_FOR_A_REFUSAL, _MOST_RELUCTANCE = 4, 12


def parties(offer: Offer) -> list[Seat]:
    return sorted({offer.maker, *(seat for leg in offer.legs for seat in (leg.giver, leg.taker) if seat is not None)})


def ref_of(offer: Offer) -> Ref:
    return Ref("offer", str(offer.number))


def is_open(offer: Offer) -> bool:
    return any(None in (leg.giver, leg.taker) for leg in offer.legs)


def terms(game: Sidereal, offer: Offer) -> str:
    note = f". Also binding: “{offer.note}”" if offer.note else ""
    if any(leg.instead for leg in offer.legs):
        note = f". Whoever accepts chooses{note}"
    return "; ".join(items.leg_text(game, leg) for leg in offer.legs) + note


def line(game: Sidereal, offer: Offer) -> str:
    return f"#{offer.number}, for {audience(offer)}: {terms(game, offer)}"


def gist(game: Sidereal, offer: Offer, words: Callable[[Sidereal, Mapping[str, int]], str]) -> str:
    """A plain swap as "2g for 1U", from its maker's side. Nothing for any other offer."""
    if len(offer.legs) != 2 or offer.note or any(leg.due or leg.instead for leg in offer.legs):
        return ""
    given, got = sorted(offer.legs, key=lambda leg: leg.giver != offer.maker)
    if (given.giver, given.taker) != (got.taker, got.giver) or given.giver != offer.maker:
        return ""
    return f"{words(game, given.items)} for {words(game, got.items)}"


def audience(offer: Offer) -> str:
    return "anyone" if is_open(offer) else listed(who(seat) for seat in parties(offer) if seat not in offer.accepted)


def headline(game: Sidereal, offer: Offer) -> str:
    """For the market, where a plain swap is put briefly."""
    if swap := gist(game, offer, items.named):
        return f"#{offer.number} {who(offer.maker)} offers {audience(offer)} {swap}"
    return line(game, offer)


def side_of(offer: Offer, seat: Seat, *, due: bool = False) -> tuple[Counter[str], Counter[str]]:
    """What a party gives and what it gets: at once, or with `due` later."""
    legs = [leg for leg in offer.legs if bool(leg.due) == due]
    gives = sum((Counter(leg.items) for leg in legs if leg.giver == seat), Counter[str]())
    gets = sum((Counter(leg.items) for leg in legs if leg.taker == seat), Counter[str]())
    return gives, gets


def can_be_countered(offer: Offer) -> bool:
    return len(parties(offer)) <= 2


def why_closed(offer: Offer, seat: Seat) -> str:
    """Why a seat may not answer an offer."""
    if seat == offer.maker:
        return f"Offer #{offer.number} is your own."
    if seat in offer.accepted:
        return f"You have accepted offer #{offer.number}, which waits for {audience(offer)}."
    if not is_open(offer) and seat not in parties(offer):
        return f"Offer #{offer.number} is for {audience(offer)}."
    return ""


def open_to(game: Sidereal, seat: Seat) -> list[Offer]:
    """The offers that a seat may answer: those made to it, and then the newest for anyone."""
    unanswered = [offer for offer in reversed(game.offers) if seat not in offer.accepted]
    addressed = [offer for offer in unanswered if seat in parties(offer)]
    return addressed + list(filter(is_open, unanswered))


def _line_for(game: Sidereal, seat: Seat, offer: Offer) -> str:
    """An offer that cannot be accepted has no button for it, so its line says why."""
    objection = objection_to(game, filled(offer, seat))
    return f"{line(game, offer)}. Not now: {objection}" if objection else line(game, offer)


def shortlist(game: Sidereal, seat: Seat) -> list[str]:
    lines = [_line_for(game, seat, offer) for offer in open_to(game, seat)[:_MOST_SHORTLISTED]]
    own = [f"#{offer.number}" for offer in game.offers if offer.maker == seat]
    if more := len(game.offers) - len(lines) - len(own):
        lines.append(f"{counted(more, 'other offer')} on the board.")
    if own:
        lines.append(f"Yours, not yet taken: {listed(own)}.")
    return lines


def turn_down(game: Sidereal, offer: Offer, seat: Seat) -> None:
    game.offers.remove(offer)
    if seat != offer.maker and not objection_to(game, offer):
        maker, named = game.players[offer.maker], sorted({item for leg in offer.legs for item in leg.items})
        maker.refused_by[seat] = [*maker.refused_by.get(seat, []), named][-_REFUSALS_KEPT:]
        maker.reluctance[seat] = min(_MOST_RELUCTANCE, maker.reluctance.get(seat, 0) + _FOR_A_REFUSAL)


def take_up(game: Sidereal, offer: Offer, seat: Seat) -> None:
    offer.accepted.append(seat)
    if (reluctance := game.players[offer.maker].reluctance).get(seat):
        reluctance[seat] -= 1


def withdraw(game: Sidereal, lapsed: Callable[[Offer], bool]) -> None:
    for offer in list(filter(lapsed, game.offers)):
        game.offers.remove(offer)
        game.announce(f"Offer #{offer.number} no longer stands.")


def side_in_words(game: Sidereal, offer: Offer, seat: Seat) -> str:
    gives, gets = side_of(offer, seat)
    return f"give {items.in_words(game, gives)}, get {items.in_words(game, gets)}"


def holdings(game: Sidereal, giver: Seat, taker: Seat | None) -> Counter[str]:
    """The most of each item that an offer could name, with the cubes of any colour."""
    held = exchange.holds(game, giver, taker)
    return held + Counter({option.value: option.limit for option in goods.any_colour_options(held)})


def filled(offer: Offer, taker: Seat) -> Offer:
    legs = [
        leg.model_copy(update={end: taker for end in ("giver", "taker") if getattr(leg, end) is None})
        for leg in offer.legs
    ]
    return offer.model_copy(update={"legs": legs})
