"""What the editor shows, with Praat as the oracle."""

import numpy as np
import parselmouth
import pytest
import soundfile
from parselmouth.praat import call

from workbench.acoustics.frequency_axis import FrequencyAxis
from workbench.acoustics.spectrogram import SpectrumAnalyser
from workbench.analyses.praat import find_track, slow_down
from workbench.analyses.spectra import spectral_slice, spectrogram
from workbench.analyses.tracks import VoiceSettings, blocks_over
from workbench.analyses.waveforms import growing_envelope
from workbench.core.progress import Progress
from workbench.core.resources import resource
from workbench.core.tokens import Recording
from workbench.formats.audio import Sound
from workbench.workspace.recording.opened import Opened

SPEECH = resource("example/austen/austen-1.flac")
VOICES = [VoiceSettings(), VoiceSettings(60, 300, 5000, 4)]


@pytest.fixture(scope="module")
def praat():
    return parselmouth.Sound(str(SPEECH))


def ours_and_times(kind, praat, voice):
    track = find_track(kind, SPEECH, None, (0, praat.duration), voice)
    times = np.random.default_rng(0).uniform(0, praat.duration, 300)
    return np.array([track.at(time) for time in times]), times


@pytest.mark.parametrize("voice", VOICES)
def test_pitch(praat, voice):
    ours, times = ours_and_times("pitch", praat, voice)
    pitch = call(praat, "To Pitch", 0, voice.pitch_floor_hz, voice.pitch_ceiling_hz)
    np.testing.assert_allclose(
        ours[:, 0], [call(pitch, "Get value at time", t, "Hertz", "Linear") for t in times], 1e-9
    )
    assert np.isfinite(ours).sum() > 100


@pytest.mark.parametrize("voice", VOICES)
def test_formants(praat, voice):
    ours, times = ours_and_times("formants", praat, voice)
    found = call(praat, "To Formant (burg)", 0, voice.formants, voice.formant_ceiling_hz, 0.025, 50)
    theirs = [
        [call(found, "Get value at time", n + 1, t, "Hertz", "Linear") for n in range(voice.formants)]
        for t in times
    ]
    np.testing.assert_allclose(ours, theirs, 1e-9)


@pytest.mark.parametrize("voice", VOICES)
def test_intensity(praat, voice):
    ours, times = ours_and_times("intensity", praat, voice)
    intensity = call(praat, "To Intensity", voice.pitch_floor_hz, 0, "yes")
    np.testing.assert_allclose(
        ours[:, 0], [call(intensity, "Get value at time", t, "Linear") for t in times], 1e-9
    )


def test_a_block_of_a_long_recording_is_close_to_the_whole(praat):
    block, whole = (
        find_track("pitch", SPEECH, None, span, VoiceSettings()) for span in ((2, 5), (0, praat.duration))
    )
    ratios = np.array([block.at(t) / whole.at(t) for t in np.arange(2, 5, 0.01)])
    assert np.nanmedian(np.abs(ratios - 1)) < 0.005


def test_blocks_do_not_depend_on_the_view():
    assert blocks_over((3, 4), 59) == [(0, 59)]
    assert blocks_over((55, 70), 64) == [(50, 60), (60, 64)]


@pytest.mark.parametrize("kind", ["pitch", "intensity", "formants"])
def test_a_sound_shorter_than_the_window_has_no_values(tmp_path, kind):
    soundfile.write(path := tmp_path / "click.wav", np.ones(3) / 2, 16000)
    assert np.isnan(find_track(kind, path, None, (0, 3 / 16000), VoiceSettings()).at(0)).all()


