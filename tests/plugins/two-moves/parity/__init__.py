"""The least that a game can be: two moves, with no dice, secrets, options or GM's counts."""

from rulesets.kernel import Action, Ask, Game, Number, Pack, Ruleset, Section, Step, Turn, View, move, read, who


class Parity(Game[Pack]):
    total: int = 0


class Call(Turn[Parity], tag="parity.call"):
    def title(self, game):
        return "call a number"

    def ask(self, game, seat):
        def add(values):
            game.total += read.number(values, "number")
            game.announce(f"{who(seat)} makes it {game.total}.")

        call = Action("call", "Call", [Number("number", "Your number", 1, 2)], do=add)
        return Ask("Call 1 or 2.", [call], move("call", number=1))


class Close(Step[Parity], tag="parity.close"):
    def run(self, game):
        RULESET.score(game)


class ParityRules(Ruleset[Parity]):
    key = "parity"
    title = "Parity"
    primer = ("Take turns.", "Call 1 or 2.", "Add the calls.", "Even wins for the first seat.", "Odd for the second.")
    players = range(1, 3)
    state = Parity
    pack = Pack
    pack_home = ("parity", "pack")

    def begin(self, game):
        return [Call(seat=game.seats[0]), Call(seat=game.seats[-1]), Close()]

    def score(self, game):
        game.finish({game.total % game.seat_count} - set(game.conceded))

    def view(self, game, viewer):
        return View([Section("Total", [str(game.total)])])

    def length(self, players, options, pace):
        return "two moves"


RULESET = ParityRules()
