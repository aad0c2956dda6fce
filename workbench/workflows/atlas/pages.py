"""The pages of the atlas, in their order."""

from workbench.workflows.atlas.loops import LoopsPage
from workbench.workflows.atlas.mapper import MapperPage
from workbench.workflows.atlas.page import Page
from workbench.workflows.atlas.patches import PatchesPage
from workbench.workflows.atlas.profiles import ProfilesPage
from workbench.workflows.atlas.projection import ProjectionPage
from workbench.workflows.atlas.transitions import TransitionsPage
from workbench.workflows.atlas.vowels import VowelsPage

PAGES: tuple[Page, ...] = (
    LoopsPage(),
    ProjectionPage(),
    VowelsPage(),
    ProfilesPage(),
    TransitionsPage(),
    MapperPage(),
    PatchesPage(),
)
