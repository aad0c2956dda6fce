"""The day's work through `workbench.api`, in one interpreter. Each call starts its own workers."""

import json
import sys
import time
from pathlib import Path

from tests.benchmarks.daily.material import ATLAS_PAGES, PATTERN, STRETCH, Material
from workbench import api


def calls(material):
    corpus, model = api.open_corpus(material.corpus), api.load_model("builtin:voicing")
    return {
        "align": lambda: api.open_corpus(material.transcribed).align(material.transcribed),
        "compare": lambda: api.compare(material.corpus, material.transcribed),
        "check": corpus.check,
        "search": lambda: corpus.search(PATTERN),
        "measure": corpus.measure,
        "atlas": lambda: [corpus.atlas(page) for page in ATLAS_PAGES],
        "similar": lambda: corpus.similar(material.first, *STRETCH),
        "features": lambda: corpus.features("voicing"),
        "train": lambda: corpus.train("voicing"),
        "evaluate": lambda: corpus.evaluate(model, by_noise=True),
        "annotate": lambda: corpus.annotate(model, corpus.path),
        "review": lambda: api.review(corpus.path),
        "vowels": lambda: corpus.vowels(corpus.path),
        "track": lambda: api.track(material.joined),
    }


def main():
    known, timings = calls(Material(Path(sys.argv[1]))), {}
    for name in sys.argv[2:]:
        started = time.perf_counter()
        known[name]()
        timings[name] = [time.perf_counter() - started]
    print(json.dumps(timings))
