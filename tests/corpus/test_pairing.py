import pytest

from workbench.core.errors import FileError
from workbench.core.progress import Progress
from workbench.corpus.pairing import find_corpus


def paired(folder, names, opened=""):
    for name in names.split():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()
    progress = Progress()
    corpus = find_corpus(folder / opened, progress)
    pairs = [
        (each.name, each.annotation and each.annotation.relative_to(folder).as_posix())
        for each in corpus.recordings
    ]
    return pairs, [problem.path.relative_to(folder).as_posix() for problem in progress.problems]


@pytest.mark.parametrize(
    ("names", "pairs", "reported"),
    [
        ("a.WAV A.Textgrid", [("a.WAV", "A.Textgrid")], []),
        ("é.wav e\u0301.TextGrid", [("é.wav", "e\u0301.TextGrid")], []),
        ("a.1.wav a.1.TextGrid a.2.wav", [("a.1.wav", "a.1.TextGrid"), ("a.2.wav", None)], []),
        ("wav/a.wav grids/a.TextGrid", [("wav/a.wav", "grids/a.TextGrid")], []),
        (
            "wav/x/a.wav wav/y/a.wav tg/x/a.TextGrid tg/y/a.TextGrid",
            [("wav/x/a.wav", "tg/x/a.TextGrid"), ("wav/y/a.wav", "tg/y/a.TextGrid")],
            [],
        ),
        ("a.wav a.TextGrid out/a.TextGrid", [("a.wav", "a.TextGrid")], ["out/a.TextGrid"]),
        ("x/a.wav y/a.wav z/a.TextGrid", [("x/a.wav", None), ("y/a.wav", None)], ["z/a.TextGrid"]),
        ("a.mp3 a.wav b.TextGrid", [("a.wav", None)], ["a.mp3", "b.TextGrid"]),
        ("s10/a.wav s2/b.wav ._c.wav __MACOSX/d.wav", [("s2/b.wav", None), ("s10/a.wav", None)], []),
    ],
)
def test_sounds_and_textgrids_pair_by_name(tmp_path, names, pairs, reported):
    assert paired(tmp_path, names) == (pairs, reported)


@pytest.mark.parametrize(("sounds", "grids"), [("{}", "{}"), ("wav/{}", "tg/{}"), ("{}/wav", "{}/tg")])
def test_a_speaker_never_gets_the_textgrid_of_another(tmp_path, sounds, grids):
    sound, stray = f"{sounds.format('ann')}/a.wav", f"{grids.format('bob')}/a.TextGrid"
    whole = f"{sounds.format('bob')}/b.wav", f"{grids.format('bob')}/b.TextGrid"
    assert paired(tmp_path, " ".join([sound, stray, *whole])) == ([(sound, None), whole], [stray])


@pytest.mark.parametrize(
    ("names", "annotation", "reported"),
    [
        ("a.eaf a.TextGrid a.phn timed/a.lab", "a.TextGrid", []),
        ("a.WRD a.PHN a.TXT", "a.PHN", []),
        ("a.lab a.txt README.txt", None, []),
        ("a.lab timed/a.txt", "timed/a.txt", []),
        ("timed/a.csv timed/labels.csv", "timed/a.csv", []),
        ("a.eaf b.eaf timed/c.lab d.lab", "a.eaf", ["b.eaf", "timed/c.lab"]),
    ],
)
def test_annotations_of_every_format_pair_and_transcripts_do_not(tmp_path, names, annotation, reported):
    (tmp_path / "timed").mkdir()
    for name in names.split():
        timed = "start,end\n0,1\n" if name.endswith(".csv") else "0.5\t1.5\ta\n"
        (tmp_path / name).write_text(timed if name.startswith("timed") else "plain words")
    assert paired(tmp_path, "a.m4a") == ([("a.m4a", annotation)], reported)


@pytest.mark.parametrize("opened", ["a.wav", "a.TextGrid"])
def test_one_file_is_a_corpus_of_one_recording(tmp_path, opened):
    assert paired(tmp_path, "a.wav a.TextGrid b.wav", opened) == ([("a.wav", "a.TextGrid")], [])


def test_a_loop_of_links_is_walked_once(tmp_path):
    (tmp_path / "again").symlink_to(tmp_path)
    assert paired(tmp_path, "a.wav") == ([("a.wav", None)], [])


@pytest.mark.parametrize(
    ("opened", "cause"), [("", "holds no recordings"), ("x", "no such"), ("a.txt", "neither")]
)
def test_a_place_without_recordings_is_refused(tmp_path, opened, cause):
    with pytest.raises(FileError, match=cause):
        paired(tmp_path, "a.txt", opened)
