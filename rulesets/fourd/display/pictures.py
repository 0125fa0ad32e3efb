"""Which picture of 4D Space is shown when."""

from collections.abc import Sequence
from dataclasses import replace

from rulesets.fourd.content.pack import FourDPack
from rulesets.fourd.display import choices, council, deals, empires, invasions
from rulesets.fourd.display.faces import printed_face, species_face
from rulesets.fourd.display.summary import summary
from rulesets.fourd.phases.council import Argue, Ballot, Motion, TakeTheFloor
from rulesets.fourd.phases.delegate import JointBallot, SubmitEdicts
from rulesets.fourd.phases.develop import Activate, SubmitDeals
from rulesets.fourd.phases.discover import BidForFirst, Nominate, Pick
from rulesets.fourd.phases.dominate import Invade, SubmitInvasions
from rulesets.fourd.phases.invasion import Battle, CallForHelp, Invasion, OfferHelp
from rulesets.fourd.phases.peace import AnswerPeace
from rulesets.fourd.phases.species import ChooseSpecies, PickSpecies, PressClaim, SpeciesDeal
from rulesets.fourd.phases.trade import MakeDeal, Trade
from rulesets.fourd.rules.edict_form import drafted, edict_action
from rulesets.fourd.rules.instants import Happen
from rulesets.fourd.rules.scoring import points
from rulesets.fourd.rules.topics import RANK, SHOP
from rulesets.fourd.rules.war import ReactToWar
from rulesets.fourd.state import FourD, War
from rulesets.kernel import (
    CardSheet,
    Move,
    Option,
    Pack,
    Pictures,
    Question,
    Scene,
    Seat,
    Values,
    blocks,
    read,
    seat_options,
)

_NO_DRAFT = Move(action="")


