"""Accuracy and cost of the set `attention`.

python -m tests.benchmarks.attention accuracy ../shared/data/emodb emotion
python -m tests.benchmarks.attention speed ../shared/data/emodb
"""

import argparse
import time
from collections import Counter
from pathlib import Path

from threadpoolctl import threadpool_limits

from workbench.analyses.attention.recipe import AttentionRecipe
from workbench.analyses.recipes.sets import feature_set
from workbench.core.progress import Progress
from workbench.core.wording import percent
from workbench.workflows.classifiers.training import train
from workbench.workflows.compute import Compute
from workbench.workflows.features.speech_models import speech_model
from workbench.workflows.tokens.selection import open_labels, select_some

VARIANTS = {
    "Attention": {},
    "Attention and layer means": {"attention.layer_means": "on"},
    "Published features only": {"attention.heads": "published"},
    "Means of all layers": {"attention.heads": "off", "attention.layer_means": "plain"},
    "Mean of the last layer": {"attention.heads": "off", "attention.layer_means": "last"},
}


def accuracy(corpus: Path, column: str, jobs: int | None) -> None:
    """By the product's own training, which leaves one speaker out if there are ten at most."""
    selection = select_some(*open_labels(corpus, corpus / "labels.csv", column, Progress()))
    with Compute(jobs=jobs) as compute:
        for name, changes in VARIANTS.items():
            found = train(selection, feature_set("attention", changes), compute, Progress()).validation
            control = f", without the heads {percent(found.control.scores.accuracy)}" if found.control else ""
            print(
                f"{name}: {percent(found.scores.accuracy)} of {percent(found.scores.coverage)} of the tokens"
                f"{control}, MFCC {percent(found.baseline.accuracy)}. {found.method}",
                flush=True,
            )


def speed(corpus: Path, every: int) -> None:
    """CPU time on one thread. The model's own time is that of its forward pass with nothing taken from it."""
    import torch
    from scipy.sparse.csgraph import minimum_spanning_tree

    from workbench.analyses.attention import features, graphs
    from workbench.analyses.attention.listening import listen
    from workbench.analyses.attention.windows import windows_of
    from workbench.analyses.speech import Speech
    from workbench.formats.audio import Sound

    def with_scipy(maps):
        for attention, rows in zip(maps, torch.cdist(*[torch.tensor(maps)] * 2, p=1).numpy(), strict=True):
            minimum_spanning_tree(graphs.link_distances(attention))
            minimum_spanning_tree(rows)

    def timed(name, work, *arguments):
        started = time.process_time()
        result = work(*arguments)
        spent[name] += time.process_time() - started
        return result

    def embedding_trees(embeddings):
        distances = list(map(features.embedding_distances, embeddings))
        for layer in distances:
            graphs.spanning_tree(layer)
        return distances

    torch.set_num_threads(1)
    recipe, spent, heard_s = AttentionRecipe(), Counter(), 0.0
    model, paths = speech_model(recipe), sorted(corpus.glob("*/*.[fw][la][av]*"))[::every]
    for number, path in enumerate([paths[0], *paths]):
        with Sound(path) as sound, threadpool_limits(1):
            speech = Speech(sound)
            for window in windows_of(0, speech.length, recipe):
                maps = []
                embeddings = timed("model", listen, model, speech.samples(*window[:2]), maps.append)
                distances = timed("H0", embedding_trees, embeddings)
                timed("RTD", features.layer_divergences, distances)
                for layer in maps:
                    timed("H0", graphs.head_bars, layer)
                    timed("all statistics of heads, with their H0", features.head_statistics, layer)
                    timed("H0 of heads by torch.cdist and SciPy", with_scipy, layer)
            heard_s += sound.duration_s
        if number == 0:  # It loaded the model and the kernels.
            spent, heard_s = Counter(), 0.0
    print(f"{len(paths)} recordings, {heard_s:.0f} s of sound")
    for name, seconds in spent.items():
        print(f"{name}: {seconds:.2f} s, {percent(seconds / spent['model'])} of the model's time")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["accuracy", "speed"])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("column", nargs="?", default="emotion")
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--every", type=int, default=20, help="Time every so-manyth recording.")
    options = parser.parse_args()
    if options.what == "accuracy":
        accuracy(options.corpus, options.column, options.jobs)
    else:
        speed(options.corpus, options.every)
