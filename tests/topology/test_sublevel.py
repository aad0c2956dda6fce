import gudhi
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.topology.sublevel import sublevel_sums


def lifetimes(signal):
    """GUDHI's bars of the sublevel sets. The one that never ends is cut at the highest value."""
    cubes = gudhi.CubicalComplex(top_dimensional_cells=signal)
    cubes.compute_persistence()
    births, deaths = cubes.persistence_intervals_in_dimension(0).T
    lengths = np.minimum(deaths, signal.max()) - births
    return lengths[lengths > 0]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(-6, 6), min_size=1, max_size=60))
def test_the_sums_are_those_of_gudhi_for_both_polarities(values):
    signal = np.array(values, np.float32)
    # Each barcode has its own copy of the longest bar, which the sums count once for the two.
    both = np.r_[lifetimes(signal), lifetimes(-signal)]
    longest = np.ptp(signal)
    expected = [(len(both) - (longest > 0)) / 2, (both.sum() - longest) / 2, (both @ both - longest**2) / 2]
    assert sublevel_sums(signal[None])[0] == pytest.approx([*expected, longest])


def test_a_tone_has_a_bar_for_each_period():
    tone = np.cos(np.linspace(0, 2 * np.pi * 5, 501))
    assert sublevel_sums(tone[None])[0] == pytest.approx([5, 10, 20, 2])
