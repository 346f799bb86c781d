from collections import Counter
from itertools import product

import pytest

from lexsem import InputError
from lexsem.corpora.ledger import Ledger
from lexsem.records import Text
from lexsem.splits.text import TextSplitConfig
from lexsem.splits.words import WordSplitConfig

SENTENCES = [f"sentence {number % 400}" for number in range(1000)]
TEXTS = [Text("a", SENTENCES)]


def test_text_splits_keep_duplicates_in_one_split_and_count_every_sentence():
    ledger = Ledger()
    splits = TextSplitConfig(fractions=(8, 1, 1), most_held_out=30).split_records(TEXTS, ledger)
    train, validation, test = list(splits.iterate_training_texts()), splits["validation"], splits["test"]
    assert len({*train, *validation, *test}) == len(set(train)) + len(validation) + len(test)
    assert len(train) + len(validation) + len(test) + ledger.dropped.total() == len(SENTENCES)
    assert 0 < len(test) <= 30


def test_iterate_training_texts_shuffles_each_epoch_reproducibly():
    splits = TextSplitConfig().split_records(TEXTS)
    first_epoch, second_epoch = list(splits.iterate_training_texts(0)), list(splits.iterate_training_texts(1))
    assert first_epoch != second_epoch
    assert Counter(first_epoch) == Counter(second_epoch)
    assert first_epoch == list(TextSplitConfig().split_records(TEXTS).iterate_training_texts(0))


def test_text_splits_reject_too_few_sentences():
    with pytest.raises(InputError, match="split is empty"):
        TextSplitConfig().split_records([Text("a", ["one sentence"])])


def test_word_splits_never_synthesize_a_held_out_word():
    sentence = " ".join(map("".join, product("ABC", repeat=3)))
    splits = WordSplitConfig(fractions=(2, 1, 1), invented=0.95).split_records([Text("a", [sentence])])
    training_words = set(splits.iterate_training_texts(0))
    assert training_words > set(splits["train"])
    assert training_words.isdisjoint(splits["validation"] + splits["test"])
