"""The three fundamental variations in words, as a chart, and as a table for a corpus."""

from pathlib import Path

import numpy as np

from workbench.acoustics.variations import Variations
from workbench.analyses.exploring.recipes import Samples, VariationRecipe
from workbench.analyses.recipes.base import RATE_HZ
from workbench.analyses.recipes.sets import FeatureSet
from workbench.core.charts import Axis, Chart, Ink, Line, Mark
from workbench.core.progress import Progress
from workbench.phonology.tasks import Task
from workbench.workflows.compute import Compute
from workbench.workflows.features.exporting import Export, export_features
from workbench.workflows.tokens.choosing import Chosen
from workbench.workflows.tokens.selection import Selection

_MAX_DRAWN = 4000


def export_variations(chosen: Chosen, path: Path, compute: Compute, progress: Progress) -> Export:
    """A token without cycles keeps its row, with the reason in `note`."""
    classes = chosen.classes or [token.label for token in chosen.tokens]
    task = chosen.task or Task("phone")
    selection = Selection(task, chosen.folder, list(chosen.tokens), classes, speakers_are_known=False)
    return export_features(selection, FeatureSet("variations", (VariationRecipe(),)), path, compute, progress)


def variations_in_words(found: Variations) -> str:
    def change(value: float, digits: int, unit: str, up: str, down: str) -> str:
        size = round(abs(value), digits)
        return f"{up if value > 0 else down} by {size:.{digits}f}{unit}" if size else "is steady"

    frequency = change(found.frequency_change_st, 1, " semitones", "rises", "falls")
    amplitude = change(found.amplitude_change_db, 1, " dB", "grows", "fades")
    line = change(100 * found.average_line_change, 0, "% of the amplitude", "rises", "falls")
    return f"The frequency {frequency}, the amplitude {amplitude}, and the average line {line}."


def signal_chart(samples: Samples) -> Chart:
    drawn = np.arange(0, len(samples), len(samples) // _MAX_DRAWN + 1)
    return Chart(
        "Generated signal", [Line(drawn, samples[drawn], colour=0, width=1.5)], Axis("Sample"), Axis("Value")
    )


def trend_chart(samples: Samples, found: Variations) -> Chart:
    """The waveform under the trends of its average line and amplitude."""
    times_ms, ends = np.arange(len(samples)) * 1000 / RATE_HZ, np.array([-0.5, 0.5])
    amplitude = np.sqrt(2) * samples.std()
    line = samples.mean() + ends * found.average_line_change * amplitude
    reach = 10 ** (ends * found.amplitude_change_db / 20)
    reach *= amplitude / np.sqrt((np.sum(reach**2) + reach.prod()) / 3)  # The RMS of a ramp.
    span = times_ms[[0, -1]]
    marks: list[Mark] = [
        Line(times_ms, samples, colour=Ink.FAINT, width=1),
        Line([*span, np.nan, *span], [*(line + reach), np.nan, *(line - reach)], name="amplitude", colour=1),
        Line(span, line, name="average line", colour=0, dashed=True),
    ]
    return Chart(f"The selection, at about {found.f0_hz:.0f} Hz", marks, Axis("Time (ms)"), Axis("Value"))
