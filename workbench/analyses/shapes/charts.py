"""The plots of a shape, for the screen and for export."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.analyses.shapes.shape import DEGREE_NAMES, LOOPS, Edges, Shape
from workbench.core.charts import Axis, Chart, Grid, Ink, Line, Mark, Points, Scale, Segments

_BARS_IN_A_FIGURE = 12


def turning(right: float, down: float) -> NDArray[np.float64]:
    """By radians about the screen's own axes, so that the near side follows the mouse."""
    (cos_y, cos_x), (sin_y, sin_x) = np.cos([right, down]), np.sin([right, down])
    about_x = np.array([[1, 0, 0], [0, cos_x, -sin_x], [0, sin_x, cos_x]])
    return about_x @ [[cos_y, 0, sin_y], [0, 1, 0], [-sin_y, 0, cos_y]]


FIRST_VIEW = turning(0.25, 0.25)


def cloud_chart(
    shape: Shape,
    subject: str,
    rotation: NDArray[np.float64] = FIRST_VIEW,
    scale: float = 0,
    loop: Edges | None = None,
) -> Chart:
    x, y, _ = rotation @ shape.cloud.T

    def segments(edges: Edges, name: str, width: float, colour: int | Ink) -> Segments:
        first, second = edges.T
        return Segments(x[first], y[first], x[second], y[second], width, name=name, colour=colour)

    marks: list[Mark] = []
    if scale:
        marks.append(segments(shape.edges_at(scale), f"Edges up to {scale:.3g}", 0.4, Ink.FAINT))
    marks.append(Points(x, y, values=np.arange(len(x)) * shape.skip, scale=Scale("Time (samples)")))
    if loop is not None:
        marks.append(segments(loop, "Loop", 2.5, LOOPS))
    hidden = Axis(hidden=True)
    return Chart(f"Point cloud of {subject}", marks, hidden, hidden, equal_aspect=True, legend=False)


class Ruler(NamedTuple):
    """A barcode's axis."""

    reach: float
    radius: float | None = None
    """The cloud's, if the axis counts in radii."""

    @property
    def unit(self) -> float:
        return self.radius or 1


def common_rulers(shapes: Sequence[Shape], keep_loudness: bool) -> list[Ruler]:
    """One for each shape, all with the same reach, in the units of the distances between the shapes."""
    own = [Ruler(shape.reach, None if keep_loudness else shape.radius) for shape in shapes]
    reach = max((ruler.reach / ruler.unit for ruler in own), default=1)
    return [ruler._replace(reach=reach) for ruler in own]


def barcode_chart(shape: Shape, subject: str, scale: float = 0, ruler: Ruler | None = None) -> Chart:
    """The longest bars of each degree. The diagram has them all."""
    marks: list[Mark] = []
    top, ruler = 0, ruler or Ruler(shape.reach)
    for degree in shape.degrees_from_the_top:
        births, deaths = shape.bars[degree][:_BARS_IN_A_FIGURE].T / ruler.unit
        rows, top = top + np.arange(len(births)), top + len(births) + 1
        labels = ["never ends" if np.isinf(death) else "" for death in deaths]
        ends = np.minimum(deaths, ruler.reach)
        marks.append(
            Segments(births, rows, ends, rows, 4, name=DEGREE_NAMES[degree], colour=degree, labels=labels)
        )
    if scale:
        marks.append(Line([scale, scale], [-1, top - 1], width=1, dashed=True, colour=Ink.STRONG))
    axis = Axis("Scale" if ruler.radius is None else "Scale (cloud radii)", (0, ruler.reach))
    return Chart(f"Barcode of {subject}", marks, axis, Axis(reversed=True, hidden=True))


def diagram_chart(shape: Shape, subject: str) -> Chart:
    """Mark d has the bars of degree d, by rank. The piece that never ends is at the top."""
    reach = shape.reach
    marks: list[Mark] = [
        Points(
            bars[:, 0],
            np.minimum(bars[:, 1], reach),
            sizes=6,
            name=DEGREE_NAMES[degree],
            colour=degree,
            labels=["never ends" if np.isinf(death) else "" for death in bars[:, 1]],
        )
        for degree, bars in enumerate(shape.bars)
    ]
    marks.append(Line([0, reach], [0, reach], width=1, colour=Ink.FAINT))
    limits = -0.03 * reach, 1.03 * reach
    return Chart(f"Persistence diagram of {subject}", marks, Axis("Birth", limits), Axis("Death", limits))


def image_chart(shape: Shape, subject: str) -> Chart:
    from workbench.topology.summaries import persistence_image

    edges = 0, shape.reach
    image = Grid(persistence_image(shape.h1, shape.reach), edges, edges, Scale("Weight"))
    return Chart(f"Persistence image of {subject}", [image], Axis("Birth", edges), Axis("Lifetime", edges))


def landscape_chart(shape: Shape, subject: str) -> Chart:
    from workbench.topology.summaries import persistence_landscape

    layers = persistence_landscape(shape.h1, shape.reach)
    scales = np.linspace(0, shape.reach, layers.shape[1])
    return Chart(
        f"Persistence landscape of {subject}",
        [Line(scales, layer, name=f"Layer {number}") for number, layer in enumerate(layers, 1)],
        Axis("Scale", (0, shape.reach)),
        Axis("Height", (0, shape.reach / 2)),
    )


CHARTS: dict[str, Callable[[Shape, str], Chart]] = {
    "barcode": barcode_chart,
    "diagram": diagram_chart,
    "image": image_chart,
    "landscape": landscape_chart,
    "cloud": cloud_chart,
}
