"""Who sits where, and who runs the game: substitutes, caretakers, co-GMs, and players going away."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.store.rows import NOBODY, Status
from bot.tables.core.durations import spelled
from bot.tables.core.messages import GmNotice, LobbyCard
from bot.tables.core.pauses import ENDED_BY_A_PLAYER
from bot.tables.core.repository import Repository
from bot.tables.core.table import Table
from bot.tables.core.transaction import Transaction
from bot.tables.gm.overrides import Gm, seat_named
from bot.tables.players import seats
from rulesets.kernel import Refusal, Seat, who
from rulesets.kernel.display.markup import literal

MOST_CO_GMS = 5


async def substitute(gm: Gm, player: str, user_id: int, name: str) -> Table:
    """Anyone but the GM themself, or the seat's own player, is only asked."""
    table = await gm.tables.get(gm.game)
    table.require_gm(gm.user_id)
    at_once = user_id in (gm.user_id, table.players[_unconceded(table, player)].user_id)
    async with gm.transaction("seats a substitute" if at_once else "asks for a substitute") as transaction:
        table = transaction.table
        seat = _unconceded(table, player)
        old = table.players[seat]
        if old.user_id == user_id and seat not in table.match.game.caretaken:
            raise Refusal(f"{who(seat)} has that seat already.")
        if gm.tables.read.club.is_barred(table.guild_id, user_id):
            raise Refusal("This server's managers have barred them from its games.")
        if user_id in (gm.user_id, old.user_id):
            seats.hand_to(transaction, seat, user_id, name)
        elif old.offered_to == user_id:
            raise Refusal("They have been asked already. They can accept with /game join.")
        else:
            transaction.match.game.announce(f"The seat of {who(seat)} changes hands only if the offer is accepted.")
            text = f"Will you take the seat of {who(seat)} in this game of {table.rules.title}, in {table.stage}?"
            seats.offer(transaction, {seat: user_id}, text)
    return transaction.table


async def open_seat(gm: Gm, seat: Seat) -> Table:
    async with gm.transaction("opens a seat to anyone") as transaction:
        if not seats.can_be_vacated(transaction.table, seat):
            raise Refusal(f"The seat of {who(seat)} is open already, or has conceded.")
        seats.vacate(transaction, seat)
        if transaction.table.players[seat].person:
            transaction.match.game.announce(f"Until then, {who(seat)} can have it back with /back.")
            transaction.ping.append(seat)
    return transaction.table


async def seat_caretaker(gm: Gm, player: str) -> Table:
    async with gm.transaction("seats a caretaker") as transaction:
        seat = _unconceded(transaction.table, player)
        if transaction.table.players[seat].computer:
            raise Refusal(f"{who(seat)} is a computer player already.")
        if seat in transaction.match.game.caretaken:
            raise Refusal(f"A caretaker is already playing for {who(seat)}.")
        if not set(transaction.table.playing()) - {seat}:
            raise Refusal("Then nobody would be playing. Use /gm pause or /gm end instead.")
        otherwise = "as a computer player would" if transaction.table.rules.agent else "by the defaults"
        transaction.match.game.announce(
            f"A caretaker plays for {who(seat)}, by their standing orders or else {otherwise}, until they type /back."
        )
        transaction.match.set_caretaker(seat, True)
    return transaction.table


async def add_co_gm(gm: Gm, user_id: int, name: str) -> Table:
    async with _changing_gms(gm, "adds a co-GM") as transaction:
        _require_head(transaction.table, gm.user_id)
        if user_id in transaction.table.gms:
            raise Refusal("They are a GM of this game already.")
        if len(transaction.table.co_gms) >= MOST_CO_GMS:
            raise Refusal(f"A game can have at most {MOST_CO_GMS} co-GMs.")
        transaction.change(co_gms=(*transaction.table.co_gms, user_id))
        transaction.unlogged.append(f"{literal(name)} can now use /gm.")
    return transaction.table


async def remove_co_gm(gm: Gm, user_id: int, name: str) -> Table:
    async with _changing_gms(gm, "removes a co-GM") as transaction:
        if user_id != gm.user_id:
            _require_head(transaction.table, gm.user_id)
        if user_id not in transaction.table.co_gms:
            raise Refusal("They are not a co-GM of this game.")
        transaction.change(co_gms=tuple(co_gm for co_gm in transaction.table.co_gms if co_gm != user_id))
        transaction.unlogged.append(f"{literal(name)} can no longer use /gm.")
    return transaction.table


async def hand_over(gm: Gm, user_id: int, name: str) -> Table:
    async with _changing_gms(gm, "hands the game over") as transaction:
        _require_head(transaction.table, gm.user_id)
        _make_head(transaction, user_id, name)
        transaction.messages.append(
            GmNotice(text="You are now this game's GM. /help lists what you can do.", or_post=False)
        )
    return transaction.table


