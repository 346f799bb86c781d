from lexsem.corpora.ledger import Ledger
from lexsem.pairing.ratings import binarize_ratings
from lexsem.records import Usage, UsagePair


def test_binarize_ratings_drops_ratings_between_the_bounds():
    ledger, word = Ledger(), Usage.whole("bank")
    pairs = [UsagePair(word, word, rating, str(rating)) for rating in (1, 1.9, 2, 3, 4, 4.1)]
    assert [(pair.id, pair.label) for pair in binarize_ratings(pairs, ledger)] == [("1", 0), ("1.9", 0), ("4.1", 1)]
    assert ledger.dropped == {"rating from 2 to 4": 3}
