import pytest

from workbench.core.annotation import Annotation, Item, interval_tier
from workbench.core.progress import Progress
from workbench.corpus.pairing import find_corpus
from workbench.corpus.segments import read_segments
from workbench.formats.textgrid import textgrid_bytes


def segments_of(folder, name, tier_names, wanted=None):
    sound, progress = folder / name, Progress()
    sound.parent.mkdir(parents=True, exist_ok=True)
    sound.touch()
    tiers = tuple(interval_tier(each, 0, 1, [Item(0, 1, "s")]) for each in tier_names)
    sound.with_suffix(".TextGrid").write_bytes(textgrid_bytes(Annotation(0, 1, tiers)))
    segments = read_segments(find_corpus(folder, progress), wanted, progress)
    found = [(each.speaker, each.tier.name, each.speaker_is_known) for each in segments.segmentations]
    return found, [problem.cause for problem in progress.problems]


@pytest.mark.parametrize(
    ("name", "tiers", "wanted", "expected"),
    [
        ("a.wav", ["words", "MAU"], None, [("a.wav", "MAU", False)]),
        ("ann/day/a.wav", ["segment", " Phones"], None, [("ann", " Phones", True)]),
        (
            "x/a.wav",
            ["A - phones", "B - phones"],
            None,
            [("A", "A - phones", True), ("B", "B - phones", True)],
        ),
        ("a.wav", ["A - words", "A - phones"], "Words", [("A", "A - words", True)]),
        ("a.wav", ["A - phones", "B - phones"], "B - phones", [("B", "B - phones", True)]),
    ],
)
def test_tiers_and_speakers_are_found(tmp_path, name, tiers, wanted, expected):
    assert segments_of(tmp_path, name, tiers, wanted) == (expected, [])


def test_a_missing_tier_is_reported_with_those_there_are(tmp_path):
    assert segments_of(tmp_path, "a.wav", ["words"], "vot") == (
        [],
        ["has no tier 'vot'; its interval tiers are: 'words'"],
    )


@pytest.mark.parametrize("second", ["phones", "Phones "])
def test_of_two_tiers_with_one_name_the_first_is_used(tmp_path, second):
    found, [cause] = segments_of(tmp_path, "a.wav", ["phones", second])
    assert len(found) == 1
    assert "several tiers named 'phones'" in cause
