import os
import subprocess
import sys

import numpy as np
import pytest
import scipy.stats
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import accuracy_score, balanced_accuracy_score

from workbench.learning.fitting import sample_keeping_classes
from workbench.learning.folds import assign_folds
from workbench.learning.scores import Gain, Scores, paired_gain


def test_telemetry_is_off_before_onnx_runtime_loads():
    script = """
import os, sys
import numpy as np
os.environ.pop("ORT_DISABLE_TELEMETRY", None)
def watch(event, details):
    if event == "import" and details[0] == "onnxruntime":
        print(os.environ.get("ORT_DISABLE_TELEMETRY"), flush=True)
        os._exit(0)
sys.addaudithook(watch)
from workbench.learning.classifier import Classifier
from workbench.learning.fitting import fit
Classifier(fit("svm", np.eye(2, dtype=np.float32), np.arange(2), np.arange(2)).graph)
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "1\n"


def test_every_process_saves_the_same_bytes():
    script = """
import numpy as np
from workbench.learning.fitting import LEARNERS, fit
features = np.random.default_rng(0).random((12, 2), np.float32)
for learner in LEARNERS:
    for count in (2, 3):
        print(fit(learner, features, np.arange(12) % count, np.zeros(12, int)))
"""
    environments = (os.environ | {"PYTHONHASHSEED": seed} for seed in "12")
    assert (
        len({subprocess.check_output([sys.executable, "-c", script], env=each) for each in environments}) == 1
    )


def test_a_sample_of_a_large_corpus_keeps_a_rare_class():
    classes = np.eye(1, 1000, 501, dtype=np.int64)[0]
    sample = sample_keeping_classes(np.arange(1, 1000, 2), classes, 10)
    assert 501 in sample
    assert len(sample) <= 12
    assert (sample % 2 == 1).all()


@given(st.lists(st.sampled_from("abcdefghi"), min_size=1))
def test_no_group_is_in_two_folds_and_no_fold_is_empty(groups):
    folds = assign_folds(groups).tolist()
    assert len(set(zip(groups, folds, strict=True))) == len(set(groups))
    assert set(folds) == set(range(min(5, len(set(groups)))))


def test_scores_are_over_the_classified_tokens():
    truth, predictions = list("aaaabbc"), [*"aab", None, *"bba"]
    scores = Scores.of(truth, predictions, "xxxxyyy")
    classified = list("aaabbc"), list("aabbba")
    assert (scores.tokens, scores.classified) == (7, 6)
    assert scores.accuracy == pytest.approx(accuracy_score(*classified))
    assert scores.balanced_accuracy == pytest.approx(balanced_accuracy_score(*classified))
    assert scores.majority == 0.5
    assert scores.confusion["a"] == {"a": 2, "b": 1, "c": 0}
    assert scores.per_speaker["x"] == {"tokens": 4, "classified": 3, "accuracy": pytest.approx(2 / 3)}
    assert Scores.of(["a"], [None], ["x"]).accuracy is None


def test_with_equal_speakers_the_gain_has_the_interval_of_a_paired_t_test():
    ours, theirs = "aaaa" + "aaab" + "aabb", "abbb" + "aabb" + "aaab"
    gain = paired_gain("a" * 12, ours, theirs, "xxxxyyyyzzzz")
    interval = scipy.stats.ttest_rel([1, 0.75, 0.5], [0.25, 0.5, 0.75]).confidence_interval()
    assert (gain.difference - gain.margin, gain.difference + gain.margin) == pytest.approx(tuple(interval))
    assert paired_gain("aa", ["a", None], "ba", "xx") == Gain(1, None)


@pytest.mark.parametrize("lead", [0, 2])
def test_two_speakers_who_happen_to_agree_give_no_narrow_interval(lead):
    gain = paired_gain("a" * 64, "a" * 64, ("b" * lead + "a" * (32 - lead)) * 2, "x" * 32 + "y" * 32)
    assert gain.margin > gain.difference == lead / 32


@pytest.mark.parametrize("speakers", [6, 40])
def test_intervals_cover_the_true_accuracy_when_speakers_differ(speakers):
    random, names, covered = np.random.default_rng(0), np.repeat(np.arange(speakers), 30).tolist(), []
    for _ in range(200):
        truth = random.choice(["a", "b"], len(names), p=[0.8, 0.2])
        right = random.random(len(names)) < random.beta(8, 2, speakers)[names]
        scores = Scores.of(truth.tolist(), np.where(right, truth, "c").tolist(), names)
        covered.append(
            [low < 0.8 < high for low, high in (scores.accuracy_interval, scores.balanced_interval)]
        )
    assert np.mean(covered, axis=0) == pytest.approx([0.955, 0.955], abs=0.04)


@given(
    st.lists(
        st.tuples(st.sampled_from("ab"), st.sampled_from(["a", "b", None]), st.sampled_from("xyz")),
        min_size=1,
    )
)
def test_an_interval_holds_its_figure_and_never_claims_certainty(tokens):
    scores = Scores.of(*zip(*tokens, strict=True))
    figures = {scores.accuracy_interval: scores.accuracy, scores.balanced_interval: scores.balanced_accuracy}
    if len({speaker for _, guess, speaker in tokens if guess}) < 2:
        assert list(figures) == [None]
    else:
        for (low, high), figure in figures.items():
            assert 0 <= low <= figure <= high <= 1
            assert low < high
