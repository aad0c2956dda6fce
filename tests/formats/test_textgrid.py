import hashlib
import json
import random
import unicodedata
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.annotations import ANNOTATIONS, SAMPLE, read_with_praat
from workbench.core.annotation import Annotation, Item, interval_tier
from workbench.core.errors import FileError
from workbench.formats.textgrid import Style, parse_textgrid, read_textgrid, textgrid_bytes

PATH = Path("speech.TextGrid")
TEXT_FORMS = ["long", "short", "chronological"]
ENCODINGS = [("utf_8", False), ("utf_8", True), ("utf_16_le", True), ("utf_16_be", True)]
STYLES = st.just(Style("binary")) | st.builds(
    lambda form, encoding, line_end: Style(form, *encoding, line_end),
    st.sampled_from(TEXT_FORMS),
    st.sampled_from(ENCODINGS),
    st.sampled_from(["\n", "\r\n", "\r"]),
)


def with_label(label):
    return Annotation(0, 1, (interval_tier("words", 0, 1, [Item(0.25, 0.5, label)]),))


@given(ANNOTATIONS, STYLES)
def test_what_is_written_reads_back_and_is_written_again_alike(annotation, style):
    content = textgrid_bytes(annotation, style)
    read, found_style = parse_textgrid(content, PATH)
    assert read == annotation
    assert textgrid_bytes(read, found_style) == content


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(ANNOTATIONS, STYLES)
def test_praat_reads_every_form(tmp_path, annotation, style):
    (path := tmp_path / PATH).write_bytes(textgrid_bytes(annotation, style))
    assert read_with_praat(path) == annotation


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "mac_roman"])
def test_a_narrow_encoding_gives_way_to_utf8_for_ipa(encoding):
    assert textgrid_bytes(SAMPLE, Style(encoding=encoding)) == textgrid_bytes(SAMPLE)


def test_a_legacy_encoding_is_kept_while_it_holds_the_labels():
    annotation = with_label("déjà vu, schöne Grüße")
    content = textgrid_bytes(annotation, Style(encoding="cp1252"))
    assert "schöne".encode("cp1252") in content
    assert parse_textgrid(content, PATH)[0] == annotation


@given(st.text("éàüßñøæ€œÃ©a ", max_size=6), st.sampled_from(["cp1252", "mac_roman"]))
def test_a_legacy_encoding_never_changes_a_label(label, encoding):
    annotation = with_label(label)
    assert parse_textgrid(textgrid_bytes(annotation, Style(encoding=encoding)), PATH)[0] == annotation


def test_a_label_too_long_for_the_binary_form_is_saved_as_text():
    annotation = with_label("a" * 70_000)
    assert parse_textgrid(textgrid_bytes(annotation, Style("binary")), PATH) == (
        annotation,
        Style(encoding="ascii"),
    )


def test_decimal_commas_are_read():
    assert parse_textgrid(textgrid_bytes(SAMPLE).replace(b"0.", b"0,"), PATH)[0] == SAMPLE


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (
            b"xmax = 0.4 ",
            b"xmax = 0.4.1 ",
            r"in tier 'phones', found 0.4.1 where a number belongs \(line 39\)",
        ),
        (b"xmax = 0.4 ", b"xmax = 1e999 ", "in tier 'phones', found inf where a time belongs"),
        (b"size = 3 \nitem", b"size = 2 \nitem", "more tiers or intervals than"),
        (b'"TextGrid"', b'"Pitch"', "it holds a Praat 'Pitch'"),
        (b"ooTextFile", b"notes", "lacks Praat's first line"),
    ],
)
def test_damage_is_named(old, new, cause):
    with pytest.raises(FileError, match=rf"speech\.TextGrid: .*{cause}"):
        parse_textgrid(textgrid_bytes(SAMPLE).replace(old, new), PATH)


@pytest.mark.parametrize("form", [*TEXT_FORMS, "binary"])
def test_random_damage_is_read_or_refused_but_never_a_fault(form):
    generator, whole, refused = random.Random(1), textgrid_bytes(SAMPLE, Style(form)), 0
    for _ in range(300):
        at, length = generator.randrange(len(whole)), generator.randrange(20)
        try:
            parse_textgrid(
                whole[:at] + generator.randbytes(generator.randrange(3)) + whole[at + length :], PATH
            )
        except FileError:
            refused += 1
    assert refused > 100


@pytest.mark.parametrize("form", ["long", "short", "binary"])
def test_a_file_cut_short_is_refused(form):
    content = textgrid_bytes(replace(SAMPLE, tiers=SAMPLE.tiers[:2]), Style(form))
    for length in range(len(content.rstrip()) - 1):
        with pytest.raises(FileError):
            parse_textgrid(content[:length], PATH)


def summary(tier):
    text = unicodedata.normalize("NFC", "\n".join(item.label for item in tier.items))
    return tier.name, len(tier.items), hashlib.sha256(text.encode()).hexdigest()


def test_files_of_other_tools_read_as_expected_and_survive_saving(shared):
    checked = 0
    for table in (shared / "formats").rglob("expected.json"):
        for name, expected in json.loads(table.read_bytes())["files"].items():
            path = table.parent / name
            if path.suffix.lower() == ".textgrid" and "tiers" in expected:
                annotation, style = parse_textgrid(path.read_bytes(), path)
                right = [(tier["name"], tier["count"], tier["labels_sha256"]) for tier in expected["tiers"]]
                assert list(map(summary, annotation.tiers)) == right, name
                assert (annotation.start, annotation.end) == pytest.approx(
                    (expected["xmin"], expected["xmax"])
                )
                assert parse_textgrid(textgrid_bytes(annotation, style), path) == (annotation, style), name
                checked += 1
    assert checked > 70


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(FileError, match=r"speech\.TextGrid: cannot be read"):
        read_textgrid(tmp_path / PATH)
