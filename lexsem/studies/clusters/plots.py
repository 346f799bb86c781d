"""The scatter plot of a word's clusters."""

from collections.abc import Sequence

import numpy as np

from lexsem.results import Scatter
from lexsem.studies.clusters.clustering import Clustering, compute_principal_coordinates


def plot_clusters(word: str, vectors: np.ndarray, clustering: Clustering, names: Sequence[str] = ()) -> Scatter:
    """Plots `vectors` [usages, dim] on their first two principal components. Clusters without `names` are numbered."""
    centered = vectors - vectors.mean(axis=0)
    points = compute_principal_coordinates(centered @ centered.T)[:, [-1, -2]]
    names = names or [f"cluster {label + 1}" for label in range(clustering.labels.max() + 1)]
    groups = {name: points[clustering.labels == label].tolist() for label, name in enumerate(names)}
    return Scatter(f"Usages of {word}, in two principal components", groups)
