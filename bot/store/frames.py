"""States as they are kept: a snapshot is one compressed, and a frame is its difference from the next.

A frame is small enough to keep for every move of a game. Snapshots are in zlib's format, which ISA-L writes fastest.
"""

from collections.abc import Iterable

import zstandard
from isal import isal_zlib as zlib


def snapshot_of(state: str) -> bytes:
    return zlib.compress(state.encode(), 1)


def frame_of(snapshot: bytes, next_snapshot: bytes) -> bytes:
    """SQLite calls this as it drops a snapshot, so the difference is always from what is really on disk."""
    compressor = zstandard.ZstdCompressor(dict_data=_as_dictionary(zlib.decompress(next_snapshot)))
    return compressor.compress(zlib.decompress(snapshot))


def state_before(snapshot: bytes, frames: Iterable[bytes]) -> str:
    """Go back from a snapshot through the frames that precede it, latest first."""
    state = zlib.decompress(snapshot)
    for frame in frames:
        state = zstandard.ZstdDecompressor(dict_data=_as_dictionary(state)).decompress(frame)
    return state.decode()


def _as_dictionary(state: bytes) -> zstandard.ZstdCompressionDict:
    return zstandard.ZstdCompressionDict(state, dict_type=zstandard.DICT_TYPE_RAWCONTENT)
