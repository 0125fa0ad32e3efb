"""Seats that change hands in a game in play. Nobody is given one without agreeing."""

from bot.store.rows import NOBODY, Pause, Player, Status
from bot.tables.core.messages import GmNotice, LobbyCard, Notice, Offer, PrivatePrompt, SideThread
from bot.tables.core.repository import Repository
from bot.tables.core.table import Table
from bot.tables.core.transaction import Transaction
from bot.tables.players.lobby import distinct
from rulesets.kernel import Refusal, Seat, listed, who
from rulesets.kernel.engine.journal import SUBSTITUTION
from rulesets.kernel.errors import Stale


def vacancies(table: Table) -> list[Seat]:
    if table.started is None or table.status is Status.FINISHED:
        return []
    return [
        seat for seat, player in enumerate(table.players) if player.vacant and seat not in table.match.game.conceded
    ]


async def take(tables: Repository, game: int, user_id: int, name: str, key: str, seat: Seat | None = None) -> Table:
    """A seat that has been offered to the user, or else a vacant one."""
    async with tables.transaction(game, key, by=user_id) as transaction:
        table = transaction.table
        table.require_unfinished()
        offered = [place for place in _offered(table, user_id) if place not in table.match.game.conceded]
        for place in offered or [await _vacancy_for(tables, table, user_id, seat)]:
            hand_to(transaction, place, user_id, name)
        _play_on_if_seated(transaction, table)
    return transaction.table


async def decline(tables: Repository, game: int, user_id: int, key: str) -> None:
    async with tables.transaction(game, key, by=user_id) as transaction:
        before = transaction.table
        before.require_unfinished()
        offered = _offered(before, user_id)
        if not offered:
            raise Stale("You have no offer of a seat in this game, so nothing changed.")
        for seat in offered:
            transaction.change_player(seat, offered_to=NOBODY)
            transaction.match.game.announce(f"The offer of seat {seat + 1} has been turned down.")
            if seat in before.unheld() and can_be_vacated(before, seat):
                vacate(transaction, seat)
        transaction.ping_gm = True
        _play_on_if_seated(transaction, before)


async def give_up(tables: Repository, game: int, user_id: int, key: str) -> None:
    """Leave a game without conceding it."""
    async with tables.transaction(game, key, by=user_id) as transaction:
        table = transaction.table
        table.require_unfinished()
        held = [seat for seat in table.require_seats(user_id) if can_be_vacated(table, seat)]
        if not held:
            raise Stale("Your seat is open to others already, or has conceded.")
        for seat in held:
            transaction.match.game.announce(f"{who(seat)} gives up their seat.")
            vacate(transaction, seat)


def can_be_vacated(table: Table, seat: Seat) -> bool:
    return not (table.players[seat].vacant or seat in table.match.game.conceded)


def vacate(transaction: Transaction, seat: Seat) -> None:
    """Advertise a seat, which the computer holds until somebody takes it."""
    _advertise(transaction, seat)
    if transaction.table.present():
        mind_vacancies(transaction)
    elif transaction.table.status is Status.RUNNING:
        transaction.match.game.announce("Nobody is left playing, so I paused the game.")
        transaction.pause(Pause.NOBODY_PLAYING)


def mind_vacancies(transaction: Transaction) -> None:
    """Only while someone is present. With caretakers in every seat, the game could be played out at once."""
    for seat in vacancies(transaction.table):
        if seat not in transaction.table.automated() and not transaction.match.game.over:
            transaction.match.game.announce(f"A caretaker plays for {who(seat)} until somebody takes the seat.")
            transaction.match.set_caretaker(seat, True)


def _advertise(transaction: Transaction, seat: Seat) -> None:
    table = transaction.table
    transaction.change_player(seat, vacant=True)
    text = (
        f"🪑 A seat is free in this game of {table.rules.title}: that of {who(seat)}, in {table.stage}."
        " Whoever takes it sees all that it holds, and plays on from there."
    )
    transaction.notices.append(Notice(text=text, offer=Offer.VACANT_SEAT, seat=seat))
    sync_side(transaction, seat, table.players[seat].user_id)


def offer(transaction: Transaction, seats: dict[Seat, int], text: str) -> None:
    """`seats` has the user who is asked to take each."""
    for seat, user_id in seats.items():
        transaction.change_player(seat, offered_to=user_id)
    transaction.notices.append(Notice(text=text, offer=Offer.OFFERED_SEAT, users=sorted({*seats.values()})))


def hand_to(transaction: Transaction, seat: Seat, user_id: int, name: str) -> None:
    table, match = transaction.table, transaction.match
    old = table.players[seat]
    if old.user_id == user_id:
        transaction.change_player(seat, vacant=False, offered_to=NOBODY, missed=0)
        match.game.announce(f"{who(seat)} takes their seat back from the caretaker.")
        sync_side(transaction, seat)
    else:
        _seat_newcomer(transaction, seat, user_id, name)
    match.game.bar_undo()
    match.game.computers = [other for other in match.game.computers if other != seat]
    match.game.smart_computers = [other for other in match.game.smart_computers if other != seat]
    if seat in table.automated():
        match.set_caretaker(seat, False)
    mind_vacancies(transaction)
    asked = [prompt for prompt in match.prompts() if seat in match.asked(prompt.id)]
    transaction.messages += [PrivatePrompt(seat=seat, prompt=prompt.id) for prompt in asked if prompt.secret]
    transaction.drop_deadlines([prompt.id for prompt in asked if seat in prompt.waiting])
    transaction.ping.append(seat)


