"""The commands around pretrained speech models: getting one, exploring its heads, and verifying speakers."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from workbench.analyses.attention.recipe import DEFAULT_MODEL, PUBLISHED, AttentionRecipe
from workbench.cli import options
from workbench.cli.design_options import Changes, SetName, chosen_features, read_changes
from workbench.cli.jobs import features_job
from workbench.cli.terminal import (
    print_json,
    print_table,
    printable,
    reporting,
    say_written,
)
from workbench.core.errors import PhonotopeError
from workbench.formats.figures import figure_kind
from workbench.workflows.classifiers import verifying
from workbench.workflows.features import speech_models
from workbench.workflows.heads import survey_charts
from workbench.workflows.heads.survey import Contrast, Survey, contrast_of, survey_heads
from workbench.workflows.heads.token_view import token_at, view_token
from workbench.workflows.tokens.sources import TokenSource
from workbench.workflows.writing.figures import check_figure, write_figure
from workbench.workflows.writing.tables import check_table

_HEADS_PRINTED = 10


def speech_model(
    name: Annotated[
        str, Argument(metavar="NAME", help="A HuBERT or wav2vec 2.0 on huggingface.co, or its folder.")
    ] = DEFAULT_MODEL,
    download: options.Download = False,
) -> None:
    """Find or download a speech model, so that classifiers trained with it can use it."""
    with reporting() as progress:
        model = speech_models.speech_model(AttentionRecipe(name), progress, download=download)
    print(printable(f"{model.kind}, {model.layers} layers of {model.heads} heads, in {model.folder}"))
    print(f"Hash: {model.digest}")


def verify(
    corpus: options.CorpusPath,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="PAIRS.csv", help="Write each pair with its score.")
    ] = None,
    figure: Annotated[
        Path | None, Option("--figure", metavar="FILE.pdf", help="Draw the two kinds of error.")
    ] = None,
    task: options.TaskName = None,
    labels: options.Labels = None,
    column: options.Column = None,
    tier: options.TierName = None,
    set_name: SetName = "attention",
    changes: Changes = None,
    download: options.Download = False,
    as_json: options.AsJson = False,
    jobs: options.Jobs = None,
    device: options.Device = "auto",
    scheduler: options.Scheduler = None,
    no_cache: options.NoCache = False,
) -> None:
    """Measure how well unheard speakers are told apart, by whole recordings or by a task's tokens."""
    source = None
    if task or labels or column or tier:
        source = TokenSource.named(corpus, task, tier, labels, column)
        for path in filter(None, (output, figure)):
            source.spare_table(path)
    features = verifying.set_for_voices(set_name)
    features = features.with_parameters(read_changes(changes, features.declared))
    if output:
        check_table(output)
    check_figure(figure)
    with features_job(features, jobs, device, scheduler, no_cache, download) as (compute, progress):
        selection = source.select(progress) if source else verifying.every_recording(corpus, progress)
        found = verifying.verify(selection, features, compute, progress)
    if as_json:
        print_json(found.to_json())
    else:
        print(found.headline, found.method, sep="\n")
    if output:
        say_written(output, found.write_pairs(output))
    if figure:
        say_written(figure, write_figure(found.chart, figure))


def heads(
    corpus: options.CorpusPath,
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="For the table and the figures.")],
    task: options.TaskName = None,
    labels: options.Labels = None,
    column: options.Column = None,
    tier: options.TierName = None,
    first: Annotated[
        str | None, Option("--class", metavar="NAME", help="The first group; by default the first class.")
    ] = None,
    second: Annotated[
        str | None, Option("--against", metavar="NAME", help="The second group; by default all the rest.")
    ] = None,
    statistic: Annotated[
        str, Option("--feature", metavar="NAME", help=f"Of each head: {', '.join(PUBLISHED)}.")
    ] = PUBLISHED[0],
    head: Annotated[
        str | None, Option("--head", metavar="L3H7", help="The head to draw; by default the best.")
    ] = None,
    recording: Annotated[
        str | None,
        Option("--recording", metavar="FILE", help="Draw its token; by default the first group's first."),
    ] = None,
    at_s: Annotated[
        float, Option("--at", metavar="SECONDS", help="Which token or window of that recording.")
    ] = 0,
    threshold: Annotated[
        float | None,
        Option("--threshold", metavar="0-1", min=0, max=1, help="Cut longer edges; by default a quarter."),
    ] = None,
    kind: Annotated[str, Option("--format", metavar="pdf|svg|png|csv", help="Of the figures.")] = "pdf",
    changes: Changes = None,
    download: options.Download = False,
    jobs: options.Jobs = None,
    device: options.Device = "auto",
    scheduler: options.Scheduler = None,
    no_cache: options.NoCache = False,
) -> None:
    """Rank a speech model's heads by how well they separate two groups, and draw one of them."""
    table = output / "ranking.csv"
    source = TokenSource.named(corpus, task, tier, labels, column)
    source.spare_table(table)
    features, suffix = chosen_features("attention", changes), figure_kind(Path(f"figure.{kind}"))
    check_table(table)
    with features_job(features, jobs, device, scheduler, no_cache, download) as (compute, progress):
        selection = source.select(progress)
        contrast = contrast_of(selection, first, second, statistic)
        recipe = speech_models.pinned(features).attention
        assert recipe
        if head and head.upper() not in recipe.head_names:
            raise PhonotopeError(f"There is no head '{head}'. They run from L1H1 to {recipe.head_names[-1]}.")
        token, part = token_at(selection, contrast.first, recording, at_s, recipe)
        survey = survey_heads(selection, features, compute, progress)
        view = view_token(token, part, recipe, selection.folder, compute, progress)
    drawn = recipe.head_names.index(head.upper()) if head else survey.ranking(contrast)[0]
    threshold = view.threshold(drawn) if threshold is None else threshold
    say_written(table, survey.write_table(contrast, table))
    for name, chart in {
        "grid": survey_charts.separation_grid(survey, contrast),
        "classes": survey_charts.spread_chart(survey, drawn, statistic),
        "acoustics": survey_charts.correlation_chart(survey, drawn, statistic),
        "map": view.map_chart(drawn),
        "tree": view.tree_chart(drawn, threshold),
        "barcode": view.barcode_chart(drawn, threshold),
    }.items():
        say_written(path := output / f"{name}{suffix}", write_figure(chart, path))
    _print_best(survey, contrast)


def _print_best(survey: Survey, contrast: Contrast) -> None:
    names, separations = survey.recipe.head_names, survey.separations(contrast)
    best = [[names[head], f"{separations[head]:.2f}"] for head in survey.ranking(contrast)[:_HEADS_PRINTED]]
    print(printable(f"{contrast}. {survey.caveat}"))
    print_table([["Head", "Separation"], *best])
