"""The trade phase in few presses: ready-filled deals and inventions, and a pop-up for a simple offer."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from rulesets.kernel import (
    Action,
    Choice,
    Guide,
    Number,
    Option,
    Popup,
    Seat,
    Shortcut,
    Values,
    move,
    read,
    seat_options,
    who,
)
from rulesets.sidereal.content import art, goods
from rulesets.sidereal.phases.specialities import specialities
from rulesets.sidereal.phases.suggestions import Suggestion, suggested
from rulesets.sidereal.rules import dealing, debts, exchange, items, offers, research, settlement
from rulesets.sidereal.rules.factions import faderan
from rulesets.sidereal.state import Offer, Sidereal

LEAVE = "leftovers"
_MOST_IN_A_MENU = 25
_MOST_SUGGESTED = 8
_MOST_INVENTIONS = 2
_NOTHING = Option("nothing", "Nothing")
_ANYONE = Option("anyone", "Anyone")
_TRADES = "Suggested trades…"


def for_the_market(game: Sidereal) -> list[Shortcut]:
    """The newest offers come first."""
    newest = game.offers[::-1]
    shortcuts = [Shortcut("Make an offer", move("offer"), popup=True)]
    for offer in newest:
        accept = move("accept", offer=str(offer.number))
        shortcuts.append(Shortcut(_label(game, offer), accept, menu="Accept an offer…", detail=_detail(game, offer)))
    for offer in newest:
        shortcuts += _other_answers(game, offer, "Counter or decline…")
    return shortcuts


def for_a_panel(game: Sidereal, seat: Seat) -> list[Shortcut]:
    """The most pressing offer is on buttons, and the others are in a menu."""
    shortcuts: list[Shortcut] = []
    for place, offer in enumerate(offers.open_to(game, seat)):
        shortcuts += _answers(game, seat, offer, "Other offers…" if place else "")
    inventions = list(_inventions(game, seat))
    return [
        *shortcuts,
        *inventions[:_MOST_INVENTIONS],
        *_heirs(game, seat),
        *_specialities(game, seat),
        *_trades(game, seat),
    ]


def guided(game: Sidereal, seat: Seat, action: Action) -> Action:
    """With its help, or without its button if the panel's shortcuts do all that it does."""
    match action.key:
        case "offer":
            return guided_offer(game, seat, action)
        case "counter":
            return replace(action, guide=replace(action.guide, total=_trade_values))
        case "accept":
            return replace(action, guide=Guide(covered=len(offers.open_to(game, seat)) == 1))
        case "invent":
            return replace(action, guide=Guide(covered=len([*_inventions(game, seat)]) <= _MOST_INVENTIONS))
    return action


def guided_offer(game: Sidereal, seat: Seat, offer: Action, *, ahead: bool = False) -> Action:
    """With its pop-up, its running total and an example."""

    def popup(_: Values) -> Popup:
        given = exchange.any_goods() if ahead else exchange.wares(game, seat, None, "", "", seat).offered()
        best = next(iter(_fresh_suggestions(game, seat)), None)
        return _offer_popup(game, seat, given, best)

    guide = Guide(popup=popup, total=_trade_values)
    return replace(offer, guide=guide, example="" if ahead else _example(game, seat))


def _label(game: Sidereal, offer: Offer) -> str:
    if swap := offers.gist(game, offer, items.in_words):
        return f"#{offer.number} {who(offer.maker)}'s {swap}"
    return f"#{offer.number} from {who(offer.maker)}"


def _detail(game: Sidereal, offer: Offer) -> str:
    terms = "" if offers.gist(game, offer, items.in_words) else f": {offers.terms(game, offer)}"
    return f"For {offers.audience(offer)}{terms}"


def _other_answers(game: Sidereal, offer: Offer, menu: str) -> Iterator[Shortcut]:
    number, detail = str(offer.number), _label(game, offer).removeprefix(f"#{offer.number} ")
    if offers.can_be_countered(offer):
        yield Shortcut(f"Counter #{number}", move("counter", offer=number), review=True, menu=menu, detail=detail)
    if not offers.is_open(offer):
        yield Shortcut(f"Decline #{number}", move("decline", offer=number), menu=menu, detail=detail)


def _answers(game: Sidereal, seat: Seat, offer: Offer, menu: str) -> Iterator[Shortcut]:
    agreed = offers.filled(offer, seat)
    if any(leg.instead for leg in offer.legs):
        for way in dealing.way_options(game, agreed, seat):
            if not way.barred:
                accept = move("accept", offer=str(offer.number), way=way.value)
                yield Shortcut(f"Accept #{offer.number}: {way.detail}", accept, menu=menu)
    elif not (settled := settlement.work_out(game, agreed)).objection:
        agreed = agreed.model_copy(update={"legs": settled.legs})
        label = f"Accept #{offer.number}"
        if offers.gist(game, offer, items.in_words):
            label += f": {offers.side_in_words(game, agreed, seat)}"
        yield Shortcut(label, move("accept", offer=str(offer.number)), menu=menu, detail=offers.terms(game, agreed))
    yield from _other_answers(game, offer, menu)


def _heirs(game: Sidereal, seat: Seat) -> Iterator[Shortcut]:
    left = debts.leftovers(game, seat)
    for other in game.others(seat) if left else ():
        detail = f"Unless you trade them first: {items.in_words(game, left)}"
        yield Shortcut(who(other), move(LEAVE, heir=str(other)), menu="Done, with my donations to…", detail=detail)


