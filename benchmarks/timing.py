"""Timing and table output for the benchmarks."""

import platform
import statistics
import time
from collections.abc import Callable, Mapping

import torch

from lexsem.runtime.devices import has_native_bf16


def describe_device(device: torch.device) -> str:
    name = torch.cuda.get_device_name() if device.type == "cuda" else f"{platform.machine()} CPU"
    bf16 = "native" if has_native_bf16(device) else "no native"
    return f"{name}, {torch.get_num_threads()} threads, {bf16} bf16, torch {torch.__version__}"


def measure_interleaved(systems: Mapping[str, Callable[[], object]], rounds: int) -> dict[str, float]:
    """Returns each system's median seconds over `rounds`. Interleaving spreads changes in machine load evenly."""
    seconds: dict[str, list[float]] = {name: [] for name in systems}
    for _ in range(rounds):
        for name, system in systems.items():
            start = time.perf_counter()
            system()
            if torch.cuda.is_available():
                torch.cuda.synchronize()
            seconds[name].append(time.perf_counter() - start)
    return {name: statistics.median(times) for name, times in seconds.items()}


def print_throughput(seconds: Mapping[str, float], token_count: int) -> None:
    """Prints each system's tokens per second, and the speedup over it of each system named `lexsem...`."""
    variants = [name for name in seconds if name.startswith("lexsem")]
    headers = "".join(f" {variant} is faster by |" for variant in variants)
    print(f"| System | Tokens/s |{headers}\n|---|--:|{'--:|' * len(variants)}")
    for name, duration in seconds.items():
        ratios = " | ".join(f"{duration / seconds[variant]:.2f}x" for variant in variants)
        print(f"| {name} | {token_count / duration:,.0f} | {ratios} |", flush=True)


def print_relative_times(seconds: Mapping[str, float]) -> None:
    print("| System | Seconds | As a multiple of the first |\n|---|--:|--:|")
    for name, duration in seconds.items():
        print(f"| {name} | {duration:.3g} | {duration / next(iter(seconds.values())):.2f} |", flush=True)
