"""One row of acoustic and topological measures for each token."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from workbench.acoustics.formant_jumps import jumps
from workbench.analyses.measures.groups import GROUPS, FormantGroup, Group, VotGroup
from workbench.analyses.tracks import VoiceSettings
from workbench.core.errors import PhonotopeError
from workbench.core.progress import Progress
from workbench.core.tokens import Token
from workbench.core.wording import in_prose
from workbench.corpus.segments import Segments
from workbench.workflows.compute import Compute
from workbench.workflows.features.measuring import Measured, measure_tokens
from workbench.workflows.features.token_table import LEADING_COLUMNS, leading_cells, short_numbers
from workbench.workflows.measures.context import context_columns
from workbench.workflows.measures.phones import is_stop, phone_reader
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
) -> Iterator[Measured]:
    """Yield batches in the order given, with the values of `settings.columns`; NaN where there is none.

    Tokens should come by recording and time. Their labels play no part.
    """
    own_recipes = {speaker: settings.recipes(voice) for speaker, voice in read_voices(corpus_folder).items()}
    usual_recipes = settings.recipes(VoiceSettings())
    for batch in measure_tokens(tokens, usual_recipes, compute, progress, own_recipes=own_recipes):
        durations_ms = np.diff([token.span for token in batch.tokens]) * 1000
        yield batch._replace(values=np.hstack([durations_ms.round(6), batch.values], dtype=np.float32))


class LabelledMeasures:
    """What the labels add to a table: only stops keep a voice onset time, and a vowel's slips are noted.

    If the tokens were read as `segments`, passing those saves reading the annotations again.
    """

    def __init__(
        self,
        tokens: Sequence[Token],
        corpus_folder: Path,
        settings: MeasureSettings,
        progress: Progress,
        segments: Segments | None = None,
    ) -> None:
        self._points = sorted(set(settings.points))
        self._vot = np.isin(settings.columns, VotGroup(VoiceSettings(), ()).columns)
        self._formants = np.isin(settings.columns, FormantGroup(VoiceSettings(), tuple(self._points)).columns)
        is_needed = self._vot.any() or self._formants.any()
        self._phone_of = phone_reader(tokens if is_needed else (), corpus_folder, segments, progress)
        self.slips = 0
        """How many vowels have been noted."""

    def completed(self, batch: Measured) -> Measured:
        phones, notes = list(map(self._phone_of, batch.tokens)), list(batch.notes)
        batch.values[np.outer([not is_stop(phone) for phone in phones], self._vot)] = np.nan
        slipped = jumps(batch.values[:, self._formants].reshape(len(phones), -1, len(self._points)))
        for row in np.flatnonzero(slipped.any(axis=(1, 2))).tolist():
            if (phone := phones[row]) and phone.is_vowel:
                places = [f"F{n + 1} at {self._points[at]}%" for n, at in np.argwhere(slipped[row]).tolist()]
                slip = f"{in_prose(places)} may be mistracked: check it, or the speaker's formant ceiling"
                notes[row] = "; ".join(filter(None, [notes[row], slip]))
                self.slips += 1
        return batch._replace(notes=notes)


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
    labelled = LabelledMeasures(tokens, corpus_folder, settings, progress)
    for batch in map(labelled.completed, measure_rows(tokens, corpus_folder, settings, compute, progress)):
        values.append(np.array(short_numbers(batch.values), np.float64))
        notes += batch.notes
    leading = pandas.DataFrame(list(map(leading_cells, tokens)), columns=LEADING_COLUMNS)
    frame = leading.join(pandas.DataFrame(np.vstack(values), columns=settings.columns))
    return frame.assign(**context_columns(tokens, corpus_folder, progress), note=notes)
