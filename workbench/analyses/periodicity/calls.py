"""What a worker is asked to run. The numerical code is loaded there, and not by the sender."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from workbench.analyses.periodicity.settings import TrackSettings
from workbench.formats.audio import Sound


def sound_block(path: Path, channel: int | None, number: int, settings: TrackSettings) -> NDArray[np.float32]:
    from workbench.analyses.periodicity.sounds import track_block

    with Sound(path, channel) as sound:
        return track_block(sound, number, settings)
