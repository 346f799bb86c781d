"""Copying from the source, as in CopyNet (Gu, Lu, Li and Li 2016)."""

import torch
from torch import nn

_MASKED_SCORE = -1e4
_MAX_LOG_ODDS = 60  # Prevents overflow in float32.


class Pointer(nn.Module):
    """Puts the source positions in one softmax with the vocabulary, and adds each one's probability to its token's.

    A position that follows the decoder's last token gets a learned bonus, so that the model copies whole spans.

    Args:
        width: The model's hidden size.
    """

    def __init__(self, width: int) -> None:
        super().__init__()
        self.query, self.bonus = nn.Linear(width, width), nn.Linear(width, 2)
        nn.init.constant_(self.bonus.bias, 2.0)

    def forward(
        self,
        logits: torch.Tensor,
        states: torch.Tensor,
        input_ids: torch.Tensor,
        source_states: torch.Tensor,
        source_ids: torch.Tensor,
        source_mask: torch.Tensor,
    ) -> torch.Tensor:
        """Returns `logits` with the copy scores included.

        Args:
            logits: [batch, steps, vocabulary], from the language modeling head.
            states: [batch, steps, width], the decoder's last layer.
            input_ids: [batch, steps], the decoder's inputs.
            source_states: [batch, source length, width], the encoder's last layer.
            source_ids: [batch, source length].
            source_mask: [batch, source length], true at the positions that may be copied.
        """
        is_continuation = input_ids[:, :, None] == nn.functional.pad(source_ids[:, :-1], (1, 0), value=-1)[:, None]
        bias, continuation_bonus = self.bonus(states).split(1, dim=2)
        scores = self.query(states) @ source_states.mT / states.shape[2] ** 0.5
        scores = (scores + bias + continuation_bonus * is_continuation).float()
        scores = scores.masked_fill(~source_mask[:, None], _MASKED_SCORE)
        token_ids = source_ids[:, None].expand_as(scores)
        is_same_token = (source_ids[:, :, None] == source_ids[:, None]).float()
        odds = (scores - logits.gather(2, token_ids).float()).clamp(max=_MAX_LOG_ODDS).exp() @ is_same_token
        # `scatter_add` adds once for each occurrence of a token, so the increment is divided by their number.
        increments = odds.log1p() / is_same_token.sum(dim=1, keepdim=True)
        return logits.scatter_add(2, token_ids, increments.to(logits.dtype))
