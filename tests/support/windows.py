"""Bringing the toy game to its reaction window."""


async def at_the_window(server, **settings):
    """Ann alone holds the charm that can object."""
    await server.start("bazaar", **settings)
    await server.gm.slash("gm set", what="tolls", value="yes")
    async with server.arranging() as transaction:
        first, *others = transaction.match.game.pack.charms
        transaction.match.game.charms = {0: first, 1: others[0], 2: others[1]}
        transaction.match.game.announce("The charms are swapped.")
    return server.people


async def open_it(server):
    while not (await server.table()).match.prompts()[0].anonymous:
        await server.gm.slash("gm advance")
