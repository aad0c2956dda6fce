"""The command that compares the first layers of networks."""

from pathlib import Path
from typing import Annotated

from typer import Option

from workbench.cli import options
from workbench.cli.jobs import corpus_job
from workbench.cli.terminal import print_json, print_table, say, say_if_kept
from workbench.workflows.banks.plan import ENTRANTS, LAYERS, Effort, Plan
from workbench.workflows.tokens.task_files import open_task
from workbench.workflows.writing.figures import check_figure, write_figure
from workbench.workflows.writing.tables import check_table

_USUAL = Effort()


def banks(
    corpus: options.CorpusPath,
    test: Annotated[
        Path | None,
        Option(metavar="CORPUS", help="Score on these speakers; by default on a quarter that is held out."),
    ] = None,
    others: Annotated[
        list[Path] | None,
        Option("--other", metavar="CORPUS", help="Also score on this corpus's shared classes; repeatable."),
    ] = None,
    task: options.TaskName = None,
    tier: options.TierName = None,
    layers: Annotated[
        list[str] | None,
        Option("--layer", metavar="NAMES", help=f"Any of {', '.join(ENTRANTS)}; by default all but auto."),
    ] = None,
    seeds: Annotated[int, Option(metavar="N", help="Trainings of each layer.")] = _USUAL.seeds,
    epochs: Annotated[int, Option(metavar="N", help="Passes over the tokens.")] = _USUAL.epochs,
    less_data: Annotated[bool, Option(help="Also train on a half and a tenth of the tokens.")] = True,
    learn_noise: Annotated[bool, Option("--learn-noise", help="Learn from noisy copies too.")] = False,
    gains: Annotated[bool, Option("--gains", help="Show the gains over learned filters.")] = False,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="TABLE", help="Write the table as CSV or .xlsx.")
    ] = None,
    figure: Annotated[
        Path | None, Option(metavar="FILE", help="Write the charts as PDF, SVG or PNG.")
    ] = None,
    as_json: options.AsJson = False,
    jobs: options.Jobs = None,
    device: options.Device = "auto",
    scheduler: options.Scheduler = None,
    no_cache: options.NoCache = False,
) -> None:
    """Compare fixed and learned first layers of a network: clean, in noise, with less data and elsewhere.

    The task is by default which consonant. Every training is remembered, so a stopped command goes on.
    """
    from workbench.workflows.banks import presenting
    from workbench.workflows.banks.running import compare_banks

    names = tuple(options.split_names(layers or LAYERS))
    effort = Effort(seeds, epochs, less_data, learn_noise)
    plan = Plan(corpus, test, tuple(others or ()), open_task(task) if task else None, tier, names, effort)
    if output:
        check_table(output)
    check_figure(figure)
    with corpus_job(jobs, device, scheduler, no_cache, without_gpu="this comparison") as (compute, progress):
        standings = compare_banks(plan, compute, progress)
    for remark in standings.remarks:
        say(remark)
    if as_json:
        print_json({"method": presenting.method(standings), "cells": presenting.records(standings)})
    else:
        print_table(presenting.table(standings, as_gains=gains))
        verdicts = filter(None, (presenting.verdict(standings, each) for each in standings.conditions))
        say("\n".join([presenting.method(standings), *verdicts]))
    if output:
        say_if_kept(output, presenting.write_standings(standings, output))
    if figure:
        charts = [presenting.chart(standings, each, as_gains=gains) for each in standings.conditions]
        say_if_kept(figure, write_figure(charts, figure))
