"""Zips, which workbooks are too. They are read in memory, so no name in one ever becomes a path."""

import io
import zipfile
import zlib
from collections.abc import Callable

from bot.packs import limits
from bot.packs.problems import Unreadable
from rulesets.kernel import Refusal
from rulesets.kernel.display.markup import quoted

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OSError, OverflowError)
_DAMAGED = "the file is damaged or cut short. Save it again"


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


class Archive:
    def __init__(self, data: bytes) -> None:
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _DAMAGE:
            raise Unreadable(_DAMAGED) from None
        self.names = [name.replace("\\", "/") for name in self._zip.namelist()]
        if len(self.names) > limits.ENTRIES:
            raise Refusal(f"That zip has more than {limits.ENTRIES} files.")
        for name in self.names:
            if name.startswith("/") or ".." in name.split("/") or name[1:3] == ":/":
                raise Refusal(f"That zip has a file outside its own folder, {quoted(name)}. Zip the folder again.")

    def unpack(self, wanted: Callable[[str], bool], allowance: limits.Allowance) -> list[tuple[str, bytes]]:
        entries = zip(self.names, self._zip.infolist(), strict=True)
        members = [(name, member) for name, member in entries if wanted(name)]
        allowance.spend(sum(member.file_size for _, member in members))
        return [(name, self._read(member)) for name, member in members]

    def _read(self, member: zipfile.ZipInfo) -> bytes:
        if member.flag_bits & 1:
            raise Unreadable("the zip has a password. Zip it again without one")
        # Only these two can be stopped at the size that the zip declares.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Unreadable("the zip is compressed in an unusual way. Zip it again with the usual method, Deflate")
        try:
            with self._zip.open(member) as stream:
                return stream.read(member.file_size + 1)
        except _DAMAGE:
            raise Unreadable(_DAMAGED) from None


def zipped(files: dict[str, bytes], method: int = zipfile.ZIP_DEFLATED) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()
