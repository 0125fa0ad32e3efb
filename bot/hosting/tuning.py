"""Settings of the interpreter for a process that holds many games."""

import gc

from bot.tables.core import catalog


def tune() -> None:
    """Each move builds a state out of thousands of objects, and frees the last one without the collector's help.

    So the threshold is set above what a full group of moves allocates, which the collector would walk for nothing.
    """
    catalog.installed()
    gc.collect()
    gc.freeze()
    gc.set_threshold(200_000, 5, 5)
