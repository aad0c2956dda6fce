"""Vowels from one speaker's single examples, tested on all other speakers, for every choice of that speaker.

Run with `python -m tests.benchmarks.vowels ../shared/data [--variants] [--sound]`. Weights and shifts were
chosen on the tables' odd-numbered speakers, so the column "even", in which they take no part, is held out.
"""

import sys
import time
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas
from threadpoolctl import threadpool_limits

from workbench.core.progress import Progress
from workbench.learning.vowels.code import DURATION, F0, F1, F2, F3, MEASURES
from workbench.learning.vowels.curve import learning_curve
from workbench.learning.vowels.recogniser import Space, VowelSettings, confidences

CONTEXTS = ("token", "speaker", "corpus")
VARIANTS = [
    {"storage": "svd"},
    {"storage": "random"},
    {"storage": "oja"},
    {"code": "binary"},
    {"method": "signatures"},
]
MONOPHTHONGS = ["AA", "AE", "AH", "AO", "EH", "ER", "IH", "IY", "UH", "UW"]


class Table(NamedTuple):
    vowels: np.ndarray
    speakers: np.ndarray
    classes: np.ndarray

    def even(self):
        return Table(*(column[self.speakers % 2 == 0] for column in self))

    def keeping(self, measures):
        return self._replace(vowels=np.where(np.isin(range(len(MEASURES)), measures), self.vowels, np.nan))

    def trials(self):
        """Each speaker's first token of each vowel, and the tokens of all other speakers."""
        for speaker in np.unique(self.speakers):
            own = np.flatnonzero(self.speakers == speaker)
            examples = own[np.unique(self.classes[own], return_index=True)[1]]
            if len(examples) == self.classes.max() + 1:
                yield examples, np.flatnonzero(self.speakers != speaker)


def numbered(names):
    return np.unique(names, return_inverse=True)[1]


def read_table(path):
    rows = pandas.read_csv(path).reindex(columns=["speaker", "vowel", "f0", "dur", "f1", "f2", "f3"])
    vowels = np.full((len(rows), len(MEASURES)), np.nan)
    vowels[:, [F0, DURATION, F1, F2, F3]] = np.log2(rows.iloc[:, 2:].to_numpy(float))
    return Table(vowels, rows.speaker.to_numpy(int), numbered(rows.vowel))


def measured_table(corpus, labels=None):
    """As the feature measures a corpus, with the usual settings for every speaker."""
    from workbench.workflows.compute import Compute
    from workbench.workflows.tokens.selection import open_segments
    from workbench.workflows.vowels.suggesting import measure_vowels

    segments = open_segments(corpus, None, Progress())
    tokens = [token for each in segments.segmentations for token in each.tokens() if token.label]
    tokens = [token for token in tokens if labels is None or token.label in labels]
    with Compute(jobs=1, device="cpu", use_cache=False) as compute:
        vowels = measure_vowels(tokens, corpus, compute, Progress())
    kept = np.isfinite(vowels[:, [F1, F2]]).all(axis=1)
    print(f"{corpus.name}: {kept.sum():,} of {len(tokens):,} tokens measured")
    speakers, classes = (
        numbered([getattr(token, name) for token in tokens]) for name in ("speaker", "label")
    )
    return Table(vowels[kept], speakers[kept], classes[kept])


def score(table, settings):
    """The mean accuracy, and the mean confidence."""
    space, results = (
        Space.of(table.vowels, table.speakers, np.arange(len(table.vowels)), settings.context),
        [],
    )
    for examples, test in table.trials():
        recogniser = space.learn(examples, table.classes[examples], test, settings)
        misfits = recogniser.misfits(space.vowels[test])
        results.append([np.mean(misfits.argmin(axis=1) == table.classes[test]), confidences(misfits).mean()])
    return np.mean(results, axis=0)


def plain_nearest(table):
    """The ordinary baseline: the nearest example in log F1, F2 and F3."""
    formants, results = table.vowels[:, [F1, F2, F3]], []
    for examples, test in table.trials():
        nearest = np.nansum((formants[test, None] - formants[examples]) ** 2, axis=2).argmin(axis=1)
        results.append(np.mean(nearest == table.classes[test]))
    return np.mean(results)


def report(name, table, variants):
    print(f"\n{name}: {len(list(table.trials()))} choices of speaker{'':14}all    even   confidence")
    plain = f"{plain_nearest(table):.1%}  {plain_nearest(table.even()):.1%}"
    print(f"  {'token, nearest in log formants':42}{plain}")
    for context in CONTEXTS:
        for changes in [{"method": "nearest"}, {"method": "modules"}, *variants * (context == "token")]:
            settings = replace(VowelSettings(context=context, method="modules"), **changes)
            (accuracy, confidence), (even, _) = score(table, settings), score(table.even(), settings)
            title = ", ".join([context, *changes.values()])
            print(f"  {title:42}{accuracy:.1%}  {even:.1%}  {confidence:.1%}", flush=True)


def report_curves(table):
    """Half of the speakers give the examples, and the others are the test."""
    rows = np.arange(len(table.vowels))
    for context in CONTEXTS:
        space = Space.of(table.vowels, table.speakers, rows, context)
        curve = learning_curve(space, table.classes, table.speakers, rows, VowelSettings(context), Progress())
        means = zip(curve.sizes, curve.accuracies["modules"].mean(axis=0), strict=True)
        print(f"  {context}, by examples of each vowel:", *(f"{size}: {mean:.1%}" for size, mean in means))


def main(data, *options):
    data, variants = Path(data), VARIANTS * ("--variants" in options)
    with threadpool_limits(1):
        for name in ("pb52", "h95"):
            report(name, table := read_table(data / "vowel_formants" / f"{name}.csv"), variants)
        report("h95 without duration", table.keeping([F0, F1, F2, F3]), [])
        if "--sound" in options:
            for name, labels in (("hillenbrand", None), ("librispeech/test", MONOPHTHONGS)):
                report(name, measured := measured_table(data / name, labels), [])
                report_curves(measured)
        many = Table(*(np.concatenate([column] * 60) for column in table))
        started, (examples, test) = time.process_time(), next(many.trials())
        space = Space.of(many.vowels, many.speakers, examples, "corpus")
        space.learn(examples, many.classes[examples], test, VowelSettings()).misfits(space.vowels)
        print(f"\n{len(many.vowels):,} measured vowels: {time.process_time() - started:.2f} s of CPU")


if __name__ == "__main__":
    main(*sys.argv[1:])
