"""BERT in ONNX Runtime and OpenVINO, unquantized and in int8, beside lexsem: python benchmarks/runtimes.py

Export, calibration and warming up are not timed. Needs pip install '.[runtimes]'.
"""

import os
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from sentences import Forward, make_autocast_forward, make_sorted_loop, sample_usages
from timing import describe_device, measure_interleaved
from transformers import AutoModel, AutoTokenizer

from lexsem import Encoder
from lexsem.corpora.corpus import Corpus
from lexsem.corpora.similarity.usim import read_usim

# Both runtimes send telemetry by default.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]

MODEL_NAME, INPUT_NAMES = "google-bert/bert-base-uncased", ["input_ids", "attention_mask"]


class LastLayer(torch.nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.model = AutoModel.from_pretrained(MODEL_NAME, attn_implementation="eager")

    def forward(self, ids: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        return self.model(input_ids=ids, attention_mask=(1.0 - mask[:, None, None]) * -1e4).last_hidden_state


def export_onnx(path: Path) -> None:
    axes = {name: {0: "batch", 1: "length"} for name in INPUT_NAMES}
    example = (torch.ones(2, 9, dtype=torch.long),) * 2
    torch.onnx.export(LastLayer().eval(), example, path, input_names=INPUT_NAMES, dynamic_axes=axes, dynamo=False)


def convert_inputs(inputs: Any) -> dict[str, np.ndarray]:
    return {name: inputs[name].numpy() for name in INPUT_NAMES}


def iterate_onnx_runtime_forwards(onnx_path: Path) -> Iterator[tuple[str, Forward]]:
    import onnxruntime
    from onnxruntime.quantization import quantize_dynamic
    from onnxruntime.quantization.matmul_nbits_quantizer import MatMulNBitsQuantizer

    def open_session(path: Path) -> Forward:
        session = onnxruntime.InferenceSession(path)
        return lambda inputs: torch.from_numpy(session.run(None, convert_inputs(inputs))[0])

    yield "fp32", open_session(onnx_path)
    quantize_dynamic(onnx_path, int8_path := onnx_path.with_stem("int8"), ["MatMul"], per_channel=True)
    yield "int8", open_session(int8_path)
    # Level 4 gives each block of activations a separate scale, so that an outlier affects only its block.
    quantizer = MatMulNBitsQuantizer(str(onnx_path), bits=8, block_size=64, is_symmetric=True, accuracy_level=4)
    quantizer.process()
    quantizer.model.save_model_to_file(str(path := onnx_path.with_stem("blocks")))
    yield "int8 in blocks of 64", open_session(path)


def iterate_openvino_forwards(onnx_path: Path) -> Iterator[tuple[str, Forward]]:
    import nncf
    import openvino

    core, tokenizer = openvino.Core(), AutoTokenizer.from_pretrained(MODEL_NAME)

    def compile_model(model: Any) -> Forward:
        network = core.compile_model(model, "CPU", {"INFERENCE_NUM_THREADS": torch.get_num_threads()})
        return lambda inputs: torch.from_numpy(network(convert_inputs(inputs))[0])

    yield "bf16", compile_model(core.read_model(onnx_path))
    texts = sorted({pair.first.text for pair in Corpus(read_usim, "usim").read()})[:64]
    calibration = nncf.Dataset([convert_inputs(tokenizer([text], return_tensors="pt")) for text in texts])
    quantize_model = partial(nncf.quantize, calibration_dataset=calibration, model_type=nncf.ModelType.TRANSFORMER)
    yield "int8 by SmoothQuant", compile_model(quantize_model(core.read_model(onnx_path)))
    # Tuned on these sentences. BERT's largest outliers are inputs of the upper blocks' down projections.
    ignored_scope = nncf.IgnoredScope(patterns=[r".*layer\.(6|7|8|9|10|11)/output/dense/MatMul"])
    parameters = nncf.AdvancedQuantizationParameters(
        smooth_quant_alphas=nncf.AdvancedSmoothQuantParameters(matmul=0.75)
    )
    mixed_precision_model = quantize_model(
        core.read_model(onnx_path), ignored_scope=ignored_scope, advanced_parameters=parameters
    )
    yield "the same, tuned, with six products in bf16", compile_model(mixed_precision_model)


def main() -> None:
    encoder = Encoder(MODEL_NAME, cache=False, device="cpu")
    fp32_encoder = Encoder(MODEL_NAME, cache=False, precision=32)
    forwards = {"sorted loop": make_autocast_forward(encoder)}
    with tempfile.TemporaryDirectory() as directory:
        export_onnx(onnx_path := Path(directory, "fp32.onnx"))
        forwards |= {f"ONNX Runtime, {name}": forward for name, forward in iterate_onnx_runtime_forwards(onnx_path)}
        forwards |= {f"OpenVINO, {name}": forward for name, forward in iterate_openvino_forwards(onnx_path)}
    encoders = {"lexsem": encoder}
    if encoder.bf16:  # precision=int8 requires native bf16.
        encoders["lexsem in int8"] = Encoder(MODEL_NAME, cache=False, device="cpu", precision="int8")
    systems = {name: partial(variant.embed, average=True) for name, variant in encoders.items()}
    systems |= {name: make_sorted_loop(encoder, forward) for name, forward in forwards.items()}
    print(describe_device(encoder.device))
    for usages, token_count in sample_usages(MODEL_NAME, 512, 96):
        reference_vectors = torch.from_numpy(fp32_encoder.embed(usages, average=True))
        cosines = {
            name: torch.cosine_similarity(torch.from_numpy(system(usages)), reference_vectors)
            for name, system in systems.items()
        }
        seconds = measure_interleaved({name: partial(system, usages) for name, system in systems.items()}, rounds=3)
        print(f"\n{len(usages)} sentences of {token_count / len(usages):.0f} tokens")
        print("| System | Tokens/s | Speed over lexsem's | Mean cosine | Minimum cosine |\n|---|--:|--:|--:|--:|")
        for name, duration in seconds.items():
            speed = f"{token_count / duration:,.0f} | {seconds['lexsem'] / duration:.2f}x"
            print(f"| {name} | {speed} | {cosines[name].mean():.4f} | {cosines[name].min():.4f} |", flush=True)


if __name__ == "__main__":
    main()
