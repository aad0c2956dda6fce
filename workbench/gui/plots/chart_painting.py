"""Painting a chart's layers, in pixels."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPainterPath, QPen

from workbench.core.charts.drawings import (
    DENSE,
    Areas,
    Dots,
    Layer,
    Picture,
    Places,
    Rgba,
    Rods,
    Stroke,
    Words,
    arrow_head_length,
)
from workbench.gui.plots.paths import line_path, polygon
from workbench.gui.widgets.colours import colours

ToPixels = Callable[[Places], Places]

_CORNERS = {
    1: [(0, -0.6), (0.58, 0.45), (-0.58, 0.45)],
    2: [(-0.44, -0.44), (0.44, -0.44), (0.44, 0.44), (-0.44, 0.44)],
    3: [(0, -0.62), (0.62, 0), (0, 0.62), (-0.62, 0)],
}


def qt_colour(colour: Rgba) -> QColor:
    return QColor(*colour.tolist())


def pen(colour: Rgba, width: float, dashed: bool = False) -> QPen:
    style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
    return QPen(qt_colour(colour), width, style, Qt.PenCapStyle.FlatCap, Qt.PenJoinStyle.RoundJoin)


def paint_layer(painter: QPainter, layer: Layer, to_pixels: ToPixels) -> None:
    match layer:
        case Dots():
            paint = _paint_dense_dots if len(layer.places) > DENSE else _paint_dots
            paint(painter, layer, to_pixels(layer.places))
        case Stroke() if len(layer.places):
            # Qt takes seconds to outline a long, wide line, and no time over a thin one.
            width = layer.width if len(layer.places) < 1000 else 0
            path = line_path(*to_pixels(layer.places).T)
            painter.strokePath(path, pen(layer.colour, width, layer.dashed))
        case Rods():
            _paint_rods(painter, layer, to_pixels(layer.starts), to_pixels(layer.ends))
        case Areas():
            for outline in layer.outlines:
                _fill(painter, to_pixels(outline), layer.colour)
        case Picture():
            (left, top), (right, bottom) = to_pixels(np.array([layer.x, layer.y], float).T).tolist()
            painter.save()
            painter.translate(left, top)
            painter.scale(right - left, bottom - top)
            painter.drawImage(QRectF(0, 0, 1, 1), _image(layer.pixels))
            painter.restore()
        case Words():
            _paint_words(painter, layer, to_pixels(layer.places))


def _image(pixels: Rgba) -> QImage:
    return pg.functions.ndarray_to_qimage(np.ascontiguousarray(pixels), QImage.Format.Format_RGBA8888)


def _fill(painter: QPainter, corners: Places, colour: Rgba) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(qt_colour(colour))
    painter.drawPolygon(polygon(corners))


@lru_cache(maxsize=4096)
def _marker(colour: tuple[int, ...], shape: int, size: float, hollow: bool, ratio: float) -> QImage:
    side = int(np.ceil((1.3 * size + 3) * ratio))
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    image.setDevicePixelRatio(ratio)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(side / ratio / 2, side / ratio / 2)
        painter.setPen(QPen(QColor(*colour), 1.6) if hollow else Qt.PenStyle.NoPen)
        painter.setBrush(Qt.BrushStyle.NoBrush if hollow else QColor(*colour))
        if shape:
            painter.drawPolygon(polygon(size * np.array(_CORNERS[shape])))
        else:
            painter.drawEllipse(QPointF(), size / 2, size / 2)
    return image


def _paint_dots(painter: QPainter, dots: Dots, pixels: Places) -> None:
    ratio, known = painter.device().devicePixelRatioF(), np.isfinite(pixels).all(axis=1)
    columns = (pixels, dots.colours, dots.shapes, dots.sizes.round(1))
    for (x, y), colour, shape, size in zip(*(column[known].tolist() for column in columns), strict=True):
        marker = _marker(tuple(colour), shape, size, dots.hollow, ratio)
        half = marker.width() / ratio / 2
        painter.drawImage(QPointF(x - half, y - half), marker)


def _paint_dense_dots(painter: QPainter, dots: Dots, pixels: Places) -> None:
    """Stamp the dots into an array. A pixel has the colour of its last dot, and is denser for each one."""
    width, height = painter.device().width(), painter.device().height()
    ratio = painter.device().devicePixelRatioF()
    x, y = pixels.T * ratio
    seen = np.flatnonzero((x >= 0) & (x < width) & (y >= 0) & (y < height))
    # Zooming in leaves room for larger dots.
    radius = ratio * min(dots.sizes[0] * (len(x) / max(len(seen), 1)) ** 0.2, 7) / 2
    edge = int(radius) + 1
    stride, rows = width + 2 * edge, height + 2 * edge
    down, right = np.nonzero(np.hypot(*np.mgrid[-edge : edge + 1, -edge : edge + 1]) <= radius + 0.2)
    covered = (
        (y[seen].astype(np.intp) * stride + x[seen].astype(np.intp))[:, None] + (down * stride + right)
    ).ravel()
    canvas = np.zeros(rows * stride, np.uint32)
    canvas[covered] = np.repeat(np.ascontiguousarray(dots.colours).view(np.uint32)[seen, 0], len(down))
    clear = 1 - dots.colours[:, 3].max() / 255
    opacity = (255 * (1 - clear ** np.arange(16))).astype(np.uint8)
    channels = canvas.view(np.uint8).reshape(-1, 4)
    channels[:, 3] = opacity.take(np.bincount(covered, minlength=len(canvas)), mode="clip")
    image = _image(channels.reshape(rows, stride, 4))
    painter.drawImage(QRectF(-edge / ratio, -edge / ratio, stride / ratio, rows / ratio), image)


def _paint_rods(painter: QPainter, rods: Rods, starts: Places, ends: Places) -> None:
    known = np.isfinite(starts + ends).all(axis=1) & (starts != ends).any(axis=1)
    starts, ends, widths = starts[known], ends[known], rods.widths[known]
    if rods.clearances is not None:
        along = (ends - starts) / np.linalg.norm(ends - starts, axis=1, keepdims=True)
        ends = ends - along * rods.clearances[known, None]
        back = along * arrow_head_length(widths)[:, None]
        aside = 0.4 * back[:, ::-1] * [1, -1]
        for head in np.stack([ends, ends - back + aside, ends - back - aside], axis=1):
            _fill(painter, head, rods.colour)
        ends = ends - 0.9 * back
    for start, end, width in zip(starts.tolist(), ends.tolist(), widths.tolist(), strict=True):
        painter.setPen(pen(rods.colour, width))
        painter.drawLine(QPointF(*start), QPointF(*end))


def _paint_words(painter: QPainter, words: Words, pixels: Places) -> None:
    font = QFont()
    font.setPixelSize(round(words.size))
    painter.setFont(font)
    halo = QPen(QColor(colours().base), 3, j=Qt.PenJoinStyle.RoundJoin)
    for (x, y), text, colour in zip(pixels.tolist(), words.texts, words.colours, strict=True):
        if not (text and np.isfinite(x + y)):
            continue
        start = QPointF(x - painter.fontMetrics().horizontalAdvance(text) / 2, y + 0.33 * words.size)
        if words.halo:
            outline = QPainterPath()
            outline.addText(start, font, text)
            painter.strokePath(outline, halo)
            painter.fillPath(outline, qt_colour(colour))
        else:
            painter.setPen(qt_colour(colour))
            painter.drawText(start, text)
