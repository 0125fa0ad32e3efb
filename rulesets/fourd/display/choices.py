"""Choosing among cards: a species, a card of the row, a card to activate, or the target of an effect."""

from collections.abc import Sequence
from dataclasses import replace

from rulesets.fourd.content.pack import Kind
from rulesets.fourd.display.empires import headline, in_brief, in_order, purse
from rulesets.fourd.display.faces import held_face, priced_face, printed_face, species_face
from rulesets.fourd.display.standings import seat_ref, standings
from rulesets.fourd.display.tiles import WIDE, cards, figures_key, page, tile, tiles
from rulesets.fourd.display.wording import some_of, stage
from rulesets.fourd.phases.develop import eligible_victims, price
from rulesets.fourd.rules.instants import Happen
from rulesets.fourd.state import FourD
from rulesets.kernel import Scene, Seat, blocks, draw, icons, theme, who


def species_on_offer(game: FourD, ranking: Sequence[str]) -> Scene:
    taken = {empire.species for empire in game.empires}
    free = [species for species in game.pack.species if species.name not in taken]
    faces = _marked([species_face(game.pack, species) for species in free], ranking)
    listing = draw.column([tile(game.pack, face, WIDE) for face in faces], 4)
    parts = [listing if listing.height <= 1000 else tiles(game.pack, faces, 1000), _species_key()]
    alt = f"The species on offer: {some_of([species.name for species in free])}."
    return page(
        "Choose a species", "Each starts with its own planets and cash", parts, alt, corner=_draft_mark(ranking)
    )


def disputed_species(game: FourD, name: str) -> Scene:
    species = game.pack.species_by_name[name]
    claimants = game.claims.get(name, [])
    faces = [species_face(game.pack, species), *(printed_face(game.pack, planet) for planet in species.planets)]
    alt = f"{name}, wanted by {some_of([who(seat) for seat in claimants])}, and its planets."
    wanted = f"Wanted by {some_of([icons.named(seat) for seat in claimants])}"
    return page(name, wanted, [cards(game.pack, faces, 600), figures_key()], alt)


def row(game: FourD, reader: Seat | None, task: str, chosen: Sequence[str] = (), bid: int | None = None) -> Scene:
    faces = _marked([priced_face(game, reader, card) for card in game.row], chosen)
    more = [(draw.badge("$", 7, theme.GOLD), "To activate, later")]
    if reader is not None and any(game.card(card).kind is Kind.TECHNOLOGY for card in game.row):
        more.append((draw.stamp(icons.TICK, 12), "Yours: $1 off"))
    parts = [_draft_line(chosen, bid), cards(game.pack, faces, 900), figures_key(*more), _purses(game)]
    alt = f"The Discovery row in round {game.round}: {some_of(game.row)}."
    words = [face.line() for face in faces]
    return page("Discovery row", stage(game, task), parts, alt, corner=purse(game, reader), words=words)


def shopping_list(game: FourD, seat: Seat, chosen: Sequence[str]) -> list[Scene]:
    names = [holding.card for holding in game.held(seat, active=False)]
    names += [card for card in game.row if game.card(card).kind is not Kind.EVENT]
    if not names:
        return []
    faces = [
        replace(priced_face(game, seat, card), note="In the row" if card in game.row else "Yours") for card in names
    ]
    parts = [_draft_line(chosen), cards(game.pack, _marked(faces, chosen), 900), figures_key()]
    alt = f"Cards that you could activate: {some_of(names)}."
    return [page("Shopping list", stage(game, "at today's prices"), parts, alt, corner=purse(game, seat))]


