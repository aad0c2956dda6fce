"""Calls from other threads onto the window's."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, Signal


class Postbox(QObject):
    _posted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._is_open = True
        self._posted.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def post(self, function: Callable[[], None]) -> None:
        self._posted.emit(function)

    def _call(self, function: Callable[[], None]) -> None:
        if self._is_open:
            function()

    def close(self) -> None:
        """Drop whatever is still on its way."""
        self._is_open = False
