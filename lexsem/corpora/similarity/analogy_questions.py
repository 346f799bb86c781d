"""Analogies in the format of word2vec: `: name` starts a relation, and any other line is `a b c d`."""

from collections.abc import Iterator
from pathlib import Path

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.lines import read_lines
from lexsem.records import Analogy

# The French set lists these possessives among kinship terms, but their gender is only grammatical.
_POSSESSIVES = ("son", "sa")


def read_analogy_questions(
    path: Path, ledger: Ledger, lowercase: bool = True, encoding: str = "utf-8"
) -> Iterator[Analogy]:
    """Yields the questions of a file. The relation of those before the first heading is the file's stem.

    As in Mickus (2022, section 4.3.2), duplicate questions and those with the pair son/sa are dropped.

    Args:
        path: A questions file, or the directory of the French data set.
        ledger: Counts the questions.
        lowercase: Whether to convert the words to lower case, as the thesis does.
        encoding: The encoding of the file.
    """
    file = path / "questions-words-fr.txt" if path.is_dir() else path
    relation = file.stem
    seen_questions: set[tuple[str, ...]] = set()
    for line in read_lines(file, encoding, ledger):
        if (text := line.text.strip()).startswith(":"):
            relation = text.removeprefix(":").strip()
            continue
        ledger.read += 1
        words = tuple(word.lower() if lowercase else word for word in line.fields(4, separator=None))
        a, b, c, answer = words
        if words in seen_questions:
            ledger.drop("repeated question")
        elif _POSSESSIVES in ((a, b), (c, answer)):
            ledger.drop("son/sa is grammatical gender")
        else:
            seen_questions.add(words)
            yield Analogy(a, b, c, (answer,), relation)
