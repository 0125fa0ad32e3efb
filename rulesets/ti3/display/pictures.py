"""Which picture is shown, and when."""

from collections.abc import Sequence

from rulesets.kernel import Pictures, Scene, Seat
from rulesets.ti3.display.picture import picture
from rulesets.ti3.display.sheets import sheets
from rulesets.ti3.state import Ti3


class Ti3Pictures(Pictures[Ti3]):
    def board(self, viewer: Seat | None) -> Sequence[Scene]:
        return [picture(self.game), sheets(self.game)]
