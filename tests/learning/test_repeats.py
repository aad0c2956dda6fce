"""Intervals over seeds and speakers."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from workbench.learning.repeats import estimate


def test_with_one_seed_or_one_speaker_it_is_students_interval():
    hits = np.array([[61, 70, 66, 75]])
    low, high = stats.ttest_1samp(hits[0] / 100, 0).confidence_interval()
    expected = pytest.approx(((low + high) / 2, (high - low) / 2))
    assert estimate(hits, np.full(4, 100)) == expected
    assert estimate(hits.T, np.array([100])) == expected


def test_one_seed_and_one_speaker_prove_nothing():
    found = estimate(np.array([[9]]), np.array([10]))
    assert (found, found.is_clear) == ((0.9, None), False)


@given(st.integers(1, 5), st.integers(2, 9), st.integers(0, 1000))
def test_a_difference_turns_round_with_its_sides(seeds, speakers, seed):
    random = np.random.default_rng(seed)
    tokens = random.integers(1, 90, speakers)
    ours, theirs = random.binomial(tokens, 0.7, (2, seeds, speakers))
    gain, loss = estimate(ours - theirs, tokens), estimate(theirs - ours, tokens)
    assert gain == pytest.approx((-loss.mean, loss.margin))
    assert gain.mean == pytest.approx(estimate(ours, tokens).mean - estimate(theirs, tokens).mean)


@pytest.mark.parametrize(("seed_spread", "speaker_spread"), [(0.05, 0), (0, 0.08), (0.02, 0.08)])
def test_the_interval_holds_the_truth_95_times_in_100(seed_spread, speaker_spread):
    random, tokens, held = np.random.default_rng(0), np.full(24, 70), 0
    for _ in range(600):
        chances = 0.6 + random.normal(0, seed_spread, (3, 1)) + random.normal(0, speaker_spread, 24)
        found = estimate(random.binomial(tokens, chances.clip(0, 1)), tokens)
        held += abs(found.mean - 0.6) <= found.margin
    assert held / 600 >= 0.93
