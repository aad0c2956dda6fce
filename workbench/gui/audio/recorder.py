"""Recording from the microphone into a file."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from workbench.core.errors import PhonotopeError
from workbench.gui.audio.devices import default_device
from workbench.workspace.recording.listening import Take

_TICK_MS = 30
_BUFFER_US = 2_000_000


class Recorder(QObject):
    advanced = Signal(Take)
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.take: Take | None = None
        self._source: Any = None
        self._stream: Any = None
        self._timer = QTimer(self, interval=_TICK_MS)
        self._timer.timeout.connect(self._tick)

    def start(self, folder: Path, name: str) -> None:
        device, audio_format = default_device("microphone", 1)
        from PySide6.QtMultimedia import QAudioSource

        self.take = Take(folder, name, audio_format.sampleRate())
        self._source = QAudioSource(device, audio_format, self)
        self._source.setBufferSize(audio_format.bytesForDuration(_BUFFER_US))
        self._stream = self._source.start()
        self._timer.start()

    def _tick(self) -> None:
        assert self.take
        try:
            if self._stream is None or self._source.state().name == "StoppedState":
                raise PhonotopeError(
                    "The microphone cannot be used. Check the system's sound and privacy settings."
                )
            if pcm := self._stream.readAll().data():
                self.take.add(pcm)
                self.advanced.emit(self.take)
        except PhonotopeError as error:
            self._timer.stop()
            self.failed.emit(str(error))

    def stop(self) -> Path | None:
        """The new recording, if anything was recorded."""
        if self._timer.isActive():
            self._tick()
        self._timer.stop()
        take, self.take = self.take, None
        if take is None:
            return None
        self._source.stop()
        return take.path if take.finish() else None
