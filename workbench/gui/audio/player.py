"""Playing a span of the open recording, or a sound that no file holds."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from workbench.analyses.praat import slow_down
from workbench.core.errors import PhonotopeError
from workbench.core.tokens import Span
from workbench.gui.audio.devices import default_device
from workbench.workspace.background import Latest
from workbench.workspace.recording.listening import Blocks, as_stereo_pcm, sample_blocks, span_blocks
from workbench.workspace.workspace import Workspace

SPEEDS = (1.0, 0.75, 0.5, 0.35)

_TICK_MS = 16
_BUFFER_US = 250_000
_TAIL_US = 150_000
"""Silence after the sound, as some devices drop what they still hold when they are stopped."""


class Player(QObject):
    moved = Signal()
    """`position_s` has changed."""
    state_changed = Signal()

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self.position_s: float | None = None
        self.speed = 1.0
        self.loops = False
        self._workspace = workspace
        self._slower = Latest(workspace.post, self._fail)
        self._timer = QTimer(self, interval=_TICK_MS)
        self._timer.timeout.connect(self._tick)
        self.is_playing = False
        self._span: Span | None = None
        """None also while a sound from elsewhere plays."""
        self._sink: Any = None
        self._stream: Any = None
        self._pcm: Iterator[bytes] = iter(())
        self._unwritten = b""
        workspace.recording_opened.connect(self.stop)

    def play_selection_or_stop(self) -> None:
        """With only a cursor, play from it to the end of the view, as Praat does."""
        view = self._workspace.view
        if self.is_playing:
            self.stop()
        elif view.has_selection:
            self.play(view.selection)
        else:
            cursor_s, (start, end) = view.selection[0], view.visible
            self.play((cursor_s if start < cursor_s < end else start, end))

    def play(self, span: Span) -> None:
        self.stop()
        if not (opened := self._workspace.opened) or span[1] <= span[0]:
            return
        self.is_playing, self._span = True, span
        self.state_changed.emit()
        if self.speed == 1:
            self._start(span_blocks(opened, span, self.loops), opened.facts.sample_rate)
            return
        arguments = (
            opened.recording.sound,
            opened.channel,
            span,
            1 / self.speed,
            self._workspace.overlays.voice,
        )
        self._slower.ask(
            lambda _: self._workspace.praat.call(slow_down, *arguments),
            lambda samples: self._start(sample_blocks(samples, self.loops), opened.facts.sample_rate),
        )

    def play_blocks(self, blocks: Blocks, rate_hz: int) -> None:
        """Play a sound that is not in the recording, so no cursor moves."""
        self.stop()
        self.is_playing = True
        self.state_changed.emit()
        self._start(blocks, rate_hz)

    def change(self, *, speed: float | None = None, loops: bool | None = None) -> None:
        """What is playing starts again in the new way."""
        self.speed, self.loops = speed or self.speed, self.loops if loops is None else loops
        if self._span:
            self.play(self._span)
        self.state_changed.emit()

    def _start(self, blocks: Blocks, rate_hz: int) -> None:
        try:
            device, audio_format = default_device("loudspeaker", 2)
        except PhonotopeError as error:
            self._fail(error)
            return
        from PySide6.QtMultimedia import QAudioSink

        self._pcm = chain(
            as_stereo_pcm(blocks, rate_hz, audio_format.sampleRate()),
            [bytes(audio_format.bytesForDuration(_TAIL_US))],
        )
        self._sink = QAudioSink(device, audio_format, self)
        self._sink.setBufferSize(audio_format.bytesForDuration(_BUFFER_US))
        self._stream = self._sink.start()
        self._timer.start()
        self._tick()

    def _tick(self) -> None:
        try:
            if self._stream is None or self._sink.state().name == "StoppedState":
                raise PhonotopeError("The loudspeaker cannot be used. Check the system's sound settings.")
            has_more = self._feed()
        except PhonotopeError as error:
            self._fail(error)
            return
        if not has_more and self._sink.state().name == "IdleState":
            self.stop()
        elif self._span:
            (start, end), heard_s = self._span, self._sink.processedUSecs() / 1e6 * self.speed
            self.position_s = start + (heard_s % (end - start) if self.loops else min(heard_s, end - start))
            self.moved.emit()

    def _feed(self) -> bool:
        """Fill the device's buffer. Returns whether there was anything left to give it."""
        had_more = False
        while (block := self._unwritten or next(self._pcm, None)) is not None:
            had_more = True
            self._unwritten = block[max(self._stream.write(block), 0) :] if block else b""
            if self._unwritten:
                break
        return had_more

    def _fail(self, error: PhonotopeError) -> None:
        self.stop()
        self._workspace.notices.warn(error)

    def stop(self) -> None:
        self._slower.drop()
        self._timer.stop()
        if self._sink:
            self._sink.reset()
            self._sink.deleteLater()
        if self.is_playing:
            self.is_playing = False
            self._sink = self._stream = self._span = self.position_s = None
            self._pcm, self._unwritten = iter(()), b""
            self.moved.emit()
            self.state_changed.emit()

    def close(self) -> None:
        self.stop()
        self._slower.close()
