"""The colours of the light and the dark theme."""

from dataclasses import dataclass

from PySide6.QtGui import QColor, QGuiApplication


@dataclass(frozen=True)
class Colours:
    window: str
    base: str
    button: str
    text: str
    faint_text: str
    line: str
    accent: str
    on_accent: str
    waveform: str
    selection: str
    chosen_item: str
    cursor: str
    warning: str
    warning_text: str
    loops: str
    pieces: str
    intensity: str


LIGHT = Colours(
    window="#f1f3f5", base="#ffffff", button="#f9fafb", text="#1c232b", faint_text="#5f6a76", line="#cdd3da",
    accent="#1f66c1", on_accent="#ffffff", waveform="#27384a", selection="#2e1f66c1", chosen_item="#ffe9a8",
    cursor="#d1342b", warning="#fff1cc", warning_text="#8a4b00", loops="#d55e00", pieces="#0072b2",
    intensity="#087f3b",
)  # fmt: skip
DARK = Colours(
    window="#242a31", base="#191d22", button="#313942", text="#e4e8ed", faint_text="#9aa5b1", line="#414b56",
    accent="#62a4f5", on_accent="#0e1620", waveform="#b9cde2", selection="#3862a4f5", chosen_item="#5c4b17",
    cursor="#ff6f61", warning="#4a3a12", warning_text="#ffc76b", loops="#ff9d4d", pieces="#56b4e9",
    intensity="#4fd186",
)  # fmt: skip


def colours() -> Colours:
    return DARK if QGuiApplication.palette().base().color() == QColor(DARK.base) else LIGHT
