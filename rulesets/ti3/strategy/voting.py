"""The open vote on one agenda, and its result."""

from collections import Counter
from collections.abc import Callable

from rulesets.kernel import (
    WAIT,
    Action,
    Ask,
    Choice,
    Flow,
    Move,
    Option,
    Seat,
    Several,
    Shortcut,
    Step,
    Turn,
    Values,
    counted,
    one_press,
    read,
    strong,
    who,
)
from rulesets.ti3.cards import targets
from rulesets.ti3.cards.playing import Occasion, Offer, by_hand, uses
from rulesets.ti3.cards.scope import Scope
from rulesets.ti3.cards.script import perform
from rulesets.ti3.content.terms import Timing
from rulesets.ti3.content.traits import Trait
from rulesets.ti3.content.vocabulary import Target, read_target
from rulesets.ti3.pieces import Council, Law
from rulesets.ti3.rules.laws import elected, in_force, lift
from rulesets.ti3.state import Ti3

FOR, AGAINST = ["for"], ["against"]
_SIDES = [Option("for", "For", aliases=("yes", "aye")), Option("against", "Against", aliases=("no", "nay"))]


def _election(game: Ti3, agenda: str) -> Target | None:
    return read_target(elects) if (elects := game.pack.agenda[agenda].elects) else None


def has_candidates(game: Ti3, agenda: str) -> bool:
    return _usual(game, agenda) is not None


def _usual(game: Ti3, agenda: str) -> list[str] | None:
    target = _election(game, agenda)
    return targets.first_choice(game, Scope.of(game.speaker), target) if target else AGAINST


def weight(game: Ti3, council: Council, seat: Seat) -> int:
    return 0 if game.has(seat, Trait.NO_VOTE) else council.committed.get(seat, 0) + game.plus(seat, Trait.VOTES)


def tally(game: Ti3, council: Council) -> Counter[tuple[str, ...]]:
    counts: Counter[tuple[str, ...]] = Counter()
    for seat, choice in council.votes.items():
        counts[tuple(choice)] += weight(game, council, seat)
    return counts


def _standings(game: Ti3, council: Council) -> str:
    counts = tally(game, council).most_common()
    return "; ".join(f"{elected(game, council.agenda, list(choice))} {number}" for choice, number in counts)


def ballot_field(game: Ti3, agenda: str) -> Choice | Several:
    target = _election(game, agenda)
    return targets.field(game, Scope.of(game.speaker), [target]) if target else Choice("side", "Your vote", _SIDES)


def _vote_action(game: Ti3, agenda: str, cast: Callable[[list[str]], Flow]) -> Action:
    target, scope = _election(game, agenda), Scope.of(game.speaker)
    field = ballot_field(game, agenda)

    usual = [option.label for option in field.options if option.value in (_usual(game, agenda) or ())]

    def choice(values: Values) -> list[str]:
        if target:
            return sorted(targets.aimed(game, scope, [target], values).all(target.noun))
        return [read.choice(values, "side")]

    return Action(
        "vote",
        "Vote",
        [field],
        do=lambda values: cast(choice(values)),
        check=choice,
        aliases=("elect",),
        bare=True,
        example="vote " + ", ".join(usual),
        weight=6,
    )


class Ballot(Turn[Ti3], tag="ti3.ballot"):
    key: str

    def run(self, game: Ti3) -> Flow:
        council = game.council
        if council and weight(game, council, self.seat) > 0 and has_candidates(game, council.agenda):
            return WAIT
        return None

    def title(self, game: Ti3) -> str:
        return f"vote on {game.council.agenda if game.council else ''}"

    def public_shortcuts(self, game: Ti3) -> list[Shortcut]:
        return one_press(self._voting(game))

    def _voting(self, game: Ti3) -> list[Action]:
        council, seat = game.council, self.seat
        assert council
        votes = counted(weight(game, council, seat), "vote")

        def cast(choice: list[str]) -> Flow:
            council.votes[seat] = choice
            word = "for " if _election(game, council.agenda) else ""
            news = f"{who(seat)} casts {votes} {word}{strong(elected(game, council.agenda, choice))}."
            game.announce(news)
            moment = Occasion(timings=[Timing.VOTES], key=self.key, picks={"voter": [str(seat)]})
            return Offer.of(moment, game.others(seat), news)

        return [
            _vote_action(game, council.agenda, cast),
            Action("abstain", "Abstain", do=lambda _: game.announce(f"{who(seat)} abstains."), aliases=("pass",)),
        ]

    def ask(self, game: Ti3, seat: Seat) -> Ask:
        council = game.council
        assert council
        votes = counted(weight(game, council, seat), "vote")
        actions = [*self._voting(game), *uses(game, seat, Occasion(timings=[Timing.VOTE], key=self.key), [self])]
        text = f"{strong(council.agenda)}. {game.pack.agenda[council.agenda].text}\nCast your {votes}."
        if council.votes:
            text += f" So far: {_standings(game, council)}."
        return Ask(text, actions, Move(action="abstain"))

    def topic(self, game: Ti3, seat: Seat) -> str:
        return f"vote:{game.council.agenda if game.council else ''}"

    def follow(self, game: Ti3, seat: Seat, standing: Move) -> Move | None:
        assert game.council
        choice = read.several(standing.values, "choice")
        if (like := read.optional_seat(standing.values, "like")) is not None:
            choice = game.council.votes.get(like) or choice
        if not choice:
            return None
        field = ballot_field(game, game.council.agenda)
        return Move(action="vote", values={field.key: targets.as_value(field, choice)})


