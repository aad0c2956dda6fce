"""Gathering the labels of a file, and what is wrong with it, into tiers that Praat accepts."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from workbench.core.annotation import Annotation, Item, Tier
from workbench.core.errors import FileError, Problem
from workbench.core.wording import counted

MAX_TIERS = 1000
MAX_TIME_S = 10**7
MAX_PROBLEMS = 20

_EXTENT_OF_NOTHING_S = 1.0
"""Praat refuses a TextGrid without a duration."""


class Reading(NamedTuple):
    annotation: Annotation
    problems: list[Problem]
    """What is wrong with the file, and what was left out for that reason."""
    dropped: list[str]
    """What the file holds that an annotation, and so a TextGrid, cannot."""


class Unreadable(Exception):
    """One line or annotation makes no sense. The rest of its file may."""


def number(text: str) -> float:
    """With a decimal point or comma."""
    try:
        value = float(text.replace(",", "."))
    except ValueError:
        value = math.nan
    if not math.isfinite(value) or "_" in text:
        raise Unreadable(f"'{text[:30]}' is not a time" if text.strip() else "a time is missing")
    return value


class Draft:
    """Labels by tier, in any order, from a format that has no tiers that fill the recording."""

    def __init__(self, path: Path, *, overlaps_apart: bool = False) -> None:
        self.path = path
        self.dropped: list[str] = []
        self.start, self.end = 0.0, 0.0
        self._overlaps_apart = overlaps_apart
        self._items: dict[str, list[Item]] = {}
        self._problems: list[Problem] = []
        self._problem_count = 0
        self._left_out = False

    def tier(self, name: str) -> list[Item]:
        if name not in self._items and len(self._items) == MAX_TIERS:
            raise FileError(self.path, f"it has more than {MAX_TIERS:,} tiers")
        return self._items.setdefault(name, [])

    def add(self, tier: str, start: float, end: float, label: str) -> None:
        if max(abs(start), abs(end)) > MAX_TIME_S:
            raise Unreadable(f"a time lies beyond the limit of {MAX_TIME_S:,} s")
        if end < start:
            raise Unreadable(f"'{label[:30]}' ends at {end:g} s, before it starts at {start:g} s")
        self.tier(tier).append(Item(start, end, label))
        self.start, self.end = min(self.start, start), max(self.end, end)

    def drop(self, what: str) -> None:
        if what not in self.dropped:
            self.dropped.append(what)

    def report(self, cause: str, path: Path | None = None) -> None:
        self._problem_count += 1
        if self._problem_count <= MAX_PROBLEMS:
            self._problems.append(Problem(path or self.path, cause))

    def leave_out(self, cause: str, path: Path | None = None) -> None:
        self._left_out = True
        self.report(cause, path)

    @contextmanager
    def line(self, line: int, tier: str | None = None, path: Path | None = None) -> Iterator[None]:
        """What is unreadable inside is reported with its place, and left out."""
        try:
            yield
        except Unreadable as error:
            in_tier = "" if tier is None else f" (tier '{tier}')"
            self.leave_out(f"line {line}{in_tier} is left out: {error}", path)

    @property
    def problems(self) -> list[Problem]:
        if (more := self._problem_count - MAX_PROBLEMS) > 0:
            return [*self._problems, Problem(self.path, f"it has {counted(more, 'more problem')}")]
        return self._problems

    def require_labels(self) -> None:
        """A file of which nothing could be recovered is refused."""
        if self._left_out and not any(self._items.values()):
            first = self._problems[0]
            raise FileError(first.path, f"no label could be read: {first.cause}")

    def finish(self, duration_s: float | None) -> Reading:
        self.require_labels()
        self.end = max(self.end, duration_s or 0) or (0.0 if self.start else _EXTENT_OF_NOTHING_S)
        tiers = [tier for name in list(self._items) for tier in self._tiers(name)]
        return Reading(Annotation(self.start, self.end, tuple(tiers)), self.problems, self.dropped)

    def _tiers(self, name: str) -> list[Tier]:
        """Points, and labels that lie within others, cannot share a tier with the intervals."""
        items = sorted(self._items[name], key=lambda item: item.start)
        intervals = self._layers([item for item in items if item.start < item.end])
        points = self._layers([item for item in items if item.start == item.end])
        tiers: list[Tier] = []
        for layer in intervals or ([] if points else [[]]):
            own_name = self._spare_name(name) if tiers else name
            tiers.append(Tier(own_name, "interval", self.start, self.end, self._filled(layer)))
        for layer in points:
            own_name = self._spare_name(f"{name} points" if intervals else name) if tiers else name
            tiers.append(Tier(own_name, "point", self.start, self.end, tuple(layer)))
        if not self._overlaps_apart and (moved := sum(map(len, intervals[1:] + points[1:]))):
            self.report(f"tier '{name}' has {counted(moved, 'label')} within others, now on further tiers")
        return tiers

    def _layers(self, items: list[Item]) -> list[list[Item]]:
        layers: list[list[Item]] = []
        for item in items:
            for layer in layers:
                last = layer[-1]
                is_clear = last.end <= item.start if self._overlaps_apart else last.end < item.end
                if is_clear and last.start < item.start:
                    layer.append(item)
                    break
            else:
                if len(layers) == MAX_TIERS:
                    raise FileError(self.path, f"more than {MAX_TIERS:,} labels overlap at {item.start:g} s")
                layers.append([item])
        return layers

    def _spare_name(self, wanted: str) -> str:
        name, count = wanted, 1
        while name in self._items:
            count += 1
            name = f"{wanted} {count}"
        self.tier(name)
        return name

    def _filled(self, labelled: list[Item]) -> tuple[Item, ...]:
        items, reached = [], self.start
        for item in labelled:
            if item.start > reached:
                items.append(Item(reached, item.start, ""))
            items.append(item)
            reached = item.end
        return (*items, Item(reached, self.end, "")) if reached < self.end else tuple(items)
