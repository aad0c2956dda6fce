"""Kills an editor at random moments of editing and saving, and checks what is left.

Run with `python -m tests.benchmarks.kills [KILLS]`.
"""

import multiprocessing
import os
import random
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from tests.workspace.editing import Desk
from workbench.core.annotation import Annotation, Item, interval_tier
from workbench.core.folders import HOME_VARIABLE
from workbench.formats.textgrid import read_textgrid, textgrid_bytes
from workbench.store.versions import earlier_versions

INTERVALS = 200
LONGEST_LIFE_S = 0.06
FORK = multiprocessing.get_context("fork")


def state(edits):
    """Edit n writes its number into interval n, going round, so that any lost edit shows."""
    latest = {number % INTERVALS: str(number) for number in range(max(edits - INTERVALS + 1, 1), edits + 1)}
    items = [
        Item(place / INTERVALS, (place + 1) / INTERVALS, latest.get(place, "")) for place in range(INTERVALS)
    ]
    return Annotation(0, 1, (interval_tier("edits", 0, 1, items),))


def edits_in(annotation):
    edits = max(int(item.label or 0) for item in annotation.tiers[0].items)
    assert annotation == state(edits), "an edit is missing"
    return edits


def edit_until_killed(path, acknowledged, is_saving, seed):
    generator, desk = random.Random(seed), Desk(path, recover=True)
    number = edits_in(desk.annotation)
    while True:
        number += 1
        desk.at(0, (number % INTERVALS + 0.5) / INTERVALS).set_label(str(number))
        acknowledged.value = number
        if generator.random() < 0.1:
            is_saving.value = True
            desk.shelf.save(desk.document)  # Editing goes on meanwhile.
        if generator.random() < 0.2:
            desk.settle()
            is_saving.value = False


def check(path, acknowledged):
    desk = Desk(path, recover=True)
    assert not desk.problems, desk.problems
    assert edits_in(desk.annotation) >= acknowledged, "an acknowledged edit is lost"
    assert desk.document.on_disk.annotation == read_textgrid(path), "our own save was taken for another's"
    for file in [path, *(version.path for version in earlier_versions(path))]:
        edits_in(read_textgrid(file))
    for version in earlier_versions(path):
        version.path.unlink()  # Checked, and not to be read a thousand times.
    assert list(path.parent.glob("*.TextGrid")) == [path]
    desk.crash()


def main(kills):
    generator, tally = random.Random(0), Counter()
    with tempfile.TemporaryDirectory() as folder:
        os.environ[HOME_VARIABLE] = folder
        (path := Path(folder, "edited.TextGrid")).write_bytes(textgrid_bytes(state(0)))
        acknowledged, is_saving = FORK.RawValue("q", 0), FORK.RawValue("b", False)
        for seed in range(kills):
            is_saving.value = False
            (
                editor := FORK.Process(target=edit_until_killed, args=(path, acknowledged, is_saving, seed))
            ).start()
            time.sleep(generator.uniform(0, LONGEST_LIFE_S))
            editor.kill()
            editor.join()
            (checker := FORK.Process(target=check, args=(path, acknowledged.value))).start()
            checker.join()
            tally.update(saving=is_saving.value, failed=checker.exitcode != 0 or editor.exitcode > 0)
    print(f"{kills:,} kills, {tally['saving']:,} of them during a save, over {acknowledged.value:,} edits")
    print(f"{tally['failed']} left an acknowledged edit lost or a file damaged")
    return tally["failed"]


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 1000) > 0)
