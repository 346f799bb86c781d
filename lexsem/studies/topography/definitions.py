"""The topographic similarity of words' vectors and their glosses (Mickus 2022, 3.4 and 3.5)."""

import random
from collections.abc import Iterator, Sequence
from typing import Literal

import numpy as np
from scipy.spatial.distance import squareform
from scipy.stats import rankdata

from lexsem.bounds import NonNegativeInt, PositiveInt
from lexsem.corpora.resources import StudyData
from lexsem.encoders.base import BaseEncoder
from lexsem.errors import InputError, validate_choice
from lexsem.metrics.distances import compute_meaning_distances
from lexsem.records import DefinedUsage, Entry, EntrySample, require_record_type
from lexsem.results import Result, Table
from lexsem.splits.defined_usages import make_defined_usages
from lexsem.studies.topography.grid import Grid

type FrequencyBand = Literal["all", "common", "rare"]

_FREQUENCY_BANDS = {"all": (0, 1), "common": (0, 0.2), "rare": (0.5, 1)}  # quantiles of the words, most frequent first
_MISMATCH_COUNT = 10


def measure_definition_topography(
    encoder: BaseEncoder,
    data: StudyData,
    grid: Grid,
    words: FrequencyBand = "all",
    size: PositiveInt = 4123,
    samples: NonNegativeInt = 5,
    layer: int = -1,
) -> Result:
    """Correlates the distances of words' vectors and of their glosses. A word is read in its example, if it has one.

    Args:
        encoder: Gives the words' vectors.
        data: A dictionary, or stored samples of one.
        grid: The distances and controls.
        words: `all`, `common` for the most frequent fifth, or `rare` for the less frequent half.
        size: The number of senses in a sample. Their words differ, except under the control on paraphrases.
        samples: The number of samples.
        layer: The layer to measure.
    """
    validate_choice("study.words", words, _FREQUENCY_BANDS)
    grid.load_resources(data, size)
    layer = encoder.resolve_layer(layer)
    mismatches: list[Table] = []
    for sample in _draw_samples(encoder, data, words, size, max(samples, 1), random.Random(data.split_seed)):
        if sample.paraphrases and "paraphrases" not in grid.controls:
            continue
        items = list(make_defined_usages(sample.entries, data.ledger, data.language))
        encoder.fit(item.usage for item in items)
        vectors = encoder.embed([item.usage for item in items], layer)[:, 0]
        valid_mask = ~np.isnan(vectors[:, 0])
        items, vectors = (
            [item for item, is_valid in zip(items, valid_mask, strict=True) if is_valid],
            vectors[valid_mask],
        )
        grid.add_sample({"": vectors}, [item.gloss for item in items], "paraphrases" * sample.paraphrases)
        mismatches = mismatches or _find_mismatches(grid, items, vectors)
    result = grid.build_result()
    result.tables += mismatches
    return result


def _draw_samples(
    encoder: BaseEncoder, data: StudyData, band: str, size: int, count: int, rng: random.Random
) -> Iterator[EntrySample]:
    if isinstance(data.records[0], EntrySample):
        for paraphrases in (False, True):
            stored_samples = [sample for sample in data.records if sample.paraphrases == paraphrases][:count]
            for sample in stored_samples:
                entries = _filter_by_frequency(sample.entries, encoder, data, band)
                yield EntrySample(rng.sample(entries, size) if len(entries) > size else entries, paraphrases)
        return
    require_record_type(data.records, Entry)
    entries = sorted(set(_filter_by_frequency(data.records, encoder, data, band)), key=repr)
    for _ in range(count):
        senses = {entry.word: entry for entry in rng.sample(entries, len(entries))}
        yield EntrySample(rng.sample(list(senses.values()), min(size, len(senses))), False)
    # From as many words as a plain sample has, since in a large dictionary a free draw would seldom repeat one.
    for _ in range(count):
        vocabulary = sorted({entry.word for entry in entries})
        sampled_words = set(rng.sample(vocabulary, min(size, len(vocabulary))))
        yield EntrySample(
            rng.sample([entry for entry in entries if entry.word in sampled_words], len(sampled_words)), True
        )


def _filter_by_frequency(entries: Sequence[Entry], encoder: BaseEncoder, data: StudyData, band: str) -> list[Entry]:
    words = sorted(word for word in {entry.word for entry in entries} if encoder.has_vector(word))
    if band != "all":
        if (zipf := data.get_frequencies(words)) is None:
            raise InputError(f"study.words={band} needs word frequencies. Set data.language, as in en.")
        first, last = (round(quantile * len(words)) for quantile in _FREQUENCY_BANDS[band])
        words = [words[row] for row in np.argsort(-zipf, kind="stable")[first:last]]
    selected_words = set(words)
    filtered_entries = [entry for entry in entries if entry.word in selected_words]
    data.ledger.drop("senses of words without a vector or outside study.words", len(entries) - len(filtered_entries))
    return filtered_entries


def _find_mismatches(grid: Grid, items: Sequence[DefinedUsage], vectors: np.ndarray) -> list[Table]:
    """Lists the pairs whose ranks under the first two distances differ most. Each item appears once."""
    meaning = compute_meaning_distances(vectors, grid.meaning[0])
    form = grid.compare_forms([item.gloss for item in items], grid.form[:1])[grid.form[0]]
    meaning_ranks, form_ranks = (rankdata(squareform(matrix, checks=False)) for matrix in (meaning, form))
    tables = []
    for title, sign in (("Close in meaning, far in form", 1), ("Far in meaning, close in form", -1)):
        differences, rows = squareform((sign * (form_ranks - meaning_ranks)).astype(np.float32)), []
        np.fill_diagonal(differences, -np.inf)
        for _ in range(min(_MISMATCH_COUNT, len(items) // 2)):
            first_index, second_index = sorted(divmod(int(differences.argmax()), len(items)))
            differences[[first_index, second_index]] = differences[:, [first_index, second_index]] = -np.inf
            condensed_index = first_index * (2 * len(items) - first_index - 1) // 2 + second_index - first_index - 1
            first, second = (f"{items[row].headword}: {items[row].gloss}" for row in (first_index, second_index))
            ranks = {
                "meaning rank": float(meaning_ranks[condensed_index] / len(form_ranks)),
                "form rank": float(form_ranks[condensed_index] / len(form_ranks)),
            }
            rows.append({"first": first, "second": second, **ranks})
        tables.append(Table(title, rows))
    return tables
