"""Inventing technologies, and sharing them."""

from collections.abc import Iterator, Mapping

from rulesets.kernel import WAIT, Action, Choice, Field, Flow, Option, Ref, Seat, Step, Values, read, strong, who
from rulesets.sidereal.content import art, goods
from rulesets.sidereal.content.effects import Trait
from rulesets.sidereal.content.pack import Team
from rulesets.sidereal.rules.factions import faderan, kit, yengii
from rulesets.sidereal.state import Sidereal

_BONUSES = {
    4: ((6, 5, 4, 4, 3, 2), (3, 2, 2, 1, 1, 0)),
    5: ((6, 6, 5, 4, 3, 1), (3, 2, 1, 1, 1, 0)),
    6: ((6, 6, 5, 4, 2, 1), (3, 2, 1, 1, 0, 0)),
    7: ((7, 6, 5, 4, 2, 0), (2, 2, 1, 1, 0, 0)),
}
"""By players: the usual sharing bonus in each round, and the Yengii's."""


def sharing_bonus(game: Sidereal, seat: Seat, when: int | None = None) -> int:
    """In that round, or else in this one."""
    usual, lower = _bonuses(game)
    return (lower if game.has(seat, Trait.KEEPS_INVENTIONS) else usual)[(when or game.round) - 1]


def yengii_bonus(game: Sidereal) -> int:
    _, lower = _bonuses(game)
    return lower[game.round - 1]


def _bonuses(game: Sidereal) -> tuple[tuple[int, ...], tuple[int, ...]]:
    return _BONUSES[min(7, max(4, game.seat_count))]


def learn(game: Sidereal, seat: Seat, technology: str) -> None:
    if technology:
        game.deal(seat, technology)
        kit.gain_insight(game, seat, technology)


def costs_for(game: Sidereal, seat: Seat, team: Team) -> list[Mapping[str, int]]:
    costs: list[Mapping[str, int]] = list(team.costs)
    if game.has(seat, Trait.REGRET):
        costs = [{code: -(-count // 2) for code, count in cost.items()} for cost in costs]
    return [kit.with_surcharge(game, seat, team.technology, faderan.discounted(game, seat, cost)) for cost in costs]


def points_for(game: Sidereal, seat: Seat, team: Team) -> int:
    return team.vp // 2 if game.has(seat, Trait.REGRET) else team.vp


def team_text(game: Sidereal, seat: Seat | None, name: str, *, brief: bool = False) -> str:
    """At the price that the seat would pay, or as printed."""
    team = game.pack.team[name]
    if seat is None or (costs := costs_for(game, seat, team)) == list(team.costs):
        return team.brief_text if brief else team.text
    note = "halved" if game.has(seat, Trait.REGRET) else "your price"
    text = f"{' or '.join(map(goods.shown, costs))} → {points_for(game, seat, team)} VP ({note})"
    return f"{text}, {team.technology}" if team.technology and not brief else text


def payments(game: Sidereal, seat: Seat, name: str) -> dict[str, Mapping[str, int]]:
    """The cubes that would pay each of a team's costs that the seat can meet, by that cost."""
    costs = costs_for(game, seat, game.pack.team[name])
    return {goods.shown(cost): paid for cost in costs if (paid := yengii.payment(game, seat, cost)) is not None}


def why_not(game: Sidereal, seat: Seat, name: str) -> str:
    """Why a seat cannot invent with one of its teams now."""
    if must_trade_away(game, seat, name):
        return f"{name} is a donation: trade it away."
    if payments(game, seat, name):
        return ""
    costs = costs_for(game, seat, game.pack.team[name])
    lacks = [goods.missing(game.players[seat].goods, cost) for cost in costs]
    if not all(lacks):
        return f"A constraint forbids the colour that you could pay for {name} with."
    return f"{name} needs {' or '.join(map(goods.shown, costs))}, so you lack {' or '.join(map(goods.shown, lacks))}."


def must_trade_away(game: Sidereal, seat: Seat, team: str) -> bool:
    """A faction's own named team is a donation in the first round."""
    return team == game.faction(seat).team and game.round == 1


def research_actions(game: Sidereal, seat: Seat) -> Iterator[Action]:
    player = game.players[seat]

    def option(name: str) -> Option:
        detail, aliases = team_text(game, seat, name), (game.pack.team[name].technology or name,)
        barred = why_not(game, seat, name)
        return Option(name, name, detail, aliases, barred=barred, icon=art.FLASK, ref=Ref("team", name))

    def form(values: Values) -> Iterator[Field]:
        yield teams
        ways = [
            Option(cost, cost, aliases=(goods.spelled_out(cost),), icon=next(map(art.GOODS.get, paid), None))
            for cost, paid in payments(game, seat, read.choice(values, "team")).items()
        ]
        yield Choice("cost", "Pay", ways, word="with", optional=len(ways) == 1)

    def invent(values: Values) -> Flow:
        team = game.pack.team[read.choice(values, "team")]
        ways = payments(game, seat, team.name)
        paid = ways[read.optional_choice(values, "cost") or next(iter(ways))]
        game.spend(seat, paid)
        player.teams.remove(team.name)
        player.invented.append(team.name)
        game.announce(f"{who(seat)} invents {strong(team.technology or team.name)} for {goods.shown(paid)}.")
        game.score_openly(seat, points_for(game, seat, team), f"for inventing {team.technology or team.name}")
        faderan.honour(game, seat)
        learn(game, seat, team.technology)
        if team.technology and game.has(seat, Trait.KEEPS_INVENTIONS):
            player.licences += [f"{other}/{team.technology}" for other in game.seats if other != seat]
        return WAIT

    teams = Choice("team", "Team", [option(name) for name in player.teams])
    if teams.offered():
        first = teams.offered()[0].value
        example = f"invent {first} with {next(iter(payments(game, seat, first)))}"
        yield Action("invent", "Invent", form, do=invent, example=example, weight=5)


def licensable(game: Sidereal, seat: Seat, taker: Seat | None) -> list[str]:
    """The technologies that the Yengii could still license to someone."""
    pairs = (licence.split("/", 1) for licence in game.players[seat].licences)
    able = taker is None or not game.has(taker, Trait.REGRET)
    return list(dict.fromkeys(technology for other, technology in pairs if able and taker in (None, int(other))))


def _gist(game: Sidereal, technology: str) -> str:
    card = game.pack.card[technology]
    if not card.species or not card.faces[0].converters:
        return card.side_text(False)
    return f"it takes {goods.shown(card.faces[0].converters[0].inputs)}, and each species makes something else of it"


class Share(Step[Sidereal], tag="sidereal.share"):
    def run(self, game: Sidereal) -> Flow:
        for seat in game.seats:
            if game.has(seat, Trait.REGRET):
                continue
            for team in map(game.pack.team.__getitem__, game.players[seat].invented):
                reason = f"as round {game.round}'s sharing bonus for {team.technology or team.name}"
                game.score_openly(seat, sharing_bonus(game, seat), reason)
                if team.technology and not game.has(seat, Trait.KEEPS_INVENTIONS):
                    game.announce(f"{who(seat)} shares {strong(team.technology)}: {_gist(game, team.technology)}.")
                    for other in game.seats:
                        if other != seat and not game.has(other, Trait.REGRET):
                            learn(game, other, team.technology)
            game.players[seat].invented = []
        return None
