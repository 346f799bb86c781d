"""MoverScore, ranks and lookups, beside the alternatives: python benchmarks/reverse.py [CHECKPOINT]

The glosses are WordNet's. CHECKPOINT is that of a `revdict_en` run.
"""

import random
import string
import sys
import time
from collections import deque
from functools import partial

import numpy as np
import ot
import torch
from timing import describe_device, measure_interleaved, print_relative_times
from torch.nn.functional import normalize
from transformers import AutoModel, AutoTokenizer

from lexsem import Encoder, load
from lexsem.corpora.corpus import Corpus
from lexsem.corpora.dictionaries.wordnet import read_wordnet
from lexsem.metrics import mover
from lexsem.metrics.ranks import rank_by_cosine
from lexsem.runtime.devices import select_device


def measure_moverscore(glosses: list[str]) -> None:
    encoder, device = Encoder(mover.DEFAULT_MOVER_MODEL, cache=False), select_device()
    model = AutoModel.from_pretrained(mover.DEFAULT_MOVER_MODEL).to(device)
    tokenizer = AutoTokenizer.from_pretrained(mover.DEFAULT_MOVER_MODEL, do_lower_case=True)
    scores = {}

    @torch.inference_mode()
    def embed_tokens(text: str) -> np.ndarray:
        inputs = tokenizer(text, return_tensors="pt", return_token_type_ids=False).to(device)
        token_mask = ["##" not in token and token not in set(string.punctuation) for token in inputs.tokens()]
        return normalize(model(**inputs)[0][0], dim=1).cpu().double().numpy()[token_mask]

    def score_each_pair() -> None:
        pairs = zip(glosses[::2], glosses[1::2], strict=True)
        scores["baseline"] = [
            1 - ot.emd2([], [], ot.dist(embed_tokens(first), embed_tokens(second), "euclidean"))
            for first, second in pairs
        ]

    def encode_glosses() -> None:
        texts = encoder.inputs.encode_texts([[gloss.lower()] for gloss in glosses])
        deque(encoder.iterate_token_states([text.input for text in texts]), 0)

    mover.compute_mover_scores(encoder, glosses[:8], glosses[8:16])
    systems = {
        "lexsem": lambda: scores.update(lexsem=mover.compute_mover_scores(encoder, glosses[::2], glosses[1::2])),
        "Encoding alone": encode_glosses,
        "A pair at a time, as in CoDWoE's scorer": score_each_pair,
    }
    print(f"\nMoverScore, {len(glosses) // 2} pairs")
    print_relative_times(measure_interleaved(systems, 1))
    differences = scores["lexsem"] - np.array(scores["baseline"])
    print(f"Difference: mean {differences.mean():.5f}, at most {abs(differences).max():.4f} for a pair")


def measure_ranks(item_count: int) -> None:
    predictions, targets = np.random.default_rng(0).standard_normal((2, item_count, 256), np.float32)

    def rank_with_full_matrix() -> None:
        cosines = torch.from_numpy(predictions) @ normalize(torch.from_numpy(targets)).T
        (cosines >= cosines.diagonal()[:, None]).sum(dim=1)

    print(f"\nRanks, {item_count} items")
    baselines = {"The whole matrix, as in CoDWoE's scorer": rank_with_full_matrix} if item_count <= 20_000 else {}
    print_relative_times(measure_interleaved({"lexsem": partial(rank_by_cosine, predictions, targets), **baselines}, 1))


def measure_lookups(checkpoint: str, glosses: list[str]) -> None:
    start = time.perf_counter()
    model = load(checkpoint)
    model.lookup(glosses[:1])
    print(f"\nLookups over {len(model.lexicon.words)} words, ready in {time.perf_counter() - start:.1f} s")
    print(measure_interleaved({"One description": lambda: model.lookup([random.choice(glosses)])}, 21))
    print(measure_interleaved({"1,000 descriptions": lambda: model.lookup(glosses[:1000])}, 1))


if __name__ == "__main__":
    print(describe_device(select_device()))
    sample = random.Random(0).sample(sorted({entry.gloss for entry in Corpus(read_wordnet, "wordnet").read()}), 2000)
    measure_moverscore(sample)
    measure_ranks(10_000)
    measure_ranks(100_000)
    if sys.argv[1:]:
        measure_lookups(sys.argv[1], sample)
