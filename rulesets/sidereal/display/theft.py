"""The picture of the theft step: the thief's cards, and what each possible victim holds."""

from rulesets.kernel import Ref, Seat, draw, theme, who
from rulesets.sidereal.content import goods
from rulesets.sidereal.display import cubes, pages, tiles, workshop
from rulesets.sidereal.display.pages import Page, Tile
from rulesets.sidereal.phases.theft import Steal
from rulesets.sidereal.rules.factions import zeth
from rulesets.sidereal.state import Sidereal

_NAME = 96


def stealing(game: Sidereal, step: Steal) -> Page:
    cards = [
        Tile(tiles.held(game, card, pages.inside(3)), card.ref)
        for card in zeth.theft_cards(game, step.seat)
        if not card.ran
    ]
    others = game.others(step.seat)
    parts = [workshop.holdings(game, step.seat), *pages.grid("Your theft cards", cards, 3)]
    parts += pages.panels("What you could take", [_victim(game, step, seat) for seat in others])
    facts = [f"{who(seat)} holds {goods.shown(game.players[seat].goods)}" for seat in others]
    return Page("Theft", pages.byline(game, step.seat), parts, pages.described("Your theft cards and victims.", facts))


def _victim(game: Sidereal, step: Steal, seat: Seat) -> draw.Part:
    if seat in step.robbed:
        held = pages.note("Robbed this round")
    elif zeth.is_safe(game, seat):
        held = pages.note("Safe: has traded with you", theme.GOOD)
    else:
        reach = zeth.within_reach(game, seat, {"s": 1, "L": 1, "U": 1})
        held = cubes.purse({**reach, goods.ENVOY: zeth.envoys(game, seat)}, draw.INNER - _NAME)
    row = draw.row([draw.slot(pages.name_of(seat, _NAME - 6), _NAME, align="left"), held])
    return row.standing_for(Ref("seat", str(seat)))
