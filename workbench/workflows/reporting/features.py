"""A model's features: as prose for the methods paragraph, and as a table of every setting."""

import inspect
from collections.abc import Sequence

from workbench.analyses.attention.recipe import AttentionRecipe
from workbench.analyses.recipes.acoustic import MfccRecipe
from workbench.analyses.recipes.base import Recipe
from workbench.analyses.recipes.sets import FeatureSet
from workbench.analyses.recipes.topcap import TRIM_LEVEL, TopCapRecipe
from workbench.core.parameters import Parameter, as_typed
from workbench.core.wording import counted, in_prose
from workbench.workflows.classifiers.model import Model
from workbench.workflows.reporting.tables import Rows


def features_in_prose(opening: str, features: FeatureSet, explained: Sequence[Recipe] = ()) -> str:
    """A sentence that goes on from `opening` with what is measured, and then those that say how."""
    *first, last = map(_meaning, features.recipes)
    meanings = f"{'; '.join(first)}; and {last}" if first else last
    what = f"{opening} {counted(len(features.columns), 'feature')}: {meanings}."
    how = [_procedure(recipe) for recipe in features.recipes if recipe not in explained]
    return " ".join(filter(None, [what, *how]))


def settings_table(model: Model) -> Rows:
    rows = [["Setting", "Name", "Value"]]
    own = model.predictor.features.recipes
    for recipe in dict.fromkeys([*own, *model.baseline.features.recipes]):
        whose = "" if recipe in own else " (baseline)"
        rows += [
            [declared.help + whose, f"{recipe.family}.{name}", _value(recipe, name)]
            for name, declared in recipe.declared().items()
        ]
        if isinstance(recipe, AttentionRecipe):
            rows.append(["The speech model's hash", "", recipe.digest])
    return rows


def in_a_sentence(sentence: str) -> str:
    """As a part of a longer one. An abbreviation at its start keeps its capitals."""
    phrase = sentence.removesuffix(".")
    return phrase if phrase[1:2].isupper() else phrase[:1].lower() + phrase[1:]


def _meaning(recipe: Recipe) -> str:
    """The first line of a recipe's docstring says what it measures."""
    return in_a_sentence((inspect.getdoc(recipe) or recipe.family).splitlines()[0])


def _value(recipe: Recipe, name: str) -> str:
    declared = recipe.declared()[name]
    unit = declared.unit if isinstance(declared, Parameter) else ""
    return f"{as_typed(getattr(recipe, name))} {unit}".rstrip()


def _procedure(recipe: Recipe) -> str:
    match recipe:
        case TopCapRecipe():
            return _topcap(recipe)
        case MfccRecipe():
            return (
                f"The first {recipe.coefficients} cepstral coefficients were taken from frames of"
                f" {recipe.window_ms} ms, up to {recipe.context_ms} ms beyond each end of the token."
            )
        case AttentionRecipe():
            return f"The speech model was {recipe.model}.{_departures(recipe, but='model')}"
    return _departures(recipe).lstrip()


def _departures(recipe: Recipe, but: str = "") -> str:
    changes = [
        f"“{in_a_sentence(declared.help)}” was set to {_value(recipe, name)}"
        for name, declared in recipe.declared().items()
        if name != but and getattr(recipe, name) != declared.default
    ]
    return f" Departing from the defaults, {in_prose(changes)}." * bool(changes)


def _topcap(recipe: TopCapRecipe) -> str:
    source = "the spectrum's highest peak" if recipe.period == "fft" else "autocorrelation"
    trimmed = f" trimmed of ends quieter than {TRIM_LEVEL} of full scale and" * recipe.trim
    step = counted(recipe.skip, "sample")
    short = f"Tokens of fewer than {recipe.min_samples} samples or {recipe.min_points} points"
    spacing = {
        "never": f"A point was taken every {step}. {short} were left out.",
        "if-short": f"A point was taken every {step}. {short} were wrapped around to their own start.",
        "always": "The points were evenly spaced, and wrapped around from the token's end to its start.",
    }
    return (
        f"Each token was{trimmed} delay-embedded in {recipe.dimension} dimensions, with a delay such that a"
        f" point spanned {counted(recipe.periods, 'period')}, as estimated by {source}."
        f" {spacing[recipe.circular]} The loop's birth and lifetime came from Vietoris–Rips persistence."
    )
