"""Which channel of a dialogue belongs to which speaker."""

from collections import defaultdict
from pathlib import Path

import numpy as np

from workbench.core.annotation import Annotation, Item
from workbench.corpus.roles import speaker_and_role
from workbench.formats.audio import Sound
from workbench.phonology.phones import is_pause

_ITEMS_HEARD = 60
_LONGEST_HEARD_S = 1
_CLEAR_LEAD = 4
"""In power, so 6 dB. It is taken against the other speakers, so the microphones' gains do not matter."""


def detect_channels(path: Path, annotation: Annotation) -> dict[str, int]:
    """By where the speakers of `NAME - tier` tiers are loudest. Empty unless each clearly has their own."""
    spoken: defaultdict[str, list[Item]] = defaultdict(list)
    for tier in annotation.tiers:
        if speaker := speaker_and_role(tier.name)[0]:
            spoken[speaker] += (
                item for item in tier.items if item.end > item.start and not is_pause(item.label)
            )
    spoken_by = {speaker: items for speaker, items in spoken.items() if items}
    if len(spoken_by) < 2:
        return {}
    with Sound(path) as sound:
        if sound.channels < len(spoken_by):
            return {}
        powers = np.array([_typical_power(sound, items) for items in spoken_by.values()]) + 1e-12
    relative = powers / np.exp(np.log(powers).mean(axis=0))
    channels, ranked = relative.argmax(axis=1).tolist(), np.sort(relative, axis=1)
    is_clear = len(set(channels)) == len(channels) and (ranked[:, -1] >= _CLEAR_LEAD * ranked[:, -2]).all()
    return dict(zip(spoken_by, channels, strict=True)) if is_clear else {}


def _typical_power(sound: Sound, items: list[Item]) -> list[float]:
    powers = []
    for start, end, _ in items[:: max(len(items) // _ITEMS_HEARD, 1)]:
        first = round(min(max(start, 0), sound.duration_s) * sound.sample_rate)
        length = max(round(min(end - start, _LONGEST_HEARD_S) * sound.sample_rate), 1)
        powers.append(np.square(sound.read_channels(first, first + length)).mean(axis=0))
    return np.median(powers, axis=0).tolist()
