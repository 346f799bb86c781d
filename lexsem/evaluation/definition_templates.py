"""Mines templates and constant glosses from a dictionary in any language, and selects the best for each metric."""

import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from lexsem.corpora.wordforms import WORD, normalize_word, shares_stem, split_words
from lexsem.encoders.transformer.encoder import Encoder
from lexsem.evaluation.definition_scorer import GlossScorer
from lexsem.metrics.meaning import Judgment
from lexsem.records import DefinedUsage

_MAX_MINED_ITEMS = 30_000
_MAX_PREFIX_WORDS = 5
_PREFIXES_PER_LENGTH = 3
_CANDIDATES_PER_SOURCE = 5
# Successive halving: each round's number of items, and the number of candidates that it keeps for each metric.
_SELECTION_ROUNDS = ((60, 3), (300, 1))


class Template(NamedTuple):
    """The gloss `prefix + headword + suffix`, or the constant `prefix` if `suffix` is None."""

    prefix: str
    suffix: str | None = None

    def fill_headwords(self, headwords: Sequence[str]) -> list[str]:
        """Returns the gloss of each of `headwords`."""
        return [self.prefix if self.suffix is None else self.prefix + headword + self.suffix for headword in headwords]

    def __str__(self) -> str:
        return self.fill_headwords(["{word}"])[0]


def mine_candidates(items: Sequence[DefinedUsage]) -> dict[str, list[Template]]:
    """Returns the candidates of the systems `template` and `constant`, from the glosses of `items`.

    Templates are frequent prefixes followed by the headword, and frequent glosses with the headword in place of a word
    that shares its stem. Constants are frequent prefixes, frequent glosses, and typical glosses.
    """
    senses = sorted({(item.headword, item.gloss) for item in _sample_items(items, _MAX_MINED_ITEMS)})
    glosses = [gloss for _, gloss in senses]
    prefixes: list[list[str]] = [[] for _ in range(_MAX_PREFIX_WORDS)]
    endings, stem_templates = [], []
    for headword, gloss in senses:
        matches = list(WORD.finditer(gloss))
        endings.append(gloss[matches[-1].end() :] if matches else "")
        for same_length_prefixes, match in zip(prefixes, matches[1:], strict=False):
            same_length_prefixes.append(gloss[: match.start()])
        stem_templates += [
            Template(gloss[: match.start()], gloss[match.end() :])
            for match in matches
            if shares_stem(normalize_word(match[0]), normalize_word(headword))
        ]
    [ending] = _find_most_frequent(endings, 1)
    frequent_prefixes = [prefix for group in prefixes for prefix in _find_most_frequent(group, _PREFIXES_PER_LENGTH)]
    templates = [Template(prefix, ending) for prefix in [*frequent_prefixes, ""]]
    templates += _find_most_frequent(stem_templates, _CANDIDATES_PER_SOURCE)
    constants = [prefix.rstrip() + ending for prefix in frequent_prefixes]
    constants += _find_most_frequent(glosses, _CANDIDATES_PER_SOURCE) + _find_typical_glosses(glosses)
    return {"template": list(dict.fromkeys(templates)), "constant": list(map(Template, dict.fromkeys(constants)))}


def select_candidates(
    candidates: Mapping[str, Sequence[Template]], items: Sequence[DefinedUsage], judge: Encoder | None
) -> dict[tuple[str, str], Template]:
    """Returns, by metric key and system name, the candidate that scores best on a random sample of `items`.

    Args:
        candidates: The result of `mine_candidates`.
        items: The items to select on, which must not be the tested ones.
        judge: The sentence encoder, or None to omit its metrics.
    """
    # Every candidate has the chance level of sense accuracy, so that metric reuses the round trip's selection.
    metric_keys = [key for key in GlossScorer(items[:1], judge).metric_keys if key != "sense_accuracy"]
    judged_keys = [key for key in metric_keys if key in Judgment._fields]
    shortlists = {(key, name): list(templates) for key in metric_keys for name, templates in candidates.items()}
    for item_count, shortlist_size in _SELECTION_ROUNDS:
        scorer = GlossScorer(_sample_items(items, item_count), judge)
        # The judge encodes a text once for all its metrics, so they can share their shortlists at no cost.
        for name in candidates:
            merged = list(dict.fromkeys(template for key in judged_keys for template in shortlists[key, name]))
            shortlists |= {(key, name): merged for key in judged_keys}
        requests = {
            (key, template): template.fill_headwords(scorer.headwords)
            for (key, _), templates in shortlists.items()
            for template in templates
        }
        statistics = scorer.extract_statistics(requests)
        for (key, name), templates in shortlists.items():
            scores = {template: statistics[key, template].compute_value() for template in templates}
            shortlists[key, name] = sorted(templates, key=scores.__getitem__, reverse=True)[:shortlist_size]
    selection = {request: templates[0] for request, templates in shortlists.items()}
    if judge is not None:
        selection |= {("sense_accuracy", name): selection["round_trip", name] for name in candidates}
    return selection


def _sample_items(items: Sequence[DefinedUsage], count: int) -> list[DefinedUsage]:
    return random.Random(0).sample(items, min(count, len(items)))


def _find_most_frequent[Value](values: Iterable[Value], count: int) -> list[Value]:
    return [value for value, _ in Counter(values).most_common(count)]


def _find_typical_glosses(glosses: Sequence[str]) -> list[str]:
    """Returns the glosses with the highest expected F1 of words against a random gloss, and the highest F2."""
    word_lists = {gloss: split_words(gloss) for gloss in glosses}
    gloss_counts = Counter(word for words in word_lists.values() for word in set(words))
    mean_length = max(sum(map(len, word_lists.values())) / len(word_lists), 1)
    overlaps = {gloss: sum(gloss_counts[word] for word in set(words)) for gloss, words in word_lists.items()}
    typical_glosses = []
    for recall_weight in (1, 4):  # The square of the F-score's beta. chrF has a beta of 2.
        scores = {
            gloss: overlaps[gloss] / (len(words) + recall_weight * mean_length) for gloss, words in word_lists.items()
        }
        typical_glosses += sorted(scores, key=scores.__getitem__, reverse=True)[:_CANDIDATES_PER_SOURCE]
    return typical_glosses
