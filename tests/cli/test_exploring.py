import csv
import re

import numpy as np
import pytest
import soundfile

from tests.acoustics.vowels import FORMANTS_HZ, RATE_HZ, vowel
from tests.annotations import write_recording
from workbench.topology import Embedding, Engine


def read_rows(path):
    with path.open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def sine(tmp_path):
    samples = np.sin(np.arange(4000) * 2 * np.pi / 160.3) / 2
    soundfile.write(path := tmp_path / "sine.wav", samples, RATE_HZ, "FLOAT")
    return path, samples


def test_the_sweep_of_a_stretch_has_the_engines_lifetimes_raw_and_over_the_root(phonotope, sine, tmp_path):
    path, samples = sine
    grid = "--dimensions", "10,40,200", "--delays", "16"
    outcome = phonotope("sweep", path, "--start=0", "--end=0.125", *grid, "-o", tmp_path / "map.csv")
    cells = [row for row in read_rows(tmp_path / "map.csv") if row["mark"] == "grid"]
    [barcode] = Engine("cpu").barcodes([(samples[:2000], Embedding(10, 16, 5))])
    assert outcome.out.startswith("Period ")
    assert float(cells[0]["lifetime"]) == pytest.approx(np.diff(barcode.h1).max(), rel=1e-5)
    assert float(cells[1]["lifetime"]) == pytest.approx(2 * float(cells[0]["lifetime"]), rel=0.05)
    assert float(cells[4]["lifetime ÷ √d"]) == pytest.approx(float(cells[3]["lifetime ÷ √d"]), rel=0.05)
    assert cells[2]["lifetime"] == ""


def test_nasals_have_longer_loops_than_s(phonotope, example):
    def lifetime(*choice):
        outcome = phonotope("sweep", example, *choice, "--dimensions=50", "--delays=4", "--tokens=20")
        assert re.search(r"\(\d+ of \d+ tokens\)", outcome.out)
        return float(outcome.out.splitlines()[2].split()[1])

    assert lifetime("--task=phone", "--class=N") > 3 * lifetime("--label=S")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--start=0"], "go together"),
        (["--start=1", "--end=nan"], "must end after"),
        (["--start=5", "--end=6"], "sine.wav: .*outside the recording"),
        (["--start=0", "--end=0.02", "--skip=100"], "sine.wav: .*too short"),
        (["--delays=1,x"], "whole numbers"),
        (["--dimensions=1"], "from 2 to 200"),
        (["--class=voiced"], "needs --task"),
        (["-o", "map.doc"], "must end in"),
    ],
)
def test_a_sweep_that_cannot_be_made_says_why(phonotope, sine, arguments, cause):
    outcome = phonotope("sweep", sine[0], *arguments)
    assert outcome.status == 1
    assert re.search(cause, outcome.err)


def test_an_unknown_class_is_answered_with_the_known_ones(phonotope, corpus):
    assert "'voiced', 'voiceless'" in phonotope("sweep", corpus, "--task=voicing", "--class=nasal").err


def test_the_table_of_variations_keeps_every_token_and_survives_a_bad_file(phonotope, tmp_path):
    folder, table = tmp_path / "corpus", tmp_path / "variations.csv"
    sound = np.random.default_rng(0).normal(0, 0.01, RATE_HZ)
    sound[6400:9600] = vowel(0.2, 150, FORMANTS_HZ[1], -3, 6, 0.5) / 10
    soundfile.write(write_recording(folder / "ann" / "sun.wav").with_suffix(".wav"), sound, RATE_HZ)
    write_recording(folder / "bob" / "sun.wav").with_suffix(".wav").write_bytes(b"not a sound")
    outcome = phonotope("variations", folder, "-o", table)
    rows = read_rows(table)
    [measured] = [row for row in rows if not row["note"]]
    changes = [float(measured[name]) for name in list(measured)[6:9]]
    assert (outcome.status, measured["start_s"]) == (0, "0.4")
    assert changes == pytest.approx([-3, 6, 0.5], abs=0.1)
    assert [row["note"] for row in rows if row["speaker"] == "ann"] == [
        "no regular cycles",
        "",
        "no regular cycles",
    ]
    assert "bob" in outcome.err


def test_generate_prints_the_reference_bar_and_never_replaces_a_sound(phonotope, tmp_path):
    path = tmp_path / "tone.wav"
    outcome = phonotope("generate", "--amplitude=50", "--sound", path)
    assert outcome.out.splitlines()[1].split() == ["1", "0.1712", "1.0405"]
    written = path.read_bytes()
    assert soundfile.info(path).duration == 1
    assert phonotope("generate", "--sound", path).status == 1
    assert path.read_bytes() == written


def test_the_atlas_writes_mapper_nodes_in_words_and_patches_with_their_tokens(phonotope, example, tmp_path):
    pages = "--page=mapper,patches", "--format=csv", "--set=topology"
    outcome = phonotope("atlas", example, "-o", tmp_path, *pages)
    nodes = [row for row in read_rows(tmp_path / "mapper.csv") if row["mark"] == "points"]
    patches = [row for row in read_rows(tmp_path / "patches.csv") if row["mark"] == "points"]
    assert outcome.status == 0
    assert any(re.search("% fricative.*weak at 60–500 Hz", row["description"]) for row in nodes)
    assert sum(float(patches[0][f"cell_{cell}"]) ** 2 for cell in range(1, 10)) == pytest.approx(1)
    assert all(row["file"] for row in patches)
