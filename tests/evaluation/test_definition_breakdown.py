import numpy as np

from lexsem import Usage
from lexsem.evaluation.definition_breakdown import add_breakdowns
from lexsem.evaluation.definition_errors import build_error_metrics
from lexsem.records import DefinedUsage
from lexsem.results import Result

TRAINING_ITEMS = [
    DefinedUsage(Usage.whole("w"), f"{first_word} {index}", pos)
    for index in range(30)
    for first_word, pos in (("a", "n"), ("to", "v"))
]
ITEMS = [
    DefinedUsage(Usage.whole("cat"), "a pet", "noun"),
    DefinedUsage(Usage.whole("go"), "to move", "VB"),
    DefinedUsage(Usage.whole("zqx"), "a b", "n"),
    DefinedUsage(Usage.whole("it"), "a c"),
]


def test_build_error_metrics_returns_rates():
    metrics = build_error_metrics(ITEMS, ["to pet cats", "to go go", "a d", "to e"], TRAINING_ITEMS, "en")
    assert {metric.key: metric.estimate.value for metric in metrics} == {
        "self_reference": 0.5,
        "repetition": 0.25,
        "wrong_pos": 1 / 3,
        "self_reference_gold": 0,
        "repetition_gold": 0,
        "wrong_pos_gold": 0,
    }


def test_add_breakdowns_averages_by_word_class_and_frequency():
    add_breakdowns(result := Result([], []), ITEMS, {"x": np.array([1, 2, 4, 9])}, "en")
    assert result.details == {"x_noun": 2.5, "x_verb": 2, "x_rare": 4, "x_common": 4}
