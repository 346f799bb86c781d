"""Text vectors from a Model2Vec model, which averages pretrained token vectors and runs no network."""

from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch.nn.functional import normalize

from lexsem.encoders.bags import pool_rows
from lexsem.encoders.loading_errors import report_loading_errors
from lexsem.encoders.model_files import ModelFiles
from lexsem.errors import InputError
from lexsem.runtime.batching import iterate_chunks

_WORD_CHUNK_SIZE = 4096
_UNKNOWN_TOKENS = ("[UNK]", "<unk>")


class Model2VecEncoder(ModelFiles):
    """Gives the vectors of the `model2vec` package, which takes several times as long to load a large vocabulary.

    Args:
        name: A Hub name or a directory.
        revision: A commit on the Hub, or None for the latest.

    Raises:
        InputError: If `name` is not a Model2Vec model.
    """

    def __init__(self, name: str | Path, revision: str | None = None) -> None:
        super().__init__(name, revision)
        # `model2vec` writes no `model_type` for a model that it did not distill.
        if self.read_json("config.json").get("model_type", "model2vec") != "model2vec":
            raise InputError(f"{name} is not a Model2Vec model, such as minishlab/potion-multilingual-128M.")
        weights_path, tokenizer_path = map(self._require_file, ("model.safetensors", "tokenizer.json"))
        with report_loading_errors(self.name):
            tensors = load_file(weights_path)
            self._tokenizer = Tokenizer.from_buffer(tokenizer_path.read_bytes())
        if len(tensors.get("mapping", tensors.get("embeddings", ()))) < self._tokenizer.get_vocab_size():
            raise InputError(f"{weights_path} has no tensor `embeddings` with a row for each token of tokenizer.json.")
        self._token_vectors = tensors["embeddings"].float()
        if "mapping" in tensors:  # A quantized vocabulary maps several tokens to one vector.
            self._token_vectors = self._token_vectors[tensors["mapping"].long()]
        if "weights" in tensors:
            self._token_vectors = self._token_vectors * tensors["weights"][:, None].float()
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._unknown_ids = set(map(self._tokenizer.token_to_id, _UNKNOWN_TOKENS))

    @property
    def dimension(self) -> int:
        """The width of a vector."""
        return self._token_vectors.shape[1]

    def embed_texts(self, texts: Sequence[str]) -> torch.Tensor:
        """Returns [texts, dimension], of unit length. A text without a known token has zeros."""
        # A Model2Vec tokenizer treats each word separately, so a repeated word is tokenized only once.
        word_indices: dict[str, int] = {}
        bags = [[word_indices.setdefault(word, len(word_indices)) for word in text.split()] for text in texts]
        word_vectors = map(self._embed_words, iterate_chunks(word_indices, _WORD_CHUNK_SIZE))
        return normalize(pool_rows(torch.cat([torch.empty(0, self.dimension), *word_vectors]), bags, "sum"))

    def _embed_words(self, words: list[str]) -> torch.Tensor:
        encodings = self._tokenizer.encode_batch_fast(words, add_special_tokens=False)
        bags = [[token_id for token_id in encoding.ids if token_id not in self._unknown_ids] for encoding in encodings]
        return pool_rows(self._token_vectors, bags, "sum")

    def _require_file(self, filename: str) -> Path:
        if path := self.find_file(filename):
            return path
        raise InputError(f"{self.name} has no {filename}, or that file could not be downloaded.")
