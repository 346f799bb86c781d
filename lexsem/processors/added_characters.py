"""Adds characters to the vocabulary of a pretrained tokenizer that would encode them as its unknown token."""

import json
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any

from tokenizers import Tokenizer


def find_unknown_id(tokenizer: Tokenizer) -> int | None:
    """Returns the id of the unknown token, or None if `tokenizer` has none, as a byte-level one does not."""
    model = json.loads(tokenizer.to_str())["model"]
    return tokenizer.token_to_id(model["unk_token"]) if model.get("unk_token") else model.get("unk_id")


def find_unknown_characters(tokenizer: Tokenizer, texts: Iterable[str]) -> set[str]:
    """Returns the characters of `texts`, in NFC, whose encoding by `tokenizer` has the unknown token."""
    characters: set[str] = set()
    for text in texts:
        characters.update(unicodedata.normalize("NFC", text))
    unknown_id = find_unknown_id(tokenizer)
    return {
        character for character in characters if unknown_id in tokenizer.encode(character, add_special_tokens=False).ids
    }


def count_texts_with_unknown_characters(tokenizer: Tokenizer, texts: Sequence[str]) -> int:
    """Returns the number of `texts` that have a character which `tokenizer` lacks."""
    characters = find_unknown_characters(tokenizer, texts)
    return sum(not characters.isdisjoint(unicodedata.normalize("NFC", text)) for text in texts)


def add_unknown_characters(tokenizer: Tokenizer, texts: Iterable[str]) -> Tokenizer:
    """Returns a tokenizer that also has the characters of `texts`, as new tokens after those of `tokenizer`.

    They are added to the subword model, since `add_tokens` would split a word at each of them, and decoding would then
    insert a space. A text without these characters keeps its token ids.
    """
    characters = "\n".join(find_unknown_characters(tokenizer, texts))
    if tokenizer.normalizer:
        characters = tokenizer.normalizer.normalize_str(characters)
    if not characters:
        return tokenizer
    content = json.loads(tokenizer.to_str())
    model, vocabulary = content["model"], tokenizer.get_vocab()
    # An added token that is outside the subword model would be renumbered, unless the model gets it too.
    outer_ids = range(len(model["vocab"]), tokenizer.get_vocab_size())
    new_tokens = {token for character in "".join(characters.split()) for token in _list_variants(character, model)}
    tokens = [*map(tokenizer.id_to_token, outer_ids), *sorted(new_tokens - vocabulary.keys())]
    if isinstance(model["vocab"], list):  # A unigram model, whose entries are a token and its log-probability.
        min_score = min(score for _, score in model["vocab"])
        model["vocab"] += [[token, min_score] for token in tokens]
    else:
        model["vocab"] |= {token: token_id for token_id, token in enumerate(tokens, len(model["vocab"]))}
    return Tokenizer.from_str(json.dumps(content))


def _list_variants(character: str, model: dict[str, Any]) -> list[str]:
    """Returns the tokens for `character` at each position in a word, such as WordPiece's `ñ` and `##ñ`."""
    prefixes, suffixes = ("", model.get("continuing_subword_prefix") or ""), ("", model.get("end_of_word_suffix") or "")
    return [prefix + character + suffix for prefix in prefixes for suffix in suffixes]
