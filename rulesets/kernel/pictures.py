"""What a ruleset draws, and when."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic

from rulesets.kernel.display.blocks import Block, CardFace, Cards, sheet
from rulesets.kernel.display.icon import Icon
from rulesets.kernel.display.icons import emblem_of
from rulesets.kernel.display.markup import Seat
from rulesets.kernel.display.scene import Group, Scene
from rulesets.kernel.engine.journal import Move, Values
from rulesets.kernel.engine.packs import CardSheet, Pack
from rulesets.kernel.engine.steps import G, Question
from rulesets.kernel.prompts.fields import Option

if TYPE_CHECKING:
    from rulesets.kernel.ruleset import Ruleset


@dataclass(frozen=True)
class Pictures(Generic[G]):
    """Set `Ruleset.pictures` to a subclass. Each picture is built from what its viewer may know; None is a spectator.

    All but `emblem`, `moment` and `regions` are called off the event loop, on a state that they must not change.
    By default they draw the ruleset's `scene` and `sheets`, and the blocks of its views and prompts.
    """

    ruleset: "Ruleset[G]"
    game: G

    def emblem(self, seat: Seat) -> Icon | None:
        """What marks a seat's pieces, for messages to show beside its name. None, if no one emblem does."""
        return emblem_of(seat)

    def score(self, seat: Seat) -> str:
        """A short public figure, such as its points, for the browser to show beside a seat's name."""
        return ""

    def close_ups(self, viewer: Seat | None) -> Sequence[Group]:
        """Things on the board in more detail, each with its `ref`. The browser lays them over it as it is zoomed."""
        return ()

    def board(self, viewer: Seat | None) -> Sequence[Scene]:
        """The whole table, for `/board`."""
        scenes = [scene for scene in (self.ruleset.scene(self.game), self.ruleset.sheets(self.game)) if scene]
        return scenes or self._of_blocks(self.ruleset.title, self.ruleset.view(self.game, viewer).blocks)

    def regions(self, viewer: Seat | None) -> Sequence[Option]:
        """The places, players and charts that `/board` can show closely, the most useful first."""
        return ()

    def region(self, viewer: Seat | None, value: str) -> Scene:
        """One of `regions`. Its `text` is shown beside it, and stands in for it where there can be no picture."""
        raise NotImplementedError

    def hand(self, seat: Seat) -> Sequence[Scene]:
        """What a seat holds, for `/hand`."""
        return ()

    def prompt(self, seat: Seat, question: Question[G] | None, draft: Move | None) -> Sequence[Scene]:
        """What a seat needs to see to answer a question, or with none to take a side action.

        `draft` is the move being put together. It has the values given so far: each is legal, but any may be missing.
        """
        if question is None:
            return ()
        return self._of_blocks(question.title(self.game).capitalize(), question.ask(self.game, seat).blocks)

    def moment(self) -> Hashable:
        """Something public and quick to work out. Whenever a move changes it, the channel is shown the `news`."""
        return self.game.round, self.game.over

    def news(self, earlier: G, viewer: Seat | None) -> Sequence[Scene]:
        """The table, showing what has changed since an earlier state. Nothing, if no change is worth a picture.

        The channel gets a spectator's, since the last that it was shown. `/catchup` gets a seat's, since its last move.
        """
        return self.board(viewer)[:1]

    def report(self, seat: Seat, facts: Values) -> Sequence[Scene]:
        """What goes with a `Game.report`. The game may have moved on since the `facts` were written."""
        return self.board(seat)[:1]

    @classmethod
    def card(cls, pack: Pack, card: CardSheet) -> CardFace:
        """The face of one of `Ruleset.cards`, for `/rules`."""
        return CardFace(card.name, card.kind, card.text, flavour=card.flavour)

    @classmethod
    def cards(cls, pack: Pack, cards: Sequence[CardSheet], title: str) -> Scene:
        return sheet(title, pack.name, [Cards("", [cls.card(pack, card) for card in cards])])

    def _of_blocks(self, title: str, blocks: Sequence[Block]) -> Sequence[Scene]:
        stage = f"Round {self.game.round} · {self.game.phase}" if self.game.round else self.game.phase.capitalize()
        return [sheet(title, stage, blocks)] if blocks else []


def pictures_of(ruleset: "Ruleset[G]") -> type[Pictures[G]]:
    """A ruleset that draws only `scene` may be using the name `pictures` for something of its own."""
    given: object = ruleset.pictures
    return ruleset.pictures if isinstance(given, type) and issubclass(given, Pictures) else Pictures
