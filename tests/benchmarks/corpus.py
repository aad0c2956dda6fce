"""Times corpus jobs: a second worker, the cache, cancelling, and hours of speech.

python -m tests.benchmarks.corpus [--corpus FOLDER] [--only workers running cancel scale]
"""

import argparse
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil

from tests.benchmarks.corpus_runs import LIBRISPEECH, Bench, print_header, print_row
from tests.benchmarks.corpus_speech import grow_corpus
from workbench.analyses.recipes.sets import FEATURE_SETS
from workbench.core.errors import Cancelled
from workbench.core.progress import Progress
from workbench.core.resources import resource
from workbench.phonology.tasks import Task
from workbench.store.digests import content_digest
from workbench.workflows.classifiers.training import train
from workbench.workflows.compute import Compute
from workbench.workflows.features.exporting import export_features
from workbench.workflows.tokens.selection import Selection, open_segments, select_some

_WATCH_S = 0.05


def time_workers(bench: Bench, options: argparse.Namespace) -> None:
    """The best of interleaved rounds, so that a change of load falls on all."""
    print_header("Task", "Set", "1 worker, s", "2 workers, s", "Ratio", "Again, s", "Ratio", "`--version`, s")
    for task, name in (("voicing", "auto"), ("phone", "auto"), ("phone", "topcap")):
        seconds, digests = defaultdict(list), set()
        for _ in range(options.rounds):
            for label, jobs in (("one", 1), ("two", 2), ("again", 2)):
                if label != "again":
                    bench.forget_features()
                table = bench.fresh("table.csv")
                arguments = options.corpus, "--task", task, "--set", name, "--jobs", jobs, "-o", table
                seconds[label].append(bench.run("features", *arguments).seconds)
                digests.add(content_digest(table))
            seconds["start"].append(bench.run("--version").seconds)
        if len(digests) > 1:
            sys.exit("The tables differ.")
        one, two, again, start = map(min, seconds.values())
        print_row(task, name, *(f"{each:.2f}" for each in (one, two, one / two, again, two / again, start)))


def time_running_workers(bench: Bench, options: argparse.Namespace) -> None:
    """As in the window, which keeps its workers between jobs. The first round starts them."""
    print_header("Workers already running", "1 worker, s", "2 workers, s", "Ratio")
    seconds = defaultdict(list)
    with Compute(jobs=1) as one, Compute(jobs=2) as two:
        for compute in (one, two) * (options.rounds + 1):
            bench.forget_features()
            table, started = bench.fresh("table.csv"), time.perf_counter()
            export_features(_consonants(options.corpus), FEATURE_SETS["auto"], table, compute, Progress())
            seconds[compute].append(time.perf_counter() - started)
    slow, fast = map(min, seconds.values())
    print_row("voicing, auto", *(f"{each:.2f}" for each in (slow, fast, slow / fast)))


def _consonants(corpus: Path) -> Selection:
    return select_some(open_segments(corpus, None, Progress()), Task("voicing"))


def time_cancelling(bench: Bench, options: argparse.Namespace) -> None:
    """The worst of the rounds, each of which cancels a little later."""
    print_header("Cancelled while", "Job returns, s", "Workers idle, s")
    selection = _consonants(options.corpus)
    features, table = FEATURE_SETS["auto"], bench.fresh("table.csv")
    jobs = {
        "Measuring tokens": lambda *context: export_features(selection, features, table, *context),
        "Training and validating": lambda *context: train(selection, features, *context),
    }
    for stage, job in jobs.items():
        returns, idles = [], []
        for number in range(options.rounds):
            bench.forget_features()
            progress = Progress()
            with (
                Compute(jobs=2) as compute,
                ThreadPoolExecutor(1) as thread,
            ):
                running = thread.submit(job, compute, progress)
                while not ((progress.status.stage == stage and progress.status.done) or running.done()):
                    time.sleep(_WATCH_S)
                time.sleep(number / options.rounds / 2)
                started = time.perf_counter()
                progress.cancel()
                if not isinstance(running.exception(), Cancelled):
                    sys.exit("The job ended before it was cancelled; use a larger corpus.")
                returns.append(time.perf_counter() - started)
                idles.append(_last_activity_of_children() - started)
        print_row(stage, f"{max(returns):.2f}", f"{max(idles):.2f}")


def _last_activity_of_children() -> float:
    last, before = time.perf_counter(), None
    while time.perf_counter() - last < 1:
        if (now := _cpu_seconds_of_children()) != before:
            last, before = time.perf_counter(), now
        time.sleep(_WATCH_S)
    return last


def _cpu_seconds_of_children() -> list[object]:
    processes = psutil.process_iter(["ppid", "cpu_times"])
    return [each.info["cpu_times"] for each in processes if each.info["ppid"] == psutil.Process().pid]


def time_scale(bench: Bench, options: argparse.Namespace) -> None:
    """Each command runs once, on two workers, with no features remembered."""
    print_header("Hours", "Recordings", "Command", "s", "s per hour", "CPU s per hour", "Peak MB")
    for hours in options.hours:
        corpus, model = bench.fresh("corpus"), bench.fresh("model")
        recordings = grow_corpus(options.corpus, corpus, hours)
        for command in (
            ("features", corpus, "--task", options.task, "-o", bench.fresh("table.csv")),
            ("train", corpus, "--task", options.task, "-o", model),
            ("annotate", model, corpus, "-o", bench.fresh("annotated")),
        ):
            bench.forget_features()
            run = bench.run(*command, "--jobs", 2)
            times = (f"{each:.1f}" for each in (run.seconds, run.seconds / hours, run.cpu_seconds / hours))
            print_row(f"{hours:g}", f"{recordings:,}", command[0], *times, f"{run.peak_mb:.0f}")


PARTS = {
    "workers": time_workers,
    "running": time_running_workers,
    "cancel": time_cancelling,
    "scale": time_scale,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, default=LIBRISPEECH / "train")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--hours", nargs="+", type=float, default=[1, 10])
    parser.add_argument(
        "--task", default="vowel-consonant", help="For the scale part; this one takes every phone."
    )
    options = parser.parse_args()
    if not options.corpus.is_dir():
        sys.exit(f"{options.corpus} is absent; name a corpus with --corpus.")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch))
        for name in ("auto", "topcap"):  # Compiles whatever is not compiled yet.
            example = resource("example"), "--task=voicing", "--set", name
            bench.run("train", *example, "--jobs=1", "-o", bench.fresh("model"))
        for part in options.only:
            PARTS[part](bench, options)


if __name__ == "__main__":
    main()
