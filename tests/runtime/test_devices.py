from unittest.mock import Mock

import pytest
import torch

from lexsem.errors import OutOfMemoryError
from lexsem.runtime import devices


@pytest.mark.parametrize(
    ("device", "has_bf16", "width", "expected"),
    [
        ("cpu", True, 768, "bf16-mixed"),
        ("cpu", True, 128, "32-true"),
        ("cpu", False, 768, "32-true"),
        ("cuda", True, 128, "bf16-mixed"),
        ("cuda", False, 768, "32-true"),
    ],
)
def test_select_training_precision_uses_bf16_only_if_native_and_faster(monkeypatch, device, has_bf16, width, expected):
    monkeypatch.setattr(devices, "has_native_bf16", lambda _: has_bf16)
    network = torch.nn.Embedding(4000, width)
    assert devices.select_training_precision(torch.device(device), network) == expected


def test_select_device_reports_out_of_memory(monkeypatch):
    monkeypatch.setattr(torch, "empty", Mock(side_effect=RuntimeError("CUDA error: out of memory")))
    with pytest.raises(OutOfMemoryError):
        devices.select_device("cuda")


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
def test_select_device_disables_cudnn_attention():
    torch.backends.cuda.enable_cudnn_sdp(True)
    assert devices.select_device().type == "cuda"
    assert not torch.backends.cuda.cudnn_sdp_enabled()


@pytest.mark.parametrize(("accelerator", "expected"), [("auto", "cpu"), ("cpu", "cpu"), ("gpu", "mps"), ("mps", "mps")])
def test_select_training_device_uses_mps_only_on_request(monkeypatch, accelerator, expected):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: True)
    monkeypatch.setattr(torch, "empty", lambda _, device: Mock(device=torch.device(device)))
    assert devices.select_training_device(accelerator).type == expected
