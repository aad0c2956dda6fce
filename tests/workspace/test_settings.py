import json
import threading
from queue import SimpleQueue

import pytest

from workbench.analyses.tracks import VoiceSettings
from workbench.core.errors import FileError
from workbench.core.folders import data_folder
from workbench.corpus.settings import SETTINGS_NAME, write_speaker_settings
from workbench.workflows.measures.voices import read_voices
from workbench.workspace.background import Latest
from workbench.workspace.preferences import Preferences, load_preferences


def store_preferences(text):
    data_folder().mkdir(parents=True, exist_ok=True)
    (data_folder() / "preferences.json").write_text(text)


def test_preferences_of_format_1_are_read_and_senseless_values_left_out():
    store_preferences(
        '{"phonotope_preferences": 1, "theme": "dark", "jobs": -3, "mel_axis": 1, "window_ms": 30}'
    )
    assert load_preferences() == Preferences(theme="dark", window_ms=30)


@pytest.mark.parametrize("text", ["", "{", "[1]", "3"])
def test_damaged_preferences_give_the_defaults(text):
    store_preferences(text)
    assert load_preferences() == Preferences()


def test_speaker_settings_of_format_1_are_read_and_others_are_kept(tmp_path):
    stored = '{"phonotope_corpus": 1, "speakers": {"Zoë": {"pitch_floor_hz": 100, "later": 1}}}'
    (tmp_path / SETTINGS_NAME).write_text(stored, "utf-8-sig")
    write_speaker_settings(tmp_path, "Bo", {"formants": 4})
    assert read_voices(tmp_path) == {
        "Zoë": VoiceSettings(pitch_floor_hz=100),
        "Bo": VoiceSettings(formants=4),
    }
    assert json.loads((tmp_path / SETTINGS_NAME).read_bytes())["speakers"]["Zoë"]["later"] == 1


@pytest.mark.parametrize("stored", ["{", "[]", '{"phonotope_corpus": 2, "speakers": {}}'])
def test_speaker_settings_that_cannot_be_read_are_not_written_over(tmp_path, stored):
    (tmp_path / SETTINGS_NAME).write_text(stored)
    with pytest.raises(FileError, match=SETTINGS_NAME):
        write_speaker_settings(tmp_path, "Bo", {"formants": 4})
    assert (tmp_path / SETTINGS_NAME).read_text() == stored


def test_stale_questions_are_never_started():
    posted, answers, has_started, may_finish = SimpleQueue(), [], threading.Event(), threading.Event()
    latest = Latest(posted.put, pytest.fail)
    latest.ask(lambda _: has_started.set() or (may_finish.wait() and "under way"), answers.append)
    has_started.wait()
    for number in range(5):
        latest.ask(lambda _, number=number: number, answers.append)
    may_finish.set()
    while latest.busy:
        posted.get(timeout=60)()
    assert answers == ["under way", 4]
