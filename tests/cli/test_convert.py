import json

import pytest

from tests.annotations import SAMPLE, read_with_praat, write_recording
from tests.formats.samples import EAF, labelled, saved
from workbench.formats.annotations import read_annotation
from workbench.formats.textgrid import read_textgrid
from workbench.store.versions import earlier_versions
from workbench.workflows.converting import Conversion


@pytest.fixture
def eaf(tmp_path):
    return saved(tmp_path / "a.eaf", EAF)


def test_losses_are_said_before_anything_is_written(phonotope, eaf, monkeypatch, capfd):
    said, write = [], Conversion.write
    monkeypatch.setattr(Conversion, "write", lambda self: said.append(capfd.readouterr().err) or write(self))
    assert phonotope("convert", eaf, target := eaf.with_suffix(".TextGrid")).status == 0
    assert "which tiers and annotations depend on which" in said[0]
    assert read_with_praat(target) == read_annotation(eaf).annotation


def test_lossless_writes_nothing_rather_than_less(phonotope, eaf):
    outcome = phonotope("convert", eaf, target := eaf.with_suffix(".csv"), "--lossless")
    assert (outcome.status, target.exists()) == (1, False)
    assert "participants" in outcome.err


def test_eaf_to_eaf_drops_nothing(phonotope, eaf):
    outcome = phonotope("convert", eaf, target := eaf.with_stem("b"), "--lossless")
    assert (outcome.status, target.read_bytes()) == (0, eaf.read_bytes())


def test_a_textgrid_survives_a_trip_through_a_table(phonotope, tmp_path):
    source = write_recording(tmp_path / "a.wav")
    assert phonotope("convert", source, tmp_path / "b.csv", "--lossless").status == 0
    assert phonotope("convert", tmp_path / "b.csv", tmp_path / "c.TextGrid", "--lossless").status == 0
    assert read_textgrid(tmp_path / "c.TextGrid") == SAMPLE


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("a.TextGrid", "own file"),
        ("link.csv", "own file"),
        ("a.eaf", "holds more than a.TextGrid can"),
        ("a.txt", "other than labels with times"),
        ("a.wav", "must end in one of .TextGrid"),
    ],
)
def test_neither_the_source_nor_what_it_came_from_is_overwritten(phonotope, eaf, tmp_path, name, cause):
    source = write_recording(tmp_path / "a.wav")
    saved(tmp_path / "a.txt", "The sun.")
    (tmp_path / "link.csv").symlink_to(source)
    before = (tmp_path / name).read_bytes()
    outcome = phonotope("convert", source, tmp_path / name)
    assert (outcome.status, (tmp_path / name).read_bytes()) == (1, before)
    assert cause in outcome.err


def test_another_file_of_the_targets_name_is_kept(phonotope, eaf, tmp_path):
    target = saved(tmp_path / "b.csv", "my notes")
    assert "is kept as" in phonotope("convert", eaf, target).err
    assert [each.path.read_text() for each in earlier_versions(target)] == ["my notes"]


def test_inspect_reads_timit_by_the_sound_beside_it_and_names_damage(phonotope, tmp_path):
    write_recording(tmp_path / "a.wav", None, rate_hz=8000)
    facts = json.loads(phonotope("inspect", saved(tmp_path / "a.phn", "0 4000 s\n4000 ? n\n"), "--json").out)
    assert facts["tiers"] == [{"name": "phones", "kind": "interval", "items": [[0, 0.5, "s"], [0.5, 1, ""]]}]
    assert ["line 2" in cause for cause in facts["problems"]] == [True]


def test_a_cut_textgrid_is_scored_as_far_as_it_goes_and_never_rewritten(phonotope, model, tmp_path):
    textgrid = write_recording(tmp_path / "talks" / "a.wav")
    textgrid.write_bytes(cut := textgrid.read_bytes().partition(b'"n"')[0])
    report = json.loads(phonotope("evaluate", model, textgrid.parent, "--json").out)
    assert report["tokens"] == 1
    assert "the file ends too early" in report["problems"][0]
    assert phonotope("annotate", model, textgrid.parent, "-o", textgrid.parent).status == 1
    assert textgrid.read_bytes() == cut


@pytest.mark.parametrize("folder", ["", "out"])
def test_annotate_makes_a_textgrid_and_leaves_an_eaf_alone(phonotope, model, tmp_path, folder):
    write_recording((corpus := tmp_path / "talks") / "a.wav", None)
    eaf = saved(corpus / "a.eaf", EAF)
    outcome = phonotope("annotate", model, corpus, "-o", corpus / folder)
    assert "Only the original annotations hold" in outcome.err
    written = labelled(read_annotation(corpus / folder / "a.TextGrid"))
    assert len(written.pop("predicted voicing")) == 2
    assert (written, eaf.read_bytes()) == (labelled(read_annotation(eaf)), EAF.encode())
