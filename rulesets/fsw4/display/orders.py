"""The picture that goes with deploying and with giving orders. It follows the viewer's draft."""

from collections.abc import Iterator, Sequence

from rulesets.fsw4.content.factions import Faction
from rulesets.fsw4.display import panels, standings, tokens
from rulesets.fsw4.display.close_view import framing
from rulesets.fsw4.display.overlay import Overlay, Status
from rulesets.fsw4.display.plan import Order, Plan, scratch
from rulesets.fsw4.phases.deployment import Deploy
from rulesets.fsw4.phases.turn import QUEUE, GiveOrders
from rulesets.fsw4.rules import income
from rulesets.fsw4.rules.engagement import Engagement
from rulesets.fsw4.rules.position import Position
from rulesets.fsw4.state import Fsw4
from rulesets.kernel import OUTLOOK, Action, Amounts, Choice, Line, Move, Scene, Seat, Values, draw, listed, theme

_MOST_ORDERS = 6
_ODDS_WIDTH = 112
_MOST_PAIRS = 400
"""Odds that the player has not asked for are worked out only if the two forces' sizes multiply to no more."""


def orders_picture(game: Fsw4, seat: Seat, question: GiveOrders | Deploy, draft: Move | None) -> Scene:
    return _Orders(game, seat, question, draft).scene()


def _next_places(action: Action, given: Values) -> tuple[str, list[str], Values]:
    """The field that next asks for a place, its places, and the values before it.

    Units that are still to be chosen are taken to be all that can go.
    """
    fields, values = action.progress(given)
    units = next((field for field in fields if field.key == "units"), None)
    if isinstance(units, Amounts) and not values.get(units.key) and action.key != "build":
        fields, values = action.progress({**values, units.key: {unit.value: unit.limit for unit in units.offered()}})
    last = fields[-1] if fields else None
    if not isinstance(last, Choice) or values.get(last.key):
        return "", [], values
    places = [option.value for option in last.offered() if option.ref and option.ref.kind in ("area", "system")]
    return last.key, places, values


