"""Reading and writing of `.npz` files with a vector for each usage, such as one computed with ELMo."""

import json
import math
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from lexsem.corpora.queries import NO_VECTOR
from lexsem.corpora.usage_records import UsageRecord
from lexsem.encoders.base import BaseEncoder, Layers
from lexsem.errors import InputError
from lexsem.records import Usage
from lexsem.runtime.progress import show_progress
from lexsem.runtime.storage import write_atomically

_ARRAY_NAMES = ("text", "start", "end", "vectors")
_MAX_LEMMA_LENGTH = 64


class PrecomputedEncoder(BaseEncoder):
    """An encoder that looks a usage up in a file, by its text and span.

    Args:
        name: An `.npz` file with the arrays `text`, `start` and `end` [usages], and `vectors` [usages, layers,
            dimension] or [usages, dimension]. `text` has strings, or the UTF-8 bytes of their JSON list. A row with an
            empty text is a placeholder, and is skipped.
    """

    reads_context = True

    def __init__(self, name: str | Path) -> None:
        super().__init__()
        try:
            with np.load(Path(name).expanduser()) as file:
                texts, starts, ends, vectors = (file[array_name] for array_name in _ARRAY_NAMES)
            texts = json.loads(texts.tobytes()) if texts.dtype == np.uint8 else texts.tolist()
            self.vectors = vectors.reshape(len(texts), -1, vectors.shape[-1])
            spans = zip(texts, starts.tolist(), ends.tolist(), vectors, strict=True)
            self._row_by_usage = {Usage(*span[:3]).to_nfc(): row for row, span in enumerate(spans) if span[0]}
        except (OSError, ValueError, KeyError, TypeError, EOFError, RecursionError, zipfile.BadZipFile) as error:
            raise InputError(
                f"{name} must be an .npz file whose arrays {', '.join(_ARRAY_NAMES)} have a row per usage: {error}"
            ) from error
        self.name, self.depth, self.dimension = Path(name).name, self.vectors.shape[1] - 1, vectors.shape[-1]

    def _embed(self, usages: Sequence[Usage], layers: list[int]) -> np.ndarray:
        keys = (Usage(usage.text, usage.start, usage.end).to_nfc() for usage in usages)
        rows = np.array([self._row_by_usage.get(key, -1) for key in keys])
        vectors = self.vectors[rows[:, None], layers].astype(np.float32)
        vectors[rows < 0] = np.nan
        return vectors


def write_vectors(encoder: BaseEncoder, records: Sequence[UsageRecord], layers: Layers, path: Path) -> None:
    """Writes a file that `PrecomputedEncoder` reads, with a row for each of `records`, in order.

    A row without a vector is NaN. The arrays `lemma`, `id`, `file`, `line` and `status` describe the rows. Only one
    chunk of vectors is in memory at a time.
    """
    shape = (len(records), len(encoder.resolve_layers(layers)), encoder.dimension)
    usages = [record.usage for record in records if record.usage]
    encoder.fit(usages)
    vectors = (vector for chunk in encoder.stream(usages, layers) for vector in chunk.astype("<f4", copy=False))
    placeholder, statuses = np.full(shape[1:], np.nan, "<f4"), []
    with write_atomically(path) as temporary_path, zipfile.ZipFile(temporary_path, "w") as archive:
        with archive.open("vectors.npy", "w", force_zip64=True) as file:
            np.lib.format.write_array_header_1_0(file, {"descr": "<f4", "fortran_order": False, "shape": shape})
            for record in show_progress(records, "Embedding", unit="usage"):
                vector = next(vectors) if record.usage else placeholder
                statuses.append(record.status or (NO_VECTOR if math.isnan(vector[0, 0]) else ""))
                file.write(vector.tobytes())
        archive.compression = zipfile.ZIP_DEFLATED
        for name, values in (*_build_row_arrays(records), ("status", statuses)):
            with archive.open(f"{name}.npy", "w", force_zip64=True) as file:
                np.lib.format.write_array(file, np.asarray(values))


def _build_row_arrays(records: Sequence[UsageRecord]) -> Iterator[tuple[str, ArrayLike]]:
    usages = [record.usage for record in records]
    # NumPy would pad every string to the longest.
    texts = json.dumps([usage.text if usage else "" for usage in usages], ensure_ascii=False)
    yield "text", np.frombuffer(texts.encode(), np.uint8)
    yield "start", [usage.start if usage else 0 for usage in usages]
    yield "end", [usage.end if usage else 0 for usage in usages]
    yield "lemma", [usage.headword[:_MAX_LEMMA_LENGTH] if usage else "" for usage in usages]
    yield "id", [record.id for record in records]
    yield "file", [record.file for record in records]
    yield "line", [record.line for record in records]
