"""Settings of the interpreter for a process that holds many games."""

import gc
import sys

from bot.tables.core import catalog


def tune() -> None:
    """Each move builds a state out of thousands of objects, and frees the last one without the collector's help.

    So the threshold is set above what a full group of moves allocates, which the collector would walk for nothing.
    """
    catalog.installed()
    gc.collect()
    gc.freeze()
    gc.set_threshold(200_000, 5, 5)
    # The loop gives up Python's lock at every query and every write, and waits this long for it if a thread is busy.
    sys.setswitchinterval(0.0005)
