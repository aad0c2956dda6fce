"""How many wrong labels the review queue finds, and how fast applying and reviewing are.

python -m tests.benchmarks.review [--corpus FOLDER] [--set SET] [--no-noise] [--only flips|queue]
"""

import argparse
import csv
import io
import os
import random
import shutil
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from tests.benchmarks.corpus_runs import LIBRISPEECH, Bench, print_header, print_row
from workbench.core.annotation import Annotation, Item, interval_tier
from workbench.core.changes import apply
from workbench.core.progress import Progress
from workbench.core.wording import percent
from workbench.formats.audio import Sound
from workbench.formats.textgrid import textgrid_bytes
from workbench.phonology.tasks import Task
from workbench.workflows.review.decisions import deciding
from workbench.workflows.review.ledger import Guess, Run, write_runs
from workbench.workflows.review.placing import place
from workbench.workflows.review.queue import LISTINGS, find_annotated, read_entries
from workbench.workflows.tokens.relabelling import Relabelled, relabel
from workbench.workflows.tokens.selection import open_segments, select

TASK = Task("voicing-topcap")
FLIPPED_SHARE = 0.05
REVIEWED_SHARES = (0.05, 0.075, 0.10, 0.15)
QUEUE_FILES, TOKENS_PER_FILE = 100, 1000


def flip_labels(corpus: Path) -> set[tuple[str, float]]:
    """Give a random share of the tokens the label of a random token of the other class."""
    selection, chance = select(open_segments(corpus, None, Progress()), TASK), random.Random(0)
    classed = list(zip(selection.tokens, selection.classes, strict=True))
    others = {own: [token.label for token, name in classed if name != own] for own in TASK.classes}
    flipped = chance.sample(classed, round(FLIPPED_SHARE * len(classed)))
    relabel([(token, chance.choice(others[name])) for token, name in flipped], Relabelled(), Progress())
    return {(token.recording.name, token.start_s) for token, _ in flipped}


def find_flips(bench: Bench, source: Path, features: str, no_noise: bool) -> None:
    corpus, model = (
        Path(shutil.copytree(source, bench.scratch / "corpus", copy_function=shutil.copyfile)),
        bench.fresh("model"),
    )
    for folder, *_ in os.walk(corpus):
        Path(folder).chmod(0o755)  # The source may be read-only.
    flips = flip_labels(corpus)
    bench.run(
        "train", corpus, "--task", TASK.name, "--set", features, "-o", model, *["--no-noise"] * no_noise
    )
    applying = bench.run("annotate", model, corpus, "-o", corpus, "--no-cache")
    rows = list(csv.DictReader(io.StringIO(bench.run("review", corpus).output.decode())))
    is_flip = [(row["file"], float(row["start_s"])) in flips for row in rows]
    tokens = len(select(open_segments(corpus, None, Progress()), TASK).tokens)

    print(f"Set '{features}': {len(flips):,} of {tokens:,} labels flipped; {len(rows):,} in the queue.")
    print_header("Tokens reviewed", "Flips found", "In random order")
    for share in REVIEWED_SHARES:
        print_row(percent(share), percent(sum(is_flip[: int(share * tokens)]) / len(flips)), percent(share))
    speech_s = 0.0
    for recording in find_annotated(corpus, Progress()):
        with Sound(recording.sound) as sound:
            speech_s += sound.duration_s
    print(
        f"\nApplying to {speech_s:,.0f} s with no cache: {speech_s / applying.seconds:.0f} times real time"
        f" by the clock, {speech_s / applying.cpu_seconds:.0f} by CPU time."
    )


def time_queue(folder: Path) -> None:
    chance = random.Random(0)
    folder.mkdir()
    phones = [Item(n / 10, (n + 1) / 10, chance.choice("sm")) for n in range(TOKENS_PER_FILE)]
    end = phones[-1].end
    bare = Annotation(0, end, (interval_tier("phones", 0, end, phones),))
    blank = Run(TASK, TASK.classes, (), "phones")
    for number in range(QUEUE_FILES):
        guesses = (Guess(*item[:2], chance.choice(TASK.classes), chance.uniform(0.5, 1)) for item in phones)
        annotation, runs, _ = place(bare, (), [replace(blank, guesses=tuple(guesses))], "")
        (textgrid := folder / f"{number}.TextGrid").write_bytes(textgrid_bytes(annotation))
        write_runs(textgrid, runs)

    started = time.process_time()
    entries = read_entries(find_annotated(folder, Progress()), Progress())
    read = time.process_time()
    rows = LISTINGS["waiting"].of(entries)
    ordered = time.process_time()
    for entry in rows[:TOKENS_PER_FILE]:
        annotation = apply(annotation, deciding(annotation, entry.run, entry.span, entry.prediction))[0]
    decided = time.process_time()
    print_header(f"Queue of {len(rows):,} tokens", "CPU time, ms")
    print_row("Reading it", f"{1000 * (read - started):,.0f}")
    print_row("Putting it in order", f"{1000 * (ordered - read):,.0f}")
    print_row("One decision, before saving", f"{1000 * (decided - ordered) / TOKENS_PER_FILE:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, default=LIBRISPEECH / "train")
    parser.add_argument("--set", default="auto")
    parser.add_argument("--no-noise", action="store_true")
    parser.add_argument("--only", choices=("flips", "queue"))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch))
        if options.only != "queue":
            find_flips(bench, options.corpus, options.set, options.no_noise)
        if options.only != "flips":
            time_queue(bench.scratch / "queue")


if __name__ == "__main__":
    main()
