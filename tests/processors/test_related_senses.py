import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer, models, pre_tokenizers

from lexsem import Usage
from lexsem.corpora.ledger import Ledger
from lexsem.encoders.model2vec import Model2VecEncoder
from lexsem.processors.definitions import DefinitionProcessor
from lexsem.processors.related_senses import RelatedSenses, select_top_scores
from lexsem.processors.vocabularies import train_subword_tokenizer
from lexsem.records import DefinedUsage
from tests import tiny_models

TOPICS = ["dog hound canine", "cash money loan", "river shore water", "sky star moon"]
SENSES = [("dog", "canine"), ("cash", "money"), ("shore", "water"), ("moon", "star"), ("chanter", "faire un chant")]
MONEY_USAGE, RIVER_USAGE = Usage.from_marks("[[bank]] loan"), Usage.from_marks("river [[bank]]")


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    """Each topic is one axis, and "bank" is halfway between the second and the third."""
    vectors = {word: torch.eye(4)[axis] for axis, topic in enumerate(TOPICS) for word in topic.split()}
    vectors |= {"bank": torch.tensor([0, 0.5, 0.5, 0]), "[UNK]": torch.zeros(4)}
    backend = Tokenizer(models.WordLevel({word: index for index, word in enumerate(vectors)}, "[UNK]"))
    backend.pre_tokenizer = pre_tokenizers.Whitespace()
    embeddings = torch.stack(list(vectors.values()))
    return Model2VecEncoder(
        tiny_models.save_model2vec(tmp_path_factory.mktemp("topics"), backend, embeddings=embeddings)
    )


def build_index(encoder, senses=SENSES, hint_count=1, ledger=None):
    items = [DefinedUsage(Usage.whole(word), gloss) for word, gloss in senses]
    return RelatedSenses.from_items(items, hint_count, encoder, ledger or Ledger())


def test_hints_are_found_by_meaning_and_by_spelling(encoder):
    hints = build_index(encoder).find_hints([Usage.whole("hound"), Usage.whole("chanteur")])
    assert hints == [["dog: canine"], ["chanter: faire un chant"]]


def test_example_selects_the_sense(encoder):
    assert build_index(encoder).find_hints([MONEY_USAGE, RIVER_USAGE]) == [["cash: money"], ["shore: water"]]


def test_hints_ignore_the_example_if_the_source_omits_it(encoder):
    tokenizer = train_subword_tokenizer([], 300)
    processor = DefinitionProcessor(
        tokenizer, source_tokenizer=tokenizer, related_words=build_index(encoder), includes_example=False
    )
    assert len(set(processor.encode_sources([MONEY_USAGE, RIVER_USAGE]))) == 1


def test_headword_with_many_senses_retrieves_none_of_them(encoder):
    index = build_index(encoder, [*SENSES, *(("Hound", f"canine {number}") for number in range(100))], hint_count=99)
    (hints,) = index.find_hints([Usage.whole("hound")])
    assert hints[0] == "dog: canine"
    assert len(hints) == len(SENSES)


def test_excluded_and_repeated_glosses_are_skipped(encoder):
    index = build_index(encoder, [*SENSES, ("canine", "Canine."), ("loan", "Money!")], hint_count=99)
    (indices,) = index.find_senses([Usage.whole("hound")], 99, ["CANINE"])
    assert sorted(index.glosses[i].lower().strip("!") for i in indices) == ["faire un chant", "money", "star", "water"]


def test_restored_index_gives_the_same_hints(encoder):
    index, usages = build_index(encoder, hint_count=3), [MONEY_USAGE, Usage.whole("dog")]
    assert RelatedSenses.from_config(index.get_config()).find_hints(usages) == index.find_hints(usages)


def test_index_does_not_depend_on_item_order(encoder):
    assert build_index(encoder).get_config() == build_index(encoder, SENSES[::-1]).get_config()


def test_senses_above_the_limit_are_counted(encoder, monkeypatch):
    monkeypatch.setattr("lexsem.processors.related_senses.MAX_INDEXED_SENSES", 3)
    ledger = Ledger()
    assert len(build_index(encoder, ledger=ledger).glosses) == 3
    assert ledger.notes == {"training senses omitted from the index of hints": 2}


def test_no_senses_give_no_index(encoder):
    assert build_index(encoder, []) is None


@given(column_count=st.integers(1, 400), count=st.integers(1, 9), value_count=st.sampled_from([3, 10_000]))
def test_select_top_scores_matches_topk(column_count, count, value_count):
    generator, count = torch.Generator().manual_seed(column_count), min(count, column_count)
    scores = torch.randint(value_count, (3, column_count), generator=generator).float()
    values, columns = select_top_scores(scores, count)
    assert torch.equal(values, scores.topk(count).values)
    assert torch.equal(values, scores.gather(1, columns))
