"""The command that suggests vowels from a few examples."""

from pathlib import Path
from typing import Annotated

from typer import Option

from workbench.cli import options
from workbench.cli.jobs import corpus_job
from workbench.cli.terminal import reporting, say, say_written
from workbench.learning.vowels.recogniser import VowelSettings
from workbench.workflows.review.withdrawing import withdraw_from_corpus
from workbench.workflows.vowels import charts
from workbench.workflows.vowels.finding import Example, Question, find_vowels
from workbench.workflows.vowels.suggesting import MODEL, suggest, write_suggestions
from workbench.workflows.writing.figures import check_figure, write_figure
from workbench.workflows.writing.tiers import check_folder

_Output = Annotated[Path, Option("--output", "-o", metavar="DIR", help="The folder for the TextGrids.")]
_Examples = Annotated[
    list[str] | None,
    Option(
        "--example",
        metavar="RECORDING@SECONDS[=VOWEL]",
        help="The interval at this time is an example; repeat for each.",
    ),
]
_Speakers = Annotated[
    list[str] | None,
    Option("--examples-of", metavar="SPEAKER", help="All this speaker's labelled vowels are examples."),
]
_Placeholders = Annotated[
    list[str] | None,
    Option("--placeholder", metavar="LABEL", help="The label of unnamed vowels, if not ?, V or vowel."),
]
_Context = Annotated[
    str, Option(metavar="corpus|speaker|token", help="Which other vowels may tell about a token's voice.")
]
_Method = Annotated[str, Option(metavar="modules|signatures|nearest", help="How tokens are compared.")]
_Code = Annotated[str, Option(metavar="analogue|binary", help="How frequencies are coded.")]
_Storage = Annotated[str, Option(metavar="exact|svd|random|oja", help="How a module keeps its templates.")]
_Rank = Annotated[int, Option(metavar="N", help="The rank of a storage that is not exact.")]
_Figure = Annotated[
    Path | None,
    Option(metavar="FILE", help="Draw templates, a signature and the learning curve: PDF, SVG, PNG, CSV."),
]
_Undo = Annotated[bool, Option("--undo", help="Take the latest suggestions out again.")]


def vowels(
    corpus: options.CorpusPath,
    output: _Output,
    examples: _Examples = None,
    speakers: _Speakers = None,
    placeholders: _Placeholders = None,
    tier: options.TierName = None,
    context: _Context = VowelSettings.context,
    method: _Method = VowelSettings.method,
    code: _Code = VowelSettings.code,
    storage: _Storage = VowelSettings.storage,
    rank: _Rank = VowelSettings.rank,
    figure: _Figure = None,
    undo: _Undo = False,
    jobs: options.Jobs = None,
    device: options.Device = "auto",
    scheduler: options.Scheduler = None,
    no_cache: options.NoCache = False,
) -> None:
    """Suggest vowels from one or two examples of each, for review.

    Tokens marked in the window or decided in review are examples. So are all labelled vowels, if the others
    have a placeholder and no example is named here.
    """
    if undo:
        with reporting() as progress:
            summary = withdraw_from_corpus(MODEL, corpus, output, progress)
        say(summary)
        return
    settings, named = VowelSettings(context, method, code, storage, rank), map(Example.read, examples or ())
    question = Question(tier, tuple(placeholders or ()), tuple(named), tuple(speakers or ()))
    check_folder(output)
    check_figure(figure)
    with corpus_job(jobs, device, scheduler, no_cache, without_gpu="this method") as (compute, progress):
        made = suggest(find_vowels(corpus, question, progress, output), settings, compute, progress)
        written = write_suggestions(made, output, progress)
        if figure:
            panels = [charts.templates_chart(made), charts.signature_chart(made, charts.least_sure(made))]
            if curve := made.curve(progress):
                panels.append(charts.curve_chart(curve))
            say_written(figure, write_figure(panels, figure))
    say(made.summary)
    say(written.destination)
