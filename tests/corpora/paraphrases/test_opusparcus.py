import bz2

import pytest

from lexsem import InputError
from lexsem.corpora.ledger import Ledger
from lexsem.corpora.paraphrases.opusparcus import read_opusparcus


def test_read_opusparcus_filters_training_rows_by_quality_and_most_rows(tmp_path):
    rows = [
        f"en-N{number}\tSit down .\tHave a seat .\t{score}\t1.5\t5\t9\n" for number, score in enumerate((70, 15, 60))
    ]
    (tmp_path / "train.txt.bz2").write_bytes(bz2.compress("".join(rows).encode()))
    ledger = Ledger()
    [pair] = read_opusparcus(tmp_path / "train.txt.bz2", ledger, most_rows=2)
    assert (pair.id, pair.second.text, pair.label) == ("en-N0", "Have a seat .", 1)
    assert ledger.dropped == {"score too low": 1, "beyond data.most_rows": 1}


def test_read_opusparcus_filters_annotated_rows_by_rating(tmp_path):
    (tmp_path / "dev.txt").write_text("en-D1\ta\tb\t3.0\nen-D2\ta\tc\t2.5\n")
    assert [pair.id for pair in read_opusparcus(tmp_path / "dev.txt", Ledger())] == ["en-D1"]
    (tmp_path / "dev.txt").write_text("en-D1\ta\tb\t3.0\nen-D2\ta\n")
    with pytest.raises(InputError, match="line 2: Expected 4 fields"):
        list(read_opusparcus(tmp_path / "dev.txt", Ledger()))
