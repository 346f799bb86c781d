"""Readers for the glosses that any system has generated, and their matching to the items of a data set."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.lines import decode_lines
from lexsem.corpora.tables import Row, read_table
from lexsem.corpora.tables.columns import Columns
from lexsem.corpora.tables.reader import TABLE_SUFFIXES, get_unusable_reason, scan_table
from lexsem.corpora.wordforms import split_words
from lexsem.errors import InputError
from lexsem.records import DefinedUsage, Entry, Usage

type MatchMethod = Literal["id", "order"]

_MAX_LISTED_IDS = 3


class PredictedGloss(NamedTuple):
    """A system's gloss. `id` and `word` identify its item, and are empty if the file has no such column."""

    gloss: str
    id: str = ""
    word: str = ""


class PredictedEntry(NamedTuple):
    """A test entry with its gold gloss, and a system's gloss for it."""

    entry: Entry
    prediction: str


def read_predicted_entries(
    path: Path, ledger: Ledger, columns: Mapping[str, str | None] | None = None, encoding: str = "utf-8"
) -> Iterator[PredictedEntry]:
    """Yields each row of a table such as a run's `predictions.jsonl`.

    Args:
        path: A table with the columns `word`, `gloss` and `prediction`. `example`, `pos` and `id` are optional.
        ledger: Counts the rows.
        columns: The table's header for each column whose name differs.
        encoding: The encoding of a text file.

    Raises:
        InputError: A row has no word or no gold gloss.
    """
    required, optional = ("word", "gloss", "prediction"), ("example", "pos", "id")
    for row in read_table(path, ledger, columns, required=required, optional=optional, encoding=encoding):
        word, gloss, pos, row_id = map(row.get_text, ("word", "gloss", "pos", "id"))
        if not word or not gloss:
            raise row.make_error(f"{'gloss' if word else 'word'} is empty. Fill it, or remove the row.")
        entry = Entry(word, gloss, _parse_example(row), pos or None, "test", row_id or None)
        yield PredictedEntry(entry, row.get_text("prediction"))


def _parse_example(row: Row) -> tuple[str | Usage, ...]:
    """A marked target is not repaired, so that the item is the one that the system defined."""
    with row.locate_errors():
        text = row.get_text("example")
        return tuple(Usage.from_all_marks(text)[:1] or filter(None, [text]))


def read_predicted_glosses(
    path: Path, ledger: Ledger, columns: Mapping[str, str | None] | None = None, encoding: str = "utf-8"
) -> Iterator[PredictedGloss]:
    """Yields the glosses in a table, or in a text file that has one on each line.

    Args:
        path: A table with the column `prediction`, and optionally `id` and `word`. A file that ends in `.txt`, or has
            no table's suffix, is read by line unless `columns` is set. A blank line is an empty gloss.
        ledger: Counts the rows.
        columns: The table's header for each column whose name differs.
        encoding: The encoding of a text file.
    """
    if columns or path.suffix.lower() in set(TABLE_SUFFIXES) - {".txt"}:
        expected_columns = Columns(("prediction",), ("id", "word"), columns or {})
        rows = list(scan_table(path, ledger, expected_columns, encoding))
        # Where only the position identifies a row, an empty row is an empty gloss.
        has_keys = any(row.get_text("id") or row.get_text("word") for row in rows)
        for row in rows:
            if (has_keys or not row.is_blank) and (reason := get_unusable_reason(row, expected_columns)):
                ledger.drop(reason)
            else:
                yield PredictedGloss(*map(row.get_text, ("prediction", "id", "word")))
        return
    for line in decode_lines(path, encoding):
        ledger.read += 1
        yield PredictedGloss(line.strip())


def match_predictions(
    predictions: Sequence[PredictedGloss], items: Sequence[DefinedUsage], method: MatchMethod
) -> list[str]:
    """Returns the predicted gloss of each of `items`.

    Args:
        predictions: One for each item.
        items: The items of a split, in the order of the data.
        method: Whether a prediction belongs to the item with its id, or to the item at its index.

    Raises:
        InputError: A prediction is missing, surplus or repeated, or its `word` is not its item's headword.
    """
    ordered = _match_by_id(predictions, items) if method == "id" else _match_by_order(predictions, items)
    for number, (prediction, item) in enumerate(zip(ordered, items, strict=True), start=1):
        if prediction.word and split_words(prediction.word) != split_words(item.headword):
            name = f"with the id {item.id!r}" if method == "id" else str(number)
            raise InputError(
                f"Prediction {name} has the word {prediction.word!r}, but item {name} has {item.headword!r}."
            )
    return [prediction.gloss for prediction in ordered]


def _match_by_order(predictions: Sequence[PredictedGloss], items: Sequence[DefinedUsage]) -> Sequence[PredictedGloss]:
    # Blank lines at the end of a file are not surplus predictions.
    if len(predictions) < len(items) or any(map(any, predictions[len(items) :])):
        surplus_count = len(predictions) - len(items)
        raise InputError(
            f"There are {len(predictions):,} predictions for {len(items):,} items: {abs(surplus_count):,} "
            f"{'surplus' if surplus_count > 0 else 'missing'}. Give one for each item, in the order of the data."
        )
    return predictions[: len(items)]


def _match_by_id(predictions: Sequence[PredictedGloss], items: Sequence[DefinedUsage]) -> list[PredictedGloss]:
    item_ids = dict.fromkeys(item.id or "" for item in items)
    if "" in item_ids or len(item_ids) < len(items):
        raise InputError("The items of this data have no unique ids. Add match=order.")
    id_counts = Counter(prediction.id for prediction in predictions)
    invalid_ids = {
        "Items without a prediction": [item_id for item_id in item_ids if item_id not in id_counts],
        "Ids that no item has": [row_id for row_id in id_counts if row_id not in item_ids],
        "Ids with several predictions": [row_id for row_id, count in id_counts.items() if count > 1],
    }
    if problems := [f"{label}: {_format_ids(ids)}." for label, ids in invalid_ids.items() if ids]:
        raise InputError(f"{' '.join(problems)} Give one prediction for each id, or ignore the ids with match=order.")
    prediction_by_id = {prediction.id: prediction for prediction in predictions}
    return [prediction_by_id[item_id] for item_id in item_ids]


def _format_ids(ids: Sequence[str]) -> str:
    return f"{len(ids):,} ({', '.join(map(repr, ids[:_MAX_LISTED_IDS]))}{', …' * (len(ids) > _MAX_LISTED_IDS)})"
