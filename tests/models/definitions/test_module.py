import math

import numpy as np
import pytest
import torch
from pytorch_lightning import Callback, Trainer

from lexsem import InputError
from lexsem.datamodules.tokens import TokenDataModule
from lexsem.models.definitions.model import DefinitionModel


class SourceRecorder(Callback):
    """Records the source token ids of each training batch of two epochs."""

    def __init__(self):
        self.epochs = [[], []]

    def on_train_batch_start(self, trainer, module, batch, batch_index):
        self.epochs[trainer.current_epoch].append(batch.source.ids.tolist())


def build_trainer(**options):
    return Trainer(accelerator="cpu", logger=False, enable_checkpointing=False, enable_progress_bar=False, **options)


def fit_module(module, splits, **options):
    build_trainer(**options).fit(module.train(), datamodule=TokenDataModule(splits, module.model.processor, 1024))


@pytest.fixture
def glove_path(tmp_path):
    path = tmp_path / "glove.txt"
    path.write_text("le 1 -1\nJour 1 1\nailleurs -1 1\n")
    return path


def test_validation_perplexity_is_per_token_without_smoothing(build_module, splits):
    module = build_module(label_smoothing=0.5, pointer=False, related_words=0)
    network, processor = module.model.network, module.model.processor
    [metrics] = build_trainer().validate(module, datamodule=TokenDataModule(splits, processor, 100), verbose=False)
    nats = token_count = 0
    for source, labels in processor.encode(splits["validation"]):
        embeddings = network.embed(torch.tensor([source.ids])) + network.markers(torch.tensor([list(source.marks)]))
        nats += len(labels) * network.backbone(inputs_embeds=embeddings, labels=torch.tensor([labels])).loss.item()
        token_count += len(labels)
    assert metrics["validation/perplexity"] == pytest.approx(math.exp(nats / token_count), rel=1e-4)


def test_training_shuffles_each_epoch(build_module, splits):
    recorder = SourceRecorder()
    fit_module(build_module(), splits, max_epochs=2, callbacks=[recorder])
    assert recorder.epochs[0] != recorder.epochs[1]
    assert [sum(map(len, batches)) for batches in recorder.epochs] == [len(splits["train"])] * 2


def test_source_vectors_are_frozen_and_stored(build_module, splits, glove_path):
    module = build_module(source_vectors=str(glove_path))
    fit_module(module, splits, max_steps=3)
    glove_path.unlink()
    model = DefinitionModel.from_config(module.model.get_config(), module.model.state_dict())
    embeddings = model.embed_inputs(["le", "jour", "ailleurs", "le jour ?"])
    np.testing.assert_allclose(embeddings, [[1, -1], [1, 1], [-1, 1], [1, 0]])
    assert model.define(["ailleurs", "inconnu"]) == module.model.define(["ailleurs", "inconnu"])
    assert splits.ledger.notes["distinct source words with a pretrained vector"] == 2


def test_random_source_vectors_are_standard_gaussian(build_module):
    vectors = build_module(source_vectors="random").model.network.embedding.vectors
    assert (vectors.mean().item(), vectors.std().item()) == pytest.approx((0, 1), abs=0.02)


def test_source_vectors_of_another_language_are_rejected(build_module, glove_path):
    glove_path.write_text("hund 1 2\n")
    with pytest.raises(InputError, match="same language"):
        build_module(source_vectors=str(glove_path))
