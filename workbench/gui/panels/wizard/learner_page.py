"""The features, and below them the learner: the standard one, or one of the networks."""

from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout, QLabel

from workbench.core.deep import deep_obstacle
from workbench.gui.panels.wizard.features_page import FeaturesPage, SetForm
from workbench.gui.panels.wizard.page import Plan
from workbench.gui.widgets.text import plain_label
from workbench.learning.learners import DEFAULT
from workbench.learning.networks.catalogue import NETWORKS
from workbench.learning.networks.rounds import PURPOSE
from workbench.workflows.classifiers.design import TRAINING, Design

_STANDARD = "The right choice for most work. Nine other learners are compared with it afterwards."
_FOR_ATTENTION = "A linear classifier. For the best accuracy, show the parameters and set Layer means to on."
_SLOW = "It takes minutes, and can be paused."


class LearnerPage(FeaturesPage):
    def __init__(self, plan: Plan) -> None:
        super().__init__(plan)
        self.learners, self.published = QComboBox(), QCheckBox("As p&ublished: larger, and much slower")
        self.learners.addItem("Standard", DEFAULT)
        for name, network in NETWORKS.items():
            self.learners.addItem(f"Network: {network.title}", name)
        self.learners.setMaxVisibleItems(self.learners.count())
        self.explanation = plain_label(wrap=True)
        self.network_form: SetForm | None = None

        label, row = QLabel("&Learner"), QHBoxLayout()
        label.setBuddy(self.learners)
        for widget in (label, self.learners, self.published):
            row.addWidget(widget)
        row.addStretch()
        place = self.column.indexOf(self.more)
        self.column.insertSpacing(place, 8)
        self.column.insertWidget(place, self.explanation)
        self.column.insertLayout(place, row)
        self.setTabOrder([*self.choices.values()][-1], self.learners)
        self.setTabOrder(self.learners, self.published)
        for changed in (self.learners.currentIndexChanged, self.published.toggled):
            changed.connect(self._follow_choice)
        for choice in self.choices.values():
            choice.toggled.connect(self._follow_choice)
        self._follow_choice()

    @property
    def _design(self) -> Design:
        """As chosen, before any change of its parameters."""
        network = NETWORKS[name := self.learners.currentData()]
        published = network.has_published_form and self.published.isChecked()
        return Design.named(name, None if network.takes else self.set_name, published=published)

    def _follow_choice(self) -> None:
        network = NETWORKS.get(self.learners.currentData())
        self.published.setVisible(bool(network and network.has_published_form))
        self.set_list.setEnabled(not (network and network.takes))
        standard = _FOR_ATTENTION if self.set_name == "attention" else _STANDARD
        self.explanation.setText(f"{network.explanation} {_SLOW}" if network else standard)
        self.complain(deep_obstacle(PURPOSE) if network else "")
        if self.network_form:
            self.details.removeWidget(self.network_form)
            self.network_form.deleteLater()
        self.network_form = None
        if network and (design := self._design).network:
            self.network_form = SetForm(design.features)
            self.network_form.add(TRAINING, design.network, network.adjustable)
            self.details.addWidget(self.network_form)
        self.details.setCurrentWidget(self.network_form or self.sets[self.set_name])

    def confirm(self) -> None:
        super().confirm()
        chosen = Design(self.plan.features)
        if self.network_form:
            chosen = self._design.with_parameters(self.network_form.values).checked()
        self.plan.features, self.plan.learner, self.plan.network = chosen
