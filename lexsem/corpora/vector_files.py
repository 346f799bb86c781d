"""Readers for word vectors: word2vec text and binary, GloVe, fastText `.bin`, gensim pickles and checkpoints."""

import pickle
import re
import struct
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

import numpy as np

from lexsem.corpora.lines import READING_ERRORS, open_decompressed
from lexsem.corpora.pickles import RestrictedUnpickler
from lexsem.corpora.vector_text import INVALID_WORD, SIZE_HEADER, count_values, read_text_vectors
from lexsem.errors import InputError, report_missing_dependency

type _BinaryFormat = Literal["fasttext", "gensim", "word2vec"]

REPEATED_WORD = "repeats of an earlier word"

_FASTTEXT_MAGIC = struct.pack("<i", 793712314)
_PICKLE_MAGIC = b"\x80"
# Control bytes, and bytes that UTF-8 never uses. A run of a few float32 values almost always contains one.
_NON_TEXT_BYTE = re.compile(rb"[\x00-\x08\x0e-\x1f\xc0\xc1\xf5-\xff]")
_SURROGATE = re.compile(r"[\udc80-\udcff]")  # `surrogateescape` decodes an invalid byte to this range.
_PREFIX_BYTE_COUNT = 1 << 18
# gensim's native files are pickles. Each is first loaded with this allowlist, and rejected if it needs another global.
_GENSIM_ALLOWED_GLOBALS = frozenset(
    {
        "builtins.hash",
        "builtins.int",
        "collections.defaultdict",
        "gensim.models.fasttext.FastText",
        "gensim.models.fasttext.FastTextKeyedVectors",
        "gensim.models.keyedvectors.KeyedVectors",
        "gensim.models.word2vec.Heapitem",
        "gensim.models.word2vec.Word2Vec",
        "gensim.utils.call_on_class_only",
        "numpy._core.multiarray._reconstruct",
        "numpy._core.multiarray.scalar",
        "numpy.core.multiarray._reconstruct",
        "numpy.core.multiarray.scalar",
        "numpy.dtype",
        "numpy.ndarray",
        "numpy.random._mt19937.MT19937",
        "numpy.random._pickle.__bit_generator_ctor",
        "numpy.random._pickle.__randomstate_ctor",
    }
)
_PARSING_ERRORS = (ValueError, AssertionError, AttributeError, NotImplementedError, struct.error, pickle.PickleError)
_GENSIM_PICKLE_HINT = "If you trust it, open it in gensim 4 and write it with save_word2vec_format."


class VectorFile(NamedTuple):
    """The contents of a file of word vectors.

    Attributes:
        words: The vocabulary, in the order of the file.
        matrix: The word vectors, of shape `[len(words), dimension]`.
        ngrams: fastText's vectors of hashed character n-grams, of shape `[bucket_count, dimension]`.
        ngram_sizes: The minimum and maximum n-gram length, or empty if there are no n-grams.
        lowercase: True if the file declares that the n-grams were trained on lower-case text.
        skipped: The number of unusable rows in the file, by reason.
    """

    words: list[str]
    matrix: np.ndarray
    ngrams: np.ndarray | None = None
    ngram_sizes: tuple[int, ...] = ()
    lowercase: bool = False
    skipped: Mapping[str, int] = MappingProxyType({})


def read_vectors(path: Path) -> VectorFile:
    """Reads a file of word vectors. The format is detected from the content, and compression from the suffix.

    Raises:
        InputError: If the file is missing or malformed, or is a pickle that references a global outside the allowlist.
    """
    if path.suffix == ".ckpt":
        return _read_checkpoint(path)
    try:
        with open_decompressed(path, "rb") as file:
            prefix = file.read(_PREFIX_BYTE_COUNT)
        if file_format := _detect_binary_format(prefix):
            return _convert_gensim_vectors(_load_binary_vectors(path, file_format))
        words, matrix, skipped = read_text_vectors(path)
    except InputError:
        raise
    except (*READING_ERRORS, *_PARSING_ERRORS) as error:
        raise InputError(
            f"{path} is neither UTF-8 text nor a complete word2vec, fastText or gensim file: {error}"
        ) from error
    return VectorFile(words, matrix, skipped=skipped)


