import errno
import json
import shutil
from unittest.mock import MagicMock, Mock

import numpy as np
import pytest
import sentencepiece
import torch
import transformers
from huggingface_hub.errors import GatedRepoError

from lexsem import Encoder, InputError, Usage
from tests import tiny_models

USAGE = Usage.from_marks("the [[bank]] is near")


def copy_model(source, destination, tokenizer_class, keep_tokenizer_file=True):
    shutil.copytree(source, destination, dirs_exist_ok=True)
    (destination / "tokenizer_config.json").write_text(json.dumps({"tokenizer_class": tokenizer_class}))
    if not keep_tokenizer_file:
        (destination / "tokenizer.json").unlink()
    return destination


@pytest.mark.parametrize("tokenizer_class", ["RobertaTokenizer", "CamembertTokenizerFast", "FlaubertTokenizer"])
@pytest.mark.parametrize("architecture", ["bert", "roberta", "xlm-roberta"])
def test_tokenizer_file_overrides_the_tokenizer_class(tiny_model, tmp_path, architecture, tokenizer_class):
    encoder = Encoder(copy_model(tiny_model(architecture), tmp_path, tokenizer_class))
    expected = tiny_models.build_tokenizer(tiny_models.ARCHITECTURES[architecture][0]).encode("The bank café").ids
    assert list(encoder.inputs.encode_texts([["The bank café"]])[0].input.ids) == expected
    assert encoder.inputs.mask_id == (None if tokenizer_class == "FlaubertTokenizer" else 4)


def test_tokenizer_class_provides_segment_ids(tiny_model, tmp_path):
    tokenizer = Encoder(copy_model(tiny_model(), tmp_path, "BertTokenizer")).pretrained.load_tokenizer()
    tokenizer.save_pretrained(tmp_path)
    assert Encoder(tmp_path).inputs.encode_texts([["the", "the"]])[0].input.types == (0, 0, 0, 1, 1)


def test_encoder_converts_a_sentencepiece_file(tiny_model, tmp_path):
    copy_model(tiny_model("t5"), tmp_path, "T5Tokenizer", keep_tokenizer_file=False)
    special_ids = {"pad_id": 0, "eos_id": 1, "unk_id": 2, "bos_id": -1}
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(tiny_models.TEXTS), model_prefix=tmp_path / "spiece", vocab_size=32, **special_ids
    )
    expected = sentencepiece.SentencePieceProcessor(str(tmp_path / "spiece.model")).encode(USAGE.text, add_eos=True)
    encoder = Encoder(tmp_path, precision=32)
    assert list(encoder.inputs.encode_texts([[USAGE.text]])[0].input.ids) == expected
    states = transformers.T5EncoderModel.from_pretrained(tmp_path)(torch.tensor([expected]))[0][0].detach()
    [span] = encoder.inputs.locate_spans([[USAGE]], encoder.scope)
    assert encoder.inputs.tokenizer.decode([expected[position] for position in span.positions]) == "bank"
    np.testing.assert_allclose(encoder.embed([USAGE])[0, 0], states[span.positions].mean(0), atol=1e-5)


def test_tokenizer_without_offsets_is_rejected(tiny_model, tmp_path):
    copy_model(tiny_model(), tmp_path, "FlaubertTokenizer", keep_tokenizer_file=False)
    with pytest.raises(InputError, match="FlaubertTokenizer gives no character offsets"):
        Encoder(tmp_path).embed([USAGE])


def test_encoder_loads_t5_without_its_decoder(tiny_model, tmp_path):
    shutil.copytree(tiny_model("t5"), tmp_path, dirs_exist_ok=True)
    transformers.T5EncoderModel.from_pretrained(tiny_model("t5")).save_pretrained(tmp_path)
    vectors, expected = (Encoder(name, precision=32).embed([USAGE], "all") for name in (tmp_path, tiny_model("t5")))
    np.testing.assert_allclose(vectors, expected, atol=1e-5)


def test_opt_gives_its_last_layer_before_the_output_projection(tiny_model, tmp_path):
    shutil.copytree(tiny_model("gpt2"), tmp_path, dirs_exist_ok=True)
    config = transformers.OPTConfig(vocab_size=285, word_embed_proj_dim=16, ffn_dim=48, **tiny_models.SIZES)
    model = transformers.OPTModel(config).eval()
    model.save_pretrained(tmp_path)
    encoder = Encoder(tmp_path, precision=32, device="cpu")
    vectors, span = encoder.embed([USAGE], "all"), next(encoder.inputs.locate_spans([[USAGE]], encoder.scope))
    assert vectors.shape == (1, 4, 32)
    expected = model(torch.tensor([span.input.ids]))[0][0, span.positions].mean(0)
    torch.testing.assert_close(model.decoder.project_out(torch.from_numpy(vectors[0, -1])), expected)


@pytest.mark.parametrize(
    ("error", "message"),
    [
        (GatedRepoError("401 Error.\n\nAccess is restricted.", response=MagicMock()), "gated.*HF_TOKEN.*is restricted"),
        (OSError(errno.EROFS, "Read-only file system", "/cache/hub"), "could not be loaded.*Read-only.*HF_HOME"),
        (ImportError("Install sacremoses."), "not installed: Install sacremoses"),
    ],
)
def test_loading_error_names_its_cause(monkeypatch, error, message):
    monkeypatch.setattr("lexsem.encoders.model_files.hf_hub_download", Mock(side_effect=error))
    with pytest.raises(InputError, match=message):
        Encoder("owner/model")
