"""Ending a game early, reopening it, and publishing its seed, after which it cannot be reopened."""

from bot.store.reader import Reader
from bot.store.rows import Ending, GameRow, Pause, Status
from bot.tables.core import copies
from bot.tables.core.durations import DAY
from bot.tables.core.messages import LobbyCard, Notice, Offer
from bot.tables.core.table import Table
from bot.tables.core.transaction import Transaction
from bot.tables.gm.overrides import Gm
from rulesets.kernel import Refusal, listed, strong, who
from rulesets.kernel.errors import Stale
from rulesets.kernel.gm.rewind import reopened

GRACE_DAYS = 7
"""For so long after a GM ends a game, its players cannot publish its seed."""


class Started(Stale):
    """The lobby that was to be closed has become a game."""


def require_may_end(gm: Gm, table: Table) -> None:
    _require_gm_or_manager(gm, table)
    table.require_unfinished()


async def end(gm: Gm, *, lobby_only: bool = False) -> Table:
    """Score a game as it stands, or close a lobby."""
    async with gm.unchecked() as transaction:
        table = transaction.table
        require_may_end(gm, table)
        if table.started and lobby_only:
            raise Started("The game has started since, so nothing changed.")
        _keep_for_reopening(transaction)
        if table.started:
            gm.announce(transaction, "ends the game, which is scored as it stands")
            transaction.match.end(reopenable=True)
        else:
            transaction.close_lobby()
    return transaction.table


async def abandon(gm: Gm) -> None:
    """End a game that cannot be loaded. Its unsent messages go too, or they would hold up the channel's next."""
    async with gm.tables.outline_transaction(gm.game) as transaction:
        require_may_end(gm, transaction.table)
        _keep_for_reopening(transaction)
        _close_unloaded(transaction)


def put_away(transaction: Transaction) -> None:
    """End a table that has been left idle. Any of its players can reopen it."""
    table = transaction.table
    _keep_for_reopening(transaction)
    transaction.change(put_away=True)
    if table.status is Status.LOBBY:
        transaction.close_lobby()
        text = "Nobody has touched this lobby since my nudge, so I closed it. The channel is free."
        transaction.notices.append(Notice(text=text, offer=Offer.REOPEN))
    elif table.started:
        transaction.match.game.announce(strong("Nobody has played since my nudge, so I put this game away."))
        transaction.match.game.announce("The channel is free. The record is kept, and any player can press Reopen.")
        transaction.match.end(reopenable=True)
    else:
        _close_unloaded(transaction)


def _close_unloaded(transaction: Transaction) -> None:
    transaction.change(status=Status.FINISHED, phase="finished", waiting=(), deadlines=())
    transaction.also.drop_messages(transaction.table.id)


async def require_reopenable(gm: Gm, table: Table) -> Ending:
    if not (table.put_away and table.seats_of(gm.user_id)):
        _require_gm_or_manager(gm, table)
    if table.status is not Status.FINISHED:
        raise Stale("This game is open already.")
    ending = await gm.tables.read.ending(table.id)
    if ending is None:
        raise Refusal("This game is over for good: it ended by its rules, or its seed has been published.")
    latest = await gm.tables.read.game(await gm.tables.read.latest_in(table.channel_id) or 0)
    if latest and latest.status is not Status.FINISHED:
        raise Refusal(
            "This channel has a newer game. Have its GM move it elsewhere or /gm end it, and then press Reopen again."
        )
    return ending


