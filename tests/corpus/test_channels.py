import numpy as np
import pytest
import soundfile

from workbench.core.annotation import Annotation, Item, interval_tier
from workbench.core.progress import Progress
from workbench.corpus.pairing import find_corpus
from workbench.corpus.query import Query
from workbench.corpus.search import search
from workbench.corpus.segments import read_segments
from workbench.corpus.settings import change_settings
from workbench.formats.textgrid import textgrid_bytes
from workbench.workflows.tokens.searching import open_index


def write_dialogue(folder, al, bo):
    """Al speaks and then Bo, each with a level on the two channels."""
    noise = np.random.default_rng(0).normal(0, 0.1, (8000, 1))
    soundfile.write(folder / "talk.wav", np.vstack([noise * al, noise * bo]), 16000)
    tiers = (
        interval_tier("Al - phones", 0, 1, [Item(0, 0.5, "s")]),
        interval_tier("Bo - phones", 0, 1, [Item(0.5, 1, "f")]),
    )
    (folder / "talk.TextGrid").write_bytes(textgrid_bytes(Annotation(0, 1, tiers)))


def channels(folder):
    for_jobs = {
        each.speaker: each.channel
        for each in read_segments(find_corpus(folder, Progress()), None, Progress()).segmentations
    }
    assert {
        token.speaker: token.channel for token in search(open_index(folder, Progress()), Query()).tokens()
    } == for_jobs
    return for_jobs["Al"], for_jobs["Bo"]


@pytest.mark.parametrize(
    ("al", "bo", "expected"),
    [
        ([0, 1], [1, 0], (1, 0)),
        ([1, 0.2], [0.3, 1], (0, 1)),
        ([2, 0.02], [0.4, 0.2], (0, 1)),  # Bo's microphone is turned far down.
        ([1, 0.8], [0.8, 1], (None, None)),
        ([1, 0], [1, 0], (None, None)),
        ([1], [1], (None, None)),
    ],
)
def test_each_speaker_gets_their_own_channel_only_if_that_is_clear(tmp_path, al, bo, expected):
    write_dialogue(tmp_path, al, bo)
    assert channels(tmp_path) == expected


def test_channels_can_be_corrected(tmp_path):
    write_dialogue(tmp_path, [0, 1], [1, 0])
    change_settings(tmp_path, {"speakers": {"Al": {"channel": 1}, "Bo": {"channel": 0}}})
    assert channels(tmp_path) == (0, None)
