"""A space battle, from the shots before it to the last retreat."""

from collections.abc import Iterable
from typing import cast

from rulesets.kernel import (
    Action,
    Ask,
    Choice,
    Flow,
    Move,
    Option,
    Ranking,
    Seat,
    Shortcut,
    Step,
    Values,
    move,
    read,
    strong,
    who,
)
from rulesets.ti3.cards.playing import Occasion, Offer
from rulesets.ti3.combat import volleys
from rulesets.ti3.combat.casualties import LandHits
from rulesets.ti3.combat.dice import modifier_wording, roll
from rulesets.ti3.combat.fights import FightStep
from rulesets.ti3.combat.sabotage import SabotageRuns
from rulesets.ti3.combat.space_odds import Fleet, battle_odds
from rulesets.ti3.combat.volleys import OPENINGS, Opening
from rulesets.ti3.content.hexes import distance
from rulesets.ti3.content.terms import Rank, Timing
from rulesets.ti3.content.traits import Span, Trait
from rulesets.ti3.content.units import SHIPS, Unit, only, plus, shown
from rulesets.ti3.pieces import Die, Fight
from rulesets.ti3.rules import agreements, galaxy, planets, reports, routes
from rulesets.ti3.rules.doctrine import ByDoctrine, Doctrine
from rulesets.ti3.rules.extras import forgoes
from rulesets.ti3.rules.fleets import excess_warning, sail
from rulesets.ti3.rules.leaders import is_at
from rulesets.ti3.state import Ti3


def _ships(game: Ti3, fight: Fight, seat: Seat) -> dict[Unit, int]:
    return only(galaxy.fleet(game, fight.system, seat), SHIPS)


def _joined(game: Ti3, fight: Fight) -> bool:
    return all(galaxy.has_ships(game, fight.system, seat) for seat in fight.sides)


def _forces(game: Ti3, fight: Fight) -> str:
    return " against ".join(f"{who(seat)} with {shown(_ships(game, fight, seat))}" for seat in fight.sides)


def _round_dice(game: Ti3, fight: Fight, seat: Seat) -> list[Die]:
    force = _ships(game, fight, seat)
    return volleys.battle_round(game, fight, seat, force, volleys.flagship_in(game, seat, fight.system)).dice(force)


def chance(game: Ti3, fight: Fight, seat: Seat) -> float:
    """Of winning from here, if nobody retreats or plays a card."""
    attack, defence = (Fleet.of(game, fight.system, side, seat) for side in fight.sides)
    odds = battle_odds(game, fight, attack, defence)
    return odds.attacker_wins if seat == fight.attacker else odds.defender_wins


def retreat(game: Ti3, fight: Fight, seat: Seat, to: str) -> None:
    """The whole fleet goes. Room for its fighters, and Fleet Supply, are checked where it arrives."""
    game.conclude(f"{who(seat)} retreats to {galaxy.named(game, to)}.")
    sail(game, seat, fight.system, to, galaxy.fleet(game, fight.system, seat))
    fight.fled[seat] = to
    fight.over = True


class Battle(Step[Ti3], tag="ti3.battle"):
    """Fight until the active player is alone in the system, or gone from it."""

    def run(self, game: Ti3) -> Flow:
        action = game.activation
        if action is None or not galaxy.has_ships(game, action.system, action.seat):
            return None
        enemies = galaxy.enemies(game, action.system, action.seat)
        if not enemies:
            return None
        game.fight = fight = Fight(id=game.next_id(), system=action.system, attacker=action.seat, defender=enemies[0])
        game.announce(f"{strong(f'Space battle in {galaxy.named(game, fight.system)}.')} {_forces(game, fight)}.")
        reports.muster(game, fight, *(galaxy.fleet(game, fight.system, seat) for seat in fight.sides))
        moment = Occasion(timings=[Timing.BATTLE, Timing.BATTLE_ROUND, Timing.COMBAT_ROUND], key=f"{fight.id}/1")
        window = Offer.of(moment, fight.sides, f"A battle begins in {fight.system}: {_forces(game, fight)}.")
        return [window, Engage(), OrderOpenings(seat=fight.defender), BattleRound(), EndFight(), self]


class Engage(FightStep, tag="ti3.engage"):
    """A fleet that has slipped away before this has fought no battle."""

    def fight_on(self, game: Ti3, fight: Fight) -> Flow:
        agreements.break_by_attack(game, *fight.sides)
        return None


def _opening_steps(game: Ti3, kinds: Iterable[Opening]) -> list[Step[Ti3]]:
    """Sabotage Runs come straight after the barrage, or first if there is none."""
    kinds = list(kinds)
    steps: list[Step[Ti3]] = [OpeningShots(kind=kind) for kind in kinds]
    if game.options.sabotage_runs:
        steps.insert(kinds.index("barrage") + 1 if "barrage" in kinds else 0, SabotageRuns())
    return steps


