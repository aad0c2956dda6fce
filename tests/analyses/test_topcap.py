"""The set `topcap` against a script written from the published recipe, which shares no code with it."""

import math

import numpy as np
import pytest
import soundfile
from ripser import ripser
from scipy.spatial.distance import pdist, squareform

from tests.workflows.stand_ins import inline_compute, selection_of
from workbench.analyses.features.topcap import topcap_embedding, topcap_features
from workbench.analyses.recipes.topcap import TopCapRecipe
from workbench.core.errors import PhonotopeError
from workbench.core.progress import Progress
from workbench.topology import Engine, engine
from workbench.workflows.features.measuring import measure_tokens

DROPPED = (math.nan, math.nan)


def published_recipe(x):
    n, h = len(x), len(x) // 2
    if n < 500:
        return DROPPED
    c = []
    for k in range(h):
        i = np.arange((h + k) // 2, (3 * h - k) // 2 + 1)
        c.append(2 * np.sum(x[i] * x[i + k]) / (np.sum(x[i] ** 2) + np.sum(x[i + k] ** 2)))
    period = max((k for k in range(1, h - 1) if c[k - 1] < c[k] > c[k + 1]), key=c.__getitem__, default=0)
    delay = max(1, round(6 * period / 100))
    if 100 * delay > n:
        delay = max(1, n // 100)
    points = [x[start : start + 99 * delay + 1 : delay] for start in range(0, n - 99 * delay, 5)]
    if len(points) < 40:
        return DROPPED
    bars = ripser(squareform(pdist(points)), distance_matrix=True)["dgms"][1]
    return max(((birth, death - birth) for birth, death in bars), key=lambda bar: bar[1], default=DROPPED)


def test_the_example_corpus_gives_the_published_features(example):
    tokens = selection_of(example, "phone").tokens[::4]
    batches = measure_tokens(tokens, (TopCapRecipe(),), inline_compute(), Progress())
    expected = []
    for token in tokens:
        samples, rate = soundfile.read(token.recording.sound)
        assert rate == 16_000
        expected.append(published_recipe(samples[int(token.start_s * rate) : int(token.end_s * rate)]))
    assert 0.3 < np.isnan(expected).mean() < 0.7
    np.testing.assert_allclose(np.vstack([batch.values for batch in batches]), expected, rtol=1e-4, atol=1e-6)


@pytest.mark.parametrize(
    ("period", "length", "delay"), [(75, 600, 4), (125, 1000, 8), (200, 899, 8), (4, 600, 1)]
)
def test_the_delay_rounds_half_to_even_and_fits_the_token(period, length, delay):
    fading = np.sin(np.arange(length) * 2 * np.pi / period) * np.linspace(1, 0.5, length)
    assert topcap_embedding(fading).delay == delay


def test_each_dropped_token_says_why():
    slow = np.sin(np.arange(700) * 2 * np.pi / 200)
    values, notes = topcap_features([slow[:499], slow, np.zeros(900)], Engine("cpu"))
    assert notes == ["shorter than 500 samples", "fewer than 40 points", "no loop"]
    assert np.isnan(values).all()


def test_a_huge_cloud_is_subsampled_with_a_note_or_refused():
    recipe = TopCapRecipe(dimension=4, skip=1)
    tone = np.sin(np.arange(engine.MAX_POINTS + 2000) / 9) * np.linspace(1, 0.5, engine.MAX_POINTS + 2000)
    values, [note] = topcap_features([tone], Engine("cpu"), recipe)
    assert np.isfinite(values).all()
    assert note.startswith(f"subsampled to {engine.MAX_POINTS} of")
    with pytest.raises(PhonotopeError, match="at most"):
        topcap_features([tone], Engine("cpu"), recipe, exact=True)
