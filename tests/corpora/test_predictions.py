import pytest

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.predictions import read_predicted_glosses


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.jsonl", '{"prediction": ""}\n{"prediction": "foo"}\n', ["", "foo"]),
        ("a.csv", 'prediction\n""\nfoo\n', ["", "foo"]),
        ("a.csv", "id,prediction\n1,\n,\n2,foo\n", ["", "foo"]),
    ],
)
def test_empty_prediction_keeps_its_position(tmp_path, name, content, expected):
    (tmp_path / name).write_text(content)
    assert [row[0] for row in read_predicted_glosses(tmp_path / name, Ledger())] == expected