def sync_side(transaction: Transaction, seat: Seat, leaver: int = NOBODY) -> None:
    """Bring the private thread of a seat's side up to date."""
    table = transaction.table
    for side, seats in table.sides().items() if table.parent_id else ():
        if seat in seats:
            transaction.messages.append(SideThread(side=side, users=[leaver] if leaver > NOBODY else []))


def depart(transaction: Transaction, user_id: int) -> None:
    """Go on without someone who has left the server or been barred. The table is not told which."""
    table = transaction.table
    if table.status is Status.FINISHED:
        return
    for seat in _offered(table, user_id):
        transaction.change_player(seat, offered_to=NOBODY)
    if table.status is Status.LOBBY:
        _depart_from_lobby(transaction, user_id)
        return
    for seat in table.seats_of(user_id):
        if can_be_vacated(table, seat):
            transaction.match.game.announce(f"{who(seat)} can no longer play on this server.")
            vacate(transaction, seat)
    if user_id in table.gms:
        gms = [gm for gm in table.gms if gm != user_id]
        transaction.change(gm_id=gms[0] if gms else NOBODY, co_gms=tuple(gms[1:]))
        transaction.match.game.announce("A GM can no longer run games on this server.")
        tell_of_succession(transaction, was_head=user_id == table.gm_id)


def tell_of_succession(transaction: Transaction, *, was_head: bool) -> None:
    table = transaction.table
    if table.gms and was_head:
        transaction.messages.append(GmNotice(text="The GM has gone, so you are now this game's GM.", offer=Offer.DESK))
    elif not table.gms:
        text = "This game has no GM now. Any player can take the role, or you can play on and settle things by vote."
        users = sorted({table.players[seat].user_id for seat in table.present()})
        transaction.notices.append(Notice(text=text, offer=Offer.GMS_ROLE, users=users))


def _depart_from_lobby(transaction: Transaction, user_id: int) -> None:
    table = transaction.table
    if not (table.seats_of(user_id) or user_id in table.gms):
        return
    players = tuple(player for player in table.players if player.user_id != user_id)
    gms = [gm for gm in table.gms if gm != user_id] or [player.user_id for player in players if player.person][:1]
    transaction.change(players=players, gm_id=gms[0] if gms else NOBODY, co_gms=tuple(gms[1:]))
    if not gms:
        transaction.close_lobby()
        return
    transaction.messages.append(LobbyCard())
    if user_id == table.gm_id:
        text = "This lobby's GM has gone, so it is yours to start, or to close with /gm end."
        transaction.messages.append(GmNotice(text=text, offer=Offer.START))


def _offered(table: Table, user_id: int) -> list[Seat]:
    return [seat for seat, player in enumerate(table.players) if player.offered_to == user_id]


async def _vacancy_for(tables: Repository, table: Table, user_id: int, wanted: Seat | None) -> Seat:
    free = vacancies(table)
    if own := [seat for seat in table.seats_of(user_id) if seat in free]:
        return own[0]
    if table.seats_of(user_id):
        raise Refusal("You have a seat in this game already.")
    if not free or wanted not in (None, *free):
        raise Stale("That seat is not free, or was offered to someone else. /game open lists those that are.")
    if user_id in await tables.read.club.kicked_from(table.id):
        raise Refusal("You were kicked from this game or have held a seat in it, so only its GM can offer you one.")
    return free[0] if wanted is None else wanted


def _seat_newcomer(transaction: Transaction, seat: Seat, user_id: int, name: str) -> None:
    table, game = transaction.table, transaction.match.game
    old = table.players[seat]
    transaction.seat(seat, Player(user_id, distinct(name, [other for other in table.names if other != old.name])))
    transaction.also.drop_open_control(table.id, seat)
    if old.person:
        # They know this hand, so must not walk into another.
        transaction.also.kick(table.id, old.user_id)
    game.announce(f"{who(seat)} takes over seat {seat + 1}, and sees all that it holds.", kind=SUBSTITUTION)
    if transaction.table.names[seat] != old.name:
        transaction.unlogged.append(f"Seat {seat + 1}: {old.name} → {who(seat)}.")
    if others := table.seats_of(user_id):
        game.announce(f"They also play {listed(map(who, others))}, and so know more than one hand.")
    if table.rules.orders_in_force(game, seat):
        game.tell((seat,), "This seat has standing orders, which now answer for you. See /orders.")
    if user_id in table.gms:
        game.announce("They are also a GM of this game.")
    sync_side(transaction, seat, old.user_id)


def _play_on_if_seated(transaction: Transaction, before: Table) -> None:
    """End a pause that was only for want of people."""
    table = transaction.table
    wanted_people = table.pause is Pause.NOBODY_PLAYING or (table.pause is Pause.PLAYERS_ABSENT and before.unheld())
    is_seated = table.present() and not table.unheld()
    if table.status is Status.PAUSED and wanted_people and is_seated and not table.obstacle:
        transaction.match.game.announce("Every seat is held, so the game goes on.")
        transaction.resume()
