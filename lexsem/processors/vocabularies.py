"""Tokenizers for models that are trained from scratch."""

from collections import Counter
from collections.abc import Iterable

from tokenizers import Regex, Tokenizer, decoders, models, normalizers, pre_tokenizers, trainers

from lexsem.corpora.wordforms import UNSPACED

SPECIAL_TOKENS = ["[START]", "[PAD]", "[END]", "[DDUM]", "[CTXT]", "[UNK]"]
START, PAD, END, DDUM, CTXT, UNKNOWN = range(len(SPECIAL_TOKENS))

# Inserted after an elision, so that "abaisser" has the same subwords in "d'abaisser" as alone and can be copied.
_ELISION_SEPARATOR = "\u2060 "


def train_subword_tokenizer(texts: Iterable[str], size: int, lowercase: bool = False) -> Tokenizer:
    """Trains a byte-level BPE tokenizer. It encodes any text, so an unknown token can never lower a perplexity.

    Args:
        texts: The training texts.
        size: The maximum vocabulary size. The special tokens and all 256 bytes are always included.
        lowercase: Whether the tokenizer converts its input to lower case.
    """
    tokenizer = Tokenizer(models.BPE())
    tokenizer.normalizer = normalizers.Sequence(
        [normalizers.NFC(), normalizers.Prepend(" ")]
        + [normalizers.Lowercase()] * lowercase
        + [
            normalizers.Replace(Regex(rf"(?<=\p{{L}}){apostrophe}(?=\p{{L}})"), apostrophe + _ELISION_SEPARATOR)
            for apostrophe in "'’"
        ]
    )
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence(
        [
            pre_tokenizers.Split(Regex(" ?[\\p{L}\\p{M}]+(['’]\u2060)?| ?\\p{N}+| ?\\S"), "isolated"),
            pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=False),
        ]
    )
    tokenizer.decoder = decoders.Sequence(
        [decoders.ByteLevel(), decoders.Replace(_ELISION_SEPARATOR, ""), decoders.Replace(_ELISION_SEPARATOR[0], "")]
    )
    trainer = trainers.BpeTrainer(
        vocab_size=size,
        min_frequency=2,
        special_tokens=SPECIAL_TOKENS,
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    tokenizer.train_from_iterator(texts, trainer)
    return tokenizer


def build_word_tokenizer(words: Iterable[str] = (), characters: bool = False) -> Tokenizer:
    """Returns a tokenizer that converts its input to lower case, and has one token for each word or punctuation mark.

    Args:
        words: The vocabulary. Its ids follow those of `SPECIAL_TOKENS`, in this order.
        characters: Whether each character of a script that is written without spaces is a word.
    """
    vocabulary = {word: index for index, word in enumerate([*SPECIAL_TOKENS, *words])}
    tokenizer = Tokenizer(models.WordLevel(vocabulary, unk_token=SPECIAL_TOKENS[UNKNOWN]))
    tokenizer.normalizer = normalizers.Sequence([normalizers.NFC(), normalizers.Lowercase()])
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence(
        [pre_tokenizers.BertPreTokenizer()] + [pre_tokenizers.Split(Regex(f"[{UNSPACED}]"), "isolated")] * characters
    )
    return tokenizer


def count_words(texts: Iterable[str], characters: bool = False) -> Counter[str]:
    """Returns the frequency of each word in `texts`, tokenized as by `build_word_tokenizer`."""
    tokenizer = build_word_tokenizer(characters=characters)
    split, normalize = tokenizer.pre_tokenizer.pre_tokenize_str, tokenizer.normalizer.normalize_str
    return Counter(word for text in texts for word, _ in split(normalize(text)))
