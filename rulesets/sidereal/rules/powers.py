"""What a card's powers do when it is gained or run, and what they can be aimed at."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rulesets.kernel import Choice, Option, Seat, Values, read, strong, who
from rulesets.sidereal.content import goods
from rulesets.sidereal.content.cards import Card
from rulesets.sidereal.content.effects import DIE_STEPS, ON_A_COLONY, Power
from rulesets.sidereal.rules import colonies, research
from rulesets.sidereal.rules.converters import Run
from rulesets.sidereal.rules.factions import caylion, eni_et, faderan, imdril, unity
from rulesets.sidereal.rules.production import Works
from rulesets.sidereal.state import Holding, Sidereal

_FACTORIES = (Power.SMALL_FACTORY, Power.LARGE_FACTORY)


def fields(game: Sidereal, seat: Seat, powers: Sequence[Power]) -> Iterator[Choice]:
    """The first power that is aimed decides what can be chosen."""
    for power in powers:
        if power in ON_A_COLONY:
            options = [colonies.colony_option(game, colony) for colony in _colonies_for(game, seat, powers)]
            yield Choice("target", "On which colony", options, word="on")
            yield from _factory_colours(game, powers)
        elif power is Power.SERVICE:
            yield Choice("target", "On which converter", _unserviced(game, seat), word="on")
        elif power is Power.RETRO:
            yield Choice("target", "Which converter", _runnable_now(game, seat), word="on")
        elif power in DIE_STEPS:
            yield Choice("target", "Which die", unity.shifts(game, seat, DIE_STEPS[power]), word="on")
        else:
            continue
        return


def objection(game: Sidereal, seat: Seat, card: Card) -> str:
    if other := caylion.other_side_started(game, seat, card):
        return f"{card.name} is the other side of {other}, which you have started this round."
    for field in fields(game, seat, card.run_powers):
        if not field.offered():
            return f"You have nothing for {card.name} to work on."
    return ""


def gain_card(game: Sidereal, seat: Seat, name: str) -> None:
    holding = colonies.colonize(game, seat, name)
    apply(game, seat, game.card(holding), game.card(holding).when_gained, {})


def apply(game: Sidereal, seat: Seat, card: Card, powers: Sequence[Power], values: Values) -> None:
    aimed = [power for power in powers if power in (*ON_A_COLONY, Power.SERVICE, Power.RETRO, *DIE_STEPS)]
    for power in powers:
        if power not in aimed:
            _take_effect(game, seat, card, power)
        elif power in ON_A_COLONY and aimed[0] in ON_A_COLONY:
            _work_on(game, seat, power, game.held(seat, read.choice(values, "target")), values)
        elif power is aimed[0]:
            _aim(game, seat, power, read.choice(values, "target"))


def _take_effect(game: Sidereal, seat: Seat, card: Card, power: Power) -> None:
    match power:
        case Power.ROUND_SUPPORT:
            game.players[seat].round_support += 1
        case Power.COLONY | Power.RELIC:
            drawn = colonies.draw_colonies(game, 1) if power is Power.COLONY else game.decks["relic"].draw(game)
            if not drawn:
                game.announce("The deck is empty.")
            for name in drawn:
                game.announce(f"{who(seat)} gains {strong(name)}: {game.pack.card[name].text()}.")
                gain_card(game, seat, name)
        case Power.SHARING_BONUS:
            game.score(seat, research.sharing_bonus(game, seat), f"as the sharing bonus, from {card.name}")
        case Power.ACKNOWLEDGED:
            game.score(
                seat, faderan.points_for_acknowledgements(game, seat), "for the acknowledgements that others hold"
            )
        case Power.PROJECT:
            caylion.start(game, seat, card)
        case Power.USED_UP:
            cards = game.players[seat].cards
            cards[:] = [holding for holding in cards if not (holding.card == card.name and holding.used)]


def _aim(game: Sidereal, seat: Seat, power: Power, target: str) -> None:
    if power in DIE_STEPS:
        unity.shift(game, seat, int(target), DIE_STEPS[power])
        return
    works = Works(game, seat)
    run = next(run for run in works.all if run.key == target)
    if power is Power.SERVICE:
        run.holding.serviced[run.way.slot] = seat
        game.announce(f"{run.name} now takes {eni_et.serviced(run.way).input_text}.")
    else:
        game.announce(
            f"{run.name} runs now: {who(seat)} {works.produce([run], works.outcome([run], keeps_donations=False))}."
        )
        run.holding.ran.append(run.way.slot)


def _work_on(game: Sidereal, seat: Seat, power: Power, colony: Holding, values: Values) -> None:
    if power in _FACTORIES:
        colour = read.choice(values, "colour")
        colony.added = dict(Counter(colony.added) + Counter([colour]))
        game.announce(f"{colony.card} now makes 1{colour} more.")
        return
    game.announce(f"On {colony.card}: {power}.")
    if power is Power.FREE_UPGRADE:
        colonies.flip(game, seat, colony)
    elif power is Power.IMPROVE:
        colony.factories += 1
    else:
        colony.harvested = True


def _colonies_for(game: Sidereal, seat: Seat, powers: Sequence[Power]) -> list[Holding]:
    own = [colony for colony in game.colonies(seat) if not (Power.HARVEST in powers and colony.harvested)]
    if Power.FREE_UPGRADE not in powers:
        return own
    unflipped = [colony for colony in own if not colony.upgraded]
    return [colony for colony in unflipped if game.card(colony).upgradable and not game.card(colony).ring]


def _factory_colours(game: Sidereal, powers: Sequence[Power]) -> Iterator[Choice]:
    for power in [power for power in powers if power in _FACTORIES][:1]:
        free = dict.fromkeys(imdril.free_colours(game, power), 1)
        options = [replace(option, detail="") for option in goods.options(free) if option.limit]
        yield Choice("colour", "Making", options, word="making")


def _is_project(game: Sidereal, run: Run) -> bool:
    return game.card(run.holding).deck == "project"


def _unserviced(game: Sidereal, seat: Seat) -> list[Option]:
    """Each converter once, with those that would save most first."""
    savings: dict[tuple[int, int], tuple[float, Option]] = {}
    for run in Works(game, seat).runnable:
        halved = eni_et.serviced(run.way)
        saved = halved.gain - run.way.gain
        if saved > 0 and run.way.slot not in run.holding.serviced and not _is_project(game, run):
            detail = f"{run.way.input_text} becomes {halved.input_text}, for {run.way.output_text}"
            savings.setdefault(run.converter, (saved, replace(run.option, detail=detail)))
    return [option for _, option in sorted(savings.values(), key=lambda saving: -saving[0])]


def _runnable_now(game: Sidereal, seat: Seat) -> list[Option]:
    works = Works(game, seat)
    ordinary = [run for run in works.runnable if not (run.is_interest or _is_project(game, run))]
    return [replace(run.option, barred=works.objection([run])) for run in ordinary]
