"""Finds what speech networks learn: the shape of their filters, beside that of random ones. Needs PyTorch.

python -m tests.benchmarks.inside FOLDER

The trained networks are kept in FOLDER, and a second run only analyses them.
"""

import argparse
import time
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from tests.benchmarks.corpus_runs import LIBRISPEECH, print_header, print_row
from tests.planted import planted_filters
from workbench.analyses.inside.kinds import KINDS
from workbench.analyses.inside.weight_space import find_core, normalised, random_core
from workbench.analyses.recipes.acoustic import DurationRecipe
from workbench.analyses.recipes.pictures import SpectrogramRecipe
from workbench.analyses.recipes.sets import FeatureSet
from workbench.core.progress import Progress
from workbench.learning.classifier import Classifier
from workbench.learning.networks.design import Layout, NetworkDesign
from workbench.learning.networks.record import NetworkRecord
from workbench.phonology.tasks import Task
from workbench.workflows.atlas.page import gathered
from workbench.workflows.compute import Compute
from workbench.workflows.features.measuring import measure_tokens
from workbench.workflows.inside.page import LAST_EPOCH
from workbench.workflows.inside.specimen import Specimen, open_specimen, recorded_training
from workbench.workflows.inside.weights import kind_ratios
from workbench.workflows.tokens.selection import select_some, task_segments

CONSONANTS = Task("voicing")
FEATURES = FeatureSet("spectrogram", (SpectrogramRecipe(), DurationRecipe()))
DESIGNS = {
    "default": (NetworkDesign(), 4),
    # A layer this narrow is trained by AdamW, and not by Muon, which spreads its steps over all directions.
    "wide": (NetworkDesign(filters=32, second_filters=16, epochs=10), 2),
}
NEIGHBOURS, DENSITY, DRAWS = 200, 0.3, 10
PLANTED = (
    ("circle", 0.08, 200, 0.3),
    *(("Klein bottle", 0.08, 15, density) for density in (0.3, 0.9, 0.93)),
    ("Klein bottle", 0, 15, 1),
)
PLANTINGS = 15


@cache
def consonants():
    """Their features, phones and speakers."""
    tokens = select_some(task_segments(LIBRISPEECH / "train", CONSONANTS, Progress()), CONSONANTS).tokens
    with Compute(jobs=1) as compute:
        batches = measure_tokens(tokens, FEATURES.recipes, compute, Progress())
        rows = gathered(batches, len(tokens), len(FEATURES.columns))
    known = np.isfinite(rows).all(axis=1)
    phones, speakers = zip(*((token.label, token.speaker) for token in tokens), strict=True)
    print(f"{known.sum():,} tokens of {len(set(phones))} phones and {len(set(speakers))} speakers")
    return rows[known], *(np.unique(each, return_inverse=True)[1][known] for each in (phones, speakers))


def trained(path, design):
    if not path.exists():
        from workbench.learning.networks.deep.trainee import train_network

        path.write_bytes(train_network(design, Layout(*SpectrogramRecipe().shape), *consonants()))
    record = NetworkRecord.of(Classifier(path.read_bytes()))
    accuracy = record.epochs[record.kept - 1].held_out_accuracy
    print(
        f"{path.stem}: pass {record.kept}, {accuracy:.1%}, at {time.process_time():.0f} s of CPU", flush=True
    )
    return recorded_training(path.stem, record, path.read_bytes(), FEATURES)


def pooled(folder, name, design, count):
    trainings = (trained(folder / f"{name}-{seed}.onnx", replace(design, seed=seed)) for seed in range(count))
    return Specimen(name, CONSONANTS, FEATURES, tuple(trainings))


def print_layer(specimen, layer, stage, epoch, only_learned):
    filters = specimen.filters(layer, epoch, only_learned)
    core, loose = find_core(filters, NEIGHBOURS, DENSITY), find_core(filters, 15, 0.93)
    chance = [random_core(filters.shape, NEIGHBOURS, DENSITY, seed) for seed in range(DRAWS)]
    loops = [each.longest_loop for each in chance]
    print_row(
        specimen.name,
        layer,
        stage,
        f"{len(core.rows):,} of {core.total:,}",
        *(each.homology.shape or each.homology.betti[2] for each in (core, loose)),
        f"{core.longest_loop:.2f}",
        f"{min(loops):.2f} to {max(loops):.2f}",
        sum(bool(each.homology.shape) for each in chance),
        *(f"{ratio:.1f}" for ratio in kind_ratios(specimen, layer, epoch, only_learned)),
    )


def print_steadiness(specimen, layer):
    """Whether a shape depends on the density filter, or on one of the trainings."""
    print_header("Trainings", "Kept", "Shape", "Longest loop")
    trainings = specimen.trainings
    cases = [("all", trainings, density) for density in (0.15, 0.2, 0.3, 0.4, 0.5, 0.7)]
    cases += [
        (f"without {one.name}", [each for each in trainings if each is not one], DENSITY) for one in trainings
    ]
    for name, some, density in cases:
        core = find_core(replace(specimen, trainings=some).filters(layer, LAST_EPOCH), NEIGHBOURS, density)
        print_row(name, f"{density:.0%}", core.homology.shape, f"{core.longest_loop:.2f}")


def print_lookalikes(specimen, layer):
    """Whether random filters have the same shape, if they are given the layer's covariance."""
    _, unit = normalised(specimen.filters(layer, LAST_EPOCH))
    mixtures = (np.random.default_rng(seed).standard_normal((len(unit),) * 2) for seed in range(DRAWS))
    cores = [find_core(np.tensordot(each, unit, 1), NEIGHBOURS, DENSITY) for each in mixtures]
    print_header("With the layer's covariance", "Longest loop")
    for core in cores:
        print_row(core.homology.shape or core.homology.betti[2], f"{core.longest_loop:.2f}")


def print_planted():
    print_header("Planted", "Strays", "Neighbours", "Kept", f"Named rightly, of {PLANTINGS}")
    for shape, strays, neighbours, density in PLANTED:
        clouds = (
            planted_filters(shape, 6400, np.random.default_rng(seed), strays) for seed in range(PLANTINGS)
        )
        found = [find_core(filters, neighbours, density).homology.shape for filters in clouds]
        print_row(shape, f"{strays:.0%}", neighbours, f"{density:.0%}", found.count(shape))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    specimens = [pooled(folder, name, *plan) for name, plan in DESIGNS.items()]
    print_header(
        "Network", "Layer", "Weights", "Kept", "Shape", "At 93%", "Loop", "By chance", "Named", *KINDS
    )
    for specimen in (*specimens, open_specimen(["builtin:voicing"])):
        stages = [("saved", LAST_EPOCH, False), ("changes", LAST_EPOCH, True), ("untrained", 0, False)]
        for layer in (1, 2):
            for stage in stages if specimen.epochs else stages[:1]:
                print_layer(specimen, layer, *stage)
    print_steadiness(open_specimen(["builtin:voicing"]), 2)
    print_lookalikes(open_specimen(["builtin:voicing"]), 2)
    print_planted()


if __name__ == "__main__":
    main()
