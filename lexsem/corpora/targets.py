"""Validation and repair of marks, offsets and token indices against the lemma, for all readers."""

from collections.abc import Sequence

import regex

from lexsem.corpora.inflections import (
    MIN_ROOT_LENGTH,
    MIN_STEM_LENGTH,
    FormMatch,
    has_other_lemma,
    is_abbreviation,
    is_dictionary_word,
    is_english,
    is_unambiguous_form,
    match_form,
    strip_lemma,
)
from lexsem.corpora.ledger import Ledger
from lexsem.corpora.wordforms import UNSPACED, WORD, find_forms, normalize_word, split_words
from lexsem.records import Usage
from lexsem.usage import Span

NO_TARGET = "with a target that is not a form of its lemma"  # The reason that readers pass to `Ledger.drop`.
MAX_CLIPPED_LETTERS = 2

_EDGE_PUNCTUATION = regex.compile(r"[\s\p{Terminal_Punctuation}\p{Quotation_Mark}\p{Ps}\p{Pe}\p{Pd}…¡¿*_]")
_ENGLISH_CLITIC = regex.compile(r"['’](?:s|re|m|ve|d|ll)\b")
_NUMBER = regex.compile(r"[\d\p{P}\s]*\d[\p{P}\s]*")
_WITHIN_WORD = regex.compile(rf"(?<=[^\W_{UNSPACED}])[^\W_{UNSPACED}]")


def resolve_target(
    text: str, spans: Sequence[Span], lemma: str, ledger: Ledger, language: str | None = None
) -> Usage | None:
    """Chooses the target of `lemma` in `text`, given the spans that a source marks.

    The span that best matches the lemma is used, without surrounding punctuation. It is replaced or rejected only on
    evidence that it is wrong, so irregular forms and old spellings that no lemmatizer lists are kept.

    Args:
        text: The context, without marks.
        spans: One or more character spans. They may be empty, misaligned or out of range.
        lemma: The word that the target must be a form of.
        ledger: Counts the targets that are trimmed, moved or kept unverified.
        language: The normalized language code. With None, English text is checked as English.

    Returns:
        The usage with `lemma` as its lemma, or None if the spans are wrong and the text has no form of the lemma.
        The caller counts None.
    """
    start, end = spans[0]
    if not lemma.strip():
        return None
    if (
        0 <= start < end <= len(text)
        and normalize_word(text[start:end]) == normalize_word(lemma)
        and not splits_word(text, spans[0])
    ):
        return Usage(text, start, end, lemma)
    if language is None and is_english(text):
        language = "en"
    candidates = {_trim_span(text, span, lemma): span for span in spans}

    def rank_span(span: Span) -> tuple[bool, bool, FormMatch]:
        match = match_form(text[slice(*span)], lemma, language)
        return match is FormMatch.CERTAIN, not splits_word(text, span), match

    marked_span = max(candidates, key=rank_span)
    if (target := _verify_span(text, marked_span, lemma, language)) is None:
        return None
    if target != marked_span:
        ledger.note("targets moved to a form of their lemma")
    elif target != candidates[marked_span]:
        ledger.note("targets trimmed of spaces or punctuation")
    if splits_word(text, target):
        ledger.note("target is part of a longer word")
    elif not _is_verified_form(text[slice(*target)], lemma, language):
        ledger.note("targets kept as marked, but not verified as a form of their lemma")
    return Usage(text, *target, lemma)


def check_usage(usage: Usage, ledger: Ledger, language: str | None = None) -> Usage | None:
    """Applies `resolve_target` to the span of `usage`. A usage without a lemma is returned unchanged."""
    if not usage.lemma:
        return usage
    return resolve_target(usage.text, [(usage.start, usage.end)], usage.lemma, ledger, language)


def check_published_usage(usage: Usage, ledger: Ledger, language: str | None = None) -> Usage:
    """Applies `check_usage`, but counts a rejected usage and returns it, for benchmarks that must stay complete."""
    checked_usage = check_usage(usage, ledger, language)
    ledger.note("targets kept as published, although they are not a form of their lemma", checked_usage is None)
    return checked_usage or usage


def splits_word(text: str, span: Span) -> bool:
    """Returns whether `span` starts or ends inside a word of a script that is written with spaces."""
    return any(_WITHIN_WORD.match(text, offset) for offset in span)


def _trim_span(text: str, span: Span, lemma: str) -> Span:
    """Clips `span` to the text, and removes the spaces and punctuation at its edges that `lemma` does not have."""
    start, end = (min(max(offset, 0), len(text)) for offset in span)
    if _ENGLISH_CLITIC.match(text, start, end) or is_abbreviation(text[start:end], lemma):
        return start, end
    while (
        start < end
        and _EDGE_PUNCTUATION.match(text[start])
        and normalize_word(text[start]) != normalize_word(lemma[:1])
    ):
        start += 1
    while (
        start < end
        and _EDGE_PUNCTUATION.match(text[end - 1])
        and normalize_word(text[end - 1]) != normalize_word(lemma[-1:])
    ):
        end -= 1
    # An editor's completion, as in "gr[adia]", keeps its closing bracket.
    if end < span[1] and text[end : end + 1] == "]" and "[" in text[start:end]:
        end += 1
    return start, max(start, end)


