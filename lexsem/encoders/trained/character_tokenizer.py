"""The tokenizer of the character autoencoder."""

from collections.abc import Sequence
from itertools import takewhile


class CharacterTokenizer:
    """Converts a word to one id for each character, followed by `END_ID`.

    Args:
        alphabet: The characters that have an id. Any other is `UNKNOWN_ID`.
        lowercase: Whether words are converted to lower case.
        longest: The number of characters to which words are truncated.
    """

    PAD_ID, END_ID, UNKNOWN_ID, FIRST_CHARACTER_ID = range(4)

    def __init__(self, alphabet: str, lowercase: bool = True, longest: int = 48) -> None:
        self.alphabet, self.lowercase, self.longest = alphabet, lowercase, longest
        self._id_by_character = {character: index for index, character in enumerate(alphabet, self.FIRST_CHARACTER_ID)}
        self._character_by_id = ["", "", "\N{REPLACEMENT CHARACTER}", *alphabet]
        self.vocabulary_size = len(self._character_by_id)

    def encode(self, word: str) -> list[int]:
        """Returns the token ids of `word`."""
        characters = (word.lower() if self.lowercase else word)[: self.longest]
        return [*(self._id_by_character.get(character, self.UNKNOWN_ID) for character in characters), self.END_ID]

    def decode(self, token_ids: Sequence[int]) -> str:
        """Returns the characters before the first `END_ID`, with U+FFFD for each unknown one."""
        return "".join(self._character_by_id[token_id] for token_id in takewhile(self.END_ID.__ne__, token_ids))
