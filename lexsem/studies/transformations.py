"""The effect of a sentence transformation on the vectors of the unchanged words (Garí Soler 2021, 6.2)."""

from collections import Counter
from typing import Any

import numpy as np

from lexsem.bounds import PositiveInt
from lexsem.corpora.resources import StudyData
from lexsem.corpora.wordforms import WORD, normalize_word, split_words
from lexsem.encoders.base import BaseEncoder
from lexsem.errors import InputError
from lexsem.metrics.bootstrap import bootstrap_mean
from lexsem.records import Usage, UsagePair, require_record_type
from lexsem.results import Bars, Figure, Result, Table
from lexsem.splits.assignment import hash_to_unit_interval
from lexsem.studies.layers import add_layer_curves
from lexsem.studies.pairs import compute_pair_cosines

_DETERMINERS = {"a", "an", "the", "one", "some"}


def evaluate_transformations(
    encoder: BaseEncoder, data: StudyData, layer: int = -1, most_pairs: PositiveInt | None = 300
) -> Result:
    """Compares the two vectors of each content word that occurs once in both sentences of a pair.

    `score` is the mean cosine at `layer`.

    Args:
        encoder: The source of vectors.
        data: Sentence pairs. If none has a `kind`, the language must be English, and kinds are inferred by rule.
        layer: The layer of the reported metrics.
        most_pairs: The maximum number of pairs sampled of each kind. None uses all pairs.
    """
    require_record_type(data.records, UsagePair)
    layer = encoder.resolve_layer(layer)
    word_pairs, kinds, pair_count = _collect_word_pairs(data, most_pairs)
    cosines = compute_pair_cosines(encoder, word_pairs, [layer])
    sentence_keys = np.array([pair.first.text + pair.second.text for pair in word_pairs], dtype=object)
    masks = {
        kind: mask for kind in sorted(set(kinds)) if (mask := cosines.valid_mask & (np.array(kinds) == kind)).any()
    }
    masks = {kind: masks[kind] for kind in sorted(masks, key=lambda kind: cosines.averaged[masks[kind]].mean())}
    keys = {kind: "_".join(split_words(kind)) for kind in masks}

    def build_metric(key: str, label: str, mask: np.ndarray) -> Figure:
        return Figure(key, label, bootstrap_mean(cosines.averaged[mask], sentence_keys[mask].tolist()))

    kind_metrics = [
        build_metric(f"cosine_{keys[kind]}", f"{kind}, {len(set(sentence_keys[mask]))} pairs", mask)
        for kind, mask in masks.items()
    ]
    metrics = [build_metric("cosine", f"Mean cosine of shared words, layer {layer}", cosines.valid_mask), *kind_metrics]
    rows: list[dict[str, Any]] = [
        {
            "id": pair.id,
            "kind": kind,
            "text1": pair.first.to_marked_text(),
            "text2": pair.second.to_marked_text(),
            "cosine": None if np.isnan(cosine) else cosine,
        }
        for kind, pair, cosine in zip(kinds, word_pairs, cosines.averaged.tolist(), strict=True)
    ]
    distances = [1 - metric.estimate.value for metric in kind_metrics]
    bars = Bars("Cosine distance of shared words", "1 - cosine", list(masks), {"distance": distances})
    result = Result(metrics, rows, {"pairs": pair_count}, [bars], [Table.sample(rows, list(rows[0])[1:])])
    curves = {keys[kind]: cosines.by_layer[mask].mean(axis=0).tolist() for kind, mask in masks.items()}
    add_layer_curves(result, "Cosine", curves)
    return result


def infer_transformation_kind(first: str, second: str) -> str | None:
    """Returns the transformation between two English sentences, or None if no rule matches their differing words."""
    shorter, longer = sorted((split_words(first), split_words(second)), key=len)
    removed = list((Counter(shorter) - Counter(longer)).elements())
    added = list((Counter(longer) - Counter(shorter)).elements())
    changed = {*removed, *added}
    if "no" in changed and changed <= {"no", "there", "is", "are"} | _DETERMINERS:
        return "opposite determiner"
    if not removed and added in (["not"], ["isn", "t"]):
        return "negation"
    if {"being", "by"} <= set(added) and len(removed) <= 2 and len(added) <= 4:
        return "passive voice"
    if not changed:
        return "word order" if shorter != longer else None
    if changed <= _DETERMINERS:
        return "determiner"
    if len(added) == 1 and not removed:
        return "one word added"
    is_replacement = len(shorter) == len(longer) and sum(map(str.__ne__, shorter, longer, strict=True)) == 1
    return "one word replaced" if is_replacement else None


def _collect_word_pairs(data: StudyData, max_pairs: int | None) -> tuple[list[UsagePair], list[str], int]:
    """Returns a pair of usages for each shared word, the kind of each, and the number of sentence pairs used."""
    has_kinds = any(pair.kind for pair in data.records)
    if not has_kinds and data.language != "en":
        raise InputError("Add a kind column. Kinds are inferred only for data.language=en.")
    stop_words = data.get_stop_words()
    word_pairs, kinds, pair_counts = [], [], Counter[str]()
    for pair in sorted(data.records, key=lambda pair: hash_to_unit_interval(pair.first.text + pair.second.text, 0)):
        kind = pair.kind if has_kinds else infer_transformation_kind(pair.first.text, pair.second.text)
        first, second = (_find_unique_words(usage.text, stop_words) for usage in (pair.first, pair.second))
        shared_words = [word for word in first if word in second]
        if not kind:
            data.ledger.drop("without a transformation kind")
        elif not shared_words:
            data.ledger.drop("without a shared word")
        elif pair_counts[kind] == max_pairs:
            data.ledger.drop("beyond study.most_pairs")
        else:
            pair_counts[kind] += 1
            word_pairs += [UsagePair(first[word], second[word], 0, pair.id) for word in shared_words]
            kinds += [kind if has_kinds else f"{kind} (by rule)"] * len(shared_words)
    if not word_pairs:
        raise InputError(f"No pair is left to compare. {data.ledger.format_summary()}")
    return word_pairs, kinds, pair_counts.total()


def _find_unique_words(text: str, stop_words: set[str]) -> dict[str, Usage]:
    """Returns the usage of each normalized word that occurs exactly once in `text` and is not a stop word."""
    occurrences = [(normalize_word(match[0]), Usage(text, *match.span())) for match in WORD.finditer(text)]
    counts = Counter(word for word, _ in occurrences)
    return {word: usage for word, usage in occurrences if counts[word] == 1 and word not in stop_words}
