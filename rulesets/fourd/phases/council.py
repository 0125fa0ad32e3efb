"""Taking the floor: edicts are proposed, argued and voted on, and wars are declared."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from pydantic import BaseModel

from rulesets.fourd.content.edicts import Edict
from rulesets.fourd.content.effects import Lasting
from rulesets.fourd.rules import law
from rulesets.fourd.rules.edict_form import edict_action, edict_shortcuts
from rulesets.fourd.rules.passing import OptionalTurn
from rulesets.fourd.rules.reminders import WAR, with_reminders
from rulesets.fourd.rules.topics import BALLOT
from rulesets.fourd.rules.war import ReactToWar, at_peace_with, declare, war_action
from rulesets.fourd.state import FourD
from rulesets.kernel import (
    WAIT,
    Action,
    Ask,
    Flow,
    Move,
    Option,
    Pace,
    Seat,
    Shortcut,
    Tally,
    Turn,
    Values,
    Vote,
    listed,
    move,
    read,
    strong,
    who,
)

_MOST_AMENDMENTS = 2


def voters(game: FourD) -> list[Seat]:
    return [seat for seat in game.order if not game.penalized(seat) and seat not in game.conceded]


class Motion(BaseModel):
    proposer: Seat
    edict: Edict
    amendments: int = 0

    def wording(self, game: FourD) -> str:
        return f"{strong(self.edict.wording(game.round))} {law.replaced_by(game, self.edict)}".strip()

    def put(self, game: FourD) -> Flow:
        verb = "amends the edict, and any votes are cleared" if self.amendments else "proposes"
        game.announce(f"{who(self.proposer)} {verb}: {self.wording(game)}")
        return Argue(seat=self.proposer, motion=self) if game.pace is Pace.LIVE else Ballot(put=self)

    def amending(self, game: FourD) -> list[Action]:
        def amend(edict: Edict) -> Flow:
            return Motion(proposer=self.proposer, edict=edict, amendments=self.amendments + 1).put(game)

        return (
            [edict_action(game, self.proposer, "amend", "Amend", amend)] if self.amendments < _MOST_AMENDMENTS else []
        )


class TakeTheFloor(OptionalTurn, tag="fourd.take_the_floor"):
    chance: ClassVar[str] = "edict"

    def run(self, game: FourD) -> Flow:
        return WAIT if self._actions(game) else None

    def title(self, game: FourD) -> str:
        return "declare war or pass" if game.penalized(self.seat) else "propose an edict, declare war or pass"

    def ask(self, game: FourD, seat: Seat) -> Ask:
        text = "Propose an edict for the council to vote on, or declare a war, so that you may invade lawfully."
        if game.penalized(seat):
            text = "You are Penalized, so you cannot propose an edict. You may still declare a war."
        return self.or_pass(game, with_reminders(text, game, seat, WAR), self._actions(game), (BALLOT,))

    def shortcuts(self, game: FourD, seat: Seat) -> Sequence[Shortcut]:
        return [] if game.penalized(seat) else edict_shortcuts(game)

    def public_shortcuts(self, game: FourD) -> Sequence[Shortcut]:
        shortcuts = list(super().public_shortcuts(game))
        if at_peace_with(game, self.seat, game.others(self.seat)):
            shortcuts.append(Shortcut("Declare war…", move("war")))
        return shortcuts

    def _actions(self, game: FourD) -> list[Action]:
        def propose(edict: Edict) -> Flow:
            return Motion(proposer=self.seat, edict=edict).put(game)

        def go_to_war(values: Values) -> Flow:
            target = read.seat(values, "player")
            declare(game, self.seat, target)
            return ReactToWar(sides=[self.seat, target])

        actions = []
        if not game.penalized(self.seat):
            actions.append(edict_action(game, self.seat, "propose", "Propose an edict", propose))
        if targets := at_peace_with(game, self.seat, game.others(self.seat)):
            actions.append(replace(war_action(game, self.seat, targets), do=go_to_war))
        return actions


class Argue(Turn[FourD], tag="fourd.argue"):
    """Live tables only. By post, the time allowed for voting is the time for argument."""

    seconds: ClassVar[int | None] = 120

    motion: Motion

    def run(self, game: FourD) -> Flow:
        return WAIT if game.pace is Pace.LIVE else Ballot(put=self.motion)

    def title(self, game: FourD) -> str:
        return "argue the case and call the vote"

    def public_shortcuts(self, game: FourD) -> Sequence[Shortcut]:
        return [Shortcut("Call the vote", move("call"))]

    def ask(self, game: FourD, seat: Seat) -> Ask:
        text = f"You have two minutes to argue for your edict: {self.motion.edict.wording(game.round)}"
        call = Action("call", "Call the vote", do=lambda _: Ballot(put=self.motion), aliases=("done", "yield", "pass"))
        return Ask(text, [call, *self.motion.amending(game)], Move(action="call"))


class Ballot(Vote[FourD], tag="fourd.ballot"):
    put: Motion

    def title(self, game: FourD) -> str:
        return "vote on the edict"

    def asked(self, game: FourD) -> Sequence[Seat]:
        return voters(game)

    def topic(self, game: FourD, seat: Seat) -> str:
        return BALLOT

    def follow(self, game: FourD, seat: Seat, standing: Move) -> Move | None:
        choice = standing_vote(seat, standing, self.put)
        return None if choice == "ask" else move("vote", choice=choice)

    def choices(self, game: FourD) -> Sequence[Option]:
        return [Option("accept", "Accept", aliases=("yes", "aye")), Option("deny", "Deny", aliases=("no", "nay"))]

    def motion(self, game: FourD, seat: Seat) -> str:
        voting = len(voters(game))
        text = (
            f"{who(self.put.proposer)} proposes: {self.put.wording(game)}\n"
            f"It needs {voting // 2 + 1} of {voting} votes. Votes are revealed together, by name."
        )
        edict = self.put.edict
        concerned = [party for party in (self.put.proposer, edict.subject, edict.payee) if party is not None]
        return with_reminders(text, game, seat, others=concerned)

    def ask(self, game: FourD, seat: Seat) -> Ask:
        ask = super().ask(game, seat)
        return replace(ask, actions=[*ask.actions, *self.put.amending(game)]) if seat == self.put.proposer else ask

    def counted(self, game: FourD, tally: Tally) -> Flow:
        tally_up(game, self.put, tally.voters["accept"], tally.voters["deny"])
        return None


def standing_vote(seat: Seat, standing: Move, motion: Motion) -> str:
    """It turns on who proposes. To follow another's vote would break the ballot's secrecy."""
    friendly = motion.proposer == seat or motion.proposer in read.seats(standing.values, "friends")
    return "accept" if friendly else read.choice(standing.values, "others")


def tally_up(game: FourD, motion: Motion, ayes: Sequence[Seat], noes: Sequence[Seat]) -> None:
    passed = len(ayes) > len(noes)
    sides = f"Accept: {listed(map(who, ayes)) or 'nobody'}. Deny: {listed(map(who, noes)) or 'nobody'}."
    game.announce(f"{sides} The edict {strong('passes' if passed else 'fails')}, {len(ayes)} to {len(noes)}.")
    if passed:
        law.enact(game, motion.edict)
        game.earn(motion.proposer, Lasting.LOBBY, "carrying an edict")
    else:
        game.edicts_failed += 1
