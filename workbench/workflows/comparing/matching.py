"""Which item of one tier is which of another, when their boundaries differ."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from workbench.core.annotation import Item
from workbench.core.errors import PhonotopeError

POINT_REACH_S = 0.1
"""Points that lie further apart are different events."""

MAX_CANDIDATES = 5_000_000

_TOUCHING_S = 1e-6

Pair = tuple[Item | None, Item | None]


class _Chain(NamedTuple):
    """Matches that keep their order, as the last of them and the chain before it."""

    score: float
    match: tuple[int, int] | None = None
    earlier: "_Chain | None" = None


def matched(first: Sequence[Item], second: Sequence[Item]) -> list[Pair]:
    """Every item of two sorted tiers once, with its counterpart or with None, in order of time.

    Only items that overlap can be matched. Of all matchings that keep the order, this one has the greatest
    sum of overlaps (each as a share of the two items' joint span), plus one for each equal label.
    """
    ours, theirs = list(map(_widened, first)), list(map(_widened, second))
    ranges = _candidates(ours, theirs)
    if sum(map(len, ranges)) > MAX_CANDIDATES:
        raise PhonotopeError(f"its items overlap in more than {MAX_CANDIDATES:,} ways")
    best = [_Chain(0)]  # For each number of the second tier's items, the best chain that uses no others.
    for row, columns in enumerate(ranges):
        best += [best[-1]] * (columns.stop + 1 - len(best))
        before = best[columns.start] if columns else best[0]
        for column in columns:
            options = [best[column + 1], best[column]]
            if gain := _likeness(ours[row], theirs[column]):
                options.append(_Chain(before.score + gain, (row, column), before))
            before, best[column + 1] = best[column + 1], max(options, key=lambda chain: chain.score)

    partner = dict(_matches(best[-1]))
    taken = set(partner.values())
    pairs: list[Pair] = [
        (item, second[partner[row]] if row in partner else None) for row, item in enumerate(first)
    ]
    pairs += [(None, item) for column, item in enumerate(second) if column not in taken]
    return sorted(pairs, key=lambda pair: next(filter(None, pair)).start)


def shared_time(first: Sequence[Item], second: Sequence[Item]) -> dict[tuple[str, str], float]:
    """The seconds for which each label meets each other. The empty label is that of the gaps."""
    seconds: defaultdict[tuple[str, str], float] = defaultdict(float)
    starts = [[item.start for item in tier] for tier in (first, second)]

    def label_at(time: float, tier: Sequence[Item], own_starts: list[float]) -> str:
        place = bisect_right(own_starts, time) - 1
        return tier[place].label if place >= 0 and time < tier[place].end else ""

    edges = sorted({edge for item in (*first, *second) for edge in item[:2]})
    for start, end in pairwise(edges):
        labels = label_at(start, first, starts[0]), label_at(start, second, starts[1])
        if any(labels):
            seconds[labels] += end - start
    return seconds


def _widened(item: Item) -> Item:
    margin = POINT_REACH_S / 2 if item.start == item.end else 0
    return Item(item.start - margin, item.end + margin, item.label)


def _candidates(ours: list[Item], theirs: list[Item]) -> list[range]:
    """For each of ours, the stretch of theirs that it may overlap. Its end never moves back."""
    ends = list(accumulate((item.end for item in theirs), max))
    starts = list(accumulate((item.start for item in reversed(theirs)), min))[::-1]
    reaches = accumulate((item.end for item in ours), max)
    return [
        range(bisect_right(ends, item.start), bisect_left(starts, reach))
        for item, reach in zip(ours, reaches, strict=True)
    ]


def _likeness(one: Item, other: Item) -> float:
    overlap = min(one.end, other.end) - max(one.start, other.start)
    if overlap <= _TOUCHING_S:
        return 0
    return overlap / (max(one.end, other.end) - min(one.start, other.start)) + (one.label == other.label)


def _matches(chain: _Chain | None) -> Iterator[tuple[int, int]]:
    while chain and chain.match:
        yield chain.match
        chain = chain.earlier