def _detect_binary_format(prefix: bytes) -> _BinaryFormat | None:
    """Returns the format of a file whose first bytes are `prefix`, or None for text."""
    # Early fastText files have no magic number, and start with the dimension as an int32.
    if prefix.startswith(_FASTTEXT_MAGIC) or prefix[2:4] == b"\0\0":
        return "fasttext"
    if prefix.startswith(_PICKLE_MAGIC):
        return "gensim"
    header, _, body = prefix.partition(b"\n")
    if not (size_header := SIZE_HEADER.fullmatch(header)):
        return None
    dimension = int(size_header[2])
    if any(count_values(line) >= dimension for line in body.split(b"\n", 2)[:2]):
        return None
    first_vector = body.partition(b" ")[2][: 4 * dimension]
    return "word2vec" if _NON_TEXT_BYTE.search(body) or not first_vector.isascii() else None


def _load_binary_vectors(path: Path, file_format: _BinaryFormat) -> Any:
    """Returns gensim's `KeyedVectors` for the file."""
    with report_missing_dependency():
        from gensim.models import KeyedVectors
        from gensim.models.fasttext import load_facebook_vectors
        from gensim.utils import SaveLoad

    if file_format == "fasttext":
        return load_facebook_vectors(str(path))
    if file_format == "word2vec":
        return KeyedVectors.load_word2vec_format(path, binary=True, unicode_errors="surrogateescape")
    with open_decompressed(path, "rb") as file:
        RestrictedUnpickler(file, _GENSIM_ALLOWED_GLOBALS, _GENSIM_PICKLE_HINT).load()
    model_or_vectors = SaveLoad.load(str(path))
    return getattr(model_or_vectors, "wv", model_or_vectors)


def _read_checkpoint(path: Path) -> VectorFile:
    from lexsem.checkpoints.files import Checkpoint

    checkpoint = Checkpoint.read(path)
    if checkpoint.kind != "word2vec":
        raise InputError(f"{path} is a checkpoint of kind {checkpoint.kind!r}, which has no table of word vectors.")
    return restore_vectors(checkpoint.model_config, checkpoint.weights)


def restore_vectors(model_config: Mapping[str, Any], weights: Mapping[str, Any]) -> VectorFile:
    """Returns the vectors of a word2vec or fastText checkpoint, given its model config and its state dict."""
    ngram_sizes = tuple(model_config["ngram_sizes"])
    ngrams = weights["ngrams"].numpy() if ngram_sizes else None
    return VectorFile(
        model_config["words"].split("\n"), weights["inputs"].numpy(), ngrams, ngram_sizes, model_config["lowercase"]
    )


def _convert_gensim_vectors(vectors: Any) -> VectorFile:
    # gensim allocates an unused row for each duplicate word in the file.
    word_count = len(vectors.key_to_index)
    words, matrix = list(map(str, vectors.index_to_key[:word_count])), vectors.vectors[:word_count]
    skipped = Counter({REPEATED_WORD: len(vectors.vectors) - word_count})
    if invalid_rows := [row for row, word in enumerate(words) if _SURROGATE.search(word)]:
        words, matrix = [word for word in words if not _SURROGATE.search(word)], np.delete(matrix, invalid_rows, axis=0)
        skipped[INVALID_WORD] = len(invalid_rows)
    if getattr(vectors, "bucket", 0):
        return VectorFile(words, matrix, vectors.vectors_ngrams, (vectors.min_n, vectors.max_n), skipped=+skipped)
    return VectorFile(words, matrix, skipped=+skipped)
