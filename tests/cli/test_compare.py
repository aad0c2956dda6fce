import json
import shutil

import pytest

from tests.annotations import write_recording
from workbench.core.annotation import Annotation, Item, Tier, interval_tier


def tier(name, labels, late_s=0):
    items = [Item(n / 10 + late_s, (n + 1) / 10 + late_s, label) for n, label in enumerate(labels.split(), 1)]
    return interval_tier(name, 0, 1, items)


def grid(path, *tiers):
    """A TextGrid without its sound."""
    written = write_recording(path.with_suffix(".wav"), Annotation(0, 1, tiers))
    path.with_suffix(".wav").unlink()
    return written


def result(phonotope, *arguments):
    outcome = phonotope("compare", *arguments, "--json")
    assert outcome.status == 0, outcome.err
    return json.loads(outcome.out)


def test_two_files_in_different_normal_forms_and_formats_agree(phonotope, tmp_path):
    mine = grid(tmp_path / "mine", tier("phones", "\u00e3 t s"))
    theirs = grid(tmp_path / "theirs", tier("MAU", "a\u0303 t s", late_s=0.01))
    assert phonotope("convert", theirs, tmp_path / "theirs.eaf").status == 0
    found = result(phonotope, mine, tmp_path / "theirs.eaf")
    assert (found["matched_items"]["kappa"], found["disagreements"]) == (1, [])
    assert (found["boundaries"]["count"], found["boundaries"]["mean_shift_ms"]) == (4, 10)
    assert len(result(phonotope, mine, theirs, "--tolerance=5")["disagreements"]) == 3


def test_folders_are_paired_by_name_and_one_bad_file_spares_the_rest(phonotope, tmp_path):
    mine, theirs = tmp_path / "mine", tmp_path / "mine" / "second opinion"
    for name in ("ann/one", "bob/one", "bob/Caf\u00e9", "bob/broken", "bob/alone"):
        grid(mine / name, tier("phones", "p a"))
    for name, labels in {"ann/one": "p a", "bob/one": "b a", "cafe\u0301": "p a"}.items():
        grid(theirs / name, tier("phones", labels))
    (theirs / "bob" / "broken.TextGrid").write_text("no TextGrid")
    found = result(phonotope, mine, theirs, "-o", tmp_path / "list.csv")
    assert found["files"] == 3
    assert [(each["file"], each["second_label"]) for each in found["disagreements"]] == [
        ("bob/one.TextGrid", "b")
    ]
    assert ["alone" in found["problems"][0], "broken" in found["problems"][1]] == [True, True]
    assert len((tmp_path / "list.csv").read_text().splitlines()) == 2
    assert "p / b (label)" in phonotope("compare", mine / "bob" / "one.TextGrid", theirs).out


def test_two_tiers_of_each_speaker_are_compared_by_a_tasks_classes(phonotope, tmp_path):
    path = grid(
        tmp_path / "talk",
        tier("Ann - phones", "S AH0 N"),
        tier("Bob - phones", "Z T sil"),
        tier("Bob - check", "voiceless voiceless"),
        tier("Ann - check", "voiceless <unsure> voiced"),
    )
    found = result(phonotope, path, "--second-tier=check", "--task=voicing")
    assert found["confusion"] == {"voiced": {"voiced": 1, "voiceless": 1}, "voiceless": {"voiceless": 2}}
    assert found["matched_items"]["kappa"] == 0.5


def test_a_corpus_agrees_with_its_copy(phonotope, example, tmp_path):
    outcome = phonotope("compare", example, shutil.copytree(example, tmp_path / "copy"), "--tier=words")
    assert "Kappa 1.000 for matched items in 17 files; 0 disagreements." in outcome.out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("a.TextGrid", "give a second file"),
        ("a.TextGrid absent", "absent: no such file"),
        ("a.TextGrid --second-tier=phones", "compared with itself"),
        ("a.TextGrid --second-tier=tones", "has intervals, but 'tones' has points"),
        (
            "a.TextGrid --second-tier=words",
            "a.TextGrid: has no tier 'words'; choose one of 'phones', 'tones'",
        ),
        ("a.TextGrid a.TextGrid --tolerance=nan", "tolerance must be"),
        ("a.TextGrid --second-tier=tones -o a.TextGrid", "name of a recording or annotation"),
    ],
)
def test_what_cannot_be_compared_is_named(phonotope, tmp_path, monkeypatch, arguments, cause):
    grid(tmp_path / "a", tier("phones", "p a"), Tier("tones", "point", 0, 1, (Item(0.2, 0.2, "H*"),)))
    monkeypatch.chdir(tmp_path)
    outcome = phonotope("compare", *arguments.split())
    assert outcome.status != 0
    assert cause in outcome.err


def test_tiers_without_a_common_label_get_their_task_suggested(phonotope, tmp_path):
    mine = grid(tmp_path / "mine", tier("phones", "Z S"), tier("predicted voicing", "voiced voiceless"))
    arguments = "compare", mine, "--tier=phones", "--second-tier=predicted voicing"
    warning = phonotope(*arguments).err
    assert "share no label" in warning
    assert "add --task voicing\n" in warning
    assert "share no label" not in phonotope(*arguments, "--task=voicing").err
