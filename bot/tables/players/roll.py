"""`/roll`: dice for anything that the rules do not cover."""

from bot.tables.core.repository import Repository
from bot.tables.players.dice import Roll
from bot.tables.players.typed import with_names
from rulesets.kernel import who
from rulesets.kernel.engine.chance import LOOSE
from rulesets.kernel.engine.journal import LOOSE_ROLL


async def roll_at_table(tables: Repository, game: int, user_id: int, roll: Roll, purpose: str, key: str) -> str:
    async with tables.transaction(game, key, by=user_id) as transaction:
        transaction.table.require_unfinished()
        state = transaction.match.game
        seats = transaction.table.seats_of(user_id)
        result = roll.thrown(lambda sides: state.chance.roll(LOOSE, sides), with_names(transaction.table, purpose))
        roller = who(seats[0]) if seats else "The GM"
        line = f"🎲 {roller} rolls {result}"
        state.announce(line, kind=LOOSE_ROLL)
    return line
