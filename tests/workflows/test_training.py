from dataclasses import replace

import numpy as np
import pytest

from tests.workflows.stand_ins import selection_of
from workbench.analyses.recipes import FEATURE_SETS
from workbench.core.errors import PhonotopeError
from workbench.core.progress import Progress
from workbench.learning import default_learner, folds
from workbench.learning.fitting import fit
from workbench.workflows import training
from workbench.workflows.compute import Compute
from workbench.workflows.evaluating import evaluate
from workbench.workflows.measuring import measure_tokens
from workbench.workflows.selection import open_segments
from workbench.workflows.training import train

ACOUSTIC = FEATURE_SETS["acoustic"]


@pytest.fixture(autouse=True)
def short_fits(monkeypatch):
    monkeypatch.setattr(default_learner, "_MAX_EPOCHS", 30)


def test_each_fold_is_fitted_without_a_whole_speaker(example, compute):
    selection = selection_of(example)
    train(selection, ACOUSTIC, compute, Progress())
    speaker_of = {
        row.tobytes(): token.speaker
        for batch in measure_tokens(selection.tokens, ACOUSTIC.recipes, compute, Progress())
        for token, row in zip(batch.tokens, batch.values, strict=True)
    }
    fitted_on = [arguments[1] for function, arguments in compute.workers.ran if function is fit]
    speakers = set(speaker_of.values())
    unheard = [sorted(speakers - {speaker_of[row.tobytes()] for row in rows}) for rows in fitted_on]
    assert sorted(unheard) == [[], *([speaker] for speaker in sorted(speakers))]


def test_classes_that_only_memory_could_tell_score_at_chance(example, compute):
    selection = selection_of(example)
    shuffled = replace(selection, classes=np.random.default_rng(0).permutation(selection.classes).tolist())
    assert train(shuffled, ACOUSTIC, compute, Progress()).validation.scores.balanced_accuracy < 0.6


def test_a_class_that_only_one_speaker_has_is_never_guessed_for_them(example, compute):
    selection = selection_of(example)
    classes = ["voiced" if token.speaker == "cards" else "voiceless" for token in selection.tokens]
    model = train(replace(selection, classes=classes), ACOUSTIC, compute, Progress())
    assert model.validation.scores.per_speaker["cards"]["accuracy"] == 0


@pytest.mark.parametrize(
    ("corpus", "method", "caveat"),
    [
        ("cards", "not heard its speaker", "count as a speaker"),
        ("cards/cards-5.flac", "Each fifth", "one speaker"),
    ],
)
def test_the_report_says_what_was_held_out(example, compute, corpus, method, caveat):
    validation = train(selection_of(example / corpus), ACOUSTIC, compute, Progress()).validation
    assert method in validation.method
    assert any(caveat in each for each in validation.caveats)


def test_a_fit_that_loses_its_worker_is_tried_once_more(example, compute, monkeypatch):
    failures = [MemoryError()]

    def unreliable(*arguments):
        if failures:
            raise failures.pop()
        return fit(*arguments)

    monkeypatch.setattr(training, "fit", unreliable)
    assert train(selection_of(example), ACOUSTIC, compute, Progress()).validation.scores.coverage == 1
    failures += [MemoryError(), MemoryError()]
    with pytest.raises(PhonotopeError, match="failed twice: the worker ran out of memory"):
        train(selection_of(example), ACOUSTIC, compute, Progress())


def test_accuracy_on_librispeech(shared, monkeypatch):
    monkeypatch.setattr(folds, "MAX_FOLDS", 2)  # Quicker, and the saved classifier is the same.
    folder, scores = shared / "data" / "librispeech", {}
    selection = selection_of(folder / "train", "voicing-topcap")
    unheard = open_segments(folder / "test", None, Progress())
    with Compute(jobs=2) as compute:
        for name in ("topcap", "auto"):
            model = train(selection, FEATURE_SETS[name], compute, Progress())
            scores[name] = evaluate(model, unheard, compute, Progress()).scores
    assert scores["topcap"].tokens == scores["auto"].classified == 1247
    assert scores["topcap"].coverage == pytest.approx(0.55, abs=0.01)
    assert scores["topcap"].accuracy == pytest.approx(0.88, abs=0.005)
    assert scores["auto"].accuracy >= 0.94
