"""Building units at space docks, and new docks on planets."""

from collections.abc import Iterator, Sequence
from random import Random

from rulesets.kernel import (
    WAIT,
    Action,
    Amounts,
    Ask,
    Choice,
    Field,
    Flow,
    Guide,
    Move,
    Seat,
    Shortcut,
    Turn,
    Values,
    listed,
    one_press,
    read,
)
from rulesets.ti3.actions.shopping import build_shortcuts, usual_order
from rulesets.ti3.actions.yard import Order, Yard
from rulesets.ti3.rules import galaxy, money
from rulesets.ti3.state import Ti3


def build_action(game: Ti3, yards: Sequence[Yard]) -> Action:
    by_system = {yard.system: yard for yard in yards}

    def yard(values: Values) -> Yard:
        return by_system[read.choice(values, "system")] if len(yards) > 1 else yards[0]

    def order(values: Values) -> Order:
        return yard(values).read(read.amounts(values, "units"))

    def form(values: Values) -> Iterator[Field]:
        if len(yards) > 1:
            yield Choice(
                "system", "System", [galaxy.system_option(game, system) for system in by_system], word="at", infer=True
            )
        yield Amounts("units", "Build", [*yard(values).options, *yard(values).barred()])
        yield yard(values).purse.field()

    def payment(values: Values) -> money.Payment:
        return yard(values).purse.payment(yard(values).cost(order(values)), read.amounts(values, "pay"))

    def check(values: Values) -> None:
        yard(values).check(order(values))
        payment(values)

    def summary(values: Values) -> str:
        chosen = yard(values)
        units = order(values)
        return f"Build {chosen.wording(units)} for {chosen.cost(units)}, paying {chosen.purse.wording(payment(values))}"

    def sample(rng: Random) -> Values:
        chosen = rng.choice(yards)
        return {"system": chosen.system, "units": chosen.any_order(rng)}

    def total(values: Values) -> str:
        if len(yards) > 1 and "system" not in values:
            return ""
        return yard(values).tally(yard(values).read(read.optional_amounts(values, "units")))

    return Action(
        "build",
        "Build",
        form,
        do=lambda values: yard(values).build(order(values), read.amounts(values, "pay")),
        check=check,
        warn=lambda values: yard(values).warning(order(values)),
        summary=summary,
        sampler=sample,
        aliases=("produce", "buy"),
        example=_example(yards),
        weight=6,
        guide=Guide(total=total),
    )


def _example(yards: Sequence[Yard]) -> str:
    for yard in yards:
        if usual := usual_order(yard, yard.purse.total):
            where = f"at {yard.system} " if len(yards) > 1 else ""
            labels = {option.value: option.label for option in yard.options}
            return f"build {where}" + ", ".join(f"{number} {labels[value]}" for value, number in usual.items())
    return ""


def capacities(yards: Sequence[Yard]) -> str:
    limits = listed(f"{sum(yard.docks.values())} in {yard.system}" for yard in yards if yard.docks)
    text = f"You have {yards[0].purse.total} to spend, with trade goods."
    if limits:
        text += f" Units you can build: {limits}."
    return text


class Produce(Turn[Ti3], tag="ti3.produce"):
    """One order, since planets give no change. In a transfer, only one of the two systems may produce."""

    def yards(self, game: Ti3) -> list[Yard]:
        systems = game.activation.systems if game.activation else ()
        yards = (Yard(game, self.seat, system) for system in systems if galaxy.held_in(game, system, self.seat))
        return [yard for yard in yards if yard.options]

    def run(self, game: Ti3) -> Flow:
        return WAIT if self.yards(game) else None

    def title(self, game: Ti3) -> str:
        return "build"

    def shortcuts(self, game: Ti3, seat: Seat) -> list[Shortcut]:
        return build_shortcuts(self.yards(game))

    def public_shortcuts(self, game: Ti3) -> list[Shortcut]:
        return [*build_shortcuts(self.yards(game)), *one_press(self.ask(game, self.seat).actions[1:])]

    def ask(self, game: Ti3, seat: Seat) -> Ask:
        yards = self.yards(game)
        skip = Action("skip", "Build nothing", do=lambda _: None, aliases=("pass", "no", "nothing", "build nothing"))
        closed = {"done": "You can still build here. Give one build order for everything, or say: skip"}
        text = f"Build everything in one order. {capacities(yards)}"
        return Ask(text, [build_action(game, yards), skip], Move(action="skip"), closed)
