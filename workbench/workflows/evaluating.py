"""Scoring a model on a corpus."""

from workbench.core.errors import FileError
from workbench.core.progress import Progress
from workbench.core.wording import counted, listed
from workbench.corpus.segments import Segments
from workbench.workflows.assessment import Assessment
from workbench.workflows.compute import Compute
from workbench.workflows.measuring import measure_tokens
from workbench.workflows.model import Model, class_names, columns_of, recipes_of
from workbench.workflows.selection import select_some


def evaluate(
    model: Model, segments: Segments, compute: Compute, progress: Progress, *, snr_db: float | None = None
) -> Assessment:
    """Compare the predictions of the model and of its baseline with the labels, optionally in white noise."""
    selection = select_some(segments, model.task)
    selection.report_empty_classes(progress)
    predictors = (model.predictor, model.baseline)
    recipes = recipes_of(*(each.features for each in predictors))
    columns = [columns_of(each.features, recipes) for each in predictors]
    ours: list[str | None] = []
    theirs: list[str | None] = []
    for batch in measure_tokens(selection.tokens, recipes, compute, progress, snr_db=snr_db):
        for predictor, own, found in zip(predictors, columns, (ours, theirs), strict=True):
            found.extend(class_names(predictor.classifier.predict(batch.values[:, own]), model.classes))
    if not any(theirs):
        raise FileError(selection.folder, "no token could be measured")

    speakers = {token.speaker for token in selection.tokens}
    noise = "" if snr_db is None else f", in white noise at {snr_db:g} dB SNR"
    method = f"Scored on {counted(len(ours), 'token')} of {counted(len(speakers), 'speaker')}{noise}."
    caveats = []
    if heard := sorted(speakers.intersection(model.training["speakers"])):
        caveats.append(
            f"The model was trained on speakers named {listed(heard)}."
            " If these are the same people, the figures are too hopeful."
        )
    if unknown := sorted(set(selection.classes).difference(model.classes)):
        caveats.append(f"The model never learned {listed(unknown)}, so those tokens count as wrong.")
    return Assessment.of(selection, model.predictor.features.name, ours, theirs, method, caveats)
