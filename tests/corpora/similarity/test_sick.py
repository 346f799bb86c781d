from collections import Counter

import pytest

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.similarity.sick import read_sick
from lexsem.errors import InputError
from lexsem.records import Usage, UsagePair

HEADER = "pair_ID\tsentence_A\tsentence_B\tentailment_label\trelatedness_score\tSemEval_set\n"


def test_read_sick_maps_the_trial_set_to_validation(tmp_path):
    (tmp_path / "SICK.txt").write_text(HEADER + "8\tIt rains\tIt pours\tNEUTRAL\t4.1\tTRIAL\n")
    ledger = Ledger()
    assert list(read_sick(tmp_path, ledger)) == [
        UsagePair(Usage.whole("It rains"), Usage.whole("It pours"), 4.1, "8", "validation")
    ]
    assert ledger.read == 1


def test_read_sick_reports_the_line_of_an_unknown_set(tmp_path):
    (tmp_path / "SICK.txt").write_text(HEADER + "8\tIt rains\tIt pours\tNEUTRAL\t4.1\tDEV\n")
    with pytest.raises(InputError, match="line 2: The set 'DEV' is not one of: TRAIN, TRIAL, TEST"):
        list(read_sick(tmp_path, Ledger()))


def test_read_sick_matches_published_counts(public_data):
    counts = Counter(pair.split for pair in read_sick(public_data("sick"), Ledger()))
    assert counts == {"train": 4_439, "validation": 495, "test": 4_906}
