"""Inventing technologies, and sharing them."""

from collections.abc import Iterator, Mapping

from rulesets.kernel import WAIT, Action, Choice, Field, Flow, Option, Ref, Seat, Step, Values, read, strong, who
from rulesets.sidereal.content import art, goods
from rulesets.sidereal.content.pack import Team, Trait
from rulesets.sidereal.state import Sidereal

_BONUSES = {
    4: ((6, 5, 4, 4, 3, 2), (3, 2, 2, 1, 1, 0)),
    5: ((6, 6, 5, 4, 3, 1), (3, 2, 1, 1, 1, 0)),
    6: ((6, 6, 5, 4, 2, 1), (3, 2, 1, 1, 0, 0)),
    7: ((7, 6, 5, 4, 2, 0), (2, 2, 1, 1, 0, 0)),
}
"""By players: the usual sharing bonus in each round, and the Yengii's."""


def sharing_bonus(game: Sidereal, seat: Seat) -> int:
    usual, yengii = _BONUSES[min(7, max(4, game.seat_count))]
    by_round = yengii if game.has(seat, Trait.KEEPS_INVENTIONS) else usual
    return by_round[game.round - 1]


def learn(game: Sidereal, seat: Seat, technology: str) -> None:
    if technology:
        game.deal(seat, technology)


def costs_for(game: Sidereal, seat: Seat, team: Team) -> list[Mapping[str, int]]:
    halved = game.has(seat, Trait.REGRET)
    return [{code: -(-count // 2) if halved else count for code, count in cost.items()} for cost in team.costs]


def points_for(game: Sidereal, seat: Seat, team: Team) -> int:
    return team.vp // 2 if game.has(seat, Trait.REGRET) else team.vp


def must_trade_away(game: Sidereal, seat: Seat, team: str) -> bool:
    """A faction's own named team is a donation in the first round."""
    return team == game.faction(seat).team and game.round == 1


def research_actions(game: Sidereal, seat: Seat) -> Iterator[Action]:
    player = game.players[seat]

    def payments(name: str) -> dict[str, Mapping[str, int]]:
        costs = costs_for(game, seat, game.pack.team[name])
        return {goods.shown(cost): paid for cost in costs if (paid := goods.payment(player.goods, cost)) is not None}

    def option(name: str) -> Option:
        team = game.pack.team[name]
        barred = ""
        if must_trade_away(game, seat, name):
            barred = f"{name} is a donation: trade it away."
        elif not payments(name):
            barred = f"{name} needs {' or '.join(map(goods.shown, costs_for(game, seat, team)))}."
        return Option(
            name, name, team.text, (team.technology or name,), barred=barred, icon=art.FLASK, ref=Ref("team", name)
        )

    def form(values: Values) -> Iterator[Field]:
        yield teams
        ways = [
            Option(cost, cost, aliases=(goods.spelled_out(cost),), icon=next(map(art.GOODS.get, paid), None))
            for cost, paid in payments(read.choice(values, "team")).items()
        ]
        yield Choice("cost", "Pay", ways, word="with", optional=len(ways) == 1)

    def invent(values: Values) -> Flow:
        team = game.pack.team[read.choice(values, "team")]
        ways = payments(team.name)
        paid = ways[read.optional_choice(values, "cost") or next(iter(ways))]
        game.spend(seat, paid)
        player.teams.remove(team.name)
        player.invented.append(team.name)
        game.announce(f"{who(seat)} invents {strong(team.technology or team.name)} for {goods.shown(paid)}.")
        game.score(seat, points_for(game, seat, team))
        learn(game, seat, team.technology)
        if team.technology and game.has(seat, Trait.KEEPS_INVENTIONS):
            player.licences += [f"{other}/{team.technology}" for other in game.seats if other != seat]
        return WAIT

    teams = Choice("team", "Team", [option(name) for name in player.teams])
    if teams.offered():
        yield Action("invent", "Invent", form, do=invent, example=f"invent {teams.offered()[0].label}", weight=5)


def licensable(game: Sidereal, seat: Seat, taker: Seat | None) -> list[str]:
    """The technologies that the Yengii could still license to someone."""
    pairs = (licence.split("/", 1) for licence in game.players[seat].licences)
    able = taker is None or not game.has(taker, Trait.REGRET)
    return list(dict.fromkeys(technology for other, technology in pairs if able and taker in (None, int(other))))


class Share(Step[Sidereal], tag="sidereal.share"):
    def run(self, game: Sidereal) -> Flow:
        for seat in game.seats:
            if game.has(seat, Trait.REGRET):
                continue
            for team in map(game.pack.team.__getitem__, game.players[seat].invented):
                game.score(seat, sharing_bonus(game, seat))
                if team.technology and not game.has(seat, Trait.KEEPS_INVENTIONS):
                    converter = game.pack.card[team.technology].side_text(False)
                    game.announce(f"{who(seat)} shares {strong(team.technology)}: {converter}.")
                    for other in game.seats:
                        if other != seat and not game.has(other, Trait.REGRET):
                            learn(game, other, team.technology)
            game.players[seat].invented = []
        return None
