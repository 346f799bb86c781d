"""The leak rule of every task: an item overlaps another if they share a headword, gloss, usage, pair or sentence."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence

import regex

from lexsem.checkpoints.digests import LeakKey
from lexsem.corpora.ledger import Ledger
from lexsem.corpora.wordforms import normalize_word
from lexsem.records import AnnotatedUsage, DefinedUsage, EmbeddedGloss, Usage, UsagePair

UNKNOWN_OVERLAP_NOTE = "checkpoint without digests of its training data, so its overlap with this data is unknown"
MAX_SYNONYMS = 30  # WordNet's largest synset has 28.
_SPACES_AND_PUNCTUATION = regex.compile(r"[\s\p{P}\p{Cf}]+")
_INNER_SEPARATORS = regex.compile(r"(?<=\w)[\s_\p{Pd}]+(?=\w)")
_HEADWORD_ANNOTATIONS = regex.compile(r"(?<=\p{L})[¹²³⁴-⁹]+$|(?<=\p{Cyrillic})\u0301")


def normalize_text(text: str) -> str:
    """Returns a form that is equal for texts that differ only in case, Unicode form, spaces and punctuation.

    Checkpoints store digests of this form, so changing it needs a new checkpoint format.
    """
    return _strip_punctuation(text) or text.strip()


def _strip_punctuation(text: str) -> str:
    return _SPACES_AND_PUNCTUATION.sub("", unicodedata.normalize("NFKC", text).casefold())


def normalize_headword(headword: str) -> str:
    """Equal for "ice cream", "Ice-cream" and "ice_cream", with or without a homograph number or a stress mark."""
    return _INNER_SEPARATORS.sub(" ", normalize_word(_HEADWORD_ANNOTATIONS.sub("", headword)))


def get_leak_keys(item: object) -> list[LeakKey]:
    """Returns the keys of a record or a sentence. A record of a type that no model trains on has none."""
    match item:
        case DefinedUsage():
            return [("headword", normalize_headword(item.headword)), ("gloss", normalize_text(item.gloss))]
        case EmbeddedGloss():
            # CoDWoE withholds the word, which its vectors then identify.
            keys = [("headword", normalize_headword(item.word))] if item.word else []
            keys += [("gloss", normalize_text(item.gloss))] if item.gloss else []
            return keys + [("vector", vector.tobytes().hex()) for vector in item.vectors.values() if vector.any()]
        case UsagePair():
            return [("pair", "\n".join(sorted(map(_normalize_usage, (item.first, item.second)))))]
        case AnnotatedUsage():
            return get_leak_keys(item.usage)
        case Usage():
            return [("usage", _normalize_usage(item))]
        case str():
            return [("sentence", normalize_text(item))]
    return []


def _normalize_usage(usage: Usage) -> str:
    before, after = map(_strip_punctuation, (usage.text[: usage.start], usage.text[usage.end :]))
    return f"{before}\t{normalize_text(usage.word)}\t{after}"


def find_formulas(items: Iterable[DefinedUsage | EmbeddedGloss]) -> frozenset[LeakKey]:
    """Returns the keys of the glosses that more than `MAX_SYNONYMS` headwords share, such as "A surname".

    Such a formula identifies no word, so it is not a leak.
    """
    headwords = defaultdict(set)
    for item in items:
        headwords["gloss", normalize_text(item.gloss or "")].add(item.headword)
    return frozenset(key for key, words in headwords.items() if len(words) > MAX_SYNONYMS)


def remove_leaks[Item](
    training_items: Iterable[Item],
    held_out_items: Iterable[Item],
    ledger: Ledger,
    get_keys: Callable[[Item], Sequence[LeakKey]] = get_leak_keys,
    allowed_keys: Collection[LeakKey] = (),
    reason: str = "training items with the {kind} of a validation or test item",
) -> list[Item]:
    """Returns the training items that share no key with a held-out item, and counts the others in `ledger`.

    Args:
        training_items: the items to filter. Their order is kept.
        held_out_items: the validation and test items.
        ledger: counts each removed item under the kind of its first shared key.
        get_keys: returns an item's keys.
        allowed_keys: keys that may be shared, such as those of `find_formulas`.
        reason: the template of the reasons in `ledger`.
    """
    held_out_keys = {key for item in held_out_items for key in get_keys(item)}.difference(allowed_keys)
    filtered_items = []
    for item in training_items:
        if kind := next((key[0] for key in get_keys(item) if key in held_out_keys), None):
            ledger.drop(reason.format(kind=kind))
        else:
            filtered_items.append(item)
    return filtered_items
