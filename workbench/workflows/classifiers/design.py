"""Choosing a learner together with what it takes in."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple, Self

from workbench.analyses.recipes.acoustic import DurationRecipe
from workbench.analyses.recipes.pictures import (
    CepstrogramRecipe,
    LifetimeRecipe,
    PictureRecipe,
    SpectrogramRecipe,
    StftRecipe,
    ZeroRecipe,
)
from workbench.analyses.recipes.sets import FeatureSet, feature_set
from workbench.core.deep import require_deep
from workbench.core.errors import PhonotopeError
from workbench.core.parameters import Declaration, Value
from workbench.learning.learners import DEFAULT, check_learner
from workbench.learning.networks.catalogue import AS_PUBLISHED, NETWORKS
from workbench.learning.networks.design import Layout, NetworkDesign
from workbench.learning.networks.rounds import PURPOSE

TRAINING = "training"
"""It begins the full name of a network's parameter, as a recipe's family does."""

_INPUTS = {
    "spectrogram": (SpectrogramRecipe(), DurationRecipe()),
    "stft": (StftRecipe(),),
    "cepstrogram": (CepstrogramRecipe(),),
    "cepstrogram and lifetime": (CepstrogramRecipe(), LifetimeRecipe()),
}


class Design(NamedTuple):
    """All that decides what a fit does with its tokens."""

    features: FeatureSet
    learner: str = DEFAULT
    network: NetworkDesign | None = None

    @classmethod
    def named(cls, learner: str, set_name: str | None = None, *, published: bool = False) -> Self:
        """A learner at its defaults. `published` asks for the architecture and the input of Yu et al."""
        check_learner(learner)
        offer = NETWORKS.get(learner)
        if published and not (offer and offer.has_published_form):
            names = ", ".join(name for name, each in NETWORKS.items() if each.has_published_form)
            raise PhonotopeError(f"The published architecture is for the learners {names}.")
        if not offer:
            return cls(feature_set(set_name or "auto"), learner)
        if offer.takes and set_name:
            raise PhonotopeError(f"The learner '{learner}' measures its own features, so it takes no set.")
        takes = "stft" if published else offer.takes
        settings: dict[str, Any] = offer.settings | (AS_PUBLISHED if published else {})
        features = FeatureSet(takes, _INPUTS[takes]) if takes else feature_set(set_name or "auto")
        return cls(features, learner, NetworkDesign(**settings))

    @property
    def declared(self) -> dict[str, Declaration]:
        """The parameters of the features and of the network, by their full names."""
        names = NETWORKS[self.learner].adjustable if self.network else ()
        return self.features.declared | {
            f"{TRAINING}.{name}": NetworkDesign.declared()[name] for name in names
        }

    def with_parameters(self, changes: Mapping[str, Value]) -> Self:
        """Set parameters by their full names, such as `{"training.epochs": 10}`."""
        if not self.network:
            return self._replace(features=self.features.with_parameters(changes))
        for name in changes.keys() - self.declared:
            known = ", ".join(self.declared)
            raise PhonotopeError(f"The learner '{self.learner}' has no parameter '{name}'. It has {known}.")
        of_features = {name: value for name, value in changes.items() if name in self.features.declared}
        own: dict[str, Any] = {name.partition(".")[2]: changes[name] for name in changes.keys() - of_features}
        return self._replace(
            features=self.features.with_parameters(of_features), network=replace(self.network, **own)
        )

    @property
    def layout(self) -> Layout:
        """Of the picture with which the features begin, if they do."""
        first = self.features.recipes[0]
        return Layout(*first.shape) if isinstance(first, PictureRecipe) else Layout(0, 0)

    @property
    def control(self) -> Self | None:
        """The same without topology, unless that leaves nothing but duration. TopNN gets a zero instead."""
        recipes = (ZeroRecipe() if each == LifetimeRecipe() else each for each in self.features.recipes)
        rest = tuple(filter(None, (recipe.without_topology for recipe in recipes)))
        if rest == self.features.recipes or all(isinstance(recipe, DurationRecipe) for recipe in rest):
            return None
        return self._replace(features=FeatureSet(f"{self.features.name} without topology", rest))

    def checked(self) -> Self:
        """Refuse what cannot be trained, before anything is measured. A network may leave out its design."""
        check_learner(self.learner)
        if self.learner not in NETWORKS:
            return self._replace(network=None)
        require_deep(PURPOSE)
        if bool(NETWORKS[self.learner].takes) != bool(self.layout.size):
            raise PhonotopeError(f"The learner '{self.learner}' cannot take the set '{self.features.name}'.")
        return self._replace(network=self.network or self.named(self.learner).network)
