"""The input and output embeddings of the characters that were added to a pretrained tokenizer."""

import unicodedata
from typing import Any

import torch
from tokenizers import Tokenizer

# The characters of Latin alphabets that Unicode does not decompose.
_TRANSLITERATIONS = str.maketrans(
    {"œ": "oe", "Œ": "Oe", "æ": "ae", "Æ": "Ae"} | dict(zip("øØłŁđĐı¿¡", "oOlLdDi?!", strict=True))
)
# A plain copy of a letter's output embedding would be as probable as that letter in every context.
_OUTPUT_LETTER_WEIGHT = 0.5


def grow_embeddings(backbone: Any, token_count: int) -> None:
    """Gives the embedding matrices of `backbone` at least `token_count` rows, in place."""
    input_matrix, output_matrix = backbone.get_input_embeddings().weight, backbone.get_output_embeddings().weight
    if token_count <= len(input_matrix):
        return
    output_rows = output_matrix.data
    backbone.resize_token_embeddings(token_count, mean_resizing=False)
    if output_matrix is not input_matrix:  # `transformers` ties Flan-T5's two matrices when it resizes them.
        padded_rows = torch.nn.functional.pad(output_rows, (0, 0, 0, token_count - len(output_rows)))
        backbone.get_output_embeddings().weight = torch.nn.Parameter(padded_rows, output_matrix.requires_grad)


@torch.no_grad()
def initialize_added_embeddings(backbone: Any, tokenizer: Tokenizer, token_ids: range) -> None:
    """Initializes the embeddings of new tokens from their unaccented letters, or else as the mean embedding.

    Args:
        backbone: A `transformers` model with a language modeling head, which is modified in place.
        tokenizer: Its tokenizer, with the new tokens.
        token_ids: The ids of the new tokens, which are the tokenizer's last.
    """
    if not token_ids:
        return
    grow_embeddings(backbone, token_ids.stop)
    input_matrix, output_matrix = backbone.get_input_embeddings().weight, backbone.get_output_embeddings().weight
    for matrix, letter_weight in ((input_matrix, 1.0), (output_matrix, _OUTPUT_LETTER_WEIGHT)):
        mean_row = matrix[: token_ids.start].mean(dim=0)
        for token_id in token_ids:
            letter_ids = _find_letter_ids(tokenizer, token_id, token_ids.start)
            matrix[token_id] = mean_row.lerp(matrix[letter_ids].mean(dim=0), letter_weight) if letter_ids else mean_row


def _find_letter_ids(tokenizer: Tokenizer, token_id: int, pretrained_count: int) -> list[int]:
    """Returns the ids, below `pretrained_count`, of a token's unaccented form, or else of that form's letters."""
    decomposed_token = unicodedata.normalize("NFKD", tokenizer.id_to_token(token_id) or "").translate(_TRANSLITERATIONS)
    letters = [character for character in decomposed_token if not unicodedata.combining(character)]
    for tokens in (["".join(letters)], letters):
        ids = [letter_id for token in tokens if (letter_id := tokenizer.token_to_id(token)) is not None]
        if len(ids) == len(tokens) and all(letter_id < pretrained_count for letter_id in ids):
            return ids
    return []
