"""Trains each feature set on one corpus and scores it on another.

python -m tests.benchmarks.accuracy [--train FOLDER] [--test FOLDER]
"""

import argparse
import json
import tempfile
from pathlib import Path

from tests.benchmarks.corpus_runs import LIBRISPEECH, Bench, print_header, print_row
from workbench.core.wording import percent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--train", type=Path, default=LIBRISPEECH / "train")
    parser.add_argument("--test", type=Path, default=LIBRISPEECH / "test")
    options = parser.parse_args()
    print_header(
        "Task", "Set", "Tokens", "Coverage", "Accuracy", "Balanced", "Baseline", "Gain, points", "Validation"
    )
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch))
        for task in ("voicing-topcap", "voicing"):
            for name in ("topcap", "topology", "acoustic", "auto"):
                model = bench.fresh("model")
                training = bench.run(
                    "train", options.train, "--task", task, "--set", name, "-o", model, "--json"
                )
                test = json.loads(bench.run("evaluate", model, options.test, "--json").output)
                gain = test["gain_over_baseline"]
                print_row(
                    task,
                    name,
                    f"{test['tokens']:,}",
                    *(percent(test[field]) for field in ("coverage", "accuracy", "balanced_accuracy")),
                    percent(test["baseline"]["accuracy"]),
                    f"{gain['difference'] * 100:+.1f} ± {gain['margin'] * 100:.1f}" if gain["margin"] else "",
                    percent(json.loads(training.output)["accuracy"]),
                )


if __name__ == "__main__":
    main()
