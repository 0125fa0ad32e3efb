"""Carrying out an effect, clause by clause."""

from collections.abc import Callable, Iterable, Sequence

from rulesets.kernel import Action, Ask, Flow, Move, Seat, Several, Step, Together, Turn, Values, strong, who
from rulesets.ti3.cards import measures, targets
from rulesets.ti3.cards.scope import Scope
from rulesets.ti3.content.domains import DOMAINS
from rulesets.ti3.content.terms import MECATOL
from rulesets.ti3.content.traits import Span
from rulesets.ti3.content.vocabulary import GROUPS, VERBS, Amount, Modifier, Target, read_clause
from rulesets.ti3.pieces import Lasting
from rulesets.ti3.rules.galaxy import is_home
from rulesets.ti3.rules.money import ready_influence, worth
from rulesets.ti3.state import Ti3


def perform(scope: Scope, sentences: Iterable[str]) -> list[Step[Ti3]]:
    return [Perform(scope=scope, clauses=[clause.strip() for clause in sentence.split(",")]) for sentence in sentences]


class Perform(Step[Ti3], tag="ti3.perform"):
    """What is left of one sentence."""

    scope: Scope
    clauses: list[str]

    def run(self, game: Ti3) -> Flow:
        if not self.clauses:
            return None
        clause = read_clause(self.clauses[0])
        scope = self.scope
        if clause.verb == "for":
            seats = GROUPS[clause.words[0]](game, scope)
            if not seats:
                game.announce(f"{scope.source} finds nobody to apply to.")
            if clause.words[0] == "left":
                scope = scope.picking("player", [str(scope.seat)])
            rests = [self._rest(scope.about(seat)) for seat in seats]
            return rests if clause.words[0] == "in_turn" else Together.of(rests)
        if clause.verb == "every":
            found = list(targets.candidates(game, scope, clause.words[0]))
            return self._rest(scope.picking(clause.words[0].noun, found)) if found else None
        if clause.verb in ("choose", "may"):
            return Choose(seat=scope.seat, scope=scope, clauses=self.clauses)
        if clause.verb == "modify":
            modify(game, scope, *clause.words)
            return self._rest(scope)
        if clause.verb == "lead":
            return self._rest(scope.model_copy(update={"actor": scope.seat}))
        words = (scope.amount(game, word) if isinstance(word, Amount) else word for word in clause.words)
        return [*(VERBS[clause.verb].run(game, scope, *words) or ()), self._rest(scope)]

    def _rest(self, scope: Scope) -> "Perform":
        return Perform(scope=scope, clauses=self.clauses[1:])


def modify(game: Ti3, scope: Scope, span: Span, modifier: Modifier) -> None:
    picked = modifier.subject.startswith("@")
    game.lasting += [
        Lasting(
            source=scope.source,
            span=span,
            trait=modifier.trait,
            seat=None if scope.everyone else scope.seat,
            subject=subject,
            amount=scope.amount(game, modifier.amount),
            since=game.round,
        )
        for subject in (scope.all(modifier.subject[1:]) if picked else [modifier.subject])
    ]


class Choose(Turn[Ti3], tag="ti3.choose"):
    """A `choose` or `may` clause, and what follows it."""

    scope: Scope
    clauses: list[str]

    @property
    def target(self) -> Target:
        target: Target = read_clause(self.clauses[0]).words[0]
        return target

    @property
    def optional(self) -> bool:
        return read_clause(self.clauses[0]).verb == "may"

    def run(self, game: Ti3) -> Flow:
        field = targets.field(game, self.scope, [self.target])
        least, most = (field.least, field.ceiling) if isinstance(field, Several) else (1, 1)
        if not field.options or not most or self._usual(game) is None:
            game.announce(f"{self.scope.source} leaves {who(self.seat)} nothing to choose.")
            return None
        if least < len(field.options) or self.optional:
            return super().run(game)
        return self._go_on(self.scope.picking(self.target.noun, [option.value for option in field.options]))

    def title(self, game: Ti3) -> str:
        return f"choose for {self.scope.source}"

    def ask(self, game: Ti3, seat: Seat) -> Ask:
        field = targets.field(game, self.scope, [self.target])
        source = self.scope.source

        def aimed(values: Values) -> Scope:
            return targets.aimed(game, self.scope, [self.target], values)

        def decline(_: Values) -> None:
            game.announce(f"{who(seat)} declines what {source} offers.")

        choose = Action(
            "choose",
            "Choose",
            [field],
            do=lambda values: self._go_on(aimed(values)),
            check=aimed,
            bare=True,
        )
        card = game.pack.agenda.get(source) or game.pack.action.get(source) or DOMAINS.get(source)
        text = f"{strong(source)}. {card.text if card else ''}"
        if self.optional:
            return Ask(
                text, [choose, Action("decline", "Decline", do=decline, aliases=("no",))], Move(action="decline")
            )
        usual = targets.as_value(field, self._usual(game) or [])
        return Ask(text, [choose], Move(action="choose", values={field.key: usual}))

    def _usual(self, game: Ti3) -> list[str] | None:
        found = targets.first_choice(game, self.scope, self.target)
        if "apart" in self.target.adjectives:
            return found
        every = list(targets.candidates(game, self.scope, self.target))
        if self.target.noun == "planet":
            # Most such choices are losses, so silence gives up the least, and a home planet last.
            every.sort(key=lambda planet: (is_home(game, game.worlds[planet].system), sum(worth(game, planet))))
        return every if found is None else every[: len(found)]

    def _go_on(self, scope: Scope) -> Perform:
        return Perform(scope=scope, clauses=self.clauses[1:])


def _best(game: Ti3, key: Callable[[Seat], int]) -> list[Seat]:
    most = max(map(key, game.order()))
    return [seat for seat in game.order() if key(seat) == most]


def _leader(game: Ti3, scope: Scope) -> list[Seat]:
    tied = _best(game, lambda seat: game.players[seat].points)
    return [game.chance.pick("ties", tied)] if len(tied) > 1 else tied


def _owners(game: Ti3, planets: Iterable[str]) -> list[Seat]:
    return list(dict.fromkeys(owner for planet in planets if (owner := game.worlds[planet].owner) is not None))


_GROUPS: dict[str, Callable[[Ti3, Scope], Sequence[Seat]]] = {
    "all": lambda game, scope: game.order(),
    "in_turn": lambda game, scope: game.order(),
    "others": lambda game, scope: [seat for seat in game.order() if seat != scope.seat],
    "target": lambda game, scope: [int(seat) for seat in scope.all("player")],
    "against": lambda game, scope: [int(seat) for seat in scope.all("against")],
    "left": lambda game, scope: [game.left_of(scope.seat)],
    "owner": lambda game, scope: _owners(game, scope.all("planet")),
    "mecatol": lambda game, scope: _owners(game, [MECATOL]),
    "leader": _leader,
    "widest": lambda game, scope: _best(game, lambda seat: measures.outlying(game, scope.about(seat))),
    "loudest": lambda game, scope: _best(game, lambda seat: ready_influence(game, seat))[:1],
    "big_hands": lambda game, scope: [seat for seat in game.order() if len(game.hands[seat]) >= 3],
}
GROUPS.update(_GROUPS)