def activation(game: FourD, seat: Seat, chosen: str | None, victim: Seat | None) -> Scene:
    money = game.empires[seat].money
    faces = []
    for holding in in_order(game, seat, active=False):
        cost = price(game, seat, holding.card, victim if holding.card == chosen else None).cost
        face = replace(priced_face(game, seat, holding.card), cost=f"${cost}", note=f"Leaves you ${money - cost}")
        if cost > money:
            face = replace(face, dimmed=True, note=f"${cost - money} short")
        elif game.card(holding.card).kind is Kind.ESPIONAGE and not eligible_victims(game, seat, holding.card):
            face = replace(face, dimmed=True, note="Nobody to play it on")
        faces.append(replace(face, lit=holding.card == chosen))
    parts = [_draft_line([chosen] if chosen else [])]
    if chosen and game.card(chosen).kind is Kind.ESPIONAGE:
        costs = {
            rival: f"Costs ${price(game, seat, chosen, rival).cost}" for rival in eligible_victims(game, seat, chosen)
        }
        parts += [cards(game.pack, [face for face in faces if face.lit], 400)]
        parts += [standings(game, lit=[] if victim is None else [victim], notes=costs)]
    else:
        parts += [cards(game.pack, faces, 760), figures_key((draw.stamp(icons.TICK, 12), "Yours: $1 off"))]
    alt = f"You have ${money}. Your inactive cards: {some_of([f'{face.name} for {face.cost}' for face in faces])}."
    return page("Activate cards", stage(game, "every $3 kept is 1 point"), parts, alt, corner=purse(game, seat))


def targets(game: FourD, effect: Happen, chosen: str | None) -> Scene:
    options = effect.choices(game) or []
    source = tiles(game.pack, [replace(printed_face(game.pack, effect.card), cost="")], 300)
    owners = {holding.card: seat for seat in game.seats for holding in game.held(seat)}
    parts = [_draft_line([chosen] if chosen else []), source]
    if any(option.ref and option.ref.kind == "seat" for option in options):
        rivals = [int(option.value) for option in options]
        parts += in_brief(game, rivals if chosen is None else [int(chosen)])
    elif options:
        owner = owners[options[0].value]
        faces = [held_face(game, owner, game.holding(owner, option.value)) for option in options]
        parts += [
            draw.panel("", headline(game, owner)),
            cards(game.pack, _marked(faces, [chosen or ""]), 640),
            figures_key(),
        ]
    alt = f"{effect.card} can affect one of these: {some_of([option.label for option in options])}."
    return page("Choose a target", stage(game), parts, alt)


def _marked(faces: Sequence[blocks.CardFace], chosen: Sequence[str]) -> list[blocks.CardFace]:
    """Chosen cards are lit, and numbered if there are several."""
    places = {name: str(place) if len(chosen) > 1 else "" for place, name in enumerate(chosen, 1)}
    return [replace(face, lit=True, number=places[face.name]) if face.name in places else face for face in faces]


def _draft_mark(chosen: Sequence[str]) -> draw.Part:
    return draw.draft_chip() if chosen else draw.space()


def _draft_line(chosen: Sequence[str], bid: int | None = None) -> draw.Part:
    if not chosen and bid is None:
        return draw.space()
    words = draw.space() if bid is None else draw.text(f"You bid ${bid}", 14, theme.AVAILABLE, 700)
    return draw.slot(draw.row([draw.draft_chip(), words], 8), draw.INNER, align="left")


def _species_key() -> draw.Part:
    planets = draw.stamp(icons.PLANET, 11, theme.GOOD)
    return draw.legend(
        [
            (draw.badge("$", 7, theme.GOLD), "Starting cash"),
            (planets, "Planets"),
            (draw.stamp(icons.COIN, 12), "Their income"),
        ]
    )


def _purses(game: FourD) -> draw.Part:
    """Nobody can bid more than they hold, and picks go round the table from the winner."""
    across = 4 if len(game.ring) in (4, 7, 8) else 3
    width = draw.INNER / across
    purses = []
    for seat in game.order:
        cash = draw.text(f"${game.empires[seat].money}", 13, theme.GOLD, 700)
        name = draw.text(icons.named(seat), 12, weight=700, width=width - cash.width - 8)
        purses.append(draw.slot(draw.row([cash, name], 4), width, align="left").standing_for(seat_ref(seat)))
    return draw.panel("Cash, in order round the table", draw.flow(purses, draw.INNER, (0, 3)))
