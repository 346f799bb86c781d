import pytest
from tokenizers import Tokenizer, decoders, models, normalizers, pre_tokenizers

from lexsem.processors.added_characters import add_unknown_characters, count_texts_with_unknown_characters
from tests import tiny_models

LETTERS = "aefinouv"
TEXTS = ["niño", "Œuf", "naïve ïo añ"]


def build_tokenizer(family):
    tokens = ["<unk>", "▁", *LETTERS, "ni"]
    if family == "wordpiece":
        tokens += [f"##{letter}" for letter in LETTERS]
    vocabulary = {token: token_id for token_id, token in enumerate(tokens)}
    if family == "wordpiece":
        tokenizer = Tokenizer(models.WordPiece(vocabulary, unk_token="<unk>"))
        tokenizer.pre_tokenizer, tokenizer.decoder = pre_tokenizers.Whitespace(), decoders.WordPiece()
    else:
        unigram = models.Unigram([(token, -1.0) for token in tokens], 0)
        tokenizer = Tokenizer(
            unigram if family == "unigram" else models.BPE(vocabulary, [("n", "i")], unk_token="<unk>")
        )
        tokenizer.pre_tokenizer, tokenizer.decoder = pre_tokenizers.Metaspace(), decoders.Metaspace()
    tokenizer.normalizer = normalizers.NFKC()
    tokenizer.add_special_tokens(["<mask>"])  # Its id follows those of the subword model.
    return tokenizer


@pytest.mark.parametrize("family", ["unigram", "bpe", "wordpiece"])
def test_text_round_trips_and_existing_ids_are_unchanged(family):
    pretrained_tokenizer = build_tokenizer(family)
    tokenizer = add_unknown_characters(pretrained_tokenizer, TEXTS)
    assert [tokenizer.decode(tokenizer.encode(text).ids) for text in TEXTS] == TEXTS
    assert tokenizer.get_vocab().items() > pretrained_tokenizer.get_vocab().items()
    assert sorted(tokenizer.get_vocab().values()) == list(range(tokenizer.get_vocab_size()))
    assert tokenizer.encode("nine of <mask>").ids == pretrained_tokenizer.encode("nine of <mask>").ids
    assert count_texts_with_unknown_characters(pretrained_tokenizer, [*TEXTS, "nine", "ñø"]) == 4
    assert count_texts_with_unknown_characters(tokenizer, [*TEXTS, "nine", "ñø"]) == 1


def test_characters_are_added_in_normalized_form():
    pretrained_tokenizer = build_tokenizer("unigram")
    tokenizer = add_unknown_characters(pretrained_tokenizer, ["n\N{COMBINING TILDE}", "\N{HORIZONTAL ELLIPSIS}"])
    assert tokenizer.get_vocab().keys() - pretrained_tokenizer.get_vocab().keys() == {"ñ", "."}


def test_byte_level_tokenizer_is_unchanged():
    tokenizer = tiny_models.build_tokenizer("byte_bpe")
    assert add_unknown_characters(tokenizer, TEXTS) is tokenizer
