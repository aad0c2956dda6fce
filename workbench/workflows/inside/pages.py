"""The pages of the look inside, in their order."""

from workbench.workflows.inside.features import FeaturesPage
from workbench.workflows.inside.filters import FiltersPage
from workbench.workflows.inside.page import Page
from workbench.workflows.inside.weights import WeightsPage

PAGES: tuple[Page, ...] = FiltersPage(), WeightsPage(), FeaturesPage()
