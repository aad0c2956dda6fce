"""The commands that show a stretch's shape, and find others like it."""

import math
from itertools import combinations
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from workbench.analyses.shapes.charts import CHARTS
from workbench.analyses.shapes.shape import FIELDS, Homology, Shape
from workbench.cli import options
from workbench.cli.jobs import corpus_job
from workbench.cli.terminal import print_json, print_table, say, say_if_kept
from workbench.core.charts import Chart
from workbench.core.errors import PhonotopeError
from workbench.workflows.features.token_table import LEADING_COLUMNS, leading_cells
from workbench.workflows.shapes.distances import MAX_COMPARED, Distances, distance_charts, distances_between
from workbench.workflows.shapes.similar import (
    MAX_MATCHES,
    USUAL_MATCHES,
    find_similar,
    matches_chart,
)
from workbench.workflows.shapes.stretches import (
    Stretch,
    read_stretch,
    shape_charts,
    shape_of_stretch,
    stretch_of,
)
from workbench.workflows.writing.figures import check_figure, write_figure

_PLOTS = (*CHARTS, "distances")

_File = Annotated[Path, Argument(metavar="FILE", help="A recording.")]
_Start = Annotated[float, Option("--start", metavar="SECONDS", help="Where the stretch starts.")]
_End = Annotated[
    float | None, Option("--end", metavar="SECONDS", help="Where it ends; by default, with FILE.")
]
_Channel = Annotated[
    int | None, Option("--channel", metavar="N", min=1, help="One channel, and not the mix.")
]
_Figure = Annotated[
    Path | None, Option("--output", "-o", metavar="OUT", help="Also write a plot: .svg, .pdf, .png or .csv.")
]


