"""Remembering features by sound content, recipe and span, so that only what changed is computed again."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import orjson
from numpy.typing import NDArray

from workbench.analyses.recipes.base import Recipe
from workbench.core.tokens import Span
from workbench.store.cache import Cache
from workbench.store.digests import change_stamp, content_digest

Rows = dict[Span, tuple[NDArray[np.float32], str]]
"""Each span's features and note."""

_MAX_ROWS_PER_ENTRY = 5000
"""Far more than a stretch has tokens; the oldest rows belong to boundaries that have since moved."""


class Stretch(NamedTuple):
    """A part of one channel of a sound, or of the mix of all."""

    digest: str
    channel: int | None
    number: int


class FeatureCache:
    """One entry holds one recipe's rows for one stretch."""

    def __init__(self, cache: Cache, snr_db: float | None, exact: bool) -> None:
        self._cache = cache
        self._conditions = snr_db, exact

    def digest(self, sound: Path) -> str:
        key = f"digest {change_stamp(sound)}"
        if (known := self._cache.get(key)) is None:
            known = content_digest(sound).encode()
            self._cache.put(key, known)
        return known.decode()

    def load(self, stretch: Stretch, recipe: Recipe) -> Rows:
        entry = self._cache.get(self._key(stretch, recipe))
        if entry is None:
            return {}
        header, _, numbers = entry.partition(b"\n")
        spans, notes = orjson.loads(header)
        values = np.frombuffer(numbers, np.float32).reshape(len(spans), -1)
        return dict(zip(map(tuple, spans), zip(values, notes, strict=True), strict=True))

    def store(self, stretch: Stretch, recipe: Recipe, rows: Rows) -> None:
        """Add to the entry, which another batch of the same stretch may have filled meanwhile."""
        others = {span: row for span, row in self.load(stretch, recipe).items() if span not in rows}
        rows = others | rows
        spans = list(rows)[-_MAX_ROWS_PER_ENTRY:]
        header = orjson.dumps([spans, [rows[span][1] for span in spans]])
        numbers = np.array([rows[span][0] for span in spans], np.float32).tobytes()
        self._cache.put(self._key(stretch, recipe), header + b"\n" + numbers)

    def _key(self, stretch: Stretch, recipe: Recipe) -> str:
        return f"{stretch} {recipe} version {recipe.version} {self._conditions}"
