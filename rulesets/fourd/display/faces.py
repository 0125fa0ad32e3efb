"""The faces of cards and species: as printed, as priced for a reader, and as they lie in front of a player."""

from dataclasses import replace

from rulesets.fourd.content.effects import Lasting
from rulesets.fourd.content.pack import TARGETS, Card, FourDPack, Kind, Species
from rulesets.fourd.content.signs import DEFENSE, KIND_COLOURS, KIND_SIGNS, MILITARY, card_ref, sign_of, species_ref
from rulesets.fourd.display.art.gallery import art_of
from rulesets.fourd.display.wording import MOST_RESOURCES, number, resource_tag, sentence, shortened, signed
from rulesets.fourd.phases.develop import price
from rulesets.fourd.rules.instants import GAINS, times_paid
from rulesets.fourd.state import FourD, Holding
from rulesets.kernel import Icon, Seat, blocks, counted, icons, theme

SPECIES_COLOUR = "#B9A4FF"
LACKING = "#8592AD"
"""For a resource that the reader does not have."""

_POINTS_WHEN_ACTIVE = {Kind.PLANET: 2, Kind.TECHNOLOGY: 1}
_LONGEST_RULES = 320
_LONGEST_FLAVOUR = 64


def printed_face(pack: FourDPack, name: str) -> blocks.CardFace:
    card = pack.by_id[name]
    homeworld = card.deck == "homeworld"
    return blocks.CardFace(
        name,
        "Homeworld" if homeworld else card.kind.capitalize(),
        shortened(_rules(card), _LONGEST_RULES),
        colour=KIND_COLOURS[card.kind],
        icon=sign_of(card),
        art=art_of(card),
        cost=f"${card.cost}" if card.kind is not Kind.EVENT and card.deck == "discovery" else "",
        tags=[(resource_tag(resource), theme.TEXT) for resource in card.resources[:MOST_RESOURCES]],
        flavour=shortened(card.flavour, _LONGEST_FLAVOUR),
        figures=_figures(card, card.defense),
        ref=card_ref(name),
    )


def priced_face(game: FourD, reader: Seat | None, name: str) -> blocks.CardFace:
    """What the card would cost the reader to activate now, or what an Event would pay."""
    card, face = game.card(name), printed_face(game.pack, name)
    if reader is None:
        return face
    if card.kind is Kind.EVENT:
        gains = [effect for effect in card.instant if effect.kind in GAINS]
        paid = sum(effect.amount * times_paid(game, reader, effect.kind) for effect in gains)
        return replace(face, note=f"${paid} for you now") if gains else face
    cost = price(game, reader, name).cost
    face = replace(face, cost=f"${cost}", usual_cost=f"${card.cost}" if cost != card.cost else "")
    if card.kind is not Kind.TECHNOLOGY:
        return face
    usable = game.resources(reader)
    tags = [
        (f"{icons.TICK.inline()} {shortened(resource, 14)}", theme.TEXT)
        if resource in usable
        else (resource_tag(resource), LACKING)
        for resource in card.resources[:MOST_RESOURCES]
    ]
    return replace(face, tags=tags)


def held_face(game: FourD, owner: Seat, holding: Holding, reader: Seat | None = None) -> blocks.CardFace:
    """An inactive card is priced for the `reader`, who by default is its owner."""
    card = game.card(holding.card)
    if holding.active:
        face = replace(printed_face(game.pack, holding.card), cost="")
        if card.kind is Kind.TECHNOLOGY:
            face = replace(face, tags=())
        if card.kind is Kind.ESPIONAGE:
            lapses = holding.last_round is not None and holding.last_round < game.options.rounds
            until = f"until round {holding.last_round} ends" if lapses else "for good"
            face = replace(face, text=shortened(sentence("; ".join(_lasting(card))), _LONGEST_RULES), flavour="")
            face = replace(face, tags=[(f"Harms its holder {until}", theme.TROUBLE)])
    else:
        face = priced_face(game, owner if reader is None else reader, holding.card)
        face = replace(face, tags=[*face.tags, ("Inactive", theme.QUIET)])
    return replace(face, figures=_figures(card, game.defense(owner, holding.card)))


def species_face(pack: FourDPack, species: Species) -> blocks.CardFace:
    planets = [pack.by_id[planet] for planet in species.planets]
    resources = list(dict.fromkeys(resource for planet in planets for resource in planet.resources))
    income = sum(planet.income for planet in planets)
    return blocks.CardFace(
        species.name,
        "Species",
        shortened(sentence("; ".join(species.benefits())), _LONGEST_RULES),
        colour=SPECIES_COLOUR,
        icon=icons.PENNANT,
        art=art_of(species),
        cost=f"${species.money}",
        tags=[(resource_tag(resource), theme.TEXT) for resource in resources[:MOST_RESOURCES]],
        flavour=shortened(species.flavour, _LONGEST_FLAVOUR),
        figures=[
            blocks.Figure("Planets", str(len(planets)), KIND_SIGNS[Kind.PLANET]),
            blocks.Figure("Planets' income", signed(income), icons.COIN),
        ],
        ref=species_ref(species.name),
    )


def _lasting(card: Card) -> list[str]:
    """Plain income is left to the card's figures."""
    return [effect.wording() for effect in card.lasting if effect.kind is not Lasting.INCOME]


def _rules(card: Card) -> str:
    if card.kind is Kind.EVENT:
        return " ".join(sentence(effect.wording()) for effect in card.instant)
    if card.kind is not Kind.ESPIONAGE:
        once = [f"when activated, {effect.wording()}" for effect in card.instant]
        return " ".join(map(sentence, _lasting(card) + once))
    terms = [effect.wording("the victim") for effect in card.instant]
    if card.benefits():
        span = f" for {counted(card.rounds, 'round')}" if card.rounds else ""
        terms.append(f"victim{span}: {', '.join(card.benefits())}")
    return " ".join(sentence(term) for term in (*terms, TARGETS[card.target]) if term)


def _figures(card: Card, defense: int) -> list[blocks.Figure | None]:
    def bonus(label: str, amount: int, icon: Icon) -> blocks.Figure | None:
        return blocks.Figure(label, signed(amount), icon) if amount else None

    income = card.income + sum(effect.amount for effect in card.lasting if effect.kind is Lasting.INCOME)
    points = _POINTS_WHEN_ACTIVE.get(card.kind, 0) + card.vp
    return [
        bonus("Income", income, icons.COIN),
        bonus("Military", card.military, MILITARY),
        blocks.Figure("Defense", str(defense), DEFENSE) if card.kind is Kind.PLANET else None,
        blocks.Figure("Points", number(points), icons.CUP) if points else None,
    ]