@pytest.mark.parametrize("window_s", [0.005, 0.03])
def test_spectrogram_levels(praat, window_s):
    theirs = praat.to_spectrogram(window_s, 5000, 0.002, 1)
    analyser = SpectrumAnalyser(window_s, 16000, theirs.dy, theirs.ny * theirs.dy - 1)
    starts = np.floor(theirs.xs() * 16000 - 0.5).astype(int) + 1 - analyser.length // 2
    ours = analyser.levels_db(
        praat.values[0, starts[:, None] + np.arange(analyser.length)].astype(np.float32)
    )
    levels = 10 * np.log10(theirs.values.T / 8000 / 4e-10 + 1e-30)  # Praat leaves the bandwidth undivided.
    assert np.percentile(np.abs(ours - levels)[levels > levels.max() - 70], 99) < 0.05


@pytest.mark.parametrize("window_s", [0.005, 0.03])
def test_resampling_first_changes_nothing_visible(window_s):
    with Sound(SPEECH) as sound:
        quick, plain = (
            spectrogram(
                sound,
                (1, 2),
                500,
                window_s=window_s,
                step_hz=16000 / 2048,
                ceiling_hz=ceiling_hz,
                progress=Progress(),
            )
            for ceiling_hz in (5000, 8000)
        )
    expected = plain.levels_db[:, : len(quick.frequencies_hz)]
    assert np.percentile(np.abs(quick.levels_db - expected)[expected > expected.max() - 70], 95) < 1


@pytest.mark.parametrize("mel", [False, True])
@pytest.mark.parametrize("span", [(0.9, 1.1), (-20, 20)])
def test_a_tone_is_drawn_at_its_time_and_frequency(tmp_path, mel, span):
    times = np.arange(96000) / 48000
    soundfile.write(path := tmp_path / "tone.wav", np.sin(2 * np.pi * 1000 * times) * (times >= 1) / 2, 48000)
    axis = FrequencyAxis(5000, mel)
    with Sound(path) as sound:
        found = spectrogram(
            sound, span, 200, window_s=0.005, step_hz=10, ceiling_hz=5000, progress=Progress()
        )
    image = found.darkness(span, axis, 100, 70)
    row = image.sum(axis=1).argmax()
    assert axis.frequency_hz(1 - (row + 0.5) / 100) == pytest.approx(1000, abs=60)
    onset_s = np.interp(np.argmax(image[row] > 230), (0, 200), span)
    assert onset_s == pytest.approx(1, abs=(span[1] - span[0]) / 150)


def test_a_slice_of_a_selection_peaks_where_praats_does(praat):
    with Sound(SPEECH) as sound:
        ours = spectral_slice(sound, (0.8, 0.9), 0.005)
    theirs = praat.extract_part(0.8, 0.9, parselmouth.WindowShape.GAUSSIAN2).to_spectrum()
    peak_hz = theirs.xs()[np.hypot(*theirs.values).argmax()]
    assert ours.frequencies_hz[ours.levels_db.argmax()] == pytest.approx(peak_hz, abs=10)


def test_the_envelope_holds_every_peak(praat):
    with Sound(SPEECH) as sound:
        *_, envelope = growing_envelope(sound, (0, sound.duration_s), 5000)
    [lows], [highs] = envelope.columns(0, praat.duration, 100)
    for column, part in enumerate(np.array_split(praat.values[0], 100)):
        assert lows[column] <= part.min()
        assert highs[column] >= part.max()
    assert (lows.min(), highs.max()) == (praat.values.min(), praat.values.max())


def test_zero_crossings(praat):
    with Sound(SPEECH) as sound:
        opened = Opened(Recording("", SPEECH, None, None), sound.facts)
    for time_s in np.random.default_rng(0).uniform(0.3, 6.5, 100):
        assert opened.nearest_zero_crossing(time_s) == pytest.approx(
            praat.get_nearest_zero_crossing(time_s), abs=1e-9
        )


def test_slowing_down_keeps_the_pitch(praat):
    def median_pitch(sound):
        return call(sound.to_pitch(), "Get quantile", 0, 0, 0.5, "Hertz")

    slow = slow_down(SPEECH, None, (1, 3), 2, VoiceSettings())
    assert len(slow) == 4 * 16000
    assert median_pitch(parselmouth.Sound(slow, 16000)) == pytest.approx(
        median_pitch(praat.extract_part(1, 3)), rel=0.03
    )
