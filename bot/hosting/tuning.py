"""Settings of the interpreter for a process that holds many games."""

import gc
import sys

from bot.tables.core import catalog


def tune() -> None:
    """Each move builds a state out of thousands of objects, and frees the last one without the collector's help.

    So the threshold is set above what a full group of moves allocates, which the collector would walk for nothing.
    It is no higher, since a collection holds the event loop for as long as its walk.
    """
    # Reading a default pack when it was first wanted would hold the event loop.
    list(catalog.with_default_packs())
    gc.collect()
    gc.freeze()
    gc.set_threshold(80_000, 0, 75)
    # The loop gives up Python's lock at every query and every write, and waits this long for it if a thread is busy.
    sys.setswitchinterval(0.0005)
