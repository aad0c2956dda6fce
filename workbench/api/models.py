"""Saving models, and reading their results."""

from dataclasses import asdict, fields

import pandas as pd

from workbench.api.calling import Location, as_path
from workbench.workflows.classifiers import model_file
from workbench.workflows.classifiers.assessment import Assessment
from workbench.workflows.classifiers.model import Model
from workbench.workflows.reporting import page
from workbench.workflows.validation.details import Entry


def load_model(path: Location) -> Model:
    """A model's file, or `"builtin:voicing"`."""
    return model_file.load_model(as_path(path))


def save_model(model: Model, path: Location) -> None:
    """A file that it replaces is kept as an earlier version."""
    model_file.save_model(model, as_path(path))


def scores(model: Model) -> pd.DataFrame:
    """A model's validation by speaker, beside that of its acoustic baseline."""
    return score_frame(model.validation)


def leaderboard(model: Model) -> pd.DataFrame:
    """One row for each learner, if the model was trained with `compare=True`."""
    rows = map(asdict, model.validation.details.leaderboard)
    return pd.DataFrame(rows, columns=[each.name for each in fields(Entry)]).set_index("learner")


def write_report(model: Model, path: Location) -> None:
    """A model's validation as one HTML file, with figures and a methods paragraph."""
    page.write_report(model, as_path(path))


def score_frame(assessment: Assessment) -> pd.DataFrame:
    names = ["accuracy", "balanced_accuracy", "coverage", "classified", "tokens", "majority"]
    rows = {"model": assessment.scores, "acoustic baseline": assessment.baseline}
    if assessment.control:
        rows["without topology"] = assessment.control.scores
    frame = pd.DataFrame(
        [[getattr(each, name) for name in names] for each in rows.values()], list(rows), names
    )
    frame.attrs = assessment.to_json()
    return frame
