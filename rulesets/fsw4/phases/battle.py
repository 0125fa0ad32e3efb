"""Combat by Risk protocols, a round at a time."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from rulesets.fsw4.content.factions import Faction
from rulesets.fsw4.pieces import Attack, Piece, roster
from rulesets.fsw4.rules.dice import Throw, exchange_wording, losses
from rulesets.fsw4.rules.doctrine import Doctrine, scope_of_choice, topic_of
from rulesets.fsw4.rules.engagement import Combatant, Engagement, Side, stranded, tally
from rulesets.fsw4.rules.position import Position, unit_option
from rulesets.fsw4.rules.reports import BattleReport
from rulesets.fsw4.state import Fsw4
from rulesets.kernel import (
    WAIT,
    Action,
    Amounts,
    Ask,
    Choice,
    Command,
    Flow,
    Move,
    Question,
    Refusal,
    Seat,
    Shortcut,
    Step,
    Values,
    counted,
    move,
    read,
    strong,
)


def _slot(attacking: bool) -> int:
    """Where a side is in a battle's lists of two."""
    return 1 if attacking else 0


class Battle(Step[Fsw4], tag="fsw4.battle"):
    """Stays on the stack beneath its rounds. Lists of two are the defender's and then the attacker's."""

    faction: Faction
    attack: Attack
    round: int = 0
    rolling: list[dict[str, int]] = [{}, {}]
    delegated: list[bool] = [False, False]
    """A side has left the rest of this battle to its doctrine."""
    over: bool = False
    last_roll: str = ""
    in_person: list[Seat] = []
    """Who has been waited for."""
    report: BattleReport | None = None

    def run(self, game: Fsw4) -> Flow:
        fight = self.fight(game)
        if self.report is None:
            self.report = BattleReport.at_start(fight)
        if not self.round:
            game.announce(
                f"{strong(fight.heading())}: {fight.attacker.described()} against {fight.defender.described()}."
            )
        if self.over or not fight.attacker.force or not fight.defender.force:
            self._end(game, fight)
            return None
        if self.round and fight.hopeless() and fight.can_withdraw():
            self._conclude(game, "No roll of the attacker's can win.")
            self.retreat(game, attacking=True)
            return self
        self.round += 1
        return [ChooseDice(attacking=True), ChooseDice(attacking=False), Roll(), self]

    def fight(self, game: Fsw4) -> Engagement:
        board, position = game.board, Position(game, game.board, self.faction)
        for seen, sides in self._last_sides:
            if seen == (board.forces, board.leaders):
                return Engagement(position, self.attack, sides)
        fight, twin = Engagement(position, self.attack), board.twin()
        self._last_sides[:] = [((twin.forces, twin.leaders), (fight.attacker, fight.defender))]
        return fight

    @cached_property
    def _last_sides(self) -> list[tuple[object, tuple[Side, Side]]]:
        """Not stored. One question reads the forces a dozen times, and they seldom change in between."""
        return []

    def retreat(self, game: Fsw4, attacking: bool, refuge: str = "") -> None:
        self.over, board = True, game.board
        side = self.fight(game).side(attacking)
        if self.attack.kind == "bombardment":
            self._conclude(game, f"The {side.name} cease fire.")
            return
        abandoned = stranded(side.force)
        for place, piece, _ in abandoned:
            self.destroy(game, place, piece)
        ends = []
        for place, piece, _ in self.fight(game).side(attacking).force:
            ends.append(refuge or piece.origin)
            board.remove(place, [piece])
            board.add(ends[-1], [piece._replace(acted=attacking, origin="")])
            board.lead(piece.faction, place, ends[-1])
        news = f"The {side.name} retreat to {', '.join(dict.fromkeys(ends))}"
        if abandoned:
            news += f", abandoning {roster(fighter.piece.unit for fighter in abandoned)} for want of a Carrier"
        self._conclude(game, f"{news}.")
        if self.report:
            self.report.refuge = refuge
        self.bury_leaders(game)

    def destroy(self, game: Fsw4, place: str, piece: Piece) -> None:
        game.board.destroy(place, piece, self.faction, self.attack.target)
        if self.report:
            self.report.losses.append(game.board.losses[-1])

    def bury_leaders(self, game: Fsw4) -> None:
        for faction, leader in list(game.board.leaders.items()):
            if not game.board.at(leader.place, faction):
                del game.board.leaders[faction]
                self._conclude(game, f"The leader of the {faction.label} is lost, with the last of their units.")

    def _conclude(self, game: Fsw4, news: str) -> None:
        """Announce something that also belongs in the report."""
        game.announce(news)
        if self.report:
            self.report.ending.append(news)

    def _end(self, game: Fsw4, fight: Engagement) -> None:
        board = game.board
        if fight.defender.force:
            self._conclude(game, f"The {fight.defender.name} hold {self.attack.target} with {fight.defender.roster()}.")
        elif self.attack.kind == "bombardment":
            self._conclude(game, f"The garrison of {self.attack.target} is destroyed.")
        else:
            self._conclude(game, f"The {self.faction.label} take {self.attack.target} with {fight.attacker.roster()}.")
        for place, piece, _ in fight.attacker.force:
            board.mark(place, [piece], [piece._replace(origin="")])
        if all(combatant.unit.kind != "installation" for combatant in fight.defender.force):
            board.banked.pop(self.attack.target, None)
        board.attack = None
        if self.report:
            self.report.held = bool(fight.defender.force)
            self.report.send(game, self.in_person)
        for seat in self.in_person:
            Doctrine.had_next_battle(game, seat)


