"""Short cuts for tests of the GM's commands."""

import json

import discord

from tests.support.messages import labels


async def suggested(person, command, option, typed="", **filled):
    found = await person.member.autocomplete(person.server.channel, command, option, typed, **filled)
    return [choice["name"] for choice in found]


async def files_of(reply):
    """By suffix: json, txt and png."""
    return {file.filename.rpartition(".")[2]: await file.read() for file in reply.attachments}


async def exported(server, **options):
    return json.loads((await files_of(await server.gm.slash("gm export", **options)))["json"])


async def rewind(server, to="", button="Rewind"):
    return await server.gm.click(await server.gm.slash("gm rewind", to=to), button)


async def game_of(server, channel=None):
    return (await server.table(channel)).match.game


def manager(server):
    role = server.guild.create_role("staff", permissions=discord.Permissions(manage_guild=True))
    return server.guild.add_member(server.env.create_user("manager"), roles=[role])


async def substitute(server, player, person, channel=None, by=None):
    """The GM offers a seat, and it is accepted."""
    await (by or server.gm).slash("gm substitute", channel, player=player, user=person.member)
    return await person.slash("game join", channel)


async def bids(server, *amounts):
    for person, amount in zip(server.people, amounts, strict=False):
        await person.dm(str(amount))


async def end(server, channel=None, **options):
    return await server.gm.click(await server.gm.slash("gm end", channel, **options), "End the game")


async def publish(server, channel=None, person=None):
    """Return the refusal, or the receipt."""
    person = person or server.gm
    post = next(post for post in reversed(server.posts(channel)) if "Publish the seed" in labels(post))
    asked = await person.click(post, "Publish the seed")
    return await person.click(asked, "Publish for good") if labels(asked) else asked
