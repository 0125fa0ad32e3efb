"""How players of Sidereal Confluence talk."""

from collections.abc import Iterator

from rulesets.kernel import Barter, Ref, Saying, Seat, Usage, Vocabulary, who
from rulesets.sidereal.phases.trade import Trade
from rulesets.sidereal.rules import offers
from rulesets.sidereal.state import Sidereal

_TERMS = Barter(promise="note", expect="note", owe="owe", owed="owed")
_OF_OFFERS = "offer, deal, trade, number"
_ACTIONS = {
    "faction": Usage(filler="faction"),
    "offer": Usage("buy, sell, swap, lend, wts, wtb, wtt", barter=_TERMS, filler="open offer, colony, converter, card"),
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
    "repay": Usage("pay back, pay off, settle, pay", filler="debt, loan"),
    "forgive": Usage("waive, write off", filler="debt, loan"),
    "all": Usage(
        "run all, run everything, run them all, run it all, everything, run what i can", filler="converters, can"
    ),
    "run": Usage("use, activate, fire, feed", filler="converter, converters"),
    "none": Usage("run nothing", filler="run, converters"),
    "take": Usage(filler="colony, team"),
    "discard": Usage("shed, give up, abandon", filler="colony, colonies"),
}
_NAMES: dict[str | Ref, str] = {
    "green": "grn, life support",
    "white": "wht",
    "brown": "brn",
    "yellow": "yel, energy",
    "black": "k, blk, info",
    "blue": "blu, bio, teal, cyan",
    "ultratech": "ultra, ut, octagon, octo, hex, hexagon, barrel",
    "small wild": "small grey, small gray, wild small",
    "large wild": "large grey, large gray, big wild, wild large",
    "ship": "boat",
}


def vocabulary(game: Sidereal, seat: Seat) -> Vocabulary:
    names: dict[str | Ref, str] = {**_NAMES}
    names |= {faction: _nicknames(faction) for faction in game.pack.faction}
    for offer in game.offers:
        names[offers.ref_of(offer)] = "my, mine" if offer.maker == seat else who(offer.maker)
    return Vocabulary(
        actions=_ACTIONS,
        sayings=(*_answers(game, seat), *_raises(game, seat)),
        names=names,
        leads={"colony": "colonies", "research": "team, teams"},
        players={
            other: f"{player.faction}, {_nicknames(player.faction)}"
            for other, player in enumerate(game.players)
            if player.faction
        },
        colours=False,
        filler="cube, cubes",
    )


def _nicknames(faction: str) -> str:
    return "kit" if faction.startswith("Kt'Zr") else ""


def _answers(game: Sidereal, seat: Seat) -> Iterator[Saying]:
    """A counter-offer goes to whoever has just made one."""
    for offer in offers.open_to(game, seat)[:1]:
        yield Saying("offer", "counter, counter offer, counteroffer", {"partner": str(offer.maker)})


def _raises(game: Sidereal, seat: Seat) -> Iterator[Saying]:
    trades = list(game.pending(Trade))
    for lot in game.lots if trades else ():
        if lot.bid is None:
            continue
        called, values = f"{lot.code}, {lot.name}", {"lot": lot.code}
        adding = "+, add, more, another, extra, by"
        yield Saying("bid", (adding, called), values, base=lot.bid.amount, sure=lot.bid.seat == seat)
        if lot.bid.seat == seat:
            yield Saying("bid", adding, values, base=lot.bid.amount)
            yield Saying("bid", "raise to, raise my bid to, up to, make it, increase to, go to, bump to", values)
        elif least := trades[0].least_to_lead(game, seat, lot, game.ships(seat)):
            beating = "outbid, beat, overbid, top, raise"
            for whom in (who(lot.bid.seat), called):
                yield Saying(
                    "bid", (beating, whom), {**values, "amount": least}, filler=f"{called}, {who(lot.bid.seat)}"
                )
