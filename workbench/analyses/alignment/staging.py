"""An utterance as files that any aligner reads: a 16 kHz mono WAV and a UTF-8 transcript."""

from pathlib import Path

import numpy as np
import soundfile

from workbench.analyses.alignment.results import Utterance
from workbench.analyses.recipes.base import RATE_HZ
from workbench.analyses.speech import Speech, sample_bounds
from workbench.core.errors import naming
from workbench.core.tokens import Span
from workbench.formats.audio import Sound

_SAMPLES_AT_ONCE = 60 * RATE_HZ


def stage(sound: Sound, utterance: Utterance, place: Path) -> Span:
    """Write `place` with both endings, and return the span of the recording that it holds."""
    bounds = sample_bounds([utterance.span or (0, sound.duration_s)])[0]
    first, last = bounds.clip(0, Speech(sound).length).tolist()
    if first < last:
        with naming(place, "written"):
            place.parent.mkdir(parents=True, exist_ok=True)
            place.with_suffix(".lab").write_text(" ".join(utterance.text.split()), "utf_8")
            with soundfile.SoundFile(place.with_suffix(".wav"), "w", RATE_HZ, 1, "PCM_16") as file:
                for start in range(first, last, _SAMPLES_AT_ONCE):
                    file.write(
                        np.clip(Speech(sound).samples(start, min(start + _SAMPLES_AT_ONCE, last)), -1, 1)
                    )
    return first / RATE_HZ, min(last / RATE_HZ, sound.duration_s)
