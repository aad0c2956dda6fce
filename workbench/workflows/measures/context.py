"""What a statistical model needs beside the measures: each token's word, neighbours and speaker."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from workbench.core.annotation import Item, Tier
from workbench.core.progress import Progress
from workbench.core.tokens import Recording, Token
from workbench.corpus.roles import word_tier_for
from workbench.corpus.settings import read_settings
from workbench.formats.annotations import read_annotation


def context_columns(tokens: Sequence[Token], corpus_folder: Path, progress: Progress) -> dict[str, list[str]]:
    """Columns of text with a cell for each token. Notes on speakers are named like `speaker_age`."""
    noted = read_settings(corpus_folder)
    words, previous, following = [], [], []
    progress.begin("Finding words and neighbours", len(tokens))
    for recording, own in groupby(tokens, lambda token: token.recording):
        tiers = _tiers(recording, progress)
        by_name = {tier.name: tier.items for tier in reversed(tiers) if tier.kind == "interval"}
        word_places = {tier.name: word_tier_for(tiers, tier.name, noted) for tier in tiers}
        for token in own:
            middle_s, place = sum(token.span) / 2, word_places.get(token.tier)
            words.append("" if place is None else _label_near(tiers[place].items, middle_s, 0))
            previous.append(_label_near(by_name.get(token.tier, ()), middle_s, -1))
            following.append(_label_near(by_name.get(token.tier, ()), middle_s, 1))
            progress.advance()
    return {"word": words, "previous_label": previous, "next_label": following} | {
        f"speaker_{name}": [noted.metadata_of(token.speaker).get(name, "") for token in tokens]
        for name in noted.metadata_fields
    }


def _tiers(recording: Recording, progress: Progress) -> tuple[Tier, ...]:
    with progress.carrying_on():
        if recording.annotation:
            return read_annotation(recording.annotation, recording.sound).annotation.tiers
    return ()


def _label_near(items: Sequence[Item], time_s: float, step: int) -> str:
    """Of the interval so many steps from the one at a time."""
    here = bisect_right(items, time_s, key=lambda item: item.start) - 1
    is_inside = here >= 0 and time_s <= items[here].end
    return items[here + step].label if is_inside and 0 <= here + step < len(items) else ""
