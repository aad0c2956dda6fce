import numpy as np
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st
from scipy.signal import butter, sawtooth, sosfilt

from tests.benchmarks.track import voicing_errors
from workbench.analyses.periodicity.curve import Curve
from workbench.analyses.periodicity.loops import find_periods
from workbench.analyses.periodicity.settings import PRESETS, track_settings
from workbench.core.progress import Progress
from workbench.workflows.tracking import track_file

VOICING = track_settings()
CURVES = st.lists(st.sampled_from([0, 0.25, 0.5, 1]), min_size=1, max_size=80).map(
    lambda values: Curve((2, 2 + 0.005 * len(values)), 0.005, np.array(values, np.float32))
)


@pytest.fixture
def track(tmp_path):
    def curve_of(samples, rate_hz=16_000, settings=VOICING):
        soundfile.write(path := tmp_path / "sound.wav", samples, rate_hz, "FLOAT")
        return track_file(path, settings, Progress())

    return curve_of


def buzz_in_hiss(rate_hz, seconds=2, buzz=(0.5, 1.2), pitch_hz=130):
    times_s = np.arange(seconds * rate_hz) / rate_hz
    hiss = 0.02 * np.random.default_rng(0).standard_normal(len(times_s))
    return hiss + 0.2 * sawtooth(2 * np.pi * pitch_hz * times_s) * (buzz[0] <= times_s) * (times_s < buzz[1])


@pytest.mark.parametrize(("rate_hz", "gain", "offset"), [(8000, 1, 0), (22_050, 1e-4, 0), (96_000, 3, 0.5)])
def test_voicing_is_found_at_any_rate_level_and_offset(track, rate_hz, gain, offset):
    stretches_s = track(buzz_in_hiss(rate_hz) * gain + offset, rate_hz).stretches_s(VOICING)
    assert stretches_s == pytest.approx(np.array([[0.5, 1.2]]), abs=0.02)


@pytest.mark.parametrize("score", PRESETS["voicing"].thresholds)
def test_a_held_tone_is_periodic_and_noise_and_silence_are_not(track, score):
    settings, random = track_settings("voicing", score), np.random.default_rng(0)
    tone, noise = np.sin(np.arange(48_000) * 2 * np.pi * 200 / 16_000), random.standard_normal(48_000)
    assert np.median(track(tone, settings=settings).values) > 0.85
    assert np.median(track(noise, settings=settings).values) < settings.threshold
    assert not track(np.full(8000, 0.25), settings=settings).marks(settings).any()


def test_a_stretch_across_two_blocks_is_one(track):
    curve = track(buzz_in_hiss(8000, 31, (29.5, 30.5)), 8000)
    assert curve.is_whole
    assert curve.stretches_s(VOICING) == pytest.approx(np.array([[29.5, 30.5]]), abs=0.02)


@pytest.mark.parametrize("length", [1, 50, 641])
@pytest.mark.parametrize(("preset", "score"), [("voicing", None), ("voicing", "sw1pers"), ("wheezes", None)])
def test_the_shortest_sounds_have_a_curve(track, length, preset, score):
    values = track(np.sin(np.arange(length)), settings=track_settings(preset, score)).values
    assert len(values) > 0
    assert ((values >= 0) & (values <= 1)).all()


@pytest.mark.parametrize("score", PRESETS["wheezes"].thresholds)
def test_a_gliding_whistle_in_breath_is_a_wheeze(track, score):
    times_s, settings = np.arange(4 * 4000) / 4000, track_settings("wheezes", score)
    breath = sosfilt(
        butter(3, 200, fs=4000, output="sos"), np.random.default_rng(0).normal(size=len(times_s))
    )
    whistle = np.sin(2 * np.pi * (300 * times_s + 25 * times_s**2)) * (abs(times_s - 2) < 0.5)
    stretches_s = track(breath + whistle, 4000, settings).stretches_s(settings)
    assert stretches_s == pytest.approx(np.array([[1.5, 2.5]]), abs=0.06)


def test_voicing_errs_less_than_praat(shared, tmp_path):
    paths = sorted(shared.glob("data/fda_pitch/*/*.wav"))[::5]
    for snr_db, share in ((None, 1), (0, 0.5)):
        errors = voicing_errors(paths, tmp_path, snr_db, scores=["learned"])
        assert errors["learned"].mean() <= share * errors["Praat"].mean()


@given(st.floats(8, 90))
def test_the_period_is_found_and_not_a_multiple(period):
    phases = np.arange(400, dtype=np.float32) * 2 * np.pi / period
    [found] = find_periods((np.sin(phases) + np.sin(2 * phases) / 2)[None, None], 3)
    assert found == pytest.approx(period, rel=0.02)


@given(CURVES)
def test_marks_and_intervals_agree_and_none_is_too_short(curve):
    times_s, covered = curve.times_s(), np.zeros(len(curve.values), bool)
    for start, end, _ in curve.intervals(VOICING):
        assert end - start > 0.012
        covered |= (start <= times_s) & (times_s < end)
    assert covered.tolist() == curve.marks(VOICING).tolist()


@given(CURVES, st.integers(1, 100))
def test_an_outline_keeps_the_extremes(curve, columns):
    outline = curve.outline(curve.span, columns)
    assert len(outline.times_s) <= columns + 1
    assert (outline.lows.min(), outline.highs.max()) == (curve.values.min(), curve.values.max())


@pytest.mark.parametrize("span", [(0, 1), (5, 6)])
def test_a_view_beyond_the_sound_is_empty(span):
    curve = Curve((2, 2.05), 0.005, np.ones(10, np.float32))
    assert len(curve.outline(span, 100).times_s) == len(curve.part(span).intervals(VOICING)) == 0
