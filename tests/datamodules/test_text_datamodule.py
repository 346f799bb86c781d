"""The DataModule of running text serves batches without a model."""

from collections import Counter
from itertools import islice, product

import pytest

from lexsem import InputError
from lexsem.datamodules.text import SentenceDataConfig, WordDataConfig
from lexsem.encoders.trained.character_tokenizer import CharacterTokenizer
from lexsem.processors.text import CharacterProcessor, Context2VecProcessor, ElectraProcessor
from lexsem.processors.vocabularies import END, PAD, START, UNKNOWN, build_word_tokenizer
from lexsem.records import Text

# The ids of words start after the six special tokens. "d" is outside the vocabulary.
ID_BY_WORD = {"a": 6, "b": 7, "c": 8, "d": UNKNOWN}
SENTENCES = [" ".join(words) for length in (2, 3) for words in product(ID_BY_WORD, repeat=length)]


def build_datamodule(config, sentences, processor):
    datamodule = config.build_datamodule(config.split_records([Text("a", sentences)]), processor)
    datamodule.setup()
    return datamodule


def remove_padding(batches, pad_id):
    return [tuple(row[row != pad_id].tolist()) for batch in batches for row in batch]


def encode_sentence(sentence):
    return tuple(ID_BY_WORD[word] for word in sentence.split())


def test_sentence_datamodule_serves_each_sentence_once_per_epoch():
    config = SentenceDataConfig(fractions=(2, 1, 1), batch_tokens=12)
    datamodule = build_datamodule(config, SENTENCES, Context2VecProcessor(build_word_tokenizer("abc")))
    splits = datamodule.splits
    validation_batches = list(datamodule.val_dataloader())
    assert remove_padding(validation_batches, PAD) == sorted(map(encode_sentence, splits["validation"]), key=len)

    training_batches = list(islice(datamodule.train_dataloader(), 40))
    assert max(batch.numel() for batch in training_batches + validation_batches) == 12
    expected = Counter(map(encode_sentence, set(SENTENCES) - {*splits["validation"], *splits["test"]}))
    rows, epoch_size = remove_padding(training_batches, PAD), expected.total()
    first_epoch, second_epoch = rows[:epoch_size], rows[epoch_size : 2 * epoch_size]
    assert Counter(first_epoch) == Counter(second_epoch) == expected
    assert first_epoch != second_epoch


def test_sentence_datamodule_truncates_between_boundary_tokens_for_electra():
    tokenizer = build_word_tokenizer("abc")
    datamodule = build_datamodule(SentenceDataConfig(fractions=(2, 1, 1)), SENTENCES, ElectraProcessor(tokenizer, 4))
    [batch] = datamodule.val_dataloader()
    assert batch.tolist() == [[START, *encode_sentence(text)[:2], END] for text in datamodule.splits["validation"]]
    assert tokenizer.token_to_id("[MASK]") is None  # The processor changed only its copy.


def test_word_datamodule_serves_padded_character_ids():
    words = ["".join(letters) for length in (1, 2, 3) for letters in product("ab", repeat=length)]
    config = WordDataConfig(fractions=(1, 1, 1), invented=0)
    datamodule = build_datamodule(config, [" ".join(words).upper()], CharacterProcessor(CharacterTokenizer("ab")))
    for split, loader in (("train", datamodule.train_dataloader()), ("validation", datamodule.val_dataloader())):
        split_words = datamodule.splits[split]
        width = max(map(len, split_words))
        # The ids are 0 for padding, 1 for the end, 3 for "a" and 4 for "b".
        expected = [
            [{"a": 3, "b": 4}[letter] for letter in word] + [1] + [0] * (width - len(word)) for word in split_words
        ]
        assert sorted(next(iter(loader)).tolist()) == sorted(expected)


def test_setup_rejects_text_without_tokens():
    class EmptyProcessor(Context2VecProcessor):
        def encode(self, items):
            return [[] for _ in items]

    with pytest.raises(InputError, match="no words"):
        build_datamodule(SentenceDataConfig(fractions=(2, 1, 1)), SENTENCES, EmptyProcessor(build_word_tokenizer()))
