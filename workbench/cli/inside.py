"""The command that writes what is inside a model."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from workbench.cli import options, pages
from workbench.cli.jobs import corpus_job
from workbench.cli.terminal import printable, say, say_if_kept
from workbench.core.errors import PhonotopeError
from workbench.store.safe_write import check_writable
from workbench.workflows.inside.features import FeaturesPage
from workbench.workflows.inside.page import Page, Scene
from workbench.workflows.inside.pages import PAGES
from workbench.workflows.inside.specimen import open_specimen
from workbench.workflows.shapes.stretches import read_stretch
from workbench.workflows.tokens.task_files import on_tier, open_task
from workbench.workflows.writing.figures import write_figure

_PAGES = {page.name: page for page in PAGES}


def inside(
    models: Annotated[
        list[Path],
        Argument(metavar="MODEL...", help="A saved model or builtin:voicing. Several are pooled."),
    ],
    output: pages.Folder,
    token: Annotated[
        str | None, Option(metavar="FILE@START-END", help="Also show the filters' response to this stretch.")
    ] = None,
    corpus: Annotated[
        Path | None, Option("--corpus", metavar="CORPUS", help="Also map the features, on these recordings.")
    ] = None,
    task: options.TaskName = None,
    set_name: pages.SetName = None,
    of_class: Annotated[str, Option("--class", metavar="NAME", help="Colour the map by this class.")] = "",
    tier: options.TierName = None,
    names: Annotated[list[str] | None, pages.page_option(_PAGES)] = None,
    formats: pages.Formats = None,
    changes: Annotated[list[str] | None, pages.param_option(_PAGES)] = None,
    jobs: options.Jobs = None,
    device: options.Device = "auto",
    scheduler: options.Scheduler = None,
    no_cache: options.NoCache = False,
) -> None:
    """Write a network's filters, their shape and a map of the features as figures, with their data."""
    chosen, kinds = pages.chosen_pages(_PAGES, names, set_name, changes), pages.chosen_kinds(formats)
    if not corpus and (task or set_name or of_class or tier or (names and any(map(_is_map, chosen)))):
        raise PhonotopeError("The map of the features is measured on a corpus. Name one with --corpus.")
    check_writable(output / f"{chosen[0].name}{kinds[0]}")
    stretch, specimen = read_stretch(token) if token else None, open_specimen(models)
    say(specimen.description)
    for page in chosen:
        if not _is_map(page) and (names or specimen.trainings or not corpus):
            _write(page, Scene(specimen, stretch), output, kinds)
        elif isinstance(page, FeaturesPage) and corpus:
            sampling = page.sampling(specimen, corpus)
            sampling = sampling._replace(task=open_task(task, tier) if task else on_tier(sampling.task, tier))
            with corpus_job(jobs, device, scheduler, no_cache) as (compute, progress):
                sample = sampling.take(compute, progress)
            _write(replace(page, of_class=of_class), Scene(specimen, sample=sample), output, kinds)


def _is_map(page: Page) -> bool:
    return isinstance(page, FeaturesPage)


def _write(page: Page, scene: Scene, folder: Path, kinds: list[str]) -> None:
    exhibits = page.draw(scene)
    for chart, remark in exhibits:
        say(f"{chart.title}. {remark}")
    for path in (folder / f"{page.name}{kind}" for kind in kinds):
        say_if_kept(path, write_figure([each.chart for each in exhibits], path))
        print(printable(str(path)))
