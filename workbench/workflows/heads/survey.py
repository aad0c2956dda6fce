"""The published features of every head for a task's tokens, beside their acoustics."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.analyses.attention.recipe import PUBLISHED, AttentionRecipe
from workbench.analyses.measures.groups import IntensityGroup, MomentGroup, PitchGroup, QualityGroup
from workbench.analyses.recipes.base import Recipe
from workbench.analyses.recipes.sets import FeatureSet
from workbench.analyses.tracks import VoiceSettings
from workbench.core.errors import FileError, PhonotopeError
from workbench.core.progress import Progress
from workbench.core.tokens import Token
from workbench.core.wording import counted, listed
from workbench.formats.tables.workbook import Cell
from workbench.learning.classifier import has_features
from workbench.learning.fitting import sample_keeping_classes
from workbench.workflows.compute import Compute
from workbench.workflows.features.measuring import measure_values
from workbench.workflows.features.speech_models import pinned
from workbench.workflows.measures.voices import read_voices
from workbench.workflows.tokens.selection import Selection
from workbench.workflows.writing.tables import write_rows

MAX_TOKENS = 2000
STATISTICS = {
    "link_h0": "Mean bar of the spanning tree",
    "row_h0": "Mean bar of the map's rows",
    "upper": "Attention to all later frames",
    "diagonal": "Attention to the same frame",
    "next": "Attention to the next frame",
    "previous": "Attention to the previous frame",
}
ACOUSTICS = {
    "duration_s": "Duration",
    "f0_mean_hz": "Mean f0",
    "voiced_fraction": "Voiced fraction",
    "intensity_mean_db": "Intensity",
    "cog_hz": "Centre of gravity",
    "hnr_db": "HNR",
    "cpp_db": "CPP",
    "jitter_percent": "Jitter",
    "shimmer_percent": "Shimmer",
}
COLUMNS = (
    *("rank", "head", "statistic", "first", "second", "separation", "mean_first", "mean_second"),
    *(f"r_{name}" for name in ACOUSTICS),
)

_FEWEST_TO_CORRELATE = 3


class Contrast(NamedTuple):
    first: str
    second: str | None = None
    """None stands for all the other classes."""
    statistic: str = PUBLISHED[0]

    def __str__(self) -> str:
        return f"{self.first} against {self.second or 'the rest'}"


@dataclass(frozen=True, eq=False)
class Survey:
    """Of the tokens that could be measured. Heads are counted through all layers."""

    recipe: AttentionRecipe
    folder: Path
    tokens: list[Token]
    classes: NDArray[np.str_]
    values: NDArray[np.float32]
    """(tokens, heads, statistics)"""
    acoustics: NDArray[np.float64]
    selected: int
    """How many tokens the task has."""

    @property
    def class_names(self) -> list[str]:
        return np.unique(self.classes).tolist()

    @property
    def caveat(self) -> str:
        return (
            f"From {len(self.tokens):,} of {counted(self.selected, 'token')}. A separation of 1 puts the"
            " groups' means one standard deviation apart. It describes these tokens, and is not validated."
        )

    def of(self, statistic: str) -> NDArray[np.float64]:
        return self.values[..., PUBLISHED.index(statistic)].astype(np.float64)

    def groups(self, contrast: Contrast) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        check_contrast(contrast, self.class_names)
        first = self.classes == contrast.first
        return first, ~first if contrast.second is None else self.classes == contrast.second

    def separations(self, contrast: Contrast) -> NDArray[np.float64]:
        """For each head, the gap between the groups' means over the larger standard deviation."""
        first, second = (self.of(contrast.statistic)[rows] for rows in self.groups(contrast))
        gap, spread = np.abs(first.mean(0) - second.mean(0)), np.maximum(first.std(0), second.std(0))
        return np.divide(gap, spread, out=np.zeros_like(gap), where=spread > 0)

    def ranking(self, contrast: Contrast) -> list[int]:
        return np.argsort(-self.separations(contrast), kind="stable").tolist()

    def correlations(self, statistic: str) -> NDArray[np.float64]:
        """Pearson's r, (heads, acoustics), over the tokens that have each measure. NaN if undefined."""
        values, found = self.of(statistic), np.full((self.values.shape[1], len(ACOUSTICS)), np.nan)
        for column, measure in enumerate(self.acoustics.T):
            if (known := np.isfinite(measure)).sum() >= _FEWEST_TO_CORRELATE:
                heads, own = values[known] - values[known].mean(0), measure[known] - measure[known].mean()
                scale = np.linalg.norm(heads, axis=0) * np.linalg.norm(own)
                np.divide(own @ heads, scale, out=found[:, column], where=scale > 0)
        return found

    def rows(self, contrast: Contrast) -> list[list[Cell]]:
        """The `COLUMNS` of each head, the best first."""
        means = [self.of(contrast.statistic)[rows].mean(0) for rows in self.groups(contrast)]
        figures = np.column_stack([self.separations(contrast), *means, self.correlations(contrast.statistic)])
        names = self.recipe.head_names
        return [
            [
                *(rank, names[head], contrast.statistic, contrast.first, contrast.second or "the rest"),
                *(None if np.isnan(each) else float(f"{each:.5g}") for each in figures[head]),
            ]
            for rank, head in enumerate(self.ranking(contrast), 1)
        ]

    def write_table(self, contrast: Contrast, path: Path) -> Path | None:
        """Returns where a file that it replaced was kept."""
        return write_rows(path, "Heads", COLUMNS, self.rows(contrast))


