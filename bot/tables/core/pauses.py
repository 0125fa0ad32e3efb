"""Why a game stands still, who can change that, and how: the same words wherever they are shown."""

from bot.store.rows import NOBODY, GameRow, Obstacle, Pause

ENDED_BY_A_PLAYER = frozenset({Pause.DESERTED, Pause.POSTS_REFUSED})

_RESUME = "The GM can continue it with /gm resume."
_BACK = "Any player can continue it with /back, or the GM with /gm resume."
_MOVE = "The GM can use /game move in another channel, or /game record in a DM to get the game as a file."
_CAUSES = {
    None: "This game is paused, and /log may say why.",
    Pause.GM: "The GM paused this game.",
    Pause.VOTE: "The players voted to pause this game.",
    Pause.DESERTED: "This game is paused, since nobody moved for three deadlines.",
    Pause.NOBODY_PLAYING: "This game is paused, since no person was left playing.",
    Pause.PLAYERS_ABSENT: "This game is paused, since some players have yet to take their seats on this server.",
    Pause.ERROR: "This game is paused, since I hit an error, which the host's log has.",
    Pause.POSTS_REFUSED: "This game is paused, since I could not post for a time.",
}
_CURES: dict[Pause | None, str] = {
    Pause.DESERTED: _BACK,
    Pause.NOBODY_PLAYING: (
        "Once a player has typed /back, or the GM has used /gm substitute, the GM can continue it with /gm resume."
    ),
    Pause.PLAYERS_ABSENT: "The GM can seat others with /gm substitute, and continue it with /gm resume.",
    Pause.ERROR: "The GM can try again with /gm resume, or get past it with /gm advance or /gm rewind.",
    Pause.POSTS_REFUSED: _BACK,
}
_OBSTACLES = {
    Obstacle.UNSEEN: (
        "I cannot see the game's channel. If it is a private thread, mention me there to let me in."
        " Otherwise I need View Channel, which a moderator can give me."
    ),
    Obstacle.MUTED: (
        "I cannot post in the game's channel: I need Send Messages, or Send Messages in Threads, which a moderator"
        " can give me."
    ),
    Obstacle.ARCHIVED: "The game's thread is archived, and I cannot reopen it. A moderator can.",
    Obstacle.LOCKED: "The game's thread is locked. A moderator can unlock it.",
    Obstacle.REFUSED: "Discord refuses my posts in the game's channel, and the host's log has its reason.",
    Obstacle.DELETED: "The game's channel has been deleted.",
    Obstacle.REMOVED: "I have been removed from the game's server. Someone with Manage Server can invite me back.",
}


def why_paused(game: GameRow) -> str:
    if game.obstacle:
        sentences = ["This game is paused.", why_unposted(game.obstacle)]
    else:
        sentences = [_CAUSES[game.pause], _cure(game)]
    if game.pause_note:
        sentences.append(f"The GM's reason: “{game.pause_note}”")
    if game.gm_id == NOBODY and not game.self_run:
        sentences.append("Any player can become the GM with /gm role takeover.")
    return " ".join(sentences)


def _cure(game: GameRow) -> str:
    if game.gms:
        return _CURES.get(game.pause, _RESUME)
    if game.pause in ENDED_BY_A_PLAYER:
        return "Any player can continue it with /back."
    return "Its players can vote to continue it, at /desk."


def why_unposted(obstacle: Obstacle) -> str:
    if obstacle is Obstacle.DELETED:
        return f"{_OBSTACLES[obstacle]} Nothing is lost. {_MOVE}"
    return f"{_OBSTACLES[obstacle]} I will post there as soon as I can. {_MOVE}"


def why_results_unposted(obstacle: Obstacle) -> str:
    return f"{_OBSTACLES[obstacle]} The game is over, and /game record has its last results."
