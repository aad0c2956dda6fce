"""Each fault is named with its file and cause, and the other files are still processed."""

import json
import os
import sys

import pytest

from tests.workflows.grids import change_phones, rename_phone_tier


def cut(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


FAULTS = {
    "not a readable sound file": ("cards-2.flac", lambda path: path.write_bytes(b"text" * 99)),
    "the file is empty": ("cards-2.flac", lambda path: path.write_bytes(b"")),
    "damaged or truncated": ("cards-2.flac", cut),
    "no such file": ("cards-2.flac", lambda path: (path.unlink(), path.symlink_to("gone"))),
    "has no TextGrid": ("cards-2.flac", lambda path: path.with_suffix(".TextGrid").unlink()),
    "not a valid TextGrid": ("cards-2.TextGrid", lambda path: os.truncate(path, 80)),
    "has no phone tier": ("cards-2.TextGrid", lambda path: rename_phone_tier(path, "notes")),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_one_bad_file_is_named_and_spares_the_others(phonotope, model, corpus, tmp_path, cause):
    name, spoil = FAULTS[cause]
    spoil(corpus / name)
    for command in (
        ["features", corpus, "--task=voicing", "--set=acoustic", "-o", tmp_path / "out.csv"],
        ["train", corpus, "--task=voicing", "--set=acoustic", "-o", tmp_path / "new"],
        ["annotate", model, corpus, "-o", tmp_path / "out"],
        ["evaluate", model, corpus, "--json"],
    ):
        outcome = phonotope(*command)
        [warning] = [line for line in outcome.err.splitlines() if line.startswith("Warning")]
        assert outcome.status == 0
        assert warning.startswith(f"Warning: {corpus / name}: ")
        assert cause in warning
    assert sorted(grid.stem[-1] for grid in (tmp_path / "out").glob("*.TextGrid")) == list("1345")
    report = json.loads(outcome.out)
    assert sum(own["classified"] > 0 for own in report["per_speaker"].values()) == 4
    assert cause in report["problems"][0]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("features empty --task=voicing -o new", "empty: holds no recordings"),
        ("features absent --task=voicing -o new", "absent: cannot be opened (no such file"),
        ("features cards --task=voicing --tier=vot -o new", "a tier 'vot'; choose one of 'words', 'phones'"),
        ("features cards --task=voicing --tier=words -o new", "no label belongs to the task 'voicing'"),
        ("features cards --task=tone -o new", "'tone' is neither a task file nor one of"),
        ("features cards --task=CREDITS.md -o new", "CREDITS.md: not a task"),
        ("features cards --task=voicing --set=best -o new", "no feature set 'best'"),
        ("features cards --task=voicing --param=topology.points=x -o new", "NAME=VALUE"),
        ("features cards --task=voicing --jobs=0 -o new", "from 1 to 256"),
        ("features cards --task=voicing --device=tpu -o new", "no device 'tpu'"),
        ("features cards --task=voicing --snr=nan -o new", "from -200 to 200"),
        ("features cards --task=voicing -o cards/cards-1.flac", "name of a recording or annotation"),
        ("train cards --task=voicing -o cards/cards-1.TextGrid", "name of a recording or annotation"),
        ("train cards --task=voicing -o empty", "empty: this is a folder"),
        ("train cards --task=voicing -o CREDITS.md/new", "is not a folder"),
        (f"train cards --task=voicing -o {'n' * 300}", "name too long"),
        (f"train cards --task={'n' * 300} -o new", "name too long"),
        ("n" * 300, "name too long"),
        ("evaluate CREDITS.md cards", "CREDITS.md: not a Phonotope model"),
        ("annotate absent cards -o new", "absent: cannot be read (no such file"),
        ("inspect CREDITS.md", "CREDITS.md: is neither an annotation nor a recording"),
        ("inspect absent.wav", "absent.wav: cannot be read"),
        ("absent.wav", "absent.wav: cannot be opened"),
        ("trian", "No such command"),
    ],
    ids=lambda text: text[:60],
)
def test_a_failure_is_one_message_and_writes_nothing(phonotope, example, monkeypatch, command, message):
    monkeypatch.chdir(example)
    (example / "empty").mkdir()
    before = {file: file.stat().st_mtime_ns for file in example.rglob("*")}
    outcome = phonotope(*command.split())
    assert outcome.status != 0
    assert outcome.out == ""
    assert message in outcome.err
    assert {file: file.stat().st_mtime_ns for file in example.rglob("*")} == before


def test_a_class_without_tokens_stops_training_and_warns_in_a_table(phonotope, corpus, tmp_path):
    for grid in corpus.glob("*.TextGrid"):
        change_phones(grid, lambda item: item._replace(label="M"))
    training, table = (
        phonotope(name, corpus, "--task=voicing", "-o", tmp_path / name) for name in ("train", "features")
    )
    assert (training.status, table.status) == (1, 0)
    for outcome in (training, table):
        assert f"{corpus}: no token belongs to the class 'voiceless'" in outcome.err
    assert not (tmp_path / "train").exists()


def test_a_corpus_with_no_readable_sound_fails_every_command(phonotope, model, corpus, tmp_path):
    for sound in corpus.glob("*.flac"):
        sound.write_bytes(b"")
    new = ["-o", tmp_path / "new"]
    for command in (
        ["features", corpus, "--task=voicing", *new],
        ["train", corpus, "--task=voicing", *new],
        ["evaluate", model, corpus],
        ["annotate", model, corpus, *new],
    ):
        outcome = phonotope(*command)
        assert (outcome.status, outcome.err.count("flac: the file is empty")) == (1, 5)
    assert not (tmp_path / "new").exists()


def test_a_textgrid_of_a_longer_sound_is_reported(phonotope, corpus, tmp_path):
    (corpus / "cards-1.TextGrid").write_bytes((corpus / "cards-5.TextGrid").read_bytes())
    outcome = phonotope("features", corpus, "--task=voicing", "-o", tmp_path / "out.csv")
    assert "cards-1.TextGrid: some intervals lie outside cards-1.flac" in outcome.err


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such names")
def test_odd_file_names_are_processed_and_cannot_steer_the_terminal(phonotope, model, corpus, tmp_path):
    for file in list(corpus.glob("cards-1.*")):
        file.rename(file.with_stem(os.fsdecode(b"caf\xe9")))
    (corpus / "\x1b[2J.wav").touch()
    outcome = phonotope("annotate", model, corpus, "-o", tmp_path / "out")
    assert "5 TextGrids" in outcome.err
    assert "\x1b" not in outcome.err
    assert (tmp_path / "out" / os.fsdecode(b"caf\xe9.TextGrid")).exists()


def test_running_out_of_memory_is_a_message(phonotope, corpus, tmp_path, monkeypatch):
    monkeypatch.setattr("workbench.workflows.classifiers.training.train", lambda *_, **__: bytearray(2**60))
    outcome = phonotope("train", corpus, "--task=voicing", "-o", tmp_path / "new")
    assert outcome.status == 1
    assert "ran out of memory" in outcome.err
