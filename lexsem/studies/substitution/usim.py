"""Usage similarity learned from cosines and from the overlap of substitutes (Garí Soler 2021, 4.3.3)."""

from collections.abc import Mapping, Sequence
from typing import Literal

import numpy as np
from sklearn.linear_model import LinearRegression

from lexsem.bounds import NonNegativeInt
from lexsem.corpora.corpus import Corpus
from lexsem.corpora.resources import StudyData
from lexsem.corpora.substitutes.lexsub import read_lexsub
from lexsem.encoders.base import BaseEncoder
from lexsem.errors import InputError, validate_choice
from lexsem.metrics.bootstrap import bootstrap
from lexsem.metrics.correlations import compute_spearman
from lexsem.metrics.substitutes import compute_gap
from lexsem.records import UsagePair, require_record_type
from lexsem.results import Bars, Figure, Result, Table
from lexsem.studies.classifiers import fit_logistic_regression, standardize_features
from lexsem.studies.layers import add_layer_curves, select_averaged_layers
from lexsem.studies.pairs import compute_pair_cosines
from lexsem.studies.substitution.annotation import Annotator, Substitutes
from lexsem.studies.substitution.candidates import strip_answers

type SubstituteSource = Literal["automatic", "gold"]

_OVERLAP_FEATURES = ("common substitutes", "GAP", "cosine of substitutes")
_ALL_FEATURES = (*_OVERLAP_FEATURES, "cosine of targets")
_FEATURES_BY_MODEL = {"combined": _ALL_FEATURES, "substitutes": _OVERLAP_FEATURES, "embeddings": _ALL_FEATURES[-1:]}


def evaluate_supervised_usim(
    encoder: BaseEncoder,
    data: StudyData,
    annotator: Annotator,
    substitutes: SubstituteSource = "automatic",
    last_layers: NonNegativeInt | None = 4,
) -> Result:
    """Predicts the labels of pairs from their substitutes and cosines. A missing feature counts as the mean.

    For graded labels, `score` is the mean over lemmas of Spearman's correlation, with a linear regression fitted on
    the other lemmas. For the labels 0 and 1 with a training split, it is the test accuracy of a logistic regression.

    Args:
        encoder: The source of vectors.
        data: Labelled pairs.
        annotator: Gives the automatic substitutes, and the word vectors that compare substitutes.
        substitutes: `gold` uses LexSub's annotations, which exist only for Usim's pairs.
        last_layers: The number of layers that are averaged for the targets' cosine. None averages all layers.
    """
    pairs = data.lemmatized_records
    require_record_type(pairs, UsagePair)
    if validate_choice("study.substitutes", substitutes, SubstituteSource) == "gold":
        annotations = _read_gold_substitutes(pairs, data)
    else:
        usages = list(dict.fromkeys(usage for pair in pairs for usage in (pair.first, pair.second)))
        by_usage = dict(zip(usages, annotator.annotate_usages(encoder, data, usages), strict=True))
        annotations = [(by_usage[pair.first], by_usage[pair.second]) for pair in pairs]
    if not any(first and second for first, second in annotations):
        raise InputError("No pair has substitutes on both sides. Choose others with study.annotator.candidates.")
    words = (word for first, second in annotations for word in (*first, *second))
    vectors = annotator.compute_word_vectors(encoder, words)
    cosines = compute_pair_cosines(encoder, pairs, select_averaged_layers(encoder, last_layers))
    overlaps = np.array([compute_overlap_features(first, second, vectors) for first, second in annotations])
    features = np.column_stack([overlaps, cosines.averaged])
    task = _RegressionTask(pairs)

    def select_features(names: Sequence[str]) -> np.ndarray:
        return features[:, [_ALL_FEATURES.index(name) for name in names]]

    def compute_mean_score(selected_features: np.ndarray) -> float:
        return task.score_predictions(task.predict_labels(selected_features)).mean()

    predictions = {model: task.predict_labels(select_features(names)) for model, names in _FEATURES_BY_MODEL.items()}
    metrics = [
        Figure(f"{task.key}_{model}", f"{task.label}, {model}", bootstrap(np.mean, task.score_predictions(predicted)))
        for model, predicted in predictions.items()
    ]
    ablations = {
        ablated: compute_mean_score(select_features([name for name in _ALL_FEATURES if name != ablated]))
        for ablated in _ALL_FEATURES
    }
    rows = [
        pairs[index].shown()
        | {"label": pairs[index].label, "prediction": float(predictions["combined"][index])}
        | {"substitutes1": list(annotations[index][0]), "substitutes2": list(annotations[index][1])}
        for index in task.test_rows.tolist()
    ]
    series, baselines = {"without": list(ablations.values())}, {"all": metrics[0].estimate.value}
    bars = Bars("Without each feature", task.label, list(ablations), series, baselines)
    details = {f"without_{name.lower().replace(' ', '_')}": value for name, value in ablations.items()}
    result = Result(metrics, rows, details | {"test_items": len(rows)}, [bars], [Table.sample(rows, list(rows[0])[1:])])
    curve = [compute_mean_score(np.column_stack([overlaps, column])) for column in cosines.by_layer.T]
    add_layer_curves(result, task.label, {"combined": curve})
    return result


