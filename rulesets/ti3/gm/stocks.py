"""The cards and pieces that `/gm move` can move."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from rulesets.kernel import Place, Seat, Stock, who
from rulesets.ti3.content.terms import POOL_NAMES, Pool, Rank, Strategy
from rulesets.ti3.content.units import KIND, LABELS, SHIPS, UNITS, Force, Unit, add, plus
from rulesets.ti3.pieces import Leader
from rulesets.ti3.rules import counters, galaxy, leaders, planets
from rulesets.ti3.state import Ti3

SUPPLY = "the supply"
_PLENTY = 99


def stocks(game: Ti3) -> list[Stock]:
    found = [_action_cards(game), _agendas(game), _objectives(game)]
    if game.round:
        found += [_strategy_cards(game), _bonus_counters(game), _techs(game)]
        for seat in game.seats:
            found += [_units(game, seat), _counters(game, seat), _leaders(game, seat), _claims(game, seat)]
    return found


def _endless(name: str = SUPPLY, count: Callable[[str], int] = lambda _: _PLENTY) -> Place:
    """Players have several words for what is off the board, and none of them means Fleet Supply."""
    aliases = (SUPPLY, "supply", "the reserve", "reserve", "reinforcements", "the box", "box")
    return Place(name, count, lambda _: None, lambda _: None, aliases=aliases)


def _once(things: list[str]) -> Callable[[str, int], str]:
    def refuses(thing: str, count: int) -> str:
        return "That can be there only once." if thing in things or count > 1 else ""

    return refuses


def _held(game: Ti3, seat: Seat, things: list[str]) -> Place:
    return Place(
        who(seat), things.count, things.append, things.remove, aliases=(game.players[seat].race,), refuses=_once(things)
    )


def _action_cards(game: Ti3) -> Stock:
    def hand(seat: Seat) -> Place:
        place = Place.of(f"{who(seat)}'s hand", game.hands[seat], secret=True, owner=seat)
        return replace(place, aliases=(who(seat), *filter(None, [game.players[seat].race])))

    deck = [
        Place.of("the action deck", game.action_deck.cards, secret=True),
        Place.of("the discards", game.action_deck.discards),
    ]
    return Stock("action cards", list(game.pack.action), [*deck, *map(hand, game.seats)])


def _agendas(game: Ti3) -> Stock:
    """Laws come and go by `/gm set`, which also puts their effects in force."""
    deck, council = game.political_deck, game.council
    places = [Place.of("the political deck", deck.cards, secret=True), Place.of("the discards", deck.discards)]
    if council and council.tokens:
        places.append(Place.of("the agendas to come", council.slate))
    return Stock("political cards", list(game.pack.agenda), places)


def _objectives(game: Ti3) -> Stock:
    public = {name: row for name, row in game.pack.objective.items() if row.stage != "secret"}
    piles = {"I": game.stage_one, "II": game.stage_two}

    def boxed(name: str) -> int:
        held = (
            game.objectives,
            *game.looking.values(),
            *(pile for deck in piles.values() for pile in (deck.cards, deck.discards)),
        )
        return 0 if any(name in pile for pile in held) else 1

    def pile(stage: str) -> Place:
        def refuses(name: str, _: int) -> str:
            return "" if public[name].stage == stage else f"{name} is not a Stage {stage} objective."

        cards = piles[stage].cards
        return Place(
            f"the stage {stage} deck", cards.count, partial(cards.insert, 0), cards.remove, secret=True, refuses=refuses
        )

    box = Place("the box", boxed, lambda _: None, lambda _: None, secret=True)
    shown = Place("play", game.objectives.count, game.objectives.append, game.objectives.remove)
    discards = [
        Place.of(f"the stage {stage} discards", deck.discards) for stage, deck in piles.items() if deck.discards
    ]
    return Stock("objectives", list(public), [shown, *map(pile, piles), box, *discards])


def _claims(game: Ti3, seat: Seat) -> Stock:
    claimed = game.players[seat].claimed

    def on(name: str) -> Place:
        return Place(
            name,
            lambda _: claimed.count(name),
            lambda _: claimed.append(name),
            lambda _: claimed.remove(name),
            refuses=lambda _, count: _once(claimed)(name, count),
        )

    return Stock(
        "claims", [f"{game.players[seat].race} claim"], [_endless(), *map(on, dict.fromkeys(game.objectives + claimed))]
    )


def _strategy_cards(game: Ti3) -> Stock:
    def held(seat: Seat) -> Place:
        cards = game.players[seat].strategies
        return Place(
            who(seat),
            lambda name: cards.count(Strategy(name)),
            lambda name: cards.append(Strategy(name)),
            lambda name: cards.remove(Strategy(name)),
            aliases=(game.players[seat].race,),
        )

    table = _endless("the table", lambda name: 1 if game.holder(Strategy(name)) is None else 0)
    return Stock("strategy cards", [card.value for card in Strategy], [table, *map(held, game.seats)])


def _bonus_counters(game: Ti3) -> Stock:
    def change(card: Strategy, by: int, _: str) -> None:
        game.bonus[card] = game.bonus.get(card, 0) + by
        game.bonus = {other: number for other, number in game.bonus.items() if number}

    def on(card: Strategy) -> Place:
        return Place(card.value, lambda _: game.bonus.get(card, 0), partial(change, card, 1), partial(change, card, -1))

    return Stock("bonus counters", ["bonus counter"], [_endless(), *map(on, Strategy)])


def _techs(game: Ti3) -> Stock:
    owners = [_held(game, seat, game.players[seat].techs) for seat in game.seats]
    return Stock("technologies", list(game.pack.tech), [_endless(), *owners])


def _system_place(
    game: Ti3,
    system: str,
    count: Callable[[str], int],
    change: Callable[[int, str], None],
    refuses: Callable[[str, int], str],
) -> Place:
    return Place(
        system, count, partial(change, 1), partial(change, -1), aliases=(galaxy.named(game, system),), refuses=refuses
    )


def _units(game: Ti3, seat: Seat) -> Stock:
    units = {f"{game.players[seat].race} {LABELS[unit]}": unit for unit in UNITS}

    def in_space(system: str) -> Place:
        def change(by: int, name: str) -> None:
            galaxy.set_fleet(game, system, seat, plus(galaxy.fleet(game, system, seat), {units[name]: by}))
            leaders.lose_with_ships(game, system, seat, None)

        def refuses(name: str, _: int) -> str:
            if units[name] is Unit.DOCK:
                return "A space dock goes on a planet."
            return "" if galaxy.is_open(game, system) else f"Nothing can stay in {galaxy.named(game, system)}."

        return _system_place(
            game, system, lambda name: galaxy.fleet(game, system, seat).get(units[name], 0), change, refuses
        )

    def on(planet: str) -> Place:
        world = game.worlds[planet]

        def mine() -> Force:
            return world.units if world.owner == seat else {}

        def refuses(name: str, count: int) -> str:
            if units[name] in SHIPS:
                return f"A ship goes in a system, such as {world.system}."
            if world.owner != seat:
                return f"{planet} is not theirs. Change its owner first, with /gm set."
            if count > planets.room_on(game, planet, units[name]):
                return f"{planet} has no room for that."
            return ""

        return Place(
            planet,
            lambda name: mine().get(units[name], 0),
            lambda name: add(world.units, units[name], 1),
            lambda name: add(world.units, units[name], -1),
            refuses=refuses,
        )

    supply = _endless(count=lambda name: galaxy.spare(game, seat, KIND[units[name]]))
    return Stock("units", list(units), [supply, *map(in_space, game.systems), *map(on, game.worlds)])


def _counters(game: Ti3, seat: Seat) -> Stock:
    pools = game.players[seat].pools

    def pool(which: Pool) -> Place:
        def change(by: int, _: str) -> None:
            pools[which] += by

        return Place(POOL_NAMES[which], lambda _: pools[which], partial(change, 1), partial(change, -1))

    def on(system: str) -> Place:
        seats = game.systems[system].counters

        def change(by: int, _: str) -> None:
            if by > 0:
                seats.append(seat)
            else:
                seats.remove(seat)

        def refuses(_: str, count: int) -> str:
            return "A system holds one of each player's counters." if seat in seats or count > 1 else ""

        return _system_place(game, system, lambda _: seats.count(seat), change, refuses)

    reserve = _endless("the reserve", lambda _: counters.reserve(game, seat))
    return Stock(
        "counters", [f"{game.players[seat].race} counter"], [reserve, *map(pool, Pool), *map(on, game.systems)]
    )


def _leaders(game: Ti3, seat: Seat) -> Stock:
    player = game.players[seat]
    ranks = {f"{player.race} {leader.rank.title()}": leader.rank for leader in player.leaders}
    lifted: list[Leader] = []

    def spot(name: str, place: str = "", captor: Seat | None = None, barred: str = "") -> Place:
        def there(rank: Rank) -> Iterator[Leader]:
            for leader in player.leaders:
                if leader.rank == rank and leader.place == place and leader.captor == captor:
                    yield leader

        def put(_: str) -> None:
            leader = lifted.pop()
            ships = leaders.berths(galaxy.fleet(game, place, seat)) if place in game.systems else []
            leader.place = place
            leader.captor = captor
            leader.ship = next(iter(ships), None)

        return Place(
            name,
            lambda thing: len(list(there(ranks[thing]))),
            put,
            lambda thing: lifted.append(next(there(ranks[thing]))),
            refuses=lambda *_: barred,
        )

    places = [
        spot("the dead"),
        *(spot(f"{who(other)}'s prison", captor=other) for other in game.seats if other != seat),
    ]
    for system in game.systems:
        barred = "" if galaxy.has_ships(game, system, seat) else "They have no ship there."
        places.append(spot(system, system, barred=barred))
    for planet, world in game.worlds.items():
        barred = "" if world.owner == seat else f"{planet} is not theirs."
        places.append(spot(planet, planet, barred=barred))
    return Stock("leaders", list(ranks), places)
