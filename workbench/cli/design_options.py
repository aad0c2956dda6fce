"""The options that choose features and a learner. Their help lists every set, which takes time to load."""

from collections.abc import Mapping
from typing import Annotated

from typer import Option

from workbench.analyses.recipes.sets import ALL_SETS, FeatureSet, feature_set
from workbench.core.errors import PhonotopeError
from workbench.core.parameters import Choice, Declaration, Value, as_typed
from workbench.learning.learners import DEFAULT, FAMILIES
from workbench.learning.networks.catalogue import NETWORKS


def _parameter_help() -> str:
    declared = {name: each for features in ALL_SETS.values() for name, each in features.declared.items()}
    defaults = (
        f"{name}={as_typed(each.default)}"
        + (f" (or {', '.join(each.options[1:])})" if isinstance(each, Choice) else "")
        for name, each in declared.items()
    )
    return f"Change a parameter of the set; repeat for several. The defaults: {', '.join(defaults)}."


SetName = Annotated[str, Option("--set", metavar="SET", help=f"The features: {', '.join(ALL_SETS)}.")]
Changes = Annotated[list[str] | None, Option("--param", metavar="NAME=VALUE", help=_parameter_help())]
LearnerName = Annotated[
    str,
    Option(
        "--learner",
        metavar="NAME",
        help=f"{DEFAULT}; one of {', '.join(FAMILIES)}; or one of the networks {', '.join(NETWORKS)}."
        " A network also has parameters such as training.epochs and training.seed.",
    ),
]
SetOfLearner = Annotated[
    str | None,
    Option(
        "--set",
        metavar="SET",
        help=f"The features: {', '.join(ALL_SETS)}. By default auto, unless a network has its own.",
    ),
]
Published = Annotated[
    bool, Option("--published", help="Give a spectrogram network the larger architecture of Yu et al.")
]


def chosen_features(name: str, changes: list[str] | None) -> FeatureSet:
    features = feature_set(name)
    return features.with_parameters(read_changes(changes, features.declared))


def read_changes(changes: list[str] | None, declarations: Mapping[str, Declaration]) -> dict[str, Value]:
    """An unknown name is passed on, for its owner to refuse."""
    values = {}
    for change in changes or []:
        parameter, has_value, text = map(str.strip, change.partition("="))
        if not has_value:
            raise PhonotopeError(f"--param needs NAME=VALUE, not '{change}'.")
        declared = declarations.get(parameter)
        values[parameter] = declared.read(text) if declared else text
        if declared and not declared.accepts(values[parameter]):
            raise PhonotopeError(f"--param NAME=VALUE: {parameter} must be {declared.allowed}, not '{text}'.")
    return values
