import pytest
import torch
from transformers.modeling_outputs import BaseModelOutput

from lexsem.models.definitions.config import GenerationConfig
from lexsem.models.definitions.search import run_beam_search
from lexsem.processors.vocabularies import END


@pytest.mark.parametrize(
    "settings",
    [
        {"beams": 1, "repetition_penalty": 1.3},
        {"beams": 2, "no_repeat_ngram": 0},
        {"length_penalty": 2.0},
        {"length_penalty": 0.0},
    ],
)
def test_beam_search_matches_transformers_generate(build_module, splits, settings):
    generation = GenerationConfig(max_tokens=9, **settings)
    model = build_module(pointer=False).model
    backbone, processor = model.network.backbone, model.processor
    end_mask = torch.zeros(backbone.config.vocab_size).index_fill(0, torch.tensor(END), 1)
    # The end token's logit oscillates with the decoder's state, so that glosses differ in length.
    backbone.lm_head.register_forward_hook(
        lambda _, states, logits: logits + 3 * end_mask * (9 * states[0][..., :1]).sin()
    )
    sources = processor.encode_sources([item.usage for item in splits["train"]])
    beam_settings = {"length_penalty": generation.length_penalty, "early_stopping": True}
    with torch.inference_mode():
        memory = model.network.encode(processor.collate_sources(sources))
        expected = backbone.generate(
            encoder_outputs=BaseModelOutput(last_hidden_state=memory.states),
            attention_mask=memory.attention_mask,
            num_beams=generation.beams,
            min_new_tokens=1,
            max_new_tokens=generation.max_tokens,
            repetition_penalty=generation.repetition_penalty,
            no_repeat_ngram_size=generation.no_repeat_ngram,
            **(beam_settings if generation.beams > 1 else {}),
        ).tolist()
        token_ids = run_beam_search(model.network, memory, generation)
    assert token_ids == [row[1 : row.index(END) + 1] if END in row else row[1:] for row in expected]
    assert len(set(map(len, token_ids))) > 1
