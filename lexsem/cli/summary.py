"""The summary with which `predict` and `embed` end."""

import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lexsem.corpora.ledger import Ledger


def print_summary(ledger: Ledger, include_counts: bool = True) -> None:
    """Prints the notes of `ledger` to standard error, after its row counts if `include_counts` is true."""
    for line in [ledger.format_summary()] * include_counts + ledger.format_notes():
        print(line, file=sys.stderr)
