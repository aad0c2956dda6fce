import json
from dataclasses import replace

import pandas
import pytest

from tests.annotations import SAMPLE, write_recording
from workbench import __version__
from workbench.core.annotation import Item, interval_tier
from workbench.corpus.settings import write_speaker_settings
from workbench.formats.tables import workbook
from workbench.formats.textgrid import read_textgrid, textgrid_bytes

LEADING = ["file", "speaker", "tier", "start_s", "end_s", "label"]


@pytest.fixture
def small(tmp_path):
    return write_recording(tmp_path / "small" / "ann" / "sun.wav").parents[1]


def test_both_forms_hold_the_same_table_and_record_their_settings(phonotope, small, tmp_path):
    write_speaker_settings(small, "ann", {"pitch_floor_hz": 100})
    for name in ("out.csv", "out.xlsx"):
        outcome = phonotope("measure", small, "-o", tmp_path / name)
        assert (outcome.status, outcome.out) == (0, "")
    table = pandas.read_csv(tmp_path / "out.csv")
    assert list(table.columns[:7]) == [*LEADING, "duration_ms"]
    assert list(table.label) == ["s", "ʌ", "n"]
    assert list(table.f0_50_hz) == pytest.approx([200] * 3, abs=0.1)
    assert (tmp_path / "out.csv").read_text("utf-8").startswith("\ufefffile,")
    sheets = pandas.read_excel(tmp_path / "out.xlsx", sheet_name=None, engine="openpyxl")
    pandas.testing.assert_frame_equal(sheets["Tokens"], table, check_dtype=False)

    record = json.loads((tmp_path / "out.csv.settings.json").read_bytes())
    assert record["versions"]["phonotope"] == __version__
    assert record["settings"]["speakers"]["ann"]["pitch_floor_hz"] == 100
    listed = dict(sheets["Settings"].to_numpy())
    assert listed["settings.speakers.ann.pitch_floor_hz"] == "100"
    assert listed["settings.praat"] == record["settings"]["praat"]


def test_features_record_their_settings_too(phonotope, small, tmp_path):
    out = tmp_path / "out.csv"
    phonotope("features", small, "--task=voicing", "--set=acoustic", "--snr=10", "-o", out)
    record = json.loads((tmp_path / "out.csv.settings.json").read_bytes())["settings"]
    assert (record["features"]["name"], record["task"]["name"], record["snr_db"]) == (
        "acoustic",
        "voicing",
        10,
    )


def test_tokens_groups_and_points_can_be_chosen(phonotope, small, tmp_path):
    out = tmp_path / "out.csv"
    phonotope(
        "measure",
        small,
        "--task=voicing",
        "--only=intensity,vot",
        "--without=vot",
        "--points=90,10",
        "-o",
        out,
    )
    table = pandas.read_csv(out)
    assert list(table.columns[7:10]) == ["intensity_10_db", "intensity_90_db", "intensity_mean_db"]
    assert list(table.columns[10:]) == ["word", "previous_label", "next_label", "class", "note"]
    assert table.iloc[:, 10:13].fillna("").to_numpy().tolist() == [["sun", "", "ʌ"], ["sun", "ʌ", ""]]
    assert list(table["class"]) == ["voiceless", "voiced"]
    phonotope("measure", small, "--tier=words", "--only=pitch", "-o", out)
    assert pandas.read_csv(out)[["label", "duration_ms"]].to_numpy().tolist() == [["sun", 600]]


def test_a_bad_recording_keeps_its_rows_and_spares_the_rest(phonotope, small, tmp_path):
    write_recording(bad := small / "bo" / "bad.wav")
    bad.write_bytes(b"not a sound")
    outcome = phonotope("measure", small, "--only=pitch", "-o", out := tmp_path / "out.csv")
    assert outcome.status == 0
    assert "bad.wav" in outcome.err
    assert "6 tokens, of which 3 could" in outcome.err
    table = pandas.read_csv(out)
    assert list(table.f0_50_hz.isna()) == list(table.note.notna()) == [False] * 3 + [True] * 3
    for name in ("none.csv", "none.xlsx"):
        assert "no token could be measured" in phonotope("measure", bad.parent, "-o", tmp_path / name).err
    assert not list(tmp_path.glob("none*"))


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["-o", "out.xls"], ".csv or .xlsx"),
        (["-o", "small/ann/sun.TextGrid"], "choose another"),
        (["-o", "out.xlsx"], "Excel holds 2 rows and this table has 3"),
        (["-o", "out.csv", "--without=loudness"], "no group of measures 'loudness'"),
        (["-o", "out.csv", "--only=pitch", "--vot-tier=grids"], "needs the group 'vot'"),
    ],
)
def test_mistakes_are_refused_with_their_cause(phonotope, small, tmp_path, monkeypatch, arguments, complaint):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(workbook, "MAX_ROWS", 2)
    outcome = phonotope("measure", small, *arguments)
    assert outcome.status == 1
    assert complaint in outcome.err
    assert [path.name for path in tmp_path.iterdir()] == ["small"]


@pytest.mark.parametrize("in_place", [True, False])
def test_the_vot_tier_matches_the_table_and_a_corrected_one_is_kept(phonotope, corpus, tmp_path, in_place):
    out, folder = tmp_path / "out.csv", corpus if in_place else tmp_path / "grids"
    originals = {path.name: read_textgrid(path) for path in corpus.glob("*.TextGrid")}
    command = "measure", corpus, "--only=vot", "--vot-tier", folder, "-o", out
    assert phonotope(*command).status == 0
    stops = pandas.read_csv(out).dropna(subset="vot_ms")
    stop = stops[stops.vot_ms > 0].iloc[0]
    path = (folder / stop.file).with_suffix(".TextGrid")
    grid = read_textgrid(path)
    assert grid.tiers[:-1] == originals[path.name].tiers
    burst_s = stop.start_s + stop.burst_ms / 1000
    assert (pytest.approx(burst_s), pytest.approx(burst_s + stop.vot_ms / 1000), stop.label) in grid.tiers[
        -1
    ].items

    corrected = interval_tier("vot", grid.start, grid.end, [Item(0.25, 0.3, "mine")])
    path.write_bytes(textgrid_bytes(replace(grid, tiers=(*grid.tiers[:-1], corrected))))
    assert "is kept" in phonotope(*command).err
    assert read_textgrid(path).tiers[-2:] == (corrected, replace(grid.tiers[-1], name="vot 2"))


def test_pauses_alone_are_nothing_to_measure(phonotope, tmp_path):
    pauses = interval_tier("phones", 0, 1, [Item(0.2, 0.4, "sil")])
    write_recording(tmp_path / "quiet" / "a.wav", replace(SAMPLE, tiers=(pauses,)))
    assert "only pauses" in phonotope("measure", tmp_path / "quiet", "-o", tmp_path / "out.csv").err
