import hashlib
import json
import random
import unicodedata

import pytest
from hypothesis import HealthCheck, given, settings

from tests.annotations import ANNOTATIONS, SAMPLE, read_with_praat, write_recording
from tests.formats.samples import EAF, labelled, read, saved
from workbench.core.annotation import Annotation, Item, interval_tier
from workbench.core.errors import FileError
from workbench.formats.annotations import annotation_export, is_annotation, read_annotation
from workbench.formats.textgrid import Style, textgrid_bytes

in_one_folder = settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])

TIMIT = "0 3200 h#\n3200 6400 s\n6400 12800 ah\n"
HTK = "0 2000000 sil -3.5\n2000000 4000000 s -1.5 sun -9\n4000000 8000000 ah\n8000000 9000000 b 0 be\n"
ESPS = "signal a\nseparator ;\nnfields 2\n#\n 0.2 122 s ; sun\n 0.4 122\n 0.6 122 ah\n"
AUDACITY = "0.2\t0.8\tsun\n\\\t100\t900\n0.2\t0.4\ts\n0.4\t0.8\tʌ\n0.5\t0.5\tH*\n"
TABLE = 'tier,start_s,end_s,label\nphones,0.2,0.4,é\nphones,0.4,0.6,"a,b"\n'


def test_timit_counts_the_samples_of_its_sound_and_brings_its_words(tmp_path):
    write_recording(tmp_path / "A.wav", None, rate_hz=32000)
    saved(tmp_path / "A.WRD", "3200 12800 sun\n9600 16000 next\n")
    reading = read_annotation(saved(tmp_path / "A.PHN", TIMIT), tmp_path / "A.wav")
    assert labelled(reading) == {
        "phones": [(0, 0.1, "h#"), (0.1, 0.2, "s"), (0.2, 0.4, "ah")],
        "words": [(0.1, 0.4, "sun"), (0.3, 0.5, "next")],
    }
    assert (reading.annotation.end, reading.problems) == (1, [])


def test_timit_without_a_sound_says_what_it_assumes(tmp_path):
    reading = read(tmp_path / "a.phn", TIMIT)
    assert reading.annotation.end == 0.8
    assert "16,000 a second are assumed" in reading.problems[0].cause


def test_htk_words_last_until_the_next_and_scores_are_named_as_dropped(tmp_path):
    reading = read(tmp_path / "a.lab", HTK + "///\n0 9000000 \\303\\251\n")
    assert labelled(reading)["words"] == [(0.2, 0.8, "sun"), (0.8, 0.9, "be")]
    assert labelled(reading)["phones 2"] == [(0, 0.9, "é")]
    assert (reading.dropped, reading.problems) == (["the recogniser's scores"], [])


def test_a_lab_may_count_seconds_and_an_unlikely_unit_is_reported(tmp_path):
    assert labelled(read(tmp_path / "a.lab", "0 0.5 a b\n0.5 2 c\n")) == {
        "phones": [(0, 0.5, "a b"), (0.5, 2, "c")]
    }
    assert "another unit" in read(tmp_path / "a.lab", TIMIT).problems[0].cause


def test_esps_gives_ends_and_fields(tmp_path):
    assert labelled(read(tmp_path / "a.lab", ESPS)) == {
        "phones": [(0, 0.2, "s"), (0.4, 0.6, "ah")],
        "phones field 2": [(0, 0.2, "sun")],
    }


