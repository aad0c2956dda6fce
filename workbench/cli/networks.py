"""What `train` adds for networks."""

from typing import Annotated

from typer import Option

from workbench.analyses.recipes.sets import ALL_SETS
from workbench.cli.terminal import say
from workbench.learning.learners import DEFAULT, FAMILIES
from workbench.learning.networks.catalogue import NETWORKS
from workbench.learning.networks.rounds import Stage
from workbench.workflows.reporting.epochs import epoch_line

LearnerName = Annotated[
    str,
    Option(
        "--learner",
        metavar="NAME",
        help=f"{DEFAULT}; one of {', '.join(FAMILIES)}; or one of the networks {', '.join(NETWORKS)}."
        " A network also has parameters such as training.epochs and training.seed.",
    ),
]
SetOfLearner = Annotated[
    str | None,
    Option(
        "--set",
        metavar="SET",
        help=f"The features: {', '.join(ALL_SETS)}. By default auto, unless a network has its own.",
    ),
]
Published = Annotated[
    bool, Option("--published", help="Give a spectrogram network the larger architecture of Yu et al.")
]


class EpochPrinter:
    """Says each epoch once, as it ends."""

    def __init__(self) -> None:
        self._said = 0

    def __call__(self, stage: Stage) -> None:
        if not self._said:
            say(f"Training on {stage.device}. If it is stopped, the same command resumes from the cache.")
        for number, epoch in enumerate(stage.epochs[self._said :], self._said + 1):
            say(epoch_line(number, epoch))
        self._said = len(stage.epochs)
