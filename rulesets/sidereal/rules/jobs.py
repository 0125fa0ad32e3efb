"""The cards that a player could upgrade, build or use, and how each could be paid for."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from rulesets.kernel import Option, Ref, Seat, Values
from rulesets.sidereal.content import goods
from rulesets.sidereal.content.cards import Card
from rulesets.sidereal.content.effects import Power, Quirk
from rulesets.sidereal.content.formulas import Converter, Price
from rulesets.sidereal.rules import colonies, converters, powers, research, supply
from rulesets.sidereal.rules.factions import kit, yengii
from rulesets.sidereal.state import Holding, Sidereal, any_public, publicly


@dataclass(frozen=True)
class Job:
    """Something to pay for with one of `prices`, or with one of `techs`. Its option is barred if none will do."""

    verb: str
    option: Option
    card: Card
    holding: Holding | None
    prices: Sequence[Price]
    finish: Callable[[Values], None]
    techs: Sequence[Holding] = ()
    way: Converter | None = None
    """What a purple card converts."""
    affordable: Sequence[Price] = ()

    @property
    def powers(self) -> Sequence[Power]:
        return self.card.run_powers if self.way else ()


def of(game: Sidereal, seat: Seat, action: str) -> list[Job]:
    """`action` is upgrade, build or use."""
    found = {"upgrade": _upgrades, "build": _builds, "use": _uses}[action](game, seat)
    return [_judged(game, seat, job) for job in found]


def _judged(game: Sidereal, seat: Seat, job: Job) -> Job:
    affordable = [
        price
        for price in job.prices
        if yengii.payment(game, seat, price.cost, holding=job.holding) is not None
        and colonies.fuel(game, seat, price.colonies, job.holding) is not None
    ]
    barred = powers.objection(game, seat, job.card) if job.way and affordable else ""
    if not (affordable or job.techs):
        barred = _why_not(game, seat, job)
    option = _barred(job.option, barred)
    return Job(job.verb, option, job.card, job.holding, job.prices, job.finish, job.techs, job.way, affordable)


def _barred(option: Option, reason: str) -> Option:
    return Option(option.value, option.label, option.detail, barred=reason, icon=option.icon, ref=option.ref)


def _why_not(game: Sidereal, seat: Seat, job: Job) -> str:
    price = job.card.upgrade_price if job.verb == "upgrade" else job.card.build_price
    colours = yengii.binding(game, seat, job.holding)
    forbidden = next(filter(None, (yengii.objection_to_cost(price.cost, colours) for price in job.prices)), "")
    return f"{job.option.label} needs {job.card.run_price(job.way) if job.way else price}. {forbidden}".strip()


def _technologies_for(game: Sidereal, seat: Seat, card: Card, names: Sequence[str]) -> list[Holding]:
    """An upgraded technology cannot be used up."""
    borrowed, powered = Quirk.BORROWED_TECH in card.quirks, game.pack.with_lasting_powers
    return [
        holding
        for holding in (game.players[seat].cards if names else ())
        if holding.card in names or (holding.card in powered and kit.stands_in(game, holding, names))
        if (holding.lender is not None) == borrowed and not holding.upgraded
    ]


def _upgrades(game: Sidereal, seat: Seat) -> Iterator[Job]:
    for holding in game.players[seat].cards:
        card = game.card(holding)
        if holding.lender is None and card.upgradable and not holding.upgraded:
            detail = f"For {card.upgrade_price}: {card.faces[1].text}"
            option = Option(str(holding.id), card.name, detail, icon=card.face(False).icon, ref=holding.ref)
            techs = _technologies_for(game, seat, card, card.upgrade_techs)
            yield Job("upgrade", option, card, holding, card.upgrade_prices, partial(_flip, game, seat, holding), techs)


def _flip(game: Sidereal, seat: Seat, holding: Holding, _: Values) -> None:
    colonies.flip(game, seat, holding)


def _builds(game: Sidereal, seat: Seat) -> Iterator[Job]:
    for card in map(game.pack.card.__getitem__, game.players[seat].unbuilt):
        verb, result = "build", card.text()
        if card.deck == "private technology":
            verb, result = (
                "recruit",
                f"{research.team_text(game, seat, card.name, brief=True)}, {card.side_text(False)}",
            )
        detail = f"For {card.build_price}: {result}"
        option = Option(card.name, card.name, detail, icon=card.face(False).icon, ref=Ref("card", card.name))
        prices = [Price(card.cost, card.consumes)] if card.cost or card.consumes else []
        techs = _technologies_for(game, seat, card, card.build_techs)
        yield Job(verb, option, card, None, prices, partial(_build, game, seat, card), techs)


def _build(game: Sidereal, seat: Seat, card: Card, _: Values) -> None:
    game.players[seat].unbuilt.remove(card.name)
    if card.deck == "private technology":
        game.players[seat].teams.append(card.name)
    else:
        powers.gain_card(game, seat, card.name)


def _uses(game: Sidereal, seat: Seat) -> Iterator[Job]:
    """Each purple converter once a round, and the tokens' as often as they can be paid."""
    for holding in game.players[seat].cards:
        card, ways = game.card(holding), game.face(holding).converters
        # The GM's mark does not say which converters have run.
        is_marked_used = holding.used and not holding.ran
        for place, way in enumerate(ways if card.purple and not is_marked_used else ()):
            if holding.ran.count(way.slot) < _times(game, holding):
                label = game.label(holding) if len(ways) == 1 else f"{game.label(holding)} ({way.text})"
                option = Option(converters.key_of(holding, place), label, ref=holding.ref)
                yield _use(game, seat, card, holding, way, option)
    held = game.players[seat].goods.keys() & {*goods.TOKENS}
    for card in map(game.pack.card.__getitem__, game.pack.deck("token") if held else ()):
        for way in card.faces[0].converters[:1]:
            if held & way.inputs.keys():
                yield _use(game, seat, card, None, way, Option(card.name, card.name, ref=Ref("card", card.name)))


def _times(game: Sidereal, holding: Holding) -> int:
    return 2 if Power.TWICE in game.face(holding).lasting else 1


def _use(game: Sidereal, seat: Seat, card: Card, holding: Holding | None, way: Converter, option: Option) -> Job:
    icon = card.face(holding is not None and holding.upgraded).icon
    option = replace(option, detail=card.run_text(way), icon=icon)
    finish = partial(_run, game, seat, card, holding, way)
    return Job("use", option, card, holding, [Price(way.inputs, card.run_consumes)], finish, way=way)


def _run(game: Sidereal, seat: Seat, card: Card, holding: Holding | None, way: Converter, values: Values) -> None:
    if holding:
        holding.ran.append(way.slot)
        holding.used = len(holding.ran) >= _times(game, holding) * len(game.face(holding).slots)
    made = supply.available(game, way.outputs)
    if any_public(made):
        game.announce(f"It makes {publicly(made)}.")
    game.score(seat, -way.points, f"paid to {card.name}")
    game.gain(seat, made, source=card.name)
    if donations := supply.available(game, way.donations):
        game.announce(f"It makes {goods.shown(donations)} to donate.")
        game.gain(seat, donations, donated=True)
    powers.apply(game, seat, card, card.run_powers, values)