def test_audacity_keeps_overlapping_labels_and_points_on_tiers_of_their_own(tmp_path):
    reading = read(tmp_path / "a.txt", AUDACITY)
    assert labelled(reading) == {
        "labels": [(0.2, 0.8, "sun")],
        "labels 2": [(0.2, 0.4, "s"), (0.4, 0.8, "ʌ")],
        "labels points": [(0.5, 0.5, "H*")],
    }
    assert "frequency ranges" in reading.dropped[0]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.lab", "HE BEGAN A CONFUSED COMPLAINT"),
        ("a.lab", "1990 2000 were good years\n"),
        ("a.txt", "0 46797 She had your dark suit.\n"),
        ("a.txt", ""),
        ("a.csv", "file,emotion\na.wav,anger\n"),
        ("a.pdf", TABLE),
    ],
)
def test_transcripts_and_other_tables_are_not_annotations(tmp_path, name, text):
    assert not is_annotation(saved(tmp_path / name, text))
    with pytest.raises(FileError, match=name):
        read_annotation(tmp_path / name)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (TABLE, "utf-8-sig"),
        ('tier, start, end, label\nphones, 0.2, 0.4, é\nphones, 0.4, 0.6, "a,b"', "utf-8"),
        (
            "sep=;\r\nMy labels;;\r\n;;\r\nTier;Start (s);End (s);Text\r\n"
            "phones;0,2;0,4;é\r\nphones;0,4;0,6;a,b\r\n;;;",
            "cp1252",
        ),
        ("tmin\ttier\ttext\ttmax\r0.2\tphones\té\t0.4\r0.4\tphones\ta,b\t0.6\r", "utf-16"),
        (
            '"","tier","start_ms","end_ms","label"\n"1","phones",200,4e2,"é"\n"2","phones",400,600,"a,b"\n',
            "utf-8",
        ),
        ('"tier","start","end","label"\n"1","phones",0.2,0.4,"é"\n"2","phones",0.4,0.6,"a,b"\n', "utf-8"),
        (
            "Begin Time - hh:mm:ss.ms;End Time - hh:mm:ss.ms;phones\n"
            "00:00:00.2;00:00:00.4;é\n0:00.4;0:00.6;a,b",
            "utf-8",
        ),
    ],
)
def test_tables_read_alike_as_excel_r_praat_and_elan_save_them(tmp_path, text, encoding):
    reading = read(tmp_path / "a.csv", text, encoding)
    assert labelled(reading) == {"phones": [(0.2, 0.4, "é"), (0.4, 0.6, "a,b")]}
    assert (reading.problems, reading.dropped) == ([], [])


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.phn", TIMIT + "12800 x n\n", r"line 4 (tier 'phones') is left out"),
        ("a.lab", HTK + "9500000 9000000 n\n", "line 5 (tier 'phones') is left out: 'n' ends at 0.9 s"),
        ("a.lab", ESPS + " nan 122 n\n", "line 8 (tier 'phones') is left out: 'nan' is not a time"),
        ("a.txt", AUDACITY + "0.9\n", "line 6 is left out: a time is missing"),
        ("a.csv", TABLE + "phones,0,6,0,8,n\n", "line 4 (tier 'phones') is left out: it has 6 cells"),
    ],
)
def test_a_bad_line_is_named_and_the_rest_is_read(tmp_path, name, text, cause):
    reading = read(tmp_path / name, text)
    assert cause in reading.problems[0].cause
    assert labelled(reading) == labelled(read(tmp_path / name, text[: text.rindex("\n", 0, -1)]))


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.phn", "no times here", "no label could be read: line 1"),
        ("a.csv", TABLE + 'phones,0.6,0.8,"n\nphones,0.8,0.9,m\n', "quotation mark .* after line 3"),
        ("a.csv", "file,start,end,label\na.wav,0,1,x\nb.wav,0,1,y\n", "several recordings"),
        ("a.txt", "0\t1\tx\n" * 1001, "more than 1,000 labels overlap"),
        ("a.txt", "0\t1e9\tx\n", "beyond the limit"),
    ],
)
def test_what_cannot_be_trusted_is_refused(tmp_path, name, text, cause):
    with pytest.raises(FileError, match=f"{name}: .*{cause}"):
        read(tmp_path / name, text)


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "a.phn").open("wb") as file:
        file.truncate(50_000_001)
    with pytest.raises(FileError, match="at most 50 MB"):
        read_annotation(tmp_path / "a.phn")


@in_one_folder
@given(ANNOTATIONS)
def test_a_table_gives_back_the_annotation_unless_a_loss_was_named(tmp_path, annotation):
    content, losses = annotation_export(annotation, tmp_path / "a.csv")
    (tmp_path / "a.csv").write_bytes(content)
    back = read_annotation(tmp_path / "a.csv").annotation
    assert [tier.items for tier in back.tiers] == [tier.items for tier in annotation.tiers if tier.items]
    assert losses or back == annotation


