"""The messages that a move gives rise to: what is posted, who is pinged, and who is told in private."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.tables.core.messages import Bulletin, OutboxMessage, Post, PrivatePrompt, Refresh, Situation, Whisper
from bot.tables.core.table import Table
from rulesets.kernel import Seat, Shortcut, who
from rulesets.kernel.engine.journal import GM_DEED, LOOSE_ROLL, PUBLIC, RULING, Event, Journal, Origin
from rulesets.kernel.prompts.actions import Prompt


@dataclass
class News:
    """`journal` is what took the table from `before` to `table`. The rest is what the bot adds to it."""

    before: Table | None
    table: Table
    journal: Journal
    unlogged: Sequence[str]
    ping: Sequence[Seat]
    ping_gm: bool

    def __post_init__(self) -> None:
        self._newly_asked = newly_asked(self.before, self.table)
        self._present = {move.seat for move in self.journal.played if move.origin is Origin.PERSON and not move.private}
        self._unalerted = self._present | self.table.automated()
        self._alerted = {*self.journal.alerts} - self._unalerted

    def messages(self) -> list[OutboxMessage]:
        secret = [self._call(prompt, seat) for prompt, seat in self._newly_asked if prompt.secret]
        return [*self._for_channel(secret), *self._whispers(), *secret]

    def _for_channel(self, secret: Sequence[PrivatePrompt]) -> list[OutboxMessage]:
        situation, calls = Situation.at(self.table), self._calls()
        story = [*_posted(self.journal.events), *self.unlogged]
        only_in_channel = {*self.ping, *self._called_to_windows(), *self._alerted_bystanders()}
        only_in_channel |= self._attacked_with_no_dms()
        only_in_channel |= {call.seat for call in calls if not self._is_called_by_dm(call.seat)}
        pinged = only_in_channel | {call.seat for call in calls}
        if not (story or pinged or self.ping_gm or self._is_new_moment()):
            return [Refresh(situation=situation)] if self._foot_has_changed(situation) else []
        post = Post(events=story, situation=situation, ping=sorted(pinged), ping_gm=self.ping_gm)
        post.calls = [call for call in calls if call not in secret]
        if self._is_new_moment():
            post.pictured_move = self.table.moves
        if self._stands_alone():
            return [post]
        if not (self._is_new_moment() or self._is_new_phase()):
            post.continues = not only_in_channel
        elif not (self._alerted or Bulletin.at(self.before)):
            post.ending = len(_posted(self.journal.events[: self._start_of_next()]))
            post.pictures_ending = self._is_new_moment() and not self._is_new_round()
        return [post]

    def _is_called_by_dm(self, seat: Seat) -> bool:
        """Someone who plays alone has no company to spare, and finds the computers' moves in the channel."""
        return not self.table.players[seat].dms_closed and len(self.table.people()) > 1

    def _foot_has_changed(self, situation: Situation) -> bool:
        before = self.before or self.table
        return situation != Situation.at(before) or _common_answers(before) != _common_answers(self.table)

    def _whispers(self) -> list[OutboxMessage]:
        messages: list[OutboxMessage] = []
        private = [event for event in self.journal.events if event.audience != PUBLIC]
        reports = {report.seat: report.facts for report in self.journal.reports}
        for seat, player in enumerate(self.table.players):
            told = [event.text for event in private if event.seen_by(seat)]
            if told and not (player.computer or player.vacant):
                messages.append(Whisper(seat=seat, events=told, report=reports.get(seat)))
        return messages

    def _stands_alone(self) -> bool:
        """A start, a pause, an end, a GM's doing or a loose roll: none should slip by in an edit."""
        if self.before is None or self.before.status is not self.table.status or self.ping_gm:
            return True
        return self._is_by_gm() or any(event.kind == LOOSE_ROLL for event in self.journal.events)

    def _is_new_round(self) -> bool:
        return self.table.round != (self.before or self.table).round

    def _is_new_phase(self) -> bool:
        return self._is_new_round() or self.table.phase != (self.before or self.table).phase

    def _start_of_next(self) -> int:
        """The place in the journal of the first event that is not of what has just ended."""
        first_said, after_all = self.journal.first_said, len(self.journal.events)
        if self._is_new_round():
            places = [place for (number, _), place in first_said.items() if number == self.table.round]
            return min(places, default=after_all)
        if self._is_new_phase():
            return first_said.get((self.table.round, self.table.phase), after_all)
        return after_all

    def _is_by_gm(self) -> bool:
        return any(event.kind in (GM_DEED, RULING) and event.audience == PUBLIC for event in self.journal.events)

    def _is_new_moment(self) -> bool:
        if self.before is None or self.before.started is None:
            return True
        if self.journal.rewound_to is not None and self._is_by_gm():
            return True
        if self.before.match.game.over != self.table.match.game.over:
            return True
        return self.before.match.moment() != self.table.match.moment()

    def _calls(self) -> list[PrivatePrompt]:
        """Those who are publicly awaited and must hear of it.

        Whoever has just moved is looking at their next question already, unless it is a secret one.
        """
        asked = [(prompt, seat) for prompt, seat in self._newly_asked if not prompt.anonymous]
        called = {seat: prompt for prompt, seat in reversed(asked) if prompt.secret or seat not in self._present}
        for prompt, seat in _awaited(self.table):
            if seat in self._alerted and not prompt.anonymous:
                called.setdefault(seat, prompt)
        return [self._call(prompt, seat) for seat, prompt in sorted(called.items())]

    def _call(self, prompt: Prompt, seat: Seat) -> PrivatePrompt:
        return PrivatePrompt(seat=seat, prompt=prompt.id, events=self._alerts_of(seat))

    def _alerted_bystanders(self) -> set[Seat]:
        return self._alerted - {*self.table.waiting}

    def _attacked_with_no_dms(self) -> set[Seat]:
        attacked = {report.seat for report in self.journal.reports} - self._unalerted
        return {seat for seat in attacked if self.table.players[seat].dms_closed}

    def _alerts_of(self, seat: Seat) -> list[str]:
        if seat not in self._alerted:
            return []
        public = [event.text for event in self.journal.events if event.audience == PUBLIC]
        return [text for text in public if who(seat) in text] or public

    def _called_to_windows(self) -> set[Seat]:
        """Those who cannot be asked by DM are pinged for every new window, so the ping says nothing of them."""
        match = self.table.match
        older = {prompt.id for prompt in _prompts(self.before or self.table)}
        opened = [prompt.id for prompt in match.prompts() if prompt.anonymous and prompt.id not in older]
        return {seat for prompt in opened for seat in match.asked(prompt) if self.table.players[seat].dms_closed}


