"""Whole numbers, each set by a slider or typed beside it."""

import math

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QGridLayout, QLabel, QSlider, QSpinBox, QWidget

from workbench.core.parameters import Parameter
from workbench.gui.widgets.text import named


class Sliders(QWidget):
    moved = Signal(str)
    """The name of the one that the user has changed."""

    def __init__(self, declared: dict[str, Parameter]) -> None:
        super().__init__()
        self.sliders: dict[str, QSlider] = {}
        self.fields: dict[str, QSpinBox] = {}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(4)
        for row, (name, parameter) in enumerate(declared.items()):
            for column, widget in enumerate(self._row(name, parameter)):
                widget.setToolTip(f"{parameter.help}.")
                grid.addWidget(widget, row, column)
        self.setFocusProxy(next(iter(self.sliders.values())))

    def _row(self, name: str, parameter: Parameter) -> tuple[QWidget, ...]:
        title = name.replace("_", " ").capitalize()
        slider = self.sliders[name] = named(QSlider(Qt.Orientation.Horizontal), title)
        field = self.fields[name] = named(QSpinBox(), title)
        field.setKeyboardTracking(False)
        for control in (slider, field):
            control.setRange(parameter.low, parameter.high)
            control.setValue(parameter.default)
        slider.setMinimumWidth(70)
        slider.setPageStep(math.ceil((parameter.high - parameter.low) / 20))
        field.setSuffix(f" {parameter.unit}".rstrip())
        slider.valueChanged.connect(field.setValue)
        field.valueChanged.connect(slider.setValue)
        field.valueChanged.connect(lambda _: self.moved.emit(name))
        return QLabel(title), slider, field

    @property
    def values(self) -> dict[str, int]:
        return {name: field.value() for name, field in self.fields.items()}

    def show_values(self, values: dict[str, int]) -> None:
        """Without `moved`. A range grows to hold a value that is beyond it."""
        with QSignalBlocker(self):
            for name, value in values.items():
                for control in (self.sliders[name], self.fields[name]):
                    control.setMaximum(max(control.maximum(), value))
                self.fields[name].setValue(value)
