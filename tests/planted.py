"""Networks whose filters have a known shape."""

import numpy as np

from workbench.analyses.recipes.sets import FEATURE_SETS
from workbench.phonology.tasks import Task
from workbench.topology.patches import high_contrast, klein_patches
from workbench.workflows.inside.specimen import Specimen, Training


def planted_filters(shape, count, random, stray_share=0.08):
    """Noisy filters of any strength and offset on a "circle" or a "Klein bottle", among random strays."""
    direction, phase = random.uniform(0, 2 * np.pi, (2, count))
    filters = high_contrast(klein_patches(direction, np.pi / 2 if shape == "circle" else phase), 1)[1]
    filters += random.normal(0, 0.03, filters.shape)
    strays = random.random(count) < stray_share
    filters[strays] = random.normal(0, 0.3, (strays.sum(), 9))
    return (filters * random.uniform(0.5, 2, (count, 1)) + random.normal(0, 1, (count, 1))).reshape(-1, 3, 3)


def planted_specimen(shape, trainings=10, outputs=40, inputs=16, seed=0):
    """Its one layer begins at random, is half way after one pass, and has the shape after two."""
    random = np.random.default_rng(seed)

    def training(number):
        end = planted_filters(shape, outputs * inputs, random).reshape(outputs, inputs, 3, 3)
        start = random.normal(0, 1, end.shape)
        layer = np.array([start, (start + end) / 2, end], np.float32)
        return Training(f"Training {number}", [layer], bytes([number]))

    return Specimen(
        "planted", Task("voicing"), FEATURE_SETS["acoustic"], tuple(map(training, range(trainings)))
    )
