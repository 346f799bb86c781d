"""The processes that train or test one model together, as described by the environment variables of `torchrun`."""

import os
import socket
import sys
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Self

from lexsem.errors import InputError
from lexsem.runner.instantiation import Config
from lexsem.runner.processes import spawn_workers
from lexsem.runtime.cores import count_available_cores


class ProcessRank(NamedTuple):
    """The position of this process. `local_world_size` is 0 if it was not started as one of several ranks."""

    node_rank: int
    local_rank: int
    local_world_size: int
    node_count: int

    @classmethod
    def from_environment(cls, node_count: int) -> Self:
        """Reads the rank. A cluster also numbers the nodes of unrelated runs, so a run on one node ignores that."""
        variables = ("GROUP_RANK", "NODE_RANK", "SLURM_NODEID") if node_count > 1 else ()
        node_rank = next((int(os.environ[name]) for name in variables if name in os.environ), 0)
        local_world_size = int(os.environ.get("LOCAL_WORLD_SIZE", 0))
        local_rank = int(os.environ.get("LOCAL_RANK", 0)) if local_world_size else 0
        return cls(node_rank, local_rank, local_world_size, node_count)

    @property
    def global_rank(self) -> int:
        return self.node_rank * self.local_world_size + self.local_rank

    @property
    def world_size(self) -> int:
        return self.node_count * self.local_world_size or 1

    @property
    def is_global_zero(self) -> bool:
        return self.node_rank == self.local_rank == 0


def needs_rank_processes(rank: ProcessRank, trainer: Config) -> bool:
    """Returns whether the `trainer` section needs several ranks, and this process is not yet one of them."""
    return not rank.local_world_size and _count_devices(trainer) * rank.node_count > 1


def spawn_ranks[Value](
    function: Callable[[], Value], rank: ProcessRank, trainer: Config, preload: Sequence[str]
) -> Value:
    """Calls `function` in one new process for each of this node's devices, and returns the first one's value.

    Args:
        function: A picklable function.
        rank: Gives this node's rank and the number of nodes.
        trainer: The section that gives the devices.
        preload: Modules to import once, before the processes are forked.
    """
    device_count = _count_devices(trainer)
    shared_variables = {
        "NODE_RANK": rank.node_rank,
        "GROUP_RANK": rank.node_rank,
        "LOCAL_WORLD_SIZE": device_count,
        "WORLD_SIZE": device_count * rank.node_count,
    } | _get_rendezvous_environment(rank.node_count)
    environments = [
        {name: str(value) for name, value in (shared_variables | {"LOCAL_RANK": local_rank}).items()}
        for local_rank in range(device_count)
    ]
    return spawn_workers(function, environments, max(count_available_cores() // device_count, 1), preload)


def _count_devices(trainer: Config) -> int:
    devices = trainer["devices"]
    if isinstance(devices, list):
        raise InputError("trainer.devices is a number. To choose among GPUs, set CUDA_VISIBLE_DEVICES.")
    if devices != "auto" and not str(devices).removeprefix("-").isdecimal():
        raise InputError(f"trainer.devices is {devices!r}: give a number or auto.")
    if devices == 1:
        return 1
    import torch

    gpu_count = torch.cuda.device_count() if trainer["accelerator"] != "cpu" else 0
    if devices in ("auto", -1):
        return max(gpu_count, 1)
    if 0 < gpu_count < int(devices):
        raise InputError(f"trainer.devices={devices} is more than this machine's GPUs: it has {gpu_count}.")
    return int(devices)


def _get_rendezvous_environment(node_count: int) -> dict[str, Any]:
    if node_count == 1:
        with socket.create_server(("127.0.0.1", 0)) as free_socket:
            loopback = {"GLOO_SOCKET_IFNAME": "lo"} if sys.platform == "linux" else {}
            return {"MASTER_ADDR": "127.0.0.1", "MASTER_PORT": free_socket.getsockname()[1], **loopback}
    if "SLURM_NODEID" in os.environ:
        from pytorch_lightning.plugins.environments import SLURMEnvironment

        cluster = SLURMEnvironment(auto_requeue=False)
        return {"MASTER_ADDR": cluster.main_address, "MASTER_PORT": cluster.main_port}
    if not {"MASTER_ADDR", "MASTER_PORT", "NODE_RANK"} <= os.environ.keys():
        raise InputError("Several nodes need the variables MASTER_ADDR, MASTER_PORT and NODE_RANK on each.")
    return {}
