from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexsem import InputError, Usage
from lexsem.checkpoints.digests import TrainingDigests
from lexsem.corpora.ledger import Ledger
from lexsem.encoders.gaussian import GaussianEncoder
from lexsem.records import AnnotatedUsage, EmbeddedGloss, Entry, Text, UsagePair
from lexsem.splits.definitions import DefinitionSplitConfig
from lexsem.splits.gloss_vectors import GlossVectorSplitConfig
from lexsem.splits.leaks import normalize_text
from lexsem.splits.pairs import PairSplitConfig
from lexsem.splits.probes import ProbeSplitConfig
from lexsem.splits.sentence_sample import SentenceSample
from lexsem.splits.text import TextSplitConfig

DICTIONARY_CONFIGS = {
    "definitions": DefinitionSplitConfig,
    "vectors": partial(GlossVectorSplitConfig, encoders={"any": "random"}),
}


def create_pair(first, second, split):
    return UsagePair(Usage.from_marks(first), Usage.from_marks(second), 1, split=split)


@pytest.mark.parametrize("variant", ["A child’s toy.", "a  child's toy", "a child 's toy ;", "a ｃhild\u00ad's toy"])
def test_normalization_ignores_case_spacing_and_punctuation(variant):
    assert normalize_text(variant) == "achildstoy"


@pytest.mark.parametrize("texts", [("côte", "cote"), ("काम", "कम"), ("C++", "C"), ("?", "!")])
def test_normalization_keeps_accents_vowel_signs_and_symbols(texts):
    assert len(set(map(normalize_text, texts))) == 2


def test_stored_digests_are_stable():
    """The expected value is the output of `printf bank | b2sum -l 64`."""
    [digest] = TrainingDigests.from_keys([("headword", "bank")]).arrays["headword"]
    assert int(digest).to_bytes(8, signed=True).hex() == "2865e77312c163a1"


keys = st.tuples(st.sampled_from(["headword", "gloss"]), st.text("ab", max_size=3))


@given(st.sets(keys), st.sets(keys), keys)
def test_digests_behave_as_a_set(first, second, key):
    digests = TrainingDigests.from_keys(first)
    assert (key in digests) == (key in first)
    assert (key in digests.merge(TrainingDigests.from_keys(second))) == (key in first | second)


entries = st.builds(
    Entry,
    st.sampled_from([spelling + letter for spelling in ("word", "Word") for letter in "abcdefghij"]),
    st.sampled_from([frame.format(number) for frame in ("sense {}", "Sense, {}.") for number in range(12)]),
    split=st.sampled_from([None, "train", "validation", "test"]),
)


@pytest.mark.parametrize("kind", DICTIONARY_CONFIGS)
@given(st.lists(entries, min_size=1, max_size=30))
def test_no_held_out_headword_or_gloss_is_in_training(kind, rows):
    ledger = Ledger()
    splits = DICTIONARY_CONFIGS[kind](fractions=(2, 1, 1)).split_records(rows, ledger).items
    held_out_items = splits["validation"] + splits["test"]
    for get_key in (lambda item: item.headword.lower(), lambda item: item.gloss.strip("Ssen,. ")):
        assert set(map(get_key, splits["train"])).isdisjoint(map(get_key, held_out_items))
    assert sum(map(len, splits.values())) + ledger.dropped.total() == len(rows)


@pytest.mark.parametrize(("synonym_count", "expected_count"), [(30, 0), (31, 31)])
def test_a_formula_stays_in_training(synonym_count, expected_count):
    rows = [Entry(f"name{index}", "A surname", split="train") for index in range(synonym_count)]
    data = DefinitionSplitConfig().split_records(
        [*rows, Entry("other", "x", split="validation"), Entry("Smith", "a surname", split="test")]
    )
    assert len(data["train"]) == expected_count
    assert data.training_digests.find_overlap(map(data.get_leak_keys, data["test"])) == [None]
    assert data.is_training_gloss("A surname.") == bool(expected_count)


@pytest.mark.parametrize(
    ("training_word", "test_word", "overlaps"),
    [
        *(("ice cream", variant, True) for variant in ("Ice-cream", "ice_cream")),
        ("bank¹", "bank²", True),
        ("замо\u0301к", "замок", True),
        ("-ing", "ing", False),
        ("B12", "B6", False),
    ],
)
def test_spellings_of_a_headword_overlap(training_word, test_word, overlaps):
    rows = [(training_word, "train"), ("other", "validation"), (test_word, "test")]
    data = DefinitionSplitConfig().split_records(
        [Entry(word, f"gloss for {split}", split=split) for word, split in rows]
    )
    assert len(data["train"]) == 1 - overlaps


