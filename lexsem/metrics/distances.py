"""Pairwise distance matrices of meanings and of forms (Mickus 2022, chapter 3)."""

from collections.abc import Hashable, Mapping, Sequence

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist
from scipy.sparse import csr_array
from scipy.spatial.distance import pdist, squareform

from lexsem.errors import report_missing_dependency, validate_choice
from lexsem.metrics.cosines import l2_normalize
from lexsem.records import Parse
from lexsem.runtime.cores import count_available_cores
from lexsem.runtime.progress import show_progress

MEANING_DISTANCES = ("cosine", "euclidean", "hamming")
FORM_DISTANCES = ("levenshtein", "levenshtein_normalised", "jaccard")
TREE_DISTANCES = ("tree", "tree_normalised")

_ROW_CHUNK_SIZE = 512
# Distances are rounded, so that equal ones tie in Spearman's correlation whatever their order of summation.
_DECIMALS = 9


def compute_meaning_distances(vectors: np.ndarray, kind: str) -> np.ndarray:
    """Returns the distances between vectors, [items, items] in float32.

    Args:
        vectors: [items, dimension].
        kind: One of `MEANING_DISTANCES`. `hamming` counts the components that differ. With `cosine`, a zero vector is
            at distance 1 from all others.
    """
    if validate_choice("meaning distance", kind, MEANING_DISTANCES) == "hamming":
        return squareform((pdist(vectors, "hamming") * vectors.shape[1]).round().astype(np.float32))
    is_cosine = kind == "cosine"
    points = np.nan_to_num(l2_normalize(vectors.astype(float))) if is_cosine else vectors - vectors.mean(0, dtype=float)
    squared_norms, distances = np.vecdot(points, points), np.empty((len(points), len(points)), np.float32)
    for start in range(0, len(points), _ROW_CHUNK_SIZE):
        rows = slice(start, start + _ROW_CHUNK_SIZE)
        products = points[rows] @ points.T
        chunk = 1 - products if is_cosine else squared_norms[rows, None] + squared_norms - 2 * products
        distances[rows] = chunk.round(_DECIMALS).clip(min=0) ** (1 if is_cosine else 0.5)
    np.fill_diagonal(distances, 0)
    return distances


def compute_form_distances(texts: Sequence[Sequence[Hashable]], kinds: Sequence[str]) -> dict[str, np.ndarray]:
    """Returns the distances between sequences of words, as one matrix [texts, texts] for each kind.

    Args:
        texts: The words of each text.
        kinds: Some of `FORM_DISTANCES`. `levenshtein_normalised` is divided by the length of the longer text, and
            `jaccard` is 1 minus the Jaccard index.
    """
    word_ids: dict[Hashable, int] = {}
    sequences = [[word_ids.setdefault(word, len(word_ids)) for word in text] for text in texts]
    matrices = {}
    if {validate_choice("form distance", kind, FORM_DISTANCES) for kind in kinds} - {"jaccard"}:
        worker_count = count_available_cores() if len(sequences) > _ROW_CHUNK_SIZE else 1
        edits = cdist(sequences, sequences, scorer=Levenshtein.distance, dtype=np.float32, workers=worker_count)
        lengths = np.array([len(sequence) or 1 for sequence in sequences], np.float32)
        matrices = {"levenshtein": edits, "levenshtein_normalised": edits / np.maximum.outer(lengths, lengths)}
    if "jaccard" in kinds:
        matrices["jaccard"] = _compute_jaccard_distances([set(sequence) for sequence in sequences])
    return {kind: matrices[kind] for kind in kinds}


def compute_tree_distances(trees: Sequence[Parse], kinds: Sequence[str]) -> Mapping[str, np.ndarray]:
    """Returns the tree edit distances, as one matrix [trees, trees] for each kind.

    Args:
        trees: The parses.
        kinds: Some of `TREE_DISTANCES`. `tree_normalised` is divided by the maximum distance that two trees of those
            sizes and heights can have.
    """
    with report_missing_dependency():
        from edist.ted import standard_ted

    adjacency_lists = [(list(tree.labels), list(map(list, tree.children))) for tree in trees]
    edits = np.zeros((len(trees), len(trees)), np.float32)
    for row in show_progress(range(len(trees)), "Comparing trees"):
        edits[row, :row] = [standard_ted(*adjacency_lists[row], *other) for other in adjacency_lists[:row]]
    edits += edits.T
    sizes, heights = np.array([(len(tree.labels), tree.height) for tree in trees], np.float32).T
    max_edits = np.add.outer(sizes, sizes) - np.minimum.outer(heights, heights)
    matrices = {"tree": edits, "tree_normalised": edits / max_edits}
    return {kind: matrices[kind] for kind in kinds}


def _compute_jaccard_distances(sets: Sequence[set[int]]) -> np.ndarray:
    sizes = np.array(list(map(len, sets)), np.float32)
    word_ids, offsets = [word_id for members in sets for word_id in members], np.cumsum([0, *map(len, sets)])
    shape = (len(sets), max(word_ids, default=0) + 1)
    incidence = csr_array((np.ones(len(word_ids), np.float32), word_ids, offsets), shape)
    distances = np.empty((len(sets), len(sets)), np.float32)
    for start in range(0, len(sets), _ROW_CHUNK_SIZE):
        rows = slice(start, start + _ROW_CHUNK_SIZE)
        intersections = (incidence[rows] @ incidence.T).toarray()
        unions = sizes[rows, None] + sizes - intersections
        distances[rows] = (unions - intersections) / np.maximum(unions, 1)
    return distances
