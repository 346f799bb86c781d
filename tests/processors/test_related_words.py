import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexsem import InputError, Usage
from lexsem.processors.definitions import DefinitionProcessor
from lexsem.processors.hints import build_hint_index
from lexsem.processors.related_words import RelatedWords
from lexsem.processors.vocabularies import train_subword_tokenizer
from lexsem.records import SPLITS, DefinedUsage, Entry
from lexsem.splits.definitions import DefinitionSplitConfig
from tests import toy

GLOSSES = {"chanter": "Faire un chant.", "chanteur": "Qui chante.", "chantre": "Qui chante.", "lune": "Un astre."}


def make_usages(words):
    return [Usage.whole(word) for word in words]


def test_find_hints_returns_nearest_spellings_except_excluded_entries():
    related_words = RelatedWords(GLOSSES, 1)
    assert related_words.find_hints(make_usages(["chanteuse", "xyz"])) == [["chanteur: Qui chante."], []]
    assert related_words.find_hints(make_usages(["Lune"])) == [[]]
    assert RelatedWords(GLOSSES, 3).find_hints(make_usages(["chanteur"]), ["qui chante"]) == [
        ["chanter: Faire un chant."]
    ]


def test_from_items_selects_most_typical_gloss():
    glosses = ["Autre chose.", "Son de la voix.", "Son musical de la voix humaine.", "Air musical."]
    items = [DefinedUsage(Usage.whole("chant"), gloss) for gloss in glosses]
    expected = RelatedWords({"chant": glosses[2]}, 1)
    assert RelatedWords.from_items(items, 1) == RelatedWords.from_items(items[::-1], 1) == expected


@pytest.mark.parametrize("shared_glosses", [False, True])
@pytest.mark.parametrize("uses_encoder", [False, True])
@settings(max_examples=6)
@given(seed=st.integers(0, 100), most_held_out=st.sampled_from([None, 3]))
def test_hints_exclude_held_out_glosses(tiny_model, uses_encoder, shared_glosses, seed, most_held_out):
    """Synonyms have similar spellings, and the same gloss except for its final punctuation."""
    entries = [Entry(f"mot{index}{end}", f"sens <{index}>{end}") for index in range(80) for end in ("", ".", " ;")]
    full_splits = DefinitionSplitConfig(split_seed=seed).split_records(entries)
    held_out_keys = {item.gloss.split()[1].strip(".") for item in full_splits["validation"] + full_splits["test"]}
    config = DefinitionSplitConfig(split_seed=seed, shared_glosses=shared_glosses, most_held_out=most_held_out)
    splits, tokenizer = config.split_records(entries), train_subword_tokenizer([], 300)
    related_words = build_hint_index(splits, 2, tiny_model("model2vec") if uses_encoder else None)
    processor = DefinitionProcessor(
        tokenizer, source_tokenizer=tokenizer, related_words=related_words, max_hint_tokens=99
    )
    sources = " ".join(
        tokenizer.decode(source.ids) for split in SPLITS for source, _ in processor.encode(splits[split])
    )
    assert "sens <" in sources
    assert not any(key in sources for key in held_out_keys)
    assert any(key in item.gloss for item in splits["train"] for key in held_out_keys) == shared_glosses
    assert ("training items with the gloss of a validation or test item" in splits.ledger.dropped) != shared_glosses


@pytest.mark.parametrize("uses_encoder", [False, True])
def test_hints_exclude_spelling_variants_of_the_headword(tiny_model, uses_encoder):
    words = ["ice cream", "Ice_cream", "ice cream²", "ice creamery"]
    entries = [Entry(word, f"gloss {index}", split="train") for index, word in enumerate(words)]
    entries += [Entry(split, f"{split} gloss", split=split) for split in ("validation", "test")]
    splits = DefinitionSplitConfig().split_records(entries)
    index = build_hint_index(splits, 4, tiny_model("model2vec") if uses_encoder else None)
    assert index.find_hints(make_usages(["ice-cream"])) == [["ice creamery: gloss 3"]]


def test_missing_encoder_names_the_setting_that_omits_it(tmp_path):
    with pytest.raises(InputError, match=r"model\.meaning_encoder=null"):
        build_hint_index(DefinitionSplitConfig().split_records(toy.build_entries()), 2, str(tmp_path))
