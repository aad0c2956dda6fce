"""Which intervals of a corpus are vowels, which of them are examples, and which get a suggestion."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

from workbench.core.annotation import Annotation
from workbench.core.changes import Change
from workbench.core.errors import FileError, PhonotopeError
from workbench.core.progress import Progress
from workbench.core.tokens import Span, Token
from workbench.core.wording import listed
from workbench.corpus.pairing import plain_name
from workbench.corpus.segments import Segments
from workbench.corpus.settings import read_settings
from workbench.phonology.alphabets import Alphabet
from workbench.phonology.phones import detect_alphabet, is_pause, read_phone
from workbench.phonology.tasks import Task, plain_label
from workbench.workflows.review.corrections import decided_classes
from workbench.workflows.review.decisions import deciding
from workbench.workflows.review.ledger import Run
from workbench.workflows.tokens.selection import label_counts, open_segments
from workbench.workflows.writing.tiers import speaker_prefix

TASK = Task("vowels", {})
USUAL_PLACEHOLDERS = ("?", "V", "vowel")


class Example(NamedTuple):
    """One that is named, and not marked in its TextGrid."""

    recording: str
    time_s: float
    vowel: str = ""
    """By default, the interval's label."""
    tier: str | None = None
    """In a dialogue, where several speakers have an interval at that time."""

    @classmethod
    def read(cls, text: str) -> Self:
        """From RECORDING@SECONDS or RECORDING@SECONDS=VOWEL. Both names may hold @, as X-SAMPA does."""
        place, _, vowel = text.partition("=")
        recording, _, time = place.rpartition("@")
        try:
            time_s = float(time.replace(",", "."))
        except ValueError:
            time_s = math.nan
        if not recording or not math.isfinite(time_s):
            raise PhonotopeError(f"An example is RECORDING@SECONDS or RECORDING@SECONDS=VOWEL, not '{text}'.")
        return cls(recording, time_s, plain_label(vowel))


@dataclass(frozen=True)
class Question:
    """Where the vowels and their examples are. Marked and reviewed tokens are always examples."""

    tier: str | None = None
    placeholders: tuple[str, ...] = ()
    """By default, those of `USUAL_PLACEHOLDERS` that are evidently no phones."""
    examples: tuple[Example, ...] = ()
    speakers: tuple[str, ...] = ()
    """Whose labelled vowels are all examples."""


@dataclass(frozen=True)
class Found:
    segments: Segments
    tokens: list[Token]
    """Every vowel, by recording and time."""
    labelled: dict[Token, str]
    """The vowel that the label names, without its stress."""
    examples: dict[Token, str]
    wanted: set[Token]
    """Those that get a suggestion."""
    placeholders: list[str]
    unknown: list[str]
    """Labels that are no phone, where a vowel's label would have made an example."""

    @property
    def without_example(self) -> list[str]:
        """Labelled vowels that get no suggestion, as it could only be wrong."""
        left = (token for token in self.labelled if token not in self.wanted and token not in self.examples)
        return sorted({self.labelled[token] for token in left})


def marking(annotation: Annotation, tier_name: str, span: Span, vowel: str) -> list[Change]:
    """An example is a decision on the reviewed tier, made before there is any suggestion."""
    run = Run(TASK, (), (), tier_name, prefix=speaker_prefix(tier_name))
    return deciding(annotation, replace(run, tier=run.predicted_name), span, vowel)


def find_vowels(corpus: Path, question: Question, progress: Progress, copies: Path | None = None) -> Found:
    """Decisions in the TextGrids below `copies` count as well as those in the corpus's own."""
    segments, placeholders = _with_placeholders(open_segments(corpus, question.tier, progress), question)
    order = {recording: place for place, recording in enumerate(segments.corpus.recordings)}
    alphabets = {token: each.alphabet for each in segments.segmentations for token in each.tokens()}

    vowel_in = _vowel_reader(alphabets, placeholders)
    labelled = {token: name for token, each in alphabets.items() if (name := vowel_in(token.label, each))}
    blank = {token for token in alphabets if plain_label(token.label) in placeholders}
    given = decided_classes(segments, TASK, progress)
    given |= dict(_named(list(alphabets), each, placeholders, segments) for each in question.examples)
    given |= decided_classes(segments, TASK, progress, copies) if copies else {}
    marked = {token: vowel_in(name, alphabets[token]) or name for token, name in given.items()}
    marked = {token: name for token, name in marked.items() if name not in placeholders}
    # Where the others have a placeholder, labelling a vowel is the plainest way to mark it.
    labels_count = blank and not (question.examples or question.speakers)
    examples = (labelled if labels_count else _of_speakers(labelled, question.speakers, segments)) | marked

    covered = {*examples.values(), *(labelled[token] for token in examples if token in labelled)}
    wanted = {token for token, name in labelled.items() if name in covered and token not in examples}
    tokens = sorted({*labelled, *blank, *marked}, key=lambda t: (order[t.recording], t.start_s, t.tier))
    others = {(token.label, alphabets[token]) for token in alphabets.keys() - set(tokens) if labels_count}
    unknown = {plain_label(label) for label, own in others if not (is_pause(label) or read_phone(label, own))}
    wanted |= blank | set(marked)
    return Found(segments, tokens, labelled, examples, wanted, placeholders, sorted(unknown))


