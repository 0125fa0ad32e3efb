"""Which picture is shown, and when."""

from collections.abc import Hashable, Sequence

from rulesets.kernel import (
    CardSheet,
    Group,
    Move,
    Option,
    Pack,
    Pictures,
    Question,
    Ref,
    Scene,
    Seat,
    Values,
    blocks,
    who,
)
from rulesets.ti3.content.pack import Ti3Pack
from rulesets.ti3.display.maps.close_view import every_system
from rulesets.ti3.display.maps.news import map_moment, news_scene
from rulesets.ti3.display.maps.questions.choosing import map_scene
from rulesets.ti3.display.maps.report import report_scene
from rulesets.ti3.display.maps.scenes import board_scene, current_chart, system_regions, system_scene
from rulesets.ti3.display.sheets import cards
from rulesets.ti3.display.sheets.choosing import card_scene
from rulesets.ti3.display.sheets.objectives import objectives_scene
from rulesets.ti3.display.sheets.players import hand_scenes, player_scene, players_scene
from rulesets.ti3.display.sheets.technologies import Tree
from rulesets.ti3.rules.reports import Report
from rulesets.ti3.state import Ti3

_OBJECTIVES, _TECHNOLOGY, _PLAYER = "objectives", "technology", "player "


class Ti3Pictures(Pictures[Ti3]):
    def score(self, seat: Seat) -> str:
        return str(self.game.players[seat].points)

    def close_ups(self, viewer: Seat | None) -> Sequence[Group]:
        return every_system(current_chart(self.game))

    def board(self, viewer: Seat | None) -> Sequence[Scene]:
        return [board_scene(self.game, viewer), players_scene(self.game)]

    def regions(self, viewer: Seat | None) -> Sequence[Option]:
        game = self.game
        charts = [Option(_OBJECTIVES, "Objectives"), Option(_TECHNOLOGY, "Technology tree")]
        players = [
            Option(f"{_PLAYER}{seat}", who(seat), game.players[seat].race, ref=Ref("seat", str(seat)))
            for seat in game.seats
        ]
        systems = system_regions(game, viewer)
        return [*systems[:1], *charts, *players, *systems[1:]]

    def region(self, viewer: Seat | None, value: str) -> Scene:
        if value == _OBJECTIVES:
            return objectives_scene(self.game)
        if value == _TECHNOLOGY:
            return Tree(self.game, viewer).scene()
        if value.startswith(_PLAYER):
            seat = int(value.removeprefix(_PLAYER))
            return player_scene(self.game, seat, own=seat == viewer)
        return system_scene(self.game, viewer, value)

    def hand(self, seat: Seat) -> Sequence[Scene]:
        return hand_scenes(self.game, seat) if self.game.players[seat].race else ()

    def prompt(self, seat: Seat, question: Question[Ti3] | None, draft: Move | None) -> Sequence[Scene]:
        scene = map_scene(self.game, seat, question, draft)
        if scene is None and question is not None:
            scene = card_scene(self.game, seat, question, draft)
        return [scene] if scene else ()

    def report(self, seat: Seat, facts: Values) -> Sequence[Scene]:
        return [report_scene(self.game, Report.model_validate(facts))]

    def moment(self) -> Hashable:
        return super().moment(), map_moment(self.game)

    def news(self, earlier: Ti3, viewer: Seat | None) -> Sequence[Scene]:
        scene = news_scene(earlier, self.game, viewer)
        return [scene] if scene else []

    @classmethod
    def card(cls, pack: Pack, card: CardSheet) -> blocks.CardFace:
        assert isinstance(pack, Ti3Pack)
        faces = {"action": cards.action_face, "political": cards.agenda_face, "objective": cards.objective_face}
        if card.deck in faces and card.automated:
            return faces[card.deck](pack, card.name)
        return super().card(pack, card)
