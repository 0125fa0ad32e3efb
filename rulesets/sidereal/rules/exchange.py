"""What can change hands, and moving it."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any

from rulesets.kernel import Amounts, Number, Option, Ref, Seat, listed, who
from rulesets.sidereal.content import art, goods
from rulesets.sidereal.content.pack import Trait
from rulesets.sidereal.rules import research
from rulesets.sidereal.state import Debt, Holding, Leg, Sidereal

MOST = 99
_CARD = "card:"
TEAM = "team:"
INVENTION = "invention:"
_LICENCE = "licence:"


def stock(game: Sidereal, seat: Seat) -> Counter[str]:
    return Counter(game.players[seat].goods) + Counter(game.players[seat].donations)


def card_item(holding: Holding) -> str:
    return f"{_CARD}{holding.id}"


def any_goods(tokens: Collection[str] = ()) -> list[Option]:
    plenty = dict.fromkeys((code for code in goods.NAMES if code not in goods.TOKENS or code in tokens), MOST)
    return [replace(option, detail=option.value) for option in goods.options(plenty) if option.limit]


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
    **settings: Any,
) -> Amounts:
    """All that a giver could hand over now, with teams at the viewer's prices. From anyone, any cubes and ships."""
    if giver is None:
        return Amounts(key, label, any_goods({code for player in game.players for code in player.goods}), **settings)
    player = game.players[giver]
    options = goods.options(stock(game, giver))
    for holding in player.cards:
        card = game.card(holding)
        if card.terrain or card.purple or game.face(holding).outputs:
            terms = "For good" if card.terrain else "On loan this round"
            detail = f"{terms}: {card.side_text(holding.upgraded)}"
            icon = game.face(holding).icon if card.terrain else None
            options.append(Option(card_item(holding), game.label(holding), detail, icon=icon, ref=holding.ref))
    options += [
        Option(TEAM + team, team, research.team_text(game, viewer, team), icon=art.FLASK, ref=Ref("team", team))
        for team in player.teams
    ]
    if game.has(giver, Trait.REGRET):
        options += [
            Option(INVENTION + team, f"{team}, invented", "Its technology, with a regret", (team,))
            for team in player.invented
        ]
    options += [
        Option(_LICENCE + technology, f"licence for {technology}")
        for technology in research.licensable(game, giver, taker)
    ]
    return _Holdings(key, label, options, owner=giver, **settings)


def cubes_among(items: Mapping[str, int]) -> Counter[str]:
    """The cubes, ships and tokens, without the cards."""
    return Counter({item: count for item, count in items.items() if item in goods.NAMES})


def named(game: Sidereal, items: Mapping[str, int]) -> str:
    cubes = cubes_among(items)
    parts = [goods.pictured(cubes)] if cubes else []
    return listed(parts + [_card_named(game, item) for item in items if item not in cubes])


def in_words(game: Sidereal, items: Mapping[str, int]) -> str:
    """For a control, which can show no icons."""
    cubes = cubes_among(items)
    parts = [goods.in_words({code: cubes[code]}) for code in goods.in_order(cubes)]
    return listed(parts + [_card_named(game, item) for item in items if item not in cubes]) or "nothing"


def _card_named(game: Sidereal, item: str) -> str:
    name = item.partition(":")[2]
    if item.startswith(TEAM):
        return name
    if item.startswith(INVENTION):
        return f"{name} (invented, with a regret)"
    if item.startswith(_LICENCE):
        return f"a licence for {name}"
    holding = anyones_card(game, item)
    if holding is None:
        return "a card that is gone"
    text = holding.card + holding.notes()
    return text if game.card(holding).terrain else f"{text} on loan"


def anyones_card(game: Sidereal, item: str) -> Holding | None:
    return next((holding for holding in game.cards_in_play() if card_item(holding) == item), None)


def leg_text(game: Sidereal, leg: Leg) -> str:
    giver, taker = ("the taker" if seat is None else who(seat) for seat in (leg.giver, leg.taker))
    if leg.due:
        return f"{giver} will owe {taker} {named(game, leg.items)} in round {leg.due}"
    return f"{giver} gives {taker} {named(game, leg.items)}"


def hand_over(game: Sidereal, giver: Seat, taker: Seat, items: Mapping[str, int]) -> None:
    """Donations go first, and are ordinary goods to whoever receives them."""
    source, target = game.players[giver], game.players[taker]
    cubes = cubes_among(items)
    donated = cubes & Counter(source.donations)
    source.donations = dict(Counter(source.donations) - donated)
    game.spend(giver, cubes - donated)
    game.gain(taker, cubes)
    for item in (item for item in items if item not in cubes):
        name = item.partition(":")[2]
        if item.startswith(_CARD):
            holding = game.held(giver, name)
            source.cards.remove(holding)
            target.cards.append(holding)
            if not game.card(holding).terrain:
                owner = giver if holding.lender is None else holding.lender
                holding.lender = None if owner == taker else owner
        elif item.startswith(TEAM):
            source.teams.remove(name)
            target.teams.append(name)
        elif item.startswith(_LICENCE):
            source.licences.remove(f"{taker}/{name}")
            research.learn(game, taker, name)
        else:
            source.invented.remove(name)
            target.regret += 1
            research.learn(game, taker, game.pack.team[name].technology)
            game.score(giver, research.sharing_bonus(game, giver), f"as the sharing bonus for trading {name} away")


def carry_out(game: Sidereal, giver: Seat, taker: Seat, leg: Leg) -> None:
    if leg.due is None:
        hand_over(game, giver, taker, leg.items)
    else:
        game.debts.append(
            Debt(number=game.next_number("debt"), debtor=giver, creditor=taker, goods=leg.items, due=leg.due)
        )
