"""DIFFVEC: the direction from mild words to extreme words, with both words of a pair encoded in the same sentences."""

from collections.abc import Sequence

import numpy as np

from lexsem.encoders.base import BaseEncoder
from lexsem.encoders.defaults import get_default_encoder
from lexsem.errors import InputError
from lexsem.languages import normalize_language
from lexsem.metrics.cosines import compute_cosine
from lexsem.records import Scale, Usage
from lexsem.studies.scalar.contexts import embed_scales

type SeedPair = tuple[str, str]  # a mild word and an extreme word

# By language and by the name of the DIFFVEC variant.
SEED_PAIRS: dict[str, dict[str, list[SeedPair]]] = {
    "en": {
        "1+": [("good", "awesome")],
        "1-": [("bad", "horrible")],
        "5": [
            ("good", "awesome"),
            ("bad", "horrible"),
            ("old", "ancient"),
            ("pretty", "gorgeous"),
            ("ugly", "hideous"),
        ],
        "perfect": [("good", "perfect")],
    },
    "fr": {"1+": [("bon", "parfait")]},
    "es": {"1+": [("bueno", "perfecto")]},
    "el": {"1+": [("καλός", "τέλειος")]},
}


def validate_seed_pairs(seeds: Sequence[Sequence[str]]) -> list[SeedPair]:
    """Returns `seeds` as tuples of strings. Raises an `InputError` unless they are one or more pairs."""
    if not seeds or any(isinstance(seed, str) or len(seed) != 2 for seed in seeds):
        raise InputError("Give pairs of a mild and an extreme word, as in seeds=[[good,awesome]].")
    return [(str(mild), str(extreme)) for mild, extreme in seeds]


def build_pair_scale(pair: SeedPair, contexts: Sequence[Usage]) -> Scale:
    """Returns the scale of just a mild and an extreme word."""
    mild, extreme = pair
    return Scale(((mild,), (extreme,)), None, tuple(contexts))


def build_seed_scales(seeds: Sequence[SeedPair], scales: Sequence[Scale]) -> list[Scale]:
    """Returns a scale for each seed pair, with the contexts of the shortest of `scales` that contains it, if any."""
    seed_scales = []
    for seed in seeds:
        matches = [scale for scale in scales if set(seed) <= set(scale.words)]
        contexts = min(matches, key=lambda scale: len(scale.words)).contexts if matches else ()
        seed_scales.append(build_pair_scale(seed, contexts))
    return seed_scales


def compute_direction(scales: Sequence[Scale], vectors: Sequence[np.ndarray]) -> np.ndarray | None:
    """Returns the extreme word's vector minus the mild word's, averaged over contexts and then over scales.

    Args:
        scales: Where several words tie at an end, the first is used.
        vectors: For each scale, [words, contexts, layers, dim].

    Returns:
        [layers, dim], or None if no scale has vectors for both ends.
    """
    differences = [
        (scale_vectors[scale.words.index(scale.ends[1])] - scale_vectors[0]).mean(axis=0)
        for scale, scale_vectors in zip(scales, vectors, strict=True)
    ]
    valid_differences = [difference for difference in differences if not np.isnan(difference).any()]
    return np.mean(valid_differences, axis=0) if valid_differences else None


def compute_intensities(vectors: np.ndarray, direction: np.ndarray) -> np.ndarray:
    """Returns the mean cosine of `vectors` [words, contexts, layers, dim] with `direction`, as [words, layers]."""
    return compute_cosine(vectors, direction).mean(axis=1)


def order(
    words: Sequence[str],
    encoder: BaseEncoder | None = None,
    seeds: Sequence[SeedPair] | None = None,
    contexts: Sequence[Usage] = (),
    layer: int = -1,
    language: str | None = "en",
) -> list[str]:
    """Returns `words` sorted from mild to extreme, or along the direction that `seeds` define.

    Args:
        words: The words to sort.
        encoder: Defaults to an encoder for `language`.
        seeds: Pairs of words. The direction leads from the first word of each pair to the second. Defaults to
            built-in pairs of mild and extreme adjectives, which exist for English, French, Spanish and Greek.
        contexts: Usages whose target is replaced by each word and seed. Defaults to six generic sentences for
            English, and to no context for other languages.
        layer: The layer whose vectors are compared.
        language: The language of `words`.

    Raises:
        InputError: If there are no seed pairs, or if a word or every seed pair has no vector.
    """
    from lexsem.encoders.transformer.encoder import Encoder

    language = normalize_language(language)
    default_seeds = SEED_PAIRS.get(language or "", {}).get("5" if language == "en" else "1+", [])
    seeds = validate_seed_pairs(seeds or default_seeds)
    if isinstance(words, str):
        raise InputError(f"`words` must be a list of words, not the string {words!r}.")
    if not words:
        return []
    encoder = encoder or Encoder(get_default_encoder(language))
    seed_scales = [build_pair_scale(seed, contexts) for seed in seeds]
    scale = Scale((tuple(words),), None, tuple(contexts))
    vectors, *seed_vectors = embed_scales(encoder, [scale, *seed_scales], language)
    direction = compute_direction(seed_scales, seed_vectors)
    if direction is None or np.isnan(vectors).any():
        raise InputError(f"{encoder.name} has no vector for: {', '.join(encoder.missing)}.")
    intensities = compute_intensities(vectors, direction)[:, encoder.resolve_layer(layer)]
    return [words[index] for index in intensities.argsort(kind="stable")]
