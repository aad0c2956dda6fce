"""The waveform and spectrogram of what is in view, computed as the view moves."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from psygnal import Signal

from workbench.acoustics.envelope import Envelope
from workbench.acoustics.frequency_axis import FrequencyAxis
from workbench.analyses.spectra import spectrogram
from workbench.analyses.waveforms import growing_envelope
from workbench.core.progress import Progress
from workbench.core.tokens import Span
from workbench.formats.audio import Sound
from workbench.workspace.background import Latest, OnError, Post
from workbench.workspace.preferences import Settings
from workbench.workspace.recording.opened import Opened
from workbench.workspace.recording.view import View

_OVERVIEW_STEPS = 1 << 18
_DETAIL_STEPS_PER_COLUMN = 8
_WIDEST_DETAIL_S = 120
_SPECTROGRAM_MARGIN = 0.25
_SPECTROGRAM_ROWS = 300
_MAX_SPECTROGRAM_COLUMNS = 2400


class SpectrogramImage(NamedTuple):
    span: Span
    darkness: NDArray[np.uint8]


class Pictures:
    """Each picture reaches beyond the view, and an old one is shown until the new one comes."""

    changed = Signal()

    def __init__(self, post: Post, view: View, settings: Settings, on_error: OnError) -> None:
        self.overview: Envelope | None = None
        self.spectrogram: SpectrogramImage | None = None
        self.columns = 1000
        """The width of the view in pixels."""
        self._post, self._view, self._settings = post, view, settings
        self._opened: Opened | None = None
        self._detail: Envelope | None = None
        self._asked: tuple[object, Span] | None = None
        """The conditions and the view of the last spectrogram asked for."""
        self._overview_is_whole = False
        self._threads = self._overviews, self._details, self._spectrograms = [
            Latest(post, on_error) for _ in range(3)
        ]
        view.moved.connect(self.refresh)
        settings.changed.connect(self.refresh)

    @property
    def busy(self) -> bool:
        return any(thread.busy for thread in self._threads)

    @property
    def axis(self) -> FrequencyAxis:
        return FrequencyAxis(self._settings.current.ceiling_hz, self._settings.current.mel_axis)

    def open(self, opened: Opened | None) -> None:
        is_same_sound = opened and self._opened and opened.recording is self._opened.recording
        self._opened = opened
        if not is_same_sound:
            for thread in self._threads:
                thread.drop()
            self.overview = self._detail = self.spectrogram = self._asked = None
            self._overview_is_whole = False
            if opened:
                self._overviews.ask(
                    lambda progress: self._read_overview(opened, progress), self._complete_overview
                )

    @property
    def waveform(self) -> Envelope | None:
        """The best envelope at hand for the view."""
        start, end = self._view.visible
        if (detail := self._detail) and self._opened:
            covers = detail.start_s <= max(start, 0) and detail.end_s >= min(
                end, self._opened.facts.duration_s
            )
            if covers and not (
                self._overview_is_whole and self.overview and self.overview.step_s < detail.step_s
            ):
                return detail
        return self.overview

    def refresh(self) -> None:
        if opened := self._opened:
            self._ask_for_detail(opened)
            self._ask_for_spectrogram(opened)

    def _read_overview(self, opened: Opened, progress: Progress) -> None:
        def show(envelope: Envelope) -> None:
            if self._opened and self._opened.recording is opened.recording:
                self.overview = envelope
                self.changed.emit()

        with Sound(opened.recording.sound) as sound:
            for count, envelope in enumerate(growing_envelope(sound, (0, sound.duration_s), _OVERVIEW_STEPS)):
                progress.check()
                if count % 50 == 0:
                    self._post(lambda so_far=envelope: show(so_far))  # type: ignore[misc]

    def _complete_overview(self, _: None) -> None:
        self._overview_is_whole = True
        self.changed.emit()

    def _ask_for_detail(self, opened: Opened) -> None:
        (start, end), width = self._view.visible, self._view.width_s
        wanted_step_s = max(width / self.columns / 2, 1.001 / opened.facts.sample_rate)
        if self._overview_is_whole and self.overview and self.overview.step_s <= wanted_step_s:
            return
        detail, duration_s = self._detail, opened.facts.duration_s
        has_room = (
            detail
            and detail.start_s <= max(start - width / 3, 0)
            and detail.end_s >= min(end + width / 3, duration_s)
        )
        if (has_room and detail and detail.step_s <= wanted_step_s) or (
            width > _WIDEST_DETAIL_S and not self._overview_is_whole
        ):
            return
        steps = 3 * self.columns * _DETAIL_STEPS_PER_COLUMN

        def read(progress: Progress) -> Envelope:
            with Sound(opened.recording.sound) as sound:
                for envelope in growing_envelope(sound, (start - width, end + width), steps):
                    progress.check()
                    whole = envelope
            return whole

        self._details.ask(read, self._show_detail)

    def _show_detail(self, detail: Envelope) -> None:
        self._detail = detail
        self.changed.emit()

    def _ask_for_spectrogram(self, opened: Opened) -> None:
        (start, end), width, preferences = self._view.visible, self._view.width_s, self._settings.current
        conditions = opened, preferences, self.columns
        if self._asked and self._asked[0] == conditions:
            slips = (abs(edge - asked) for edge, asked in zip((start, end), self._asked[1], strict=True))
            if max(slips) < width * _SPECTROGRAM_MARGIN / 2 and math.isclose(
                width, self._asked[1][1] - self._asked[1][0], rel_tol=1e-3
            ):
                return
        self._asked = conditions, (start, end)
        span, axis = (start - width * _SPECTROGRAM_MARGIN, end + width * _SPECTROGRAM_MARGIN), self.axis
        window_s = preferences.window_ms / 1000
        pixels = min(round(self.columns * (1 + 2 * _SPECTROGRAM_MARGIN)), _MAX_SPECTROGRAM_COLUMNS)
        # Spectra closer together than this show nothing new.
        columns = max(min(pixels, round((span[1] - span[0]) / window_s * 16)), 8)
        step_hz = float(axis.frequency_hz(1 / _SPECTROGRAM_ROWS))

        def compute(progress: Progress) -> SpectrogramImage:
            with opened.sound() as sound:
                found = spectrogram(
                    sound,
                    span,
                    columns,
                    window_s=window_s,
                    step_hz=step_hz,
                    ceiling_hz=axis.ceiling_hz,
                    progress=progress,
                )
            return SpectrogramImage(
                span, found.darkness((start, end), axis, _SPECTROGRAM_ROWS, preferences.dynamic_range_db)
            )

        self._spectrograms.ask(compute, self._show_spectrogram)

    def _show_spectrogram(self, image: SpectrogramImage) -> None:
        self.spectrogram = image
        self.changed.emit()

    def close(self) -> None:
        for thread in self._threads:
            thread.close()
