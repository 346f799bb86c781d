"""How much of each lexical study's time is spent outside the encoder: python benchmarks/studies.py [EXPERIMENT ...]

A study's time runs from its command's start to its written report, with an empty cache and libraries imported.
"""

import contextlib
import io
import os
import sys
import tempfile
import time
from collections.abc import Callable
from unittest import mock

from lexsem import Encoder, cli
from lexsem.encoders.transformer import encoder

OVERRIDES_BY_STUDY = {
    "lexsub": ["study.limit=300"],
    "usim_supervised": [],
    "clusterability": [],
    "wic_prototypes": [],
    "transformations": [],
    "polysemy": [],
    "scalar_ranking": [],
    "indirect_qa": [],
    "scalar_identification": [],
    "noun_cloze": [],
    "prototypicality": [],
}


def measure_study(name: str) -> tuple[float, float]:
    """Returns the total seconds of the experiment `name`, and the seconds spent in the encoder."""
    durations = []

    def add_timer(function: Callable[..., object]) -> Callable[..., object]:
        def call_with_timer(*arguments: object, **keywords: object) -> object:
            start = time.perf_counter()
            result = function(*arguments, **keywords)
            durations.append(time.perf_counter() - start)
            return result

        return call_with_timer

    with (
        tempfile.TemporaryDirectory() as directory,
        mock.patch.object(encoder, "compute_cached", add_timer(encoder.compute_cached)),
        mock.patch.object(Encoder, "compute_output_logits", add_timer(Encoder.compute_output_logits)),
        mock.patch.dict(os.environ, LEXSEM_CACHE=directory),
        contextlib.redirect_stdout(io.StringIO()),
    ):
        sys.argv = [
            "lexsem",
            "evaluate",
            f"experiment={name}",
            *OVERRIDES_BY_STUDY[name],
            f"hydra.run.dir={directory}/run",
        ]
        start = time.perf_counter()
        cli.main()
        return time.perf_counter() - start, sum(durations)


if __name__ == "__main__":
    requested = sys.argv[1:] or list(OVERRIDES_BY_STUDY)
    measure_study("clusterability")  # Imports what the studies need.
    print("| Experiment | Seconds | Fraction outside the encoder |\n|---|--:|--:|")
    for name in requested:
        total_seconds, encoder_seconds = measure_study(name)
        label = " ".join([name, *OVERRIDES_BY_STUDY[name]])
        print(f"| `{label}` | {total_seconds:.0f} | {1 - encoder_seconds / total_seconds:.0%} |", flush=True)
