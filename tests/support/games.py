"""Starting an installed game by its key, and names for the seats of a `ScriptedGame`."""

from bot.tables.core import catalog
from rulesets.kernel.testing import ScriptedGame

ADAM, BOBBY, CHXTHOR, DEE, EVE = range(5)


def start(key, players, **settings):
    return ScriptedGame.start(catalog.find(key), players, **settings).match
