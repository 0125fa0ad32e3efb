"""Claiming objectives, with house rule 1's open secrets."""

from collections.abc import Iterator, Sequence
from functools import partial

from rulesets.kernel import (
    Action,
    Ask,
    Choice,
    Field,
    Flow,
    Move,
    Option,
    Sealed,
    Seat,
    Several,
    Shortcut,
    Values,
    listed,
    move,
    read,
    strong,
    who,
)
from rulesets.ti3.cards.scope import Scope
from rulesets.ti3.content.rows import Objective
from rulesets.ti3.content.traits import Trait
from rulesets.ti3.rules import money, score
from rulesets.ti3.rules.galaxy import holds_home
from rulesets.ti3.state import Ti3
from rulesets.ti3.strategy.imperial import FIRST_STAGE_TWO_ROUND, objective_line

_KEEP = "keep"


def qualifies(game: Ti3, seat: Seat, objective: Objective) -> bool:
    too_soon = game.options.age_of_empire and objective.stage == "II" and game.round < FIRST_STAGE_TWO_ROUND
    return (
        objective.ends != "game"
        and not too_soon
        and holds_home(game, seat)
        and Scope.of(seat).meets(game, objective.needs)
        and (not objective.price or money.Purse(game, seat, objective.currency).total >= objective.price)
    )


def claimable(game: Ti3, seat: Seat) -> list[Objective]:
    """The best first: a win, then by points, then what is free."""
    rows = (game.pack.objective[name] for name in game.objectives if name not in game.players[seat].claimed)
    return sorted(
        (row for row in rows if qualifies(game, seat, row)), key=lambda row: (not row.ends, -row.points, row.price)
    )


def secret_worth(game: Ti3, name: str) -> int:
    """One less for each who has scored it before. At some tables, the same round does not count as before."""
    before = [player for player in game.players if player.secret_shown == name]
    if game.options.shared_secrets:
        before = [player for player in before if player.secret_round != game.round]
    return max(0, game.pack.objective[name].points - len(before))


def _meets_secret(game: Ti3, seat: Seat, name: str) -> bool:
    return bool(name) and not game.players[seat].secret_shown and qualifies(game, seat, game.pack.objective[name])


def best_claim(game: Ti3, seat: Seat, rows: list[Objective]) -> Move:
    """The first of these, and with the Ancient Throne all the rest."""
    others = [row.name for row in rows[1:]]
    if others and game.has(seat, Trait.MANY_CLAIMS):
        return move("claim", objective=rows[0].name, also=others)
    return move("claim", objective=rows[0].name)


def _shows_secret(values: Values) -> bool:
    """A claim asks about the secret only if it is met, and shows it unless told to keep it."""
    return "secret" in values and read.optional_choice(values, "secret") != _KEEP


def _wording(game: Ti3, seat: Seat, values: Values) -> str:
    row = game.pack.objective[read.choice(values, "objective")]
    text = f"Claim {row.name}"
    if row.price:
        purse = money.Purse(game, seat, row.currency)
        text += f", paying {purse.wording(purse.payment(row.price, read.amounts(values, 'pay')))}"
    if others := read.optional_several(values, "also"):
        text += f", then {listed(others)}"
        if any(game.pack.objective[name].price for name in others):
            text += " if you can still pay"
    if _shows_secret(values):
        text += f", and your secret {game.secrets[seat]}"
    return text


