"""What a player does alone in the trade phase: building, upgrading and running purple converters."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from rulesets.kernel import (
    WAIT,
    Action,
    Choice,
    Field,
    Flow,
    Guide,
    Option,
    Ref,
    Refusal,
    Seat,
    Several,
    Values,
    read,
    strong,
    who,
)
from rulesets.sidereal.content import goods
from rulesets.sidereal.content.pack import Card, Power
from rulesets.sidereal.rules import colonies, exchange, offers
from rulesets.sidereal.state import Holding, Sidereal, any_public, publicly

_TARGETED = (Power.FREE_UPGRADE, Power.IMPROVE, Power.HARVEST)


@dataclass(frozen=True)
class _Job:
    """Something to pay for with goods and colonies, or instead with one of `techs`."""

    option: Option
    price: str
    cost: Mapping[str, int]
    wanted: Sequence[str]
    finish: Callable[[Values], None]
    powers: Sequence[Power] = ()
    subject: Holding | None = None
    techs: Sequence[Holding] = ()
    for_goods: bool = True


def workshop_actions(game: Sidereal, seat: Seat) -> list[Action]:
    actions = [
        _action(game, seat, "upgrade", "Upgrade a card", list(_upgrades(game, seat))),
        _action(game, seat, "build", "Build a card", list(_builds(game, seat))),
        _action(game, seat, "use", "Use a purple card", list(_uses(game, seat))),
    ]
    return [action for action in actions if action]


def jobs_of(game: Sidereal, seat: Seat, action: str) -> list[Option]:
    """All that a seat could `upgrade`, `build` or `use`. Those that it cannot now are barred."""
    found = {"upgrade": _upgrades, "build": _builds, "use": _uses}[action](game, seat)
    return [replace(job.option, barred=_objection(game, seat, job)) for job in found]


def _action(game: Sidereal, seat: Seat, key: str, label: str, found: Sequence[_Job]) -> Action | None:
    jobs = {job.option.value: job for job in found}
    options = [replace(job.option, barred=_objection(game, seat, job)) for job in found]
    cards = Choice("card", "Card", options)
    if not cards.offered():
        return None

    def form(values: Values) -> Iterator[Field]:
        yield cards
        yield from _fields(game, seat, jobs[read.choice(values, "card")], values)

    def check(values: Values) -> None:
        if consumed := _consumed(values):
            colonies.check_fuel(game, seat, consumed, jobs[read.choice(values, "card")].wanted)
        if read.optional_choice(values, "target") in consumed:
            raise Refusal("That colony cannot be both consumed and improved.")

    def do(values: Values) -> Flow:
        job = jobs[read.choice(values, "card")]
        before = [holding.model_copy() for holding in game.players[seat].cards]
        text = f"{who(seat)} {key}s {strong(job.option.label)}"
        if paid := _pay(game, seat, job, values):
            text += f" for {paid}"
        game.announce(f"{text}.")
        colonies.consume(game, seat, _consumed(values))
        job.finish(values)
        # A card that has been used or changed is no longer the card that was offered.
        changed = {exchange.card_item(holding) for holding in before if holding not in game.players[seat].cards}
        offers.withdraw(game, lambda offer: any(changed & leg.items.keys() for leg in offer.legs))
        return WAIT

    def fill(values: Values) -> Values:
        """The colonies to consume, if there is no choice of them."""
        job = jobs.get(read.optional_choice(values, "card") or "")
        fuel = colonies.fuel(game, seat, job.wanted, job.subject) if job and job.wanted else None
        if fuel and len(fuel.options) == fuel.least and not read.optional_choice(values, "tech"):
            return {"colonies": [option.value for option in fuel.options]}
        return {}

    example = _example(game, seat, key, jobs[cards.offered()[0].value])
    return Action(key, label, form, do=do, check=check, example=example, guide=Guide(fill=fill))


def _example(game: Sidereal, seat: Seat, verb: str, job: _Job) -> str:
    """There is none for a job that leaves the player a choice of colonies."""
    order = f"{verb} {job.option.label}"
    if not _affordable(game, seat, job):
        return f"{order} using {job.techs[0].card}"
    return "" if job.wanted or any(power in _TARGETED for power in job.powers) else order


def _consumed(values: Values) -> list[str]:
    return read.several(values, "colonies") if "colonies" in values else []


def _pay(game: Sidereal, seat: Seat, job: _Job, values: Values) -> str:
    """Take the technology or the goods that a job costs, and name them if there were any."""
    if number := read.optional_choice(values, "tech"):
        tech = game.held(seat, number)
        game.players[seat].cards.remove(tech)
        return tech.card
    colours = read.several(values, "colours") if "colours" in values else []
    payment = goods.payment(game.players[seat].goods, job.cost, colours) or Counter()
    game.spend(seat, payment)
    return goods.shown(payment) if payment else ""


def _affordable(game: Sidereal, seat: Seat, job: _Job) -> bool:
    paid = goods.payment(game.players[seat].goods, job.cost)
    return job.for_goods and paid is not None and colonies.fuel(game, seat, job.wanted, job.subject) is not None


def _objection(game: Sidereal, seat: Seat, job: _Job) -> str:
    if not (job.techs or _affordable(game, seat, job)):
        return f"{job.option.label} needs {job.price}."
    if any(power in _TARGETED for power in job.powers) and not _targets(game, seat, job.powers):
        return f"You have no colony for {job.option.label} to work on."
    return ""


def _fields(game: Sidereal, seat: Seat, job: _Job, values: Values) -> Iterator[Field]:
    if job.techs:
        techs = [
            Option(str(tech.id), tech.card, game.card(tech).text(tech.upgraded), ref=tech.ref) for tech in job.techs
        ]
        yield Choice("tech", "Use up", techs, word="using", optional=_affordable(game, seat, job))
    for_goods = not read.optional_choice(values, "tech")
    if job.wanted and for_goods and (field := colonies.fuel(game, seat, job.wanted, job.subject)):
        yield field
    if any(code in goods.ANY for code in job.cost):
        held = [
            option for option in goods.options(game.players[seat].goods) if option.value in (*goods.SMALL, *goods.LARGE)
        ]
        yield Several("colours", "Pay first with", held, word="with", optional=True)
    if any(power in _TARGETED for power in job.powers):
        options = [colonies.colony_option(game, colony) for colony in _targets(game, seat, job.powers)]
        yield Choice("target", "On which colony", options, word="on")


def _targets(game: Sidereal, seat: Seat, powers: Sequence[Power]) -> list[Holding]:
    own = [colony for colony in game.colonies(seat) if not (Power.HARVEST in powers and colony.harvested)]
    if Power.FREE_UPGRADE in powers:
        return [
            colony
            for colony in own
            if not colony.upgraded and game.card(colony).upgradable and not game.card(colony).ring
        ]
    return own


def _upgrades(game: Sidereal, seat: Seat) -> Iterator[_Job]:
    own = [holding for holding in game.players[seat].cards if holding.lender is None]
    for holding in own:
        card = game.card(holding)
        if card.upgradable and not holding.upgraded:
            yield _Job(
                Option(
                    str(holding.id),
                    card.name,
                    f"For {card.upgrade_price}: {card.faces[1].text}",
                    icon=card.face(False).icon,
                    ref=holding.ref,
                ),
                card.upgrade_price,
                card.upgrade,
                card.upgrade_colonies,
                partial(_flip, game, seat, holding),
                subject=holding,
                techs=[tech for tech in own if tech.card in card.upgrade_techs],
                for_goods=bool(card.upgrade or card.upgrade_colonies),
            )


def _flip(game: Sidereal, seat: Seat, holding: Holding, _: Values) -> None:
    colonies.flip(game, seat, holding)


def _builds(game: Sidereal, seat: Seat) -> Iterator[_Job]:
    def finish(values: Values) -> None:
        name = read.choice(values, "card")
        game.players[seat].unbuilt.remove(name)
        _gain_card(game, seat, name)

    for card in map(game.pack.card.__getitem__, game.players[seat].unbuilt):
        option = Option(
            card.name,
            card.name,
            f"For {card.build_price}: {card.text()}",
            icon=card.face(False).icon,
            ref=Ref("card", card.name),
        )
        yield _Job(option, card.build_price, card.cost, card.consumes, finish)


def _gain_card(game: Sidereal, seat: Seat, name: str) -> None:
    _apply(game, seat, game.card(colonies.colonize(game, seat, name)).when_gained, {})


def _uses(game: Sidereal, seat: Seat) -> Iterator[_Job]:
    """Each purple card once a round, and the tokens' as often as they can be paid."""
    for holding in game.players[seat].cards:
        if game.card(holding).purple and not holding.used:
            yield _use(game, seat, game.card(holding), holding)
    for name in game.pack.deck("token"):
        if _has_token(game, seat, game.pack.card[name]):
            yield _use(game, seat, game.pack.card[name], None)