def _battle(game: Fsw4) -> Battle:
    return game.pending(Battle)[0]


def _picked(force: Sequence[Combatant], amounts: dict[str, int]) -> list[Combatant]:
    picked = []
    for key, count in amounts.items():
        picked += [combatant for combatant in force if combatant.key == key][:count]
    return picked


def _force_field(label: str, force: Sequence[Combatant], most: int) -> Amounts:
    mixed = len({combatant.piece.faction for combatant in force}) > 1
    options = []
    for key, count in tally(force).items():
        _, piece, unit = next(combatant for combatant in force if combatant.key == key)
        option = replace(unit_option(unit, min(count, most), f"{count} here, d{unit.die}, ${unit.cost}"), value=key)
        options.append(replace(option, label=f"{piece.faction.label} {unit.name}") if mixed else option)
    return Amounts("units", label, options)


class Decision(Question[Fsw4]):
    """One side's choice, which its doctrine can make."""

    attacking: bool

    def side(self, game: Fsw4) -> Side:
        return _battle(game).fight(game).side(self.attacking)

    def asked(self, game: Fsw4) -> Sequence[Seat]:
        return (game.commander(self.side(game).commanding),)

    def chance(self, game: Fsw4) -> float:
        return _battle(game).fight(game).chance(self.attacking)

    def topic(self, game: Fsw4, seat: Seat) -> str:
        return topic_of(self.side(game).commanding)

    def follow(self, game: Fsw4, seat: Seat, standing: Move) -> Move | None:
        if Doctrine.wants_next_battle(game, seat) or not self.doctrine(game).answers(self.side(game).force):
            return None
        return self.by_doctrine(game)

    def shortcuts(self, game: Fsw4, seat: Seat) -> list[Shortcut]:
        if not self._is_undecided(game):
            return []
        return Doctrine.first_answers(scope_of_choice(game, seat, self.side(game).commanding))

    def _is_undecided(self, game: Fsw4) -> bool:
        return Doctrine.is_undecided(game, self.asked(game)[0], topic_of(self.side(game).commanding))

    def answer(self, game: Fsw4, action: Action, command: Command) -> Flow:
        battle = _battle(game)
        if not command.by_order and command.seat not in battle.in_person:
            battle.in_person.append(command.seat)
        # Someone who is away should hold up a battle once, not once for every round.
        if command.timed_out:
            battle.delegated[_slot(self.attacking)] = True
        return super().answer(game, action, command)

    def delegated(self, game: Fsw4) -> bool:
        return _battle(game).delegated[_slot(self.attacking)]

    def doctrine(self, game: Fsw4) -> Doctrine:
        return Doctrine.of(game, self.asked(game)[0], self.side(game).commanding)

    def by_doctrine(self, game: Fsw4) -> Move:
        raise NotImplementedError

    def choices(self, game: Fsw4) -> list[Action]:
        raise NotImplementedError

    def actions_for(self, game: Fsw4, seat: Seat, key: str) -> Iterable[Action]:
        return self.choices(game)

    def follow_doctrine(self, game: Fsw4) -> Flow:
        usual = self.by_doctrine(game)
        action = next(action for action in self.choices(game) if action.key == usual.action)
        return action.do(usual.values) if action.do else None

    def asking(self, game: Fsw4, text: str) -> Ask:
        def delegate(_: Values) -> Flow:
            _battle(game).delegated[_slot(self.attacking)] = True
            return self

        auto = Action(
            "auto",
            Doctrine.finish_label,
            do=delegate,
            summary=lambda _: f"The bot finishes this battle ({self.doctrine(game).tactics()})",
            aliases=("finish by doctrine",),
        )
        closed = {"retreat": "Nobody retreats before the first roll, nor a garrison, nor ships with nowhere to go."}
        battle = _battle(game)
        lines = [battle.fight(game).forecast()]
        if battle.last_roll:
            lines.append(f"Last roll: {battle.last_roll}")
        lines.append(text)
        if self._is_undecided(game):
            lines.append(self.doctrine(game).first_question())
        return Ask("\n".join(lines), [*self.choices(game), auto], self.by_doctrine(game), closed)


