"""A fine-tuned Transformer that classifies pairs of usages."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, Self

import torch
from torch import nn

from lexsem.checkpoints.digests import DIGESTS_FILE
from lexsem.checkpoints.trained_model import TrainedModel
from lexsem.encoders.transformer.fine_tuned import FineTunedModel, serialize_model_files
from lexsem.encoders.transformer.generic_network import pad_inputs
from lexsem.encoders.transformer.pretrained import PretrainedModel
from lexsem.errors import InputError
from lexsem.models.pairs.config import PairModelConfig
from lexsem.models.pairs.heads import build_head
from lexsem.models.protocols import Comparison
from lexsem.processors.pairs import PairBatch, PairProcessor
from lexsem.records import Usage, UsagePair
from lexsem.runtime.batching import make_token_batches
from lexsem.runtime.progress import show_progress
from lexsem.runtime.storage import validate_export_directory


class PairModel(TrainedModel):
    """A `PairScorer`: a head on the last layer of a Transformer. A word's vector is the mean of its tokens' states.

    Args:
        source: The Transformer.
        processor: The result of `config.build_processor_for(source)`.
        config: The head and the input format.
        class_count: The number of labels.
    """

    def __init__(
        self, source: PretrainedModel, processor: PairProcessor, config: PairModelConfig, class_count: int = 2
    ) -> None:
        super().__init__()
        self.processor, self.config, self.class_count = processor, config, class_count
        self.head = build_head(config, source.output_dimension, class_count)
        self.tokenizer = source.load_tokenizer()
        self.backbone = source.load_body().requires_grad_(True)
        config.get_input_format(source).write_to_config(self.backbone.config)

    def get_config(self) -> dict[str, Any]:
        files = serialize_model_files(self.backbone.config, self.tokenizer)
        return {"files": files, "settings": asdict(self.config), "class_count": self.class_count}

    @classmethod
    def from_config(cls, config: dict[str, Any], weights: dict[str, torch.Tensor]) -> Self:
        source, settings = FineTunedModel(config["files"], weights), PairModelConfig(**config["settings"])
        model = cls(source, settings.build_processor_for(source), settings, config["class_count"])
        model.load_state_dict(weights)
        return model

    def forward(self, batch: PairBatch) -> torch.Tensor:
        """Returns the head's outputs, [pairs] or [pairs, classes], averaged over the orders in which a pair is read."""
        states = self.backbone(**pad_inputs(self.backbone, batch.inputs))[0]
        batch = batch.to(states.device)
        token_indices = batch.positions[:, 0] * states.shape[1] + batch.positions[:, 1]
        vectors = nn.functional.embedding_bag(token_indices, states.flatten(0, 1), batch.offsets, mode="mean")
        outputs = self.head(vectors.unflatten(0, (-1, len(self.processor.head_inputs))))
        return outputs.unflatten(0, (len(batch.labels), -1)).mean(dim=1)

    @torch.inference_mode()
    def compare(self, pairs: Sequence[UsagePair | tuple[Usage, ...]], batch_tokens: int = 1024) -> list[Comparison]:
        """Classifies pairs.

        Args:
            pairs: Records, or tuples `(first, second)`. A `tok` head takes the adjective as a third usage.
            batch_tokens: The maximum number of tokens in a padded batch.

        Returns:
            Each pair's label and score. The score is the cosine for `cosdist`, and else the probability of label 1.
        """
        examples = self.processor.encode([pair if isinstance(pair, UsagePair) else _make_pair(*pair) for pair in pairs])
        comparisons: dict[int, Comparison] = {}
        self.eval()
        batch_indices = make_token_batches(self.processor.get_lengths(examples), batch_tokens)
        for indices in show_progress(batch_indices, "Comparing"):
            batch = self.processor.collate([examples[index] for index in indices])
            labels, scores = self.head.predict_labels(self(batch))
            comparisons.update(
                zip(indices, map(Comparison, labels.tolist(), scores.tolist(), strict=True), strict=True)
            )
        return [comparisons[index] for index in range(len(examples))]

    def export(self, directory: str | Path) -> None:
        """Writes the Transformer and its tokenizer, without the head, for `AutoModel.from_pretrained`.

        Args:
            directory: A new or empty directory.
        """
        directory = validate_export_directory(directory)
        self.backbone.save_pretrained(directory)
        self.tokenizer.save_pretrained(directory)
        self.training_digests.write(directory / DIGESTS_FILE)


def _make_pair(first: Usage, second: Usage, modifier: Usage | None = None) -> UsagePair:
    if isinstance(first, str) or isinstance(second, str):
        raise InputError('A pair has two usages, not texts. Create them with Usage.from_marks("the [[bank]]").')
    return UsagePair(first, second, 0, modifier=modifier)
