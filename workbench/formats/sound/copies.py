"""Decoded copies of compressed sound, in which any sample is found at once.

A short one stays in memory. A long one goes to the cache folder: its samples, then a record of what they are.
"""

import hashlib
import io
import json
import os
import secrets
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import soundfile

from workbench.core.errors import FileError, naming
from workbench.core.folders import cache_folder
from workbench.formats.sound.decoding import BYTES_PER_SAMPLE, Stream

MAX_CACHE_BYTES = 8_000_000_000
"""Of all copies together, and so of one."""
MAX_BYTES_IN_MEMORY = 8_000_000

_DECODING_VERSION = 1
_RECORD_BYTES = 2048

Decoder = Callable[[Path], AbstractContextManager[Stream]]


class Copy(NamedTuple):
    samples: bytes | Path
    sample_rate: int
    channels: int
    frames: int
    problems: list[str]

    def open(self) -> soundfile.SoundFile:
        file = io.BytesIO(self.samples) if isinstance(self.samples, bytes) else system_name(self.samples)
        return soundfile.SoundFile(file, "r", self.sample_rate, self.channels, "FLOAT", "CPU", "RAW")


def system_name(path: Path) -> Path | bytes:
    """As libsndfile takes it. A name from an old archive may not be valid text."""
    return path if os.name == "nt" else os.fsencode(path)


def decoded_copy(path: Path, decoder: Decoder) -> Copy:
    with naming(path, "read"):
        status = path.stat()
    identity = _DECODING_VERSION, path.absolute(), status.st_size, status.st_mtime_ns, status.st_ctime_ns
    place = cache_folder() / "decoded sound" / hashlib.sha256(ascii(identity).encode()).hexdigest()[:32]
    return (
        _stored(place)
        or _in_memory(path, decoder, place)
        or _stored(place)
        or _store_anew(path, decoder, place)
    )


def _stored(place: Path) -> Copy | None:
    with suppress(OSError, ValueError, TypeError), place.open("rb") as file:
        size = file.seek(-_RECORD_BYTES, os.SEEK_END)
        copy = Copy(place, *json.loads(file.read()))
        if size == copy.frames * copy.channels * BYTES_PER_SAMPLE:
            os.utime(place)  # The copies used longest ago are the first to go.
            return copy
    return None


@lru_cache(maxsize=4)
def _in_memory(path: Path, decoder: Decoder, place: Path) -> Copy | None:
    """None if the sound proved too long, and was stored instead."""
    with decoder(path) as stream:
        beginning = bytearray()
        for block in stream.blocks:
            beginning += block
            if len(beginning) > MAX_BYTES_IN_MEMORY:
                _store(path, beginning, stream, place)
                return None
    if not stream.frames:
        raise FileError(path, "not a readable sound file (no sample can be decoded)")
    return Copy(bytes(beginning), stream.sample_rate, stream.channels, stream.frames, stream.problems)


def _store_anew(path: Path, decoder: Decoder, place: Path) -> Copy:
    """The cache may be emptied at any time."""
    with decoder(path) as stream:
        return _store(path, bytearray(), stream, place)


def _store(path: Path, beginning: bytearray, stream: Stream, place: Path) -> Copy:
    temporary = place.with_suffix(f".{secrets.token_hex(6)}.tmp")
    try:
        with naming(path, f"decoded into {place.parent}"):
            place.parent.mkdir(parents=True, exist_ok=True)
            with temporary.open("xb", buffering=2**20) as file:
                size = file.write(beginning)
                for block in stream.blocks:
                    if (size := size + file.write(block)) > MAX_CACHE_BYTES:
                        limit = f"{MAX_CACHE_BYTES / 10**9:g} GB"
                        raise FileError(
                            path, f"decoded, it takes more than {limit}; convert it to WAV or FLAC"
                        )
                copy = Copy(place, stream.sample_rate, stream.channels, stream.frames, stream.problems)
                file.write(json.dumps(copy[1:]).encode().ljust(_RECORD_BYTES))
                file.flush()
                os.fsync(file.fileno())  # After a power cut, holes would pass for silence.
            if not _stored(place):  # Another process may have been quicker, and be reading its copy.
                temporary.replace(place)
    finally:
        with suppress(OSError):
            temporary.unlink()
    _make_room(place)
    return copy


def _make_room(newest: Path) -> None:
    with suppress(OSError):
        others = [(file.stat(), file) for file in newest.parent.iterdir() if file != newest]
        total = newest.stat().st_size
        for status, file in sorted(others, key=lambda each: -each[0].st_mtime_ns):
            if (total := total + status.st_size) > MAX_CACHE_BYTES:
                with suppress(OSError):  # Windows keeps a file that is open.
                    file.unlink()
