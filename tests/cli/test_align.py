import shutil
import sys
import threading

import numpy as np
import psutil
import pytest
import soundfile

from tests.alignment import stand_in_mfa
from tests.alignment.references import labelled
from tests.workflows.stand_ins import InlineWorkers
from workbench.core.annotation import Annotation, Item, interval_tier
from workbench.core.errors import Cancelled
from workbench.core.progress import Progress
from workbench.core.resources import resource
from workbench.corpus.pairing import find_corpus
from workbench.formats.textgrid import read_textgrid, textgrid_bytes
from workbench.store.versions import earlier_versions
from workbench.workflows.alignment.aligning import align_corpus
from workbench.workflows.alignment.montreal import Montreal

WELL, WORK = "It’s easy to tell the depth of a well.", "4 hours of steady work faced us!"
WELL_SAID, WORK_SAID = "it's easy to tell the depth of a well", "four hours of steady work faced us"
WELL_SOUND = resource("example/harvard-low/harvard-low-2.flac")
WORK_SOUND = resource("example/harvard-high/harvard-high-2.flac")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "corpus" / "ann").mkdir(parents=True)
    shutil.copy(WELL_SOUND, tmp_path / "corpus" / "ann" / "well.flac")
    return tmp_path / "corpus"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def dialogue(tmp_path):
    """Two people at once, each on a channel, with a tier each."""
    samples = np.zeros((5 * 16_000, 2))
    for channel, (sound, start_s) in enumerate([(WELL_SOUND, 0), (WORK_SOUND, 2)]):
        said = soundfile.read(sound)[0]
        samples[start_s * 16_000 :][: len(said), channel] = said
    soundfile.write(sound := tmp_path / "talk.wav", samples, 16_000)
    turns = {"Ann": Item(0, 2.15, WELL), "Bo": Item(2, 5, WORK), "notes": Item(0, 1, "door slams")}
    tiers = tuple(interval_tier(name, 0, 5, [turn]) for name, turn in turns.items())
    sound.with_suffix(".TextGrid").write_bytes(textgrid_bytes(Annotation(0, 5, tiers)))
    return sound


@pytest.fixture
def mfa(tmp_path):
    if sys.platform == "win32":
        pytest.skip("the stand-in is a script")
    return stand_in_mfa.install(tmp_path)


def said(textgrid, tier="words"):
    return " ".join(item.label for item in labelled(textgrid)[tier])


@pytest.mark.parametrize(
    ("name", "encoding", "text"),
    [
        ("ann/well.lab", "utf_8", WELL),
        ("ann/WELL.TXT", "utf_8_sig", WELL.upper()),
        ("ann/well.txt", "utf_16", WELL.replace(" ", "\r\n")),
        ("ann/well.txt", "cp1252", f"“{WELL}”"),
        ("ann/well.txt", "mac_roman", f"{WELL}\r"),
        ("ann/well.txt", "utf_8", f"0 34400 {WELL}"),
        ("well.txt", "utf_8", WELL),
        ("ann/well.flac.txt", "utf_8", WELL),
    ],
)
def test_transcripts_are_read_as_users_save_them(phonotope, folder, out, name, encoding, text):
    (folder / name).write_bytes(text.encode(encoding))
    status, printed, messages = phonotope("align", folder, "-o", out)
    assert (status, printed) == (0, "")
    assert messages.startswith("Aligned 9 words in 1 of 1 recording.")
    assert list(labelled(out / "ann/well.TextGrid")) == ["words", "phones"]
    assert said(out / "ann/well.TextGrid") == WELL_SAID


def test_timed_labels_are_no_transcript_and_the_recording_is_split_instead(phonotope, folder, out):
    (folder / "ann/well.lab").write_text("0 1000000 sil\n1000000 2000000 ih\n")
    (folder / "ann/well.rtf").write_text("{\\rtf1 It's}")
    messages = phonotope("align", folder, "-o", out).err
    assert "well.flac: has no transcript" in messages
    assert "to use well.rtf, save it as plain text" in messages
    assert said(out / "ann/well.TextGrid", "speech") == "speech"


