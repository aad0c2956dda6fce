"""TopCap's variants against plain scripts that use ripser and persim."""

from itertools import pairwise

import numpy as np
import persim
import pytest
import soundfile
from hypothesis import given, settings
from hypothesis import strategies as st
from ripser import ripser
from scipy.spatial.distance import pdist, squareform

from workbench.analyses.features.topcap import topcap_embedding, topcap_features
from workbench.analyses.features.topcap_frames import frame_features
from workbench.analyses.recipes.sets import FeatureSet
from workbench.analyses.recipes.topcap import FrameBarsRecipe, FrameDistancesRecipe, TopCapRecipe
from workbench.cli.design_options import chosen_features
from workbench.core.errors import PhonotopeError
from workbench.core.resources import resource
from workbench.topology import Engine

SPEECH = soundfile.read(resource("example") / "austen" / "austen-1.flac")[0]
VOWEL = SPEECH[np.abs(SPEECH).argmax() - 700 :][:1400]
ENGINE = Engine("cpu")


def loops_of(points):
    return ripser(squareform(pdist(points)), distance_matrix=True)["dgms"][1]


def test_trimming_removes_the_quiet_ends_only():
    loud = np.r_[-0.1, VOWEL, 0.1]
    padded = np.r_[np.full(300, 0.03), loud, np.full(200, -0.02)]
    values, notes = topcap_features([padded, padded / 100], ENGINE, TopCapRecipe(trim=True))
    np.testing.assert_array_equal(values[0], topcap_features([loud], ENGINE)[0][0])
    assert notes == ["", "no sample above 0.03"]


def test_the_fft_period_is_that_of_the_strongest_harmonic():
    turns = np.arange(1500) * 2 * np.pi / 200
    wave = 3 + (np.sin(turns) + 2 * np.sin(4 * turns)) * np.linspace(1, 0.5, 1500)
    assert topcap_embedding(wave).delay == 12
    assert topcap_embedding(wave, TopCapRecipe(period="fft")).delay == 3


@pytest.mark.parametrize("length", [150, 450])
def test_a_short_token_wraps_around(length):
    x = VOWEL[:length]
    delay = max(1, round(6 * length / (1 + np.abs(np.fft.rfft(x))[1:].argmax()) / 100))
    starts = [i * length // min(length, 200) for i in range(min(length, 200))]
    bars = loops_of([[x[(start + k * delay) % length] for k in range(100)] for start in starts])
    birth, death = max(bars, key=lambda bar: bar[1] - bar[0])
    short, always, never = (
        topcap_features([x, VOWEL], ENGINE, TopCapRecipe(period="fft", circular=when, periods=6))[0]
        for when in ("if-short", "always", "never")
    )
    np.testing.assert_allclose([short[0], always[0]], [[birth, death - birth]] * 2, rtol=1e-4)
    assert np.isnan(never[0]).all()


def test_only_short_tokens_wrap_unless_all_are_asked_to():
    tone = np.sin(np.arange(1500) / 9) * np.linspace(1, 0.5, 1500)
    short, always, never = (
        topcap_features([tone], ENGINE, TopCapRecipe(circular=when))[0].tolist()
        for when in ("if-short", "always", "never")
    )
    assert short == never != always


def test_frames_give_their_loop_counts_and_distances():
    diagrams = [
        loops_of([frame[start : start + 37 : 4] for start in range(0, 244, 3)])
        for frame in VOWEL.reshape(5, 280)
    ]
    assert frame_features([VOWEL], ENGINE, FrameBarsRecipe())[0].tolist() == [list(map(len, diagrams))]
    np.testing.assert_allclose(
        frame_features([VOWEL], ENGINE, FrameDistancesRecipe())[0][0],
        [persim.bottleneck(*pair) for pair in pairwise(diagrams)],
        atol=1e-6,
    )


FRAMES = {"frames": st.integers(2, 20), "dimension": st.integers(2, 100), "delay": st.integers(1, 100)}
VARIANTS = {
    "trim": st.booleans(),
    "period": st.sampled_from(["autocorrelation", "fft"]),
    "circular": st.sampled_from(["never", "if-short", "always"]),
}


@settings(max_examples=60)
@given(
    st.builds(TopCapRecipe, **VARIANTS)
    | st.builds(FrameBarsRecipe, **FRAMES)
    | st.builds(FrameDistancesRecipe, **FRAMES),
    st.integers(0, 1400),
    st.sampled_from([0, 1]),
)
def test_any_token_gets_features_or_a_reason(recipe, length, gain):
    measure = topcap_features if isinstance(recipe, TopCapRecipe) else frame_features
    [row], [note] = measure([VOWEL[:length] * gain], ENGINE, recipe)
    assert len(row) == len(recipe.columns)
    assert np.isfinite(row).all() != bool(note)
    assert FeatureSet.from_json(FeatureSet("own", (recipe,)).to_json()).recipes == (recipe,)


def test_a_recipe_from_before_the_variants_is_the_published_one():
    numbers = {"dimension": 100, "skip": 5, "periods": 6, "min_samples": 500, "min_points": 40}
    stored = {"name": "topcap", "recipes": [{"family": "topcap", "version": 1, "parameters": numbers}]}
    [recipe] = FeatureSet.from_json(stored).recipes
    assert (recipe.trim, recipe.circular, recipe.period) == (False, "never", "autocorrelation")


def test_switches_and_choices_are_typed_on_the_command_line():
    features = chosen_features("topcap", ["topcap.trim=On", "topcap.period = FFT", "topcap.skip=2"])
    assert features.recipes == (TopCapRecipe(trim=True, period="fft", skip=2),)
    for change, cause in {
        "topcap.trim=2": "on or off",
        "topcap.circular=on": "one of never, if-short, always",
        "topcap.skip=1.5": "a whole number from 1 to 100",
        "topcap.trim": "NAME=VALUE",
        "trim=on": "has no parameter 'trim'",
    }.items():
        with pytest.raises(PhonotopeError, match=cause):
            chosen_features("topcap", [change])
