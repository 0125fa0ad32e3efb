"""The pictures of setup: the factions to choose among, and a starting colony."""

from rulesets.kernel import Move, Ref, Seat, draw, read, theme
from rulesets.sidereal.content.effects import Quirk, Trait
from rulesets.sidereal.content.pack import Faction
from rulesets.sidereal.display import cubes, pages, tiles
from rulesets.sidereal.display.pages import Page, Tile
from rulesets.sidereal.phases.setup import PickColony
from rulesets.sidereal.rules.production import total
from rulesets.sidereal.state import Sidereal

_LABEL = 34


def choosing(game: Sidereal, draft: Move | None) -> Page:
    """The factions of one species lie side by side."""
    ranked = read.optional_several(draft.values, "factions") if draft else []
    species = list(dict.fromkeys(faction.species for faction in game.pack.factions))
    factions = sorted(game.pack.factions, key=lambda faction: species.index(faction.species))
    faces = [_tile(game, faction, ranked) for faction in factions]
    subtitle = "With what their starting converters need and make" if game.full else "One of each species can play"
    alt = pages.described("The factions, with what each starts with.", [faction.name for faction in factions])
    return Page("Factions", subtitle, pages.grid("", faces, 2), alt, corner=draw.draft_chip() if ranked else None)


def picking(game: Sidereal, seat: Seat, turn: PickColony, draft: Move | None) -> Page:
    chosen = read.optional_choice(draft.values, "card") if draft else None
    cards = [game.pack.card[name] for name in turn.cards]
    faces = [
        Tile(
            tiles.printed(card, pages.inside(3)),
            Ref("card", card.name),
            outline=theme.AVAILABLE if card.name == chosen else None,
        )
        for card in cards
    ]
    alt = pages.described("The colonies to start with.", [f"{card.name}: {card.text()}" for card in cards])
    return Page(
        "Your starting colony", pages.byline(game, seat), pages.grid("Pick one", faces, 3, cubes.once_key()), alt
    )


def _tile(game: Sidereal, faction: Faction, ranked: list[str]) -> Tile:
    width = pages.inside(2)
    place = draw.badge(str(ranked.index(faction.name) + 1), 8, theme.AVAILABLE) if faction.name in ranked else None
    name = draw.spread(tiles.title(faction.name, width - 20 if place else width), place or draw.space(), width, "top")
    support = "No colony limit" if faction.support >= 99 else f"Support {faction.support}"
    ties = "wins all ties" if faction.tie_breaker >= 99 else f"tie-breaker {faction.tie_breaker:.3g}"
    traits = "; ".join(trait for trait in faction.traits if trait is not Trait.TWO_GREENS)
    idea = faction.idea or traits[:1].upper() + traits[1:]
    lines = [name, cubes.words(idea, width, theme.GOLD, 10.5), _difficulty(faction)]
    lines.append(cubes.words(f"{support} · {ties}", width, size=10.5, weight=400))
    if game.full:
        lines += [_labelled(label, held, width) for label, held in _economy(game, faction).items() if held]
    if faction.manual and game.full:
        lines.append(cubes.words("Has an ability to record by hand", width, size=10.5, weight=400))
    return Tile(draw.column(lines, 2), Ref("faction", faction.name), outline=theme.AVAILABLE if place else None)


def _difficulty(faction: Faction) -> draw.Part:
    if not faction.difficulty:
        return draw.space()
    bar = draw.bar([(faction.difficulty, theme.GOLD), (7 - faction.difficulty, theme.LINE)], 7, 56, 7)
    return draw.row([draw.text(f"Difficulty {faction.difficulty} of 7", 10.5, theme.QUIET, 600), bar], 5)


def _economy(game: Sidereal, faction: Faction) -> dict[str, cubes.Goods]:
    own = [card for card in game.pack.cards_of[faction.name] if card.deck == "faction" and card.is_white]
    at_the_start = [
        card for card in own if not card.build_price and card.die is None and Quirk.INTEREST not in card.quirks
    ]
    ways = [slot[0] for card in at_the_start for slot in card.faces[0].slots]
    start = dict(faction.goods)
    if Trait.TWO_GREENS in faction.traits and game.options.live_bidding:
        start["g"] = 2
    return {
        "Starts": start,
        "Needs": total(way.inputs for way in ways),
        "Makes": total(pile for way in ways for pile in (way.outputs, way.donations)),
    }


def _labelled(label: str, held: cubes.Goods, width: float) -> draw.Part:
    amounts = cubes.heap(held, width - _LABEL, 13)
    return draw.row([draw.text(label, 10.5, theme.QUIET, 600, width=_LABEL), amounts])
