"""Static word vectors, which are converted into the cache on first use and then memory-mapped."""

import json
import sys
import unicodedata
from collections import Counter
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
from filelock import FileLock

from lexsem.corpora import catalog
from lexsem.corpora.vector_files import REPEATED_WORD, VectorFile, read_vectors
from lexsem.errors import InputError, report_missing_dependency
from lexsem.runtime.storage import compute_fingerprint, get_cache_path, get_cached_sha256, write_atomically

CATALOG_VECTORS = ("word2vec-sample",)  # Names of data sets in the catalog.

_CACHE_FORMAT_VERSION = 3


class WordVectors:
    """A lookup table from words to vectors.

    Attributes:
        words: The vocabulary, in file order.
        matrix: [words, dimension].
        rows: The row of `matrix` for each word. A repeated word has its first row.
        skipped_rows: The number of unusable rows in the file, by reason.
        checksum: The SHA-256 of the file, or an empty string.
    """

    def __init__(self, vectors: VectorFile, checksum: str = "") -> None:
        self.words, self.matrix, self._ngrams, self._ngram_sizes, self._lowercase, self.skipped_rows = vectors
        self.rows = {word: row for row, word in reversed(list(enumerate(self.words)))}
        self.checksum = checksum

    @classmethod
    def open(cls, name: str | Path) -> Self:
        """Returns the vectors of a file, and prints a warning for its skipped rows.

        Args:
            name: One of `CATALOG_VECTORS`, or the path of a word2vec file (text or binary), a GloVe file, a fastText
                `.bin` file, a gensim file or a checkpoint.
        """
        path = Path(name).expanduser()
        if name in CATALOG_VECTORS:
            dataset = catalog.get_dataset(str(name))
            path = dataset.fetch() / next(iter(dataset.files))
        if not path.is_file():
            raise InputError(f"The vector file {path} does not exist.")
        checksum = get_cached_sha256(path)
        # gensim stores a large model's arrays in separate files in the same directory.
        array_paths = sorted(file for file in path.parent.glob("*.npy") if file.name.startswith(f"{path.name}."))
        cache_key = compute_fingerprint(_CACHE_FORMAT_VERSION, checksum, *map(get_cached_sha256, array_paths))
        directory = get_cache_path("word-vectors", cache_key)
        if not directory.exists():
            with FileLock(directory.with_suffix(".lock")):
                if not directory.exists():
                    _convert_vector_file(path, directory)
        index = json.loads((directory / "index.json").read_text(encoding="utf-8"))
        matrix = np.load(directory / "words.npy", mmap_mode="r").view(np.ndarray)
        ngrams = np.load(directory / "ngrams.npy", mmap_mode="r") if index["ngram_sizes"] else None
        for reason, count in index["skipped"].items():
            print(f"Warning: {path} has {reason}. Skipped: {count:,}.", file=sys.stderr)
        ngram_sizes = tuple(index["ngram_sizes"])
        return cls(
            VectorFile(index["words"], matrix, ngrams, ngram_sizes, index["lowercase"], index["skipped"]), checksum
        )

    def __contains__(self, word: str) -> bool:
        return self.find_row(word) is not None

    def get(self, word: str) -> np.ndarray | None:
        """Returns the vector of `word` as written, else in another case, else from fastText's n-grams, else None."""
        if (row := self.find_row(word)) is not None:
            return self.matrix[row]
        if self._ngrams is None:
            return None
        with report_missing_dependency():
            from gensim.models.fasttext import ft_ngram_hashes

        word = unicodedata.normalize("NFC", word.lower() if self._lowercase else word)
        rows = ft_ngram_hashes(word, *self._ngram_sizes, len(self._ngrams))
        return self._ngrams[rows].mean(axis=0) if rows else None

    def find_phrase(self, phrase: str) -> str | None:
        """Returns the vocabulary's spelling of `phrase`, with underscores or spaces, or None if it has none."""
        spellings = (separator.join(phrase.split()) for separator in ("_", " ", "\N{NO-BREAK SPACE}"))
        return next((spelling for spelling in spellings if spelling in self), None)

    def find_row(self, word: str) -> int | None:
        """Returns the row of `matrix` for `word` as written, else in another case, else None."""
        word = unicodedata.normalize("NFC", word)
        return self.rows[word] if word in self.rows else self._row_by_lowercase_word.get(word.lower())

    @cached_property
    def _row_by_lowercase_word(self) -> dict[str, int]:
        row_by_word = {word.lower(): row for word, row in self.rows.items()}
        return row_by_word | {word: self.rows[word] for word in row_by_word if word in self.rows}


def _convert_vector_file(path: Path, directory: Path) -> None:
    vectors = read_vectors(path)
    words = [unicodedata.normalize("NFC", word) for word in vectors.words]
    skipped = Counter(vectors.skipped) + Counter({REPEATED_WORD: len(words) - len(set(words))})
    index = {"words": words, "ngram_sizes": vectors.ngram_sizes, "lowercase": vectors.lowercase, "skipped": skipped}
    with write_atomically(directory) as temporary_directory:
        temporary_directory.mkdir()
        (temporary_directory / "index.json").write_text(json.dumps(index), encoding="utf-8")
        np.save(temporary_directory / "words.npy", vectors.matrix.astype(np.float32, copy=False))
        if vectors.ngrams is not None:
            np.save(temporary_directory / "ngrams.npy", vectors.ngrams)
