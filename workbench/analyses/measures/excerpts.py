"""Praat's analyses of a recording, each made once and then asked about every token in it."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from parselmouth import PraatError
from parselmouth.praat import call

from workbench.analyses.praat import CONTEXT_S, analyse, praat_sound
from workbench.analyses.tracks import VoiceSettings, blocks_over
from workbench.core.tokens import Span
from workbench.formats.audio import Sound


class Excerpt:
    """Praat's objects for one part of a recording. Each is None if the sound is too short for it."""

    def __init__(self, sound: Any, voice: VoiceSettings) -> None:
        self.sound, self.voice = sound, voice

    @cached_property
    def pitch(self) -> Any:
        return _if_long_enough(lambda: analyse("pitch", self.sound, self.voice))

    @cached_property
    def formants(self) -> Any:
        return _if_long_enough(lambda: analyse("formants", self.sound, self.voice))

    @cached_property
    def intensity(self) -> Any:
        return _if_long_enough(lambda: analyse("intensity", self.sound, self.voice))

    @cached_property
    def harmonicity(self) -> Any:
        return _if_long_enough(lambda: self.sound.to_harmonicity_cc(minimum_pitch=self.voice.pitch_floor_hz))

    @cached_property
    def pulses(self) -> Any:
        return None if self.pitch is None else call([self.sound, self.pitch], "To PointProcess (cc)")

    def voicing(self, span: Span) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
        """The times of the pitch frames in a span, and whether each is voiced."""
        times_s, is_voiced = self._frames
        inside = slice(times_s.searchsorted(span[0]), times_s.searchsorted(span[1], "right"))
        return times_s[inside], is_voiced[inside]

    @cached_property
    def _frames(self) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
        if self.pitch is None:
            return np.empty(0), np.empty(0, np.bool_)
        return self.pitch.xs(), self.pitch.to_matrix().values[0] > 0


class Excerpts:
    """Cuts a recording as the editor does, so that the table holds the numbers that the editor shows."""

    def __init__(self, sound: Sound) -> None:
        self._sound = sound
        self._blocks = blocks_over((0, sound.duration_s), sound.duration_s)
        self._ends_s = [end for _, end in self._blocks]
        self._made: dict[tuple[Span, VoiceSettings], Excerpt] = {}

    def at(self, time_s: float, voice: VoiceSettings) -> Excerpt:
        return self._of(self._block_at(time_s), voice)

    def over(self, span: Span, voice: VoiceSettings) -> Excerpt:
        """The excerpt at the span's middle if that holds all of it, or else one of its own."""
        start, end = block = self._block_at((span[0] + span[1]) / 2)
        reach_s = CONTEXT_S / 2  # The rest is left for the analysis windows.
        if start - reach_s <= span[0] and span[1] <= end + reach_s:
            return self._of(block, voice)
        return self._of(span, voice)

    def _block_at(self, time_s: float) -> Span:
        """As in the editor, a time on the edge of two blocks belongs to the earlier."""
        return self._blocks[min(bisect_left(self._ends_s, time_s), len(self._blocks) - 1)]

    def _of(self, span: Span, voice: VoiceSettings) -> Excerpt:
        if (span, voice) not in self._made:
            self._made[span, voice] = Excerpt(praat_sound(self._sound, span), voice)
        return self._made[span, voice]


def _if_long_enough(analysis: Callable[[], Any]) -> Any:
    try:
        return analysis()
    except PraatError:
        return None
