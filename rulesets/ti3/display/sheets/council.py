"""The council: the agenda that is up, each player's tokens and votes, and what is still to come."""

from rulesets.kernel import Scene, Seat, blocks, icons, listed
from rulesets.ti3.display.sheets import cards
from rulesets.ti3.pieces import Council
from rulesets.ti3.state import Ti3
from rulesets.ti3.strategy.voting import ballot_field


def council_scene(game: Ti3, council: Council) -> Scene:
    """Tokens are in `committed` only once all have been shown."""
    now = [cards.agenda_face(game.pack, council.agenda)]
    later = [cards.agenda_face(game.pack, name) for name in council.slate]
    seats = [seat for seat in game.clockwise(game.speaker) if seat in council.tokens | council.committed]
    voters = [_voter(game, council, seat) for seat in seats]
    headings = ["Tokens left", "Committed", "Vote"] if council.committed else ["Tokens left"]
    subtitle = "Vote tokens must last for every agenda"
    if not game.options.vote_tokens:
        headings, subtitle = ["Votes", "Vote"], "All your unexhausted influence counts"
    parts: list[blocks.Block] = [
        blocks.Cards("Up now", cards.fitting(now)),
        blocks.Table("The voters", voters, headings),
        blocks.Cards("Still to come", cards.fitting(later)),
    ]
    return blocks.sheet("The council", subtitle, parts)


def _voter(game: Ti3, council: Council, seat: Seat) -> list[str]:
    row = [icons.named(seat)]
    if game.options.vote_tokens:
        row.append(str(council.tokens.get(seat, 0)))
    if not council.committed:
        return row
    labels = {option.value: option.label for option in ballot_field(game, council.agenda).options}
    vote = listed(labels.get(value, value) for value in council.votes.get(seat, ()))
    return [*row, str(council.committed.get(seat, 0)), vote]
