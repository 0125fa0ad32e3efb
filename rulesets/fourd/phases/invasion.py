"""One invasion: calls for help, sealed bids, and the result."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from pydantic import BaseModel

from rulesets.fourd.content.effects import Lasting
from rulesets.fourd.rules.bids import secret_bids
from rulesets.fourd.rules.reminders import with_reminders
from rulesets.fourd.rules.topics import DEFEND, STORM
from rulesets.fourd.state import FourD
from rulesets.kernel import (
    SEALED,
    Action,
    Ask,
    Flow,
    Guide,
    Move,
    Number,
    Sealed,
    SealedBid,
    Seat,
    SeatChoice,
    Several,
    Shortcut,
    Simultaneous,
    listed,
    move,
    read,
    seat_options,
    strong,
    who,
)


class Invasion(BaseModel):
    invader: Seat
    defender: Seat
    planet: str
    invited: dict[Seat, list[Seat]] = {}
    """The sides that each bystander has been asked to help."""
    helping: dict[Seat, Seat] = {}
    pledges: Annotated[dict[Seat, int], SEALED] = {}

    @property
    def sides(self) -> tuple[Seat, Seat]:
        return self.invader, self.defender

    def helpers(self, side: Seat) -> list[Seat]:
        return [helper for helper, helped in self.helping.items() if helped == side]

    def bystanders(self, game: FourD) -> list[Seat]:
        return [seat for seat in game.playing_others(self.invader) if seat != self.defender]

    def strength(self, game: FourD, side: Seat) -> list[tuple[int, str]]:
        """All that a side adds to its bids. Every part of it is public."""
        parts = [(game.military(side), "military")]
        if side == self.defender:
            parts.append((game.defense(side, self.planet), "defense"))
        elif attack := game.bonus(side, Lasting.ATTACK):
            parts.append((attack, "attack bonus"))
        return parts + [(support(game, helper), f"{who(helper)}'s support") for helper in self.helpers(side)]

    def total(self, game: FourD, side: Seat) -> int:
        return sum(amount for amount, _ in self.strength(game, side))

    def margin(self, side: Seat) -> int:
        """How far ahead a side must be to win. A tie holds."""
        return 1 if side == self.invader else 0

    def sure_bid(self, game: FourD, side: Seat) -> int:
        """What wins even if the other side and its helpers bid all they have."""
        other = self.defender if side == self.invader else self.invader
        worst = self.total(game, other) + sum(game.empires[seat].money for seat in (other, *self.helpers(other)))
        return max(0, worst - self.total(game, side) + self.margin(side))

    def could_win(self, game: FourD, side: Seat, bid: int) -> bool:
        """Whether a bid wins if the side's helpers bid all they have, and the other side nothing."""
        other = self.defender if side == self.invader else self.invader
        best = self.total(game, side) + bid + sum(game.empires[seat].money for seat in self.helpers(side))
        return best >= self.total(game, other) + self.margin(side)

    def topic(self, seat: Seat) -> str:
        return STORM if seat == self.invader else DEFEND

    def standing(self, game: FourD) -> str:
        attack, defense = (worked(self.strength(game, side)) for side in self.sides)
        return (
            f"{who(self.invader)} invades {who(self.defender)}'s {strong(self.planet)}.\n"
            f"Before bids: invader {attack}; defender {defense}. A tie holds."
        )


