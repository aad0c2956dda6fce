import re
import subprocess
import sys

import numpy as np
import pytest

from tests.topology import matrices
from tests.topology.oracle import assert_same_bars, distance_matrix, ripser_bars
from workbench.core.errors import PhonotopeError
from workbench.topology import MAX_MATRIX_POINTS, delay_embed, persistence, rips_persistence

SQUARE = np.array([[0, 1, 2, 1], [1, 0, 1, 2], [2, 1, 0, 1], [1, 2, 1, 0]], dtype=float)


@pytest.mark.parametrize("kind", matrices.KINDS)
def test_bars_equal_ripsers(kind):
    rng = np.random.default_rng(0)
    for points in [*range(2, 20), *rng.integers(20, 63, 12), 64, 65, 129]:
        distances = kind(rng, points)
        assert_same_bars(rips_persistence(distances), ripser_bars(distances))


@pytest.mark.parametrize("kind", [matrices.noise, matrices.lattice, matrices.duplicates])
@pytest.mark.parametrize("points", [256, 257])
def test_bars_equal_ripsers_where_bitsets_outgrow_one_chunk(kind, points):
    distances = kind(np.random.default_rng(0), points)
    assert_same_bars(rips_persistence(distances), ripser_bars(distances))


def test_bars_of_speech_equal_ripsers(speech):
    for samples, embedding in speech:
        distances = distance_matrix(delay_embed(samples, embedding))
        assert_same_bars(rips_persistence(distances), ripser_bars(distances))


def test_bars_of_a_large_cloud_of_noise_equal_ripsers():
    distances = distance_matrix(np.random.default_rng(1).normal(size=(600, 100)))
    assert_same_bars(rips_persistence(distances), ripser_bars(distances))


@pytest.mark.parametrize("points", [64, 100])
def test_the_most_loops_that_can_live_at_once_are_all_found(points):
    distances = matrices.bipartite(np.random.default_rng(2), points)
    h0, h1 = rips_persistence(distances)
    assert len(h1) == (points // 2 - 1) ** 2
    assert_same_bars((h0, h1), ripser_bars(distances))


def test_more_loops_than_fit_in_memory_are_refused(monkeypatch):
    monkeypatch.setattr(persistence, "MAX_SWEEP_BYTES", 400_000)
    with pytest.raises(PhonotopeError, match="150 points have too many loops"):
        rips_persistence(matrices.bipartite(np.random.default_rng(2), 150))


def test_bars_come_by_increasing_death():
    for bars in rips_persistence(matrices.noise(np.random.default_rng(3), 150)):
        assert len(bars) > 10
        assert bars[:, 1].tolist() == sorted(bars[:, 1])


def test_no_points_and_one_point():
    assert [bars.shape for bars in rips_persistence(np.empty((0, 0)))] == [(0, 2), (0, 2)]
    assert [bars.tolist() for bars in rips_persistence([[0.0]])] == [[[0, np.inf]], []]


def test_points_infinitely_far_apart_are_never_joined():
    distances = np.full((5, 5), np.inf)
    distances[:4, :4], distances[4, 4] = np.where(SQUARE == 2, np.inf, SQUARE), 0
    h0, h1 = rips_persistence(distances)
    assert h0[:, 1].tolist() == [1, 1, 1, np.inf, np.inf]
    assert h1.tolist() == [[1, np.inf]]


@pytest.mark.parametrize(
    "disguise",
    [
        lambda m: m.astype(np.float32),
        lambda m: m.astype(np.uint8),
        lambda m: m.astype(">f8"),
        lambda m: m.tolist(),
        lambda m: m.repeat(2, axis=1)[:, ::2],
        lambda m: np.broadcast_to(m, m.shape),
        lambda m: np.where(m == 0, -0.0, m),
        lambda m: m + 1e-9 * np.tri(len(m)),
        np.asfortranarray,
    ],
    ids=[
        "single",
        "bytes",
        "big-endian",
        "lists",
        "strided",
        "read-only",
        "minus zero",
        "rounded",
        "columns",
    ],
)
def test_any_form_of_a_matrix_gives_the_same_bars(disguise):
    distances = matrices.few_values(np.random.default_rng(4), 30)
    assert_same_bars(rips_persistence(disguise(distances)), ripser_bars(distances))


def test_the_matrix_is_left_alone():
    distances = matrices.noise(np.random.default_rng(5), 90)
    before = distances.copy()
    rips_persistence(distances)
    assert np.array_equal(distances, before)


@pytest.mark.parametrize(
    ("value", "message"), [(np.nan, "must be numbers"), (-1, "cannot be negative"), (99, "must be symmetric")]
)
@pytest.mark.parametrize("points", [5, 37])
def test_a_wrong_entry_is_named_wherever_it_is(points, value, message):
    valid = matrices.not_metric(np.random.default_rng(6), points)
    for row, column in zip(*np.nonzero(valid), strict=True):
        distances = valid.copy()
        distances[row, column] = value
        with pytest.raises(PhonotopeError, match=rf"{message}, but entry \({row}, {column}\)"):
            rips_persistence(distances)


@pytest.mark.parametrize(
    ("distances", "message"),
    [
        (np.zeros((3, 4)), "shape (3, 4)"),
        (np.zeros(6), "shape (6,)"),
        ([[0, 1], [1]], "rows differ in length"),
        ([["a"]], "real numbers"),
        (SQUARE + 0j, "real numbers"),
        (SQUARE + np.eye(4), "diagonal"),
        (-SQUARE, "negative"),
        (np.where(SQUARE == 2, np.nan, SQUARE), "must be numbers"),
    ],
)
def test_what_is_not_a_distance_matrix_is_refused(distances, message):
    with pytest.raises(PhonotopeError, match=re.escape(message)):
        rips_persistence(distances)


@pytest.mark.parametrize("points", [MAX_MATRIX_POINTS + 1, 10**6])
def test_too_many_points_are_refused_before_any_copy(points):
    with pytest.raises(PhonotopeError, match=f"at most {MAX_MATRIX_POINTS:,} points"):
        rips_persistence(np.broadcast_to(np.float32(0), (points, points)))


def test_the_engine_and_its_gpu_benchmark_need_only_numpy_scipy_and_numba():
    script = """
import sys
from importlib.metadata import packages_distributions
import numba, scipy.signal, scipy.spatial
before = set(sys.modules)
import tests.benchmarks.gpu, workbench.topology
added = {name.partition(".")[0] for name in set(sys.modules) - before}
print(*added & set(packages_distributions()) - {"workbench", "tests", "numpy", "scipy", "numba", "llvmlite"})
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert result.stdout.split() == []