async def reopen(gm: Gm) -> Table:
    """Put the game back as it was when it was ended, with the time that was left."""
    table = await gm.tables.get(gm.game)
    await require_reopenable(gm, table)
    async with gm.tables.claim(table.channel_id), gm.unchecked() as transaction:
        # Its seed may have been published while this waited for the lock.
        ending = await gm.tables.read.ending(gm.game)
        if ending is None:
            raise Stale("That game can no longer be reopened.")
        transaction.also.drop_ending(gm.game)
        transaction.change(arrived_at=transaction.now, unattended=0, put_away=False)
        if transaction.table.started:
            gm.announce(transaction, "reopens the game, as it stood before it was ended")
            _play_on(transaction, ending)
            await _warn_if_seed_is_out(gm.tables.read, transaction)
        else:
            people = tuple(player for player in transaction.table.players if player.person or player.computer)
            transaction.change(status=Status.LOBBY, phase="lobby", players=people)
            transaction.messages.append(LobbyCard())
    return transaction.table


async def require_publishable(gm: Gm, table: Table) -> None:
    game, read = table.match.game, gm.tables.read
    if not game.over:
        raise Stale("This game has not been scored, so its seed stays sealed.")
    if game.published:
        raise Stale("The seed is published already. Press Record for it.")
    if not (gm.manages_server or gm.user_id in table.gms):
        table.require_seats(gm.user_id)
        if table.gms and game.chance.shared:
            raise Refusal("Only the GM can publish this seed, since a copy of the game may be in play.")
        if table.gms and await _is_in_grace(gm, table):
            raise Refusal(f"The GM may still reopen it. Players can publish its seed {GRACE_DAYS} days after its end.")
    for other in await copies.relatives(read, table.id) if game.chance.shared else ():
        # Of two that can both be reopened, the newer goes first, or each would wait for the other.
        if other.status is not Status.FINISHED or (other.id > table.id and await _is_in_grace(gm, other)):
            raise Refusal(
                "This seed would give away the cards of a copy of this game, which is in play or can be reopened. "
                "Publish it once that game is over for good."
            )


async def publish(gm: Gm) -> Table:
    async with gm.unchecked() as transaction:
        await require_publishable(gm, transaction.table)
        gm.announce(transaction, "publishes the seed")
        transaction.match.publish()
        transaction.also.drop_ending(gm.game)
    return transaction.table


def _require_gm_or_manager(gm: Gm, table: Table) -> None:
    # Otherwise a GM who left the server would block the channel for good.
    if not (gm.manages_server or gm.by_vote):
        table.require_gm(gm.user_id)


async def _is_in_grace(gm: Gm, game: GameRow) -> bool:
    ending = await gm.tables.read.ending(game.id)
    return ending is not None and gm.tables.now() < ending.at + GRACE_DAYS * DAY


def _keep_for_reopening(transaction: Transaction) -> None:
    table = transaction.table
    ending = Ending(
        game=table.id,
        at=transaction.now,
        move=table.moves,
        state=table.stored or None,
        deadlines=table.deadlines,
        paused_at=table.paused_at if table.status is Status.PAUSED else None,
        pause=table.pause,
        pause_note=table.pause_note,
    )
    transaction.also.ending(ending)


def _play_on(transaction: Transaction, ending: Ending) -> None:
    if ending.state:
        transaction.change(started=reopened(transaction.match, ending.state, ending.move))
        transaction.match.game.announce("The final score no longer counts, though what it showed cannot be unseen.")
    transaction.change(
        status=Status.PAUSED,
        paused_at=ending.paused_at or ending.at,
        pause=ending.pause,
        pause_note=ending.pause_note,
        deadlines=ending.deadlines,
    )
    if erased := transaction.table.unheld():
        transaction.match.game.announce(f"Nobody holds the seat of {listed(map(who, erased))} any more.")
        transaction.pause(Pause.PLAYERS_ABSENT, ending.pause_note)
    elif ending.paused_at is None:
        transaction.resume()
    transaction.restored = {deadline.prompt: deadline for deadline in transaction.table.deadlines}


async def _warn_if_seed_is_out(read: Reader, transaction: Transaction) -> None:
    if await copies.any_has_published(read, await copies.relatives(read, transaction.table.id)):
        transaction.match.game.announce(copies.SEED_IS_OUT)