def contrast_of(selection: Selection, first: str | None, second: str | None, statistic: str) -> Contrast:
    """Without `first`, it is the first class that is not `second`."""
    classes = sorted(set(selection.classes))
    usual = next((name for name in classes if name != second), classes[0])
    check_contrast(contrast := Contrast(first or usual, second, statistic), classes)
    return contrast


def check_contrast(contrast: Contrast, classes: list[str]) -> None:
    if contrast.statistic not in STATISTICS:
        raise PhonotopeError(
            f"There is no feature '{contrast.statistic}'. Choose from {', '.join(STATISTICS)}."
        )
    for name in {contrast.first, contrast.second} - {None, *classes}:
        raise PhonotopeError(f"There is no class '{name}'. Choose from {listed(classes)}.")
    if contrast.first == contrast.second:
        raise PhonotopeError("Choose two different classes.")


def survey_heads(selection: Selection, features: FeatureSet, compute: Compute, progress: Progress) -> Survey:
    """Of a seeded sample, if there are more than `MAX_TOKENS`."""
    selection.require_tokens_in_each_class()
    chosen = pinned(features).attention
    assert chosen
    recipe = replace(chosen, heads="published", layer_means="off")
    numbers = np.unique(selection.classes, return_inverse=True)[1]
    rows = sample_keeping_classes(np.arange(len(numbers)), numbers, MAX_TOKENS)
    tokens, heads = [selection.tokens[row] for row in rows], len(recipe.head_names)
    progress.expect(2)
    values = measure_values(tokens, (recipe,), compute, progress)
    usable = has_features(values)
    classes = np.array(selection.classes)[rows][usable]
    if len(set(classes)) < 2:
        raise FileError(selection.folder, "tokens of at least two classes must be measurable")
    tokens = [token for token, is_usable in zip(tokens, usable, strict=True) if is_usable]
    of_heads = values[usable, : heads * len(PUBLISHED)].reshape(len(tokens), heads, -1)
    acoustics = _acoustics(tokens, selection.folder, compute, progress)
    return Survey(recipe, selection.folder, tokens, classes, of_heads, acoustics, len(numbers))


def _acoustics(
    tokens: list[Token], folder: Path, compute: Compute, progress: Progress
) -> NDArray[np.float64]:
    def groups(voice: VoiceSettings) -> tuple[Recipe, ...]:
        return tuple(
            kind.given(voice, ()) for kind in (PitchGroup, IntensityGroup, MomentGroup, QualityGroup)
        )

    usual = groups(VoiceSettings())
    own = {speaker: groups(voice) for speaker, voice in read_voices(folder).items()}
    values = measure_values(tokens, usual, compute, progress, own_recipes=own)
    columns = dict(zip(FeatureSet("", usual).columns, values.T, strict=True))
    columns["duration_s"] = np.array([token.end_s - token.start_s for token in tokens])
    return np.column_stack([columns[name] for name in ACOUSTICS])
