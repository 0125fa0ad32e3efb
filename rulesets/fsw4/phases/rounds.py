"""The shape of a game: alliances, deployment, and rounds of six turns."""

from collections.abc import Sequence

from rulesets.fsw4.content.factions import IDEOLOGIES, Faction
from rulesets.fsw4.content.seating import LEADS, wish_of
from rulesets.fsw4.phases.deployment import DeployAliens, DeployHumans
from rulesets.fsw4.phases.planning import next_turn
from rulesets.fsw4.phases.turn import BeginTurn
from rulesets.fsw4.rules.scoring import SIDE_NAMES, final_score, holdings, standings, systems_to_win
from rulesets.fsw4.state import Fsw4
from rulesets.kernel import (
    Action,
    Ask,
    Choice,
    Flow,
    Move,
    Option,
    Question,
    Seat,
    Shortcut,
    Step,
    Values,
    listed,
    move,
    read,
    strong,
    who,
)


def set_up(game: Fsw4) -> Flow:
    game.announce("The rules come with no map and no piece counts, so those are our stand-ins.")
    for side, name in enumerate(SIDE_NAMES):
        game.announce(f"{name}: {listed(map(who, game.team(side)))}.")
    return [BackIdeology(), DeployHumans(), DeployAliens(), DrawPlayOrder(), BeginRound()]


class BackIdeology(Question[Fsw4], tag="fsw4.back_ideology"):
    def title(self, game: Fsw4) -> str:
        return "choose the Aliens' allies"

    def asked(self, game: Fsw4) -> Sequence[Seat]:
        return (game.commander(Faction.ALIENS),)

    def public_shortcuts(self, game: Fsw4) -> Sequence[Shortcut]:
        return [Shortcut(f"{name}: {_gained(name)}", move("back", ideology=name)) for name in IDEOLOGIES]

    def ask(self, game: Fsw4, seat: Seat) -> Ask:
        def back(values: Values) -> None:
            game.ideology = read.choice(values, "ideology")
            game.announce(f"The Aliens back the {strong(game.ideology)} ideology.")
            for name, factions in zip(SIDE_NAMES, game.sides, strict=True):
                members = (f"{faction.label} ({who(game.commander(faction))})" for faction in factions)
                game.announce(f"{name}: {listed(members)}.")

        options = [Option(name, name, _gained(name)) for name in IDEOLOGIES]
        action = Action(
            "back",
            "Back an ideology",
            [Choice("ideology", "Ideology", options)],
            do=back,
            bare=True,
            example="back Mystical",
        )
        lines = [f"{strong(option.label)}: {option.detail}{_wishes_met(game, option.value)}" for option in options]
        text = "\n".join(("Back an ideology to gain its two factions. The others join the Imperials.", *lines))
        return Ask(text, [action], Move(action="back", values={"ideology": "Mystical"}))


def _gained(ideology: str) -> str:
    return listed(faction.label for faction in IDEOLOGIES[ideology])


def granted(game: Fsw4, ideology: str) -> list[Seat]:
    """Who would get the human faction that they asked for in the lobby."""
    backed = game.model_copy(update={"ideology": ideology})
    wanted = {seat: wish_of(role).faction for seat, role in enumerate(game.roles)}
    return [seat for seat, faction in wanted.items() if faction not in LEADS and faction in backed.factions_of(seat)]


def _wishes_met(game: Fsw4, ideology: str) -> str:
    met = granted(game, ideology)
    return f". This gives {listed(map(who, met))} the faction that they asked for." if met else ""


class DrawPlayOrder(Step[Fsw4], tag="fsw4.draw_play_order"):
    def run(self, game: Fsw4) -> Flow:
        ring = game.chart.clockwise()
        first = game.chance.pick("order", ring)
        direction = game.chance.pick("order", ("clockwise", "anticlockwise"))
        ring = ring if direction == "clockwise" else ring[::-1]
        game.order = [Faction.ALIENS, *ring[ring.index(first) :], *ring[: ring.index(first)]]
        game.announce(f"Play order, {direction} by lot: {', '.join(faction.label for faction in game.order)}.")
        return None


class BeginRound(Step[Fsw4], tag="fsw4.begin_round"):
    def run(self, game: Fsw4) -> Flow:
        game.begin_round()
        game.announce(f"{strong(f'Round {game.round} of {game.options.rounds}')}. {standings(game)}")
        return [*(BeginTurn(faction=faction) for faction in game.order), EndRound()]


class EndRound(Step[Fsw4], tag="fsw4.end_round"):
    def coming(self, game: Fsw4, seat: Seat) -> Question[Fsw4] | None:
        """This step lies beneath every turn, so it speaks for them all."""
        return next_turn(game, seat)

    def run(self, game: Fsw4) -> Flow:
        conquered = any(holdings(game, side).systems >= systems_to_win(game) for side in (0, 1))
        if not conquered and game.round < game.options.rounds:
            return BeginRound()
        final_score(game)
        return None