def _inventions(game: Sidereal, seat: Seat) -> Iterator[Shortcut]:
    for name in game.players[seat].teams:
        if research.must_trade_away(game, seat, name):
            continue
        for cost, paid in research.payments(game, seat, name).items():
            label = f"Invent {game.pack.team[name].technology or name} for {goods.in_words(paid)}"
            yield Shortcut(label, move("invent", team=name, cost=cost), icon=art.FLASK)


def _fresh_suggestions(game: Sidereal, seat: Seat) -> list[Suggestion]:
    """Those that neither side has offered already."""
    if sum(offer.maker == seat for offer in game.offers) >= dealing.MOST_OFFERS:
        return []
    posted = [(offers.parties(offer), *offers.side_of(offer, seat)) for offer in game.offers]
    cubes_posted = [(parties, settlement.passed_on(gives), gets) for parties, gives, gets in posted]
    return [
        suggestion
        for suggestion in suggested(game, seat)
        if (sorted((seat, suggestion.partner)), suggestion.give, suggestion.get) not in cubes_posted
    ]


def _specialities(game: Sidereal, seat: Seat) -> Iterator[Shortcut]:
    """The price is only an opening one, so the player sees it before it is sent."""
    for deal in specialities(game, seat)[:_MOST_IN_A_MENU]:
        partner, give, get = who(deal.partner), items.in_words(game, deal.give), items.in_words(game, deal.get)
        yield Shortcut(
            f"Offer {partner} {give}" if deal.is_sale else f"Ask {partner} for {get}",
            move("offer", partner=str(deal.partner), give=dict(deal.give), get=dict(deal.get)),
            review=True,
            menu="Your faction's deals…",
            detail=f"For {get if deal.is_sale else give}, or a price of your own",
        )


def _trades(game: Sidereal, seat: Seat) -> Iterator[Shortcut]:
    suggestions = _fresh_suggestions(game, seat)[:_MOST_SUGGESTED]
    for suggestion in suggestions:
        partner = who(suggestion.partner)
        lacks = {"You lack": suggestion.meets_mine, f"{partner} lacks": suggestion.meets_theirs}
        give = suggestion.give + faderan.backing(game, seat, suggestion.partner)
        yield Shortcut(
            f"Offer {partner} {goods.in_words(give)} for {goods.in_words(suggestion.get)}",
            move("offer", partner=str(suggestion.partner), give=dict(give), get=dict(suggestion.get)),
            menu=_TRADES,
            detail=" ".join(f"{whose} {goods.in_words(cubes)}." for whose, cubes in lacks.items() if cubes),
            icon=art.GOODS[next(iter(suggestion.get))],
        )
    if suggestions:
        detail = "With several colours, cards, debts or a promise"
        yield Shortcut("An offer of my own", move("offer"), review=True, menu=_TRADES, detail=detail)


def _offer_popup(game: Sidereal, seat: Seat, given: Sequence[Option], best: Suggestion | None) -> Popup:
    """One thing for another. It starts as the best suggestion, and more can be added before it is sent."""

    def into(values: Values) -> Values:
        partner = read.choice(values, "to")
        terms: Values = {"partner": None if partner == _ANYONE.value else partner}
        for side in ("give", "get"):
            item = read.choice(values, f"{side}_what")
            count = read.number(values, f"{side}_count") if items.is_goods(item) else 1
            terms[side] = {} if item == _NOTHING.value else {item: count}
        return terms

    wanted = [replace(option, detail="") for option in exchange.wares(game, None, seat, "", "").offered()]
    fields = [
        Choice("to", "For", [_ANYONE, *seat_options(game.others(seat))]),
        Choice("give_what", "You give", [*given[: _MOST_IN_A_MENU - 1], _NOTHING]),
        Number("give_count", "How many you give", 1, _MOST_IN_A_MENU),
        Choice("get_what", "You get", [*wanted, _NOTHING]),
        Number("get_count", "How many you get", 1, _MOST_IN_A_MENU),
    ]
    start: Values = {"to": _ANYONE.value, "give_count": 1, "get_count": 1}
    if best and len(best.give) == len(best.get) == 1:
        ((start["give_what"], start["give_count"]),) = best.give.items()
        ((start["get_what"], start["get_count"]),) = best.get.items()
        start["to"] = str(best.partner)
    return Popup(fields, into, start)


def _trade_values(values: Values) -> str:
    """Cards have no such value, so an offer with one gets no total."""
    sides: list[Mapping[str, int]] = [values.get(key) or {} for key in ("give", "owe", "get", "owed")]
    if any(values.get(key) for key in ("give_or", "get_or", "every")):
        return ""
    if not any(sides) or any(not items.is_goods(item) for side in sides for item in side):
        return ""
    give, owe, get, owed = map(goods.worth, sides)
    return f"In small cubes, you give about {give + owe:g} and get about {get + owed:g}."


def _example(game: Sidereal, seat: Seat) -> str:
    """An even swap of the cube that the seat has most of."""
    held = exchange.stock(game, seat)
    colours = [*goods.SMALL[:-1], *goods.LARGE[:-1]]
    most = max((*colours, goods.SMALL[-1], goods.LARGE[-1]), key=held.__getitem__)
    if not held[most]:
        return ""
    size = goods.SMALL if most in goods.SMALL else goods.LARGE
    least = min((code for code in size[:-1] if code != most), key=held.__getitem__)
    return f"offer 1{most} for 1{least}"
