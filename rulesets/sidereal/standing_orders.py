"""The standing orders that a player may give, besides a converter plan and an auction's maximums."""

from collections.abc import Iterator

from rulesets.kernel import Action, Lasts, Ranking, Seat, standing_order
from rulesets.sidereal.phases.confluence import RANK
from rulesets.sidereal.phases.economy import PLAN, plan_action, saved_plan
from rulesets.sidereal.phases.support import SHED
from rulesets.sidereal.phases.trade import NO_DEAL
from rulesets.sidereal.rules import tracks
from rulesets.sidereal.state import Sidereal


def standing_orders(game: Sidereal, seat: Seat) -> Iterator[Action]:
    if game.full:
        yield plan_action(game, seat)
        shed = Action(SHED, "Shed for me", summary=lambda _: "Over your support, discard the least productive colonies")
        yield standing_order(game, seat, shed, Lasts.GAME)
    if game.phase == "trade":
        summary = "You are done: decline every offer made to you, and stay done if outbid"
        rest = Action(NO_DEAL, "No more deals", summary=lambda _: summary, aliases=("no deal",), weight=0.2)
        yield standing_order(game, seat, rest, Lasts.ROUND)
    if game.lots and not game.options.live_bidding:
        form = [
            Ranking("lots", "Cards of both tracks, best first", [tracks.lot_option(game, lot) for lot in game.lots])
        ]
        rank = Action(RANK, "Rank the tracks", form, example=f"rank {game.lots[0].code}, {game.lots[-1].code}")
        yield standing_order(game, seat, rank, Lasts.ROUND)


def in_force(game: Sidereal, seat: Seat) -> dict[str, str]:
    plan = f"In each economy phase, {saved_plan(game, seat)} ({Lasts.GAME.value})"
    worded = {topic: plan if topic == PLAN else order.text for topic, order in game.standing_of(seat).items()}
    return {topic: text for topic, text in worded.items() if text}
