"""Parsing of the split names in tables and Hugging Face data sets."""

import re
from functools import lru_cache

from lexsem.records import Split

# Held-out splits come first, so that a name such as train_test never means training data.
_NAME_PATTERNS: dict[Split, str] = {
    "test": "test(ing|set|[a-z])?|devtest|eval(uation)?|h[eo]ld[ _-]?out",
    "validation": "val|valid(ation)?(set)?|dev(elopment|set)?",
    "train": "train(ing|set)?",
}


@lru_cache(maxsize=256)
def parse_split_name(name: str) -> Split | None:
    """Returns the split that a name such as `dev`, `Training` or `validation_matched` denotes, or None if unknown."""
    for split, pattern in _NAME_PATTERNS.items():
        if re.search(rf"(?<![a-z])({pattern})(?![a-z])", name.lower()):
            return split
    return None
