"""What a player does alone in the trade phase: building, upgrading and running purple converters."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from rulesets.kernel import (
    WAIT,
    Action,
    Choice,
    Field,
    Flow,
    Guide,
    Option,
    Refusal,
    Seat,
    Several,
    Values,
    read,
    strong,
    who,
)
from rulesets.sidereal.content import goods
from rulesets.sidereal.content.effects import ON_A_COLONY
from rulesets.sidereal.content.formulas import Price
from rulesets.sidereal.rules import colonies, items, jobs, offers, powers
from rulesets.sidereal.rules.factions import yengii
from rulesets.sidereal.rules.jobs import Job
from rulesets.sidereal.state import Sidereal, any_public, publicly

_MOST_REASONS = 3
_LABELS = {"upgrade": "Upgrade a card", "build": "Build a card", "use": "Use a purple card"}


def workshop_actions(game: Sidereal, seat: Seat, verbs: Iterable[str] = _LABELS) -> tuple[list[Action], dict[str, str]]:
    """Those that are open, and for each other verb why it is not."""
    actions, closed = [], {}
    for verb in verbs:
        found = jobs.of(game, seat, verb)
        if action := _action(game, seat, verb, found):
            actions.append(action)
        elif len(found) > _MOST_REASONS:
            closed[verb] = f"You cannot pay for anything to {verb}. /hand shows the costs."
        else:
            closed[verb] = " ".join(job.option.barred for job in found) or f"You have nothing to {verb}."
    return actions, closed


def _action(game: Sidereal, seat: Seat, verb: str, found: Sequence[Job]) -> Action | None:
    by_value = {job.option.value: job for job in found}
    cards = Choice("card", "Card", [job.option for job in found])
    if not cards.offered():
        return None

    def form(values: Values) -> Iterator[Field]:
        yield cards
        yield from _fields(game, seat, by_value[read.choice(values, "card")], values)

    def check(values: Values) -> None:
        job = by_value[read.choice(values, "card")]
        consumed, price = _consumed(values), price_chosen(job, values)
        if consumed and price:
            colonies.check_fuel(game, seat, consumed, price.colonies)
        if {*job.powers} & {*ON_A_COLONY} and read.optional_choice(values, "target") in consumed:
            raise Refusal("That colony cannot be both consumed and improved.")

    def do(values: Values) -> Flow:
        offered = {item for offer in game.offers for leg in offer.legs for item in (*leg.items, *leg.instead)}
        cards = [holding for holding in game.players[seat].cards if items.of_card(holding) in offered]
        before = [holding.model_copy(deep=True) for holding in cards]
        _carry_out(game, seat, by_value[read.choice(values, "card")], values)
        # A card that has been used or changed is no longer the card that was offered.
        changed = {items.of_card(holding) for holding in before if holding not in game.players[seat].cards}
        offers.withdraw(game, lambda offer: any(changed & {*leg.items, *leg.instead} for leg in offer.legs))
        return WAIT

    def fill(values: Values) -> Values:
        """The colonies to consume, if there is no choice of them."""
        job = by_value.get(read.optional_choice(values, "card") or "")
        price = price_chosen(job, values) if job else None
        fuel = colonies.fuel(game, seat, price.colonies, job.holding) if job and price and price.colonies else None
        return (
            {"colonies": [option.value for option in fuel.options]} if fuel and len(fuel.options) == fuel.least else {}
        )

    label = _LABELS[verb]
    if all(job.verb == "recruit" for job in found):
        label = "Recruit a team"
    example = _example(game, seat, by_value[cards.offered()[0].value])
    aliases = ("recruit",) if verb == "build" else ()
    return Action(verb, label, form, do=do, check=check, example=example, aliases=aliases, guide=Guide(fill=fill))


def _example(game: Sidereal, seat: Seat, job: Job) -> str:
    """There is none for a job that leaves the player a choice."""
    order = f"{job.verb} {job.option.label}"
    if not job.affordable:
        return f"{order} using {job.techs[0].card}"
    has_choice = len(job.affordable) > 1 or job.affordable[0].colonies or any(powers.fields(game, seat, job.powers))
    return "" if has_choice else order


def _consumed(values: Values) -> list[str]:
    return read.optional_several(values, "colonies")


def price_chosen(job: Job, values: Values) -> Price | None:
    """None if a technology pays, or if there is still a choice of prices."""
    if read.optional_choice(values, "tech"):
        return None
    if way := read.optional_choice(values, "way"):
        return job.prices[int(way)]
    return job.affordable[0] if len(job.affordable) == 1 else None


def _fields(game: Sidereal, seat: Seat, job: Job, values: Values) -> Iterator[Field]:
    if job.techs:
        techs = [
            Option(str(tech.id), tech.card, game.card(tech).text(tech.upgraded), ref=tech.ref) for tech in job.techs
        ]
        yield Choice("tech", "Use up", techs, word="using", optional=bool(job.affordable))
    if len(job.affordable) > 1 and not read.optional_choice(values, "tech"):
        yield Choice("way", "Pay", [_price_option(job, price) for price in job.affordable], word="paying")
    if price := price_chosen(job, values):
        if price.colonies and (field := colonies.fuel(game, seat, price.colonies, job.holding)):
            yield field
        if price.cost.keys() & goods.ANY.keys():
            cubes = (*goods.SMALL, *goods.LARGE)
            held = [option for option in goods.options(game.players[seat].goods) if option.value in cubes]
            yield Several("colours", "Pay first with", held, word="with", optional=True)
    yield from powers.fields(game, seat, job.powers)


def _price_option(job: Job, price: Price) -> Option:
    detail = f"Pays {goods.shown(price.reward)}" if price.reward else ""
    aliases = (goods.shown(price.cost), goods.in_words(price.cost), *price.colonies)
    return Option(str(job.prices.index(price)), goods.spelled_out(price.text), detail, aliases)


def _carry_out(game: Sidereal, seat: Seat, job: Job, values: Values) -> None:
    price = price_chosen(job, values)
    paid = _pay(game, seat, job, price, values) if price else _use_up(game, seat, read.choice(values, "tech"))
    text = f"{who(seat)} {job.verb}s {strong(job.option.label)}"
    game.announce(f"{text} for {paid}." if paid else f"{text}.")
    colonies.consume(game, seat, _consumed(values))
    if price and any_public(price.reward):
        game.announce(f"That pays {publicly(price.reward)}.")
    game.gain(seat, price.reward if price else {}, source=f"upgrading {job.card.name}")
    job.finish(values)


def _pay(game: Sidereal, seat: Seat, job: Job, price: Price, values: Values) -> str:
    """Take the goods, and name them if there were any."""
    colours = read.optional_several(values, "colours")
    payment = yengii.payment(game, seat, price.cost, colours, job.holding) or Counter()
    game.spend(seat, payment)
    return goods.shown(payment) if payment else ""


def _use_up(game: Sidereal, seat: Seat, number: str) -> str:
    technology = game.held(seat, number)
    game.players[seat].cards.remove(technology)
    return game.label(technology)
