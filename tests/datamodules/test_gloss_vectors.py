import numpy as np
from tokenizers import Tokenizer, models, pre_tokenizers

from lexsem.datamodules.configs import GlossVectorDataConfig
from lexsem.processors.reverse import ScratchGlossProcessor
from lexsem.records import EmbeddedGloss

ROWS = [
    ("ant", "small insect", "train"),
    ("bee", "small flying insect", "train"),
    ("cat", "pet", "validation"),
    ("dog", "small barking pet animal", "validation"),
    ("eel", "fish", "test"),
]
TOKEN_IDS = {"small": 10, "insect": 11, "flying": 12, "pet": 13, "barking": 14, "animal": 15}


def test_token_datamodule_builds_gloss_batches_without_a_model():
    records = [
        EmbeddedGloss(word, gloss, {"sgns": np.float32([index, 1])}, word, split=split)
        for index, (word, gloss, split) in enumerate(ROWS)
    ]
    tokenizer = Tokenizer(models.WordLevel(TOKEN_IDS))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    config = GlossVectorDataConfig()
    splits = config.split_records(records)
    datamodule = config.build_datamodule(splits, ScratchGlossProcessor(tokenizer, max_tokens=5))
    datamodule.setup()

    # 0 is the start token, 2 is the end token, and -1 is padding.
    [training_batch] = datamodule.train_dataloader()
    assert training_batch.token_ids.tolist() == [[0, 10, 11, 2, -1], [0, 10, 12, 11, 2]]
    assert training_batch.item_indices.tolist() == [0, 1]
    [validation_batch] = datamodule.val_dataloader()
    assert validation_batch.token_ids.tolist() == [[0, 13, 2, -1, -1], [0, 10, 14, 13, 2]]
    assert splits.stack_vectors(splits["validation"])[validation_batch.item_indices].tolist() == [[2, 1], [3, 1]]
