"""What one head does in one token: its map, and the spanning tree and barcode of that map."""

from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from workbench.analyses.attention.maps import Maps, find_maps
from workbench.analyses.attention.recipe import AttentionRecipe
from workbench.analyses.attention.speech_models import HOP
from workbench.analyses.attention.windows import Window, windows_of
from workbench.analyses.recipes.base import RATE_HZ
from workbench.analyses.speech import sample_bounds
from workbench.core.charts import Axis, Chart, Colour, Grid, Ink, Line, Points, Scale, Segments, Texts
from workbench.core.errors import FileError
from workbench.core.progress import Progress
from workbench.core.tokens import Token
from workbench.core.wording import counted
from workbench.corpus.pairing import Corpus
from workbench.corpus.segments import read_segments
from workbench.phonology.phones import is_pause
from workbench.workflows.compute import Compute
from workbench.workflows.features.measuring import TIMEOUT_S
from workbench.workflows.tokens.selection import Selection

USUAL_SHARE = 0.75
"""Of a tree's edges, kept unless the user sets a threshold."""

_NO_PHONE = "no phone"
_HALF_FRAME_S = HOP / RATE_HZ / 2
_BRIGHTEST_QUANTILE = 0.995
_NARROWEST_RANGE = 0.001
_OPEN_SHARE = 0.04
"""Of the circle, left empty between the last frame and the first."""
_LETTER_SHARE = 1 / 60
"""How much of the window's length one letter of a label covers."""


@dataclass(frozen=True, eq=False)
class TokenView:
    token: Token
    head_names: list[str]
    maps: Maps
    phones: NDArray[np.str_]
    """Of each frame."""

    def threshold(self, head: int, share: float = USUAL_SHARE) -> float:
        """The one that keeps this share of the edges. Heads differ too much for one fixed value."""
        return float(np.quantile([0, *self.maps.lengths[head].tolist()], share))

    def map_chart(self, head: int) -> Chart:
        weights, times = self.maps.weights[head], self.maps.window.times_s
        edges = times[0] - _HALF_FRAME_S, times[-1] + _HALF_FRAME_S
        scale = Scale("attention", (0, float(np.quantile(weights, _BRIGHTEST_QUANTILE))))
        middles, labels = self._labels(times)
        margin = (edges[1] - edges[0]) * 0.03
        return Chart(
            f"Attention of {self.head_names[head]} in {self.token.recording.sound.stem}",
            [
                Grid(weights, edges, edges, scale),
                Texts(middles, np.full(len(labels), edges[1] + margin), labels, 11),
            ],
            Axis("Attended to (s)", edges),
            Axis("Attending (s)", (edges[0], edges[1] + 2 * margin)),
            legend=False,
        )

    def tree_chart(self, head: int, threshold: float) -> Chart:
        """Time runs clockwise from the top. Edges longer than the threshold are faint."""
        angles = 2 * np.pi * np.linspace(_OPEN_SHARE / 2, 1 - _OPEN_SHARE / 2, len(self.phones))
        x, y, times = np.sin(angles), np.cos(angles), self.maps.window.times_s
        is_kept = self.maps.lengths[head] <= threshold
        edges = [
            Segments(x[a], y[a], x[b], y[b], width, name=name, colour=ink)
            for name, ink, width, own in (
                ("cut", Ink.FAINT, 0.6, ~is_kept),
                ("kept", Ink.STRONG, 1.4, is_kept),
            )
            if own.any()
            for a, b in [self.maps.ends[head, own].T]
        ]
        frames = [
            Points(
                x[own], y[own], sizes=6, name=name, colour=colour, labels=[f"{t:.2f} s" for t in times[own]]
            )
            for name, colour, own in self._by_phone(self.phones)
        ]
        middles, labels = self._labels(angles)
        pieces = counted(int(np.sum(~is_kept)) + 1, "piece")
        around = Axis(limits=(-1.22, 1.22), hidden=True)
        return Chart(
            f"Tree of {self.head_names[head]}: {pieces} at {threshold:.3f}",
            [*edges, *frames, Texts(1.12 * np.sin(middles), 1.12 * np.cos(middles), labels, 11)],
            around,
            around,
            equal_aspect=True,
            legend=False,
        )

    def barcode_chart(self, head: int, threshold: float) -> Chart:
        """Each frame but the first has the bar of the edge that ties it into the tree."""
        frames, lengths, times = self.maps.ends[head, :, 1], self.maps.lengths[head], self.maps.window.times_s
        bars = [
            Segments(0 * lengths[own], at, lengths[own], at, 2, name=name, colour=colour)
            for name, colour, own in self._by_phone(self.phones[frames])
            for at in [times[frames[own]]]
        ]
        middles, labels = self._labels(times)
        cut = Line(
            [threshold] * 2, times[[0, -1]], width=1.5, dashed=True, name="threshold", colour=Ink.STRONG
        )
        # Most bars are nearly as long as the longest, so from 0 they would make a solid block.
        shortest, longest = (float(lengths.min()), float(lengths.max())) if len(lengths) else (0.0, 1.0)
        margin = 0.08 * max(longest - shortest, _NARROWEST_RANGE)
        return Chart(
            f"H0 barcode of {self.head_names[head]}",
            [*bars, cut, Texts(np.full(len(labels), longest + margin), middles, labels, 11)],
            Axis(
                "Distance: 1 − attention (bars begin at 0)", (max(shortest - margin, 0), longest + 2 * margin)
            ),
            Axis("Time (s)", reversed=True),
            legend=False,
        )

    def _by_phone(self, phones: NDArray[np.str_]) -> list[tuple[str, Colour, NDArray[np.bool_]]]:
        """Colours go by first appearance, so that neighbours differ."""
        names = list(dict.fromkeys(self.phones.tolist()))
        return [
            (name or _NO_PHONE, place if name or len(names) == 1 else Ink.FAINT, phones == name)
            for place, name in enumerate(names)
            if name in phones
        ]

    def _labels(self, places: NDArray[np.float64]) -> tuple[NDArray[np.float64], list[str]]:
        """Where each phone has its middle, given the place of each frame. In a crowd, the longest win."""
        runs = [(str(name), list(own)) for name, own in groupby(range(len(places)), self.phones.__getitem__)]
        kept: list[tuple[float, str]] = []
        for name, frames in sorted(runs, key=lambda run: -len(run[1])):
            middle, letter = sum(frames) / len(frames), _LETTER_SHARE * len(places)
            if name and all(abs(middle - at) >= letter * (len(name + other) + 1) / 2 for at, other in kept):
                kept.append((middle, name))
        kept.sort()
        return np.interp([at for at, _ in kept], range(len(places)), places), [name for _, name in kept]