def support(game: FourD, helper: Seat) -> int:
    return max(0, game.military(helper) // 2 + game.bonus(helper, Lasting.ASSIST))


def worked(parts: Sequence[tuple[int, str]]) -> str:
    """Show a sum, as in "3 bid + 2 military = 5"."""
    (first, label), *rest = parts
    terms = "".join(f" {'-' if amount < 0 else '+'} {abs(amount)} {why}" for amount, why in rest)
    return f"{first} {label}{terms} = {sum(amount for amount, _ in parts)}" if rest else f"{first} {label}"


class CallForHelp(Simultaneous[FourD], tag="fourd.call_for_help"):
    invasion: Invasion

    def title(self, game: FourD) -> str:
        return "ask for help or fight alone"

    def asked(self, game: FourD) -> Sequence[Seat]:
        return self.invasion.sides if self.invasion.bystanders(game) else ()

    def topic(self, game: FourD, seat: Seat) -> str:
        return self.invasion.topic(seat)

    def follow(self, game: FourD, seat: Seat, standing: Move) -> Move:
        return move(read.optional_choice(standing.values, "call") or "alone")

    def public_shortcuts(self, game: FourD) -> Sequence[Shortcut]:
        return [Shortcut("Fight alone", move("alone")), Shortcut("Ask anyone for help", move("anyone"))]

    def ask(self, game: FourD, seat: Seat) -> Ask:
        bystanders = self.invasion.bystanders(game)
        actions = [
            Action("anyone", "Ask anyone for help", aliases=("everyone",)),
            Action(
                "ask",
                "Ask certain players",
                [Several("players", "Ask", seat_options(bystanders))],
                example=f"ask {who(bystanders[0])}",
                guide=Guide(covered=len(bystanders) == 1),
            ),
            Action("alone", "Fight alone", aliases=("pass", "nobody")),
        ]
        text = f"{self.invasion.standing(game)}\nA helper adds a secret bid and half their Military."
        return Ask(text, actions, Move(action="alone"))

    def close(self, game: FourD, answers: dict[Seat, Move]) -> Flow:
        for side, call in answers.items():
            called = []
            if call.action == "anyone":
                called = self.invasion.bystanders(game)
            elif call.action == "ask":
                called = read.seats(call.values, "players")
            names = []
            for seat in called:
                self.invasion.invited.setdefault(seat, []).append(side)
                names.append(who(seat))
            game.announce(f"{who(side)} asks {listed(names)} for help." if names else f"{who(side)} fights alone.")
        return OfferHelp(invasion=self.invasion)


class OfferHelp(Sealed[FourD], tag="fourd.offer_help"):
    """Sides are announced when all have answered. Amounts stay secret, even from the ally, until the result."""

    invasion: Invasion

    def title(self, game: FourD) -> str:
        return "help in the invasion or stay out"

    def asked(self, game: FourD) -> Sequence[Seat]:
        return list(self.invasion.invited)

    def topic(self, game: FourD, seat: Seat) -> str:
        return "help"

    def public_shortcuts(self, game: FourD) -> Sequence[Shortcut]:
        asking = [side for side in self.invasion.sides if any(side in by for by in self.invasion.invited.values())]
        helping = [Shortcut(f"Help {who(side)}…", move("help", side=str(side))) for side in asking]
        return [Shortcut("Stay out", move("pass")), *helping]

    def ask(self, game: FourD, seat: Seat) -> Ask:
        sides = self.invasion.invited[seat]
        form = [
            SeatChoice("side", "Help", sides, infer=True),
            Number("amount", "Your secret bid", 0, game.empires[seat].money, "$", word="with"),
        ]
        example = f"help {who(sides[0])} ${min(1, game.empires[seat].money)}"
        assist = Action("help", "Help", form, aliases=("assist", "bid"), bare=True, example=example)
        text = (
            f"{self.invasion.standing(game)}\nYou are asked to help {listed(map(who, sides), 'or')}. "
            f"You would add {support(game, seat)} and your bid, which is spent win or lose."
        )
        text = with_reminders(text, game, seat, others=self.invasion.sides)
        return Ask(text, [assist, Action("pass", "Stay out", aliases=("decline", "no"))], Move(action="pass"))

    def close(self, game: FourD, answers: dict[Seat, Move]) -> Flow:
        for seat, reply in answers.items():
            if reply.action == "help":
                self.invasion.helping[seat] = read.seat(reply.values, "side")
                self.invasion.pledges[seat] = read.number(reply.values, "amount")
                game.announce(f"{who(seat)} helps {who(self.invasion.helping[seat])}.")
            else:
                game.announce(f"{who(seat)} stays out.")
        return Battle(invasion=self.invasion)


class Battle(SealedBid[FourD], tag="fourd.battle"):
    sign: ClassVar[str] = "$"

    invasion: Invasion

    def title(self, game: FourD) -> str:
        return f"bid for {self.invasion.planet}"

    def asked(self, game: FourD) -> Sequence[Seat]:
        return self.invasion.sides

    def topic(self, game: FourD, seat: Seat) -> str:
        return self.invasion.topic(seat)

    def follow(self, game: FourD, seat: Seat, standing: Move) -> Move:
        limit = read.number(standing.values, "amount")
        bid = min(limit, self.purse(game, seat), self.invasion.sure_bid(game, seat))
        return move("bid", amount=bid if self.invasion.could_win(game, seat, bid) else 0)

    def purse(self, game: FourD, seat: Seat) -> int:
        return game.empires[seat].money

    def public_shortcuts(self, game: FourD) -> Sequence[Shortcut]:
        return secret_bids(game, self.invasion.sides)

    def stakes(self, game: FourD, seat: Seat) -> str:
        purses = ", ".join(f"{who(side)} has ${self.purse(game, side)}" for side in self.invasion.sides)
        lines = [self.invasion.standing(game), f"{purses}. Each $1 you bid adds 1, and is spent win or lose."]
        sure = self.invasion.sure_bid(game, seat)
        if not self.invasion.could_win(game, seat, self.purse(game, seat)):
            lines.append("No bid of yours can win, so bid $0.")
        elif sure <= self.purse(game, seat):
            lines.append(f"${sure} wins whatever they bid.")
        return "\n".join(lines)

    def reveal(self, game: FourD, bids: dict[Seat, int]) -> Flow:
        invader, defender = self.invasion.sides
        if self.invasion.could_win(game, defender, self.purse(game, defender)):
            game.empires[defender].defenses.append(bids[defender])
        attack, defense = (self._commit(game, side, bids[side]) for side in (invader, defender))
        excess = sum(amount for amount, _ in attack) - sum(amount for amount, _ in defense)
        game.empires[invader].assaults.append(excess + bids[defender])
        taken = excess > 0
        outcome = f"{who(invader)} takes {self.invasion.planet}" if taken else "the defense holds"
        game.announce(
            f"Invader {who(invader)}: {worked(attack)}. Defender {who(defender)}: {worked(defense)}. "
            f"Result: {strong(outcome)}."
        )
        if not taken:
            game.earn(defender, Lasting.SALVAGE, "repelling the invasion")
            return None
        if loot := game.lose(defender, game.bonus(invader, Lasting.PLUNDER)):
            game.announce(f"{who(invader)} plunders ${loot} from {who(defender)}.")
            game.gain(invader, loot)
        game.hand_over(self.invasion.planet, defender, invader)
        return None

    def _commit(self, game: FourD, side: Seat, bid: int) -> list[tuple[int, str]]:
        """Pay a side's bids to the bank, and list everything it fights with."""
        pledged = [
            (game.lose(helper, self.invasion.pledges[helper]), f"{who(helper)}'s bid")
            for helper in self.invasion.helpers(side)
        ]
        return [(game.lose(side, bid), "bid"), *pledged, *self.invasion.strength(game, side)]


def invasion_pending(game: FourD) -> bool:
    return bool(game.pending(CallForHelp) or game.pending(OfferHelp) or game.pending(Battle))
