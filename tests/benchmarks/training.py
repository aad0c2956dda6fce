"""How long training takes without a cache, and how long each learner of the leaderboard adds.

python -m tests.benchmarks.training CORPUS [--task voicing] [--set auto] [--jobs 2]
"""

import argparse
import time
from pathlib import Path

from workbench.analyses.recipes.sets import feature_set
from workbench.core.progress import Progress
from workbench.learning.curves import calibration_error
from workbench.learning.learners import DEFAULT
from workbench.workflows.classifiers.training import Study
from workbench.workflows.compute import Compute
from workbench.workflows.tokens.selection import select_some, task_segments
from workbench.workflows.tokens.task_files import open_task


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--task", default="voicing")
    parser.add_argument("--set", default="auto")
    parser.add_argument("--jobs", type=int, default=2)
    options, progress, began = parser.parse_args(), Progress(), time.perf_counter()

    def reached(what: str) -> None:
        print(f"{time.perf_counter() - began:6.1f} s  {what}", flush=True)

    task = open_task(options.task)
    with Compute(jobs=options.jobs, use_cache=False) as compute:
        selection = select_some(task_segments(options.corpus, task, progress), task)
        study = Study(selection, feature_set(options.set), compute, progress)
        reached(f"measured {len(selection.tokens):,} tokens, clean and in noise")
        validation = study.model(DEFAULT, compute, progress).validation
        error = calibration_error(validation.details.reliability)
        reached(f"trained: {validation.headline}, calibration error {error:.1%}")
        shown = {entry.learner for entry in study.leaderboard}

        def show_new(entries):
            for entry in (entry for entry in entries if entry.learner not in shown):
                shown.add(entry.learner)
                reached(f"{entry.learner}: {entry.failure or format(entry.accuracy, '.1%')}")

        study.compare(compute, progress, show_new)


if __name__ == "__main__":
    main()
