import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import softmax
from sklearn.metrics import roc_auc_score

from workbench.learning.calibration import Calibration, calibrated_out_of_fold
from workbench.learning.curves import Roc, calibration_error, reliability


def overconfident(classes, tokens=4000):
    random = np.random.default_rng(0)
    logits = random.normal(size=(tokens, classes))
    truth = (logits + random.gumbel(size=logits.shape)).argmax(axis=1)
    return softmax(3 * logits, axis=1).astype(np.float32), truth


@pytest.mark.parametrize("classes", [2, 5])
def test_calibration_undoes_overconfidence(classes):
    raw, truth = overconfident(classes)
    calibrated = calibrated_out_of_fold(raw, truth, np.arange(len(truth)) % 4)
    assert Calibration.fit(raw, truth).temperature == pytest.approx(3, rel=0.15)
    assert calibration_error(reliability(raw, truth)) > 0.1
    assert calibration_error(reliability(calibrated, truth)) < 0.03


def test_a_fold_is_calibrated_without_its_own_labels():
    raw, truth = overconfident(2, 300)
    folds = np.arange(300) % 3
    before, after = (calibrated_out_of_fold(raw, each, folds) for each in (truth, truth ^ (folds == 0)))
    assert np.array_equal(before[folds == 0], after[folds == 0])
    assert not np.array_equal(before[folds == 1], after[folds == 1])


def test_a_few_right_answers_prove_no_certainty():
    raw = np.float32([[1, 0], [0, 1]] * 4 + [[np.nan] * 2])
    calibrated = Calibration.fit(raw, np.arange(9) % 2).apply(raw)
    assert calibrated[0, 0] == pytest.approx(0.9, abs=0.01)
    assert np.isnan(calibrated[-1]).all()


@given(st.lists(st.tuples(st.integers(0, 8), st.integers(0, 1)), min_size=1))
def test_the_roc_area_is_that_of_scikit_learn_even_with_ties(tokens):
    eighths, truth = np.array(tokens).T
    roc = Roc.of(np.float32([1 - eighths / 8, eighths / 8]).T, truth)
    if len(set(truth)) == 1:
        assert roc is None
    else:
        assert roc.area == pytest.approx(roc_auc_score(truth, eighths), abs=1e-5)
        assert list(roc.hits) == sorted(roc.hits)


def test_many_classes_are_each_taken_against_the_rest():
    raw, truth = overconfident(5)
    assert Roc.of(raw, truth).area == pytest.approx(roc_auc_score(truth, raw, multi_class="ovr"), abs=1e-4)
