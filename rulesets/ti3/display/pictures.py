"""Which picture is shown, and when."""

from collections.abc import Hashable, Sequence

from rulesets.kernel import Move, Option, Pictures, Question, Scene, Seat, Values
from rulesets.ti3.display.maps.news import map_moment, news_scene
from rulesets.ti3.display.maps.questions.choosing import map_scene
from rulesets.ti3.display.maps.report import report_scene
from rulesets.ti3.display.maps.scenes import board_scene, system_regions, system_scene
from rulesets.ti3.display.sheets import sheets
from rulesets.ti3.rules.reports import Report
from rulesets.ti3.state import Ti3


class Ti3Pictures(Pictures[Ti3]):
    def board(self, viewer: Seat | None) -> Sequence[Scene]:
        return [board_scene(self.game, viewer), sheets(self.game)]

    def regions(self, viewer: Seat | None) -> Sequence[Option]:
        return system_regions(self.game, viewer)

    def region(self, viewer: Seat | None, value: str) -> Scene:
        return system_scene(self.game, viewer, value)

    def prompt(self, seat: Seat, question: Question[Ti3] | None, draft: Move | None) -> Sequence[Scene]:
        if scene := map_scene(self.game, seat, question, draft):
            return [scene]
        return super().prompt(seat, question, draft)

    def report(self, seat: Seat, facts: Values) -> Sequence[Scene]:
        return [report_scene(self.game, Report.model_validate(facts))]

    def moment(self) -> Hashable:
        return super().moment(), map_moment(self.game)

    def news(self, earlier: Ti3, viewer: Seat | None) -> Sequence[Scene]:
        scene = news_scene(earlier, self.game, viewer)
        return [scene] if scene else []
