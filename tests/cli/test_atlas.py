import csv

import pytest


def test_two_speakers_side_by_side_as_figures_and_data(phonotope, example, tmp_path):
    folder = tmp_path / "atlas"
    sides = "--speaker", "cards", "--speaker", "commands"
    outcome = phonotope(
        "atlas", example, *sides, "--page=loops,transitions", "--param=colour=phone", "-o", folder
    )
    names = ["loops.pdf", "loops.csv", "transitions.pdf", "transitions.csv"]
    assert outcome.out.splitlines() == [str(folder / name) for name in names]
    assert (folder / "loops.pdf").read_bytes().startswith(b"%PDF")
    with (folder / "loops.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert {row["speaker"] for row in rows} == {"cards", "commands"}
    assert all(row["chart"].startswith(row["speaker"]) and row["Lifetime"] and row["start_s"] for row in rows)
    assert {row["phone"] for row in rows if row["label"] == "EH"} == {"ɛ"}


def test_a_page_with_nothing_to_show_is_left_out(phonotope, example, tmp_path):
    corpora = example / "cards", example / "commands"
    outcome = phonotope(
        "atlas", *corpora, "--label=s", "--page=vowels,transitions", "--format=csv", "-o", tmp_path
    )
    assert (outcome.status, outcome.out.strip()) == (0, str(tmp_path / "transitions.csv"))
    assert "the page 'vowels' was left out" in outcome.err


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--page=nothing", "no page 'nothing'"),
        ("--format=gif", "no format 'gif'"),
        ("--param=arrows=0", "arrows must be a whole number from 1"),
        ("--param=loops.arrows=3", "transitions.arrows"),
        ("--set=nothing", "features must be one of auto"),
        ("--label=ʘ", "no label of cards matches 'ʘ'"),
        ("--speaker=nobody", "No speaker is 'nobody'"),
        ("--query=none", "No query is saved as 'none'"),
    ],
)
def test_mistakes_are_named_and_nothing_is_written(phonotope, corpus, tmp_path, option, message):
    outcome = phonotope("atlas", corpus, option, "-o", tmp_path / "atlas")
    assert outcome.status == 1
    assert message in outcome.err
    assert not (tmp_path / "atlas").exists()
