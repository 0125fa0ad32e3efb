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
    Several,
    Standing,
    Values,
    counted,
    move,
    standing_order,
    who,
)
from rulesets.ti3.cards.targets import as_picks
from rulesets.ti3.content.terms import COUNTERS, POOL_NAMES, Pool, Strategy
from rulesets.ti3.rules import phrasing, picks
from rulesets.ti3.rules.galaxy import seat_option
from rulesets.ti3.rules.laws import elected
from rulesets.ti3.state import Ti3
from rulesets.ti3.strategy import voting

_NEEDS_CHOICES = (Strategy.WARFARE, Strategy.IMPERIAL)


def standing_orders(game: Ti3, seat: Seat) -> list[Action]:
    orders = [_pledge(game, seat)] if game.council and _agendas(game) else []
    lasting = [_rank(game), _techs(game), _pools(), _claims(), _deals(), _wind_up()]
    return [*orders, _secondary(game, seat), *(standing_order(game, seat, each, Lasts.GAME) for each in lasting)]


def _rank(game: Ti3) -> Action:
    form = [Ranking("cards", "Best first", [picks.strategy_option(game, card) for card in Strategy])]
    return Action("rank", "Rank the strategy cards", form, example="rank Imperial, Technology, Trade")


def _techs(game: Ti3) -> Action:
    def form(_: Values) -> list[Field]:
        return [Ranking("techs", "Best first", [Option(each.name, each.name, each.text) for each in game.pack.techs])]

    return Action("wishlist", "Rank technologies", form, example="wishlist XRD, Sarween")


def _pools() -> Action:
    form = [Number(pool.value, POOL_NAMES[pool], 0, COUNTERS, word=pool.value) for pool in (Pool.STRATEGY, Pool.FLEET)]
    return Action(
        "pools",
        "Place new counters for me",
        form,
        summary=lambda values: (
            f"New counters fill Fleet Supply to {values['fleet']}, then Strategy Allocation to {values['strategy']}, "
            "and the rest go to the Command Pool"
        ),
        rephrase=phrasing.pools_first,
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
        barred = {card: asks for card in _NEEDS_CHOICES if values["answer"] == "follow"}
        yield Several(
            "cards", "Cards", [picks.strategy_option(game, card, barred.get(card, "")) for card in list(Strategy)[1:]]
        )

    def wording(answer: str, card: str) -> str:
        how = {
            Strategy.DIPLOMACY: ", refreshing my best two planets",
            Strategy.LOGISTICS: ", buying all that my planets pay for",
            Strategy.TECHNOLOGY: ", by my wishlist",
        }
        return f"{answer.title()} {card}" + how.get(Strategy(card), "") * (answer == "follow")

    def store(values: Values) -> None:
        for card in values["cards"]:
            order = Standing(
                move=Move(action=values["answer"]), text=f"{wording(values['answer'], card)} (until revoked)"
            )
            game.set_standing(seat, f"follow:{card}", order)

    return Action(
        "secondary",
        "Answer secondaries ahead",
        form,
        do=store,
        summary=lambda values: "; ".join(wording(values["answer"], card) for card in values["cards"]),
        standing=True,
        example="secondary follow Trade, Political",
    )


def _agendas(game: Ti3) -> list[str]:
    council = game.council
    return [name for name in (council.agenda, *council.slate) if name and council.tokens] if council else []


def _pledge(game: Ti3, seat: Seat) -> Action:
    council = game.council
    assert council

    def form(values: Values) -> Iterator[Field]:
        yield Choice("agenda", "Agenda", [Option(name, name, game.pack.agenda[name].text) for name in _agendas(game)])
        yield Number("tokens", "Vote tokens", 0, council.tokens.get(seat, 0), unit="vote|token")
        if values["tokens"]:
            yield replace(voting.ballot_field(game, values["agenda"]), key="choice", optional=True)
            yield Choice(
                "like",
                "Or vote as",
                [seat_option(game, other) for other in game.others(seat)],
                word="like",
                optional=True,
            )

    def choice(values: Values) -> list[str]:
        return sorted(as_picks(values.get("choice") or []))

    def summary(values: Values) -> str:
        ways = [f"as {who(int(like))} has, if they have voted"] if (like := values.get("like")) else []
        ways += [elected(game, values["agenda"], choice(values))] * bool(choice(values))
        vote = f", and vote {', or else '.join(ways)}" * bool(ways)
        return f"On {values['agenda']}, commit {counted(values['tokens'], 'token')}{vote}"

    def store(values: Values) -> None:
        agenda, text = values["agenda"], f"{summary(values)} (this round)"
        commit = Standing(move=move("bid", amount=values["tokens"]), last_round=game.round, once=True, text=text)
        vote = Standing(
            move=move("vote", choice=choice(values), like=values.get("like")), last_round=game.round, once=True
        )
        game.set_standing(seat, f"commit:{agenda}", commit)
        wanted = choice(values) or values.get("like")
        game.set_standing(
            seat,
            f"vote:{agenda}",
            vote.model_copy(update={"text": f"The vote on {agenda}, as pledged"}) if wanted else None,
        )

    example = f"pledge {_agendas(game)[0]} 1"
    return Action("pledge", "Commit and vote ahead", form, do=store, summary=summary, standing=True, example=example)
