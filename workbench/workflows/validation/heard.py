"""Speakers whom the built-in phone network was trained on."""

from collections import defaultdict
from collections.abc import Sequence

from workbench.analyses.features.heard import member_that_never_heard
from workbench.analyses.recipes.base import Recipe
from workbench.analyses.recipes.network import MemberRecipe, NetworkRecipe
from workbench.core.tokens import Token
from workbench.core.wording import listed


class Heard:
    """It is empty unless the recipes use that network."""

    def __init__(self, tokens: Sequence[Token], recipes: tuple[Recipe, ...]) -> None:
        self._recipes = recipes
        self._members: defaultdict[str, set[int]] = defaultdict(set)
        if any(isinstance(recipe, NetworkRecipe) for recipe in recipes):
            for speaker, recording in {(token.speaker, token.recording) for token in tokens}:
                if (member := member_that_never_heard(recording)) is not None:
                    self._members[speaker].add(member)

    @property
    def honest_recipes(self) -> dict[str, tuple[Recipe, ...]]:
        """For each such speaker, the recipes with only that member of the network which never heard them."""
        return {
            speaker: tuple(
                MemberRecipe(min(members)) if isinstance(recipe, NetworkRecipe) else recipe
                for recipe in self._recipes
            )
            for speaker, members in self._members.items()
        }

    @property
    def training_caveats(self) -> list[str]:
        """No one member will do for a folder that mixes several of LibriSpeech's speakers."""
        return _caveats([speaker for speaker, members in self._members.items() if len(members) > 1])

    @property
    def evaluation_caveats(self) -> list[str]:
        return _caveats(list(self._members))


def _caveats(speakers: list[str]) -> list[str]:
    caveat = (
        f"The built-in network among these features was trained on the LibriSpeech recordings of"
        f" {listed(sorted(speakers))}, so the figures are no validation."
    )
    return [caveat] if speakers else []
