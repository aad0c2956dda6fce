import hashlib

import numpy as np
import pytest
import soundfile
import soxr

from tests.benchmarks.languages import assess_builtin
from tests.workflows.stand_ins import inline_compute
from workbench.analyses.features.band_troughs import trough_features
from workbench.analyses.features.phone_network import network_features
from workbench.analyses.recipes.bands import TroughRecipe
from workbench.analyses.recipes.network import FOLDER, NetworkRecipe
from workbench.analyses.speech import Speech, sample_bounds
from workbench.core.resources import resource
from workbench.formats.audio import Sound
from workbench.formats.textgrid import read_textgrid

AUSTEN = resource("example/austen/austen-1.flac")
RECIPE = NetworkRecipe()
TIERS = {tier.name: tier.items for tier in read_textgrid(AUSTEN.with_suffix(".TextGrid")).tiers}
PHONES = [item for item in TIERS["phones"] if item.label]
BOUNDS = sample_bounds([item[:2] for item in PHONES])


def measured(path=AUSTEN, bounds=BOUNDS, measure=network_features, recipe=RECIPE):
    with Sound(path) as sound:
        return measure(Speech(sound), bounds, recipe)


def test_saved_models_keep_their_network():
    weights = b"".join(path.read_bytes() for path in sorted(resource(FOLDER).glob("*.onnx")))
    assert hashlib.sha256(weights).hexdigest()[:16] == "14978cc6f27d7051"


def test_it_hears_nasals_as_periodic_and_sibilants_as_not():
    middle = measured()[:, RECIPE.columns.index("network_periodic_middle")]
    labels = np.array([item.label.lower() for item in PHONES])
    assert np.median(middle[np.isin(labels, ["m", "n"])]) > 0.9
    assert middle[labels == "s"].max() < 0.3


@pytest.mark.parametrize(
    ("measure", "recipe"), [(network_features, RECIPE), (trough_features, TroughRecipe())]
)
def test_a_token_is_the_same_alone_as_among_others(measure, recipe):
    together = measured(AUSTEN, BOUNDS, measure, recipe)
    assert together.shape == (len(BOUNDS), len(recipe.columns))
    for rows in ([0], [17], [3, 40, len(BOUNDS) - 1]):
        assert measured(AUSTEN, BOUNDS[rows], measure, recipe) == pytest.approx(together[rows], abs=1e-4)


@pytest.mark.parametrize(
    ("measure", "recipe"), [(network_features, RECIPE), (trough_features, TroughRecipe())]
)
def test_silence_and_the_shortest_tokens_have_features(tmp_path, measure, recipe):
    soundfile.write(tmp_path / "silence.wav", np.zeros(100), 16_000)
    assert np.isfinite(
        measured(tmp_path / "silence.wav", np.array([[0, 1], [0, 100]]), measure, recipe)
    ).all()


@pytest.mark.parametrize(("rate", "gain"), [(8000, 1), (44_100, 0.01), (96_000, -1)])
def test_voicing_does_not_depend_on_rate_or_level(tmp_path, rate, gain):
    samples, own_rate = soundfile.read(AUSTEN)
    soundfile.write(tmp_path / "copy.wav", gain * soxr.resample(samples, own_rate, rate), rate, "FLOAT")
    column = RECIPE.columns.index("network_periodic_middle")
    assert abs(measured(tmp_path / "copy.wav") - measured())[:, column].mean() < 0.02


def test_the_built_in_model_travels_to_other_languages(shared):
    with inline_compute() as compute:
        scores = assess_builtin(shared / "data" / "voxangeles", compute).scores
    assert scores.coverage == 1
    assert scores.accuracy >= 0.94
