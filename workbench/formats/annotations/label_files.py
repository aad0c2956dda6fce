"""The label files of speech technology: TIMIT, HTK and ESPS. Each line is one segment."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from workbench.core.errors import FileError
from workbench.formats.audio import SoundFacts
from workbench.formats.drafts import Draft, Unreadable, number
from workbench.formats.text import numbered_lines

_WORDS_BESIDE = {".phn": ".wrd", ".phones": ".words"}
"""TIMIT and the Buckeye corpus keep the words in a second file."""

_TIMIT_RATE_HZ = 16000
_HTK_UNITS_PER_S = 10**7
_SHORTEST_LIKELY_SEGMENT_S = 0.001
_HTK_ALTERNATIVE = "///"
_HTK_FIELD = re.compile(r'"([^"]*)"(?!\S)|(\S+)')
_HTK_SCORE = re.compile(r"[-+]?\d+(?:\.\d*)?(?:[eE][-+]?\d+)?")
_OCTAL_BYTES = re.compile(r"(?:\\[23][0-7]{2})+")
_ESPS_SETTING = re.compile(r"(separator|nfields)\s+(\S+)")


def read_timit(path: Path, sound: SoundFacts | None) -> Draft:
    """`first-sample last-sample label`."""
    draft, rate = Draft(path), sound.sample_rate if sound else _TIMIT_RATE_HZ
    for file, tier, lines in _with_words(draft):
        for place, line in lines:
            with draft.line(place, tier, file):
                start, end, label = _fields(line)
                if not (start + end).isdecimal():
                    raise Unreadable(f"'{start[:30]}' and '{end[:30]}' are not both numbers of samples")
                draft.add(tier, number(start) / rate, number(end) / rate, label)
    if sound is None:
        draft.report(f"its times count samples; with no recording to go by, {rate:,} a second are assumed")
    return draft


def read_htk(path: Path, _sound: SoundFacts | None) -> Draft:
    """`start end label [score] [word [score]]`, in units of 100 ns. WaveSurfer writes seconds instead."""
    draft, lines = Draft(path), numbered_lines(path)
    times = [time for _, line in lines for time in _fields(line)[:2] if time[:1].isdecimal()]
    if 2 * sum(not time.isdecimal() for time in times) >= len(times):
        for place, line in lines:
            with draft.line(place, "phones"):
                start, end, label = _fields(line)
                draft.add("phones", number(start), number(end), label)
        return draft

    alternative, open_levels = 1, set[str]()
    for place, line in lines:
        if line.strip() == _HTK_ALTERNATIVE:
            alternative, open_levels = alternative + 1, set()
            continue
        with draft.line(place, "phones"):
            _add_htk_line(draft, line, f" {alternative}" if alternative > 1 else "", open_levels)
    if 0 < draft.end < len(lines) * _SHORTEST_LIKELY_SEGMENT_S:
        draft.report(f"in HTK's units of 100 ns its labels end at {draft.end:g} s; it may use another unit")
    return draft


def _add_htk_line(draft: Draft, line: str, ending: str, open_levels: set[str]) -> None:
    first, last, rest = _fields(line)
    if not (first + last).isdecimal():
        raise Unreadable(f"'{first[:30]}' and '{last[:30]}' are not both whole numbers")
    start, end = number(first) / _HTK_UNITS_PER_S, number(last) / _HTK_UNITS_PER_S
    labels: list[str] = []
    for quoted, bare in _HTK_FIELD.findall(rest):
        if labels and _HTK_SCORE.fullmatch(bare):
            draft.drop("the recogniser's scores")
        else:
            labels.append(_OCTAL_BYTES.sub(_from_octal, quoted or bare))
    draft.add(f"phones{ending}", start, end, labels[0] if labels else "")
    for level, label in enumerate(labels[1:], 2):
        tier = ("words" if level == 2 else f"level {level}") + ending
        draft.add(tier, start, start, label)
        open_levels.add(tier)
    # A word is named on the line of its first phone, and lasts until the next word.
    for items in map(draft.tier, open_levels):
        items[-1] = items[-1]._replace(end=max(end, items[-1].end))


def _from_octal(found: re.Match[str]) -> str:
    """HTK spells each byte beyond ASCII in octal."""
    with suppress(UnicodeDecodeError):
        return bytes(int(digits, 8) for digits in found[0].split("\\")[1:]).decode()
    return found[0]


def read_esps(path: Path, _sound: SoundFacts | None) -> Draft:
    """A header that ends in `#`, then `end colour label`. Each segment starts where the last one ended."""
    draft = Draft(path)
    for file, tier, lines in _with_words(draft):
        body = next((index for index, (_, line) in enumerate(lines, 1) if line.strip() == "#"), 0)
        if not body:
            draft.leave_out("it lacks the line '#' that ends the header of ESPS labels", file)
            continue
        header = "\n".join(line for _, line in lines[:body])
        settings = dict(_ESPS_SETTING.findall(header))
        has_fields = settings.get("nfields", "1") != "1"
        if "comment" in header:
            draft.drop("the comments in the header")
        reached, colours = 0.0, set()
        for place, line in lines[body:]:
            with draft.line(place, tier, file):
                time, colour, text = _fields(line)
                if colour and not colour.removeprefix("-").isdecimal():
                    raise Unreadable(f"'{colour[:30]}' stands where the number of a colour belongs")
                labels = text.split(settings.get("separator", ";")) if has_fields else [text]
                for field, label in enumerate(labels, 1):
                    name = tier if field == 1 else f"{tier} field {field}"
                    draft.add(name, reached, number(time), label.strip())
                reached = number(time)
                colours.add(colour)
        if len(colours - {""}) > 1:
            draft.drop("the colours of the labels")
    return draft


def _fields(line: str) -> tuple[str, str, str]:
    first, second, rest, *_ = *line.strip().split(None, 2), "", ""
    return first, second, rest


def _with_words(draft: Draft) -> Iterator[tuple[Path, str, list[tuple[int, str]]]]:
    """The file with its tier and lines, then the same for the words that lie beside it."""
    path = draft.path
    yield path, "words" if path.suffix.lower() in _WORDS_BESIDE.values() else "phones", numbered_lines(path)
    if words := next(filter(Path.is_file, word_files_beside(path)), None):
        try:
            yield words, "words", numbered_lines(words)
        except FileError as error:
            draft.report(error.cause, words)


def word_files_beside(path: Path) -> list[Path]:
    """Where the words of a file of phones may be."""
    suffix = _WORDS_BESIDE.get(path.suffix.lower())
    return [path.with_suffix(suffix), path.with_suffix(suffix.upper())] if suffix else []
