"""The Galactic Council: under house rules 4 and 5, three agendas on one budget of vote tokens."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, permutations

from rulesets.kernel import (
    WAIT,
    Action,
    Ask,
    Flow,
    Move,
    Number,
    Option,
    Ranking,
    SealedBid,
    Seat,
    Shortcut,
    Step,
    Turn,
    Values,
    counted,
    listed,
    move,
    read,
    strong,
    who,
)
from rulesets.ti3.cards.playing import Occasion, Offer
from rulesets.ti3.content.terms import MECATOL, Timing
from rulesets.ti3.content.traits import Span, Trait
from rulesets.ti3.pieces import Council
from rulesets.ti3.rules import laws, money
from rulesets.ti3.rules.tidy import Tidy
from rulesets.ti3.state import Ti3
from rulesets.ti3.strategy.voting import Ballot, CountVotes, Decide, has_candidates

_BURIED = 2


def _agendas(game: Ti3) -> int:
    """How many a council votes on, which is also how many the look afterwards leaves on top."""
    return 3 if game.options.three_agendas else 1


def agenda_line(game: Ti3, name: str) -> str:
    row = game.pack.agenda[name]
    kind = " (law)" if row.law else ""
    return f"{strong(name)}{kind}. {row.text}"


def _options(game: Ti3, names: Sequence[str]) -> list[Option]:
    return [Option(name, name, game.pack.agenda[name].text) for name in names]


def tokens(game: Ti3, seat: Seat) -> int:
    influence = money.ready_influence(game, seat)
    mecatol = game.worlds[MECATOL]
    if mecatol.owner == seat and game.has(seat, Trait.USURPER):
        influence += money.worth(game, MECATOL)[1] * (2 if mecatol.exhausted else 1)
    return max(1, influence)


class Convene(Step[Ti3], tag="ti3.convene"):
    seat: Seat
    announced: bool = False

    def run(self, game: Ti3) -> Flow:
        if not self.announced:
            game.council = Council()
            moment = Occasion(timings=[Timing.COUNCIL], key=str(game.next_id()))
            text = f"{who(self.seat)} is about to draw {counted(_agendas(game), 'agenda')}."
            window = Offer.of(moment, game.seats, text)
            return [window, Convene(seat=self.seat, announced=True), LookAhead(seat=self.seat)]
        if game.council is None:
            return None
        game.announce(strong("The council meets."))
        due = max(0, _agendas(game) - len(game.council.slate))
        if not game.options.vote_tokens:
            game.council.undrawn = due
            return NextAgenda()
        game.council.slate += game.political_deck.draw(game, due)
        for name in game.council.slate:
            game.announce(f"• {agenda_line(game, name)}")
        return [OrderAgendas(seat=self.seat), IssueTokens(), NextAgenda()]


class OrderAgendas(Turn[Ti3], tag="ti3.order_agendas"):
    def run(self, game: Ti3) -> Flow:
        return WAIT if game.council and len(game.council.slate) > 1 else None

    def title(self, game: Ti3) -> str:
        return "put the agendas in order"

    def shortcuts(self, game: Ti3, seat: Seat) -> list[Shortcut]:
        assert game.council
        orders = permutations(game.council.slate)
        return [
            Shortcut(", ".join(order), move("order", order=list(order)), menu="Vote in this order…") for order in orders
        ]

    def public_shortcuts(self, game: Ti3) -> list[Shortcut]:
        return self.shortcuts(game, self.seat)

    def ask(self, game: Ti3, seat: Seat) -> Ask:
        council = game.council
        assert council

        def order(values: Values) -> None:
            council.slate = list(dict.fromkeys((*read.several(values, "order"), *council.slate)))
            game.announce(f"{who(seat)} sets the order: {', then '.join(council.slate)}.")

        form = [Ranking("order", "Order", _options(game, council.slate))]
        action = Action("order", "Set the order", form, do=order, bare=True, example=f"order {council.slate[-1]}")
        lines = ["Choose the order of the votes. Any that you leave out follow as drawn."]
        lines += [agenda_line(game, name) for name in council.slate]
        return Ask("\n".join(lines), [action], Move(action="order", values={"order": council.slate}))


class IssueTokens(Step[Ti3], tag="ti3.issue_tokens"):
    def run(self, game: Ti3) -> Flow:
        assert game.council
        game.council.tokens = {seat: tokens(game, seat) for seat in game.clockwise(game.speaker)}
        shares = listed(f"{who(seat)} {number}" for seat, number in game.council.tokens.items())
        game.announce(f"Vote tokens, to last for every agenda: {shares}.")
        return None


class NextAgenda(Step[Ti3], tag="ti3.next_agenda"):
    """For cards and abilities, an agenda counts as drawn only here."""

    def run(self, game: Ti3) -> Flow:
        council = game.council
        assert council
        game.lapse(Span.AGENDA)
        if council.undrawn and not council.slate:
            council.undrawn -= 1
            council.slate = game.political_deck.draw(game)
        if not council.slate:
            game.council = None
            return None
        for effect in game.lasting:
            if effect.span is Span.NEXT_AGENDA:
                effect.span = Span.AGENDA
        council.agenda = council.slate.pop(0)
        council.number += 1
        council.committed = {}
        council.votes = {}
        council.president = None
        game.announce(f"{strong(f'Agenda {council.number}:')} {agenda_line(game, council.agenda)}")
        council.offered = ""
        return [Hearing(), Tidy(), self]


class Hearing(Step[Ti3], tag="ti3.hearing"):
    def run(self, game: Ti3) -> Flow:
        council = game.council
        if not (council and council.agenda):
            return None
        if council.offered != council.agenda:
            council.offered = council.agenda
            moment = Occasion(timings=[Timing.AGENDA], key=str(game.next_id()), picks={"agenda": [council.agenda]})
            return [Offer.of(moment, game.seats, f"Put up for voting: {agenda_line(game, council.agenda)}"), self]
        if not has_candidates(game, council.agenda):
            game.announce(f"There is nothing for {council.agenda} to elect, so it is discarded.")
            laws.drop_agenda(game, council)
            return None
        if council.president is not None:
            silenced = game.has(council.president, Trait.NO_VOTE)
            return Decide(seat=game.speaker if silenced else council.president)
        key = str(game.next_id())
        ballots = [Ballot(seat=seat, key=key) for seat in game.clockwise(game.left_of(game.speaker))]
        if game.options.vote_tokens:
            return [Commit(), *ballots, CountVotes()]
        council.committed = {seat: tokens(game, seat) for seat in game.clockwise(game.speaker)}
        return [*ballots, CountVotes()]


class Commit(SealedBid[Ti3], tag="ti3.commit"):
    """The number of tokens is sealed. What they are cast for is decided afterwards, in the open."""

    def title(self, game: Ti3) -> str:
        return "commit vote tokens"

    def asked(self, game: Ti3) -> Sequence[Seat]:
        holders = game.council.tokens.items() if game.council else ()
        return [seat for seat, left in holders if left and not game.has(seat, Trait.NO_VOTE)]

    def purse(self, game: Ti3, seat: Seat) -> int:
        return game.council.tokens.get(seat, 0) if game.council else 0

    def stakes(self, game: Ti3, seat: Seat) -> str:
        assert game.council
        later = f"Still to come: {listed(game.council.slate)}." if game.council.slate else "This is the last agenda."
        return (
            f"{agenda_line(game, game.council.agenda)}\n"
            f"How many of your {counted(self.purse(game, seat), 'vote token')} go to this vote? They are spent even "
            f"if you abstain, and you choose a side after the numbers are shown. {later}"
        )

    def ask(self, game: Ti3, seat: Seat) -> Ask:
        ask = super().ask(game, seat)
        commit = replace(
            ask.actions[0],
            label="Commit",
            form=[Number("amount", "Vote tokens", 0, self.purse(game, seat), unit="vote token|vote|token")],
            aliases=("commit",),
            example="commit 1",
        )
        return replace(
            ask, actions=[commit], closed={"vote": "First commit tokens, as in: commit 1"}, orders=["pledge"]
        )

    def topic(self, game: Ti3, seat: Seat) -> str:
        return f"commit:{game.council.agenda if game.council else ''}"

    def reveal(self, game: Ti3, bids: dict[Seat, int]) -> Flow:
        assert game.council
        game.council.committed = bids
        for seat, number in bids.items():
            game.council.tokens[seat] -= number
        shares = (f"{who(seat)} {number} ({game.council.tokens[seat]} left)" for seat, number in bids.items())
        game.announce(f"Tokens committed: {listed(shares) or 'none, as nobody has any to use'}.")
        return None


class LookAhead(Turn[Ti3], tag="ti3.look_ahead"):
    def run(self, game: Ti3) -> Flow:
        if self.seat not in game.looking:
            game.looking[self.seat] = game.political_deck.draw(game, _agendas(game) + _BURIED)
        return WAIT if len(game.looking[self.seat]) > 1 else self._stack(game, [])

    def title(self, game: Ti3) -> str:
        return "stack the political deck, in private"

    def shortcuts(self, game: Ti3, seat: Seat) -> list[Shortcut]:
        """The next council's player orders its agendas anyway, so only which are kept need be chosen."""
        cards = game.looking[seat]
        kept = combinations(cards, min(_agendas(game), len(cards)))
        return [Shortcut(", ".join(top), move("top", top=list(top)), menu="Put these on top…") for top in kept]

    def ask(self, game: Ti3, seat: Seat) -> Ask:
        cards = game.looking[seat]
        kept = min(_agendas(game), len(cards))
        form = [Ranking("top", "On top, first to last", _options(game, cards), kept, kept)]
        action = Action(
            "top", "Put on top", form, do=lambda values: self._stack(game, read.several(values, "top")), bare=True
        )
        lines = [f"Put {kept} on top, for the next council to vote on. The rest go to the bottom."]
        lines += [agenda_line(game, name) for name in cards]
        return Ask("\n".join(lines), [action], Move(action="top", values={"top": cards[:kept]}))

    def _stack(self, game: Ti3, top: list[str]) -> Flow:
        rest = [name for name in game.looking.pop(self.seat) if name not in top]
        game.political_deck.cards = [*top, *game.political_deck.cards, *rest]
        game.announce(f"{who(self.seat)} has arranged the political deck.")
        if top:
            game.tell((self.seat,), f"On top of the political deck: {', then '.join(top)}.")
        return None
