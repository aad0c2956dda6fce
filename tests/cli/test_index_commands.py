import csv
import json
from dataclasses import replace

import numpy as np
import openpyxl
import pytest
import soundfile

from tests.annotations import SAMPLE, labels, write_recording
from workbench.core.annotation import Item
from workbench.core.progress import Progress
from workbench.corpus.query import Query
from workbench.corpus.search import search
from workbench.formats.textgrid import Style, read_textgrid, textgrid_bytes
from workbench.workflows.tokens.relabelling import Relabelled, relabel
from workbench.workflows.tokens.searching import open_index


@pytest.fixture
def folder(tmp_path):
    write_recording(tmp_path / "corpus" / "ann" / "sun.wav", style=Style("short", "utf_16_le", True))
    phones = replace(SAMPLE.tiers[1], items=(Item(0, 0.5, "s"), Item(0.5, 1, "=a/b")))
    write_recording(tmp_path / "corpus" / "bo" / "odd.wav", replace(SAMPLE, tiers=(SAMPLE.tiers[0], phones)))
    return tmp_path / "corpus"


def rows(text):
    return list(csv.DictReader(text.splitlines()))


def test_metadata_is_stored_searched_and_printed(phonotope, folder):
    facts = json.loads(phonotope("describe", folder, "--set", "bo:sex=m", "--alphabet", "ipa", "--json").out)
    assert (facts["phone_tiers"], facts["alphabet"], facts["speakers"][1]["metadata"]) == (
        ["phones"],
        "IPA",
        {"sex": "m"},
    )
    assert "Speaker  Recordings  Duration  Channel  sex" in phonotope("describe", folder).out
    [row] = rows(phonotope("search", folder, "s", "--speaker", "sex=m", "--save", "mine").out)
    assert list(row.values()) == [
        "bo/odd.wav",
        "bo",
        "phones",
        "0.0",
        "0.5",
        "s",
        "500.0",
        "",
        "'=a/b",
        "sun",
        "m",
    ]
    assert rows(phonotope("search", folder, "--query", "mine").out) == [row]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["describe", "--phone-tier", "nope"], "no interval tier 'nope'"),
        (["describe", "--set", "cy:sex=m"], "one of 'ann', 'bo'"),
        (["describe", "--set", "bo:channel=left"], "A channel is a number"),
        (["search", "--query", "nope"], "No query is saved as 'nope'"),
        (["search", "--min-ms", "nan"], "A duration must be"),
    ],
)
def test_bad_options_are_refused_and_store_nothing(phonotope, folder, arguments, cause):
    outcome = phonotope(arguments[0], folder, *arguments[1:])
    assert (outcome.status, list(folder.glob("*.json"))) == (1, [])
    assert cause in outcome.err


def test_hits_can_be_a_workbook_and_no_hits_get_a_hint(phonotope, folder, tmp_path):
    phonotope("search", folder, "/a/", "-o", tmp_path / "hits.xlsx")
    assert [row[5] for row in openpyxl.load_workbook(tmp_path / "hits.xlsx").active.values] == [
        "label",
        "=a/b",
    ]
    assert (
        "No label on this tier matches 'sun'. Its commonest are 's',"
        in phonotope("search", folder, "sun").err
    )


def test_relabelling_another_format_makes_a_textgrid(phonotope, tmp_path):
    textgrid = write_recording(tmp_path / "a.wav", None)
    (source := tmp_path / "a.phn").write_text("0 8000 s\n8000 16000 iy\n")
    phonotope("search", tmp_path, "s", "--relabel", "z")
    assert (labels(read_textgrid(textgrid).tiers[0]), source.read_text()) == (
        ["z", "iy"],
        "0 8000 s\n8000 16000 iy\n",
    )


def test_check_lists_findings(phonotope, folder):
    [finding] = json.loads(phonotope("check", folder, "--json").out)
    assert (finding["kind"], finding["span"]) == ("Unknown label", [0.5, 1])


def test_clips_hold_the_very_samples_and_replace_nothing(phonotope, folder, tmp_path):
    phonotope("search", folder, "--following", "[pause]", "--clips", tmp_path / "clips")
    first, second = sorted((tmp_path / "clips").rglob("*.wav"))
    assert (first.name, second.name) == ("sun_0000600ms_n.wav", "odd_0000500ms_=a-b.wav")
    np.testing.assert_array_equal(
        soundfile.read(first)[0], soundfile.read(folder / "ann" / "sun.wav")[0][9600:12800]
    )
    first.write_text("mine")
    assert "is left as it is" in phonotope("search", folder, "n", "--clips", tmp_path / "clips").err
    assert first.read_text() == "mine"


def test_relabelling_keeps_the_files_form(phonotope, folder):
    assert "Changed 2 labels in 2 files" in phonotope("search", folder, "s", "--relabel", "z").err
    annotation = read_textgrid(path := folder / "ann" / "sun.TextGrid")
    assert labels(annotation.tiers[1]) == ["", "z", "ʌ", "n", ""]
    assert path.read_bytes() == textgrid_bytes(annotation, Style("short", "utf_16_le", True))


def test_undoing_leaves_what_was_corrected_since(folder):
    progress, path = Progress(), folder / "bo" / "odd.TextGrid"
    tokens = search(open_index(folder, progress), Query("s")).tokens()
    done = relabel([(token, "z") for token in tokens], Relabelled(), progress)
    path.write_bytes(path.read_bytes().replace(b'"z"', b'"f"'))
    relabel(done.undo, Relabelled(), progress)
    assert (read_textgrid(folder / "ann" / "sun.TextGrid"), labels(read_textgrid(path).tiers[1])[0]) == (
        SAMPLE,
        "f",
    )
    assert "has changed since" in str(progress.problems[0])
