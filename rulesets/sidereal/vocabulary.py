"""How players of Sidereal Confluence talk."""

from collections.abc import Iterator

from rulesets.kernel import Barter, Ref, Saying, Seat, Usage, Vocabulary, who
from rulesets.sidereal.content.goods import NAMES
from rulesets.sidereal.phases.trade import Trade
from rulesets.sidereal.rules import offers
from rulesets.sidereal.state import Offer, Sidereal

_TERMS = Barter(
    promise="note", expect="note", owe="owe", owed="owed", every="every", give_or="give_or", get_or="get_or"
)
_HAGGLING = "counter, counter offer, counteroffer, make it, make that, for it, for that, instead"
_ORDINALS = dict(enumerate(("first", "second", "third", "fourth", "fifth", "sixth"), 1))
_OF_OFFERS = "offer, deal, trade, number"
_ACTIONS = {
    "faction": Usage(filler="faction"),
    "offer": Usage("buy, sell, swap, lend, wts, wtb, wtt", barter=_TERMS, filler="open offer, colony, converter, card"),
    "counter": Usage(barter=_TERMS, filler=_OF_OFFERS),
    "deal": Usage(exact=True),
    "accept": Usage("take", filler=_OF_OFFERS, repeats=True),
    "decline": Usage(
        "reject, retract, pull, rescind, take back, take down, remove, scrap", filler=_OF_OFFERS, repeats=True
    ),
    "done": Usage(filler="trading, trade, trades, bidding, phase, deals"),
    "resume": Usage("back to trading, keep trading, still trading, reopen", filler="trading, yet"),
    "bid": Usage("up, go, increase, bump", filler="colony, team, research team"),
    "max": Usage("bid up to, up to, auto bid, autobid, max bid, limit"),
    "invent": Usage("research, discover, complete, develop", filler="pay, paying, team, tech, technology", final=True),
    "upgrade": Usage("flip, terraform, improve, turn over", filler="colony, converter, card", final=True),
    "build": Usage("recruit, found, construct", filler="card, team"),
    "leftovers": Usage("leftover", filler="donations, done"),
    "repay": Usage("pay back, pay off, settle, pay", filler="debt, loan"),
    "forgive": Usage("waive, write off", filler="debt, loan"),
    "all": Usage(
        "run all, run everything, run them all, run it all, everything, run what i can, whatever i can",
        filler="converters, can, afford, run",
    ),
    "run": Usage("use, activate, fire, feed", filler="converter, converters"),
    "none": Usage("run nothing", filler="run, converters"),
    "take": Usage(filler="colony, team"),
    "steal": Usage("rob, take, raid", filler="cube, cubes, theft"),
    "discard": Usage("shed, give up, abandon", filler="colony, colonies"),
}
_NAMES: dict[str | Ref, str] = {
    "green": "grn, life support, small green",
    "white": "wht, small white",
    "brown": "brn, small brown",
    "yellow": "yel, energy, large yellow, big yellow",
    "black": "k, blk, info, large black, big black",
    "blue": "blu, bio, teal, cyan, large blue, big blue",
    "ultratech": "ultra, ut, octagon, octo, hex, hexagon, barrel",
    "small wild": "small grey, small gray, wild small",
    "large wild": "large grey, large gray, big wild, wild large",
    "any small": "small, small of any colour, small of any color",
    "any large": "large, big, large of any colour, large of any color",
    "ship": "boat",
}


def vocabulary(game: Sidereal, seat: Seat) -> Vocabulary:
    names: dict[str | Ref, str] = {**_NAMES}
    names |= {faction: _nicknames(faction) for faction in game.pack.faction}
    for offer in game.offers:
        names[offers.ref_of(offer)] = "my, mine" if offer.maker == seat else _offer_names(offer)
    for track in ("colony", "research"):
        for number, lot in enumerate(game.track(track), 1):
            names[Ref("lot", lot.code)] = f"{track} {number}, {_ORDINALS.get(number, lot.code)} {track}"
    return Vocabulary(
        actions=_ACTIONS,
        sayings=(*_counters(game, seat), *_raises(game, seat)),
        names=names,
        leads={"colony": "colonies, c", "research": "team, teams, r"},
        players={
            other: f"{player.faction}, {_nicknames(player.faction)}"
            for other, player in enumerate(game.players)
            if player.faction
        },
        colours=False,
        filler="cube, cubes",
    )


def _offer_names(offer: Offer) -> str:
    """Its maker, and the cubes that they would give."""
    given = (item for leg in offer.legs if leg.giver == offer.maker for item in leg.items)
    return ", ".join([who(offer.maker), *(f"the {NAMES[item]}" for item in given if item in NAMES)])


def _nicknames(faction: str) -> str:
    return "kit" if faction.startswith("Kt'Zr") else ""


def _counters(game: Sidereal, seat: Seat) -> Iterator[Saying]:
    """A counter-offer starts from the terms of the offer that it answers."""
    waiting = [offer for offer in offers.open_to(game, seat) if offers.can_be_countered(offer)]
    for offer in waiting:
        give, get = offers.side_of(offers.filled(offer, seat), seat)
        values = {"offer": str(offer.number), "give": dict(give), "get": dict(get)}
        yield Saying("counter", (_HAGGLING, who(offer.maker)), values)
        if len(waiting) == 1:
            yield Saying("counter", _HAGGLING, values)


def _raises(game: Sidereal, seat: Seat) -> Iterator[Saying]:
    trades = list(game.pending(Trade))
    for lot in game.lots if trades else ():
        called, values = f"{lot.code}, {lot.name}", {"lot": lot.code}
        yield Saying("max", ("bid no more, stop bidding", called), {**values, "amount": 0}, filler="for you, for me")
        if lot.bid is None:
            continue
        adding = "+, add, more, another, extra, by"
        yield Saying("bid", (adding, called), values, base=lot.bid.amount, sure=lot.bid.seat == seat)
        if lot.bid.seat == seat:
            yield Saying("bid", adding, values, base=lot.bid.amount)
            yield Saying("bid", "raise, up, make it, increase, go to, bump", values, filler="colony, research, team")
        elif least := trades[0].least_to_lead(game, seat, lot, game.ships(seat)):
            beating = "outbid, beat, overbid, top, raise"
            for whom in (who(lot.bid.seat), called):
                yield Saying(
                    "bid", (beating, whom), {**values, "amount": least}, filler=f"{called}, {who(lot.bid.seat)}"
                )
