from dataclasses import replace

import numpy as np
import pytest

from tests.workflows.stand_ins import selection_of, use_quick_learner
from workbench.analyses.recipes.acoustic import MfccRecipe
from workbench.analyses.recipes.network import MemberRecipe, NetworkRecipe
from workbench.analyses.recipes.sets import FEATURE_SETS, FeatureSet
from workbench.analyses.recipes.topcap import FrameBarsRecipe
from workbench.core.errors import Cancelled, PhonotopeError
from workbench.core.progress import Progress
from workbench.learning import folds
from workbench.learning.fitting import fit
from workbench.learning.learners import FAMILIES, LEARNERS
from workbench.workflows.classifiers.assessment import PICKING_FLATTERS
from workbench.workflows.classifiers.evaluating import evaluate
from workbench.workflows.classifiers.model_file import load_model, save_model
from workbench.workflows.classifiers.training import Study, train
from workbench.workflows.compute import Compute
from workbench.workflows.features.measuring import measure_tokens
from workbench.workflows.tokens.selection import open_segments
from workbench.workflows.validation import fits, heard, noise

ACOUSTIC = FEATURE_SETS["acoustic"]
MIXED = FeatureSet("mixed", (FrameBarsRecipe(points=12), MfccRecipe(coefficients=3)))


@pytest.fixture(autouse=True)
def quick_fits(monkeypatch):
    use_quick_learner(monkeypatch)


def fitted_on(compute, width):
    """The features of each fit that has so many."""
    inputs = [arguments[1] for function, arguments in compute.workers.ran if function is fit]
    return [rows for rows in inputs if rows.shape[1] == width]


def test_each_fold_is_fitted_without_a_whole_speaker_or_their_noisy_copies(example, compute):
    selection = selection_of(example)
    details = train(selection, ACOUSTIC, compute, Progress()).validation.details
    origin = {
        row.tobytes(): (token.speaker, snr_db)
        for snr_db in (None, 20.0, 10.0, 0.0)
        for batch in measure_tokens(selection.tokens, ACOUSTIC.recipes, compute, Progress(), snr_db=snr_db)
        for token, row in zip(batch.tokens, batch.values, strict=True)
    }
    speakers = {token.speaker for token in selection.tokens}
    inputs = [[origin[row.tobytes()] for row in rows] for rows in fitted_on(compute, len(ACOUSTIC.columns))]
    unheard = [sorted(speakers - {speaker for speaker, _ in rows}) for rows in inputs]
    assert sorted(unheard[:6]) == [[], *([speaker] for speaker in sorted(speakers))]
    assert all(unheard[1][0] in each for each in unheard[6:])  # The learning curve's own fold.
    clean = [sum(snr_db is None for _, snr_db in rows) for rows in inputs]
    assert clean[6:] + clean[1:2] == [each.at for each in details.learning_curve]
    assert [len(rows) for rows in inputs] == pytest.approx([count * 1.3 for count in clean], abs=0.51)
    assert [(each.at, each.tokens) for each in details.noise] == [(at, 300) for at in (None, 20, 10, 0)]


def test_the_published_recipe_learns_from_clean_speech_and_has_a_boundary(example, compute):
    model = train(selection_of(example / "cards"), FEATURE_SETS["topcap"], compute, Progress())
    validation = model.validation
    assert len(fitted_on(compute, 2)[0]) == validation.scores.classified
    assert (model.learner, model.control, model.training["noise_db"]) == ("published", None, [])
    assert "acoustic baseline" in validation.verdict
    assert "could not be classified" in validation.caveats[-1]
    boundary = validation.details.boundary
    (left, right), (bottom, top) = boundary.limits
    for row, column in np.ndindex(10, 10):
        place = left + (column + 0.55) / 10 * (right - left), bottom + (row + 0.55) / 10 * (top - bottom)
        assert (
            model.predictor.classifier.predict(np.float32([place]))
            == boundary.regions[row * 10 + 5][column * 10 + 5]
        )


def test_a_mixed_set_is_compared_with_itself_less_topology_also_after_saving(example, compute, tmp_path):
    selection = selection_of(example)
    model = train(selection, MIXED, compute, Progress(), noise=False)
    alone = train(
        selection, FeatureSet("rest", MIXED.recipes[1:]), compute, Progress(), noise=False
    ).validation
    assert model.validation.control.scores == alone.scores
    assert alone.verdict == "These features use no topology."
    save_model(model, tmp_path / "model")
    saved = load_model(tmp_path / "model")
    assert saved.validation == model.validation
    evaluation = evaluate(saved, open_segments(example, None, Progress()), compute, Progress())
    for each in (saved.validation, evaluation):
        assert f"{each.control.gain.difference * 100:+.1f} ± " in each.verdict
        assert "the same features without topology" in each.verdict
        assert [row[0] for row in each.table()[2:]] == [
            "Without topology",
            "Acoustic baseline",
            "Majority baseline",
        ]


