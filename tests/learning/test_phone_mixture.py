import numpy as np
import pytest
from scipy.special import log_softmax

from workbench.learning.classifier import Classifier
from workbench.learning.fitting import fit
from workbench.learning.phone_mixture import explained_share, fit_mixture

PHONES = 6


def heard(rows, seed=0):
    """True phones, and a network's log-probabilities that are mostly right."""
    random = np.random.default_rng(seed)
    truth = random.integers(PHONES, size=rows)
    return truth, log_softmax(3 * (3 * np.eye(PHONES)[truth] + random.normal(size=(rows, PHONES))), axis=1)


def test_each_phone_goes_to_its_class():
    truth, log_phones = heard(2000)
    weights = fit_mixture(np.exp(log_phones), truth % 2, 2)
    assert (weights / weights.sum(axis=1, keepdims=True)).round(1).tolist() == [[1, 0], [0, 1]] * 3


@pytest.mark.parametrize("rows", [12, 60, 2000])
def test_it_falls_silent_on_a_contrast_that_is_not_of_phones(rows):
    _, log_phones = heard(rows)
    assert explained_share(np.exp(log_phones), np.arange(rows) % 2) < 0.05


@pytest.mark.parametrize("is_of_phones", [True, False])
def test_the_saved_blend_learns_either_kind_of_contrast(is_of_phones):
    def tokens(seed):
        truth, log_phones = heard(400, seed)
        others = np.random.default_rng(seed + 9).normal(size=(400, 3))
        # Class 1 is absent, as a class may be from a fold.
        classes = 2 * (truth % 2 if is_of_phones else others[:, 0] > 0)
        return np.hstack([others, log_phones]).astype(np.float32), classes

    features, classes = tokens(0)
    classifier = Classifier(fit("default", features, classes, np.arange(400), range(3, 9)).graph)
    features, classes = tokens(1)
    assert np.mean(classifier.predict(features) == classes) > 0.92
    assert classifier.probabilities(features, 3).sum(axis=1) == pytest.approx(1, abs=1e-5)
