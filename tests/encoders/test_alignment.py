import unicodedata
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st
from transformers import AutoTokenizer

from lexsem import InputError, Usage
from lexsem.encoders.alignment import AlignedText, align_usages
from tests import tiny_models

HUB_MODELS = [
    "google-bert/bert-base-uncased",
    "FacebookAI/roberta-base",
    "FacebookAI/xlm-roberta-base",
    "answerdotai/ModernBERT-base",
    "openai-community/gpt2",
    "google-t5/t5-small",
]
WORDS = [
    "bank",
    "the",
    "Bank",
    "well-known",
    "café",
    "cafe\u0301",
    "e\u0301te\u0301",
    "银行",
    "🙂",
    "👩‍👧",
    "xyzzy",
    "l'eau",
]
phrases = st.lists(st.sampled_from(WORDS), max_size=4)


@cache
def get_tokenizer(name):
    if name in tiny_models.FAMILIES:
        return tiny_models.build_tokenizer(name)
    try:
        return AutoTokenizer.from_pretrained(name, local_files_only=True).backend_tokenizer
    except OSError, ValueError:
        pytest.skip(f"{name} is not in the Hugging Face cache")


@pytest.mark.parametrize("name", tiny_models.FAMILIES + HUB_MODELS)
def test_align_usages_returns_the_tokens_that_the_target_appends(name):
    backend = get_tokenizer(name)

    def encode_words(words):
        return backend.encode(unicodedata.normalize("NFC", " ".join(words)), add_special_tokens=False).ids

    @given(phrases, phrases.filter(bool), phrases)
    def check_alignment(before, target, after):
        [aligned] = align_usages(backend, [Usage.from_marks(" ".join([*before, f"[[{' '.join(target)}]]", *after]))])
        start, stop = len(encode_words(before)), len(encode_words(before + target))
        start += backend.id_to_token(aligned.ids[start]) in ("▁", "Ġ")
        assert aligned == (encode_words(before + target + after), range(start, stop))

    check_alignment()


@pytest.mark.parametrize("name", tiny_models.FAMILIES + HUB_MODELS)
@pytest.mark.parametrize(
    "marked_text", ["the well-[[known]] bank", "the [[well]]-known bank", "the[[ river ]]bank", "我去[[银行]]"]
)
def test_align_usages_selects_exactly_the_overlapping_tokens(name, marked_text):
    usage = Usage.from_marks(marked_text)
    [(_, target)] = align_usages(get_tokenizer(name), [usage])
    encoding = get_tokenizer(name).encode(usage.text, add_special_tokens=False)
    target_offsets = {offset for offset in range(usage.start, usage.end) if usage.text[offset] != " "}
    overlapping = [index for index, span in enumerate(encoding.offsets) if target_offsets.intersection(range(*span))]
    assert list(target) == [index for index in overlapping if encoding.tokens[index] != "▁"]


def test_align_usages_rejects_a_discarded_target():
    with pytest.raises(InputError, match=r"4:5 of 'the .*' has no token"):
        align_usages(get_tokenizer("wordpiece"), [Usage("the \u200b bank", 4, 5)])


@given(st.integers(0, 30), st.integers(1, 10), st.integers(0, 30), st.integers(10, 40))
def test_window_has_maximum_length_and_contains_the_target(before, length, after, limit):
    aligned = AlignedText(list(range(before + length + after)), range(before, before + length))
    ids, target = aligned.crop_to_window(aligned.select_window(limit))
    assert len(ids) == min(limit, len(aligned.ids))
    assert [ids[position] for position in target] == list(aligned.target)
    if min(before, after) >= limit:
        assert abs(target.start - (limit - target.stop)) <= 1