class Claims(Sealed[Ti3], tag="ti3.claims"):
    """Given together, and scored in order of play. Everyone who meets any secret that they might have is asked."""

    def title(self, game: Ti3) -> str:
        return "claim objectives"

    def shortcuts(self, game: Ti3, seat: Seat) -> list[Shortcut]:
        """For the claims that the menu would not send at once, since they have a price or a secret beside them."""
        claim = self.ask(game, seat).actions[0]
        with_secret = _meets_secret(game, seat, game.secrets.get(seat, ""))
        orders = [move("claim", objective=row.name) for row in claimable(game, seat) if row.price or with_secret]
        if len(rows := claimable(game, seat)) > 1 and game.has(seat, Trait.MANY_CLAIMS):
            orders.insert(0, best_claim(game, seat, rows))
        return [Shortcut(claim.describe(claim.clean(order.values)), order) for order in orders]

    def asked(self, game: Ti3) -> Sequence[Seat]:
        return [
            seat
            for seat in game.order()
            if seat not in game.conceded
            and (claimable(game, seat) or any(_meets_secret(game, seat, name) for name in game.open_secrets))
        ]

    def ask(self, game: Ti3, seat: Seat) -> Ask:
        public = {row.name: row for row in claimable(game, seat)}
        secret = game.secrets.get(seat, "")
        met = _meets_secret(game, seat, secret)
        many = len(public) > 1 and game.has(seat, Trait.MANY_CLAIMS)
        choices = [
            Option("show", "Claim it too", aliases=("yes",)),
            Option(_KEEP, "Keep it hidden", aliases=("no", _KEEP)),
        ]

        def form(values: Values) -> Iterator[Field]:
            yield Choice("objective", "Objective", [Option(name, name, row.text) for name, row in public.items()])
            if (row := public[read.choice(values, "objective")]).price:
                yield money.Purse(game, seat, row.currency).field()
            if many:
                others = [Option(name, name, other.text) for name, other in public.items() if other is not row]
                yield Several("also", "And also", others, word="and", optional=True)
            if met:
                yield Choice("secret", f"Your secret objective, {secret}", choices, word="secret", optional=True)

        summary = partial(_wording, game, seat)
        claim = Action(
            "claim",
            "Claim an objective",
            form,
            check=summary,
            summary=summary,
            sampler=lambda _: {"objective": next(iter(public))},
            bare=True,
            weight=9,
        )
        actions = []
        allowed = "any number of public objectives" if many else "one public objective"
        lines = [f"You may claim {allowed}, and your secret one."]
        if public:
            actions.append(claim)
            lines += [objective_line(game, name) for name in public]
        if met:
            actions.append(Action("secret", f"Claim only {secret}, your secret", weight=2))
            lines.append(f"You meet your secret objective, now worth {secret_worth(game, secret)}.")
        if not actions:
            lines.append("You meet none. You are asked so that nobody can tell which secret is yours.")
        actions.append(Action("none", "Claim nothing", aliases=("pass", "no"), weight=0.3))
        free = [row for row in public.values() if not row.price]
        default = best_claim(game, seat, free) if free else Move(action="secret" if met else "none")
        return Ask("\n".join(lines), actions, default)

    def topic(self, game: Ti3, seat: Seat) -> str:
        return "claims"

    def follow(self, game: Ti3, seat: Seat, standing: Move) -> Move | None:
        rows = claimable(game, seat)
        if read.choice(standing.values, "which") == "free" and any(row.price for row in rows):
            return None
        if rows:
            return best_claim(game, seat, rows)
        return Move(action="secret" if _meets_secret(game, seat, game.secrets.get(seat, "")) else "none")

    def close(self, game: Ti3, answers: dict[Seat, Move]) -> Flow:
        for seat, answer in answers.items():
            if answer.action == "claim" and not game.over:
                self._claim(game, seat, answer.values)
            for name in read.optional_several(answer.values, "also"):
                if not game.over:
                    self._claim(game, seat, {"objective": name, "pay": {}})
            showing = answer.action == "secret" or (answer.action == "claim" and _shows_secret(answer.values))
            if showing and not game.over and _meets_secret(game, seat, name := game.secrets.get(seat, "")):
                points = secret_worth(game, name)
                game.players[seat].secret_shown = name
                game.players[seat].secret_round = game.round
                score.award(game, seat, points, f"the secret objective {strong(name)}")
        return None

    @staticmethod
    def _claim(game: Ti3, seat: Seat, values: Values) -> None:
        row = game.pack.objective[read.choice(values, "objective")]
        if row not in claimable(game, seat):
            game.announce(f"{who(seat)} no longer meets {row.name}.")
            return
        if row.price:
            purse = money.Purse(game, seat, row.currency)
            chosen = read.amounts(values, "pay")
            value = sum(purse.planets[planet][0] for planet in chosen if planet in purse.planets)
            intact = value + min(purse.goods, chosen.get(money.GOODS, 0)) >= row.price
            game.announce(f"{who(seat)} spends {purse.pay(row.price, chosen if intact else None)}.")
        game.players[seat].claimed.append(row.name)
        if row.ends == "win" and seat not in game.conceded:
            score.win(game, [seat], f"by {row.name}")
        else:
            score.award(game, seat, row.points, strong(row.name))
