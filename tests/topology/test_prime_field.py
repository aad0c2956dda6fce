import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ripser import ripser

from workbench.core.errors import PhonotopeError
from workbench.topology.prime_field import PRIMES, loops_over_field


def squares_of(clouds):
    return np.square(clouds[:, :, None] - clouds[:, None]).sum(axis=-1).astype(np.float32)


@settings(max_examples=40)
@given(st.integers(2, 64), st.integers(1, 6), st.sampled_from(PRIMES), st.booleans(), st.integers(0, 999))
def test_loops_are_ripsers(points, dimension, prime, has_ties, seed):
    clouds = np.random.default_rng(seed).normal(size=(3, points, dimension))
    squares = squares_of(clouds.round() if has_ties else clouds)
    bars, owners = loops_over_field(squares, prime)
    for cloud, matrix in enumerate(squares):
        expected = ripser(np.sqrt(matrix), distance_matrix=True, coeff=prime)["dgms"][1]
        assert sorted(bars[owners == cloud].tolist()) == sorted(expected.tolist())


def test_the_edge_of_a_moebius_band_outlives_its_filling_only_over_an_odd_field():
    turns = np.linspace(0, 2 * np.pi, 60, endpoint=False)
    edge = np.column_stack([np.cos(2 * turns), np.sin(2 * turns), np.cos(turns) / 3, np.sin(turns) / 3])
    lifetimes = [np.diff(loops_over_field(squares_of(edge[None]), prime)[0]).max() for prime in (2, 11)]
    assert lifetimes[1] > lifetimes[0] + 0.3


@pytest.mark.parametrize(("points", "prime"), [(65, 2), (10, 4)])
def test_limits_are_stated(points, prime):
    with pytest.raises(PhonotopeError, match="at most 64 points"):
        loops_over_field(np.zeros((1, points, points)), prime)
