"""WiC: whether a word has the same sense in two sentences."""

from collections.abc import Iterator
from pathlib import Path

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.lines import Line, find_split_files, parse_index, read_lines
from lexsem.corpora.targets import NO_TARGET, check_usage
from lexsem.errors import InputError, validate_choice
from lexsem.records import Split, Usage, UsagePair

_SPLIT_FILES: dict[Split, str] = {
    "train": "train/train.data.txt",
    "validation": "dev/dev.data.txt",
    "test": "test/test.data.txt",
}
_LABELS = {"T": 1.0, "F": 0.0}


def read_wic(path: Path, ledger: Ledger, language: str = "en") -> Iterator[UsagePair]:
    """Yields the pairs of each split in `path`, labelled 1 for the same sense. Ids have the form `train.0`."""
    for split, file in find_split_files(path, _SPLIT_FILES).items():
        gold_file = file.with_name(file.name.replace(".data.", ".gold."))
        lines, gold_lines = list(read_lines(file)), list(read_lines(gold_file))
        if len(lines) != len(gold_lines):
            raise InputError(f"{file} has {len(lines)} pairs, but {gold_file} has {len(gold_lines)} labels.")
        for index, (line, gold_line) in enumerate(zip(lines, gold_lines, strict=True)):
            ledger.read += 1
            with gold_line.located():
                label = parse_label(gold_line.text)
            first, second = (check_usage(usage, ledger, language) for usage in _parse_usages(line))
            if first and second:
                yield UsagePair(first, second, label, f"{file.parent.name}.{index}", split)
            else:
                ledger.drop(NO_TARGET)


def parse_label(tag: str) -> float:
    """Returns 1 for `T` and 0 for `F`, and raises `InputError` for any other tag."""
    return _LABELS[validate_choice("label", tag.strip(), _LABELS)]


def _parse_usages(line: Line) -> tuple[Usage, Usage]:
    lemma, _pos, indices, first, second = line.fields(5)
    first_index, _, second_index = indices.partition("-")
    with line.located():
        return (
            Usage.from_tokens(first.split(" "), parse_index(first_index), lemma),
            Usage.from_tokens(second.split(" "), parse_index(second_index), lemma),
        )
