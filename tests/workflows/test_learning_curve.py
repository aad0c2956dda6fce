from tests.workflows.stand_ins import inline_compute, selection_of, use_quick_learner
from workbench.analyses.recipes.sets import FEATURE_SETS
from workbench.core.progress import Progress
from workbench.workflows.classifiers.training import train


def test_the_curve_counts_only_tokens_that_could_be_measured(example, monkeypatch):
    use_quick_learner(monkeypatch)
    with inline_compute() as compute:
        selection = selection_of(example / "cards")
        model = train(selection, FEATURE_SETS["topcap"], compute, Progress(), learner="bayes", noise=False)
    scores, last = model.validation.scores, model.validation.details.learning_curve[-1]
    assert last.at + round(last.tokens * last.coverage) == scores.classified < scores.tokens
