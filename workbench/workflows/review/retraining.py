"""Training again what made some predictions, now with the corrections."""

from pathlib import Path
from typing import Any

from workbench.analyses.recipes.sets import FeatureSet, feature_set
from workbench.core.errors import PhonotopeError
from workbench.core.progress import Progress
from workbench.learning.learners import DEFAULT
from workbench.learning.networks.design import NetworkDesign
from workbench.workflows.classifiers.model import Model
from workbench.workflows.classifiers.training import train
from workbench.workflows.compute import Compute
from workbench.workflows.review.corrections import select_corrected
from workbench.workflows.review.ledger import Run
from workbench.workflows.tokens.selection import task_segments


def recipe_of(model: Model) -> dict[str, Any]:
    """What a ledger keeps, so that retraining does not need the model's file."""
    noise = bool(model.training.get("noise_db", True))
    features, network = model.predictor.features.to_json(), model.training.get("network")
    return {"features": features, "learner": model.learner, "network": network, "noise": noise}


def retrain(run: Run, corpus: Path, compute: Compute, progress: Progress) -> tuple[Model, str]:
    """On this corpus alone, with the run's features and learner. Also says how many corrections counted."""
    try:
        features = FeatureSet.from_json(run.recipe["features"]) if run.recipe else feature_set("auto")
        network = NetworkDesign(**stored) if (stored := run.recipe.get("network")) else None
    except (LookupError, TypeError, ValueError) as error:
        raise PhonotopeError("The record of how the model was made is damaged. Train a new one.") from error
    selection, remark = select_corrected(task_segments(corpus, run.task, progress), run.task, progress)
    learner, noise = str(run.recipe.get("learner", DEFAULT)), bool(run.recipe.get("noise", True))
    return train(
        selection,
        features,
        compute,
        progress,
        learner=learner,
        network=network,
        noise=noise,
        remarks=[remark],
    ), remark
