"""The tiers, and editing them with the mouse."""

from itertools import count

from PySide6.QtCore import QEvent, QLineF, QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QContextMenuEvent, QHelpEvent, QMouseEvent, QPainter, QPen, QWheelEvent
from PySide6.QtWidgets import QMenu, QToolTip

from workbench.gui.panels.timeline.lane import Lane
from workbench.gui.panels.timeline.tier_painting import paint_tier
from workbench.gui.widgets.colours import colours
from workbench.gui.widgets.text import tooltip
from workbench.workspace.editing.lookup import nearest_boundary, place_at

ROW_HEIGHT = 40

_GRIP = 4
_HANDLE_RADIUS = 4.5
_LONGEST_TIP = 1000


class TierLanes(Lane):
    _magnets: tuple[float, ...] = ()
    """Where the selection was before a drag: a boundary can be dropped exactly on it."""

    def _rows(self) -> dict[int, QRectF]:
        """The place of each shown tier, apart from those that are scrolled out of sight."""
        area, in_sight = self.area, QRectF(self.visibleRegion().boundingRect())
        rows = (QRectF(area.x(), row * ROW_HEIGHT, area.width(), ROW_HEIGHT) for row in count())
        return {
            number: row
            for number, row in zip(self.workspace.editor.shown_tiers, rows, strict=False)
            if row.intersects(in_sight)
        }

    def _tier_at(self, y: float) -> int | None:
        return next((number for number, row in self._rows().items() if row.top() <= y < row.bottom()), None)

    def paint_gutters(self, painter: QPainter) -> None:
        tiers = self.workspace.editor.annotation.tiers
        for number, row in self._rows().items():
            is_selected = number == self.view.tier
            painter.setPen(QColor(colours().cursor if is_selected else colours().faint_text))
            self.write_left(painter, row.center().y(), f"{'▸ ' * is_selected}{number + 1}")
            box = QRectF(row.right() + 5, row.top(), self.right_gutter - 6, row.height())
            name = painter.fontMetrics().elidedText(
                tiers[number].name, Qt.TextElideMode.ElideMiddle, int(1.7 * box.width())
            )
            painter.drawText(box, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap, name)

    def paint_area(self, painter: QPainter) -> None:
        editor, rows = self.workspace.editor, self._rows()
        runs = editor.document.runs if editor.document else ()
        painter.fillRect(self.area, QColor(colours().base))
        font = painter.font()
        font.setPointSizeF(1.15 * font.pointSizeF())
        painter.setFont(font)
        for number, row in rows.items():
            if number == self.view.tier and (place := editor.place):
                box = self.rectangle_of((place.item.start, place.item.end), row.top(), row.height())
                painter.fillRect(
                    box if box.width() else box.adjusted(-12, 0, 12, 0), QColor(colours().chosen_item)
                )
            paint_tier(painter, self, editor.annotation.tiers[number], row, runs)
            painter.setPen(QColor(colours().line))
            painter.drawLine(QLineF(row.topLeft(), row.topRight()))
        self.paint_selection(painter, tinted=False)
        for number, row in rows.items():
            self._paint_cursor(painter, number, row)

    def _paint_cursor(self, painter: QPainter, number: int, row: QRectF) -> None:
        """The selected boundary in bold or, as in Praat, a ring to click for a new one."""
        x = self.x_of(self.view.selection[0])
        if self._can_add_at_cursor(number):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(colours().accent), 1.5))
            painter.drawEllipse(QPointF(x, row.top() + _HANDLE_RADIUS + 2), _HANDLE_RADIUS, _HANDLE_RADIUS)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        elif number == self.view.tier and not self.view.has_selection:
            painter.fillRect(QRectF(x - 1, row.top(), 3, row.height()), QColor(colours().cursor))

    def _can_add_at_cursor(self, number: int) -> bool:
        tier, cursor_s = self.workspace.editor.annotation.tiers[number], self.view.selection[0]
        is_inside = tier.start < cursor_s < tier.end
        return is_inside and not self.view.has_selection and nearest_boundary(tier, cursor_s, 0) is None

    def _boundary_at(self, number: int, x: float) -> float | None:
        """Narrow intervals leave less grip to their boundaries, so that they can still be clicked."""
        tier, time_s, grip_s = (
            self.workspace.editor.annotation.tiers[number],
            self.time_at(x),
            _GRIP * self.seconds_per_pixel,
        )
        if tier.kind == "interval" and (place := place_at(tier, time_s)):
            grip_s = min(grip_s, (place.item.end - place.item.start) / 4)
        return nearest_boundary(tier, time_s, grip_s)

    def description_at(self, point: QPoint) -> str:
        """The label, as it may be too long for its interval, and how sure a model was of it."""
        number, document = self._tier_at(point.y()), self.workspace.editor.document
        if number is None or document is None or not self.area.contains(point):
            return ""
        tier = document.annotation.tiers[number]
        if not (place := place_at(tier, self.time_at(point.x()))):
            return ""
        item, lines = place.item, [place.item.label[:_LONGEST_TIP]]
        run = next(
            (each for each in document.runs if each.tier == tier.name and item in each.confidences), None
        )
        if run and (confidence := run.confidences[item]):
            lines.append(f"Confidence {min(confidence, 0.999):.1%}")
        if run and item in run.rivals:
            lines.append(f"Before it had heard this speaker, the model said {run.rivals[item]}")
        return "\n".join(lines)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            text = self.description_at(event.pos())
            QToolTip.showText(event.globalPos(), text and tooltip(text), self)
            return True
        return super().event(event)

    def press(self, event: QMouseEvent) -> None:
        editor, x, y = self.workspace.editor, event.position().x(), event.position().y()
        if (number := self._tier_at(y)) is None:
            return
        has_shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        is_on_ring = (
            abs(x - self.x_of(self.view.selection[0])) <= 1.5 * _HANDLE_RADIUS
            and y % ROW_HEIGHT <= 3 * _HANDLE_RADIUS
        )
        if not self.area.contains(event.position()):
            self.view.select(*self.view.selection, number)
        elif is_on_ring and self._can_add_at_cursor(number):
            editor.add_boundaries([number])
        elif (boundary_s := self._boundary_at(number, x)) is not None:
            self._magnets = self.view.selection
            editor.begin_drag(
                number, boundary_s, has_shift != self.workspace.settings.current.move_aligned_together
            )
        elif place := place_at(editor.annotation.tiers[number], self.time_at(x)):
            edges = [place.item.start, place.item.end, *(self.view.selection if has_shift else ())]
            self.view.select(min(edges), max(edges), number)
        else:
            self.view.select(self.moment_at(event), self.moment_at(event), number)

    def drag(self, event: QMouseEvent) -> None:
        editor, time_s = self.workspace.editor, self.time_at(event.position().x())
        if dragged := editor.dragged_tiers:
            reach_s = _GRIP * self.seconds_per_pixel
            others = (
                editor.annotation.tiers[number] for number in editor.shown_tiers if number not in dragged
            )
            near = [edge for tier in others if (edge := nearest_boundary(tier, time_s, reach_s)) is not None]
            near += [edge for edge in self._magnets if abs(edge - time_s) <= reach_s]
            editor.drag_to(min(near, key=lambda edge: abs(edge - time_s)) if near else self.moment_at(event))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        number = self._tier_at(event.position().y())
        is_on_boundary = number is not None and self._boundary_at(number, event.position().x()) is not None
        can_drag = is_on_boundary or self.workspace.editor.dragged_tiers
        self.setCursor(Qt.CursorShape.SplitHCursor if can_drag else Qt.CursorShape.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.workspace.editor.end_drag()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)
        if self.view.has_selection and self.area.contains(event.position()):
            self.player.play(self.view.selection)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if (number := self._tier_at(event.pos().y())) is not None:
            self.view.select(*self.view.selection, number)
        QMenu.exec(self.actions(), event.globalPos(), None, self)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.area.contains(event.position()):
            super().wheelEvent(event)
        else:
            event.ignore()  # Over the names, the wheel scrolls through the tiers.
