import csv
import io
import json
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import parselmouth
import pytest
from parselmouth.praat import call

from tests.workflows.stand_ins import selection_of
from workbench.core.errors import FileError
from workbench.formats.textgrid import read_textgrid
from workbench.workflows.classifiers.model_file import load_model
from workbench.workflows.review import writing
from workbench.workflows.review.held_out import HeldOut

OTHER = {"voiced": "voiceless", "voiceless": "voiced"}


@pytest.fixture
def queue(phonotope):
    def rows(folder, *options):
        outcome = phonotope("review", folder, *options)
        assert outcome.status == 0, outcome.err
        return list(csv.DictReader(io.StringIO(outcome.out)))

    return rows


@pytest.fixture
def decide(phonotope, tmp_path):
    def take(folder, rows, decisions, **dialect):
        with (table := tmp_path / "queue.csv").open("w", encoding="utf-8-sig", newline="") as file:
            writer = csv.DictWriter(file, rows[0], **dialect)
            writer.writeheader()
            writer.writerows(row | {"decision": word} for row, word in zip(rows, decisions, strict=False))
        return phonotope("review", folder, "--decisions", table)

    return take


def grids(folder):
    return {path: read_textgrid(path) for path in folder.rglob("*.TextGrid")}


def test_review_resumes_elsewhere_retrains_and_outlasts_a_new_model(
    phonotope, queue, decide, model, example, tmp_path
):
    before = grids(example)
    phonotope("annotate", model, example, "-o", example)
    rows = queue(example)
    disputes = [row["disputed"] for row in rows]
    assert disputes == sorted(disputes, reverse=True)
    # The model has heard these tokens, so where it only repeats a label, validation's doubt must show.
    doubted = [row for row in rows if row["validation_said"]]
    assert {row["prediction"] == row["validation_said"] for row in doubted} == {True}
    assert min(float(row["confidence"]) for row in doubted) >= 0.5
    assert all(row["disputed"] == str(int(row["prediction"] != row["label_class"])) for row in rows)
    wrong = OTHER[rows[1]["label_class"]]
    assert "Wrote 4 new decisions" in decide(example, rows, ["Accept", wrong, "skip", "keep"]).err

    moved = Path(shutil.copytree(example, tmp_path / "moved"))
    assert queue(moved) == [*rows[4:], rows[2] | {"status": "skipped"}]
    reviewed = {(row["file"], row["start_s"]): row["reviewed_as"] for row in queue(moved, "--show=reviewed")}
    assert reviewed[rows[1]["file"], rows[1]["start_s"]] == wrong

    counts = phonotope("review", example).err.partition(";")[2]
    better = tmp_path / "better.phonotope"
    training = phonotope("train", example, "--task=voicing", "--set=acoustic", "-o", better)
    assert "For 3 tokens the class is the one decided in review" in training.out + training.err
    phonotope("annotate", better, example, "-o", example)
    after = {(row["file"], row["start_s"]): row["reviewed_as"] for row in queue(example, "--show=reviewed")}
    assert after == reviewed
    assert phonotope("review", example).err.partition(";")[2] == counts
    scored = phonotope("evaluate", better, example).out.splitlines()[0]
    assert "trained on 300 of these very tokens" in scored
    for path, annotation in grids(example).items():
        assert annotation.tiers[:2] == before[path].tiers
        assert [tier.name for tier in annotation.tiers[2:] if tier.name != "reviewed voicing"] == [
            "predicted voicing"
        ]
        assert (
            call(parselmouth.read(str(path)), "Get tier name", len(annotation.tiers)) == "predicted voicing"
        )


def test_undo_goes_back_model_by_model(phonotope, model, corpus, tmp_path):
    phonotope("train", corpus, "--task=voicing", "--set=acoustic", "-o", other := tmp_path / "other")
    files, states = set(corpus.iterdir()), []
    for each in (model, other):
        states.append(grids(corpus))
        phonotope("annotate", each, corpus, "-o", corpus)
    for each in (other, model):
        assert "out of 5 TextGrids" in phonotope("annotate", each, corpus, "-o", corpus, "--undo").err
        assert grids(corpus) == states.pop()
    assert set(corpus.iterdir()) == files