def test_bad_files_are_named_and_do_not_stop_the_others(phonotope, folder, out):
    (folder / "ann/well.lab").write_text(WELL_SAID.replace("depth", "depph"))
    for name, text in (("wrong", WORK), ("blank", " \n"), ("broken", WELL), ("rich", "{\\rtf1 It's}")):
        shutil.copy(WELL_SOUND, folder / f"{name}.flac")
        (folder / f"{name}.txt").write_text(text, "utf_8")
    (folder / "broken.flac").write_bytes(b"no sound")
    status, _, messages = phonotope("align", folder, "-o", out)
    assert status == 0
    assert "wrong.flac: was not aligned: the transcript does not fit" in messages
    assert "blank.txt: the transcript has no words" in messages
    assert "broken.flac: not a readable sound" in messages
    assert "rich.txt: this is not plain text" in messages
    assert "guessed: 'depph = D EH P F'" in messages
    assert [file.name for file in out.rglob("*.TextGrid")] == ["well.TextGrid"]
    assert phonotope("align", folder / "wrong.flac", "-o", out).status == 1


def test_unsaid_words_are_marked_on_a_tier(phonotope, folder, out):
    (folder / "ann/well.lab").write_text(f"{WELL_SAID} purple elephants juggle frequently")
    assert "Not found in the sound: 4 words" in phonotope("align", folder, "-o", out).err
    assert said(out / "ann/well.TextGrid", "alignment notes").endswith(": purple elephants juggle frequently")


def test_own_words_replace_the_dictionarys_and_a_bad_line_is_named(phonotope, folder, out, tmp_path):
    (folder / "ann/well.lab").write_text(WELL_SAID)
    (own := tmp_path / "own.dict").write_text("WELL\t0.99\tW AE1 L\n")
    assert phonotope("align", folder, "-o", out, "--dictionary", own).status == 0
    assert said(out / "ann/well.TextGrid", "phones").endswith("W AE1 L")
    own.write_text("well W EH L\ndepth d ɛ p θ\n", "utf_8")
    assert "own.dict: line 2" in phonotope("align", folder, "-o", out, "--dictionary", own).err


def test_aligned_tiers_serve_as_transcripts_and_stay_as_they_are(phonotope, corpus):
    textgrid = corpus / "cards-1.TextGrid"
    content, before = textgrid.read_bytes(), read_textgrid(textgrid)
    for _ in range(2):
        assert "the new ones end in a number" in phonotope("align", corpus, "-o", corpus).err
    after = read_textgrid(textgrid)
    assert after.tiers[:2] == before.tiers
    assert [tier.name for tier in after.tiers[2:]] == ["words 2", "phones 2"]
    assert said(textgrid, "words 2") == said(textgrid)
    assert [version.path.read_bytes() for version in earlier_versions(textgrid)] == [content]


def test_aligning_again_replaces_its_own_tiers_until_they_are_edited(phonotope, folder):
    textgrid, transcript = folder / "ann/well.TextGrid", folder / "ann/well.lab"

    def tiers_after(text):
        transcript.write_text(text)
        assert phonotope("align", folder, "-o", folder).status == 0
        return list(labelled(textgrid))

    assert tiers_after(f"{WELL_SAID} purple elephants juggle") == ["words", "phones", "alignment notes"]
    assert tiers_after(WELL_SAID.replace("a well", "the well")) == ["words", "phones"]
    assert said(textgrid).endswith("of the well")
    textgrid.write_text(textgrid.read_text("utf-8").replace('"TH"', '"F"'), "utf-8")
    for text in (WELL_SAID.replace("easy", "easier"), WELL_SAID):
        assert tiers_after(text) == ["words", "phones", "words 2", "phones 2"]
    assert ("P F" in said(textgrid, "phones"), said(textgrid, "words 2")) == (True, WELL_SAID)
    assert "'phones 2'" in phonotope("measure", folder, "--only=moments", "-o", folder / "table.csv").err


