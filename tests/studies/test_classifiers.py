import numpy as np
import pytest
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lexsem import InputError
from lexsem.studies.classifiers import fit_logistic_regression, impute_features, standardize_features

FEATURES = np.random.default_rng(0).normal(3, 2, size=(60, 20))
TRAIN_ROWS = np.arange(40)


@pytest.mark.parametrize("class_count", [2, 3])
def test_logistic_regression_standardizes_and_scales_alpha_by_default(class_count):
    labels = np.array(list("abc"))[FEATURES[:, :class_count].argmax(axis=1)]
    reference = make_pipeline(StandardScaler(), LogisticRegression(alpha=2)).fit(FEATURES[:40], labels[:40])
    predictions = fit_logistic_regression(FEATURES, labels, TRAIN_ROWS)
    assert predictions.labels.tolist() == reference.predict(FEATURES).tolist()
    assert predictions.logits == pytest.approx(reference.decision_function(FEATURES), abs=1e-4)


def test_logistic_regression_applies_preprocessor_alpha_and_sample_weights():
    labels, weights = FEATURES[:, 0] > 3, np.arange(60) % 3 + 1
    features = np.where(np.eye(60, 20) > 0, np.nan, FEATURES)
    reference = make_pipeline(SimpleImputer(), LogisticRegression(alpha=10))
    reference.fit(features[:40], labels[:40], logisticregression__sample_weight=weights[:40])
    predictions = fit_logistic_regression(
        features, labels, TRAIN_ROWS, preprocess=impute_features, alpha=10, sample_weights=weights
    )
    assert predictions.logits == pytest.approx(reference.decision_function(features), abs=1e-4)


def test_logistic_regression_rejects_single_training_label():
    with pytest.raises(InputError, match="fewer than two"):
        fit_logistic_regression(FEATURES, np.arange(60) >= 40, TRAIN_ROWS)


def test_standardize_features_maps_nan_and_constants_to_zero():
    features = np.array([[1, 5], [3, 5], [np.nan, 5], [6, 9]])
    assert standardize_features(features, np.arange(3)).tolist() == [[-1, 0], [1, 0], [0, 0], [4, 0]]
