import numpy as np
import pytest

from tests.benchmarks.engine_script import plain_autocorrelation, plain_period
from tests.benchmarks.engine_speech import VOICED, VOICELESS, speech_tokens
from workbench.acoustics.period import autocorrelation, period
from workbench.core.errors import PhonotopeError
from workbench.core.resources import resource


def test_the_autocorrelation_follows_the_recipe_at_every_length():
    rng = np.random.default_rng(0)
    for length in [*range(150), 1001]:
        samples = rng.normal(size=length)
        np.testing.assert_allclose(autocorrelation(samples), plain_autocorrelation(samples), atol=1e-13)


def test_periods_of_speech_follow_the_recipe():
    tokens = speech_tokens(resource("example"), VOICED | VOICELESS)[:60]
    assert len(tokens) == 60
    assert [period(token) for token in tokens] == [plain_period(token) for token in tokens]


def test_a_quiet_middle_between_loud_ends_keeps_its_precision():
    samples = np.random.default_rng(1).normal(size=800)
    samples[150:650] *= 1e-12
    np.testing.assert_allclose(autocorrelation(samples), plain_autocorrelation(samples), atol=1e-13)


@pytest.mark.parametrize("lag", [7, 80, 201])
def test_a_fading_tone_has_its_period(lag):
    time = np.arange(5 * lag)
    assert period(np.sin(2 * np.pi * time / lag) * np.exp(-time / (10 * lag))) == lag


@pytest.mark.parametrize("samples", [[], [1.0], np.zeros(600), np.full(600, 0.25), np.arange(600)])
def test_a_signal_that_never_repeats_has_period_zero(samples):
    assert period(samples) == 0


def test_several_channels_are_refused():
    with pytest.raises(PhonotopeError, match="one dimension"):
        period(np.zeros((600, 2)))
