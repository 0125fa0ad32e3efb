"""Which picture goes with a question that is about cards, and not about the map."""

from collections.abc import Callable

from rulesets.kernel import Action, Amounts, Choice, Move, Question, Scene, Seat, Several, Values, blocks, read
from rulesets.ti3.content.pack import Ti3Pack
from rulesets.ti3.content.terms import Strategy
from rulesets.ti3.display.sheets import cards
from rulesets.ti3.display.sheets.council import council_scene
from rulesets.ti3.display.sheets.objectives import objectives_scene
from rulesets.ti3.display.sheets.players import player_scene
from rulesets.ti3.display.sheets.technologies import Tree
from rulesets.ti3.phases.claims import Claims
from rulesets.ti3.phases.redeploy import Redeploy
from rulesets.ti3.phases.strategy import Pick
from rulesets.ti3.state import Ti3
from rulesets.ti3.strategy.council import Commit
from rulesets.ti3.strategy.secondaries import Follow
from rulesets.ti3.strategy.technology import Research
from rulesets.ti3.strategy.voting import Ballot, Decide


def card_scene(game: Ti3, seat: Seat, question: Question[Ti3], draft: Move | None) -> Scene | None:
    values = draft.values if draft else {}
    match question:
        case Pick():
            barred = question.barred(game, question.takers(game)[0])
            legal = [card for card, reason in barred.items() if not reason]
            return cards.strategy_scene(game, legal, read.optional_choice(values, "card") or "")
        case Research(free=True):
            return Tree(game, seat, buying=False, chosen=read.optional_choice(values, "tech") or "").scene()
        case Research() | Follow(card=Strategy.TECHNOLOGY):
            return Tree(game, seat, chosen=read.optional_choice(values, "tech") or "").scene()
        case Claims():
            return objectives_scene(game, seat, read.optional_choice(values, "objective") or "")
        case Commit() | Ballot() | Decide() if game.council and game.council.agenda:
            return council_scene(game, game.council)
        case Redeploy() | Follow(card=Strategy.LOGISTICS | Strategy.DIPLOMACY):
            return player_scene(game, seat, own=True)
    actions = question.ask(game, seat).actions
    action = next((action for action in actions if draft and action.key == draft.action), actions[0])
    return among_cards(game, question.title(game), action, values)


def among_cards(game: Ti3, title: str, action: Action, values: Values) -> Scene | None:
    """If the action begins by choosing among cards of one deck, their faces."""
    first = next(action.fields({}), None)
    names = [option.value for option in first.offered()] if isinstance(first, Choice | Several | Amounts) else []
    face = _face_for(game.pack, names)
    if first is None or face is None:
        return None
    picked = values.get(first.key) or ()
    chosen = [picked] if isinstance(picked, str) else list(picked)
    return cards.choice_scene(title[:1].upper() + title[1:], [face(game.pack, name) for name in names], chosen)


def _face_for(pack: Ti3Pack, names: list[str]) -> Callable[[Ti3Pack, str], blocks.CardFace] | None:
    decks = ((pack.action, cards.action_face), (pack.agenda, cards.agenda_face), (pack.objective, cards.objective_face))
    return next((face for deck, face in decks if names and all(name in deck for name in names)), None)
