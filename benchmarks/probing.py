"""The cost of decomposing, and of 15 probes in one run: python benchmarks/probing.py [terms] [probes]"""

import json
import subprocess
import sys
import tempfile
import time
from collections import deque
from functools import partial
from pathlib import Path

import torch
from timing import describe_device, measure_interleaved, print_relative_times

from lexsem import Encoder
from lexsem.corpora.corpus import Corpus
from lexsem.corpora.running_text import read_europarl
from lexsem.encoders.terms import TERM_COMBINATIONS
from lexsem.encoders.transformer.generic_network import pad_inputs
from lexsem.encoders.transformer.inputs import ModelInput
from lexsem.runtime.devices import select_device
from lexsem.runtime.memory import configure_memory_allocation
from lexsem.splits.sentence_sample import SentenceSample

MODELS = ("google-bert/bert-base-uncased", "openai-community/gpt2", "answerdotai/ModernBERT-base")


@torch.inference_mode()
def measure_decomposition(name: str, groups: list[list[str]]) -> None:
    encoder = Encoder(name, cache=False)
    inputs = [text.input for text in encoder.inputs.encode_texts(groups)]
    model = encoder.pretrained.load_body().to(encoder.device)

    def run_forward(model_inputs: list[ModelInput]) -> None:
        with torch.autocast(encoder.device.type, torch.bfloat16, enabled=encoder.bf16):
            for batch in encoder.runner.make_batches(model_inputs):
                model(**pad_inputs(model, [model_inputs[index] for index in batch]), output_hidden_states=True)

    systems = {
        "lexsem's forward pass": lambda model_inputs: deque(encoder.iterate_token_states(model_inputs), 0),
        "`transformers`' forward pass, in the same batches and precision": run_forward,
        "All tokens' terms, last layer": lambda model_inputs: deque(
            encoder.term_encoder.iterate_token_states(model_inputs), 0
        ),
        "All tokens' terms, every layer": lambda model_inputs: deque(
            encoder.term_encoder.iterate_token_states(model_inputs, "all"), 0
        ),
    }
    for system in systems.values():
        system(inputs[:8])
    print(f"\n{name}, {sum(len(model_input.ids) for model_input in inputs)} tokens")
    print_relative_times(measure_interleaved({label: partial(system, inputs) for label, system in systems.items()}, 3))

    fp32_encoder, sample_inputs = Encoder(name, precision=32, cache=False), inputs[:8]
    arguments = pad_inputs(model, sample_inputs)
    hidden_states = model(**arguments, output_hidden_states=True).hidden_states
    states = torch.stack(hidden_states, dim=2)[arguments["attention_mask"] > 0]
    sums = fp32_encoder.runner.decomposer.compute_terms(
        sample_inputs, torch.arange(len(states)), fp32_encoder.resolve_layers("all")
    ).sum(dim=2)
    print(
        f"In fp32 the sums are within {(sums - states).abs().max():.1e} of states as large as {states.abs().max():.0f}"
    )


def measure_probes(experiment: str) -> None:
    def train_probes(views: str) -> tuple[float, dict[str, float]]:
        with tempfile.TemporaryDirectory() as directory:
            overrides = [f"experiment={experiment}", f"datamodule.views={views}", f"hydra.run.dir={directory}"]
            start = time.perf_counter()
            subprocess.run(
                [sys.executable, Path(__file__).parents[1] / "train.py", *overrides], check=True, capture_output=True
            )
            return time.perf_counter() - start, json.loads(Path(directory, "metrics.json").read_text())

    train_probes("[input]")  # fills the cache
    seconds, joint_metrics = train_probes("terms")
    separate_runs = {view: train_probes(f"[{view}]") for view in TERM_COMBINATIONS}
    print(f"\n{experiment}")
    print_relative_times({"One run": seconds, "15 runs": sum(duration for duration, _ in separate_runs.values())})
    metric = "f1" if "f1" in joint_metrics else "accuracy"
    max_difference = max(
        abs(joint_metrics[f"{metric}_{view}"] - metrics["score"]) for view, (_, metrics) in separate_runs.items()
    )
    print(f"Their {metric} differs by at most {max_difference:.5f}")


if __name__ == "__main__":
    configure_memory_allocation()
    print(describe_device(select_device()))
    requested = sys.argv[1:] or ["terms", "probes"]
    if "terms" in requested:
        sample = SentenceSample(Corpus(partial(read_europarl, language="en"), "europarl").read(), sentences=200)
        for model_name in MODELS:
            measure_decomposition(model_name, sample.groups)
    if "probes" in requested:
        measure_probes("probe_ner")
