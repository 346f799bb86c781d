from math import exp, log

import pytest
import torch

from lexsem import InputError
from lexsem.models.reverse.config import LossConfig
from lexsem.models.reverse.losses import ReverseLoss

VECTORS = torch.tensor([[2.0, 0], [0, 2], [-2, 0], [0, -2]])
WORD_IDS = torch.tensor([0, 0, 1, 2])


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"mse": 1, "contrastive": 0}, (1 + 16) / 2 / 2),
        ({"cosine": 1, "contrastive": 0}, 1 - 0.6),
        # The second vector is another sense of the target's word, so it is not a negative.
        ({"temperature": 1}, log(exp(0.6) + exp(-0.6) + exp(-0.8)) - 0.6),
    ],
)
def test_reverse_loss_matches_worked_values(settings, expected):
    loss = ReverseLoss(VECTORS, WORD_IDS, LossConfig(**settings))
    assert loss(torch.tensor([[3.0, 4]]), torch.tensor([0])).item() == pytest.approx(expected)


def test_loss_config_rejects_all_zero_weights():
    with pytest.raises(InputError, match="a weight above 0"):
        LossConfig(contrastive=0)
