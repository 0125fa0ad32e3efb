"""Why a game stands still, who can change that, and how: the same words wherever they are shown."""

from bot.store.rows import NOBODY, GameRow, Obstacle, Pause

ENDED_BY_A_PLAYER = frozenset({Pause.DESERTED, Pause.POSTS_REFUSED})

_RESUME = "The GM can continue it with /gm resume."
_BACK = "Any player can continue it with /back, or the GM with /gm resume."
_MOVE = "The GM can use /game move in another channel, or /game record in a DM to get the game as a file."
_PAUSES = {
    None: f"This game is paused, and /log may say why. {_RESUME}",
    Pause.GM: f"The GM paused this game. {_RESUME}",
    Pause.VOTE: "The players voted to pause this game.",
    Pause.DESERTED: f"This game is paused, since nobody moved for three deadlines. {_BACK}",
    Pause.NOBODY_PLAYING: (
        "This game is paused, since no person was left playing. Once a player has typed /back, or the GM has used"
        " /gm substitute, the GM can continue it with /gm resume."
    ),
    Pause.PLAYERS_ABSENT: (
        "This game is paused, since some players were not on this server. The GM can seat others with /gm substitute,"
        " and continue it with /gm resume."
    ),
    Pause.ERROR: (
        "This game is paused, since I hit an error, which the host's log has. The GM can try again with /gm resume,"
        " or get past it with /gm advance or /gm rewind."
    ),
    Pause.POSTS_REFUSED: f"This game is paused, since I could not post for a time. {_BACK}",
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
    sentences = ["This game is paused.", why_unposted(game.obstacle)] if game.obstacle else [_PAUSES[game.pause]]
    if game.pause_note:
        sentences.append(f"The GM's reason: “{game.pause_note}”")
    if game.gm_id == NOBODY:
        sentences.append("Any player can become the GM with /gm role takeover.")
    return " ".join(sentences)


def why_unposted(obstacle: Obstacle) -> str:
    if obstacle is Obstacle.DELETED:
        return f"{_OBSTACLES[obstacle]} Nothing is lost. {_MOVE}"
    return f"{_OBSTACLES[obstacle]} I will post there as soon as I can. {_MOVE}"


def why_results_unposted(obstacle: Obstacle) -> str:
    return f"{_OBSTACLES[obstacle]} The game is over, and /game record has its last results."
