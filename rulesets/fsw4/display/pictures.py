"""Which picture is drawn, and when."""

from collections.abc import Hashable, Sequence

from rulesets.fsw4.content import insignia
from rulesets.fsw4.content.pack import Fsw4Pack
from rulesets.fsw4.display import regions
from rulesets.fsw4.display.battle import battle_picture
from rulesets.fsw4.display.close_view import close_up
from rulesets.fsw4.display.news import board_picture, ideology_picture, news_picture, this_turn
from rulesets.fsw4.display.orders import orders_picture
from rulesets.fsw4.display.report import report_picture
from rulesets.fsw4.phases.battle import Decision
from rulesets.fsw4.phases.deployment import Deploy
from rulesets.fsw4.phases.planning import PlanTurn
from rulesets.fsw4.phases.rounds import BackIdeology
from rulesets.fsw4.phases.turn import GiveOrders
from rulesets.fsw4.rules.reports import BattleReport
from rulesets.fsw4.rules.scoring import holdings
from rulesets.fsw4.state import Fsw4
from rulesets.kernel import (
    CardSheet,
    Group,
    Icon,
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
    draw,
    theme,
)

_KIND_COLOURS = {"ship": "#74B3FF", "surface": theme.GOOD, "installation": theme.GOLD}


class Fsw4Pictures(Pictures[Fsw4]):
    def emblem(self, seat: Seat) -> Icon | None:
        """Pieces bear their faction's emblem, so a player has one only while running a single faction."""
        factions = self.game.factions_of(seat)
        return self.game.emblem(factions[0]) if len(factions) == 1 else None

    def score(self, seat: Seat) -> str:
        """The systems of the seat's side."""
        return str(holdings(self.game, self.game.side_at(seat)).systems) if self.game.round else ""

    def close_ups(self, viewer: Seat | None) -> Sequence[Group]:
        return [close_up(this_turn(self.game))]

    def board(self, viewer: Seat | None) -> Sequence[Scene]:
        return [board_picture(self.game)]

    def regions(self, viewer: Seat | None) -> Sequence[Option]:
        return regions.regions(self.game, viewer)

    def region(self, viewer: Seat | None, value: str) -> Scene:
        return regions.region(self.game, viewer, value)

    def hand(self, seat: Seat) -> Sequence[Scene]:
        factions = self.game.factions_of(seat)
        return [regions.supply_picture(self.game, factions)] if factions else []

    def prompt(self, seat: Seat, question: Question[Fsw4] | None, draft: Move | None) -> Sequence[Scene]:
        match question:
            case GiveOrders() | Deploy():
                return [orders_picture(self.game, seat, question, draft)]
            case PlanTurn():
                return [orders_picture(question.imagined(self.game), seat, question.turn, draft)]
            case Decision():
                return [battle_picture(self.game, question, draft)]
            case BackIdeology():
                return [ideology_picture(self.game, draft)]
        return []

    def moment(self) -> Hashable:
        """Each turn, and in the setup each time that a side's pieces are set out."""
        game = self.game
        return game.round, game.phase, 0 if game.round else len(game.board.forces)

    def news(self, earlier: Fsw4, viewer: Seat | None) -> Sequence[Scene]:
        scene = news_picture(self.game, earlier)
        return [scene] if scene else []

    def report(self, seat: Seat, facts: Values) -> Sequence[Scene]:
        return [report_picture(self.game, BattleReport.model_validate(facts))]

    @classmethod
    def card(cls, pack: Pack, card: CardSheet) -> blocks.CardFace:
        assert isinstance(pack, Fsw4Pack)
        unit = pack.unit[card.name]
        colour, outline = _KIND_COLOURS[unit.kind], insignia.outline(unit)
        return blocks.CardFace(
            unit.name,
            unit.kind,
            f"Built by the {'humans' if unit.builders == 'humans' else unit.builders.capitalize()}.",
            colour=colour,
            icon=outline,
            art=draw.slot(draw.stamp(outline, 34, colour), height=46),
            cost=f"${unit.cost}",
            figures=[
                blocks.Figure("Die", f"d{unit.die}"),
                blocks.Figure("Pieces", str(unit.limit)),
                blocks.Figure("Code", unit.code),
            ],
            note="The piece count is a stand-in." if card.stand_in else "",
            ref=Ref("unit", unit.name),
        )