class FourDPictures(Pictures[FourD]):
    def score(self, seat: Seat) -> str:
        return str(points(self.game, seat)) if self.game.round else ""

    def board(self, viewer: Seat | None) -> Sequence[Scene]:
        game = self.game
        if game.over:
            return [summary(game)]
        if not game.round:
            return [choices.species_on_offer(game, ())]
        return [summary(game), *self._row(viewer), empires.everyone(game)]

    def regions(self, viewer: Seat | None) -> Sequence[Option]:
        game = self.game
        players = [
            replace(option, detail=empire.species, aliases=(empire.species,) if empire.species else ())
            for option, empire in zip(seat_options(game.seats), game.empires, strict=True)
        ]
        if not game.round:
            return players
        row = [Option("row", "Discovery row", aliases=("row", "cards", "market"))] if game.row else []
        return [
            *row,
            Option("standings", "Standings", "Points, wars, edicts and promises", ("score", "wars", "edicts")),
            *players,
        ]

    def region(self, viewer: Seat | None, value: str) -> Scene:
        if value == "row":
            return choices.row(self.game, viewer, "")
        return summary(self.game) if value == "standings" else empires.empire(self.game, int(value))

    def hand(self, seat: Seat) -> Sequence[Scene]:
        return [empires.empire(self.game, seat)] if self.game.round else []

    def news(self, earlier: FourD, viewer: Seat | None) -> Sequence[Scene]:
        game = self.game
        if game.over:
            return [summary(game, earlier if earlier.round else None)]
        if not game.round or _public(earlier) == _public(game):
            return []
        return [summary(game, earlier if earlier.round else None), *self._row(viewer)]

    def prompt(self, seat: Seat, question: Question[FourD] | None, draft: Move | None) -> Sequence[Scene]:
        draft = draft or _NO_DRAFT
        if question is None:
            return self._aside(seat, draft)
        scene = (
            self._cards(seat, question, draft)
            or self._politics(seat, question, draft)
            or self._war(seat, question, draft)
        )
        return [scene] if scene else []

    @classmethod
    def card(cls, pack: Pack, card: CardSheet) -> blocks.CardFace:
        assert isinstance(pack, FourDPack)
        if card.deck == "species":
            return species_face(pack, pack.species_by_name[card.name])
        return printed_face(pack, card.name)

    def _row(self, viewer: Seat | None) -> list[Scene]:
        task = "bid in secret for first pick" if self.game.pending(BidForFirst) else ""
        return [choices.row(self.game, viewer, task)] if self.game.row else []

    def _aside(self, seat: Seat, draft: Move) -> Sequence[Scene]:
        game = self.game
        if not game.round:
            return []
        if draft.action == RANK:
            return [choices.row(game, seat, "rank the cards", _several(draft.values, "cards"))]
        if draft.action == SHOP:
            return choices.shopping_list(game, seat, _several(draft.values, "cards"))
        if draft.action == "peace":
            return [council.floor(game, "Offer peace", lit=game.enemies(seat))]
        return council.ledger(game, seat) if draft.action in ("promise", "mark") else []

    def _cards(self, seat: Seat, question: Question[FourD], draft: Move) -> Scene | None:
        game, values = self.game, draft.values
        match question:
            case ChooseSpecies():
                return choices.species_on_offer(game, _several(values, "species"))
            case PickSpecies():
                return choices.species_on_offer(game, _one(values, "species"))
            case PressClaim() | SpeciesDeal():
                return choices.disputed_species(game, question.species)
            case BidForFirst():
                return choices.row(
                    game, seat, "bid in secret for first pick", bid=read.optional_number(values, "amount")
                )
            case Nominate():
                return choices.row(game, seat, "agree who picks first")
            case Pick():
                return choices.row(game, seat, "pick a card", _one(values, "card"))
            case Activate():
                return choices.activation(
                    game, seat, read.optional_choice(values, "card"), read.optional_seat(values, "victim")
                )
            case Happen():
                return choices.targets(game, question, read.optional_choice(values, "target"))
            case MakeDeal() | SubmitDeals():
                partner = read.optional_seat(values, "partner")
                return deals.partners(game, seat) if partner is None else self._offer(seat, partner, values)
            case Trade() if draft.action == "counter":
                return self._offer(seat, question.maker, values)
            case Trade():
                return deals.deal(game, seat, question, drafted=False)
        return None

    def _offer(self, seat: Seat, partner: Seat, values: Values) -> Scene:
        terms = {"give": {}, "get": {}, "promise": "", "expect": ""} | values
        return deals.deal(self.game, seat, Trade(maker=seat, taker=partner, terms=terms), drafted=True)

    def _politics(self, seat: Seat, question: Question[FourD], draft: Move) -> Scene | None:
        game = self.game
        if draft.action in ("propose", "amend") and _is_worded(game, draft.values):
            return council.motions(game, [Motion(proposer=seat, edict=drafted(game, draft.values))], drafted=True)
        if draft.action == "war" and (target := read.optional_seat(draft.values, "player")) is not None:
            return council.floor(game, "Declare war", lit=[target], war=War(declarer=seat, target=target))
        match question:
            case TakeTheFloor() | SubmitEdicts():
                return council.floor(game, "An edict, or a war")
            case Argue():
                return council.motions(game, [question.motion])
            case Ballot():
                return council.motions(game, [question.put])
            case JointBallot():
                return council.motions(
                    game, question.motions, accepted=[int(place) for place in _several(draft.values, "edicts")]
                )
            case ReactToWar():
                return council.floor(game, "Join the war?", lit=question.sides)
            case AnswerPeace():
                return council.floor(game, "An offer of peace", lit=[question.suitor])
        return None

    def _war(self, seat: Seat, question: Question[FourD], draft: Move) -> Scene | None:
        game, values = self.game, draft.values
        match question:
            case Invade() | SubmitInvasions():
                return self._plan(seat, read.optional_seat(values, "player"), read.optional_choice(values, "planet"))
            case CallForHelp():
                return invasions.battle(game, seat, question.invasion, may_help=question.invasion.bystanders(game))
            case OfferHelp():
                invasion = question.invasion
                side = read.optional_seat(values, "side")
                if side is None:
                    return invasions.battle(game, seat, invasion, may_help=list(invasion.invited))
                joined = invasion.model_copy(update={"helping": {seat: side}})
                return invasions.battle(game, seat, joined, bid=read.optional_number(values, "amount") or 0)
            case Battle():
                return invasions.battle(game, seat, question.invasion, bid=read.optional_number(values, "amount"))
        return None

    def _plan(self, seat: Seat, rival: Seat | None, planet: str | None) -> Scene:
        if rival is None:
            return invasions.fronts(self.game, seat)
        if planet is None:
            return invasions.front(self.game, seat, rival)
        plan = Invasion(invader=seat, defender=rival, planet=planet)
        return invasions.battle(self.game, seat, plan, drafted=True, may_help=plan.bystanders(self.game))


def _public(game: FourD) -> object:
    return game.round, game.empires, game.row, game.wars, game.edicts, game.promises


def _is_worded(game: FourD, values: Values) -> bool:
    fields, given = edict_action(game, game.order[0], "propose", "", lambda _: None).progress(values)
    return all(field.key in given for field in fields)


def _several(values: Values, key: str) -> list[str]:
    return read.several(values, key) if key in values else []


def _one(values: Values, key: str) -> list[str]:
    return [read.choice(values, key)] if key in values else []
