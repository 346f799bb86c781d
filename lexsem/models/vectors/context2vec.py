"""The loss and the LightningModule of context2vec."""

import math

import torch
from torch.nn.functional import softplus

from lexsem.encoders.trained.context2vec import Context2Vec
from lexsem.models.vectors.module import TextModule

_SHARED_NEGATIVE_COUNT = 256
_NOISE_EXPONENT = 0.75


class Context2VecModule(TextModule[Context2Vec]):
    """Minimizes the negative-sampling loss of each word, given its context."""

    def compute_losses(self, token_ids: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        losses = compute_negative_sampling_losses(self.model, token_ids, self.model.embed_all_gaps(token_ids))
        return losses, (token_ids != self.model.pad_id).sum(dim=1)


def compute_negative_sampling_losses(
    model: Context2Vec, token_ids: torch.Tensor, context_vectors: torch.Tensor
) -> torch.Tensor:
    """Returns word2vec's loss, summed over the words of each sentence, [sentences].

    All words of a batch share one large set of negative samples, whose total weight is `model.negative`.

    Args:
        model: Has the target embeddings and the token frequencies.
        token_ids: Padded sentences, [sentences, tokens].
        context_vectors: The result of `model.embed_all_gaps(token_ids)`.
    """
    word_mask = token_ids != model.pad_id
    negative_ids = torch.multinomial(model.counts**_NOISE_EXPONENT, _SHARED_NEGATIVE_COUNT, replacement=True)
    # The prior log odds against a word. If the vectors had to learn this bias, it would slow training and skew cosines.
    bias = math.log(model.negative)
    positive_logits = (context_vectors * model.target_embedding(token_ids[word_mask])).sum(dim=1).float()
    positive_losses = softplus(bias - positive_logits)
    negative_logits = (context_vectors @ model.target_embedding(negative_ids).T).float()
    word_losses = positive_losses + model.negative * softplus(negative_logits - bias).mean(dim=1)
    return torch.zeros_like(token_ids, dtype=torch.float32).masked_scatter(word_mask, word_losses).sum(dim=1)
