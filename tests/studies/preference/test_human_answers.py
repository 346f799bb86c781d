"""The comparison with human answers, on synthetic answers whose metrics can be computed independently."""

import math

import numpy as np
import pytest
from scipy.stats import mannwhitneyu, spearmanr
from sklearn.metrics import matthews_corrcoef

from lexsem.corpora.blanks import read_answers
from lexsem.corpora.ledger import Ledger
from lexsem.corpora.resources import StudyData
from lexsem.errors import InputError
from lexsem.records import Answer, Choice
from lexsem.studies.preference import scorers
from lexsem.studies.preference.human_answers import (
    compare_with_human_answers,
    compute_log_times,
    remove_time_outliers,
    weight_by_time,
)


def make_answer(margin, correct=None, seconds=None, rating=None, pair=0):
    """The context ends with `margin`, which the scorer of `compute_metrics` reads."""
    return Answer(Choice(f"t{pair}", f"d{pair}", "", (f"_____ {margin}",)), correct, seconds, rating)


@pytest.fixture
def compute_metrics(monkeypatch, tmp_path):
    """Returns a function from answers to the study's metrics."""

    def score_by_last_number(usages):
        return np.array([float(usage.text.split()[-1]) * (usage.word[0] == "t") for usage in usages])

    monkeypatch.setattr(scorers, "build_encoder_scorers", lambda _: {"model": score_by_last_number})
    (path := tmp_path / "text.txt").write_text("\n".join(f"line {index}" for index in range(400)))

    def run_study(answers):
        return compare_with_human_answers(None, StudyData(answers), scorers.ScorerConfig(), str(path)).get_metrics()

    return run_study


def test_remove_time_outliers_keeps_one_standard_deviation():
    answers = [make_answer(0, True, math.exp(log_time)) for log_time in (0, 2, 3, 4, 6)]  # mean 3, deviation 2
    assert remove_time_outliers(answers) == answers[1:4]


def test_compute_log_times_divides_by_the_context_length():
    assert compute_log_times([make_answer(0, True, 1)], "characters") == pytest.approx([-math.log(7)])


def test_weight_by_time_signs_the_distance_from_the_slowest_answer():
    assert weight_by_time(np.array([True, False, True]), np.array([1, 2, 4])).tolist() == [3, -2, 0]


def test_metrics_match_scipy_and_scikit_learn(compute_metrics):
    rng = np.random.default_rng(0)
    margins, log_times = rng.normal(0.5, 1, 200), rng.normal(2, 1, 200)
    is_correct = margins + rng.normal(size=200) - log_times / 3 > -1
    rows = zip(margins.tolist(), is_correct.tolist(), np.exp(log_times), strict=True)
    metrics = compute_metrics([make_answer(*row, pair=index % 9) for index, row in enumerate(rows)])
    valid_mask = abs(log_times - log_times.mean()) <= log_times.std()
    margins, is_correct, log_times = margins[valid_mask], is_correct[valid_mask], log_times[valid_mask]
    rank_test = mannwhitneyu(log_times[is_correct], log_times[~is_correct])
    expected = {
        "score": np.mean(margins > 0),
        "success_people": is_correct.mean(),
        "mcc_model": matthews_corrcoef(is_correct, margins > 0),
        "spearman_model": spearmanr(margins, (log_times.max() - log_times) * (2 * is_correct - 1)).statistic,
        "effect_words": rank_test.statistic / is_correct.sum() / (~is_correct).sum(),
        "effect_none_p": rank_test.pvalue,
    }
    assert {key: metrics[key] for key in expected} == pytest.approx(expected)


def test_dominance_analysis_excludes_an_answer_from_its_predictors(compute_metrics):
    rng = np.random.default_rng(0)
    answers = [
        make_answer(rng.normal(), rng.random() < 0.5, rng.uniform(2, 3), pair=index // 2) for index in range(1000)
    ]
    assert compute_metrics(answers)["dominance_r2"] < 0.05


def test_dominance_analysis_explains_mean_ratings(compute_metrics):
    timed_answers = [make_answer(1, index % 3 > 0, 5, pair=index % 5) for index in range(20)]
    rated_answers = [
        make_answer(index, rating=2 * index + sign * (-index % 4), pair=index % 5)
        for index in range(30)
        for sign in (1, -1)
    ]
    metrics = compute_metrics(timed_answers + rated_answers)
    assert metrics["dominance_r2"] == pytest.approx(1)
    assert metrics["dominance_model"] > 0.95


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("a,b,no gap,yes,1", "has no blank"),
        ("a,b,___,maybe,1", "correct is"),
        ("a,b,___,no,0", "above 0"),
        ("a,a,___,no,1", "different"),
    ],
)
def test_read_answers_reports_the_line_of_an_invalid_row(tmp_path, row, message):
    (tmp_path / "a.csv").write_text(f"Target,Distractor,Contexts,Correct,Time\n{row}")
    with pytest.raises(InputError, match=f"line 2: .*{message}"):
        list(read_answers(tmp_path / "a.csv", Ledger()))


def test_read_answers_splits_a_row_with_an_answer_and_a_rating(tmp_path):
    (tmp_path / "a.csv").write_text("target;distractor;contexts;correct;time;rating\na;b;___;no;1,5;4")
    answers = read_answers(tmp_path / "a.csv", Ledger())
    assert [(answer.correct, answer.seconds, answer.rating) for answer in answers] == [
        (None, None, 4),
        (False, 1.5, None),
    ]
