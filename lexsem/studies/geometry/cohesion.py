"""Whether the tokens of a word type form a cluster: centroid silhouettes (Mickus 2022, 6.1.1)."""

from collections.abc import Iterable, Mapping

import numpy as np
import torch

from lexsem.corpora.resources import StudyData
from lexsem.corpora.wordforms import lemmatize_word, normalize_word
from lexsem.encoders.base import BaseEncoder
from lexsem.encoders.tokens import BufferedTokenStream, Tokens
from lexsem.encoders.transformer.encoder import Encoder
from lexsem.errors import InputError
from lexsem.metrics.bootstrap import bootstrap_mean, bootstrap_sums
from lexsem.metrics.effects import compute_cohens_d, compute_moments
from lexsem.results import Chart, Figure, Plot, Result, Table
from lexsem.runtime.batching import iterate_chunks
from lexsem.splits.sentence_sample import SentenceSample
from lexsem.studies.geometry.type_sums import TypeSums

_INPUT_CHUNK_SIZE = 16
_WORD_START_MARKERS = "▁Ġ"


def measure_type_cohesion(
    encoder: BaseEncoder, data: SentenceSample, layer: int = -1, dictionary: str | None = "auto"
) -> Result:
    """Measures the silhouettes of the tokens whose type occurs at least twice. `score` is their mean.

    Args:
        encoder: Gives the tokens' vectors.
        data: The sentences.
        layer: The layer to measure.
        dictionary: Gives the numbers of senses: a table, None, or `auto` for WordNet in English and Littré in French.
    """
    senses = StudyData((), data.ledger, data.language).count_senses(dictionary)
    sums, stream = TypeSums(encoder.dimension), BufferedTokenStream(encoder, data.groups, layer)
    for tokens in stream:
        sums.add_tokens(tokens.types, tokens.vectors)
    names, counts = np.array(list(sums.row_by_type), dtype=object), sums.counts[:, 0].long().numpy()
    if len(names) < 2 or counts.max() < 2:
        raise InputError(f"{encoder.name} finds no repeated word to compare with another. Use more text.")
    rows, cohesion, separation = compute_centroid_distances(stream, sums)
    rows, cohesion, separation = (values[counts[rows] > 1] for values in (rows, cohesion, separation))
    silhouettes = (separation - cohesion) / np.maximum(np.maximum(separation, cohesion), 1e-12)
    types = names[rows].tolist()
    moments = np.column_stack([compute_moments(cohesion), compute_moments(separation)])
    means = np.bincount(rows, silhouettes, len(names)) / counts
    negative_counts = np.bincount(rows, silhouettes < 0, len(names))
    repeated_rows = np.flatnonzero(counts > 1)
    metrics = [
        Figure("silhouette", "Mean silhouette", bootstrap_mean(silhouettes, types)),
        Figure("negative", "Fraction of tokens with a negative silhouette", bootstrap_mean(silhouettes < 0, types)),
        Figure(
            "negative_types",
            "Fraction of types with only such tokens",
            bootstrap_mean((negative_counts == counts)[repeated_rows], names[repeated_rows].tolist()),
        ),
        Figure(
            "cohesion_d", "Cohen's d, cohesion against separation", bootstrap_sums(compute_cohens_d, moments, types)
        ),
    ]
    plots: list[Chart] = [Plot.histogram("Silhouettes of tokens", "silhouette", {"tokens": silhouettes})]
    plots.append(_plot_by_octave("occurrences in the sample", counts[rows], silhouettes))
    sense_counts = np.array(
        [_get_sense_count(word, senses, data.language) for word in _decode_word_starts(names.tolist(), encoder)]
    )
    if (valid_mask := sense_counts[rows] > 0).any():
        metrics += _estimate_polysemy_effects(
            silhouettes[valid_mask],
            counts[rows][valid_mask],
            sense_counts[rows][valid_mask],
            names[rows][valid_mask].tolist(),
        )
        plots.append(_plot_by_octave("senses", sense_counts[rows][valid_mask], silhouettes[valid_mask]))
    predictions = [
        {
            "type": names[row],
            "tokens": int(counts[row]),
            "senses": int(sense_counts[row]) or None,
            "silhouette": means[row],
        }
        for row in sorted(repeated_rows, key=lambda row: (-counts[row], names[row]))
    ]
    details = {"tokens": len(rows), "types": len(repeated_rows), "silhouette_median": float(np.median(silhouettes))}
    return Result(metrics, predictions, details, plots, [Table.sample(predictions, list(predictions[0]))])


