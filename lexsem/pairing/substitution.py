"""A sentence against itself with one word replaced, as in ukWaC-subs."""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice, pairwise
from typing import TYPE_CHECKING

from lexsem.bounds import NonNegativeInt, Seed
from lexsem.corpora.corpus import Corpus
from lexsem.corpora.ledger import Ledger
from lexsem.corpora.wordforms import lemmatize_word, normalize_word
from lexsem.records import AnnotatedUsage, Usage, UsagePair, require_record_type
from lexsem.runtime.batching import iterate_chunks
from lexsem.runtime.progress import show_progress

if TYPE_CHECKING:
    from lexsem.encoders.transformer.encoder import Encoder

OTHER_SENSE, FITTING, RANDOM = 0, 1, 2
_LABELS = (FITTING, OTHER_SENSE, RANDOM) * 3 + (FITTING,)  # assigned in rotation: 40%, 30% and 30%
MAX_CANDIDATES = 20
_RANKING_CHUNK_SIZE = 512


def build_substitution_pairs(
    items: Sequence[AnnotatedUsage],
    ledger: Ledger,
    synonyms: Corpus[tuple[str, str]],
    ranker: Encoder,
    language: str | None = None,
    count: NonNegativeInt = 100_000,
    seed: Seed = 0,
) -> list[UsagePair]:
    """Returns one pair for each target whose synonyms fall into two senses: its usage, and a copy with a substitute.

    The label is `FITTING` for the best-ranked synonym, `OTHER_SENSE` for the first that is not a synonym of its
    predecessor in the ranking, and `RANDOM` for a random word with the target's tag.

    Args:
        items: The usages.
        ledger: Counts the unused targets and synonyms.
        synonyms: Pairs of synonyms.
        ranker: A masked language model, which ranks the synonyms by their probability in context.
        language: Selects the lemmatizer.
        count: The maximum number of pairs to return.
        seed: Seeds the order of the targets and the random words.
    """
    require_record_type(items, AnnotatedUsage)
    counts = Counter(item.usage.word.lower() for item in items)
    synonym_pairs = synonyms.read()
    ledger.merge(synonyms.ledger)
    related = _index_synonyms(counts, synonym_pairs, ledger)
    candidates = {word: _select_candidates(word, related[word], counts, language) for word in list(related)}
    words_by_tag = defaultdict(list)
    for tag, word in sorted({(item.pos or "", item.usage.word.lower()) for item in items}):
        words_by_tag[tag].append(word)

    rng = random.Random(seed)
    eligible_items = sorted(
        (item for item in items if len(candidates.get(item.usage.word.lower(), ())) > 1), key=_get_sort_key
    )
    rng.shuffle(eligible_items)
    pairs: list[UsagePair] = []
    with show_progress(desc="Ranking substitutes", total=min(count, len(eligible_items))) as progress_bar:
        for item, ranking in _rank_candidates(eligible_items, candidates, ranker):
            word = item.usage.word.lower()
            other_sense = next((later for earlier, later in pairwise(ranking) if later not in related[earlier]), None)
            random_words = rng.choices(words_by_tag[item.pos or ""], k=MAX_CANDIDATES)
            unrelated = next(
                (
                    random_word
                    for random_word in random_words
                    if random_word != word and random_word not in related[word]
                ),
                None,
            )
            if other_sense and unrelated:
                label = _LABELS[len(pairs) % len(_LABELS)]
                substitute = {FITTING: ranking[0], OTHER_SENSE: other_sense, RANDOM: unrelated}[label]
                pairs.append(UsagePair(item.usage, _substitute_word(item.usage, substitute), float(label)))
                progress_bar.update()
            if len(pairs) == count:
                break
    ledger.note("targets without synonyms of two senses, or beyond data.pairing.count", len(items) - len(pairs))
    return pairs


def _index_synonyms(
    vocabulary: Mapping[str, int], synonyms: Iterable[tuple[str, str]], ledger: Ledger
) -> defaultdict[str, set[str]]:
    """Returns the symmetric relation within `vocabulary`, since many other words of automatic lists are misspelt."""
    related = defaultdict(set)
    for pair in synonyms:
        word, synonym = map(str.lower, pair)
        if word in vocabulary and synonym in vocabulary:
            related[word].add(synonym)
            related[synonym].add(word)
        else:
            ledger.note("pairs of synonyms unused, since a word is no target in the corpus")
    return related


def _select_candidates(word: str, synonyms: set[str], counts: Mapping[str, int], language: str | None) -> list[str]:
    """Returns the most frequent synonyms that are not forms of the word itself."""
    others = (
        synonym
        for synonym in synonyms
        if lemmatize_word(normalize_word(synonym), language) != lemmatize_word(normalize_word(word), language)
    )
    return sorted(others, key=lambda synonym: (-counts[synonym], synonym))[:MAX_CANDIDATES]


def _rank_candidates(
    items: Sequence[AnnotatedUsage], candidates: Mapping[str, list[str]], ranker: Encoder
) -> Iterator[tuple[AnnotatedUsage, list[str]]]:
    for chunk in iterate_chunks(items, _RANKING_CHUNK_SIZE):
        item_candidates = [(item, candidates[item.usage.word.lower()]) for item in chunk]
        scores = iter(
            ranker.log_probabilities(
                _substitute_word(item.usage, word) for item, words in item_candidates for word in words
            )
        )
        for item, words in item_candidates:
            # A word of only unknown tokens has the score NaN, and no rank.
            scored = [pair for pair in zip(islice(scores, len(words)), words, strict=True) if not math.isnan(pair[0])]
            yield item, [word for _, word in sorted(scored, reverse=True)]


def _substitute_word(usage: Usage, word: str) -> Usage:
    return usage.replaced(word.capitalize() if usage.word[0].isupper() else word)


def _get_sort_key(item: AnnotatedUsage) -> tuple[str, int]:
    return item.usage.text, item.usage.start
