"""BATS and its translations, MATS: a directory for each category, a file of word pairs for each relation."""

import re
from collections.abc import Iterator
from itertools import permutations
from math import perm
from pathlib import Path

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.lines import Line, read_lines
from lexsem.errors import InputError, validate_choice
from lexsem.records import Analogy


def read_bats(path: Path, ledger: Ledger) -> Iterator[Analogy]:
    """Yields a question for every two distinct pairs of a file, in both orders. `ledger` counts the questions.

    A relation is named as in `Inflectional morphology/I01 [noun - plural_reg]`.
    """
    files = sorted(path.glob("*/*.txt"))
    if not files:
        raise InputError(f"{path} has no relations: expected files such as CATEGORY/RELATION.txt.")
    for file in files:
        category = re.sub(r"^\d+_", "", file.parent.name).replace("_", " ")
        relation = f"{category}/{file.stem}"
        pairs = [_parse_pair(line) for line in read_lines(file)]
        distinct_pairs = dict.fromkeys(pairs)
        ledger.read += perm(len(pairs), 2)
        ledger.drop("repeated pair", perm(len(pairs), 2) - perm(len(distinct_pairs), 2))
        ledger.note("relations with one pair, which gives no question", len(distinct_pairs) == 1)
        for (a, a_answers), (c, answers) in permutations(distinct_pairs, 2):
            yield Analogy(a, a_answers[0], c, answers, relation)


def read_mats(path: Path, ledger: Ledger, language: str) -> Iterator[Analogy]:
    """Yields the questions of the subdirectory `language`, which has the layout of BATS. Case is preserved."""
    languages = sorted({file.parents[1].name for file in path.glob("*/*/*.txt")})
    if not languages:
        raise InputError(f"{path} has no relations: expected files such as LANGUAGE/CATEGORY/RELATION.txt.")
    yield from read_bats(path / validate_choice("language", language, languages), ledger)


def _parse_pair(line: Line) -> tuple[str, tuple[str, ...]]:
    """Returns the word and its distinct answers from a line such as `mop wipe/wash`."""
    word, alternatives = line.fields(2, separator=None)
    # The published files have extra slashes, and list some answers twice.
    answers = tuple(dict.fromkeys(filter(None, alternatives.split("/"))))
    if not answers:
        with line.located():
            raise InputError(f"{word!r} has no answer.")
    return word, answers
