"""The trade phase, in which everyone deals and, with live bidding, bids at once."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import ClassVar

from rulesets.kernel import (
    WAIT,
    Action,
    Ask,
    Bid,
    Choice,
    Flow,
    Icon,
    Lot,
    Move,
    OpenAuction,
    Option,
    Seat,
    SeatChoice,
    Shortcut,
    Values,
    read,
    strong,
    who,
)
from rulesets.sidereal.content import goods
from rulesets.sidereal.content.effects import Trait
from rulesets.sidereal.phases import trade_shortcuts
from rulesets.sidereal.phases.workshop import workshop_actions
from rulesets.sidereal.rules import offers, tracks
from rulesets.sidereal.rules.dealing import drafted_ahead, offer_actions
from rulesets.sidereal.rules.debts import closing_warning, debt_actions, leftovers, reminders
from rulesets.sidereal.rules.factions import zeth
from rulesets.sidereal.rules.production import Works
from rulesets.sidereal.rules.research import research_actions, team_text, why_not
from rulesets.sidereal.state import COLONY, Sidereal

NO_DEAL = "nodeal"
_LAPSE = "lapse"
"""Done, without its warning: for a player whose time has run out, or who was warned when they gave `NO_DEAL`."""


class Trade(OpenAuction[Sidereal], tag="sidereal.trade"):
    patience: ClassVar[int] = 2
    unit: ClassVar[str] = goods.SHIP

    def run(self, game: Sidereal) -> Flow:
        offers.withdraw(game, lambda offer: any(seat in game.conceded for seat in offers.parties(offer)))
        for offer in list(game.offers):
            awaited = [party for party in offers.parties(offer) if party not in offer.accepted]
            if shut := [party for party in awaited if _shut(game, party)]:
                offers.turn_down(game, offer, shut[0])
                game.announce(f"{who(shut[0])} declines offer #{offer.number}.")
        return super().run(game)

    def topic(self, game: Sidereal, seat: Seat) -> str:
        return NO_DEAL

    def follow(self, game: Sidereal, seat: Seat, standing: Move) -> Move:
        return _unwarned_done(game, seat)

    def is_ahead(self, game: Sidereal) -> bool:
        """It is the next round's, and a player is drafting an offer for it."""
        return game.phase != "trade"

    def uses_up_plan(self, planned: Move, action: Action) -> bool:
        return action.key == planned.action

    def rouse(self, game: Sidereal, seat: Seat) -> None:
        if seat in game.caretaken:
            self.forget(seat)
        elif not _shut(game, seat):
            super().rouse(game, seat)

    def title(self, game: Sidereal) -> str:
        if self.is_ahead(game):
            return "next round's first offer"
        return "trade and bid" if self.lots(game) else "trade"

    def asked(self, game: Sidereal) -> Sequence[Seat]:
        return game.seats

    def lots(self, game: Sidereal) -> Sequence[Lot]:
        return game.lots if game.options.live_bidding else ()

    def purse(self, game: Sidereal, seat: Seat) -> int:
        return game.ships(seat)

    def pay(self, game: Sidereal, seat: Seat, amount: int) -> None:
        if amount > 0:
            game.spend(seat, {goods.SHIP: amount})
        else:
            game.gain(seat, {goods.SHIP: -amount})

    def bids_allowed(self, game: Sidereal, seat: Seat, track: str) -> int:
        return tracks.bid_cards(game, seat, track)

    def worth(self, game: Sidereal, bid: Bid, lot: Lot) -> float:
        return tracks.worth(game, bid, lot.track)

    def strength(self, game: Sidereal, bid: Bid, lot: Lot) -> tuple[float, ...]:
        return -game.players[bid.seat].regret, self.worth(game, bid, lot), game.tie_breaker(bid.seat)

    def detail(self, game: Sidereal, lot: Lot) -> str:
        return tracks.lot_text(game, lot)

    def detail_for(self, game: Sidereal, seat: Seat, lot: Lot) -> str:
        return tracks.lot_text(game, lot, seat)

    def handicap(self, game: Sidereal, bid: Bid, lot: Lot) -> str:
        return tracks.handicap(game, bid, lot)

    def icon(self, game: Sidereal, lot: Lot) -> Icon | None:
        return tracks.lot_icon(game, lot)

    def public_shortcuts(self, game: Sidereal) -> Sequence[Shortcut]:
        deals = trade_shortcuts.for_the_market(game) if game.full else []
        return [*deals, *super().public_shortcuts(game)]

    def shortcuts(self, game: Sidereal, seat: Seat) -> Sequence[Shortcut]:
        if self.is_ahead(game):
            return ()
        deals = trade_shortcuts.for_a_panel(game, seat) if game.full else []
        return [*deals, *super().shortcuts(game, seat)]

    def _finishing_despite(self, game: Sidereal, seat: Seat, warning: str) -> list[Action]:
        done, *others = self.finishing(game, seat)
        if game.full and leftovers(game, seat):
            others.append(_finishing_with_an_heir(game, seat, done))
        if not warning:
            return [done, *others]
        lapse = Action(_LAPSE, "Done", do=done.do, unlisted=True, weight=done.weight)
        return [done if seat in self.done else replace(done, warn=lambda _: warning), *others, lapse]

    def actions_for(self, game: Sidereal, seat: Seat, key: str) -> Iterable[Action]:
        if self.is_ahead(game) or not game.full:
            return ()
        match key:
            case "offer" | "accept" | "counter" | "decline":
                return offer_actions(game, seat, partial(self.rouse, game))
            case "bid":
                return self.bidding(game, seat)
            case "invent":
                return research_actions(game, seat)
            case "done" | trade_shortcuts.LEAVE:
                return self._finishing_despite(game, seat, closing_warning(game, seat))
            case "upgrade" | "build" | "use":
                return workshop_actions(game, seat, [key])[0]
        return ()

    def ask(self, game: Sidereal, seat: Seat) -> Ask:
        if self.is_ahead(game):
            advice = "Draft an offer for the next trade phase. It is checked when you send it."
            return Ask(advice, [trade_shortcuts.guided_offer(game, seat, drafted_ahead(game, seat), ahead=True)], None)
        actions, warning = self.bidding(game, seat), closing_warning(game, seat)
        finishing, closed = self._finishing_despite(game, seat, warning), _closed(game, seat)
        if not game.full:
            text = ["Trade at your table. Declare your ships under More, and bid here. Press Done when finished."]
            actions += finishing
        else:
            text = ["Trade, invent and upgrade, then press Done.", *reminders(game, seat, warning), *_needs(game, seat)]
            if game.round == 1:
                text.append(goods.LEGEND)
            text += _headed("Offers", offers.shortlist(game, seat))
            dealing = offer_actions(game, seat, partial(self.rouse, game))
            common = [action for action in dealing if action.key in ("accept", "offer")]
            rarer = dealing[len(common) :]
            actions = [*common, *finishing, *research_actions(game, seat), *actions, *rarer]
            actions = [trade_shortcuts.guided(game, seat, action) for action in actions]
            jobs, no_jobs = workshop_actions(game, seat)
            actions += [*jobs, *debt_actions(game, seat)]
            closed |= no_jobs
        actions = [action for action in actions if not (action.key == "resume" and _shut(game, seat))]
        actions += _syndicate_actions(game, seat)
        text += _headed("Tracks", tracks.track_lines(game, seat, brief=True, illustrated=True))
        unwarned = _LAPSE if any(action.key == _LAPSE for action in actions) else "done"
        return Ask("\n".join(text), actions, Move(action=unwarned), closed)


