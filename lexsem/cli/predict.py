"""`lexsem predict`."""

import sys

from lexsem.checkpoints.stored_runs import require_checkpoint_file
from lexsem.cli.arguments import pop_columns, translate_setting_names, validate_output_path
from lexsem.cli.summary import print_summary
from lexsem.errors import InputError


@translate_setting_names()
def run_command(
    *,
    ckpt: str,
    input: str | None = None,
    output: str | None = None,
    overwrite: bool = False,
    encoding: str = "utf-8",
    beams: int | None = None,
    k: int | None = None,
    pool: bool = True,
    device: str | None = None,
    **item: str,
) -> None:
    """usage: lexsem predict ckpt=FILE input=TABLE [output=FILE]
           lexsem predict ckpt=FILE COLUMN=TEXT ...

    Uses a trained model on each row of a table, or on one item. The model determines the columns:

      definitions             word, and optionally example and, with k, group
      reverse dictionary      description
      pairs                   text1 and text2, with targets marked as in [[word]]
      probes, vectors         text, with its target marked, or with a column word
      definitions of vectors  input is a CoDWoE JSON file, or a .npy file with a row for each item

    The output has a row for each input row: its columns, the prediction, and a status that explains a missing one.

      output=FILE        .csv, .tsv, .xlsx or .jsonl; without it, JSON lines are printed
      overwrite=true     replaces that file
      columns.word=NAME  the header of that column, if it differs
      encoding=cp1252    of a text file; utf-8 by default
      beams=N            for definitions; 1 is fastest
      k=N                draft definitions with confidences; or words for each description, 10 by default
      pool=false         ignores the column group, by which the rows of one word with one value are defined together
      device=cpu         by default, a GPU if there is one
    """
    columns = pop_columns(item)
    if bool(input) == bool(item):
        conflict = f", and not {next(iter(item))}= as well" if item else ""
        raise InputError(f"Give input=TABLE, or one item such as word=bank{conflict}. See lexsem predict --help.")
    if columns and not input:
        raise InputError(f"columns.{next(iter(columns))} names a header, so it needs input=TABLE.")
    if overwrite and not output:
        raise InputError("overwrite=true needs output=FILE.")
    for name, value in (("beams", beams), ("k", k)):
        if value is not None and value < 1:
            raise InputError(f"{name} is {value}: it must be at least 1.")
    from lexsem.corpora.ledger import Ledger
    from lexsem.corpora.lines import normalize_encoding
    from lexsem.corpora.tables.writer import format_json_line, require_format, write_table

    encoding = normalize_encoding(encoding)
    path = require_format(validate_output_path(output, overwrite)) if output else None
    require_checkpoint_file(ckpt)
    from lexsem.runner.prediction import TablePrediction
    from lexsem.runner.predictors import PredictOptions
    from lexsem.runtime.progress import show_progress

    ledger = Ledger()
    prediction = TablePrediction(PredictOptions(ckpt, beams, k, device, pool), input or item, columns, encoding)
    rows = show_progress(prediction.predict_rows(ledger), "Predicting", unit="row")
    if path:
        write_table(rows, path, prediction.passthrough.header)
    else:
        sys.stdout.writelines(format_json_line(row) + "\n" for row in rows)
        sys.stdout.flush()
    print_summary(ledger, include_counts=bool(input))
