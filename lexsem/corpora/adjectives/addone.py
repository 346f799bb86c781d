"""AddOne: whether a sentence entails itself with an adjective added to a noun."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.lines import find_split_files, locate_errors
from lexsem.corpora.pickles import read_plain_pickle
from lexsem.errors import validate_choice
from lexsem.records import Split, Usage, UsagePair

_SPLIT_FILES: Mapping[Split, str] = {
    "train": "add_one.labels_and_positions.train.pkl",
    "validation": "add_one.labels_and_positions.dev.pkl",
    "test": "add_one.labels_and_positions.test.pkl",
}
_LABELS = {"YES": 1.0, "NO": 0.0, "UNK": 0.0}


def read_addone(path: Path, ledger: Ledger) -> Iterator[UsagePair]:
    """Yields the noun without and with its adjective, for each split file in the directory `path`.

    The label is 1 for entailment, and 0 for contradiction or neither. The adjective is the pair's `modifier`.
    """
    for split, file in find_split_files(path, _SPLIT_FILES).items():
        for index, row in enumerate(read_plain_pickle(file)):
            ledger.read += 1
            with locate_errors(f"{file}, item {index + 1}"):
                bare_tokens, modified_tokens = row["sentence1"].split(" "), row["sentence2"].split(" ")
                bare_noun, modified_noun, adjective = build_noun_usages(
                    bare_tokens, row["position1"], modified_tokens, row["position2"]
                )
                label = _LABELS[validate_choice("label", row["label"], _LABELS)]
            yield UsagePair(bare_noun, modified_noun, label, f"{split}.{index}", split, modifier=adjective)


def build_noun_usages(
    bare_tokens: Sequence[str], bare_index: int, modified_tokens: Sequence[str], modified_index: int
) -> tuple[Usage, Usage, Usage]:
    """Returns the usages of the bare noun, the modified noun and the adjective.

    Args:
        bare_tokens: The sentence without the adjective.
        bare_index: The index of the noun in `bare_tokens`.
        modified_tokens: The sentence with the adjective.
        modified_index: The index of the noun in `modified_tokens`. The adjective is the preceding token, or if the
            index is 0, the third token, as in "ants are small".
    """
    adjective = Usage.from_tokens(modified_tokens, modified_index - 1 if modified_index else 2)
    return Usage.from_tokens(bare_tokens, bare_index), Usage.from_tokens(modified_tokens, modified_index), adjective
