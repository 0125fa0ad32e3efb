"""One faction's turn: income, production, and then movement and combat."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from rulesets.fsw4.content.factions import Faction
from rulesets.fsw4.phases import briefing
from rulesets.fsw4.phases.battle import Battle
from rulesets.fsw4.phases.ready_orders import ReadyOrders, odds
from rulesets.fsw4.pieces import Board
from rulesets.fsw4.rules import income, movement
from rulesets.fsw4.rules.drafts import MOST_ORDERS, Book, Sketch
from rulesets.fsw4.rules.engagement import Engagement
from rulesets.fsw4.rules.mutation import mutate
from rulesets.fsw4.rules.position import Position, holder
from rulesets.fsw4.rules.production import build, found_hive
from rulesets.fsw4.state import Fsw4, TurnPlan
from rulesets.kernel import (
    WAIT,
    Action,
    Ask,
    Choice,
    Flow,
    Guide,
    Move,
    Option,
    Question,
    Seat,
    Shortcut,
    Step,
    Values,
    counted,
    read,
    strong,
    who,
)

_Order = Callable[[Position], Action | None]
_PRODUCTION: dict[str, _Order] = {"build": build, "hive": found_hive, "mutate": mutate}
_MOVEMENT: dict[str, _Order] = {
    "move": movement.move,
    "convey": movement.convey,
    "bombard": movement.bombard,
    "land": movement.land,
}
QUEUE = "queue"
_IDLE = "idle"
_BUILD_FIRST = "Build first, since production ends when you move."


def _queue(position: Position) -> Action | None:
    """On a sketch, a queued attack takes its forces off the board, since nobody knows which will come back."""
    board, attack = position.board, position.board.attack
    if attack is None:
        return None

    def commit(_: Values) -> None:
        attackers = [(place, piece) for place, piece in board.everywhere(position.faction) if piece.origin]
        for place, piece in attackers:
            board.remove(place, [piece])
        board.attack = None

    target = Choice("target", "Target", [Option(attack.target, attack.target)])
    return Action(QUEUE, "Queue it, and plan on", [target], do=commit, summary=lambda _: f"Fight at {attack.target}")


def _book(game: Fsw4, faction: Faction) -> Book:
    def on_board(order: _Order) -> Callable[[Board], Action | None]:
        return lambda board: order(Position(game, board, faction))

    return {verb: on_board(order) for verb, order in {**_PRODUCTION, **_MOVEMENT, QUEUE: _queue}.items()}


class BeginTurn(Step[Fsw4], tag="fsw4.begin_turn"):
    faction: Faction

    def run(self, game: Fsw4) -> Flow:
        board, faction = game.board, self.faction
        plan = game.plans.get(game.commander(faction), {}).pop(faction, None)
        board.trails = [trail for trail in board.trails if trail.faction is not faction]
        board.losses = [loss for loss in board.losses if loss.attacker is not faction]
        holds_a_system = any(holder(game, board, system) is faction for system in game.chart.systems)
        if not board.in_play(faction) and not holds_a_system:
            return None
        game.phase = faction.value
        first_move = game.round == 1
        earned = "none on the first move" if first_move else income.collect(Position(game, board, faction))
        game.announce(f"{strong(faction.label)} ({who(game.commander(faction))}). Income: {earned}.")
        orders = GiveOrders(faction=faction, producing=not first_move)
        if plan:
            orders.take_up(game, plan)
        return [orders, EndTurn(faction=faction)]


class GiveOrders(Question[Fsw4], tag="fsw4.give_orders"):
    """Orders gather in a draft, which is sent when an attack is rolled or the turn ends."""

    faction: Faction
    producing: bool
    fought: bool = False

    def run(self, game: Fsw4) -> Flow:
        for seat in set(game.drafts) & set(game.conceded):
            game.drafts[game.commander(self.faction)] = game.drafts.pop(seat)
        return super().run(game) if game.board.in_play(self.faction) else None

    def title(self, game: Fsw4) -> str:
        return f"give orders for the {self.faction.label}"

    def asked(self, game: Fsw4) -> Sequence[Seat]:
        return (game.commander(self.faction),)

    def sketch(self, game: Fsw4, *, peaceful: bool = False) -> Sketch:
        return Sketch.of(game, game.commander(self.faction), _book(game, self.faction), peaceful=peaceful)

    def take_up(self, game: Fsw4, plan: TurnPlan) -> None:
        """What is still legal of a plan becomes the draft."""
        seat = game.commander(self.faction)
        game.drafts[seat] = plan.moves
        game.drafts[seat] = self.sketch(game).moves
        if lapsed := plan.lapsed(game.drafts[seat]):
            changed = f"The board has changed, so these orders of your plan for the {self.faction.label} are dropped"
            game.tell((seat,), f"{changed}: {'; '.join(lapsed)}.")

    def may_be_spent(self, game: Fsw4) -> bool:
        """Whether ending the turn could be all that is left. A draft can always be taken back."""
        if not self.fought:
            return False
        sketch = self.sketch(game) if game.drafts.get(game.commander(self.faction)) else None
        return not (sketch and sketch.moves) and not movement.move(Position(game, game.board, self.faction))

    def actions_for(self, game: Fsw4, seat: Seat, key: str) -> Iterable[Action]:
        sketch = self.sketch(game)
        if key in _PRODUCTION:
            return sketch.adding(key) if self.still_producing(sketch) else ()
        if key in _MOVEMENT:
            return self._moving(sketch, key, _as_lost(game, self._spendable(sketch)))
        if sketch.board.attack is None:
            return self._ways_to_end(game, sketch, _as_lost(game, self._spendable(sketch)))
        return self._attacking(
            game, sketch, Engagement(Position(game, sketch.board, self.faction), sketch.board.attack)
        )

    def ask(self, game: Fsw4, seat: Seat) -> Ask:
        sketch = self.sketch(game)
        position = Position(game, sketch.board, self.faction)
        producing, unspent = self.still_producing(sketch), self._spendable(sketch)
        lost = _as_lost(game, unspent)
        actions = [action for verb in _PRODUCTION for action in sketch.adding(verb)] if producing else []
        actions += [action for verb in _MOVEMENT for action in self._moving(sketch, verb, lost)]
        intro = _BUILD_FIRST if unspent else "Troops take systems, and each needs a ship to carry it."
        lines = [f"{strong(game.marked(self.faction))}. {intro}", *sketch.shown()]
        lines += [*(briefing.yard_lines(position) if producing else ()), *briefing.ship_lines(position)]
        closed = dict.fromkeys(_PRODUCTION, self._why_no_production(game, producing))
        closed |= briefing.closed_movements(position) | _closed_revisions(sketch)
        if sketch.board.attack is None:
            closed["fight"] = "No attack is gathered. First move, convey or bombard into an enemy."
            actions += [*sketch.revising(), *self._ways_to_end(game, sketch, lost)]
            return Ask("\n".join(lines), actions, Move(action="abandon"), closed)
        fight = Engagement(position, sketch.board.attack)
        lines.insert(1, f"{fight.forecast()} Add to the attack, or fight.")
        end = self._ending(game, "abandon", "End without attacking", "Drop the attack, send the rest and end the turn")
        closed["end"] = f"An attack on {fight.attack.target} is gathered: fight, undo it, or abandon it."
        closed[_IDLE] = closed["end"]
        actions = [*self._attacking(game, sketch, fight), *actions, *sketch.revising(), end]
        return Ask("\n".join(lines), actions, Move(action="abandon"), closed)

    def public_shortcuts(self, game: Fsw4) -> Sequence[Shortcut]:
        """The label gives the price of passing, so the press needs no confirming."""
        if self.fought:
            return [Shortcut("End turn", Move(action=_IDLE))]
        position = Position(game, game.board, self.faction)
        money = sum(self._purses(position).values()) if self.producing and not game.options.banking else 0
        return [Shortcut(f"Pass, and lose ${money}" if money else "Pass: give no orders", Move(action=_IDLE))]

    def shortcuts(self, game: Fsw4, seat: Seat) -> Sequence[Shortcut]:
        sketch = self.sketch(game)
        return [*self._fighting(sketch), *self.ready_orders(sketch, self.tag)]

    def ready_orders(self, sketch: Sketch, tag: str) -> list[Shortcut]:
        """`tag` is that of the question that will take them."""
        if len(sketch.moves) >= MOST_ORDERS:
            return []
        ready = ReadyOrders(sketch, self.faction, tag, queued_targets(sketch))
        purchase = ready.purchase() if self.still_producing(sketch) else []
        return [*purchase, *ready.movements(), *sketch.removals()]

    def _fighting(self, sketch: Sketch) -> list[Shortcut]:
        """Its move carries the whole draft, unread, so that an old button cannot roll another attack."""
        if sketch.board.attack is None:
            return []
        fight = Engagement(Position(sketch.game, sketch.board, self.faction), sketch.board.attack)
        label = f"Fight at {fight.attack.target}: {odds(fight.chance())} to win"
        return [Shortcut(label, Move(action="fight", values={"draft": sketch.lines}))]

    def still_producing(self, sketch: Sketch) -> bool:
        return self.producing and not any(move.action in _MOVEMENT for move in sketch.moves)

    @staticmethod
    def _moving(sketch: Sketch, verb: str, income_lost: str) -> list[Action]:
        warning = f"Production ends when you move. {income_lost}" if income_lost else ""
        return [_also_warning(action, warning) for action in sketch.adding(verb)]

    def _ways_to_end(self, game: Fsw4, sketch: Sketch, income_lost: str) -> list[Action]:
        """The player's way, which fights any queued attacks, and the deadline's, which drops them."""
        label = self.faction.label
        sending = "Send the draft and end" if sketch.moves else "End"
        end = self._ending(game, "end", "End turn", f"{sending} the turn of the {label}")
        lapse = replace(end, key="abandon", unlisted=True, weight=0.1)
        if queued := sum(move.action == QUEUE for move in sketch.moves):
            plan = f"Fight {counted(queued, 'queued attack')} and end the turn of the {label}"
            end = replace(end, do=lambda _: self._launch(game, sketch.moves, ending=True), summary=lambda _: plan)
            end = replace(end, label=f"Fight {counted(queued, 'attack')}, and end turn")
            lapse = replace(
                lapse, summary=lambda _: f"Send the draft without its attacks, and end the turn of the {label}"
            )
        caution = self._caution(sketch, income_lost)
        drafted = f"You have {counted(len(sketch.moves), 'order')} in your draft, which this sends. {caution}".strip()
        idle = replace(end, key=_IDLE, unlisted=True, weight=0, warn=lambda _: drafted if sketch.moves else "")
        end = replace(end, warn=lambda _: caution, review=False, guide=Guide(when_alone=self.fought))
        return [replace(end, aliases=("done", "pass", "end turn")), lapse, idle]

    def _caution(self, sketch: Sketch, income_lost: str) -> str:
        """A late or doubled "end" would otherwise throw away this player's next faction's turn."""
        ends = f"This ends the turn of the {self.faction.label}."
        if income_lost:
            return f"{ends} {income_lost}"
        if not sketch.moves and not self.fought:
            return f"{ends} They have given no orders."
        return ""

    @staticmethod
    def _why_no_production(game: Fsw4, producing: bool) -> str:
        if game.round == 1:
            return "There is no production on a faction's first move."
        return "There is no money, piece or place for that." if producing else "Production ended when you moved."

    def _launch(self, game: Fsw4, plan: list[Move], *, ending: bool) -> Flow:
        game.drafts[game.commander(self.faction)] = plan
        return CarryOut(faction=self.faction, ending=ending)

    def _attacking(self, game: Fsw4, sketch: Sketch, fight: Engagement) -> list[Action]:
        plan = [*sketch.moves, Move(action=QUEUE, values=_opposition(fight))]

        def queue(_: Values) -> Flow:
            game.drafts[sketch.seat] = plan
            return WAIT

        def roll(_: Values) -> Flow:
            if any(move.action == QUEUE for move in sketch.moves):
                return self._launch(game, plan, ending=False)
            sketch.send()
            self.producing, self.fought = False, True
            return [Battle(faction=self.faction, attack=fight.attack), self]

        def warn(_: Values) -> str:
            unbeatable = fight.out_of_reach()
            return f"No roll of yours can beat the {unbeatable[0].unit.name} there." if unbeatable else ""

        now = Action(
            "fight",
            "Fight",
            do=roll,
            warn=warn,
            summary=lambda _: fight.forecast(),
            aliases=("attack",),
            weight=2,
            review=True,
            unlisted=True,
        )
        later = Action(
            QUEUE,
            "Queue it, and plan on",
            do=queue,
            warn=warn,
            summary=lambda _: f"Draft: fight at {fight.attack.target} when you end the turn",
            extends=True,
            standing=True,
        )
        return [now, later]

    def _ending(self, game: Fsw4, key: str, label: str, summary: str) -> Action:
        def end(_: Values) -> None:
            sketch = self.sketch(game)
            if sketch.board.attack or queued_targets(sketch):
                sketch = self.sketch(game, peaceful=True)
            sketch.send()
            game.announce(f"The {self.faction.label} end their turn.")

        return Action(
            key,
            label,
            do=end,
            summary=lambda _: summary,
            weight=0.15,
            review=True,
        )

    @staticmethod
    def _purses(position: Position) -> dict[str, int]:
        """The money of each pocket, under its first yard."""
        by_purse = {position.board.purse_of.get(yard): yard for yard in reversed(income.yards(position))}
        return {yard: income.funds(position, yard) for yard in by_purse.values()}

    def _spendable(self, sketch: Sketch) -> str:
        """The money that is left, if anything can still be built with it."""
        if not (self.still_producing(sketch) and sketch.adding("build")):
            return ""
        purses = self._purses(Position(sketch.game, sketch.board, self.faction))
        return " and ".join(f"${money} at {yard}" for yard, money in purses.items() if money)


def _as_lost(game: Fsw4, unspent: str) -> str:
    return f"{unspent} is unspent, and will be lost." if unspent and not game.options.banking else ""


def queued_targets(sketch: Sketch) -> set[str]:
    return {read.choice(order.values, "target") for order in sketch.moves if order.action == QUEUE}


def _also_warning(action: Action, warning: str) -> Action:
    own = action.warn
    return replace(action, warn=lambda values: f"{warning} {own(values) if own else ''}".strip())


def _closed_revisions(sketch: Sketch) -> dict[str, str]:
    if sketch.moves:
        return {"share": "Nobody else plays on your side."}
    return dict.fromkeys(("remove", "share"), "Your draft has no orders yet.")


def _opposition(fight: Engagement) -> Values:
    return {"target": fight.attack.target, "against": len(fight.defender.force)}


class CarryOut(Step[Fsw4], tag="fsw4.carry_out"):
    """Send a draft up to its next queued attack, and fight that. If the plan is upset, its commander is asked."""

    faction: Faction
    ending: bool

    def run(self, game: Fsw4) -> Flow:
        seat = game.commander(self.faction)
        draft, asking = game.drafts.get(seat, []), GiveOrders(faction=self.faction, producing=False, fought=True)
        if not draft:
            if not self.ending:
                return asking
            game.announce(f"The {self.faction.label} end their turn.")
            return None
        leg = next((number for number, move in enumerate(draft) if move.action == QUEUE), len(draft))
        sketch = Sketch.of(game, seat, _book(game, self.faction), upto=leg)
        if upset := self._upset(sketch, draft, leg):
            later = Sketch.of(game, seat, sketch.book).lines[len(sketch.lines) :]
            dropped = f" These later orders are dropped: {'; '.join(later)}." if later else ""
            game.tell((seat,), f"Your plan has stopped, so you are being asked. {upset}{dropped}")
            game.drafts[seat] = sketch.moves
            return asking
        sketch.send()
        game.drafts[seat] = draft[leg + 1 :]
        return [Battle(faction=self.faction, attack=sketch.board.attack), self] if sketch.board.attack else self

    def _upset(self, sketch: Sketch, draft: list[Move], leg: int) -> str:
        if attack := sketch.board.attack:
            planned = draft[leg].values if leg < len(draft) else {}
            fight = Engagement(Position(sketch.game, sketch.board, self.faction), attack)
            same_target = attack.target == read.optional_choice(planned, "target")
            if not same_target or len(fight.defender.force) > read.number(planned, "against"):
                return f"There are enemies at {attack.target} that you had not planned to fight."
        if len(sketch.moves) < leg:
            return "An order that is no longer legal was dropped."
        return ""


class EndTurn(Step[Fsw4], tag="fsw4.end_turn"):
    faction: Faction

    def run(self, game: Fsw4) -> Flow:
        board = game.board
        board.forces = {place: [piece.unmarked() for piece in pieces] for place, pieces in board.forces.items()}
        income.close_purses(Position(game, board, self.faction))
        game.drafts.clear()
        game.shown_drafts.pop(game.commander(self.faction), None)
        return None
