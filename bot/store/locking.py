"""One process for each database. The system drops the lock when its process dies, however it dies."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.store.errors import InUse


def lock_file(database: Path) -> Path:
    return Path(f"{database.resolve()}.lock")


@contextmanager
def claimed(database: Path) -> Iterator[None]:
    """A process may claim its own database again."""
    lock = FileLock(lock_file(database), mode=0o600, thread_local=False, blocking=False, is_singleton=True)
    try:
        lock.acquire()
    except Timeout:
        raise InUse("another spacegm is running on it; stop that one first, or name another file") from None
    try:
        yield
    finally:
        lock.release()
