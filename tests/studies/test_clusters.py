import sys

import numpy as np
import pytest
from sklearn.cluster import AgglomerativeClustering
from sklearn.metrics import calinski_harabasz_score, silhouette_score

from lexsem import InputError, Usage
from lexsem.corpora.resources import StudyData
from lexsem.records import AnnotatedUsage, UsagePair
from lexsem.studies.clusters.clusterability import evaluate_clusterability
from lexsem.studies.clusters.clustering import cluster_vectors
from lexsem.studies.clusters.partitionability import compute_partitionability
from lexsem.studies.clusters.prototypes import evaluate_prototypes


def make_blobs(sizes, deviation, seed=0):
    centers = np.repeat(np.eye(8)[: len(sizes)], sizes, axis=0)
    return centers + deviation * np.random.default_rng(seed).normal(size=centers.shape)


@pytest.mark.parametrize("seed", range(4))
def test_agglomerative_silhouette_matches_scikit_learn(seed):
    vectors = make_blobs([5, 4, 3], 0.6, seed)
    models = (AgglomerativeClustering(count, metric="cosine", linkage="average") for count in range(2, 11))
    expected = max(silhouette_score(vectors, model.fit_predict(vectors), metric="cosine") for model in models)
    assert cluster_vectors(vectors).silhouette == pytest.approx(expected)


def test_kmeans_labels_blobs_by_size_and_computes_variance_ratio():
    vectors = make_blobs([3, 6, 4], 0.05)
    clustering = cluster_vectors(vectors, "kmeans")
    assert clustering.labels.tolist() == [2] * 3 + [0] * 6 + [1] * 4
    assert clustering.silhouette == pytest.approx(silhouette_score(vectors, clustering.labels))
    expected_ratio = calinski_harabasz_score(vectors, clustering.labels) * (3 - 1) / (13 - 3)
    assert clustering.variance_ratio == pytest.approx(expected_ratio)


def test_separability_and_dip_distinguish_two_blobs_from_one():
    bimodal, unimodal = cluster_vectors(make_blobs([10, 10], 0.05)), cluster_vectors(make_blobs([20], 0.05))
    assert bimodal.separability < 0.1 < unimodal.separability
    assert bimodal.compute_dip_p_value() < 0.01 < unimodal.compute_dip_p_value()


@pytest.mark.parametrize("algorithm", ["agglomerative", "kmeans"])
def test_cluster_vectors_puts_equal_vectors_in_one_cluster(algorithm):
    clustering = cluster_vectors(np.ones((5, 3)), algorithm)
    assert (clustering.labels.tolist(), clustering.silhouette) == ([0] * 5, 0)


def test_partitionability_returns_agreement_and_midrange_fraction():
    usage, ratings = Usage.whole("bank"), [(1, 2), (2, 1), (3, 3), (4, 4), (5, 5)]
    pairs = [UsagePair(usage, usage, 0, ratings=(("a", first), ("b", second))) for first, second in ratings]
    assert compute_partitionability(pairs) == {"bank": pytest.approx((1 - 6 * 2 / (5 * 24), 0.6))}


def test_clusterability_reports_members_and_plot_without_diptest(make_encoder, monkeypatch):
    monkeypatch.setitem(sys.modules, "diptest", None)
    vectors = {f"bank{index}": [vector] for index, vector in enumerate(make_blobs([4, 2], 0.01))}
    records = [AnnotatedUsage(Usage.whole(word, "bank")) for word in [*vectors, "unknown"]]
    data = StudyData([*records, AnnotatedUsage(Usage.whole("bank0", "rare"))])
    result = evaluate_clusterability(make_encoder(vectors), data)
    [row] = result.predictions
    expected = [[f"[[bank{index}]]" for index in indices] for indices in (range(4), (4, 5))]
    assert [sorted(members) for members in row["members"]] == expected
    assert "Usages of bank" in result.plots[-1].title
    assert {name: len(points) for name, points in result.plots[-1].groups.items()} == {"cluster 1": 4, "cluster 2": 2}
    with pytest.raises(InputError, match="No word has 4 usages"):
        evaluate_clusterability(make_encoder(vectors), StudyData(records[:3]))


def test_prototypes_improve_accuracy_for_high_variance_senses(make_encoder):
    """Two usages of one sense of "wide" are as distant as two senses of any other word."""
    vectors = {f"wide{index}": [np.eye(14)[index % 2] + np.eye(14)[2 + index]] for index in range(12)}
    vectors |= {"x": [np.eye(14)[0]], "unlike": [np.eye(14)[:4].sum(axis=0)]}
    rows = [(f"wide{index}", f"wide{(index + step) % 12}", "wide", step - 1) for index in range(12) for step in (1, 2)]
    rows += [("x", word, f"w{index}", float(word == "x")) for index in range(30) for word in ("x", "unlike")]
    pairs = [
        UsagePair(Usage.whole(first, lemma), Usage.whole(second, lemma), label, split=split)
        for split in ("train", "validation", "test")
        for first, second, lemma, label in rows
    ]
    result = evaluate_prototypes(make_encoder(vectors), StudyData(pairs))
    assert [metric.estimate.value for metric in result.figures] == pytest.approx([1, 72 / 84])
    assert result.details["clustered_words"] == 1
