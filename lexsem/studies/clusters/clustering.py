"""Clustering of one word's vectors, with the number of clusters selected by silhouette, and clusterability metrics."""

import warnings
from typing import Literal, NamedTuple

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
from threadpoolctl import threadpool_limits

from lexsem.errors import validate_choice
from lexsem.metrics.cosines import l2_normalize

type Algorithm = Literal["agglomerative", "kmeans"]

MIN_USAGES = 4
MAX_USAGES = 1000

_MAX_CLUSTERS = 10


class Clustering(NamedTuple):
    """A partition of one word's usages. SSE is the sum of squared distances to the clusters' centroids.

    Attributes:
        labels: Each usage's cluster, [usages]. Clusters are numbered from 0, largest first.
        distances: [usages, usages].
        silhouette: The mean silhouette coefficient.
        variance_ratio: The between-cluster sum of squares divided by the SSE, or NaN if the SSE is 0.
        separability: The SSE divided by the SSE with one cluster fewer, or NaN if the latter is 0.
    """

    labels: np.ndarray
    distances: np.ndarray
    silhouette: float
    variance_ratio: float
    separability: float

    def compute_dip_p_value(self) -> float:
        """Returns the p-value of Hartigan's unimodality test on the distances, or NaN without the extra `clusters`."""
        try:
            from diptest import diptest
        except ImportError:
            return np.nan
        with warnings.catch_warnings():
            # For a sample larger than any in its table, diptest warns and uses the largest one's critical values.
            warnings.simplefilter("ignore", UserWarning)
            return float(diptest(squareform(self.distances, checks=False))[1])

    def sort_members_by_centrality(self) -> list[list[int]]:
        """Returns each cluster's row indices, in increasing order of total distance to the cluster's other rows."""
        clusters = (np.flatnonzero(self.labels == label) for label in range(self.labels.max() + 1))
        return [rows[self.distances[np.ix_(rows, rows)].sum(axis=1).argsort()].tolist() for rows in clusters]


def cluster_vectors(vectors: np.ndarray, algorithm: Algorithm = "agglomerative") -> Clustering:
    """Returns the partition into 2 to 10 clusters that has the highest silhouette. Equal vectors form one cluster.

    Args:
        vectors: [usages, dim].
        algorithm: `agglomerative` is average linkage on cosine distances, and `kmeans` uses Euclidean distances.
    """
    vectors, cluster_counts = vectors.astype(float), range(2, min(_MAX_CLUSTERS, len(vectors) - 1) + 1)
    gram_matrix = vectors @ vectors.T
    if validate_choice("study.algorithm", algorithm, Algorithm) == "agglomerative":
        distances = np.nan_to_num(1 - l2_normalize(vectors) @ l2_normalize(vectors).T, nan=1).round(9).clip(min=0)
        np.fill_diagonal(distances, 0)
        tree = linkage(squareform(distances, checks=False), "average")
        partitions = [fcluster(tree, count, "maxclust") for count in cluster_counts]
    else:
        squared_norms = gram_matrix.diagonal()
        distances = np.sqrt((np.add.outer(squared_norms, squared_norms) - 2 * gram_matrix).round(9).clip(min=0))
        points = compute_principal_coordinates(gram_matrix)
        with warnings.catch_warnings(), threadpool_limits(1):
            # Duplicate vectors can yield fewer clusters than requested.
            warnings.simplefilter("ignore", ConvergenceWarning)
            partitions = [KMeans(count, n_init=10, random_state=0).fit_predict(points) for count in cluster_counts]
    partitions = [np.zeros(len(vectors), int), *map(_relabel_by_size, partitions)]
    silhouettes = [_compute_silhouette(distances, labels) for labels in partitions[1:]]
    best_index = 1 + int(np.argmax(silhouettes))
    total_sse, coarser_sse, sse = (
        _compute_sse(gram_matrix, partitions[index]) for index in (0, best_index - 1, best_index)
    )
    tolerance = 1e-9 * gram_matrix.trace()
    return Clustering(
        partitions[best_index],
        distances,
        silhouettes[best_index - 1],
        variance_ratio=(total_sse - sse) / sse if sse > tolerance else np.nan,
        separability=sse / coarser_sse if coarser_sse > tolerance else np.nan,
    )


def compute_principal_coordinates(gram_matrix: np.ndarray) -> np.ndarray:
    """Returns points [n, n] whose dot products are `gram_matrix` [n, n]. The last axis has the largest eigenvalue."""
    eigenvalues, eigenvectors = np.linalg.eigh(gram_matrix)
    return eigenvectors * np.sqrt(eigenvalues.clip(min=0))


def _compute_silhouette(distances: np.ndarray, labels: np.ndarray) -> float:
    """Returns scikit-learn's `silhouette_score`, or 0 for one cluster.

    On so few points, scikit-learn's input validation takes twenty times as long as the computation.
    """
    one_hot, rows = np.eye(labels.max() + 1)[labels], np.arange(len(labels))
    distance_sums, sizes = distances @ one_hot, one_hot.sum(axis=0)
    if len(sizes) < 2:
        return 0.0
    intra_cluster = distance_sums[rows, labels] / np.maximum(sizes[labels] - 1, 1)
    mean_distances = distance_sums / sizes
    mean_distances[rows, labels] = np.inf
    nearest_cluster = mean_distances.min(axis=1)
    coefficients = (nearest_cluster - intra_cluster) / np.maximum(np.maximum(intra_cluster, nearest_cluster), 1e-12)
    return float(np.mean(coefficients * (sizes[labels] > 1)))


def _relabel_by_size(labels: np.ndarray) -> np.ndarray:
    _, indices, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    return np.argsort(np.argsort(-sizes, kind="stable"))[indices]


def _compute_sse(gram_matrix: np.ndarray, labels: np.ndarray) -> float:
    """Returns the sum of squared distances to the clusters' centroids, from the vectors' dot products."""
    one_hot = np.eye(labels.max() + 1)[labels]
    return float(gram_matrix.trace() - np.sum(np.vecdot(one_hot.T @ gram_matrix, one_hot.T) / one_hot.sum(axis=0)))
