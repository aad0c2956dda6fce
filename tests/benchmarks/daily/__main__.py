"""Times each feature in each of the three ways, on a corpus of the usual size and on one ten times as large.

python -m tests.benchmarks.daily [--minutes 6 60] [--ways window commands python] [--only measure train]

Each way starts on its own copy with an empty cache, and takes the features in the same order.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.corpus_runs import LIBRISPEECH, Bench, print_header, print_row
from tests.benchmarks.daily import commands
from tests.benchmarks.daily.material import Material, prepare
from workbench.launcher import limit_threads

WAYS = ("window", "commands", "python")


def time_way(way, bench, material, features):
    """Returns each feature's seconds and, for the window, its longest stall in ms."""
    bench.forget_features()
    if way == "commands":
        return commands.timings(bench, material, features)
    # Not by -m, or every worker would import that module again.
    script = f"from tests.benchmarks.daily.{way} import main; main()"
    return json.loads(subprocess.check_output([sys.executable, "-c", script, material.folder, *features]))


def cell(timing):
    seconds, *stall_ms = timing
    return f"{seconds:.1f}" + "".join(f" ({each:.0f})" for each in stall_ms)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, default=LIBRISPEECH / "test")
    parser.add_argument("--minutes", type=float, nargs="+", default=[6, 60])
    parser.add_argument("--ways", choices=WAYS, nargs="+", default=WAYS)
    parser.add_argument("--only", choices=commands.FEATURES, nargs="+", default=list(commands.FEATURES))
    options, columns = parser.parse_args(), {}
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch))
        limit_threads()
        bench.run("selftest")  # An installation has its bytecode and kernels.
        for minutes in options.minutes:
            original = prepare(options.corpus, bench.scratch / f"{minutes:g}", minutes)
            for way in options.ways:
                copy = Material(shutil.copytree(original.folder, bench.scratch / f"{way} {minutes:g}"))
                name = f"{minutes:g} min: {way}"
                columns[name] = time_way(way, bench, copy, options.only)
                print(name, columns[name], file=sys.stderr)
    print_header("Seconds (longest stall, ms)", *columns)
    for feature in options.only:
        print_row(feature, *(cell(column[feature]) for column in columns.values()))


if __name__ == "__main__":
    main()
