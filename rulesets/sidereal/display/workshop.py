"""The pictures for what a player does alone in trade: inventing, upgrading, building and using purple cards."""

from collections import Counter

from rulesets.kernel import Move, Ref, Seat, Values, draw, read, theme
from rulesets.sidereal.content import goods
from rulesets.sidereal.content.effects import DIE_STEPS, ON_A_COLONY, Power
from rulesets.sidereal.content.formulas import Price
from rulesets.sidereal.display import converters, cubes, pages, tiles
from rulesets.sidereal.display.pages import Page, Tile
from rulesets.sidereal.phases.workshop import price_chosen
from rulesets.sidereal.rules import jobs, research
from rulesets.sidereal.rules.factions import caylion
from rulesets.sidereal.rules.jobs import Job
from rulesets.sidereal.state import Holding, Sidereal

TITLES = {"upgrade": "Upgrades", "build": "To build", "use": "Purple cards"}
_MOST_OUT_OF_REACH = 4


def holdings(game: Sidereal, seat: Seat, cost: cubes.Goods | None = None, title: str = "You hold") -> draw.Part:
    """What a player can spend, and what a cost would leave of it."""
    player = game.players[seat]
    rows = [cubes.purse(player.goods, draw.INNER)]
    for pile in filter(None, (player.donations, *player.parcels)):
        gifts = cubes.donation(cubes.purse(pile, draw.INNER - 100))
        rows.append(
            draw.row(
                [gifts, pages.note("to give away" if pile is player.donations else "to one player", cubes.DONATION)], 6
            )
        )
    if cost and (paid := goods.payment(player.goods, cost)):
        rows += [draw.caption("After paying"), cubes.purse(Counter(player.goods) - paid, draw.INNER)]
    return draw.panel(title, draw.column(rows, 5))


def inventing(game: Sidereal, seat: Seat, draft: Move) -> Page:
    chosen, way = read.optional_choice(draft.values, "team"), read.optional_choice(draft.values, "cost")
    player = game.players[seat]
    costs = research.costs_for(game, seat, game.pack.team[chosen]) if chosen else []
    payable = [cost for cost in costs if goods.payment(player.goods, cost) and way in (None, goods.shown(cost))]
    parts = [holdings(game, seat, payable[0] if len(payable) == 1 else None), *tiles.team_tiles(game, seat, chosen)]
    alt = pages.described(
        "Your research teams.", [f"{team}: {research.team_text(game, seat, team)}" for team in player.teams]
    )
    return Page("Invent", pages.byline(game, seat), parts, alt, corner=draw.draft_chip() if chosen else None)


def working(game: Sidereal, seat: Seat, draft: Move) -> Page:
    """The cards that can be paid for come first. Once one is chosen it stands alone, with what it would use up."""
    chosen = read.optional_choice(draft.values, "card")
    shown = jobs.of(game, seat, draft.action)
    if chosen:
        shown = [job for job in shown if job.option.value == chosen]
        parts = _chosen(game, seat, shown[0], draft.values)
    else:
        out_of_reach = [job for job in shown if job.option.barred]
        shown = [job for job in shown if not job.option.barred] + out_of_reach[:_MOST_OUT_OF_REACH]
        parts = [holdings(game, seat), *pages.grid("", [_tile(game, seat, job, 2) for job in shown], 2)]
    alt = pages.described(f"{TITLES[draft.action]}.", [f"{job.option.label}: {job.option.detail}" for job in shown])
    return Page(
        TITLES[draft.action], pages.byline(game, seat), parts, alt, corner=draw.draft_chip() if chosen else None
    )