def _finishing_with_an_heir(game: Sidereal, seat: Seat, done: Action) -> Action:
    def finish(values: Values) -> Flow:
        game.players[seat].heir = read.seat(values, "heir")
        return done.do({}) if done.do else WAIT

    return Action(
        trade_shortcuts.LEAVE,
        "Done, leftovers to…",
        [SeatChoice("heir", "Who gets your leftover donations", game.others(seat), word="to")],
        do=finish,
        warn=lambda _: closing_warning(game, seat, has_heir=True),
        summary=lambda values: f"Leftovers to {who(read.seat(values, 'heir'))}, and done",
        weight=0.5,
    )


def _unwarned_done(game: Sidereal, seat: Seat) -> Move:
    return Move(action=_LAPSE if closing_warning(game, seat) else "done")


def _shut(game: Sidereal, seat: Seat) -> bool:
    return NO_DEAL in game.standing_of(seat)


def _closed(game: Sidereal, seat: Seat) -> dict[str, str]:
    if not game.lots:
        bid = "There is no auction this round."
    elif not game.options.live_bidding:
        bid = "Sealed bids come after the economy phase."
    elif game.full:
        bid = "You have no ships free."
    else:
        bid = "You have no ships free. If you do at the table, declare them, as in: declare 4"
    if not game.full:
        return {"bid": bid}
    return {
        "bid": bid,
        "accept": " ".join(
            ("No offer is open to you.", *(offers.why_closed(offer, seat) for offer in game.offers[-3:]))
        ),
        "counter": "No offer between two players is open to you.",
        "decline": "You have made no offer, and none has been made to you. An offer for anyone needs no answer.",
        "invent": " ".join(why_not(game, seat, team) for team in game.players[seat].teams[:3])
        or "You have no research team. Bid for one, or trade for one.",
        "repay": "You have no debt that you can repay in full.",
        trade_shortcuts.LEAVE: "You have no donations left.",
    }


