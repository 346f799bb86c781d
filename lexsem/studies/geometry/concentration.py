"""How norms, distances and cosines concentrate as dimensions are added (Mickus 2022, 1.4)."""

import random
from collections.abc import Callable, Iterator

import numpy as np
import torch
from scipy.stats import chi

from lexsem.bounds import NonNegativeInt
from lexsem.encoders.base import BaseEncoder
from lexsem.encoders.tokens import BufferedTokenStream
from lexsem.errors import InputError
from lexsem.metrics.bootstrap import bootstrap_sums
from lexsem.records import Usage
from lexsem.results import Chart, Figure, Plot, Result, Table
from lexsem.runtime.batching import iterate_chunks
from lexsem.splits.sentence_sample import SentenceSample

_STATISTICS = ("norm", "distance", "cosine")
_INPUT_CHUNK_SIZE = 128
_WORD_CHUNK_SIZE = 4096
_BLOCK_COUNT = 20  # Each chunk's sums are kept in this many blocks, which the bootstrap resamples.


def measure_concentration(
    encoder: BaseEncoder, data: SentenceSample, layer: int = -1, words: NonNegativeInt | None = 100_000
) -> Result:
    """Measures the spread of norms, distances and cosines in the first principal components of centred vectors.

    Vectors are paired at random. `score` is the distances' standard deviation over their mean, in all dimensions.

    Args:
        encoder: Gives the vectors.
        data: The sentences.
        layer: The layer to measure.
        words: For static vectors, the size of the vocabulary sample that replaces the text. None uses all words.
    """

    layer = encoder.resolve_layer(layer)
    token_stream = BufferedTokenStream(encoder, data.groups, layer)

    def iterate_vectors() -> Iterator[torch.Tensor]:
        if vocabulary := [] if encoder.reads_context else [word for word in encoder.get_vocabulary() if word.strip()]:
            sampled_words = random.Random(data.split_seed).sample(
                vocabulary, min(words or len(vocabulary), len(vocabulary))
            )
            return map(
                torch.from_numpy,
                (
                    encoder.embed(map(Usage.whole, chunk), layer)[:, 0]
                    for chunk in iterate_chunks(sampled_words, _WORD_CHUNK_SIZE)
                ),
            )
        inputs = iterate_chunks(token_stream, _INPUT_CHUNK_SIZE)
        return (torch.cat([tokens.vectors for tokens in chunk]) for chunk in inputs)

    blocks = compute_sums_by_dimension(iterate_vectors, data.seed)
    means, deviations = _compute_mean_and_deviation(blocks.sum(axis=0))
    dimensions = np.arange(1, encoder.dimension + 1)
    gaussian = {"norm": chi.std(dimensions) / chi.mean(dimensions), "cosine": dimensions**-0.5}
    gaussian["distance"] = gaussian["norm"]
    spreads = {name: deviations[row] / (1 if name == "cosine" else means[row]) for row, name in enumerate(_STATISTICS)}
    plots: list[Chart] = []
    metrics, details = [], {"vectors": blocks[:, 0, 0, 0].sum()}
    for name in ("distance", "norm", "cosine"):
        label = (
            "Standard deviation of cosines" if name == "cosine" else f"Standard deviation of {name}s over their mean"
        )

        def compute_spread(sums: np.ndarray, relative: bool = name != "cosine") -> float:
            mean, deviation = _compute_mean_and_deviation(sums)
            return deviation / (mean if relative else 1)

        estimate = bootstrap_sums(compute_spread, blocks[:, :, _STATISTICS.index(name), -1])
        metrics.append(Figure(f"{name}_spread", f"{label} (Gaussian: {gaussian[name][-1]:.3f})", estimate))
        details[f"{name}_spread_gaussian"] = gaussian[name][-1]
        curves = {encoder.name: spreads[name], "Gaussian": gaussian[name]}
        plots.append(
            Plot(
                label,
                "dimensions",
                "",
                {key: dict(enumerate(curve.tolist(), 1)) for key, curve in curves.items()},
                log_x=True,
            )
        )
    predictions = [
        {
            "dimensions": row + 1,
            **{f"{name}_mean": means[column, row] for column, name in enumerate(_STATISTICS)},
            **{f"{name}_deviation": deviations[column, row] for column, name in enumerate(_STATISTICS)},
            "gaussian_norm_mean": chi.mean(row + 1),
            "gaussian_distance_mean": 2**0.5 * chi.mean(row + 1),
        }
        for row in range(encoder.dimension)
    ]
    table_rows = [
        prediction
        for count, prediction in enumerate(predictions, 1)
        if count.bit_count() == 1 or count == len(predictions)
    ]
    return Result(metrics, predictions, details, plots, [Table("By number of dimensions", table_rows[::-1])])


def compute_sums_by_dimension(iterate_vectors: Callable[[], Iterator[torch.Tensor]], seed: int = 0) -> np.ndarray:
    """Returns [blocks, 3, statistics, dim]: each statistic's count, sum and sum of squares in the first components."""
    count, total, products = 0, torch.zeros(()), torch.zeros(())
    for vectors in map(torch.Tensor.double, iterate_vectors()):
        count, total, products = count + len(vectors), total + vectors.sum(dim=0), products + vectors.T @ vectors
    if count < 2 * _BLOCK_COUNT:
        raise InputError(f"There are {count} vectors, which is too few. Use more text, in the encoder's language.")
    mean = total / count
    components = torch.linalg.eigh(products / count - mean.outer(mean)).eigenvectors.flip(1).float()
    generator, blocks = torch.Generator().manual_seed(seed), []
    for vectors in iterate_vectors():
        projected = ((vectors - mean.float()) @ components)[torch.randperm(len(vectors), generator=generator)]
        squares = projected.square().cumsum(dim=1)
        cosines = (projected * projected.roll(1, 0)).cumsum(dim=1) / (squares * squares.roll(1, 0)).sqrt().clamp(
            min=1e-12
        )
        values = torch.stack(
            [squares.sqrt(), (projected - projected.roll(1, 0)).square().cumsum(dim=1).sqrt(), cosines], dim=1
        )
        for block in values.double().chunk(_BLOCK_COUNT) if len(vectors) > 1 else ():
            blocks.append(
                torch.stack([torch.full_like(block[0], len(block)), block.sum(dim=0), block.square().sum(dim=0)])
            )
    return torch.stack(blocks).numpy()


def _compute_mean_and_deviation(sums: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    count, total, squares = sums
    return total / count, np.sqrt(np.maximum(squares / count - (total / count) ** 2, 0))
