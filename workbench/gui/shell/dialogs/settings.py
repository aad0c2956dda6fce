"""Preferences, and the settings of the analyses."""

from PySide6.QtWidgets import QLineEdit, QWidget

from workbench.analyses.tracks import VoiceSettings
from workbench.gui.widgets.choices import choice_box
from workbench.gui.widgets.dialogs import FormDialog, form
from workbench.gui.widgets.parameter_form import ParameterForm, parameter_field
from workbench.gui.widgets.text import plain_label
from workbench.workspace.preferences import Settings
from workbench.workspace.workspace import Workspace

_DEVICES = {"auto": "Whichever is faster", "cpu": "Processor (CPU)", "gpu": "Graphics card (GPU)"}
_CLUSTER_NOTE = "Given an address, corpus jobs run on that dask cluster. It must be able to read the corpus."
_METHODS_NOTE = (
    "Pitch is Praat's raw autocorrelation, and formants are by Burg's method. A formant ceiling of"
    " 5,000 Hz is usual for men. These settings are stored in the corpus folder."
)


class PreferencesDialog(FormDialog):
    def __init__(self, parent: QWidget, settings: Settings) -> None:
        self._settings = settings
        self.device, self.jobs = choice_box(_DEVICES), parameter_field(settings.current, "jobs")
        self.device.setCurrentIndex(self.device.findData(settings.current.device))
        self.jobs.setSpecialValueText("One for each core")
        self.scheduler = QLineEdit(settings.current.scheduler, placeholderText="None: work on this computer")
        fields = form(
            ("&Device", self.device), ("&Worker processes", self.jobs), ("C&luster", self.scheduler)
        )
        super().__init__(parent, "Preferences", fields, plain_label(_CLUSTER_NOTE, wrap=True, faint=True))

    def apply(self) -> None:
        self._settings.change(
            device=self.device.currentData(), jobs=self.jobs.value(), scheduler=self.scheduler.text().strip()
        )


class SpectrogramDialog(FormDialog):
    def __init__(self, parent: QWidget, settings: Settings) -> None:
        self._settings = settings
        self.form = ParameterForm(settings.current, ["ceiling_hz", "window_ms", "dynamic_range_db"])
        super().__init__(parent, "Spectrogram settings", self.form)

    def apply(self) -> None:
        self._settings.change(**self.form.values)


class VoiceDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        self._catalogue, self._speaker = workspace.catalogue, workspace.speaker
        self.form = ParameterForm(self._catalogue.voice_of(self._speaker))
        heading = plain_label(f"Speaker: {self._speaker}", bold=True)
        super().__init__(
            parent,
            "Settings for this speaker",
            heading,
            self.form,
            plain_label(_METHODS_NOTE, wrap=True, faint=True),
        )

    def apply(self) -> None:
        self._catalogue.set_voice(self._speaker, VoiceSettings(**self.form.values))
