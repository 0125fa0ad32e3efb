"""The table in words."""

from collections.abc import Iterator

from rulesets.kernel import Seat, Section, View, counted, listed, passes_ahead, strong, who
from rulesets.ti3.content.terms import NUMBER
from rulesets.ti3.content.traits import Span
from rulesets.ti3.content.units import KINDS, LABELS, shown
from rulesets.ti3.phases.claims import qualifies, secret_worth
from rulesets.ti3.rules import counters, galaxy, hands, laws, leaders, money
from rulesets.ti3.rules.doctrine import Doctrine
from rulesets.ti3.state import Ti3
from rulesets.ti3.strategy.imperial import objective_line

_UNTIL = {
    Span.LASTING: "",
    Span.ROUND: "this round",
    Span.TWO_ROUNDS: "this round and next",
    Span.NEXT_ROUND: "next round",
    Span.WHILE_MECATOL: "while Mecatol Rex is held",
}


def view(game: Ti3, viewer: Seat | None) -> View:
    board = [
        Section("Players", [line for seat in game.order() for line in _player(game, seat)]),
        Section("The council", list(_council(game))),
        Section("Objectives", list(_objectives(game))),
        Section("Laws and lasting effects", in_force(game)),
        Section("Strategy cards and trade", list(_table(game))),
        Section("The galaxy", [_system(game, system) for system in game.systems]),
        Section(
            "Discarded action cards", [listed(sorted(game.action_deck.discards))] * bool(game.action_deck.discards)
        ),
    ]
    board = [section for section in board if section.lines]
    if viewer is None:
        return View(board)
    return View(board, [section for section in _hand(game, viewer) if section.lines], status(game, viewer))


def _wealth(game: Ti3, seat: Seat) -> str:
    ready = [money.worth(game, planet) for planet in money.ready_planets(game, seat)]
    goods = counted(game.players[seat].goods, "trade good")
    return f"{sum(each[0] for each in ready)} resources, {sum(each[1] for each in ready)} influence, {goods}"


def status(game: Ti3, seat: Seat) -> str:
    player = game.players[seat]
    if not game.round:
        return player.race
    return f"{player.race}, {player.points} VP. {_wealth(game, seat)}. {counters.shown_pools(game, seat)}."


def strategy_cards(game: Ti3, seat: Seat) -> str:
    cards = game.players[seat].strategies
    return listed(f"{NUMBER[card]} {card}{' (played)' * (card in game.spent)}" for card in cards)


def leader_places(game: Ti3, seat: Seat) -> Iterator[str]:
    for leader in game.players[seat].leaders:
        where = f"on a {LABELS[leader.ship]} in {leader.place}" if leader.ship else f"on {leader.place}"
        lost = "dead" if leader.captor is None else f"held by {game.players[leader.captor].race}"
        yield f"{leader.rank.title()} {where if leader.place else lost}"


def _player(game: Ti3, seat: Seat) -> Iterator[str]:
    player = game.players[seat]
    marks = ["Speaker"] * (seat == game.speaker) + ["passed"] * player.deeds.passed
    head = ", ".join(filter(None, (player.race, f"{player.points} VP", strategy_cards(game, seat), *marks)))
    yield f"{strong(who(seat))}: {head}"
    if player.race:
        cards = counted(len(game.hands[seat]), "action card")
        pools = f"{counters.shown_pools(game, seat)}, reserve {counters.reserve(game, seat)}"
        yield f"  {_wealth(game, seat)}. {pools}. {cards}."
        yield f"  {listed(player.techs) or 'No technology'}." + f" {listed(leader_places(game, seat))}." * bool(
            player.leaders
        )


def _council(game: Ti3) -> Iterator[str]:
    if council := game.council:
        yield from [f"Now: {strong(council.agenda)}. {game.pack.agenda[council.agenda].text}"] if council.agenda else []
        yield from (f"To come: {strong(name)}. {game.pack.agenda[name].text}" for name in council.slate)
        if council.tokens:
            yield f"Tokens left: {listed(f'{who(seat)} {left}' for seat, left in council.tokens.items())}."


