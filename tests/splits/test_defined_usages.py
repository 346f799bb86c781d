from lexsem import Usage
from lexsem.corpora.ledger import Ledger
from lexsem.records import Entry
from lexsem.splits.defined_usages import make_defined_usages
from lexsem.splits.definitions import DefinitionSplitConfig
from tests import toy

ENTRIES = [
    Entry("cat", "a  pet", ("no such word", "two cats", Usage("a kitty", 2, 7))),
    Entry("dog", "another pet", ("a hound",)),
    Entry("dog", "another pet"),
    Entry("long", "x" * 3000),
]


def make_rows(ledger, **options):
    items = make_defined_usages(ENTRIES, ledger, "en", **options)
    return [(item.usage.to_marked_text(), item.usage.lemma, item.gloss) for item in items]


def test_make_defined_usages_selects_first_matching_example():
    ledger = Ledger()
    assert make_rows(ledger) == [("two [[cats]]", "cat", "a pet"), ("[[dog]]", "dog", "another pet")]
    assert (ledger.dropped.total(), ledger.notes.total()) == (2, 1)


def test_make_defined_usages_requires_and_multiplies_examples():
    ledger = Ledger()
    rows = make_rows(ledger, require_example=True, examples_per_sense=5)
    assert rows == [("two [[cats]]", "cat", "a pet"), ("a [[kitty]]", "cat", "a pet")]
    assert ledger.dropped["without an example that holds the word"] == 2


def test_training_split_is_independent_of_row_order():
    config, entries = DefinitionSplitConfig(), toy.build_entries()
    expected = config.split_records(entries, language="fr")["train"]
    assert config.split_records(entries[::-1], language="fr")["train"] == expected
