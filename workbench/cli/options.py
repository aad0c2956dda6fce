"""Arguments and options that several commands share."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from workbench.phonology.tasks import RULES

_MAX_SNR_DB = 200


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
TierName = Annotated[str | None, Option("--tier", metavar="NAME", help="Use this tier, not the phone tier.")]
Snr = Annotated[
    float | None,
    Option("--snr", metavar="DB", callback=_check_snr, help="Add white noise at this signal-to-noise ratio."),
]
AsJson = Annotated[bool, Option("--json", help="Print the result as JSON.")]
Jobs = Annotated[int | None, Option("--jobs", metavar="N", help="Worker processes; by default one per core.")]
Device = Annotated[str, Option("--device", metavar="auto|cpu|gpu", help="Where distances are computed.")]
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