class OrderOpenings(ByDoctrine, tag="ti3.order_openings"):
    """The defender orders the effects that come before the first round."""

    def kinds(self, game: Ti3) -> list[Opening]:
        """The best order for the defender."""
        fight = game.fight
        if fight is None or fight.over or not _joined(game, fight):
            return []
        return volleys.openings(game, {seat: _ships(game, fight, seat) for seat in fight.sides})

    def run(self, game: Ti3) -> Flow:
        kinds = self.kinds(game)
        return super().run(game) if len(kinds) > 1 else _opening_steps(game, kinds)

    def title(self, game: Ti3) -> str:
        return "order the shots before the battle"

    def ready_moves(self, game: Ti3) -> list[Shortcut]:
        kinds = self.kinds(game)
        return [Shortcut(", then ".join(OPENINGS[kind] for kind in kinds), move("order", order=kinds))]

    def choices(self, game: Ti3) -> Ask:
        kinds = self.kinds(game)

        def order(values: Values) -> Flow:
            ranked = dict.fromkeys((*read.several(values, "order"), *kinds))
            return _opening_steps(game, (cast(Opening, kind) for kind in ranked))

        form = [Ranking("order", "First", [Option(kind, OPENINGS[kind]) for kind in kinds])]
        action = Action("order", "Set the order", form, do=order, bare=True)
        text = "As the defender, choose which shots are fired first. A ship that is lost fires no later ones."
        return Ask(text, [action], Move(action="order", values={"order": kinds}))


class OpeningShots(FightStep, tag="ti3.opening_shots"):
    kind: Opening

    def fight_on(self, game: Ti3, fight: Fight) -> Flow:
        if not _joined(game, fight):
            return None
        pairs = [(seat, fight.foe(seat)) for seat in fight.sides]
        landing = LandHits(system=fight.system, pairs=pairs, fighters_only=self.kind == "barrage")
        return [*(Fire(seat=seat, opening=self.kind) for seat in fight.sides), landing, AfterDamage()]


class Fire(FightStep, tag="ti3.fire"):
    """One side's dice, for a round or for a kind of opening shot."""

    seat: Seat
    opening: Opening | None = None

    def fight_on(self, game: Ti3, fight: Fight) -> Flow:
        seat = self.seat
        fight.rolling = self.opening is None
        if self.opening is None:
            what = f"rolls round {fight.round}"
            if volleys.flagship_in(game, seat, fight.system):
                what += ", with an Admiral's extra die"
            return roll(game, seat, what, _round_dice(game, fight, seat))
        dice = volleys.opening(game, seat, self.opening).dice(_ships(game, fight, seat))
        if self.opening == "barrage" and Unit.FIGHTER not in _ships(game, fight, fight.foe(seat)):
            dice = []
        if dice and forgoes(game, seat, self.opening):
            game.announce(f"{who(seat)} holds fire ({OPENINGS[self.opening]}).")
            dice = []
        return roll(game, seat, f"fires ({OPENINGS[self.opening]})", dice)


class AfterDamage(FightStep, tag="ti3.after_damage"):
    """Offer a Direct Hit on what has just been damaged."""

    offered: bool = False

    def fight_on(self, game: Ti3, fight: Fight) -> Flow:
        if self.offered or not fight.just_damaged:
            fight.just_damaged = {}
            return None
        moment = Occasion(timings=[Timing.DAMAGE], key=str(game.next_id()))
        return [
            Offer.of(moment, fight.sides, f"Ships have been damaged: {_forces(game, fight)}."),
            AfterDamage(offered=True),
        ]


class BattleRound(FightStep, tag="ti3.battle_round"):
    def fight_on(self, game: Ti3, fight: Fight) -> Flow:
        if not _joined(game, fight):
            return None
        return [
            AfterDamage(),
            *(Tactics(seat=seat) for seat in fight.sides),
            Exchange(),
            AfterDamage(),
            EndRound(),
        ]


