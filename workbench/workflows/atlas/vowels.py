"""The F1-F2 vowel chart, with the speakers normalised."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.core.charts import Axis, Chart, Ellipses, Groups, Ink, Mark, Texts
from workbench.core.charts.layout import MOST_KEYS
from workbench.core.errors import PhonotopeError
from workbench.core.parameters import choice, parameter, switch
from workbench.core.progress import Progress
from workbench.core.wording import counted
from workbench.corpus.query import Query
from workbench.corpus.search import search
from workbench.phonology.classes import CLASSES
from workbench.phonology.sounds import SpeechSound
from workbench.workflows.atlas.page import Measurement, Page, Plate, Side
from workbench.workflows.atlas.survey import Rows, Survey, shared_groups
from workbench.workflows.atlas.token_marks import Places, commonest, rows_by_code, shared_axes, token_points
from workbench.workflows.atlas.vowel_shapes import MIN_ELLIPSE_TOKENS, ellipse, recoloured, without_strays
from workbench.workflows.compute import Compute
from workbench.workflows.features.measuring import gathered
from workbench.workflows.measures.table import MeasureSettings, measure_rows

MIN_VOWELS = 3
"""The different vowels that a speaker must have said, to be normalised."""

_SETTINGS = MeasureSettings(("formants",))
_UNITS = {"lobanov": "Lobanov z-score", "nearey": "Nearey ratio", "none": "Hz"}
_STRAY_SHARE = 0.005


def _is_vowel(sound: SpeechSound) -> bool:
    return sound.kind == "vowel"


def _is_monophthong(sound: SpeechSound) -> bool:
    return sound.phone is not None and CLASSES["monophthong"](sound.phone)


class VowelSpace(NamedTuple):
    """All the vowels of a survey's speakers: a search for one vowel cannot be normalised by itself."""

    vowels: Survey
    hertz: Places


@dataclass(frozen=True)
class Formants(Measurement):
    def take(self, survey: Survey, compute: Compute, progress: Progress) -> VowelSpace:
        everything = Survey(survey.name, search(survey.hits.index, Query(tier=survey.hits.query.tier)))
        speakers, codes = everything.names("speaker")
        is_wanted = np.isin(speakers, survey.names("speaker")[0])[codes] & everything.where(_is_vowel)
        own = survey.hits.items[survey.where(_is_vowel)]
        items = np.union1d(everything.taking(is_wanted).sampled().hits.items, own)
        vowels = Survey(survey.name, replace(survey.hits, items=items))
        batches = measure_rows(vowels.tokens(), survey.folder, _SETTINGS, compute, progress)
        columns = [_SETTINGS.columns.index(name) for name in ("f2_50_hz", "f1_50_hz")]
        return VowelSpace(vowels, gathered(batches, len(vowels), len(_SETTINGS.columns))[:, columns])


def normalised(hertz: Places, speakers: Groups, vowels: NDArray[np.intp], method: str) -> Places:
    """Lobanov: each formant's z-score. Nearey: its ratio to the geometric mean of both formants."""
    if method == "none":
        return hertz
    result = np.full(hertz.shape, np.nan)
    known = np.isfinite(hertz).all(axis=1)
    for rows in rows_by_code(np.where(known, speakers.codes, -1), len(speakers.names)):
        own = hertz[rows].astype(float)
        if len(np.unique(vowels[rows])) < MIN_VOWELS or not np.ptp(own, axis=0).all():
            continue
        if method == "lobanov":
            result[rows] = (own - own.mean(axis=0)) / own.std(axis=0, ddof=1)
        else:
            result[rows] = own / np.exp(np.log(own).mean())
    return result


class _Shown(NamedTuple):
    """The vowels of one side. Each array has a row for each."""

    survey: Survey
    hertz: Places
    places: Places
    typical: Places
    """The same without the strays."""


