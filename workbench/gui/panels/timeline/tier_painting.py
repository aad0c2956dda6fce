"""Drawing one tier, at a cost set by the width of the view and not by the number of items."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby, pairwise

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen

from workbench.core.annotation import Item, Tier
from workbench.gui.panels.timeline.classes import class_colour, opacity, runs_on, short_names
from workbench.gui.panels.timeline.lane import Lane
from workbench.gui.widgets.colours import colours
from workbench.phonology.trigraphs import with_symbols
from workbench.workflows.review.ledger import Run, Runs
from workbench.workspace.editing.lookup import indices_in, started_by

_NARROWEST_ITEM = 3
_NARROWEST_LABEL = 7
_BAND_STEP = 6
_POINT_LABEL_WIDTH = 120
_LONGEST_LABEL = 300
_UNDERLINE = 5


def paint_tier(painter: QPainter, lane: Lane, tier: Tier, row: QRectF, runs: Runs = ()) -> None:
    indices = indices_in(tier, lane.span)
    if len(indices) * _NARROWEST_ITEM > row.width():
        _paint_band(painter, lane, tier, row)
        return
    items = tier.items[indices.start : indices.stop]
    (origin_s, end_s), scale, left = lane.span, 1 / lane.seconds_per_pixel, row.left()
    top, bottom = row.top(), row.bottom()
    own = runs_on(tier.name, runs)
    shorts = short_names(own[0].classes) if own else {}
    _paint_classes(painter, lane, tier.name, items, row, own)
    edges = {edge for item in items for edge in item[:2] if origin_s <= edge <= end_s}
    xs = [left + (edge - origin_s) * scale for edge in edges]
    painter.setPen(QPen(QColor(colours().accent), 0))
    if tier.kind == "interval":
        painter.drawLines([QLineF(x, top, x, bottom) for x in xs])
    else:
        reach = row.height() / 5
        painter.drawLines([QLineF(x, y, x, y + reach) for x in xs for y in (top, bottom - reach)])

    painter.setPen(QColor(colours().text))
    small = QFont(painter.font())
    small.setPointSizeF(0.75 * small.pointSizeF())
    for item in items:
        if item.label:
            start, end = max(item.start, origin_s), min(item.end, end_s)
            x, width = left + (start - origin_s) * scale, (end - start) * scale
            if tier.kind == "point" and start == end:
                x, width = x - _POINT_LABEL_WIDTH / 2, _POINT_LABEL_WIDTH
            if width >= _NARROWEST_LABEL:
                box = QRectF(x + 1, top, width - 1, row.height())
                _paint_label(painter, item.label, shorts.get(item.label, ""), box, small)


def _paint_classes(
    painter: QPainter, lane: Lane, name: str, items: Sequence[Item], row: QRectF, own: list[Run]
) -> None:
    """A prediction is shaded, and what a person decided is underlined."""
    for item in items if own else ():
        run = next((run for run in own if run.tier == name and item in run.confidences), None)
        if item.label in (classes := (run or own[0]).classes):
            colour = class_colour(classes, item.label)
            box = lane.rectangle_of((item.start, item.end), row.top(), row.height())
            if run:
                colour.setAlphaF(opacity(run.confidences[item]))
            elif name == own[0].reviewed_name:
                box.setTop(box.bottom() - _UNDERLINE)
            else:
                continue
            painter.fillRect(box, colour)


def _paint_label(painter: QPainter, label: str, short: str, box: QRectF, small: QFont) -> None:
    """If it does not fit, in small type, then on two lines, then in its short form or cut in the middle."""
    text, centred = _as_drawn(label), Qt.AlignmentFlag.AlignCenter
    if painter.fontMetrics().horizontalAdvance(text) <= box.width() - 2:
        painter.drawText(box, centred, text)
        return
    painter.save()
    painter.setFont(small)
    metrics = painter.fontMetrics()
    if (width := metrics.horizontalAdvance(text)) <= box.width():
        painter.drawText(box, centred, text)
    elif width < 1.7 * box.width() and " " in text:
        painter.drawText(box, centred | Qt.TextFlag.TextWordWrap, text)
    elif short and metrics.horizontalAdvance(short) <= box.width() + 1:
        painter.drawText(box, centred | Qt.TextFlag.TextDontClip, short)
    elif box.width() > 4 * metrics.averageCharWidth():
        painter.drawText(
            box, centred, metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, int(box.width()))
        )
    else:
        painter.drawText(box, centred, "·")
    painter.restore()


@lru_cache(maxsize=4096)
def _as_drawn(label: str) -> str:
    """The isolate marks give each label the direction of its own script."""
    text = " ".join(with_symbols(label[:_LONGEST_LABEL]).split())
    return text if text.isascii() else f"\u2068{text}\u2069"


def _paint_band(painter: QPainter, lane: Lane, tier: Tier, row: QRectF) -> None:
    """Items too narrow to tell apart: shade where they are."""
    shade = QColor(colours().accent)
    shade.setAlpha(90)
    start_s, step_s = lane.span[0], _BAND_STEP * lane.seconds_per_pixel
    counts = [started_by(tier, start_s + step * step_s) for step in range(int(row.width()) // _BAND_STEP + 2)]
    steps = groupby(enumerate(pairwise(counts)), lambda entry: entry[1][0] < entry[1][1])
    for is_filled, run in steps:
        if is_filled:
            numbers = [number for number, _ in run]
            x, width = row.left() + numbers[0] * _BAND_STEP, len(numbers) * _BAND_STEP
            painter.fillRect(QRectF(x, row.top() + 4, width, row.height() - 8), shade)