def test_a_comparison_fills_row_by_row_survives_a_failure_and_resumes(example, compute, monkeypatch):
    monkeypatch.setattr(folds, "MAX_FOLDS", 2)
    monkeypatch.setitem(LEARNERS, "bayes", LEARNERS["bayes"]._replace(settings=(-1,)))
    study = Study(
        selection_of(example), FeatureSet("few", MIXED.recipes[1:]), compute, Progress(), noise=False
    )
    sizes, progress = [], Progress()
    with pytest.raises(Cancelled):
        study.compare(compute, progress, lambda entries: len(entries) == 2 and progress.cancel())
    assert all(call.is_settled for call in compute.workers.calls)
    study.compare(compute, Progress(), lambda entries: sizes.append(len(entries)))
    assert sizes == list(range(2, 10))
    best, *_, failed = study.leaderboard
    assert {entry.learner for entry in study.leaderboard} == set(FAMILIES)
    assert "'bayes' cannot fit" in failed.failure
    picked = study.model(best.learner, compute, Progress(), was_picked=True)
    assert (picked.learner, picked.validation.scores.accuracy) == (best.learner, best.accuracy)
    assert PICKING_FLATTERS in picked.validation.caveats


def test_speakers_whom_the_network_heard_get_the_member_that_did_not(example, monkeypatch):
    members = {"cards-1": 2, "austen-1": 0, "austen-2": 3}
    monkeypatch.setattr(heard, "member_that_never_heard", lambda recording: members.get(recording.sound.stem))
    tokens = selection_of(example).tokens
    found = heard.Heard(tokens, (NetworkRecipe(), MfccRecipe()))
    assert found.honest_recipes.keys() == {"austen", "cards"}
    assert found.honest_recipes["cards"] == (MemberRecipe(2), MfccRecipe())
    assert "of 'austen', so" in found.training_caveats[0]
    assert "of 'austen', 'cards', so" in found.evaluation_caveats[0]
    assert heard.Heard(tokens, ACOUSTIC.recipes).evaluation_caveats == []


def test_a_large_corpus_is_sampled_for_noise(example, monkeypatch):
    monkeypatch.setattr(noise, "MAX_TOKENS_PER_LEVEL", 20)
    tokens = selection_of(example).tokens
    copies = noise.noisy_copies(tokens)
    places = np.concatenate(list(copies.values()))
    assert [len(own) for own in copies.values()] == [20] * 3
    assert len(set(places)) == 60
    assert len({tokens[place].recording for place in places}) < 9


def test_classes_that_only_memory_could_tell_score_at_chance(example, compute):
    selection = selection_of(example)
    shuffled = replace(selection, classes=np.random.default_rng(0).permutation(selection.classes).tolist())
    assert train(shuffled, ACOUSTIC, compute, Progress()).validation.scores.balanced_accuracy < 0.6


def test_a_class_that_only_one_speaker_has_is_never_guessed_for_them(example, compute):
    selection = selection_of(example)
    classes = ["voiced" if token.speaker == "cards" else "voiceless" for token in selection.tokens]
    model = train(replace(selection, classes=classes), ACOUSTIC, compute, Progress())
    assert model.validation.scores.per_speaker["cards"]["accuracy"] == 0
    assert "Only one speaker has 'voiced'" in model.validation.caveats[-1]


@pytest.mark.parametrize(
    ("corpus", "method", "caveat"),
    [
        ("cards", "not heard its speaker", "count as a speaker"),
        ("cards/cards-5.flac", "Each fifth", "one speaker"),
        ("cards", "5 folds", "cannot rank classifiers"),
    ],
)
def test_the_report_says_what_was_held_out(example, compute, corpus, method, caveat):
    validation = train(selection_of(example / corpus), ACOUSTIC, compute, Progress()).validation
    assert method in validation.method
    assert any(caveat in each for each in validation.caveats)


def test_a_fit_that_loses_its_worker_is_tried_once_more(example, compute, monkeypatch):
    failures = [MemoryError()]

    def unreliable(*arguments):
        if failures:
            raise failures.pop()
        return fit(*arguments)

    monkeypatch.setattr(fits, "fit", unreliable)
    assert train(selection_of(example), ACOUSTIC, compute, Progress()).validation.scores.coverage == 1
    failures += [MemoryError(), MemoryError()]
    with pytest.raises(PhonotopeError, match="failed twice: the worker ran out of memory"):
        train(selection_of(example), ACOUSTIC, compute, Progress())


def test_the_published_recipe_on_librispeech(shared, monkeypatch):
    monkeypatch.setattr(folds, "MAX_FOLDS", 2)  # Quicker, and the saved classifier is the same.
    folder = shared / "data" / "librispeech"
    selection = selection_of(folder / "train", "voicing-topcap")
    with Compute(jobs=2) as compute:
        model = train(selection, FEATURE_SETS["topcap"], compute, Progress(), noise=False)
        scores = evaluate(model, open_segments(folder / "test", None, Progress()), compute, Progress()).scores
    assert scores.tokens == 1247
    assert scores.coverage == pytest.approx(0.55, abs=0.01)
    assert scores.accuracy == pytest.approx(0.88, abs=0.005)
