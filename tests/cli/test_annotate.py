from dataclasses import replace

import parselmouth
from parselmouth.praat import call

from tests.workflows.grids import change_phones
from workbench.formats.textgrid import read_textgrid, textgrid_bytes
from workbench.phonology.phones import is_pause


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*.*")}


def predictions(folder):
    return {
        (grid.name, item.start, item.end): item.label
        for grid in folder.rglob("*.TextGrid")
        for item in read_textgrid(grid).tiers[-1].items
        if item.label
    }


def test_a_tier_is_added_that_praat_reads_and_nothing_else_changes(phonotope, model, example, tmp_path):
    before = contents(example)
    outcome = phonotope("annotate", model, example, "-o", tmp_path / "out")
    assert (outcome.status, outcome.out) == (0, "")
    assert "17 TextGrids" in outcome.err
    assert contents(example) == before
    for source in example.rglob("*.TextGrid"):
        target = tmp_path / "out" / source.relative_to(example)
        *kept, new = read_textgrid(target).tiers
        assert tuple(kept) == read_textgrid(source).tiers
        assert {item[:2] for item in new.items if item.label} <= {item[:2] for item in kept[-1].items}
        grid = parselmouth.read(str(target))
        assert call(grid, "Get tier name", 3) == "predicted voicing"
        numbers = range(1, call(grid, "Get number of intervals", 3) + 1)
        assert [call(grid, "Get label of interval", 3, n) for n in numbers] == [i.label for i in new.items]
    assert set(predictions(tmp_path / "out").values()) == {"voiced", "voiceless"}


def test_predictions_never_depend_on_labels(phonotope, model, corpus, tmp_path):
    phonotope("annotate", model, corpus, "-o", tmp_path / "true", "--every-interval", "--no-cache")
    assert len(predictions(tmp_path / "true")) > 50
    for label in ("S", "M", "unknown"):
        for grid in corpus.glob("*.TextGrid"):
            change_phones(
                grid, lambda item, new=label: item if is_pause(item.label) else item._replace(label=new)
            )
        phonotope("annotate", model, corpus, "-o", tmp_path / label, "--no-cache")
        assert predictions(tmp_path / label) == predictions(tmp_path / "true")


def test_in_place_keeps_the_earlier_versions_and_a_repeat_changes_nothing(phonotope, model, corpus, home):
    originals = {grid.read_bytes() for grid in corpus.glob("*.TextGrid")}
    assert "Earlier versions are kept" in phonotope("annotate", model, corpus, "-o", corpus).err
    assert {copy.read_bytes() for copy in home.rglob("*.TextGrid")} == originals
    once = contents(corpus)
    assert phonotope("annotate", model, corpus, "-o", corpus).status == 0
    assert contents(corpus) == once


def test_corrections_to_an_earlier_output_survive(phonotope, model, corpus, tmp_path):
    out = tmp_path / "out"
    phonotope("annotate", model, corpus, "-o", out)
    change_phones(out / "cards-1.TextGrid", lambda item: item._replace(label="corrected"))
    corrected_phones = (out / "cards-1.TextGrid").read_bytes()
    earlier = read_textgrid(out / "cards-2.TextGrid")
    *others, predicted = earlier.tiers
    corrected = replace(predicted, items=tuple(item._replace(label="mine") for item in predicted.items))
    (out / "cards-2.TextGrid").write_bytes(textgrid_bytes(replace(earlier, tiers=(*others, corrected))))

    assert "cards-1.TextGrid: left as it is" in phonotope("annotate", model, corpus, "-o", out).err
    assert (out / "cards-1.TextGrid").read_bytes() == corrected_phones
    expected = (*others, corrected, replace(predicted, name="predicted voicing 2"))
    assert read_textgrid(out / "cards-2.TextGrid").tiers == expected


def test_each_speaker_of_a_dialogue_gets_a_tier(phonotope, model, corpus, tmp_path):
    grid = corpus / "cards-1.TextGrid"
    annotation = read_textgrid(grid)
    tiers = tuple(replace(annotation.tiers[-1], name=f"{name} - phones") for name in ("Ann", "Bob"))
    grid.write_bytes(textgrid_bytes(replace(annotation, tiers=tiers)))
    phonotope("annotate", model, grid, "-o", tmp_path / "out")
    ann, bob = read_textgrid(tmp_path / "out" / grid.name).tiers[2:]
    assert (ann.name, bob.name) == ("Ann - predicted voicing", "Bob - predicted voicing")
    assert ann.items == bob.items


def test_clips_without_textgrids_are_classified_whole(phonotope, model, corpus, tmp_path):
    phonotope("search", corpus, "N", "--clips", clips := tmp_path / "clips")
    assert phonotope("annotate", model, clips, "-o", clips).status == 1
    assert phonotope("annotate", model, clips, "-o", clips, "--whole-recordings").status == 0
    tiers = [tier for path in clips.glob("*.TextGrid") for tier in read_textgrid(path).tiers]
    assert [(tier.name, len(tier.items)) for tier in tiers] == [("predicted voicing", 1)] * len(tiers)
    assert f"{len(list(clips.glob('*.wav')))} tokens waiting" in phonotope("review", clips).err
