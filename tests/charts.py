"""A chart of every kind of mark, with text that Qt, Matplotlib or a spreadsheet might take for code."""

import numpy as np

from workbench.core.charts import (
    Axis,
    Bars,
    Chart,
    Ellipses,
    Grid,
    Groups,
    Ink,
    Line,
    Points,
    Scale,
    Segments,
    Texts,
)

AWKWARD = ["ʃ", "$\\frac$", "<unk>", "=1+1", "_sil"]


def cloud(count: int, groups: int = 5) -> Chart:
    random = np.random.default_rng(0)
    codes = random.integers(groups, size=count)
    x, y = random.normal(size=(2, count)) + 3 * random.normal(size=(2, groups))[:, codes]
    names = [*AWKWARD, *map(str, range(groups))][:groups]
    return Chart("Cloud of $5 <b>", [Points(x, y, Groups(names, codes))], Axis("x <i>"), Axis("y $"))


def every_kind() -> dict[str, Chart]:
    time = np.linspace(1, 100, 30)
    curve, names = np.log(time), Axis("phone", categories=AWKWARD)
    cells = np.arange(15.0).reshape(3, 5)
    cells[0, 1] = np.nan
    regions = (np.add.outer(np.arange(40), np.arange(40)) > 40).astype(int)
    return {
        "points": cloud(300),
        "dense": cloud(6000, groups=20),
        "lines": Chart(
            "Lines",
            [
                Line(time, curve, curve - 0.3, curve + 0.3, name="learning"),
                Line(time[::5], curve[::5] / 2, markers=True, name="half"),
                Line([1, 100], [1, 1], dashed=True, colour=Ink.FAINT, name="chance"),
            ],
            Axis("tokens", log=True),
            Axis("score"),
        ),
        "bars": Chart(
            "Bars",
            [
                Bars(
                    [1, 2, 3, np.nan, 5],
                    [0.5, 1, 2, np.nan, 4],
                    [2, 3, 4, np.nan, 6],
                    horizontal=True,
                    name="a",
                ),
                Bars([2, 1, 2, 1, 2], horizontal=True, name="b"),
            ],
            Axis("score"),
            names,
        ),
        "grid": Chart(
            "Grid",
            [Grid(cells, scale=Scale("count"), texts=[f"{cell:g}" for cell in cells.flat])],
            names,
            Axis("truth", reversed=True, categories=["voiced", "voiceless", "a rather long name"]),
        ),
        "regions": Chart(
            "Regions",
            [
                Grid(regions, (0, 4), (0, 4), classes=["no", "yes"]),
                Points([1, 3], [1, 3], Groups.of(["no", "yes"])),
                Ellipses([2], [2], [1.5], [0.5], [0.6], Groups.of(["yes"])),
            ],
            equal_aspect=True,
        ),
        "graph": Chart(
            "Graph",
            [
                Segments([0, 1], [0, 1], [0.9, 1.9], [0.9, 0.1], [1, 5], arrows=True, colour=Ink.FAINT),
                Points(
                    [0, 1, 2], [0, 1, 0], values=[-1, 0.5, 2], sizes=[20, 30, 40], scale=Scale(diverging=True)
                ),
                Texts([0, 1, 2], [0, 1, 0], AWKWARD[:3]),
            ],
            Axis(hidden=True),
            Axis(hidden=True),
        ),
        "empty": Chart(
            "Empty", [Points([], [], Groups.of([])), Line([], []), Segments([], [], [], []), Bars([])]
        ),
    }
