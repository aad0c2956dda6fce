"""Speakers of different sizes who say the same vowels, as numbers and as a corpus."""

import numpy as np
import soundfile

from tests.acoustics.vowels import RATE_HZ, vowel
from workbench.core.annotation import Annotation, Item, interval_tier
from workbench.formats.textgrid import Style, textgrid_bytes
from workbench.learning.vowels.code import DURATION, F0, FORMANTS, MEASURES

VOWELS_HZ = {"i": (280, 2250, 2950), "ɛ": (540, 1800, 2500), "ɑ": (720, 1120, 2450), "u": (320, 850, 2250)}
SAID = list(VOWELS_HZ) * 3
STEP_S = 0.25


def table(sizes, scatter=0.03, seed=0):
    """The measures, speakers and vowels of speakers who are `sizes` octaves higher than the first."""
    classes = np.tile(np.arange(len(SAID)) % len(VOWELS_HZ), len(sizes))
    speakers = np.repeat(np.arange(len(sizes)), len(SAID))
    size, vowels = np.array(sizes)[speakers], np.full((len(classes), len(MEASURES)), np.nan)
    vowels[:, FORMANTS[0]] = np.log2(list(VOWELS_HZ.values()))[classes] + size[:, None]
    vowels[:, F0], vowels[:, DURATION] = np.log2(110) + 3 * size, np.log2(150)
    return vowels + np.random.default_rng(seed).normal(0, scatter, vowels.shape), speakers, classes


def middle_s(number):
    return (number + 0.6) * STEP_S


def write_speaker(folder, name, size, labels):
    """Each vowel follows a short pause. Returns the TextGrid."""
    (folder / name).mkdir(parents=True, exist_ok=True)
    parts, random = [], np.random.default_rng(0)
    for said in SAID:
        formants_hz = np.array([*VOWELS_HZ[said], 3500, 4500]) * 2**size * random.uniform(0.98, 1.02, 5)
        parts += [np.zeros(RATE_HZ // 20), 0.1 * vowel(0.2, 110 * 8**size, formants_hz)]
    sound = np.concatenate(parts)
    soundfile.write(folder / name / f"{name}.wav", sound + random.normal(0, 1e-5, len(sound)), RATE_HZ)
    items = [Item(n * STEP_S + 0.05, (n + 1) * STEP_S, label) for n, label in enumerate(labels)]
    end, textgrid = len(SAID) * STEP_S, folder / name / f"{name}.TextGrid"
    textgrid.write_bytes(
        textgrid_bytes(Annotation(0, end, (interval_tier("phones", 0, end, items),)), Style())
    )
    return textgrid


def write_corpus(folder, anns_labels=SAID, bos_labels=SAID):
    return write_speaker(folder, "ann", 0.2, anns_labels), write_speaker(folder, "bo", 0, bos_labels)
