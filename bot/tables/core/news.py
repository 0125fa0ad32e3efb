"""The messages that a move gives rise to: what is posted, who is pinged, and who is told in private."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.tables.core.messages import Bulletin, OutboxMessage, Post, Refresh, SecretPrompt, Situation, Whisper
from bot.tables.core.table import Table
from rulesets.kernel import Seat, Section
from rulesets.kernel.engine.journal import PUBLIC, Journal, Origin
from rulesets.kernel.prompts.actions import Prompt


@dataclass(frozen=True)
class News:
    """`journal` is what took the table from `before` to `table`."""

    before: Table | None
    table: Table
    journal: Journal

    def for_channel(self, unlogged: Sequence[str], ping: Sequence[Seat], *, ping_gm: bool) -> list[OutboxMessage]:
        situation = Situation.at(self.table)
        was = Situation.at(self.before or self.table)
        public = [event.text for event in self.journal.events if event.audience == PUBLIC and not event.quiet]
        public += unlogged
        called = self._called_to_answer() | self._called_to_windows(was)
        messages: list[OutboxMessage] = []
        if public or called or ping or ping_gm:
            pinged = sorted({*ping, *self.journal.alerts, *called})
            post = Post(events=public, situation=situation, ping=pinged, ping_gm=ping_gm)
            if self._is_new_moment():
                post.pictured_move = self.table.moves
            messages.append(post)
        elif situation != was:
            messages.append(Refresh(situation=situation))
        bulletin = _bulletin(self.table)
        if bulletin and bulletin != _bulletin(self.before):
            messages.append(Bulletin(title=bulletin.title, lines=list(bulletin.lines)))
        return messages

    def for_seats(self) -> list[OutboxMessage]:
        messages: list[OutboxMessage] = []
        private = [event for event in self.journal.events if event.audience != PUBLIC]
        for seat, player in enumerate(self.table.players):
            told = [event.text for event in private if event.seen_by(seat)]
            if told and not player.computer:
                messages.append(Whisper(seat=seat, events=told))
        for prompt, seat in self._newly_asked():
            if prompt.secret:
                messages.append(SecretPrompt(seat=seat, prompt=prompt.id))
        return messages

    def _is_new_moment(self) -> bool:
        if self.before is None or self.before.started is None or self.journal.rewound_to is not None:
            return True
        return self.before.match.pictures.moment() != self.table.match.pictures.moment()

    def _newly_asked(self) -> list[tuple[Prompt, Seat]]:
        already = {(prompt.id, seat) for prompt, seat in _awaited(self.before)}
        asked = [(prompt, seat) for prompt, seat in _awaited(self.table) if (prompt.id, seat) not in already]
        return [(prompt, seat) for prompt, seat in asked if seat not in self.table.automated()]

    def _called_to_answer(self) -> set[Seat]:
        """Whoever has just moved is looking at their next question already, unless it is a secret one."""
        present = {move.seat for move in self.journal.played if move.origin is Origin.PERSON and not move.private}
        named = [(prompt, seat) for prompt, seat in self._newly_asked() if not prompt.anonymous]
        return {seat for prompt, seat in named if prompt.secret or seat not in present}

    def _called_to_windows(self, was: Situation) -> set[Seat]:
        """Those who cannot be asked by DM are pinged for every new window, so the ping says nothing of them."""
        match = self.table.match
        older = {awaited.prompt.id for awaited in was.awaited}
        opened = [prompt.id for prompt in match.prompts() if prompt.anonymous and prompt.id not in older]
        return {seat for prompt in opened for seat in match.asked(prompt) if self.table.players[seat].dms_closed}


def _awaited(table: Table | None) -> list[tuple[Prompt, Seat]]:
    if table is None or table.started is None:
        return []
    return [(prompt, seat) for prompt in table.match.prompts() for seat in table.match.awaited(prompt.id)]


def _bulletin(table: Table | None) -> Section | None:
    if table is None or table.started is None:
        return None
    return table.rules.bulletin(table.match.game)
