"""The command that compares first layers."""

import csv
import json

import pytest

from workbench.core import deep


def test_it_prints_and_writes_the_same_cells(phonotope, example, tmp_path):
    pytest.importorskip("torch")
    quick = "--task=voicing", "--layer=KF", "--seeds=1", "--epochs=1", "--no-less-data"
    table, figure = tmp_path / "layers.csv", tmp_path / "layers.svg"
    shown = phonotope("banks", example, *quick, "-o", table, "--figure", figure)
    cells = json.loads(phonotope("banks", example, *quick, "--json").out)["cells"]
    assert [each["first_layer"] for each in cells[::3]] == ["nol", "kf", "acoustic"]
    written = csv.DictReader(table.read_text().splitlines())
    assert [float(row["accuracy"]) for row in written] == [each["accuracy"] for each in cells]
    assert f"{100 * cells[3]['accuracy']:.1f}" in shown.out.splitlines()[2]
    assert "cannot rank the layers" in shown.err
    assert figure.read_text().count('id="axes_') == 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--seeds=0"], "seeds must be"),
        (["--layer=nol,gabor"], "no first layer 'gabor'"),
        (["--figure=layers.doc"], "must end in"),
        ([], "full edition"),
    ],
)
def test_it_refuses_before_any_work(phonotope, example, monkeypatch, arguments, cause):
    monkeypatch.setattr(deep, "find_spec", lambda _: None)
    status, out, err = phonotope("banks", example, *arguments)
    assert (status, out) == (1, "")
    assert cause in err
