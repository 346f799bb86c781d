"""Tokenizers of five families and tiny random models, built without a download."""

import json
import re
from functools import cache

import torch
import transformers
from safetensors.torch import save_file
from tokenizers import Regex, Tokenizer, decoders, models, normalizers, pre_tokenizers, processors, trainers

TEXTS = [
    "the river bank is near the bank",
    "well-known ice cream in the café",
    "un été à la banque",
    "我去银行 🙂",
] * 3
SPECIAL_TOKENS = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
FAMILIES = ["wordpiece", "byte_bpe", "byte_bpe_untrimmed", "sentencepiece", "sentencepiece_bpe"]


def build_tokenizer(family="wordpiece"):
    """Returns a new `tokenizers.Tokenizer` of one of `FAMILIES`, trained on `TEXTS`."""
    return Tokenizer.from_str(_train_tokenizer(family))


@cache
def _train_tokenizer(family):
    options = {"vocab_size": 100, "special_tokens": SPECIAL_TOKENS, "show_progress": False}
    template = processors.TemplateProcessing("<s> $A </s>", "<s> $A </s> $B:1 </s>:1", [("<s>", 0), ("</s>", 2)])
    if family == "wordpiece":
        # The trainer would assign random ids to the word-internal letters, and break ties by those ids.
        continuations = sorted({f"##{letter}" for letter in re.findall(r"(?<=[a-z])[a-z]", " ".join(TEXTS))})
        backend = Tokenizer(models.WordPiece(unk_token="<unk>"))
        options |= {"vocab_size": 70, "special_tokens": SPECIAL_TOKENS + continuations}
        trainer = trainers.WordPieceTrainer(**options)
        backend.normalizer, backend.pre_tokenizer = normalizers.BertNormalizer(), pre_tokenizers.BertPreTokenizer()
    elif family.startswith("byte_bpe"):
        alphabet = pre_tokenizers.ByteLevel.alphabet()
        backend = Tokenizer(models.BPE())
        trainer = trainers.BpeTrainer(**options | {"vocab_size": 285}, initial_alphabet=alphabet)
        backend.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
        if family == "byte_bpe":
            template = processors.RobertaProcessing(("</s>", 2), ("<s>", 0), add_prefix_space=False)
    elif family == "sentencepiece":
        backend, trainer = Tokenizer(models.Unigram()), trainers.UnigramTrainer(**options, unk_token="<unk>")
        backend.normalizer = normalizers.Sequence([normalizers.NFKC(), normalizers.Replace(Regex(" {2,}"), " ")])
        backend.pre_tokenizer = pre_tokenizers.Sequence([pre_tokenizers.WhitespaceSplit(), pre_tokenizers.Metaspace()])
    else:
        backend, trainer = Tokenizer(models.BPE(unk_token="<unk>")), trainers.BpeTrainer(**options | {"vocab_size": 50})
        backend.pre_tokenizer = pre_tokenizers.Metaspace()
    backend.train_from_iterator(TEXTS, trainer)
    backend.post_processor = template
    return _serialize_deterministically(backend)


def _serialize_deterministically(backend):
    """Returns JSON that is the same in every process, although Unigram's trainer orders tied tokens at random."""
    config = json.loads(backend.to_str())
    config["added_tokens"] = config["added_tokens"][: len(SPECIAL_TOKENS)]
    if config["model"]["type"] == "Unigram":
        vocabulary, start = config["model"]["vocab"], len(SPECIAL_TOKENS)
        vocabulary[start:] = sorted([token, round(score, 1)] for token, score in vocabulary[start:])
    return json.dumps(config)


SIZES = {"hidden_size": 32, "num_hidden_layers": 3, "num_attention_heads": 2, "max_position_embeddings": 40}
ARCHITECTURES = {
    "bert": ("wordpiece", SIZES | {"intermediate_size": 48}),
    "roberta": ("byte_bpe", SIZES | {"intermediate_size": 48, "type_vocab_size": 1}),
    "xlm-roberta": ("sentencepiece", SIZES | {"intermediate_size": 48}),
    "distilbert": ("wordpiece", SIZES | {"hidden_dim": 48}),
    "electra": ("wordpiece", SIZES | {"intermediate_size": 48, "embedding_size": 16}),
    "albert": ("sentencepiece", SIZES | {"intermediate_size": 48}),
    "modernbert": (
        "byte_bpe_untrimmed",
        SIZES | {"intermediate_size": 48, "cls_token_id": 0, "sep_token_id": 2},
    ),
    "gpt2": ("byte_bpe_untrimmed", SIZES),
    "llama": ("sentencepiece_bpe", SIZES | {"intermediate_size": 48}),
    "xlnet": ("sentencepiece", {"d_model": 32, "n_layer": 3, "n_head": 2, "d_inner": 48}),
    "t5": (
        "sentencepiece",
        {"d_model": 32, "num_layers": 3, "num_heads": 2, "d_kv": 16, "d_ff": 48, "decoder_start_token_id": 1},
    ),
}