def shape(
    file: _File,
    start: _Start = 0,
    end: _End = None,
    channel: _Channel = None,
    dimension: Annotated[int | None, Option(metavar="N", min=1, help="Samples in each point.")] = None,
    delay: Annotated[int | None, Option(metavar="N", min=1, help="Their spacing, at 16 kHz.")] = None,
    skip: Annotated[int | None, Option(metavar="N", min=1, help="Samples from point to point.")] = None,
    voids: Annotated[bool, Option("--h2", help="Also find hollows.")] = False,
    field: Annotated[int, Option(metavar="|".join(map(str, FIELDS)), help="The coefficients' prime.")] = 2,
    beside: Annotated[
        list[str] | None,
        Option(metavar="[FILE@]START-END", help="Compare with this stretch; may be repeated."),
    ] = None,
    loudness: Annotated[bool, Option("--count-loudness", help="Compare clouds at their own size.")] = False,
    output: _Figure = None,
    plot: Annotated[str, Option(metavar="|".join(_PLOTS), help="What OUT shows.")] = "barcode",
    scale: Annotated[float, Option(metavar="S", min=0, help="Mark this scale in the barcode or cloud.")] = 0,
    loop: Annotated[
        int | None, Option(metavar="N", min=1, help="Draw the N-th longest loop in the cloud.")
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Print the barcode of a stretch of sound, or its distances to other stretches."""
    homology = Homology(field, voids)
    _check_plot(plot, output, len(beside or []), loop, scale)
    first = stretch_of(file, start, end, channel and channel - 1)
    stretches = [first, *(read_stretch(text, first) for text in beside or [])]
    shapes = [
        shape_of_stretch(each, homology, dimension=dimension, delay=delay, skip=skip) for each in stretches
    ]
    found = list(zip(stretches, shapes, strict=True))
    distances = distances_between(shapes, keep_loudness=loudness)
    if plot == "distances":
        _write(distance_charts(distances, list(map(str, stretches))), output)
    elif output:
        _write(shape_charts(found, plot, scale, loop), output)

    for stretch, each in found:
        say(" ".join([f"{stretch}:", each.sentence_at(scale) if scale else each.sentence, each.method]))
    if as_json:
        tables = {name: table.tolist() for name, table in distances._asdict().items()}
        print_json({"shapes": [_as_json(*each) for each in found], **tables})
    else:
        print_table(_distance_rows(stretches, distances) if beside else _bar_rows(shapes[0]))


def similar(
    corpus: options.CorpusPath,
    file: _File,
    start: _Start = 0,
    end: _End = None,
    channel: _Channel = None,
    count: Annotated[int, Option(metavar="N", min=1, max=MAX_MATCHES, help="How many.")] = USUAL_MATCHES,
    other_speakers: Annotated[bool, Option("--other-speakers", help="Leave out FILE's own speaker.")] = False,
    tier: options.TierName = None,
    output: _Figure = None,
    as_json: options.AsJson = False,
    jobs: options.Jobs = None,
    device: options.Device = "auto",
    scheduler: options.Scheduler = None,
    no_cache: options.NoCache = False,
) -> None:
    """List the tokens of a corpus whose shape is most like that of a stretch of sound."""
    check_figure(output)
    stretch = stretch_of(file, start, end, channel and channel - 1)
    with corpus_job(jobs, device, scheduler, no_cache) as (compute, progress):
        matches = find_similar(
            stretch, corpus, tier, compute, progress, count=count, other_speakers=other_speakers
        )
    _write([matches_chart(matches, str(stretch))], output)
    columns, rows = [*LEADING_COLUMNS, "distance"], [(*leading_cells(token), far) for token, far in matches]
    if as_json:
        print_json([dict(zip(columns, row, strict=True)) for row in rows])
    else:
        print_table(
            [columns, *([f"{c:.4f}" if isinstance(c, float) else str(c) for c in row] for row in rows)]
        )


def _check_plot(plot: str, output: Path | None, others: int, loop: int | None, scale: float) -> None:
    for is_wrong, complaint in (
        (plot not in _PLOTS, f"There is no plot '{plot}'. Choose from {', '.join(_PLOTS)}."),
        (plot != "barcode" and not output, "--plot needs a file to write, such as -o shape.pdf."),
        (plot == "distances" and not others, "Distances need another stretch: add --beside."),
        (loop and plot != "cloud", "--loop is drawn in the cloud: add --plot cloud."),
        (not math.isfinite(scale), "--scale must be a finite number."),
        (others >= MAX_COMPARED, f"At most {MAX_COMPARED} stretches can be compared."),
    ):
        if is_wrong:
            raise PhonotopeError(complaint)
    check_figure(output)


def _write(charts: list[Chart], output: Path | None) -> None:
    if output:
        say_if_kept(output, write_figure(charts, output))


def _bar_rows(found: Shape) -> list[list[str]]:
    rows = (
        [f"H{degree}", *(f"{value:.6g}" for value in (birth, death, death - birth))]
        for degree in found.degrees_from_the_top
        for birth, death in found.bars[degree]
    )
    return [["degree", "birth", "death", "lifetime"], *rows]


def _distance_rows(stretches: list[Stretch], distances: Distances) -> list[list[str]]:
    rows = (
        [
            str(stretches[first]),
            str(stretches[second]),
            *(f"{table[first, second]:.4f}" for table in distances),
        ]
        for first, second in combinations(range(len(stretches)), 2)
    )
    return [["first", "second", *Distances._fields], *rows]


def _as_json(stretch: Stretch, found: Shape) -> dict[str, object]:
    """JSON has no infinity, so the piece that never ends dies at null."""
    facts = {name: getattr(found, name) for name in ("dimension", "delay", "skip", "field", "radius")}
    bars = {
        f"h{degree}": [[birth, death if math.isfinite(death) else None] for birth, death in each.tolist()]
        for degree, each in enumerate(found.bars)
    }
    place = {"file": str(stretch.sound), "start_s": stretch.span[0], "end_s": stretch.span[1]}
    return {**place, "points": len(found.cloud), **facts, **bars}
