import numpy as np
import pytest
import soundfile

from tests import movements
from workbench.workflows.writing.tiers import read_styled


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    return movements.write_video(tmp_path_factory.mktemp("video") / "disc.mp4", swelling=1.5)


@pytest.fixture
def track(phonotope, tmp_path):
    """The table's columns: times, scores and marks."""

    def columns(*arguments):
        outcome = phonotope("track", *arguments, "-o", tmp_path / "out.csv")
        assert (outcome.status, outcome.out) == (0, ""), outcome.err
        assert (tmp_path / "out.csv").read_text().startswith("time_s,periodicity,voiced\n")
        return np.loadtxt(tmp_path / "out.csv", delimiter=",", skiprows=1, unpack=True)

    return columns


def write_series(path, header="time_s,a,b,c", delimiter=",", columns=None):
    columns = np.column_stack(movements.series()) if columns is None else columns
    np.savetxt(path, columns, "%.6f", delimiter, header=header, comments="")
    return path


def test_speech_gives_a_table_a_figure_and_a_tier_beside_the_users_own(track, corpus, tmp_path):
    textgrid = sorted(corpus.glob("*.TextGrid"))[0]
    [sound] = (each for each in corpus.glob(f"{textgrid.stem}.*") if each.suffix in (".flac", ".wav"))
    before = read_styled(textgrid)[0].tiers
    times_s, scores, marks = track(sound, "--textgrid", textgrid, "--figure", tmp_path / "curve.svg")
    assert np.diff(times_s) == pytest.approx(0.005)
    assert times_s[-1] == pytest.approx(soundfile.info(sound).duration, abs=0.005)
    assert 0.15 < marks.mean() < 0.85
    assert np.mean((scores >= 0.5) == marks) > 0.97
    *kept, added = read_styled(textgrid)[0].tiers
    assert (tuple(kept), added.name, {item.label for item in added.items}) == (
        before,
        "voicing",
        {"", "voiced"},
    )
    assert "<svg" in (tmp_path / "curve.svg").read_text()


def test_a_channel_is_chosen(track, tmp_path):
    channels = np.random.default_rng(0).normal(0, 0.1, 16_000), np.sin(np.arange(16_000) / 15) / 2
    soundfile.write(sound := tmp_path / "two.wav", np.column_stack(channels), 16_000)
    assert [round(track(sound, "--channel", number)[2].mean(), 1) for number in (1, 2)] == [0, 1]


@pytest.mark.parametrize("options", [[], ["--frames=sum"], ["--score=sw1pers"]])
def test_a_drifting_disc_is_periodic_while_it_oscillates(track, video, options):
    times_s, _, marks = track(video, *options)
    assert movements.frame_accuracy(times_s, marks) > 0.9


def test_drift_alone_is_not_periodic(track, tmp_path):
    assert not track(movements.write_video(tmp_path / "drift.avi", reach=0, noise=0, rate=10))[2].any()


def test_a_cut_video_is_tracked_as_far_as_it_goes(track, tmp_path):
    video = movements.write_video(tmp_path / "cut.mkv", rate=15)
    video.write_bytes(video.read_bytes()[: video.stat().st_size * 6 // 10])
    times_s, _, marks = track(video)
    assert 8 < times_s[-1] < 14
    assert marks[(times_s > 4) & (times_s < 6)].all()


def test_tables_as_people_save_them_give_the_same_curve(track, tmp_path):
    times_s, scores, marks = track(plain := write_series(tmp_path / "plain.csv"))
    assert movements.frame_accuracy(times_s, marks) > 0.9

    clock_s, channels = movements.series()
    rows = plain.read_text().splitlines()
    (excel := tmp_path / "excel.csv").write_text(
        "Mouse 3\r\n" + "\r\n".join(rows).replace(",", ";").replace(".", ",") + "\r\n;;;\r\n", "utf-8-sig"
    )
    numbered = [f'"{number or ""}",{row},"rest"' for number, row in enumerate(rows)]
    (from_r := tmp_path / "r.csv").write_text("\n".join(numbered))
    in_ms = write_series(tmp_path / "ms.tsv", "Time (ms)\ta\tb\tc", "\t", np.c_[clock_s * 1000, channels])
    bare = write_series(tmp_path / "bare.txt", "", " ", channels)
    for arguments in ([excel], [from_r], [in_ms], [bare, "--rate=50"]):
        assert track(*arguments)[:2] == pytest.approx(np.array([times_s, scores]), abs=0.01)


def test_missing_cells_are_filled_with_a_warning(phonotope, tmp_path):
    columns = np.column_stack(movements.series())
    columns[100:103, 1] = np.nan
    outcome = phonotope(
        "track", write_series(tmp_path / "gaps.csv", columns=columns), "-o", tmp_path / "o.csv"
    )
    assert "3 cells with no number" in outcome.err
    assert "2 stretches" in outcome.err


@pytest.mark.parametrize(
    ("name", "content", "options", "cause"),
    [
        ("a.csv", "x,y\n1,2\n3,4\n", [], "no column of seconds"),
        ("a.csv", "time,y\n1,2\n3,4\n", [], "too short"),
        ("a.csv", "time,y\n1,2\n3,4\n2,4\n", [], "runs backwards after 3 s"),
        ("a.csv", "time,y\n1,2\n2,4\n3,4\n9e9,4\n", [], "time jumps"),
        ("a.csv", "time,y\n1,2\n1,4\n", [], "different times"),
        ("a.csv", "time\n1\n2\n", [], "columns of measurements"),
        ("a.csv", "time,y\n1,2\n2,4\n", ["--channel=2"], "only 1 channel"),
        ("a.csv", "time,y\n1,2\n2,4\n3,4,5,6\n", [], "do not make a table"),
        ("a.csv", "only,words\n", [], "no rows of numbers"),
        ("a.csv", "time,y\n1,2\n", ["--preset=wheezes"], "needs a sound"),
        ("a.mp4", "no video", [], "not a readable video"),
        ("a.wav", "", [], "empty"),
        ("out.csv", "time,y\n1,2\n", [], "the file to be tracked"),
    ],
)
def test_a_bad_file_is_named_with_the_cause(phonotope, tmp_path, name, content, options, cause):
    (path := tmp_path / name).write_text(content)
    outcome = phonotope("track", path, *options, "-o", tmp_path / "out.csv")
    assert outcome.status == 1
    assert str(path) in outcome.err
    assert cause in outcome.err
    assert [each.read_text() for each in tmp_path.iterdir()] == [content]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--preset=snoring"], "voicing, wheezes or movement"),
        (["--preset=wheezes", "--score=learned"], "lifetime or sw1pers"),
        (["--threshold=nan"], "threshold"),
        (["--rate=0"], "above 0"),
        (["--preset=voicing", "--frames=sum"], "go with --preset movement"),
        (["--textgrid=a.wav"], "must end in .TextGrid"),
        (["--figure=a.jpg"], "must end in"),
    ],
)
def test_bad_options_are_refused_before_any_work(phonotope, tmp_path, options, cause):
    outcome = phonotope("track", tmp_path / "absent.wav", *options, "-o", tmp_path / "out.csv")
    assert (outcome.status, cause in outcome.err) == (1, True)
