"""How the window copes with a large corpus: indexing, reopening and searching.

Run with `xvfb-run -s "-screen 0 1920x1080x24" python -m tests.benchmarks.index`.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path
from statistics import median

import numpy as np
import soundfile

from workbench.core.annotation import Annotation, Item, Tier
from workbench.core.folders import HOME_VARIABLE
from workbench.formats.textgrid import textgrid_bytes

SIZES = (1_000, 10_000)
PHONES = "p t k b d ɡ f s ʃ v z m n ŋ l ɹ j w i ɪ ɛ æ ɑ ɔ ʊ u ə aɪ".split()  # noqa: SIM905
QUERIES = {
    "label": {"label": "s"},
    "regular expression": {"label": "/^[ptk]/"},
    "class, neighbours and word": {
        "label": "[vowel]",
        "previous": "[stop]",
        "following": "[nasal]",
        "word": "/^t/",
    },
    "every token": {},
}


def write_corpus(folder, recordings):
    """Each has 100 phones in 25 words; a speaker has 50 recordings. Only the sound's header is indexed."""
    generator = random.Random(0)
    lexicon = [generator.choices(PHONES, k=4) for _ in range(30_000)]
    for number in range(recordings):
        (path := folder / f"speaker{number // 50}" / f"take{number}.flac").parent.mkdir(
            parents=True, exist_ok=True
        )
        soundfile.write(path, np.zeros(64_000, np.int16), 8000)
        words, edges = (
            generator.choices(lexicon, k=25),
            [0, *sorted(generator.uniform(0, 8) for _ in range(99)), 8],
        )
        tiers = (
            Tier(
                name,
                "interval",
                0,
                8,
                tuple(Item(*span, label) for span, label in zip(pairwise(own), labels, strict=True)),
            )
            for name, own, labels in (
                ("words", edges[::4], map("".join, words)),
                ("phones", edges, [p for word in words for p in word]),
            )
        )
        path.with_suffix(".TextGrid").write_bytes(textgrid_bytes(Annotation(0, 8, tuple(tiers))))


def drive(folder):
    from tests.benchmarks.editor_window import Driver, peak_memory_mb, start_application
    from workbench.corpus.query import Query

    start_application()
    driver, found = Driver(), {}
    workspace, panel = driver.workspace, driver.window.docks.search
    driver.stage("opening")
    started = time.perf_counter()
    workspace.open(Path(folder))
    driver.wait(lambda: workspace.pictures.spectrogram)
    found["First recording shown (s)"], steps = time.perf_counter() - started, []
    while not workspace.catalogue.is_whole:
        if time.perf_counter() - started > 3:
            asked, before = time.perf_counter(), workspace.opened
            workspace.step_recording(1)
            driver.wait(
                lambda before=before: workspace.opened is not before and workspace.pictures.spectrogram
            )
            steps.append(time.perf_counter() - asked)
            driver.pause(0.5)
        driver.pause(0.01)
    found["Ready to search (s)"] = time.perf_counter() - started
    found["Next recording meanwhile (ms)"] = 1000 * median(steps) if steps else float("nan")
    driver.settle()
    driver.window.docks.reveal(panel)
    driver.stage("searching")
    for name, fields in QUERIES.items():
        panel.form.show_query(Query(**fields))
        started = time.perf_counter()
        panel.search()
        driver.wait(lambda: not workspace.searcher.busy)
        driver.window.repaint()
        found[f"Search: {name} (ms)"] = 1000 * (time.perf_counter() - started)
        assert panel.model.rowCount()
    found["Tokens"], found["Memory (MB)"] = panel.model.rowCount(), peak_memory_mb()
    found["Longest stall (ms)"] = max(driver.stalls_ms.values())
    driver.window.shut_down()
    print(json.dumps(found))


if __name__ == "__main__":
    columns = {}
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update({HOME_VARIABLE: scratch, "OPENBLAS_NUM_THREADS": "1"})
        for size in SIZES:
            write_corpus(corpus := Path(scratch, str(size)), size)
            for run in ("first", "again"):
                command = [
                    sys.executable,
                    "-c",
                    f"from tests.benchmarks.index import drive; drive({str(corpus)!r})",
                ]
                columns[f"{size:,} {run}"] = json.loads(subprocess.check_output(command))
    print(f"{'':44}" + "".join(f"{name:>14}" for name in columns))
    for row in next(iter(columns.values())):
        print(f"{row:44}" + "".join(f"{column[row]:14.2f}" for column in columns.values()))
