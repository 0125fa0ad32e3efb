"""A game played through the kernel by typed orders."""

import pytest

from bot.tables.core import catalog
from rulesets.kernel import Move, Pace, Refusal
from rulesets.kernel.agents.selfplay import seed_for
from rulesets.kernel.display.markup import plain
from rulesets.kernel.engine import runner
from rulesets.kernel.engine.steps import Stack
from rulesets.kernel.errors import Unconfirmed
from rulesets.kernel.match import Match
from rulesets.kernel.parsing.line import read_order

NAMES = ["Adam", "Bobby", "Ch'xthor", "Dee", "Eve", "Flo", "Gus", "Hal", "Ivy"]
ADAM, BOBBY, CHXTHOR, DEE, EVE = range(5)


def start(key, players, *, options="", seed=0, pace=Pace.POST, pack=None, timed=False):
    rules = catalog.find(key)
    settings = rules.options().changed(options)
    return Match.start(rules, pack or catalog.default_pack(rules), settings, players, seed_for(seed), pace, timed=timed)


class Sitting:
    def __init__(self, match):
        self.match, self.game, self.events = match, match.game, []

    def command(self, seat, line):
        (command,) = read_order(line, seat, self.match.asks(seat), NAMES)
        return command

    def do(self, seat, *lines):
        for line in lines:
            receipt = self.match.apply(self.command(seat, line))
        return plain(receipt, NAMES)

    def each(self, *lines):
        """One order from each seat, starting with the first."""
        for seat, line in enumerate(lines):
            self.do(seat, line)

    def refused(self, seat, line, kind=Refusal):
        """Check that an order is refused and changes nothing, and return the reason."""
        before = self.match.dump()
        with pytest.raises(kind) as refusal:
            self.do(seat, line)
        assert self.match.dump() == before
        return plain(str(refusal.value), NAMES)

    def warned(self, seat, line):
        """Give an order that draws a warning, confirm it, and return the warning."""
        warning = self.refused(seat, line, Unconfirmed)
        self.do(seat, f"anyway {line}")
        return warning

    def gm(self, action, **values):
        self.match.override(Move(action=action, values=values))

    def time_out(self):
        self.match.expire([prompt.id for prompt in self.match.prompts()])

    def time_out_until(self, reached):
        for _ in range(2000):
            if reached():
                return
            self.time_out()
        raise AssertionError("never reached")

    def jump(self, *steps):
        self.game.main = Stack.of(steps)
        runner.settle(self.game)

    @property
    def prompt(self):
        return self.match.prompts()[0]

    @property
    def waiting(self):
        return self.match.awaited(self.prompt.id)

    def verbs(self, seat):
        return [action.key for action in self.match.ask(seat, self.prompt.id).actions if not action.unlisted]

    def asked(self, seat):
        return plain(self.match.ask(seat, self.prompt.id).text, NAMES)

    def told(self, *seats):
        """All that has been said so far to these seats, or with none to a spectator."""
        self.events += self.match.take_journal().events
        return "\n".join(plain(event.text, NAMES) for event in self.events if event.seen_by(*seats))
