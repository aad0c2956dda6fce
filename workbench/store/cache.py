"""A store of bytes by key that may forget anything, but never returns anything wrong."""

import sqlite3
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Self

from workbench.core.errors import FileError
from workbench.store.safe_write import write_safely

DEFAULT_LIMIT_BYTES = 2_000_000_000

_SCHEMA = """
    PRAGMA auto_vacuum = FULL;
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = OFF;
    CREATE TABLE IF NOT EXISTS entries (key TEXT PRIMARY KEY, checksum INTEGER, value BLOB);
    CREATE TABLE IF NOT EXISTS uses (key TEXT PRIMARY KEY, time REAL) WITHOUT ROWID;
    CREATE INDEX IF NOT EXISTS uses_by_time ON uses (time);
"""
_OUT_OF_REACH = ("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_CANTOPEN")
"""Not "full" or "read-only": a damaged file can claim either, and a full disk needs the room."""
_LOCK_WAIT_S = 0.5
_REST_S = 10
"""How long a cache that is out of reach is left alone, or every entry would wait for its lock."""


class Cache:
    """SQLite, least recently used first out. With no path, or an unusable one, it holds nothing.

    No fault of the cache fails a job: a corrupt file is rebuilt, and a busy one is passed over.
    Writes are not synced, as each entry carries a checksum and a lost one is merely computed again.
    """

    def __init__(self, path: Path | None, limit_bytes: int = DEFAULT_LIMIT_BYTES) -> None:
        self._path = path
        self._limit_bytes = limit_bytes
        self._database: sqlite3.Connection | None = None
        self._resting_until = 0.0

    def get(self, key: str) -> bytes | None:
        def read(database: sqlite3.Connection) -> bytes | None:
            rows = database.execute("SELECT checksum, value FROM entries WHERE key = ?", [key]).fetchall()
            for checksum, value in rows:
                if isinstance(value, bytes) and checksum == _checksum(key, value):
                    _touch(database, key)
                    return value
            return None

        return self._transact(read)

    def put(self, key: str, value: bytes) -> None:
        def write(database: sqlite3.Connection) -> None:
            _touch(database, key)
            database.execute("REPLACE INTO entries VALUES (?, ?, ?)", [key, _checksum(key, value), value])
            while _used_bytes(database) > self._limit_bytes and _forget_oldest(database):
                pass

        self._transact(write)

    def _transact(self, work: Callable[[sqlite3.Connection], bytes | None]) -> bytes | None:
        if self._path is None or time.monotonic() < self._resting_until:
            return None
        try:
            if self._database is None:
                self._path.parent.mkdir(parents=True, exist_ok=True)
                self._database = sqlite3.connect(self._path, timeout=_LOCK_WAIT_S)
                self._database.executescript(_SCHEMA)
            with self._database:
                return work(self._database)
        except OSError:
            self._path = None
        except (sqlite3.Error, UnicodeError) as error:
            self.close()
            if getattr(error, "sqlite_errorname", "").startswith(_OUT_OF_REACH):
                self._resting_until = time.monotonic() + _REST_S
            else:
                for suffix in ("", "-wal", "-shm"):
                    with suppress(OSError):
                        Path(f"{self._path}{suffix}").unlink()
        return None

    def close(self) -> None:
        if self._database is not None:
            self._database.close()
            self._database = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def memoised(path: Path, compute: Callable[[], bytes]) -> bytes:
    """One value in a file of its own, which workers on any number of machines may share."""
    with suppress(OSError):
        stored = path.read_bytes()
        if stored[:4] == _checksum(path.name, stored[4:]).to_bytes(4):
            return stored[4:]
    value = compute()
    with suppress(FileError):
        write_safely(path, _checksum(path.name, value).to_bytes(4) + value)
    return value


def _touch(database: sqlite3.Connection, key: str) -> None:
    database.execute("REPLACE INTO uses VALUES (?, ?)", [key, time.time()])


def _forget_oldest(database: sqlite3.Connection) -> bool:
    oldest = "(SELECT key FROM uses ORDER BY time LIMIT 1)"
    database.execute(f"DELETE FROM entries WHERE key = {oldest}")
    return database.execute(f"DELETE FROM uses WHERE key = {oldest}").rowcount > 0


def _used_bytes(database: sqlite3.Connection) -> int:
    """Freed pages leave the file only when the transaction ends."""
    pragmas = "pragma_page_count, pragma_freelist_count, pragma_page_size"
    [(used,)] = database.execute(f"SELECT (page_count - freelist_count) * page_size FROM {pragmas}")
    return used


def _checksum(key: str, value: bytes) -> int:
    return zlib.crc32(value, zlib.crc32(key.encode()))
