"""The periodicity of the recording on show: worked out where the user looks, and kept."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from psygnal import Signal

from workbench.analyses.periodicity.calls import sound_block
from workbench.analyses.periodicity.curve import Curve, blank_curve, fill_block, missing_blocks
from workbench.analyses.periodicity.settings import PRESETS, TrackSettings, track_settings
from workbench.core.errors import PhonotopeError
from workbench.core.progress import Progress
from workbench.formats.audio import VIDEO_SUFFIXES
from workbench.workspace.background import Latest, Post
from workbench.workspace.own_worker import OwnWorker
from workbench.workspace.preferences import Settings
from workbench.workspace.recording.opened import Opened
from workbench.workspace.recording.view import View


class Periodicity:
    changed = Signal()

    def __init__(self, post: Post, view: View, settings: Settings) -> None:
        self.obstacle = ""
        """Why the curve is not there, or not all of it."""
        self._view, self._settings = view, settings
        self._opened: Opened | None = None
        self._curves: dict[tuple[str, str], Curve] = {}
        self._thresholds: dict[tuple[str, str], float] = {}
        self._is_asking = False
        self._worker, self._thread = OwnWorker(), Latest(post, self._fail)
        view.moved.connect(self._refresh)
        settings.changed.connect(self._follow_settings)

    @property
    def busy(self) -> bool:
        return self._thread.busy

    @property
    def is_shown(self) -> bool:
        return self._settings.current.show_periodicity

    @property
    def settings(self) -> TrackSettings:
        return track_settings(*self._choice, self._thresholds.get(self._choice))

    @property
    def curve(self) -> Curve | None:
        """NaN where nobody has looked yet."""
        return self._curves.get(self._choice)

    @property
    def _choice(self) -> tuple[str, str]:
        preset, score = self._settings.current.periodicity_preset, self._settings.current.periodicity_score
        scores = list(PRESETS[preset].thresholds)
        return preset, score if score in scores else scores[0]

    def set_threshold(self, threshold: float) -> None:
        """For this preset and score, until the window closes."""
        self._thresholds[self._choice] = track_settings(*self._choice, threshold).threshold
        self.changed.emit()

    def open(self, opened: Opened | None) -> None:
        if opened is not self._opened:
            self._opened, self._curves = opened, {}
            self._start_over()

    def completion(self) -> Callable[[Progress], Curve]:
        """Work for another thread, which gives the whole curve as it is chosen now. Hand that to `keep`."""
        from workbench.workflows.tracking import completed, track_file

        opened, settings, curve = self._opened, self.settings, self.curve
        assert opened
        if settings.preset == "movement":
            return lambda progress: curve or track_file(_video_of(opened.recording.sound), settings, progress)
        known = curve or blank_curve(opened.facts.duration_s, settings.preset)
        return partial(completed, known, partial(self._track_block, opened, settings))

    def keep(self, opened: Opened, settings: TrackSettings, curve: Curve) -> None:
        if opened is self._opened:
            self._curves[settings.preset, settings.score] = curve
            self._start_over()

    def _follow_settings(self, names: set[str]) -> None:
        if any("periodicity" in name for name in names):
            self._start_over()

    def _start_over(self) -> None:
        self._thread.drop()
        self.obstacle, self._is_asking = "", False
        self._refresh()
        self.changed.emit()

    def _refresh(self) -> None:
        """Ask for one missing block. Its answer asks for the next, in the view as it is then."""
        opened, settings = self._opened, self.settings
        if opened is None or not self.is_shown or self._is_asking or self.obstacle:
            return
        if settings.preset == "movement":
            if self.curve is None:
                self._is_asking = True
                self._thread.ask(self.completion(), partial(self.keep, opened, settings))
            return
        curve = self.curve or blank_curve(opened.facts.duration_s, settings.preset)
        self._curves[self._choice] = curve
        (start_s, end_s), width_s = self._view.visible, self._view.width_s
        # The next page is fetched too, so that paging and playing never wait.
        if missing := missing_blocks(curve, (start_s, end_s + min(width_s, 30))):
            self._is_asking = True
            work = partial(self._track_block, opened, settings, missing[0])
            self._thread.ask(lambda _: work(), partial(self._receive, curve, missing[0]))

    def _track_block(self, opened: Opened, settings: TrackSettings, number: int) -> NDArray[np.float32]:
        arguments = opened.recording.sound, opened.channel, number, settings
        return self._worker.call(sound_block, *arguments)

    def _receive(self, curve: Curve, number: int, values: NDArray[np.float32]) -> None:
        fill_block(curve, number, values)
        self._is_asking = False
        self._refresh()
        self.changed.emit()

    def _fail(self, error: PhonotopeError) -> None:
        self.obstacle, self._is_asking = str(error), False
        self.changed.emit()

    def close(self) -> None:
        self._worker.close()
        self._thread.close()


def _video_of(sound: Path) -> Path:
    """The recording itself, or a video of the same name, as the corpus prefers a WAV file to that."""
    suffixes = (sound.suffix, *VIDEO_SUFFIXES, *map(str.upper, VIDEO_SUFFIXES))
    videos = (sound.with_suffix(suffix) for suffix in suffixes if suffix.lower() in VIDEO_SUFFIXES)
    if video := next(filter(Path.exists, videos), None):
        return video
    raise PhonotopeError("This recording has no video. For another file, choose Explore › Periodic movement.")
