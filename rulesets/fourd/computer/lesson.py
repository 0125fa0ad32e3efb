"""The guided first game: one round of building and bargaining, and one of war."""

from collections.abc import Iterator

from rulesets.fourd.content.edicts import Template
from rulesets.fourd.content.pack import Kind
from rulesets.fourd.phases.council import Ballot, TakeTheFloor
from rulesets.fourd.phases.develop import Activate
from rulesets.fourd.phases.discover import BidForFirst, Pick
from rulesets.fourd.phases.dominate import Invade
from rulesets.fourd.phases.invasion import Battle, CallForHelp, OfferHelp
from rulesets.fourd.phases.rounds import BeginRound
from rulesets.fourd.phases.trade import MONEY, MakeDeal, Trade
from rulesets.fourd.state import Empire, FourD, Holding
from rulesets.kernel import Agent, Ask, Flow, Idea, Lesson, Move, Question, Seat, move, read, who

_YOU, _RIVAL, _FRIEND = 0, 1, 2
_PRIZE, _MOON, _LASERS, _LANCES = "Casino Nebula", "Mining Moon", "Radical Lasers", "Plasma Lances"
_EMPIRES = (
    ("Lattice Monks", 8, ()),
    ("Gnash Dominion", 1, (_PRIZE, "Ancient Ruins")),
    ("Bassline", 2, ()),
)
_FIRST_ROWS = (
    *(_MOON, "War Bonds Advertisement", _LASERS, "Dust Ball"),
    *(_LANCES, "Vat Cuisine", "Ice Planet", "Smear Campaign"),
)


def _prepare(game: FourD) -> Flow:
    game.ring = list(game.seats)
    for seat, (name, money, conquests) in enumerate(_EMPIRES):
        species = game.pack.species_by_name[name]
        holdings = [Holding(card=planet, active=True) for planet in (*species.planets, *conquests)]
        game.empires.append(Empire(species=name, money=money, holdings=holdings))
        game.announce(f"{who(seat)} plays the {name}, with ${money} and {len(holdings)} planets.")
    placed = {*_FIRST_ROWS, *(holding.card for holding in game.held(_RIVAL))}
    rest = [card for card, printed in game.pack.by_id.items() if printed.deck == "discovery" and card not in placed]
    game.deck.cards = [*_FIRST_ROWS, *game.chance.shuffled("lesson", rest)]
    return BeginRound()


class Extra(Agent[FourD]):
    """Starts nothing, so that the learner meets each idea in turn."""

    def answers(self, question: Question[FourD], ask: Ask) -> Iterator[Move]:
        match question:
            case BidForFirst():
                yield move("bid", amount=1)
            case Trade(terms=terms) if self._is_fair(read.amounts(terms, "give"), read.amounts(terms, "get")):
                yield move("accept")
            case Ballot(put=motion) if self.seat == _FRIEND and motion.edict.subject == _RIVAL:
                if motion.edict.template in (Template.PAY, Template.FINE):
                    yield move("vote", choice="accept")
            case OfferHelp() if self.seat == _FRIEND:
                yield move("help", side=str(_YOU), amount=1)
            case Battle():
                yield move("bid", amount=min(3, self.game.empires[self.seat].money))

    def _is_fair(self, offered: dict[str, int], asked: dict[str, int]) -> bool:
        spare = {holding.card for holding in self.game.held(self.seat, Kind.TECHNOLOGY, active=False)}
        return set(asked) <= spare and offered.get(MONEY, 0) >= 2 * len(asked)


def _holds(game: FourD, seat: Seat, card: str, *, active: bool | None = None) -> bool:
    return any(holding.card == card for holding in game.held(seat, active=active))


def _at_war(game: FourD) -> bool:
    return game.war(_YOU, _RIVAL) is not None


def _winning_bid(game: FourD) -> Move:
    (battle,) = game.pending(Battle)
    return move("bid", amount=min(game.empires[_YOU].money, battle.invasion.sure_bid(game, _YOU)))


def _activating(card: str, text: str) -> Idea[FourD]:
    return Idea(
        text,
        at=Activate,
        when=lambda game: _holds(game, _YOU, card, active=False),
        done=lambda game: _holds(game, _YOU, card, active=True),
        move=move("activate", card=card),
        label=f"Activate {card}",
    )