def _headed(title: str, lines: Sequence[str]) -> list[str]:
    return [strong(title), *lines] if lines else []


def _needs(game: Sidereal, seat: Seat) -> list[str]:
    """What a player should be trading for."""
    player = game.players[seat]
    works, lines = Works(game, seat), []
    if wanted := works.all_inputs():
        text = f"Your converters take {goods.pictured(wanted)}"
        if lacking := goods.missing(player.goods, wanted):
            text += f", so you lack {goods.pictured(lacking)}"
        lines.append(f"{text}.")
    lines += [f"{team}: {goods.illustrated(team_text(game, seat, team, brief=True))}." for team in player.teams[:3]]
    if fleet := works.fleet:
        lines.append(
            f"Your fleets support {fleet}, and all your converters would need {works.fleet_needed(works.optional)}."
        )
    if standing := zeth.standing(game, seat):
        lines.append(standing)
    if game.round == 1 and (idea := game.faction(seat).idea):
        lines.append(f"Your faction: {idea}. See {strong('My cards')}.")
    return lines


def _syndicate_actions(game: Sidereal, seat: Seat) -> Iterator[Action]:
    if not game.has(seat, Trait.CROSS_COLONIZES):
        return
    player = game.players[seat]
    own = [holding for holding in game.cards_in_play() if game.card(holding).faction == player.faction]
    cards = [
        Option(holding.card, holding.card, game.card(holding).faces[1].text, ref=holding.ref)
        for holding in own
        if not holding.upgraded and game.card(holding).deck == "faction"
    ]

    def cross(values: Values) -> Flow:
        lot = game.lot(read.choice(values, "lot"))
        game.marks[lot.code] = read.optional_choice(values, "card") or next((card.value for card in cards), "")
        game.marked_in_round = game.round
        game.announce(f"{who(seat)} cross colonizes {lot.name}.")
        return WAIT

    def turn_card(values: Values) -> Flow:
        player.research_side = read.choice(values, "side")
        game.note(f"{who(seat)}'s research bid card shows its {player.research_side}.")
        return WAIT

    lots = [tracks.lot_option(game, seat, lot) for lot in game.track(COLONY)]
    if lots and game.marked_in_round != game.round and tracks.cross_tokens_left(game):
        form = [
            Choice("lot", "Colony", lots),
            Choice("card", "Card to upgrade", cards, word="upgrading", optional=True),
        ]
        yield Action("cross", "Cross colonize", form, do=cross, example=f"cross {lots[0].value}")
    if game.options.live_bidding and game.lots:
        sides = [Choice("side", "Side", [Option("front", "Front"), Option("back", "Back")])]
        yield Action("side", "Turn research bid card", sides, do=turn_card, weight=0.1)
