"""A form made from declared parameters."""

from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QSpinBox, QWidget

from workbench.core.parameters import Choice, Parameters, Switch, Text, as_typed


def parameter_field(parameters: Parameters, name: str) -> QSpinBox:
    declared, field = parameters.number(name), QSpinBox()
    field.setRange(declared.low, declared.high)
    field.setValue(getattr(parameters, name))
    field.setSuffix(f" {declared.unit}".rstrip())
    field.setToolTip(f"The default is {declared.default}.")
    return field


class ParameterForm(QWidget):
    changed = Signal()

    def __init__(self, parameters: Parameters, names: Iterable[str] | None = None) -> None:
        super().__init__()
        self.fields: dict[str, QSpinBox] = {}
        self.switches: dict[str, QCheckBox] = {}
        self.choices: dict[str, QComboBox] = {}
        self.texts: dict[str, QLineEdit] = {}
        layout, declarations = QFormLayout(self), parameters.declared()
        layout.setContentsMargins(0, 0, 0, 0)
        for name in names or declarations:
            field: QWidget
            match declared := declarations[name]:
                case Switch():
                    field = self.switches[name] = QCheckBox(declared.help)
                    field.setChecked(getattr(parameters, name))
                    field.toggled.connect(self.changed)
                    layout.addRow(field)
                case Choice():
                    field = self.choices[name] = QComboBox()
                    field.addItems(declared.options)
                    field.setCurrentText(getattr(parameters, name))
                    field.currentIndexChanged.connect(self.changed)
                    layout.addRow(declared.help, field)
                case Text():
                    field = self.texts[name] = QLineEdit(getattr(parameters, name))
                    field.setMinimumWidth(field.fontMetrics().horizontalAdvance(f"{declared.default}mm"))
                    layout.addRow(declared.help, field)
                case _:
                    field = self.fields[name] = parameter_field(parameters, name)
                    field.valueChanged.connect(self.changed)
                    layout.addRow(declared.help, field)
            field.setToolTip(f"The default is {as_typed(declared.default)}.")

    def wait_for_whole_numbers(self) -> None:
        """So that `changed` does not come for each digit that is typed."""
        for field in self.fields.values():
            field.setKeyboardTracking(False)

    @property
    def values(self) -> dict[str, Any]:
        return {
            **{name: field.value() for name, field in self.fields.items()},
            **{name: field.isChecked() for name, field in self.switches.items()},
            **{name: field.currentText() for name, field in self.choices.items()},
            **{name: Text.read(field.text()) for name, field in self.texts.items()},
        }
