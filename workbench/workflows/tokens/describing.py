"""A corpus in a few tables: its speakers, its tiers and their roles."""

from typing import Any

from workbench.core.errors import PhonotopeError
from workbench.corpus.index import Index

_ALL = "all"


def channel_cell(index: Index, speaker: str) -> str:
    if (chosen := index.settings.speakers.get(speaker, {}).get("channel")) is not None:
        return str(chosen or _ALL)
    detected = sorted(index.speakers[speaker].channels)
    return f"{', '.join(str(each + 1) for each in detected)} (detected)" if detected else ""


def channel_setting(typed: str) -> int | None:
    """As the settings store it: from 1, with 0 for the mix and None for whatever is detected."""
    if (typed := typed.strip().casefold()).isdecimal():
        return int(typed)
    if typed not in ("", _ALL):
        raise PhonotopeError(f"A channel is a number from 1, '{_ALL}', or nothing; not '{typed}'.")
    return 0 if typed else None


def describe_corpus(index: Index) -> dict[str, Any]:
    return {
        "recordings": len(index.indexed),
        "duration_s": sum(entry.sound.duration_s for _, entry in index.indexed if entry.sound),
        "tiers": dict(index.tier_names.most_common()),
        "phone_tiers": index.names_of(index.phone_tiers),
        "word_tiers": index.names_of(index.word_tiers),
        "alphabet": str(index.alphabet),
        "speakers": [
            {
                "speaker": name,
                "recordings": speaker.recordings,
                "duration_s": speaker.duration_s,
                "channel": channel_cell(index, name),
                "metadata": index.settings.metadata_of(name),
            }
            for name, speaker in index.speakers.items()
        ],
        "queries": list(index.settings.queries),
    }
