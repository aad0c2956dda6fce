import re
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.annotations import SAMPLE, write_recording
from workbench.core.annotation import Annotation, Item, Tier
from workbench.core.errors import PhonotopeError
from workbench.core.progress import Progress
from workbench.core.resources import resource
from workbench.core.tokens import Recording
from workbench.corpus.entries import Entry
from workbench.corpus.index import Index
from workbench.corpus.pairing import find_corpus
from workbench.corpus.query import Query
from workbench.corpus.search import search
from workbench.corpus.segments import read_segments
from workbench.corpus.settings import CorpusSettings, change_settings
from workbench.formats.textgrid import textgrid_bytes
from workbench.phonology.alphabets import Alphabet
from workbench.workflows.tokens.searching import open_index

EXAMPLE = find_corpus(resource("example"), Progress())


def tier(name, labels, step=1):
    items = tuple(Item(n * step / 10, (n + 1) * step / 10, label) for n, label in enumerate(labels))
    return Tier(name, "interval", 0, items[-1].end, items)


def index_of(*files, settings=None):
    vocabulary, blank = {"": 0}, Entry("", None, None, (), {}, [], [], b"")
    recordings = tuple(Recording(f"s{n}/a.wav", Path(), Path(), f"s{n}") for n in range(len(files)))
    entries = {
        each.name: blank.showing(Annotation(0, 9, tuple(tiers)), vocabulary)
        for each, tiers in zip(recordings, files, strict=True)
    }
    return Index(replace(EXAMPLE, recordings=recordings), entries, vocabulary, settings or CorpusSettings())


def found(labels, pattern, **options):
    return " ".join(
        search(index_of([tier("phones", labels.split())], **options), Query(pattern)).column("label")
    )


IPA = "p b t͡ʃ dʒ s z ʒ m ŋ l ɹ j i u ə aɪ ɡ g sil"
ARPABET = "P B CH JH S Z ZH M NG L R Y IY1 UW0 AH0 AH1 AY2 G sil"


@pytest.mark.parametrize(
    ("labels", "pattern", "expected"),
    [
        (IPA, "[voiced fricative]", "z ʒ"),
        (ARPABET, "[voiced fricatives]", "Z ZH"),
        ("s z Z S dZ @ { N", "[voiced fricative]", "z Z"),
        (IPA, "[affricate, nasal]", "t͡ʃ dʒ m ŋ"),
        (IPA, "[Velar plosive]", "ɡ g"),
        (IPA, "[high rounded vowel or diphthong]", "u aɪ"),
        (IPA, "[sonorant consonant]", "m ŋ l ɹ j"),
        (IPA, "[pause]", "sil"),
        (IPA, r"tʃ g \sw", "t͡ʃ ə ɡ g"),
        (IPA, "p,b, s", "p b s"),
        (ARPABET, "ah", "AH0 AH1"),
        (ARPABET, "AH1 S", "S AH1"),
        (ARPABET, "/[12]$/", "IY1 AH1 AY2"),
        ("s S @ { N", "S", "S"),
        ("e\u0301 é e", "é", "e\u0301 é"),
        ("a.b a*b (", "a.b (", "a.b ("),
    ],
)
def test_patterns(labels, pattern, expected):
    assert found(labels, pattern) == expected


def test_the_alphabet_can_be_corrected():
    assert found("D B", "[fricative]") == ""
    assert found("D B", "[fricative]", settings=CorpusSettings(alphabet=Alphabet.XSAMPA)) == "D B"


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        (Query("[voiced frickative]"), "'frickative' is not a phonetic class"),
        (Query("/(/"), "not a regular expression"),
        (Query("/^(a|aa)+$/"), "takes too long"),
        (Query(tier="Tones"), "No recording has a tier 'Tones'. The tiers are: 'phones'"),
        (Query(speaker="nobody"), "No speaker is 'nobody'"),
        (Query(word="sun"), "No recording has a word tier"),
    ],
)
def test_a_query_that_cannot_be_answered_says_why(query, cause):
    with pytest.raises(PhonotopeError, match=cause):
        search(index_of([tier("phones", ["a" * 60 + "b"])]), query)


PHONES = st.sampled_from(["", "a", "s", "t"])
FILES = st.lists(
    st.lists(st.tuples(st.sampled_from(["sun", "Sat", ""]), PHONES, PHONES), min_size=1, max_size=5),
    min_size=1,
    max_size=4,
)


