"""The LightningModule of the character autoencoder."""

import torch
from torch.nn.functional import cross_entropy

from lexsem.encoders.trained.characters import CharacterAutoencoder
from lexsem.models.vectors.module import BatchSums, TextModule, divide_sums


class CharacterModule(TextModule[CharacterAutoencoder]):
    """Minimizes cross-entropy, and logs the fraction of exactly reconstructed words as `validation/accuracy`."""

    def compute_losses(self, token_ids: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        pad_id, logits = self.model.tokenizer.PAD_ID, self.model(token_ids)
        losses = cross_entropy(logits.flatten(0, 1), token_ids.flatten(), ignore_index=pad_id, reduction="none")
        return losses.view_as(token_ids).sum(dim=1), (token_ids != pad_id).sum(dim=1)

    def predict_validation_batch(self, batch: torch.Tensor, batch_index: int) -> BatchSums:
        tokenizer = self.model.tokenizer
        with torch.autocast(batch.device.type, enabled=False):  # The test also decodes in full precision.
            decoded_rows = self.model.reconstruct_tokens(batch).tolist()
        correct_count = sum(
            tokenizer.UNKNOWN_ID not in token_ids and tokenizer.decode(token_ids) == tokenizer.decode(decoded_ids)
            for token_ids, decoded_ids in zip(batch.tolist(), decoded_rows, strict=True)
        )
        counts = {"correct_count": correct_count, "word_count": len(batch)}
        return super().predict_validation_batch(batch, batch_index) | counts

    def score_validation(self, outputs: list[BatchSums]) -> dict[str, float]:
        accuracy = divide_sums(outputs, "correct_count", "word_count")
        return super().score_validation(outputs) | {"validation/accuracy": accuracy}
