"""What is compared, on what, and how thoroughly."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from workbench.analyses.recipes.acoustic import DurationRecipe
from workbench.analyses.recipes.pictures import SpectrogramRecipe
from workbench.analyses.recipes.sets import FEATURE_SETS, FeatureSet
from workbench.core.errors import PhonotopeError
from workbench.core.parameters import Parameters, parameter, switch
from workbench.learning.networks.design import LEARNED
from workbench.learning.networks.kernels import BANKS
from workbench.phonology.tasks import Task

PURPOSE = "Comparing first layers"
NOISE_LEVELS_DB = (20.0, 0.0)
ALL_DATA = 100
"""Shares of the training tokens are in per cent."""
BASELINE, PRETRAINED = "acoustic", "auto"
PICTURE = SpectrogramRecipe(bands=32)


class Entrant(NamedTuple):
    title: str
    description: str
    features: FeatureSet = FeatureSet("spectrogram", (PICTURE, DurationRecipe()))


ENTRANTS = {
    LEARNED: Entrant("Learned filters (NOL)", "the ordinary network, which learns its first layer"),
    **{name: Entrant(bank.title, f"a first layer of {bank.description}") for name, bank in BANKS.items()},
    BASELINE: Entrant("Acoustic baseline", "MFCCs and duration, with no spectrogram", FEATURE_SETS[BASELINE]),
    PRETRAINED: Entrant(
        "Set auto (pretrained)",
        "the default features, whose networks were trained on LibriSpeech beforehand, in noise too",
        FEATURE_SETS[PRETRAINED],
    ),
}
LAYERS = (LEARNED, *BANKS)


@dataclass(frozen=True)
class Effort(Parameters):
    seeds: int = parameter(3, low=1, high=20, help="Trainings of each layer")
    epochs: int = parameter(8, low=1, high=200, help="Passes over the tokens")
    less_data: bool = switch(True, help="Also train on a half and a tenth of the tokens")
    learn_noise: bool = switch(False, help="Learn from noisy copies of the tokens too")


@dataclass(frozen=True)
class Plan:
    corpus: Path
    test: Path | None = None
    """Other speakers of the same kind of speech. Without it, a quarter of the speakers is held out."""
    others: tuple[Path, ...] = ()
    """Corpora of another kind, such as another language."""
    task: Task | None = None
    """By default, which consonant."""
    tier: str | None = None
    names: tuple[str, ...] = LAYERS
    effort: Effort = Effort()

    def __post_init__(self) -> None:
        for name in set(self.names).difference(ENTRANTS):
            raise PhonotopeError(f"There is no first layer '{name}'. Choose from {', '.join(ENTRANTS)}.")
        for folder in filter(None, (self.test, *self.others)):
            if folder.resolve() == self.corpus.resolve():
                raise PhonotopeError(f"{folder} is the corpus that is trained on, so it can test nothing.")

    @property
    def entrants(self) -> list[str]:
        """The ordinary network and the baseline are what the others are measured by, so they always run."""
        return [name for name in ENTRANTS if name in (LEARNED, BASELINE, *self.names)]

    @property
    def shares(self) -> tuple[int, ...]:
        return (ALL_DATA, 10, 50) if self.effort.less_data else (ALL_DATA,)
