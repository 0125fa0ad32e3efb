"""Handing out colonies and research teams: to the standing bids, or by the base game's sealed auction."""

from collections.abc import Iterator, Sequence
from itertools import islice

from rulesets.kernel import (
    WAIT,
    Action,
    Ask,
    Bid,
    Choice,
    Field,
    Flow,
    Guide,
    Move,
    Number,
    Option,
    Popup,
    Sealed,
    Seat,
    Shortcut,
    Step,
    Turn,
    Values,
    counted,
    read,
    who,
)
from rulesets.sidereal.content.goods import SHIP
from rulesets.sidereal.rules import tracks
from rulesets.sidereal.state import COLONY, RESEARCH, Sidereal

RANK = "rank"


class AwardStandingBids(Step[Sidereal], tag="sidereal.award_standing_bids"):
    def run(self, game: Sidereal) -> Flow:
        for lot in list(game.lots):
            if lot.bid:
                tracks.award(game, lot, lot.bid)
        return None


class SealedAuction(Sealed[Sidereal], tag="sidereal.sealed_auction"):
    def title(self, game: Sidereal) -> str:
        return "bid for colonies and research"

    def asked(self, game: Sidereal) -> Sequence[Seat]:
        # With a real box, a player may not have declared this round's ships yet.
        return [seat for seat in game.seats if game.lots and (game.ships(seat) or not game.full)]

    def public_shortcuts(self, game: Sidereal) -> Sequence[Shortcut]:
        return [Shortcut("Bid…", Move(action="bid"), popup=True), Shortcut("Bid nothing", Move(action="pass"))]

    def ask(self, game: Sidereal, seat: Seat) -> Ask:
        ships = game.ships(seat)
        splittable = [track for track in (COLONY, RESEARCH) if tracks.bid_cards(game, seat, track) > 1]

        def form(values: Values) -> Iterator[Field]:
            most = ships if tracks.bid_cards(game, seat, COLONY) else 0
            yield Number(COLONY, "Ships for a colony", 0, most)
            yield Number(RESEARCH, "Ships for a research team", 0, ships - read.number(values, COLONY))
            if splittable and read.number(values, splittable[0]) > 1:
                yield _split_field(splittable[0])

        def summary(values: Values) -> str:
            text = f"Bid {read.number(values, COLONY)} for colonies and {read.number(values, RESEARCH)} for research"
            return f"{text}, split" if read.optional_choice(values, "split") else text

        def popup(_: Values) -> Popup:
            colony, research = islice(form({COLONY: 0}), 2)
            fields = [colony, research] if tracks.bid_cards(game, seat, COLONY) else [research]
            fields += map(_split_field, splittable[:1])
            return Popup(fields, lambda values: {COLONY: 0, **values}, {COLONY: 0, RESEARCH: 0})

        for_colony = ships // 2 if tracks.bid_cards(game, seat, COLONY) else 0
        example = f"bid {min(2, for_colony)} {min(2, ships - for_colony)}"
        bid = Action("bid", "Bid", form, summary=summary, bare=True, example=example, guide=Guide(popup=popup))
        rule = "Commit ships for a colony, and then for research. You pay a bid only if you take a card with it."
        text = "\n".join((rule, *tracks.track_lines(game, seat, brief=True)))
        nothing = Move(action="bid", values={COLONY: 0, RESEARCH: 0})
        return Ask(text, [bid, Action("pass", "Bid nothing")], nothing, orders=(RANK,))

    def close(self, game: Sidereal, answers: dict[Seat, Move]) -> Flow:
        picks: list[TakeLot] = []
        for track in filter(game.track, (COLONY, RESEARCH)):
            bids = [bid for seat, move in answers.items() for bid in _bids(game, seat, move.values, track)]
            bids.sort(key=lambda bid: _strength(game, bid, track), reverse=True)
            shown = ", ".join(f"{who(bid.seat)} {bid.amount}" for bid in bids)
            game.announce(f"{track.capitalize()} bids: {shown or 'none'}.")
            picks += [TakeLot(seat=bid.seat, ships=bid.amount, track=track) for bid in bids]
        return picks


def _split_field(track: str) -> Choice:
    halves = [Option("split", "Split", aliases=("yes",))]
    return Choice("split", f"Split the {track} bid in two", halves, optional=True)


def _bids(game: Sidereal, seat: Seat, values: Values, track: str) -> list[Bid]:
    ships = read.optional_number(values, track) or 0
    parts = [ships]
    if read.optional_choice(values, "split") and tracks.bid_cards(game, seat, track) > 1:
        parts = [ships - ships // 2, ships // 2]
    return [Bid(seat=seat, amount=part) for part in parts if part]


def _strength(game: Sidereal, bid: Bid, track: str) -> tuple[float, ...]:
    player = game.players[bid.seat]
    if not game.full:
        owned = player.declared.get(track, 0)
    elif track == COLONY:
        owned = len(game.colonies(bid.seat))
    else:
        owned = len(player.teams)
    return -player.regret, tracks.worth(game, bid, track), -owned, game.tie_breaker(bid.seat)


class TakeLot(Turn[Sidereal], tag="sidereal.take_lot"):
    ships: int
    track: str

    def run(self, game: Sidereal) -> Flow:
        return WAIT if self.ships <= game.ships(self.seat) and self._options(game) else None

    def title(self, game: Sidereal) -> str:
        return f"take a {self.track} card or pass"

    def topic(self, game: Sidereal, seat: Seat) -> str:
        return RANK

    def follow(self, game: Sidereal, seat: Seat, standing: Move) -> Move | None:
        """The order stays for the other track, even if all that it names on this one has gone."""
        open_now = {option.value for option in self._options(game)}
        best = next((code for code in read.several(standing.values, "lots") if code in open_now), None)
        return None if best is None else Move(action="take", values={"lot": best})

    def public_shortcuts(self, game: Sidereal) -> Sequence[Shortcut]:
        menu = f"Take one for {counted(self.ships, 'ship')}…"
        cards = [
            Shortcut(
                option.label,
                Move(action="take", values={"lot": option.value}),
                menu=menu,
                detail=option.detail,
                icon=option.icon,
            )
            for option in self._options(game)
        ]
        return [Shortcut("Pass", Move(action="pass")), *cards]

    def ask(self, game: Sidereal, seat: Seat) -> Ask:
        def take(values: Values) -> None:
            game.spend(seat, {SHIP: self.ships})
            tracks.award(game, game.lot(read.choice(values, "lot")), Bid(seat=seat, amount=self.ships))

        options = self._options(game)
        actions = [
            Action(
                "take", "Take", [Choice("lot", "Card", options)], do=take, bare=True, example=f"take {options[0].value}"
            ),
            Action("pass", "Pass", do=lambda _: game.announce(f"{who(seat)} passes and keeps the ships.")),
        ]
        lines = [f"{option.label} · {option.detail}" for option in options]
        text = "\n".join((f"Take one for {counted(self.ships, 'ship')}, or pass and keep them.", *lines))
        return Ask(text, actions, Move(action="take", values={"lot": options[-1].value}))

    def _options(self, game: Sidereal) -> list[Option]:
        worth = tracks.worth(game, Bid(seat=self.seat, amount=self.ships), self.track)
        return [tracks.lot_option(game, self.seat, lot) for lot in game.track(self.track) if lot.minimum <= worth]
