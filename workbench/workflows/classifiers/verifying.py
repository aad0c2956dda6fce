"""Speaker verification: how well features tell whether two tokens are of one voice, for unheard voices."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench.analyses.recipes.sets import ATTENTION_BASELINE, FeatureSet, feature_set
from workbench.core.charts import Axis, Chart, Ink, Line
from workbench.core.errors import FileError
from workbench.core.progress import Progress
from workbench.core.tokens import Token
from workbench.core.wording import counted, percent
from workbench.corpus.label_tables import whole_recordings
from workbench.corpus.pairing import find_corpus
from workbench.formats.tables.workbook import Cell
from workbench.jobs.workers import InPieces
from workbench.learning.classifier import has_features
from workbench.learning.folds import MAX_FOLDS
from workbench.learning.verification import ErrorRates, Pairs, draw_pairs, score_pairs
from workbench.phonology.tasks import Task
from workbench.workflows.classifiers.design import Design
from workbench.workflows.compute import Compute
from workbench.workflows.features.measuring import measure_values
from workbench.workflows.features.speech_models import pinned
from workbench.workflows.tokens.selection import Selection, select_some
from workbench.workflows.validation.fits import FIT_TIMEOUT_S
from workbench.workflows.validation.network_limits import within_memory
from workbench.workflows.writing.tables import write_rows

FEWEST_SPEAKERS = 4
"""Two to learn from and two to test on."""
COLUMNS = (
    *(f"{name}_{side}" for side in "ab" for name in ("file", "speaker", "start_s", "end_s")),
    *("same_speaker", "score", "baseline_score"),
)

_PAIRS_OF_EACH_KIND = 1000
_FEW_SPEAKERS = 20
_NEAR_CHANCE = 0.45


@dataclass(frozen=True, eq=False)
class Verification:
    set_name: str
    tokens: list[Token]
    measured: int
    pairs: Pairs
    scores: NDArray[np.float32]
    baseline_scores: NDArray[np.float32]
    folds: int
    remarks: list[str]

    @property
    def is_same(self) -> NDArray[np.bool_]:
        return np.array([self.tokens[a].speaker == self.tokens[b].speaker for a, b in self.pairs.tolist()])

    @property
    def rates(self) -> tuple[ErrorRates, ErrorRates]:
        """Of the set, and of the acoustic baseline."""
        return ErrorRates.of(self.scores, self.is_same), ErrorRates.of(self.baseline_scores, self.is_same)

    @property
    def speakers(self) -> int:
        return len({self.tokens[row].speaker for row in np.unique(self.pairs)})

    @property
    def headline(self) -> str:
        ours, baseline = (each.equal for each in self.rates)
        verdict = ""
        if ours >= _NEAR_CHANCE:
            verdict = " These features hardly tell the voices apart."
        elif ours > baseline:
            verdict = " Here these features do worse than MFCC statistics."
        return (
            f"Equal error rate {percent(ours)}; with MFCC statistics {percent(baseline)}."
            f" Lower is better, and 50% is chance.{verdict}"
        )

    @property
    def voice_pairs(self) -> int:
        """How many pairs of different speakers were compared. Each lies within one fold."""
        met = {frozenset(self.tokens[row].speaker for row in pair) for pair in self.pairs.tolist()}
        return sum(len(pair) == 2 for pair in met)

    @property
    def method(self) -> str:
        few = (
            f" The test has only {counted(self.voice_pairs, 'pair')} of different voices, so the rate"
            " may differ a good deal for new ones."
        )
        return (
            f"{counted(len(self.pairs), 'pair')} of different recordings, {self.is_same.sum():,} of them"
            " of one speaker, were each scored by a measure learned without either voice"
            f" ({self.speakers:,} speakers in {self.folds} folds). {self.measured:,} of"
            f" {counted(len(self.tokens), 'token')} could be measured."
            + (few if self.speakers < _FEW_SPEAKERS else "")
            + "".join(f" {remark}" for remark in self.remarks)
        )

    @property
    def chart(self) -> Chart:
        lines = [
            Line(100 * rates.false_accepts, 100 * rates.false_rejects, name=name, dashed=bool(place))
            for place, (name, rates) in enumerate(
                zip((self.set_name, "MFCC statistics"), self.rates, strict=True)
            )
        ]
        return Chart(
            "Errors of speaker verification",
            [Line([0, 100], [0, 100], colour=Ink.FAINT, width=1, name="equal errors"), *lines],
            Axis("Two speakers taken for one (%)", (0, 100)),
            Axis("One speaker taken for two (%)", (0, 100)),
        )

    def to_json(self) -> dict[str, Any]:
        ours, baseline = self.rates
        return {
            "set": self.set_name,
            "equal_error_rate": ours.equal,
            "baseline_equal_error_rate": baseline.equal,
            "tokens": len(self.tokens),
            "measured": self.measured,
            "speakers": self.speakers,
            "pairs": len(self.pairs),
            "voice_pairs": self.voice_pairs,
            "same_speaker_pairs": int(self.is_same.sum()),
            "method": self.method,
        }

    def rows(self) -> list[list[Cell]]:
        """The `COLUMNS` of each pair."""
        described = [[each.recording.name, each.speaker, each.start_s, each.end_s] for each in self.tokens]
        figures = np.column_stack([self.scores, self.baseline_scores]).astype(float).round(4).tolist()
        return [
            [*described[a], *described[b], int(is_same), *own]
            for (a, b), is_same, own in zip(self.pairs.tolist(), self.is_same, figures, strict=True)
        ]

    def write_pairs(self, path: Path) -> Path | None:
        """Returns where a file that it replaced was kept."""
        return write_rows(path, "Pairs", COLUMNS, self.rows())


def set_for_voices(name: str = "attention") -> FeatureSet:
    """Attention alone does worse than MFCC statistics, so here it comes with the layer means."""
    features = feature_set(name)
    return features.with_parameters({"attention.layer_means": "on"}) if features.attention else features


def every_recording(corpus: Path, progress: Progress) -> Selection:
    segments = whole_recordings(find_corpus(corpus, progress), "speaker", progress)
    return select_some(segments, Task("speaker", {"any": ["?"]}), lambda *_: "")


def verify(selection: Selection, features: FeatureSet, compute: Compute, progress: Progress) -> Verification:
    """The tokens' classes play no part."""
    features = pinned(features)
    selection, remark = within_memory(selection, Design(features))
    tokens = selection.tokens
    speakers = np.unique([token.speaker for token in tokens], return_inverse=True)[1]
    recordings = np.unique([token.recording.name for token in tokens], return_inverse=True)[1]
    _folds(np.arange(len(tokens)), speakers, recordings, selection.folder)  # Refuse before measuring.

    progress.expect(2)
    recipes = features.recipes + ATTENTION_BASELINE.recipes
    values = measure_values(tokens, recipes, compute, progress)
    usable = np.flatnonzero(has_features(values))
    folds = _folds(usable, speakers, recordings, selection.folder)
    sets = np.split(values, [len(features.columns)], axis=1)
    progress.begin("Comparing voices", len(folds) * len(sets))
    pairs, scores = [], []
    for held_out in folds:
        pairs.append(draw_pairs(held_out, speakers, recordings, _PAIRS_OF_EACH_KIND))
        question = np.setdiff1d(usable, held_out), speakers, pairs[-1]
        scores.append([_scores(own, question, compute, progress) for own in sets])
    ours, baseline = np.hstack(scores)
    remarks = [remark] if remark else []
    return Verification(
        features.name, tokens, len(usable), np.vstack(pairs), ours, baseline, len(folds), remarks
    )


def _scores(
    values: NDArray[np.float32], question: tuple[object, ...], compute: Compute, progress: Progress
) -> NDArray[np.float32]:
    scores = compute.ask(
        progress,
        "Comparing the voices failed",
        score_pairs,
        InPieces(values),
        *question,
        timeout_s=FIT_TIMEOUT_S,
    )
    progress.advance()
    return scores


def _folds(
    rows: NDArray[np.int64], speakers: NDArray[np.int64], recordings: NDArray[np.int64], folder: Path
) -> list[NDArray[np.int64]]:
    """The rows of each fold. Speakers are dealt so that each fold has two with several recordings."""
    counts = np.bincount(np.unique([speakers[rows], recordings[rows]], axis=1)[0])
    if (enough := int(np.sum(counts > 1))) < FEWEST_SPEAKERS:
        raise FileError(
            folder,
            f"verification needs {FEWEST_SPEAKERS} speakers with two or more measurable recordings each, and"
            f" there are {enough}; put each speaker's recordings in a folder of their own",
        )
    count = min(MAX_FOLDS, enough // 2)
    fold_of = np.argsort(np.argsort(-counts, kind="stable")) % count
    return [rows[fold_of[speakers[rows]] == fold] for fold in range(count)]
