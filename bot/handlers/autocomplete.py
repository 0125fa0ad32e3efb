"""What players' commands suggest as they are typed."""

from bot.handlers.reference import matchups, rulebook_for
from bot.handlers.request import Request
from bot.tables.core import catalog
from bot.tables.core.deadlines import PACES, USUAL_LENGTHS, Timing
from bot.ui import suggestions
from rulesets.kernel import Option, Refusal
from rulesets.kernel.parsing import matching


async def orders(request: Request, typed: str) -> list[str]:
    """From the first of the user's games that has any."""
    for table in await request.nearby():
        if found := suggestions.orders(table, table.seats_of(request.user_id), typed):
            return found
    return []


async def votes(request: Request, typed: str) -> list[str]:
    for table in await request.nearby():
        lines = suggestions.orders(table, table.seats_of(request.user_id), f"vote {typed}")
        parts = (line.partition(" ") for line in lines)
        if found := [choice.casefold() for verb, _, choice in parts if verb == "vote" and choice]:
            return list(dict.fromkeys(found))
    return []


async def rulesets(_: Request, typed: str) -> list[Option]:
    known = catalog.menu().options
    return [Option(option.value, option.detail) for option in matching.matches(typed, known) or known]


async def paces(_: Request, typed: str) -> list[Option]:
    """What has been typed comes first, as it would be read."""
    named = [Option(pace.value, f"{pace.label}: {pace.detail.lower()}") for pace in PACES.options]
    try:
        reading = [Option(typed.strip(), Timing.read(typed).described)]
    except Refusal:
        reading = []
    return [*reading, *(option for option in (*named, *USUAL_LENGTHS) if option.value != typed.strip())]


async def packs(request: Request, typed: str, ruleset: str) -> list[Option]:
    """This server's, and only the named ruleset's once there is one."""
    library = await request.services.library.packs(request.guild_id or 0)
    if named := [option.value for option in matching.matches(ruleset, catalog.menu().options)]:
        library = [entry for entry in library if entry.ruleset in named]
    options = [Option(entry.name, f"{entry.name} ({entry.ruleset})") for entry in library]
    return matching.matches(typed, options) or options


async def topics(request: Request, typed: str, ruleset: str) -> list[str]:
    book = await rulebook_for(request, ruleset, typed)
    return list(dict.fromkeys(entry.label for entry in book.index.search(typed)))


async def battlefields(request: Request, typed: str) -> list[Option]:
    places = [matchup.place for table in await request.nearby() for matchup in await matchups(request, table)]
    return matching.matches(typed, places) or places
