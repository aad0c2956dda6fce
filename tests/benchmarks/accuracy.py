"""Trains each feature set on one corpus and scores it on another, clean and in noise.

python -m tests.benchmarks.accuracy [--train FOLDER] [--test FOLDER] [--sets NAME ...]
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
    parser.add_argument("--sets", nargs="+", default=["auto", "topology", "topcap"])
    options = parser.parse_args()
    print_header(
        "Task",
        "Set",
        "Coverage",
        "Accuracy",
        "Baseline",
        "At 0 dB",
        "Baseline",
        "From topology",
        "Validation",
    )
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch))
        for task in ("voicing-topcap", "voicing"):
            for name in options.sets:
                model = bench.fresh("model")
                training = bench.run(
                    "train", options.train, "--task", task, "--set", name, "-o", model, "--json"
                )
                validation = json.loads(training.output)
                clean, noisy = (
                    json.loads(bench.run("evaluate", model, options.test, "--json", *noise).output)
                    for noise in ([], ["--snr", 0])
                )
                gain = clean["gain_over_control"] or clean["gain_over_baseline"]
                print_row(
                    f"{task}, {clean['tokens']:,} tokens",
                    name,
                    percent(clean["coverage"]),
                    *(
                        percent(each["accuracy"])
                        for each in (clean, clean["baseline"], noisy, noisy["baseline"])
                    ),
                    f"{gain['difference'] * 100:+.1f} ± {gain['margin'] * 100:.1f}" if gain["margin"] else "",
                    f"{percent(validation['accuracy'])} ({percent(validation['baseline']['accuracy'])})",
                )


if __name__ == "__main__":
    main()
