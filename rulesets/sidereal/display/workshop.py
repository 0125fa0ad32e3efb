"""The pictures for what a player does alone in trade: inventing, upgrading, building and using purple cards."""

from collections import Counter

from rulesets.kernel import Move, Option, Ref, Seat, Values, draw, read, theme
from rulesets.sidereal.content import goods
from rulesets.sidereal.display import converters, cubes, pages, tiles
from rulesets.sidereal.display.pages import Page, Tile
from rulesets.sidereal.phases.workshop import jobs_of
from rulesets.sidereal.rules import research
from rulesets.sidereal.state import Sidereal

TITLES = {"upgrade": "Upgrades", "build": "To build", "use": "Purple cards"}
_MOST_OUT_OF_REACH = 4


def holdings(game: Sidereal, seat: Seat, cost: cubes.Goods | None = None, title: str = "You hold") -> draw.Part:
    """What a player can spend, and what a cost would leave of it."""
    player = game.players[seat]
    rows = [cubes.purse(player.goods, draw.INNER)]
    if player.donations:
        gifts = cubes.donation(cubes.purse(player.donations, draw.INNER - 100))
        rows.append(draw.row([gifts, pages.note("to give away", cubes.DONATION)], 6))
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
    options = jobs_of(game, seat, draft.action)
    if chosen:
        options = [option for option in options if option.value == chosen]
        parts = _chosen(_Job(game, seat, draft.action, options[0]), draft.values)
    else:
        out_of_reach = [option for option in options if option.barred]
        options = [option for option in options if not option.barred] + out_of_reach[:_MOST_OUT_OF_REACH]
        faces = [_Job(game, seat, draft.action, option).tile(2) for option in options]
        parts = [holdings(game, seat), *pages.grid("", faces, 2)]
    alt = pages.described(f"{TITLES[draft.action]}.", [f"{option.label}: {option.detail}" for option in options])
    return Page(
        TITLES[draft.action], pages.byline(game, seat), parts, alt, corner=draw.draft_chip() if chosen else None
    )


def _chosen(job: "_Job", values: Values) -> list[draw.Part]:
    game, seat = job.game, job.seat
    technology = read.optional_choice(values, "tech")
    colours = read.several(values, "colours") if "colours" in values else []
    paid = None if technology else goods.payment(game.players[seat].goods, job.cost, colours)
    parts = [holdings(game, seat, paid), *pages.grid("", [job.tile(1, lit=True)], 1)]
    parts += pages.grid("Technologies", job.technology_tiles(technology), 2)
    if job.involves_colonies and not technology:
        consumed = read.several(values, "colonies") if "colonies" in values else []
        parts += colony_tiles(game, seat, consumed, "Used up", read.optional_choice(values, "target"))
    return parts


def job_tiles(game: Sidereal, seat: Seat, action: str) -> list[draw.Part]:
    jobs = sorted(jobs_of(game, seat, action), key=lambda job: bool(job.barred))
    return pages.grid(TITLES[action], [_Job(game, seat, action, job).tile(2) for job in jobs], 2)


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


class _Job:
    """One option of `upgrade`, `build` or `use`, which is a card in play or a card of the pack."""

    def __init__(self, game: Sidereal, seat: Seat, action: str, option: Option) -> None:
        self.game, self.seat, self.action, self.option = game, seat, action, option
        self.holding = next((holding for holding in game.players[seat].cards if holding.ref == option.ref), None)
        self.card = card = game.card(self.holding) if self.holding else game.pack.card[option.value]
        inputs = card.face(self.holding is not None and self.holding.upgraded).inputs
        self.cost = {"upgrade": card.upgrade, "build": card.cost, "use": inputs}[action]
        colonies = {
            "upgrade": card.upgrade_colonies,
            "build": card.consumes,
            "use": card.run_consumes + card.run_powers,
        }
        self.involves_colonies = bool(colonies[action])

    def tile(self, across: int, *, lit: bool = False) -> Tile:
        width = pages.inside(across)
        if self.holding:
            body = tiles.held(self.game, self.holding, width, detailed=self.action == "upgrade")
        else:
            body = tiles.printed(self.card, width, detailed=False)
        price = draw.space()
        if self.action == "build":
            price = tiles.price("Build for", self.card.cost, self.card.consumes, width)
        foot = draw.slot(self._status(width), width, align="right")
        ref = self.holding.ref if self.holding else Ref("card", self.card.name)
        return Tile(tiles.ruled([body, price], width), ref, foot=foot, outline=theme.AVAILABLE if lit else None)

    def technology_tiles(self, chosen: str | None) -> list[Tile]:
        """The technologies that could be used up to upgrade it."""
        faces = []
        for holding in self.game.players[self.seat].cards:
            if self.action == "upgrade" and holding.card in self.card.upgrade_techs and holding.lender is None:
                body = tiles.held(self.game, holding, pages.inside(2))
                if str(holding.id) == chosen:
                    foot = draw.chip("Used up", theme.GROUND, theme.TROUBLE)
                    faces.append(Tile(body, holding.ref, foot=foot, outline=theme.TROUBLE))
                else:
                    faces.append(Tile(body, holding.ref, foot=pages.note("Could be used up")))
        return faces

    def _status(self, width: float) -> draw.Part:
        if not self.option.barred:
            return converters.ready()
        if short := goods.missing(self.game.players[self.seat].goods, self.cost):
            return converters.need(short, width)
        return draw.text("Need a colony" if self.involves_colonies else "Need a technology", 12, theme.TROUBLE, 700)
