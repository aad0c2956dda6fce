"""`phonotope shape` and `phonotope similar`."""

import csv
import json

import pytest

M, S = ("--start", 3.36, "--end", 3.46), "3.69-3.82"


@pytest.fixture
def sound(example):
    return example / "austen" / "austen-4.flac"


def test_the_table_and_the_json_have_the_same_bars(phonotope, sound):
    table = phonotope("shape", sound, *M)
    [found] = json.loads(phonotope("shape", sound, *M, "--json").out)["shapes"]
    loops = [line.split()[1:3] for line in table.out.splitlines() if line.startswith("H1")]
    assert [list(map(float, bar)) for bar in loops] == [pytest.approx(bar, rel=1e-5) for bar in found["h1"]]
    assert found["h0"][0] == [0, None]
    assert "one clear loop" in table.err


def test_options_reach_the_shape(phonotope, sound):
    outcome = phonotope("shape", sound, *M, "--dimension=10", "--skip=20", "--h2", "--field=3", "--json")
    [found] = json.loads(outcome.out)["shapes"]
    assert (found["dimension"], found["skip"], found["field"], "h2" in found) == (10, 20, 3, True)


def test_two_nasals_are_nearer_than_a_nasal_and_s(phonotope, sound):
    found = json.loads(
        phonotope("shape", sound, *M, "--beside", f"{sound}@4.07-4.12", "--beside", S, "--json").out
    )
    for itself, nasal, fricative in (found["bottleneck"][0], found["wasserstein"][0]):
        assert itself == 0 < 2 * nasal < fricative


@pytest.mark.parametrize("plot", ["barcode", "diagram", "image", "landscape", "distances"])
def test_each_plot_is_written(phonotope, sound, tmp_path, plot):
    assert phonotope("shape", sound, *M, "--beside", S, "--plot", plot, "-o", tmp_path / "it.svg").status == 0
    assert b"<svg" in (tmp_path / "it.svg").read_bytes()


def test_the_cloud_is_written_with_its_loop_and_edges(phonotope, sound, tmp_path):
    phonotope("shape", sound, *M, "--plot=cloud", "--loop=1", "--scale=0.2", "-o", tmp_path / "it.csv")
    rows = csv.DictReader((tmp_path / "it.csv").read_text("utf-8-sig").splitlines())
    assert {row["series"] for row in rows} == {"Edges up to 0.2", "", "Loop"}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--start=2", "--end=1"), "austen-4.flac: a stretch cannot run"),
        (("--start=nan",), "a stretch cannot run"),
        (("--start=1", "--end=1.001"), "at least 10 ms"),
        (("--start=6", "--end=7"), "outside the recording"),
        ((*M, "--channel=2"), "has no channel 2"),
        ((*M, "--field=4"), "must be one of 2, 3"),
        ((*M, "--delay=999"), "Lower the dimension"),
        ((*M, "--beside=later"), "START-END"),
        ((*M, "--plot=cloud"), "needs a file"),
        ((*M, "-o", "it.jpg"), "must end in"),
        ((*M, "--plot=cloud", "--loop=999", "-o", "it.svg"), "no loop 999"),
    ],
)
def test_what_cannot_be_done_is_refused_with_its_cause(
    phonotope, sound, monkeypatch, tmp_path, arguments, cause
):
    monkeypatch.chdir(tmp_path)
    outcome = phonotope("shape", sound, *arguments)
    assert (outcome.status, outcome.out) == (1, "")
    assert cause in outcome.err


def test_similar_finds_a_copy_first_and_never_the_stretch_itself(phonotope, example, sound):
    (example / "twin").mkdir()
    for file in (sound, sound.with_suffix(".TextGrid")):
        (example / "twin" / file.name).write_bytes(file.read_bytes())
    (example / "cards" / "cards-1.flac").write_bytes(b"not a sound")
    outcome = phonotope("similar", example, sound, *M, "--count=5", "--json")
    first, *others = found = json.loads(outcome.out)
    assert (first["file"], first["start_s"], len(others)) == ("twin/austen-4.flac", 3.36, 4)
    assert first["distance"] < 1e-6 < others[0]["distance"]
    assert [each["distance"] for each in found] == sorted(each["distance"] for each in found)
    assert "cards-1.flac" in outcome.err

    strangers = json.loads(phonotope("similar", example, sound, *M, "--other-speakers", "--json").out)
    assert len(strangers) == 20
    assert "austen" not in {each["speaker"] for each in strangers}
