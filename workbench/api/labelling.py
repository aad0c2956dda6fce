"""Alignment, and vowels from a few examples."""

from collections.abc import Iterable, Sequence
from typing import Any

import pandas as pd

from workbench.analyses.alignment.results import Pauses
from workbench.api.base import CorpusBase
from workbench.api.calling import Location, as_names, as_path
from workbench.core.errors import PhonotopeError
from workbench.corpus.pairing import find_corpus
from workbench.learning.vowels.recogniser import VowelSettings
from workbench.phonology.tasks import plain_label
from workbench.workflows.alignment.aligning import align_corpus
from workbench.workflows.alignment.choosing import choose_aligner
from workbench.workflows.features.token_table import LEADING_COLUMNS, leading_cells
from workbench.workflows.vowels.finding import Example, Question, find_vowels
from workbench.workflows.vowels.suggesting import suggest, write_suggestions
from workbench.workflows.writing.tiers import check_folder


class Labelling(CorpusBase):
    def align(
        self,
        folder: Location,
        *,
        tier: str | None = None,
        replace: bool = False,
        dictionary: Location | None = None,
        mfa: bool = False,
        mfa_model: str | None = None,
        mfa_program: Location | None = None,
        speech_only: bool = False,
        shortest_pause_ms: int = Pauses.shortest_pause_ms,
        shortest_speech_ms: int = Pauses.shortest_speech_ms,
    ) -> pd.DataFrame:
        """Write words and phones into a folder, which may be `corpus.path`. One row for each TextGrid."""
        pauses = Pauses(shortest_pause_ms, shortest_speech_ms)
        words, program = (str(as_path(each)) if each else None for each in (dictionary, mfa_program))
        aligner = None if speech_only else choose_aligner(words, mfa, mfa_model, program, self.scheduler)
        with self._job() as (compute, progress):
            outcome = align_corpus(
                find_corpus(self.path, progress), as_path(folder), aligner, compute.workers, progress,
                tier=tier, pauses=pauses, replacing=replace,
            )  # fmt: skip
        rows = [
            (each.recording.name, str(each.textgrid), each.tiers, each.words, each.missed, each.remarks)
            for each in outcome.written
        ]
        frame = pd.DataFrame(rows, columns=["file", "textgrid", "tiers", "words", "missed_words", "notes"])
        frame.attrs = {"summary": outcome.summary}
        return frame

    def vowels(
        self,
        folder: Location | None = None,
        *,
        examples: pd.DataFrame | None = None,
        examples_of: str | Sequence[str] = (),
        placeholders: str | Sequence[str] = (),
        tier: str | None = None,
        **settings: Any,
    ) -> pd.DataFrame:
        """One row for each vowel that is suggested from a few examples.

        Args:
            folder: Also write the suggestions into TextGrids here, for review.
            examples: Rows of a search. A column `vowel` says what they are, if their labels do not.
            examples_of: The speakers whose labelled vowels are all examples.
            settings: Any of `context`, `method`, `code`, `storage` and `rank`.
        """
        for unknown in settings.keys() - (known := VowelSettings.declared()):
            raise PhonotopeError(f"There is no setting '{unknown}'. Choose from {', '.join(known)}.")
        named = () if examples is None else tuple(self._examples(examples))
        question, output = (
            Question(tier, as_names(placeholders), named, as_names(examples_of)),
            as_path(folder),
        )
        chosen = VowelSettings(**settings)
        check_folder(output)
        with self._job() as (compute, progress):
            made = suggest(find_vowels(self.path, question, progress, output), chosen, compute, progress)
            if output:
                write_suggestions(made, output, progress)
        given = set(made.examples.tolist())
        rows = [
            (*leading_cells(made.tokens[row]), made.names[made.best[row]], made.confidence[row], row in given)
            for row in made.wanted.tolist()
        ]
        frame = pd.DataFrame(rows, columns=[*LEADING_COLUMNS, "prediction", "confidence", "is_example"])
        frame.attrs = {"summary": made.summary}
        return frame

    def _examples(self, hits: pd.DataFrame) -> Iterable[Example]:
        vowels = hits["vowel"].fillna("") if "vowel" in hits else [""] * len(hits)
        for token, vowel in zip(self._tokens(hits), vowels, strict=True):
            yield Example(token.recording.name, sum(token.span) / 2, plain_label(str(vowel)), token.tier)
