"""The kinds of classifier. Only fitting needs scikit-learn, so naming them does not load it."""

from collections.abc import Callable
from importlib import import_module
from typing import Any, NamedTuple

from workbench.core.errors import PhonotopeError
from workbench.learning.default_learner import DEFAULT_TITLE, default_estimator
from workbench.learning.networks.catalogue import NETWORKS, NetworkLearner

DEFAULT = "default"
PUBLISHED = "published"
BLEND = "blend"

_COMPONENTS = 64
_MAX_COVARIANCE_SIDE = 3000


class Shape(NamedTuple):
    """Of what is about to be fitted."""

    rows: int
    columns: int


class Learner(NamedTuple):
    title: str
    description: str
    """It follows "a" in a sentence."""
    max_rows: int
    """More are sampled down to this many, which bounds the time of a fit."""
    steps: Callable[[Any, Shape], list[Any]]
    """What follows standardising, for one of the `settings`."""
    tuned: str = ""
    settings: tuple[float, ...] = (0,)
    """The first is kept if there are too few speakers to tune by, and wins a tie."""
    max_classes: int | None = None


def _make(name: str, **parameters: object) -> Any:
    module, _, kind = name.partition(".")
    return getattr(import_module(f"sklearn.{module}"), kind)(**parameters)


def _compressed(shape: Shape, estimator: Any) -> list[Any]:
    """Distances in many dimensions are slow to find, and say little."""
    if min(shape) <= _COMPONENTS:
        return [estimator]
    return [_make("decomposition.PCA", n_components=_COMPONENTS, random_state=0), estimator]


def _tree(leaf: int, _: Shape) -> list[Any]:
    return [_make("tree.DecisionTreeClassifier", min_samples_leaf=leaf, max_depth=12, random_state=0)]


def _discriminant(shrinkage: float, shape: Shape) -> list[Any]:
    estimator = _make("discriminant_analysis.LinearDiscriminantAnalysis", solver="lsqr", shrinkage=shrinkage)
    return _compressed(shape, estimator) if shape.columns > _MAX_COVARIANCE_SIDE else [estimator]


def _logistic(cost: float, _: Shape) -> list[Any]:
    return [_make("linear_model.LogisticRegression", C=cost)]


def _bayes(smoothing: float, _: Shape) -> list[Any]:
    return [_make("naive_bayes.GaussianNB", var_smoothing=smoothing)]


def _svm(cost: float, shape: Shape) -> list[Any]:
    return _compressed(shape, _make("svm.SVC", C=cost))


def _neighbours(count: int, shape: Shape) -> list[Any]:
    return _compressed(shape, _make("neighbors.KNeighborsClassifier", n_neighbors=min(count, shape.rows)))


def _linear(penalty: float, _: Shape) -> list[Any]:
    return [_make("linear_model.SGDClassifier", alpha=penalty, max_iter=30, random_state=0)]


def _ensemble(leaf: int, _: Shape) -> list[Any]:
    limits = {"min_samples_leaf": leaf, "max_leaf_nodes": 256}
    return [_make("ensemble.RandomForestClassifier", n_estimators=60, random_state=0, **limits)]


def _neural(penalty: float, shape: Shape) -> list[Any]:
    epochs = min(max(60_000 // shape.rows, 10), 200)
    sizes = {"hidden_layer_sizes": (64,), "batch_size": min(shape.rows, 100), "max_iter": epochs}
    return [_make("neural_network.MLPClassifier", alpha=penalty, random_state=0, **sizes)]


_OF_COMPONENTS = f"on at most {_COMPONENTS} principal components"

FAMILIES = {
    "tree": Learner(
        "Decision tree", "decision tree of depth 12 at most", 6000, _tree, "smallest leaf", (5, 1, 25)
    ),
    "discriminant": Learner(
        "Linear discriminant", "linear discriminant", 30_000, _discriminant, "shrinkage", (0.1, 0.01, 0.5)
    ),
    "logistic": Learner("Logistic regression", "logistic regression", 20_000, _logistic, "C", (0.1, 0.01, 1)),
    "bayes": Learner(
        "Naive Bayes", "Gaussian naive Bayes classifier", 30_000, _bayes, "variance smoothing", (0.001, 0.1)
    ),
    "svm": Learner(
        "Support vector machine", f"radial-basis support vector machine {_OF_COMPONENTS}",
        10_000, _svm, "C", (1, 0.3, 5), max_classes=60,
    ),
    "knn": Learner(
        "Nearest neighbours", f"k-nearest-neighbours classifier {_OF_COMPONENTS}",
        5000, _neighbours, "k", (15, 5, 45),
    ),
    "linear": Learner(
        "Linear machine", "linear support vector machine, fitted by stochastic gradient descent",
        20_000, _linear, "penalty", (0.01, 0.001, 0.1),
    ),
    "ensemble": Learner(
        "Random forest", "random forest of 60 trees", 10_000, _ensemble, "smallest leaf", (1, 8),
        max_classes=60,
    ),
    "neural": Learner(
        "Small neural network", "neural network with one hidden layer of 64 units",
        20_000, _neural, "penalty", (1, 0.01),
    ),
}  # fmt: skip
"""The nine families that the TopCap paper compares."""

LEARNERS = {
    DEFAULT: Learner("Standard network", DEFAULT_TITLE, 50_000, lambda _, shape: [default_estimator(*shape)]),
    PUBLISHED: Learner(
        "SVM as published",
        "radial-basis support vector machine with scikit-learn's default settings",
        20_000,
        lambda *_: [_make("svm.SVC")],
    ),
    BLEND: Learner(
        "Blended ridge regressions",
        "blend of ridge regressions, one for each kind of feature and penalty, weighted by their answers for"
        " held-out training speakers, under a logistic regression",
        2500,
        lambda *_: [],  # It needs the groups and the blocks, so `fit` makes it.
    ),
    **FAMILIES,
}


def check_learner(name: str) -> None:
    if name not in LEARNERS and name not in NETWORKS:
        names = ", ".join([DEFAULT, *FAMILIES, *NETWORKS])
        raise PhonotopeError(f"There is no learner '{name}'. Choose from {names}.")


def learner_named(name: str) -> Learner | NetworkLearner:
    return NETWORKS.get(name) or LEARNERS[name]