def test_an_alignment_replaces_the_earlier_one_only_when_asked(phonotope, corpus):
    textgrid = corpus / "cards-1.TextGrid"
    content, before, words = textgrid.read_bytes(), read_textgrid(textgrid), said(textgrid)
    assert "--replace" not in phonotope("align", corpus, "-o", corpus, "--replace").err
    after = read_textgrid(textgrid)
    assert [tier.name for tier in after.tiers] == ["words", "phones"]
    assert (after != before, said(textgrid)) == (True, words)
    assert [version.path.read_bytes() for version in earlier_versions(textgrid)] == [content]


def test_an_output_that_cannot_be_read_is_not_replaced(phonotope, folder, out):
    (folder / "ann/well.lab").write_text(WELL_SAID)
    (out / "ann").mkdir(parents=True)
    (out / "ann/well.TextGrid").write_text("my notes")
    assert phonotope("align", folder, "-o", out).status == 1
    assert (out / "ann/well.TextGrid").read_text() == "my notes"


def test_each_speaker_of_a_dialogue_gets_tiers_from_their_own_channel(phonotope, dialogue, out):
    assert phonotope("align", dialogue, "-o", out).status == 0
    tiers = labelled(textgrid := out / "talk.TextGrid")
    assert list(tiers) == ["Ann", "Bo", "notes", "Ann - words", "Ann - phones", "Bo - words", "Bo - phones"]
    assert (said(textgrid, "Ann - words"), said(textgrid, "Bo - words")) == (WELL_SAID, WORK_SAID)
    alone = labelled(WORK_SOUND.with_suffix(".TextGrid"))["words"]
    assert tiers["Bo - words"][3].start == pytest.approx(alone[3].start + 2, abs=0.03)
    assert "has no text on a tier 'Cy'" in phonotope("align", dialogue, "-o", out, "--tier=Cy").err


def test_mfa_gets_utterances_and_their_times_are_put_back(phonotope, dialogue, out, mfa):
    assert phonotope("align", dialogue, "-o", out, "--mfa-program", mfa).status == 0
    words = labelled(out / "talk.TextGrid")["Bo - words"]
    assert (words[0].start, words[-1].end, words[1].label) == (2, 5, "hours")


def test_what_mfa_leaves_out_or_does_not_know_is_named(phonotope, folder, out, mfa):
    (folder / "ann/well.lab").write_text("easy zzz")
    shutil.copy(WELL_SOUND, folder / "hard.flac")
    (folder / "hard.lab").write_text("unalignable")
    messages = phonotope("align", folder, "-o", out, "--mfa-program", mfa).err
    assert "left without phones: 'zzz'" in messages
    assert "hard.flac: was not aligned" in messages


def test_a_missing_or_failing_mfa_says_why(phonotope, dialogue, out, mfa):
    assert "was not found as" in phonotope("align", dialogue, "-o", out, "--mfa-program", out / "mfa").err
    failure = phonotope("align", dialogue, "-o", out, "--mfa-program", mfa, "--mfa-model=-x; $(exit)")
    assert failure.status == 1
    assert 'Could not find a model named "-x; $(exit)"' in failure.err
    assert not out.exists()


def test_cancelling_stops_mfa_and_its_workers(dialogue, out, mfa, tmp_path):
    progress, sign, over, family = Progress(), tmp_path / "worker", threading.Event(), []

    def cancel_once_started():
        while not over.wait(0.02) and not family:
            if sign.exists() and sign.read_text().endswith("\n"):
                family.extend([worker := psutil.Process(int(sign.read_text())), worker.parent()])
                progress.cancel()

    threading.Thread(target=cancel_once_started).start()
    try:
        with pytest.raises(Cancelled):
            align_corpus(
                find_corpus(dialogue, progress),
                out,
                Montreal(mfa, str(sign), "hanging"),
                InlineWorkers(),
                progress,
            )
    finally:
        over.set()
    assert all(each.status() == psutil.STATUS_ZOMBIE for each in psutil.wait_procs(family, 2)[1])
