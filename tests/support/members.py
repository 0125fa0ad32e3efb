"""A server's people over time: they play, leave, and are moderated."""

from datetime import timedelta
from itertools import count

import discord

from rulesets.kernel import Command
from tests.support.messages import labels, pinged_by
from tests.support.server import Person

HOUR, DAY = 3600, 86400

_KEYS = count()


def services(server):
    return server.env.bot.get_cog("Play").services


def moderator(server):
    person = Person(server, "mod")
    role = server.guild.create_role("staff", permissions=discord.Permissions(manage_guild=True))
    server.guild.remove_member(person.member)
    person.member = server.guild.add_member(person.member.user, roles=[role])
    return person


def time_out(server, person, seconds):
    until = discord.utils.utcnow() + timedelta(seconds=seconds)
    server.env.backend.get_guild(server.guild.id).members[person.id].timed_out_until = until.isoformat()


def post_with(server, label, channel=None):
    return next(post for post in reversed(server.posts(channel)) if label in labels(post))


def sent_to(server, channel):
    path = f"/channels/{channel.id}/messages"
    return [call.json for call in server.env.http_requests if (call.method, call.path) == ("POST", path) and call.json]


def nudges(server, channel=None):
    """Whom each nudge in a channel pinged."""
    return [pinged_by(post) for post in sent_to(server, channel or server.channel) if "Keep it" in labels(post)]


async def play(server, game, people, moves=999):
    """These people give the default answers in person, for as long as one of them is awaited."""
    users = {person.id for person in people}
    for _ in range(moves):
        table = await services(server).computers.caught_up(await server.tables.get(game))
        prompts = table.match.prompts() if table.status == "running" else []
        awaited = [(seat, prompt.id) for prompt in prompts for seat in table.match.awaited(prompt.id)]
        theirs = [(seat, prompt) for seat, prompt in awaited if table.players[seat].user_id in users]
        if not theirs:
            break
        seat, prompt = theirs[0]
        default = table.match.ask(seat, prompt).default
        command = Command(seat=seat, prompt=prompt, action=default.action, values=default.values, confirmed=True)
        report = await services(server).moves.move(game, table.players[seat].user_id, command, f"play-{next(_KEYS)}")
        assert not report.refusal
    await services(server).outbox.idle()
