"""What lowers the topographic similarity of artificial languages (Mickus 2022, 3.2 and Table 3.1)."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import stats
from threadpoolctl import threadpool_limits

from lexsem.bounds import NonNegativeInt, Seed
from lexsem.corpora.artificial import CONCEPT_COUNT, FACTOR_LEVELS, ArtificialLanguage, Factors
from lexsem.errors import InputError
from lexsem.metrics.distances import compute_form_distances, compute_meaning_distances
from lexsem.metrics.mantel import Correlation, mantel
from lexsem.records import require_record_type
from lexsem.results import Bars, Estimate, Figure, Result, Table
from lexsem.runtime.progress import show_progress

_SIGNIFICANCE_LEVEL = 0.05


def measure_artificial_topography(
    languages: Sequence[ArtificialLanguage],
    method: Correlation = "pearson",
    permutations: NonNegativeInt = 999,
    meaning: str = "hamming",
    form: str = "levenshtein_normalised",
    seed: Seed = 0,
) -> Result:
    """Regresses each language's Mantel correlation on its factors.

    `score` is the intercept: the fitted correlation of a fully compositional language.

    Args:
        languages: The generated languages.
        method: The correlation.
        permutations: The number of permutations of each test.
        meaning: The distance between meanings.
        form: The distance between messages.
        seed: Seeds the permutations.
    """
    require_record_type(languages, ArtificialLanguage)
    if permutations < 1 / _SIGNIFICANCE_LEVEL:
        raise InputError("study.permutations must be at least 20 for a p below 0.05.")
    predictions, tests = [], defaultdict(list)
    with threadpool_limits(1):
        for index, (setting, run, pairs) in enumerate(show_progress(languages, "Languages")):
            meanings, messages = zip(*pairs, strict=True)
            distances = (
                [compute_meaning_distances(np.array(meanings), meaning)],
                [compute_form_distances(messages, [form])[form]],
            )
            test = mantel(*distances, method, permutations, seed * len(languages) + index)
            # Where all messages are equally far apart, there is no correlation, and nothing significant.
            r, p = (None, 1.0) if np.isnan(test.r) else (test.r.item(), test.p.item())
            tests[setting].append((r or 0, p))
            columns = setting._asdict() if isinstance(setting, Factors) else {"baseline": setting}
            predictions.append({**columns, "run": run, "r": r, "p": p})

    fitted_rows = [
        prediction for prediction in predictions if "baseline" not in prediction and prediction["r"] is not None
    ]
    means = {setting: np.mean(runs, axis=0).tolist() for setting, runs in tests.items()}
    insignificant_mask = [
        p >= _SIGNIFICANCE_LEVEL
        for key, (_, p) in means.items()
        if isinstance(key, Factors) and key.holisticity < CONCEPT_COUNT
    ]
    details = {"languages_fitted": len(fitted_rows), "insignificant_settings": float(np.mean(insignificant_mask))}
    rows = [{"baseline": setting, "r": r, "p": p} for setting, (r, p) in means.items() if isinstance(setting, str)]
    details |= {f"{key}_{row['baseline']}": row[key] for row in rows for key in "rp"}
    mean_by_level = {
        f"{factor} {level}": float(
            np.mean([prediction["r"] for prediction in fitted_rows if prediction[factor] == level])
        )
        for factor, levels in FACTOR_LEVELS.items()
        for level in levels
    }
    plot = Bars(
        "Mean correlation at each level of a factor", "Mantel's r", list(mean_by_level), {"": [*mean_by_level.values()]}
    )
    return Result(
        _fit_regression(fitted_rows), predictions, details, [plot], [Table("Random baselines, mean of the runs", rows)]
    )


def _fit_regression(predictions: Sequence[dict[str, Any]]) -> list[Figure]:
    """Fits least squares on the factors as categories, with each one's lowest level as the reference."""
    terms = [(factor, level) for factor, levels in FACTOR_LEVELS.items() for level in levels[1:]]
    design = np.array([[1.0, *(prediction[factor] == level for factor, level in terms)] for prediction in predictions])
    outcome = np.array([prediction["r"] for prediction in predictions])
    weights, degrees_of_freedom = np.linalg.lstsq(design, outcome)[0], len(predictions) - design.shape[1]
    variance = np.square(outcome - design @ weights).sum() / degrees_of_freedom
    margins = stats.t.ppf(0.975, degrees_of_freedom) * np.sqrt(variance * np.linalg.pinv(design.T @ design).diagonal())
    names = [
        ("intercept", "Intercept"),
        *((f"{factor}_{level}", f"{factor.capitalize()} {level}") for factor, level in terms),
    ]
    return [
        Figure(*name, Estimate.from_margin(weight, margin))
        for name, weight, margin in zip(names, weights, margins, strict=True)
    ]
