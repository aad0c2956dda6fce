"""What models said of a recording, in a small file beside its TextGrid.

A tier holds only bare class names. The ledger adds the confidence in each, and shows whether the tier is
still as the model left it. A person's decisions are in the TextGrid, so losing a ledger loses no work.
"""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from workbench.core.annotation import Item, Tier, interval_tier
from workbench.core.errors import FileError, PhonotopeError, naming
from workbench.core.progress import Progress
from workbench.phonology.alphabets import Alphabet
from workbench.phonology.tasks import Task
from workbench.store.digests import change_stamp
from workbench.store.safe_write import write_safely
from workbench.store.versions import keep_version

LEDGER_FORMAT = 1
LEDGER_SUFFIX = ".predictions.json"
MAX_LEDGER_BYTES = 200_000_000


class Guess(NamedTuple):
    start: float
    end: float
    label: str
    confidence: float | None
    """None if the model is not calibrated."""
    rival: str = ""
    """For a token that the model was trained on: what validation said of it, if that was another class."""
    given: str = ""
    """The class that a table or a search gave the token, as that cannot be told from a label."""
    rival_confidence: float | None = None


Decided = tuple[float, float, str]
"""A token's start and end, and the class that a person gave it."""


@dataclass(frozen=True)
class Run:
    """One model's predictions for one speaker of one recording."""

    task: Task
    classes: tuple[str, ...]
    guesses: tuple[Guess, ...] = field(repr=False)
    source: str | None
    """The tier that holds the tokens. None if the whole recording is the token."""
    alphabet: Alphabet = Alphabet.IPA
    prefix: str = ""
    """Such as "Ann - ", in a dialogue."""
    every_interval: bool = False
    model: str = ""
    """Tells one model from another."""
    recipe: dict[str, Any] = field(default_factory=dict)
    """How to train its like again."""
    tier: str = field(default="", compare=False)
    replaced: str = field(default="", compare=False)
    """If it took the place of the next run in the ledger: the state of the TextGrid at that moment."""
    is_ours: bool = field(default=True, compare=False)
    """False if the very same tier was there already, and so may be somebody's work."""
    predicted_then: Mapping[Decided, str] = field(default_factory=dict, compare=False, repr=False)
    """For the decisions that were there before this run: the prediction that each answered, if any."""

    @property
    def predicted_name(self) -> str:
        """Without the number that it gets if the name is taken."""
        return f"{self.prefix}predicted {self.task.name}"

    @property
    def reviewed_name(self) -> str:
        return f"{self.prefix}reviewed {self.task.name}"

    @cached_property
    def confidences(self) -> dict[Item, float | None]:
        return {Item(start, end, label): confidence for start, end, label, confidence, *_ in self.guesses}

    @cached_property
    def rivals(self) -> dict[Item, str]:
        return {Item(each.start, each.end, each.label): each.rival for each in self.guesses if each.rival}

    def as_tier(self, start: float, end: float) -> Tier:
        return interval_tier(self.tier, start, end, list(self.confidences))

    def matches(self, tier: Tier) -> bool:
        return tier == self.as_tier(tier.start, tier.end)


Runs = tuple[Run, ...]
"""Those of each tier come newest first."""


def ledger_path(textgrid: Path) -> Path:
    return textgrid.with_suffix(LEDGER_SUFFIX)


def state_of(textgrid: Path) -> str:
    """Differs after every save, even one that brings the same content back."""
    return hashlib.sha256(change_stamp(textgrid).encode()).hexdigest()[:16] if textgrid.exists() else "absent"


def run_behind(tier: Tier, runs: Runs) -> Run | None:
    """The one that a tier was made from, however it has been edited, undone or restored since."""
    own = [run for run in runs if run.tier == tier.name and tier.kind == "interval"]
    if len(own) < 2:
        return next(iter(own), None)
    items = {item for item in tier.items if item.label}
    return min(own, key=lambda run: len(items.symmetric_difference(run.confidences)))


def read_runs(textgrid: Path) -> Runs:
    path = ledger_path(textgrid)
    with naming(path, "read"):
        if not path.is_file():
            return ()
        with path.open("rb") as file:
            content = file.read(MAX_LEDGER_BYTES)
    try:
        stored = orjson.loads(content)
        if stored["phonotope_predictions"] <= LEDGER_FORMAT:
            return tuple(map(_run_from_json, stored["runs"]))
    except (LookupError, TypeError, ValueError, PhonotopeError) as error:
        raise FileError(path, "is damaged, so the model's confidence is unknown") from error
    raise FileError(path, "was saved by a newer Phonotope; update to use it")


def readable_runs(textgrid: Path, progress: Progress) -> Runs:
    """A ledger that cannot be read is reported, and counts as empty."""
    with progress.carrying_on():
        return read_runs(textgrid)
    return ()


def write_runs(textgrid: Path, runs: Runs) -> None:
    path = ledger_path(textgrid)
    try:
        known = read_runs(textgrid)
    except FileError:
        keep_version(path)
    else:
        if list(map(_run_as_json, known)) == list(map(_run_as_json, runs)):
            return
    if runs:
        stored = {"phonotope_predictions": LEDGER_FORMAT, "runs": list(map(_run_as_json, runs))}
        write_safely(path, orjson.dumps(stored))
    else:
        with naming(path, "removed"):
            path.unlink(missing_ok=True)


def _run_as_json(run: Run) -> dict[str, Any]:
    """A stored guess has six fields, so the few rivals' confidences are listed apart."""
    return {each.name: getattr(run, each.name) for each in fields(run)} | {
        "task": run.task.to_json(),
        "guesses": [guess[:6] for guess in run.guesses],
        "predicted_then": [(*decided, name) for decided, name in run.predicted_then.items()],
        "rival_confidences": [guess.rival_confidence for guess in run.guesses if guess.rival],
    }


def _guesses_from_json(stored: dict[str, Any]) -> Iterator[Guess]:
    def chance(value: Any) -> float | None:
        return None if value is None else float(value)

    of_rivals = iter(stored.get("rival_confidences", ()))
    for start, end, label, sure, rival, given in stored["guesses"]:
        of_rival = chance(next(of_rivals, None)) if rival else None
        yield Guess(float(start), float(end), str(label), chance(sure), str(rival), str(given), of_rival)


def _run_from_json(stored: dict[str, Any]) -> Run:
    return Run(
        Task.from_json(stored["task"]),
        tuple(map(str, stored["classes"])),
        tuple(_guesses_from_json(stored)),
        None if stored["source"] is None else str(stored["source"]),
        Alphabet(stored["alphabet"]),
        recipe=dict(stored["recipe"]),
        every_interval=bool(stored["every_interval"]),
        is_ours=bool(stored["is_ours"]),
        predicted_then={
            (float(start), float(end), str(decision)): str(name)
            for start, end, decision, name in stored.get("predicted_then", ())
        },
        **{name: str(stored[name]) for name in ("prefix", "model", "tier", "replaced")},
    )
