"""Kappa against scikit-learn, and the matching against trying every one."""

from collections import Counter
from functools import cache
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score

from workbench.core.annotation import Item
from workbench.core.errors import PhonotopeError
from workbench.workflows.comparing.agreement import Comparison, Source, agreement
from workbench.workflows.comparing.matching import matched

LABELS = st.sampled_from("abc")
SPANS = st.tuples(st.integers(0, 30), st.integers(1, 12)).map(lambda span: (span[0], sum(span)))
OVERLAPPING = st.lists(st.builds(lambda span, label: Item(*span, label), SPANS, LABELS), max_size=6).map(
    sorted
)


@st.composite
def tiers(draw):
    spans = pairwise(sorted(draw(st.sets(st.integers(0, 40), max_size=9))))
    return [Item(*span, label) for span in spans if (label := draw(LABELS | st.just("")))]


def compared(first, second):
    comparison = Comparison(20)
    comparison.add(Source("a", Path("a"), "phones"), first, second)
    return comparison


def check_kappa(found, pairs):
    if len({label for pair in pairs for label in pair}) > 1:
        assert found.kappa == pytest.approx(cohen_kappa_score(*zip(*pairs, strict=True)), abs=1e-12)
    else:
        assert found.kappa is None


@given(st.lists(st.tuples(LABELS, LABELS)))
def test_with_the_same_boundaries_kappa_is_that_of_the_two_columns(pairs):
    first, second = ([Item(n, n + 1, pair[side]) for n, pair in enumerate(pairs)] for side in (0, 1))
    comparison = compared(first, second)
    check_kappa(comparison.of_matched, pairs)
    assert len(comparison.disagreements) == sum(one != other for one, other in pairs)
    assert comparison.shifts_ms == [0] * (len(pairs) + bool(pairs))


@given(tiers(), tiers())
def test_kappa_over_time_is_that_of_frames(first, second):
    frames = [
        tuple(
            next((item.label for item in tier if item.start <= time < item.end), "")
            for tier in (first, second)
        )
        for time in range(40)
    ]
    check_kappa(agreement(compared(first, second).seconds), [frame for frame in frames if any(frame)])


def likeness(one, other):
    overlap = min(one.end, other.end) - max(one.start, other.start)
    whole = max(one.end, other.end) - min(one.start, other.start)
    return overlap / whole + (one.label == other.label) if overlap > 0 else 0


@given(tiers() | OVERLAPPING, tiers() | OVERLAPPING)
def test_the_matching_is_the_best_and_has_each_item_once(first, second):
    @cache
    def best(i, j):
        return (
            i
            and j
            and max(
                best(i - 1, j), best(i, j - 1), best(i - 1, j - 1) + likeness(first[i - 1], second[j - 1])
            )
        )

    pairs = matched(first, second)
    gains = [likeness(*pair) for pair in pairs if all(pair)]
    assert all(gains)
    assert sum(gains) == pytest.approx(best(len(first), len(second)))
    for side, tier in enumerate((first, second)):
        assert Counter(pair[side] for pair in pairs if pair[side]) == Counter(tier)


def test_a_moved_boundary_is_listed_once_and_the_tolerance_itself_agrees():
    comparison = compared(
        [Item(0.1, 0.2, "a"), Item(0.2, 0.3, "b"), Item(0.3, 0.4, "c")],
        [Item(0.12, 0.26, "a"), Item(0.26, 0.4, "b"), Item(0.5, 0.6, "d")],
    )
    assert comparison.shifts_ms == [20, 60, 100]
    kinds = [each.kind for each in comparison.disagreements]
    assert kinds == ["boundary", "boundary", "only in first", "only in second"]
    assert comparison.boundaries["within_tolerance"] == pytest.approx(1 / 3)


def test_points_are_matched_within_reach():
    first, second = ([Item(time, time, "H*") for time in times] for times in ((1, 2), (0.97, 1.01, 2.2)))
    comparison = compared(first, second)
    assert comparison.shifts_ms == [10]
    assert comparison.labels == {("H*", "H*"): 1, ("", "H*"): 2, ("H*", ""): 1}
    assert not comparison.seconds


def test_a_hopeless_tangle_is_refused():
    tangle = [Item(0, 1, "a")] * 3000
    with pytest.raises(PhonotopeError, match="overlap in more than"):
        matched(tangle, tangle)
