import json

import numpy as np
import pytest

from lexsem import InputError
from lexsem.models.reverse.config import ReverseModuleConfig
from lexsem.models.reverse.gloss_encoders import restore_gloss_encoder
from lexsem.processors.reverse import pad_token_ids
from tests.encoders.transformer.test_sentence_vectors import TEXTS, create_encoder, save_sentence_model


def test_restore_gloss_encoder_applies_the_stored_sentence_settings(tiny_model, tmp_path):
    directory = save_sentence_model(tiny_model(), tmp_path, {"include_prompt": False}, dense=True, prompt="the ice ")
    config = ReverseModuleConfig(gloss_encoder=str(directory))
    gloss_encoder = config.build_gloss_encoder(config.build_processor_for([]))
    restored = restore_gloss_encoder(json.loads(json.dumps(gloss_encoder.get_config())), gloss_encoder.state_dict())
    restored.load_state_dict(gloss_encoder.state_dict())
    vectors = restored(pad_token_ids(restored.processor.tokenize(TEXTS))).detach()
    np.testing.assert_allclose(vectors, create_encoder(directory).embed_sentences(TEXTS), atol=1e-5)


@pytest.mark.parametrize(
    ("architecture", "width", "message"), [("transformer", 30, "multiple of heads=4"), ("bilstm", 31, "multiple of 2")]
)
def test_config_rejects_an_indivisible_width(architecture, width, message):
    with pytest.raises(InputError, match=message):
        ReverseModuleConfig(gloss_encoder=architecture, width=width)
