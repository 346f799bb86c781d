"""The sentence pools of Garí Soler and Apidianaki (2021), ten usages of a word in each."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.lines import locate_errors
from lexsem.corpora.pickles import read_plain_pickle
from lexsem.corpora.targets import check_published_usage
from lexsem.corpora.wordforms import get_word_class
from lexsem.errors import validate_choice
from lexsem.records import Pool, Usage

_CORPUS_BY_LANGUAGE = {"en": "semcor", "es": "eurosense", "fr": "eurosense"}


def read_mono_poly(path: Path, ledger: Ledger, language: str = "en") -> Iterator[Pool]:
    """Yields the four kinds of pool, then the random pools of each polysemy band if `path` has their file.

    `language` is `en`, `es` or `fr`. `ledger` counts the usages.
    """
    validate_choice("language", language, _CORPUS_BY_LANGUAGE)
    file_suffix = f"{_CORPUS_BY_LANGUAGE[language]}_experiments_data_{language}.pkl"
    with locate_errors(str(file := path / f"mono_poly_{file_suffix}")):
        for kind, rows_by_word in read_plain_pickle(file).items():
            yield from _build_pools(rows_by_word, kind.replace("monosemous", "mono"), ledger, language)
    if (file := path / f"polysemy_bands_{file_suffix}").exists():
        with locate_errors(str(file)):
            for band, rows_by_word in read_plain_pickle(file)["poly-rand"].items():
                yield from _build_pools(rows_by_word, band, ledger, language)


def _build_pools(
    rows_by_word: dict[str, list[dict[str, Any]]], kind: str, ledger: Ledger, language: str
) -> Iterator[Pool]:
    for key, rows in rows_by_word.items():
        ledger.read += len(rows)
        word, _, pos = key.rpartition("_")
        word = word.replace("_", " ")
        usages = (Usage.from_tokens(row["sentence"].split(), row["position"], word) for row in rows)
        yield Pool(
            word, get_word_class(pos), kind, tuple(check_published_usage(usage, ledger, language) for usage in usages)
        )
