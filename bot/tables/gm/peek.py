"""The GM looks at a secret. The table is told before the GM is shown anything."""

from bot.tables.core.table import Table
from bot.tables.gm.overrides import Gm
from bot.tables.players.typed import with_names
from rulesets.kernel import Choice, Option, Refusal, Seat, Section, seat_options, who
from rulesets.kernel.gm.decks import decks_of
from rulesets.kernel.parsing.matching import choose

_DECK = "deck:"


def targets(table: Table) -> Choice:
    decks = [Option(_DECK + name, f"the {name} deck", aliases=(name,)) for name in decks_of(table.match.game)]
    return Choice("at", "A player or a deck", [*seat_options(table.match.game.seats), *decks])


async def peek(gm: Gm, target: str) -> tuple[Table, list[Section]]:
    async with gm.transaction("peeks") as transaction:
        table, game = transaction.table, transaction.match.game
        chosen = choose(with_names(table, target), targets(table), table.names)
        if chosen.startswith(_DECK):
            deck = decks_of(game)[chosen.removeprefix(_DECK)]
            game.announce(f"👁 The GM has seen the {deck.name} deck, in order.")
            cards = [f"{number}. {card}" for number, card in enumerate(deck.cards, 1)]
            seen = [Section(f"The {deck.name} deck, from the top", cards or ["It is empty."])]
        else:
            game.announce(f"👁 The GM has seen all that {who(int(chosen))} holds, and their sealed answers so far.")
            seen = _secrets_of(table, int(chosen))
        game.bar_undo()
    return transaction.table, seen


def _secrets_of(table: Table, seat: Seat) -> list[Section]:
    match = table.match
    answers = []
    asked = [match.ask(seat, prompt.id).text for prompt in match.prompts() if seat in prompt.waiting]
    # A window is left out: nobody learns who has answered one.
    for prompt in match.prompts():
        if seat not in prompt.answered or seat in match.game.conceded:
            continue
        if given := match.given(seat, prompt.id):
            try:
                answers.append(f"To {prompt.title}: {match.ask(seat, prompt.id).describe(given)}")
            except Refusal:
                answers.append(f"To {prompt.title}: {given.action}, which relied on something since changed")
    view = match.view(seat)
    return [
        Section(f"As {who(seat)} sees it", [view.status or "-"]),
        Section("Answers", answers),
        *view.hand,
        Section("Asked now", asked),
    ]
