"""Target vectors from BERT's last layer, beside the alternatives: python benchmarks/encoding.py

Short sentences are WiC's and long ones CoSimLex's, one target each. Models are loaded and warmed up before timing.
"""

import argparse
from functools import partial

import torch
from minicons import cwe
from sentence_transformers import SentenceTransformer
from sentences import System, make_autocast_forward, make_sorted_loop, sample_usages
from timing import describe_device, measure_interleaved, print_throughput

from lexsem import Encoder
from lexsem.metrics.cosines import compute_cosine
from lexsem.runtime.batching import iterate_chunks
from lexsem.runtime.devices import select_device


def make_minicons_system(name: str, device: torch.device) -> System:
    model = cwe.CWE(name, device=str(device))
    return lambda usages: [
        model.extract_representation([(usage.text, (usage.start, usage.end)) for usage in batch])
        for batch in iterate_chunks(usages, 32)
    ]


def make_sentence_transformers_system(name: str, device: torch.device) -> System:
    model = SentenceTransformer(name, device=str(device))
    return lambda usages: model.encode([usage.text for usage in usages], output_value="token_embeddings")


def run_matrix_products(encoder: Encoder, token_count: int) -> None:
    """Runs only the linear layers of `encoder` on `token_count` random rows: a lower bound on the encoding time."""
    dtype, width = torch.bfloat16 if encoder.bf16 else torch.float32, encoder.dimension
    intermediate_size = encoder.pretrained.config.intermediate_size
    rows = torch.rand(encoder.batch_tokens, intermediate_size, dtype=dtype, device=encoder.device)
    hidden_rows = rows[:, :width].contiguous()
    for start in range(0, token_count, len(rows)):
        for block in encoder.runner._network.blocks:
            for layer in (block.query_key_value, block.output_projection, block.feed_forward.up_projection):
                layer(hidden_rows[: token_count - start])
            block.feed_forward.down_projection(rows[: token_count - start])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="google-bert/bert-base-uncased")
    parser.add_argument("--short", type=int, default=512, help="sentences")
    parser.add_argument("--long", type=int, default=96, help="sentences")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()

    device, name = select_device(), options.model
    encoder, fp32_encoder = Encoder(name, cache=False), Encoder(name, cache=False, precision=32)
    encoders = {"lexsem": encoder}
    if encoder.bf16 and device.type == "cpu":
        encoders["lexsem in int8"] = Encoder(name, cache=False, precision="int8")
    systems = {label: variant.embed for label, variant in encoders.items()} | {
        f"sorted loop, {'bf16 autocast' if encoder.bf16 else 'fp32'}": make_sorted_loop(
            encoder, make_autocast_forward(encoder)
        ),
        "sentence-transformers": make_sentence_transformers_system(name, device),
        "minicons": make_minicons_system(name, device),
    }
    print(describe_device(device))
    for usages, token_count in sample_usages(name, options.short, options.long):
        for system in systems.values():
            system(usages[:32])
        calls = {label: partial(system, usages) for label, system in systems.items()}
        seconds = measure_interleaved(
            calls | {"matrix products alone": partial(run_matrix_products, encoder, token_count)}, options.rounds
        )
        print(f"\n{len(usages)} sentences of {token_count / len(usages):.0f} tokens")
        reference_vectors = fp32_encoder.embed(usages)
        for label, variant in encoders.items():
            cosines = compute_cosine(variant.embed(usages), reference_vectors)
            print(f"{label}: cosine to fp32: mean {cosines.mean():.4f}, minimum {cosines.min():.4f}")
        print_throughput(seconds, token_count)


if __name__ == "__main__":
    main()
