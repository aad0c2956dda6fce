"""A methods paragraph for a paper, derived from what the model declares."""

import inspect

from workbench.analyses.attention.recipe import AttentionRecipe
from workbench.analyses.recipes import RATE_HZ, FeatureSet, Recipe
from workbench.core.parameters import Parameter, as_typed
from workbench.core.wording import counted, percent
from workbench.workflows.assessment import Assessment, with_bounds
from workbench.workflows.model import Model

_MAX_CLASSES_NAMED = 12


def methods_paragraph(model: Model, evaluation: Assessment | None = None) -> str:
    """It ends with the results of validation and then, if given, with those on another corpus."""
    training, validation = model.training, model.validation
    sentences = [
        model.task.description,
        _tokens(training["tokens"], len(training["speakers"])),
        f"Sound was analysed at {RATE_HZ / 1000:g} kHz with Phonotope {model.written_by}.",
        _features(model.predictor.features),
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
    sentences.append(validation.method)
    if model.predictor.is_calibrated:
        sentences.append("Confidence was calibrated by temperature scaling of those held-out predictions.")
    sentences.append(
        "The acoustic baseline, a neural network trained and scored on the same tokens and folds, had"
        f" {_recipes(model.baseline.features)}."
    )
    if validation.scores.accuracy_interval:
        sentences.append("Intervals are at 95%, and take speakers, not tokens, as the independent units.")
    sentences.append(_results(validation))
    if evaluation:
        sentences += [
            f"The saved model was then evaluated ({_lower(evaluation.method)}).",
            _results(evaluation),
        ]
    return " ".join(sentences)


def _tokens(sizes: dict[str, int], speakers: int) -> str:
    each = ", ".join(f"{name} {size:,}" for name, size in sorted(sizes.items()))
    classes = each if len(sizes) <= _MAX_CLASSES_NAMED else counted(len(sizes), "class", "classes")
    total = counted(sum(sizes.values()), "token")
    return f"The classifier learned from {total} ({classes}) of {counted(speakers, 'speaker')}."


def _features(features: FeatureSet) -> str:
    count = counted(len(features.columns), "feature")
    return f"Each token was described by {count} (the set '{features.name}'): {_recipes(features)}."


def _recipes(features: FeatureSet) -> str:
    return "; ".join(map(_recipe, features.recipes))


def _recipe(recipe: Recipe) -> str:
    """The first line of a recipe's docstring says what it measures."""
    values = [
        f"{_lower(declared.help)}: {as_typed(getattr(recipe, name))}"
        + (f" {declared.unit}" if isinstance(declared, Parameter) and declared.unit else "")
        for name, declared in recipe.declared().items()
    ]
    if isinstance(recipe, AttentionRecipe):
        values.append(f"the model's hash: {recipe.digest}")
    meaning = _lower((inspect.getdoc(recipe) or recipe.family).splitlines()[0])
    return f"{meaning} ({', '.join(values)})" if values else meaning


def _results(assessment: Assessment) -> str:
    scores = assessment.scores
    return (
        f"Accuracy was {with_bounds(scores.accuracy, scores.accuracy_interval)} and balanced accuracy"
        f" {with_bounds(scores.balanced_accuracy, scores.balanced_interval)}, at a coverage of"
        f" {percent(scores.coverage)}; the acoustic baseline reached {percent(assessment.baseline.accuracy)}"
        f" and the majority class {percent(scores.majority)}. {assessment.verdict}"
    )


def _numbers(values: list[float]) -> str:
    *first, last = (f"{value:g}" for value in values)
    return f"{', '.join(first)} and {last}" if first else last


def _lower(sentence: str) -> str:
    """As a part of a longer one. An abbreviation at its start keeps its capitals."""
    phrase = sentence.removesuffix(".")
    return phrase if phrase[1:2].isupper() else phrase[:1].lower() + phrase[1:]
