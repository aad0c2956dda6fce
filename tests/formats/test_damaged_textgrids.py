import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.annotations import ANNOTATIONS, SAMPLE
from tests.formats.samples import labelled, read
from workbench.core.annotation import Annotation, Item, interval_tier
from workbench.core.errors import FileError
from workbench.formats.textgrid import Style, parse_textgrid, reading, regular, textgrid_bytes

LONG, SHORT = (textgrid_bytes(SAMPLE, Style(form)).decode() for form in ("long", "short"))


@pytest.mark.parametrize(
    ("text", "cause", "phones"),
    [
        (LONG.replace("xmax = 0.4 ", "xmax = 0.4.1 "), "tier 'phones', one interval is left out", "ʌn"),
        (LONG.replace('"ʌ"', '"ʌ'), "quotation mark is missing (line 43)", "sn"),
        (LONG.replace('"ʌ"', '"say "ʌ" now"'), "single quotation mark (line 44)", "sn"),
        (LONG.replace("size = 5", "size = 9"), "tier 'phones' promises 9 intervals (line 32); 5", "sʌn"),
        (LONG[: LONG.index('"n"')], "the file ends too early (line 47)", "sʌ"),
        (SHORT.replace('"n"', '"n'), "the rest of tier 'phones' is left out", "s"),
    ],
)
def test_damage_costs_only_what_it_touches_and_the_editor_gets_none_of_it(tmp_path, text, cause, phones):
    found = read(tmp_path / "a.TextGrid", text)
    assert cause in found.problems[0].cause
    assert "".join(label for *_, label in labelled(found)["phones"]) == phones
    assert found.annotation.tiers[0] == SAMPLE.tiers[0]
    with pytest.raises(FileError):
        parse_textgrid(text.encode(), tmp_path / "a.TextGrid")


@pytest.mark.parametrize("text", [LONG, SHORT])
def test_a_file_cut_anywhere_gives_only_true_items_and_says_so(tmp_path, text):
    for length in range(len(text.rstrip())):
        try:
            found = read(tmp_path / "a.TextGrid", text[:length])
        except FileError:
            continue
        assert found.problems
        for tier, whole in zip(found.annotation.tiers, SAMPLE.tiers, strict=False):
            assert {item for item in tier.items if item.label} <= set(whole.items)


@given(ANNOTATIONS, st.sampled_from(["long", "short"]))
def test_the_quick_reader_takes_what_we_write(annotation, form):
    assert regular.regular_textgrid(textgrid_bytes(annotation, Style(form)).decode()) == annotation


def test_the_quick_reader_may_pause_anywhere(monkeypatch):
    items = [Item(place / 10, (place + 1) / 10, 'a"" ' * (place % 3)) for place in range(10)]
    annotation = Annotation(0, 1, (interval_tier("words", 0, 1, items),))
    for window in range(120, 260):
        monkeypatch.setattr(regular, "_WINDOW", window)
        assert regular.regular_textgrid(textgrid_bytes(annotation).decode()) == annotation


@pytest.mark.parametrize("text", [LONG, SHORT])
def test_whatever_the_quick_reader_accepts_the_general_one_reads_alike(tmp_path, monkeypatch, text):
    monkeypatch.setattr(reading, "regular_textgrid", lambda _: None)
    generator, accepted = random.Random(2), 0
    for _ in range(3000):
        at = generator.randrange(len(text))
        changed = (
            text[:at]
            + generator.choice(['"', "", " ", "\n", "1", "e", "-", "!"])
            + text[at + generator.randrange(3) :]
        )
        if quick := regular.regular_textgrid(changed):
            assert quick == parse_textgrid(changed.encode(), tmp_path)[0]
            accepted += 1
    assert accepted > 100
