"""Half a year of one server, through the real bot: twenty tables share four channels, as people come and go."""

import json
import re
from collections import Counter
from dataclasses import dataclass

from bot.tables.club import results
from tests.support.gm import files_of
from tests.support.members import DAY, moderator, nudges, play, post_with, sent_to
from tests.support.messages import labels, pinged_by, text_of
from tests.support.server import Person

FIRST_STEPS = 7
"""Moves into a game of two rounds, which leaves most of it to play."""


@dataclass
class Story:
    """One table's life. Each method yields the days until its people next do anything."""

    server: object
    channel: object
    mod: Person
    game: int = 0

    async def table(self):
        return await self.server.tables.get(self.game)

    async def opened(self, people, gm=None, ruleset="fourd", **options):
        options = {"pace": "post", "options": "rounds=2" if ruleset == "fourd" else ""} | options
        reply = await (gm or self.server.gm).slash("game create", self.channel, ruleset=ruleset, **options)
        assert text_of(reply).startswith("✅"), "the channel is still blocked"
        self.game = (await self.server.table(self.channel)).id
        for person in people:
            await person.slash("game join", self.channel)

    async def begun(self, people, **options):
        await self.opened(people, start_at=len(people), **options)
        await play(self.server, self.game, people, FIRST_STEPS)

    async def played(self):
        await self.begun(self.server.people, pace="48h", bank="2d")
        # Late enough for a reminder, and for the time bank.
        yield 3
        await play(self.server, self.game, self.server.people)

    async def lobby_that_never_fills(self):
        await self.opened(self.server.people[:1], ruleset="ti3")
        yield 0

    async def lobby_that_its_gm_never_starts(self):
        await self.opened(self.server.people, ruleset="fsw4")
        yield 0

    async def lobby_whose_gm_leaves(self):
        gm = Person(self.server, "host")
        await self.opened(self.server.people[:2], gm, "sidereal")
        yield 1
        self.server.guild.remove_member(gm.member)

    async def practice_left(self):
        await self.server.people[0].slash("game practice", self.channel, ruleset="fourd", level="basic")
        self.game = (await self.server.table(self.channel)).id
        yield 0

    async def deserted(self):
        await self.begun(self.server.people)
        yield 0

    async def forgotten_with_no_clock(self):
        await self.begun(self.server.people, pace="none")
        yield 0

    async def player_leaves(self):
        ann, bo, _ = self.server.people
        leaver, newcomer = Person(self.server, "leaver"), Person(self.server, "newcomer")
        await self.begun([ann, bo, leaver])
        self.server.guild.remove_member(leaver.member)
        while not (await self.table()).players[2].vacant:
            await play(self.server, self.game, [ann, bo])
            yield 1
        assert f"<#{self.channel.id}>" in text_of(await newcomer.slash("game open"))
        await newcomer.click(post_with(self.server, "Take this seat", self.channel), "Take this seat")
        await play(self.server, self.game, [ann, bo, newcomer])

    async def gm_leaves(self):
        gm = Person(self.server, "gone")
        await self.begun(self.server.people, gm=gm)
        await gm.slash("gm pause", self.channel)
        self.server.guild.remove_member(gm.member)
        yield 15
        await self.server.people[1].click(post_with(self.server, "Become the GM", self.channel), "Become the GM")
        await self.server.people[1].slash("gm resume", self.channel)
        await play(self.server, self.game, self.server.people)

    async def gm_falls_silent(self):
        gm, ann = Person(self.server, "silent"), self.server.people[0]
        await self.begun(self.server.people, gm=gm)
        await gm.slash("gm pause", self.channel)
        yield 5
        await ann.click(await ann.click(await ann.slash("desk", self.channel), "Claim the GM's role"), "Do it")
        yield 3
        await ann.slash("gm resume", self.channel)
        await play(self.server, self.game, self.server.people)

    async def moderator_steps_in(self):
        ann, bo, _ = self.server.people
        troll = Person(self.server, "troll")
        await self.begun([ann, bo, troll])
        await self.mod.slash("server bar", user=troll.member.user)
        assert "barred" in text_of(await troll.dm("promise you are all fools"))
        await play(self.server, self.game, [ann, bo])
        yield 0

    async def absentee_voted_out(self):
        ann, bo, _ = self.server.people
        await self.opened([ann, bo, Person(self.server, "sleeper")], start_at=3)
        await self.server.gm.click(
            await self.server.gm.choose(
                await self.server.gm.slash("desk", self.channel), "Something", "Step down as GM"
            ),
            "Do it",
        )
        while not (await self.table()).players[2].missed:
            await play(self.server, self.game, [ann, bo])
            yield 1
        await ann.click(await ann.click(await ann.slash("desk", self.channel), "Replace someone absent"), "Do it")
        await bo.click(post_with(self.server, "Yes", self.channel), "Yes")
        await play(self.server, self.game, [ann, bo])


