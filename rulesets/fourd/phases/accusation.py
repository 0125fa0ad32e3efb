"""The table's own way to enforce a Custom edict: a player names a breach, and the others vote on it."""

from collections.abc import Iterator, Sequence

from rulesets.fourd.content.edicts import Template
from rulesets.fourd.rules import law
from rulesets.fourd.state import FourD
from rulesets.kernel import (
    Action,
    Choice,
    Field,
    Flow,
    Option,
    Refusal,
    Seat,
    SeatChoice,
    Tally,
    Values,
    Vote,
    listed,
    read,
    who,
)


def accusation_actions(game: FourD, seat: Seat) -> Iterator[Action]:
    others = game.playing_others(seat)
    bound = [other for other in others if game.binding(Template.CUSTOM, other)]
    # With nobody else to vote, the accuser would be the judge.
    if not bound or len(others) < 2:
        return

    def form(values: Values) -> Iterator[Field]:
        yield SeatChoice("player", "Who broke an edict", bound)
        edicts = game.binding(Template.CUSTOM, read.seat(values, "player"))
        options = [Option(str(edict.number), edict.label, edict.text, (str(edict.number),)) for edict in edicts]
        yield Choice("edict", "Which edict", options, infer=True)

    def once_a_round(_: Values) -> None:
        if game.empires[seat].last_accusation_round == game.round:
            raise Refusal("You have already put a breach to the table this round.")

    def accuse(values: Values) -> Flow:
        accused = read.seat(values, "player")
        edict = next(edict for edict in game.edicts if str(edict.number) == read.choice(values, "edict"))
        game.empires[seat].last_accusation_round = game.round
        charge = f"{who(seat)} says that {who(accused)} broke {edict.label}: “{edict.text}”"
        game.announce(charge)
        return Verdict(accused=accused, charge=charge)

    example = f"accuse {who(bound[0])} {game.binding(Template.CUSTOM, bound[0])[0].label}"
    yield Action("accuse", "Name a breach", form, do=accuse, check=once_a_round, example=example, review=True)


class Verdict(Vote[FourD], tag="fourd.verdict"):
    accused: Seat
    charge: str

    def title(self, game: FourD) -> str:
        return f"judge whether {who(self.accused)} broke an edict"

    def asked(self, game: FourD) -> Sequence[Seat]:
        return game.playing_others(self.accused)

    def choices(self, game: FourD) -> Sequence[Option]:
        return [Option("breach", "A breach", aliases=("guilty",)), Option("none", "No breach", aliases=("innocent",))]

    def motion(self, game: FourD, seat: Seat) -> str:
        return f"{self.charge}\nIf most of the other players agree, {who(self.accused)} is Penalized."

    def counted(self, game: FourD, tally: Tally) -> Flow:
        ayes, noes = (listed(map(who, tally.voters[choice])) or "nobody" for choice in ("breach", "none"))
        game.announce(f"A breach: {ayes}. No breach: {noes}.")
        if tally.has_majority("breach"):
            law.penalize(game, self.accused)
        else:
            game.announce(f"{who(self.accused)} is cleared.")
        return None
