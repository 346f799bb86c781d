"""A trained model on a user's table, a chunk at a time, with one output row for each input row."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.queries import GroupKey, Query, read_queries
from lexsem.corpora.tables import Row, Source
from lexsem.corpora.tables.passthrough import PassthroughColumns
from lexsem.corpora.vector_queries import read_array_queries
from lexsem.errors import InputError
from lexsem.models.definitions.drafts import MAX_GROUP_USAGES
from lexsem.runner.predictors import Prediction, PredictOptions, load_predictor
from lexsem.runtime.batching import iterate_chunks

_CHUNK_SIZE = 2048


class TablePrediction:
    """Validates all of `source` on construction, so that a malformed last row fails before any prediction.

    Args:
        options: the checkpoint and the settings of its model.
        source: a table, or the cells of one row.
        columns: the user's header for each logical column whose name differs.
        encoding: the encoding of a text format.

    Attributes:
        passthrough: the input columns of the output.
    """

    def __init__(self, options: PredictOptions, source: Source, columns: Mapping[str, str], encoding: str) -> None:
        self._source, self._columns, self._encoding = source, columns, encoding
        self._predictor = load_predictor(options)
        self._group_items: dict[GroupKey, list[Any]] = defaultdict(list)
        self._group_predictions: dict[GroupKey, Prediction] = {}
        self.passthrough = PassthroughColumns(
            self._collect_groups(),
            self._predictor.logical_columns,
            (*self._predictor.added_columns, "status"),
        )

    def predict_rows(self, ledger: Ledger) -> Iterator[dict[str, Any]]:
        """Yield each input row with its prediction, or with the reason for having none as `status`."""
        added_columns = self._predictor.added_columns
        for name, key in self.passthrough.renamed.items():
            ledger.note(f"input column renamed from {name!r} to {key!r}, since the output has its own {name!r}")
        for chunk in iterate_chunks(self._read_queries(ledger), _CHUNK_SIZE):
            predictions = self._predict_queries([query for query in chunk if query.status is None], ledger)
            for query in chunk:
                prediction = query.status or next(predictions)
                if isinstance(prediction, str):
                    ledger.note(f"without a prediction: {prediction}")
                    added_values = dict.fromkeys(added_columns) | {"status": prediction}
                else:
                    added_values = dict(zip(added_columns, prediction, strict=True)) | {"status": None}
                    ledger.note("rows whose definition is empty", added_values.get("definition") == "")
                yield self.passthrough.copy_values(query.row) | added_values

    def _collect_groups(self) -> Iterator[Row]:
        """Yields every input row, and stores the items of each group, whose rows may be in different chunks."""
        for query in self._read_queries(Ledger()):
            if query.group_key:
                self._group_items[query.group_key].append(query.item)
            yield query.row

    def _predict_queries(self, queries: Sequence[Query[Any]], ledger: Ledger) -> Iterator[Prediction]:
        """Yields the prediction of each query. A group of several rows is predicted once, in its first chunk."""
        keys = [
            query.group_key if query.group_key and len(self._group_items[query.group_key]) > 1 else None
            for query in queries
        ]
        ledger.note("rows pooled by word and group (pool=false defines each row separately)", sum(map(bool, keys)))
        new_keys = [key for key in dict.fromkeys(keys) if key and key not in self._group_predictions]
        if new_keys and (predict_groups := self._predictor.predict_groups):
            groups = [self._group_items[key] for key in new_keys]
            ledger.note(
                f"groups defined from only their first {MAX_GROUP_USAGES} distinct usages",
                sum(len(set(group)) > MAX_GROUP_USAGES for group in groups),
            )
            self._group_predictions.update(zip(new_keys, predict_groups(groups), strict=True))
        items = [query.item for query, key in zip(queries, keys, strict=True) if not key]
        predictions = iter(self._predictor.predict(items) if items else ())
        for key in keys:
            yield self._group_predictions[key] if key else next(predictions)

    def _read_queries(self, ledger: Ledger) -> Iterator[Query[Any]]:
        if dimensions := self._predictor.vector_dimensions:
            if isinstance(self._source, Mapping):
                raise InputError("This model defines vectors. Give input= a JSON file of CoDWoE's, or a .npy file.")
            if (path := Path(self._source).expanduser()).suffix.lower() == ".npy":
                if self._columns or self._encoding != "utf-8":
                    raise InputError(f"{path} is an array, so neither columns.NAME nor encoding applies to it.")
                return read_array_queries(path, ledger, dimensions)
        return read_queries(self._source, ledger, self._predictor.schema, self._columns, self._encoding)
