"""The two tracks: what each card on them does, and the bid that stands on it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from rulesets.kernel import Bid, Lot, Ref, Seat, counted, draw, icons, theme, who
from rulesets.sidereal.content import art, goods
from rulesets.sidereal.display import cubes, pages, tiles
from rulesets.sidereal.display.pages import Tile
from rulesets.sidereal.phases.trade import Trade
from rulesets.sidereal.rules import research, tracks
from rulesets.sidereal.state import COLONY, RESEARCH, Sidereal

TITLES = {COLONY: "Colony track", RESEARCH: "Research track"}
_ACROSS = {1: 2, 2: 2, 3: 3, 5: 3, 6: 3, 9: 3}


@dataclass(frozen=True)
class Tracks:
    """`detailed` adds upgrades and the names of technologies. `lit`, `notes` and `drafts` go by the lots' codes."""

    game: Sidereal
    viewer: Seat | None
    detailed: bool = False
    lit: Collection[str] = ()
    notes: Mapping[str, str] = field(default_factory=dict)
    drafts: Mapping[str, Bid] = field(default_factory=dict)

    def both(self) -> list[draw.Part]:
        return [*self.track(COLONY), *self.track(RESEARCH)]

    def track(self, track: str) -> list[draw.Part]:
        lots = self.game.track(track)
        across = _ACROSS.get(len(lots), 4)
        if self.detailed and across == 4:
            across = 2 if len(lots) == 4 else 3
        faces = [self._tile(lot, pages.inside(across)) for lot in lots]
        return pages.together(pages.grid(TITLES[track], faces, across, self._aside(track)))

    def _aside(self, track: str) -> draw.Part:
        if track == RESEARCH:
            if self.viewer is None:
                return draw.space()
            return pages.note(f"You have {counted(self.game.ships(self.viewer), 'free ship')}")
        cards = [tracks.known_card(self.game, lot.name) for lot in self.game.track(track)]
        if not any(card.bonus or (self.detailed and card.back_bonus) for card in cards if card):
            return draw.space()
        return cubes.once_key()

    def _tile(self, lot: Lot, width: float) -> Tile:
        outline = None
        if lot.code in self.lit:
            outline = theme.AVAILABLE
        elif lot.bid and lot.bid.seat == self.viewer:
            outline = theme.colour_of(lot.bid.seat)
        foot = draw.column([self._remarks(lot, width), self._standing(lot, width + 4)], 2, "centre")
        return Tile(self._face(lot, width), Ref("lot", lot.code), foot=foot, outline=outline)

    def _face(self, lot: Lot, width: float) -> draw.Part:
        game = self.game
        if team := game.pack.team.get(lot.name):
            ways, points = list[cubes.Goods](team.costs), team.vp
            if self.viewer is not None:
                ways, points = research.costs_for(game, self.viewer, team), research.points_for(game, self.viewer, team)
            prize = tiles.invention(game, self.viewer, team, width, points, named=self.detailed)
            return draw.column([tiles.team_heading(team, width, lot.code), tiles.costs(ways, width), prize], 2)
        card = tracks.known_card(game, lot.name)
        return (
            tiles.printed(card, width, detailed=self.detailed, code=lot.code)
            if card
            else tiles.title(f"{lot.code} {lot.name}", width)
        )

    def _remarks(self, lot: Lot, width: float) -> draw.Part:
        remarks = [cubes.words(self.notes.get(lot.code, ""), width, theme.AVAILABLE, 10.5, 700)]
        if lot.code in self.game.marks:
            remarks.append(cubes.words("Cross colonized", width, cubes.DONATION, 10.5))
        if self.viewer is not None and (limit := Trade.maximums(self.game, self.viewer).get(lot.code)):
            remarks.append(cubes.words(f"{icons.LOCK.inline()} Max {limit}", width, theme.GOLD, 10.5, 700))
        return draw.flow(remarks, width, (6, 0), "centre")

    def _standing(self, lot: Lot, width: float) -> draw.Part:
        plates = [self._plate(lot, lot.bid, width)] if lot.bid else []
        if draft := self.drafts.get(lot.code):
            plates.append(self._plate(lot, draft, width, drafted=True))
        return draw.column(plates, 3) if plates else _open(lot, width)

    def _plate(self, lot: Lot, bid: Bid, width: float, *, drafted: bool = False) -> draw.Part:
        colour = theme.colour_of(bid.seat)
        ink = colour if drafted else theme.GROUND
        halved = "\N{MULTIPLICATION SIGN}½" if tracks.worth(self.game, bid, lot.track) < bid.amount else ""
        ships = draw.row(
            [
                draw.stamp(art.GOODS[goods.SHIP], 12, ink),
                draw.text(str(bid.amount), 14, ink, 900),
                draw.text(halved, 10, ink, 700),
            ],
            1,
        )
        emblem = draw.stamp(icons.emblem_of(bid.seat), 13, ink)
        room = width - 8 - emblem.width - ships.width - 4
        name = draw.text(who(bid.seat), 12, ink, 700, width=room) if room >= 28 else draw.space()
        body = draw.spread(draw.row([emblem, name], 3), ships, width - 8)
        if drafted:
            return draw.framed(body, theme.tint(colour, 0.12), colour, padding=(4, 2), dashed=True)
        return draw.framed(body, colour, padding=(4, 2))


def _open(lot: Lot, width: float) -> draw.Part:
    least = draw.row([draw.stamp(art.GOODS[goods.SHIP], 12), draw.text(str(lot.minimum), 14, weight=900)], 1)
    body = draw.spread(draw.text("Open at", 11.5, theme.QUIET, 600), least, width - 10)
    return draw.framed(body, None, theme.tint(theme.QUIET, 0.35), padding=(5, 2), stroke=1)
