import csv

import pytest

from tests.vowels.voices import SAID, middle_s, write_corpus
from workbench.core.changes import apply
from workbench.formats.textgrid import read_textgrid, textgrid_bytes
from workbench.workflows.vowels.finding import marking

UNNAMED = ["V"] * len(SAID)


def labels(textgrid, name="predicted vowels"):
    [tier] = (tier for tier in read_textgrid(textgrid).tiers if tier.name == name)
    return [item.label for item in tier.items if item.label]


def examples(recording, *, named):
    return [f"--example={recording}@{middle_s(n)}" + f"={SAID[n]}" * named for n in range(4)]


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "corpus"


@pytest.mark.parametrize("placeholder", ["V", "?", "x"])
def test_labelled_vowels_are_the_examples_for_those_with_a_placeholder(phonotope, folder, placeholder):
    ann, bo = write_corpus(folder, SAID[:4] + [placeholder] * 8, [placeholder] * 11 + ["s"])
    before = read_textgrid(bo)
    done = phonotope("vowels", folder, "-o", folder, *["--placeholder=x"] * (placeholder == "x"))
    assert "From 4 examples of 4 vowels, 19 of 19 other tokens" in done.err
    assert (labels(ann), labels(bo)) == (SAID[4:], SAID[:11])
    assert read_textgrid(bo).tiers[0] == before.tiers[0]
    assert phonotope("vowels", folder, "-o", folder, "--undo").status == 0
    assert read_textgrid(bo) == before


def test_typed_examples_keep_their_spelling_and_none_is_dropped_unsaid(phonotope, folder):
    names = ["iy", "eh", "ah", "oo"]
    _, bo = write_corpus(folder, [*names, "FLEECE"] + ["?"] * 7, ["?"] * 12)
    assert "unless you mark them: 'FLEECE'" in phonotope("vowels", folder, "-o", folder).err
    assert labels(bo) == names * 3


def test_examples_are_named_and_corrections_outlast_a_second_round(phonotope, folder, tmp_path):
    _, bo = write_corpus(folder, UNNAMED, UNNAMED)
    content, out, queue = bo.read_bytes(), tmp_path / "out", tmp_path / "queue.csv"
    arguments = "vowels", folder, "-o", out, *examples("ann", named=True)
    assert phonotope(*arguments).status == 0
    assert labels(copy := out / "bo/bo.TextGrid") == SAID

    phonotope("review", out, "-o", queue)
    with queue.open(encoding="utf-8-sig") as file:
        row = next(
            row for row in csv.DictReader(file) if row["file"].startswith("bo") and row["prediction"] != "u"
        )
    with queue.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, row)
        writer.writeheader()
        writer.writerow(row | {"decision": "u"})
    assert phonotope("review", out, "--decisions", queue).status == 0
    assert "From 5 examples" in phonotope(*arguments).err
    assert labels(copy, "reviewed vowels") == ["u"]
    assert "0 accepted, 1 corrected" in phonotope("review", out).err
    assert [tier.name for tier in read_textgrid(copy).tiers] == [
        "phones",
        "reviewed vowels",
        "predicted vowels",
    ]
    assert bo.read_bytes() == content


def test_marked_examples_count_as_neither_accepted_nor_corrected(phonotope, folder):
    ann, _ = write_corpus(folder, UNNAMED, UNNAMED)
    annotation = read_textgrid(ann)
    for item, vowel in zip(
        [item for item in annotation.tiers[0].items if item.label], SAID[:4], strict=False
    ):
        annotation = apply(annotation, marking(annotation, "phones", item[:2], vowel))[0]
    ann.write_bytes(textgrid_bytes(annotation))
    for context in ("corpus", "token"):
        phonotope("vowels", folder, "-o", folder, "--context", context)
        assert "0 accepted, 0 corrected, 0 skipped, 4 marked beforehand" in phonotope("review", folder).err


def test_a_wrong_label_is_disputed_and_a_vowel_without_example_is_left_out(phonotope, folder, tmp_path):
    arpabet = ["IY1", "EH1", "AA1", "UW1"] * 3
    write_corpus(folder, arpabet, ["AA0", *arpabet[1:10], "V", "OY1"])
    figure = tmp_path / "vowels.csv"
    done = phonotope("vowels", folder, "-o", folder, "--examples-of=ann", "--figure", figure)
    assert "Of the 10 that have a label, 90.0% agree" in done.err
    assert "for want of an example: 'OY'" in done.err
    assert "1 of them disputed" in phonotope("review", folder).err
    assert all(
        title in figure.read_text("utf-8-sig") for title in ("Templates", "Signature", "Learning curve")
    )


def test_an_unreadable_recording_does_not_stop_the_rest(phonotope, folder):
    ann, bo = write_corpus(folder, SAID, UNNAMED)
    bo.with_suffix(".wav").write_bytes(b"no sound")
    done = phonotope("vowels", folder, "-o", folder, *examples("ann/ann.wav", named=False))
    assert (done.status, "bo.wav" in done.err, labels(ann)) == (0, True, SAID)


@pytest.mark.parametrize(
    ("argument", "cause"),
    [
        ("--rank=4", "has no example of a vowel"),
        ("--example=ann", "RECORDING@SECONDS"),
        ("--example=cy@0.1", "no recording 'cy'"),
        ("--example=ann@0.01", "no labelled interval at 0.01 s"),
        ("--example=ann@0.1", "add =VOWEL"),
        ("--example=ann@0.1=i", "an example of 'i' only"),
        ("--examples-of=cy", "no labelled vowel of 'cy'"),
        ("--placeholder=x", "no interval has the placeholder 'x'"),
        ("--storage=tape", "storage must be one of exact"),
        ("--figure=a.doc", "must end in"),
    ],
)
def test_refusals_name_the_cause_and_write_nothing(phonotope, folder, tmp_path, argument, cause):
    write_corpus(folder, UNNAMED, UNNAMED)
    done = phonotope("vowels", folder, "-o", tmp_path / "out", argument)
    assert (done.status, cause in done.err) == (1, True)
    assert not list(tmp_path.glob("out/**/*.*"))
