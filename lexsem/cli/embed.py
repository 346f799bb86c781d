"""`lexsem embed`."""

import re
from pathlib import Path
from typing import Any

from lexsem.cli.arguments import (
    parse_list,
    pop_columns,
    require_free_space,
    translate_setting_names,
    validate_output_path,
)
from lexsem.cli.summary import print_summary
from lexsem.errors import InputError, validate_choice

_FLOAT32_SIZE = 4


@translate_setting_names()
def run_command(
    *,
    output: str,
    input: str | None = None,
    corpus: str | None = None,
    words: str | None = None,
    language: str | None = None,
    encoding: str = "utf-8",
    encoder: str | None = None,
    marks: str | None = None,
    layers: str = "-1",
    scope: str = "target",
    pooling: str = "mean",
    precision: str = "auto",
    device: str | None = None,
    overwrite: bool = False,
    **other_arguments: str,
) -> None:
    """usage: lexsem embed input=TABLE output=FILE.npz
           lexsem embed corpus=FILE words=bank,fire output=FILE.npz

    Writes a vector for each row of a table (column text, with a [[marked]] target or a column word), or for every
    occurrence of some words in a file or directory with a sentence on each line. The output has the arrays vectors
    [rows, layers, dim], start, end, lemma, id, file, line, status, and text (the bytes of a JSON list). A row without a
    vector is NaN, and its status gives the reason. encoder=precomputed reads the output.

      encoder=NAME       a Hub model, a directory, a checkpoint or a vector file; by default a BERT for the language
      'marks=<t>,</t>'   written around each target, in place of the model's default marks; marks=[] for none
      layers=10,12       or all; the last by default
      language=en        selects the default encoder, and matches inflected forms
      encoding=cp1252    of a text file; utf-8 by default
      scope, pooling, precision, device    as for any encoder
      columns.text=NAME  the header of that column, if it differs
      overwrite=true     replaces the output
    """
    columns = pop_columns(other_arguments)
    if other_arguments:
        raise InputError(f"lexsem embed takes no {next(iter(other_arguments))}=. See lexsem embed --help.")
    if bool(input) == bool(corpus) or (not parse_list(words) if corpus else words):
        raise InputError("Give input=TABLE, or corpus=FILE with words=A,B. See lexsem embed --help.")
    if columns and corpus:
        raise InputError(f"columns.{next(iter(columns))} names a header, so it needs input=TABLE, not corpus.")
    target_marks = None if marks is None else _split_marks(marks)
    if (path := validate_output_path(output, overwrite)).suffix != ".npz":
        raise InputError(f"{path} must end in .npz.")
    try:
        requested_layers = "all" if layers == "all" else [int(layer) for layer in parse_list(layers) or [""]]
    except ValueError:
        raise InputError(f"layers is {layers!r}: give numbers, as in 10,12, or all.") from None
    from lexsem.corpora.ledger import Ledger
    from lexsem.corpora.usage_records import read_corpus_usages, read_table_usages
    from lexsem.encoders.defaults import get_default_encoder
    from lexsem.encoders.opening import open_encoder
    from lexsem.encoders.precomputed import write_vectors
    from lexsem.encoders.scope import ScopeKind
    from lexsem.languages import normalize_language

    ledger, language = Ledger(), normalize_language(language)
    if corpus:
        records = list(read_corpus_usages(Path(corpus).expanduser(), ledger, parse_list(words), language, encoding))
    else:
        records = list(read_table_usages(input or "", ledger, columns, language, encoding, whole=scope == "sentence"))
    if not any(record.usage for record in records):
        raise InputError(
            " ".join([f"{corpus or input} has no usage to embed.", ledger.format_summary(), *ledger.format_notes()])
        )
    # The output file stores the vectors, so a second copy in the cache would only cost time.
    settings: dict[str, Any] = {"pooling": pooling, "precision": precision, "device": device, "marks": target_marks}
    model = open_encoder(
        encoder or get_default_encoder(language), validate_choice("scope", scope, ScopeKind), **settings, cache=False
    )
    layer_indices = model.resolve_layers(requested_layers)  # type: ignore[arg-type]
    require_free_space(path, byte_count=len(records) * len(layer_indices) * model.dimension * _FLOAT32_SIZE)
    write_vectors(model, records, layer_indices, path)
    ledger.note("usages without a vector, whose rows are NaN", model.missing.total())
    print_summary(ledger)
    print(f"Wrote {len(records):,} rows to {path}")


def _split_marks(text: str) -> list[str]:
    """Splits `OPEN,CLOSE`, `OPEN CLOSE` or `[OPEN,CLOSE]`. `[]` gives no marks."""
    # The brackets of marks such as [TGT],[/TGT] belong to the marks.
    if text == "[]" or ("," in text and re.fullmatch(r"\[([^\[\]]|\[[^\[\]]*\])*\]", text)):
        text = text[1:-1]
    return text.replace(",", " ").split()
