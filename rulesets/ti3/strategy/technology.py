"""Gaining technologies: prerequisites, discounts and paying."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rulesets.kernel import (
    WAIT,
    Action,
    Ask,
    Choice,
    Field,
    Flow,
    Move,
    Option,
    Seat,
    Shortcut,
    Turn,
    Values,
    listed,
    move,
    one_press,
    read,
    strong,
    who,
)
from rulesets.ti3.cards.playing import Occasion, might_use, uses
from rulesets.ti3.content.rows import Tech
from rulesets.ti3.content.terms import Rank, Strategy, Timing
from rulesets.ti3.content.traits import Span, Trait
from rulesets.ti3.rules import money
from rulesets.ti3.rules.leaders import is_at
from rulesets.ti3.state import Ti3

PRICE = 8


def missing(game: Ti3, seat: Seat, tech: Tech) -> list[str]:
    owned = game.players[seat].techs
    choice = [listed(tech.needs_one, "or")] if tech.needs_one and not {*tech.needs_one} & {*owned} else []
    return [name for name in tech.needs_all if name not in owned] + choice


def one_short(game: Ti3, seat: Seat, tech: Tech) -> bool:
    """Whether a single technology, itself open to the seat, would meet all the prerequisites."""
    owned = {*game.players[seat].techs}
    for name in (*tech.needs_all, *tech.needs_one):
        then = owned | {name}
        met = then >= {*tech.needs_all} and (not tech.needs_one or then & {*tech.needs_one})
        if met and not missing(game, seat, game.pack.tech[name]):
            return True
    return False


def discount(game: Ti3, seat: Seat, tech: Tech) -> int:
    """Unexhausted specialties count, even those that are about to be exhausted to pay."""
    found, universal = 0, game.has(seat, Trait.ANY_SPECIALTY)
    for planet in money.ready_planets(game, seat):
        colour = game.pack.planet[planet].specialty
        if colour and (colour is tech.colour or universal):
            found += 1 + (game.plus(seat, Trait.SPECIALTY, colour) if colour is tech.colour else 0)
            if is_at(game, seat, Rank.SCIENTIST, planet):
                found += 1
    return found


def price(game: Ti3, seat: Seat, tech: Tech) -> int:
    usual = max(0, PRICE + game.plus(seat, Trait.TECH_COST, tech.colour) - discount(game, seat, tech))
    return usual + (game.plus(seat, Trait.SKIP_PREREQUISITE) if missing(game, seat, tech) else 0)


def why_not(game: Ti3, seat: Seat, tech: Tech, purse: money.Purse | None) -> str:
    """With no purse, the technology is free."""
    if tech.name in game.players[seat].techs:
        return f"You have {tech.name} already."
    ban = game.cause(seat, Trait.NO_TECH, tech.colour) or (game.cause(seat, Trait.NO_TECH_BUYING) if purse else "")
    if ban:
        return f"{ban} bars you from {tech.name} this round."
    lacking = missing(game, seat, tech)
    card = game.cause(seat, Trait.SKIP_PREREQUISITE) if purse else ""
    if lacking and not card:
        return f"{tech.name} needs {listed(lacking)}."
    if lacking and not one_short(game, seat, tech):
        return f"{tech.name} needs {listed(lacking)}: more than the one step that {card} skips."
    if purse and price(game, seat, tech) > purse.total:
        return f"{tech.name} costs {price(game, seat, tech)}, and you have {purse.total}."
    return ""


def could_gain(game: Ti3, seat: Seat, *, free: bool) -> bool:
    purse = None if free else money.Purse(game, seat)
    return any(not why_not(game, seat, tech, purse) for tech in game.pack.techs)


def why_none_to_buy(game: Ti3, seat: Seat) -> str:
    if ban := game.cause(seat, Trait.NO_TECH_BUYING) or game.cause(seat, Trait.NO_TECH):
        return f"{ban} forbids it"
    prices = [price(game, seat, tech) for tech in game.pack.techs if not why_not(game, seat, tech, None)]
    if not prices:
        return "no technology is open to them"
    return f"the cheapest costs them {min(prices)}, and they have {money.Purse(game, seat).total}"


def purchase_shortcuts(game: Ti3, seat: Seat) -> list[Shortcut]:
    return one_press([research_action(game, seat, free=False)])


def might_buy(game: Ti3, seat: Seat) -> bool:
    """Counting the cards that the seat might hold."""
    if game.has(seat, Trait.NO_TECH_BUYING) or game.has(seat, Trait.NO_TECH):
        return False
    return could_gain(game, seat, free=False) or might_use(game, seat, Occasion(timings=[Timing.RESEARCH], key="?"))


def research_action(game: Ti3, seat: Seat, *, free: bool) -> Action:
    purse = None if free else money.Purse(game, seat)

    def form(_: Values) -> Iterator[Field]:
        options = []
        for tech in game.pack.techs:
            cost = "" if free else f", costs {price(game, seat, tech)}"
            detail = f"{tech.colour.title()}{cost}. {tech.text}"
            options.append(Option(tech.name, tech.name, detail, barred=why_not(game, seat, tech, purse)))
        yield Choice("tech", "Technology", options)
        if purse:
            yield purse.field()

    def terms(values: Values) -> str:
        if not purse:
            return ""
        cost = price(game, seat, game.pack.tech[read.choice(values, "tech")])
        payment = purse.payment(cost, read.amounts(values, "pay"))
        return f" for {cost}, paying {purse.wording(payment)}"

    def research(values: Values) -> None:
        tech = game.pack.tech[read.choice(values, "tech")]
        game.announce(f"{who(seat)} gains {strong(tech.name)}{terms(values)}. {tech.text}")
        if purse:
            purse.pay(price(game, seat, tech), read.amounts(values, "pay"))
            game.lapse(Span.PURCHASE, seat)
        game.players[seat].techs.append(tech.name)

    return Action(
        "research",
        "Take a technology" if free else "Buy a technology",
        form,
        do=research,
        check=terms,
        summary=lambda values: f"Gain {read.choice(values, 'tech')}{terms(values)}",
        sampler=lambda rng: {"tech": next(form({})).sample(rng)},
        aliases=("tech", "buy", "take", "follow"),
        bare=True,
        weight=4,
    )


class Research(Turn[Ti3], tag="ti3.research"):
    free: bool
    key: int = 0

    def run(self, game: Ti3) -> Flow:
        self.key = self.key or game.next_id()
        able = could_gain(game, self.seat, free=True) if self.free else might_buy(game, self.seat)
        if able:
            return WAIT
        game.announce(f"{who(self.seat)} can gain no technology.")
        game.lapse(Span.PURCHASE, self.seat)
        return None

    def title(self, game: Ti3) -> str:
        return "take a free technology" if self.free else "buy a technology"

    def public_shortcuts(self, game: Ti3) -> list[Shortcut]:
        if self.free:
            return one_press([research_action(game, self.seat, free=True)])
        return [*purchase_shortcuts(game, self.seat), Shortcut("Buy nothing", move("decline"))]

    def ask(self, game: Ti3, seat: Seat) -> Ask:
        if self.free:
            action = research_action(game, seat, free=True)
            first = next(tech.name for tech in game.pack.techs if not why_not(game, seat, tech, None))
            return Ask("Take a technology, free.", [action], Move(action="research", values={"tech": first}))
        actions = [research_action(game, seat, free=False)] if could_gain(game, seat, free=False) else []
        actions += uses(game, seat, Occasion(timings=[Timing.RESEARCH], key=str(self.key)), [self])
        actions.append(
            Action("decline", "Buy nothing", do=lambda _: game.lapse(Span.PURCHASE, seat), aliases=("pass", "no"))
        )
        text = f"A technology costs {PRICE}, less 1 for each ready planet with its specialty."
        return Ask(f"{text} You have {money.Purse(game, seat).total} to spend.", actions, Move(action="decline"))

    def topic(self, game: Ti3, seat: Seat) -> str:
        return "wishlist"

    def follow(self, game: Ti3, seat: Seat, standing: Move) -> Move | None:
        """A wishlist spends nothing by itself: that takes an order to follow Technology as well."""
        paying = game.standing_of(seat).get(f"follow:{Strategy.TECHNOLOGY}")
        if self.free:
            return first_wish(game, seat, read.several(standing.values, "techs"), free=True)
        if paying is None or paying.move.action != "follow":
            return None
        return first_wish(game, seat, read.several(standing.values, "techs"), free=False)


class PickTech(Turn[Ti3], tag="ti3.pick_tech"):
    """One player picks the free technology that another gains."""

    taker: Seat

    def run(self, game: Ti3) -> Flow:
        return WAIT if could_gain(game, self.taker, free=True) else None

    def title(self, game: Ti3) -> str:
        return f"pick a free technology for {who(self.taker)}"

    def public_shortcuts(self, game: Ti3) -> list[Shortcut]:
        return one_press(self.ask(game, self.seat).actions)

    def ask(self, game: Ti3, seat: Seat) -> Ask:
        action = replace(research_action(game, self.taker, free=True), label="Pick their technology", summary=None)
        first = next(tech.name for tech in game.pack.techs if not why_not(game, self.taker, tech, None))
        text = f"Pick a technology for {who(self.taker)}, who gains it free."
        return Ask(text, [action], Move(action="research", values={"tech": first}))


def first_wish(game: Ti3, seat: Seat, wishlist: Sequence[str], *, free: bool) -> Move | None:
    purse = None if free else money.Purse(game, seat)
    names = (name for name in wishlist if not why_not(game, seat, game.pack.tech[name], purse))
    return next((Move(action="research", values={"tech": name}) for name in names), None)
