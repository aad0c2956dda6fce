"""The birth-lifetime plot."""

from collections.abc import Sequence
from dataclasses import dataclass

from workbench.analyses.recipes.bands import BandShapeRecipe
from workbench.analyses.recipes.topcap import TopCapRecipe
from workbench.core.charts import Axis
from workbench.core.parameters import choice
from workbench.core.progress import Progress
from workbench.workflows.atlas.page import Features, Page, Plate, Side
from workbench.workflows.atlas.survey import COLOURINGS
from workbench.workflows.atlas.token_marks import scatter_plates, shared_axes

_WHOLE = "whole-token"


@dataclass(frozen=True)
class LoopsPage(Page):
    name = "loops"
    title = "Birth and lifetime"
    explanation = (
        "A sound that repeats itself traces a loop, and noise traces a ball. Each point is the clearest loop"
        " of one token. The higher it is, the more open the loop, as in a nasal. The further right, the"
        " more ragged, as in a fricative."
    )
    colour: str = choice(*COLOURINGS, help="Colour by")
    loop: str = choice(
        *(f"{band.name}-band" for band in BandShapeRecipe.bands), _WHOLE, help="Take the loop of the"
    )

    @property
    def measurement(self) -> Features:
        return Features((TopCapRecipe() if self.loop == _WHOLE else BandShapeRecipe(),))

    def draw(self, sides: Sequence[Side], progress: Progress) -> list[Plate]:
        prefix = "" if self.loop == _WHOLE else self.loop.replace("-band", "_middle_")
        columns = [self.measurement.recipes[0].columns.index(prefix + name) for name in ("birth", "lifetime")]
        places = [side.measured[:, columns] for side in sides]
        axes = shared_axes(Axis("Birth"), Axis("Lifetime"), places)
        title = f"longest loop, {self.loop.replace('-', ' ')}"
        return scatter_plates(title, [side.survey for side in sides], places, axes, self.colour)
