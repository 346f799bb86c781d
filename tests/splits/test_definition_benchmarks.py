import re

import pytest

from lexsem.cli.partial_config import compose_sections
from lexsem.corpora.ledger import Ledger
from lexsem.errors import InputError
from lexsem.records import Entry
from lexsem.runner.instantiation import instantiate_node
from lexsem.splits.definition_benchmarks import BenchmarkSplitConfig

ENTRIES = [
    Entry("bank", "a slope .", ("the river bank",), split="test"),
    Entry("bank", "a slope .", ("the river bank",), split="test"),
    Entry("spiral", "a helix", ("a coil of rope",), split="test"),
    Entry("cat", "a pet", ("a cat naps",), split="validation"),
    Entry("helix", "A helix.", ("a double helix",), split="validation"),
    Entry("bank", "a lender", ("a bank loan",), split="train"),
    Entry("incline", "A slope", ("a steep incline",), split="train"),
    Entry("coil", "a loop", ("a heating coil", "A coil of rope."), split="train"),
    Entry("dog", "a pet", ("a dog barks",), split="train"),
    Entry("ox", "a bull", ("cattle graze",), split="train"),
]


def split_entries(entries=ENTRIES, **settings):
    return BenchmarkSplitConfig(**settings).split_records(entries, Ledger(), "en")


def list_inputs(items):
    return [item.usage.to_marked_text() for item in items]


def test_benchmark_splits_keep_every_test_row_with_its_example():
    splits = split_entries(require_example=True, examples_per_sense=2)
    assert list_inputs(splits["test"]) == ["the river [[bank]]"] * 2 + ["[[spiral]]: a coil of rope"]
    assert list_inputs(splits["train"]) == ["a [[bank]] loan"]


def test_benchmark_splits_share_headwords_but_no_gloss_or_example():
    splits = split_entries()
    assert list_inputs(splits["train"]) == ["a [[bank]] loan", "[[ox]]: cattle graze"]
    assert list_inputs(splits["validation"]) == ["a [[cat]] naps"]
    assert splits.ledger.dropped == {
        "validation items with the gloss of a test item": 1,
        "training items with the gloss of a validation or test item": 2,
        "training items with the example of a validation or test item": 1,
    }
    assert splits.training_digests.find_overlap(map(splits.get_leak_keys, splits["test"])) == [None] * 3
    assert ("headword", "bank") in splits.training_digests


def test_benchmark_splits_remove_a_frequent_test_gloss():
    entries = [Entry(f"name{index}", "A surname", split="train" if index else "test") for index in range(50)]
    splits = split_entries([*entries, Entry("cat", "a pet", split="validation")])
    with pytest.raises(InputError, match="Every training item overlaps"):
        splits.require_splits()


def test_official_splits_keep_overlap_and_digests_find_it():
    entries = [*ENTRIES[2:4], Entry("coil", "a loop", ("A coil of rope.",), split="train")]
    splits = split_entries(entries, official_splits=True)
    assert splits.training_digests.find_overlap(map(splits.get_leak_keys, splits["test"])) == ["example"]


def test_train_on_validation_moves_rows_independently_of_their_order():
    entries = [Entry(f"word{index}", f"gloss {index}", split="validation") for index in range(1000)]
    splits, reversed_splits = (split_entries(rows, train_on_validation=0.9) for rows in (entries, entries[::-1]))
    assert len(splits["train"]) == 1000 - len(splits["validation"]) == pytest.approx(900, abs=30)
    assert splits.items == reversed_splits.items


@pytest.mark.parametrize(("data", "train_count"), [("oxford", 10_027), ("oxford-wordnet", 46_336)])
def test_defmod_oxford_tests_all_items_and_trains_on_no_test_gloss_or_example(public_data, data, train_count):
    """The expected texts are read and normalized without lexsem."""
    directory, _ = public_data("oxford"), public_data("wordnet")
    config, _ = compose_sections("train", ["experiment=defmod_oxford", f"data={data}"], ("data", "datamodule"))
    corpus = instantiate_node(config["data"])
    splits = instantiate_node(config["datamodule"]).split_records(corpus.read(), corpus.ledger, corpus.language)
    sources, glosses = ((directory / f"oxford.test.{suffix}").read_bytes().splitlines() for suffix in ("src", "tgt"))
    words, examples = zip(*(line.decode().split(" [SEP] ") for line in sources), strict=True)
    glosses = [" ".join(line.decode().split()) for line in glosses]
    assert [(item.headword, item.gloss) for item in splits["test"]] == list(zip(words, glosses, strict=True))
    assert all(item.usage.text.endswith(text.strip()) for item, text in zip(splits["test"], examples, strict=True))

    def normalize_texts(texts):
        return {re.sub(r"[\W_]+", "", text.lower()) for text in texts}

    seen_items = splits["train"] + splits["validation"]
    assert normalize_texts(glosses).isdisjoint(normalize_texts(item.gloss for item in seen_items))
    seen_examples = (item.usage.text.removeprefix(f"{item.headword}: ") for item in seen_items)
    assert normalize_texts(examples).isdisjoint(normalize_texts(seen_examples))
    assert splits.count_items() == {"train_items": train_count, "validation_items": 638, "test_items": 12_232}
    assert corpus.ledger.read == corpus.ledger.dropped.total() + sum(splits.count_items().values())
