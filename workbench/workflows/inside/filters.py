"""A layer's filters, and their response to one token."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from workbench.analyses.exploring.worker import Stretch
from workbench.analyses.inside.kinds import KINDS, kinds_of
from workbench.analyses.inside.responses import CONTEXT_MS, find_responses
from workbench.analyses.inside.weight_space import normalised
from workbench.analyses.recipes.pictures import SpectrogramRecipe, StftRecipe
from workbench.core.charts import Axis, Chart, Grid, Ink, Line, Mark, Scale, Segments, Texts
from workbench.core.errors import PhonotopeError
from workbench.core.parameters import parameter
from workbench.core.wording import counted
from workbench.workflows.inside.page import Exhibit, LayerPage, Scene
from workbench.workflows.inside.rulers import filter_reach, frequency_ruler, time_ruler
from workbench.workflows.inside.specimen import MAX_TRAININGS, Training
from workbench.workflows.shapes import stretches

MOST_SHOWN = 64
"""Of a layer's outputs, and of its inputs."""

_TILE, _ROW_HEIGHT = (0.88, 1.1), 1.4
"""In widths of a column."""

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
        return [filters, _heard(picture, training, stretch), self._responses(layers[self.layer - 1])]

    def _filters(self, training: Training) -> Exhibit:
        whole = training.weights(self.layer, self.epoch)
        weights = whole[:MOST_SHOWN, :MOST_SHOWN]
        outputs, inputs, bands, frames = weights.shape
        tiles, kinds = weights.reshape(-1, bands, frames), np.full(outputs * inputs, "not connected", object)
        rows, unit = normalised(tiles)
        kinds[rows] = np.array(KINDS)[kinds_of(unit)]
        title = f"Layer {self.layer}, {self.moment(training.epochs)}"
        remark = f"{training.name}: {counted(len(whole), 'filter')} of {bands} bands by {frames} frames."
        remark += f" {filter_reach(training.picture, bands, frames)}" if self.layer == 1 else ""
        remark += f" Only the first {MOST_SHOWN} are shown." if whole.shape != weights.shape else ""
        if inputs == 1:
            labels = [f"Filter {number}: {kind}" for number, kind in enumerate(kinds, 1)]
            return Exhibit(
                _gallery(title, tiles, labels, "weight"), f"{remark} All are shown equally strong."
            )
        labels = [
            f"Filter {output + 1}, on response {own + 1}: {kind}"
            for (output, own), kind in zip(np.ndindex(outputs, inputs), kinds, strict=True)
        ]
        layout = "Each row is one filter, with a slice for each response of the layer before."
        return Exhibit(_matrix(title, weights, labels), f"{remark} {layout}")

    def _responses(self, responses: _Tiles) -> Exhibit:
        # A filter's constant offset says nothing about the token, and would drown its pattern.
        tiles = (responses - responses.mean(axis=(1, 2), keepdims=True))[:MOST_SHOWN]
        labels = [f"Response of filter {number + 1}" for number in range(len(tiles))]
        return Exhibit(
            _gallery(f"Responses of layer {self.layer}, as saved", tiles, labels, "response"),
            "Each is shown about its own mean, and all equally strong.",
        )


def _heard(picture: NDArray[np.float32], training: Training, stretch: stretches.Stretch) -> Exhibit:
    (bands, frames), recipe = picture.shape, training.picture
    duration_ms = 1000 * (stretch.span[1] - stretch.span[0])
    time, frequency = time_ruler(recipe, frames, duration_ms), frequency_ruler(recipe, bands)
    times, heights = np.tile(time.centres, bands).tolist(), frequency.centres.repeat(frames).tolist()
    labels = [f"{ms:.0f} ms\n{frequency.title}: {up:.0f}" for ms, up in zip(times, heights, strict=True)]
    columns = {time.title: times, frequency.title: heights}
    marks: list[Mark] = [Grid(picture, scale=Scale("level", bar=False), labels=labels, columns=columns.copy)]
    remark = f"{stretch}." if recipe else f"{stretch}, with {CONTEXT_MS} ms on each side."
    if not isinstance(recipe, StftRecipe):
        ends = np.interp([0, duration_ms], time.centres, range(frames))
        if isinstance(recipe, SpectrogramRecipe):
            ends = np.array([0, recipe.inside]) + recipe.outside - 0.5
        marks.append(Segments(ends, [-0.5] * 2, ends, [bands - 0.5] * 2, colour=Ink.STRONG))
        remark += f" The token {'is stretched to lie' if recipe else 'lies'} between the lines."
    return Exhibit(Chart("The token, as the network hears it", marks, time.axis, frequency.axis), remark)


def _scale(unit: str, tiles: _Tiles) -> Scale:
    reach = float(np.quantile(np.abs(tiles), 0.995)) or 1
    return Scale(unit, (-reach, reach), diverging=True, bar=False)


def _gallery(title: str, tiles: _Tiles, labels: list[str], unit: str) -> Chart:
    """Numbered and in reading order, so that a filter and its response have the same place."""
    # A filter's strength means little, as the network may scale its response by any factor.
    strengths = np.sqrt(np.square(tiles).mean(axis=(1, 2), keepdims=True))
    tiles = np.divide(tiles, strengths, out=np.zeros_like(tiles), where=strengths > 0)
    scale, (rows, left) = _scale(unit, tiles), np.divmod(np.arange(len(tiles)), math.isqrt(len(tiles)))
    bottom = -_ROW_HEIGHT * rows
    pictures = [
        Grid(tile, (x, x + _TILE[0]), (y, y + _TILE[1]), scale, labels=[label] * tile.size)
        for tile, x, y, label in zip(tiles, left.tolist(), bottom.tolist(), labels, strict=True)
    ]
    numbers = [str(number + 1) for number in range(len(tiles))]
    names = Texts(left + _TILE[0] / 2, bottom + (_TILE[1] + _ROW_HEIGHT) / 2 - 0.02, numbers, 11)
    x = Axis(limits=(-0.1, left.max() + 1.0), hidden=True)
    y = Axis(limits=(bottom.min() - 0.1, _ROW_HEIGHT), hidden=True)
    return Chart(title, [*pictures, names], x, y, equal_aspect=True)


def _matrix(title: str, weights: NDArray[np.float32], labels: list[str]) -> Chart:
    """A row of slices for each output, from the top, with lines between them."""
    outputs, inputs, height, width = weights.shape
    owners = np.broadcast_to(np.array(labels, object).reshape(outputs, inputs, 1, 1), weights.shape)
    top, right = outputs * height, inputs * width
    values, said = (each[::-1].swapaxes(1, 2).reshape(top, right) for each in (weights, owners))
    borders = [[(x, 0), (x, top), (np.nan, np.nan)] for x in range(0, right + 1, width)]
    borders += [[(0, y), (right, y), (np.nan, np.nan)] for y in range(0, top + 1, height)]
    x, y = np.concatenate(borders).T
    marks: list[Mark] = [
        Grid(values, (0, right), (0, top), _scale("weight", weights), labels=list(map(str, said.flat))),
        Line(x, y, width=1, colour=Ink.FAINT),
    ]
    return Chart(title, marks, Axis(limits=(0, right), hidden=True), Axis(limits=(0, top), hidden=True))
