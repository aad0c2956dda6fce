"""How long each network takes to train at its defaults, from an empty cache, and how well it does.

python -m tests.benchmarks.networks [LEARNER ...] [--task consonants] [--jobs 2] [-o FOLDER]
"""

import argparse
import os
import tempfile
import time
from pathlib import Path

import psutil

from tests.benchmarks.corpus_runs import LIBRISPEECH
from workbench.analyses.recipes.network import NetworkRecipe
from workbench.cli.training import EpochPrinter
from workbench.core.folders import HOME_VARIABLE
from workbench.core.progress import Progress
from workbench.phonology.tasks import Task
from workbench.workflows.classifiers.design import Design
from workbench.workflows.classifiers.evaluating import evaluate
from workbench.workflows.classifiers.model_file import save_model
from workbench.workflows.classifiers.training import train
from workbench.workflows.compute import Compute
from workbench.workflows.tokens.selection import select_some, task_segments
from workbench.workflows.tokens.task_files import open_task

CONSONANTS = Task("consonants", {phone: [phone] for phone in NetworkRecipe.voiced + NetworkRecipe.voiceless})


def cpu_seconds() -> float:
    own = psutil.Process()
    return sum(sum(each.cpu_times()[:4]) for each in (own, *own.children(recursive=True)))


def measure(learner: str, task: Task, jobs: int, folder: Path | None) -> None:
    progress, began, cpu_before = Progress(), time.perf_counter(), cpu_seconds()
    features = Design.named(learner).features
    with Compute(jobs=jobs, device="cpu") as compute:
        selection = select_some(task_segments(LIBRISPEECH / "train", task, progress), task)
        model = train(selection, features, compute, progress, learner=learner, watch=EpochPrinter())
        times = f"{time.perf_counter() - began:.0f} s, {cpu_seconds() - cpu_before:.0f} s of CPU"
        print(f"{learner} on {len(selection.tokens):,} tokens: {times}")
        tested = evaluate(model, task_segments(LIBRISPEECH / "test", task, progress), compute, progress)
    for name, assessment in (("validation", model.validation), ("test", tested)):
        print(f"  {name}: {assessment.headline}. {assessment.verdict}")
    for trial in model.validation.details.noise[1:]:
        print(f"  {trial.at:g} dB: {trial.accuracy:.1%}, acoustic baseline {trial.baseline:.1%}", flush=True)
    if folder:
        save_model(model, folder / f"{learner}.phonotope")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("learners", nargs="*", default=["nol"])
    parser.add_argument("--task", default=CONSONANTS.name)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("-o", "--output", type=Path, help="a folder for the models")
    options = parser.parse_args()
    task = CONSONANTS if options.task == CONSONANTS.name else open_task(options.task)
    for learner in options.learners:
        with tempfile.TemporaryDirectory() as home:
            os.environ[HOME_VARIABLE] = home
            measure(learner, task, options.jobs, options.output)


if __name__ == "__main__":
    main()
