"""What validation made of each training token, kept with the model.

A model has partly memorised the labels that it learned from, wrong ones included, so its confidence in those
tokens is false. The classifier that had not heard their speaker has an honest opinion of them.
"""

import hashlib
import struct
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby, repeat
from operator import attrgetter
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from workbench.core.errors import FileError
from workbench.core.tokens import Token
from workbench.store.digests import content_digest

_ROW = np.dtype([("key", "<u8"), ("best", "<u2"), ("chance", "<f4"), ("runner_up_chance", "<f4")])
_UNKNOWN = 0


class Opinion(NamedTuple):
    best: int
    """The number of a class."""
    chance: float
    runner_up_chance: float


@dataclass(frozen=True)
class HeldOut:
    content: bytes = b""
    """A row for each token. Its key tells nothing of file, speaker or label."""

    @classmethod
    def of(cls, tokens: Sequence[Token], probabilities: NDArray[np.float32]) -> Self:
        """From calibrated probabilities, with NaN in the rows of unclassified tokens."""
        rows = np.empty(len(tokens), _ROW)
        rows["key"], rows["best"] = np.fromiter(_keys(tokens), np.uint64), probabilities.argmax(axis=1)
        rows["runner_up_chance"], rows["chance"] = np.sort(probabilities, axis=1)[:, -2:].T
        return cls(rows[np.isfinite(rows["chance"]) & (rows["key"] != _UNKNOWN)].tobytes())

    @classmethod
    def from_bytes(cls, content: bytes, class_count: int) -> Self:
        """Raises `ValueError` if the content is damaged."""
        rows = np.frombuffer(content, _ROW)
        if (rows["best"] >= class_count).any() or not np.isfinite(
            rows["chance"] + rows["runner_up_chance"]
        ).all():
            raise ValueError("these are not the probabilities of the model's classes")
        return cls(content)

    def opinions(self, tokens: Sequence[Token]) -> Iterator[Opinion | None]:
        """None for a token that the model was not trained on. Each sound is read when its turn comes."""
        if not self.content:
            return repeat(None, len(tokens))
        rows = np.frombuffer(self.content, _ROW).tolist()
        return map({key: Opinion(*rest) for key, *rest in rows}.get, _keys(tokens))


def _keys(tokens: Sequence[Token]) -> Iterator[int]:
    """By sound and boundaries alone, so that a corpus may be moved, renamed or relabelled."""
    for recording, own in groupby(tokens, attrgetter("recording")):
        sound = None
        with suppress(FileError):  # It is reported when it is measured.
            sound = content_digest(recording.sound).encode()
        yield from (_key(sound, token) if sound else _UNKNOWN for token in own)


def _key(sound: bytes, token: Token) -> int:
    microseconds = (round(edge * 1e6) for edge in token.span)
    place = struct.pack("<qqq", *microseconds, -1 if token.channel is None else token.channel)
    return int.from_bytes(hashlib.blake2b(sound + place, digest_size=8).digest())
