"""Arguments and options that several commands share."""

import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from workbench.analyses.recipes.sets import ALL_SETS, FeatureSet, feature_set
from workbench.core.errors import PhonotopeError
from workbench.core.parameters import Choice, Declaration, Value, as_typed
from workbench.phonology.tasks import RULES
from workbench.workflows.compute import DEVICES

_MAX_SNR_DB = 200


def _parameter_help() -> str:
    declared = {name: each for features in ALL_SETS.values() for name, each in features.declared.items()}
    defaults = (
        f"{name}={as_typed(each.default)}"
        + (f" (or {', '.join(each.options[1:])})" if isinstance(each, Choice) else "")
        for name, each in declared.items()
    )
    return f"Change a parameter of the set; repeat for several. The defaults: {', '.join(defaults)}."


def _check_snr(snr_db: float | None) -> float | None:
    if snr_db is not None and not (math.isfinite(snr_db) and abs(snr_db) <= _MAX_SNR_DB):
        raise BadParameter(f"must be from -{_MAX_SNR_DB} to {_MAX_SNR_DB}")
    return snr_db


CorpusPath = Annotated[Path, Argument(metavar="CORPUS", help="A folder of recordings and annotations.")]
ModelPath = Annotated[
    Path, Argument(metavar="MODEL", help="A model saved by 'train' or the wizard, or builtin:voicing.")
]
Labels = Annotated[
    Path | None,
    Option(
        "--labels",
        metavar="TABLE.csv",
        help="Classify whole recordings by this table, with its column 'file'.",
    ),
]
Column = Annotated[str | None, Option("--column", metavar="NAME", help="The table's column of classes.")]
TaskName = Annotated[
    str | None, Option("--task", metavar="TASK", help=f"{', '.join(RULES)}, or a saved task's file.")
]
SetName = Annotated[str, Option("--set", metavar="SET", help=f"The features: {', '.join(ALL_SETS)}.")]
Changes = Annotated[list[str] | None, Option("--param", metavar="NAME=VALUE", help=_parameter_help())]
TierName = Annotated[str | None, Option("--tier", metavar="NAME", help="Use this tier, not the phone tier.")]
Snr = Annotated[
    float | None,
    Option("--snr", metavar="DB", callback=_check_snr, help="Add white noise at this signal-to-noise ratio."),
]
AsJson = Annotated[bool, Option("--json", help="Print the result as JSON.")]
Jobs = Annotated[int | None, Option("--jobs", metavar="N", help="Worker processes; by default one per core.")]
Device = Annotated[str, Option("--device", metavar="|".join(DEVICES), help="Where distances are computed.")]
Scheduler = Annotated[
    str | None, Option("--scheduler", metavar="ADDRESS", help="Run on this dask.distributed cluster.")
]
Download = Annotated[
    bool, Option("--download", help="Allow the speech model of the set attention to be downloaded, once.")
]
NoCache = Annotated[bool, Option("--no-cache", help="Neither read nor write remembered features.")]


def split_names(arguments: Sequence[str] | None) -> list[str]:
    """Names are separated by commas, or the option is repeated."""
    return " ".join(arguments or []).replace(",", " ").lower().split()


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
