"""The interface a game implements."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic

from rulesets.kernel.agents.base import Agent
from rulesets.kernel.display.markup import Seat, who
from rulesets.kernel.display.scene import Scene
from rulesets.kernel.display.views import Section, View
from rulesets.kernel.engine.game import Pace
from rulesets.kernel.engine.options import Options
from rulesets.kernel.engine.packs import CardSheet, Pack
from rulesets.kernel.engine.steps import Flow, G, Question
from rulesets.kernel.errors import Refusal, Unconfirmed
from rulesets.kernel.gm.targets import Count, Flag, Stock
from rulesets.kernel.lesson import Lesson
from rulesets.kernel.pictures import Pictures, pictures_of
from rulesets.kernel.prompts.actions import Action
from rulesets.kernel.prompts.fields import Option
from rulesets.kernel.reading.vocabulary import Vocabulary
from rulesets.kernel.roles import Roles


@dataclass(frozen=True)
class Odds:
    attacker_wins: float
    defender_wins: float


@dataclass(frozen=True)
class Matchup:
    """A fight that could take place on the table, with its two sides as `Ruleset.odds` reads them."""

    place: Option
    attack: str
    defend: str


@dataclass(frozen=True)
class Preset:
    """A pace and some options that go well together. `options` is as a GM would type them, such as `rounds=4`."""

    name: str
    pace: Pace
    options: str = ""


@cache
def _set_by(preset: Preset, options: type[Options]) -> Mapping[str, Any]:
    defaults = options()
    return {key: value for key, value in defaults.changed(preset.options) if value != getattr(defaults, key)}


class Ruleset(ABC, Generic[G]):
    key: str
    title: str
    primer: Sequence[str]
    """Five lines that let a newcomer start."""
    players: range
    players_at_a_stretch: range = range(0)
    """Counts that the rules can run but were not made for. Starting with one needs confirming."""
    state: type[G]
    pack: type[Pack]
    pack_home: tuple[str, str]
    """The package, and the folder in it, that hold the default pack."""
    options: type[Options] = Options
    presets: Sequence[Preset] = ()
    """Offered in the lobby, each with its `length`."""
    lobby_roles: Roles | None = None
    """What players may ask to play. The rules read their choices from `game.lobby_roles`."""
    version: int = 1
    after_conceding: str = "A caretaker gives the default answers for that seat."
    closed: Mapping[str, str] = {}
    """What to tell a player who types one of these verbs when nothing open goes by it."""
    open_hands: bool = False
    """What a seat may do follows from public facts, so the GM learns nothing by trying orders for it."""
    agent: type[Agent[G]] | None = None
    """The smart computer player. Without one, computer seats play at random."""
    lesson: Lesson[G] | None = None
    """A guided first game."""
    hints: Mapping[str, str] = {}
    """Advice for a newcomer, by the tag of a question. A practice game shows each when it first comes up."""
    pictures: type[Pictures[G]] = Pictures
    """What is drawn, and when."""

    @abstractmethod
    def begin(self, game: G) -> Flow: ...

    @abstractmethod
    def score(self, game: G) -> None:
        """Score the game as it stands and call `game.finish`. The GM may ask for this at any point."""

    @abstractmethod
    def view(self, game: G, viewer: Seat | None) -> View:
        """A viewer of None is a spectator."""

    @abstractmethod
    def length(self, players: int, options: Any, pace: Pace) -> str:
        """How long a game should take, in a few words."""

    def options_under(self, preset: Preset, present: Options) -> Options:
        """Whatever another preset would set goes back to its default. The table's other choices stay."""
        defaults = self.options()
        reset = {key: getattr(defaults, key) for other in self.presets for key in _set_by(other, self.options)}
        return present.model_copy(update={**reset, **_set_by(preset, self.options)})

    def status(self, game: G, seat: Seat) -> str:
        """The view's `status`. Every reply shows it, so a game whose view is slow to build can give it alone."""
        return self.view(game, seat).status

    def change_pace(self, game: G, before: Pace) -> None:
        """The table's pace has changed, and so may the standing answers that suit it."""
        return

    def bulletin(self, game: G) -> Section | None:
        """Public lines kept current in one message. A new title starts a new message."""
        return None

    def scene(self, game: G) -> Scene | None:
        """The public board as a picture, for a game that draws nothing else. By default, its `pictures` give it."""
        return self._board_picture(game, 0)

    def sheets(self, game: G) -> Scene | None:
        """A second picture for `/board`, of what each player has."""
        return self._board_picture(game, 1)

    def _board_picture(self, game: G, index: int) -> Scene | None:
        pictures = pictures_of(self)
        if pictures.board is Pictures.board:
            return None
        scenes = pictures(self, game).board(None)
        return scenes[index] if index < len(scenes) else None

    def side_actions(self, game: G, seat: Seat) -> Sequence[Action]:
        """What a seat may do unasked. Steps returned by one run on a stack of their own."""
        return ()

    def may_finish_alone(self, game: G, question: Question[G]) -> bool:
        """False spares building the question's `ask` after each move, to look for an action that is `when_alone`."""
        return True

    def orders_in_force(self, game: G, seat: Seat) -> Mapping[str, str]:
        """The seat's standing orders in words, by topic. `/orders` lists these, and the seat may revoke any."""
        return {topic: order.text for topic, order in game.standing_of(seat).items() if order.text}

    def vocabulary(self, game: G, seat: Seat) -> Vocabulary:
        """The game's synonyms, jargon and short names, for reading what a seat types. Every typed line asks for it."""
        return Vocabulary()

    def redact(self, seen: G, game: G, seat: Seat) -> None:
        """Finish the copy that an agent gets: hide what `SEALED` and `Deck` do not, or restore a public fact.

        Assign to the fields of `seen` or of its steps. What lies deeper is shared with `game`.
        """

    def layer(self, game: G, deck: str, card: str) -> int | None:
        """Which layer of its deck a card is in. An import shuffles each layer, and leaves a card with None in place."""
        return None

    def labels(self, game: G, seat: Seat) -> Mapping[str, str]:
        """What a seat played in a finished game, such as `{"species": "Zorg"}`, for win rates in self-play."""
        return {}

    def overrides(self, game: G) -> Sequence[Action]:
        """The GM's powers in this game, such as `penalize`. Each must announce what it changed."""
        return ()

    def counts(self, game: G, seat: Seat) -> Sequence[Count]:
        return ()

    def stocks(self, game: G) -> Sequence[Stock]:
        """The cards and pieces that the GM may move."""
        return ()

    def flags(self, game: G) -> Sequence[Flag]:
        return ()

    def scores(self, game: G) -> Mapping[str, float]:
        """The lines of the score chart, which is drawn only once the game is over. By default, the counts named VP."""
        return {
            who(seat): count.value for seat in game.seats for count in self.counts(game, seat) if count.name == "VP"
        }

    def cards(self, pack: Any) -> Sequence[CardSheet]:
        return ()

    def odds(self, pack: Any, options: Any, attack: str, defend: str) -> Odds:
        """The chances in a fight to the death between two typed forces."""
        raise Refusal(f"{self.title} has no battles with dice, so there are no odds to work out.")

    def matchups(self, game: G, viewer: Seat | None) -> Sequence[Matchup]:
        """The places that `/odds` can start from, the likeliest first. `attack` is empty where the viewer has none."""
        return ()

    @property
    def has_odds(self) -> bool:
        return type(self).odds is not Ruleset.odds

    def contested(self, game: G) -> bool:
        """Whether enough players are left, after concessions, to play on."""
        return game.seat_count - len(game.conceded) > 1

    def migrate(self, stored: dict[str, Any]) -> dict[str, Any]:
        """Return an older version's state as the next version's."""
        raise NotImplementedError(f"{self.key} cannot open version {stored['version']}")

    def require_lesson(self) -> Lesson[G]:
        if self.lesson is None:
            raise Refusal(f"{self.title} has no guided game.")
        return self.lesson

    def check_players(self, count: int, *, confirmed: bool = False) -> None:
        if count in self.players or (confirmed and count in self.players_at_a_stretch):
            return
        made_for = f"{self.title} is for {self.players[0]} to {self.players[-1]} players, not {count}."
        if count in self.players_at_a_stretch:
            raise Unconfirmed(f"{made_for} It will run, but it was not balanced for that.")
        raise Refusal(made_for)
