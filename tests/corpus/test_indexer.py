import numpy as np
import pytest
import soundfile

from workbench.core.progress import Progress
from workbench.corpus import indexer as indexing
from workbench.corpus.indexer import Indexer
from workbench.corpus.pairing import find_corpus
from workbench.store.cache import Cache


def refresh(indexer, folder):
    """How many recordings were known at each report."""
    reports = indexer.refresh(find_corpus(folder, Progress()), Cache(None), Progress())
    return [len(indexer.entries) for _ in reports]


@pytest.mark.parametrize(
    ("phones", "words", "line"),
    [("a.phn", "a.wrd", "0 80 {}\n"), ("a.phones", "a.words", "#\n0.01 121 {}\n")],
)
def test_a_change_to_the_words_beside_the_phones_is_seen(tmp_path, phones, words, line):
    soundfile.write(tmp_path / "a.wav", np.zeros(80), 8000)
    (tmp_path / phones).write_text(line.format("s"))
    indexer = Indexer(tmp_path, Cache(None))
    for word in ("see", "seen"):
        (tmp_path / words).write_text(line.format(word))
        refresh(indexer, tmp_path)
    assert list(indexer.vocabulary) == ["", "s", "see", "seen"]


def test_reports_together_cover_only_a_few_times_the_corpus(tmp_path, monkeypatch):
    monkeypatch.setattr(indexing, "_REPORT_EVERY_S", -1)
    for number in range(200):
        (tmp_path / f"{number}.wav").touch()
    sizes = refresh(Indexer(tmp_path, Cache(None)), tmp_path)
    assert sizes[-1] == 200
    assert sum(sizes) < 7 * 200