def test_no_held_out_sentence_is_a_variant_of_a_training_sentence():
    sentences = [frame.format(index) for index in range(60) for frame in ("line {}", "Line {}.")]
    text = TextSplitConfig(fractions=(1, 1, 1)).split_records([Text("", sentences)])
    held_out_sentences = text["validation"] + text["test"]
    assert set(map(normalize_text, text.iterate_training_texts())).isdisjoint(map(normalize_text, held_out_sentences))
    assert text.training_sentence_count + len(held_out_sentences) + text.ledger.dropped.total() == 120


def test_training_split_of_only_leaks_is_explained():
    data = DefinitionSplitConfig().split_records(
        [Entry(split, "one gloss", split=split) for split in ("train", "validation", "test")]
    )
    with pytest.raises(InputError, match="Every training item overlaps"):
        data.require_splits()


@pytest.mark.parametrize("kind", DICTIONARY_CONFIGS)
def test_official_splits_keep_every_declared_row(kind):
    rows = [("bank", "land", "train"), ("shore", "coast", "train"), ("bank", "firm", "validation")]
    rows += [("Bank", "slope", "test"), ("seaside", "Coast.", "test"), ("ice", "water", "test")]
    data = DICTIONARY_CONFIGS[kind](official_splits=True).split_records(
        [Entry(word, gloss, split=split) for word, gloss, split in rows]
    )
    assert [len(items) for items in data.items.values()] == [2, 1, 3]
    overlap = data.training_digests.find_overlap(map(data.get_leak_keys, data["test"]))
    assert overlap == ["headword", "gloss", None]


def test_a_withheld_word_is_identified_by_its_vector():
    rows = [("train", 1), ("train", 2), ("validation", 3), ("test", 1)]
    items = [
        EmbeddedGloss(str(index), f"gloss {index}", {"sgns": np.float32([value, 0])}, split=split)
        for index, (split, value) in enumerate(rows)
    ]
    assert [item.id for item in GlossVectorSplitConfig().split_records(items)["train"]] == ["1"]


@pytest.mark.parametrize(("official_splits", "expected_count"), [(False, 1), (True, 3)])
def test_a_held_out_pair_is_not_trained_on_in_any_order_or_spelling(official_splits, expected_count):
    pairs = [
        create_pair("The [[bank]] shut.", "a [[bank]] loan", "test"),
        create_pair("[[ice]] melts", "thin [[ice]]", "validation"),
        create_pair("A [[bank]] loan .", "the [[bank]] shut", "train"),
        create_pair("“[[ice]] melts”", "thin [[ice]].", "train"),
        create_pair("The bank [[shut]].", "a [[bank]] loan", "train"),
    ]
    data = PairSplitConfig(official_splits=official_splits).split_records(pairs)
    assert (len(data["train"]), data.ledger.dropped.total()) == (expected_count, 3 - expected_count)
    assert pairs[-1] in data["train"]


def test_a_subset_of_probe_data_keeps_each_tokens_features():
    usages = [AnnotatedUsage(Usage.whole(word), label=word, split="test") for word in ("ice", "river", "bank")]
    encoder = GaussianEncoder()
    subset = ProbeSplitConfig(encoder=encoder).split_records(usages).select_items("test", [2])
    assert [token.label for token in subset["test"]] == ["bank"]
    np.testing.assert_array_equal(subset.features["test"], encoder.embed([Usage.whole("bank")]))


def test_text_digests_detect_sentences_that_another_split_seed_holds_out():
    sentences = [f"sentence number {index}" for index in range(60)]
    trained, other = (
        TextSplitConfig(fractions=(1, 1, 1), split_seed=seed).split_records([Text("", sentences)]) for seed in (0, 1)
    )
    overlap = trained.training_digests.find_overlap(map(other.get_leak_keys, other["test"]))
    assert list(map(bool, overlap)) == [sentence in set(trained.iterate_training_texts()) for sentence in other["test"]]
    assert 0 < overlap.count("sentence") < len(overlap)


def test_only_split_seed_changes_a_sample_of_sentences():
    texts = [Text("", [f"sentence number {index}" for index in range(60)])]
    default, reseeded, resplit = (
        SentenceSample(texts, sentences=9, **settings).groups for settings in ({}, {"seed": 1}, {"split_seed": 1})
    )
    assert default == reseeded != resplit