_IDEAS: tuple[Idea[FourD], ...] = (
    Idea(
        "Most points wins: 2 for a planet, 1 for an active technology, and 1 for every $3. "
        "Each round opens with a secret bid to pick a card first. Bid $2.",
        at=BidForFirst,
        when=lambda game: game.round == 1,
        move=move("bid", amount=2),
        label="Bid $2",
    ),
    Idea(
        f"Everyone takes one card, free. {_MOON} is a planet, so it is worth 2 points at once.",
        at=Pick,
        when=lambda game: _MOON in game.row,
        move=move("pick", card=_MOON),
        label=f"Pick {_MOON}",
    ),
    Idea(
        f"You may offer one deal a round. You will need Military, and {who(_FRIEND)} would sell {_LASERS}.",
        at=MakeDeal,
        when=lambda game: _holds(game, _FRIEND, _LASERS),
        move=move("offer", partner=str(_FRIEND), give={MONEY: 2}, get={_LASERS: 1}),
        label=f"Offer $2 for {_LASERS}",
    ),
    _activating(_MOON, f"A card's powers work once you pay to activate it. {_MOON} will then pay $1 every round."),
    _activating(
        _LASERS,
        "A technology costs $1 less for each of its resources that your planets have. Your Crystal cheapens this one.",
    ),
    Idea(
        f"The council can pass any edict that most players accept. {who(_RIVAL)} leads, "
        f"so {who(_FRIEND)} will gladly see them pay you.",
        at=TakeTheFloor,
        when=lambda game: game.round == 1,
        move=move("propose", template="pay", subject=str(_RIVAL), amount=3, payee=str(_YOU)),
        label=f"Propose: {who(_RIVAL)} pays you $3",
    ),
    Idea(
        "Votes are secret until all are in. You vote on your own edict too.",
        at=Ballot,
        move=move("vote", choice="accept"),
        label="Accept",
    ),
    Idea(
        "Not yet. Invading without a declared war is illegal, and costs your vote until your victim forgives you.",
        at=Invade,
        when=lambda game: not _at_war(game),
        move=move("pass"),
        label="Pass for now",
    ),
    Idea(
        "Your planets have paid their income. Now a trick: matching bids cancel out. "
        "Your rivals always bid $1 each, so $0 wins.",
        at=BidForFirst,
        move=move("bid", amount=0),
        label="Bid $0",
    ),
    Idea(
        f"{_LANCES} gives 2 Military, and you have both of the resources that cheapen it.",
        at=Pick,
        when=lambda game: _LANCES in game.row,
        move=move("pick", card=_LANCES),
        label=f"Pick {_LANCES}",
    ),
    Idea("You need not deal. Keep your money for the battle.", at=MakeDeal, move=move("pass"), label="Pass"),
    _activating(_LANCES, "Military counts in every battle, whether you invade or defend."),
    Idea(
        "Instead of an edict, you may declare war. That makes invading lawful, for both sides.",
        at=TakeTheFloor,
        when=lambda game: not _at_war(game),
        done=_at_war,
        move=move("war", player=str(_RIVAL)),
        label=f"Declare war on {who(_RIVAL)}",
    ),
    Idea(
        f"You may invade one planet a round. {_PRIZE} pays $3 a round, and has only 1 Defense.",
        at=Invade,
        when=_at_war,
        done=lambda game: _holds(game, _YOU, _PRIZE),
        move=move("invade", player=str(_RIVAL), planet=_PRIZE),
        label=f"Invade {_PRIZE}",
    ),
    Idea(
        "A helper adds a bid and half their Military, and asking costs nothing.",
        at=CallForHelp,
        move=move("anyone"),
        label="Ask anyone for help",
    ),
    Idea(
        "Both sides add a secret bid, which is spent win or lose. Purses are public, so you can see what is enough.",
        at=Battle,
        move=_winning_bid,
    ),
)

LESSON = Lesson[FourD](
    players=3,
    options="rounds=4",
    goal=f"Capture {_PRIZE} from {who(_RIVAL)}, who leads.",
    prepare=_prepare,
    won=lambda game: _holds(game, _YOU, _PRIZE),
    ideas=_IDEAS,
    opponent=Extra,
)
