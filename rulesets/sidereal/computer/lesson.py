"""The guided first game: two inventions in two rounds, beside partners who take any fair swap."""

from collections import Counter
from collections.abc import Iterator

from rulesets.kernel import Agent, Ask, Flow, Idea, Lesson, Move, Question, move, strong, who
from rulesets.sidereal.content import goods
from rulesets.sidereal.phases.economy import RunConverters
from rulesets.sidereal.phases.rounds import BeginRound
from rulesets.sidereal.phases.setup import lay_out
from rulesets.sidereal.phases.trade import Trade
from rulesets.sidereal.rules import items, offers, research
from rulesets.sidereal.state import COLONY, RESEARCH, Sidereal

_LEARNER, _SELLER, _NEIGHBOUR = range(3)
_SEATS = (
    ("Caylion Plutocracy", "4g 4w 2Y 1B 3ship"),
    ("Yengii Society", "4g 8w 12b 2Y 2B 2T"),
    ("Faderan Conclave", "4g 4w 6b 2Y 2B 6T"),
)
_FIRST_TEAM, _SECOND_TEAM = "Sociologists", "Organic Chemists"
_TECHNOLOGY, _UPGRADED = "Ubiquitous Cultural Repository", "Distributed Telenet"
_COLONY = "Acrux"
_GOAL = 8
_DONE = move("done")


def _prepare(game: Sidereal) -> Flow:
    lay_out(game)
    for seat, (faction, start) in enumerate(_SEATS):
        game.players[seat].faction = faction
        game.gain(seat, goods.read(start))
        for card in game.own_cards(seat):
            if card.deck == "faction" and card.is_white:
                game.deal(seat, card.name)
        game.announce(f"{who(seat)} plays the {strong(faction)}.")
    game.players[_LEARNER].teams = [_FIRST_TEAM]
    game.decks[RESEARCH].cards.remove(_FIRST_TEAM)
    for deck, top in ((RESEARCH, _SECOND_TEAM), ("original", _COLONY)):
        game.decks[deck].cards.sort(key=top.__ne__)
    return BeginRound()


class Partner(Agent[Sidereal]):
    """It makes one offer to start with, never bids or invents, and takes any swap of equal trade value."""

    def answers(self, question: Question[Sidereal], ask: Ask) -> Iterator[Move]:
        game = self.game
        if not isinstance(question, Trade):
            return
        if game.round == 1 and self.seat == _NEIGHBOUR and not game.players[self.seat].approached:
            yield move("offer", partner=str(_LEARNER), give={"T": 2}, get={"Y": 2})
        for offer in offers.open_to(game, self.seat):
            gives, gets = offers.side_of(offers.filled(offer, self.seat), self.seat)
            is_plain = not any(leg.due or leg.instead for leg in offer.legs)
            if is_plain and all(map(items.is_goods, gives)) and goods.worth(gets) >= goods.worth(gives):
                yield move("accept", offer=str(offer.number))
            yield move("decline", offer=str(offer.number))


def _can_invent(game: Sidereal, team: str) -> bool:
    return team in game.players[_LEARNER].teams and bool(research.payments(game, _LEARNER, team))


def _swap_for(game: Sidereal, team: str) -> Move | None:
    """An even swap of other small cubes for those that the team's first cost lacks, if one is wanted and possible."""
    player = game.players[_LEARNER]
    if team not in player.teams or _can_invent(game, team) or any(offer.maker == _LEARNER for offer in game.offers):
        return None
    cost = game.pack.team[team].costs[0]
    lacking = goods.missing(player.goods, cost)
    price = goods.payment(player.goods, {"s": lacking.total()}, avoid=cost)
    if price is None or not lacking <= Counter(game.players[_SELLER].goods):
        return None
    return move("offer", partner=str(_SELLER), give=dict(price), get=dict(lacking))


def _has_bid(game: Sidereal, track: str) -> bool:
    return any(lot.bid for lot in game.track(track))


def _may_bid(game: Sidereal, track: str, ships: int) -> bool:
    return game.round == 1 and game.ships(_LEARNER) >= ships and not _has_bid(game, track)


