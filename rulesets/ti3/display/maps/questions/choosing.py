"""Which of the map's pictures goes with a question and a draft."""

from rulesets.kernel import Action, Move, Question, Scene, Seat, read
from rulesets.ti3.actions.landing import Land
from rulesets.ti3.actions.movement import Manoeuvre, Passage
from rulesets.ti3.actions.production import Produce
from rulesets.ti3.actions.yard import dock_yards
from rulesets.ti3.cards.playing import Pause
from rulesets.ti3.combat.battle import OrderOpenings, Tactics
from rulesets.ti3.combat.cannon import Cannon
from rulesets.ti3.combat.casualties import Casualties
from rulesets.ti3.combat.invasion import Parley
from rulesets.ti3.content.terms import Strategy, Timing
from rulesets.ti3.display.maps.questions import activation, fighting
from rulesets.ti3.display.maps.questions.aiming import aiming_scene
from rulesets.ti3.display.maps.questions.landing import landing_scene
from rulesets.ti3.display.maps.questions.movement import movement_scene
from rulesets.ti3.display.maps.questions.placing import placing_scene
from rulesets.ti3.display.maps.questions.production import production_scene
from rulesets.ti3.display.maps.scenes import system_scene
from rulesets.ti3.phases.action import SecondAction, TakeTurn
from rulesets.ti3.phases.building import PlaceTile
from rulesets.ti3.rules.tidy import Shed
from rulesets.ti3.side_actions import side_actions
from rulesets.ti3.state import Ti3
from rulesets.ti3.strategy.secondaries import Follow

_OWN_PICTURE = ("activate", "expand", "move", "load", "land", "bombard", "bacteria", "retreat", "build")
"""The actions whose choice of a place is drawn in their question's own picture."""


def map_scene(game: Ti3, seat: Seat, question: Question[Ti3] | None, draft: Move | None) -> Scene | None:
    """Nothing, if the choice in hand is not about the map."""
    if isinstance(question, PlaceTile):
        return placing_scene(game, question, draft)
    actions = question.ask(game, seat).actions if question else side_actions(game, seat)
    if not actions:
        return None
    action = next((action for action in actions if draft and action.key == draft.action), actions[0])
    values = draft.values if draft else {}
    if draft and draft.action not in _OWN_PICTURE:
        aimed = aiming_scene(game, seat, action, values)
        if aimed or (draft.action == "play" and not game.fight):
            return aimed
    if question and (scene := _of_question(game, seat, question, action, draft)):
        return scene
    choosing = question is not None and (draft is None or draft.action in _OWN_PICTURE)
    return aiming_scene(game, seat, action, values) if choosing else None


def _of_question(game: Ti3, seat: Seat, question: Question[Ti3], action: Action, draft: Move | None) -> Scene | None:
    match question:
        case TakeTurn() | SecondAction() if action.key in ("activate", "expand"):
            system = read.optional_choice(draft.values, "system") if draft else None
            return activation.activation_scene(game, seat, system) if system else activation.reach_scene(game, seat)
        case Manoeuvre() if game.activation:
            return movement_scene(game, game.activation, draft)
        case Passage() if game.activation:
            return system_scene(game, seat, game.activation.system)
        case Land() if game.activation:
            return landing_scene(game, game.activation, draft)
        case Produce():
            return production_scene(question.yards(game), draft)
        case Follow(card=Strategy.IMPERIAL):
            return production_scene(dock_yards(game, seat), draft)
    return _of_combat(game, seat, question, draft)


def _of_combat(game: Ti3, seat: Seat, question: Question[Ti3], draft: Move | None) -> Scene | None:
    fight = game.fight
    match question:
        case Cannon():
            return fighting.cannon_scene(game, question)
        case Casualties():
            return fighting.casualty_scene(game, question, draft)
        case Shed():
            return fighting.shedding_scene(game, question, draft)
        case Tactics() if fight:
            return fighting.retreat_scene(game, fight, question, draft)
        case OrderOpenings() | Parley() if fight:
            return fighting.fight_scene(game, seat, fight)
        case Pause() if Timing.CARD not in question.occasion.timings and question.reactions(game, seat):
            if fight:
                return fighting.fight_scene(game, seat, fight)
            if game.activation and Timing.ARRIVAL in question.occasion.timings:
                return system_scene(game, seat, game.activation.system)
    return None