def _objectives(game: Ti3) -> Iterator[str]:
    for name in game.objectives:
        claimants = [who(seat) for seat in game.seats if name in game.players[seat].claimed]
        yield objective_line(game, name) + f" Claimed by {listed(claimants)}." * bool(claimants)
    for name in game.open_secrets:
        claimants = [who(seat) for seat in game.seats if game.players[seat].secret_shown == name]
        scored = f" Scored by {listed(claimants)}." * bool(claimants)
        yield f"Secret, now worth {secret_worth(game, name)}: {strong(name)}. {game.pack.objective[name].text}{scored}"


def in_force(game: Ti3, *, briefly: bool = False) -> list[str]:
    lines = [
        laws.law_name(game, law)
        if briefly
        else f"{strong(laws.law_name(game, law))}. {game.pack.agenda[law.name].text}"
        for law in game.laws
    ]
    affected: dict[tuple[str, Span], dict[str, None]] = {}
    for each in game.lasting:
        if each.span is not Span.LAW and all(law.name != each.source for law in game.laws):
            place = [each.subject] * (
                each.subject in game.worlds or each.subject in game.systems or each.subject in NUMBER
            )
            about = [*([] if each.seat is None else [who(each.seat)]), *place]
            affected.setdefault((each.source, each.span), {}).update(dict.fromkeys(about))
    for (source, span), names in affected.items():
        notes = ", ".join(
            filter(None, (*sorted(names, key=lambda name: name[0].isalnum()), _UNTIL.get(span, "for now")))
        )
        lines.append(f"{source} ({notes})" if notes else source)
    return lines + [f"Radiation on {name}" for name, world in game.worlds.items() if world.irradiated]


def _table(game: Ti3) -> Iterator[str]:
    if game.bonus:
        yield f"Bonus counters: {listed(f'{card} {number}' for card, number in game.bonus.items())}."
    for each in game.agreements:
        (one, first), (other, second) = each.gave.items()
        yield f"Agreement: {who(one)} earns {second}, {who(other)} earns {first}."
    if game.round:
        yield f"{counted(money.goods_left(game), 'trade good')} in the supply."


def _system(game: Ti3, system: str) -> str:
    hole, parts = galaxy.tile(game, system).wormhole, []
    for planet in galaxy.planets_in(game, system):
        world, specialty = game.worlds[planet], game.pack.planet[planet].specialty
        text = f"{planet} {'/'.join(map(str, money.worth(game, planet)))}" + f" {specialty}" * bool(specialty)
        if world.owner is not None:
            text += (
                f" ({who(world.owner)}{', exhausted' * world.exhausted}{f', {shown(world.units)}' * bool(world.units)})"
            )
        parts.append(text)
    parts = parts + [f"{hole} wormhole"] * bool(hole) if parts else [game.systems[system].tile]
    parts += [f"{who(seat)} has {shown(force)}" for seat, force in game.systems[system].fleets.items()]
    parts += [f"activated by {listed(map(who, seats))}" for seats in [game.systems[system].counters] if seats]
    return f"{strong(system)} {'; '.join(parts)}"


def _hand(game: Ti3, seat: Seat) -> Iterator[Section]:
    player, secret = game.players[seat], game.secrets.get(seat)
    yield Section("Your tiles", [listed(tiles) for tiles in [game.tile_hands.get(seat)] if tiles])
    yield Section("Action cards", [hands.described(game, seat, name) for name in game.hands[seat]])
    if secret:
        met = game.round > 0 and qualifies(game, seat, game.pack.objective[secret])
        state = "You have scored it." if player.secret_shown else "You meet it now." * met
        yield Section("Your secret objective", [f"{objective_line(game, secret)} {state}".strip()])
    yield Section("Race abilities", [each.text for each in game.pack.abilities if each.name in player.abilities])
    yield Section("Technologies", [f"{strong(name)}: {game.pack.tech[name].text}" for name in player.techs])
    captives = leaders.captive_options(game, leaders.captives_of(game, seat))
    yield Section("Captives", [each.label for each in captives])
    limited = (kind for kind in KINDS if game.pack.unit[kind].limit)
    passing = [kind for kind in dict.fromkeys(hands.WINDOW_KINDS.values()) if passes_ahead(game, seat, kind)]
    yield Section(
        "Supply and standing orders",
        [
            f"Pieces left: {shown({kind: galaxy.spare(game, seat, kind) for kind in limited})}.",
            f"Doctrine. {Doctrine.of(game, seat).wording()}.",
            f"Windows that you pass on unasked: {listed(passing) or 'none'}.",
        ],
    )
