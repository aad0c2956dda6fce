"""Fast ways from arrays to pixels, and notes over them."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from workbench.gui.widgets.colours import colours


def draw_envelope(
    painter: QPainter,
    box: QRectF,
    lows: NDArray[np.float32],
    highs: NDArray[np.float32],
    ink: str,
    paper: str,
) -> None:
    """One column for each pair, from -1 at the bottom to 1 at the top. An image is far quicker than lines."""
    rows = max(round(box.height() * painter.device().devicePixelRatio()), 1)
    tops, bottoms = (np.clip((1 - edge) * (rows / 2), 0, rows - 1).astype(np.int16) for edge in (highs, lows))
    heights = np.arange(rows, dtype=np.int16)[:, None]
    bits = np.packbits((heights >= tops) & (heights <= bottoms), axis=1)
    image = QImage(bits.data, len(lows), rows, bits.shape[1], QImage.Format.Format_Mono)
    image.setColorTable([QColor(paper).rgb(), QColor(ink).rgb()])
    painter.drawImage(box, image.convertToFormat(QImage.Format.Format_RGB32))


def write_note(painter: QPainter, area: QRectF, note: str) -> None:
    """In the top right corner, on a patch that keeps it legible."""
    flags = Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignRight | Qt.TextFlag.TextWordWrap
    box = painter.boundingRect(area.adjusted(8, 4, -8, 0), flags, note)
    painter.fillRect(box.adjusted(-4, -1, 4, 1), QColor(colours().window))
    painter.setPen(QColor(colours().faint_text))
    painter.drawText(box, flags, note)
