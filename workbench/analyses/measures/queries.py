"""What Praat is asked about one token. docs/measurement.md lists the same commands."""

import math
from typing import Any

from parselmouth import PraatError, ValueInterpolation, WindowShape
from parselmouth.praat import call

from workbench.analyses.measures.excerpts import Excerpt, Excerpts
from workbench.analyses.measures.groups import FormantGroup, Group
from workbench.core.tokens import Span

_NONE = math.nan
_PERIOD_LIMITS = (0.0001, 0.02, 1.3)
"""Praat's standard shortest and longest period, and largest ratio of neighbouring periods."""
_AMPLITUDE_RATIO = 1.6
_SLICE_S = 0.05
_SLICE_PERIODS = 3
_HARMONIC_REACH = 0.1
"""A harmonic is the highest bin within this share of its expected frequency."""


def pitch(excerpts: Excerpts, span: Span, group: Group) -> list[float]:
    at_points = [_f0(excerpts.at(time_s, group.voice), time_s) for time_s in _times(span, group)]
    whole = excerpts.over(span, group.voice)
    _, is_voiced = whole.voicing(span)
    mean = _NONE if whole.pitch is None else call(whole.pitch, "Get mean", *span, "Hertz")
    return [*at_points, mean, is_voiced.mean() if len(is_voiced) else _NONE]


def formants(excerpts: Excerpts, span: Span, group: Group) -> list[float]:
    places = [(excerpts.at(time_s, group.voice).formants, time_s) for time_s in _times(span, group)]
    return [
        _NONE if found is None else found.get_value_at_time(number, time_s)
        for number in FormantGroup.numbers
        for found, time_s in places
    ]


def intensity(excerpts: Excerpts, span: Span, group: Group) -> list[float]:
    places = [(excerpts.at(time_s, group.voice).intensity, time_s) for time_s in _times(span, group)]
    at_points = [
        _NONE if found is None else found.get_value(time_s, ValueInterpolation.LINEAR)
        for found, time_s in places
    ]
    whole = excerpts.over(span, group.voice).intensity
    return [*at_points, _NONE if whole is None else whole.get_average(*span)]


def moments(excerpts: Excerpts, span: Span, group: Group) -> list[float]:
    if (spectrum := _spectrum(excerpts.over(span, group.voice), span)) is None:
        return [_NONE] * len(group.columns)
    return [
        spectrum.get_centre_of_gravity(),
        spectrum.get_standard_deviation(),
        spectrum.get_skewness(),
        spectrum.get_kurtosis(),
    ]


def quality(excerpts: Excerpts, span: Span, group: Group) -> list[float]:
    whole, middle_s = excerpts.over(span, group.voice), (span[0] + span[1]) / 2
    hnr = _NONE if whole.harmonicity is None else call(whole.harmonicity, "Get mean", *span)
    # CPP changes with the length of the window, so every token of a speaker gets the same.
    half_s = max(_SLICE_S, _SLICE_PERIODS / group.voice.pitch_floor_hz) / 2
    spectrum = _spectrum(whole, (middle_s - half_s, middle_s + half_s))
    if spectrum is None:
        return [hnr, _NONE, _NONE, *_perturbation(whole, span)]
    f0 = _f0(excerpts.at(middle_s, group.voice), middle_s)
    return [hnr, _cpp(spectrum, group), _h1_h2(spectrum, f0), *_perturbation(whole, span)]


def _times(span: Span, group: Group) -> list[float]:
    return [span[0] + (span[1] - span[0]) * point / 100 for point in group.points]


def _f0(excerpt: Excerpt, time_s: float) -> float:
    return _NONE if excerpt.pitch is None else excerpt.pitch.get_value_at_time(time_s)


def _spectrum(excerpt: Excerpt, span: Span) -> Any:
    """None for digital silence, or a span that holds no sample."""
    try:
        part = excerpt.sound.extract_part(*span, WindowShape.HANNING)
    except PraatError:
        return None
    return part.convert_to_mono().to_spectrum() if part.values.any() else None


def _cpp(spectrum: Any, group: Group) -> float:
    search = group.voice.pitch_floor_hz, group.voice.pitch_ceiling_hz
    cepstrum = call(spectrum, "To PowerCepstrum")
    return call(cepstrum, "Get peak prominence", *search, "Parabolic", 0.001, 0, "Straight", "Robust")


def _h1_h2(spectrum: Any, f0: float) -> float:
    if math.isnan(f0):
        return _NONE
    levels = call(spectrum, "To Ltas (1-to-1)")
    first, second = (
        call(levels, "Get maximum", hz * (1 - _HARMONIC_REACH), hz * (1 + _HARMONIC_REACH), "Parabolic")
        for hz in (f0, 2 * f0)
    )
    return first - second


def _perturbation(excerpt: Excerpt, span: Span) -> tuple[float, float]:
    if excerpt.pulses is None:
        return _NONE, _NONE
    jitter = call(excerpt.pulses, "Get jitter (local)", *span, *_PERIOD_LIMITS)
    both = [excerpt.sound, excerpt.pulses]
    return 100 * jitter, 100 * call(both, "Get shimmer (local)", *span, *_PERIOD_LIMITS, _AMPLITUDE_RATIO)