def save_model(directory, architecture="bert", seed=0, special_tokens=True):
    """Saves a random model of `ARCHITECTURES`, "chat" or "model2vec" with its tokenizer, and returns `directory`."""
    if architecture == "chat":
        return save_tiny_chat_model(directory)
    if architecture == "model2vec":
        backend, generator = build_tokenizer("byte_bpe"), torch.Generator().manual_seed(seed)
        return save_model2vec(
            directory, backend, embeddings=torch.randn(backend.get_vocab_size(), 8, generator=generator)
        )
    family, sizes = ARCHITECTURES[architecture]
    backend = build_tokenizer(family)
    if not special_tokens:  # as in GPT-2, whose tokenizer adds none
        backend.post_processor = processors.ByteLevel(trim_offsets=False)
    input_names = ["input_ids", "attention_mask", *(["token_type_ids"] if architecture == "bert" else [])]
    transformers.PreTrainedTokenizerFast(
        tokenizer_object=backend, pad_token="<pad>", mask_token="<mask>", model_input_names=input_names
    ).save_pretrained(directory)
    special_ids = {"bos_token_id": 0, "pad_token_id": 1, "eos_token_id": 2}
    config = transformers.AutoConfig.for_model(
        architecture, vocab_size=backend.get_vocab_size(), **sizes, **special_ids
    )
    is_masked_lm = type(config) in transformers.MODEL_FOR_MASKED_LM_MAPPING
    torch.manual_seed(seed)
    auto_class = transformers.AutoModelForSeq2SeqLM if config.is_encoder_decoder else transformers.AutoModel
    model = (transformers.AutoModelForMaskedLM if is_masked_lm else auto_class).from_config(config)
    # Initial biases are 0 and initial norm weights are 1, so without noise a test could not detect swapped ones.
    for parameter in model.parameters():
        parameter.data += 0.1 * torch.randn_like(parameter)
    model.save_pretrained(directory)
    return directory


def save_model2vec(directory, backend, **tensors):
    """Saves `tensors` and the tokenizer `backend` as a Model2Vec model, and returns `directory`."""
    backend.save(str(directory / "tokenizer.json"))
    save_file(tensors, directory / "model.safetensors")
    (directory / "config.json").write_text(json.dumps({"model_type": "model2vec", "normalize": True}))
    return directory


CHAT_TEMPLATE = (
    "{% for message in messages %}{{ '<s>' + message.role + '\n' + message.content + '</s>\n' }}{% endfor %}"
    "{% if add_generation_prompt %}{{ '<s>assistant\n' }}{% endif %}"
)


def save_tiny_chat_model(directory, architecture="llama", chat_template=CHAT_TEMPLATE, context_length=1024):
    """Saves a random decoder-only model with a byte-level tokenizer and `chat_template`, and returns `directory`."""
    backend = build_tokenizer("byte_bpe_untrimmed")
    backend.post_processor, backend.decoder = processors.ByteLevel(trim_offsets=False), decoders.ByteLevel()
    transformers.PreTrainedTokenizerFast(
        tokenizer_object=backend, bos_token="<s>", eos_token="</s>", chat_template=chat_template
    ).save_pretrained(directory)
    sizes = SIZES | {"num_hidden_layers": 2, "max_position_embeddings": context_length}
    if architecture != "gpt2":
        sizes |= {"intermediate_size": 48, "num_key_value_heads": 2, "head_dim": 16}
    config = transformers.AutoConfig.for_model(
        architecture, vocab_size=backend.get_vocab_size(), **sizes, bos_token_id=0, eos_token_id=2
    )
    torch.manual_seed(0)
    model = transformers.AutoModelForCausalLM.from_config(config)
    for parameter in model.parameters():
        parameter.data += 0.2 * torch.randn_like(parameter)
    model.save_pretrained(directory)
    return directory