def _chosen(game: Sidereal, seat: Seat, job: Job, values: Values) -> list[draw.Part]:
    technology, price = read.optional_choice(values, "tech"), price_chosen(job, values)
    colours = read.optional_several(values, "colours")
    paid = goods.payment(game.players[seat].goods, price.cost, colours) if price else None
    parts = [holdings(game, seat, paid), *pages.grid("", [_tile(game, seat, job, 1, lit=True)], 1)]
    parts += pages.grid("Technologies", [_technology_tile(game, tech, technology) for tech in job.techs], 2)
    on_a_colony = {*job.powers} & {*ON_A_COLONY}
    if not technology and (on_a_colony or any(price.colonies for price in job.prices)):
        consumed = read.optional_several(values, "colonies")
        target = read.optional_choice(values, "target") if on_a_colony else None
        parts += colony_tiles(game, seat, consumed, "Used up", target)
    if {*job.powers} & {Power.SERVICE, Power.RETRO, *DIE_STEPS}:
        parts += converters.table("Your converters", converters.entries(game, seat))
    if Power.PROJECT in job.powers:
        cards = caylion.cards_of_project(game, job.card)
        parts += pages.grid(
            "Its cards", [Tile(tiles.printed(card, pages.inside(2)), Ref("card", card.name)) for card in cards], 2
        )
    return parts


def job_tiles(game: Sidereal, seat: Seat, action: str) -> list[draw.Part]:
    found = sorted(jobs.of(game, seat, action), key=lambda job: bool(job.option.barred))
    return pages.grid(TITLES[action], [_tile(game, seat, job, 2) for job in found], 2)


def colony_tiles(
    game: Sidereal, seat: Seat, lost: list[str] | None = None, fate: str = "", target: str | None = None
) -> list[draw.Part]:
    """A player's colonies. Those in `lost` are marked with their `fate`."""
    faces = []
    for colony in game.colonies(seat):
        body = tiles.held(game, colony, pages.inside(3))
        if str(colony.id) in (lost or ()):
            faces.append(
                Tile(body, colony.ref, foot=draw.chip(fate, theme.GROUND, theme.TROUBLE), outline=theme.TROUBLE)
            )
        else:
            faces.append(Tile(body, colony.ref, outline=theme.AVAILABLE if str(colony.id) == target else None))
    support = "no limit" if game.faction(seat).support >= 99 else f"{game.support_used(seat)} of {game.support(seat)}"
    over = game.support_used(seat) > game.support(seat)
    return pages.grid("Colonies", faces, 3, pages.note(f"Support: {support}", theme.TROUBLE if over else theme.QUIET))


def _tile(game: Sidereal, seat: Seat, job: Job, across: int, *, lit: bool = False) -> Tile:
    width = pages.inside(across)
    if job.holding:
        parts = [tiles.held(game, job.holding, width, detailed=job.verb == "upgrade")]
    else:
        parts = [tiles.printed(job.card, width, detailed=False)]
    if job.verb in ("build", "recruit"):
        parts.append(tiles.ways_to_pay(f"{job.verb.capitalize()} for", job.prices, job.card.build_techs, width))
    if job.verb == "recruit":
        costs = research.costs_for(game, seat, game.pack.team[job.card.name])
        parts.append(tiles.price("Invent for", Price(costs[0]), width))
    foot = draw.slot(_status(game, seat, job, width), width, align="right")
    ref = job.holding.ref if job.holding else Ref("card", job.card.name)
    return Tile(tiles.ruled(parts, width), ref, foot=foot, outline=theme.AVAILABLE if lit else None)


def _technology_tile(game: Sidereal, technology: Holding, chosen: str | None) -> Tile:
    body = tiles.held(game, technology, pages.inside(2))
    if str(technology.id) != chosen:
        return Tile(body, technology.ref, foot=pages.note("Could be used up"))
    return Tile(body, technology.ref, foot=draw.chip("Used up", theme.GROUND, theme.TROUBLE), outline=theme.TROUBLE)


def _status(game: Sidereal, seat: Seat, job: Job, width: float) -> draw.Part:
    if not job.option.barred:
        return converters.ready()
    lacks = [goods.missing(game.players[seat].goods, price.cost) for price in job.prices]
    if lacks and all(lacks):
        return converters.need(min(lacks, key=len), width)
    if not job.prices:
        return draw.text("Need a technology", 12, theme.TROUBLE, 700)
    lacks_a_colony = not job.affordable and any(price.colonies for price in job.prices)
    return draw.text("Need a colony" if lacks_a_colony else "Not now", 12, theme.TROUBLE, 700)
