import numpy as np
import pytest
import soundfile
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from tests.acoustics.vowels import FORMANTS_HZ, RATE_HZ, vowel
from tests.gui.user import LEFT, PLAIN
from workbench.gui.panels.explorer.parameters import ParametersPanel
from workbench.gui.panels.explorer.variations import VariationsPanel


@pytest.fixture
def user(start, textgrid):
    """With a vowel selected that falls by three semitones."""
    sound = np.random.default_rng(0).normal(0, 0.01, RATE_HZ)
    sound[6400:9600] = vowel(0.2, 160, FORMANTS_HZ[0], -3, 6) / 10
    soundfile.write(textgrid.with_suffix(".wav"), sound, RATE_HZ)
    user = start(textgrid.parents[1])
    user.click(0.5, tier=1)
    return user


def embedding(user):
    user.settle()
    shape = user.workspace.shape.finding
    return shape.dimension, shape.delay, shape.skip


def test_sliders_and_heat_map_drive_the_cloud_until_the_panel_closes(user):
    automatic = embedding(user)
    user.choose("Parameter explorer")
    panel = user.find(ParametersPanel)
    user.settle()
    assert tuple(panel.sliders.values.values()) == automatic
    assert panel.autocorrelation.view.chart.title.startswith("Period 6.")

    user.press("Left")
    assert (embedding(user), panel.automatic.isChecked()) == ((99, *automatic[1:]), False)

    heat_map, canvas = panel.heat_map, panel.heat_map.view.canvas
    raw = heat_map.view.chart.marks[0].values
    QTest.mouseClick(
        canvas.viewport(), LEFT, PLAIN, QPoint(*map(int, canvas.to_pixels(np.array([[5, 4]]))[0]))
    )
    assert embedding(user) == tuple(panel.sliders.values.values()) == (20, 8, 8)
    assert np.diff(user.workspace.shape.finding.h1[0]) == pytest.approx(raw[4, 5])
    heat_map.per_root.click()
    assert heat_map.view.chart.marks[0].values[4] == pytest.approx(raw[4] / np.sqrt(20))

    heat_map.subject.setFocus()
    user.press("Down")
    user.settle()
    assert "(1 of 1 token)" in heat_map.view.chart.title
    user.press("Down")
    assert "Search the corpus" in heat_map.hint.text()

    user.docks.by_panel[panel].close()
    assert embedding(user) == automatic


def test_variations_are_measured_generated_and_exported(user, tmp_path):
    user.choose("Three variations and signal generator")
    panel = user.find(VariationsPanel)
    user.settle()
    assert "falls by 3.0 semitones, the amplitude grows by 6.0 dB" in panel.verdict.text()

    user.press(*["PgUp"] * 10)
    assert (embedding(user), panel.of_tone.isChecked()) == ((3, 100, 10), True)
    assert "lives 1.5924, the next 0.1759" in panel.verdict.text()

    user.push(panel, "Plain cosine")
    panel.sliders.fields["second_tone"].setValue(80)
    user.settle()
    assert "2 long" in user.workspace.shape.finding.sentence

    user.click(0.3, tier=1)
    user.settle()
    assert panel.of_selection.isChecked()
    assert "no regular cycles" in panel.plot.hint.text()

    user.will_answer(text=tmp_path / "table.csv")
    user.choose("Table of the three variations…")
    user.settle()
    assert len((tmp_path / "table.csv").read_text(encoding="utf-8").splitlines()) == 4
