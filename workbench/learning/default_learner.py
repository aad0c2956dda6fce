"""The learner that is used unless another is asked for."""

from typing import Any

DEFAULT_TITLE = "neural network with hidden layers of 256 and 64 units, input dropout and averaged weights"
"""It follows "a" in the methods paragraph of a report."""

_STEPS = 750
_BATCH = 200
_MIN_EPOCHS, _MAX_EPOCHS = 10, 60


def default_estimator(tokens: int, features: int) -> Any:
    """A seeded scikit-learn classifier with probabilities, for this many rows of standardised features."""
    from workbench.learning.averaged_network import AveragedNetwork

    batch = min(_BATCH, max(tokens // 4, 1))
    epochs = min(max(_STEPS * batch // tokens, _MIN_EPOCHS), _MAX_EPOCHS)
    return AveragedNetwork(
        (256, 64), alpha=0.3, batch_size=batch, learning_rate_init=0.002, max_iter=epochs, random_state=0
    )