class _Orders:
    def __init__(self, game: Fsw4, seat: Seat, question: GiveOrders | Deploy, draft: Move | None) -> None:
        self.game, self.seat, self.question, self.draft = game, seat, question, draft
        self.plan = Plan.of(game, seat, question, draft)
        self.board, self.fight = self.plan.sketch.board, self.plan.fight()
        self.ask = question.ask(scratch(game, seat, game.drafts.get(seat, [])), seat)
        if isinstance(question, GiveOrders):
            self.factions = [question.faction]
        else:
            self.factions = [mine for mine in game.factions_of(seat) if (mine is Faction.ALIENS) == question.aliens]
        self.position = Position(game, self.board, (self.factions or game.sides[game.side_at(seat)])[0])
        self.field, self.offered, self.values = "", list[str](), Values()
        if draft and not self.plan.finished:
            self.field, self.offered, self.values = _next_places(self.ask.action(draft.action), draft.values)
        open_verbs = [draft.action] if draft else [action.key for action in self.ask.actions]
        self.building = "build" in open_verbs

    def scene(self) -> Scene:
        game, plan = self.game, self.plan
        overlay = Overlay(
            game,
            self.board,
            routes=plan.routes,
            offered=self.offered or self._zones(),
            offer="You can choose" if self.offered else "Your ships may start here",
            subjects=self._subjects(),
            odds=self._odds_by_target(),
            odds_meaning=self._odds_meaning(),
            losses=[loss for loss in game.board.losses if loss.attacker in self.factions],
            set_aside=plan.set_aside,
            explained=[unit.name for unit in panels.for_sale(self.position)] if self.building else (),
        )
        shown = framing(overlay, self._wishes())
        parts = [standings.who_is_who(game, self.seat), shown.picture, self._orders()]
        if self.building:
            parts.append(self._prices())
        elif not shown.detailed or not (self.draft or self.fight):
            parts.append(self._forces(overlay, shown.detailed))
        corner = draw.draft_chip() if plan.orders or plan.unfinished else None
        subtitle = standings.stage_for(game, self.position.faction)
        return draw.page(
            self._title(), subtitle, [*parts, shown.key], self._alt(close=bool(shown.detailed)), corner=corner
        )

    def _title(self) -> str:
        if isinstance(self.question, Deploy):
            return f"Deploy the {self.factions[0].label}" if len(self.factions) == 1 else "Deploy your fleets"
        if self.building or (self.draft and self.draft.action in ("hive", "mutate")):
            return f"{self.question.faction.label} to build"
        return f"{self.question.faction.label} to {'attack' if self.fight else 'move'}"

    def _alt(self, *, close: bool) -> str:
        sentences = [f"{self._title()}, on {'a close view' if close else 'the whole map'}."]
        if orders := self.plan.orders[-4:]:
            sentences.append(f"Your draft: {'; '.join(f'{order.number}. {order.words}' for order in orders)}.")
        if self.fight:
            sentences.append(f"{tokens.percent(self.fight.chance())} {panels.aim(self.fight)}.")
        if self.offered:
            rest = [f"{len(self.offered) - 8} more"] if len(self.offered) > 8 else []
            sentences.append(f"You can choose {listed([*self.offered[:8], *rest], 'or')}.")
        return " ".join(sentences)

    def _wishes(self) -> Iterator[Sequence[str]]:
        """The places worth showing, and then fewer and fewer of them. If none of these fits, the whole map is shown."""
        plan, chart = self.plan, self.game.chart
        attack = [place for order in plan.gathered for place in order.places]
        if plan.unfinished or self.offered:
            begun = plan.unfinished.places if plan.unfinished else []
            if self.building:
                begun += [area for yard in begun[:1] or self.offered for area in chart.systems[yard].borders]
            yield [*begun, *self.offered, *attack]
            yield [*begun, *self.offered]
            return
        own = [place for faction in self.factions for place, _ in self.board.everywhere(faction)]
        drafted = [place for order in plan.orders for place in order.places]
        if attack:
            around = self._around(attack[-1])
            yield from ([*attack, *drafted, *around], [*attack, *around], attack)
            return
        fleets = [area for area in own if area in chart.areas]
        reach = [near for area in fleets for near in (area, *chart.adjacent[area], *chart.bordering[area])]
        yield [*own, *drafted, *reach]
        yield [*own, *drafted, *self._zones()]
        if not self.building:
            yield [*drafted, *reach]
        if drafted:
            yield from ([*drafted, *fleets], drafted, plan.orders[-1].places)

    def _zones(self) -> list[str]:
        """Where human fleets may start, while their commander has yet to begin an order."""
        if self.draft or not isinstance(self.question, Deploy) or self.question.aliens:
            return []
        return [area for faction in self.factions for area in self.game.chart.zone(faction)]

    def _around(self, place: str) -> list[str]:
        chart = self.game.chart
        return chart.adjacent[place] if place in chart.areas else list(chart.systems[place].borders)

    def _subjects(self) -> dict[str, str]:
        order = self.plan.unfinished
        subjects = dict.fromkeys(order.places[:1], self.game.colour(order.faction)) if order else {}
        if self.fight:
            subjects[self.fight.attack.target] = self.game.colour(self.position.faction)
        return subjects

    def _odds_meaning(self) -> str:
        if self.draft is None or self.field != "end":
            return ""
        return "Chance to win" if self.values == self.draft.values else "Chance to win, if all go"

    def _odds_by_target(self) -> dict[str, float]:
        """The odds of each attack: queued, gathered, or on offer."""
        plan = self.plan
        fights = [plan.queued_fight(order) for order in plan.orders if order.verb == QUEUE]
        if self.fight:
            fights.append(self.fight)
        if self.draft and self.field == "end" and isinstance(self.question, GiveOrders):
            for target in filter(self.position.enemies, self.offered):
                move = Move(action=self.draft.action, values={**self.values, "end": target})
                fight = plan.fight_with([*plan.sketch.moves, move])
                if fight and len(fight.attacker.force) * len(fight.defender.force) <= _MOST_PAIRS:
                    fights.append(fight)
        return {fight.attack.target: fight.chance() for fight in fights}

    def _orders(self) -> draw.Part:
        plan, fight = self.plan, self.fight
        orders = [*plan.orders, plan.unfinished] if plan.unfinished else plan.orders
        if not orders:
            return draw.space()
        width = draw.INNER - _ODDS_WIDTH - 12 if fight else draw.INNER
        lines = [self._line(order, width) for order in orders[-_MOST_ORDERS:]]
        if len(orders) > _MOST_ORDERS:
            lines.insert(0, draw.text(f"{len(orders) - _MOST_ORDERS} earlier", 11, theme.QUIET))
        listing = draw.slot(draw.column(lines, 4), width, align="left")
        if fight is None:
            return draw.panel("", listing)
        odds = self._odds(fight)
        height = max(listing.height, odds.height)
        rule = draw.Part([Line([(0.5, 0), (0.5, height)], theme.LINE)], 1, height)
        dice = panels.dice_row(self.game, fight, fight.attacker.best_dice(), fight.defender.best_dice())
        return draw.panel("", draw.ruled([draw.row([listing, draw.space(5), rule, draw.space(6), odds]), dice]))

    def _line(self, order: Order, width: float) -> draw.Part:
        colour = self.game.colour(order.faction)
        if order is self.plan.unfinished:
            badge = draw.badge(str(order.number), 8.5, theme.PANEL, colour, outline=colour)
        else:
            badge = draw.badge(str(order.number), 8.5, colour)
        if order.verb == QUEUE:
            tail = draw.text(tokens.percent(self.plan.queued_fight(order).chance()), 14, colour, 900)
        else:
            spare = width - badge.width - 12 - draw.text_width(order.words, 13, 600)
            tail = tokens.unit_row(self.game, order.units, colour, max(spare, width * 0.36))
        room = width - badge.width - tail.width - 10
        words = draw.paragraph(order.words, room, 13, weight=600)
        return draw.spread(draw.row([badge, words], 6), tail, width)

    def _odds(self, fight: Engagement) -> draw.Part:
        lines, gathered = [panels.aim(fight)], self.plan.gathered
        if len(gathered) > 1:
            number, moves = gathered[-1].number, self.plan.sketch.moves
            if without := self.plan.fight_with(moves[: number - 1]):
                lines.append(f"{tokens.percent(without.chance())} without order {number}")
        colour = self.game.colour(self.position.faction)
        return panels.headline(tokens.percent(fight.chance()), colour, lines, _ODDS_WIDTH).standing_for(OUTLOOK)

    def _prices(self) -> draw.Part:
        position, plan = self.position, self.plan
        order = plan.finished or plan.unfinished
        yards = [order.start] if order else income.yards(position)
        purses = {position.board.purse_of.get(yard): yard for yard in reversed(yards)}
        money = {yard: income.funds(position, yard) for yard in purses.values()}
        if order and order is plan.unfinished:
            money[order.start] -= sum(position.unit(unit).cost for unit in order.units.elements())
        sums = []
        for yard, amount in sorted(money.items(), key=lambda purse: -purse[1])[:3]:
            figure = draw.text(f"${abs(amount)}", 19, theme.TROUBLE if amount < 0 else theme.GOLD, 900)
            words = f"{'short' if amount < 0 else 'left'} at {tokens.shortened(yard, 44, 12)}"
            sums.append(draw.row([figure, draw.text(words, 12, theme.QUIET, 600)], 4))
        prices = panels.price_list(position, max(money.values(), default=0), order.units if order else None)
        return draw.panel("", draw.column([draw.flow(sums, draw.INNER, (14, 0)), prices], 4))

    def _forces(self, overlay: Overlay, detailed: Sequence[str]) -> draw.Part:
        """Those that the map leaves out, or gives only in brief."""
        places = self.offered if self.field == "start" else list(self.game.chart.areas)
        forces = [
            (place, force)
            for place in places
            for force in overlay.forces.get(place, ())
            if force.faction in self.factions and force.status is not Status.SPENT and place not in detailed
        ]
        return panels.forces_list(self.game, "Your other ships" if detailed else "Your forces", forces)
