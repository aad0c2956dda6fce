import os
import subprocess
import sys

import numpy as np
import pytest
import scipy.stats
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import accuracy_score, balanced_accuracy_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from workbench.learning import fitting
from workbench.learning.classifier import UNCLASSIFIED, Classifier
from workbench.learning.fitting import LEARNERS, Learner, fit, training_sample
from workbench.learning.folds import assign_folds
from workbench.learning.scores import Gain, Scores, paired_gain


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("learner", LEARNERS)
@pytest.mark.parametrize("numbers", [[0, 1], [1, 4], [0, 2, 3, 7, 9]])
def test_the_saved_graph_predicts_as_scikit_learn_does(learner, numbers):
    random = np.random.default_rng(0)
    classes = random.choice(numbers, 2100)
    features = (random.normal(size=(2100, 3)) * [1, 100, 0] + classes[:, None]).astype(np.float32)
    known, new = features[:100], features[100:]
    original = make_pipeline(StandardScaler(), fitting._estimator(learner, 100, 3)).fit(known, classes[:100])
    classifier = Classifier(fit(learner, known, classes[:100]))
    assert np.mean(classifier.predict(new) == original.predict(new)) > 0.97
    assert classifier.predict(np.array([[0, np.nan, 0]], np.float32)).tolist() == [UNCLASSIFIED]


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
Classifier(fit("svm", np.eye(2, dtype=np.float32), np.arange(2)))
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "1\n"


def test_every_process_saves_the_same_bytes():
    script = """
import numpy as np
from workbench.learning.fitting import LEARNERS, fit
for learner in LEARNERS:
    for count in (2, 3):
        print(fit(learner, np.eye(count, dtype=np.float32), np.arange(count)))
"""
    environments = (os.environ | {"PYTHONHASHSEED": seed} for seed in "123")
    assert (
        len({subprocess.check_output([sys.executable, "-c", script], env=each) for each in environments}) == 1
    )


def test_a_sample_of_a_large_corpus_keeps_a_rare_class(monkeypatch):
    monkeypatch.setitem(LEARNERS, "svm", Learner("", 10))
    classes = np.eye(1, 1000, 501, dtype=np.int64)[0]
    sample = training_sample(np.arange(1, 1000, 2), classes, "svm")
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
    assert scores.confusion["a"] == {"a": 2, "b": 1, "c": 0}
    assert scores.per_speaker["x"] == {"tokens": 4, "classified": 3, "accuracy": pytest.approx(2 / 3)}
    assert Scores.of(["a"], [None], ["x"]).accuracy is None


def test_with_equal_speakers_the_gain_has_the_interval_of_a_paired_t_test():
    ours, theirs = "aaaa" + "aaab" + "aabb", "abbb" + "aabb" + "aaab"
    gain = paired_gain("a" * 12, ours, theirs, "xxxxyyyyzzzz")
    interval = scipy.stats.ttest_rel([1, 0.75, 0.5], [0.25, 0.5, 0.75]).confidence_interval()
    assert (gain.difference - gain.margin, gain.difference + gain.margin) == pytest.approx(tuple(interval))
    assert paired_gain("aa", ["a", None], "ba", "xx") == Gain(1, None)
