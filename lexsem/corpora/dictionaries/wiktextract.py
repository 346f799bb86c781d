"""Wiktextract's JSON Lines dumps of any Wiktionary edition, as published at kaikki.org."""

import json
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.lines import read_lines
from lexsem.corpora.targets import resolve_target
from lexsem.errors import InputError, validate_choice
from lexsem.languages import normalize_language
from lexsem.records import Entry, Usage

type _JsonObject = dict[str, Any]

_MAX_LISTED_LANGUAGES = 20
_JSON_TYPE_NAMES: dict[type, str] = {dict: "objects", list: "lists", str: "strings"}
_POS_NAMES = {
    "abbrev": "abbreviation",
    "adj": "adjective",
    "adv": "adverb",
    "conj": "conjunction",
    "det": "determiner",
    "intj": "interjection",
    "name": "proper noun",
    "num": "numeral",
    "postp": "postposition",
    "prep": "preposition",
    "pron": "pronoun",
    "punct": "punctuation",
    "unknown": "",
}
# Editions mark a cross-reference with a field or a tag, on the sense or on the word: (field, tag, drop reason).
_CROSS_REFERENCE_MARKERS = [("form_of", "form-of", "inflected form"), ("alt_of", "alt-of", "alternative form")]


def read_wiktextract(path: Path, ledger: Ledger, language: str, encoding: str = "utf-8") -> Iterator[Entry]:
    """Streams an entry for each sense in one language. A subsense's gloss excludes the glosses of its parents.

    Args:
        path: The dump file, which may be compressed.
        ledger: Counts the senses. A line without senses counts as one row.
        language: The `lang_code` of the words to read.
        encoding: The encoding of the file.

    Raises:
        InputError: If a line is malformed, or no word has the `language`.
    """
    language = _normalize_code(language)
    word_counts: Counter[str] = Counter()
    for line in read_lines(path, encoding, ledger):
        with line.located():
            word = _parse_object(line.text)
            if "redirect" in word:
                ledger.read += 1
                ledger.drop("redirect")
                continue
            word["lang_code"] = _normalize_code(str(word["lang_code"]))
            word_counts[word["lang_code"]] += 1
            yield from _parse_senses(word, ledger, language)
    if not word_counts:
        raise InputError(f"{path} has no words.")
    if language not in word_counts:
        # A full dump has thousands of languages, so the error lists only the most frequent.
        validate_choice("language", language, (code for code, _ in word_counts.most_common(_MAX_LISTED_LANGUAGES)))


@cache
def _normalize_code(code: str) -> str:
    """Normalises a `lang_code` as `data.language` is. Wiktionary also has codes that no standard lists."""
    try:
        return normalize_language(code) or code
    except InputError:
        return code


def _parse_senses(word: _JsonObject, ledger: Ledger, language: str) -> Iterator[Entry]:
    for sense in _get_list(word, "senses", dict) or [{}]:
        ledger.read += 1
        if word["lang_code"] != language:
            ledger.drop("another language")
        elif reason := _find_drop_reason(word, sense):
            ledger.drop(reason)
        else:
            headword, tag = _get_string(word, "word").strip(), _get_string(word, "pos")
            examples = (
                _parse_example(example, headword, ledger, language) for example in _get_list(sense, "examples", dict)
            )
            pos = _POS_NAMES.get(tag, tag.replace("_", " ").lower())
            yield Entry(headword, _get_gloss(sense), tuple(filter(None, examples)), pos or None)


def _find_drop_reason(word: _JsonObject, sense: _JsonObject) -> str | None:
    tags = _get_list(word, "tags", str) + _get_list(sense, "tags", str)
    for field, tag, reason in _CROSS_REFERENCE_MARKERS:
        if word.get(field) or sense.get(field) or tag in tags:
            return reason
    if "no-gloss" in tags or not _get_gloss(sense):
        return "no definition"
    return None if _get_string(word, "word").strip() else "no headword"


def _get_gloss(sense: _JsonObject) -> str:
    """Returns the last of `glosses`, which is ordered from the outermost sense to this one."""
    glosses = _get_list(sense, "glosses", str)
    return glosses[-1].strip() if glosses else ""


def _parse_example(example: _JsonObject, headword: str, ledger: Ledger, language: str) -> str | Usage:
    """Returns a usage if the bold spans locate the headword, and otherwise the plain text."""
    text = _get_string(example, "text")
    spans = _get_list(example, "bold_text_offsets", list)
    if any([type(offset) for offset in span] != [int, int] for span in spans):
        raise InputError("The field 'bold_text_offsets' must contain pairs of integers.")
    # A span with fewer words than the headword is one part of a discontinuous phrase.
    word_count = len(headword.split())
    complete_spans = [(start, end) for start, end in spans if len(text[start:end].split()) >= word_count]
    usage = resolve_target(text, complete_spans, headword, ledger, language) if complete_spans else None
    ledger.note("examples whose target is not a form of the word", bool(complete_spans and not usage))
    return usage or text.strip()


def _parse_object(text: str) -> _JsonObject:
    hint = "A Wiktextract dump has one JSON object on each line."
    try:
        parsed = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"The JSON is not valid at column {error.colno}. {hint}") from error
    except RecursionError as error:
        raise InputError(f"The JSON is nested too deeply. {hint}") from error
    if not isinstance(parsed, dict):
        raise InputError(f"This is not a JSON object. {hint}")
    return parsed


def _get_string(parent: _JsonObject, field: str) -> str:
    value = parent.get(field) or ""
    if not isinstance(value, str):
        raise InputError(f"The field {field!r} must be a string.")
    return value


def _get_list(parent: _JsonObject, field: str, item_type: type) -> list[Any]:
    values = parent.get(field) or []
    if not isinstance(values, list) or not all(isinstance(value, item_type) for value in values):
        raise InputError(f"The field {field!r} must be a list of {_JSON_TYPE_NAMES[item_type]}.")
    return values