class Tactics(ByDoctrine, tag="ti3.tactics"):
    """The attacker may declare a withdrawal. If not, the defender may declare a retreat."""

    def refuges(self, game: Ti3) -> list[str]:
        """The best first: those with room for the whole fleet, and of those the nearest to the doctrine's haven."""
        fight = game.fight
        if fight is None or fight.over or fight.retreats or not _joined(game, fight):
            return []
        pinned = (
            self.seat == fight.defender
            and is_at(game, fight.attacker, Rank.ADMIRAL, fight.system)
            and not is_at(game, fight.defender, Rank.ADMIRAL, fight.system)
            and not game.has(self.seat, Trait.POWER, "evade")
        )
        haven = Doctrine.of(game, self.seat).haven(game, self.seat)

        def drawbacks(refuge: str) -> tuple[bool, int]:
            return bool(self._crowding(game, fight, refuge)), distance(refuge, haven)

        if pinned or game.has(self.seat, Trait.NO_RETREAT):
            return []
        return sorted(routes.refuges(game, self.seat, fight.system), key=drawbacks)

    def _crowding(self, game: Ti3, fight: Fight, refuge: str) -> str:
        joined = plus(galaxy.fleet(game, fight.system, self.seat), galaxy.fleet(game, refuge, self.seat))
        return excess_warning(game, self.seat, refuge, joined)

    def _would_retreat(self, game: Ti3, fight: Fight) -> bool:
        """Whoever has just spent a card on this round means to fight it."""
        if fight.invested.get(self.seat) == fight.round:
            return False
        return 100 * chance(game, fight, self.seat) < Doctrine.of(game, self.seat).retreat

    def ready_moves(self, game: Ti3) -> list[Shortcut]:
        fight = game.fight
        assert fight
        refuges = [
            galaxy.system_option(game, refuge, self._crowding(game, fight, refuge) or "After this round's dice")
            for refuge in self.refuges(game)
        ]
        return Doctrine.retreats(refuges, "to", advised=self._would_retreat(game, fight))

    def public_shortcuts(self, game: Ti3) -> list[Shortcut]:
        return [Shortcut("Fight on", move("fight")), *super().public_shortcuts(game)]

    def run(self, game: Ti3) -> Flow:
        return super().run(game) if self.refuges(game) else None

    def title(self, game: Ti3) -> str:
        return "fight on or declare a retreat"

    def choices(self, game: Ti3) -> Ask:
        fight = game.fight
        assert fight
        refuges = self.refuges(game)

        def refuge(values: Values) -> str:
            return read.optional_choice(values, "to") or refuges[0]

        def declare(values: Values) -> None:
            fight.retreats[self.seat] = refuge(values)
            game.announce(f"{who(self.seat)} will retreat to {fight.retreats[self.seat]} after this round.")

        where = Choice("to", "To", [galaxy.system_option(game, system) for system in refuges], word="to", optional=True)
        actions = [
            Action("fight", "Fight on", do=lambda _: None, aliases=("roll", "stay"), weight=3),
            Action(
                "retreat",
                "Retreat after this round",
                [where],
                do=declare,
                summary=lambda values: f"Retreat to {galaxy.named(game, refuge(values))} after this round",
                aliases=("withdraw",),
                unlisted=True,
            ),
        ]
        winning = chance(game, fight, self.seat)
        text = f"Round {fight.round}: {_forces(game, fight)}.\nFought to the end, you win about {winning:.0%}."
        leaving = self._would_retreat(game, fight)
        if leaving:
            text += f" The bot would retreat to {refuges[0]}, after this round's dice."
        for seat in fight.sides:
            if modifiers := modifier_wording(_round_dice(game, fight, seat)):
                text += f"\n{who(seat)} rolls with {modifiers}."
        return Ask(text, actions, Move(action="retreat" if leaving else "fight"))


class Exchange(FightStep, tag="ti3.exchange"):
    def fight_on(self, game: Ti3, fight: Fight) -> Flow:
        if not _joined(game, fight):
            return None
        landing = LandHits(system=fight.system, pairs=[(seat, fight.foe(seat)) for seat in fight.sides])
        return [*(Fire(seat=seat) for seat in fight.sides), landing]


class EndRound(FightStep, tag="ti3.end_battle_round"):
    def fight_on(self, game: Ti3, fight: Fight) -> Flow:
        game.lapse(Span.COMBAT_ROUND)
        if not _joined(game, fight):
            return None
        for seat, to in fight.retreats.items():
            if to in routes.refuges(game, seat, fight.system):
                retreat(game, fight, seat, to)
                return None
        fight.round += 1
        fight.retreats = {}
        fight.rolling = False
        moment = Occasion(timings=[Timing.BATTLE_ROUND, Timing.COMBAT_ROUND], key=f"{fight.id}/{fight.round}")
        return [Offer.of(moment, fight.sides, f"Round {fight.round}: {_forces(game, fight)}.", "dice"), BattleRound()]


class EndFight(Step[Ti3], tag="ti3.end_fight"):
    def run(self, game: Ti3) -> Flow:
        fight = game.fight
        game.fight = None
        game.dice = {}
        game.lapse(Span.COMBAT_ROUND)
        game.lapse(Span.BATTLE)
        if fight is None:
            return None
        if not fight.planet:
            left = [
                f"{who(seat)} holds it with {shown(ships)}"
                for seat in fight.sides
                if (ships := _ships(game, fight, seat))
            ]
            fight.ending.append(f"The battle for {fight.system} is over: {next(iter(left), 'no ship is left')}.")
            game.announce(fight.ending[-1])
        reports.report_fight(game, fight)
        for seat, dead in fight.fallen.items():
            planets.mourn(game, seat, dead)
        for seat in fight.in_person:
            Doctrine.had_next_battle(game, seat)
        return None