def _use(game: Sidereal, seat: Seat, card: Card, holding: Holding | None) -> _Job:
    upgraded = holding is not None and holding.upgraded
    text = card.side_text(upgraded)
    option = Option(card.name, card.name, text, icon=card.face(upgraded).icon, ref=Ref("card", card.name))
    if holding:
        option = replace(option, value=str(holding.id), label=game.label(holding), ref=holding.ref)
    finish = partial(_run, game, seat, card, holding)
    return _Job(
        option, card.run_price(upgraded), card.face(upgraded).inputs, card.run_consumes, finish, card.run_powers
    )


def _has_token(game: Sidereal, seat: Seat, card: Card) -> bool:
    return any(game.players[seat].goods.get(code) for code in card.inputs if code in goods.TOKENS)


def _run(game: Sidereal, seat: Seat, card: Card, holding: Holding | None, values: Values) -> None:
    outputs = (game.face(holding) if holding else card.faces[0]).outputs
    if holding:
        holding.used = True
    if any_public(outputs):
        game.announce(f"It makes {publicly(outputs)}.")
    game.gain(seat, outputs, source=card.name)
    _apply(game, seat, card.run_powers, values)


def _apply(game: Sidereal, seat: Seat, powers: Sequence[Power], values: Values) -> None:
    for power in powers:
        if power in _TARGETED:
            _work_on(game, seat, power, game.held(seat, read.choice(values, "target")))
        elif power is Power.ROUND_SUPPORT:
            game.players[seat].round_support += 1
        elif power in (Power.COLONY, Power.RELIC):
            drawn = colonies.draw_colonies(game, 1) if power is Power.COLONY else game.decks["relic"].draw(game)
            if not drawn:
                game.announce("The deck is empty.")
            for name in drawn:
                game.announce(f"{who(seat)} gains {strong(name)}: {game.pack.card[name].text()}.")
                _gain_card(game, seat, name)


def _work_on(game: Sidereal, seat: Seat, power: Power, colony: Holding) -> None:
    game.announce(f"On {colony.card}: {power}.")
    if power is Power.FREE_UPGRADE:
        colonies.flip(game, seat, colony)
    elif power is Power.IMPROVE:
        colony.factories += 1
    else:
        colony.harvested = True
