import unicodedata
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.core.errors import PhonotopeError
from workbench.phonology.alphabets import Alphabet
from workbench.phonology.classes import class_test
from workbench.phonology.phones import detect_alphabet, is_pause, read_phone
from workbench.phonology.tasks import Task

ARPABET, IPA, XSAMPA = Alphabet


@pytest.mark.parametrize(
    ("task", "alphabet", "labels", "expected"),
    [
        ("voicing-topcap", ARPABET, "V L NG M N Y ZH ng N_B", "voiced"),
        ("voicing-topcap", ARPABET, "F TH T S K CH", "voiceless"),
        ("voicing-topcap", ARPABET, "B D G DH Z JH R W P SH HH AH0 sil", None),
        ("voicing-topcap", IPA, "v l ŋ m n j ʒ ɫ", "voiced"),
        ("voicing-topcap", IPA, "f θ t s k tʃ t͡ʃ ʧ kʰ", "voiceless"),
        ("voicing-topcap", XSAMPA, "f T t s k tS t_S", "voiceless"),
        ("voicing", ARPABET, "B D G DH Z JH R W", "voiced"),
        ("voicing", ARPABET, "P SH HH", "voiceless"),
        ("voicing", IPA, "g ɡ d͡ʒ ɓ ɦ s̬ n̩ bː ⁿd ʁ ᵐb", "voiced"),
        ("voicing", IPA, "ç c\u0327 m̥ ŋ̊ ʔ kʼ t͡sʰ ɬ s:", "voiceless"),
        ("voicing", IPA, "a nt ka the sil ? ː", None),
        ("voicing", XSAMPA, "N D Z r\\ g_< n= 4 R dZ z` J\\", "voiced"),
        ("voicing", XSAMPA, "S C ? t_h n_0 p\\ X k_x s_-", "voiceless"),
        ("vowel-consonant", ARPABET, "AA1 ah0 ER OY2", "vowel"),
        ("vowel-consonant", IPA, "ˈaː ã a\u0303 aj ɚ é ə˞ a˥˩ i̥", "vowel"),
        ("vowel-consonant", XSAMPA, '@ { "a: aI 6 2: E~ a_H a_L e_r u_"', "vowel"),
        ("vowel-consonant", IPA, "j w nt", "consonant"),
        ("phone", ARPABET, "AH0 ah1 AH2_E", "AH"),
        ("phone", IPA, "ˈɡ g", "ɡ"),
    ],
)
def test_the_built_in_tasks_class_each_label(task, alphabet, labels, expected):
    classes = {label: Task(task).class_of(label, alphabet) for label in labels.split()}
    assert classes == dict.fromkeys(classes, expected)


@pytest.mark.parametrize("label", ["", " ", "sil", "SP", "spn", "<p:>", "h#", "[noise]", "{LG}", "#"])
def test_pauses_are_no_phones(label):
    assert is_pause(label)
    assert not any(read_phone(label, alphabet) for alphabet in Alphabet)


@given(st.text("aeãéçcnŋtʃ\u0303\u0325\u0327\u0361ʰː ", max_size=5))
def test_composed_and_decomposed_labels_read_alike(label):
    composed, decomposed = (unicodedata.normalize(form, label) for form in ("NFC", "NFD"))
    assert read_phone(composed, IPA) == read_phone(decomposed, IPA)


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        ("DH AH0 K AE1 T S", ARPABET),
        ("dh ah k ae t s", ARPABET),
        ("ð ə k æ t s", IPA),
        ("D @ k { t s", XSAMPA),
    ],
)
def test_the_alphabet_is_detected(labels, expected):
    assert detect_alphabet(Counter(labels.split())) is expected


def test_a_short_tier_follows_its_corpus_unless_it_clearly_differs():
    assert detect_alphabet(Counter("TD"), XSAMPA) is XSAMPA
    assert detect_alphabet(Counter("ðəæ"), ARPABET) is IPA


def test_a_users_task_matches_labels_that_look_the_same():
    task = Task("nasality", {"nasal": ["ã"], "oral": ["a"]}, "vowels")
    assert [task.class_of(label, IPA) for label in (" a\u0303", "a", "A")] == ["nasal", "oral", None]
    assert Task.from_json(task.to_json()) == task
    assert Task.from_json({"phonotope_task": 1, "name": "voicing"}) == Task("voicing")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"phonotope_task": 3}, "newer Phonotope"),
        ({"features": {"a": ["nasal"]}}, "'features' must"),
        ({"features": {"a": "nosal"}}, "not a phonetic class"),
        ({"searches": {"a": "M"}}, "'searches' must"),
        ({"features": {}, "classes": {}}, "only one of"),
        ({"within": "M"}, "'within' must"),
        ({"table": "labels.csv"}, "needs 'classes'"),
        ({"phonotope_task": "1"}, "not a task"),
        ({"name": None}, "'name' and 'tier' must be text"),
        ({"classes": ["a"]}, "'classes' must"),
        ({"classes": {"a": "x"}}, "labels of 'a' must be a list"),
        ({"classes": {"a": [1]}}, "labels of 'a' must be a list"),
        ({"classes": {"a": ["x"], "b": ["x "]}}, "in both 'a' and 'b'"),
        ({"classes": {"": ["x"], "b": ["y"]}}, "a class has no name"),
        ({"name": "other"}, "no task 'other'"),
    ],
)
def test_a_faulty_task_is_refused(change, message):
    with pytest.raises(PhonotopeError, match=message):
        Task.from_json(Task("voicing").to_json() | change)


@pytest.mark.parametrize(
    ("description", "found"),
    [
        ("aspirated stop", "pʰ bʱ"),
        ("unaspirated voiceless stop", "p kʼ tˤ kʷ tː"),
        ("plain voiceless stop", "p"),
        ("ejectives, implosives", "kʼ ɓ"),
        ("long", "tː a:"),
        ("short oral vowel", "a á a̰"),
        ("nasalized vowel", "ã"),
        ("pharyngealised, labialised, velarised, creaky", "tˤ kʷ ɫ a̰"),
    ],
)
def test_classes_follow_diacritics(description, found):
    labels, test = "p pʰ bʱ kʼ ɓ tˤ kʷ tː ɫ m a a: aˑ á ã a̰", class_test(description)
    assert " ".join(each for each in labels.split() if test(read_phone(each, Alphabet.IPA), False)) == found


def test_x_sampa_has_the_same_diacritics():
    assert class_test("aspirated palatalised stop")(read_phone("t_j_h", Alphabet.XSAMPA), False)