class CountVotes(Step[Ti3], tag="ti3.count_votes"):
    def run(self, game: Ti3) -> Flow:
        council = game.council
        assert council
        counts = +tally(game, council)
        tied = [list(choice) for choice, number in counts.items() if number == max(counts.values())]
        game.announce(f"Result: {_standings(game, council)}." if counts else "No vote was cast.")
        return enact(game, council, tied[0]) if len(tied) == 1 else Decide(seat=game.speaker, tied=tied)


class Decide(Turn[Ti3], tag="ti3.decide"):
    """One player settles the agenda: among those `tied`, or with none, freely."""

    tied: list[list[str]] = []

    def run(self, game: Ti3) -> Flow:
        assert game.council
        return WAIT if self.tied or has_candidates(game, game.council.agenda) else enact(game, game.council, [])

    def title(self, game: Ti3) -> str:
        return f"decide {game.council.agenda if game.council else ''}"

    def public_shortcuts(self, game: Ti3) -> list[Shortcut]:
        return one_press(self.ask(game, self.seat).actions)

    def ask(self, game: Ti3, seat: Seat) -> Ask:
        council = game.council
        assert council

        def decide(choice: list[str]) -> Flow:
            game.announce(f"{who(seat)} decides.")
            return enact(game, council, choice)

        def break_tie(values: Values) -> Flow:
            return decide(self.tied[int(read.choice(values, "tied"))])

        action = _vote_action(game, council.agenda, decide)
        field = next(action.fields({}))
        default = {field.key: targets.as_value(field, _usual(game, council.agenda) or [""])}
        if self.tied and _election(game, council.agenda):
            options = [Option(str(n), elected(game, council.agenda, choice)) for n, choice in enumerate(self.tied)]
            form = [Choice("tied", "Your vote", options)]
            action = Action("vote", "Vote", form, do=break_tie, bare=True)
            default = {"tied": "0"}
        reason = "You decide this alone." if council.president is not None else "As Speaker, you break the tie."
        text = f"{strong(council.agenda)}. {game.pack.agenda[council.agenda].text}\n{reason}"
        return Ask(text, [action], Move(action="vote", values=default))


def enact(game: Ti3, council: Council, choice: list[str]) -> Flow:
    agenda, target = game.pack.agenda[council.agenda], _election(game, council.agenda)
    passed = bool(choice) and (target is not None or choice == FOR)
    picks = {
        "against": [str(seat) for seat, vote in council.votes.items() if vote == AGAINST],
        "votes_for": [str(tally(game, council)[tuple(FOR)])],
    }
    council.agenda = ""
    if in_force(game, agenda.name):
        lift(game, agenda.name)
    if target:
        verdict = f"elects {elected(game, agenda.name, choice) or 'nobody'}"
    elif passed:
        verdict = "passes"
    else:
        verdict = "fails"
    becomes_law = passed and agenda.law
    if becomes_law:
        verdict += " and is now law"
    game.announce(strong(f"{agenda.name} {verdict}."))
    if becomes_law:
        game.laws.append(Law(name=agenda.name, elected=choice if target else []))
    else:
        game.political_deck.discards.append(agenda.name)
    if not (agenda.effects or agenda.against):
        by_hand(game, agenda.name)
    return take_effect(game, agenda.name, choice if target else [], picks, passed=passed)


def take_effect(
    game: Ti3, name: str, chosen: list[str], picks: dict[str, list[str]], *, passed: bool
) -> list[Step[Ti3]]:
    agenda, target = game.pack.agenda[name], _election(game, name)
    picks = picks | ({target.noun: chosen} if target else {})
    scope = Scope(source=name, actor=game.speaker, seat=game.speaker, everyone=True, picks=picks)
    return perform(scope, agenda.effects if passed else agenda.against)
