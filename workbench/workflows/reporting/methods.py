"""The methods for a paper, derived from what the model declares."""

from workbench.analyses.recipes.base import RATE_HZ
from workbench.core.wording import counted, in_prose, percent
from workbench.workflows.classifiers.assessment import Assessment, with_bounds
from workbench.workflows.classifiers.model import Model
from workbench.workflows.reporting.features import features_in_prose, in_a_sentence

_MAX_CLASSES_NAMED = 12


def methods_paragraphs(model: Model, evaluation: Assessment | None = None) -> list[str]:
    """The model, its validation, the results of that and, if given, those on another corpus."""
    training, validation = model.training, model.validation
    sentences = [
        model.task.description,
        _tokens(training["tokens"], len(training["speakers"])),
        f"Sound was analysed at {RATE_HZ / 1000:g} kHz with Phonotope {model.written_by}.",
        features_in_prose("Each token was described by", model.predictor.features),
        f"The features were standardised and classified by a {training['learner']}.",
    ]
    if tuning := training.get("tuning"):
        sentences.append(
            f"Its {tuning['parameter']} was chosen from {_numbers(tuning['tried'])} inside each training"
            f" fold, on held-out speakers; the saved model has {tuning['chosen']:g}."
        )
    if levels := training.get("noise_db"):
        sentences.append(
            f"Training also used a copy of {training['noisy_share']:.0%} of the tokens in white noise at"
            f" {_numbers(levels)} dB SNR, each in its token's fold."
        )
    of_model, sentences = " ".join(sentences), [validation.method]
    if model.predictor.is_calibrated:
        sentences.append("Confidence was calibrated by temperature scaling of those held-out predictions.")
    same = "tokens and folds" if _has_same_tokens(validation) else "folds"
    baseline = f"As an acoustic baseline, a neural network was trained and scored on the same {same}, with"
    sentences.append(features_in_prose(baseline, model.baseline.features, model.predictor.features.recipes))
    if validation.scores.accuracy_interval:
        sentences.append("Intervals are at 95%, and take speakers, not tokens, as the independent units.")
    paragraphs = [of_model, " ".join(sentences), _results(validation)]
    if evaluation:
        paragraphs.append(
            f"The saved model was then evaluated ({in_a_sentence(evaluation.method)}). {_results(evaluation)}"
        )
    return paragraphs


def _tokens(sizes: dict[str, int], speakers: int) -> str:
    each = in_prose([f"{size:,} “{name}”" for name, size in sorted(sizes.items())])
    classes = each if len(sizes) <= _MAX_CLASSES_NAMED else counted(len(sizes), "class", "classes")
    total = counted(sum(sizes.values()), "token")
    return f"The classifier learned from {total} ({classes}) by {counted(speakers, 'speaker')}."


def _has_same_tokens(assessment: Assessment) -> bool:
    return assessment.scores.class_sizes == assessment.baseline.class_sizes


def _results(assessment: Assessment) -> str:
    scores, baseline = assessment.scores, assessment.baseline
    theirs = f"the {counted(baseline.classified, 'token')} that it could classify"
    theirs = "the same tokens" if _has_same_tokens(assessment) else f"{theirs} ({percent(baseline.coverage)})"
    return (
        f"The classifier gave an answer for {scores.classified:,} of {counted(scores.tokens, 'token')}"
        f" (a coverage of {percent(scores.coverage)}). On these, accuracy was"
        f" {with_bounds(scores.accuracy, scores.accuracy_interval)} and balanced accuracy"
        f" {with_bounds(scores.balanced_accuracy, scores.balanced_interval)}, while always choosing the"
        f" commonest class would give {percent(scores.majority)}. The acoustic baseline reached"
        f" {percent(baseline.accuracy)} on {theirs}.{_gain(assessment)}"
    )


def _gain(assessment: Assessment) -> str:
    control = assessment.control
    gain = control.gain if control else assessment.gain
    if not assessment.uses_topology or gain is None or gain.margin is None:
        return ""
    rival = "the same features without topology" if control else "the baseline"
    doubt = ", which is no clear difference" * (abs(gain.difference) <= gain.margin)
    return (
        f" On the tokens that both classified, accuracy was {abs(gain.difference) * 100:.1f} ±"
        f" {gain.margin * 100:.1f} percentage points {'lower' if gain.difference < 0 else 'higher'} than with"
        f" {rival}{doubt}."
    )


def _numbers(values: list[float]) -> str:
    return in_prose([f"{value:g}" for value in values])
