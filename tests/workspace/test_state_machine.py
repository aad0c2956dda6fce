"""Random runs of edit, undo, redo, save, crash and reopen, against a plain list of whole states."""

import os
import tempfile
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from unittest.mock import patch

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from tests.annotations import ANNOTATIONS, LABELS, TIMES, edges
from tests.workspace.editing import Desk
from workbench.core.errors import PhonotopeError
from workbench.core.folders import HOME_VARIABLE
from workbench.formats.textgrid import Style, read_textgrid, textgrid_bytes
from workbench.workspace.editing import navigation, tiers
from workbench.workspace.editing.labels import Search

INDICES = st.integers(0, 20)


class Editing(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.environment = patch.dict(os.environ, {HOME_VARIABLE: self.folder.name})
        self.environment.start()
        self.desk = None

    def teardown(self):
        if self.desk:
            self.desk.crash()
        self.environment.stop()
        self.folder.cleanup()

    @initialize(annotation=ANNOTATIONS, form=st.sampled_from(["long", "short", "chronological", "binary"]))
    def open(self, annotation, form):
        (path := Path(self.folder.name, "a.TextGrid")).write_bytes(textgrid_bytes(annotation, Style(form)))
        self.desk, self.saved = Desk(path), annotation
        self.past, self.future = [annotation], []

    def edit(self, tier, time_s, act):
        steps = len(self.desk.document.undoable)
        with suppress(PhonotopeError):
            act(self.desk.at(tier % len(self.desk.annotation.tiers), time_s))
        if self.desk.annotation != self.past[-1]:
            if len(self.desk.document.undoable) == steps:  # It went on with a run of typing or nudging.
                self.past.pop()
            self.past.append(self.desk.annotation)
            self.future.clear()

    def boundary(self, tier, which):
        found = edges(self.desk.annotation.tiers[tier % len(self.desk.annotation.tiers)]) or [0.5]
        return found[which % len(found)]

    @rule(tier=INDICES, time_s=TIMES)
    def add(self, tier, time_s):
        self.edit(tier, time_s, lambda editor: editor.add_boundaries())

    @rule(tier=INDICES, which=INDICES)
    def remove(self, tier, which):
        self.edit(tier, self.boundary(tier, which), lambda editor: editor.remove_boundary())

    @rule(tier=INDICES, which=INDICES, to_s=st.floats(-1, 2), together=st.booleans())
    def move(self, tier, which, to_s, together):
        self.edit(tier, self.boundary(tier, which), lambda editor: editor.move_boundary(to_s, together))

    @rule(tier=INDICES, which=INDICES, label=LABELS)
    def type(self, tier, which, label):
        self.edit(tier, self.boundary(tier, which), lambda editor: editor.set_label(label))

    @rule(tier=INDICES, name=LABELS, choice=st.integers(0, 5))
    def change_tier(self, tier, name, choice):
        acts = [
            lambda editor: tiers.add_tier(editor, name, "interval"),
            lambda editor: tiers.duplicate_tier(editor, name),
            lambda editor: tiers.rename_tier(editor, name),
            lambda editor: tiers.move_tier(editor, 1),
            lambda editor: navigation.replace_all(editor, Search("a", False, True), name),
            tiers.remove_tier,
        ]
        self.edit(tier, 0, acts[choice])

    @rule()
    def undo(self):
        self.desk.editor.undo()
        if len(self.past) > 1:
            self.future.append(self.past.pop())

    @rule()
    def redo(self):
        self.desk.editor.redo()
        if self.future:
            self.past.append(self.future.pop())

    @rule()
    def save(self):
        self.desk.save()
        self.saved = self.past[-1]

    @rule(crashed=st.booleans())
    def reopen(self, crashed):
        if crashed:
            self.desk.crash()
        else:
            self.desk.shelf.discard(self.desk.document)
        self.desk = Desk(self.desk.textgrid, recover=True)
        self.desk.document.undoable.clear()  # Recovered steps are finer than those of the list.
        self.past, self.future = [self.past[-1] if crashed else self.saved], []

    @invariant()
    def all_is_as_the_list_says(self):
        assert self.desk.annotation == self.past[-1]
        assert read_textgrid(self.desk.textgrid) == self.saved
        assert self.desk.document.is_unsaved == (self.past[-1] != self.saved)
        assert not self.desk.warnings

    @invariant()
    def tiers_stay_as_praat_needs_them(self):
        for tier in self.desk.annotation.tiers:
            assert all(before.start < after.start for before, after in pairwise(tier.items))
            if tier.kind == "interval":
                assert [0, *(item.end for item in tier.items)] == [*(item.start for item in tier.items), 1]


TestEditing = Editing.TestCase
TestEditing.settings = settings(max_examples=100, stateful_step_count=40)
