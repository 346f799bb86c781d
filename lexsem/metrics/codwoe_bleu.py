"""BLEU from 0 to 1 as CoDWoE's scorer computes it. Unlike standard BLEU, it treats the gold gloss as the hypothesis."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from nltk.tokenize import NLTKWordTokenizer
from nltk.translate.bleu_score import SmoothingFunction, sentence_bleu

from lexsem.corpora.running_text import split_sentences

_WORD_TOKENIZER = NLTKWordTokenizer()
_SMOOTHING = SmoothingFunction().method4


def tokenize_gloss(gloss: str) -> tuple[str, ...]:
    """Returns the tokens of NLTK's `word_tokenize`, with `split_sentences` in place of its sentence model."""
    return tuple(token for sentence in split_sentences(gloss) for token in _WORD_TOKENIZER.tokenize(sentence))


def compute_sense_and_lemma_bleu(
    predictions: Sequence[str], references: Sequence[str], lemmas: Sequence[Hashable]
) -> tuple[list[float], list[float]]:
    """Scores each prediction. All three arguments have one element for each item.

    Returns:
        Each prediction's BLEU against its reference, and its maximum BLEU against any reference of the same lemma.
    """
    tokens = {text: tokenize_gloss(text) for text in {*predictions, *references}}
    lemma_references = defaultdict(set)
    for lemma, reference in zip(lemmas, references, strict=True):
        lemma_references[lemma].add(reference)
    item_pairs = [
        [(prediction, reference) for reference in lemma_references[lemma]]
        for prediction, lemma in zip(predictions, lemmas, strict=True)
    ]
    scores = {
        (prediction, reference): float(
            sentence_bleu([tokens[prediction]], tokens[reference], smoothing_function=_SMOOTHING)
        )
        for prediction, reference in set().union(*item_pairs)
    }
    sense_scores = [scores[pair] for pair in zip(predictions, references, strict=True)]
    return sense_scores, [max(scores[pair] for pair in pairs) for pairs in item_pairs]
