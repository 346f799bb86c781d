import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from lexsem import InputError
from lexsem.checkpoints.files import Checkpoint
from lexsem.models.definitions.config import ScratchDefinitionConfig, VectorDefinitionConfig
from lexsem.records import EmbeddedGloss
from lexsem.runner.instantiation import instantiate_node
from lexsem.splits.definitions import DefinitionSplitConfig
from lexsem.splits.gloss_vectors import GlossVectorSplitConfig
from tests import toy

CHECKPOINT_DIRECTORY = Path(__file__).parents[2] / "stored" / "0.4.0" / "checkpoints"


def test_vocabulary_depends_only_on_training_split(splits):
    config = ScratchDefinitionConfig(backbone=toy.BACKBONE)
    expected = config.build_processor(splits).gloss_tokenizer.get_vocab()
    for split in ("validation", "test"):
        splits.items[split] = [replace(item, gloss="xylophone") for item in splits[split]]
    assert config.build_processor(splits).gloss_tokenizer.get_vocab() == expected


def test_restore_processor_keeps_checkpoint_subwords():
    checkpoint = Checkpoint.read(CHECKPOINT_DIRECTORY / "definer.ckpt")
    splits = DefinitionSplitConfig().split_records(toy.build_entries()[:120])
    config = instantiate_node(checkpoint.config["model"])
    expected = json.loads(checkpoint.model_config["processor"]["gloss_tokenizer"])["model"]["vocab"]
    assert config.build_processor(splits).gloss_tokenizer.get_vocab() != expected
    processor = config.restore_processor(splits, checkpoint.model_config)
    assert processor.gloss_tokenizer.get_vocab() == processor.source_tokenizer.get_vocab() == expected


def test_restore_processor_keeps_vector_model_subwords():
    model_config = Checkpoint.read(CHECKPOINT_DIRECTORY / "vector-definer.ckpt").model_config
    items = [
        EmbeddedGloss(entry.word, entry.gloss, {"sgns": np.array([1.0, index])}, entry.word)
        for index, entry in enumerate(toy.build_entries())
    ]
    splits, config = GlossVectorSplitConfig().split_records(items), VectorDefinitionConfig(backbone=toy.BACKBONE)
    expected = json.loads(model_config["tokenizer"])["model"]["vocab"]
    assert config.build_processor(splits).gloss_tokenizer.get_vocab() != expected
    assert config.restore_processor(splits, model_config).gloss_tokenizer.get_vocab() == expected


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"marking": "sum"}, "add, select, none"),
        ({"init": "zeros"}, "copying, glorot, backbone"),
        ({"source_vectors": "random", "pointer": True}, "needs model.pointer=false"),
        ({"source_vectors": "random", "related_words": 1}, "model.related_words=0"),
    ],
)
def test_scratch_config_rejects_invalid_settings(settings, message):
    with pytest.raises(InputError, match=message):
        ScratchDefinitionConfig(backbone=toy.BACKBONE, **settings)