def test_copies_are_reviewed_from_a_spreadsheet_and_bad_rows_are_named(
    phonotope, queue, decide, model, corpus, tmp_path
):
    phonotope("annotate", model, corpus, "-o", out := tmp_path / "out")
    rows = [row | {"start_s": f"{float(row['start_s']):.3f}".replace(".", ",")} for row in queue(out)]
    rows[2]["file"] = "nobody.wav"
    outcome = decide(out, rows, [OTHER[rows[0]["label_class"]], "maybe", "accept"], delimiter=";")
    assert "line 3 is left out: 'maybe' is none of 'accept'" in outcome.err
    assert "line 4 is left out: 'nobody.wav' has no prediction" in outcome.err
    assert len(queue(out, "--show=reviewed")) == 1
    assert decide(out, rows, [""]).status == 1
    training = phonotope(
        "train", corpus, "--task=voicing", "--set=acoustic", "--corrections", out, "-o", tmp_path / "m"
    )
    assert "for 1 of them that differs" in training.out + training.err
    assert "has no predictions to review" in phonotope("review", corpus).err


def test_whole_recordings_need_no_textgrid_and_no_label(phonotope, queue, decide, example, tmp_path):
    for grid in example.rglob("*.TextGrid"):
        grid.unlink()
    unlabelled, *sounds = sorted(path.relative_to(example).as_posix() for path in example.rglob("*.flac"))
    lines = [f"{name},{'ab'[number % 2]}" for number, name in enumerate(sounds)]
    (example / "labels.csv").write_text("\n".join(["file,kind", *lines]))
    training = "train", example, "--labels=labels.csv", "--column=kind", "--set=acoustic", "--json", "-o"
    phonotope(*training, model := tmp_path / "kind")
    assert phonotope("annotate", model, example, "-o", example).status == 0
    assert [[len(tier.items) for tier in each.tiers] for each in grids(example).values()] == [[1]] * 17

    rows = queue(example)
    assert sorted(row["label"] for row in rows) == [""] + ["a"] * 8 + ["b"] * 8
    decide(example, [row for row in rows if row["file"] == unlabelled], ["b"])
    assert json.loads(phonotope(*training, tmp_path / "again").out)["tokens"] == 17
    phonotope("annotate", model, example, "-o", example, "--undo")
    assert [[tier.name for tier in each.tiers] for each in grids(example).values()] == [["reviewed kind"]]


def test_a_model_of_format_1_annotates_without_confidence(phonotope, queue, corpus):
    old = Path(__file__).parents[1] / "workflows" / "format_1" / "nasals.phonotope"
    assert phonotope("annotate", old, corpus, "-o", corpus).status == 0
    rows = queue(corpus)
    assert {row["confidence"] for row in rows} == {""}
    assert {row["prediction"] for row in rows} <= set(load_model(old).classes)


def test_a_crash_between_ledger_and_textgrid_costs_nothing(phonotope, model, corpus, monkeypatch):
    def fail(textgrid, *_):
        raise FileError(textgrid, "cannot be written (no space left on device)")

    phonotope("annotate", model, corpus, "-o", corpus)
    with monkeypatch.context() as patch:
        patch.setattr(writing, "rewrite", fail)
        assert phonotope("annotate", model, corpus, "-o", corpus, "--every-interval").status == 1
    phonotope("annotate", model, corpus, "-o", corpus, "--every-interval")
    assert {len(each.tiers) for each in grids(corpus).values()} == {3}


def test_a_training_token_is_known_by_its_sound_and_boundaries(corpus, tmp_path):
    tokens = selection_of(corpus).tokens[:3]
    chances = np.array([[0.25, 0.75], [np.nan, np.nan], [0.5, 0.5]], np.float32)
    held_out = HeldOut.from_bytes(HeldOut.of(tokens, chances).content, 2)
    renamed = replace(tokens[0].recording, sound=shutil.copy(tokens[0].recording.sound, tmp_path / "x.flac"))
    asked = [tokens[0]._replace(recording=renamed, label="?"), tokens[1], tokens[0]._replace(end_s=9)]
    assert list(held_out.opinions(asked)) == [(1, 0.75, 0.25), None, None]
    with pytest.raises(ValueError, match="classes"):
        HeldOut.from_bytes(held_out.content, 1)
