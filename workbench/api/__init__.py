"""Phonotope from a notebook or a script.

>>> from workbench.api import open_corpus
>>> corpus = open_corpus("my corpus")
>>> vowels = corpus.measure(corpus.search("[vowel]", min_ms=50))
"""

from workbench.api.calling import PhonotopeWarning
from workbench.api.corpus import Corpus, open_corpus
from workbench.api.files import barcode, compare, track
from workbench.api.models import leaderboard, load_model, save_model, scores, write_report
from workbench.api.reviewing import decide, review
from workbench.core.errors import PhonotopeError

__all__ = [
    "Corpus",
    "PhonotopeError",
    "PhonotopeWarning",
    "barcode",
    "compare",
    "decide",
    "leaderboard",
    "load_model",
    "open_corpus",
    "review",
    "save_model",
    "scores",
    "track",
    "write_report",
]
