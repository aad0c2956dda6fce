"""Finding the system's loudspeaker and microphone."""

from typing import Any, Literal

from workbench.core.errors import PhonotopeError


def default_device(kind: Literal["loudspeaker", "microphone"], channels: int) -> tuple[Any, Any]:
    """The device, and a 16-bit format at the rate that it prefers."""
    try:
        from PySide6.QtMultimedia import QAudioFormat, QMediaDevices
    except ImportError as error:
        raise PhonotopeError(f"Sound is not available, as a system library is missing ({error}).") from error
    device = (
        QMediaDevices.defaultAudioOutput() if kind == "loudspeaker" else QMediaDevices.defaultAudioInput()
    )
    if device.isNull():
        raise PhonotopeError(f"No {kind} was found. Connect one, or check the system's sound settings.")
    audio_format = QAudioFormat()
    audio_format.setSampleRate(device.preferredFormat().sampleRate())
    audio_format.setChannelCount(channels)
    audio_format.setSampleFormat(QAudioFormat.SampleFormat.Int16)
    return device, audio_format
