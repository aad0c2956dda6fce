"""The command that writes the atlas of a corpus."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from workbench.cli import options, pages
from workbench.cli.jobs import corpus_job
from workbench.cli.terminal import printable, say, say_if_kept
from workbench.core.errors import FileError
from workbench.store.safe_write import check_writable
from workbench.workflows.atlas.pages import PAGES
from workbench.workflows.atlas.survey import open_survey, sources_of
from workbench.workflows.atlas.writing import write_atlas

_PAGES = {page.name: page for page in PAGES}


def atlas(
    corpus: options.CorpusPath,
    output: pages.Folder,
    other: Annotated[
        Path | None, Argument(metavar="[OTHER]", help="A second corpus, to show beside the first.")
    ] = None,
    names: Annotated[list[str] | None, pages.page_option(_PAGES)] = None,
    formats: pages.Formats = None,
    label: Annotated[
        str,
        Option(metavar="PATTERN", help="Only these labels: 'm n s', a /regular expression/ or a [class]."),
    ] = "",
    plain: Annotated[bool, Option("--ignore-diacritics", help="Count a, aː and ã as one phone.")] = False,
    query: Annotated[str | None, Option(metavar="NAME", help="Only the hits of this saved query.")] = None,
    speakers: Annotated[
        list[str] | None,
        Option(
            "--speaker",
            metavar="NAMES",
            help="Only these speakers, or FIELD=VALUE. Give it twice to set two side by side.",
        ),
    ] = None,
    tier: options.TierName = None,
    set_name: pages.SetName = None,
    changes: Annotated[list[str] | None, pages.param_option(_PAGES)] = None,
    jobs: options.Jobs = None,
    device: options.Device = "auto",
    scheduler: options.Scheduler = None,
    no_cache: options.NoCache = False,
) -> None:
    """Write maps of a corpus's sounds as figures, with their data."""
    chosen, kinds = pages.chosen_pages(_PAGES, names, set_name, changes), pages.chosen_kinds(formats)
    check_writable(output / f"{chosen[0].name}{kinds[0]}")
    written = 0
    with corpus_job(jobs, device, scheduler, no_cache) as (compute, progress):
        sources = sources_of([corpus, *filter(None, [other])], speakers or [""], query, tier, progress)
        surveys = [open_survey(source, progress, label, plain) for source in sources]
        for survey in surveys:
            if survey.sampling:
                say(survey.sampling)
        for path, kept, remarks in write_atlas(surveys, chosen, output, kinds, compute, progress):
            for remark in remarks:
                say(remark)
            say_if_kept(path, kept)
            print(printable(str(path)))
            written += 1
    if not written:
        raise FileError(corpus, "no page had anything to show")
