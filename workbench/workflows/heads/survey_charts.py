"""The heads as a grid, and one head across the corpus."""

import numpy as np
from numpy.typing import NDArray

from workbench.core.charts import Axis, Bars, Chart, Grid, Groups, Points, Scale
from workbench.workflows.heads.survey import ACOUSTICS, STATISTICS, Contrast, Survey

_RANKS_SHOWN = 10


def separation_grid(survey: Survey, contrast: Contrast) -> Chart:
    scale = Scale("separation")
    return _grid(survey, f"Heads for {contrast}", survey.separations(contrast), scale)


def correlation_grid(survey: Survey, statistic: str, measure: str) -> Chart:
    values = survey.correlations(statistic)[:, list(ACOUSTICS).index(measure)]
    scale = Scale("correlation", (-1, 1), diverging=True)
    return _grid(survey, f"Heads that follow: {ACOUSTICS[measure]}", values, scale)


def _grid(survey: Survey, title: str, values: NDArray[np.float64], scale: Scale) -> Chart:
    """The best heads bear their ranks."""
    recipe = survey.recipe
    ranks = np.argsort(np.argsort(-np.abs(values), kind="stable")) + 1
    grid = Grid(
        values.reshape(recipe.layer_count, recipe.head_count),
        scale=scale,
        texts=[str(rank) if rank <= _RANKS_SHOWN else "" for rank in np.where(np.isnan(values), 999, ranks)],
        labels=[f"{name}, rank {rank}" for name, rank in zip(recipe.head_names, ranks, strict=True)],
    )
    heads, layers = ([str(n + 1) for n in range(count)] for count in (recipe.head_count, recipe.layer_count))
    return Chart(title, [grid], Axis("Head", categories=heads), Axis("Layer", categories=layers))


def spread_chart(survey: Survey, head: int, statistic: str) -> Chart:
    """A point for each token, in the survey's order."""
    groups = Groups.of(survey.classes.tolist(), "class")
    jitter = np.random.default_rng(0).uniform(-0.3, 0.3, len(survey.tokens))
    labels = [f"{token.recording.name} at {token.start_s:.2f} s" for token in survey.tokens]
    points = Points(survey.of(statistic)[:, head], groups.codes + jitter, groups, labels=labels, shaped=False)
    return Chart(
        f"{survey.recipe.head_names[head]} in each class",
        [points],
        Axis(STATISTICS[statistic]),
        Axis(categories=groups.names, reversed=True),
        legend=False,
    )


def correlation_chart(survey: Survey, head: int, statistic: str) -> Chart:
    return Chart(
        f"{survey.recipe.head_names[head]} and acoustics",
        [Bars(survey.correlations(statistic)[head], horizontal=True, name="correlation")],
        Axis("Correlation (Pearson's r)", (-1, 1)),
        Axis(categories=list(ACOUSTICS.values()), reversed=True),
        legend=False,
    )
