"""Scales of adjectives: the published sets in four languages, and a user's table."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.lines import read_lines
from lexsem.corpora.pickles import read_plain_pickle
from lexsem.corpora.tables import read_table
from lexsem.corpora.wordlists import parse_text_list
from lexsem.errors import InputError, validate_choice
from lexsem.records import Scale, Usage

type _ScaleKey = tuple[tuple[tuple[str, ...], ...], str]  # A scale's levels and its set.

type SentenceSource = Literal["ukwac", "ukwac-random", "flickr"]


def read_scales(path: Path, ledger: Ledger, sentences: SentenceSource = "ukwac") -> Iterator[Scale]:
    """Yields the scales of DEMELO, CROWD and WILKINSON, with contexts from the corpus that `sentences` names."""
    validate_choice("data.sentences", sentences, SentenceSource)
    contexts = read_plain_pickle(path / f"{sentences}_selected_scalar_sentences.pkl")
    return _read_rankings(path, ledger, contexts, {})


def read_multi_scale(path: Path, ledger: Ledger, language: str = "fr") -> Iterator[Scale]:
    """Yields DEMELO and WILKINSON in `el`, `es` or `fr`, with BabelNet sense counts except in `el`."""
    validate_choice("language", language, ("el", "es", "fr"))
    contexts = read_plain_pickle(path / f"sentences_{language}.pkl")
    sense_file = path / f"wordsense_info_concept_{language}.pkl"
    senses_by_word = read_plain_pickle(sense_file) if sense_file.exists() else {}
    sense_counts = {word: len(senses) for word, senses in senses_by_word.items()}
    return _read_rankings(path / language, ledger, contexts, sense_counts)


def _read_rankings(
    directory: Path, ledger: Ledger, contexts: Mapping[tuple[str, ...], Sequence[Any]], sense_counts: Mapping[str, int]
) -> Iterator[Scale]:
    """Yields a scale for each ranking file. Unranked keys of `contexts` are seed pairs, whose `set` is None."""
    unranked_contexts = dict(contexts)
    for file in sorted(directory.glob("*/gold_rankings/*.rankings")):
        ledger.read += 1
        levels = tuple(tuple(word.strip() for word in line.fields(2)[1].split("||")) for line in read_lines(file))
        words = tuple(word for level in levels for word in level)
        unranked_contexts.pop(words, None)
        if rows := contexts.get(words):
            senses = tuple(sense_counts.get(word) for word in words) if sense_counts else ()
            yield Scale(levels, file.parents[1].name, tuple(map(_parse_context, rows)), senses)
        else:
            ledger.drop("without sentences")
    ledger.read += len(unranked_contexts)
    for words, rows in unranked_contexts.items():
        yield Scale(tuple((word,) for word in words), None, tuple(map(_parse_context, rows)))


def _parse_context(row: Mapping[str, Any]) -> Usage:
    positions = [row["position"]] if isinstance(row["position"], int) else row["position"]
    first, last = (Usage.from_tokens(row["sentence_words"], position) for position in (positions[0], positions[-1]))
    return Usage(first.text, first.start, last.end)


def read_scale_table(
    path: str | Path, ledger: Ledger, columns: Mapping[str, str | None] | None = None, encoding: str = "utf-8"
) -> Iterator[Scale]:
    """Returns the scales of a table. Rows with the same `scale` and `set` are merged.

    Args:
        path: A table with the column `scale`, as in `warm < hot = boiling`. The optional columns are `set`, `id`
            and `text`, a context with a marked slot for the adjectives.
        ledger: Counts the rows.
        columns: The table's header for each column whose name differs.
        encoding: The encoding of a text file.
    """
    contexts: dict[_ScaleKey, list[Usage]] = defaultdict(list)
    ids: dict[_ScaleKey, dict[str, None]] = defaultdict(dict)
    for row in read_table(
        path, ledger, columns, required=("scale",), optional=("set", "text", "id"), encoding=encoding
    ):
        levels = tuple(
            tuple(word.strip() for word in re.split(r"=|\|\|", level)) for level in row.get_text("scale").split("<")
        )
        words, texts = [word for level in levels for word in level], parse_text_list(row, "text")
        with row.locate_errors():
            if len(levels) < 2 or not all(words) or len(set(words)) < len(words) or ">" in row.get_text("scale"):
                raise InputError("write a scale of distinct words from mild to extreme, as in warm < hot = boiling.")
            key = levels, row.get_text("set") or "scales"
            contexts[key] += map(Usage.from_marks, texts)
        if row.get_text("id"):
            ids[key][row.get_text("id")] = None
    return (Scale(*key, tuple(usages), ids=tuple(ids[key])) for key, usages in contexts.items())
