"""Settings of the interpreter for a process that holds many games."""

import gc

from bot.tables import catalog


def tune() -> None:
    """Each move builds a state out of thousands of objects, and frees the last one without the collector's help.

    At its default pace, the collector walks every cached game again and again, and stalls moves while it does.
    """
    catalog.installed()
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000, 10, 50)
