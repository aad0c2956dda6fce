"""Finding what was said in a recording: in a text file of its name, or on the tiers of its annotation."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from workbench.analyses.alignment.results import NOTES_TIER, SPEECH_TIER, Utterance
from workbench.core.annotation import Annotation, Item, Tier
from workbench.core.errors import FileError, Problem
from workbench.corpus.pairing import Corpus, plain_name
from workbench.corpus.roles import phone_tier_names, speaker_and_role
from workbench.corpus.settings import CorpusSettings
from workbench.formats.annotations import is_annotation
from workbench.formats.text import decoded, file_content, numbered_lines
from workbench.phonology.phones import is_pause
from workbench.phonology.pronouncing import ENGLISH_PHONES, Pronunciation, without_stress

MAX_TRANSCRIPT_BYTES = 2_000_000
"""Some thirty hours of speech."""

_SUFFIXES = (".lab", ".txt")
_DOCUMENT_SUFFIXES = (".rtf", ".docx", ".doc", ".odt", ".pages")
_TIMIT_EXTENT = re.compile(r"\A0 \d{4,} ")
_UTTERANCE_ROLE = re.compile(r"utt(erances?)?|sentences?|phrases?|transcript(ion)?s?|text|ort|orthography")
_WORD_ROLE = re.compile(r"words?|wrd|ort-mau")
_OTHER_ROLE = re.compile(rf"notes|comments?|vot|(predicted|reviewed) .*|{NOTES_TIER}|{SPEECH_TIER}")
_NUMBERED = re.compile(r" \d+$")
_LONG_PAUSE_S, _MARGIN_S = 1.0, 0.4


class TranscriptFiles:
    """A transcript lies beside its recording, or anywhere in the corpus if no other has their name."""

    def __init__(self, corpus: Corpus) -> None:
        self._recordings = Counter(plain_name(each.sound.stem) for each in corpus.recordings)
        self._named: defaultdict[str, list[Path]] = defaultdict(list)
        self._beside: defaultdict[tuple[Path, str], list[Path]] = defaultdict(list)
        folders = {each.sound.parent for each in corpus.recordings}
        files = {file for folder in folders for file in folder.iterdir()}
        for file in sorted(files.union(corpus.folder.rglob("*") if corpus.path.is_dir() else ())):
            if file.suffix.lower() in _SUFFIXES:
                self._named[stem := plain_name(file.stem)].append(file)
                self._beside[file.parent, stem].append(file)

    def of(self, sound: Path) -> Path | None:
        """A system that hides endings leads people to name it like "Voice 002.m4a.txt"."""
        named = self._named[stem := plain_name(sound.stem)]
        beside = self._beside[sound.parent, stem] + self._beside[sound.parent, plain_name(sound.name)]
        if not beside and self._recordings[stem] == len(named) == 1:
            beside = named
        # Exact names go first, as "as" and "aS" may be different recordings.
        in_order = sorted(beside, key=lambda file: (file.stem != sound.stem, file.suffix.lower()))
        return next((file for file in in_order if not is_annotation(file)), None)


def without_transcript(sound: Path) -> Problem:
    cause = "has no transcript (.lab or .txt), so it is only split into speech and silence"
    if document := next(filter(Path.exists, map(sound.with_suffix, _DOCUMENT_SUFFIXES)), None):
        cause += f"; to use {document.name}, save it as plain text"
    return Problem(sound, cause)


def read_plain_transcript(path: Path) -> str:
    content = file_content(path, MAX_TRANSCRIPT_BYTES)
    text = decoded(content).text
    if "\0" in text or text.startswith("{\\rtf") or (len(content) > len("\ufeff".encode()) and not text):
        raise FileError(path, "this is not plain text; save the transcript as plain text")
    if not any(map(str.isalnum, text)):
        raise FileError(path, "the transcript has no words")
    return _TIMIT_EXTENT.sub("", text)


def utterances_on_tiers(annotation: Annotation, wanted: str | None) -> list[Utterance]:
    """From the tiers of the wanted name, else those of utterances, else of speakers, else of words."""
    tiers = [tier for tier in annotation.tiers if tier.kind == "interval" and _spoken(tier)]
    if wanted:
        chosen = [tier for tier in tiers if plain_name(wanted) in (_role(tier), plain_name(tier.name))]
    else:
        chosen = _transcript_tiers(tiers)
    utterances = []
    for tier in chosen:
        speaker = speaker_and_role(tier.name)[0] or (tier.name if len(chosen) > 1 else None)
        items = _phrases(_spoken(tier)) if _WORD_ROLE.fullmatch(_role(tier)) else _spoken(tier)
        utterances += [Utterance(text, (start, end), speaker) for start, end, text in items]
    return utterances


def _transcript_tiers(tiers: list[Tier]) -> list[Tier]:
    def named(roles: re.Pattern[str]) -> list[Tier]:
        """Each speaker's first."""
        found = {speaker_and_role(tier.name)[0]: tier for tier in tiers[::-1] if roles.fullmatch(_role(tier))}
        return [tier for tier in tiers if tier in found.values()]

    words, phones = named(_WORD_ROLE), phone_tier_names(CorpusSettings())
    known = {speaker_and_role(tier.name)[0] for tier in words}
    speakers = [
        tier
        for tier in tiers
        if (role := _NUMBERED.sub("", _role(tier))) not in phones
        and not (_WORD_ROLE.fullmatch(role) or _OTHER_ROLE.fullmatch(role))
    ]
    # Beside a tier of words, another is more likely of tones or syllables, unless the words bear its name.
    return named(_UTTERANCE_ROLE) or [tier for tier in speakers if not words or tier.name in known] or words


def _role(tier: Tier) -> str:
    return plain_name(speaker_and_role(tier.name)[1])


def _spoken(tier: Tier) -> list[Item]:
    """`is_pause` alone would take "{laughs} well {coughs}" for one mark."""
    return [
        item
        for item in sorted(tier.items)
        if any(map(str.isalnum, item.label)) and not all(map(is_pause, item.label.split()))
    ]


def _phrases(words: list[Item]) -> Iterator[Item]:
    """Join words between long pauses, so that their boundaries are found afresh."""
    groups: list[list[Item]] = []
    for word in words:
        if not groups or word.start - groups[-1][-1].end >= _LONG_PAUSE_S:
            groups.append([])
        groups[-1].append(word)
    for group in groups:
        yield Item(
            group[0].start - _MARGIN_S, group[-1].end + _MARGIN_S, " ".join(each.label for each in group)
        )


def read_own_words(path: Path) -> dict[str, list[Pronunciation]]:
    """Lines of a word and its ARPAbet phones, as in the dictionaries of CMU and MFA."""
    words: defaultdict[str, list[Pronunciation]] = defaultdict(list)
    for number, line in numbered_lines(path):
        if line.lstrip().startswith((";;;", "#")):
            continue
        word, *fields = line.partition(" #")[0].split()
        # MFA puts probabilities before the phones.
        phones = tuple(field.upper() for field in fields if not field[0].isdecimal())
        if phones in (("SPN",), ("SIL",)):
            continue
        if strange := next(
            (phone for phone in without_stress(phones) if phone not in ENGLISH_PHONES), "" if phones else word
        ):
            example = "write a word and its ARPAbet phones, as in: Praat P R AA T"
            raise FileError(path, f"line {number}: '{strange[:30]}' is not understood; {example}")
        known = words[re.sub(r"\(\d+\)$", "", unicodedata.normalize("NFKC", word)).lower().replace("’", "'")]
        known += [phones] * (phones not in known)
    return dict(words)
