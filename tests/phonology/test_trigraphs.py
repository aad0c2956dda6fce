from collections import Counter

import pytest
from parselmouth.praat import run

from workbench.phonology.alphabets import Alphabet
from workbench.phonology.phones import detect_alphabet
from workbench.phonology.tasks import Task
from workbench.phonology.trigraphs import symbols, trigraph_of, with_symbols


def test_every_trigraph_gives_what_praat_gives():
    quoted = (f"\\{keys}".replace('"', '""') for keys in symbols())
    script = "\n".join(f'appendInfoLine: backslashTrigraphsToUnicode$ ("{each}")' for each in quoted)
    assert run(script, capture_output=True)[1].split("\n")[:-1] == list(symbols().values())


@pytest.mark.parametrize(
    ("stored", "shown"),
    [(r"\sh\ic\ng", "ʃɪŋ"), (r"a\b", r"a\b"), (r"\qq\sw", r"\qqə"), (r"\bssw", r"\sw"), ("", "")],
)
def test_labels_are_shown_with_symbols(stored, shown):
    assert with_symbols(stored) == shown


def test_a_symbol_knows_its_trigraph():
    assert (trigraph_of("ə"), trigraph_of("p")) == (r"\sw", None)


def test_trigraphs_are_read_as_phones():
    labels = [r"\sh", r"\ng", r"t\li\sh", r"z\0v", r"\sw", "s"]
    assert detect_alphabet(Counter(labels)) is Alphabet.IPA
    classes = [Task("voicing").class_of(label, Alphabet.IPA) for label in labels]
    assert classes == ["voiceless", "voiced", "voiceless", "voiceless", None, "voiceless"]
    assert Task("phone").class_of(r"\ef\:f", Alphabet.IPA) == "ɛː"
