"""A sealed bid or vote that the GM makes up. It runs beside the game, and the GM applies what comes of it."""

from collections.abc import Iterator, Sequence
from typing import Any

from rulesets.kernel.display.markup import Seat, clipped, listed, strong, who
from rulesets.kernel.engine.game import Game
from rulesets.kernel.engine.journal import Values
from rulesets.kernel.engine.steps import Flow
from rulesets.kernel.errors import Refusal
from rulesets.kernel.parsing.matching import words
from rulesets.kernel.procedures.simultaneous import SealedBid, Tally, Vote
from rulesets.kernel.prompts import read
from rulesets.kernel.prompts.actions import Action
from rulesets.kernel.prompts.fields import Field, Number, Option, Several, Text, seat_options

MOST_OPEN = 3
MOST_CHOICES = 10
LONGEST_CHOICE = 40
HIGHEST_BID = 9999
_ABSTAIN = "Abstain"


class CalledBid(SealedBid[Any], tag="kernel.called_bid"):
    prize: str
    most: int
    bidders: list[Seat]

    def title(self, game: Any) -> str:
        return f"bid for “{clipped(self.prize, 40)}”"

    def asked(self, game: Any) -> Sequence[Seat]:
        return self.bidders

    def purse(self, game: Any, seat: Seat) -> int:
        return self.most

    def stakes(self, game: Any, seat: Seat) -> str:
        return f"The GM calls for sealed bids of up to {self.most}, for: “{self.prize}”"

    def reveal(self, game: Any, bids: dict[Seat, int]) -> Flow:
        ranked = sorted(bids, key=lambda seat: -bids[seat])
        best = [who(seat) for seat in ranked if bids[seat] == bids[ranked[0]]]
        shown = ", ".join(f"{who(seat)} {bids[seat]}" for seat in ranked)
        verdict = f"{best[0]} is highest." if len(best) == 1 else f"{listed(best)} tie."
        game.announce(f"Bids for “{self.prize}”: {shown}. {strong(verdict)} Nothing is paid until the GM adjusts it.")
        return None


class CalledVote(Vote[Any], tag="kernel.called_vote"):
    question: str
    answers_offered: list[str]
    voters: list[Seat]

    def title(self, game: Any) -> str:
        return f"vote on “{clipped(self.question, 40)}”"

    def asked(self, game: Any) -> Sequence[Seat]:
        return self.voters

    def choices(self, game: Any) -> Sequence[Option]:
        return [Option(str(number), label) for number, label in enumerate((*self.answers_offered, _ABSTAIN))]

    def motion(self, game: Any, seat: Seat) -> str:
        return f"The GM calls a vote: “{self.question}”"

    def counted(self, game: Any, tally: Tally) -> Flow:
        choices = self.choices(game)
        cast = [(choice.label, tally.voters[choice.value]) for choice in choices]
        most = max(len(seats) for _, seats in cast[:-1])
        best = [label for label, seats in cast[:-1] if len(seats) == most]
        if not most:
            verdict = "Nobody voted."
        elif len(best) == 1:
            verdict = f"{best[0]} wins."
        else:
            verdict = f"{listed(best)} tie."
        shown = "; ".join(f"{label} {len(seats)} ({listed(map(who, seats))})" for label, seats in cast if seats)
        game.announce(f"Votes on “{self.question}”: {shown}. {strong(verdict)}")
        return None


def calls(game: Game[Any]) -> list[Action]:
    playing = [seat for seat in game.seats if seat not in game.conceded]
    among = Several("players", "Players", seat_options(playing), optional=True)

    def seats(values: Values) -> list[Seat]:
        return sorted(read.seats(values, "players")) or playing

    def room(_: Values) -> None:
        if len(game.pending(CalledBid)) + len(game.pending(CalledVote)) >= MOST_OPEN:
            raise Refusal(f"{MOST_OPEN} of your bids and votes are open, which is the most. /gm advance closes them.")

    def bid(values: Values) -> Flow:
        prize = read.text(values, "prize")
        most = read.number(values, "most")
        game.announce(f"Sealed bids, of up to {most}, for: “{prize}”")
        return CalledBid(prize=prize, most=most, bidders=seats(values))

    def vote_form(_: Values) -> Iterator[Field]:
        yield Text("question", "The question", 300)
        yield Text("choices", "The choices", MOST_CHOICES * (LONGEST_CHOICE + 2), optional=True)
        yield among

    def votable(values: Values) -> None:
        room(values)
        _choices(read.text(values, "choices"))

    def vote(values: Values) -> Flow:
        question = read.text(values, "question")
        choices = _choices(read.text(values, "choices"))
        game.announce(f"A sealed vote: “{question}” {listed(choices, 'or')}?")
        return CalledVote(question=question, answers_offered=choices, voters=seats(values))

    bid_form = [Text("prize", "What is bid for", 300), Number("most", "The highest bid", 1, HIGHEST_BID), among]
    return [
        Action("call-bid", "Call for bids", bid_form, do=bid, check=room),
        Action("call-vote", "Call a vote", vote_form, do=vote, check=votable),
    ]


def _choices(typed: str) -> list[str]:
    named = [choice for part in (typed or "Yes, No").split(",") if (choice := part.strip())]
    choices = [choice for choice in named if words(choice) != words(_ABSTAIN)]
    if not 2 <= len(choices) <= MOST_CHOICES:
        raise Refusal(f"Give 2 to {MOST_CHOICES} choices, with commas between them. {_ABSTAIN} is always added.")
    if max(map(len, choices)) > LONGEST_CHOICE:
        raise Refusal(f"A choice can have at most {LONGEST_CHOICE} characters.")
    if len({"".join(words(choice)) for choice in choices}) < len(choices):
        raise Refusal("Two of those choices are spelled alike.")
    return choices
