"""Effects on action cards."""

from rulesets.kernel import WAIT, Action, Ask, Choice, Flow, Move, Seat, Turn, Values, counted, listed, read, who
from rulesets.ti3.cards.playing import Resolve
from rulesets.ti3.cards.scope import Scope
from rulesets.ti3.content.terms import Rank
from rulesets.ti3.content.vocabulary import verb
from rulesets.ti3.rules import hands, leaders
from rulesets.ti3.rules.leaders import Steps
from rulesets.ti3.rules.rolls import Roll
from rulesets.ti3.state import Ti3


@verb()
def discard(game: Ti3, scope: Scope, number: int) -> Steps:
    return [hands.Discard(seat=scope.seat, number=number)]


@verb()
def lose_cards(game: Ti3, scope: Scope, number: int) -> None:
    if game.hands[scope.seat]:
        hands.discard(game, scope.seat, hands.at_random(game, scope.seat, number))


@verb()
def take_cards(game: Ti3, scope: Scope, number: int) -> None:
    cards = hands.at_random(game, scope.seat, number)
    for card in cards:
        game.hands[scope.seat].remove(card)
    game.bar_undo()
    game.announce(f"{who(scope.actor)} takes {counted(len(cards), 'action card')} from {who(scope.seat)}.")
    game.tell((scope.seat,), f"You have lost {listed(cards) or 'nothing'}.")
    hands.take(game, scope.actor, cards)


@verb("player")
def peek(game: Ti3, scope: Scope) -> None:
    game.bar_undo()
    for other in map(int, scope.all("player")):
        game.tell((scope.seat,), f"{who(other)} holds {listed(sorted(game.hands[other])) or 'nothing'}.")


@verb("player")
def disclose(game: Ti3, scope: Scope) -> Steps:
    peek(game, scope)
    game.seen[scope.seat] = sorted(game.hands[int(scope.one("player"))])
    return [Strike(seat=scope.seat, victim=int(scope.one("player")))]


@verb()
def search_cards(game: Ti3, scope: Scope) -> Steps:
    game.bar_undo()
    return [Fetch(seat=scope.seat)]


@verb()
def keep_card(game: Ti3, scope: Scope, need: int) -> Steps:
    return KeepCard(seat=scope.seat, card=scope.one("played"), need=need).cast(game)


class KeepCard(Roll, tag="ti3.keep_card"):
    card: str
    need: int

    def purpose(self, game: Ti3) -> str:
        return f"to keep {self.card}, which needs {self.need}"

    def succeeds(self, game: Ti3, face: int) -> bool:
        return face >= self.need

    def outcome(self, game: Ti3) -> Steps:
        kept = self.successes(game) and self.card in game.action_deck.discards
        game.announce(f"{who(self.seat)} rolls {self.shown()}, and {'keeps' if kept else 'discards'} {self.card}.")
        if kept:
            game.action_deck.discards.remove(self.card)
            game.hands[self.seat].append(self.card)
        return []


@verb(during="card")
def cancel(game: Ti3, scope: Scope) -> None:
    for play in game.pending(Resolve):
        if str(play.id) in scope.all("play"):
            play.cancelled = True
            game.announce(f"{play.scope.source} is cancelled.")


@verb()
def sacrifice(game: Ti3, scope: Scope) -> None:
    agents = [leader for leader in game.players[scope.seat].leaders if leader.rank is Rank.AGENT and leader.place]
    if agents:
        chosen = max(agents, key=lambda agent: (agent.place == scope.one("agent"), agent.ship is None))
        leaders.kill(game, scope.seat, chosen, "is sacrificed")


class Strike(Turn[Ti3], tag="ti3.strike"):
    victim: Seat

    def run(self, game: Ti3) -> Flow:
        if game.seen.get(self.seat):
            return WAIT
        game.seen.pop(self.seat, None)
        return None

    def title(self, game: Ti3) -> str:
        return f"discard one of {who(self.victim)}'s cards"

    def ask(self, game: Ti3, seat: Seat) -> Ask:
        def strike(values: Values) -> None:
            del game.seen[seat]
            card = read.choice(values, "card")
            still_held = [card] if card in game.hands[self.victim] else []
            hands.discard(game, self.victim, still_held)

        form = [Choice("card", "Card", hands.card_options(game, game.seen[seat]))]
        action = Action("discard", "Discard", form, do=strike, bare=True)
        return Ask(
            "Choose the card that they lose.", [action], Move(action="discard", values={"card": game.seen[seat][0]})
        )


class Fetch(Turn[Ti3], tag="ti3.fetch"):
    def run(self, game: Ti3) -> Flow:
        return WAIT if game.action_deck.cards else None

    def title(self, game: Ti3) -> str:
        return "take a card from the action deck, in private"

    def ask(self, game: Ti3, seat: Seat) -> Ask:
        deck = game.action_deck

        def fetch(values: Values) -> None:
            card = read.choice(values, "card")
            deck.cards.remove(card)
            deck.shuffle(game)
            game.announce(f"{who(seat)} takes a card from the action deck, and shuffles it.")
            hands.take(game, seat, [card])

        action = Action(
            "take", "Take", [Choice("card", "Card", hands.card_options(game, sorted(deck.cards)))], do=fetch, bare=True
        )
        return Ask("Take any card from the deck.", [action], Move(action="take", values={"card": min(deck.cards)}))
