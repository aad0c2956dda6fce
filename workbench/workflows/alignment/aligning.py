"""From recordings and transcripts to tiers of words and phones, or else of speech and silence."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from workbench.analyses.alignment.calls import find_speech
from workbench.analyses.alignment.results import NOTES_TIER, SPEECH_TIER, UNKNOWN_SOUND, Pauses, Utterance
from workbench.core.annotation import Annotation, Item
from workbench.core.errors import FileError, Problem
from workbench.core.progress import Progress
from workbench.core.tokens import Recording, Span
from workbench.core.wording import counted, listed
from workbench.corpus.channels import detect_channels
from workbench.corpus.pairing import Corpus
from workbench.corpus.settings import CorpusSettings, read_settings
from workbench.formats.annotations import read_annotation
from workbench.formats.audio import Sound
from workbench.jobs.workers import Call, Workers
from workbench.store.versions import versions_folder
from workbench.workflows.alignment.aligners import Aligned, Aligner, Assignment, answers_in_order
from workbench.workflows.alignment.transcripts import (
    TranscriptFiles,
    read_plain_transcript,
    utterances_on_tiers,
    without_transcript,
)
from workbench.workflows.alignment.untouched import OwnTiers
from workbench.workflows.tokens.searching import index_cache
from workbench.workflows.writing.tiers import (
    NewTiers,
    Put,
    TierWriter,
    is_blank,
    speaker_prefix,
    with_new_tiers,
    with_replaced_tiers,
)

_MOST_REMARKS_LISTED = 20
_MOST_GUESSES_LISTED = 200


class Written(NamedTuple):
    """What became of one recording. Without words, it was split into speech and silence."""

    recording: Recording
    textgrid: Path
    tiers: list[str]
    is_renamed: bool
    words: int = 0
    missed: int = 0
    remarks: int = 0


@dataclass
class Outcome:
    folder: Path
    recordings: int
    written: list[Written] = field(default_factory=list)
    versions_kept: int = 0

    @property
    def aligned(self) -> list[Written]:
        return [each for each in self.written if each.words]

    @property
    def summary(self) -> str:
        of_all, aligned = f"of {counted(self.recordings, 'recording')}", self.aligned
        words, missed = sum(each.words for each in aligned), sum(each.missed for each in aligned)
        to_check, split = sum(each.remarks > 0 for each in aligned), len(self.written) - len(aligned)
        renamed = sum(each.is_renamed for each in self.written)
        sentences = (
            (words, f"Aligned {counted(words, 'word')} in {len(aligned):,} {of_all}."),
            (missed, f"Not found in the sound: {counted(missed, 'word')}."),
            (to_check, f"See the tier '{NOTES_TIER}' of {counted(to_check, 'recording')}."),
            (split, f"Split {split:,} {of_all} into speech and silence."),
            (
                renamed,
                f"In {renamed:,} the earlier tiers may hold your work, so the new ones end in a number.",
            ),
            (True, f"The TextGrids are in {self.folder}" + "." * bool(self.versions_kept)),
            (self.versions_kept, f"Earlier versions are kept in {versions_folder()}"),
        )
        return " ".join(sentence for applies, sentence in sentences if applies)


def align_corpus(
    corpus: Corpus,
    folder: Path | None,
    aligner: Aligner | None,
    workers: Workers,
    progress: Progress,
    *,
    tier: str | None = None,
    pauses: Pauses | None = None,
    replacing: bool = False,
) -> Outcome:
    """Add tiers to copies of the TextGrids below `folder` or, given None, to the corpus's own.

    Transcripts come from text files, else from the annotations; or only from the tiers named `tier`.
    A recording without one is split into speech and silence, as are all if there is no aligner.
    Tiers that the same method made are replaced unless they were edited; with `replacing`, even then.
    """
    writer, outcome = TierWriter(folder), Outcome(folder or corpus.folder, len(corpus.recordings))
    assignments = list(_assignments(corpus, tier, aligner is not None, progress))

    def write(assignment: Assignment, new: NewTiers, put: Put, *counts: int) -> None:
        recording = assignment.recording
        names = writer.write(recording, assignment.annotation, new, put)
        outcome.written.append(
            Written(recording, writer.target(recording), names, names != list(new), *counts)
        )

    transcribed = [each for each in assignments if each.utterances]
    untranscribed = [each for each in assignments if not each.utterances]
    with index_cache() as cache:
        if aligner and transcribed:
            progress.expect(aligner.stages + bool(untranscribed))
            own = OwnTiers(cache, type(aligner).__name__)
            for assignment, alignments in aligner.align(transcribed, workers, progress):
                counts = [(len(each.words), each.missed, len(each.remarks)) for each in alignments]
                with progress.carrying_on():
                    new = aligned_tiers((assignment, alignments), progress)
                    put = partial(_replace_and_remember, own) if replacing else own.put
                    write(assignment, new, put, *map(sum, zip(*counts, strict=True)))
        if untranscribed:
            for assignment, new in speech_tiers(untranscribed, None, pauses or Pauses(), workers, progress):
                with progress.carrying_on():
                    write(assignment, new, OwnTiers(cache, SPEECH_TIER).put)
    if not outcome.written:
        raise FileError(corpus.path, f"no recording could be {'aligned' if aligner else 'split'}")
    outcome.versions_kept = writer.versions_kept
    return outcome


def _replace_and_remember(
    own: OwnTiers, annotation: Annotation, new: NewTiers
) -> tuple[Annotation, list[str]]:
    after, names = with_alignment_replaced(annotation, new)
    own.remember(after, names)
    return after, names


def _assignments(
    corpus: Corpus, tier: str | None, with_text: bool, progress: Progress
) -> Iterator[Assignment]:
    progress.begin("Reading transcripts", len(corpus.recordings))
    files, settings = TranscriptFiles(corpus), CorpusSettings()
    with progress.carrying_on():
        settings = read_settings(corpus.folder)
    for recording in corpus.recordings:
        progress.advance()
        with progress.carrying_on():
            assignment, utterances = _assignment(recording, progress), []
            if with_text and not tier and (file := files.of(recording.sound)):
                utterances = [Utterance(read_plain_transcript(file))]
            elif with_text and not (utterances := utterances_on_tiers(assignment.annotation, tier)):
                if tier:
                    raise FileError(
                        recording.annotation or recording.sound, f"has no text on a tier '{tier}'"
                    )
                progress.report(without_transcript(recording.sound))
            yield with_utterances(assignment, utterances, settings)


def _assignment(recording: Recording, progress: Progress) -> Assignment:
    with Sound(recording.sound) as sound:
        progress.report(*sound.problems)
        duration_s = sound.duration_s
    if recording.annotation is None:
        return Assignment(recording, duration_s, Annotation(0, duration_s, ()))
    reading = read_annotation(recording.annotation, recording.sound)
    progress.report(*reading.problems)
    return Assignment(recording, duration_s, reading.annotation)


def with_utterances(
    assignment: Assignment, utterances: list[Utterance], settings: CorpusSettings
) -> Assignment:
    """In a dialogue with a channel for each speaker, each is heard on their own."""
    turns: defaultdict[str, list[Item]] = defaultdict(list)
    for each in utterances:
        if each.speaker and each.span:
            turns[each.speaker].append(Item(*each.span, each.text))
    if turns:
        path, empty = assignment.recording.sound, Annotation(0, assignment.duration_s, ())
        by_speaker = with_new_tiers(empty, {f"{name} - turns": items for name, items in turns.items()})[0]
        detected = detect_channels(path, by_speaker)
        with Sound(path) as sound:
            channels = {name: settings.channel_of(name, sound.channels, detected) for name in turns}
        utterances = [replace(each, channel=channels.get(each.speaker or "")) for each in utterances]
    return replace(assignment, utterances=tuple(utterances))


def aligned_tiers(aligned: Aligned, progress: Progress) -> NewTiers:
    """Also reports what was guessed or could not be aligned."""
    assignment, alignments = aligned
    sound = assignment.recording.sound
    if not any(each.words for each in alignments):
        raise FileError(
            sound, "was not aligned: the transcript does not fit the sound, or the aligner's language"
        )
    tiers: defaultdict[str, list[Item]] = defaultdict(list)
    for utterance, each in zip(assignment.utterances, alignments, strict=True):
        owner = f"{utterance.speaker} - " if utterance.speaker else ""
        tiers[f"{owner}words"] += each.words
        tiers[f"{owner}phones"] += each.phones
        if each.remarks:
            tiers[owner + NOTES_TIER] += each.remarks

    remarks = sorted(remark for each in alignments for remark in each.remarks)
    causes = [f"at {start:.2f}-{end:.2f} s, {what}" for start, end, what in remarks[:_MOST_REMARKS_LISTED]]
    if unlisted := len(remarks) - len(causes):
        causes.append(f"{counted(unlisted, 'more place')} to check, on the tier '{NOTES_TIER}'")
    guesses = {word: phones for each in alignments for word, phones in each.guesses.items()}
    if guessed := [f"{word} = {phones}" for word, phones in guesses.items() if phones != UNKNOWN_SOUND]:
        causes.append(f"not in the dictionary, so guessed: {listed(guessed, _MOST_GUESSES_LISTED)}")
    if unknown := [word for word, phones in guesses.items() if phones == UNKNOWN_SOUND]:
        causes.append(
            f"not in the dictionary, so left without phones: {listed(unknown, _MOST_GUESSES_LISTED)}"
        )
    progress.report(*(Problem(sound, cause) for cause in causes))
    return dict(tiers)


def has_alignment(annotation: Annotation) -> bool:
    """Whether aligning would find its tiers' names taken."""
    return any(tier.name in ("words", "phones") and not is_blank(tier) for tier in annotation.tiers)


def with_alignment_replaced(
    annotation: Annotation, new: NewTiers, span: Span | None = None
) -> tuple[Annotation, list[str]]:
    """The notes on an alignment go with it, even if there are none on the new one."""
    notes = {speaker_prefix(name) + NOTES_TIER for name in new}
    cleared: NewTiers = {tier.name: [] for tier in annotation.tiers if tier.name in notes}
    return with_replaced_tiers(annotation, {**cleared, **new}, span), list(new)


def speech_tiers(
    assignments: list[Assignment], channel: int | None, pauses: Pauses, workers: Workers, progress: Progress
) -> Iterator[tuple[Assignment, NewTiers]]:
    """Speech is labelled, and silence is left blank."""

    def submit(each: Assignment) -> Call[list[Span]]:
        return workers.submit(find_speech, each.recording.sound, channel, pauses, timeout_s=each.timeout_s)

    progress.begin("Finding speech", len(assignments))
    for assignment, spans in answers_in_order(assignments, submit, workers, progress):
        if not spans:
            cause = "no speech was found: nothing in it stands out from the background"
            progress.report(Problem(assignment.recording.sound, cause))
        yield assignment, {SPEECH_TIER: [Item(*span, "speech") for span in spans]}