def _vowel_reader(
    alphabets: dict[Token, Alphabet], placeholders: list[str]
) -> Callable[[str, Alphabet], str]:
    """As `vowel_named`, but in the case that the corpus mostly uses, and empty for a placeholder."""
    usual: dict[str, str] = {}

    @cache
    def vowel_in(label: str, alphabet: Alphabet) -> str:
        if plain_label(label) in placeholders or not (name := vowel_named(label, alphabet)):
            return ""
        typed = plain_label(label).rstrip("012")
        return usual.setdefault(name, typed if typed.upper() == name else name)

    for spelling, _ in Counter((token.label, own) for token, own in alphabets.items()).most_common():
        vowel_in(*spelling)  # The commonest spelling of each vowel is met first.
    return vowel_in


def vowel_named(label: str, alphabet: Alphabet) -> str:
    """Without its stress, and empty if the label is no vowel's. People add "ei" or "oa" to any alphabet."""
    phone = read_phone(label, alphabet) or read_phone(label, Alphabet.IPA)
    return plain_label(phone.spelling) if phone and phone.is_vowel else ""


def _with_placeholders(segments: Segments, question: Question) -> tuple[Segments, list[str]]:
    """`V` and `?` are phones in some alphabets, and are not meant so if they outnumber every vowel."""
    counts: Counter[str] = Counter()
    for label, count in label_counts(segments).items():
        counts[plain_label(label)] += count
    asked = [plain_label(label) for label in question.placeholders]
    if absent := [label for label in asked if not label or not counts[label]]:
        raise FileError(segments.corpus.path, f"no interval has the placeholder {listed(absent)}")
    suspects = [label for label in asked or USUAL_PLACEHOLDERS if counts[label]]
    rest = Counter({label: count for label, count in counts.items() if label not in suspects})
    alphabet = read_settings(segments.corpus.folder).alphabet or detect_alphabet(rest)
    most = max((count for label, count in rest.items() if vowel_named(label, alphabet)), default=0)
    found = [each for each in suspects if asked or counts[each] > most or not read_phone(each, alphabet)]
    if any(
        counts[label] > most for label in found
    ):  # They will have misled the guess at each tier's alphabet.
        anew = tuple(replace(each, alphabet=alphabet) for each in segments.segmentations)
        segments = replace(segments, segmentations=anew)
    return segments, found


def _named(
    tokens: Sequence[Token], example: Example, placeholders: list[str], segments: Segments
) -> tuple[Token, str]:
    wanted, folder = plain_name(example.recording.replace("\\", "/")), segments.corpus.folder
    recordings = [
        each
        for each in segments.corpus.recordings
        if wanted in map(plain_name, (each.name, each.sound.name, each.sound.stem))
        or each.sound.resolve() == Path(example.recording).resolve()
    ]
    if len(recordings) != 1:
        how_many = "several recordings" if recordings else "no recording"
        raise FileError(folder, f"has {how_many} '{example.recording}'; give its path within the corpus")
    there = [
        token
        for token in tokens
        if token.start_s <= example.time_s < token.end_s
        and token.recording == recordings[0]
        and example.tier in (None, token.tier)
        and not is_pause(token.label)
    ]
    if len(there) != 1:
        how_many = "labelled intervals of several speakers" if there else "no labelled interval"
        raise FileError(recordings[0].sound, f"has {how_many} at {example.time_s:g} s")
    if (vowel := example.vowel or plain_label(there[0].label)) in placeholders:
        raise FileError(recordings[0].sound, f"{there[0]} is a placeholder; add =VOWEL to say which it is")
    return there[0], vowel


def _of_speakers(labelled: dict[Token, str], speakers: Sequence[str], segments: Segments) -> dict[Token, str]:
    wanted, present = set(map(plain_label, speakers)), {plain_label(token.speaker) for token in labelled}
    if absent := sorted(wanted - present):
        cause = f"has no labelled vowel of {listed(absent)}, only of {listed(sorted(present)) or 'nobody'}"
        raise FileError(segments.corpus.path, cause)
    return {token: name for token, name in labelled.items() if plain_label(token.speaker) in wanted}
