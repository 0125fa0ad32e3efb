"""A face-down deck with its discard pile."""

from typing import TYPE_CHECKING, Any

from pydantic import BaseModel

if TYPE_CHECKING:
    from rulesets.kernel.engine.game import Game


class Deck(BaseModel):
    """`cards` is secret, top card first. `name` is the stream that shuffles it."""

    name: str
    cards: list[str] = []
    discards: list[str] = []

    def shuffle(self, game: "Game[Any]") -> None:
        self.cards = game.chance.shuffled(self.name, self.cards)

    def draw(self, game: "Game[Any]", count: int = 1) -> list[str]:
        """Draw up to `count`, shuffling the discards in underneath if the deck is short."""
        if len(self.cards) < count and self.discards:
            self.cards += game.chance.shuffled(self.name, self.discards)
            self.discards = []
        drawn, self.cards = self.cards[:count], self.cards[count:]
        game.bar_undo()
        return drawn
