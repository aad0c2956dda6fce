"""What the workers are asked to run. Each function loads the numerical code when it is called."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from workbench.analyses.alignment.results import Alignment, Pauses, Utterance
from workbench.core.tokens import Span
from workbench.formats.audio import Sound
from workbench.phonology.pronouncing import Pronunciation


def align_utterances(
    path: Path, utterances: Sequence[Utterance], own_words: Mapping[str, list[Pronunciation]]
) -> list[Alignment]:
    from workbench.analyses.alignment.aligner import align_text
    from workbench.analyses.alignment.lexicon import Lexicon

    def align(utterance: Utterance) -> Alignment:
        with Sound(path, utterance.channel) as sound:
            return align_text(sound, utterance.text, utterance.span, Lexicon(own_words))

    return list(map(align, utterances))


def stage_utterances(path: Path, utterances: Sequence[Utterance], places: Sequence[Path]) -> list[Span]:
    from workbench.analyses.alignment.staging import stage

    def stage_one(utterance: Utterance, place: Path) -> Span:
        with Sound(path, utterance.channel) as sound:
            return stage(sound, utterance, place)

    return list(map(stage_one, utterances, places))


def find_speech(path: Path, channel: int | None, pauses: Pauses) -> list[Span]:
    from workbench.analyses.alignment.pauses import speech_spans

    with Sound(path, channel) as sound:
        return speech_spans(sound, pauses)
