"""The technology tree: a column for each colour, with what each technology needs and who has it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from rulesets.kernel import Line, Ref, Scene, Seat, draw, icons, listed, theme, who
from rulesets.ti3.content.rows import Tech
from rulesets.ti3.content.signs import SPECIALTIES
from rulesets.ti3.content.terms import Colour
from rulesets.ti3.rules import money
from rulesets.ti3.state import Ti3
from rulesets.ti3.strategy.technology import price, why_not

_GAP = 4
_WIDTH = (draw.FULL - 3 * _GAP) / 4
_ROOM = _WIDTH - 8
_LINK = 7
_MOST_IN_A_COLUMN = 8
_MOST_DESCRIBED = 9


def colour_of(colour: Colour) -> str:
    return SPECIALTIES[colour].colour or theme.TEXT


@dataclass(frozen=True)
class Tree:
    """As `seat` stands, or with none as the table does. With `buying`, what it can take has a price."""

    game: Ti3
    seat: Seat | None
    buying: bool = True
    chosen: str = ""

    def scene(self) -> Scene:
        columns = [self._column(colour) for colour in Colour]
        parts = [draw.row(columns, _GAP, "top"), draw.slot(self._key(), draw.FULL), self._on_offer()]
        alt = "The technology tree, by colour."
        return draw.page("Technology", self._subtitle(), parts, alt, words=self._words())

    @cached_property
    def _columns(self) -> Mapping[Colour, list[Tech]]:
        by_depth = sorted(self.game.pack.techs, key=lambda tech: self._depths[tech.name])
        return {colour: [tech for tech in by_depth if tech.colour is colour] for colour in Colour}

    @cached_property
    def _depths(self) -> Mapping[str, int]:
        """The longest chain of needs under each. A pack may have a circle of them, so the rounds are counted."""
        depths = {tech.name: 0 for tech in self.game.pack.techs}
        for _ in range(_MOST_IN_A_COLUMN):
            for tech in self.game.pack.techs:
                either = [min(depths[name] for name in tech.needs_one)] if tech.needs_one else []
                depths[tech.name] = 1 + max([*(depths[name] for name in tech.needs_all), *either], default=-1)
        return depths

    @cached_property
    def _open(self) -> list[Tech]:
        seat = self.seat
        if seat is None:
            return []
        return [tech for tech in self.game.pack.techs if not why_not(self.game, seat, tech, None)]

    def _subtitle(self) -> str:
        if self.seat is None:
            return "Who has what, and what each needs"
        if not self.buying:
            return "Take one, free"
        return f"You have {money.Purse(self.game, self.seat).total} to spend"

    def _code(self, name: str) -> draw.Part:
        tech = self.game.pack.tech[name]
        code = f"{tech.colour[0].upper()}{self._columns[tech.colour].index(tech) + 1}"
        return draw.text(code, 10.5, colour_of(tech.colour), 900)

    def _column(self, colour: Colour) -> draw.Part:
        techs = self._columns[colour]
        heading = draw.row([draw.stamp(SPECIALTIES[colour], 13), draw.text(colour.title(), 12, weight=700)], 4)
        parts, above = [draw.slot(heading, _WIDTH)], ""
        for tech in techs[:_MOST_IN_A_COLUMN]:
            is_linked = above in (*tech.needs_all, *tech.needs_one)
            link = [Line([(_WIDTH / 2, 0), (_WIDTH / 2, _LINK)], colour_of(colour), 2.5)] if is_linked else []
            parts += [draw.Part(link, _WIDTH, _LINK), self._node(tech)]
            above = tech.name
        if more := len(techs[_MOST_IN_A_COLUMN:]):
            parts.append(draw.slot(draw.text(f"and {more} more", 10.5, theme.QUIET), _WIDTH, 18))
        return draw.column(parts)

    def _node(self, tech: Tech) -> draw.Part:
        owners = [seat for seat in self.game.order() if tech.name in self.game.players[seat].techs]
        is_own, is_open = self.seat in owners, tech in self._open
        is_dim = self.seat is not None and not (is_own or is_open)
        name = draw.paragraph(tech.name, _ROOM, 11, theme.QUIET if is_dim else theme.TEXT, 700)
        marks = [draw.stamp(icons.emblem_of(seat), 9) for seat in owners if seat != self.seat]
        lines = [
            draw.spread(self._code(tech.name), self._state(tech, is_own=is_own), _ROOM),
            draw.slot(name, _ROOM, max(27, name.height), "left", "top"),
            draw.slot(self._needs(tech), _ROOM, None, "left"),
            draw.slot(draw.row(marks, 2), _ROOM, 10, "left"),
        ]
        fill = theme.tint(colour_of(tech.colour), 0.24) if is_own else theme.PANEL
        outline = theme.TEXT if tech.name == self.chosen else theme.AVAILABLE if is_open else None
        stroke = 2.2 if tech.name == self.chosen else 1.2
        node = draw.framed(draw.column(lines), fill, outline, padding=(4, 3), radius=6, stroke=stroke)
        return node.standing_for(Ref("card", tech.name))

    def _state(self, tech: Tech, *, is_own: bool) -> draw.Part:
        if is_own:
            return draw.slot(draw.stamp(icons.TICK, 12, theme.TEXT), height=14)
        if self.seat is None or tech not in self._open:
            return draw.space(1, 14)
        cost = price(self.game, self.seat, tech)
        affordable = not self.buying or cost <= money.Purse(self.game, self.seat).total
        label = f"costs {cost}" if self.buying else "free"
        return draw.slot(draw.text(label, 10.5, theme.AVAILABLE if affordable else theme.TROUBLE, 700), height=14)

    def _needs(self, tech: Tech) -> draw.Part:
        parts: list[draw.Part] = []
        for names, joint in ((tech.needs_all, "+"), (tech.needs_one, "or")):
            for place, name in enumerate(names):
                word = joint if place else "+" if parts else "after"
                parts += [draw.text(word, 10, theme.QUIET), self._code(name)]
        return draw.flow(parts or [draw.text("no needs", 10, theme.QUIET)], _ROOM, (2.5, 0))

    def _key(self) -> draw.Part:
        key = [(draw.stamp(icons.emblem_of(self.game.others(self.seat or 0)[0]), 10), "who has it")]
        if self.seat is not None:
            open_sample = draw.framed(draw.space(8, 6), theme.PANEL, theme.AVAILABLE, padding=(2, 2), radius=3)
            key = [(draw.stamp(icons.TICK, 12, theme.TEXT), "yours"), (open_sample, "open to you"), *key]
        return draw.legend(key)

    def _on_offer(self) -> draw.Part:
        shown = sorted(self._open, key=lambda tech: tech.name != self.chosen)[:_MOST_DESCRIBED]
        rows = []
        for tech in sorted(shown, key=self._open.index):
            ink = theme.AVAILABLE if tech.name == self.chosen else theme.TEXT
            name = draw.slot(draw.paragraph(tech.name, 104, 12, ink, 700), 104, align="left")
            text = draw.paragraph(tech.text, draw.INNER - 134, 11.5)
            rows.append(draw.row([draw.slot(self._code(tech.name), 20, align="left"), name, text], 4))
        return draw.panel("Open to you", draw.ruled(rows)) if rows else draw.space()

    def _words(self) -> list[str]:
        players = self.game.players
        lines = [f"{who(seat)}: {listed(players[seat].techs) or 'none'}." for seat in self.game.order()]
        return [*lines, f"Open to you: {listed(tech.name for tech in self._open)}."] if self._open else lines
