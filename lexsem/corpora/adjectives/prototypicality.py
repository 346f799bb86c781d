"""Whether an adjective names a prototypical property of a noun (Garí Soler 2021, 9.4.1)."""

from collections.abc import Iterator
from pathlib import Path

from lexsem.corpora.adjectives.addone import build_noun_usages
from lexsem.corpora.ledger import Ledger
from lexsem.corpora.lines import parse_index, read_lines
from lexsem.corpora.pickles import read_plain_pickle
from lexsem.errors import validate_choice
from lexsem.records import Split, UsagePair

_LABELS = {"YES": 1.0, "NO": 0.0}


def read_prototypicality(path: Path, ledger: Ledger) -> Iterator[UsagePair]:
    """Yields the noun without and with the adjective, labelled 1 if the property is prototypical.

    Each pair is in the validation split or in one of folds 1 to 5. No adjective occurs in two of these partitions.
    """
    sentences = read_plain_pickle(path / "HVD_sentences.pkl")
    split_rows = (line.fields(3) for line in read_lines(path / "HVD_split.csv"))
    partitions = {(noun, adjective): partition for noun, adjective, partition in split_rows}
    for line in read_lines(path / "HVD_labels.csv"):
        ledger.read += 1
        noun, adjective, tag = line.fields(3)
        with line.located():
            row, partition = sentences[noun, adjective][0], partitions[noun, adjective]
            first, second, modifier = build_noun_usages(
                row["sentence1"], row["position1"], row["sentence2"], row["position2"]
            )
            split: Split | None = "validation" if partition == "dev" else None
            fold = None if split else parse_index(partition.removeprefix("fold"))
            label = _LABELS[validate_choice("label", tag, _LABELS)]
        yield UsagePair(first, second, label, f"{adjective} {noun}", split, modifier, fold)
