"""Studies that regroup a table's rows preserve the rows' ids in their predictions."""

import numpy as np

from lexsem import Usage
from lexsem.corpora.resources import StudyData
from lexsem.encoders.gaussian import GaussianEncoder
from lexsem.records import AnnotatedUsage, Choice, UsagePair
from lexsem.studies.clusters.clusterability import evaluate_clusterability
from lexsem.studies.preference.success import score_margins
from lexsem.studies.transformations import evaluate_transformations

ENCODER = GaussianEncoder("sentence")


def test_transformations_preserves_id_for_each_shared_word():
    pair = UsagePair(Usage.whole("river bank"), Usage.whole("bank river"), 0, id="p1", kind="swap")
    assert [row["id"] for row in evaluate_transformations(ENCODER, StudyData([pair])).predictions] == ["p1", "p1"]


def test_clusterability_lists_ids_of_each_cluster():
    records = [AnnotatedUsage(Usage.from_marks(f"[[bank]] w{index}"), id=f"w{index}") for index in range(8)]
    [row] = evaluate_clusterability(ENCODER, StudyData(records)).predictions
    assert row["member_ids"] == [[text.split()[1] for text in texts] for texts in row["members"]]


def test_success_rates_preserves_id_of_each_choice():
    choices = [Choice("tea", "coffee", "yours", ("hot _____",), id="c1")]
    assert score_margins({"model": np.ones(1)}, choices).predictions[0]["id"] == "c1"
