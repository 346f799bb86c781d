import json
from collections import Counter

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.paraphrases.turku import read_turku


def test_read_turku_labels_grades_three_and_four_as_paraphrases(tmp_path):
    rows = [{"txt1": "Hei.", "txt2": "Moi.", "label": label} for label in ("1", "2", "3", "4<i")]
    (tmp_path / "pairs.json").write_text(json.dumps(rows))
    assert [pair.label for pair in read_turku(tmp_path / "pairs.json", Ledger())] == [0, 0, 1, 1]


def test_read_turku_matches_published_counts(public_data):
    pairs = read_turku(public_data("turku-paraphrase"), Ledger())
    assert Counter(pair.label for pair in pairs) == {0: 1616 + 1602, 1: 667 + 1009}
