"""Standing orders. Each question's `follow` says how it reads the one on its topic."""

from collections.abc import Iterator
from dataclasses import replace

from rulesets.kernel import (
    Action,
    Choice,
    Field,
    Lasts,
    Move,
    Number,
    Option,
    Ranking,
    Seat,
    SeatChoice,
    Several,
    Standing,
    Values,
    counted,
    move,
    read,
    standing_order,
    who,
)
from rulesets.ti3.content.terms import COUNTERS, POOL_NAMES, Pool, Strategy
from rulesets.ti3.rules import picks
from rulesets.ti3.rules.galaxy import seat_option
from rulesets.ti3.rules.laws import elected
from rulesets.ti3.state import Ti3
from rulesets.ti3.strategy import voting

_NEEDS_CHOICES = (Strategy.WARFARE, Strategy.IMPERIAL)


def standing_orders(game: Ti3, seat: Seat) -> list[Action]:
    orders = []
    if _agendas(game):
        orders.append(_pledge(game, seat))
    orders.append(_secondary(game, seat))
    lasting = [_rank(game), _techs(game), _pools(), _claims(), _deals(), _wind_up()]
    return orders + [standing_order(game, seat, action, Lasts.GAME) for action in lasting]


def _rank(game: Ti3) -> Action:
    form = [Ranking("cards", "Best first", [picks.strategy_option(game, card) for card in Strategy])]
    return Action("rank", "Rank the strategy cards", form, example="rank Imperial, Technology, Trade")


def _techs(game: Ti3) -> Action:
    def form(_: Values) -> list[Field]:
        return [Ranking("techs", "Best first", [Option(tech.name, tech.name, tech.text) for tech in game.pack.techs])]

    return Action("wishlist", "Rank technologies", form, example="wishlist XRD, Sarween")


def _pools() -> Action:
    def summary(values: Values) -> str:
        fleet = read.number(values, "fleet")
        strategy = read.number(values, "strategy")
        return (
            f"New counters fill Fleet Supply to {fleet}, then Strategy Allocation to {strategy}, "
            "and the rest go to the Command Pool"
        )

    form = [Number(pool.value, POOL_NAMES[pool], 0, COUNTERS, word=pool.value) for pool in (Pool.STRATEGY, Pool.FLEET)]
    return Action(
        "pools",
        "Place new counters for me",
        form,
        summary=summary,
        example="pools strategy 2 fleet 4",
    )


def _claims() -> Action:
    options = [
        Option("free", "Free ones", "Ask me if there is one that costs something"),
        Option("best", "Best", "The most points, even if I must spend"),
    ]
    return Action("claims", "Claim objectives for me", [Choice("which", "Which", options)], example="claims best")


def _deals() -> Action:
    options = [
        Option("accept", "Accept", "Accept and approve every agreement, and offer none"),
        Option("decline", "Decline", "Decline those offered to me, approve others', and offer none"),
    ]
    return Action("deals", "Answer trade agreements", [Choice("answer", "Answer", options)], example="deals accept")


def _wind_up() -> Action:
    text = "With no Command counter left, play my strategy cards and then pass"
    return Action("windup", "Pass for me when I am out of counters", summary=lambda _: text)


def _secondary(game: Ti3, seat: Seat) -> Action:
    def form(values: Values) -> Iterator[Field]:
        yield Choice("answer", "Answer", [Option("follow", "Follow"), Option("decline", "Decline")])
        asks = "Following it takes choices that cannot be made ahead. You will be asked."
        barred = {card: asks for card in _NEEDS_CHOICES if read.choice(values, "answer") == "follow"}
        yield Several(
            "cards", "Cards", [picks.strategy_option(game, card, barred.get(card, "")) for card in list(Strategy)[1:]]
        )

    def wording(answer: str, card: str) -> str:
        how = {
            Strategy.DIPLOMACY: ", refreshing my best two planets",
            Strategy.LOGISTICS: ", buying all that my planets pay for",
            Strategy.TECHNOLOGY: ", by my wishlist",
        }
        text = f"{answer.title()} {card}"
        if answer == "follow":
            text += how.get(Strategy(card), "")
        return text

    def summary(values: Values) -> str:
        answer = read.choice(values, "answer")
        return "; ".join(wording(answer, card) for card in read.several(values, "cards"))

    def store(values: Values) -> None:
        answer = read.choice(values, "answer")
        for card in read.several(values, "cards"):
            order = Standing(move=Move(action=answer), text=f"{wording(answer, card)} (until revoked)")
            game.set_standing(seat, f"follow:{card}", order)

    return Action(
        "secondary",
        "Answer secondaries ahead",
        form,
        do=store,
        summary=summary,
        standing=True,
        example="secondary follow Trade, Political",
    )


def _agendas(game: Ti3) -> list[str]:
    council = game.council
    if not (council and council.tokens):
        return []
    return [name for name in (council.agenda, *council.slate) if name]


def _pledge(game: Ti3, seat: Seat) -> Action:
    council = game.council
    assert council

    def form(values: Values) -> Iterator[Field]:
        yield Choice("agenda", "Agenda", [Option(name, name, game.pack.agenda[name].text) for name in _agendas(game)])
        yield Number("tokens", "Vote tokens", 0, council.tokens.get(seat, 0), unit="vote|token")
        if read.number(values, "tokens"):
            yield replace(voting.ballot_field(game, read.choice(values, "agenda")), key="choice", optional=True)
            yield SeatChoice(
                "like",
                "Or vote as",
                [seat_option(game, other) for other in game.others(seat)],
                word="like",
                optional=True,
            )

    def choice(values: Values) -> list[str]:
        if not read.number(values, "tokens"):
            return []
        if isinstance(voting.ballot_field(game, read.choice(values, "agenda")), Several):
            return sorted(read.several(values, "choice"))
        chosen = read.optional_choice(values, "choice")
        return [chosen] if chosen else []

    def summary(values: Values) -> str:
        agenda = read.choice(values, "agenda")
        ways = []
        if (like := read.optional_seat(values, "like")) is not None:
            ways.append(f"as {who(like)} has, if they have voted")
        if chosen := choice(values):
            ways.append(elected(game, agenda, chosen))
        text = f"On {agenda}, commit {counted(read.number(values, 'tokens'), 'token')}"
        if ways:
            text += f", and vote {', or else '.join(ways)}"
        return text

    def store(values: Values) -> None:
        agenda = read.choice(values, "agenda")
        bid = move("bid", amount=read.number(values, "tokens"))
        commit = Standing(move=bid, last_round=game.round, once=True, text=f"{summary(values)} (this round)")
        game.set_standing(seat, f"commit:{agenda}", commit)
        chosen = choice(values)
        like = read.optional_choice(values, "like")
        vote = None
        if chosen or like:
            ballot = move("vote", choice=chosen, like=like)
            vote = Standing(move=ballot, last_round=game.round, once=True, text=f"The vote on {agenda}, as pledged")
        game.set_standing(seat, f"vote:{agenda}", vote)

    example = f"pledge {_agendas(game)[0]} 1"
    return Action("pledge", "Commit and vote ahead", form, do=store, summary=summary, standing=True, example=example)
