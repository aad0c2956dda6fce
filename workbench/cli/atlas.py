"""The command that writes the atlas of a corpus."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from workbench.cli import options
from workbench.cli.jobs import corpus_job
from workbench.cli.terminal import printable, say, say_if_kept
from workbench.core.errors import FileError, PhonotopeError
from workbench.core.parameters import Choice, as_typed
from workbench.core.progress import Progress
from workbench.corpus.query import Query
from workbench.formats.figures import FIGURE_KINDS
from workbench.store.safe_write import check_writable
from workbench.workflows.atlas.page import Page
from workbench.workflows.atlas.pages import PAGES
from workbench.workflows.atlas.survey import Source, folder_name, open_survey
from workbench.workflows.atlas.writing import write_atlas
from workbench.workflows.searching import open_index, saved_query

_PAGES = {page.name: page for page in PAGES}
_FORMATS = [kind[1:] for kind in FIGURE_KINDS]


def _controls_help() -> str:
    def controls(page: Page) -> str:
        return ", ".join(
            f"{name}=" + (" or ".join(each.options) if isinstance(each, Choice) else as_typed(each.default))
            for name, each in page.declared().items()
        )

    listing = " ".join(f"For {page.name}: {controls(page)}." for page in PAGES)
    return f"Set a control on every page that has it, or on one as PAGE.NAME=VALUE. {listing}"


def atlas(
    corpus: options.CorpusPath,
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="The folder for the figures.")],
    other: Annotated[
        Path | None, Argument(metavar="[OTHER]", help="A second corpus, to show beside the first.")
    ] = None,
    pages: Annotated[
        list[str] | None, Option("--page", metavar="PAGES", help=f"Only some of {', '.join(_PAGES)}.")
    ] = None,
    formats: Annotated[
        list[str] | None,
        Option("--format", metavar="FORMATS", help=f"Any of {', '.join(_FORMATS)}; by default pdf and csv."),
    ] = None,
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
    set_name: Annotated[
        str | None, Option("--set", metavar="SET", help="The feature set; short for --param features=SET.")
    ] = None,
    changes: Annotated[
        list[str] | None, Option("--param", metavar="NAME=VALUE", help=_controls_help())
    ] = None,
    jobs: options.Jobs = None,
    device: options.Device = "auto",
    scheduler: options.Scheduler = None,
    no_cache: options.NoCache = False,
) -> None:
    """Write maps of a corpus's sounds as figures, with their data."""
    chosen = [_PAGES[name] for name in _names(pages, _PAGES, "page") or _PAGES]
    for change in [*([f"features={set_name}"] if set_name else []), *(changes or [])]:
        chosen = _changed(chosen, change)
    kinds = [f".{name}" for name in _names(formats, _FORMATS, "format") or ("pdf", "csv")]
    if len(speakers or []) > 2:
        raise PhonotopeError("The atlas has two sides. Put commas between the speakers of one side.")
    check_writable(output / f"{chosen[0].name}{kinds[0]}")
    written = 0
    with corpus_job(jobs, device, scheduler, no_cache) as (compute, progress):
        sources = _sources([corpus, *filter(None, [other])], speakers or [""], query, tier, progress)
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


def _names(arguments: list[str] | None, known: Collection[str], kind: str) -> list[str]:
    """Names are separated by commas, or the option is repeated."""
    names = " ".join(arguments or []).replace(",", " ").lower().split()
    for name in names:
        if name not in known:
            raise PhonotopeError(f"There is no {kind} '{name}'. Choose from {', '.join(known)}.")
    return list(dict.fromkeys(names))


def _changed(pages: list[Page], change: str) -> list[Page]:
    """A value need only suit one of the pages that have the control: vowels have no colour by class."""
    target, has_value, text = map(str.strip, change.partition("="))
    page_name, _, name = target.rpartition(".")
    controls = {
        page.name: page.declared()[name]
        for page in pages
        if name in page.declared() and page_name in ("", page.name)
    }
    if not (has_value and controls):
        known = ", ".join(f"{page.name}.{each}" for page in pages for each in page.declared())
        raise PhonotopeError(f"--param needs NAME=VALUE with one of {known}, not '{change}'.")
    values = {page: each.read(text) for page, each in controls.items() if each.accepts(each.read(text))}
    if not values:
        raise PhonotopeError(f"{name} must be {next(iter(controls.values())).allowed}, not '{text}'.")
    return [replace(page, **{name: values[page.name]}) if page.name in values else page for page in pages]


def _sources(
    corpora: list[Path], speakers: list[str], query_name: str | None, tier: str | None, progress: Progress
) -> list[Source]:
    """A corpus or a speaker that is given once serves both sides, as does the first corpus's query."""
    query = saved_query(open_index(corpora[0], progress), query_name) if query_name else Query()
    query = replace(query, tier=tier or query.tier)
    sides = [(corpora[side], speakers[side]) for side in (0, -1)][: max(len(corpora), len(speakers))]
    return [
        Source(speaker or folder_name(corpus), corpus, replace(query, speaker=speaker or query.speaker))
        for corpus, speaker in sides
    ]
