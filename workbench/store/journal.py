"""A file that takes each record at once, and outlives a crash of the program that wrote it.

It holds a line of JSON, the bytes that the records build on, and then a line of JSON for each record.
"""

import json
import os
import secrets
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import orjson

from workbench.core.errors import FileError, naming
from workbench.core.folders import data_folder

JOURNAL_FORMAT = 1

_SUFFIX = ".journal"
_syncing = ThreadPoolExecutor(1, thread_name_prefix="journal")


def journals_folder() -> Path:
    return data_folder() / "recovery"


class Journal:
    """Its lock, which the system drops when the owner dies, tells a live journal from an abandoned one."""

    def __init__(self, facts: dict[str, Any], base: bytes, path: Path | None = None) -> None:
        from filelock import FileLock  # It would slow the start of the window.

        self.facts = facts
        self.base = base
        self.path = path or journals_folder() / f"{secrets.token_hex(8)}{_SUFFIX}"
        self._lock = FileLock(self.path.with_suffix(".lock"), timeout=0, thread_local=False)
        self._last_sync: Future[None] | None = None
        self._unwritten: list[bytes] = []
        self._whole_bytes = 0
        """The file is right up to here. A failed write may have left more."""

    def append(self, record: object) -> None:
        """Hand a record to the system. If that fails, it is tried again with the next."""
        self._unwritten.append(orjson.dumps(record, default=tuple, option=orjson.OPT_APPEND_NEWLINE))
        with naming(self.path, "written"):
            head = []
            if not self._whole_bytes:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self._lock.acquire()
                header = {"phonotope_journal": JOURNAL_FORMAT, "base_bytes": len(self.base), **self.facts}
                head = [json.dumps(header).encode(), b"\n", self.base]
            with self.path.open("r+b" if self._whole_bytes else "wb") as file:
                file.seek(self._whole_bytes)
                file.truncate()
                file.writelines([*head, *self._unwritten])
                size = file.tell()
        self._whole_bytes, self._unwritten = size, []
        self._last_sync = _syncing.submit(self._sync)  # A busy disk must not hold up typing.

    def _sync(self) -> None:
        with suppress(OSError), self.path.open("r+b") as file:
            os.fsync(file.fileno())

    @classmethod
    def adopt(cls, path: Path) -> tuple[Self, list[Any]] | None:
        """Take over a journal and read its records, unless its owner lives or it holds none."""
        journal = cls({}, b"", path)
        try:
            journal._lock.acquire()
            content = path.read_bytes()
        except OSError:
            journal.release()
            return None
        try:
            records = journal._read(content)
        except FileError:
            journal.release()
            raise
        if not records:
            journal.discard()
            return None
        return journal, records

    def _read(self, content: bytes) -> list[Any]:
        header, is_whole, rest = content.partition(b"\n")
        if not is_whole:
            return []
        try:
            self.facts = json.loads(header)
            if self.facts["phonotope_journal"] > JOURNAL_FORMAT:
                raise FileError(self.path, "these unsaved edits need a newer Phonotope")
            self.base = rest[: self.facts["base_bytes"]]
            # What follows the last line end is a record cut short, which was never acknowledged.
            lines = rest[len(self.base) :].split(b"\n")[:-1]
            records = list(map(orjson.loads, lines))
        except (ValueError, LookupError, TypeError) as error:
            raise FileError(self.path, "this record of unsaved edits is damaged") from error
        self._whole_bytes = content.rindex(b"\n") + 1
        return records

    def release(self) -> None:
        """Leave the journal for another start to find."""
        self._lock.release(force=True)

    def discard(self) -> None:
        if self._last_sync:
            self._last_sync.result()  # It has the file open, and Windows would not delete that.
        with suppress(OSError):
            self.path.unlink()
        self.release()
        with suppress(OSError):
            Path(self._lock.lock_file).unlink()


def journal_paths() -> Iterator[Path]:
    return journals_folder().glob(f"*{_SUFFIX}")
