"""The periodicity track's threshold, and its figure."""

from PySide6.QtWidgets import QDoubleSpinBox, QWidget

from workbench.core.charts import Chart
from workbench.gui.plots.chart_view import ChartView
from workbench.gui.widgets.dialogs import Dialog, FormDialog, form
from workbench.gui.widgets.text import plain_label
from workbench.workspace.recording.periodicity import Periodicity


def threshold_field(value: float) -> QDoubleSpinBox:
    return QDoubleSpinBox(decimals=2, minimum=0.01, maximum=1, singleStep=0.05, value=value)


class ThresholdDialog(FormDialog):
    """The track follows the number as it is changed, and goes back if the dialog is cancelled."""

    def __init__(self, parent: QWidget, periodicity: Periodicity) -> None:
        settings = periodicity.settings
        self.field = threshold_field(settings.threshold)
        usual = settings.kind.thresholds[settings.score]
        note = (
            f"Where the curve reaches this, it counts as {settings.kind.label}. The usual value is {usual:g}."
        )
        fields = form(("&Threshold", self.field))
        super().__init__(parent, "Periodicity threshold", fields, plain_label(note, wrap=True, faint=True))
        self.field.valueChanged.connect(periodicity.set_threshold)
        self.rejected.connect(lambda: periodicity.set_threshold(settings.threshold))

    def apply(self) -> None:
        self.field.interpretText()


def show_chart(parent: QWidget, chart: Chart) -> None:
    dialog = Dialog(parent, "Periodicity", ChartView(chart, explorable=True))
    dialog.resize(860, 380)
    dialog.show()
