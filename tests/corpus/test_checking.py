from dataclasses import replace

import numpy as np
import pytest
import soundfile

from tests.annotations import SAMPLE, write_recording
from workbench.core.annotation import Item
from workbench.core.progress import Progress
from workbench.corpus import checking
from workbench.workflows.tokens.searching import check_corpus

WORDS, PHONES, TONES = SAMPLE.tiers


def test_the_example_is_sound(example):
    assert [each for each in check_corpus(example, Progress()) if each.kind != "Clipping"] == []


def test_each_kind_of_fault_is_found_at_its_place(tmp_path):
    def write(name, *tiers, end=1):
        return write_recording(
            tmp_path / f"{name}.wav", replace(SAMPLE, end=end, tiers=tiers or SAMPLE.tiers)
        )

    write("fine")
    write("alone").unlink()
    write("orphan").with_suffix(".wav").unlink()
    write("broken").write_text("notes")
    write("long", end=1.5)
    write("bare", WORDS)
    write(
        "typo",
        WORDS,
        replace(PHONES, items=(Item(0, 0.5, "s"), Item(0.5, 0.7, "oops!"), Item(0.7, 1, "oops!"))),
        TONES,
    )
    write("tangle", replace(WORDS, items=(Item(0, 0.6, "a"), Item(0.5, 1, "b"))), PHONES, TONES)
    findings = {(each.kind, each.path.stem): each for each in check_corpus(tmp_path, Progress())}
    assert {key: (each.tier, each.span) for key, each in findings.items()} == {
        ("Unpaired file", "alone"): (None, None),
        ("Unpaired file", "orphan"): (None, None),
        ("Damaged file", "broken"): (None, None),
        ("Length mismatch", "long"): (None, (1, 1.5)),
        ("Missing tier", "bare"): (None, None),
        ("Unknown label", "typo"): ("phones", (0.5, 0.7)),
        ("Overlap", "tangle"): ("words", (0.5, 1)),
    }
    assert findings["Missing tier", "bare"].text == "lacks a phone tier and the tier 'tones'"
    assert "'oops!' is no phone of IPA (2 in the corpus)" in findings["Unknown label", "typo"].text


@pytest.mark.parametrize("start", [0, 997, 999, 1000, 15_000])
def test_clipping_is_counted_once_wherever_a_block_ends(tmp_path, monkeypatch, start):
    monkeypatch.setattr(checking, "_VALUES_PER_READ", 2000)
    samples = np.zeros((16000, 2))
    samples[start : start + 5, 1], samples[5000:5002, 0], samples[-3:, 0] = -1, 1, 1
    soundfile.write(write_recording(tmp_path / "loud.wav").with_suffix(".wav"), samples, 16000)
    [finding] = check_corpus(tmp_path, Progress())
    assert (finding.text, finding.span[0]) == ("is clipped in 2 places", start / 16000)


def test_a_replaced_recording_is_listened_to_again(tmp_path):
    sound, heard = write_recording(tmp_path / "loud.wav").with_suffix(".wav"), checking.Heard()
    soundfile.write(sound, np.ones(16000), 16000)
    assert [each.kind for each in check_corpus(tmp_path, Progress(), heard)] == ["Clipping"]
    soundfile.write(sound, np.zeros(16000), 16000, "PCM_24")
    assert check_corpus(tmp_path, Progress(), heard) == []
