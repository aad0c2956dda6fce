"""Pitch, formants and intensity for what is in view."""

from functools import partial

import numpy as np
from numpy.typing import NDArray
from psygnal import Signal

from workbench.analyses.praat import find_track
from workbench.analyses.tracks import Track, TrackKind, VoiceSettings, blocks_over
from workbench.core.errors import PhonotopeError
from workbench.core.tokens import Span
from workbench.workspace.background import Latest, OnError, Post
from workbench.workspace.own_worker import OwnWorker
from workbench.workspace.preferences import Settings
from workbench.workspace.recording.opened import Opened
from workbench.workspace.recording.view import View

WIDEST_VIEW_S = 60

_KINDS: tuple[TrackKind, ...] = ("pitch", "intensity", "formants")
_TRACKS_KEPT = 300


class Overlays:
    changed = Signal()

    def __init__(
        self, post: Post, praat: OwnWorker, view: View, settings: Settings, on_error: OnError
    ) -> None:
        self.voice = VoiceSettings()
        self._praat, self._view, self._settings, self._on_error = praat, view, settings, on_error
        self._opened: Opened | None = None
        self._tracks: dict[tuple[TrackKind, Span], Track | None] = {}
        """None for one that is under way, or failed."""
        self._is_asking = False
        self._thread = Latest(post, self._fail)
        view.moved.connect(self.refresh)
        settings.changed.connect(self.refresh)

    @property
    def busy(self) -> bool:
        return self._thread.busy

    @property
    def kinds(self) -> list[TrackKind]:
        return [kind for kind in _KINDS if getattr(self._settings.current, f"show_{kind}")]

    @property
    def is_too_wide(self) -> bool:
        return self._view.width_s > WIDEST_VIEW_S

    def open(self, opened: Opened | None, voice: VoiceSettings) -> None:
        if opened is not self._opened or voice != self.voice:
            self._opened, self.voice, self._tracks, self._is_asking = opened, voice, {}, False
            self._thread.drop()
            self.changed.emit()

    def in_view(self, kind: TrackKind) -> list[Track]:
        return [track for block in self._blocks() if (track := self._tracks.get((kind, block)))]

    def at(self, kind: TrackKind, time_s: float) -> NDArray[np.float64] | None:
        holding = (track for track in self.in_view(kind) if track.span[0] <= time_s <= track.span[1])
        return next((track.at(time_s) for track in holding), None)

    def _blocks(self) -> list[Span]:
        if self._opened is None or self.is_too_wide:
            return []
        return blocks_over(self._view.visible, self._opened.facts.duration_s)

    def refresh(self) -> None:
        """Ask for one missing track. Its answer asks for the next, in the view as it is then."""
        wanted = ((kind, block) for kind in self.kinds for block in self._blocks())
        key = next((key for key in wanted if key not in self._tracks), None)
        if key and (opened := self._opened) and not self._is_asking:
            self._tracks[key], self._is_asking = None, True
            arguments = key[0], opened.recording.sound, opened.channel, key[1], self.voice
            self._thread.ask(
                lambda _: self._praat.call(find_track, *arguments),
                partial(self._receive, key),
            )

    def _receive(self, key: tuple[TrackKind, Span], track: Track) -> None:
        self._tracks[key], self._is_asking = track, False
        if len(self._tracks) > _TRACKS_KEPT:
            del self._tracks[next(iter(self._tracks))]
        self.refresh()
        self.changed.emit()

    def _fail(self, error: PhonotopeError) -> None:
        self._is_asking = False
        self._on_error(error)

    def close(self) -> None:
        self._thread.close()
