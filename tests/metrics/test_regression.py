import pytest
import torch
from sklearn.linear_model import LinearRegression

from lexsem.metrics.regression import LinearFit


def test_linear_fit_matches_adjusted_scikit_learn_r2_on_singular_inputs():
    torch.manual_seed(0)
    inputs = torch.nn.functional.layer_norm(torch.randn(500, 6), [6]) + 100
    outputs = ((inputs - 100) @ torch.randn(6, 3)).relu() * torch.tensor([1, 10, 100])
    fit = LinearFit()
    for batch in zip(inputs.split(64), outputs.split(64), strict=True):
        fit.add(*batch)
    r2 = LinearRegression().fit(inputs[:, 1:].double(), outputs).score(inputs[:, 1:].double(), outputs)
    assert fit.compute_r2() == pytest.approx(1 - (1 - r2) * 499 / 493, abs=2e-3)
