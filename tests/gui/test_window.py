"""What the window shows and remembers."""

import re
import time
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence, QRawFont
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QPushButton, QTableWidget

from tests.annotations import SAMPLE, write_recording
from workbench.analyses.tracks import VoiceSettings
from workbench.core.annotation import Item, interval_tier
from workbench.corpus.settings import SETTINGS_NAME
from workbench.gui.shell.dialogs.command_list import CommandList
from workbench.gui.shell.dialogs.settings import PreferencesDialog, VoiceDialog
from workbench.gui.widgets.colours import DARK, LIGHT
from workbench.gui.widgets.path_field import PathField
from workbench.workspace.jobs import State


def pitch_shown(user):
    user.settle()
    return float(re.search(r"pitch ([\d.]+) Hz", user.timeline.readout.text())[1])


def test_values_follow_the_pointer_and_the_channel(start, tmp_path):
    user = start(write_recording(tmp_path / "two.wav", frequencies_hz=(150, 330)))
    user.click(0.5)
    user.press("Ctrl+J")
    assert pitch_shown(user) == pytest.approx(150, abs=0.5)
    user.press("Ctrl+J", "Ctrl+L")
    assert pitch_shown(user) == pytest.approx(330, abs=0.5)
    frequencies_hz, levels_db = user.docks.slice.plot.shown
    assert frequencies_hz[levels_db.argmax()] == pytest.approx(330, abs=15)
    lane = user.timeline.spectrogram
    QTest.mouseMove(lane, QPoint(round(lane.x_of(0.25)), lane.height() // 2))
    time_s, frequency_hz = map(
        float, re.match(r"([\d.]+) s +(\d+) Hz", user.timeline.readout.text()).groups()
    )
    assert (time_s, frequency_hz) == pytest.approx((0.25, 2500), rel=0.01)


def test_each_speaker_keeps_their_settings(start, tmp_path):
    for speaker in ("ann", "bo"):
        write_recording(tmp_path / speaker / "sun.wav")
    user = start(tmp_path)
    user.choose("Settings for this speaker…")
    dialog = user.find(VoiceDialog)
    user.wait(dialog.isActiveWindow)
    user.type("80\t")
    user.type("60")
    user.press("Return")
    assert dialog.form.values["pitch_floor_hz"] == 80
    assert dialog.isVisible()
    dialog.form.fields["pitch_ceiling_hz"].setValue(150)
    dialog.accept()
    user.leave()

    again = start(tmp_path)
    again.click(0.5)
    assert pitch_shown(again) == pytest.approx(100, abs=1)
    again.press("Ctrl+PgDown")
    again.settle()
    again.click(0.5)
    assert pitch_shown(again) == pytest.approx(200, abs=1)


def test_speaker_settings_hold_in_a_corpus_that_cannot_store_them(user, textgrid):
    (textgrid.parents[1] / SETTINGS_NAME).mkdir()
    user.click(0.5)
    user.workspace.catalogue.set_voice("ann", VoiceSettings(pitch_ceiling_hz=150))
    assert pitch_shown(user) == pytest.approx(100, abs=1)
    assert SETTINGS_NAME in user.warning


def test_theme_layout_and_preferences_are_remembered_and_the_layout_can_be_reset(user, start, textgrid):
    user.choose("Dark theme")
    user.choose("Preferences…")
    (dialog := user.find(PreferencesDialog)).device.setCurrentIndex(2)
    dialog.accept()
    user.window.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, user.docks.by_panel[user.docks.cloud])
    user.docks.by_panel[user.docks.jobs].close()
    user.leave()

    again = start(textgrid)
    cloud = again.docks.by_panel[again.docks.cloud]
    assert (again.window.dockWidgetArea(cloud), again.docks.jobs.isVisible()) == (
        Qt.DockWidgetArea.LeftDockWidgetArea,
        False,
    )
    assert again.timeline.ruler.grab().toImage().pixelColor(0, 0).name() == DARK.window
    assert again.workspace.settings.current.device == "gpu"
    again.wait(again.window.device.text)
    assert re.match(r"Device: (GPU|CPU \(.+\))", again.window.device.text())
    again.choose("Reset the layout")
    again.choose("Light theme")
    assert (again.window.dockWidgetArea(cloud), again.docks.jobs.isVisible()) == (
        Qt.DockWidgetArea.RightDockWidgetArea,
        True,
    )
    again.wait(lambda: again.docks.slice.plot.backgroundBrush().color().name() == LIGHT.base)


@pytest.mark.parametrize("mel", [False, True])
def test_every_lane_draws_at_every_zoom(start, tmp_path, mel):
    dense = interval_tier(
        "dense", 0, 1, [Item(n / 2000, (n + 1) / 2000, "a long label") for n in range(2000)]
    )
    user = start(
        write_recording(
            tmp_path / "a.wav",
            replace(SAMPLE, tiers=(*SAMPLE.tiers, *[dense] * 12)),
            frequencies_hz=(200, 300),
        )
    )
    user.workspace.settings.change(show_formants=True, show_intensity=True, grid_lines=True, mel_axis=mel)
    user.click(0.41)
    pictures = []
    for _ in range(6):
        user.settle()
        pictures.append(
            [
                lane.grab().toImage()
                for lane in (user.timeline.waveform, user.timeline.spectrogram, user.timeline.tiers)
            ]
        )
        user.press("Ctrl+I", "Ctrl+I")
    assert all(one != other for near, far in pairwise(pictures) for one, other in zip(near, far, strict=True))
    assert user.timeline.tiers.x_of(0.41) == pytest.approx(user.timeline.waveform.x_of(0.41))
    assert user.window.minimumSizeHint().height() < 700


def test_the_palette_finds_and_runs_a_command(user):
    user.press("Ctrl+K")
    user.wait(user.find(CommandList).isActiveWindow)
    user.type("band narrow")
    user.press("Return")
    user.wait(lambda: user.workspace.settings.current.window_ms != 5)
    assert user.workspace.settings.current.window_ms == 30


def test_no_keys_do_two_things_and_the_manual_has_them_all(user):
    entries = user.window.commands.entries.values()
    keys = Counter(each.toString() for entry in entries for each in entry.action.shortcuts())
    menus = Counter(
        QKeySequence.mnemonic(title.text()).toString() for title in user.window.menuBar().actions()
    )
    assert max((keys + menus).values()) == 1
    manual = "".join(page.read_text("utf-8") for page in (Path(__file__).parents[2] / "docs").glob("*.md"))
    first_keys = (entry.command.keys.split(";")[0] for entry in entries)
    assert [
        each for each in first_keys if each not in manual and not re.fullmatch(r"Ctrl\+[2-7]", each)
    ] == []


def test_f6_goes_round_the_panels(user):
    stops = []
    for _ in range(5):
        user.press("F6")
        stops.append(QApplication.focusWidget())
    docks = user.docks
    assert stops == [
        docks.corpus.tree,
        docks.jobs,
        docks.cloud.plot,
        docks.barcode.barcode,
        user.timeline.label,
    ]


def test_the_font_has_every_symbol_of_the_palette(user):
    font = QRawFont.fromFont(user.timeline.label.font())
    charts = user.docks.ipa.findChildren(QTableWidget)
    items = (item for chart in charts for item in chart.findItems("", Qt.MatchFlag.MatchContains) if item)
    symbols = {symbol for item in items for symbol in item.text()}
    assert len(symbols) > 150
    assert [symbol for symbol in symbols if not font.supportsCharacter(ord(symbol))] == []


def test_users_text_is_never_taken_for_html(start, tmp_path):
    user = start(
        write_recording(
            tmp_path / "a.wav", replace(SAMPLE, tiers=(replace(SAMPLE.tiers[1], name="<b>Al - phones"),))
        )
    )
    user.choose("Settings for this speaker…")
    [heading] = [label for label in user.find(VoiceDialog).findChildren(QLabel) if "<b>Al" in label.text()]
    assert heading.textFormat() == Qt.TextFormat.PlainText


def test_quitting_asks_before_it_stops_a_job(user):
    def endless(_, progress):
        while True:
            progress.check()
            time.sleep(0.01)

    job = user.workspace.jobs.start("Align the corpus", endless, str)
    user.will_answer("Keep working")
    assert not user.window.close()
    assert job.state is State.RUNNING
    user.will_answer("Stop and quit")
    assert user.window.close()


def test_browsing_starts_where_a_bare_name_lies(application, tmp_path):
    starts = []
    field = PathField("File", tmp_path, starts.append)
    field.suggest(Path("sun.eaf"))
    field.findChild(QPushButton).click()
    assert starts == [tmp_path / "sun.eaf"]