@dataclass(frozen=True)
class VowelsPage(Page):
    name = "vowels"
    title = "Vowel chart"
    explanation = (
        "F1 and F2 at the middle of each vowel, by Praat, with each speaker's formant ceiling. A symbol marks"
        " the vowel's mean, and its ellipse one standard deviation. A speaker is normalised by all of their"
        " vowels in the corpus, even if a search shows only some."
    )
    normalisation: str = choice(*_UNITS, help="Normalise speakers by")
    colour: str = choice("phone", "speaker", help="Colour by")
    min_ms: int = parameter(50, low=0, high=500, unit="ms", help="Shortest vowel")
    diphthongs: bool = switch(False, help="Include diphthongs")
    tokens: bool = switch(True, help="Show each token")

    @property
    def measurement(self) -> Formants:
        return Formants()

    def draw(self, sides: Sequence[Side], progress: Progress) -> list[Plate]:
        surveys = [side.survey.taking(side.survey.where(self._is_shown)) for side in sides]
        if not any(map(len, surveys)):
            raise PhonotopeError(f"There are no {'vowels' if self.diphthongs else 'monophthongs'} here.")
        shown = [self._shown(survey, side.measured) for survey, side in zip(surveys, sides, strict=True)]
        typical = [each.typical for each in shown]
        if not any(np.isfinite(own).any() for own in typical):
            raise PhonotopeError(
                f"No vowel of {self.min_ms} ms or more could be shown. To be normalised, a speaker needs"
                f" {MIN_VOWELS} different vowels; otherwise set the normalisation to 'none'."
            )
        x, y = (Axis(f"{name} ({_UNITS[self.normalisation]})", reversed=True) for name in ("F2", "F1"))
        axes = shared_axes(x, y, typical, _STRAY_SHARE)
        phones = recoloured(shared_groups(surveys, "phone"), typical)
        colours = phones if self.colour == "phone" else shared_groups(surveys, self.colour)
        return [
            self._plate(side.survey, *own, axes)
            for side, own in zip(sides, zip(shown, phones, colours, strict=True), strict=True)
        ]

    def _is_shown(self, sound: SpeechSound) -> bool:
        return _is_vowel(sound) if self.diphthongs else _is_monophthong(sound)

    def _shown(self, survey: Survey, space: VowelSpace) -> _Shown:
        vowels = space.vowels
        [speakers], [phones] = (shared_groups([vowels], by) for by in ("speaker", "phone"))
        hertz = np.where(vowels.hits.durations_ms[:, None].round(3) >= self.min_ms, space.hertz, np.nan)
        places = normalised(hertz, speakers, phones.codes.astype(np.intp), self.normalisation)
        rows = np.searchsorted(vowels.hits.items, survey.hits.items)
        typical = without_strays(places, phones)[rows]
        return _Shown(
            survey, hertz[rows], places[rows], typical if np.isfinite(typical).any() else places[rows]
        )

    def _plate(
        self, whole: Survey, vowels: _Shown, phones: Groups, colours: Groups, axes: tuple[Axis, Axis]
    ) -> Plate:
        shown, hertz, places, typical = vowels
        points, rows = token_points(shown, places, colours, f1_hz=hertz[:, 1], f2_hz=hertz[:, 0])
        by_phone = [rows[each] for each in rows_by_code(phones.codes[rows], len(phones.names))]
        counts = np.array(list(map(len, by_phone)))
        named = commonest(counts[None])
        cores = {code: typical[by_phone[code]] for code in named}
        cores = {code: own[np.isfinite(own[:, 0])] for code, own in cores.items()}
        outlines = {code: ellipse(own) for code, own in cores.items() if len(own) >= MIN_ELLIPSE_TOKENS}
        ringed = np.array(list(outlines), np.intp)
        centres = [
            outlines[code][:2] if code in outlines else places[by_phone[code]].mean(axis=0) for code in named
        ]
        x, y = np.reshape(centres, (-1, 2)).T
        ring_x, ring_y, first_radii, second_radii, angles = np.reshape(list(outlines.values()), (-1, 5)).T
        marks: list[Mark] = [
            Ellipses(
                ring_x,
                ring_y,
                first_radii,
                second_radii,
                angles,
                groups=replace(phones, codes=ringed) if self.colour == "phone" else None,
                colour=Ink.FAINT,
            ),
            Texts(
                x,
                y,
                [phones.names[code] for code in named],
                size=20,
                labels=[f"{phones.names[code]}: {counted(counts[code], 'token')}" for code in named],
            ),
        ]
        in_whole = np.searchsorted(whole.hits.items, shown.hits.items)
        members: dict[int, Rows | list[Rows]] = {
            1 + self.tokens: [in_whole[by_phone[code]] for code in named]
        }
        if self.tokens:
            marks.insert(0, replace(points, opacity=0.55))
            members[0] = in_whole[rows]
        # Too many vowels for a key would have their names written on them a second time.
        has_key = self.colour == "speaker" or int(np.count_nonzero(counts)) <= MOST_KEYS
        chart = Chart(f"{whole.name}: vowels", marks, *axes, legend=has_key)
        remark = self._remark(places[rows], len(shown), axes)
        if strays := int(np.isnan(typical[rows, 0]).sum()):
            remark += f" Far from their vowel, and so left out of its ellipse: {strays:,}."
        first = whole.hits.token(0) if len(whole) else None
        if self.normalisation != "none" and first and first.speaker == first.recording.name:
            remark += " Each recording is normalised by itself, as there is no folder for each speaker."
        return Plate(chart, whole, members, remark)

    def _remark(self, places: Places, total: int, axes: tuple[Axis, Axis]) -> str:
        remark = f"{counted(len(places), 'vowel')}."
        if len(places) < total:
            remark += (
                f" Another {total - len(places):,} were too short or could not be measured or normalised."
            )
        low, high = np.array([axis.limits for axis in axes]).T
        beyond = int(((places < low) | (places > high)).any(axis=1).sum())
        return remark + (f" Beyond the axes: {beyond:,}." if beyond else "")
