import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.annotations import write_recording
from workbench.core.annotation import Annotation, Item, Tier
from workbench.core.charts import Groups
from workbench.core.errors import PhonotopeError
from workbench.core.progress import Progress
from workbench.corpus.query import Query
from workbench.corpus.settings import write_speaker_settings
from workbench.workflows.atlas import survey as surveying
from workbench.workflows.atlas.loops import LoopsPage
from workbench.workflows.atlas.page import Side
from workbench.workflows.atlas.profiles import ProfilesPage
from workbench.workflows.atlas.projection import ProjectionPage, fit_projection
from workbench.workflows.atlas.survey import Source, open_survey, shared_groups
from workbench.workflows.atlas.transitions import TransitionsPage, find_pairs
from workbench.workflows.atlas.vowel_shapes import recoloured, without_strays
from workbench.workflows.atlas.vowels import VowelsPage, normalised


def surveyed(corpus, only="", **query):
    return open_survey(Source(corpus.name, corpus, Query(**query)), Progress(), only)


def said(folder, labels, tier="phones"):
    """A corpus of one recording. A slash is a gap in the tier."""
    items = [Item(n / 20, (n + 1) / 20, label) for n, label in enumerate(labels.split()) if label != "/"]
    write_recording(folder / "ann" / "a.wav", Annotation(0, 1, (Tier(tier, "interval", 0, 1, tuple(items)),)))
    return folder


def drawn(page, surveys, compute=None):
    sides = [
        Side(each, page.measurement and page.measurement.take(each, compute, Progress())) for each in surveys
    ]
    return page.draw(sides, Progress())


def labels_at(plate, mark, item):
    return [token.label for token in plate.survey.tokens(plate.rows_of(mark, np.array([item])))]


def symbols(groups):
    return [groups.names[code] for code in groups.codes]


def test_arpabet_and_ipa_corpora_get_the_same_names_and_colours(tmp_path):
    corpora = said(tmp_path / "a", "SH IY1 sil AH0 G CH"), said(tmp_path / "b", "ʃ ˈi ə g t͡ʃ ŋ")
    english, other = shared_groups(list(map(surveyed, corpora)), "phone")
    assert symbols(english) == ["ʃ", "i", "ə", "ɡ", "tʃ"]
    assert other.codes[:5].tolist() == english.codes.tolist()
    assert symbols(*shared_groups([surveyed(corpora[1])], "class"))[3:] == ["stop", "affricate", "nasal"]
    assert [len(surveyed(corpus, "ʃ ə")) for corpus in corpora] == [2, 2]


def test_diacritics_count_unless_they_are_ignored(tmp_path):
    source = Source("", said(tmp_path, "a aː ã tʰ"))
    strict, plain = (
        symbols(*shared_groups([open_survey(source, Progress(), "", each)], "phone"))
        for each in (False, True)
    )
    assert (strict, plain) == (["a", "aː", "ã", "tʰ"], ["a", "a", "a", "t"])


def test_words_stay_words_and_a_tier_of_any_name_may_hold_phones(tmp_path):
    words = surveyed(said(tmp_path / "a", "a sh <unk> eh", "words"), tier="words")
    phones = surveyed(said(tmp_path / "b", "ʃ a", "mine"), tier="mine")
    assert symbols(*shared_groups([words], "phone")) == ["a", "sh", "eh"]
    assert symbols(*shared_groups([phones], "class")) == ["fricative", "vowel"]


def test_a_corpus_past_the_limit_is_sampled_and_says_so(example, monkeypatch):
    monkeypatch.setattr(surveying, "MAX_TOKENS", 100)
    survey = surveyed(example)
    assert len(survey) == 100
    assert f"a random 100 of {survey.total:,}" in survey.sampling


def test_pairs_cross_neither_pauses_nor_gaps_and_arrows_lead_to_their_tokens(tmp_path):
    survey = surveyed(said(tmp_path, "s a s a sil m / a m m"))
    [pairs], _ = find_pairs([survey], "phone")
    counts = {pairs.names[a] + pairs.names[b]: pairs.counts[a, b] for a, b in np.argwhere(pairs.counts)}
    assert counts == {"sa": 2, "as": 1, "am": 1, "mm": 1}
    [plate] = drawn(TransitionsPage(), [survey])
    assert plate.chart.marks[0].labels[-1].startswith("s then a: 2 times, 100%")
    assert labels_at(plate, 0, -1) == ["s", "s"]
    assert labels_at(plate, 1, 0) == ["m"]


@pytest.mark.parametrize("page", [TransitionsPage(), TransitionsPage("table"), TransitionsPage(each="class")])
def test_a_side_without_pairs_stays_empty_beside_one_that_has_some(tmp_path, page):
    lone = surveyed(said(tmp_path / "a", "i"))
    plates = drawn(page, [lone, surveyed(said(tmp_path / "b", "s s"))])
    assert ["0 pairs" in plate.remark for plate in plates] == [True, False]
    with pytest.raises(PhonotopeError, match="followed by"):
        drawn(page, [lone])


