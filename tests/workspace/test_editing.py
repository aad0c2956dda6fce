from dataclasses import replace

import pytest

from tests.annotations import SAMPLE, edges, labels, write_recording
from tests.workspace.editing import Desk
from workbench.core.annotation import Annotation, Item, Tier
from workbench.core.errors import PhonotopeError
from workbench.workspace.editing import navigation, tiers
from workbench.workspace.editing.labels import Search

WORDS, PHONES, TONES = range(3)


def desk_with(tmp_path, *items):
    tier = Tier("odd", "interval", 0, 1, tuple(Item(*item) for item in items))
    return Desk(write_recording(tmp_path / "odd.wav", Annotation(0, 1, (tier,))))


def test_a_boundary_splits_an_interval_and_its_removal_joins_the_labels(desk):
    desk.at(PHONES, 0.5).add_boundaries()
    desk.editor.set_label("ː")
    assert labels(desk.annotation.tiers[PHONES]) == ["", "s", "ʌ", "ː", "n", ""]
    desk.editor.remove_boundary()
    assert desk.annotation.tiers[PHONES].items[2] == Item(0.4, 0.6, "ʌː")


def test_a_selection_becomes_an_interval_in_one_step(desk):
    desk.at(WORDS, 0.85, 0.9).add_boundaries()
    assert edges(desk.annotation.tiers[WORDS]) == [0.2, 0.8, 0.85, 0.9]
    desk.editor.undo()
    assert desk.annotation == SAMPLE


@pytest.mark.parametrize("time_s", [0, 0.4, 0.4 + 1e-9, 1])
def test_no_boundary_is_added_on_another(desk, time_s):
    with pytest.raises(PhonotopeError, match="boundary here already"):
        desk.at(PHONES, time_s).add_boundaries()


def test_points_are_added_moved_and_removed(desk):
    desk.at(TONES, 0.7).add_boundaries()
    desk.editor.set_label("L%")
    desk.editor.move_boundary(0.9, together=False)
    desk.at(TONES, 0.5).remove_boundary()
    assert desk.annotation.tiers[TONES].items == (Item(0.9, 0.9, "L%"),)


def test_a_drag_is_one_step_and_stops_short_of_its_neighbour(desk):
    desk.editor.begin_drag(PHONES, 0.4, together=False)
    for time_s in (0.45, 0.5, 0.99):
        desk.editor.drag_to(time_s)
    assert desk.annotation == SAMPLE
    desk.editor.end_drag()
    assert 0.599 < edges(desk.annotation.tiers[PHONES])[1] < 0.6
    assert len(desk.document.undoable) == 1


@pytest.mark.parametrize(("together", "word_start"), [(True, 0.1), (False, 0.2)])
def test_aligned_boundaries_can_move_together(desk, together, word_start):
    desk.at(PHONES, 0.2).move_boundary(0.1, together)
    assert [edges(tier)[0] for tier in desk.annotation.tiers] == [word_start, 0.1, 0.5]


def test_the_letters_of_a_label_are_undone_together(desk):
    for text in ("sunn", "sunny"):
        desk.at(WORDS, 0.3).set_label(text)
    desk.at(PHONES, 0.3).set_label("z")
    desk.editor.undo()
    assert labels(desk.annotation.tiers[WORDS])[1] == "sunny"
    desk.editor.undo()
    assert not desk.document.is_unsaved


def test_a_gap_takes_a_label_and_other_oddities_stay(tmp_path):
    desk = desk_with(tmp_path, (0, 0.2, "a"), (0.5, 0.5, "none"), (0.5, 0.8, "b"), (0.7, 1, "c"))
    desk.at(0, 0.3).set_label("gap")
    desk.save()
    assert labels(Desk(desk.textgrid).annotation.tiers[0]) == ["a", "gap", "none", "b", "c"]


@pytest.mark.parametrize("rounded", [0.1 + 0.2, 0.2999999])
def test_neighbours_that_round_their_boundary_differently_move_as_one(tmp_path, rounded):
    desk = desk_with(tmp_path, (0, rounded, "a"), (0.3, 1, "b"))
    desk.at(0, 0.3).move_boundary(0.2, together=False)
    assert desk.annotation.tiers[0].items == (Item(0, 0.2, "a"), Item(0.2, 1, "b"))


def test_every_edge_of_an_odd_tier_can_be_moved_and_removed(tmp_path):
    items = (
        (0, 0.2, "a"),
        (0.3, 0.3, "none"),
        (0.3, 0.9, "b"),
        (0.4, 0.5, "c"),
        (0.6, 0.65, "d"),
        (0.7, 1, "e"),
    )
    desk = desk_with(tmp_path, *items)
    for edge in (0.2, 0.3, 0.4, 0.5, 0.6, 0.7):
        for act in (
            lambda editor: editor.move_boundary(0.55, False),
            lambda editor: editor.remove_boundary(),
        ):
            act(desk.at(0, edge))
            found = desk.annotation.tiers[0].items
            assert [item.start for item in found] == sorted(item.start for item in found)
            assert "".join(item.label for item in found) == "anonebcde"
            desk.editor.undo()


def test_tiers_are_added_copied_renamed_moved_and_removed(desk):
    editor = desk.at(PHONES, 0)
    tiers.duplicate_tier(editor, "broad")
    tiers.move_tier(editor, -1)
    tiers.add_tier(editor, "notes", "point")
    tiers.rename_tier(editor, "marks")
    tiers.remove_tier(desk.at(0, 0))
    assert [tier.name for tier in desk.annotation.tiers] == ["broad", "phones", "tones", "marks"]
    assert desk.annotation.tiers[0] == replace(SAMPLE.tiers[PHONES], name="broad")


def test_a_hidden_tier_is_passed_over_and_still_saved(desk):
    tiers.hide_tier(desk.at(PHONES, 0.5))
    navigation.step_tier(desk.editor, 1)
    desk.editor.set_label("L*")
    desk.save()
    assert Desk(desk.textgrid).annotation.tiers[1:] == (
        SAMPLE.tiers[PHONES],
        Tier("tones", "point", 0, 1, (Item(0.5, 0.5, "L*"),)),
    )


def test_the_selection_steps_extends_and_goes_round(desk):
    editor, seen = desk.at(PHONES, 0.5), []
    for move, step in [
        (navigation.step_item, 1),
        (navigation.extend_selection, -1),
        (navigation.extend_selection, 1),
    ] + [(navigation.step_item, -1)] * 3:
        move(editor, step)
        seen.append(editor.view.selection)
    assert seen == [(0.6, 0.8), (0.4, 0.8), (0.4, 1), (0.2, 0.4), (0, 0.2), (0.8, 1)]


def test_search_sees_labels_as_they_look(tmp_path):
    desk = desk_with(
        tmp_path, (0, 0.2, "e\u0301"), (0.2, 0.4, "é "), (0.4, 0.6, r"\e'"), (0.6, 0.8, "e"), (0.8, 1, "É")
    )
    assert [navigation.find_next(desk.editor, Search("é")) for _ in range(3)] == [(2, 3), (3, 3), (1, 3)]
    assert navigation.replace_all(desk.editor, Search("e", whole_label=False), "ɛ") == 1
    with pytest.raises(PhonotopeError, match="'x' is not on the tier 'odd'"):
        navigation.find_next(desk.editor, Search("x"))


def test_replacing_on_all_tiers_is_one_step(desk):
    assert navigation.replace_all(desk.editor, Search("s", whole_label=False, every_tier=True), "z") == 2
    assert labels(desk.annotation.tiers[WORDS])[1] == "zun"
    desk.editor.undo()
    assert desk.annotation == SAMPLE
