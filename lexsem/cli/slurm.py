"""The number of GPUs that the SLURM launcher requests for each job."""

import re
import shutil
import subprocess

from omegaconf import DictConfig, OmegaConf

from lexsem.errors import InputError

_SINFO_TIMEOUT_SECONDS = 60
_GPU_RESOURCE = re.compile(r"(?:^|,)gpu(?::[^:,(]+)?:(\d+)(?=$|[,(])")


def count_requested_gpus(config: DictConfig) -> int | None:
    """Returns the value of `hydra.launcher.gpus_per_node`.

    Args:
        config: The composed config, with its `hydra` node.

    Returns:
        `trainer.devices`, or 1 without a `trainer`. None if the job runs on the CPU, if `accelerator` is `auto` and the
        partition has no GPU, or if another launcher setting requests GPUs.
    """
    launcher = config.hydra.launcher
    accelerator = OmegaConf.select(config, "trainer.accelerator") or OmegaConf.select(config, "encoder.device")
    devices = OmegaConf.select(config, "trainer.devices", default=1)
    other_requests = [launcher.gres, launcher.gpus_per_task, *launcher.additional_parameters.items_ex(resolve=False)]
    if accelerator == "cpu" or not config.get("lightning", True) or launcher.gpus_per_task:
        return None
    if any("gpu" in str(request) for request in other_requests):
        return None
    uses_all_gpus = devices in ("auto", -1)
    if accelerator not in (None, "auto") and not uses_all_gpus:
        return devices
    available_count = _count_partition_gpus(launcher.partition)
    if not available_count:
        return None if accelerator in (None, "auto") else 1
    return available_count if uses_all_gpus else devices


def _count_partition_gpus(partition: str | None) -> int:
    """Returns the minimum GPU count of the GPU nodes in `partition`. `sinfo` marks the default partition with `*`."""
    if not shutil.which("sinfo"):
        return 0
    command = ["sinfo", "--noheader", "--format=%P %G"]
    try:
        output = subprocess.run(command, capture_output=True, text=True, timeout=_SINFO_TIMEOUT_SECONDS, check=True)
    except subprocess.SubprocessError as error:
        raise InputError(f"sinfo failed: {error} Set hydra.launcher.gpus_per_node to a number or null.") from error
    counts = [
        sum(map(int, _GPU_RESOURCE.findall(resources)))
        for name, _, resources in (line.strip().partition(" ") for line in output.stdout.splitlines())
        if (name.rstrip("*") in partition.split(",") if partition else name.endswith("*"))
    ]
    return min(filter(None, counts), default=0)
