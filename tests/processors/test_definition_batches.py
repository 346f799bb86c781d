"""Each definition processor gives batches through a DataModule, without a model."""

import numpy as np
from tokenizers import processors

from lexsem import Usage
from lexsem.datamodules.tokens import TokenDataModule
from lexsem.processors.definitions import IGNORE_INDEX, DefinitionProcessor
from lexsem.processors.prompts import PromptProcessor
from lexsem.processors.related_words import RelatedWords
from lexsem.processors.vector_definitions import VectorDefinitionProcessor
from lexsem.processors.vocabularies import CTXT, DDUM, END, PAD, START, build_word_tokenizer
from lexsem.records import DefinedUsage, EmbeddedGloss
from lexsem.splits.base import Splits

WORDS = ["the", "cat", "cats", "a", "pet", "dog", "dogs", "canine", "define", ":"]
THE, CAT, CATS, A, PET, DOG, DOGS, CANINE, DEFINE, COLON = range(6, 16)  # After the special tokens.
ITEMS = [DefinedUsage(Usage("the cats", 4, 8, "cat"), "a pet"), DefinedUsage(Usage.whole("dog"), "canine")]
LABELS = [[CANINE, END, IGNORE_INDEX], [A, PET, END]]  # The shorter example comes first.


def build_batches(items, processor):
    """Returns the only training batch and the only validation batch, when both splits consist of `items`."""
    splits = Splits(None, None, seed=0)
    splits.items = {"train": items, "validation": items}
    datamodule = TokenDataModule(splits, processor, batch_tokens=256)
    datamodule.setup()
    [training_batch], [validation_batch] = datamodule.train_dataloader(), datamodule.val_dataloader()
    return training_batch, validation_batch


def test_definition_processor_gives_marked_padded_batches():
    tokenizer = build_word_tokenizer(WORDS)
    for batch in build_batches(ITEMS, DefinitionProcessor(tokenizer, source_tokenizer=tokenizer)):
        assert batch.source.ids.tolist() == [[DDUM, DOG, CTXT, PAD, PAD], [DDUM, CAT, CTXT, THE, CATS]]
        assert batch.source.marks.tolist() == [[0, 1, 0, 0, 0], [0, 1, 0, 0, 1]]
        assert batch.source.mask.tolist() == [[1, 1, 1, 0, 0], [1, 1, 1, 1, 1]]
        assert batch.labels.tolist() == LABELS
        assert batch.padded_token_count == 2 * (5 + 3)


def test_definition_processor_appends_hints():
    tokenizer, related_words = build_word_tokenizer(WORDS), RelatedWords({"dogs": "a pet"}, hint_count=1)
    processor = DefinitionProcessor(tokenizer, source_tokenizer=tokenizer, related_words=related_words)
    for batch in build_batches(ITEMS[1:], processor):
        assert batch.source.ids.tolist() == [[DDUM, DOG, CTXT, START, DOGS, COLON, A, PET]]
        assert batch.source.marks.tolist() == [[0, 1, 0, 2, 2, 2, 2, 2]]


def test_prompt_processor_gives_formatted_batches():
    tokenizer = build_word_tokenizer(WORDS)
    tokenizer.post_processor = processors.TemplateProcessing(single="$A [END]", special_tokens=[("[END]", END)])
    processor = PromptProcessor(tokenizer, source_tokenizer=tokenizer, prompt="{example} define {word}", window=16)
    for batch in build_batches(ITEMS, processor):
        assert batch.source.ids.tolist() == [[DEFINE, DOG, END, PAD, PAD], [THE, CATS, DEFINE, CAT, END]]
        assert batch.source.marks.tolist() == [[0, 1, 0, 0, 0], [0, 1, 0, 1, 0]]
        assert batch.source.mask.tolist() == [[1, 1, 1, 0, 0], [1, 1, 1, 1, 1]]
        assert batch.labels.tolist() == LABELS


def test_vector_processor_concatenates_selected_kinds():
    items = [
        EmbeddedGloss("1", "a pet", {"char": np.array([3.0]), "sgns": np.array([1.0, 2.0]), "other": np.array([0.0])}),
        EmbeddedGloss("2", "canine", {"char": np.array([6.0]), "sgns": np.array([4.0, 5.0]), "other": np.array([0.0])}),
    ]
    processor = VectorDefinitionProcessor(build_word_tokenizer(WORDS), {"sgns": 2, "char": 1})
    for batch in build_batches(items, processor):
        assert batch.source.ids.tolist() == [[4, 5, 6], [1, 2, 3]]
        assert batch.source.mask.tolist() == [[True, True], [True, True]]
        assert batch.labels.tolist() == LABELS
