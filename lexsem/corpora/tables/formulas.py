"""Escaping of CSV cells that a spreadsheet would evaluate as formulas."""

import re

# Leading apostrophes are part of the match, so that escaping is reversible for text that already has them.
_FORMULA = re.compile(r"'*\s*[=+\-@]")
_SIGNED_NUMBER = re.compile(r"[+-][0-9]+([.,][0-9]+)?([eE][+-]?[0-9]+)?")


def escape_formula(text: str) -> str:
    """Prefixes `text` with an apostrophe if a spreadsheet would evaluate it. A signed number is left unchanged."""
    return f"'{text}" if _FORMULA.match(text) and not _SIGNED_NUMBER.fullmatch(text) else text


def unescape_formula(text: str) -> str:
    """Inverts `escape_formula`."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text
