"""A tiny game that uses the kernel's public names alone, installed as another project's would be.

Seat 0 is offered two deals at once. Customs may interrupt a delivery, and an appeal may interrupt customs.
"""

from typing import Annotated

from rulesets.kernel import (
    SEALED,
    Action,
    Ask,
    Deal,
    Deck,
    Flag,
    Game,
    Move,
    Number,
    Option,
    Pack,
    Place,
    Ruleset,
    SealedBid,
    Section,
    Step,
    Stock,
    Together,
    Turn,
    View,
    Vote,
    Window,
    who,
    window_settings,
)


class BazaarPack(Pack, frozen=True):
    charms: tuple[str, ...]


class Bazaar(Game[BazaarPack]):
    coins: list[int] = []
    gems: list[int] = []
    deck: Deck = Deck(name="charms")
    charms: Annotated[dict[int, str], SEALED] = {}
    tolls: bool = False


class Market(Step[Bazaar], tag="bazaar.market"):
    def run(self, game):
        game.begin_round()
        game.phase = "market"
        tolls = [Objections(), Toll()] if game.tolls else []
        return [Together.of([Haggle(seat=1), Haggle(seat=2)]), Auction(), *tolls, Close()]


class Haggle(Turn[Bazaar], tag="bazaar.haggle"):
    def title(self, game):
        return "make an offer for a gem"

    def topic(self, game, seat):
        return "haggle"

    def ask(self, game, seat):
        offer = Purchase(maker=seat, taker=0, buyer=seat).opening(game, [0])
        return Ask("Buy a gem?", [offer, Action("pass", "Pass")], Move(action="pass"))


class Purchase(Deal[Bazaar], tag="bazaar.purchase"):
    buyer: int

    def form(self, game):
        return [Number("price", "Price", 0, game.coins[self.buyer])]

    def wording(self, game):
        return f"{who(self.buyer)} buys a gem for {self.terms['price']}."

    def carry_out(self, game):
        return [Customs(seat=3 - self.buyer), Deliver(buyer=self.buyer, price=self.terms["price"])]


class Customs(Turn[Bazaar], tag="bazaar.customs"):
    def title(self, game):
        return "inspect the delivery"

    def ask(self, game, seat):
        def seize(_):
            return [Appeal(seat=game.beneath(self).buyer), Seize()]

        def tax(_):
            game.beneath(self).duty = 1

        actions = [Action("allow", "Allow"), Action("tax", "Tax", do=tax), Action("seize", "Seize", do=seize)]
        return Ask("A gem is passing through.", actions, Move(action="allow"))


class Appeal(Turn[Bazaar], tag="bazaar.appeal"):
    def title(self, game):
        return "appeal"

    def ask(self, game, seat):
        actions = [Action("appeal", "Appeal", do=lambda _: Jury()), Action("submit", "Submit")]
        return Ask("Your gem is being seized.", actions, Move(action="submit"))


class Jury(Vote[Bazaar], tag="bazaar.jury"):
    def title(self, game):
        return "judge the appeal"

    def asked(self, game):
        return game.seats

    def choices(self, game):
        return [Option("release", "Release"), Option("uphold", "Uphold")]

    def motion(self, game, seat):
        return "Release the gem? Seat one's vote counts double."

    def weight(self, game, seat):
        return 1 if seat else 2

    def counted(self, game, tally):
        game.announce(f"The jury votes {tally.weights['release']} to {tally.weights['uphold']}.")
        if tally.has_majority("release"):
            game.cancel(game.beneath(self))


class Seize(Step[Bazaar], tag="bazaar.seize"):
    def run(self, game):
        game.announce("The gem is seized.")
        game.cancel(game.beneath(self))


class Deliver(Step[Bazaar], tag="bazaar.deliver"):
    buyer: int
    price: int
    duty: int = 0

    def run(self, game):
        paid = min(self.price, game.coins[self.buyer])
        game.coins[self.buyer] = max(0, game.coins[self.buyer] - paid - self.duty)
        game.coins[0] += paid
        game.gems[self.buyer] += 1
        game.announce(f"{who(self.buyer)} receives a gem.")


class Auction(SealedBid[Bazaar], tag="bazaar.auction"):
    def title(self, game):
        return "bid for the last gem"

    def asked(self, game):
        return game.seats

    def purse(self, game, seat):
        return game.coins[seat]

    def stakes(self, game, seat):
        return "The highest bid buys a gem."

    def reveal(self, game, bids):
        winner = game.chance.pick("ties", [seat for seat in bids if bids[seat] == max(bids.values())])
        game.coins[winner] -= bids[winner]
        game.gems[winner] += 1
        game.announce(f"{who(winner)} buys the last gem for {bids[winner]}.")


class Objections(Window[Bazaar], tag="bazaar.objections"):
    """Whoever secretly holds the first charm may halve the toll, and then call it off."""

    def title(self, game):
        return "object to the toll"

    def kind(self, game):
        return "tolls"

    def asked(self, game):
        return game.seats if game.pending(Toll) else ()

    def moment(self, game, seat):
        return "A toll is about to be taken."

    def reactions(self, game, seat):
        def plead(_):
            (toll,) = game.pending(Toll)
            toll.coins -= 1
            game.announce(f"{who(seat)} objects.")
            if not toll.coins:
                game.cancel(toll)

        return [Action("object", "Object", do=plead)] if game.charms[seat] == game.pack.charms[0] else []


class Toll(Step[Bazaar], tag="bazaar.toll"):
    coins: int = 2

    def run(self, game):
        game.coins = [max(0, coins - self.coins) for coins in game.coins]
        game.announce(f"The toll is {self.coins}.")


class Close(Step[Bazaar], tag="bazaar.close"):
    def run(self, game):
        return Market() if game.round < 2 else RULESET.score(game)


class BazaarRules(Ruleset[Bazaar]):
    key = "bazaar"
    title = "Bazaar"
    primer = ("Collect gems.", "Haggle.", "Mind the customs.", "Bid.", "Most gems wins.")
    players = range(3, 5)
    state = Bazaar
    pack = BazaarPack
    pack_home = ("bazaar", "pack")

    def begin(self, game):
        game.coins, game.gems = [5] * game.seat_count, [0] * game.seat_count
        game.deck.cards = list(game.pack.charms)
        game.deck.shuffle(game)
        for seat in game.seats:
            (game.charms[seat],) = game.deck.draw(game)
            game.tell((seat,), f"Your lucky charm is {game.charms[seat]}.")
        return Market()

    def score(self, game):
        playing = [seat for seat in game.seats if seat not in game.conceded]
        game.announce("The bazaar closes.")
        game.finish(seat for seat in playing if game.gems[seat] == max(game.gems[rival] for rival in playing))

    def view(self, game, viewer):
        stalls = [f"{who(seat)}: {game.gems[seat]} gems, {game.coins[seat]} coins" for seat in game.seats]
        return View([Section("Stalls", stalls)], [] if viewer is None else [Section("Charm", [game.charms[viewer]])])

    def side_actions(self, game, seat):
        return window_settings(game, seat, [Option("tolls", "Tolls")]) if game.tolls else []

    def stocks(self, game):
        piles = [Place.of("the deck", game.deck.cards, secret=True), Place.of("the discards", game.deck.discards)]
        return [Stock("charms", game.pack.charms, piles)]

    def flags(self, game):
        return [Flag.switch("Tolls", game.tolls, lambda on: setattr(game, "tolls", on))]

    def length(self, players, options, pace):
        return "two rounds"


RULESET = BazaarRules()
