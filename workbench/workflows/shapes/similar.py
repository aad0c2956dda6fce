"""Finding the tokens of a corpus whose shape is most like a given one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.analyses.recipes.likeness import LOOPS_KEPT, LikenessRecipe
from workbench.analyses.shapes.shape import USUAL_HOMOLOGY
from workbench.analyses.worker import find_nearest
from workbench.core.charts import Axis, Bars, Chart
from workbench.core.errors import FileError, PhonotopeError
from workbench.core.progress import Progress
from workbench.core.tokens import Span, Token
from workbench.workflows.compute import Compute
from workbench.workflows.features.measuring import measure_values
from workbench.workflows.shapes.stretches import Stretch, shape_of_stretch
from workbench.workflows.tokens.choosing import choose_tokens

MAX_MATCHES = 1000
USUAL_MATCHES = 20

Search = Callable[[NDArray[np.floating], NDArray[np.floating], int], list[tuple[float, int]]]


class Match(NamedTuple):
    token: Token
    distance: float


class Wanted(NamedTuple):
    samples: NDArray[np.floating]
    recording: str = ""
    """Its name in the corpus, if it lies there: a stretch is no match for itself."""
    span: Span = (0, 0)
    speaker: str = ""


@dataclass(frozen=True, eq=False)
class ShapeLibrary:
    """Every token that has a shape. It is made once, and then answers any number of questions."""

    tokens: Sequence[Token]
    loops: NDArray[np.float32]
    """(tokens, bars, 2)"""

    def name_of(self, sound: Path) -> str:
        """A file's name in the corpus, or "" if it lies outside."""
        namesakes = {token.recording for token in self.tokens if token.recording.sound.name == sound.name}
        return next((each.name for each in namesakes if each.sound.samefile(sound)), "")

    def most_similar(
        self,
        wanted: Wanted,
        count: int = USUAL_MATCHES,
        *,
        other_speakers: bool = False,
        search: Search = find_nearest,
    ) -> list[Match]:
        """Nearest first. `search` may have a worker do the comparing."""
        own = self._overlapping(wanted)
        allowed = np.ones(len(self.tokens), bool)
        allowed[own] = False
        if other_speakers:
            speaker = wanted.speaker or self._speaker_of(wanted, own)
            allowed &= [token.speaker != speaker for token in self.tokens]
        rows = np.flatnonzero(allowed)
        found = search(wanted.samples, self.loops[rows], count)
        return [Match(self.tokens[rows[place]], distance) for distance, place in found]

    def _speaker_of(self, wanted: Wanted, own: list[int]) -> str:
        """That of the tokens at the stretch or, in a pause, that of the recording's first."""
        tokens = (self.tokens[row] for row in own) if own else self.tokens
        return next((token.speaker for token in tokens if token.recording.name == wanted.recording), "")

    def _overlapping(self, wanted: Wanted) -> list[int]:
        """The tokens that hold the middle of the stretch, or whose middle it holds."""
        start, end = wanted.span
        return [
            row
            for row, token in enumerate(self.tokens)
            if token.recording.name == wanted.recording
            and (start < sum(token.span) / 2 < end or token.start_s < (start + end) / 2 < token.end_s)
        ]


def build_library(corpus: Path, tier: str | None, compute: Compute, progress: Progress) -> ShapeLibrary:
    """Of the tier's intervals that are not pauses. Their loops are kept in the feature cache."""
    tokens = choose_tokens(corpus, tier, None, progress).tokens
    values = measure_values(tokens, (LikenessRecipe(),), compute, progress)
    rows = np.flatnonzero(np.isfinite(values[:, 0]))
    if not len(rows):
        raise FileError(corpus, "no token has a shape: all are silent, unreadable, under 10 ms or over 10 s")
    return ShapeLibrary([tokens[row] for row in rows.tolist()], values[rows].reshape(-1, LOOPS_KEPT, 2))


def find_similar(
    stretch: Stretch,
    corpus: Path,
    tier: str | None,
    compute: Compute,
    progress: Progress,
    *,
    count: int = USUAL_MATCHES,
    other_speakers: bool = False,
) -> list[Match]:
    """One question, from start to finish. Finding nothing is an error."""
    if not 1 <= count <= MAX_MATCHES:
        raise PhonotopeError(f"The count must be from 1 to {MAX_MATCHES}, not {count}.")
    samples = shape_of_stretch(stretch, USUAL_HOMOLOGY).samples
    library = build_library(corpus, tier, compute, progress)
    wanted = Wanted(samples, library.name_of(stretch.sound), stretch.span)
    if not (matches := library.most_similar(wanted, count, other_speakers=other_speakers)):
        other = "speaker" if other_speakers else "token"
        raise PhonotopeError(f"{corpus} has no other {other} to compare with.")
    return matches


def matches_chart(matches: Sequence[Match], subject: str) -> Chart:
    places = [f"{token.recording.name}, {token.start_s:.3f} to {token.end_s:.3f} s" for token, _ in matches]
    names = [f"{rank}. {token.label}, {token.speaker}" for rank, (token, _) in enumerate(matches, 1)]
    return Chart(
        f"Shapes most like {subject}",
        [Bars([distance for _, distance in matches], horizontal=True, labels=places)],
        Axis("Wasserstein distance"),
        Axis("Token", categories=names, reversed=True),
    )
