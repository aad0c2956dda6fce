"""One row of acoustic and topological measures for each token."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from workbench.analyses.measures.groups import GROUPS, Group, VotGroup
from workbench.analyses.tracks import VoiceSettings
from workbench.core.errors import PhonotopeError
from workbench.core.progress import Progress
from workbench.core.tokens import Token
from workbench.corpus.segments import Segments
from workbench.workflows.compute import Compute
from workbench.workflows.features.measuring import Measured, measure_tokens
from workbench.workflows.features.token_table import LEADING_COLUMNS, leading_cells, short_numbers
from workbench.workflows.measures.context import context_columns
from workbench.workflows.measures.stops import stop_test
from workbench.workflows.measures.voices import read_voices

if TYPE_CHECKING:
    import pandas

MAX_POINTS = 21


@dataclass(frozen=True)
class MeasureSettings:
    """What to measure. Duration always is. Each speaker's pitch range and ceiling come from the corpus."""

    groups: tuple[str, ...] = tuple(GROUPS)
    """Any of pitch, formants, intensity, moments, quality, vot and topology."""
    points: tuple[int, ...] = (20, 50, 80)
    """Where f0, formants and intensity are read, in percent of the token's duration."""

    def __post_init__(self) -> None:
        check_groups(self.groups)
        if not self.groups:
            raise PhonotopeError("Choose at least one group of measures.")
        if not all(isinstance(point, int) and 0 <= point <= 100 for point in self.points):
            raise PhonotopeError("Points are whole percentages from 0 to 100, such as 20 50 80.")
        if not 1 <= len(set(self.points)) <= MAX_POINTS:
            raise PhonotopeError(f"Choose from 1 to {MAX_POINTS} points, such as 20 50 80.")

    def recipes(self, voice: VoiceSettings) -> tuple[Group, ...]:
        points = tuple(sorted(set(self.points)))
        return tuple(group.given(voice, points) for name, group in GROUPS.items() if name in self.groups)

    @property
    def columns(self) -> list[str]:
        return ["duration_ms", *(name for group in self.recipes(VoiceSettings()) for name in group.columns)]


def check_groups(names: Sequence[str]) -> None:
    for name in names:
        if name not in GROUPS:
            raise PhonotopeError(f"There is no group of measures '{name}'. Choose from {', '.join(GROUPS)}.")


def read_points(text: str) -> tuple[int, ...]:
    """Points as people type them: "20 50 80", "20,50,80" or "20%; 80%"."""
    try:
        return tuple(map(int, text.translate(str.maketrans(",;%", "   ")).split()))
    except ValueError:
        raise PhonotopeError(f"Points are whole percentages, such as 20 50 80, not '{text}'.") from None


def measure_rows(
    tokens: Sequence[Token],
    corpus_folder: Path,
    settings: MeasureSettings,
    compute: Compute,
    progress: Progress,
    *,
    segments: Segments | None = None,
) -> Iterator[Measured]:
    """Batches in the order given, with the values of `settings.columns`; NaN where there is none.

    Tokens should come by recording and time. If they were read as `segments`, passing those saves
    reading the annotations again to learn which labels are stops.
    """
    own_recipes = {speaker: settings.recipes(voice) for speaker, voice in read_voices(corpus_folder).items()}
    usual_recipes = settings.recipes(VoiceSettings())
    vot_columns = np.isin(settings.columns, VotGroup(VoiceSettings(), ()).columns)
    is_stop = stop_test(tokens, corpus_folder, segments, progress) if vot_columns.any() else None

    def completed(batch: Measured) -> Measured:
        durations_ms = np.diff([token.span for token in batch.tokens]) * 1000
        values = np.hstack([durations_ms.round(6), batch.values], dtype=np.float32)
        if is_stop:
            values[np.outer([not is_stop(token) for token in batch.tokens], vot_columns)] = np.nan
        return batch._replace(values=values)

    batches = measure_tokens(tokens, usual_recipes, compute, progress, own_recipes=own_recipes)
    return (completed(batch) for batch in batches)


def measure_frame(
    tokens: Sequence[Token],
    corpus_folder: Path,
    settings: MeasureSettings,
    compute: Compute,
    progress: Progress,
) -> "pandas.DataFrame":
    """The table that `phonotope measure` writes, as a data frame."""
    import pandas

    values, notes = [np.empty((0, len(settings.columns)))], []
    for batch in measure_rows(tokens, corpus_folder, settings, compute, progress):
        values.append(np.array(short_numbers(batch.values), np.float64))
        notes += batch.notes
    leading = pandas.DataFrame(list(map(leading_cells, tokens)), columns=LEADING_COLUMNS)
    frame = leading.join(pandas.DataFrame(np.vstack(values), columns=settings.columns))
    return frame.assign(**context_columns(tokens, corpus_folder, progress), note=notes)
