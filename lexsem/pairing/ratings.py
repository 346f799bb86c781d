"""Graded similarity as two classes."""

from collections.abc import Sequence
from dataclasses import replace

from lexsem.corpora.ledger import Ledger
from lexsem.records import UsagePair, require_record_type


def binarize_ratings(pairs: Sequence[UsagePair], ledger: Ledger, below: float = 2, above: float = 4) -> list[UsagePair]:
    """Returns the pairs rated under `below` with the label 0, and those rated over `above` with the label 1."""
    require_record_type(pairs, UsagePair)
    labelled_pairs = [
        replace(pair, label=float(pair.label > above)) for pair in pairs if not below <= pair.label <= above
    ]
    ledger.drop(f"rating from {below:g} to {above:g}", len(pairs) - len(labelled_pairs))
    return labelled_pairs