class ChooseDice(Decision, tag="fsw4.choose_dice"):
    def run(self, game: Fsw4) -> Flow:
        if _battle(game).over:
            return None
        only_one_way = len(self.side(game).force) == 1 and not self._may_retreat(game)
        return self.follow_doctrine(game) if only_one_way or self.delegated(game) else WAIT

    def title(self, game: Fsw4) -> str:
        choice = "roll or retreat" if self._may_retreat(game) else "roll"
        return f"{choice} at {_battle(game).attack.target}"

    def ask(self, game: Fsw4, seat: Seat) -> Ask:
        text = f"Combat round {_battle(game).round}. You {'attack' if self.attacking else 'defend'}."
        if self.by_doctrine(game).action == "retreat":
            text += " The bot would break off here."
        return self.asking(game, text)

    def shortcuts(self, game: Fsw4, seat: Seat) -> list[Shortcut]:
        if self.attacking or not self._may_retreat(game):
            return super().shortcuts(game, seat)
        refuges = self.doctrine(game).refuges(_battle(game).fight(game))
        retreats = Doctrine.retreats(
            [Position(game, game.board, self.side(game).commanding).place_option(area) for area in refuges],
            "area",
            advised=self.by_doctrine(game).action == "retreat",
        )
        return [*retreats, *super().shortcuts(game, seat)]

    def public_shortcuts(self, game: Fsw4) -> list[Shortcut]:
        return [Shortcut("Roll", move("roll")), Shortcut(Doctrine.finish_label, move("auto"))]

    def by_doctrine(self, game: Fsw4) -> Move:
        return self.doctrine(game).tactic(_battle(game).fight(game), self.attacking, self._may_retreat(game))

    def choices(self, game: Fsw4) -> list[Action]:
        battle, side = _battle(game), self.side(game)
        most = side.stance.most_dice

        def roll(units: dict[str, int]) -> None:
            battle.rolling[_slot(self.attacking)] = units

        def roll_best(_: Values) -> None:
            roll(tally(side.force[:most]))

        def roll_chosen(values: Values) -> None:
            roll(read.amounts(values, "units"))

        def few_enough(values: Values) -> None:
            if sum(read.amounts(values, "units").values()) > most:
                raise Refusal(f"At most {most} units may roll.")

        def retreat(values: Values) -> None:
            battle.retreat(game, self.attacking, read.optional_choice(values, "area") or "")

        best = ", ".join(f"d{combatant.unit.die}" for combatant in side.force[:most])
        actions = [Action("roll", f"Roll {best}", do=roll_best)]
        if len(side.force) > 1:
            form = [_force_field(f"Up to {most} units to roll", side.force, most)]
            actions.append(Action("dice", "Choose dice", form, do=roll_chosen, check=few_enough))
        if self._may_retreat(game):
            fight = battle.fight(game)
            own = Position(game, game.board, side.commanding)
            refuges = [Choice("area", "Retreat to", [own.place_option(area) for area in fight.refuges()], word="to")]
            label = "Cease fire" if battle.attack.kind == "bombardment" else "Retreat"
            where = [] if self.attacking else refuges
            actions.append(Action("retreat", label, where, do=retreat, aliases=("stop",), unlisted=not self.attacking))
        return actions

    def _may_retreat(self, game: Fsw4) -> bool:
        fight = _battle(game).fight(game)
        return _battle(game).round > 1 and (fight.can_withdraw() if self.attacking else bool(fight.refuges()))


