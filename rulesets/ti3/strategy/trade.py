"""Trade's primary: income, and the making of agreements."""

from collections.abc import Iterator
from functools import partial

from rulesets.kernel import (
    WAIT,
    Action,
    Ask,
    Choice,
    Field,
    Flow,
    Move,
    Option,
    Seat,
    SeatChoice,
    Shortcut,
    Together,
    Turn,
    Values,
    move,
    one_press,
    read,
    strong,
    who,
)
from rulesets.ti3.content.traits import Trait
from rulesets.ti3.pieces import Agreement
from rulesets.ti3.rules import agreements, money
from rulesets.ti3.rules.galaxy import seat_option
from rulesets.ti3.state import Ti3

GOODS = 3
MOST_OFFERS = 6


class Trade(Turn[Ti3], tag="ti3.trade"):
    def run(self, game: Ti3) -> Flow:
        return WAIT if game.agreements else self._collect(game)

    def title(self, game: Ti3) -> str:
        return "collect trade goods or end every agreement"

    def public_shortcuts(self, game: Ti3) -> list[Shortcut]:
        return one_press(self.ask(game, self.seat).actions)

    def ask(self, game: Ti3, seat: Seat) -> Ask:
        def cancel(_: Values) -> None:
            for agreement in list(game.agreements):
                agreements.part(game, *agreement.gave)

        gain = GOODS + agreements.income(game, seat)
        actions = [
            Action("collect", f"Collect {gain} and open negotiations", do=lambda _: self._collect(game), weight=5),
            Action("cancel", "End every agreement instead", do=cancel),
        ]
        return Ask(
            f"Take {GOODS} trade goods and your income, and rule on new agreements?", actions, Move(action="collect")
        )

    def _collect(self, game: Ti3) -> Flow:
        money.gain_goods(game, self.seat, GOODS)
        agreements.collect(game, self.seat)
        return Together.of([Negotiate(seat=seat, judge=self.seat) for seat in game.clockwise(self.seat)])


class Negotiate(Turn[Ti3], tag="ti3.negotiate"):
    """`judge` played Trade, and approves or refuses each agreement."""

    judge: Seat
    offers: int = 0

    def partners(self, game: Ti3) -> list[Seat]:
        return [other for other in game.others(self.seat) if agreements.may_agree(game, self.seat, other)]

    def run(self, game: Ti3) -> Flow:
        return WAIT if self.partners(game) and self.offers < MOST_OFFERS else None

    def title(self, game: Ti3) -> str:
        return "offer trade agreements"

    def shortcuts(self, game: Ti3, seat: Seat) -> list[Shortcut]:
        """The highest contracts, with each possible partner."""
        shortcuts = []
        for other in self.partners(game):
            mine, theirs = (agreements.free_contracts(game, side)[0] for side in (seat, other))
            label = f"Offer {who(other)}: you earn {theirs}, they earn {mine}"
            shortcuts.append(Shortcut(label, move("offer", partner=str(other))))
        return shortcuts

    def public_shortcuts(self, game: Ti3) -> list[Shortcut]:
        return [Shortcut("No more offers", move("done"))]

    def ask(self, game: Ti3, seat: Seat) -> Ask:
        def contracts(key: str, label: str, owner: Seat, word: str) -> Choice:
            worths = dict.fromkeys(map(str, agreements.free_contracts(game, owner)))
            return Choice(key, label, [Option(worth, worth) for worth in worths], word=word, optional=True)

        def form(values: Values) -> Iterator[Field]:
            options = [
                seat_option(
                    game,
                    other,
                    f"{game.players[other].race}, contract worth {agreements.free_contracts(game, other)[0]}",
                )
                for other in self.partners(game)
            ]
            yield SeatChoice("partner", "Partner", options, word="to")
            yield contracts("mine", "Your contract", seat, "")
            yield contracts("theirs", "Their contract", read.seat(values, "partner"), "for")

        def contract(values: Values, key: str, owner: Seat) -> int:
            chosen = read.optional_choice(values, key)
            return int(chosen) if chosen else agreements.free_contracts(game, owner)[0]

        def proposal(values: Values) -> Proposal:
            partner = read.seat(values, "partner")
            gave = {seat: contract(values, "mine", seat), partner: contract(values, "theirs", partner)}
            return Proposal(seat=partner, judge=self.judge, gave=gave)

        def offer(values: Values) -> Flow:
            offered = proposal(values)
            again = self.model_copy(update={"offers": self.offers + 1})
            for theirs in game.pending(Proposal):
                if theirs.seat == seat and theirs.gave == offered.gave and not theirs.agreed:
                    game.cancel(theirs)
                    return [offered.model_copy(update={"seat": self.judge, "agreed": True}), again]
            game.announce(f"{who(seat)} offers an agreement: {offered.terms()}")
            return [offered, again]

        actions = [
            Action(
                "offer",
                "Offer an agreement",
                form,
                do=offer,
                summary=lambda values: f"Offer an agreement by which {proposal(values).terms()}",
                aliases=("trade", "agree"),
                example=f"offer {who(self.partners(game)[0])}",
            ),
            Action("done", "No more offers", do=lambda _: None, aliases=("pass",)),
        ]
        text = "Partners swap one contract each, by default the highest, and earn the number on the one received."
        return Ask(text, actions, Move(action="done"))

    def topic(self, game: Ti3, seat: Seat) -> str:
        return "deals"

    def follow(self, game: Ti3, seat: Seat, standing: Move) -> Move | None:
        return Move(action="done")


