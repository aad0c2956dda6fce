"""What is kept of each token's shape, to find similar ones by."""

from dataclasses import dataclass

from workbench.analyses.recipes.base import Recipe

LOOPS_KEPT = 8


@dataclass(frozen=True)
class LikenessRecipe(Recipe):
    """The longest loops of the shape that the window shows, in units of its radius, so loudness drops out."""

    family = "likeness"
    is_topological = True

    @property
    def columns(self) -> list[str]:
        return [f"{end}{number}" for number in range(1, LOOPS_KEPT + 1) for end in ("birth", "death")]
