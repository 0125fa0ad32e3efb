"""Dividing the starting units among the home planets, which anyone may do until the first Action Phase."""

from collections.abc import Iterator
from functools import partial

from rulesets.kernel import Action, Amounts, Choice, Field, Seat, Values, read, who
from rulesets.ti3.actions.cargo import Load, chosen_leaders, leader_options
from rulesets.ti3.content.units import as_force, plus, unit_options
from rulesets.ti3.rules import galaxy, planets
from rulesets.ti3.rules.leaders import leaders_at
from rulesets.ti3.state import Ti3


def garrison_actions(game: Ti3, seat: Seat) -> list[Action]:
    if (game.round, game.phase) != (1, "strategy"):
        return []
    homes = galaxy.held_in(game, game.players[seat].home, seat)
    manned = [planet for planet in homes if game.worlds[planet].units or leaders_at(game, seat, planet)]
    if len(homes) < 2 or not manned:
        return []

    def form(values: Values) -> Iterator[Field]:
        yield Choice("from", "From", [planets.planet_option(game, planet) for planet in manned], word="from")
        start = read.choice(values, "from")
        others = [planets.planet_option(game, planet) for planet in homes if planet != start]
        yield Choice("to", "To", others, word="to")
        room = partial(planets.room_on, game, read.choice(values, "to"))
        units = {unit: min(number, room(unit)) for unit, number in game.worlds[start].units.items()}
        yield Amounts("units", "Move", [*unit_options(units), *leader_options(leaders_at(game, seat, start))])

    def rearrange(values: Values) -> None:
        start, end, amounts = read.choice(values, "from"), read.choice(values, "to"), read.amounts(values, "units")
        force = as_force({unit: number for unit, number in amounts.items() if "/" not in unit})
        load = Load({"": force}, chosen_leaders(leaders_at(game, seat, start), amounts))
        game.worlds[start].units = plus(game.worlds[start].units, force, -1)
        game.worlds[end].units = plus(game.worlds[end].units, force)
        for leader in load.leaders:
            leader.place = end
        game.announce(f"{who(seat)} starts with {load.wording()} on {end}, and not on {start}.")

    return [Action("rearrange", "Rearrange my starting units", form, do=rearrange, weight=0.1)]
