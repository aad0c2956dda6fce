import pympi
import pytest
from hypothesis import HealthCheck, given, settings

from tests.annotations import ANNOTATIONS, SAMPLE, write_recording
from tests.formats.samples import EAF, labelled, read, saved
from workbench.core.annotation import Annotation, Item, interval_tier
from workbench.core.errors import FileError
from workbench.formats.annotations import annotation_export, read_annotation


def test_dependent_tiers_and_unaligned_slots_share_their_parents_time_evenly(tmp_path):
    reading = read(tmp_path / "a.eaf", EAF)
    assert labelled(reading) == {
        "words": [(0.2, 0.8, "sun & é")],
        "glosses": [(0.5, 0.8, "PL")],
        "phones": [(0.2, 0.4, "s"), (0.4, 0.6, "ʌ"), (0.6, 0.8, "n")],
        "morphs": [(0.2, 0.5, "sun"), (0.5, 0.8, "s")],
    }
    assert reading.problems == []
    for loss in ("media", "participants", "depend", "types", "2 boundaries"):
        assert loss in " ".join(reading.dropped)


def test_times_are_those_of_a_recording_that_is_linked_with_an_offset(tmp_path):
    write_recording(tmp_path / "a.wav", None)
    path = saved(tmp_path / "a.eaf", EAF.replace('a.wav"', 'a.wav" TIME_ORIGIN="100"'))
    assert labelled(read_annotation(path, tmp_path / "a.wav"))["words"] == [(0.3, 0.9, "sun & é")]
    assert "the offset of 0.1 s to a.wav" in read_annotation(path).dropped


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (EAF[: EAF.index("ʌ")], "cut short in tier 'phones' at line 17"),
        (EAF.replace('REF="a6"', 'REF="a7"'), "line 13 (tier 'glosses') is left out"),
        (EAF.replace('REF2="ts3"', 'REF2="ts77"'), "line 17 (tier 'phones') is left out"),
    ],
)
def test_damage_is_placed_and_the_rest_is_read(tmp_path, text, cause):
    reading = read(tmp_path / "a.eaf", text)
    assert cause in reading.problems[0].cause
    assert labelled(reading)["words"] == [(0.2, 0.8, "sun & é")]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("?>", '?><!DOCTYPE a [<!ENTITY b "c"><!ENTITY d "&b;&b;">]>', "document type or entities"),
        ("<TIME_ORDER>", "<a>" * 10_000, r"nested more than 20 deep \(line 4\)"),
        ("ANNOTATION_DOCUMENT", "html", "not an ELAN file"),
        ("milliseconds", "PAL-frames", "PAL-frames, not milliseconds"),
        ("UTF-8", "Klingon", "cannot be decoded"),
        ('TIER_ID="morphs"', 'TIER_ID="words"', "two tiers are named 'words'"),
    ],
)
def test_what_elan_never_writes_is_refused(tmp_path, old, new, cause):
    with pytest.raises(FileError, match=cause):
        read(tmp_path / "a.eaf", EAF.replace(old, new))


def test_public_files_have_the_labels_and_aligned_times_that_pympi_finds(shared):
    paths = list((shared / "formats").rglob("*.eaf"))
    assert paths
    for path in paths:
        theirs, ours = pympi.Eaf(path, suppress_version_warning=True), labelled(read_annotation(path))
        assert list(ours) == list(theirs.tiers)
        for name, (aligned, dependent, *_) in theirs.tiers.items():
            values = [each[2] for each in aligned.values()] + [each[1] for each in dependent.values()]
            assert sorted(filter(None, values)) == sorted(label for *_, label in ours[name])
            for first, last, label, _ in aligned.values():
                start, end = theirs.timeslots[first], theirs.timeslots[last]
                if label and None not in (start, end):
                    assert (start / 1000, end / 1000, label) in ours[name]


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(ANNOTATIONS)
def test_pympi_reads_what_we_write_and_any_change_was_named(tmp_path, annotation):
    path = tmp_path / "a.eaf"
    content, losses = annotation_export(annotation, path)
    path.write_bytes(content)
    theirs, ours = pympi.Eaf(path, suppress_version_warning=True), read_annotation(path)
    for tier, (name, items) in zip(annotation.tiers, labelled(ours).items(), strict=True):
        found = theirs.get_annotation_data_for_tier(name)
        assert [(start / 1000, end / 1000, label) for start, end, label in found if label] == items
        assert [label for *_, label in items] == [item.label for item in tier.items if item.label]
    assert losses or ours.annotation == annotation or not all(tier.items for tier in annotation.tiers)
    assert (ours.problems, ours.dropped) == ([], [])


def test_whole_milliseconds_come_back_as_they_were_and_the_sound_is_linked(tmp_path):
    odd = interval_tier("a\r\n<b>", 0, 1, [Item(0.1, 0.2, " a\r\n"), Item(0.2, 0.3, "")])
    annotation, path = Annotation(0, 1, (*SAMPLE.tiers[:2], odd)), tmp_path / "a.eaf"
    content, losses = annotation_export(annotation, path, tmp_path / "sound" / "a b.wav")
    assert (read(path, content.decode()).annotation, losses) == (annotation, [])
    assert b'RELATIVE_MEDIA_URL="./sound/a%20b.wav"' in content
