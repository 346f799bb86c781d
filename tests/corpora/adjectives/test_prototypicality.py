import pickle
from collections import Counter

from lexsem.corpora.adjectives.prototypicality import read_prototypicality
from lexsem.corpora.ledger import Ledger


def test_read_prototypicality_finds_attributive_and_predicative_adjectives(tmp_path):
    def make_rows(bare, modified, *positions):
        return [
            dict(zip(("sentence1", "sentence2", "position1", "position2"), (bare, modified, *positions), strict=True))
        ]

    sentences = {
        ("ant", "small"): make_rows(("ants",), ("ants", "are", "small"), 0, 0),
        ("car", "red"): make_rows(("a", "car"), ("a", "red", "car"), 1, 2),
    }
    (tmp_path / "HVD_sentences.pkl").write_bytes(pickle.dumps(sentences))
    (tmp_path / "HVD_labels.csv").write_text("ant\tsmall\tYES\ncar\tred\tNO\n")
    (tmp_path / "HVD_split.csv").write_text("car\tred\tdev\nant\tsmall\tfold4\n")
    pairs = read_prototypicality(tmp_path, Ledger())
    actual = [(pair.second.word, pair.modifier.word, pair.label, pair.split, pair.fold) for pair in pairs]
    assert actual == [("ants", "small", 1, None, 4), ("car", "red", 0, "validation", None)]


def test_read_prototypicality_puts_each_published_adjective_in_one_fold(public_data):
    pairs = list(read_prototypicality(public_data("noun-properties"), Ledger()))
    assert Counter(pair.fold for pair in pairs) == {None: 141, 1: 240, 2: 299, 3: 333, 4: 304, 5: 249}
    assert all(pair.modifier.word == pair.id.split()[0] or pair.modifier.word.lower() in pair.id for pair in pairs)
    assert len({(pair.modifier.word, pair.fold) for pair in pairs}) == len({pair.modifier.word for pair in pairs})
