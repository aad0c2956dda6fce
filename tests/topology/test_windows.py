from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from tests.topology.oracle import assert_bars_of_cloud
from tests.topology.signals import SIGNALS
from workbench.core.errors import PhonotopeError
from workbench.topology import MAX_POINTS, Embedding, delay_embed

EMBEDDING = Embedding(40, 2, 8)


def length_for(points, embedding):
    return embedding.span + (points - 1) * embedding.skip


@pytest.fixture(scope="module")
def speech_windows(speech):
    sound, length = np.concatenate([samples for samples, _ in speech]), length_for(48, EMBEDDING)
    return sound[: 70 * length].reshape(70, length)


def assert_bars_of_windows(bars, windows, embedding):
    assert len(bars.offsets) == len(windows) + 1
    assert (bars.h1[:, 0] < bars.h1[:, 1]).all()
    for b, window in enumerate(windows):
        cloud = delay_embed(window, embedding)
        cloud = cloud - cloud[:, :1]
        cloud -= cloud.mean(axis=1, keepdims=True)
        rms = np.sqrt(np.mean(cloud**2))
        assert bars.scale[b] == pytest.approx(rms, rel=1e-12, abs=0)
        assert bars.h0[b].tolist() == sorted(bars.h0[b])
        h0 = np.c_[np.zeros(len(cloud)), [*bars.h0[b], np.inf]]
        assert_bars_of_cloud(h0, bars.h1[bars.offsets[b] : bars.offsets[b + 1]], cloud / (rms or 1))


def test_bars_of_speech_equal_ripsers(engine, speech_windows):
    assert_bars_of_windows(engine.window_bars(speech_windows, EMBEDDING), speech_windows, EMBEDDING)


@pytest.mark.parametrize("kind", SIGNALS)
def test_bars_equal_ripsers_at_every_size(engine, kind):
    rng = np.random.default_rng(0)
    for points in [*range(1, 67), 100]:
        embedding = Embedding(rng.choice([3, 8, 40]), rng.integers(1, 7), rng.integers(1, 10))
        windows = np.array([SIGNALS[kind](rng, length_for(points, embedding)) for _ in range(2)])
        assert_bars_of_windows(engine.window_bars(windows, embedding), windows, embedding)


def test_lengths_that_differ_only_in_late_digits_are_told_apart(engine):
    rng, embedding = np.random.default_rng(1), Embedding(6, 1, 1)
    windows = rng.integers(-1, 2, (10, 60)) + 1e-8 * rng.normal(size=(10, 60))
    assert_bars_of_windows(engine.window_bars(windows, embedding), windows, embedding)


def test_neither_the_batch_nor_other_threads_change_a_bit(engine, speech_windows):
    with ThreadPoolExecutor(4) as threads:
        alone = list(threads.map(lambda window: engine.window_bars([window], EMBEDDING), speech_windows))
    together = engine.window_bars(speech_windows, EMBEDDING)
    for name in ("scale", "h0", "h1"):
        assert np.array_equal(getattr(together, name), np.concatenate([getattr(a, name) for a in alone]))


@pytest.mark.parametrize("gain", [2.0**-900, 2.0**900])
def test_loudness_changes_only_the_scale(engine, speech_windows, gain):
    plain = engine.window_bars(speech_windows, EMBEDDING)
    scaled = engine.window_bars(speech_windows.astype(float) * gain, EMBEDDING)
    assert np.array_equal(scaled.h1, plain.h1)
    assert np.array_equal(scaled.scale, plain.scale * gain)


def test_no_windows_give_no_bars(engine):
    bars = engine.window_bars(np.empty((0, length_for(48, EMBEDDING))), EMBEDDING)
    assert (bars.h0.shape, bars.h1.shape, bars.offsets.tolist()) == ((0, 47), (0, 2), [0])


@pytest.mark.parametrize(
    ("windows", "message"),
    [
        (np.zeros(500), "rows of a matrix"),
        (np.zeros((2, 78)), "shorter than the 79 of one point"),
        (np.full((2, 500), np.nan), "not finite"),
        (np.zeros((1, length_for(MAX_POINTS + 1, EMBEDDING))), "at most"),
    ],
)
def test_bad_windows_are_refused(engine, windows, message):
    with pytest.raises(PhonotopeError, match=message):
        engine.window_bars(windows, EMBEDDING)
