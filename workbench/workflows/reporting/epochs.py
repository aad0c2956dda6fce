"""A network's loss and accuracy over its epochs, while it trains and afterwards."""

from collections.abc import Sequence

import numpy as np

from workbench.core.charts import Axis, Chart, Line, Numbers
from workbench.learning.networks.lessons import best_epoch
from workbench.learning.networks.record import Epoch


def epoch_charts(epochs: Sequence[Epoch], planned: int = 0) -> tuple[Chart, Chart]:
    """Loss, then accuracy. `planned` leaves room for the epochs to come."""
    loss, accuracy, held_out_loss, held_out_accuracy = np.array(epochs, np.float64).reshape(-1, 4).T
    across = Axis("Epoch", (0, max(planned, len(epochs)) + 0.5))

    def chart(title: str, learned: Numbers, held_out: Numbers) -> Chart:
        numbers = np.arange(len(epochs)) + 1
        lines = [
            Line(numbers, values, name=name, colour=colour, markers=True)
            for name, values, colour in (("Learned", learned, 1), ("Held out", held_out, 0))
            if not np.isnan(values).all()
        ]
        return Chart(title.partition(" ")[0], lines, across, Axis(title))

    return chart("Loss", loss, held_out_loss), chart("Accuracy (%)", accuracy * 100, held_out_accuracy * 100)


def epochs_caption(epochs: Sequence[Epoch]) -> str:
    if epochs[-1].held_out_loss is None:
        return "An epoch is one pass over the tokens. No speaker could be held out, so the last one is kept."
    return (
        f"An epoch is one pass over the tokens. The network keeps epoch {best_epoch(epochs)}, which has the"
        " least loss (error) on a few held-out speakers. Learned tokens may be varied to make them harder."
    )


def epoch_line(number: int, epoch: Epoch) -> str:
    line = f"Epoch {number}: loss {epoch.loss:.3f}, accuracy {epoch.accuracy:.1%}"
    if epoch.held_out_loss is None:
        return line
    return f"{line}; on held-out speakers {epoch.held_out_loss:.3f}, {epoch.held_out_accuracy:.1%}"