@given(FILES, PHONES, PHONES, PHONES, st.sampled_from(["", "sat"]), st.sampled_from(["", "s0"]))
def test_hits_are_those_of_a_plain_loop(files, label, previous, following, word, speaker):
    expected, tiers = [], []
    for number, words in enumerate(files):
        phones = [phone for _, *own in words for phone in own]
        tiers.append([tier("words", [each[0] for each in words], 2), tier("phones", phones)])
        for n, row in enumerate(zip(phones, ["", *phones], [*phones[1:], ""], strict=False)):
            facts = (*row, words[n // 2][0].lower(), f"s{number}")
            if row[0] and all(
                wanted in ("", fact)
                for wanted, fact in zip((label, previous, following, word, speaker), facts, strict=True)
            ):
                expected.append((f"s{number}", n / 10, *row, words[n // 2][0]))
    hits = search(index_of(*tiers), Query(label, previous, following, word, speaker))
    names = "speaker", "start_s", "label", "previous_label", "next_label", "word"
    assert list(zip(*map(hits.column, names), strict=True)) == expected
    assert list(hits.sorted_by("word", descending=True).column("word")) == sorted(
        (each[-1] for each in expected), key=str.lower, reverse=True
    )


def test_each_speaker_of_a_dialogue_has_their_own_words_and_metadata():
    tiers = [
        tier("Al - words", ["one"], 2),
        tier("Bo - words", ["two"], 2),
        tier("Al - phones", "wn"),
        tier("Bo - phones", "tu"),
    ]
    index = index_of(tiers, settings=CorpusSettings(speakers={"Bo": {"metadata": {"Sex": "F"}}}))
    hits = search(index, Query(speaker="sex = f"))
    assert (list(hits.column("label")), list(hits.column("word"))) == (["t", "u"], ["two", "two"])


@pytest.mark.parametrize(
    ("edited", "expected"),
    [
        ([(0, 0.18, "a"), (0.18, 0.2, "t"), (0.2, 0.3, "a")], [(0.18, "t")]),
        ([(0, 0.1, "a"), (0.1, 0.12, "t"), (0.12, 0.3, "a")], [(0.1, "t")]),
        ([(0, 0.1, "a"), (0.1, 0.2, "tʰ"), (0.2, 0.3, "t")], [(0.1, "tʰ")]),
        ([(0, 0.05, "x"), (0.05, 0.11, "a"), (0.11, 0.21, "t"), (0.21, 0.3, "a")], [(0.11, "t")]),
        ([(0, 0.05, "a")], []),
    ],
)
def test_hits_follow_their_tokens_through_edits(edited, expected):
    hits = search(index_of([tier("phones", "ata")]), Query("t"))
    after = index_of([tier("new", "tt"), Tier("phones", "interval", 0, 0.3, tuple(map(Item._make, edited)))])
    assert [(token.start_s, token.label) for token in hits.carried_to(after).tokens()] == expected


def test_a_numbered_phone_tier_has_the_words_of_its_number():
    tiers = [tier(name, [name]) for name in ("words", "phones", "words 2", "phones 2", "vot 3")]
    assert [
        search(index_of(tiers), Query(tier=name)).column("word")[0]
        for name in ("phones", "phones 2", "vot 3")
    ] == ["words", "words 2", "words"]


def test_duration_limits_include_their_ends_despite_rounding():
    index = index_of([tier("phones", "aaaaaaaa")])
    assert [
        len(search(index, Query(min_ms=low, max_ms=high))) for low, high in ((100, 100), (101, 0), (0, 99))
    ] == [8, 0, 0]


def test_hits_are_the_tokens_that_jobs_get():
    segments = read_segments(EXAMPLE, None, Progress())
    expected = [
        token for each in segments.segmentations for token in each.tokens() if re.match("[MN]", token.label)
    ]
    assert (
        search(open_index(EXAMPLE.path, Progress()), Query("[nasal]")).sorted_by("word").tokens() == expected
    )


def test_only_changed_files_are_read_again(tmp_path, monkeypatch):
    first, _, third = (write_recording(tmp_path / f"{name}.wav") for name in "abc")
    assert len(search(open_index(tmp_path, Progress()), Query("s"))) == 3
    first.write_bytes(textgrid_bytes(SAMPLE).replace(b'"s"', b'"z"'))
    third.with_suffix(".wav").unlink()
    write_recording(tmp_path / "d.wav")
    read, real = [], Entry.read
    monkeypatch.setattr(
        Entry, "read", lambda recording, *rest: read.append(recording.name) or real(recording, *rest)
    )
    for _ in range(2):
        hits = search(open_index(tmp_path, Progress()), Query("s z"))
        assert list(zip(hits.column("file"), hits.column("label"), strict=True)) == [
            ("a.wav", "z"),
            ("b.wav", "s"),
            ("d.wav", "s"),
        ]
    assert read == ["a.wav", "d.wav"]


def test_corrected_roles_hold_for_searches_and_for_jobs(tmp_path):
    write_recording(
        tmp_path / "a.wav",
        replace(
            SAMPLE, tiers=(replace(SAMPLE.tiers[0], name="Wörter"), replace(SAMPLE.tiers[1], name="Laute"))
        ),
    )
    write_recording(tmp_path / "b.wav")
    change_settings(tmp_path, {"phone_tier": "laute", "word_tier": "Wo\u0308rter"})
    assert list(search(open_index(tmp_path, Progress()), Query("s", word="sun")).column("tier")) == [
        "Laute",
        "phones",
    ]
    segments = read_segments(find_corpus(tmp_path, Progress()), None, Progress())
    assert [each.tier.name for each in segments.segmentations] == ["Laute", "phones"]
