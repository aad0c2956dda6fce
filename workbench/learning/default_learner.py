"""The learner that is used unless another is asked for."""

from typing import Any

DEFAULT_TITLE = "neural network with one hidden layer of 256 units"
"""It follows "a" in the methods paragraph of a report."""

_STEPS = 1200
_BATCH = 200
_MIN_EPOCHS, _MAX_EPOCHS = 15, 200


def default_estimator(tokens: int, features: int) -> Any:
    """A seeded scikit-learn classifier with probabilities, for this many rows of standardised features."""
    from sklearn.neural_network import MLPClassifier

    batch = min(_BATCH, tokens)
    epochs = min(max(_STEPS * batch // tokens, _MIN_EPOCHS), _MAX_EPOCHS)
    return MLPClassifier((256,), alpha=0.3, batch_size=batch, max_iter=epochs, random_state=0)
