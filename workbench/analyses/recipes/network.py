"""The declaration of the phone network's features."""

from dataclasses import dataclass
from typing import ClassVar

from workbench.analyses.recipes.base import Recipe

MEMBERS = 4
FOLDER = "models/phone-network-1"
"""Saved models depend on these weights. New ones need a new folder and a new `version`."""


@dataclass(frozen=True)
class NetworkRecipe(Recipe):
    """Likeness to 39 English phones, and periodicity, by small networks trained on LibriSpeech."""

    family = "network"
    voiced: ClassVar = tuple("B D DH G JH L M N NG R V W Y Z ZH".split())  # noqa: SIM905
    voiceless: ClassVar = tuple("CH F HH K P S SH T TH".split())  # noqa: SIM905
    vowels: ClassVar = tuple("AA AE AH AO AW AY EH ER EY IH IY OW OY UH UW".split())  # noqa: SIM905
    phones: ClassVar = voiced + voiceless + vowels
    places: ClassVar = ("before", "onset", "middle", "offset", "after")

    @property
    def members(self) -> tuple[int, ...]:
        """The networks whose answers are averaged."""
        return tuple(range(MEMBERS))

    @property
    def columns(self) -> list[str]:
        return [
            *(f"network_{phone}" for phone in self.phones),
            "network_voiced",
            *(f"network_periodic_{place}" for place in self.places),
        ]


@dataclass(frozen=True)
class MemberRecipe(NetworkRecipe):
    """The same from one network, for validating on a speaker whom the others were trained on."""

    family = "network member"
    member: int = 0

    @property
    def members(self) -> tuple[int, ...]:
        return (self.member,)
