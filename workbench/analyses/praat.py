"""What Praat itself computes. It holds the GIL, so these run in a worker and load it there."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench.analyses.tracks import Track, TrackKind, VoiceSettings
from workbench.core.errors import PhonotopeError
from workbench.core.tokens import Span
from workbench.formats.audio import Sound

MAX_SLOWED_S = 60
CONTEXT_S = 0.5

_FORMANT_RANGE_DB = 30


def find_track(kind: TrackKind, path: Path, channel: int | None, span: Span, voice: VoiceSettings) -> Track:
    from parselmouth import PraatError

    sound = _with_context(path, channel, span)
    try:
        analysis = analyse(kind, sound, voice)
        times, values = analysis.xs(), _curves(kind, analysis, voice)
        faint = _faint(sound, times, voice) if kind == "formants" else np.zeros(len(times), np.bool_)
    except PraatError:  # The sound is shorter than the analysis window.
        return Track(span, np.empty(0), np.empty((0, 1)), np.empty(0, np.bool_))
    return Track(span, times, np.where(values == 0, np.nan, values).T, faint)


def analyse(kind: TrackKind, sound: Any, voice: VoiceSettings) -> Any:
    """Praat's Pitch, Formant or Intensity. The editor and the table of measures both read these."""
    match kind:
        case "pitch":
            return sound.to_pitch(pitch_floor=voice.pitch_floor_hz, pitch_ceiling=voice.pitch_ceiling_hz)
        case "formants":
            return sound.to_formant_burg(
                max_number_of_formants=voice.formants, maximum_formant=voice.formant_ceiling_hz
            )
        case "intensity":
            return sound.to_intensity(minimum_pitch=voice.pitch_floor_hz)


def _curves(kind: TrackKind, analysis: Any, voice: VoiceSettings) -> NDArray[np.float64]:
    from parselmouth.praat import call

    match kind:
        case "pitch":
            return analysis.to_matrix().values
        case "formants":
            return np.vstack([call(analysis, "To Matrix", n + 1).values for n in range(voice.formants)])
        case "intensity":
            return analysis.values


def _faint(sound: Any, times_s: NDArray[np.float64], voice: VoiceSettings) -> NDArray[np.bool_]:
    intensity = analyse("intensity", sound, voice)
    [levels] = intensity.values
    return np.interp(times_s, intensity.xs(), levels) < levels.max() - _FORMANT_RANGE_DB


def slow_down(
    path: Path, channel: int | None, span: Span, stretch: float, voice: VoiceSettings
) -> NDArray[np.float32]:
    """A span made longer at the same pitch, by overlap-add. The channels are mixed."""
    from parselmouth import PraatError

    if span[1] - span[0] > MAX_SLOWED_S:
        raise PhonotopeError(f"Select at most {MAX_SLOWED_S} seconds to play them slowly.")
    sound = _with_context(path, channel, span).convert_to_mono()
    offset_s = sound.xmin
    sound.shift_times_by(-offset_s)
    try:
        slow = sound.lengthen(voice.pitch_floor_hz, voice.pitch_ceiling_hz, stretch)
    except PraatError as error:
        raise PhonotopeError("This recording is too short to be slowed down.") from error
    first, last = (max(round((edge - offset_s) * stretch * slow.sampling_frequency), 0) for edge in span)
    return slow.values[0, first:last].astype(np.float32)


def _with_context(path: Path, channel: int | None, span: Span) -> Any:
    with Sound(path, channel) as sound:
        return praat_sound(sound, span)


def praat_sound(sound: Sound, span: Span) -> Any:
    """A span and the context around it, at its true times."""
    import parselmouth

    rate = sound.sample_rate
    first = max(round((span[0] - CONTEXT_S) * rate), 0)
    last = max(min(round((span[1] + CONTEXT_S) * rate), sound.frames), first + 1)
    return parselmouth.Sound(sound.read_channels(first, last).T.astype(np.float64), rate, first / rate)
