import csv
import io
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.path import Path as Outline
from PIL import Image

from tests.charts import AWKWARD, cloud, every_kind
from workbench.core.charts import Axis, Bars, Chart, Grid, Line
from workbench.core.charts.drawings import Theme, Words
from workbench.core.charts.layout import lay_out
from workbench.core.charts.name_placing import spread_out
from workbench.core.charts.palette import PALETTE, rgba
from workbench.core.charts.picking import inside
from workbench.core.errors import FileError
from workbench.formats.figures import figure_bytes
from workbench.workflows.atlas.graph_layout import node_places
from workbench.workflows.writing.figures import write_figure

THEME = Theme("#ffffff", "#000000", "#808080")


def svg_text(charts):
    return figure_bytes(charts, ".svg").decode()


def rows_of(charts):
    return list(csv.DictReader(io.StringIO(figure_bytes(charts, ".csv").decode("utf-8-sig"))))


@pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")
def test_every_kind_of_mark_makes_a_figure_with_users_text_as_text():
    svg = svg_text(list(every_kind().values()))
    assert ElementTree.fromstring(svg).tag.endswith("svg")
    assert "<!-- $\\frac$ -->" in svg
    assert "<!-- _sil -->" in svg
    assert "<unk>" not in svg


def test_a_png_has_300_dpi_and_shows_the_palette():
    picture = Image.open(io.BytesIO(figure_bytes(every_kind()["bars"], ".png", (4, 3))))
    assert picture.size == (1200, 900)
    assert picture.info["dpi"] == pytest.approx((300, 300), abs=0.01)
    assert (np.array(picture) == rgba(PALETTE[1])).all(axis=2).mean() > 0.03


def test_a_pdf_embeds_the_font_that_has_ipa_and_is_the_same_each_time():
    pdf = figure_bytes(cloud(20), ".pdf")
    assert b"NotoSans" in pdf
    assert b"/Type3" not in pdf
    assert pdf == figure_bytes(cloud(20), ".pdf")


def test_only_dense_points_become_a_picture_in_a_vector_file():
    assert "<image" not in svg_text(cloud(50))
    assert svg_text(cloud(6000)).count("<use") < 300


def test_the_table_names_columns_by_the_axes_and_runs_no_formula():
    chart = cloud(40)
    rows = rows_of(chart)
    assert [float(row["x <i>"]) for row in rows] == pytest.approx(chart.marks[0].x)
    assert {row["group"] for row in rows} == {*AWKWARD, "'=1+1"} - {"=1+1"}


def test_the_table_has_a_row_for_each_item_of_each_mark():
    names = Axis("phone", categories=["a", "b"])
    bars = Chart(
        "Bars", [Bars([1, np.nan], [0, 0], [2, 2]), Line([0], [5], name="chance")], names, Axis("score")
    )
    grid = Chart("Grid", [Grid(np.array([[1, 2], [3, 4]]))], names, Axis("time"))
    rows = rows_of([bars, grid])
    assert [(row["phone"], row["score"], row["high"]) for row in rows[:3]] == [
        ("a", "1", "2"),
        ("b", "", "2"),
        ("a", "5", ""),
    ]
    assert [row["phone"] + row["time"] + row["value"] for row in rows[3:]] == ["a01", "b02", "a13", "b14"]


def test_a_file_that_is_replaced_is_kept_and_a_strange_ending_is_refused(tmp_path):
    path = tmp_path / "figure.CSV"
    path.write_text("mine")
    assert write_figure(cloud(3), path).read_text() == "mine"
    with pytest.raises(FileError, match=r"figure\.doc.*\.pdf"):
        write_figure(cloud(3), tmp_path / "figure.doc")


@given(st.sampled_from([500, 6000]), st.integers(1, 40))
def test_groups_look_different_in_the_legend_or_are_named_on_the_points(count, groups):
    drawing = lay_out(cloud(count, groups), THEME)
    looks = {(key.colour.tobytes(), key.shape) for key in drawing.keys}
    names = [name for layer in drawing.layers if isinstance(layer, Words) for name in layer.texts]
    assert sorted([len(looks), len(names)]) == [0, groups]


@given(st.integers(0, 10_000), st.integers(3, 30))
def test_a_lasso_holds_the_points_that_matplotlib_finds_in_it(seed, corners):
    random = np.random.default_rng(seed)
    points, outline = random.random((200, 2)), random.random((corners, 2))
    points[0] = np.nan
    assert (
        inside(points, outline).tolist() == np.flatnonzero(Outline(outline).contains_points(points)).tolist()
    )


def test_names_in_one_place_are_moved_apart():
    places = spread_out(np.zeros((12, 2)), ["a"] * 12, 10)
    gaps = np.abs(places[:, None] - places).max(axis=2)
    assert places[0].tolist() == [0, 0]
    assert gaps[~np.eye(12, dtype=bool)].min() >= 10


def test_a_chain_of_nodes_is_laid_out_in_order_beside_a_lone_one():
    places = node_places(6, np.arange(4), np.arange(1, 5))
    gaps = np.linalg.norm(places[:, None] - places, axis=2)
    assert np.abs(places).max() == pytest.approx(1)
    assert gaps[0, 1] < gaps[0, 2] < gaps[0, 3]
    assert gaps[5, :5].min() > 0.3


def test_an_uneven_scale_has_only_its_own_ticks():
    axis = Axis(ticks=[(0.25, "500 Hz"), (0.75, "4 kHz")])
    svg = svg_text(Chart("Bands", [Line([0, 1], [0, 1])], axis, Axis(hidden=True)))
    assert ["<!-- 500 Hz -->" in svg, "<!-- 4 kHz -->" in svg, "<!-- 0.2 -->" in svg] == [True, True, False]


def test_places_on_an_uneven_scale_do_not_bear_its_unit():
    chart = Chart("Bands", [Line([0], [3])], Axis("Frequency (Hz)", ticks=[(0, "500")]), Axis("Level"))
    assert rows_of(chart) == [{"mark": "line", "x": "0", "Level": "3"}]
