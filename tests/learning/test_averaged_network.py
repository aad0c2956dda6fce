import numpy as np
import pytest
from sklearn.neural_network import MLPClassifier

from workbench.learning.averaged_network import AveragedNetwork


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("class_count", [2, 3, 7])
def test_it_learns_what_scikit_learn_does(class_count):
    """With one batch and no dropout, only the first step and the averaging set the two apart."""
    random = np.random.default_rng(class_count)
    features = random.normal(size=(60, 5)).astype(np.float32)
    classes = 3 * (np.arange(60) % class_count)
    settings = {"alpha": 0.3, "batch_size": 60, "learning_rate_init": 0.01, "random_state": 0}
    theirs = MLPClassifier((8, 4), **settings).partial_fit(features, classes, classes=np.unique(classes))
    del theirs._optimizer
    history = [theirs.partial_fit(features, classes).coefs_[0].copy() for _ in range(20)]

    ours = AveragedNetwork((8, 4), max_iter=20, **settings).fit(features, classes)

    assert ours.coefs_[0] == pytest.approx(np.mean(history[10:], axis=0), abs=1e-4)
    assert abs(history[-1] - history[0]).max() > 0.1
    assert set(ours.predict(features)) <= set(classes)
