"""What to look for, and how. Nothing here loads numerical code."""

import math
from dataclasses import dataclass

from workbench.core.errors import PhonotopeError
from workbench.core.wording import in_prose

SCORES = {"learned": "Chance of voicing", "lifetime": "Longest loop", "sw1pers": "SW1PerS"}
FRAME_VALUES = {"pooled": "Pooled frames", "sum": "Pixel sum"}
MOVEMENT_WINDOW_S = 8.0


@dataclass(frozen=True)
class Preset:
    title: str
    label: str
    """Of the periodic intervals."""
    thresholds: dict[str, float]
    """For each score that suits it, the default first."""
    shortest_s: float
    """Shorter gaps are bridged, and then shorter stretches dropped."""
    caveat: str


PRESETS = {
    "voicing": Preset(
        "Voicing",
        "voiced",
        {"learned": 0.5, "lifetime": 0.05, "sw1pers": 0.15},
        0.015,
        "This measures the sound, whatever its labels say.",
    ),
    "wheezes": Preset(
        "Wheezes",
        "wheeze",
        {"lifetime": 0.25, "sw1pers": 0.65},
        0.1,
        "This is a research measure, not a diagnosis.",
    ),
    "movement": Preset(
        "Movement",
        "periodic",
        {"lifetime": 0.3, "sw1pers": 0.45},
        0.5,
        "A movement is found once it has repeated about three times.",
    ),
}


@dataclass(frozen=True)
class TrackSettings:
    """Make them with `track_settings`."""

    preset: str
    score: str
    threshold: float
    frames: str
    window_s: float
    rate_hz: float | None
    """Of the rows of a table, if it has no column of times."""

    @property
    def kind(self) -> Preset:
        return PRESETS[self.preset]


def track_settings(
    preset: str = "voicing",
    score: str | None = None,
    threshold: float | None = None,
    *,
    frames: str = "pooled",
    window_s: float = MOVEMENT_WINDOW_S,
    rate_hz: float | None = None,
) -> TrackSettings:
    """Check the user's choices, and fill in the preset's own. The last three are for movement."""
    _require_one_of("The preset", preset, list(PRESETS))
    thresholds = PRESETS[preset].thresholds
    score = score or next(iter(thresholds))
    _require_one_of(f"The score for {preset}", score, list(thresholds))
    _require_one_of("The way to read frames", frames, list(FRAME_VALUES))
    threshold = thresholds[score] if threshold is None else threshold
    if not 0 < threshold <= 1:
        raise PhonotopeError(f"The threshold must lie above 0 and be at most 1, not {threshold:g}.")
    for name, value in (("window", window_s), ("rate", rate_hz)):
        if value is not None and not 0 < value < math.inf:
            raise PhonotopeError(f"The {name} must be a number above 0, not {value:g}.")
    return TrackSettings(preset, score, threshold, frames, window_s, rate_hz)


def _require_one_of(what: str, value: str, choices: list[str]) -> None:
    if value not in choices:
        raise PhonotopeError(f"{what} must be {in_prose(choices, 'or')}, not '{value}'.")
