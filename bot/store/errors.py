"""Why a database cannot be used."""

import sqlite3
from pathlib import Path

_DISK_FAULTS = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)


class UnusableDatabase(Exception):
    """The file cannot be used. The message says why, for the host."""


class InUse(UnusableDatabase):
    """Another process is writing to it."""


def is_disk_fault(error: BaseException) -> bool:
    # The low byte of an extended code is its family.
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in _DISK_FAULTS


def is_damage(error: BaseException) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def damaged(path: Path, error: BaseException) -> UnusableDatabase:
    return UnusableDatabase(f"The database {path} is damaged: {error}. `spacegm doctor` says how to mend that.")
