"""The models that are looked into, and the networks in them."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from workbench.analyses.inside.kinds import Filters
from workbench.analyses.recipes.base import Recipe
from workbench.analyses.recipes.network import FOLDER, NetworkRecipe
from workbench.analyses.recipes.sets import FeatureSet
from workbench.core.errors import FileError, PhonotopeError
from workbench.core.resources import resource
from workbench.core.wording import counted
from workbench.learning.convolutions import convolution_weights
from workbench.learning.networks.record import NetworkRecord
from workbench.phonology.tasks import Task
from workbench.workflows.classifiers.model import Model
from workbench.workflows.classifiers.model_file import load_model

MAX_TRAININGS = 200


@dataclass(frozen=True, eq=False)
class Training:
    name: str
    layers: Sequence[NDArray[np.float32]]
    """Each is (epochs, outputs, inputs, bands, frames), from before training up to the saved weights."""
    graph: bytes = b""
    recipes: tuple[Recipe, ...] = ()
    """What the graph takes. A member of the phone network has none, as it takes the sound itself."""

    @property
    def epochs(self) -> int:
        """0 if only the saved weights are known."""
        return len(self.layers[0]) - 1

    @property
    def picture(self) -> Recipe | None:
        return next(iter(self.recipes), None)

    @property
    def sizes(self) -> list[tuple[int, ...]]:
        return [layer.shape[-2:] for layer in self.layers]

    def weights(self, layer: int, epoch: int) -> NDArray[np.float32]:
        """`layer` counts from 1. Beyond the last epoch, the weights stay as they were saved."""
        if layer > len(self.layers):
            raise PhonotopeError(f"{self.name} has only {counted(len(self.layers), 'layer')} of filters.")
        return self.layers[layer - 1][min(epoch, self.epochs)]


@dataclass(frozen=True, eq=False)
class Specimen:
    """One model, or several whose filters are pooled. The task and the features are those of the first."""

    name: str
    task: Task
    features: FeatureSet
    trainings: tuple[Training, ...]

    @classmethod
    def of(cls, model: Model, name: str) -> Self:
        return cls(name, model.task, model.predictor.features, _trainings(model, name))

    @property
    def epochs(self) -> int:
        return max((each.epochs for each in self.trainings), default=0)

    @property
    def description(self) -> str:
        if not self.trainings:
            return f"{self.name}: no filters."
        first, count = self.trainings[0], counted(len(self.trainings), "training")
        if not first.recipes:
            return f"{self.name} hears through the phone network that comes with Phonotope: {count} of it."
        return f"{self.name}: {count} of a network with {counted(len(first.layers), 'layer')} of filters."

    def with_filters(self) -> tuple[Training, ...]:
        if not self.trainings:
            raise PhonotopeError(
                f"{self.name} has no filters. Train a spectrogram network, or a model of the set 'auto'."
            )
        return self.trainings

    def filters(self, layer: int, epoch: int, only_learned: bool = False) -> Filters:
        """Every slice of a layer, from one input to one output, in all trainings."""
        trainings = self.with_filters()
        if only_learned and not all(each.epochs for each in trainings):
            raise PhonotopeError("This network has no record of its weights before training.")
        weights = [
            each.weights(layer, epoch) - (each.weights(layer, 0) if only_learned else 0) for each in trainings
        ]
        return np.concatenate([each.reshape(-1, *each.shape[2:]) for each in weights])

    def pooled_with(self, names: Sequence[str | Path]) -> "Specimen":
        """A training that is there already is not counted again, as it would seem the densest."""
        trainings = {each.graph: each for each in self.trainings}
        for name in names:
            sizes, others = self.with_filters()[0].sizes, open_specimen([name]).trainings
            if not others or others[0].sizes != sizes:
                cause = "its layers of filters differ in number or size" if others else "it has no filters"
                raise FileError(Path(name), f"cannot be pooled with {self.name}, as {cause}")
            trainings = trainings | {each.graph: each for each in others if each.graph not in trainings}
            if len(trainings) > MAX_TRAININGS:
                raise PhonotopeError(f"At most {MAX_TRAININGS} trainings can be pooled.")
        return Specimen(self.name, self.task, self.features, tuple(trainings.values()))


def open_specimen(names: Sequence[str | Path]) -> Specimen:
    first, *others = names
    model = load_model(first)
    try:
        specimen = Specimen.of(model, Path(first).stem)
    except PhonotopeError as error:
        raise FileError(Path(first), str(error)) from error
    return specimen.pooled_with(others)


def recorded_training(name: str, record: NetworkRecord, graph: bytes, features: FeatureSet) -> Training:
    layers = [layer[: record.kept + 1] for layer in record.snapshots]
    if not all(layer.ndim == 5 and layer.size and np.isfinite(layer).all() for layer in layers):
        raise PhonotopeError("The model's record of its training is damaged.")
    return Training(name, layers, graph, features.recipes)


def _trainings(model: Model, name: str) -> tuple[Training, ...]:
    classifier, features = model.predictor.classifier, model.predictor.features
    if (record := NetworkRecord.of(classifier)) and record.snapshots:
        return (recorded_training(name, record, classifier.graph, features),)
    networks = (recipe for recipe in features.recipes if isinstance(recipe, NetworkRecipe))
    return tuple(_member(number) for recipe in networks for number in recipe.members)


def _member(number: int) -> Training:
    graph = resource(f"{FOLDER}/{number}.onnx").read_bytes()
    layers = [weights.swapaxes(2, 3)[None] for weights in convolution_weights(graph)]
    return Training(f"Phone network {number + 1}", layers, graph)
