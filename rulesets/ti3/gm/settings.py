"""The settings that `/gm set` changes."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations, islice, product

from rulesets.kernel import Flag, Option, Seat, listed, seat_options
from rulesets.ti3.cards import targets
from rulesets.ti3.cards.scope import Scope
from rulesets.ti3.content.rows import Agenda
from rulesets.ti3.content.terms import Strategy
from rulesets.ti3.content.vocabulary import read_target
from rulesets.ti3.pieces import Agreement, Law
from rulesets.ti3.rules import agreements, galaxy, laws, planets
from rulesets.ti3.state import Ti3
from rulesets.ti3.strategy.voting import take_effect

_NONE = "none"


def flags(game: Ti3) -> list[Flag]:
    if not game.round:
        return []
    speaker = Flag(
        "Speaker",
        str(game.speaker),
        seat_options(game.clockwise(game.speaker)),
        lambda seat: setattr(game, "speaker", int(seat)),
    )
    return [speaker, *_players(game), *_planets(game), *_agreements(game), *_cards(game), *_tiles(game)]


def _players(game: Ti3) -> Iterator[Flag]:
    secrets = [Option(name, name) for name in game.open_secrets]

    def assign(seat: Seat, name: str) -> None:
        game.secrets[seat] = name
        game.tell((seat,), f"The GM has made {name} your secret objective.")

    for seat, player in enumerate(game.players):

        def show(scored: bool, seat: Seat = seat) -> None:
            game.players[seat].secret_shown = game.secrets[seat] if scored else ""
            game.players[seat].secret_round = game.round
            game.bar_undo()

        yield Flag.switch(f"{player.race} passed", player.deeds.passed, partial(setattr, player.deeds, "passed"))
        yield Flag(
            f"{player.race} secret objective",
            game.secrets[seat],
            secrets,
            partial(assign, seat),
            secret=True,
        )
        yield Flag.switch(f"{player.race} secret scored", bool(player.secret_shown), show)


def _planets(game: Ti3) -> Iterator[Flag]:
    owners = [Option(_NONE, "neutral"), *(galaxy.seat_option(game, seat) for seat in game.clockwise(game.speaker))]

    def give(planet: str, owner: str) -> None:
        planets.transfer(game, planet, None if owner == _NONE else int(owner))
        if game.worlds[planet].exhausted:
            game.announce(f"{planet} comes exhausted. /gm set can refresh it.")
        if game.fight and game.fight.planet == planet:
            game.fight.over = True
            game.announce(f"That ends the fighting on {planet}.")

    for name, world in game.worlds.items():
        yield Flag(f"{name} owner", _NONE if world.owner is None else str(world.owner), owners, partial(give, name))
        if world.owner is not None:
            yield Flag.switch(f"{name} exhausted", world.exhausted, partial(setattr, world, "exhausted"))
        if world.irradiated or world.owner is None:
            yield Flag.switch(f"{name} irradiated", world.irradiated, partial(setattr, world, "irradiated"))


def _agreements(game: Ti3) -> Iterator[Flag]:
    def sign(one: Seat, other: Seat, terms: str) -> None:
        agreements.part(game, one, other)
        if terms != _NONE:
            game.agreements.append(Agreement(gave=dict(zip((one, other), map(int, terms.split("/")), strict=True))))

    for one, other in combinations(game.seats, 2):
        now = next((agreement.gave for agreement in game.agreements if agreement.gave.keys() == {one, other}), {})
        free = [agreements.free_contracts(game, seat) + ([now[seat]] if now else []) for seat in (one, other)]
        races = [game.players[seat].race for seat in (one, other)]
        options = [
            Option(f"{a}/{b}", f"{races[0]} earns {b}, {races[1]} earns {a}") for a, b in dict.fromkeys(product(*free))
        ]
        value = f"{now[one]}/{now[other]}" if now else _NONE
        yield Flag(f"{listed(races)} agreement", value, [Option(_NONE, _NONE), *options], partial(sign, one, other))


def _cards(game: Ti3) -> Iterator[Flag]:
    def spend(card: Strategy, played: bool) -> None:
        game.spent = [other for other in game.spent if other is not card]
        if played:
            game.spent.append(card)

    def end(source: str, _: bool) -> None:
        laws.lift(game, source)

    yield from (Flag.switch(f"{card} played", card in game.spent, partial(spend, card)) for card in Strategy)
    # The choice of laws must not show which are in the deck. One that is in a hand or on the slate stays there.
    for agenda in game.pack.agendas:
        if agenda.law:
            value = _law_value(game, agenda)
            yield Flag(f"{agenda.name} law", value, _law_options(game, agenda), partial(_legislate, game, agenda))
    for source in dict.fromkeys(effect.source for effect in game.lasting):
        if not laws.in_force(game, source):
            yield Flag.switch(f"{source} in effect", True, partial(end, source))


def _law_value(game: Ti3, agenda: Agenda) -> str:
    for law in game.laws:
        if law.name == agenda.name:
            return "|".join(law.elected) or "yes"
    return _NONE


def _law_options(game: Ti3, agenda: Agenda) -> list[Option]:
    options = [Option(_NONE, "not in force", aliases=("no", "off", "repealed"))]
    if not agenda.elects:
        return [*options, Option("yes", "in force", aliases=("yes", "on"))]
    target = read_target(agenda.elects)
    ways = combinations(sorted(targets.candidates(game, Scope.of(game.speaker), target)), target.least)
    return options + [Option("|".join(way), laws.elected(game, agenda.name, list(way))) for way in islice(ways, 200)]


def _legislate(game: Ti3, agenda: Agenda, value: str) -> None:
    laws.repeal(game, agenda.name)
    if value == _NONE:
        return
    piles = [pile for pile in (game.political_deck.cards, game.political_deck.discards) if agenda.name in pile]
    game.bar_undo()
    if not piles:
        game.announce(f"{agenda.name} is before the council or in a player's hands, so it is not put in force.")
        return
    piles[0].remove(agenda.name)
    chosen = value.split("|") if agenda.elects else []
    game.laws.append(Law(name=agenda.name, elected=chosen))
    game.run_aside(take_effect(game, agenda.name, chosen, {}, passed=True))


def _tiles(game: Ti3) -> Iterator[Flag]:
    """Only a system that nobody is in or owns can be changed, and only for a tile whose planets are not in play."""
    if game.activation or game.council:
        return

    def relay(system: str, tile: str) -> None:
        for planet in galaxy.planets_in(game, system):
            del game.worlds[planet]
        galaxy.lay(game, system, tile)

    spare = [
        name
        for name in dict.fromkeys(game.pack.loose_tiles())
        if not {*game.pack.planets_on[name]} & game.worlds.keys()
    ]
    options = [Option(name, name) for name in spare]
    for name, system in game.systems.items():
        unowned = all(game.worlds[planet].owner is None for planet in galaxy.planets_in(game, name))
        if (
            unowned
            and not (system.fleets or system.counters)
            and galaxy.tile(game, name).kind not in ("home", "centre")
        ):
            yield Flag(f"{name} tile", system.tile, options, partial(relay, name))
