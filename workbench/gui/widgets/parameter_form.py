"""A form made from declared parameters."""

from collections.abc import Iterable

from PySide6.QtWidgets import QFormLayout, QSpinBox, QWidget

from workbench.core.parameters import Parameters


def parameter_field(parameters: Parameters, name: str) -> QSpinBox:
    declared, field = parameters.declared()[name], QSpinBox()
    field.setRange(declared.low, declared.high)
    field.setValue(getattr(parameters, name))
    field.setSuffix(f" {declared.unit}".rstrip())
    field.setToolTip(f"The default is {declared.default}.")
    return field


class ParameterForm(QWidget):
    def __init__(self, parameters: Parameters, names: Iterable[str] | None = None) -> None:
        super().__init__()
        self.fields: dict[str, QSpinBox] = {}
        layout, declared = QFormLayout(self), parameters.declared()
        layout.setContentsMargins(0, 0, 0, 0)
        for name in names or declared:
            self.fields[name] = parameter_field(parameters, name)
            layout.addRow(declared[name].help, self.fields[name])

    @property
    def values(self) -> dict[str, int]:
        return {name: field.value() for name, field in self.fields.items()}
