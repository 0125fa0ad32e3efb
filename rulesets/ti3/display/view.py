"""The table in words."""

from collections.abc import Iterator

from rulesets.kernel import Seat, Section, View, counted, listed, passes_ahead, strong, who
from rulesets.ti3.combat.exploration import probed_by
from rulesets.ti3.content import galaxy_line
from rulesets.ti3.content.terms import NUMBER
from rulesets.ti3.content.traits import Span
from rulesets.ti3.content.units import KINDS, LABELS, shown
from rulesets.ti3.phases.claims import qualifies, secret_worth
from rulesets.ti3.rules import counters, galaxy, hands, laws, leaders, money
from rulesets.ti3.rules.doctrine import Doctrine
from rulesets.ti3.rules.planets import domain_note
from rulesets.ti3.state import Ti3
from rulesets.ti3.strategy.imperial import FIRST_STAGE_TWO_ROUND, objective_line

_UNTIL = {
    Span.LASTING: "",
    Span.ROUND: "this round",
    Span.TWO_ROUNDS: "this round and next",
    Span.NEXT_ROUND: "next round",
    Span.NEXT_AGENDA: "on the next agenda",
    Span.WHILE_MECATOL: "while Mecatol Rex is held",
}


def view(game: Ti3, viewer: Seat | None) -> View:
    discards = sorted(game.action_deck.discards)
    board = [
        Section("Players", [line for seat in game.order() for line in player_lines(game, seat)]),
        Section("The council", list(_council(game))),
        Section("Objectives", list(_objectives(game))),
        Section("Laws and lasting effects", in_force(game)),
        Section("Strategy cards and trade", list(_table(game))),
        Section("The galaxy", [_system(game, system) for system in game.systems]),
        Section("This galaxy as a line", galaxy_lines(game)),
        Section("Discarded action cards", [listed(discards)] if discards else []),
    ]
    board = [section for section in board if section.lines]
    if viewer is None:
        return View(board)
    return View(board, [section for section in _hand(game, viewer) if section.lines], status(game, viewer))


def galaxy_lines(game: Ti3) -> list[str]:
    if not game.round or not set(galaxy_line.places(game.seat_count)) <= game.systems.keys():
        return []
    tiles = {name: system.tile for name, system in game.systems.items()}
    return [
        "To play on it again, give a new game this option:",
        f"map={galaxy_line.write(game.pack, game.seat_count, tiles)}",
    ]


def _wealth(game: Ti3, seat: Seat) -> str:
    ready = [money.worth(game, planet) for planet in money.ready_planets(game, seat)]
    goods = counted(game.players[seat].goods, "trade good")
    resources = sum(worth[0] for worth in ready)
    influence = sum(worth[1] for worth in ready)
    return f"{resources} resources, {influence} influence, {goods}"


def status(game: Ti3, seat: Seat) -> str:
    player = game.players[seat]
    if not game.round:
        return player.race
    return f"{player.race}, {player.points} VP. {_wealth(game, seat)}. {counters.shown_pools(game, seat)}."


def strategy_cards(game: Ti3, seat: Seat) -> str:
    labels = []
    for card in game.players[seat].strategies:
        label = f"{NUMBER[card]} {card}"
        labels.append(f"{label} (played)" if card in game.spent else label)
    return listed(labels)


def leader_places(game: Ti3, seat: Seat) -> Iterator[str]:
    for leader in game.players[seat].leaders:
        where = f"on a {LABELS[leader.ship]} in {leader.place}" if leader.ship else f"on {leader.place}"
        lost = "dead" if leader.captor is None else f"held by {game.players[leader.captor].race}"
        yield f"{leader.rank.title()} {where if leader.place else lost}"


def player_lines(game: Ti3, seat: Seat) -> Iterator[str]:
    player = game.players[seat]
    facts = [player.race, f"{player.points} VP", strategy_cards(game, seat)]
    if seat == game.speaker:
        facts.append("Speaker")
    if player.deeds.passed:
        facts.append("passed")
    yield f"{strong(who(seat))}: {', '.join(filter(None, facts))}"
    if player.race:
        cards = counted(len(game.hands[seat]), "action card")
        pools = f"{counters.shown_pools(game, seat)}, reserve {counters.reserve(game, seat)}"
        yield f"  {_wealth(game, seat)}. {pools}. {cards}."
        assets = f"  {listed(player.techs) or 'No technology'}."
        if player.leaders:
            assets += f" {listed(leader_places(game, seat))}."
        yield assets


def _council(game: Ti3) -> Iterator[str]:
    if council := game.council:
        if council.agenda:
            yield f"Now: {strong(council.agenda)}. {game.pack.agenda[council.agenda].text}"
        yield from (f"To come: {strong(name)}. {game.pack.agenda[name].text}" for name in council.slate)
        if council.tokens:
            yield f"Tokens left: {listed(f'{who(seat)} {left}' for seat, left in council.tokens.items())}."


