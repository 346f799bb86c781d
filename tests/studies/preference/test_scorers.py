import math

import numpy as np
import pytest
import torch
import transformers

from lexsem import Encoder, InputError, Usage, open_encoder
from lexsem.encoders.trained.word2vec import Word2Vec
from lexsem.records import Choice
from lexsem.studies.preference.ngrams import NgramModel
from lexsem.studies.preference.scorers import build_encoder_scorers, compute_margins, compute_success

USAGES = [Usage.from_marks(text) for text in ("the [[river]] bank is near", "in the [[cream]]")]


def build_reference_and_scorer(source_directory, output_directory, model_class):
    """Returns a random model with an output layer, its tokenizer, and lexsem's scorer of the saved model."""
    torch.manual_seed(0)
    model = model_class.from_config(transformers.AutoConfig.from_pretrained(source_directory, initializer_range=0.3))
    tokenizer = transformers.AutoTokenizer.from_pretrained(source_directory)
    model.save_pretrained(output_directory)
    tokenizer.save_pretrained(output_directory)
    [scorer] = build_encoder_scorers(Encoder(output_directory, precision=32)).values()
    return model.eval().requires_grad_(False), tokenizer, scorer


def test_ngram_model_computes_smoothed_probabilities():
    model = NgramModel(["a cat sat", "a dog sat", "a cat"])  # 11 tokens and 5 types, including the boundary token
    cat_probability = sat_probability = 3 / 17
    left_probability, right_probability = (1.25 + 1.5 * cat_probability) / 3, (0.25 + 1.5 * sat_probability) / 2
    usages = [Usage.from_marks("A [[cat]] sat")]
    assert model.score_unigrams(usages) == pytest.approx([math.log(cat_probability)])
    assert model.score_bigrams(usages) == pytest.approx([math.log(left_probability)])
    assert model.score_bigrams(usages, both_sides=True) == pytest.approx(
        [math.log(left_probability * right_probability)]
    )
    tokens = [*model.unigram_counts, "unseen"]
    assert sum(model.compute_bigram_probability("a", token) for token in tokens) == pytest.approx(1)


@pytest.mark.parametrize("architecture", ["cbow", "skipgram"])
def test_word2vec_scorers_use_the_output_layer(architecture):
    inputs, outputs = torch.randn(2, 4, 3, generator=torch.Generator().manual_seed(0))
    config = {"words": "a\nb\nc\nd", "ngram_sizes": [], "window": 1, "lowercase": True, "sample": 0.2}
    weights = {"inputs": inputs, "outputs": outputs, "counts": torch.tensor([5, 3, 1, 1])}
    scorers = build_encoder_scorers(Word2Vec(config | {"architecture": architecture}, weights)).values()
    choices = [Choice("a", "c", "", ("a b unknown _____ d a",)), Choice("a", "unknown", "", ("b _____",))]
    if architecture == "cbow":
        logits = outputs @ inputs[[1, 3]].mean(0)
        expected = [logits.log_softmax(0), logits.sigmoid().log()]
    else:
        logits, log_priors = inputs @ outputs.T, torch.tensor([0.1**0.5, 0.06**0.5, 0.1, 0.1]).log()
        expected = [logits.log_softmax(1)[:, [1, 3]].sum(1) + log_priors, logits.sigmoid().log()[:, [1, 3]].sum(1)]
    for scorer, scores in zip(scorers, expected, strict=True):
        margins = np.concatenate(compute_margins(scorer, choices))
        assert margins == pytest.approx([float(scores[0] - scores[2]), 0], abs=1e-5)


def test_causal_scorer_scores_the_whole_sentence(tiny_model, tmp_path):
    model, tokenizer, scorer = build_reference_and_scorer(
        tiny_model("gpt2"), tmp_path, transformers.AutoModelForCausalLM
    )
    batches = [tokenizer(usage.text, return_tensors="pt").input_ids for usage in USAGES]
    expected = [-model(token_ids, labels=token_ids).loss.item() * (token_ids.shape[1] - 1) for token_ids in batches]
    assert scorer(USAGES) == pytest.approx(expected, 1e-4)


def test_discriminator_scorer_scores_the_target_subwords(tiny_model, tmp_path):
    model_class = transformers.AutoModelForPreTraining
    model, tokenizer, scorer = build_reference_and_scorer(tiny_model("electra"), tmp_path, model_class)
    for usage, score in zip(USAGES, scorer(USAGES), strict=True):
        encoding = tokenizer(usage.text, return_tensors="pt")
        positions = sorted({encoding.char_to_token(offset) for offset in range(usage.start, usage.end)})
        expected = (1 - model(**encoding).logits[0, positions].sigmoid()).log().sum().item()
        assert score == pytest.approx(expected, abs=1e-4)


def test_build_encoder_scorers_rejects_vectors_without_an_output_layer():
    with pytest.raises(InputError, match="no output layer"):
        build_encoder_scorers(open_encoder("random"))


def test_compute_margins_fills_every_blank_and_a_tie_scores_half():
    scored_texts = []

    def score_by_offset(usages):
        scored_texts.extend(usage.to_marked_text() for usage in usages)
        return np.array([usage.start for usage in usages], float)

    [margins] = compute_margins(score_by_offset, [Choice("long", "a", "", ("_____ or _____", "_____"))])
    assert scored_texts[:4] == ["[[long]] or long", "long or [[long]]", "[[a]] or a", "a or [[a]]"]
    assert margins.tolist() == [1.5, 0]
    assert compute_success(np.array([*margins, -2])).tolist() == [1, 0.5, 0]
