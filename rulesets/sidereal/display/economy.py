"""The pictures of the economy phase: discarding colonies, and running converters."""

from collections import Counter

from rulesets.kernel import Move, Seat, draw, read, theme
from rulesets.sidereal.content import goods
from rulesets.sidereal.display import converters, cubes, pages, workshop
from rulesets.sidereal.display.pages import Page
from rulesets.sidereal.phases.economy import batch_for
from rulesets.sidereal.rules.production import Works
from rulesets.sidereal.state import Sidereal

_LABEL = 74


def running(game: Sidereal, seat: Seat, draft: Move | None) -> Page:
    """With no draft, it shows running all that can be."""
    works = Works(game, seat)
    batch = batch_for(works, draft)
    held, outcome = Counter(works.player.goods), works.in_the_economy(batch)
    cost, made, donated = outcome.paid, outcome.made, outcome.all_donations
    room = draw.INNER - _LABEL
    outputs = cubes.purse(made, room) if made or not donated else draw.space()
    gifts = cubes.donation(cubes.purse(donated, room - 6)) if donated else draw.space()
    rows = {"You hold": cubes.purse(held, room), "You pay": cubes.purse(outcome.all_paid, room)}
    rows["You make"] = draw.flow([outputs, gifts], room)
    if works.fleet:
        rows["Fleet"] = cubes.words(f"{works.fleet_needed(batch)} of {works.fleet} support", room, theme.TEXT, 12)
    if short := goods.missing(held, cost):
        rows["Too much"] = converters.need(short, room)
    elif objection := works.objection(batch):
        rows["Too much"] = cubes.words(objection, room, theme.TROUBLE, 12)
    else:
        rows["You end with"] = cubes.purse(held - cost + made - Counter({goods.VP: made[goods.VP]}), room)
    ledger = [
        draw.row([draw.text(label, 12, theme.QUIET, 600, width=_LABEL), draw.space(0, 21), part])
        for label, part in rows.items()
    ]
    parts = pages.panels("If you run all you can" if draft is None else "", ledger)
    parts += converters.table("Your converters", converters.entries(game, seat, batch) + converters.income(game, seat))
    alt = f"Your converters. Those marked take {goods.shown(cost)}, and you would make {goods.shown(made + donated)}."
    corner = draw.draft_chip() if draft else None
    return Page(f"Economy · {pages.stage(game)}", pages.byline(game, seat), parts, alt, corner=corner)


def planning(game: Sidereal, seat: Seat, draft: Move) -> Page:
    order = read.optional_several(draft.values, "cards")
    listed = []
    for run in converters.one_way_each(Works(game, seat)):
        card = run.holding.card
        place = draw.badge(str(order.index(card) + 1), 8, theme.AVAILABLE) if card in order else None
        listed.append(converters.entry(game, run, place))
    parts = [workshop.holdings(game, seat), *converters.table("Your converters", listed)]
    alt = pages.described("Your converters, numbered in the order of your plan.", order)
    return Page("Converter plan", pages.byline(game, seat), parts, alt, corner=draw.draft_chip())


def shedding(game: Sidereal, seat: Seat, draft: Move | None) -> Page:
    lost = read.optional_several(draft.values, "colonies") if draft else []
    support = game.support(seat)
    used = game.support_used(seat) - sum(game.card(game.held(seat, number)).support_needed for number in lost)
    over = max(0, used - support)
    verdict = draw.text(f"{over} over", 23, theme.TROUBLE, 900) if over else converters.ready("Within your support")
    amounts = [(used - over, theme.GOOD), (over, theme.TROUBLE), (support - used, theme.LINE)]
    body = draw.column(
        [
            draw.spread(draw.text(f"You keep {used}, and can support {support}", 13, weight=600), verdict, draw.INNER),
            draw.bar(amounts, max(used, support), draw.INNER),
        ],
        4,
    )
    parts = [draw.panel("Colony support", body), *workshop.colony_tiles(game, seat, lost, "Discard")]
    facts = [f"{colony.card}: {game.face(colony).text}" for colony in game.colonies(seat)]
    alt = pages.described(f"The colonies that you keep need {used} support, and you have {support}.", facts)
    return Page("Discard colonies", pages.byline(game, seat), parts, alt, corner=draw.draft_chip() if lost else None)
