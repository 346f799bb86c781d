import pytest

from lexsem import Encoder, Usage
from lexsem.corpora.ledger import Ledger
from lexsem.records import AnnotatedUsage
from lexsem.splits.labelled_tokens import remove_unambiguous_lemmas, split_labelled_usages, split_masked_subwords

WORDS = ["cat", "cats", "Cat", *(f"w{index}" for index in range(20))]
RECORDS = [
    AnnotatedUsage(usage, label="0" if usage.word == "w0" else str(sentence_index % 3))
    for sentence_index in range(60)
    for usage in Usage.from_each_token([*WORDS, str(sentence_index)])[:-1]
]


def split_records(split_by, sentence_count=None, ledger=None):
    return split_labelled_usages(RECORDS, ledger or Ledger(), "en", split_by, (2, 1, 1), 0, sentence_count)


@pytest.mark.parametrize(("split_by", "field", "expected_count"), [("sentence", "text", 60), ("word", "lemma", 21)])
def test_split_labelled_usages_gives_disjoint_splits(split_by, field, expected_count):
    distinct_counts = [len({getattr(token, field) for token in tokens}) for tokens in split_records(split_by).values()]
    assert sum(distinct_counts) == expected_count
    assert min(distinct_counts) > 0


def test_split_labelled_usages_samples_whole_sentences_and_counts_dropped_records():
    ledger = Ledger()
    assert sum(map(len, split_records("sentence", 20, ledger).values())) == 20 * len(WORDS)
    assert ledger.dropped.total() == 40 * len(WORDS)


def test_remove_unambiguous_lemmas_drops_a_lemma_with_one_label():
    splits = remove_unambiguous_lemmas(split_records("sentence"), Ledger())
    assert {token.lemma for token in splits["test"]} == {"cat", *WORDS[4:]}


def test_split_masked_subwords_follows_the_probabilities_of_bert(tiny_model):
    texts = [f"{'the ' * 20}{'ab'[index % 2] * (index % 9)} {index}" for index in range(500)]
    splits = split_masked_subwords(Encoder(tiny_model()), texts, 0.5, (8, 1, 1), 0)
    input_subwords = [token.word for token in splits["train"] if token.label == "the"]
    assert len(input_subwords) == pytest.approx(500 * 20 * 0.5 * 0.8, rel=0.1)
    fractions = [input_subwords.count(subword) / len(input_subwords) for subword in ("<mask>", "the")]
    assert fractions == pytest.approx([0.8, 0.1], abs=0.02)
