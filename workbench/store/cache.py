"""A store of bytes by key that may forget anything, but never returns anything wrong."""

import sqlite3
import time
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

DEFAULT_LIMIT_BYTES = 2_000_000_000

_SCHEMA = """
    PRAGMA auto_vacuum = FULL;
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = OFF;
    CREATE TABLE IF NOT EXISTS entries (key TEXT PRIMARY KEY, checksum INTEGER, value BLOB);
    CREATE TABLE IF NOT EXISTS uses (key TEXT PRIMARY KEY, time REAL) WITHOUT ROWID;
    CREATE INDEX IF NOT EXISTS uses_by_time ON uses (time);
"""
_OUT_OF_REACH = ("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_FULL", "SQLITE_READONLY", "SQLITE_CANTOPEN")


class Cache:
    """SQLite, least recently used first out. With no path, or an unusable one, it holds nothing.

    No fault of the cache fails a job: a corrupt file is rebuilt, and a full or busy one is passed over.
    Writes are not synced, as each entry carries a checksum and a lost one is merely computed again.
    """

    def __init__(self, path: Path | None, limit_bytes: int = DEFAULT_LIMIT_BYTES) -> None:
        self._path = path
        self._limit_bytes = limit_bytes
        self._database: sqlite3.Connection | None = None

    def get(self, key: str) -> bytes | None:
        for checksum, value in self._execute("SELECT checksum, value FROM entries WHERE key = ?", key):
            if isinstance(value, bytes) and checksum == _checksum(key, value):
                self._touch(key)
                return value
        return None

    def put(self, key: str, value: bytes) -> None:
        self._touch(key)  # First, so that no entry can escape eviction.
        self._execute("REPLACE INTO entries VALUES (?, ?, ?)", key, _checksum(key, value), value)
        while self._size_bytes() > self._limit_bytes:
            oldest = self._execute("SELECT key FROM uses ORDER BY time LIMIT 1")
            if not oldest or not self._forget(oldest[0][0]):
                break

    def _touch(self, key: str) -> None:
        self._execute("REPLACE INTO uses VALUES (?, ?)", key, time.time())

    def _forget(self, key: str) -> bool:
        self._execute("DELETE FROM entries WHERE key = ?", key)
        return bool(self._execute("DELETE FROM uses WHERE key = ? RETURNING key", key))

    def _size_bytes(self) -> int:
        rows = self._execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        return rows[0][0] if rows else 0

    def _execute(self, statement: str, *arguments: object) -> list[Any]:
        if self._path is None:
            return []
        try:
            if self._database is None:
                self._path.parent.mkdir(parents=True, exist_ok=True)
                self._database = sqlite3.connect(self._path, timeout=0.5, isolation_level=None)
                self._database.executescript(_SCHEMA)
            return self._database.execute(statement, arguments).fetchall()
        except OSError:
            self._path = None
        except (sqlite3.Error, UnicodeError) as error:
            self.close()
            if not getattr(error, "sqlite_errorname", "").startswith(_OUT_OF_REACH):
                for suffix in ("", "-wal", "-shm"):
                    with suppress(OSError):
                        Path(f"{self._path}{suffix}").unlink()
        return []

    def close(self) -> None:
        if self._database is not None:
            self._database.close()
            self._database = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _checksum(key: str, value: bytes) -> int:
    return zlib.crc32(value, zlib.crc32(key.encode()))
