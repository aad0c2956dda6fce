"""Whatever is applied, edited or decided, in any order, a person's work stays."""

from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.core.annotation import Annotation, Item, interval_tier
from workbench.core.changes import ItemSplice, apply
from workbench.core.errors import FileError
from workbench.core.tokens import Recording
from workbench.phonology.tasks import Task
from workbench.workflows.review.decisions import SKIPPED, Decisions, deciding, items_on
from workbench.workflows.review.ledger import Guess, Run, ledger_path, read_runs, write_runs
from workbench.workflows.review.placing import place
from workbench.workflows.review.queue import LISTINGS, entries_of

TASK = Task("voicing")
VOICED, VOICELESS = TASK.classes
PHONES = [Item(float(n), n + 1.0, label) for n, label in enumerate("smsm")]
BARE = Annotation(0, 5, (interval_tier("phones", 0, 5, PHONES),))
RECORDING = Recording("a.wav", Path("a.wav"), None, None)

classes = st.sampled_from(TASK.classes)
places = st.integers(0, len(PHONES) - 1)


def run_of(labels, confidences=(0.9,) * 4):
    guesses = (
        Guess(*p[:2], *said) for p, said in zip(PHONES, zip(labels, confidences, strict=True), strict=True)
    )
    return Run(TASK, TASK.classes, tuple(guesses), "phones")


def typed(annotation, tier, place, label):
    item = annotation.tiers[tier].items[place]
    return apply(annotation, [ItemSplice(tier, place, place + 1, (item._replace(label=label),))])[0]


def names(annotation):
    return [tier.name for tier in annotation.tiers]


@given(st.lists(st.lists(classes, min_size=4, max_size=4) | st.tuples(places, classes), max_size=12))
def test_no_edited_tier_is_ever_replaced_and_no_other_piles_up(steps):
    annotation, runs, _ = place(BARE, (), [run_of([VOICED] * 4)], "first")
    as_applied, edited = annotation.tiers[-1], []
    for number, step in enumerate(steps):
        if isinstance(step, tuple):
            annotation = typed(annotation, len(annotation.tiers) - 1, *step)
            continue
        edited += [annotation.tiers[-1]] * (annotation.tiers[-1] != as_applied)
        annotation, runs, _ = place(annotation, runs, [run_of(step)], f"save {number}")
        as_applied = annotation.tiers[-1]
        assert annotation.tiers[:-1] == (*BARE.tiers, *edited)
        assert [item.label for item in as_applied.items[:4]] == step


def test_predictions_that_were_never_saved_do_not_disown_the_saved_ones():
    saved, runs, _ = place(BARE, (), [run_of([VOICED] * 4)], "absent")
    runs = place(saved, runs, [run_of([VOICELESS] * 4)], "unchanged").runs
    again = run_of([VOICED, VOICELESS] * 2)
    assert place(saved, runs, [again], "unchanged").names == ["predicted voicing"]
    assert place(saved, runs, [again], "saved since").names == ["predicted voicing 2"]


def test_a_tier_of_unknown_origin_is_neither_doubled_nor_replaced():
    known = run_of([VOICED] * 4)
    annotation, runs, _ = place(place(BARE, (), [known], "").annotation, (), [known], "")
    assert names(annotation) == ["phones", "predicted voicing"]
    assert place(annotation, runs, [known], "")[:2] == (annotation, runs)
    assert place(annotation, runs, [run_of([VOICELESS] * 4)], "").names == ["predicted voicing 2"]


@given(st.lists(st.tuples(places, classes | st.sampled_from(["", SKIPPED])), max_size=12))
def test_decisions_make_a_sound_tier_above_the_predictions(steps):
    first, runs, _ = place(BARE, (), [run_of([VOICED] * 4)], "")
    annotation, expected = first, [""] * 4
    for at, decision in steps:
        annotation = apply(annotation, deciding(annotation, runs[0], PHONES[at][:2], decision))[0]
        expected[at] = decision
    assert [entry.decision for entry in entries_of(RECORDING, annotation, runs)] == expected
    assert (annotation.tiers[0], annotation.tiers[-1]) == first.tiers
    assert len(annotation.tiers) == 2 + any(expected)
    for one, following in pairwise(items_on(annotation, "reviewed voicing")):
        assert one.end == following.start
        assert one.label or following.label


def test_a_decision_follows_a_moved_boundary_and_a_typed_label_is_one():
    annotation, runs, _ = place(BARE, (), [run_of([VOICED] * 4)], "")
    annotation = typed(annotation, 1, 2, VOICELESS)
    annotation = apply(annotation, deciding(annotation, runs[0], (0, 1), VOICED))[0]
    annotation, runs, _ = place(annotation, runs, [run_of([VOICED] * 4)], "later")
    decisions = Decisions(annotation, runs, "reviewed voicing")
    assert [decisions.at(span) for span in [(0.1, 1.2), (1.2, 2), (2, 3)]] == [VOICED, "", VOICELESS]


def test_the_surest_disputes_come_first_then_the_least_certain_and_skipped_tokens_last():
    said = run_of([VOICED, VOICELESS, VOICELESS, VOICED], [0.6, 0.99, 0.95, 0.55])
    annotation, runs, _ = place(BARE, (), [said], "")
    entries = entries_of(RECORDING, annotation, runs)

    def order(listing):
        return [entry.span[0] for entry in LISTINGS[listing].of(entries)]

    assert (order("waiting"), order("disputed"), order("uncertain")) == ([1, 0, 3, 2], [1, 0], [3, 0, 2, 1])
    entries[1].decision, entries[3].decision = SKIPPED, VOICED
    assert (order("waiting"), order("reviewed")) == ([0, 2, 1], [3])
    without_ledger = entries_of(RECORDING, annotation, ())
    assert [(e.is_disputed, e.confidence) for e in without_ledger] == [(True, None)] * 2 + [(False, None)] * 2


def test_a_ledger_of_format_1_is_read_and_written_alike(tmp_path):
    stored = Path(__file__).with_name("format-1.TextGrid")
    (run,) = read_runs(stored)
    assert run == replace(run_of([VOICED] * 4), model="0123")
    write_runs(tmp_path / "a.TextGrid", (run,))
    assert read_runs(tmp_path / "a.TextGrid") == (run,)


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "damaged"), (b"[1]", "damaged"), (b'{"phonotope_predictions": 2}', "newer Phonotope")],
)
def test_a_ledger_that_cannot_be_read_says_why_and_is_kept(tmp_path, home, content, cause):
    ledger_path(textgrid := tmp_path / "a.TextGrid").write_bytes(content)
    with pytest.raises(FileError, match=cause):
        read_runs(textgrid)
    write_runs(textgrid, (run_of([VOICED] * 4),))
    assert [copy.read_bytes() for copy in home.rglob("*.json")] == [content]