def compute_centroid_distances(stream: Iterable[Tokens], sums: TypeSums) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Returns three arrays [tokens]: the type's row, the distance to its centroid, and to the nearest other one."""
    center = sums.sums.sum(dim=(0, 1)) / sums.counts.sum()  # Subtracted, to keep float32 precise.
    centroids = (sums.sums[:, 0] / sums.counts - center).float()
    squared_norms, chunk_results = centroids.square().sum(dim=1), []
    for chunk in iterate_chunks(stream, _INPUT_CHUNK_SIZE):
        rows = torch.tensor([sums.row_by_type[name] for tokens in chunk for name in tokens.types])
        vectors = torch.cat([tokens.vectors for tokens in chunk]) - center.float()
        nearest_rows = (
            torch.addmm(squared_norms, vectors, centroids.T, alpha=-2)
            .scatter_(1, rows[:, None], torch.inf)
            .argmin(dim=1)
        )
        chunk_results.append(
            (rows, *((vectors - centroids[centroid_rows]).norm(dim=1) for centroid_rows in (rows, nearest_rows)))
        )
    rows, cohesion, separation = (torch.cat(parts) for parts in zip(*chunk_results, strict=True))
    # A token pulls its own centroid towards itself, the more so the rarer its type. This is Bessel's correction.
    counts = sums.counts[rows, 0]
    return rows.numpy(), (cohesion * (counts / (counts - 1)).sqrt()).numpy(), separation.numpy()


def _estimate_polysemy_effects(
    silhouettes: np.ndarray, counts: np.ndarray, senses: np.ndarray, types: list[str]
) -> list[Figure]:
    moments = np.column_stack([compute_moments(silhouettes) * mask[:, None] for mask in (senses == 1, senses > 1)])
    inputs = np.column_stack([np.ones(len(senses)), np.log(counts), np.log(senses)])
    products = (inputs[:, :, None] * np.column_stack([inputs, silhouettes])[:, None]).reshape(len(inputs), -1)

    def estimate_slope(column: int) -> Figure:
        def solve_slope(sums: np.ndarray) -> float:
            normal_equations = sums.reshape(3, 4)
            return (
                np.linalg.solve(normal_equations[:, :3], normal_equations[:, 3])[column]
                if np.linalg.matrix_rank(normal_equations[:, :3]) == 3
                else np.nan
            )

        name = ("frequency", "senses")[column - 1]
        return Figure(
            f"slope_{name}", f"Silhouette's slope on log {name}", bootstrap_sums(solve_slope, products, types)
        )

    monosemy = bootstrap_sums(compute_cohens_d, moments, types)
    return [
        Figure("monosemy_d", "Cohen's d, one sense against several", monosemy),
        estimate_slope(1),
        estimate_slope(2),
    ]


def _plot_by_octave(name: str, amounts: np.ndarray, silhouettes: np.ndarray) -> Plot:
    octaves = 2 ** np.floor(np.log2(amounts)).astype(int)
    line = {int(octave): float(silhouettes[octaves == octave].mean()) for octave in np.unique(octaves)}
    return Plot(f"Silhouette by {name}", f"{name}, up to twice this", "mean silhouette", {name: line}, log_x=True)


def _decode_word_starts(types: list[str], encoder: BaseEncoder) -> list[str]:
    """If the tokenizer marks word-initial subwords, returns those as text, and an empty string for the others."""
    if not isinstance(encoder, Encoder) or not any(name[0] in _WORD_START_MARKERS for name in types):
        return types
    tokenizer = encoder.inputs.tokenizer
    ids = tokenizer.get_vocab()
    return [tokenizer.decode([ids[name]]).strip() if name[0] in _WORD_START_MARKERS else "" for name in types]


def _get_sense_count(word: str, senses: Mapping[tuple[str, str | None], int], language: str | None) -> int:
    return (
        senses[normalize_word(word), None] or senses[lemmatize_word(normalize_word(word), language), None]
        if word.isalpha() and senses
        else 0
    )
