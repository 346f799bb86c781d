"""Definitions of WordNet's validation words, beside transformers' generate: python benchmarks/generation.py CKPT

The checkpoint is one of defmod_pretrained. generate gets its weights in fp32, unsorted batches of 32 sources that are
tokenized already, and the same beams and constraints.
"""

import argparse

import torch
from timing import describe_device, measure_interleaved, print_relative_times
from transformers import LogitsProcessorList

from lexsem import load
from lexsem.checkpoints.files import Checkpoint
from lexsem.metrics.glosses import compute_chrf, compute_rouge_l
from lexsem.models.definitions.model import DefinitionModel
from lexsem.models.definitions.self_reference import SelfReferenceConstraint
from lexsem.runner.instantiation import instantiate_node
from lexsem.runtime.batching import iterate_chunks
from lexsem.runtime.memory import configure_memory_allocation


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ckpt")
    parser.add_argument("--items", type=int, default=128)
    options = parser.parse_args()
    configure_memory_allocation()
    checkpoint, model = Checkpoint.read(options.ckpt), load(options.ckpt)
    corpus = instantiate_node(checkpoint.config["data"])
    data_config = instantiate_node(checkpoint.config["datamodule"] | {"most_held_out": options.items})
    items = data_config.split_records(corpus.read(), corpus.ledger, corpus.language)["validation"]
    items.sort(key=lambda item: item.gloss[::-1])  # A fixed order that is unrelated to the source length.
    usages, references = [item.usage for item in items], [item.gloss for item in items]
    # Unlike `load`, `from_config` leaves the weights in float32.
    baseline = DefinitionModel.from_config(checkpoint.model_config, checkpoint.weights).network.backbone
    baseline.to(model.device).eval()
    generation = model.generation
    prompts = list(zip(model.processor.encode_sources(usages), (usage.headword for usage in usages), strict=True))
    predictions: dict[str, list[str]] = {}

    @torch.inference_mode()
    def generate_glosses(batch: list) -> list[str]:
        sources, headwords = zip(*batch, strict=True)
        ids, _, mask = model.processor.collate_sources(sources).to(model.device)
        constraint = SelfReferenceConstraint(model.processor.gloss_tokenizer, headwords, model.language)
        source_indices = [row // generation.beams for row in range(len(batch) * generation.beams)]
        token_ids = baseline.generate(
            input_ids=ids,
            attention_mask=mask,
            num_beams=generation.beams,
            min_new_tokens=1,
            max_new_tokens=generation.max_tokens,
            length_penalty=generation.length_penalty,
            no_repeat_ngram_size=generation.no_repeat_ngram,
            early_stopping=True,
            logits_processor=LogitsProcessorList(
                [lambda token_ids, scores: constraint(source_indices, token_ids, scores)]
            ),
        )
        return constraint.trim_glosses(model.processor.decode_glosses(token_ids.tolist()))

    systems = {
        "lexsem": lambda: predictions.update(lexsem=model.define(usages)),
        "generate": lambda: predictions.update(
            generate=[text for batch in iterate_chunks(prompts, 32) for text in generate_glosses(batch)]
        ),
    }
    print(describe_device(model.device), f"{len(items)} items", sep="\n")
    print_relative_times(measure_interleaved(systems, 1))
    for name, texts in predictions.items():
        rouge_l = 100 * sum(map(compute_rouge_l, texts, references, strict=True)) / len(references)
        print(f"{name}: chrF {compute_chrf(texts, references, references).value:.1f}, ROUGE-L {rouge_l:.1f}")
    print(f"The same gloss for {sum(map(str.__eq__, *predictions.values(), strict=True)) / len(references):.0%}")


if __name__ == "__main__":
    main()
