import csv
import json
from importlib.util import find_spec

import pytest

from tests.workflows.grids import change_phones
from workbench.core.annotation import Annotation, Item, Tier, interval_tier
from workbench.formats.textgrid import textgrid_bytes


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_features_keeps_a_row_for_every_token(phonotope, example, tmp_path):
    outcome = phonotope("features", example, "--task=voicing", "--set=topcap", "-o", tmp_path / "out.csv")
    assert (outcome.status, outcome.out) == (0, "")
    rows = rows_of(tmp_path / "out.csv")
    assert f"{len(rows)} tokens" in outcome.err
    assert ",".join(rows[0]) == "file,speaker,tier,start_s,end_s,label,birth,lifetime,class,note"
    assert list(rows[0].values())[:3] == ["austen/austen-1.flac", "austen", "phones"]
    kinds = {(bool(row["birth"]), bool(row["lifetime"]), bool(row["note"])) for row in rows}
    assert kinds == {(True, True, False), (False, False, True)}


def test_no_name_or_label_reaches_a_spreadsheet_as_a_formula(phonotope, corpus, tmp_path):
    corpus.rename(corpus.with_name("=speaker"))
    for grid in corpus.with_name("=speaker").glob("*.TextGrid"):
        change_phones(grid, lambda item: item._replace(label="+ʃ,1"))
    task = {"phonotope_task": 1, "name": "own", "tier": None, "classes": {"-class": ["+ʃ,1"]}}
    (tmp_path / "task").write_text(json.dumps(task))
    phonotope("features", corpus.parent, "--task", tmp_path / "task", "-o", tmp_path / "out.csv")
    row = rows_of(tmp_path / "out.csv")[0]
    cells = [row[column] for column in ("file", "speaker", "label", "class")]
    assert cells == ["'=speaker/cards-1.flac", "'=speaker", "'+ʃ,1", "'-class"]


def test_a_replaced_table_is_kept(phonotope, corpus, tmp_path, home):
    (tmp_path / "out.csv").write_text("my notes")
    assert "is kept as" in phonotope("features", corpus, "--task=phone", "-o", tmp_path / "out.csv").err
    assert [copy.read_text() for copy in home.rglob("*.csv")] == ["my notes"]


def test_train_prints_its_validation_and_repeats_to_the_byte(phonotope, example, tmp_path):
    command = "train", example, "--task=voicing-topcap", "-o"
    plain, as_json = phonotope(*command, tmp_path / "a"), phonotope(*command, tmp_path / "b", "--json")
    report = json.loads(as_json.out)
    assert (report["set"], report["coverage"]) == ("auto", 1)
    assert f"{report['accuracy']:.1%}" in plain.out
    assert "Saved the model" in plain.err
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()


def test_evaluate_gives_the_stable_fields(phonotope, model, example):
    outcome = phonotope("evaluate", model, example, "--json")
    report = json.loads(outcome.out)
    assert (outcome.status, outcome.err) == (0, "")
    assert (
        report["tokens"]
        == report["classified"]
        == sum(own["tokens"] for own in report["per_speaker"].values())
    )
    right = report["confusion"]["voiced"]["voiced"] + report["confusion"]["voiceless"]["voiceless"]
    assert report["accuracy"] == right / report["classified"]
    assert 0.8 < report["balanced_accuracy"] <= 1
    assert "trained on speakers named" in report["caveats"][0]
    assert json.loads(phonotope("evaluate", model, example, "--json", "--snr=-10").out)["accuracy"] < 0.8


def test_inspect_gives_the_stable_fields(phonotope, corpus, tmp_path):
    tiers = interval_tier("phones", 0, 2, [Item(1, 2, "ʃ")]), Tier("tones", "point", 0, 2, (Item(1, 1, "H"),))
    (tmp_path / "a.TextGrid").write_bytes(textgrid_bytes(Annotation(0, 2, tiers)))
    assert json.loads(phonotope("inspect", tmp_path / "a.TextGrid", "--json").out) == {
        "start": 0,
        "end": 2,
        "tiers": [
            {"name": "phones", "kind": "interval", "items": [[0, 1, ""], [1, 2, "ʃ"]]},
            {"name": "tones", "kind": "point", "items": [[1, 1, "H"]]},
        ],
        "problems": [],
    }
    assert "From 0 to 2 s, 2 tiers" in phonotope("inspect", tmp_path / "a.TextGrid").out
    sound = json.loads(phonotope("inspect", corpus / "cards-1.flac", "--json").out)
    assert (sound["sample_rate"], sound["channels"], sound["problems"]) == (16_000, 1, [])
    assert sound["frames"] == round(sound["duration_s"] * 16_000)


@pytest.mark.skipif(find_spec("cupy") is not None, reason="this is for machines without GPU support")
@pytest.mark.parametrize(
    ("name", "reason"), [("topcap", "not installed"), ("auto", "no step that runs on a GPU")]
)
def test_asking_for_the_gpu_says_why_the_cpu_is_used(phonotope, corpus, tmp_path, name, reason):
    outcome = phonotope(
        "features", corpus, "--task=voicing", "--set", name, "--device=gpu", "-o", tmp_path / "o"
    )
    assert outcome.status == 0
    assert outcome.err.startswith("Device: CPU (")
    assert reason in outcome.err


def test_a_path_alone_opens_the_window(phonotope, corpus, opened, monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    assert phonotope().status == phonotope(corpus).status == 0
    assert opened == [None, corpus]


def test_without_a_display_the_example_runs_in_the_terminal(phonotope, home, opened, monkeypatch):
    for command in ("opening", "example"):
        monkeypatch.setattr(f"workbench.cli.{command}.has_display", lambda: False)
    assert "no display" in phonotope().err
    outcome = phonotope("example")
    assert (outcome.status, opened) == (0, [])
    assert "Accuracy" in outcome.out
    assert len(list(home.glob("data/Example results/*/*.TextGrid"))) == 17


def test_selftest_reports_each_check(phonotope, home):
    outcome = phonotope("selftest")
    assert (outcome.status, outcome.err) == (0, "")
    assert outcome.out.count("ok  ") == 5
    assert not list(home.iterdir())
