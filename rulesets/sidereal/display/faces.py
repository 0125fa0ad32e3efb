"""The faces of a pack's cards, for `/rules`."""

from dataclasses import replace

from rulesets.kernel import CardSheet, Ref, blocks, draw, icons, theme
from rulesets.sidereal.content import art, goods
from rulesets.sidereal.content.cards import Card
from rulesets.sidereal.content.pack import SiderealPack
from rulesets.sidereal.display import cubes, tiles
from rulesets.sidereal.display.cubes import Recipe

_ART, _TALLEST_ART = 110, 100


def face(pack: SiderealPack, sheet: CardSheet) -> blocks.CardFace:
    if sheet.deck == "factions":
        start = cubes.purse(pack.faction[sheet.name].goods, _ART, 13)
        ref = Ref("faction", sheet.name)
        return blocks.CardFace(
            sheet.name,
            sheet.kind,
            _sentence(sheet),
            colour=theme.GOLD,
            icon=icons.PENNANT,
            art=_if_small(start),
            ref=ref,
        )
    if sheet.deck == "research":
        team = pack.team[sheet.name]
        prize = draw.row([cubes.arrow(purple=True), cubes.counted(goods.VP, team.vp, cubes.LARGE)], 3)
        picture = draw.column([tiles.costs(team.costs, _ART), prize], 3, "centre")
        ref = Ref("team", sheet.name)
        return blocks.CardFace(
            sheet.name, sheet.kind, _sentence(sheet), colour=art.PURPLE, icon=art.FLASK, art=_if_small(picture), ref=ref
        )
    return _card(pack.titled[sheet.name], sheet)


def _card(card: Card, sheet: CardSheet) -> blocks.CardFace:
    recipes = [replace(recipe, consumes=(), powers=()) for recipe in Recipe.printed(card)]
    picture = cubes.conversions(recipes, _ART, cubes.LARGE)
    kind, icon, colour = sheet.kind, icons.GEAR, art.PURPLE if card.purple else "#74B3FF"
    if card.terrain:
        picture = draw.column([cubes.planet(card.terrain, 17, ringed=card.ring), picture], 5, "centre")
        icon, colour = icons.PLANET, theme.tint("#FFFFFF", 0.2, art.TERRAIN_COLOURS[card.terrain[0]])
    elif card.deck != "faction":
        kind = card.deck
    note = "Stand-in" if card.stand_in else ""
    return blocks.CardFace(
        card.title,
        kind,
        _sentence(sheet),
        colour=colour,
        icon=icon,
        art=_if_small(picture),
        note=note,
        ref=Ref("card", card.name),
    )


def _if_small(picture: draw.Part) -> draw.Part | None:
    """The text says it all anyway."""
    return picture if 0 < picture.height <= _TALLEST_ART else None


def _sentence(sheet: CardSheet) -> str:
    return sheet.text[:1].upper() + sheet.text[1:]