@pytest.mark.parametrize("label", ["=1+1", "'=1+1", "''-a", "-a", "'a", "@", "NA", " a "])
def test_no_label_becomes_a_formula_or_changes_in_a_table(tmp_path, label):
    annotation = Annotation(0, 1, (interval_tier("words", 0, 1, [Item(0, 1, label)]),))
    content = annotation_export(annotation, tmp_path / "a.csv").content
    assert b",=" not in content
    assert read(tmp_path / "a.csv", content.decode()).annotation == annotation


@in_one_folder
@given(ANNOTATIONS)
def test_audacity_labels_keep_every_label_at_its_exact_time(tmp_path, annotation):
    wanted = [
        (start, end, label.replace("\n", " "))
        for tier in annotation.tiers
        for start, end, label in tier.items
        if label
    ]
    if wanted:
        back = labelled(
            read(tmp_path / "a.txt", annotation_export(annotation, tmp_path / "a.txt").content.decode())
        )
        assert sorted(item for items in back.values() for item in items) == sorted(wanted)


def test_the_files_of_other_tools_are_read_and_praat_reads_our_textgrids_of_them(shared, tmp_path):
    files = [path for path in (shared / "formats").rglob("*") if path.suffix in (".eaf", ".esps", ".lab")]
    annotations = list(filter(is_annotation, files))
    assert len(annotations) == len(files) - 3 == 10  # The others are MFA's transcripts.
    for path in annotations:
        reading = read_annotation(path)
        assert reading.problems == []
        (tmp_path / "a.TextGrid").write_bytes(textgrid_bytes(reading.annotation))
        assert read_with_praat(tmp_path / "a.TextGrid") == reading.annotation


def test_every_textgrid_is_as_expected_or_said_to_be_damaged(shared):
    for table in (shared / "formats").rglob("expected.json"):
        for name, expected in json.loads(table.read_bytes())["files"].items():
            if "praat" in expected:
                reading = read_annotation(table.parent / name)
                assert bool(reading.problems) == (expected["praat"] == "refuses"), name
                text = "\n".join(item.label for tier in reading.annotation.tiers for item in tier.items)
                digest = hashlib.sha256(unicodedata.normalize("NFC", text).encode()).hexdigest()
                assert digest == expected.get("labels_sha256", digest), name


FUZZED = {
    "a.phn": TIMIT,
    "htk.lab": HTK,
    "esps.lab": ESPS,
    "a.txt": AUDACITY,
    "a.csv": TABLE,
    "a.eaf": EAF,
    "long.TextGrid": textgrid_bytes(SAMPLE).decode(),
    "short.TextGrid": textgrid_bytes(SAMPLE, Style("short")).decode(),
}
SPLINTERS = [
    *(bytes([each]) for each in b'"\n\r\t ,;<>&-\\#\0\xff'),
    b"",
    b"1e999",
    b"9" * 400,
    b"ts1",
    b"a1",
    "²".encode(),
]


@pytest.mark.parametrize("name", FUZZED)
def test_random_damage_gives_a_sound_annotation_or_a_refusal(tmp_path, name):
    generator, path, recovered = random.Random(5), tmp_path / name, 0
    for _ in range(400):
        content = bytearray(FUZZED[name].encode())
        for _ in range(generator.randint(1, 3)):
            at = generator.randrange(len(content))
            content[at : at + generator.choice([0, 1, 1, 8])] = generator.choice(SPLINTERS)
        path.write_bytes(content)
        try:
            annotation = read_annotation(path).annotation
        except FileError:
            continue
        recovered += 1
        for target in ("b.TextGrid", "b.eaf", "b.csv", "b.txt"):
            annotation_export(annotation, tmp_path / target)
        if not name.endswith("TextGrid"):
            assert all(
                annotation.start <= item.start <= item.end <= annotation.end
                for tier in annotation.tiers
                for item in tier.items
            )
    assert recovered > 40
