import numpy as np
import pytest
import torch
from transformers import AutoModelForMaskedLM, AutoTokenizer

from lexsem import Encoder, InputError, Usage, propose
from lexsem.corpora.resources import StudyData
from lexsem.records import AnnotatedUsage
from lexsem.studies.substitution.annotation import truncate_by_similarity, truncate_by_synonymy
from lexsem.studies.substitution.combination import combine_scores
from lexsem.studies.substitution.lexsub import evaluate_lexical_substitution
from lexsem.studies.substitution.proposals import Shortlist
from lexsem.studies.substitution.scoring import CandidateScorer
from lexsem.studies.substitution.usim import compute_overlap_features

USAGE = Usage.from_marks("the river [[bank]] is near")


@pytest.fixture(scope="module")
def encoder(tiny_model):
    return Encoder(tiny_model(), precision=32)


def compute_cosine(first, second):
    return first @ second / np.linalg.norm(first) / np.linalg.norm(second)


def test_candidate_scores_match_formulas(encoder):
    def embed_target(marked_text):
        return encoder.embed([Usage.from_marks(marked_text)], [2, 3], average=True)[0]

    target, candidate = embed_target("the river [[bank]] is near"), embed_target("the river [[ice]] is near")
    neighbours = [embed_target("the [[river]] bank is near"), embed_target("the river bank [[is]] near")]
    tts = compute_cosine(candidate, target)
    addcos = (tts + sum(compute_cosine(candidate, neighbour) for neighbour in neighbours)) / 3
    scorer = CandidateScorer(encoder, [USAGE], [["cream", "ice"]], last_layers=2)
    assert scorer.compute_scores("tts")[1] == pytest.approx(tts, abs=1e-5)
    assert scorer.compute_scores("addcos")[1] == pytest.approx(addcos, abs=1e-5)
    c2vf = (tts + 1) * (scorer.compute_scores("s2c")[1] + 1) / 4
    assert scorer.compute_scores("c2vf")[1] == pytest.approx(c2vf, abs=1e-5)
    examples = {("bank", "ice"): [Usage.from_marks("la [[bank]]"), Usage.from_marks("un [[bank]]")]}
    centroid = (embed_target("la [[bank]]") + embed_target("un [[bank]]")) / 2
    expected = [np.nan, compute_cosine(centroid, target)]
    assert scorer.compute_example_scores(examples) == pytest.approx(expected, abs=1e-5, nan_ok=True)


def test_mlm_score_matches_transformers_log_probability(encoder, tiny_model):
    tokenizer, model = AutoTokenizer.from_pretrained(tiny_model()), AutoModelForMaskedLM.from_pretrained(tiny_model())
    inputs = tokenizer(f"the river {tokenizer.mask_token} is near", return_tensors="pt")
    with torch.no_grad():
        [row] = model(**inputs).logits[inputs.input_ids == tokenizer.mask_token_id, : len(tokenizer)].log_softmax(1)
    expected = row[tokenizer("the", add_special_tokens=False).input_ids].mean().item()
    assert CandidateScorer(encoder, [USAGE], [["the"]]).compute_scores("mlm") == pytest.approx([expected], abs=1e-4)


def test_propose_returns_distinct_words_without_target(encoder, make_encoder):
    [words] = propose(encoder, [USAGE], k=200, language=None)
    assert "the" in words and "bank" not in words and len(set(words)) == len(words)
    with pytest.raises(InputError, match="not a masked language model"):
        propose(make_encoder({"bank": [[1, 0]]}), [USAGE])


def test_lexsub_pools_candidates_by_lemma_without_phrases(encoder):
    golds = [("ice",), ("cream", "ice cream"), ("well-known",)]
    data = StudyData([AnnotatedUsage(USAGE, substitutes=gold) for gold in golds])
    result = evaluate_lexical_substitution(encoder, data)
    assert [sorted(row["ranking"]) for row in result.predictions] == [["cream", "ice"]] * 2
    assert result.figures[0].estimate.value == 0.75
    assert data.ledger.dropped == {"without a substitute of one word": 1}


def test_out_of_ten_includes_phrase_items_and_excludes_single_responses(encoder, monkeypatch):
    monkeypatch.setattr(Shortlist, "select_top_lemmas", lambda *_: ["la", "Ice"])
    golds = [{"ice": 3, "cream": 1, "pn": 1}, {"ice cream": 2}, {"ice": 1}, {"cream": 1, "cream ": 1}]
    data = StudyData([AnnotatedUsage(USAGE, substitutes=tuple(gold), weights=tuple(gold.values())) for gold in golds])
    result = evaluate_lexical_substitution(encoder, data)
    assert [result.get_metrics()[key] for key in ("best", "oot", "oot_mode")] == [0, 25, 50]
    assert [row["gold"] for row in result.predictions] == [["ice", "cream", "pn"], ["ice"], ["cream"]]
    assert data.ledger.notes["test usages excluded from best and out-of-ten, with fewer than two responses"] == 1


def test_lexsub_pools_merge_forms_and_separate_parts_of_speech(encoder):
    rows = [("[[banks]]", "NNS", "Ice"), ("[[Bank]]", "noun", "ice"), ("[[bank]]", "n", "la"), ("[[bank]]", "V", "un")]
    items = [AnnotatedUsage(Usage.from_marks(text), pos, (word,)) for text, pos, word in rows]
    result = evaluate_lexical_substitution(encoder, StudyData(items, language="en"))
    assert [sorted(row["ranking"]) for row in result.predictions] == [["ice", "la"]] * 3 + [["un"]]
    with pytest.raises(InputError, match="nothing to rank"):
        evaluate_lexical_substitution(encoder, StudyData(items[:2]))


def test_combine_scores_reads_only_training_labels():
    rng, usage_indices = np.random.default_rng(0), np.repeat(np.arange(60), 4)
    features, train_mask = rng.normal(size=(240, 2)), np.arange(60) < 30
    weights = np.where(train_mask[usage_indices], features[:, 0] > 0, features[:, 1] > 0).astype(float)
    scores = combine_scores(features, weights, usage_indices, train_mask)
    assert np.mean(scores.reshape(60, 4).argmax(axis=1) == features[:, 0].reshape(60, 4).argmax(axis=1)) > 0.85
    training_weights = weights * train_mask[usage_indices]
    assert np.array_equal(scores, combine_scores(features, training_weights, usage_indices, train_mask))


def test_filters_truncate_at_first_unrelated_pair():
    assert truncate_by_synonymy("abcd", {"a": ["b"], "c": ["b"], "d": ["a"]}) == "abc"
    angles = {"a": 0, "b": 0.1, "c": 0.9, "d": 1.9}
    vectors = {word: np.array([np.cos(angle), np.sin(angle)]) for word, angle in angles.items()}
    # The minimum cosine is 0.597. That of b and c is 0.697, and that of c and d is 0.540.
    assert truncate_by_similarity("abcd", vectors, 0.2) == "abc"
    assert truncate_by_similarity("adb", vectors, 0.2) == "a"


def test_overlap_features_are_jaccard_gap_and_mean_cosine():
    vectors = dict(zip("abc", np.eye(3), strict=True))
    assert compute_overlap_features({"a": 1, "b": 1}, {"a": 1, "c": 1}, vectors) == [1 / 3, 0.5, 0.25]
    assert np.isnan(compute_overlap_features({}, {"a": 1}, vectors)).all()
