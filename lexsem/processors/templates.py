"""Format strings that keep track of the definiendum's spans. This module needs no tokenizer and no torch."""

from collections.abc import Mapping, Set
from string import Formatter

from lexsem.encoders.scope import Scope
from lexsem.errors import InputError
from lexsem.records import Usage

_MAX_PUNCTUATION_CHARACTERS = 3


def validate_template(key: str, template: str, required_fields: Set[str], optional_fields: Set[str]) -> None:
    """Raises an `InputError` that names the setting `key`, if `template` lacks a required field or has another one."""
    try:
        field_names = {name for _, name, _, _ in Formatter().parse(template) if name is not None}
    except ValueError as error:
        raise InputError(f"{key} is {template!r}, which is not a format string: {error}.") from error
    if missing_fields := required_fields - field_names:
        raise InputError(f"{key} is {template!r}: it needs the field {{{min(missing_fields)}}}.")
    if field_names - required_fields - optional_fields:
        allowed_fields = ", ".join(f"{{{name}}}" for name in sorted({*required_fields, *optional_fields}))
        raise InputError(f"{key} is {template!r}: it allows only the fields {allowed_fields}.")


def format_template(template: str, values: Mapping[str, Usage | str]) -> list[Usage]:
    """Fills the fields of `template`. A field that is not in `values` is omitted.

    Returns:
        For each field whose value is a `Usage`, the span of its target in the formatted text.
    """
    text, spans = "", []
    for literal, field_name, _, _ in Formatter().parse(template):
        text += literal if text else literal.lstrip()
        value = values.get(field_name or "", "")
        if isinstance(value, Usage):
            spans.append((len(text) + value.start, len(text) + value.end))
        text += value.text if isinstance(value, Usage) else value
    return [Usage(text, *span) for span in spans]


def truncate_example(usage: Usage, window: int) -> Usage:
    """Returns `usage` with at most `window` words on each side of its target."""
    extent = Scope("window", window).get_extent(usage)
    # A short remainder outside the window is the sentence's punctuation, and is kept.
    start = extent.start if extent.start > _MAX_PUNCTUATION_CHARACTERS else 0
    end = extent.end if len(usage.text) - extent.end > _MAX_PUNCTUATION_CHARACTERS else len(usage.text)
    return Usage(usage.text[start:end], usage.start - start, usage.end - start)
