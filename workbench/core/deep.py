"""The extra `deep`, which holds PyTorch. The standard installation lacks it."""

from importlib.util import find_spec

from workbench.core.errors import PhonotopeError


def deep_obstacle(purpose: str, module: str = "torch") -> str:
    """How to get what `purpose` needs, such as "Training a network". Empty if it is installed."""
    if find_spec(module):
        return ""
    return (
        f"{purpose} needs PyTorch, which this installation lacks. Install the full edition of Phonotope,"
        ' or run pip install ".[deep]" in a clone of its source.'
    )


def require_deep(purpose: str, module: str = "torch") -> None:
    if obstacle := deep_obstacle(purpose, module):
        raise PhonotopeError(obstacle)