async def step_down(gm: Gm) -> Table:
    async with gm.transaction("steps down, with any co-GMs") as transaction:
        _require_head(transaction.table, gm.user_id)
        transaction.match.game.announce("This table has no GM now. Its players settle things by vote, at /desk.")
        transaction.change(gm_id=NOBODY, co_gms=(), self_run=True)
    return transaction.table


async def take_over(gm: Gm, name: str) -> Table:
    async with _changing_gms(gm, "takes over as GM", anyone=True) as transaction:
        table = transaction.table
        if not (gm.manages_server or (role_is_free(table) and table.seats_of(gm.user_id))):
            raise Refusal(
                "Taking over needs Manage Server, unless the GM has left the server. A player can also claim the role"
                " by a vote, at /desk."
            )
        _make_head(transaction, gm.user_id, name)
    return transaction.table


def role_is_free(table: Table) -> bool:
    """A table that chose to have no GM must vote to have one."""
    return table.gm_id == NOBODY and not table.self_run


async def elect(gm: Gm, seat: Seat) -> Table:
    async with gm.transaction("chooses a GM") as transaction:
        player = transaction.table.players[seat]
        if not player.person:
            raise Refusal("Whoever claimed the role has left the game.")
        _make_head(transaction, player.user_id, player.name)
    return transaction.table


async def go_away(tables: Repository, game: int, user_id: int, seconds: int, quiet: tuple[int, int] | None) -> None:
    async with tables.transaction(game, by=user_id) as transaction:
        for seat in transaction.table.seats_of(user_id):
            if quiet:
                transaction.change_player(seat, quiet_from=quiet[0], quiet_for=quiet[1])
            if seconds:
                transaction.change_player(seat, away_until=transaction.now + seconds)
            if seconds and transaction.table.status in (Status.RUNNING, Status.PAUSED):
                transaction.match.game.announce(
                    f"{who(seat)} is away for {spelled(seconds)}, and gets no reminders. "
                    "Clocks run on unless the GM extends them or pauses."
                )


async def come_back(tables: Repository, game: int, user_id: int, *, resuming: bool) -> None:
    """End a user's time away. With `resuming`, a game that paused itself goes on."""
    async with tables.transaction(game, by=user_id) as transaction:
        table = transaction.table
        news = []
        for seat in table.seats_of(user_id):
            transaction.change_player(seat, away_until=0, missed=0)
            if table.status not in (Status.RUNNING, Status.PAUSED):
                continue
            if table.players[seat].vacant:
                transaction.change_player(seat, vacant=False)
                seats.sync_side(transaction, seat)
            if seat in table.match.game.caretaken:
                news.append(f"{who(seat)} is back, and takes over from the caretaker.")
                transaction.match.set_caretaker(seat, False)
            elif table.players[seat].away_until > transaction.now or table.players[seat].vacant:
                news.append(f"{who(seat)} is back.")
            if (
                resuming
                and transaction.table.status is Status.PAUSED
                and table.pause in ENDED_BY_A_PLAYER
                and not table.obstacle
            ):
                news.append(f"{who(seat)} continues the game.")
                transaction.resume()
        for line in news:
            transaction.match.game.announce(line)
        if news and transaction.table.present():
            seats.mind_vacancies(transaction)


@asynccontextmanager
async def _changing_gms(gm: Gm, deed: str, *, anyone: bool = False) -> AsyncIterator[Transaction]:
    """Unlike other overrides, these work in a lobby too."""
    async with gm.unchecked() as transaction:
        if not anyone:
            transaction.table.require_gm(gm.user_id)
        transaction.table.require_unfinished()
        if transaction.table.started:
            gm.announce(transaction, deed)
        else:
            transaction.messages.append(LobbyCard())
        yield transaction


def _require_head(table: Table, user_id: int) -> None:
    if user_id != table.gm_id:
        raise Refusal("A co-GM cannot change who the GMs are.")


def _make_head(transaction: Transaction, user_id: int, name: str) -> None:
    if user_id == transaction.table.gm_id:
        raise Refusal(f"{literal(name)} is the GM already.")
    transaction.change(gm_id=user_id, co_gms=tuple(co_gm for co_gm in transaction.table.co_gms if co_gm != user_id))
    if transaction.table.started:
        transaction.change(self_run=False)
    transaction.unlogged.append(f"{literal(name)} is now the GM.")
    transaction.ping_gm = True


def _unconceded(table: Table, player: str) -> Seat:
    seat = seat_named(table, player)
    if seat in table.match.game.conceded:
        raise Refusal(f"{who(seat)} has conceded, so that seat is out of the game. /gm rewind can take that back.")
    return seat
