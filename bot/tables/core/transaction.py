"""A change to one table, gathered into a single transaction."""

from collections.abc import Collection
from dataclasses import replace
from math import inf
from typing import Any

from bot.store.batch import Batch
from bot.store.rows import Player, Status
from bot.tables.core.deadlines import deadline_for, extended, made_up
from bot.tables.core.messages import (
    MESSAGES,
    Bulletin,
    LobbyCard,
    OutboxMessage,
    Post,
    Refresh,
    SecretPrompt,
    Situation,
    Whisper,
    lane_of,
    slot_of,
)
from bot.tables.core.reminders import with_reminders
from bot.tables.core.table import Settled, Table
from rulesets.kernel import Seat
from rulesets.kernel.engine.journal import PUBLIC, Journal, Origin
from rulesets.kernel.match import Match
from rulesets.kernel.prompts.actions import Prompt


class Transaction:
    """`table` is the table as it will be. If the transaction is dropped, nothing has changed."""

    def __init__(self, before: Table | None, table: Table, key: str | None, now: float) -> None:
        self.before, self.table, self.key, self.now = before, table, key, now
        self.messages: list[OutboxMessage] = []
        self.ping: list[Seat] = []
        self.ping_gm = False
        self.unlogged: list[str] = []
        """Posted but not logged, since it spells out a name that its owner may later have erased."""
        self.also = Batch()

    @property
    def match(self) -> Match[Any]:
        """The game, on a copy that may be changed."""
        match = self.table.match
        if not self._has_own_match():
            self.change(started=match.copy(self.table.stored))
        return self.table.match

    def change(self, **fields: Any) -> None:
        self.table = replace(self.table, **fields)

    def change_player(self, seat: Seat, **fields: Any) -> None:
        self.seat(seat, replace(self.table.players[seat], **fields))

    def seat(self, seat: Seat, player: Player) -> None:
        self.change(players=(*self.table.players[:seat], player, *self.table.players[seat + 1 :]))

    def pause(self) -> None:
        self.change(status=Status.PAUSED, paused_at=self.now)

    def resume(self) -> None:
        self.postpone(self.now - (self.table.paused_at or self.now))
        self.change(status=Status.RUNNING, paused_at=None, unattended=0)
        self.ping += self.table.waiting

    def postpone(self, seconds: float) -> None:
        deadlines = (
            replace(each, due=each.due + seconds, warn_at=each.warn_at and each.warn_at + seconds)
            for each in self.table.deadlines
        )
        self.change(deadlines=tuple(deadlines))

    def drop_deadlines(self, prompts: Collection[int]) -> None:
        """If the game moves in this transaction, those that are still open get their full time again."""
        self.change(deadlines=tuple(each for each in self.table.deadlines if each.prompt not in prompts))

    def end(self) -> None:
        """Score a game as it stands, or close a lobby."""
        if self.table.started:
            self.match.end()
        else:
            self.change(status=Status.FINISHED, phase="finished")
            self.messages.append(LobbyCard())

    def make_up(self, seconds: float = inf) -> None:
        """Give back time lost to a fault, up to each prompt's full time. No deadline comes any sooner."""
        if self.table.status is not Status.RUNNING or not self.table.deadlines:
            return
        fresh = {each.id: deadline_for(each, self.table.pace, self.now) for each in self.table.match.prompts()}
        deadlines = (made_up(each, seconds, fresh.get(each.prompt) or each) for each in self.table.deadlines)
        self.change(deadlines=tuple(deadlines))
        self.messages.append(Refresh(situation=Situation.at(self.table)))

    def batch(self) -> Batch:
        """Everything to be written: state, log row, snapshot, deadlines and messages."""
        journal = Journal()
        if self._has_own_match():
            journal = self.match.take_journal()
            self.change(started=Settled(self.match.ruleset, self.match.game), stored=self.match.dump())
        moved = bool(journal.events or journal.played)
        if moved:
            self._follow_game(journal)
            self._write_messages(journal)
        if self.table.status is Status.RUNNING and self.table.deadlines:
            self.change(deadlines=with_reminders(self.table, self.now))
        table, before = self.table, self.before
        batch = Batch()
        if table != before:
            batch.game(table, before)
        if moved:
            back = journal.rewound_to
            phase_start = before is None or (not back and (table.round, table.phase) != (before.round, before.phase))
            batch.move(table, self.key, self.now, journal.model_dump_json(), table.stored, phase_start, back)
        batch.statements += self.also.statements
        for message in self.messages:
            batch.message(
                table.id, lane_of(table, message), slot_of(message), self.now, MESSAGES.dump_json(message).decode()
            )
        return batch

    def _has_own_match(self) -> bool:
        earlier = self.before.started if self.before else None
        return self.table.started is not None and self.table.started is not earlier

    def _follow_game(self, journal: Journal) -> None:
        for seat in {played.seat for played in journal.played if played.origin is Origin.PERSON}:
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
            kept[prompt] = extended(kept[prompt], table.pace, clock_start)
        deadlines = (kept.get(prompt.id) or deadline_for(prompt, table.pace, clock_start) for prompt in prompts)
        self.change(
            moves=table.moves + 1,
            status=Status.FINISHED if game.over else table.status,
            round=game.round,
            phase=game.phase,
            waiting=tuple(dict.fromkeys(seat for prompt in prompts for seat in prompt.waiting)),
            deadlines=tuple(deadline for deadline in deadlines if deadline),
        )

    def _write_messages(self, journal: Journal) -> None:
        situation = Situation.at(self.table)
        was = Situation.at(self.before or self.table)
        public = [event.text for event in journal.events if event.audience == PUBLIC and not event.quiet]
        public += self.unlogged
        newly_asked = self._newly_asked()
        # Whoever has just moved is looking at their next question already.
        present = {each.seat for each in journal.played if each.origin is Origin.PERSON and not each.private}
        called = {
            seat for prompt, seat in newly_asked if not prompt.anonymous and (prompt.secret or seat not in present)
        }
        called |= self._called_to_windows(was)
        if public or called:
            ping = sorted({*self.ping, *journal.alerts, *called})
            self.messages.append(Post(events=public, situation=situation, ping=ping, ping_gm=self.ping_gm))
        elif situation != was:
            self.messages.append(Refresh(situation=situation))
        bulletin = self.table.rules.bulletin(self.table.match.game)
        earlier = self.before.rules.bulletin(self.before.started.game) if self.before and self.before.started else None
        if bulletin and bulletin != earlier:
            self.messages.append(Bulletin(title=bulletin.title, lines=list(bulletin.lines)))
        for seat in (seat for seat, player in enumerate(self.table.players) if not player.computer):
            if private := [event.text for event in journal.events if event.audience != PUBLIC and event.seen_by(seat)]:
                self.messages.append(Whisper(seat=seat, events=private))
        self.messages += [SecretPrompt(seat=seat, prompt=prompt.id) for prompt, seat in newly_asked if prompt.secret]

    def _newly_asked(self) -> list[tuple[Prompt, Seat]]:
        def awaited(match: Match[Any] | None) -> list[tuple[Prompt, Seat]]:
            return [(each, seat) for each in match.prompts() for seat in match.awaited(each.id)] if match else []

        already = {(prompt.id, seat) for prompt, seat in awaited(self.before.started if self.before else None)}
        asked = [(prompt, seat) for prompt, seat in awaited(self.table.started) if (prompt.id, seat) not in already]
        return [(prompt, seat) for prompt, seat in asked if seat not in self.table.automated()]

    def _called_to_windows(self, was: Situation) -> set[Seat]:
        """Those who cannot be asked by DM are pinged for every new window, so the ping says nothing of them."""
        match, older = self.table.match, {each.prompt.id for each in was.awaited}
        opened = [prompt.id for prompt in match.prompts() if prompt.anonymous and prompt.id not in older]
        return {seat for prompt in opened for seat in match.asked(prompt) if self.table.players[seat].dms_closed}
