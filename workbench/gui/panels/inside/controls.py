"""The controls of one page of the look inside."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox, QFormLayout

from workbench.gui.widgets.parameter_form import ParameterForm
from workbench.workflows.inside.features import FeaturesPage
from workbench.workflows.inside.page import Page
from workbench.workflows.inside.specimen import Specimen


class PageControls(ParameterForm):
    """The time in training has a slider of its own, under the charts."""

    def __init__(self, page: Page) -> None:
        super().__init__(page, [name for name in page.declared() if name != "epoch"])
        self._page, self.classes = page, QComboBox(self)
        layout = self.layout()
        assert isinstance(layout, QFormLayout)
        if isinstance(page, FeaturesPage):
            layout.insertRow(len(self.choices), "Colour by", self.classes)
            self.setTabOrder(self.choices["task"], self.classes)
        else:
            self.classes.hide()
        self.classes.addItem("all classes", "")
        self.wait_for_whole_numbers()
        self.classes.currentIndexChanged.connect(self.changed)

    @property
    def page(self) -> Page:
        page = replace(self._page, **self.values)
        return replace(page, of_class=self.classes.currentData()) if isinstance(page, FeaturesPage) else page

    def suit(self, specimen: Specimen) -> None:
        layers = len(specimen.trainings[0].layers) if specimen.trainings else 0
        with QSignalBlocker(self):
            for name, count in (("layer", layers), ("training", len(specimen.trainings))):
                if field := self.fields.get(name):
                    field.setMaximum(max(count, 1))
                    field.setSuffix(f" of {count}")

    def offer_classes(self, names: list[str]) -> None:
        """A chosen class that is not among them gives way to all classes."""
        chosen = self.classes.currentData()
        if names != [self.classes.itemData(row) for row in range(1, self.classes.count())]:
            with QSignalBlocker(self.classes):
                while self.classes.count() > 1:
                    self.classes.removeItem(1)
                for name in names:
                    self.classes.addItem(name, name)
                self.classes.setCurrentIndex(max(self.classes.findData(chosen), 0))
            if self.classes.currentData() != chosen:
                self.changed.emit()
