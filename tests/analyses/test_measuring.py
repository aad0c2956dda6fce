import numpy as np
import pytest
import soundfile
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.analyses.measuring import measure
from workbench.analyses.pieces import Piece
from workbench.analyses.recipes.acoustic import MfccRecipe
from workbench.analyses.recipes.bands import BandShapeRecipe
from workbench.analyses.recipes.sets import FEATURE_SETS, FeatureSet, feature_set
from workbench.analyses.recipes.topcap import TopCapRecipe
from workbench.analyses.speech import Noise, Speech
from workbench.core.errors import FileError, PhonotopeError
from workbench.core.resources import resource
from workbench.formats.audio import Sound
from workbench.store.digests import content_digest
from workbench.topology import Engine

SPEECH = resource("example") / "austen" / "austen-1.flac"
AUTO = FEATURE_SETS["auto"].recipes
SPANS = st.tuples(st.floats(0, 6), st.floats(0.001, 0.2)).map(lambda pair: (pair[0], sum(pair)))


def tables(sound, spans, recipes=AUTO):
    return measure(Piece(sound, content_digest(sound), spans, recipes), Engine("cpu"))


def values(*arguments):
    return np.hstack([table.values for table in tables(*arguments)])


def written(folder, samples, rate=16_000):
    soundfile.write(folder / "sound.wav", samples, rate, "FLOAT")
    return folder / "sound.wav"


@settings(max_examples=20)
@given(st.lists(SPANS, min_size=2, max_size=9))
def test_a_tokens_features_do_not_depend_on_its_batch(spans):
    recipes = (*AUTO, TopCapRecipe())
    alone = np.vstack([values(SPEECH, [span], recipes) for span in spans])
    np.testing.assert_array_equal(values(SPEECH, spans, recipes), alone)


def any_recipe(kind):
    ranges = {name: (each.low, each.high) for name, each in kind.declared().items() if hasattr(each, "low")}
    return st.builds(
        kind, **{name: st.sampled_from(ends) | st.integers(*ends) for name, ends in ranges.items()}
    )


@settings(max_examples=60)
@given(st.one_of(*map(any_recipe, (BandShapeRecipe, MfccRecipe, TopCapRecipe))), SPANS)
def test_any_allowed_parameters_give_features_or_a_reason(recipe, span):
    [table] = tables(SPEECH, [span], (recipe,))
    assert table.values.shape == (1, len(set(recipe.columns)))
    assert np.isfinite(table.values).all() or (isinstance(recipe, TopCapRecipe) and table.notes[0])
    assert FeatureSet.from_json(FeatureSet("own", (recipe,)).to_json()).recipes == (recipe,)


@pytest.mark.parametrize(
    "samples",
    [np.zeros(4000), np.ones(4000), np.eye(1, 4000, 50)[0], np.full(100, 0.1), np.full(4000, 1e-42)],
)
def test_the_default_set_measures_silence_clicks_and_tiny_recordings(tmp_path, samples):
    assert np.isfinite(values(written(tmp_path, samples), [(0, 0.005), (0.001, 0.05)])).all()


def test_samples_too_large_to_be_sound_are_refused_by_name(tmp_path):
    sound = written(tmp_path, np.random.default_rng(0).uniform(-3e38, 3e38, 4000), 8000)
    with pytest.raises(FileError, match=r"sound\.wav: the sound is damaged"):
        tables(sound, [(0, 0.2)])


def test_an_impossible_span_gets_a_note_and_spares_the_others(tmp_path):
    sound = written(tmp_path, np.sin(np.arange(70 * 8000)), 8000)
    notes = {
        (-0.01, 0.1): "",
        (69.9, 70.02): "",
        (-1, 0.1): "outside the recording",
        (69.9, 71): "outside the recording",
        (1e300, 2e300): "outside the recording",
        (1, -1e308): "outside the recording",
        (1, 1): "no duration",
        (2, 1): "no duration",
        (0, 61): "longer than 60 s",
    }
    for table in tables(sound, list(notes)):
        assert table.notes == list(notes.values())
        assert np.isnan(table.values).any(axis=1).tolist() == list(map(bool, table.notes))


def test_the_default_set_ignores_the_recordings_gain(tmp_path):
    quieter, spans = written(tmp_path, soundfile.read(SPEECH)[0] / 8), [(0.5, 0.6), (2, 2.1)]
    np.testing.assert_allclose(values(quieter, spans), values(SPEECH, spans), atol=1e-4)


@pytest.mark.parametrize("rate", [8000, 16_000, 22_050, 44_100])
def test_resampled_speech_keeps_time_across_blocks(tmp_path, rate):
    def tone(rate):
        return np.sin(2 * np.pi * 437 * np.arange(12 * rate) / rate) / 2

    with Sound(written(tmp_path, tone(rate), rate)) as sound:
        speech = Speech(sound)
        assert speech.length == 12 * 16_000
        np.testing.assert_allclose(speech.samples(150_000, 170_000), tone(16_000)[150_000:170_000], atol=1e-4)
        assert not speech.samples(-100, 0).any()


def test_noise_has_its_power_and_does_not_depend_on_what_was_read_before(tmp_path):
    with Sound(written(tmp_path, np.zeros(25 * 16_000))) as sound:
        whole = Speech(sound, Noise(0.1, 7)).samples(0, 400_000)
        np.testing.assert_array_equal(Speech(sound, Noise(0.1, 7)).samples(350_000, 400_000), whole[350_000:])
    assert whole.std() == pytest.approx(0.1, rel=0.01)


@pytest.mark.parametrize(
    ("name", "parameters", "message"),
    [
        ("best", {}, "no feature set 'best'"),
        ("auto", {"topcap.skip": 1}, "no parameter 'topcap.skip'"),
        ("topcap", {"topcap.skip": 0}, "from 1 to 100, not 0"),
    ],
)
def test_unknown_sets_and_parameters_are_refused(name, parameters, message):
    with pytest.raises(PhonotopeError, match=message):
        feature_set(name, parameters)
