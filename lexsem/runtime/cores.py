"""The number of cores and threads of this process."""

import os
import sys

_THREAD_VARIABLES = ("OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS", "RAYON_NUM_THREADS")


def count_available_cores() -> int:
    """Returns `OMP_NUM_THREADS`, which each parallel job sets, else SLURM's allocation, else the usable core count."""
    for name in ("OMP_NUM_THREADS", "SLURM_CPUS_PER_TASK"):
        if (value := os.environ.get(name, "")).isdecimal() and int(value):
            return int(value)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def set_thread_count(count: int) -> None:
    """Limits the thread pools of loaded libraries, and through environment variables, of those loaded later."""
    from threadpoolctl import threadpool_limits

    os.environ.update(dict.fromkeys(_THREAD_VARIABLES, str(count)))
    threadpool_limits(count)
    if torch := sys.modules.get("torch"):
        torch.set_num_threads(count)
