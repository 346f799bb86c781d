"""Selection of the device and the precision for the available hardware."""

from typing import Literal

import torch

from lexsem.errors import InputError, find_input_error

# Up to this layer width, casts and the creation of a bf16 kernel for each shape cost a CPU more than bf16 saves.
_MAX_FLOAT32_WIDTH = 256


def select_device(requested: str | torch.device | None = None) -> torch.device:
    """Returns `requested`, or by default a CUDA GPU if there is one, and else the CPU. MPS is never the default.

    Selecting a CUDA device disables cuDNN attention for the process.

    Raises:
        InputError: If the device does not exist or is out of memory.
    """
    name = requested or ("cuda" if torch.cuda.is_available() else "cpu")
    try:
        device = torch.empty(0, device=name).device
    except (RuntimeError, AssertionError, ImportError) as error:
        missing_device_error = InputError(
            f"This machine has no device {name!r}. Use cpu, or for a GPU, cuda, cuda:1 or mps."
        )
        raise find_input_error(error) or missing_device_error from error
    if device.type == "cuda":
        # cuDNN builds an attention plan for each new shape, which takes far longer than a batch, and few shapes recur.
        torch.backends.cuda.enable_cudnn_sdp(False)
    return device


def select_training_device(accelerator: str) -> torch.device:
    """Returns the device for a value of `trainer.accelerator`.

    Pass its `type` to Lightning as the accelerator, since Lightning's `auto` selects MPS where this selects the CPU.
    """
    if accelerator == "gpu":
        accelerator = "mps" if torch.backends.mps.is_available() else "cuda"
    return select_device(None if accelerator == "auto" else accelerator)


def select_rank_device(accelerator: str, local_rank: int) -> torch.device:
    """Returns the device of the process `local_rank` for `trainer.accelerator`, and makes a CUDA device the default."""
    device = select_training_device(accelerator)
    if device.type == "cuda":
        device = torch.device("cuda", local_rank)
        torch.cuda.set_device(device)
    return device


def has_native_bf16(device: torch.device) -> bool:
    """Returns whether `device` supports bfloat16 in hardware. Emulation is several times slower than float32."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device.type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def select_training_precision(device: torch.device, network: torch.nn.Module) -> Literal["bf16-mixed", "32-true"]:
    """Returns the Lightning precision in which `network` trains faster on `device`."""
    width = max(min(weight.shape[-2:]) for weight in network.parameters() if weight.ndim >= 2)
    is_bf16_faster = has_native_bf16(device) and (device.type != "cpu" or width > _MAX_FLOAT32_WIDTH)
    return "bf16-mixed" if is_bf16_faster else "32-true"
