"""Quick games between FSW4's smart computers. They go as they would at a table, dice and all, but skip its prompts.

`python -m tests.support.fsw4_selfplay` measures how even a map is for each ideology, or with `--basic` how
strong the smart level is.
"""

from collections import Counter
from random import Random
from typing import Annotated

import typer

from bot.cli.win_rates import Rate
from rulesets.fsw4 import RULESET
from rulesets.fsw4.computer.agent import Admiral
from rulesets.fsw4.computer.plan import FIGHT, plan
from rulesets.fsw4.computer.theatre import Theatre
from rulesets.fsw4.computer.weights import WEIGHTS
from rulesets.fsw4.content.factions import IDEOLOGIES, Faction
from rulesets.fsw4.content.rows import FIGHTER
from rulesets.fsw4.phases.battle import Battle
from rulesets.fsw4.pieces import Attack
from rulesets.fsw4.rules.dice import cheapest_first, losses
from rulesets.fsw4.rules.doctrine import Doctrine
from rulesets.fsw4.rules.engagement import Engagement
from rulesets.fsw4.rules.income import yards
from rulesets.fsw4.rules.position import Position
from rulesets.fsw4.rules.scoring import SIDE_NAMES
from rulesets.kernel.agents.driver import Computer
from rulesets.kernel.engine import runner
from rulesets.kernel.match import Match
from tests.support.fsw4 import new_game

LATE = 2 / 3
"""The share of a game's rounds after which income counts as late."""


def deployed(ideology, **settings):
    table = new_game(**settings)
    table.do(0, f"back {ideology}")
    table.time_out_until(lambda: table.game.round)
    for faction in Faction:
        table.doctrine(faction, retreat=WEIGHTS.retreat)
    return table


def play_quickly(game, money, weights=WEIGHTS):
    """Play the turn that is open as far as its next battle, or to its end. `money` tallies late income."""
    turn, board = game.main.steps[-1], game.board
    position = Position(game, board, turn.faction)
    theatre = Theatre(position, weights)
    *orders, last = plan(theatre, producing=turn.producing)
    if turn.producing and game.round > LATE * game.options.rounds:
        for purse in {board.purse_of[yard] for yard in yards(position) if yard in board.purse_of}:
            money.update(income=board.purses[purse], unspent=theatre.purses[purse])
    for place, pieces in theatre.mine.items():
        board.remove(place, board.at(place, turn.faction))
        board.add(place, pieces)
    if last is FIGHT:
        kind = {"move": "battle", "convey": "landing", "bombard": "bombardment"}[orders[-1].move.action]
        turn.producing = False
        _fight(position, Attack(kind, orders[-1].move.values["end"]))
    if last is not FIGHT or not any(board.everywhere(turn.faction)):
        game.main.remove(turn)
        runner.settle(game)


def _fight(position, attack):
    game, board, fight = position.game, position.board, Engagement(position, attack)
    sides = fight.attacker, fight.defender
    doctrines = [Doctrine.of(game, game.commander(side.commanding), side.commanding) for side in sides]
    while True:
        rolls = [[game.chance.roll("combat", die.sides) for die in side.best_dice()] for side in sides]
        for side, doctrine, count in zip(sides, doctrines, losses(*rolls), strict=True):
            for combatant in _casualties(side.force, doctrine, count):
                side.force.remove(combatant)
                board.remove(combatant.place, [combatant.piece])
        if not (fight.attacker.force and fight.defender.force):
            break
        if 100 * fight.chance() < doctrines[0].retreat and fight.can_withdraw():
            Battle(faction=position.faction, attack=attack).retreat(game, attacking=True)
            break
        if fight.refuges() and 100 * fight.chance(attacking=False) < doctrines[1].retreat:
            Battle(faction=position.faction, attack=attack).retreat(game, False, doctrines[1].refuges(fight)[0])
            break
    for place, piece in list(board.everywhere(position.faction)):
        if piece.origin:
            board.mark(place, [piece], [piece._replace(origin="")])


def _casualties(force, doctrine, count):
    """Only Fighters, which need Carriers, make it worth asking the doctrine."""
    if any(combatant.piece.unit == FIGHTER for combatant in force):
        units = doctrine.casualties(force, force, count).values["units"]
        return [lost for key in units for lost in [one for one in force if one.key == key][: units[key]]]
    return sorted(force, key=lambda combatant: cheapest_first(combatant.unit))[:count]


def share_against(rival, side, ideology, **settings):
    """What smart wins against an agent that has the other side, and makes every move through its prompts."""
    table = new_game(**settings)
    table.do(0, f"back {ideology}")
    game, computer = table.game, Computer(Random(0))
    match = Match(type("Rival", (type(RULESET),), {"agent": rival})(), game)
    for faction in game.sides[side]:
        table.doctrine(faction, retreat=WEIGHTS.retreat)
    while not game.over:
        prompt = match.prompts()[0].id
        if side not in match.awaited(prompt):
            for command in computer.turn(match, 1 - side, prompt):
                match.apply(command)
        elif game.round:
            play_quickly(game, Counter())
        else:
            table.do(side, "ready")
    return _share(game, side)


def _share(game, side):
    return float(side in game.winners) if game.winners else 0.5


def _balance(options, games, seed):
    money = Counter()
    for number, ideology in enumerate(IDEOLOGIES):
        shares = []
        for index in range(games):
            game = deployed(ideology, options=options, seed=seed + number * games + index).game
            while not game.over:
                play_quickly(game, money)
            shares.append(_share(game, 0))
        print(f"{ideology:14} {Rate.of(shares).text()}", flush=True)
    print(f"Unspent at a yard in the last third of the game: {money['unspent'] / money['income']:.1%}")


def _strength(options, games, seed):
    tables = [(index % 2, ideology) for ideology in IDEOLOGIES for index in range(games)]
    shares = [share_against(Admiral, *table, options=options, seed=seed + n) for n, table in enumerate(tables)]
    print(f"Smart wins {Rate.of(shares).text()}")
    for side, name in enumerate(SIDE_NAMES):
        as_side = [share for share, (its, _) in zip(shares, tables, strict=True) if its == side]
        print(f"As the {name}: {Rate.of(as_side).text()}")


def main(
    options: str = "",
    games: Annotated[int, typer.Option(help="For each ideology.")] = 100,
    seed: int = 0,
    basic: Annotated[bool, typer.Option(help="Play smart against basic, on each side by turns.")] = False,
):
    (_strength if basic else _balance)(options, games, seed)


if __name__ == "__main__":
    typer.run(main)
