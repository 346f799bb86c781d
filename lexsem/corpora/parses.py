"""Reader for users' parse trees in Penn Treebank bracket notation."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.tables import read_table
from lexsem.errors import abbreviate_text
from lexsem.records import Parse


def read_parses(path: str | Path, ledger: Ledger) -> Iterator[tuple[str, Parse]]:
    """Yields the text and the tree in each row of a table with the columns `text` and `parse`."""
    from nltk import Tree

    for row in read_table(path, ledger, required=("text", "parse")):
        try:
            yield " ".join(row.get_text("text").split()), _flatten_tree(Tree.fromstring(row.get_text("parse")))
        except (ValueError, RecursionError) as error:
            raise row.make_error(
                f"parse is {abbreviate_text(row.get_text('parse'))}, not one tree such as (NP (DT a) (NN cat))."
            ) from error


def _flatten_tree(tree: Any) -> Parse:
    node_indices = {position: index for index, position in enumerate(tree.treepositions())}
    nodes = {position: tree[position] for position in node_indices}
    labels = tuple(node if isinstance(node, str) else node.label() for node in nodes.values())
    children = tuple(
        () if isinstance(node, str) else tuple(node_indices[*position, index] for index in range(len(node)))
        for position, node in nodes.items()
    )
    return Parse(labels, children, 1 + max(map(len, node_indices)))
