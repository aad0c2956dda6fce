"""Each kind of saved task, from `train` through `evaluate` to `annotate`."""

import json
import shutil
from collections import Counter
from pathlib import Path

import pytest

from tests.annotations import labels
from workbench.analyses.recipes.topcap import FrameBarsRecipe, FrameDistancesRecipe, TopCapRecipe
from workbench.core.progress import Progress
from workbench.corpus.pairing import find_corpus
from workbench.formats.textgrid import read_textgrid
from workbench.phonology.classes import CLASSES, GROUPS
from workbench.phonology.tasks import Task
from workbench.workflows.classifiers.model_file import load_model
from workbench.workflows.tokens.selection import select, task_segments
from workbench.workflows.tokens.task_files import open_task, task_bytes
from workbench.workspace.classifying.census import CensusTaker

TASKS = Path(__file__).parents[1] / "workflows" / "task_format_2"
KINDS = ["features", "searches", "table"]


@pytest.fixture
def labelled(example):
    rows = (f"{path.stem},{number % 4}\n" for number, path in enumerate(sorted(example.rglob("*.flac"))))
    (example / "parts.csv").write_text("file,part\n" + "".join(rows))
    return example


def selection(corpus, task):
    return select(task_segments(corpus, task, Progress()), task)


@pytest.mark.parametrize("kind", KINDS)
def test_the_model_carries_the_task_to_another_corpus(phonotope, labelled, tmp_path, kind):
    task, model = TASKS / f"{kind}.json", tmp_path / "model.phonotope"
    trained = phonotope("train", labelled, "--task", task, "--set=acoustic", "-o", model)
    assert trained.status == 0, trained.err
    saved = open_task(task)
    assert load_model(model).task == saved

    other = Path(shutil.copytree(labelled, tmp_path / "other", ignore=shutil.ignore_patterns("austen")))
    expected = len(selection(other, saved).tokens)
    assert json.loads(phonotope("evaluate", model, other, "--json").out)["tokens"] == expected > 0
    if kind == "table":
        for path in (other / "parts.csv", *other.rglob("*.TextGrid")):
            path.unlink()
    assert phonotope("annotate", model, other, "-o", tmp_path / "out").status == 0
    predicted = Counter(
        label
        for path in (tmp_path / "out").rglob("*.TextGrid")
        for tier in read_textgrid(path).tiers
        for label in labels(tier)
        if label and tier.name == f"predicted {saved.name}"
    )
    assert set(predicted) <= set(saved.classes)
    # A token that both searches find has no class of its own, but still gets a prediction.
    assert predicted.total() > expected if kind == "searches" else predicted.total() == expected


@pytest.mark.parametrize("kind", KINDS)
def test_the_wizard_counts_what_is_selected_and_accounts_for_the_rest(labelled, kind):
    task = open_task(TASKS / f"{kind}.json")
    census, chosen = (
        CensusTaker(find_corpus(labelled, Progress()), None).take(task, Progress()),
        selection(labelled, task),
    )
    counts = {(name, speaker): n for name, own in census.by_class.items() for speaker, n in own.items()}
    assert counts == Counter(zip(chosen.classes, (token.speaker for token in chosen.tokens), strict=True))
    everything = sum(len(read_textgrid(path).tiers[1].items) for path in labelled.rglob("*.TextGrid"))
    left_out = sum(each.total() for each in census.left_out.values())
    assert len(chosen.tokens) + left_out == (17 if task.table else everything)


def test_a_token_has_the_class_of_the_one_search_that_finds_it(example):
    chosen = selection(example / "cards" / "cards-1.flac", open_task(TASKS / "searches.json"))
    items = read_textgrid(example / "cards" / "cards-1.TextGrid").tiers[1].items
    vowels = [False, *(item.label[:1] in tuple("AEIOU") for item in items), False]
    expected = [
        (item.start, "coda" if before else "onset")
        for item, before, own, after in zip(items, vowels, vowels[1:], vowels[2:], strict=False)
        if item.label and not own and before != after
    ]
    assert (
        [(token.start_s, name) for token, name in zip(chosen.tokens, chosen.classes, strict=True)]
        == expected
        != []
    )


def test_a_task_is_written_in_the_oldest_format_that_holds_it():
    for path in (*TASKS.iterdir(), TASKS.with_name("format_1") / "nasals.json"):
        assert json.loads(task_bytes(open_task(path))) == json.loads(path.read_bytes())
    assert Task("voicing", within={"word": "the"}).to_json()["phonotope_task"] == 2


def test_the_menu_of_features_offers_each_once():
    assert sorted(term for terms in GROUPS.values() for term in terms) == sorted(CLASSES)


@pytest.mark.parametrize(
    ("choice", "variant"),
    [
        ("--set=topcap-bars --param=bars.frames=3", FrameBarsRecipe(frames=3)),
        ("--set=topcap-bottleneck", FrameDistancesRecipe()),
        (
            "--set=topcap --param=topcap.circular=always --param=topcap.trim=on",
            TopCapRecipe(circular="always", trim=True),
        ),
    ],
)
def test_a_topcap_variant_is_trained_and_kept_in_the_model(phonotope, corpus, tmp_path, choice, variant):
    outcome = phonotope("train", corpus, "--task=voicing", *choice.split(), "-o", tmp_path / "model")
    assert outcome.status == 0, outcome.err
    assert load_model(tmp_path / "model").predictor.features.recipes == (variant,)
