"""Comet: each round a find is turned up, and the highest sealed bid takes it."""

from typing import Annotated, Literal

from pydantic import Field

from rulesets.kernel import Deck, Game, Name, Options, Pack, Row, Ruleset, SealedBid, Section, Step, View, who


class Find(Row, frozen=True):
    name: Name
    worth: Annotated[int, Field(ge=0, le=99)]


class CometPack(Pack, frozen=True):
    finds: Annotated[tuple[Find, ...], Field(min_length=5)]

    def worth(self, name):
        return next(find.worth for find in self.finds if find.name == name)


class CometOptions(Options, frozen=True):
    rounds: Literal[3, 5] = Field(3, title="Rounds", description="How many finds are sold.")


class Comet(Game[CometPack]):
    deck: Deck = Deck(name="finds")
    fuel: list[int] = []
    points: list[int] = []


class TurnUp(Step[Comet], tag="comet.turn_up"):
    def run(self, game):
        drawn = game.deck.draw(game) if game.round < game.options.rounds else []
        if not drawn:
            return RULESET.score(game)
        game.begin_round()
        game.phase = "auction"
        game.announce(f"The comet sheds {drawn[0]}, worth {game.pack.worth(drawn[0])}.")
        return [Auction(find=drawn[0]), TurnUp()]


class Auction(SealedBid[Comet], tag="comet.auction"):
    find: str

    def title(self, game):
        return f"bid for {self.find}"

    def asked(self, game):
        return game.seats

    def purse(self, game, seat):
        return game.fuel[seat]

    def stakes(self, game, seat):
        return f"The highest bid takes {self.find}, and only its maker pays. A die breaks a tie."

    def reveal(self, game, bids):
        highest = [seat for seat in bids if bids[seat] == max(bids.values())]
        winner = game.chance.pick("ties", highest) if len(highest) > 1 else highest[0]
        game.fuel[winner] -= bids[winner]
        game.points[winner] += game.pack.worth(self.find)
        game.announce(f"{who(winner)} takes {self.find} for {bids[winner]} fuel.")


class CometRules(Ruleset[Comet]):
    key = "comet"
    title = "Comet"
    primer = (
        "You have 10 fuel for the whole game.",
        "Each round, the comet sheds a find.",
        "Everyone bids fuel for it in secret.",
        "The highest bid pays, and scores what the find is worth.",
        "Most points wins.",
    )
    players = range(2, 5)
    state = Comet
    options = CometOptions
    pack = CometPack
    pack_home = ("comet", "pack")

    def begin(self, game):
        game.fuel = [10 for _ in game.seats]
        game.points = [0 for _ in game.seats]
        game.deck.cards = [find.name for find in game.pack.finds]
        game.deck.shuffle(game)
        return TurnUp()

    def score(self, game):
        playing = [seat for seat in game.seats if seat not in game.conceded]
        best = max((game.points[seat] for seat in playing), default=0)
        game.finish(seat for seat in playing if game.points[seat] == best)

    def view(self, game, viewer):
        lines = [f"{who(seat)}: {game.points[seat]} points, {game.fuel[seat]} fuel" for seat in game.seats]
        return View([Section("Prospectors", lines)])

    def length(self, players, options, pace):
        return f"{options.rounds} bids"


RULESET = CometRules()
