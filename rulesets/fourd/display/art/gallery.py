"""Which picture a card gets: by a word of its name, or else by its first effect, or else by its kind."""

import zlib
from functools import lru_cache

from rulesets.fourd.content.effects import Instant, Lasting
from rulesets.fourd.content.pack import Card, Kind, Species
from rulesets.fourd.display.art import motifs
from rulesets.fourd.display.art.creatures import creature
from rulesets.fourd.display.art.motifs import Motif
from rulesets.fourd.display.art.pen import Pen
from rulesets.fourd.display.art.worlds import globe, world
from rulesets.kernel import draw

_WIDTH, _HEIGHT = 110, 62
_MIDDLE = 30
_STARS = 12

_ACCENTS = {
    Kind.TECHNOLOGY: ("#74B3FF", "#6FD6E0", "#A59BFF"),
    Kind.EVENT: ("#F2C75C", "#F5A95C"),
    Kind.ESPIONAGE: ("#E58AD0", "#C58AF0", "#F08AA8"),
}
_BY_WORD: dict[Motif, tuple[str, ...]] = {
    motifs.fleet: ("yards", "fleet", "navy", "convoy", "command", "privateer"),
    motifs.cannon: ("drivers", "cannon", "gun", "doomsday", "arms"),
    motifs.harnessed_star: ("dyson", "fusion", "solar", "sun"),
    motifs.flask: ("serum", "vat", "gene", "plague", "virus"),
    motifs.mines: ("minefield", "mines"),
    motifs.chest: ("treasure", "loot", "hooks"),
    motifs.sprout: ("harvest", "farm", "garden"),
    motifs.crash: ("crash", "slump"),
    motifs.uprising: ("mutiny", "strike", "riot"),
    motifs.mask: ("double", "smear", "impostor"),
    motifs.deeds: ("bonds", "patent", "treaty"),
    motifs.radar: ("sensor", "scanner"),
}
_BY_EFFECT: dict[Motif, tuple[Lasting | Instant, ...]] = {
    motifs.factory: (Lasting.INCOME, Lasting.PEACE_INCOME, Lasting.WAR_INCOME),
    motifs.pods: (Lasting.ATTACK,),
    motifs.dome: (Lasting.FORTIFY,),
    motifs.fleet: (Lasting.ASSIST,),
    motifs.sprout: (Lasting.COLONIZE, Instant.GAIN_PER_PLANET),
    motifs.crystals: (Lasting.RESEARCH,),
    motifs.hoods: (Lasting.SPYCRAFT,),
    motifs.radar: (Lasting.COUNTERSPY, Instant.PURGE),
    motifs.gavel: (Lasting.REBATE,),
    motifs.hourglass: (Lasting.UNDERDOG,),
    motifs.bubbles: (Lasting.BROKER,),
    motifs.megaphone: (Lasting.LOBBY, Lasting.VP_AT_WAR),
    motifs.chest: (Lasting.PLUNDER, Instant.GAIN_IF_POOREST),
    motifs.mines: (Lasting.SALVAGE,),
    motifs.star_chart: (Lasting.VP_PER_PLANETS,),
    motifs.atom: (Lasting.VP_PER_TECHS, Instant.GAIN_PER_TECH),
    motifs.monument: (Lasting.VP_PER_RESOURCES,),
    motifs.dove: (Lasting.VP_AT_PEACE, Instant.AMNESTY),
    motifs.coins: (Lasting.VP_PER_CASH, Instant.GAIN, Instant.GAIN_AT_PEACE, Instant.GAIN_AT_WAR, Instant.OTHERS_GAIN),
    motifs.crash: (Instant.OTHERS_LOSE, Instant.LOSE),
    motifs.fireworks: (Instant.FAME,),
    motifs.rocket: (Instant.SURVEY,),
    motifs.bulb: (Instant.GRANT,),
    motifs.rings: (Instant.ARMISTICE,),
    motifs.vault: (Instant.STEAL,),
    motifs.broken_gear: (Instant.SABOTAGE,),
    motifs.uprising: (Instant.REVOLT,),
}
_BY_HARM: dict[Lasting, Motif] = {
    Lasting.FORTIFY: motifs.broken_shield,
    Lasting.INCOME: motifs.crash,
    Lasting.REBATE: motifs.gavel,
    Lasting.ATTACK: motifs.mask,
}


@lru_cache(512)
def art_of(source: Card | Species, scale: float = 1) -> draw.Part:
    pen = Pen(complex(_WIDTH / 2, _MIDDLE) * scale, scale)
    seed = _seed(source)
    if scale >= 1:
        _stars(pen, seed)
    if isinstance(source, Species):
        creature(pen, f"{source.name} {source.flavour}".casefold(), seed)
    elif source.kind is Kind.PLANET:
        world(pen, source, seed)
    else:
        accents = _ACCENTS[source.kind]
        motif_of(source)(pen, accents[seed % len(accents)])
    return draw.Part(pen.shapes, _WIDTH * scale, _HEIGHT * scale)


@lru_cache(512)
def globe_of(planet: Card, radius: float) -> draw.Part:
    pen = Pen(complex(radius, radius), radius / 28)
    globe(pen, planet, _seed(planet))
    return draw.Part(pen.shapes, 2 * radius, 2 * radius)


def motif_of(card: Card) -> Motif:
    words = card.name.casefold().split()
    for motif, cues in _BY_WORD.items():
        if any(cue in words for cue in cues):
            return motif
    if card.lasting and card.lasting[0].amount < 0:
        return _BY_HARM.get(card.lasting[0].kind, motifs.papers)
    effects = [effect.kind for effect in card.lasting] + [effect.kind for effect in card.instant]
    for motif, kinds in _BY_EFFECT.items():
        if effects and effects[0] in kinds:
            return motif
    if card.kind is Kind.ESPIONAGE:
        return motifs.papers if card.vp else motifs.hoods
    if card.military:
        return motifs.lances
    return motifs.monument if card.vp else motifs.atom


def _seed(source: Card | Species) -> int:
    return zlib.crc32(source.name.encode())


def _stars(pen: Pen, seed: int) -> None:
    specks = []
    for star in range(_STARS):
        place = zlib.crc32(bytes([star]), seed) * (star + 1)
        x, y = place % 113 - 56, place // 113 % 59 - 26
        specks.append(f"M{x} {y}L{x + 0.6} {y + 0.6}L{x} {y + 1.2}L{x - 0.6} {y + 0.6}Z")
    pen.fill("".join(specks), "#7683A8")
