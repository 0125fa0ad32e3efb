"""A change to one table, gathered so that all of it is saved or none."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from math import inf
from typing import Any

from bot.store.batch import Batch
from bot.store.rows import Deadline, Pause, Player, Status
from bot.tables.core import idling, timekeeping
from bot.tables.core.deadlines import after_undo, deadline_for, extended, made_up
from bot.tables.core.messages import (
    MESSAGES,
    LobbyCard,
    Notice,
    OutboxMessage,
    Post,
    Refresh,
    Situation,
    VoteCard,
    lane_of,
    slot_of,
)
from bot.tables.core.news import News, with_bulletin
from bot.tables.core.reminders import with_reminders
from bot.tables.core.settled import Settled
from bot.tables.core.table import Table
from rulesets.kernel import Seat
from rulesets.kernel.engine.journal import FOR_GM, Journal, Origin
from rulesets.kernel.gm.rewind import UNDO
from rulesets.kernel.match import Match


class Transaction:
    """`table` is the table as it will be. If the transaction is dropped, nothing has changed."""

    def __init__(self, before: Table | None, table: Table, key: str | None, now: float) -> None:
        self.before = before
        self.table = table
        self.key = key
        self.now = now
        self.messages: list[OutboxMessage] = []
        self.notices: list[Notice | VoteCard] = []
        """Posted after the move's own news, since they follow from it and have buttons to be seen."""
        self.ping: list[Seat] = []
        self.ping_gm = False
        self.unlogged: list[str] = []
        """Posted but not logged, since it spells out a name that its owner may later have erased."""
        self.also = Batch()
        self.restored: dict[int, Deadline] = {}
        """By prompt, the deadlines that an undo puts back."""
        self.meanwhile: Callable[[], None] | None = None
        """Work that may be done while the disk syncs, if there is nothing else to do. It must tell nobody anything."""

    @property
    def match(self) -> Match[Any]:
        """The game, on a copy that may be changed."""
        match = self.table.match
        if not self._has_own_match():
            self.change(started=match.copy())
        return self.table.match

    def change(self, **fields: Any) -> None:
        self.table = self.table.but(**fields)

    def change_player(self, seat: Seat, **fields: Any) -> None:
        self.seat(seat, replace(self.table.players[seat], **fields))

    def seat(self, seat: Seat, player: Player) -> None:
        self.change(players=(*self.table.players[:seat], player, *self.table.players[seat + 1 :]))

    def post(self, text: str, ping: Iterable[Seat] = (), *, ping_gm: bool = False, replacement: bool = False) -> None:
        """Say something that is no part of the game, and so is not a move in its log."""
        situation = Situation.at(self.table)
        self.messages.append(
            Post(events=[text], situation=situation, ping=list(ping), ping_gm=ping_gm, replacement=replacement)
        )

    def note_life(self) -> None:
        self.change(active_at=self.now, nudged_at=0)

    def pause(self, reason: Pause, note: str = "") -> None:
        """A game that is paused already takes the new reason."""
        since = self.table.paused_at if self.table.status is Status.PAUSED else self.now
        self.change(status=Status.PAUSED, paused_at=since, pause=reason, pause_note=note)

    def resume(self) -> None:
        self.postpone(self.now - (self.table.paused_at or self.now))
        self.change(status=Status.RUNNING, paused_at=None, unattended=0)
        match = self.table.match
        for prompt in match.prompts():
            self.ping += match.asked(prompt.id) if prompt.anonymous else prompt.waiting

    def postpone(self, seconds: float) -> None:
        self.also.postpone_past_deadlines(self.table.id, seconds)
        deadlines = (
            replace(deadline, due=deadline.due + seconds, warn_at=deadline.warn_at and deadline.warn_at + seconds)
            for deadline in self.table.deadlines
        )
        since = (min(self.now, began + seconds) for began in self.table.waiting_since)
        self.change(deadlines=tuple(deadlines), waiting_since=tuple(since))

    def drop_deadlines(self, prompts: Collection[int]) -> None:
        """If the game moves in this transaction, those that are still open get their full time again."""
        self.change(deadlines=tuple(deadline for deadline in self.table.deadlines if deadline.prompt not in prompts))

    def close_lobby(self) -> None:
        self.change(status=Status.FINISHED, phase="finished")
        self.messages.append(LobbyCard())

    def make_up(self, seconds: float = inf, prompts: Collection[int] | None = None) -> None:
        """Give back time lost to a fault, up to each prompt's full time. No deadline comes any sooner."""
        if self.table.status is not Status.RUNNING or not self.table.deadlines:
            return
        fresh = {
            prompt.id: deadline_for(prompt, self.table.timing, self.now)
            for prompt in self.table.match.prompts()
            if prompts is None or prompt.id in prompts
        }
        deadlines = (
            made_up(deadline, seconds, fresh.get(deadline.prompt) or deadline) for deadline in self.table.deadlines
        )
        self.change(deadlines=tuple(deadlines))
        self.messages.append(Refresh(situation=Situation.at(self.table)))

    def batch(self) -> Batch:
        """Everything to be written: state, log row, snapshot, deadlines and messages."""
        journal = self.match.take_journal() if self._has_own_match() else Journal()
        if self._has_own_match():
            self.change(started=Settled(self.match.ruleset, self.match.game), stored=self.match.dump())
        moved = bool(journal.events or journal.played)
        if moved:
            self._follow_game(journal)
        self._keep_time(journal if moved else None)
        if moved:
            ping_gm = self.ping_gm or any(event.kind == FOR_GM for event in journal.events)
            self.messages += News(self.before, self.table, journal, self.unlogged, self.ping, ping_gm).messages()
        self.messages += self.notices
        if self.table.started:
            self.messages = with_bulletin(self.messages, self.before, self.table)
        if self.table.started and self.table.status is Status.RUNNING and self.table.deadlines:
            self.change(deadlines=with_reminders(self.table, self.now))
        if self.table.pause and self.table.status is not Status.PAUSED:
            self.change(pause=None, pause_note="")
        self._plan_upkeep()
        table, before = self.table, self.before
        batch = Batch()
        if table != before:
            batch.game(table, before)
        if moved:
            back = journal.rewound_to
            phase_start = before is None or (not back and (table.round, table.phase) != (before.round, before.phase))
            batch.move(table, self.key, self.now, journal.model_dump_json(), table.stored, phase_start, back)
            batch.past_deadlines(table, before or table)
        elif before and table.stored and table.stored != before.stored:
            batch.state(table.id, table.stored)
        batch.statements += self.also.statements
        for message in self.messages:
            if isinstance(message, Post):
                # Its own foot is newer, and news does not wait for a refresh.
                batch.drop_slot(table.id, "refresh")
            batch.message(
                table.id, lane_of(table, message), slot_of(message), self.now, MESSAGES.dump_json(message).decode()
            )
        return batch

    def _keep_time(self, journal: Journal | None) -> None:
        before = self.before if self.before and self.before.started else None
        if journal:
            self.table = timekeeping.with_waits(before, self.table, journal, self.table.paused_at or self.now)
        if before and self.table.started and any(deadline.borrowers for deadline in before.deadlines):
            self.table = timekeeping.with_repayments(before, self.table, before.paused_at or self.now)

    def _plan_upkeep(self) -> None:
        if self.before is None or self.before.status is not self.table.status:
            self.note_life()
        if (due := idling.upkeep_at(self.table)) != self.table.upkeep_at:
            self.change(upkeep_at=due)

    def _has_own_match(self) -> bool:
        earlier = self.before.started if self.before else None
        return self.table.started is not None and self.table.started is not earlier

    def _follow_game(self, journal: Journal) -> None:
        for seat in {played.seat for played in journal.played if played.origin is Origin.PERSON}:
            if self.table.players[seat or 0].missed:
                self.change_player(seat or 0, missed=0)
            self.change(unattended=0)
        table, game = self.table, self.table.match.game
        prompts = table.match.prompts()
        earlier = self.before.started.prompts() if self.before and self.before.started else []
        asked = {prompt.id: {*prompt.waiting, *prompt.answered} for prompt in earlier}
        # Someone who inherits a prompt has not had its time.
        same = {prompt.id for prompt in prompts if {*prompt.waiting} <= asked.get(prompt.id, set())}
        kept = {deadline.prompt: deadline for deadline in table.deadlines if deadline.prompt in same}
        # A prompt opened during a pause gets its full time once play resumes.
        clock_start = table.paused_at or self.now
        for prompt in {played.prompt for played in journal.played if played.extends} & kept.keys():
            kept[prompt] = extended(kept[prompt], table.timing, clock_start)
        for prompt in {played.prompt for played in journal.played if played.move.action == UNDO} & kept.keys():
            kept[prompt] = after_undo(kept[prompt], table.timing, clock_start)
        kept |= self.restored
        deadlines = (kept.get(prompt.id) or deadline_for(prompt, table.timing, clock_start) for prompt in prompts)
        last_closing = table.moves if table.last_closing is None else table.last_closing
        self.change(
            last_closing=table.moves + 1 if asked.keys() - {prompt.id for prompt in prompts} else last_closing,
            moves=table.moves + 1,
            status=Status.FINISHED if game.over else table.status,
            round=game.round,
            phase=game.phase,
            waiting=tuple(dict.fromkeys(seat for prompt in prompts for seat in prompt.waiting)),
            deadlines=tuple(deadline for deadline in deadlines if deadline),
        )
