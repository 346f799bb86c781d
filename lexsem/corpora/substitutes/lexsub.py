"""SemEval-2007's lexical substitution task, as prepared by Melamud, Levy and Dagan (2015)."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.lines import Line, parse_index, read_lines
from lexsem.corpora.targets import NO_TARGET, check_usage
from lexsem.records import AnnotatedUsage, Split, Usage

_SPLIT_FILE_STEMS: dict[Split, str] = {"validation": "lst_trial", "test": "lst_test"}


def read_lexsub(path: Path, ledger: Ledger, language: str = "en") -> Iterator[AnnotatedUsage]:
    """Yields each target with its gold substitutes, weighted by the number of annotators who gave them.

    The trial set is the validation split.
    """
    for split, stem in _SPLIT_FILE_STEMS.items():
        gold_by_id = dict(map(_parse_gold_line, _read_stripped_lines(path / f"{stem}.gold")))
        for line in _read_stripped_lines(path / f"{stem}.preprocessed"):
            ledger.read += 1
            key, instance_id, index, sentence = line.fields(4)
            with line.located():
                lemma, pos, *_ = key.split(".")
                usage = check_usage(Usage.from_tokens(sentence.split(" "), parse_index(index), lemma), ledger, language)
            gold = gold_by_id.pop(instance_id, {})
            if usage is None:
                ledger.drop(NO_TARGET)
                continue
            yield AnnotatedUsage(
                usage, pos, tuple(gold), split=split, weights=tuple(gold.values()), id=f"{key} {instance_id}"
            )
        ledger.note("gold lines without a sentence", len(gold_by_id))


def _read_stripped_lines(file: Path) -> Iterator[Line]:
    # One sentence has a byte that is invalid in UTF-8.
    return (replace(line, text=line.text.strip()) for line in read_lines(file, "latin-1"))


def _parse_gold_line(line: Line) -> tuple[str, dict[str, float]]:
    """Returns the instance id and the weight of each substitute.

    A substitute's trailing space is preserved, since the task's scorer treats it as a distinct answer.
    """
    key, answers = line.fields(2, "::")
    with line.located():
        parts = (answer.strip().rpartition(" ") for answer in answers.split(";") if answer.strip())
        return key.split()[-1], {word: float(parse_index(count)) for word, _, count in parts if word.strip()}
