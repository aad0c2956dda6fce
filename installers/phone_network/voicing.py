"""Trains `builtin:voicing` on the English consonants whose label agrees with their sound.

python -m installers.phone_network.voicing CORPUS

English /b d ɡ/ are often spoken like the /p t k/ of other languages, so learning from all would not travel.
"""

import argparse
from dataclasses import replace
from itertools import compress
from pathlib import Path

import numpy as np

from workbench.analyses.recipes.network import NetworkRecipe
from workbench.analyses.recipes.sets import FEATURE_SETS
from workbench.core.progress import Progress
from workbench.core.resources import resource
from workbench.phonology.tasks import Task
from workbench.workflows.classifiers.model_file import save_model
from workbench.workflows.classifiers.training import train
from workbench.workflows.compute import Compute
from workbench.workflows.features.measuring import measure_tokens
from workbench.workflows.tokens.selection import Selection, select_some, task_segments

_STOP_LIKE = ["B", "D", "G", "DH", "JH"]
_CLEARLY_PERIODIC, _FAINTLY_PERIODIC = 0.6, 0.1
_REMARK = (
    "Only consonants whose label agreed with their sound were learned and scored,"
    " so these figures are higher than those on any whole corpus."
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    task, progress = Task("voicing"), Progress()
    with Compute() as compute:
        consonants = select_some(task_segments(parser.parse_args().corpus, task, progress), task)
        clear = _sounding_as_labelled(consonants, compute, progress)
        # The default learner would lean on the network's English phones.
        model = train(clear, FEATURE_SETS["auto"], compute, progress, learner="neural", remarks=[_REMARK])
    save_model(model, resource("models/voicing.phonotope"))
    print(f"{len(clear.tokens):,} of {len(consonants.tokens):,} consonants: {model.validation.headline}")


def _sounding_as_labelled(selection: Selection, compute: Compute, progress: Progress) -> Selection:
    recipe = NetworkRecipe()
    column = recipe.columns.index("network_periodic_middle")
    batches = measure_tokens(selection.tokens, (recipe,), compute, progress)
    periodic = np.concatenate([batch.values[:, column] for batch in batches])
    is_stop = np.isin([token.label for token in selection.tokens], _STOP_LIKE)
    agrees = np.where(
        np.equal(selection.classes, "voiced"),
        periodic > np.where(is_stop, _CLEARLY_PERIODIC, _FAINTLY_PERIODIC),
        periodic < _CLEARLY_PERIODIC,
    )
    tokens, classes = (list(compress(each, agrees)) for each in (selection.tokens, selection.classes))
    return replace(selection, tokens=tokens, classes=classes)


if __name__ == "__main__":
    main()