def token_windows(token: Token, recipe: AttentionRecipe) -> list[Window]:
    [[first, last]] = sample_bounds([token.span]).tolist()
    return windows_of(first, last, recipe)


def token_at(
    selection: Selection, class_name: str, recording: str | None, at_s: float, recipe: AttentionRecipe
) -> tuple[Token, int]:
    """The token and window nearest to a time in a recording, by default the first that has the class."""
    tokens = selection.tokens
    if recording is None:
        tokens = [token for token, name in zip(tokens, selection.classes, strict=True) if name == class_name]
        recording = tokens[0].recording.name
    wanted = Path(recording).with_suffix("").as_posix() if Path(recording).name else ""
    own = [each for each in tokens if f"/{each.recording.name.rpartition('.')[0]}".endswith(f"/{wanted}")]
    if not own:
        raise FileError(selection.folder, f"the task has no token in a recording named '{recording}'")
    token = min(own, key=lambda each: max(each.start_s - at_s, at_s - each.end_s))
    return token, sum(window.last <= at_s * RATE_HZ for window in token_windows(token, recipe)[:-1])


def view_token(
    token: Token, part: int, recipe: AttentionRecipe, folder: Path, compute: Compute, progress: Progress
) -> TokenView:
    """`part` says which of the token's windows, from 0."""
    window = token_windows(token, recipe)[part]
    progress.begin(f"Listening to {token.recording.name}", 0)
    sound = token.recording.sound.absolute()
    maps = compute.ask(
        progress, str(sound), find_maps, sound, token.channel, window, recipe, timeout_s=TIMEOUT_S
    )
    return TokenView(token, recipe.head_names, maps, _phones_at(maps.window.times_s, token, folder))


def _phones_at(times_s: NDArray[np.float64], token: Token, folder: Path) -> NDArray[np.str_]:
    """All blank for a recording without a phone tier, which is no fault here."""
    recording, phones = token.recording, np.full(len(times_s), "", object)
    tiers = read_segments(Corpus(recording.sound, folder, (recording,)), None, Progress()).segmentations
    for each in [each for each in tiers if each.speaker == token.speaker] or tiers:
        for start, end, label in each.tier.items:
            if not is_pause(label):
                phones[slice(*np.searchsorted(times_s, [start, end]))] = label
    return phones.astype(str)
