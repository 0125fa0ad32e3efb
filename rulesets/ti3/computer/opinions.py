"""What the computer makes of a card, judged by the words of its effects, so that any pack will do."""

from collections.abc import Iterable

from rulesets.kernel import Seat
from rulesets.ti3.content.rows import Agenda, Usable
from rulesets.ti3.content.traits import Trait
from rulesets.ti3.content.vocabulary import Amount, read_clause
from rulesets.ti3.state import Ti3

_GAINS = frozenset({"gain_goods", "place", "annex", "muster", "follow_own", "refresh", "repair", "lead"})
_LOSSES = frozenset(
    {"lose_goods", "lose_cards", "discard", "exhaust", "kill", "cut", "lose_ship", "end_agreements", "part"}
)
_ATTACKS = frozenset({"take_goods", "take_cards", "destroy", "plague", "hits", "cannon", "shields", "reroll"})
_BURDENS = frozenset({Trait.IMPERIAL_FEE, Trait.NO_INVADING, Trait.NO_AGREEMENT, Trait.NO_BUILDING, Trait.TOLL})
_BOONS = frozenset({Trait.BATTLE, Trait.COMBAT, Trait.INCOME, Trait.STATUS_CARDS, Trait.COMMERCE, Trait.FREE_FOLLOW})


def merit(sentences: Iterable[str]) -> int:
    """For whoever the effect is about."""
    score = 0
    for clause in (read_clause(part) for sentence in sentences for part in sentence.split(",")):
        if clause.verb == "modify":
            modifier = clause.words[1]
            if modifier.trait in _BOONS:
                score += 1 if modifier.amount.number > 0 else -1
            elif modifier.trait in _BURDENS:
                score -= 1
        elif clause.verb in ("points", "counters"):
            score += sum(1 if word.number > 0 else -1 for word in clause.words if isinstance(word, Amount))
        elif clause.verb in _GAINS:
            score += 1
        elif clause.verb in _LOSSES:
            score -= 1
    return score


def is_worth_using(row: Usable) -> bool:
    verbs = {read_clause(part).verb for sentence in row.effects for part in sentence.split(",")}
    if any(" rival" in target for target in row.targets):
        return merit(row.effects) < 0 or bool(verbs & _ATTACKS)
    return "breach" not in verbs and (merit(row.effects) > 0 or (bool(verbs & _ATTACKS) and "counters" not in verbs))


def stance(game: Ti3, seat: Seat, agenda: Agenda) -> list[str]:
    """How it would vote, or nothing if it does not care."""
    if agenda.elects == "player":
        leader = max(game.others(seat), key=lambda other: game.players[other].points, default=seat)
        return [str(leader if merit(agenda.effects) < 0 else seat)]
    lean = 0 if agenda.elects else merit(agenda.effects) - merit(agenda.against)
    return ["for" if lean > 0 else "against"] if lean else []