class Proposal(Turn[Ti3], tag="ti3.proposal"):
    """Put first to the partner, and once `agreed`, to the judge."""

    judge: Seat
    gave: dict[Seat, int]
    agreed: bool = False

    def terms(self) -> str:
        (one, first), (other, second) = self.gave.items()
        return f"{who(one)} earns {second} and {who(other)} earns {first}."

    def run(self, game: Ti3) -> Flow:
        free = all(value in agreements.free_contracts(game, seat) for seat, value in self.gave.items())
        if not (free and agreements.may_agree(game, *self.gave)):
            return None
        exempt = self.judge in self.gave or any(game.has(seat, Trait.NEEDS_NO_APPROVAL) for seat in self.gave)
        return self._sign(game) if self.agreed and exempt else WAIT

    def title(self, game: Ti3) -> str:
        one, other = self.gave
        return f"rule on the agreement of {who(one)} and {who(other)}" if self.agreed else f"answer {who(one)}'s offer"

    def public_shortcuts(self, game: Ti3) -> list[Shortcut]:
        """Several may be open at once, so each names its agreement."""
        one, other = self.gave
        which = f"{who(one)} and {who(other)}" if self.agreed else f"{who(one)}'s offer"
        actions = self.ask(game, self.seat).actions
        return [Shortcut(f"{action.label} {which}", move(action.key)) for action in actions]

    def ask(self, game: Ti3, seat: Seat) -> Ask:
        def answer(yes: bool, _: Values) -> Flow:
            if not yes:
                game.announce(f"{who(seat)} refuses the agreement by which {self.terms()}")
                return None
            return self._sign(game) if self.agreed else self.model_copy(update={"seat": self.judge, "agreed": True})

        yes, no = ("approve", "refuse") if self.agreed else ("accept", "decline")
        actions = [
            Action(yes, yes.title(), do=partial(answer, True), aliases=("yes",), weight=3),
            Action(no, no.title(), do=partial(answer, False), aliases=("no",)),
        ]
        # An agreement that both sides want is not lost because a third player is away.
        return Ask(f"A trade agreement: {self.terms()}", actions, Move(action=yes if self.agreed else no))

    def topic(self, game: Ti3, seat: Seat) -> str:
        return "deals"

    def follow(self, game: Ti3, seat: Seat, standing: Move) -> Move | None:
        return Move(action="approve" if self.agreed else read.choice(standing.values, "answer"))

    def _sign(self, game: Ti3) -> Flow:
        game.agreements.append(Agreement(gave=self.gave, fresh=True))
        game.announce(f"{strong('A trade agreement is made.')} {self.terms()}")
        return None
