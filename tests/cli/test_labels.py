import csv
import json

import pytest

from tests.annotations import write_recording
from tests.formats.samples import saved
from workbench.core.progress import Progress
from workbench.workflows.tokens.selection import open_labels, select_some

CLEAN = "file,pitch,speaker\nann/a.wav,höh,A\nbob/a.wav,low,B\n"


@pytest.fixture
def tones(tmp_path):
    rows = ["file,pitch"]
    for speaker, shift in (("ann", 0), ("bob", 7), ("cy", 14)):
        for name, pitch, hertz in (
            ("a", "high", 900),
            ("b", "low", 150),
            ("c", "high", 950),
            ("d", "low", 170),
        ):
            write_recording(
                tmp_path / "tones" / speaker / f"{name}.wav", None, frequencies_hz=[hertz + shift]
            )
            rows.append(f"{speaker}/{name}.wav,{pitch}")
    saved(tmp_path / "tones" / "labels.csv", "\n".join(rows))
    return tmp_path / "tones"


def chosen(tones, text, encoding="utf-8"):
    progress, table = Progress(), saved(tones / "other.csv", text, encoding)
    tokens = select_some(*open_labels(tones, table, "pitch", progress)).tokens
    return [(each.recording.name, each.speaker, each.label) for each in tokens], progress.problems


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8-sig"),
        (CLEAN.replace(",", "\t").replace("\n", "\r\n"), "utf-16"),
        (
            "Study 1;;\r\n;;\r\nFile ;Pitch;Speaker\r\nann\\a.WAV;höh ;A\r\nC:\\data\\bob\\a.wav;low;B\r\n;;",
            "cp1252",
        ),
        (
            '"","file","pitch","speaker"\n"1","ann/a","höh","A"\n"2","bob/a","low","B"\n"3","cy/a",NA,"C"\n',
            "utf-8",
        ),
        ('"file","pitch","speaker"\n"1","./ann/a.wav","höh","A"\n"2","tones/bob/a.wav","low","B"\n', "utf-8"),
    ],
)
def test_tables_read_alike_as_excel_and_r_save_them(tones, text, encoding):
    assert chosen(tones, text, encoding)[0] == [("ann/a.wav", "A", "höh"), ("bob/a.wav", "B", "low")]


def test_rows_that_are_unclear_are_named_and_never_guessed(tones):
    rows = "b.wav,low,\nc.wav,low,cy\nann/d.wav,low,A\nann/d.wav,high,A\ndee/a.wav,low,D\n"
    found, problems = chosen(tones, CLEAN + rows)
    assert [name for name, *_ in found] == ["ann/a.wav", "bob/a.wav", "cy/c.wav"]
    for cause in (
        "line 4 is left out: 'b.wav' could be any of",
        "line 7",
        "no recording for 1 row: 'dee/a.wav'",
    ):
        assert any(cause in problem.cause for problem in problems)


def test_whole_recordings_are_measured_learned_and_scored(phonotope, tones, tmp_path):
    table, model = tmp_path / "out.csv", tmp_path / "pitch.phonotope"
    options = "--labels", tones / "labels.csv", "--column", "pitch"
    outcome = phonotope("features", tones, *options, "--set=acoustic", "-o", table)
    assert (outcome.status, "Warning" in outcome.err) == (0, False)
    first = next(csv.DictReader(table.read_text().splitlines()))
    assert [*first.values()][:6] == ["ann/a.wav", "ann", "pitch", "0.0", "1.0", "high"]
    assert phonotope("train", tones, *options, "--set=acoustic", "-o", model).status == 0
    for given in (options, ()):
        scores = json.loads(phonotope("evaluate", model, tones, *given, "--json").out)
        assert (scores["tokens"], scores["classified"], set(scores["confusion"])) == (12, 12, {"high", "low"})


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("-o out.csv", "Give either --task"),
        ("--labels labels.csv -o out.csv", "Give either --task"),
        ("--labels labels.csv --column pitch --task voicing -o out.csv", "Give either --task"),
        ("--labels labels.csv --column mood -o out.csv", "no column 'mood'; choose one of 'file', 'pitch'"),
        ("--labels labels.csv --column pitch -o labels.csv", "this is the table of labels"),
    ],
)
def test_wrong_options_say_what_to_give(phonotope, tones, monkeypatch, options, cause):
    monkeypatch.chdir(tones)
    outcome = phonotope("features", tones, *options.split())
    assert outcome.status == 1
    assert cause in outcome.err
