from collections import Counter

import numpy as np
import pytest

from lexsem.corpora.corpus import Corpus
from lexsem.corpora.ledger import Ledger
from lexsem.corpora.substitutes.synonyms import read_synonyms
from lexsem.pairing.substitution import build_substitution_pairs
from lexsem.records import AnnotatedUsage, Usage

LOG_PROBABILITIES = {"presents": 0, "gift": -1, "donation": -2, "moment": -3, "today": -4}
TAGS = {**dict.fromkeys(LOG_PROBABILITIES, "OTHER"), "heritage": "NN", "eat": "VB"}


class Ranker:
    def log_probabilities(self, usages):
        return np.array([LOG_PROBABILITIES.get(usage.word.lower(), -9) for usage in usages])


@pytest.fixture
def build_pairs(tmp_path):
    (tmp_path / "list.txt").write_text("present presents today moment gift donation giftt\ndonation gift\n")
    items = [AnnotatedUsage(Usage.from_marks(f"[[Present]] {number}"), "NN") for number in range(30)]
    items += [AnnotatedUsage(Usage.whole(word), tag) for word, tag in TAGS.items()]
    synonyms = Corpus(read_synonyms, path=tmp_path / "list.txt")

    def run(step=1, ledger=None, **options):
        return build_substitution_pairs(items[::step], ledger or Ledger(), synonyms, Ranker(), "en", **options)

    return run


def test_substitution_pairs_have_three_classes_in_fixed_proportions(build_pairs):
    ledger = Ledger()
    pairs = build_pairs(ledger=ledger)
    assert Counter((pair.second.word, pair.label) for pair in pairs) == {
        ("Gift", 1): 12,
        ("Moment", 0): 9,
        ("Heritage", 2): 9,
    }
    assert all(pair.second.replaced("Present") == pair.first for pair in pairs)
    assert list(ledger.checksums) == ["list.txt"]


def test_substitution_pairs_are_order_invariant_and_limited_by_count(build_pairs):
    assert build_pairs(step=-1, count=10) == build_pairs()[:10]
