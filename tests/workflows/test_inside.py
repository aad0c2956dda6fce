from dataclasses import replace

import numpy as np
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st
from scipy.signal import correlate

from tests.planted import planted_filters, planted_specimen
from workbench.analyses.exploring.worker import Stretch
from workbench.analyses.inside.kinds import KINDS, chance_shares, edge_strengths, energy_shares, kinds_of
from workbench.analyses.inside.responses import find_responses
from workbench.analyses.inside.weight_space import find_core, normalised
from workbench.analyses.pieces import Piece
from workbench.analyses.recipes.pictures import SpectrogramRecipe, StftRecipe
from workbench.analyses.recipes.sets import FEATURE_SETS
from workbench.analyses.worker import measure_piece
from workbench.core.charts import Groups
from workbench.core.errors import PhonotopeError
from workbench.core.resources import resource
from workbench.learning.networks.kernels import bank_kernels
from workbench.store.digests import current_digest
from workbench.topology.patches import slopes
from workbench.workflows.inside.features import FeaturesPage
from workbench.workflows.inside.filters import FiltersPage
from workbench.workflows.inside.page import Sample, Scene
from workbench.workflows.inside.rulers import frequency_ruler, time_ruler
from workbench.workflows.inside.specimen import Training, open_specimen
from workbench.workflows.inside.weights import WeightsPage
from workbench.workflows.shapes.stretches import stretch_of


def of_layer(layer):
    """A scene of one training, whose layer is (epochs, outputs, inputs, bands, frames)."""
    return Scene(replace(planted_specimen("circle", 0), trainings=(Training("one", [np.asarray(layer)]),)))


def test_a_planted_circle_forms_during_training_and_random_filters_have_none():
    scene = Scene(planted_specimen("circle"))
    before, after = WeightsPage(epoch=0).analyse(scene), WeightsPage().analyse(scene)
    assert (len(after.core.rows), after.core.neighbours, after.intervals) == (1920, 200, 30)
    assert (after.core.homology.shape, after.graph_betti) == ("circle", (1, 1))
    assert before.core.homology.shape == after.control.homology.shape == ""
    assert after.core.longest_loop > 4 * max(before.core.longest_loop, after.control.longest_loop)


def test_a_planted_klein_bottle_is_told_from_a_torus():
    filters = planted_filters("Klein bottle", 6400, np.random.default_rng(0), stray_share=0)
    _, _, barcode, _ = WeightsPage(density=100).draw(of_layer(filters.reshape(1, 80, 80, 3, 3)))
    assert "2 loops, 1 void over Z/2, but 1 piece, 1 loop over Z/3. That is a Klein bottle" in barcode.remark


def test_what_training_changed_shows_a_shape_that_the_random_start_hides():
    random = np.random.default_rng(0)
    start = random.normal(size=(40, 40, 3, 3))
    scene = of_layer([start, start + 0.1 * planted_filters("circle", 1600, random).reshape(start.shape)])
    assert WeightsPage().analyse(scene).core.homology.shape == ""
    assert WeightsPage(only_learned=True, density=80).analyse(scene).core.homology.shape == "circle"
    with pytest.raises(PhonotopeError, match="has not changed"):
        WeightsPage(only_learned=True, epoch=0).analyse(scene)


def test_a_small_fixed_bank_is_kept_whole_and_masked_filters_are_left_out():
    core = find_core(np.concatenate([np.zeros((5, 3, 3)), bank_kernels("cf", 16)]), 200, 0.3)
    assert (core.rows.tolist(), core.homology.shape) == (list(range(5, 21)), "circle")


@given(st.integers(3, 7), st.integers(3, 7), st.integers(0, 99))
def test_the_kinds_share_out_all_of_a_filter_and_by_chance_as_stated(rows, columns, seed):
    shares = energy_shares(normalised(np.random.default_rng(seed).normal(size=(1000, rows, columns)))[1])
    assert shares.sum(axis=1) == pytest.approx(1)
    assert shares.mean(axis=0) == pytest.approx(chance_shares(rows, columns), abs=0.04)


