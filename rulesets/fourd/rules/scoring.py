"""Counting victory points."""

from rulesets.fourd.content.edicts import Template
from rulesets.fourd.content.effects import Lasting
from rulesets.fourd.content.pack import Kind
from rulesets.fourd.rules.promises import ledger
from rulesets.fourd.state import FourD
from rulesets.kernel import Seat, listed, strong, who


def breakdown(game: FourD, seat: Seat) -> dict[str, int]:
    """A seat's points if the game ended now."""
    empire = game.empires[seat]
    planets = game.held(seat, Kind.PLANET, active=True if game.options.active_planets_only else None)

    def awarded(source: str) -> int:
        return sum(award.vp for award in empire.awards if award.source == source)

    return {
        "planets": 2 * len(planets),
        "active tech": len(game.held(seat, Kind.TECHNOLOGY, active=True)),
        "inactive tech": len(game.held(seat, Kind.TECHNOLOGY, active=False)) // 2,
        "money": empire.money // 3,
        "other cards": _printed(game, seat) + awarded("event"),
        "edicts": awarded("edict") + sum(edict.amount for edict in game.binding(Template.REWARD, seat)),
        "GM": awarded("gm"),
    }


def points(game: FourD, seat: Seat) -> int:
    return sum(breakdown(game, seat).values())


def _printed(game: FourD, seat: Seat) -> int:
    counts = {
        Lasting.VP_PER_PLANETS: len(game.held(seat, Kind.PLANET, active=True)),
        Lasting.VP_PER_TECHS: len(game.held(seat, Kind.TECHNOLOGY, active=True)),
        Lasting.VP_PER_RESOURCES: len(game.own_resources(seat)),
        Lasting.VP_PER_CASH: game.empires[seat].money,
    }
    total = game.bonus(seat, Lasting.VP_AT_WAR if game.enemies(seat) else Lasting.VP_AT_PEACE)
    for source in game.sources(seat):
        total += source.vp
        total += sum(counts[effect.kind] // effect.amount for effect in source.lasting if effect.kind in counts)
    return total


def working(game: FourD, seat: Seat) -> str:
    return ", ".join(f"{source} {vp}" for source, vp in breakdown(game, seat).items() if vp) or "nothing yet"


def final_score(game: FourD) -> None:
    ranks = {seat: (points(game, seat), game.empires[seat].money) for seat in game.seats}
    contenders = [seat for seat in game.order if seat not in game.conceded]
    best = max(ranks[seat] for seat in contenders)
    winners = [seat for seat in contenders if ranks[seat] == best]
    game.announce(strong("Final score"))
    for seat in sorted(game.seats, key=ranks.__getitem__, reverse=True):
        note = ", conceded" if seat in game.conceded else ""
        vp, money = ranks[seat]
        game.announce(f"{who(seat)}: {strong(f'{vp} VP')} ({working(game, seat)}), ${money}{note}")
    if len(winners) > 1:
        verdict = f"{listed(map(who, winners))} share the win, level on points and money."
    elif sum(points(game, seat) == points(game, winners[0]) for seat in contenders) > 1:
        verdict = f"{who(winners[0])} wins, with the most money among those tied!"
    else:
        verdict = f"{who(winners[0])} wins!"
    game.announce(strong(verdict))
    if game.promises:
        game.announce("\n".join((strong("Promises made"), *ledger(game))))
    game.finish(winners)
