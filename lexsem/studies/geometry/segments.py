"""Whether first and second sentences of an input share one space (Mickus 2022, 6.1.2 and 6.1.3)."""

import numpy as np
import torch
from scipy.linalg import block_diag
from torch.nn.functional import normalize

from lexsem.encoders.base import BaseEncoder
from lexsem.encoders.tokens import stream_tokens
from lexsem.errors import InputError
from lexsem.metrics.bootstrap import bootstrap_sums
from lexsem.metrics.effects import compute_cohens_d, compute_moments
from lexsem.results import Chart, Figure, Plot, Result, Table
from lexsem.splits.assignment import hash_to_unit_interval
from lexsem.splits.sentence_sample import SentenceSample
from lexsem.studies.geometry.type_sums import TypeSums

type SegmentErrors = tuple[list[str], np.ndarray, np.ndarray]

_BIN_COUNT = 2000
_PLOTTED_BIN_COUNT = 50


def measure_segment_bias(encoder: BaseEncoder, data: SentenceSample, layer: int = -1) -> Result:
    """Compares each type's mean squared distance to its centroid in the same segment and in the other segment.

    `score` is Cohen's d between the two. Any group is closest to its own centroid, so a control repeats the
    comparison with the segments swapped in a random half of the inputs.

    Args:
        encoder: A contextual encoder.
        data: Pairs of consecutive sentences.
        layer: The layer to measure.
    """
    if len(data.groups[0]) != 2:
        raise InputError("This study needs pairs of sentences: set datamodule.paired=true.")
    if not encoder.reads_context:
        raise InputError(f"{encoder.name} gives a word the same vector in any sentence, so it has no bias to measure.")
    sums = TypeSums(encoder.dimension, cells=4)
    cosines, histograms = np.zeros((len(data.groups), 2, 3)), torch.zeros(2, _BIN_COUNT, dtype=torch.float64)
    for tokens in stream_tokens(encoder, data.groups, layer):
        swapped = hash_to_unit_interval(str(tokens.group), data.seed) < 0.5
        sums.add_tokens(tokens.types, tokens.vectors, tokens.segments + 2 * swapped)
        for segment in (0, 1):
            unit_vectors = normalize(tokens.vectors[tokens.segments == segment], dim=1)
            pair_cosines = (unit_vectors @ unit_vectors.T)[
                tuple(torch.triu_indices(len(unit_vectors), len(unit_vectors), 1))
            ].clamp(-1, 1)
            cosines[tokens.group, segment] = compute_moments(pair_cosines.numpy()).sum(axis=0)
            histograms[segment] += pair_cosines.histc(_BIN_COUNT, -1, 1)

    types, same_segment, other_segment = compute_segment_errors(sums, ([0, 2], [1, 3]))
    if not types:
        raise InputError("No word occurs in both a first and a second sentence. Use more text.")
    metrics = _estimate_segment_effects(
        (types, same_segment, other_segment), compute_segment_errors(sums, ([0, 3], [1, 2]))
    )
    effect = bootstrap_sums(compute_cohens_d, cosines.reshape(-1, 6))
    metrics.append(Figure("cosines_d", "Cohen's d of cosines within first against second sentences", effect))
    first, second = (histograms / histograms.sum(dim=1, keepdim=True)).numpy()
    counts = sums.counts.sum(dim=1).long().tolist()
    predictions = [
        {"type": name, "tokens": counts[sums.row_by_type[name]], "mse_own": same_error, "mse_other": other_error}
        for name, same_error, other_error in zip(
            types, same_segment.mean(axis=1).tolist(), other_segment.mean(axis=1).tolist(), strict=True
        )
    ]
    predictions.sort(key=lambda prediction: -counts[sums.row_by_type[str(prediction["type"])]])
    details = {
        "types": len(types),
        "tokens": sum(counts),
        "cosines_mann_whitney": float(first @ (second.cumsum() - second / 2)),
    }
    centers = np.linspace(-1, 1, 2 * _PLOTTED_BIN_COUNT + 1)[1::2].tolist()
    distributions = {
        name: dict(zip(centers, histogram.reshape(_PLOTTED_BIN_COUNT, -1).sum(axis=1).tolist(), strict=True))
        for name, histogram in (("first sentences", first), ("second sentences", second))
    }
    spreads = {"own segment": same_segment[same_segment > 0], "other segment": other_segment[same_segment > 0]}
    plots: list[Chart] = [
        Plot.histogram("Mean squared distance to the centroid, of types seen twice in a segment", "distance", spreads),
        Plot("Cosines between the tokens of a sentence", "cosine", "fraction", distributions),
    ]
    return Result(metrics, predictions, details, plots, [Table("The most frequent types", predictions[:20])])


def compute_segment_errors(sums: TypeSums, segments: tuple[list[int], list[int]]) -> SegmentErrors:
    """Computes Eq. 6.6 for the types that occur in both segments.

    Args:
        sums: The sums by type and cell.
        segments: The cells of the first segment, and those of the second.

    Returns:
        The types, and their [types, 2] errors to the centroid of the same segment and of the other segment.
    """
    counts, squares, totals = (
        torch.stack([table[:, cells].sum(dim=1) for cells in segments], dim=1)
        for table in (sums.counts, sums.squared_norms, sums.sums)
    )
    valid_mask = (counts > 0).all(dim=1)
    centroids = totals[valid_mask] / counts[valid_mask, :, None]
    mean_squares = squares[valid_mask] / counts[valid_mask]
    same_segment = mean_squares - centroids.square().sum(dim=2)
    same_segment[same_segment < 1e-9 * mean_squares] = 0
    other_segment = same_segment + (centroids[:, 0] - centroids[:, 1]).square().sum(dim=1, keepdim=True)
    return (
        [name for name, is_valid in zip(sums.row_by_type, valid_mask.tolist(), strict=True) if is_valid],
        same_segment.numpy(),
        other_segment.numpy(),
    )


def _estimate_segment_effects(*groupings: SegmentErrors) -> list[Figure]:
    """Takes the errors of the real segments and of the swapped ones, and uses the same resamples of types."""
    blocks = [
        np.column_stack([compute_moments(same_segment.T.ravel()), compute_moments(other_segment.T.ravel())])
        for _, same_segment, other_segment in groupings
    ]
    rows, types = block_diag(*blocks), [name for names, *_ in groupings for name in names * 2]
    statistics = {
        "segments_d": ("Cohen's d, own against other segment's centroid", lambda sums: compute_cohens_d(sums[:6])),
        "segments_d_control": ("The same with segments swapped at random", lambda sums: compute_cohens_d(sums[6:])),
        "segments_d_excess": ("Their difference", lambda sums: compute_cohens_d(sums[:6]) - compute_cohens_d(sums[6:])),
    }
    return [
        Figure(key, label, bootstrap_sums(statistic, rows, types)) for key, (label, statistic) in statistics.items()
    ]