def compute_overlap_features(first: Substitutes, second: Substitutes, vectors: Mapping[str, np.ndarray]) -> list[float]:
    """Compares the substitutes of two usages, given a unit vector for each substitute.

    Returns:
        The Jaccard index, the GAP averaged over both directions, and the mean cosine between a substitute of each
        usage. All three are NaN if either usage has no substitute.
    """
    if not first or not second:
        return [np.nan] * len(_OVERLAP_FEATURES)
    cosines = [cosine for left in first for right in second if not np.isnan(cosine := vectors[left] @ vectors[right])]
    first_ranking, second_ranking = (sorted(side, key=side.__getitem__, reverse=True) for side in (first, second))
    return [
        len(first.keys() & second.keys()) / len(first.keys() | second.keys()),
        (compute_gap(first_ranking, second) + compute_gap(second_ranking, first)) / 2,
        float(np.mean(cosines)) if cosines else np.nan,
    ]


class _RegressionTask:
    """Binary classification with a training split, or else leave-one-lemma-out regression.

    Attributes:
        key: The prefix of the metric's keys.
        label: The metric's name in the report.
        test_rows: The indices of the pairs that are scored.
    """

    def __init__(self, pairs: Sequence[UsagePair]) -> None:
        self.gold = np.array([pair.label for pair in pairs])
        lemmas = np.array([pair.word for pair in pairs], dtype=object)
        self.train_rows = np.flatnonzero([pair.split == "train" for pair in pairs])
        self.is_binary = set(self.gold) == {0, 1} and len(self.train_rows) > 0
        self.test_rows = np.flatnonzero([not self.is_binary or pair.split in (None, "test") for pair in pairs])
        self.key, self.label = ("accuracy", "Accuracy") if self.is_binary else ("spearman", "Mean Spearman by lemma")
        self.lemma_masks = [] if self.is_binary else [lemmas == lemma for lemma in dict.fromkeys(lemmas)]
        if not len(self.test_rows) or (not self.is_binary and len(self.lemma_masks) < 2):
            raise InputError("This study needs two lemmas or more; or labels of 0 and 1, with training and test pairs.")

    def predict_labels(self, features: np.ndarray) -> np.ndarray:
        """Returns a prediction for every pair, from `features` [pairs, features]."""
        if self.is_binary:
            return fit_logistic_regression(features, self.gold, self.train_rows).labels
        predictions = np.empty(len(features))
        for held_out in self.lemma_masks:
            scaled = standardize_features(features, ~held_out)
            model = LinearRegression().fit(scaled[~held_out], self.gold[~held_out])
            predictions[held_out] = model.predict(scaled[held_out])
        return predictions

    def score_predictions(self, predictions: np.ndarray) -> np.ndarray:
        """Returns whether each test pair is correct, or each lemma's correlation, with 0 where it is undefined."""
        if self.is_binary:
            return (predictions == self.gold)[self.test_rows]
        return np.nan_to_num([compute_spearman(predictions[mask], self.gold[mask]) for mask in self.lemma_masks])


def _read_gold_substitutes(pairs: Sequence[UsagePair], data: StudyData) -> list[tuple[Substitutes, Substitutes]]:
    """Looks up both usages of each pair in LexSub, by the item numbers in the pair's id, as in `coach.n 3 7`."""
    items_by_number = {(item.id or "").split()[-1]: item for item in data.read(Corpus(read_lexsub, "lexsub"))}
    annotations = []
    for pair in pairs:
        items = [items_by_number.get(number) for number in (pair.id or "").split()[1:]]
        if len(items) != 2 or not all(item and item.usage.headword == pair.first.headword for item in items):
            raise InputError(
                "Gold substitutes are LexSub's, so they need Usim's pairs. Use study.substitutes=automatic."
            )
        first, second = (strip_answers(item.gold) for item in items if item)
        annotations.append((first, second))
    return annotations
