"""Victory points, the Homeworlds rule, and the end of the game."""

from rulesets.kernel import Seat, counted, listed, strong, who
from rulesets.ti3.rules.counters import reserve
from rulesets.ti3.rules.galaxy import holds_home, planets_of
from rulesets.ti3.state import Ti3

_TIE_BREAKS = ("victory points", "objectives claimed", "planets", "unused counters", "counters on the race sheet")


def award(game: Ti3, seat: Seat, points: int, reason: str) -> None:
    player = game.players[seat]
    if points > 0 and game.options.homeworlds and not holds_home(game, seat):
        game.announce(f"{who(seat)} gains no victory point for {reason}: they do not hold all their home planets.")
        return
    before = player.points
    player.points = max(0, before + points)
    change = f"{'loses' if points < 0 else 'gains'} {counted(abs(player.points - before), 'victory point')}"
    game.announce(f"{who(seat)} {change} for {reason}, and has {strong(str(player.points))}.")
    check_victory(game, seat)


def check_victory(game: Ti3, seat: Seat) -> None:
    if game.players[seat].points >= game.options.points and seat not in game.conceded and not game.over:
        win(game, [seat], f"with {game.players[seat].points} victory points")


def win(game: Ti3, winners: list[Seat], how: str) -> None:
    game.announce(strong("The game is over."))
    for seat in sorted(game.seats, key=lambda seat: _standing(game, seat), reverse=True):
        secret = f" Secret objective: {game.secrets[seat]}." if seat in game.secrets else ""
        game.announce(f"{who(seat)}: {counted(game.players[seat].points, 'victory point')}.{secret}")
    verdict = f"{listed(map(who, winners))} {'wins' if len(winners) == 1 else 'draw'} {how}."
    game.announce(strong(verdict if winners else "Nobody wins."))
    game.finish(winners)


def final_score(game: Ti3) -> None:
    leaders = contenders(game)
    if len(leaders) == 1:
        win(game, leaders, "as the last one left")
        return
    for index, tie_break in enumerate(_TIE_BREAKS):
        best = max((_standing(game, seat)[index] for seat in leaders), default=0)
        leaders = [seat for seat in leaders if _standing(game, seat)[index] == best]
        if len(leaders) == 1:
            win(game, leaders, f"on {tie_break}")
            return
    win(game, leaders, "on every count")


def contenders(game: Ti3) -> list[Seat]:
    return [seat for seat in game.seats if seat not in game.conceded and not game.players[seat].eliminated]


def _standing(game: Ti3, seat: Seat) -> tuple[int, ...]:
    """A number for each of the tie breaks, in their order."""
    player = game.players[seat]
    claimed = len(player.claimed)
    if player.secret_shown:
        claimed += 1
    return player.points, claimed, len(planets_of(game, seat)), reserve(game, seat), sum(player.pools.values())
