"""Effects on the council, its laws, and the strategy cards."""

from rulesets.kernel import Action, Ask, Choice, Move, Option, Seat, Turn, Values, listed, read, strong, who
from rulesets.ti3.cards.scope import Scope
from rulesets.ti3.content.terms import Pool, Strategy
from rulesets.ti3.content.traits import Trait
from rulesets.ti3.content.vocabulary import verb
from rulesets.ti3.phases.strategy import Pick, give
from rulesets.ti3.rules import laws
from rulesets.ti3.rules.counters import reserve
from rulesets.ti3.rules.leaders import Steps
from rulesets.ti3.state import Ti3
from rulesets.ti3.strategy.council import agenda_line
from rulesets.ti3.strategy.primaries import unplayed
from rulesets.ti3.strategy.secondaries import Follow


@verb("law")
def repeal(game: Ti3, scope: Scope) -> None:
    for name in scope.all("law"):
        laws.repeal(game, name)


@verb()
def give_up(game: Ti3, scope: Scope) -> None:
    laws.repeal(game, scope.source)


@verb("law", during="agenda vote votes result")
def revote(game: Ti3, scope: Scope) -> None:
    for name in scope.all("law"):
        if game.council and name not in game.council.slate:
            game.council.slate.insert(0, name)


@verb(during="agenda vote votes result")
def more_agendas(game: Ti3, scope: Scope, number: int) -> None:
    if game.council:
        drawn = game.political_deck.draw(game, max(0, number))
        game.council.slate[:0] = drawn
        game.announce(f"To be voted on next: {listed(drawn) or 'nothing'}.")


def _put_up(game: Ti3, name: str) -> None:
    assert game.council
    game.council.agenda = name
    game.council.president = None
    if name:
        game.announce(f"{strong('In its place:')} {agenda_line(game, name)}")


@verb(during="agenda")
def veto(game: Ti3, scope: Scope) -> None:
    if game.council and game.council.agenda:
        drawn = game.political_deck.draw(game)
        laws.drop_agenda(game, game.council)
        _put_up(game, next(iter(drawn), ""))


@verb(during="agenda council")
def search_agendas(game: Ti3, scope: Scope) -> Steps:
    return [SetAgenda(seat=scope.seat)]


@verb(during="council")
def dissolve(game: Ti3, scope: Scope) -> None:
    if game.council and not game.council.number:
        game.political_deck.cards[:0] = [name for name in game.council.slate if not laws.in_force(game, name)]
        game.council = None


@verb(during="agenda")
def preside(game: Ti3, scope: Scope) -> None:
    if game.council:
        game.council.president = scope.seat


@verb("player", during="vote votes")
def discredit(game: Ti3, scope: Scope) -> None:
    for seat in map(int, scope.all("player")):
        if game.council:
            game.council.votes.pop(seat, None)


@verb()
def follow_own(game: Ti3, scope: Scope) -> Steps:
    return [Follow(seat=scope.seat, card=card, free=True) for card in game.players[scope.seat].strategies]


@verb()
def follow_technology(game: Ti3, scope: Scope) -> Steps:
    return [Follow(seat=scope.seat, card=Strategy.TECHNOLOGY)]


@verb()
def pass_strategies(game: Ti3, scope: Scope) -> None:
    passed = {game.left_of(seat): game.players[seat].strategies for seat in game.clockwise(game.speaker)}
    for seat, cards in passed.items():
        game.players[seat].strategies = cards
        if unplayed(game, seat):
            game.players[seat].deeds.passed = False
    game.announce(f"Now {listed(f'{who(seat)} has {listed(cards)}' for seat, cards in passed.items())}.")


def _give_back(game: Ti3, card: Strategy) -> None:
    if (holder := game.holder(card)) is not None:
        game.players[holder].strategies.remove(card)


@verb("strategy", during="pick")
def repick(game: Ti3, scope: Scope) -> Steps:
    card = Strategy(scope.one("strategy"))
    holder = game.holder(card)
    if card is Strategy.IMPERIAL and holder is not None:
        game.players[holder].pools[Pool.STRATEGY] += min(game.plus(holder, Trait.IMPERIAL_FEE), reserve(game, holder))
    _give_back(game, card)
    return [Pick(seat=int(seat), disgraced=card) for seat in scope.all("player")]


@verb("strategy", "replacement")
def swap_strategy(game: Ti3, scope: Scope) -> None:
    for card in scope.all("strategy"):
        _give_back(game, Strategy(card))
        give(game, scope.seat, Strategy(scope.one("replacement")))


class SetAgenda(Turn[Ti3], tag="ti3.set_agenda"):
    """The agenda that it replaces was never drawn, so it goes back on top of the deck."""

    def title(self, game: Ti3) -> str:
        return "choose the agenda"

    def ask(self, game: Ti3, seat: Seat) -> Ask:
        deck, council = game.political_deck, game.council
        current = [council.agenda] if council and council.agenda else []
        standing = (law.name for law in game.laws if not (council and law.name in council.slate))
        names = sorted({*deck.cards, *deck.discards, *standing, *current})

        def choose(values: Values) -> None:
            name = read.choice(values, "agenda")
            searched = name in deck.cards
            deck.cards[:0] = [agenda for agenda in current if not laws.in_force(game, agenda)]
            deck.cards = [agenda for agenda in deck.cards if agenda != name]
            deck.discards = [agenda for agenda in deck.discards if agenda != name]
            game.bar_undo()
            if searched:
                deck.shuffle(game)
            if council and not council.number:
                council.slate.append(name)
                game.announce(f"{who(seat)} chooses the agenda: {strong(name)}.")
            else:
                _put_up(game, name)

        form = [Choice("agenda", "Agenda", [Option(name, name, game.pack.agenda[name].text) for name in names])]
        action = Action("choose", "Choose", form, do=choose, bare=True)
        text = "Choose the agenda to be voted on. A law in force is voted on again."
        return Ask(text, [action], Move(action="choose", values={"agenda": (current or names)[0]}))