def test_kinds_and_edges_have_time_along_the_rows():
    flat, rise, bend = np.array([[1.0, 1, 1], [-1, 0, 1], [1, -2, 1]])
    pairs = (flat, rise), (rise, flat), (flat, bend), (bend, flat), (rise, rise), (bend, bend)
    _, unit = normalised(np.array([np.outer(*pair) for pair in pairs]))
    assert kinds_of(unit).tolist() == list(range(len(KINDS)))
    assert edge_strengths(unit) == pytest.approx(slopes(unit.reshape(-1, 9)))


def test_the_mosaic_has_each_filter_upright_under_its_own_label():
    layer = np.zeros((1, 2, 3, 3, 3))
    layer[0, 0, 2] = [[-1] * 3, [0] * 3, [1] * 3]
    [(chart, _)] = FiltersPage().draw(of_layer(layer))
    grid = chart.marks[0]
    assert (grid.values[3:, 6:] == layer[0, 0, 2]).all()
    assert grid.labels[-1] == "Filter 1, on response 3: spectral slope"
    assert grid.labels[0] == "Filter 2, on response 1: not connected"


def test_a_response_is_that_of_the_filter_on_show():
    training = open_specimen(["builtin:voicing"]).trainings[1]
    stretch = Stretch(resource("example/cards/cards-1.flac"), None, (0.5, 0.6))
    [picture], first, _ = find_responses(training.graph, training.recipes, stretch)
    for [kernel], response in zip(training.weights(1, 0), first, strict=True):
        offsets = response - correlate(picture, kernel, "same")[::2]
        assert np.ptp(offsets) < 1e-3 * np.ptp(response)


@pytest.mark.parametrize("recipe", [None, SpectrogramRecipe(), StftRecipe()])
def test_a_short_tone_lies_at_its_hertz_and_milliseconds(tmp_path, recipe):
    times_s = np.arange(16000) / 16000
    beep = np.sin(2 * np.pi * 2000 * times_s) * np.exp(-(((times_s - 0.55) / 0.006) ** 2))
    soundfile.write(sound := tmp_path / "a.wav", 0.5 * beep, 16000)
    if recipe:
        [table] = measure_piece(Piece(sound, current_digest(sound), [(0.5, 0.6)], (recipe,)))
        picture = table.values.reshape(recipe.shape)
    else:
        _, (chart, _), _ = FiltersPage().draw(
            Scene(open_specimen(["builtin:voicing"]), stretch_of(sound, 0.5, 0.6, None))
        )
        picture = chart.marks[0].values
    band, frame = np.unravel_index(picture.argmax(), picture.shape)
    for ruler, place, name in (
        (frequency_ruler(recipe, len(picture)), band, "2000"),
        (time_ruler(recipe, picture.shape[1], 100)._replace(marked=(50,)), frame, "50"),
    ):
        assert {text: at for at, text in ruler.axis.ticks}[name] == pytest.approx(place, abs=0.6)


def test_a_training_is_pooled_only_once():
    assert len(open_specimen(["builtin:voicing"] * 2).filters(2, 0)) == 4 * 16 * 16


@pytest.mark.parametrize("of_class", ["", "b"])
def test_features_that_move_together_share_nodes_and_take_their_class(of_class):
    random, columns = np.random.default_rng(0), FEATURE_SETS["acoustic"].columns
    codes, blocks = np.arange(400) % 2, np.arange(len(columns)) % 3
    causes = np.column_stack([codes == 0, codes == 1, random.normal(0, 0.5, 400)])
    values = (causes[:, blocks] + random.normal(0, 0.1, (400, len(columns)))).astype(np.float32)
    values[:, 0], values[5, 1] = 7, np.nan
    scene = Scene(planted_specimen("circle", 0), sample=Sample(values, Groups(["a", "b"], codes), 400))
    coloured, apart = (
        each.chart.marks[1] for each in FeaturesPage(resolution=1, of_class=of_class).draw(scene)
    )
    members = [own.split() for own in coloured.columns()["features"]]
    assert sorted(name for own in members for name in own) == sorted(columns[1:])
    found = [blocks[[columns.index(name) for name in own]] for own in members]
    assert sorted(map(set, found), key=min) == [{0}, {1}, {2}]
    order = np.argsort([own[0] for own in found])
    assert apart.values[order] == pytest.approx([1, 1, 0], abs=0.06)
    if of_class:
        assert coloured.values[order] == pytest.approx([-1, 1, 0], abs=0.15)
    else:
        assert coloured.groups.codes[order[:2]].tolist() == [0, 1]
