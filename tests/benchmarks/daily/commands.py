"""The day's work from the command line. Each time includes the start of the program and its workers."""

import shlex

from tests.benchmarks.daily.material import PATTERN, STRETCH

FEATURES = {
    "align": "align {transcribed} -o {transcribed}",
    "compare": "compare {corpus} {transcribed}",
    "check": "check {corpus}",
    "search": "search {corpus} {pattern}",
    "measure": "measure {corpus} -o {corpus}/measures.csv",
    "atlas": "atlas {corpus} -o {folder}/atlas",
    "similar": "similar {corpus} {first} --start {start} --end {end}",
    "features": "features {corpus} --task voicing -o {corpus}/features.csv",
    "train": "train {corpus} --task voicing -o {corpus}/voicing.phonotope",
    "evaluate": "evaluate builtin:voicing {corpus} --by-noise",
    "annotate": "annotate builtin:voicing {corpus} -o {corpus}",
    "review": "review {corpus}",
    "vowels": "vowels {corpus} -o {corpus}",
    "track": "track {joined} -o {folder}/track.csv",
}


def timings(bench, material, features):
    places = {
        name: getattr(material, name) for name in ("folder", "corpus", "transcribed", "joined", "first")
    }
    values = places | {"pattern": PATTERN, "start": STRETCH[0], "end": STRETCH[1]}
    return {
        name: [bench.run(*(word.format(**values) for word in shlex.split(FEATURES[name]))).seconds]
        for name in features
    }
