"""The edicts and the promises that bear on a decision, as lines for its prompt."""

from collections.abc import Collection

from rulesets.fourd.content.edicts import Template
from rulesets.fourd.rules.promises import last_round_of
from rulesets.fourd.state import FourD
from rulesets.kernel import Seat, strong, who

TRADE = (Template.EMBARGO, Template.BAN, Template.CAP)
WAR = (Template.TRUCE,)
INVASION = (Template.TRUCE, Template.REWARD)
_MOST_OF_EACH = 4


def with_reminders(
    text: str, game: FourD, seat: Seat, templates: Collection[Template] = (), others: Collection[Seat] | None = None
) -> str:
    """Any Custom edict may bear on any decision. So may a promise to one of `others`, or by default to anyone."""
    edicts = [edict for template in (*templates, Template.CUSTOM) for edict in game.binding(template, seat)]
    promises = [
        promise
        for promise in reversed(game.promises)
        if promise.by == seat
        and promise.status == "open"
        and game.round <= last_round_of(game, promise)
        and (others is None or promise.to in others)
    ]
    lines = [text]
    lines += [f"{strong(edict.label)}: {edict.wording(game.round)}" for edict in edicts[:_MOST_OF_EACH]]
    lines += [f"{strong('You promised')} {who(made.to)}: “{made.text}”" for made in promises[:_MOST_OF_EACH]]
    if len(lines) - 1 < len(edicts) + len(promises):
        lines.append("The board lists more edicts and promises.")
    return "\n".join(lines)
