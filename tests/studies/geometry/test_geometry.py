import numpy as np
import pytest
import torch
from scipy.stats import chi

from lexsem import Encoder, InputError
from lexsem.encoders.tokens import Tokens, stream_tokens
from lexsem.records import Text
from lexsem.splits.sentence_sample import SentenceSample
from lexsem.studies.geometry.cohesion import compute_centroid_distances
from lexsem.studies.geometry.concentration import compute_sums_by_dimension
from lexsem.studies.geometry.decomposition import measure_decomposition
from lexsem.studies.geometry.segments import compute_segment_errors, measure_segment_bias
from lexsem.studies.geometry.type_sums import TypeSums

WORDS = ["the", "river", "bank", "is", "near", "ice", "cream", "in", "la", "un"]


def create_sample(paired, count=240):
    rng = np.random.default_rng(0)
    return SentenceSample([Text("a", [" ".join(rng.choice(WORDS, 5)) for _ in range(count)])], paired=paired)


def test_centroid_distances_match_worked_example():
    types, vectors = list("aaabbc"), torch.tensor([[0.0], [1], [5], [10], [12], [-4]]) + 1000
    sums = TypeSums(1)
    sums.add_tokens(types, vectors)
    _, cohesion, separation = compute_centroid_distances([Tokens(0, types, torch.zeros(6), vectors)], sums)
    np.testing.assert_allclose(cohesion[:5], np.sqrt([4 * 1.5, 1.5, 9 * 1.5, 2, 2]), atol=1e-4)
    np.testing.assert_allclose(separation, [4, 5, 6, 8, 10, 6], atol=1e-4)


def test_cohesion_does_not_depend_on_frequency():
    types = ["common"] * 2000 + [f"rare {number // 2}" for number in range(2000)]
    vectors, sums = torch.randn(4000, 200, generator=torch.Generator().manual_seed(0)), TypeSums(200)
    sums.add_tokens(types, vectors)
    _, cohesion, _ = compute_centroid_distances([Tokens(0, types, torch.zeros(4000), vectors)], sums)
    assert cohesion[2000:].mean() == pytest.approx(cohesion[:2000].mean(), rel=0.01)


def test_type_sums_are_kept_when_the_table_grows():
    sums = TypeSums(2)
    for _ in range(2):
        sums.add_tokens([str(number) for number in range(3000)], torch.ones(3000, 2))
    assert sums.counts.unique().tolist() == [2] and sums.squared_norms.unique().tolist() == [4]


def test_segment_errors_match_equation_6_6():
    sums = TypeSums(1, cells=2)
    sums.add_tokens(list("aaab"), torch.tensor([[0.0], [2], [5], [9]]), torch.tensor([0, 0, 1, 0]))
    types, same_segment, other_segment = compute_segment_errors(sums, ([0], [1]))
    assert (types, same_segment.tolist(), other_segment.tolist()) == (["a"], [[1, 0]], [[(25 + 9) / 2, 16]])


def test_segment_bias_exceeds_the_control(tiny_model):
    metrics = measure_segment_bias(Encoder(tiny_model(), precision=32), create_sample(paired=True)).get_metrics()
    assert metrics["segments_d"] < 5 * metrics["segments_d_control"] < 0


def test_stream_tokens_assigns_segments(tiny_model):
    [tokens] = stream_tokens(Encoder(tiny_model()), [["the the", "the"]])
    assert (tokens.types, tokens.segments.tolist()) == (["the"] * 3, [0, 0, 1])


def test_concentration_of_gaussian_vectors_matches_theory():
    vectors = torch.randn(40_000, 8, generator=torch.Generator().manual_seed(0)) + 5
    count, total, squares = compute_sums_by_dimension(lambda: iter(vectors.split(4096))).sum(axis=0)
    dimensions = np.arange(1, 9)
    np.testing.assert_allclose((total / count)[:2], [chi.mean(dimensions), 2**0.5 * chi.mean(dimensions)], rtol=0.03)
    np.testing.assert_allclose((squares / count)[2], 1 / dimensions, rtol=0.03)


@pytest.mark.parametrize("family", ["bert", "gpt2"])
def test_term_fractions_sum_to_one_and_correlate_with_themselves(tiny_model, family):
    directory = str(tiny_model(family))
    metrics = measure_decomposition(
        Encoder(directory, precision=32), create_sample(paired=False), other=directory
    ).get_metrics()
    for layer in range(4):
        terms = ("input", "attention", "feed_forward", "bias")
        assert sum(metrics[f"{term}_layer_{layer}"] for term in terms) == pytest.approx(1, abs=1e-5)
    assert metrics["correlation_attention_layer_2"] == pytest.approx(1)
    assert 0.3 < metrics["r2_layer_1"] < 1


def test_decomposition_rejects_another_vocabulary(tiny_model):
    with pytest.raises(InputError, match="vocabulary of"):
        measure_decomposition(Encoder(tiny_model()), create_sample(paired=False), other=str(tiny_model("roberta")))