def with_bulletin(messages: list[OutboxMessage], before: Table | None, table: Table) -> list[OutboxMessage]:
    """A standing bulletin takes the place of refreshes, and follows every post so that it stays under them."""
    earlier, standing = Bulletin.at(before), Bulletin.at(table)
    if earlier is None and standing is None:
        return messages
    outdated = standing != earlier or any(isinstance(message, Post | Refresh) for message in messages)
    if earlier and standing:
        messages = [message for message in messages if not isinstance(message, Refresh)]
    if earlier and (standing is None or standing.title != earlier.title):
        messages = [*messages, earlier.model_copy(update={"closed": True})]
    return [*messages, standing] if standing and outdated else messages


def newly_asked(before: Table | None, table: Table) -> list[tuple[Prompt, Seat]]:
    """The prompts that have come to await a person."""
    already = {(prompt.id, seat) for prompt, seat in _awaited(before)}
    asked = [(prompt, seat) for prompt, seat in _awaited(table) if (prompt.id, seat) not in already]
    automated = table.automated() if asked else ()
    return [(prompt, seat) for prompt, seat in asked if seat not in automated]


def _posted(events: Sequence[Event]) -> list[str]:
    return [event.text for event in events if event.audience == PUBLIC and not event.quiet]


def _common_answers(table: Table) -> list[Shortcut]:
    match = table.match
    return [shortcut for prompt in match.prompts() for shortcut in match.public_shortcuts(prompt.id)]


def _prompts(table: Table) -> list[Prompt]:
    return table.started.prompts() if table.started else []


def _awaited(table: Table | None) -> list[tuple[Prompt, Seat]]:
    if table is None or table.started is None:
        return []
    return [(prompt, seat) for prompt in table.match.prompts() for seat in table.match.awaited(prompt.id)]
