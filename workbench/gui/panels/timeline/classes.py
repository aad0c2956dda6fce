"""How a model's classes look on a tier, and the key to them."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from workbench.core.charts.palette import PALETTE
from workbench.gui.panels.timeline.lane import Lane
from workbench.gui.widgets.colours import colours
from workbench.workflows.review.ledger import Run, Runs

_OPACITIES = (0.06, 0.42)
_SHADING = "Paler is less sure. Underlined is your decision."
_GAP = 14


def runs_on(name: str, runs: Runs) -> list[Run]:
    """Those whose predictions, or the decisions on them, a tier holds."""
    return [run for run in runs if name in (run.tier, run.reviewed_name)]


def class_colour(classes: Sequence[str], name: str) -> QColor:
    return QColor(PALETTE[classes.index(name) % len(PALETTE)])


def opacity(confidence: float | None) -> float:
    """A prediction is fainter the nearer it is to a toss-up."""
    faintest, fullest = _OPACITIES
    share = 0.5 if confidence is None else max(2 * confidence - 1, 0) ** 2
    return faintest + share * (fullest - faintest)


def _letters_shared(one: str, other: str) -> int:
    return sum(takewhile(bool, map(str.__eq__, one, other)))


@lru_cache(maxsize=16)
def short_names(classes: tuple[str, ...]) -> dict[str, str]:
    """The first letter, and the one that tells it from the most similar name: voiced vd, voiceless vl.

    Short names, such as those of phones, get none. Nor does any whose short form would be ambiguous.
    """
    shorts = {}
    for name in classes:
        shared = max((_letters_shared(name, other) for other in classes if other != name), default=0)
        if len(name) > 3 and name.isascii():
            shorts[name] = name[0] + (name[shared:].lstrip()[:1] if shared else "")
    taken = [*shorts.values(), *classes]
    return {name: short for name, short in shorts.items() if taken.count(short) == 1}


class ClassKey(Lane):
    @property
    def run(self) -> Run | None:
        """That of the selected tier, or else of the lowest tier on show that has one."""
        editor = self.workspace.editor
        runs, tiers = editor.document.runs if editor.document else (), editor.annotation.tiers
        numbers = sorted(editor.shown_tiers, key=lambda number: (number != self.view.tier, -number))
        return next((run for number in numbers for run in runs_on(tiers[number].name, runs)), None)

    def paint_area(self, painter: QPainter) -> None:
        """As many classes as fit, and then what their shading means."""
        if not (run := self.run):
            return
        metrics, x, shorts = painter.fontMetrics(), self.area.left(), short_names(run.classes)
        faint, right = painter.pen(), self.area.right()
        painter.setPen(QColor(colours().text))
        for name in run.classes:
            text = f"{name} ({shorts[name]})" if name in shorts else name
            box = QRectF(x, 2, metrics.horizontalAdvance(text) + 10, self.height() - 4)
            if box.right() + _GAP > right:
                painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, "…")
                return
            colour = class_colour(run.classes, name)
            colour.setAlphaF(opacity(1))
            painter.fillRect(box, colour)
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
            x = box.right() + 4
        if x + metrics.horizontalAdvance(_SHADING) <= right:
            painter.setPen(faint)
            painter.drawText(self.area, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, _SHADING)

    def press(self, event: object) -> None:
        """It is no part of the time axis."""
