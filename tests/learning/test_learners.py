"""What every learner must do."""

import numpy as np
import pytest

from workbench.learning.calibration import Calibration
from workbench.learning.classifier import UNCLASSIFIED, Classifier, most_probable
from workbench.learning.fitting import fit, fitted_pipeline
from workbench.learning.learners import FAMILIES, LEARNERS

pytestmark = pytest.mark.filterwarnings("ignore")
every_learner = pytest.mark.parametrize("learner", LEARNERS)


def tokens(numbers, count, width=3):
    """Classes that overlap, in columns of very different scales and one that never varies."""
    random = np.random.default_rng(0)
    places = random.integers(len(numbers), size=count)
    features = (random.normal(size=(count, width)) + 2 * places[:, None] / width**0.25) * np.resize(
        [1, 100], width
    )
    features[:, -1] = 7
    return features.astype(np.float32), np.array(numbers)[places], np.arange(count) % 2


@every_learner
@pytest.mark.parametrize(("numbers", "width"), [([1, 4], 3), ([0, 2, 3, 5], 70)])
def test_the_graph_predicts_as_scikit_learn_does_with_honest_confidence(learner, numbers, width):
    features, classes, groups = tokens(numbers, 1120, width)
    (known, new), truth = np.split(features, [120]), classes[120:]
    graph, setting = fit(learner, known, classes[:120], groups[:120])
    classifier = Classifier(graph)
    original = fitted_pipeline(LEARNERS[learner], setting, known, classes[:120])
    predictions, raw = classifier.predict(new), classifier.probabilities(new, 6)
    if learner != "blend":  # It builds its own graph.
        assert np.mean(predictions == original.predict(new)) > 0.99
    assert np.mean(predictions == truth) > 1.5 / len(numbers)
    assert raw[:, numbers].sum(axis=1) == pytest.approx(1, abs=1e-4)
    # The exporter doubles the log odds of a discriminant of two classes, which calibration undoes.
    if hasattr(original, "predict_proba") and (learner, len(numbers)) != ("discriminant", 2):
        assert np.abs(raw[:, numbers] - original.predict_proba(new)).mean() < 1e-3

    calibrated = Calibration.fit(raw[:500], truth[:500]).apply(raw[500:])
    assert most_probable(calibrated).tolist() == predictions[500:].tolist()
    assert calibrated.max(axis=1).mean() == pytest.approx(np.mean(predictions[500:] == truth[500:]), abs=0.08)


@every_learner
def test_a_handful_of_tokens_is_enough_and_a_gap_is_left_unclassified(learner):
    features, classes = np.float32([[0, 1], [0.2, 1.1], [5, 0], [5.1, 0.3]]), np.array([0, 0, 1, 1])
    classifier = Classifier(fit(learner, features, classes, np.arange(4)).graph)
    asked = np.float32([[0, np.nan], [0, 1], [np.inf, 0]])
    assert (classifier.predict(asked) == UNCLASSIFIED).tolist() == [True, False, True]
    assert np.isnan(classifier.probabilities(asked, 2)).all(axis=1).tolist() == [True, False, True]


def test_tuning_holds_out_whole_speakers():
    """Each speaker has a place and a class of their own, so near neighbours pay only if speakers leak."""
    random = np.random.default_rng(1)
    groups = np.repeat(np.arange(90), 7)
    places = random.uniform(-1, 1, (90, 1))
    classes = ((places[:, 0] > 0) ^ (random.random(90) < 0.25)).astype(int)[groups]
    features = places[groups].astype(np.float32)
    assert fit("knn", features, classes, np.arange(len(groups))).setting == 5
    assert fit("knn", features, classes, groups).setting == 45
    assert len(FAMILIES) == 9
