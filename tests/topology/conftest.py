import pytest

from tests.benchmarks.engine_speech import VOICED, VOICELESS, VOWELS, speech_tokens
from workbench.analyses.features.topcap import topcap_embedding
from workbench.core.resources import resource
from workbench.topology import Engine


@pytest.fixture
def engine():
    return Engine("cpu")


@pytest.fixture(scope="session")
def speech():
    """Ten voiced, ten voiceless and ten vowel tokens of the example corpus, with their TopCap embeddings."""
    signals = []
    for phones in (VOICED, VOICELESS, VOWELS):
        embedded = [(token, topcap_embedding(token)) for token in speech_tokens(resource("example"), phones)]
        signals += [(token, e) for token, e in embedded if 40 <= e.point_count(len(token)) <= 250][:10]
    assert len(signals) == 30
    return signals
