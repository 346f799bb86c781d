import pytest

from lexsem.metrics.best_oot import is_scorable, score_guesses


@pytest.mark.parametrize(
    ("gold", "expected"),
    [({}, False), ({"sack": 1}, False), ({"sack": 1, "pn": 3}, False), ({"sack": 2}, True), ({"a": 1, "b": 1}, True)],
)
def test_is_scorable_requires_two_responses(gold, expected):
    assert is_scorable(gold) is expected


@pytest.mark.parametrize(
    ("guesses", "gold", "credit", "matches_mode"),
    [
        (["sack", "sack", "eject"], {"sack": 3, "dismiss": 1}, 0.75, True),
        ([], {"sack": 3, "dismiss": 1}, 0, False),
        (["sack"], {"sack": 2, "dismiss": 2}, 0.5, None),
        (["sack", "pn"], {"pn": 3, "sack": 2}, 1, True),
        (["lay-off"], {"lay off": 2, "sack": 2}, 0.5, None),
        (["lay off"], {"lay-off": 3, "sack": 1}, 0.75, False),
        (["non-stop"], {"nonstop": 2}, 1, True),
        (["ones"], {"one's": 2}, 1, True),
        (["sack"], {"sack": 3, "sack ": 1}, 0.75, True),
        (["sack"], {"sack": 1, "x": 1}, 1, True),
        (["走"], {"走": 3, "离开": 1}, 0.75, True),
    ],
)
def test_score_guesses_follows_official_scorer(guesses, gold, credit, matches_mode):
    assert score_guesses(guesses, gold) == (credit, matches_mode)
