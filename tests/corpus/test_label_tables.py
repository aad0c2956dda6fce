from pathlib import Path

import numpy as np
import pytest
import soundfile

from workbench.core.errors import FileError
from workbench.core.progress import Progress
from workbench.core.tokens import Recording
from workbench.corpus.file_names import RecordingFinder
from workbench.corpus.label_tables import label_columns, read_labelled_recordings
from workbench.corpus.pairing import Corpus, find_corpus


def test_spellings_that_would_split_a_speaker_or_a_class_are_reported(tmp_path):
    for name in "abc":
        soundfile.write(tmp_path / f"{name}.wav", np.zeros(80), 8000)
    table, progress = tmp_path / "labels.csv", Progress()
    table.write_text("file,speaker,mood\na,Ann,very sad\nb,ann,very  sad.\nc,Bo,glad\n", "utf_8")
    segments = read_labelled_recordings(find_corpus(tmp_path, progress), table, "mood", progress)
    assert [each.speaker for each in segments.segmentations] == ["Ann", "ann", "Bo"]
    assert [problem.cause.partition(";")[0] for problem in progress.problems] == [
        "'very sad', 'very  sad.' count as different labels",
        "'Ann', 'ann' count as different speakers",
    ]


def test_a_workbook_is_refused_with_what_to_do():
    with pytest.raises(FileError, match="save its sheet as CSV"):
        label_columns(Path("labels.XLSX"))


def test_thousands_of_namesakes_are_told_apart(tmp_path):
    speakers = [f"s{number}" for number in range(3000)]
    recordings = [Recording(f"{each}/a.wav", tmp_path / each / "a.wav", None, each) for each in speakers]
    finder = RecordingFinder(Corpus(tmp_path, tmp_path, tuple(recordings)), tmp_path / "labels.csv")
    assert [finder.find("a", each) for each in speakers] == recordings
    assert [finder.find(f"D:\\Données\\{each}\\A.WAV", "") for each in speakers] == recordings