def _is_verified_form(form: str, lemma: str, language: str | None) -> bool:
    match = match_form(form, lemma, language)
    return match is FormMatch.PARTIAL or (match >= FormMatch.PROBABLE and not has_other_lemma(form, lemma, language))


def _verify_span(text: str, span: Span, lemma: str, language: str | None) -> Span | None:
    """Returns `span` if it can be the target, else the span that replaces it, else None."""
    form = text[slice(*span)]
    match = match_form(form, lemma, language)
    is_misaligned = not form or splits_word(text, span)
    if form and match is FormMatch.CERTAIN and (not is_misaligned or normalize_word(form) == normalize_word(lemma)):
        return span
    bare_lemma = strip_lemma(lemma, language)
    form_spans = set(find_forms(lemma, text, language)) or set(find_forms(bare_lemma, text, language))
    sorted_spans = sorted(form_spans, key=lambda form_span: (_compute_span_distance(span, form_span), form_span))
    # Only English has few enough unlisted homographs for a similar spelling to be overruled.
    if language == "en" and not is_misaligned and has_other_lemma(form, lemma, language):
        headwords = (normalize_word(lemma), normalize_word(bare_lemma))
        if exact_span := next(
            (form_span for form_span in sorted_spans if normalize_word(text[slice(*form_span)]) in headwords), None
        ):
            return exact_span
    if sorted_spans and _compute_span_distance(span, sorted_spans[0]) < 0:
        # A mark on whole words of a phrase is not widened.
        is_phrase_part = " " in lemma and f" {form} " in f" {text[slice(*sorted_spans[0])]} "
        if is_phrase_part and match >= FormMatch.PARTIAL and not is_misaligned:
            return span
        # One token that contains a form, such as "bank's" or "long-term", is not narrowed.
        is_container = span[0] <= sorted_spans[0][0] and sorted_spans[0][1] <= span[1] and len(form.split()) == 1
        return (
            span if is_container and not is_misaligned and not regex.search(f"[{UNSPACED}]", form) else sorted_spans[0]
        )
    nearest_span = next(
        (form_span for form_span in sorted_spans if is_unambiguous_form(text[slice(*form_span)], lemma, language)), None
    )
    if is_misaligned:
        return _realign_span(text, span, bare_lemma, language, nearest_span)
    if match >= FormMatch.PROBABLE:
        return span
    is_number = _NUMBER.fullmatch(form) is not None and not any(map(str.isdigit, bare_lemma))
    is_other_word = is_number or is_dictionary_word(form, language)
    # Unlike other languages, English has few unlisted forms that do not start like their lemma.
    is_other_english_word = (
        is_other_word and language == "en" and normalize_word(form)[:MIN_ROOT_LENGTH] not in normalize_word(bare_lemma)
    )
    if match is FormMatch.POSSIBLE and not is_other_english_word:
        # A replacement that the lemmatizer only derives by rule is no better evidence than the mark.
        is_listed = nearest_span and (
            is_dictionary_word(text[slice(*nearest_span)], language)
            or normalize_word(bare_lemma) in normalize_word(text)
        )
        return nearest_span if is_listed and is_other_word else span
    return nearest_span or _find_unlisted_form(text, span, bare_lemma, language) or (None if is_other_word else span)


def _realign_span(text: str, span: Span, lemma: str, language: str | None, nearest_span: Span | None) -> Span | None:
    """Repairs a span that is empty or splits a word. `nearest_span` is the closest form of `lemma` outside it."""
    form = text[slice(*span)]
    overlapping_spans = [word.span() for word in WORD.finditer(text) if _compute_span_distance(span, word.span()) < 0]
    if overlapping_spans and len(split_words(lemma)) > 1:
        overlapping_spans = [(overlapping_spans[0][0], overlapping_spans[-1][1])]
    matches = {word: match_form(text[slice(*word)], lemma, language) for word in overlapping_spans}
    word = max(matches, key=matches.__getitem__, default=span)
    word_match = matches.get(word, FormMatch.NONE)
    is_fragment = len(form.split()) == len(matches) == 1 and word[1] - word[0] - len(form) > MAX_CLIPPED_LETTERS
    # A source may mark one member of a compound, or a stem without its clitics.
    if is_fragment and match_form(form, lemma, language) >= (
        FormMatch.PROBABLE if nearest_span else FormMatch.POSSIBLE
    ):
        return span
    if word_match >= FormMatch.PROBABLE:
        return word
    if word_match and not nearest_span and not is_dictionary_word(text[slice(*word)], language):
        return word
    return nearest_span or _find_unlisted_form(text, span, lemma, language)


def _find_unlisted_form(text: str, span: Span, lemma: str, language: str | None) -> Span | None:
    """Finds the word nearest to `span` that is a form of `lemma` by spelling, which `find_forms` does not compare."""
    if len(lemma.split()) > 1 or len(lemma) < MIN_STEM_LENGTH:
        return None
    spans = (word.span() for word in WORD.finditer(text) if is_unambiguous_form(word[0], lemma, language))
    return min(spans, key=lambda form_span: _compute_span_distance(span, form_span), default=None)


def _compute_span_distance(first: Span, second: Span) -> int:
    """Returns the number of characters between two spans, which is negative if they overlap."""
    return max(first[0], second[0]) - min(first[1], second[1])
