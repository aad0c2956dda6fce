"""A layer's filters, and their response to one token."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from workbench.analyses.exploring.worker import Stretch
from workbench.analyses.inside.kinds import KINDS, kinds_of
from workbench.analyses.inside.responses import CONTEXT_MS, find_responses
from workbench.analyses.inside.weight_space import normalised
from workbench.analyses.picture_recipes import SpectrogramRecipe
from workbench.core.charts import Axis, Chart, Grid, Ink, Line, Mark, Scale, Segments, Texts
from workbench.core.errors import PhonotopeError
from workbench.core.parameters import parameter
from workbench.core.wording import counted
from workbench.workflows.inside.page import Exhibit, LayerPage, Scene
from workbench.workflows.inside.specimen import MAX_TRAININGS, Training

MOST_SHOWN = 64
"""Of a layer's outputs, and of its inputs."""

_Tiles = NDArray[np.float32]
"""(tiles, bands, frames)."""


@dataclass(frozen=True)
class FiltersPage(LayerPage):
    name = "filters"
    title = "Filters"
    explanation = (
        "A filter is a small pattern that the network slides over the spectrogram: time runs right and"
        " frequency up. It looks for energy under its red cells, and for none under the blue. Its response is"
        " red where the selected token has that pattern, and blue where it has the opposite. Later layers"
        " look for patterns in the responses of the layer before. Point at a filter to read its kind."
    )
    training: int = parameter(1, low=1, high=MAX_TRAININGS, help="Training")

    def draw(self, scene: Scene) -> list[Exhibit]:
        trainings = scene.specimen.with_filters()
        if self.training > len(trainings):
            raise PhonotopeError(f"There is no training {self.training}, as there are {len(trainings)}.")
        training = trainings[self.training - 1]
        filters = self._filters(training)
        if not (stretch := scene.stretch):
            return [filters]
        asked = Stretch(stretch.sound, stretch.channel, stretch.span)
        [picture], *layers = scene.call(find_responses, training.graph, training.recipes, asked)
        return [filters, _heard(picture, training, str(stretch)), self._responses(layers[self.layer - 1])]

    def _filters(self, training: Training) -> Exhibit:
        whole = training.weights(self.layer, self.epoch)
        weights = whole[:MOST_SHOWN, :MOST_SHOWN]
        outputs, inputs, bands, frames = weights.shape
        tiles, kinds = weights.reshape(-1, bands, frames), np.full(outputs * inputs, "not connected", object)
        rows, unit = normalised(tiles)
        kinds[rows] = np.array(KINDS)[kinds_of(unit)]
        if inputs == 1:
            names, columns = [f"Filter {number + 1}" for number in range(outputs)], None
            tiles, layout = _equally_strong(tiles), " All are shown equally strong."
        else:
            names = [f"Filter {out + 1}, on response {own + 1}" for out, own in np.ndindex(outputs, inputs)]
            columns, layout = inputs, f" Each row is one filter, with a slice for each of {inputs} responses."
        labels = [f"{name}: {kind}" for name, kind in zip(names, kinds, strict=True)]
        title = f"Layer {self.layer}, {self.moment(training.epochs)}"
        cut = f" Only the first {MOST_SHOWN} are shown." if whole.shape != weights.shape else ""
        remark = f"{training.name}: {counted(len(whole), 'filter')} of {bands} bands by {frames} frames."
        return Exhibit(_mosaic(title, tiles, labels, "weight", columns), remark + layout + cut)

    def _responses(self, responses: _Tiles) -> Exhibit:
        # A filter's constant offset says nothing about the token, and would drown its pattern.
        tiles = _equally_strong((responses - responses.mean(axis=(1, 2), keepdims=True))[:MOST_SHOWN])
        labels = [f"Response of filter {number + 1}" for number in range(len(tiles))]
        return Exhibit(
            _mosaic(f"Responses of layer {self.layer}, as saved", tiles, labels, "response"),
            "Each is shown about its own mean, and all equally strong.",
        )


def _equally_strong(tiles: _Tiles) -> _Tiles:
    """A filter's strength means little, as the network may scale its response by any factor."""
    strengths = np.sqrt(np.square(tiles).mean(axis=(1, 2), keepdims=True))
    return tiles / np.where(strengths > 0, strengths, 1)


def _heard(picture: NDArray[np.float32], training: Training, place: str) -> Exhibit:
    marks: list[Mark] = [Grid(picture, scale=Scale("level", bar=False))]
    remark = f"{place}." if training.recipes else f"{place}, with {CONTEXT_MS} ms on each side."
    if training.recipes and isinstance(recipe := training.recipes[0], SpectrogramRecipe):
        ends = np.array([0, recipe.inside]) + recipe.outside - 0.5
        marks.append(Segments(ends, [-0.5] * 2, ends, [len(picture) - 0.5] * 2, colour=Ink.STRONG))
        remark += " The token is stretched to lie between the lines."
    return Exhibit(Chart("The token, as the network hears it", marks, Axis("Frame"), Axis("Band")), remark)


def _mosaic(title: str, tiles: _Tiles, labels: list[str], unit: str, across: int | None = None) -> Chart:
    """In reading order, with lines between. Unless `across` is given, it is about square, and numbered."""
    count, height, width = tiles.shape
    columns = across or 1 << round(math.log2(max(count * height / width, 1)) / 2 - 0.1)
    rows = math.ceil(count / columns)
    cells = np.full((rows * columns, height, width), np.nan, np.float32)
    cells[:count] = tiles
    owners = np.broadcast_to(np.arange(len(cells)).clip(max=count)[:, None, None], cells.shape)
    values, owners = (
        each.reshape(rows, columns, height, width)[::-1].swapaxes(1, 2).reshape(rows * height, -1)
        for each in (cells, owners)
    )
    reach = float(np.quantile(np.abs(tiles), 0.995)) or 1
    scale = Scale(unit, (-reach, reach), diverging=True, bar=False)
    top, right = values.shape
    said = np.array([*labels, ""], object)[owners.ravel()].tolist()
    borders = [[(x, 0), (x, top), (np.nan, np.nan)] for x in range(0, right + 1, width)]
    borders += [[(0, y), (right, y), (np.nan, np.nan)] for y in range(0, top + 1, height)]
    marks: list[Mark] = [
        Grid(values, (0, right), (0, top), scale, labels=said),
        Line(*np.concatenate(borders).T, width=1 if across else 2, colour=Ink.FAINT),
    ]
    if not across:
        row, column = np.divmod(np.arange(count), columns)
        numbers = [str(number + 1) for number in range(count)]
        marks.append(Texts((column + 0.2) * width, top - (row + 0.14) * height, numbers, 11))
    axes = Axis("frame", (0, right), hidden=True), Axis("band", (0, top), hidden=True)
    return Chart(title, marks, *axes, equal_aspect=not across)
