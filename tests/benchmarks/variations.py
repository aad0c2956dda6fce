"""How well the three variations are estimated: `python -m tests.benchmarks.variations [CORPUS]`.

Synthetic vowels have known changes. On a corpus's vowels, the estimates are compared with straight lines
through Praat's pitch.
"""

import sys
import time
from contextlib import suppress
from itertools import groupby
from pathlib import Path

import numpy as np
import parselmouth

from tests.acoustics.vowels import RATE_HZ, random_vowels
from workbench.acoustics.variations import estimate_variations
from workbench.analyses.speech import Speech, sample_bounds
from workbench.core.errors import PhonotopeError
from workbench.core.progress import Progress
from workbench.formats.audio import Sound
from workbench.workflows.tokens.choosing import choose_tokens
from workbench.workflows.tokens.task_files import open_task

VOWELS = 200


def on_synthetic_vowels() -> None:
    print("SNR, share estimated, median and 95th percentile of the errors (st, dB, amplitudes), CPU time")
    for snr_db in (40, 20, 10):
        vowels, errors = list(random_vowels(VOWELS, snr_db, seed=1)), []
        started = time.process_time()
        for sound, changes in vowels:
            with suppress(PhonotopeError):
                errors.append(np.abs(estimate_variations(sound, RATE_HZ)[:3] - changes))
        each_ms = 1000 * (time.process_time() - started) / VOWELS
        spread = np.percentile(errors, [50, 95], axis=0).round(3)
        print(f"{snr_db} dB", f"{len(errors) / VOWELS:.1%}", *spread, f"{each_ms:.1f} ms")


def against_praat(corpus: Path) -> None:
    chosen = choose_tokens(corpus, None, open_task("vowel-consonant"), Progress())
    vowels = [token for token, name in zip(chosen.tokens, chosen.classes, strict=True) if name == "vowel"]
    estimated, pairs = 0, []
    for recording, own in groupby(vowels, lambda token: token.recording):
        with Sound(recording.sound) as sound:
            samples = (speech := Speech(sound)).samples(0, speech.length)
        pitch = parselmouth.Sound(samples.astype(float), RATE_HZ).to_pitch(0.005)
        times, track = pitch.xs(), pitch.selected_array["frequency"]
        for token in own:
            with suppress(PhonotopeError):
                found = estimate_variations(samples[slice(*sample_bounds([token.span])[0])], RATE_HZ)
                estimated += 1
                inside = (times > token.start_s) & (times < token.end_s)
                if inside.sum() > 4 and track[inside].all():
                    start, end = np.polyval(np.polyfit(times[inside], track[inside], 1), token.span)
                    change_st = 12 * np.log2(max(end, 1) / max(start, 1))
                    pairs.append((found.frequency_change_st - change_st, found.f0_hz / track[inside].mean()))
    differences, ratios = np.transpose(pairs)
    print(
        f"{estimated / len(vowels):.1%} of {len(vowels)} vowels estimated. On the {len(pairs)} of those that"
        f" Praat voices throughout, f0 is within 10% of Praat's in {np.mean(abs(ratios - 1) < 0.1):.1%}, and"
        f" the changes of frequency differ by {np.median(abs(differences)):.2f} st at the median, and by"
        f" under 1 st in {np.mean(abs(differences) < 1):.1%}."
    )


if __name__ == "__main__":
    on_synthetic_vowels()
    for folder in sys.argv[1:]:
        against_praat(Path(folder))