@given(st.integers(0, 1000), st.sampled_from(["lobanov", "nearey"]), st.floats(0.7, 1.4))
def test_normalisation_removes_the_length_of_the_vocal_tract(seed, method, scale):
    hertz = np.random.default_rng(seed).uniform(250, 2500, (9, 2))
    both = np.vstack([hertz, scale * hertz, hertz[:2]])
    places = normalised(both, Groups.of("a" * 9 + "b" * 9 + "cc"), np.arange(20) % 3, method)
    assert places[:9] == pytest.approx(places[9:18])
    assert np.isnan(places[18:]).all()


def test_the_vowel_chart_has_the_corners_of_english_and_a_search_does_not_move_them(example, compute):
    def centres(survey):
        [plate] = drawn(VowelsPage(), [survey], compute)
        names = plate.chart.marks[2]
        assert set(labels_at(plate, 2, names.texts.index("i"))) <= {"IY", "IY0", "IY1", "IY2"}
        return dict(zip(names.texts, np.column_stack([names.x, names.y]), strict=True))

    everything = centres(surveyed(example))
    assert everything["i"][0] > 1 > 0 > everything["ɑ"][0]
    assert everything["i"][1] < -0.5 < 0.5 < everything["æ"][1]
    assert centres(surveyed(example, label="IY"))["i"] == pytest.approx(everything["i"])


def test_one_mistracked_token_of_a_rare_vowel_is_a_stray():
    vowels = Groups.of("a" * 50 + "b" * 6)
    places = np.random.default_rng(0).normal(0, 0.4, (56, 2)) + 3 * vowels.codes[:, None]
    places[-1, 1] += 4
    assert np.flatnonzero(np.isnan(without_strays(places, vowels)[:, 0])).tolist() == [55]


def test_vowels_that_share_a_colour_are_no_neighbours():
    places = np.column_stack([[0, 1, 2, 3, 4, 5, 6, 0.1, 5.9], np.zeros(9)])
    [groups] = recoloured([Groups.of("abcdefghi")], [places])
    assert symbols(groups) == list("abcdefghi")
    assert [groups.names[0::7], groups.names[1::7]] == [["a", "i"], ["b", "h"]]


def test_the_vowel_chart_uses_a_speakers_own_ceiling(example, compute):
    def mean_f2():
        [plate] = drawn(VowelsPage("none"), [surveyed(example, speaker="cards")], compute)
        return np.mean(plate.chart.marks[0].x)

    usual = mean_f2()
    write_speaker_settings(example, "cards", {"formant_ceiling_hz": 3000})
    assert mean_f2() < usual - 100


def test_nasals_have_longer_loops_than_s_on_axes_that_both_sides_share(example, compute):
    surveys = [surveyed(example, "[nasal]", speaker="cards"), surveyed(example, "s", speaker="cards")]
    nasals, hisses = drawn(LoopsPage(), surveys, compute)
    assert np.median(nasals.chart.marks[0].y) > 1.5 * np.median(hisses.chart.marks[0].y)
    assert (nasals.chart.x, nasals.chart.y) == (hisses.chart.x, hisses.chart.y)
    assert labels_at(hisses, 0, 0) == ["S"]

    [plate] = drawn(ProfilesPage(min_tokens=2), [surveyed(example, "n s", speaker="cards")], compute)
    assert plate.chart.x.categories == ["n", "s"]
    assert plate.chart.marks[0].values[1] == pytest.approx([1, -1])
    assert set(labels_at(plate, 0, 3)) == {"S"}


def test_an_unreadable_recording_costs_only_its_own_tokens(example, compute):
    survey = surveyed(example, speaker="cards")
    (example / "cards" / "cards-1.flac").write_bytes(b"not sound")
    [plate] = drawn(ProjectionPage(features="acoustic"), [survey], compute)
    shown = {token.recording.name for token in survey.tokens(plate.members[0])}
    assert shown == {f"cards/cards-{number}.flac" for number in range(2, 6)}
    assert "could not be measured" in plate.remark


def test_the_projections_agree_with_scikit_learn():
    from sklearn.decomposition import PCA
    from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
    from sklearn.preprocessing import scale

    random = np.random.default_rng(0)
    groups = random.integers(4, size=3000)
    features = (
        (random.normal(size=(3000, 6)) + random.normal(size=(4, 6))[groups]) * np.arange(1, 7)
    ).astype("f4")
    for labels, peer in ((None, PCA(2)), (groups, LinearDiscriminantAnalysis(n_components=2))):
        theirs = peer.fit_transform(scale(features.astype(float)), groups)
        with_constant = np.column_stack([features, np.ones(3000, "f4")])
        ours = fit_projection(with_constant, labels)(with_constant)
        assert np.abs(np.corrcoef(ours.T, theirs.T)[[0, 1], [2, 3]]).min() > 0.99
