"""Six Mantel tests on the thesis's first sample of definitions, beside scikit-bio: python benchmarks/mantel.py

Each word gets a random vector, so that all 4,123 have one. Both systems get the same precomputed matrices.
"""

import resource

import numpy as np
import torch
from timing import describe_device, measure_interleaved, print_relative_times

from lexsem import Usage, open_encoder
from lexsem.corpora.corpus import Corpus
from lexsem.corpora.dictionaries.mf_correl import read_mf_correl
from lexsem.corpora.wordforms import split_tokens
from lexsem.metrics.distances import FORM_DISTANCES, compute_form_distances, compute_meaning_distances
from lexsem.metrics.mantel import mantel


def main() -> None:
    from skbio.stats import distance

    entries = Corpus(read_mf_correl, "mf-correl").read()[0].entries
    vectors = open_encoder("random").embed(Usage.whole(entry.word) for entry in entries)[:, 0]
    meanings = [compute_meaning_distances(vectors, kind) for kind in ("cosine", "euclidean")]
    forms = list(compute_form_distances([split_tokens(entry.gloss) for entry in entries], FORM_DISTANCES).values())
    correlations = {}

    def run_lexsem() -> None:
        correlations["lexsem"] = mantel(meanings, forms).r.ravel()
        print(f"Peak memory so far: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6:.2f} GB")

    def run_scikit_bio() -> None:
        meaning_matrices, form_matrices = (
            [distance.DistanceMatrix(matrix.astype(float), validate=False) for matrix in matrices]
            for matrices in (meanings, forms)
        )
        correlations["scikit-bio"] = [
            distance.mantel(meaning, form, permutations=999)[0]
            for meaning in meaning_matrices
            for form in form_matrices
        ]

    print(describe_device(torch.device("cpu")), f"{len(entries):,} items", sep="\n")
    print_relative_times(measure_interleaved({"lexsem": run_lexsem, "scikit-bio": run_scikit_bio}, 1))
    print(f"Largest difference in r: {np.abs(correlations['lexsem'] - correlations['scikit-bio']).max():.1e}")


if __name__ == "__main__":
    main()
