import math

import numpy as np
import pytest
import torch
from sacrebleu.metrics import CHRF

from lexsem.errors import InputError
from lexsem.metrics.pairwise_chrf import compute_pairwise_chrf
from lexsem.models.definitions.config import GenerationConfig
from lexsem.models.definitions.drafts import MAX_GROUP_USAGES, DraftingMixin, Hypothesis
from lexsem.models.definitions.search import search_hypotheses
from lexsem.processors.definitions import DefinitionExample
from lexsem.records import Usage


class FakeModel(DraftingMixin):
    """Returns fixed hypotheses for each text, and records the requested texts."""

    def __init__(self, hypotheses_by_text):
        self.hypotheses_by_text, self.requested_texts = hypotheses_by_text, []

    def generate_hypotheses(self, usages, count):
        self.requested_texts += [usage.text for usage in usages]
        return [self.hypotheses_by_text.get(usage.text, []) for usage in usages]


def test_pairwise_chrf_matches_sacrebleu():
    texts = ["Petit objet de bois.", "petit objet", "la la la la", "la la", "é", "銀行 の", "zzz", ""]
    expected = [[CHRF().sentence_score(gloss, [reference]).score / 100 for reference in texts] for gloss in texts]
    assert compute_pairwise_chrf(texts) == pytest.approx(np.array(expected))


def test_pooling_prefers_the_gloss_that_citations_share():
    """The glosses share no character, so a confidence is the gloss's summed probability divided by 2 * 8."""
    shared = Hypothesis("ccc", math.log(0.4))
    model = FakeModel(
        {"x bank": [Hypothesis("aaa", math.log(0.6)), shared], "y bank": [Hypothesis("bbb", math.log(0.5)), shared]}
    )
    usages = [Usage("x bank", 2, 6), Usage("y bank", 2, 6)]
    pooled, single = model.generate_candidates([usages, usages[0]])
    assert [candidate.gloss for candidate in pooled] == ["ccc", "aaa", "bbb"]
    assert [candidate.confidence for candidate in pooled] == pytest.approx([0.8 / 16, 0.6 / 16, 0.5 / 16])
    assert single[0] == ("aaa", pytest.approx(0.6 / 8))
    assert model.requested_texts == ["x bank", "y bank"]


def test_confidence_without_log_probabilities_is_the_agreement_of_samples():
    glosses = ["bbb", *["aaa"] * 6, " "]
    model = FakeModel({"bank": list(map(Hypothesis, glosses)), "ice": [Hypothesis("aaa")] * 8})
    assert model.generate_candidates(["bank", "ice", "unknown"]) == [[("aaa", 0.75), ("bbb", 0.125)], [("aaa", 1)], []]


def test_candidates_differ_beyond_case_and_punctuation():
    model = FakeModel({"bank": list(map(Hypothesis, ["A slope.", "a slope", "a, slope!", "a firm", "money"]))})
    [candidates] = model.generate_candidates([["bank"]], k=2)
    assert ["slope" in candidate.gloss for candidate in candidates] == [True, False]


def test_group_is_limited_to_its_first_distinct_usages_with_context():
    model, usages = FakeModel({}), [Usage(f"bank {index}", 0, 4) for index in range(MAX_GROUP_USAGES + 1)]
    model.generate_candidates([["bank", usages[0], *usages]])
    assert model.requested_texts == [usage.text for usage in usages[:-1]]
    assert model.generate_candidates([]) == []


@pytest.mark.parametrize(
    ("groups", "k", "message"),
    [
        ("bank", 3, "must be a list"),
        (["a", []], 3, r"groups\[1\] is empty"),
        (["a"], 0, "k is 0"),
        (["a"], 21, "to 20"),
    ],
)
def test_generate_candidates_rejects_invalid_arguments(groups, k, message):
    with pytest.raises(InputError, match=message):
        FakeModel({}).generate_candidates(groups, k)


def test_search_log_probabilities_match_teacher_forcing(build_module, splits):
    model, generation = build_module().model, GenerationConfig(beams=3, max_tokens=5, length_penalty=1.5)
    sources = model.processor.encode_sources([item.usage for item in splits["train"][:4]])
    with torch.inference_mode():
        memory = model.network.encode(model.processor.collate_sources(sources))
        hypothesis_lists = search_hypotheses(model.network, memory, generation)
        examples = [
            DefinitionExample(source, hypothesis.token_ids)
            for source, hypotheses in zip(sources, hypothesis_lists, strict=True)
            for hypothesis in hypotheses
        ]
        nats = model.network.compute_nats(model.processor.collate(examples))
    hypotheses = [hypothesis for hypotheses in hypothesis_lists for hypothesis in hypotheses]
    assert len(hypotheses) == 12
    actual = [-hypothesis.log_probability * len(hypothesis.token_ids) for hypothesis in hypotheses]
    assert actual == pytest.approx(nats.tolist(), rel=1e-4)


def test_best_hypothesis_is_the_gloss_of_define(build_module, splits):
    model, usages = build_module().model, [item.usage for item in splits["train"][:4]]
    assert [hypotheses[0].gloss for hypotheses in model.generate_hypotheses(usages, 4)] == model.define(usages)
    [candidates] = model.generate_candidates([usages], k=5)
    confidences = [candidate.confidence for candidate in candidates]
    assert len(confidences) == 5
    assert [1, *confidences, 0] == sorted([1, *confidences, 0], reverse=True)
