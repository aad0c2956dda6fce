"""A trained model: what it classifies, from which features, and how well."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench import __version__
from workbench.analyses.recipes.base import Recipe
from workbench.analyses.recipes.sets import FeatureSet
from workbench.learning.calibration import Calibration, Probabilities
from workbench.learning.classifier import UNCLASSIFIED, Classifier
from workbench.learning.learners import DEFAULT
from workbench.phonology.tasks import Task
from workbench.workflows.classifiers.assessment import Assessment
from workbench.workflows.review.held_out import HeldOut


def recipes_of(*sets: FeatureSet) -> tuple[Recipe, ...]:
    """What must be measured for all the sets, each recipe once."""
    return tuple(dict.fromkeys(recipe for each in sets for recipe in each.recipes))


def columns_of(features: FeatureSet, measured: tuple[Recipe, ...]) -> list[int]:
    """Where a set's columns lie among those of the measured recipes."""
    owners = [recipe for recipe in measured for _ in recipe.columns]
    return [column for recipe in features.recipes for column, owner in enumerate(owners) if owner == recipe]


def uses_topology(features: FeatureSet) -> bool:
    return any(recipe.is_topological for recipe in features.recipes)


def class_names(numbers: NDArray[np.int64], classes: tuple[str, ...]) -> list[str | None]:
    return [None if number == UNCLASSIFIED else classes[number] for number in numbers.tolist()]


@dataclass(frozen=True)
class Predictor:
    features: FeatureSet
    classifier: Classifier
    class_count: int
    calibration: Calibration | None = None

    @property
    def is_calibrated(self) -> bool:
        """If not, as in a model of format 1, its probabilities must not be shown as confidence."""
        return self.calibration is not None

    def probabilities(self, values: NDArray[np.float32]) -> Probabilities:
        """Shaped (tokens, classes), with NaN where a token is unclassified. The largest is the prediction."""
        raw = self.classifier.probabilities(values, self.class_count)
        return self.calibration.apply(raw) if self.calibration else raw


@dataclass(frozen=True)
class Model:
    task: Task
    classes: tuple[str, ...]
    predictor: Predictor
    baseline: Predictor
    """Trained on the same tokens from ordinary acoustic features, to be scored beside the predictor."""
    validation: Assessment
    training: dict[str, Any]
    """The learner and its tuning, the levels of noise, the tokens per class and the speakers."""
    control: Predictor | None = None
    """The same without topology, where that is neither nothing nor the baseline."""
    written_by: str = __version__
    """The version of Phonotope that trained it."""
    held_out: HeldOut = field(default_factory=HeldOut)
    """What validation said of its own tokens, whose labels the saved classifier may have learned by heart."""

    @property
    def predictors(self) -> dict[str, Predictor]:
        """By their names in a model's file."""
        control = {"control": self.control} if self.control else {}
        return {"classifier": self.predictor, "baseline": self.baseline, **control}

    @property
    def learner(self) -> str:
        """The name to train with again."""
        return self.training.get("learner_name", DEFAULT)
