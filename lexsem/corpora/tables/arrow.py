"""Readers for Arrow-based tables: Parquet files and Hugging Face data sets."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from lexsem.corpora.tables.columns import Columns
from lexsem.corpora.tables.rows import Origin, Row
from lexsem.corpora.tables.split_names import parse_split_name
from lexsem.errors import InputError
from lexsem.runtime.storage import is_offline

type _ClassNames = dict[int, dict[int, str]]  # by column index, the name of each ClassLabel value

_BATCH_SIZE = 4096


def read_parquet(path: Path, columns: Columns) -> Iterator[Row]:
    """Yields the rows of a Parquet file, which is read in batches."""
    from pyarrow import ArrowException, parquet

    try:
        with parquet.ParquetFile(path) as file:
            batches = file.iter_batches(_BATCH_SIZE)
            yield from _read_batches(Origin(str(path), "row"), file.schema_arrow.names, batches, columns, {})
    except ArrowException as error:
        raise InputError(f"{path} is not a readable Parquet file: {error}") from error


def read_saved_dataset(directory: Path, columns: Columns) -> Iterator[Row]:
    """Yields the rows of all splits of a data set that `save_to_disk` wrote to `directory`."""
    if not any((directory / name).is_file() for name in ("dataset_dict.json", "state.json")):
        raise InputError(f"{directory} is a directory, but not a save_to_disk data set. Set data.path to a file.")
    from datasets import load_from_disk

    try:
        data = load_from_disk(str(directory.resolve()))
    except ValueError as error:
        raise InputError(f"{directory} is not a readable data set: {error}") from error
    return _read_splits(str(directory), data, columns)


def read_hub_dataset(address: str, columns: Columns) -> Iterator[Row]:
    """Yields the rows of all splits of a Hub data set. `address` is `owner/name` or `owner/name/config`."""
    source, parts = f"hf://{address}", address.removeprefix("datasets/").split("/")
    if len(parts) not in (2, 3):
        raise InputError(f"{source} is not a data set address. Use hf://owner/name or hf://owner/name/config.")
    from datasets import load_dataset

    offline = is_offline()
    try:
        with _disable_hub_access() if offline else nullcontext():
            data = load_dataset("/".join(parts[:2]), *parts[2:])
    except (OSError, RuntimeError, ValueError) as error:
        if offline and isinstance(error, ConnectionError):
            raise InputError(f"{source} is not in the cache, and LEXSEM_OFFLINE forbids downloads.") from error
        cause = str(error).partition("\nExample of usage")[0].replace("\n", " ")
        raise InputError(f"{source} cannot be loaded (the form is hf://owner/name/config): {cause}") from error
    return _read_splits(source, data, columns)


@contextmanager
def _disable_hub_access() -> Iterator[None]:
    """Sets the offline flags of both libraries directly, since they read HF_HUB_OFFLINE only on import."""
    from datasets import config
    from huggingface_hub import constants

    previous_values = config.HF_HUB_OFFLINE, constants.HF_HUB_OFFLINE
    config.HF_HUB_OFFLINE = constants.HF_HUB_OFFLINE = True
    try:
        yield
    finally:
        config.HF_HUB_OFFLINE, constants.HF_HUB_OFFLINE = previous_values


def _read_splits(source: str, data: Any, columns: Columns) -> Iterator[Row]:
    from datasets import ClassLabel

    datasets = data if isinstance(data, dict) else {"": data}
    has_recognized_split = any(map(parse_split_name, datasets))
    for name, dataset in datasets.items():
        origin, header = Origin(f"{source}, split {name!r}" if name else source, "row"), dataset.column_names
        class_names = {
            index: dict(enumerate(feature.names))
            for index, feature in enumerate(dataset.features[column] for column in header)
            if isinstance(feature, ClassLabel)
        }
        batches = dataset.with_format("arrow").iter(_BATCH_SIZE)
        if "split" not in columns and len(datasets) > 1:
            # The split's name becomes a column, so that output rows can be joined to the data set.
            header = [*header, "split"]
            batches = map(partial(_append_split_column, name), batches)
        rows = _read_batches(origin, header, batches, columns, class_names)
        if "split" not in columns:
            yield from rows
            if "split" not in dataset.column_names:
                columns.unused_columns.pop("split", None)
        elif "split" in columns.find_indices(header, origin.name) and (
            len(datasets) == 1 or "split" in columns.user_headers
        ):
            # The Hub calls any undivided table "train", so the `split` column overrides a single split's name.
            yield from rows
        elif (split := parse_split_name(name)) or not has_recognized_split:
            # Several splits with unknown names may include held-out data, so none of them is used for training.
            split = split or ("test" if len(datasets) > 1 else None)
            yield from (replace(row, cells={**row.cells, "split": split}) for row in rows)
        else:
            reason = f"in the split {name!r}, which is not train, validation or test"
            yield from (replace(row, skip_reason=reason) for row in rows)


def _append_split_column(name: str, batch: Any) -> Any:
    return batch.append_column("split", [[name] * batch.num_rows])


def _read_batches(
    origin: Origin, header: list[str], batches: Iterable[Any], columns: Columns, class_names: _ClassNames
) -> Iterator[Row]:
    indices, position = columns.require_indices(header, origin.name), 0
    for batch in batches:
        get_column = cache(partial(_convert_column, batch, class_names))
        values_by_column = {column: get_column(index) for column, index in indices.items()}
        for row_index in range(batch.num_rows):
            position += 1
            cells = {column: values[row_index] for column, values in values_by_column.items()}
            yield Row(origin, position, cells, header, _LazyValues(get_column, row_index, len(header)))


def _convert_column(batch: Any, class_names: _ClassNames, index: int) -> list[object]:
    values = batch.column(index).to_pylist()
    return list(map(class_names[index].get, values)) if index in class_names else values


@dataclass(frozen=True, slots=True)
class _LazyValues:
    """One row of a batch. A column, which may hold audio or vectors, is converted only if it is accessed."""

    get_column: Callable[[int], list[object]]
    row_index: int
    column_count: int

    def __iter__(self) -> Iterator[object]:
        return (self.get_column(index)[self.row_index] for index in range(self.column_count))
