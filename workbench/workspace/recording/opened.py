"""The recording on show."""

from dataclasses import dataclass

from workbench.acoustics.zero_crossings import nearest_zero_crossing
from workbench.core.tokens import Recording
from workbench.formats.audio import Sound, SoundFacts

_ZERO_CROSSING_REACH_S = 0.1


@dataclass(frozen=True)
class Opened:
    recording: Recording
    facts: SoundFacts
    channel: int | None = None
    """The one that is heard and analysed, or None for all."""

    def sound(self) -> Sound:
        """Each thread opens its own."""
        return Sound(self.recording.sound, self.channel)

    def nearest_sample_edge(self, time_s: float) -> float:
        return round(time_s * self.facts.sample_rate) / self.facts.sample_rate

    def nearest_zero_crossing(self, time_s: float) -> float:
        """The moment itself if there is none nearby. As in Praat, a sample lies mid-way in its step."""
        rate = self.facts.sample_rate
        with self.sound() as sound:
            first = max(round((time_s - _ZERO_CROSSING_REACH_S) * rate), 0)
            samples = sound.read(first, min(round((time_s + _ZERO_CROSSING_REACH_S) * rate), sound.frames))
        found = nearest_zero_crossing(samples, time_s * rate - first - 0.5)
        return time_s if found is None else (first + found + 0.5) / rate