# Each channel's tables in turn: the day on which it opens, its story, and why it is not rated or else None.
CALENDAR = [
    [
        (0, Story.lobby_that_never_fills, "no result"),
        (8, Story.played, None),
        (20, Story.deserted, "put away"),
        (70, Story.player_leaves, "substitute"),
        (150, Story.played, None),
    ],
    [
        (1, Story.played, None),
        (10, Story.practice_left, "put away"),
        (18, Story.gm_leaves, None),
        (60, Story.played, None),
        (140, Story.forgotten_with_no_clock, "put away"),
    ],
    [
        (2, Story.lobby_that_its_gm_never_starts, "no result"),
        (30, Story.moderator_steps_in, "computers"),
        (50, Story.played, None),
        (100, Story.gm_falls_silent, None),
        (170, Story.practice_left, "put away"),
    ],
    [
        (5, Story.played, None),
        (40, Story.absentee_voted_out, "computers"),
        (80, Story.lobby_whose_gm_leaves, "no result"),
        (110, Story.lobby_that_never_fills, "no result"),
        (160, Story.played, None),
    ],
]
LEFT_IDLE = {Story.gm_leaves}
"""It is nudged, and then goes on."""


async def live(server, tables):
    wakes = {story(life): day for day, story, _, life in tables}
    for today in range(181):
        for story in [story for story, day in wakes.items() if day == today]:
            while wakes.get(story) == today:
                try:
                    wakes[story] = today + await anext(story)
                except StopAsyncIteration:
                    del wakes[story]
        if today in (4, 45, 145):
            await server.restart()
        await server.env.advance_time(DAY + 1)
    assert not wakes


async def test_half_a_year_leaves_no_game_open_no_channel_blocked_and_nobody_nudged_twice(server):
    mod, channels = moderator(server), [server.guild.create_text_channel(f"table-{number}") for number in range(4)]
    tables = [
        (day, story, mark, Story(server, channel, mod))
        for channel, calendar in zip(channels, CALENDAR, strict=True)
        for day, story, mark in calendar
    ]
    await live(server, tables)

    assert len({life.game for *_, life in tables}) == 20
    marks = {result.game: result.mark for result in await results.of_server(server.tables, server.guild.id)}
    for _, story, mark, life in tables:
        table = await life.table()
        assert (table.status, marks.get(table.id, "no result")) == ("finished", mark), story.__name__
        assert table.put_away == (mark in ("put away", "no result"))
        if table.started:
            # Exports are limited by the minute.
            await server.env.advance_time(60)
            files = await files_of(await server.people[0].slash("game record", game=str(table.id)))
            record = json.loads(files["json"])
            assert (len(record["moves"]) > 1, record["winners"] is not None) == (True, True)

    for channel, calendar in zip(channels, CALENDAR, strict=True):
        idle = [story for _, story, mark in calendar if mark in ("put away", "no result") or story in LEFT_IDLE]
        assert len(nudges(server, channel)) == len(idle)
        assert all(nudges(server, channel))
        assert text_of(await server.gm.slash("game create", channel, ruleset="fourd")).startswith("✅")

    reminders, votes = Counter(), Counter()
    for channel in channels:
        for post in sent_to(server, channel):
            if "Time is nearly up" in text_of(post):
                due = re.search(r"<t:(\d+)", text_of(post))[1]
                reminders.update((channel.id, due, user) for user in pinged_by(post))
            elif labels(post) == ["Yes", "No"]:
                votes.update((channel.id, user) for user in pinged_by(post))
    assert len(reminders) > 10
    assert set(reminders.values()) == set(votes.values()) == {1}
    assert sum("Start" in labels(message) for message in server.gm.dms) == 1
    assert "fools" not in "".join(server.shown(channel) for channel in channels)
    board = text_of(await mod.slash("leaderboard"))
    assert re.search(r"ann\*\* · \S+ · played 16, won \d+ \(7 not rated\)", board)
