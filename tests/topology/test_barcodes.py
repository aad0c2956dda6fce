from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from tests.topology.oracle import assert_bars_of_cloud, assert_bars_within, distance_matrix
from tests.topology.signals import SIGNALS
from workbench.core.errors import PhonotopeError
from workbench.topology import MAX_POINTS, Embedding, Engine, clouds, delay_embed
from workbench.topology.subsampling import furthest_points


def test_barcodes_of_speech_equal_ripsers(engine, speech):
    for (samples, embedding), barcode in zip(speech, engine.barcodes(speech), strict=True):
        cloud = delay_embed(samples, embedding)
        assert_bars_of_cloud(barcode.h0, barcode.h1, cloud)
        assert (barcode.points, barcode.total_points, barcode.error_bound) == (len(cloud), len(cloud), 0)


@pytest.mark.parametrize("kind", SIGNALS)
def test_barcodes_equal_ripsers_for_any_embedding(engine, kind):
    rng = np.random.default_rng(0)
    for _ in range(40):
        embedding = Embedding(rng.choice([1, 2, 7, 12, 40, 100]), rng.integers(1, 13), rng.integers(1, 8))
        samples = SIGNALS[kind](rng, embedding.span + rng.integers(1, 90) * embedding.skip + rng.integers(3))
        [barcode] = engine.barcodes([(samples, embedding)])
        assert_bars_of_cloud(barcode.h0, barcode.h1, delay_embed(samples, embedding))


def test_the_published_cosine_has_its_one_bar(engine):
    [barcode] = engine.barcodes([(np.cos(np.arange(0, 7 * np.pi, 0.01)), Embedding(3, 100, 10))])
    birth, death = max(barcode.h1, key=lambda bar: bar[1] - bar[0])
    assert (birth, death - birth) == pytest.approx((0.0835, 2.0351), abs=1e-4)


@pytest.mark.parametrize("gain", [2.0**-900, 2.0**900])
def test_bars_scale_exactly_even_where_squares_would_overflow(engine, gain):
    samples, embedding = np.random.default_rng(1).normal(size=300), Embedding(10, 2, 3)
    plain, scaled = engine.barcodes([(samples, embedding), (samples * gain, embedding)])
    assert len(plain.h1) > 0
    assert np.array_equal(scaled.h0, plain.h0 * gain)
    assert np.array_equal(scaled.h1, plain.h1 * gain)


def test_a_quiet_stretch_after_a_loud_one_keeps_its_precision(engine):
    quiet, embedding = 1e-9 * np.sin(np.arange(200) / 5), Embedding(20, 1, 1)
    samples = np.r_[np.random.default_rng(2).normal(size=50), quiet]
    alone, after = engine.barcodes([(quiet, embedding), (samples, embedding)])
    assert_bars_within(after.h1[after.h1[:, 1] < 1e-6], alone.h1, 1e-20)


def test_a_signal_shorter_than_two_points_has_no_finite_bar(engine):
    none, one = engine.barcodes([([], Embedding(5, 1, 1)), (np.arange(5), Embedding(5, 1, 1))])
    assert (none.points, none.h0.shape, none.h1.shape) == (0, (0, 2), (0, 2))
    assert (one.points, one.h0.tolist(), one.h1.shape) == (1, [[0, np.inf]], (0, 2))


def test_neither_the_batch_nor_other_threads_change_a_bit(engine, speech):
    alone = [engine.barcodes([signal])[0] for signal in speech]
    assert engine.barcodes(speech[::-1]) == alone[::-1]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(engine.barcodes, [speech] * 8)) == [alone] * 8


@pytest.mark.parametrize("value", [np.nan, np.inf, -np.inf])
def test_samples_that_are_not_finite_are_refused(engine, value):
    with pytest.raises(PhonotopeError, match="not finite"):
        engine.barcodes([(np.r_[np.ones(20), value, np.ones(20)], Embedding(2, 1, 1))])


def test_an_unknown_device_is_refused():
    with pytest.raises(PhonotopeError, match="auto, cpu or gpu, not 'tpu'"):
        Engine("tpu")


def test_exactness_is_refused_past_the_limit(engine):
    with pytest.raises(PhonotopeError, match=f"at most {MAX_POINTS:,} points"):
        engine.barcodes([(np.zeros(MAX_POINTS + 1), Embedding(1, 1, 1))], exact=True)


def test_subsampled_bars_lie_within_their_stated_bound(engine, speech, monkeypatch):
    whole = engine.barcodes(speech)
    monkeypatch.setattr(clouds, "MAX_POINTS", 39)
    for exact, sampled in zip(whole, engine.barcodes(speech), strict=True):
        assert (sampled.points, sampled.total_points) == (39, exact.points)
        assert sampled.error_bound > 0
        assert_bars_within(sampled.h0, exact.h0, sampled.error_bound)
        assert_bars_within(sampled.h1, exact.h1, sampled.error_bound)


def test_a_cloud_past_the_limit_is_subsampled_and_keeps_its_loop(engine):
    [barcode] = engine.barcodes([(np.cos(np.arange(6000) * np.pi / 200.1), Embedding(2, 100, 1))])
    assert (barcode.points, barcode.total_points) == (MAX_POINTS, 5900)
    assert barcode.h1[-1, 1] == pytest.approx(np.sqrt(3), abs=0.01)


@pytest.mark.parametrize("embedding", [Embedding(5, 3, 2), Embedding(12, 1, 5), Embedding(3, 4, 1)])
def test_each_chosen_point_is_the_furthest_from_those_before(embedding):
    signal = np.random.default_rng(3).normal(size=400)
    cloud = delay_embed(signal, embedding)
    distances, chosen = distance_matrix(cloud), [0]
    while len(chosen) < 30:
        chosen.append(distances[chosen].min(axis=0).argmax())
    sample, hausdorff = furthest_points(signal, embedding, 30)
    assert np.array_equal(sample, cloud[sorted(chosen)])
    assert hausdorff == pytest.approx(distances[chosen].min(axis=0).max())


def test_subsampling_duplicates_loses_nothing():
    sample, hausdorff = furthest_points(np.resize([0.0, 1.0, 2.0], 100), Embedding(2, 1, 1), 10)
    assert (len(sample), len(np.unique(sample, axis=0)), hausdorff) == (10, 3, 0)
