"""What can change hands, and moving it."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from rulesets.kernel import Amounts, Deferred, Number, Option, Ref, Seat, who
from rulesets.sidereal.content import art, goods
from rulesets.sidereal.content.effects import Quirk, Trait
from rulesets.sidereal.rules import converters, items, research
from rulesets.sidereal.rules.factions import faderan, kit, yengii, zeth
from rulesets.sidereal.rules.items import CARD, CONSTRAINT, INVENTION, LICENCE, PARCEL, TEAM
from rulesets.sidereal.state import Debt, Holding, Leg, Sidereal

MOST = 99


def stock(game: Sidereal, seat: Seat) -> Counter[str]:
    return Counter(game.players[seat].goods) + Counter(game.players[seat].donations)


def tradeable_cards(game: Sidereal, seat: Seat) -> list[Holding]:
    return [holding for holding in kit.whole_cards(game, seat) if _is_tradeable(game, holding)]


def _is_tradeable(game: Sidereal, holding: Holding) -> bool:
    card, face = game.card(holding), game.face(holding)
    if card.forbids or Quirk.UNLENDABLE in card.quirks:
        return False
    return bool(face.terrain or face.converters or face.lasting)


def holds(game: Sidereal, giver: Seat, taker: Seat | None) -> Counter[str]:
    """All the items that a giver could hand over now."""
    player = game.players[giver]
    held = Counter({code: count for code, count in stock(game, giver).items() if code not in goods.BOUND})
    if game.has(giver, Trait.ACKNOWLEDGES):
        held[goods.ACKNOWLEDGEMENT] = faderan.MOST_AT_ONCE
    held.update(map(items.of_parcel, player.parcels))
    held.update(map(items.of_card, tradeable_cards(game, giver)))
    held.update(TEAM + team for team in player.teams)
    held.update(INVENTION + team for team in player.invented if game.has(giver, Trait.REGRET))
    held.update(LICENCE + technology for technology in research.licensable(game, giver, taker))
    held.update(CONSTRAINT + card.name for card in yengii.for_sale(game, giver))
    return held


def any_goods(tokens: Collection[str] = (), *, any_colour: bool = False) -> list[Option]:
    plenty = dict.fromkeys((code for code in goods.NAMES if code not in goods.TOKENS or code in tokens), MOST)
    options = [*goods.options(plenty), *(goods.any_colour_options(plenty) if any_colour else ())]
    return [*map(_without_its_limit_shown, options)]


@lru_cache(64)
def _without_its_limit_shown(option: Option) -> Option:
    return replace(option, detail=option.value if len(option.value) == 1 else "")


def tokens_in_play(game: Sidereal) -> set[str]:
    """Those that could change hands."""
    return {code for player in game.players for code in player.goods if code in goods.TOKENS} - {*goods.BOUND}


@dataclass(frozen=True, kw_only=True)
class _Holdings(Amounts):
    """An amount that is refused says whose holding limits it."""

    owner: Seat

    def counter(self, value: str) -> Number:
        counter = super().counter(value)
        return replace(counter, label=f"{who(self.owner)}'s {counter.label}")


def wares(
    game: Sidereal,
    giver: Seat | None,
    taker: Seat | None,
    key: str,
    label: str,
    viewer: Seat | None = None,
    *,
    arriving: Mapping[str, int] | None = None,
    **settings: Any,
) -> Amounts:
    """All that a giver could hand over now, or once `arriving` has, with teams at the viewer's prices.

    From anyone, it is any cubes, ships and tokens.
    """
    if giver is None:
        return Amounts(key, label, any_goods(tokens_in_play(game), any_colour=True), **settings)
    held = holds(game, giver, taker) + Counter(arriving)
    options = [*goods.options(items.goods_among(held)), *goods.any_colour_options(held)]
    others = Deferred(lambda: [option_for(game, item, viewer) for item in held if not items.is_goods(item)], options)
    return _Holdings(key, label, others, owner=giver, **settings)


def promisable(game: Sidereal, debtor: Seat | None) -> list[Option]:
    """What can be owed in a later round: any goods, and the cards that the debtor will still own."""
    tokens = {code for seat in game.seats for code in _tokens_made_by(game, seat)} | tokens_in_play(game)
    options = any_goods(tokens - {*goods.BOUND}, any_colour=True)
    for holding in tradeable_cards(game, debtor) if debtor is not None else ():
        card = game.card(holding)
        if holding.lender is None and card.deck != "project" and card.die is None:
            terms = "For good" if items.moves_for_good(game, holding) else "On loan then"
            options.append(replace(_card_option(game, holding), detail=f"{terms}: {_does(game, holding)}"))
    return options


def _tokens_made_by(game: Sidereal, seat: Seat) -> Iterator[str]:
    for card in game.own_cards(seat):
        yield from (code for way in card.faces[0].converters for code in way.outputs if code in goods.TOKENS)


def option_for(game: Sidereal, item: str, viewer: Seat | None = None) -> Option:
    """For an item that is not goods."""
    name = items.name_in(item)
    if holding := items.anyones_card(game, item):
        return _card_option(game, holding)
    if item.startswith(TEAM):
        return Option(item, name, research.team_text(game, viewer, name), icon=art.FLASK, ref=Ref("team", name))
    if item.startswith(INVENTION):
        return Option(item, f"{name}, invented", "Its technology, with a regret", (name,))
    if item.startswith(LICENCE):
        return Option(item, f"licence for {name}")
    if item.startswith(CONSTRAINT):
        return Option(item, name, f"For good: {game.pack.card[name].side_text(False)}", ref=Ref("card", name))
    return Option(item, "parcel", f"All to one player: {goods.shown(goods.read(name))}", ("gift", "envoy"))


def _card_option(game: Sidereal, holding: Holding) -> Option:
    terms = "For good" if items.moves_for_good(game, holding) else "On loan this round"
    name = items.whole_name(game, holding)
    label = name if holding.lender is None else f"{who(holding.lender)}'s {name}"
    icon = game.face(holding).icon if game.card(holding).terrain else None
    return Option(items.of_card(holding), label, f"{terms}: {_does(game, holding)}", icon=icon, ref=holding.ref)


def _does(game: Sidereal, holding: Holding) -> str:
    if game.second_half(holding) or holding.serviced:
        return "; ".join(way.text for way in converters.ways_of(game, holding))
    return game.card(holding).side_text(holding.upgraded)


def move_goods(game: Sidereal, giver: Seat, taker: Seat, handed: Counter[str]) -> None:
    """Donations go first, and are ordinary goods to whoever receives them."""
    source, target = game.players[giver], game.players[taker]
    donated = handed & Counter(source.donations)
    source.donations = dict(Counter(source.donations) - donated)
    game.spend(giver, handed - donated)
    game.gain(taker, handed, source=f"{who(giver)}'s donation")
    if donated:
        target.received = dict((Counter(target.received) + donated) & Counter(target.goods))


def move_card(game: Sidereal, giver: Seat, taker: Seat, holding: Holding) -> None:
    for part in filter(None, (holding, game.second_half(holding))):
        game.players[giver].cards.remove(part)
        game.players[taker].cards.append(part)
        if not items.moves_for_good(game, part):
            owner = giver if part.lender is None else part.lender
            part.lender = None if owner == taker else owner


def hand_over(game: Sidereal, giver: Seat, taker: Seat, handed: Mapping[str, int]) -> None:
    move_goods(game, giver, taker, items.goods_among(handed))
    for item in Counter(handed).elements():
        if not items.is_goods(item):
            _hand_over_one(game, giver, taker, item)


def _hand_over_one(game: Sidereal, giver: Seat, taker: Seat, item: str) -> None:
    source, target = game.players[giver], game.players[taker]
    name = items.name_in(item)
    if item.startswith(CARD):
        holding = game.held(giver, name)
        move_card(game, giver, taker, holding)
        if Quirk.GIFT in game.card(holding).quirks:
            faderan.pass_the_gift(game, giver, holding)
    elif item.startswith(TEAM):
        source.teams.remove(name)
        target.teams.append(name)
    elif item.startswith(LICENCE):
        source.licences.remove(f"{taker}/{name}")
        research.learn(game, taker, name)
    elif item.startswith(CONSTRAINT):
        source.constraints_sold += 1
        game.deal(taker, name)
        game.score_openly(giver, research.yengii_bonus(game), f"for trading {name} away")
    elif item.startswith(PARCEL):
        parcel = next(parcel for parcel in source.parcels if items.of_parcel(parcel) == item)
        source.parcels.remove(parcel)
        game.gain(giver, parcel, donated=True)
        move_goods(game, giver, taker, Counter(parcel))
    else:
        source.invented.remove(name)
        target.regret += 1
        research.learn(game, taker, game.pack.team[name].technology)
        game.score_openly(giver, research.sharing_bonus(game, giver), f"as the sharing bonus for trading {name} away")


def carry_out(game: Sidereal, giver: Seat, taker: Seat, leg: Leg) -> None:
    if leg.due is None:
        rounds = [game.round]
        hand_over(game, giver, taker, leg.items)
    else:
        rounds = list(range(game.round + 1, leg.due + 1)) if leg.every else [leg.due]
        for due in rounds:
            number = game.next_number("debt")
            game.debts.append(Debt(number=number, debtor=giver, creditor=taker, goods=dict(leg.items), due=due))
    # A parcel for nothing is a gift, and no trade.
    if not all(item.startswith(PARCEL) for item in leg.items):
        zeth.protect(game, giver, taker, rounds)
