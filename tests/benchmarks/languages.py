"""Scores `builtin:voicing` on the plain consonants of other languages, beside Praat's voicing.

python -m tests.benchmarks.languages [CORPUS]
"""

import argparse
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import parselmouth

from tests.benchmarks.corpus_runs import LIBRISPEECH, print_header, print_row
from workbench.core.progress import Progress
from workbench.core.wording import percent
from workbench.phonology.tasks import Task
from workbench.workflows.classifiers.evaluating import evaluate
from workbench.workflows.classifiers.model_file import load_model
from workbench.workflows.compute import Compute
from workbench.workflows.tokens.selection import select_some, task_segments

PLAIN = Task(
    "plain consonants",
    {"voiced": "b d ɡ g v z ʒ m n ŋ l j w".split(), "voiceless": "p t k f s ʃ x pʰ tʰ kʰ".split()},  # noqa: SIM905
)


def assess_builtin(corpus, compute):
    model = replace(load_model("builtin:voicing"), task=PLAIN)
    return evaluate(model, task_segments(corpus, PLAIN, Progress()), compute, Progress())


@cache
def _praat_frames(sound):
    pitch = parselmouth.Sound(str(sound)).to_pitch()
    return pitch.xs(), pitch.selected_array["frequency"] > 0


def _praat_says_voiced(token):
    return np.interp(np.linspace(*token.span, 21), *_praat_frames(token.recording.sound)).mean() > 0.5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, nargs="?", default=LIBRISPEECH.parent / "voxangeles")
    corpus = parser.parse_args().corpus
    with Compute() as compute:
        assessment = assess_builtin(corpus, compute)
    selection = select_some(task_segments(corpus, PLAIN, Progress()), PLAIN)
    praat = np.equal(list(map(_praat_says_voiced, selection.tokens)), np.equal(selection.classes, "voiced"))
    scores = assessment.scores
    print_header("Tokens", "Coverage", "Accuracy", "95% interval", "Acoustic baseline", "Praat")
    print_row(
        scores.tokens,
        percent(scores.coverage),
        percent(scores.accuracy),
        " to ".join(map(percent, scores.accuracy_interval)),
        percent(assessment.baseline.accuracy),
        percent(praat.mean()),
    )


if __name__ == "__main__":
    main()
