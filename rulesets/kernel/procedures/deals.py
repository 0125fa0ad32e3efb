"""A deal between two seats, with a limited number of counter-offers."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import ClassVar, Self

from rulesets.kernel.display.markup import Seat, counted, strong, who
from rulesets.kernel.engine.journal import Move, Values
from rulesets.kernel.engine.steps import Flow, G, Question
from rulesets.kernel.errors import Refusal
from rulesets.kernel.prompts import read
from rulesets.kernel.prompts.actions import Action, Ask
from rulesets.kernel.prompts.fields import Amounts, Field, SeatChoice
from rulesets.kernel.prompts.guides import Shortcut


class Deal(Question[G]):
    """`terms` are as `maker` put them to `taker`.

    Every counter-offer is a new prompt, so a button for older terms cannot accept newer ones.
    """

    most_counters: ClassVar[int] = 2
    example: ClassVar[str] = ""

    maker: Seat
    taker: Seat
    terms: Values = {}
    counters: int = 0

    def form(self, game: G) -> Iterable[Field]:
        """The fields in which the maker states terms, from what both sides hold now."""
        raise NotImplementedError

    def wording(self, game: G) -> str:
        raise NotImplementedError

    def carry_out(self, game: G) -> Flow:
        raise NotImplementedError

    def details(self, game: G) -> Sequence[str]:
        """Lines that either side should read before agreeing, such as the text of each card in the deal."""
        return ()

    def example_terms(self, game: G) -> str:
        """Terms that the maker could type now."""
        return self.example

    def check(self, game: G) -> None:
        """Refuse terms whose fields do not go together."""

    def warning(self, game: G, seat: Seat) -> str:
        """What agreeing to these terms would cost a seat beyond the terms themselves."""
        return ""

    def mirrored(self) -> Values:
        """The same terms as the taker would state them, which is where a counter-offer starts."""
        return {}

    def opening(self, game: G, partners: Sequence[Seat]) -> Action:
        """The action by which the maker offers a deal like this one to any of the partners."""

        def to_partner(values: Values) -> Deal[G]:
            return self.model_copy(update={"taker": read.seat(values, "partner")})

        def form(values: Values) -> Iterable[Field]:
            yield SeatChoice("partner", "Deal with", partners, word="to")
            yield from to_partner(values).form(game)

        def draft(values: Values) -> Deal[G]:
            terms = {key: value for key, value in values.items() if key != "partner"}
            return to_partner(values).model_copy(update={"terms": terms})

        example = f"offer {who(partners[0])} {to_partner({'partner': str(partners[0])}).example_terms(game)}"
        return replace(_proposal(game, draft), form=form, aliases=("trade", "deal"), example=example)

    def title(self, game: G) -> str:
        return f"answer the offer from {who(self.maker)}"

    def asked(self, game: G) -> Sequence[Seat]:
        return (self.taker,)

    def public_shortcuts(self, game: G) -> Sequence[Shortcut]:
        answers = [Shortcut("Accept", Move(action="accept")), Shortcut("Decline", Move(action="decline"))]
        if self.counters < self.most_counters:
            answers.append(Shortcut("Counter", Move(action="counter", values=self.mirrored()), review=True))
        return answers

    def ask(self, game: G, seat: Seat) -> Ask:
        accept = Action(
            "accept",
            "Accept",
            do=lambda _: self._accept(game),
            check=lambda _: self._recheck(game),
            warn=lambda _: self.warning(game, seat),
            aliases=("yes",),
        )
        decline = Action("decline", "Decline", do=lambda _: self._decline(game), aliases=("no", "no deal", "pass"))
        left = self.most_counters - self.counters
        note = f"{counted(left, 'counter-offer')} left in this deal." if left else "This offer is final."
        actions = [accept, decline, self._counter(game)] if left else [accept, decline]
        return Ask(f"{who(self.maker)} offers: {self.in_full(game)}\n{note}", actions, Move(action="decline"))

    def put(self, game: G) -> Self:
        verb = "offers a deal to" if not self.counters else "makes a counter-offer to"
        if self.counters and self.counters == self.most_counters:
            verb = "makes a final offer to"
        game.announce(f"{who(self.maker)} {verb} {who(self.taker)}: {self.in_full(game)}")
        return self

    def in_full(self, game: G) -> str:
        return "\n".join((self.wording(game), *self.details(game)))

    def _counter(self, game: G) -> Action:
        back = self.model_copy(update={"maker": self.taker, "taker": self.maker, "counters": self.counters + 1})
        before = self.mirrored()

        def draft(values: Values) -> Deal[G]:
            return back.model_copy(update={"terms": values})

        def warn(values: Values) -> str:
            # Someone who types "counter $3" may think that the rest of the deal goes without saying.
            goods = [field for field in back.form(game) if isinstance(field, Amounts)]
            dropped = any(before.get(field.key) and not values[field.key] for field in goods)
            deal = draft(values)
            warning = deal.warning(game, back.maker)
            if dropped:
                whole = f"A counter-offer replaces the whole deal, which would be only this: {deal.wording(game)}"
                warning = f"{whole} {warning}"
            return warning.strip()

        return replace(
            _proposal(game, draft),
            warn=warn,
            key="counter",
            label="Counter",
            form=lambda _: back.form(game),
            prefill=before,
            aliases=("trade", "offer"),
            example=f"counter {back.example_terms(game)}",
        )

    def _recheck(self, game: G) -> None:
        try:
            Action("recheck", "", lambda _: self.form(game)).clean(self.terms)
            self.check(game)
        except Refusal as refusal:
            raise Refusal(f"Things have changed, and this deal can no longer be made. {refusal}") from None

    def _accept(self, game: G) -> Flow:
        game.announce(f"{strong('Deal.')} {self.wording(game)}")
        return self.carry_out(game)

    def _decline(self, game: G) -> None:
        game.announce(f"{who(self.taker)} declines the offer from {who(self.maker)}.")


def _proposal(game: G, draft: Callable[[Values], Deal[G]]) -> Action:
    return Action(
        "offer",
        "Make an offer",
        do=lambda values: draft(values).put(game),
        check=lambda values: draft(values).check(game),
        warn=lambda values: draft(values).warning(game, draft(values).maker),
        summary=lambda values: f"To {who(draft(values).taker)}: {draft(values).in_full(game)}",
        review=True,
    )
