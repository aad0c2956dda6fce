import numpy as np
import soundfile
from PySide6.QtGui import QColor

from tests import movements
from workbench.analyses.periodicity.curve import missing_blocks
from workbench.analyses.periodicity.settings import track_settings
from workbench.core.progress import Progress
from workbench.gui.plots.chart_view import ChartView
from workbench.gui.shell.dialogs.movement import MovementDialog
from workbench.gui.shell.dialogs.tracking import ThresholdDialog
from workbench.gui.widgets.colours import colours
from workbench.workflows.tracking import track_file, write_curve


def labelled(tier):
    return np.array([item[:2] for item in tier.items if item.label])


def test_the_track_is_drawn_where_one_looks_and_becomes_a_tier_and_a_table(start, tmp_path):
    times_s = np.arange(100 * 8000) / 8000
    hums = 0.3 * np.sin(2 * np.pi * 150 * times_s) * (abs(times_s % 90 - 3) < 1)
    soundfile.write(sound := tmp_path / "hums.wav", np.random.default_rng(0).normal(hums, 0.01), 8000)
    user = start(sound)
    lane, periodicity, before = user.timeline.periodicity, user.workspace.periodicity, user.tiers
    assert (lane.isVisible(), periodicity.curve) == (False, None)

    user.press("Ctrl+Shift+Y")
    user.wait(lambda: not periodicity.busy)
    assert missing_blocks(periodicity.curve, periodicity.curve.span) == [2, 3]
    picture = lane.grab().toImage()
    ribbon = [picture.pixelColor(round(lane.x_of(each)), lane.height() - 3) for each in (3, 6)]
    assert ribbon == [QColor(colours().loops), QColor(colours().base)]
    user.click(3)
    assert "periodicity" in user.timeline.readout.text()

    user.push(lane, "To tier")
    user.wait(lambda: user.tiers != before)
    assert user.tiers[-1].name == "voicing"
    np.testing.assert_allclose(labelled(user.tiers[-1]), [[2, 4], [92, 94]], atol=0.03)
    user.press("Ctrl+Z")
    assert user.tiers == before

    user.will_answer(text=tmp_path / "window.csv")
    user.choose("Export the periodicity curve…")
    user.await_disk()
    write_curve(track_file(sound, track_settings(), Progress()), track_settings(), tmp_path / "command.csv")
    # This process multiplies on several threads, which may round the last decimal otherwise.
    tables = [
        np.loadtxt(tmp_path / name, delimiter=",", skiprows=1) for name in ("window.csv", "command.csv")
    ]
    np.testing.assert_allclose(*tables, atol=1.5e-4)

    user.choose("Periodicity threshold…")
    (dialog := user.find(ThresholdDialog)).field.setValue(0.9)
    assert periodicity.settings.threshold == 0.9
    dialog.reject()
    assert periodicity.settings.threshold == 0.5

    user.choose("Figure of the periodicity in view…")
    assert any(view.chart and view.chart.title == "hums.wav" for view in user.window.findChildren(ChartView))
    user.choose("Track movement")
    user.wait(lambda: "no video" in periodicity.obstacle)


def test_movement_is_tracked_in_a_silent_video_and_beside_a_recording(start, tmp_path):
    video = movements.write_video(tmp_path / "disc.mp4", rate=15)
    user = start()
    user.will_answer(text=video)
    user.choose("Periodic movement in a video or table…")
    dialog = user.find(MovementDialog)
    user.wait(lambda: "2 stretches" in dialog.message.text())
    user.will_answer(text=tmp_path / "curve.csv")
    user.push(dialog, "Export the curve")
    user.await_disk()
    times_s, _, marks = np.loadtxt(tmp_path / "curve.csv", delimiter=",", skiprows=1, unpack=True)
    assert movements.frame_accuracy(times_s, marks) > 0.85
    user.push(dialog, "Add a tier")
    assert dialog.message.text() == "No recording is open."
    dialog.close()

    soundfile.write(sound := tmp_path / "disc.wav", np.zeros(movements.DURATION_S * 8000), 8000)
    user.workspace.open(sound)
    user.wait(lambda: user.workspace.opened)
    user.choose("Track movement")
    user.wait(lambda: user.workspace.periodicity.curve)
    user.push(user.timeline.periodicity, "To tier")
    np.testing.assert_allclose(labelled(user.tiers[-1]), movements.BOUTS_S, atol=0.6)
