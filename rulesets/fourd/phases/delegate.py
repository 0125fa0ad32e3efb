"""The Delegate Phase. When brisk, wars are declared, and then one ballot settles every edict."""

from collections.abc import Sequence

from rulesets.fourd.phases.council import Motion, TakeTheFloor, standing_vote, tally_up, voters
from rulesets.fourd.rules.brisk import AllAtOnce, Submitted
from rulesets.fourd.rules.edict_form import drafted
from rulesets.fourd.rules.reminders import with_reminders
from rulesets.fourd.rules.topics import BALLOT
from rulesets.fourd.rules.war import ReactToWar, declare
from rulesets.fourd.state import FourD
from rulesets.kernel import (
    Action,
    Ask,
    Flow,
    Move,
    Option,
    Question,
    Refusal,
    Sealed,
    Seat,
    Several,
    Shortcut,
    Step,
    Together,
    listed,
    move,
    read,
    strong,
    who,
)


class Delegate(Step[FourD], tag="fourd.delegate"):
    def coming(self, game: FourD, seat: Seat) -> Question[FourD] | None:
        return None if game.options.brisk else TakeTheFloor(seat=seat).coming(game, seat)

    def run(self, game: FourD) -> Flow:
        game.phase = "delegate"
        game.announce(f"{strong('Delegate')}: each player may propose an edict or declare a war.")
        if barred := [who(seat) for seat in game.order if game.penalized(seat)]:
            game.announce(f"Penalized, with no edict and no vote: {listed(barred)}.")
        return SubmitEdicts() if game.options.brisk else [TakeTheFloor(seat=seat) for seat in game.order]


class SubmitEdicts(AllAtOnce, tag="fourd.submit_edicts"):
    def title(self, game: FourD) -> str:
        return "propose an edict, declare war or pass"

    def turn(self, seat: Seat) -> TakeTheFloor:
        return TakeTheFloor(seat=seat)

    def carry_out(self, game: FourD, submissions: list[Submitted]) -> Flow:
        motions, reactions = [], []
        for submitted in submissions:
            seat = submitted.seat
            try:
                action, values = submitted.checked(game)
            except Refusal:
                game.announce(f"What {who(seat)} submitted has been overtaken, and lapses.")
                continue
            if action.key == "propose":
                motions.append(Motion(proposer=seat, edict=drafted(game, values)))
                game.announce(f"{len(motions)}. {who(seat)} proposes: {motions[-1].wording(game)}")
            elif action.key == "war":
                target = read.seat(values, "player")
                declare(game, seat, target)
                reactions.append(ReactToWar(sides=[seat, target]))
            elif action.do:
                action.do(values)
        if not motions:
            return [Together.of(reactions)]
        return [Together.of(reactions), JointBallot(motions=motions)]


class JointBallot(Sealed[FourD], tag="fourd.joint_ballot"):
    motions: list[Motion]

    def title(self, game: FourD) -> str:
        return "vote on the edicts"

    def asked(self, game: FourD) -> Sequence[Seat]:
        return voters(game)

    def topic(self, game: FourD, seat: Seat) -> str:
        return BALLOT

    def follow(self, game: FourD, seat: Seat, standing: Move) -> Move | None:
        votes = [standing_vote(seat, standing, motion) for motion in self.motions]
        if "ask" in votes:
            return None
        accepted = [str(number) for number, vote in enumerate(votes, 1) if vote == "accept"]
        return move("accept", edicts=accepted) if accepted else move("deny")

    def public_shortcuts(self, game: FourD) -> Sequence[Shortcut]:
        numbers = [str(number) for number in range(1, len(self.motions) + 1)]
        if len(numbers) == 1:
            return [Shortcut("Accept", move("accept", edicts=numbers)), Shortcut("Deny", move("deny"))]
        return [
            Shortcut("Accept all", move("accept", edicts=numbers)),
            Shortcut("Accept some…", move("accept")),
            Shortcut("Deny all", move("deny")),
        ]

    def ask(self, game: FourD, seat: Seat) -> Ask:
        options = []
        wordings = []
        for number, motion in enumerate(self.motions, 1):
            label = f"{number}: {who(motion.proposer)}'s"
            options.append(Option(str(number), label, motion.edict.wording(game.round), (str(number),)))
            wordings.append(f"{number}. {who(motion.proposer)}: {motion.wording(game)}")
        form = [Several("edicts", "Edicts to accept", options)]
        actions = [
            Action("accept", "Accept", form, bare=True, aliases=("vote", "yes"), example="accept 1"),
            Action("deny", "Deny all", aliases=("no", "none", "vote deny")),
        ]
        voting = len(voters(game))
        lines = [
            f"Name the edicts that you accept; you deny the rest. Each needs {voting // 2 + 1} of {voting} votes.",
            *wordings,
        ]
        return Ask(with_reminders("\n".join(lines), game, seat), actions, move("deny"))

    def close(self, game: FourD, answers: dict[Seat, Move]) -> Flow:
        accepted = {
            seat: read.several(vote.values, "edicts") for seat, vote in answers.items() if vote.action == "accept"
        }
        for number, motion in enumerate(self.motions, 1):
            ayes = [seat for seat, edicts in accepted.items() if str(number) in edicts]
            game.announce(f"{number}. {who(motion.proposer)}'s edict: {motion.wording(game)}")
            tally_up(game, motion, ayes, [seat for seat in answers if seat not in ayes])
        return None
