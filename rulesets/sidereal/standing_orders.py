"""The standing orders that a player may give, besides an auction's maximums."""

from collections.abc import Iterator
from functools import cache

from rulesets.kernel import (
    Action,
    Choice,
    Field,
    Lasts,
    Move,
    Option,
    Ranking,
    Seat,
    Standing,
    Values,
    read,
    standing_order,
)
from rulesets.sidereal.phases.confluence import RANK
from rulesets.sidereal.phases.economy import PLAN
from rulesets.sidereal.phases.support import SHED
from rulesets.sidereal.phases.theft import AUTO_STEAL
from rulesets.sidereal.phases.trade import NO_DEAL
from rulesets.sidereal.rules import tracks
from rulesets.sidereal.rules.debts import closing_warning
from rulesets.sidereal.rules.factions import zeth
from rulesets.sidereal.rules.production import Works
from rulesets.sidereal.state import Sidereal


def standing_orders(game: Sidereal, seat: Seat) -> Iterator[Action]:
    if game.full:
        yield _plan_action(game, seat)
        shed = Action(SHED, "Shed for me", summary=lambda _: "Over your support, discard the least productive colonies")
        yield standing_order(game, seat, shed, Lasts.GAME)
    if game.full and zeth.is_thief(game, seat):
        steal = Action(AUTO_STEAL, "Steal for me", summary=lambda _: "Make every theft that takes as much as it costs")
        yield standing_order(game, seat, steal, Lasts.GAME)
    if game.phase == "trade":
        summary = "You are done: decline every offer made to you, and stay done if outbid"
        rest = Action(
            NO_DEAL,
            "No more deals",
            warn=lambda _: closing_warning(game, seat),
            summary=lambda _: summary,
            aliases=("no deal",),
            weight=0.2,
        )
        yield standing_order(game, seat, rest, Lasts.ROUND)
    if game.lots and not game.options.live_bidding:
        form = [
            Ranking(
                "lots", "Cards of both tracks, best first", [tracks.lot_option(game, seat, lot) for lot in game.lots]
            )
        ]
        rank = Action(RANK, "Rank the tracks", form, example=f"rank {game.lots[0].code}, {game.lots[-1].code}")
        yield standing_order(game, seat, rank, Lasts.ROUND)


def in_force(game: Sidereal, seat: Seat) -> dict[str, str]:
    plan = f"In each economy phase, {saved_plan(game, seat)} ({Lasts.GAME.value})"
    worded = {topic: plan if topic == PLAN else order.text for topic, order in game.standing_of(seat).items()}
    return {topic: text for topic, text in worded.items() if text}


def saved_plan(game: Sidereal, seat: Seat) -> str:
    standing = game.standing_of(seat).get(PLAN)
    return _plan_text(standing.move if standing else None)


def _plan_text(plan: Move | None) -> str:
    if plan is None:
        return "ask each round"
    if plan.action == "all":
        return "run all you can"
    order = read.several(plan.values, "cards")
    return f"run {', then '.join(order)}, as far as you can"


def _plan_action(game: Sidereal, seat: Seat) -> Action:
    @cache
    def cards() -> list[Option]:
        names = {run.holding.card: run.way.text for run in reversed(Works(game, seat).optional)}
        return [Option(name, name, text) for name, text in names.items()]

    def form(values: Values) -> Iterator[Field]:
        kinds = [Option("all", "All I can", aliases=("all",)), Option("ask", "Ask me", aliases=("off",))]
        if cards():
            kinds.append(Option("only", "Only these", aliases=("only",)))
        yield Choice("kind", "Each economy phase", kinds)
        if read.choice(values, "kind") == "only":
            yield Ranking("cards", "Run, in order", cards())

    def plan(values: Values) -> Move | None:
        kind = read.choice(values, "kind")
        if kind == "ask":
            return None
        if kind == "all":
            return Move(action="all")
        return Move(action="run", values={"cards": read.several(values, "cards")})

    def save(values: Values) -> None:
        move = plan(values)
        game.set_standing(seat, PLAN, Standing(move=move) if move else None)

    return Action(
        "plan",
        "Converter plan",
        form,
        do=save,
        summary=lambda values: f"Plan: {_plan_text(plan(values))}",
        example="plan all",
        standing=True,
    )
