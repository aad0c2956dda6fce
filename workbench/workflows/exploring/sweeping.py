"""The heat map of the longest loop over dimension and delay, for a token or a class."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, product, starmap
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from workbench.acoustics.variations import FLOOR_HZ
from workbench.analyses.exploring.recipes import SweepRecipe
from workbench.analyses.exploring.worker import Repetition, Source, Stretch, find_lifetimes, find_repetition
from workbench.core.charts import Axis, Chart, Grid, Ink, Line, Points, Scale
from workbench.core.errors import FileError, PhonotopeError
from workbench.core.progress import Progress
from workbench.core.tokens import Span, Token
from workbench.core.wording import counted
from workbench.workflows.compute import Compute
from workbench.workflows.features.measuring import measure_tokens
from workbench.workflows.tokens.choosing import spread_sample

USUAL_TOKENS = 200

_NEARLY_AS_HIGH = 0.75
_MOST_CYCLES = 50


@dataclass(frozen=True, eq=False)
class Sweep:
    subject: str
    recipe: SweepRecipe
    lifetimes: NDArray[np.float64]
    """(tokens, dimensions, delays), with NaN where a token is too short."""
    samples: int = 0
    """The length of the signal, if there is only one."""

    @property
    def counts(self) -> NDArray[np.int64]:
        return np.isfinite(self.lifetimes).sum(axis=0)

    def medians(self, per_root: bool) -> NDArray[np.float64]:
        """NaN where fewer than half the tokens are long enough, as those would not stand for the class."""
        medians = np.full(self.counts.shape, np.nan)
        enough = 2 * self.counts >= len(self.lifetimes)
        medians[enough] = np.nanmedian(self.lifetimes[:, enough], axis=0)
        return medians / np.sqrt(self.recipe.dimensions)[:, None] if per_root else medians

    @property
    def cells(self) -> list[tuple[int, int]]:
        """The dimension and delay of each of the chart's items."""
        return list(product(self.recipe.dimensions, self.recipe.delays))

    @classmethod
    def of_signal(
        cls, source: Source, recipe: SweepRecipe, lifetimes: NDArray[np.float64], samples: int
    ) -> Self:
        subject = "{:.3f}–{:.3f} s".format(*source.span) if isinstance(source, Stretch) else "the signal"
        return cls(subject, recipe, lifetimes[None], samples)

    def chart(self, per_root: bool) -> Chart:
        measure = "lifetime ÷ √d" if per_root else "lifetime"
        labels = [f"median of {counted(count, 'token')}" for count in self.counts.ravel().tolist()]
        grid = Grid(
            self.medians(per_root), scale=Scale(measure), labels=labels if len(self.lifetimes) > 1 else ()
        )
        return Chart(
            f"Longest loop of {self.subject}",
            [grid],
            Axis("Delay (samples)", categories=list(map(str, self.recipe.delays))),
            Axis("Dimension d", categories=list(map(str, self.recipe.dimensions))),
        )


def sweep_tokens(
    tokens: Sequence[Token],
    subject: str,
    recipe: SweepRecipe,
    compute: Compute,
    progress: Progress,
    limit: int = USUAL_TOKENS,
) -> Sweep:
    """Tokens that have no cloud anywhere in the grid are left out, and the subject says how many remain."""
    sample = [tokens[row] for row in spread_sample(len(tokens), limit)]
    batches = list(measure_tokens(sample, (recipe,), compute, progress))
    values = np.vstack([batch.values for batch in batches])
    if not len(values := values[np.isfinite(values).any(axis=1)]):
        raise PhonotopeError(f"No token of {subject} could be measured; the first: {batches[0].notes[0]}.")
    subject = f"{subject} ({len(values):,} of {counted(len(tokens), 'token')})"
    return Sweep(subject, recipe, values.reshape(len(values), len(recipe.dimensions), -1).astype(np.float64))


def sweep_stretch(sound: Path, span: Span, recipe: SweepRecipe) -> tuple[Sweep, Chart]:
    """With the chart of its autocorrelation."""
    if not (np.isfinite(span).all() and span[0] < span[1]):
        raise PhonotopeError(f"A stretch must end after it starts, unlike {span[0]:g} to {span[1]:g} s.")
    stretch = Stretch(sound, None, span)
    try:
        found = Sweep.of_signal(stretch, recipe, *find_lifetimes(stretch, recipe))
    except FileError:
        raise
    except PhonotopeError as error:
        raise FileError(sound, str(error)) from error
    return found, autocorrelation_chart(find_repetition(stretch))


def cycles_in_period(repetition: Repetition) -> int:
    """Into how many equal parts the period divides, with a peak nearly as high at the end of each."""
    correlation, period, _ = repetition

    def is_cycle(start: float, end: float) -> bool:
        slack, lag = max(round(0.03 * (end - start)), 1), round(end)
        peak = correlation[lag - slack : lag + slack + 1].max()
        return bool(peak >= _NEARLY_AS_HIGH * correlation[period] > 0 > correlation[round(start) : lag].min())

    for count in range(min(period // 4, _MOST_CYCLES), 1, -1):
        if all(starmap(is_cycle, pairwise(np.linspace(0, period, count + 1)))):
            return count
    return 1


def period_remark(repetition: Repetition) -> str:
    """Why the period is not the one that the pitch suggests, if it is not."""
    _, period, rate_hz = repetition
    if (cycles := cycles_in_period(repetition)) > 1:
        each = f"{cycles * rate_hz / period:.0f} Hz" if rate_hz else f"{period / cycles:.0f} samples"
        return f"The published rule takes the highest peak, here {cycles} cycles of {each}."
    if period and rate_hz and rate_hz / period < FLOOR_HZ:
        return "The published rule takes the highest peak, here too far out to be one cycle of a voice."
    return ""


def autocorrelation_chart(repetition: Repetition) -> Chart:
    correlation, period, rate_hz = repetition
    step = 1000 / rate_hz if rate_hz else 1
    # Beyond a few periods, a long selection would be a blur.
    lags = np.arange(min(len(correlation), max(3 * period, 320)))
    curve = Line(lags * step, correlation[lags], colour=0, width=1.5)
    chart = Chart(
        "No period",
        [curve],
        Axis("Lag (ms)" if rate_hz else "Lag (samples)"),
        Axis("Autocorrelation", (-1.1, 1.1)),
        legend=False,
    )
    if not period:
        return chart
    title = f"Period {period * step:.1f} ms" if rate_hz else f"Period {period}"
    detail = f"{period} samples" + (f", or {rate_hz / period:.0f} Hz" if rate_hz else "")
    if (cycles := cycles_in_period(repetition)) > 1:
        title += f" ({cycles} cycles)"
    if remark := period_remark(repetition):
        detail += f". {remark}"
    guide = Line([period * step] * 2, [-1.1, 1.1], colour=Ink.FAINT, width=1, dashed=True)
    peak = Points(
        [period * step], [correlation[period]], sizes=9, colour=1, name="chosen period", labels=[detail]
    )
    return replace(chart, title=title, marks=[guide, curve, peak])
