"""What is left out because a network could not afford it."""

from dataclasses import replace

import numpy as np

from workbench.core.wording import counted
from workbench.learning.fitting import sample_keeping_classes
from workbench.learning.networks.design import LEARNED, NetworkDesign
from workbench.workflows.classifiers.design import Design
from workbench.workflows.tokens.selection import Selection

MAX_PICTURE_VALUES = 60_000_000


def within_memory(selection: Selection, design: Design) -> tuple[Selection, str]:
    """Pictures and attention are large, so of a huge corpus a seeded sample is measured. Says so if it is."""
    size = len(design.features.columns) if design.features.attention else design.layout.size
    if size * len(selection.tokens) <= MAX_PICTURE_VALUES:
        return selection, ""
    numbers = np.unique(selection.classes, return_inverse=True)[1]
    rows = sample_keeping_classes(np.arange(len(numbers)), numbers, MAX_PICTURE_VALUES // size)
    tokens, classes = [selection.tokens[row] for row in rows], [selection.classes[row] for row in rows]
    remark = f"A random sample of {len(rows):,} of the {counted(len(numbers), 'token')} was used."
    return replace(selection, tokens=tokens, classes=classes), remark


def network_caveats(network: NetworkDesign) -> list[str]:
    caveats = ["There is no learning curve, as each of its points would take another network."]
    if {network.first_layer, network.second_layer} != {LEARNED}:
        caveats.append(
            "To see what this network's special layers add, train one with learned filters (NOL)"
            " on the same tokens. It gets the same folds."
        )
    return caveats