def _upgrade(game: Sidereal) -> Move | None:
    fresh = {holding.card: str(holding.id) for holding in game.players[_LEARNER].cards if not holding.upgraded}
    if _UPGRADED in fresh and _TECHNOLOGY in fresh:
        return move("upgrade", card=fresh[_UPGRADED], tech=fresh[_TECHNOLOGY])
    return None


def _never(_: Sidereal) -> bool:
    """For an idea that is shown for as long as its `when` holds."""
    return False


_IDEAS: list[Idea[Sidereal]] = [
    Idea(
        "Your converters turn cubes into more cubes, but each wants its own colour. None of yours takes yellow and one "
        "takes 2 blue, so this offer suits you.",
        at=Trade,
        when=lambda game: game.round == 1 and offers.open_to(game, _LEARNER),
        move=lambda game: move("accept", offer=str(offers.open_to(game, _LEARNER)[0].number)),
        label="Accept: 2 yellow for 2 blue",
    ),
    Idea(
        "Points come from research teams. Your Sociologists want 6 white, so ask for the white that you lack. "
        "Cubes of one size swap one for one.",
        at=Trade,
        when=lambda game: _swap_for(game, _FIRST_TEAM),
        done=_never,
        move=lambda game: _swap_for(game, _FIRST_TEAM) or _DONE,
        label="Offer a swap for white",
    ),
    Idea(
        "Now invent. You score the team's point and gain a new converter. When the round ends, everyone gets a copy, "
        "and you score a bonus for sharing it. The earlier, the bigger.",
        at=Trade,
        when=lambda game: _can_invent(game, _FIRST_TEAM),
        done=_never,
        move=move("invent", team=_FIRST_TEAM),
        label="Invent",
    ),
    Idea(
        "You need a new team for the next round. Ships bid for them, and come straight back if you are outbid.",
        at=Trade,
        when=lambda game: _may_bid(game, RESEARCH, 1),
        done=_never,
        move=move("bid", amount=1, lot="R1"),
    ),
    Idea(
        "You may also bid for one colony, which makes cubes every round. Each faction bends a rule: your colony bids "
        "count half, but your colonies run twice.",
        at=Trade,
        when=lambda game: _may_bid(game, COLONY, 2),
        move=move("bid", amount=2, lot="C1"),
    ),
    Idea(
        "Trade and bidding close when everyone is done.",
        at=Trade,
        when=lambda game: game.round == 1,
        move=_DONE,
    ),
    Idea(
        "Now every converter that you can pay for runs once. They run together, so one cannot feed another.",
        at=RunConverters,
        move=move("all"),
    ),
    Idea(
        "Sharing scored you a bonus. A technology that you cannot feed can be used up instead, to upgrade another card "
        "for good.",
        at=Trade,
        when=lambda game: game.round > 1 and _upgrade(game),
        move=lambda game: _upgrade(game) or _DONE,
        label=f"Upgrade {_UPGRADED}",
    ),
    Idea(
        "Your Organic Chemists want 6 brown. Try this deal yourself: press Make an offer, and give green or white for "
        "as much brown. Your partners take any even swap.",
        at=Trade,
        when=lambda game: _swap_for(game, _SECOND_TEAM),
        done=_never,
        move=lambda game: _swap_for(game, _SECOND_TEAM) or _DONE,
        label="Make the offer for me",
    ),
    Idea(
        "Invent again to reach your goal. A whole game is six such rounds, in which your rivals bid and invent too.",
        at=Trade,
        when=lambda game: _can_invent(game, _SECOND_TEAM),
        done=_never,
        move=move("invent", team=_SECOND_TEAM),
        label="Invent",
    ),
]

LESSON = Lesson[Sidereal](
    players=len(_SEATS),
    goal=f"Score {_GOAL} points by inventing twice.",
    prepare=_prepare,
    won=lambda game: game.vp[_LEARNER] >= _GOAL,
    ideas=_IDEAS,
    opponent=Partner,
)
