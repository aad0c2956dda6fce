"""Shapes, their loops, and the search for similar ones."""

import numpy as np
import pytest
import soundfile
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import pdist, squareform

from workbench.analyses.recipes.likeness import LOOPS_KEPT
from workbench.analyses.shapes.charts import CHARTS
from workbench.analyses.shapes.finding import loop_of, shape_of, shape_of_samples
from workbench.analyses.shapes.likeness import longest_loops, nearest
from workbench.analyses.shapes.shape import MAX_EDGES_DRAWN, WASSERSTEIN_ORDER, ChosenEmbedding, Homology
from workbench.core.errors import PhonotopeError
from workbench.formats.figures import figure_bytes
from workbench.topology import Engine
from workbench.topology.diagram_distances import wasserstein_distance

ENGINE = Engine("cpu")
TONE = np.cos(np.arange(3000) / 13.1)
NOISE = np.random.default_rng(0).normal(size=1500)


def points_of(shape):
    return np.array([shape.samples[shape.samples_of(point)] for point in range(len(shape.cloud))])


@pytest.mark.parametrize("chosen", [None, ChosenEmbedding(2, 20, 7), ChosenEmbedding(1, 1, 9)])
def test_edges_join_the_points_that_are_near_in_all_dimensions(chosen):
    shape = shape_of_samples(NOISE, ENGINE, chosen)
    distances = squareform(pdist(points_of(shape)))
    scale = np.quantile(distances, 0.03)
    drawn = set(map(tuple, shape.edges_at(scale).tolist()))
    surely, perhaps = (
        {*map(tuple, np.argwhere(np.tril(distances <= scale * f, -1)).tolist())} for f in (0.99, 1.01)
    )
    assert surely <= drawn <= perhaps
    assert len(shape.edges_at(np.inf)) == MAX_EDGES_DRAWN


@pytest.mark.parametrize("field", [2, 3])
def test_the_loop_of_a_tone_goes_once_round_it(field):
    shape = shape_of_samples(TONE, ENGINE, ChosenEmbedding(10, 8, 5), Homology(field))
    loop = loop_of(shape, 0)
    turns = np.abs(np.angle(np.exp(1j * np.diff(loop) * shape.skip / 13.1))).sum() / (2 * np.pi)
    assert turns == pytest.approx(1, abs=0.1)
    assert np.linalg.norm(np.diff(points_of(shape)[loop], axis=1), axis=2).max() == pytest.approx(
        shape.h1[0, 0]
    )


def test_two_tones_make_a_torus_and_ripser_gets_few_of_its_points():
    time = np.arange(9000) / 13.1
    shape = shape_of_samples(
        np.cos(time) + np.cos(3**0.5 * time), ENGINE, ChosenEmbedding(20, 7, 1), Homology(2, True)
    )
    assert "torus" in shape.sentence
    assert len(shape.cloud) <= 1500
    assert "H2 is from 150 evenly spread points" in shape.method


@pytest.mark.parametrize(
    "samples", [np.zeros(400), np.full(400, 0.3), TONE[:400]], ids=["zero", "offset", "tone"]
)
def test_every_plot_can_be_made_even_of_silence(samples):
    shape = shape_of_samples(samples, ENGINE, None, Homology(3, True))
    assert ("silent" in shape.sentence) == (np.ptp(samples) == 0)
    for make in CHARTS.values():
        assert b"mark" in figure_bytes(make(shape, "it"), ".csv")


def test_an_embedding_longer_than_the_sound_is_refused():
    with pytest.raises(PhonotopeError, match="Lower the dimension or the delay"):
        shape_of_samples(NOISE, ENGINE, ChosenEmbedding(100, 100, 1))


def test_a_recording_that_is_replaced_is_read_again(tmp_path):
    sentences = []
    for samples in (TONE, NOISE / 5):
        soundfile.write(tmp_path / "a.wav", samples, 16000)
        sentences.append(shape_of(tmp_path / "a.wav", None, (0, 0.08), ENGINE).sentence)
    assert ["no clear loop" in each for each in sentences] == [False, True]


def test_likeness_is_that_of_the_shape_shown_whatever_the_loudness():
    values, notes = longest_loops([NOISE, NOISE / 50, np.zeros(500), NOISE[:100]], ENGINE)
    shape = shape_of_samples(NOISE, ENGINE)
    np.testing.assert_allclose(values[:2], [shape.h1[:LOOPS_KEPT].ravel() / shape.radius] * 2)
    assert np.isnan(values[2:]).all()
    assert list(map(bool, notes)) == [False, False, True, True]


@settings(max_examples=25)
@given(st.integers(0, 10**6), st.integers(1, 12))
def test_the_search_finds_what_comparing_with_all_would(seed, count):
    random = np.random.default_rng(seed)
    lives = -np.sort(-random.exponential(0.2, (120, 4)) * (random.random((120, 4)) < 0.8))
    births = random.uniform(0, 1, lives.shape) * (lives > 0)
    wanted, *loops = np.stack([births, births + lives], axis=2).astype(np.float32)
    every = sorted(wasserstein_distance(wanted, each, WASSERSTEIN_ORDER) for each in loops)
    assert [distance for distance, _ in nearest(wanted, np.array(loops), count)] == pytest.approx(
        every[:count]
    )