class Roll(Step[Fsw4], tag="fsw4.roll"):
    def run(self, game: Fsw4) -> Flow:
        battle = _battle(game)
        if battle.over:
            return None
        fight = battle.fight(game)
        attack, defence = self._throw(game, fight.attacker), self._throw(game, fight.defender)
        attacker_loses, defender_loses = losses([throw.total for throw in attack], [throw.total for throw in defence])
        battle.last_roll = exchange_wording(attack, defence)
        game.announce(battle.last_roll)
        casualties = []
        if attacker_loses:
            casualties.append(TakeLosses(attacking=True, count=attacker_loses))
        if defender_loses:
            casualties.append(TakeLosses(attacking=False, count=defender_loses))
        return casualties

    @staticmethod
    def _throw(game: Fsw4, side: Side) -> list[Throw]:
        """Highest first."""
        throws = []
        for combatant in _picked(side.force, _battle(game).rolling[_slot(side.attacking)]):
            die = side.stance.die(combatant.unit.die)
            times = 2 if die.twice else 1
            throws.append(Throw(die, [game.chance.roll("combat", die.sides) for _ in range(times)]))
        return sorted(throws, key=lambda throw: -throw.total)


class TakeLosses(Decision, tag="fsw4.take_losses"):
    count: int

    def run(self, game: Fsw4) -> Flow:
        exposed = self._exposed(game)
        only_one_way = len(exposed) == self.count or len({combatant.key for combatant in exposed}) == 1
        return self.follow_doctrine(game) if only_one_way or self.delegated(game) else WAIT

    def title(self, game: Fsw4) -> str:
        return f"choose {counted(self.count, 'casualty', 'casualties')} at {_battle(game).attack.target}"

    def ask(self, game: Fsw4, seat: Seat) -> Ask:
        text = f"You lost {counted(self.count, 'pair')} of dice, so you must lose {counted(self.count, 'unit')}."
        if game.options.rolled_casualties:
            text += " At this table only units that rolled can be lost."
        return self.asking(game, text)

    def public_shortcuts(self, game: Fsw4) -> list[Shortcut]:
        return [Shortcut(Doctrine.finish_label, move("auto"))]

    def by_doctrine(self, game: Fsw4) -> Move:
        return self.doctrine(game).casualties(self.side(game).force, self._exposed(game), self.count)

    def choices(self, game: Fsw4) -> list[Action]:
        exposed, side = self._exposed(game), self.side(game)

        def exactly(values: Values) -> None:
            if sum(read.amounts(values, "units").values()) != self.count:
                raise Refusal(f"Choose exactly {counted(self.count, 'unit')}.")

        def lose(values: Values) -> None:
            lost, battle = _picked(exposed, read.amounts(values, "units")), _battle(game)
            for place, piece, _ in lost:
                battle.destroy(game, place, piece)
            for faction in side.factions:
                if units := [combatant.piece.unit for combatant in lost if combatant.piece.faction is faction]:
                    game.announce(f"• {faction.label} lose {roster(units)}")
            battle.bury_leaders(game)

        usual = self.by_doctrine(game).values
        field = _force_field("Lose", exposed, self.count)
        usual_losses = field.show(read.amounts(usual, "units"))
        return [
            Action("usual", f"Lose {usual_losses}", do=lambda _: lose(usual)),
            Action(
                "lose",
                "Lose others",
                [field],
                do=lose,
                check=exactly,
                summary=lambda values: f"Lose {field.show(read.amounts(values, 'units'))}",
                example=f"lose {usual_losses}",
            ),
        ]

    def _exposed(self, game: Fsw4) -> list[Combatant]:
        force = self.side(game).force
        return _picked(force, _battle(game).rolling[_slot(self.attacking)]) if game.options.rolled_casualties else force
