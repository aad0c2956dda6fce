"""The commands that explore the embedding and the three fundamental variations."""

from pathlib import Path
from typing import Annotated, Any

import numpy as np
from typer import Argument, Option

from workbench.acoustics.generator import Tone
from workbench.analyses.exploring.recipes import SweepRecipe
from workbench.cli import options
from workbench.cli.jobs import corpus_job
from workbench.cli.terminal import print_table, say, say_if_kept, say_written
from workbench.core.errors import PhonotopeError
from workbench.workflows.exploring.generating import write_tone
from workbench.workflows.exploring.sweeping import USUAL_TOKENS, Sweep, sweep_stretch, sweep_tokens
from workbench.workflows.exploring.variations import export_variations, signal_chart
from workbench.workflows.tokens.choosing import choose_tokens, class_tokens
from workbench.workflows.tokens.task_files import open_task
from workbench.workflows.writing.figures import check_figure, write_figure
from workbench.workflows.writing.tables import check_table

_USUAL = SweepRecipe()
_BARS_SHOWN = 3

Figure = Annotated[
    Path | None,
    Option("--output", "-o", metavar="OUT.pdf|svg|png|csv", help="Also write the figure, or its data."),
]


def sweep(
    path: Annotated[Path, Argument(metavar="PATH", help="A corpus, or one recording.")],
    output: Figure = None,
    start: Annotated[
        float | None, Option("--start", metavar="SECONDS", help="With --end: one stretch of a recording.")
    ] = None,
    end: Annotated[float | None, Option("--end", metavar="SECONDS", help="Where the stretch ends.")] = None,
    label: Annotated[
        list[str] | None, Option("--label", metavar="LABEL", help="Only this label; repeat for several.")
    ] = None,
    task: options.TaskName = None,
    name: Annotated[
        str | None, Option("--class", metavar="NAME", help="Only this class of the task.")
    ] = None,
    tier: options.TierName = None,
    dimensions: Annotated[
        str, Option("--dimensions", metavar="LIST", help="Samples in each point.")
    ] = ",".join(map(str, _USUAL.dimensions)),
    delays: Annotated[
        str, Option("--delays", metavar="LIST", help="Their distance, in samples at 16 kHz.")
    ] = ",".join(map(str, _USUAL.delays)),
    skip: Annotated[
        int, Option("--skip", metavar="N", help="Step from one point to the next.")
    ] = _USUAL.skip,
    tokens: Annotated[
        int, Option("--tokens", metavar="N", min=1, help="Measure at most this many, spread over the corpus.")
    ] = USUAL_TOKENS,
    jobs: options.Jobs = None,
    device: options.Device = "auto",
    scheduler: options.Scheduler = None,
    no_cache: options.NoCache = False,
) -> None:
    """Map the longest loop over dimension and delay, for a token or a class."""
    recipe = SweepRecipe(_numbers("--dimensions", dimensions), _numbers("--delays", delays), skip)
    check_figure(output)
    if start is None and end is None:
        if name is not None and not task:
            raise PhonotopeError("--class names a class of a task, so it needs --task.")
        chosen_task, labels = open_task(task, tier) if task else None, label or []
        with corpus_job(jobs, device, scheduler, no_cache) as (compute, progress):
            chosen = class_tokens(path, tier, progress, task=chosen_task, name=name, labels=labels)
            subject = " ".join(labels) or name or "all sounds"
            found, beside = sweep_tokens(chosen, subject, recipe, compute, progress, tokens), []
    elif start is None or end is None or label or task or name or tier:
        raise PhonotopeError("--start and --end go together, and without --label, --task, --class or --tier.")
    else:
        found, autocorrelation = sweep_stretch(path, (start, end), recipe)
        print(autocorrelation.title, end="\n\n")
        beside = [autocorrelation]
    _print_sweep(found)
    if output:
        say_written(output, write_figure([found.chart(False), found.chart(True), *beside], output))


def variations(
    corpus: options.CorpusPath,
    output: Annotated[Path, Option("--output", "-o", metavar="OUT.csv|OUT.xlsx", help="The table to write.")],
    tier: options.TierName = None,
    task: options.TaskName = None,
    jobs: options.Jobs = None,
    device: options.Device = "auto",
    scheduler: options.Scheduler = None,
    no_cache: options.NoCache = False,
) -> None:
    """Write how frequency, amplitude and average line change over each token."""
    check_table(output)
    chosen_task = open_task(task, tier) if task else None
    with corpus_job(jobs, device, scheduler, no_cache, without_gpu="this table") as (compute, progress):
        export = export_variations(
            choose_tokens(corpus, tier, chosen_task, progress), output, compute, progress
        )
    say_if_kept(output, export.kept)
    say(export.summary(output))


def _percent(name: str) -> Any:
    declared = Tone.number(name)
    flag = f"--{name.replace('_', '-')}"
    return Option(flag, metavar="PERCENT", min=declared.low, max=declared.high, help=f"{declared.help}.")


def generate(
    frequency: Annotated[int, _percent("frequency")] = 0,
    amplitude: Annotated[int, _percent("amplitude")] = 0,
    average_line: Annotated[int, _percent("average_line")] = 0,
    second_tone: Annotated[int, _percent("second_tone")] = 0,
    sound: Annotated[
        Path | None, Option("--sound", metavar="NEW.wav", help="Also write a second of it, to listen to.")
    ] = None,
    output: Figure = None,
) -> None:
    """Make a cosine with the three fundamental variations, and print its longest loops."""
    from workbench.topology import Embedding, Engine

    tone = Tone(frequency, amplitude, average_line, second_tone)
    check_figure(output)
    if sound:
        write_tone(tone, sound)
        say(f"Wrote {sound}")
    [barcode] = Engine("cpu").barcodes([(tone.samples(), Embedding(*tone.embedding))])
    loops = sorted(((death - birth, birth) for birth, death in barcode.h1), reverse=True)[:_BARS_SHOWN]
    rows = [[str(rank), f"{birth:.4f}", f"{life:.4f}"] for rank, (life, birth) in enumerate(loops, 1)]
    print_table([["Loop", "Birth", "Lifetime"], *rows])
    if output:
        say_written(output, write_figure(signal_chart(tone.samples()), output))


def _numbers(option: str, text: str) -> tuple[int, ...]:
    try:
        return tuple(sorted(set(map(int, text.replace(",", " ").split()))))
    except ValueError:
        raise PhonotopeError(f"{option} needs whole numbers with commas between, not '{text}'.") from None


def _print_sweep(found: Sweep) -> None:
    for per_root in (False, True):
        print(f"Longest loop of {found.subject}{', divided by the root of d' if per_root else ''}")
        rows = [
            [str(dimension), *("-" if np.isnan(value) else f"{value:.4f}" for value in values)]
            for dimension, values in zip(found.recipe.dimensions, found.medians(per_root), strict=True)
        ]
        print_table([["d \\ delay", *map(str, found.recipe.delays)], *rows])
        print(end="" if per_root else "\n")
