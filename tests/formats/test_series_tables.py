import numpy as np

from workbench.core.progress import Progress
from workbench.formats.series.table import read_series


def read(folder, cell):
    rows = "".join(f"{row / 10};{row % 3};{cell(row % 4)};left\n" for row in range(12))
    (path := folder / "sensor.csv").write_text("time;x;y;hand\n" + rows, "utf_8")
    values = read_series(path, None, None, progress := Progress()).values
    return values, [problem.cause for problem in progress.problems]


def test_the_typographic_minus_is_a_minus(tmp_path):
    values, problems = read(tmp_path, "\N{MINUS SIGN}{}".format)
    assert (values.shape, problems) == ((12, 2), [])
    assert np.array_equal(values, read(tmp_path, "-{}".format)[0])


def test_a_column_of_unreadable_numbers_is_named(tmp_path):
    values, problems = read(tmp_path, "1.00{},5".format)
    assert (values.shape, problems) == ((12, 1), ["columns whose numbers are not plain are left out: 'y'"])