def _objectives(game: Ti3) -> Iterator[str]:
    if game.options.age_of_empire and game.objectives:
        yield f"The game ends after round {len(game.objectives)}. Stage II opens in round {FIRST_STAGE_TWO_ROUND}."
    for name in game.objectives:
        claimants = [who(seat) for seat in game.seats if name in game.players[seat].claimed]
        claimed = f" Claimed by {listed(claimants)}." if claimants else ""
        yield objective_line(game, name) + claimed
    for name in game.open_secrets:
        claimants = [who(seat) for seat in game.seats if game.players[seat].secret_shown == name]
        scored = f" Scored by {listed(claimants)}." if claimants else ""
        yield f"Secret, now worth {secret_worth(game, name)}: {strong(name)}. {game.pack.objective[name].text}{scored}"


def in_force(game: Ti3, *, briefly: bool = False) -> list[str]:
    lines = []
    for law in game.laws:
        name = laws.law_name(game, law)
        lines.append(name if briefly else f"{strong(name)}. {game.pack.agenda[law.name].text}")
    for (source, span), names in _affected(game).items():
        seats_first = sorted(dict.fromkeys(names), key=lambda name: name[0].isalnum())
        notes = ", ".join(filter(None, (*seats_first, _UNTIL.get(span, "for now"))))
        lines.append(f"{source} ({notes})" if notes else source)
    return lines + [f"Radiation on {name}" for name, world in game.worlds.items() if world.irradiated]


def _affected(game: Ti3) -> dict[tuple[str, Span], list[str]]:
    """The players, places and strategy cards that each lasting effect is about. Laws are left out."""
    affected: dict[tuple[str, Span], list[str]] = {}
    for effect in game.lasting:
        if effect.span is Span.LAW or any(law.name == effect.source for law in game.laws):
            continue
        names = affected.setdefault((effect.source, effect.span), [])
        if effect.seat is not None:
            names.append(who(effect.seat))
        if effect.subject in game.worlds or effect.subject in game.systems or effect.subject in NUMBER:
            names.append(effect.subject)
    return affected


def _table(game: Ti3) -> Iterator[str]:
    if game.bonus:
        yield f"Bonus counters: {listed(f'{card} {number}' for card, number in game.bonus.items())}."
    for agreement in game.agreements:
        (one, first), (other, second) = agreement.gave.items()
        yield f"Agreement: {who(one)} earns {second}, {who(other)} earns {first}."
    if game.round:
        yield f"{counted(money.goods_left(game), 'trade good')} in the supply."


def _planet(game: Ti3, planet: str) -> str:
    world = game.worlds[planet]
    resources, influence = money.worth(game, planet)
    text = f"{planet} {resources}/{influence}"
    if specialty := game.pack.planet[planet].specialty:
        text += f" {specialty}"
    if world.owner is None:
        return f"{text} ({note})" if (note := domain_note(world)) else text
    notes = [who(world.owner)]
    if world.exhausted:
        notes.append("exhausted")
    if world.units:
        notes.append(shown(world.units))
    return f"{text} ({', '.join(notes)})"


def _system(game: Ti3, system: str) -> str:
    parts = [_planet(game, planet) for planet in galaxy.planets_in(game, system)]
    if not parts:
        parts.append(game.systems[system].tile)
    else:
        parts += [f"{hole} wormhole" for hole in galaxy.wormholes(game, system)]
    parts += [f"{who(seat)} has {shown(force)}" for seat, force in game.systems[system].fleets.items()]
    if seats := game.systems[system].counters:
        parts.append(f"activated by {listed(map(who, seats))}")
    return f"{strong(system)} {'; '.join(parts)}"


def _hand(game: Ti3, seat: Seat) -> Iterator[Section]:
    player = game.players[seat]
    if tiles := game.tile_hands.get(seat):
        yield Section("Your tiles", [listed(tiles)])
    yield Section("Action cards", [hands.described(game, seat, name) for name in game.hands[seat]])
    if secret := game.secrets.get(seat):
        line = objective_line(game, secret)
        if player.secret_shown:
            line += " You have scored it."
        elif game.round > 0 and qualifies(game, seat, game.pack.objective[secret]):
            line += " You meet it now."
        yield Section("Your secret objective", [line.strip()])
    probed = probed_by(game, seat)
    yield Section(
        "What your probes found", [f"{planet}: {found.name}. {found.text}" for planet, found in probed.items()]
    )
    yield Section("Race abilities", [row.text for row in game.pack.abilities if row.name in player.abilities])
    yield Section("Technologies", [f"{strong(name)}: {game.pack.tech[name].text}" for name in player.techs])
    captives = leaders.captive_options(game, leaders.captives_of(game, seat))
    yield Section("Captives", [captive.label for captive in captives])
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
