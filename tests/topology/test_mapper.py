import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

from workbench.core.errors import Cancelled, PhonotopeError
from workbench.topology.clustering import SingleLinkage, Ward
from workbench.topology.density import MAX_EXACT_POINTS, densest, neighbour_distances
from workbench.topology.lenses import eccentricity, principal_components
from workbench.topology.mapper import Cover, mapper


def ring(count, noise=0.03, seed=0):
    random = np.random.default_rng(seed)
    angles = random.uniform(0, 2 * np.pi, count)
    return np.column_stack([np.cos(angles), np.sin(angles)]) + random.normal(0, noise, (count, 2))


@pytest.mark.parametrize("count", [400, 5000, 100_000])
def test_a_noisy_circle_is_one_loop(count):
    points = ring(count)
    assert mapper(points, points[:, 0], Cover(8, 0.4)).betti_numbers() == (1, 1)


def test_two_circles_seen_through_two_components_are_two_loops():
    flat = np.vstack([ring(3000), np.add(ring(3000, seed=1), [3, 0])])
    points = flat @ np.linalg.qr(np.random.default_rng(0).normal(size=(9, 2)))[0].T
    assert mapper(points, principal_components(points, 2), Cover(20, 2 / 3)).betti_numbers() == (2, 2)


def test_the_density_filter_uncovers_a_circle_in_clutter():
    points = np.vstack([ring(3000), np.random.default_rng(1).uniform(-1.2, 1.2, (1500, 2))])
    core = points[densest(points, 30, 0.6)]
    assert mapper(points, points[:, 0], Cover(8, 0.4)).betti_numbers() == (1, 0)
    assert mapper(core, core[:, 0], Cover(8, 0.4)).betti_numbers() == (1, 1)


def test_ward_splits_groups_that_touch_and_leaves_plain_noise_whole():
    noise = np.random.default_rng(0).normal(size=(2000, 50))
    sides = np.arange(2000) % 2
    clusters = Ward()(noise + np.outer(sides, np.full(50, 0.7)))
    assert max(np.mean(clusters == sides), np.mean(clusters != sides)) > 0.97
    assert len(set(Ward()(noise))) == 1


def test_features_are_mapped_by_transposing_the_data():
    causes = np.random.default_rng(0).normal(size=(2, 5000))
    features = ring(200, noise=0) @ causes
    assert mapper(features, principal_components(features, 1), Cover(5, 0.4)).betti_numbers() == (1, 1)


@given(
    st.lists(st.tuples(*[st.integers(-3, 3)] * 3), max_size=60),
    st.builds(Cover, st.integers(1, 5), st.floats(0, 0.9), st.booleans()),
    st.sampled_from([SingleLinkage(), Ward()]),
    st.integers(1, 2),
)
def test_nodes_cover_all_points_and_edges_are_exactly_their_overlaps(cells, cover, clustering, axes):
    points = np.reshape(cells, (-1, 3)) / 7
    graph = mapper(points, points[:, :axes], cover, clustering)
    nodes = [set(rows.tolist()) for rows in graph.members]
    overlaps = {(a, b): len(nodes[a] & nodes[b]) for b in range(len(nodes)) for a in range(b)}
    assert set().union(*nodes) == set(range(len(points)))
    assert dict(zip(map(tuple, graph.edges.tolist()), graph.shared, strict=True)) == {
        pair: count for pair, count in overlaps.items() if count
    }


@given(st.integers(2, 600), st.integers(1, 700))
def test_neighbour_distances_are_those_of_a_full_sort(count, neighbours):
    points = np.random.default_rng(count).normal(1000, 1, (count, 4))
    expected = np.sort(cdist(points, points))[:, min(neighbours, count - 1)]
    assert neighbour_distances(points, neighbours) == pytest.approx(expected)


def test_sampled_densities_keep_nearly_the_same_core():
    points = np.random.default_rng(0).normal(size=(MAX_EXACT_POINTS + 4000, 8))
    some = np.partition(cdist(points[:500], points), 200)[:, 200]
    assert np.corrcoef(neighbour_distances(points, 200)[:500], some)[0, 1] > 0.98


def test_eccentricity_is_the_rms_distance_to_all_points():
    points = ring(50, noise=1)
    assert eccentricity(points) == pytest.approx(np.sqrt(np.mean(cdist(points, points) ** 2, axis=1)))


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: mapper([[0.0], [np.nan]], [0, 1], Cover()), "not finite"),
        (lambda: mapper([[0.0], [1.0]], [0], Cover()), "1 values for 2 points"),
        (lambda: mapper(ring(9), ring(9), Cover(101)), "at most 10,000 bins"),
        (lambda: Cover(overlap=1), "overlap"),
        (lambda: densest(ring(9), 3, 0), "fraction"),
    ],
)
def test_nonsense_is_refused(attempt, cause):
    with pytest.raises(PhonotopeError, match=cause):
        attempt()


def test_mapper_can_be_cancelled():
    def cancel():
        raise Cancelled

    with pytest.raises(Cancelled):
        mapper(ring(50), ring(50), Cover(), check=cancel)
