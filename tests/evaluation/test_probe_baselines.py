import numpy as np
import torch
from sklearn.neighbors import KNeighborsClassifier

from lexsem.evaluation.probe_baselines import predict_with_neighbours
from lexsem.splits.labelled_tokens import LabelledToken


def test_predict_with_neighbours_matches_scikit_learn_within_each_lemma():
    rng = np.random.default_rng(0)
    lemmas, labels = rng.choice(["be", "bank"], 1500, p=[0.9, 0.1]), rng.choice(["1", "2"], 1500)
    tokens = [LabelledToken(None, label, lemma, lemma, "") for lemma, label in zip(lemmas, labels, strict=True)]
    features = torch.from_numpy(rng.standard_normal((1500, 2, 4), dtype=np.float32))
    mixing_matrix, is_test = torch.tensor([[1.0, 0], [1, 1]]), np.arange(1500) < 100
    predictions = predict_with_neighbours(mixing_matrix, tokens[100:], features[100:], tokens[:100], features[:100], 5)
    for view_index, vectors in enumerate([features[:, 0].numpy(), features.sum(dim=1).numpy()]):
        for lemma in ("be", "bank"):
            training_mask, test_indices = (lemmas == lemma) & ~is_test, np.flatnonzero((lemmas == lemma) & is_test)
            classifier = KNeighborsClassifier(metric="cosine").fit(vectors[training_mask], labels[training_mask])
            assert predictions[view_index, test_indices].tolist() == classifier.predict(vectors[test_indices]).tolist()
