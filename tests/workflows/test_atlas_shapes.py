"""The pages that show the shape of a whole corpus: the Mapper graph and the patches."""

import numpy as np
import pytest
import soundfile

from tests.annotations import write_recording
from workbench.core.errors import PhonotopeError
from workbench.core.progress import Progress
from workbench.core.resources import resource
from workbench.workflows.atlas.graph_layout import graph_layout
from workbench.workflows.atlas.mapper import MapperPage
from workbench.workflows.atlas.page import Side
from workbench.workflows.atlas.patches import PatchesPage
from workbench.workflows.atlas.survey import Source, open_survey


@pytest.fixture
def survey():
    return open_survey(Source("example", resource("example")), Progress())


def made_up(survey, page):
    """Features that set the nasals far apart."""
    columns = sum(len(recipe.columns) for recipe in page.measurement.recipes)
    is_nasal = survey.where(lambda sound: sound.kind == "nasal")
    values = np.random.default_rng(0).uniform(1, 2, (len(survey), columns)) + 10 * is_nasal[:, None]
    return Side(survey, values.astype(np.float32)), is_nasal


@pytest.mark.parametrize("lens", MapperPage.declared()["lens"].options)
def test_nodes_lead_to_their_tokens_and_say_what_sets_them_apart(survey, lens):
    page = MapperPage(features="acoustic", lens=lens, resolution=2)
    side, is_nasal = made_up(survey, page)
    side.measured[0] = np.nan
    [plate] = page.draw([side], Progress())
    labels = plate.chart.marks[1].labels
    nasal_nodes = np.flatnonzero(["100% nasal" in label for label in labels])
    assert set(plate.rows_of(1, nasal_nodes)) == set(np.flatnonzero(is_nasal)) - {0}
    assert all("a clear loop" in labels[node] or "strong" in labels[node] for node in nasal_nodes)
    assert 0 not in plate.rows_of(1, np.arange(len(labels)))


def test_two_sides_share_one_graph_and_the_filter_thins_it(survey):
    page = MapperPage(features="topology", resolution=2, split="gaps", density=50)
    whole, _ = made_up(survey, page)
    halves = np.array_split(np.arange(len(survey)), 2)
    plates = page.draw([Side(survey.taking(rows), whole.measured[rows]) for rows in halves], Progress())
    held = [plate.rows_of(1, np.arange(len(plate.members[1]))) for plate in plates]
    assert plates[0].chart.x == plates[1].chart.x
    assert all(rows.max() < len(plate.survey) for rows, plate in zip(held, plates, strict=True))
    assert sum(map(len, held)) == pytest.approx(len(survey) / 2, rel=0.02)


def test_a_handful_of_tokens_makes_no_graph(survey):
    side, _ = made_up(survey.taking(np.arange(4)), page := MapperPage(features="topology"))
    with pytest.raises(PhonotopeError, match="needs 10 tokens"):
        page.draw([side], Progress())


def test_a_ring_is_laid_out_open_with_a_loose_node_beside_it():
    angles = np.arange(13) * 2 * np.pi / 12
    edges = np.column_stack([np.arange(12), (np.arange(12) + 1) % 12])
    places = graph_layout(edges, np.column_stack([np.cos(angles), np.sin(angles) / 100]))
    radii = np.linalg.norm(places - places[:12].mean(axis=0), axis=1)
    assert radii[:12] == pytest.approx(2, abs=0.5)
    assert 3 < radii[12] < 6


def patch_plates(folder, sound, compute):
    soundfile.write(write_recording(folder / "sun.wav").with_suffix(".wav"), sound, 16000)
    page, survey = PatchesPage(neighbours=20), open_survey(Source("sun", folder), Progress())
    return page.draw([Side(survey, page.measurement.take(survey, compute, Progress()))], Progress())


@pytest.mark.parametrize(
    ("sound", "axis"),
    [(np.arange(16000) % 200 == 0, 0), (np.sin(np.arange(16000) * np.pi / 3.9), 1)],
    ids=["clicks", "tone"],
)
def test_clicks_are_edges_in_time_and_a_tone_is_edges_in_frequency(tmp_path, compute, sound, axis):
    cloud, _ = patch_plates(tmp_path, sound / 2, compute)
    rises = np.abs([cloud.chart.marks[0].x, cloud.chart.marks[0].y]).mean(axis=1)
    assert rises[axis] > max(0.7, 4 * rises[1 - axis])
    assert set(cloud.rows_of(1, np.array([0]))) <= {0, 1, 2}


def test_silence_has_no_patches_to_show(tmp_path, compute):
    with pytest.raises(PhonotopeError, match="passed the filters"):
        patch_plates(tmp_path, np.zeros(16000), compute)
