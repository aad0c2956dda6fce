"""What a model's file says of how it was trained."""

from collections import Counter
from dataclasses import asdict
from typing import Any

from workbench.learning.learners import DEFAULT, LEARNERS
from workbench.learning.networks.catalogue import describe_network
from workbench.learning.phone_mixture import BLENDED
from workbench.workflows.validation.data import NOISY_SHARE, TrainingData
from workbench.workflows.validation.fits import Run


def training_summary(final: Run, data: TrainingData) -> dict[str, Any]:
    design, selection = final.design, data.scorer.selection
    measured = data.measured_tokens(design.features)
    return {
        **_learner(final),
        "noisy_share": NOISY_SHARE,
        "noise_db": data.noise_learned(design.features),
        "tokens": dict(Counter(selection.classes[row] for row in measured)),
        "speakers": sorted({token.speaker for token in selection.tokens}),
    } | ({"table": selection.table} if selection.table else {})


def _learner(final: Run) -> dict[str, Any]:
    features, name, network = final.design
    if network:
        return {"learner": describe_network(network), "learner_name": name, "network": asdict(network)}
    learner = LEARNERS[name]
    tuning = {"parameter": learner.tuned, "tried": sorted(learner.settings), "chosen": final.settings[0]}
    return {
        "learner": learner.description + (BLENDED if name == DEFAULT and features.phone_columns else ""),
        "learner_name": name,
        "tuning": tuning if learner.tuned else None,
    }
