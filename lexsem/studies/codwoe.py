"""The metrics of CoDWoE's two tracks (Mickus 2022, 4.4.1), for a trained model or for any submission file."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from lexsem.corpora.codwoe import TRACKS, Track, read_items
from lexsem.encoders.transformer.encoder import Encoder
from lexsem.errors import InputError, validate_choice
from lexsem.metrics.bootstrap import bootstrap_mean
from lexsem.metrics.codwoe_bleu import compute_sense_and_lemma_bleu
from lexsem.metrics.cosines import compute_cosine
from lexsem.metrics.glosses import compute_bleu
from lexsem.metrics.mover import DEFAULT_MOVER_MODEL, compute_mover_scores
from lexsem.metrics.ranks import rank_by_cosine
from lexsem.records import EmbeddedGloss, require_record_type
from lexsem.results import Figure, Result, Table

type Columns = dict[str, Any]  # By name, an array or a list with one value for each item.

_METRIC_LABELS = {
    "rank": "Rank",
    "rank_official": "Rank by CoDWoE's scorer, which counts the target",
    "cosine": "Cosine",
    "mse": "Mean squared error",
    "sense_bleu": "Sense-BLEU by CoDWoE's scorer, 0 to 1",
    "lemma_bleu": "Lemma-BLEU by CoDWoE's scorer, 0 to 1",
    "moverscore": "MoverScore",
}


def score_vectors(predictions: np.ndarray, targets: np.ndarray) -> Columns:
    """Returns `rank`, `rank_official`, `cosine` and `mse` for each row of two [items, dim] arrays.

    `rank` is the fraction of `targets` that are closer to a prediction than its own target (Eq. 4.9).
    `rank_official` also counts that target and its duplicates.
    """
    closer_counts, duplicate_counts = rank_by_cosine(predictions, targets)
    return {
        "rank": closer_counts / len(targets),
        "rank_official": (closer_counts + duplicate_counts) / len(targets),
        "cosine": np.nan_to_num(compute_cosine(predictions, targets)),
        "mse": np.square(predictions - targets).mean(axis=1),
    }


def score_glosses(predictions: Sequence[str], items: Sequence[EmbeddedGloss], mover_model: str | None) -> Columns:
    """Returns `sense_bleu` and `lemma_bleu` for each item, and `moverscore` unless `mover_model` is None.

    If the data withholds the words, each item is its own lemma.
    """
    references, lemmas = [item.gloss or "" for item in items], [(item.headword, item.pos) for item in items]
    sense_bleu, lemma_bleu = compute_sense_and_lemma_bleu(predictions, references, lemmas)
    scores: Columns = {"sense_bleu": sense_bleu, "lemma_bleu": lemma_bleu}
    if mover_model:
        scores["moverscore"] = compute_mover_scores(Encoder(mover_model, cache=False), predictions, references)
    return scores


def build_mean_metrics(
    scores: Columns, items: Sequence[EmbeddedGloss], key_suffix: str = "", label_suffix: str = ""
) -> list[Figure]:
    """Returns the mean of each column of `scores`, with an interval that resamples the headwords of `items`."""
    headwords = [item.headword for item in items]
    return [
        Figure(name + key_suffix, _METRIC_LABELS[name] + label_suffix, bootstrap_mean(values, headwords))
        for name, values in scores.items()
    ]


def build_prediction_rows(items: Sequence[EmbeddedGloss], columns: Columns) -> list[dict[str, Any]]:
    """Returns the rows of `predictions.jsonl`: each item's id, word and gloss, and its value in each of `columns`."""
    rows: list[dict[str, Any]] = [{"id": item.id, "word": item.word, "gloss": item.gloss} for item in items]
    for name, values in columns.items():
        for row, value in zip(rows, values.tolist() if isinstance(values, np.ndarray) else values, strict=True):
            row[name] = value
    return rows


def score_submission(
    reference: Sequence[EmbeddedGloss],
    submission: str | Path,
    track: Track | None = None,
    partial: bool = False,
    mover_model: str | None = DEFAULT_MOVER_MODEL,
) -> Result:
    """Scores a submission file as CoDWoE's scorer does.

    Args:
        reference: The items with their gold answers.
        submission: The path of a JSON file in CoDWoE's format.
        track: None infers the track from the ids or the fields of the submission.
        partial: Whether the submission may lack items of the reference.
        mover_model: The model of MoverScore. None skips that metric.

    Returns:
        A result whose score is sense-BLEU, or `rank_official` of the first kind of vector in the submission.
    """
    require_record_type(reference, EmbeddedGloss)
    answer_by_id = {answer.id: answer for answer in read_items(Path(submission).expanduser())}
    items = _select_reference_items(reference, answer_by_id, partial)
    answers = [answer_by_id[item.id] for item in items]
    if validate_choice("study.track", track or _infer_track(answers[0]), Track) == "defmod":
        return _score_defmod_track(answers, items, mover_model)
    if not answers[0].vectors:
        raise InputError(f"{submission} has no vectors.")
    return _score_revdict_track(answers, items)


def _score_defmod_track(answers: list[EmbeddedGloss], items: list[EmbeddedGloss], mover_model: str | None) -> Result:
    if answers[0].gloss is None or items[0].gloss is None:
        raise InputError("The submission and the reference must both have glosses. Use the .complete.json file.")
    predictions = [answer.gloss or "" for answer in answers]
    scores = score_glosses(predictions, items, mover_model)
    bleu = compute_bleu(predictions, [item.gloss or "" for item in items], [item.headword for item in items])
    metrics = [*build_mean_metrics(scores, items), Figure("bleu", "Standard BLEU, 0 to 100", bleu)]
    rows = build_prediction_rows(items, {"prediction": predictions, **scores})
    sample = Table.sample(rows, ("word", "gloss", "prediction"))
    return Result(metrics, rows, {"test_items": len(items)}, tables=[sample])


def _score_revdict_track(answers: list[EmbeddedGloss], items: list[EmbeddedGloss]) -> Result:
    metrics = []
    columns: Columns = {}
    for kind, vector in answers[0].vectors.items():
        if len(items[0].vectors.get(kind, ())) != len(vector):
            raise InputError(f"The reference has no {kind} vectors of size {len(vector)}, which the submission has.")
        predictions = np.stack([answer.vectors[kind] for answer in answers])
        scores = score_vectors(predictions, np.stack([item.vectors[kind] for item in items]))
        ordered_scores = {"rank_official": scores["rank_official"]} | scores
        metrics += build_mean_metrics(ordered_scores, items, f"_{kind}", f", {kind}")
        columns |= {f"{name}_{kind}": values for name, values in scores.items()}
    return Result(metrics, build_prediction_rows(items, columns), {"test_items": len(items)})


def _select_reference_items(
    reference: Sequence[EmbeddedGloss], answer_by_id: dict[str, EmbeddedGloss], partial: bool
) -> list[EmbeddedGloss]:
    """Returns the items that have an answer, and checks that the answers cover the files of those items."""
    file_key_by_id = {item.id: _get_file_key(item) for item in reference}
    if unknown_ids := [item_id for item_id in answer_by_id if item_id not in file_key_by_id]:
        raise InputError(
            f"The reference lacks {len(unknown_ids):,} of the submission's ids, such as {unknown_ids[0]!r}."
        )
    answered_file_keys = {file_key_by_id[item_id] for item_id in answer_by_id}
    items = [item for item in reference if _get_file_key(item) in answered_file_keys]
    if (missing_ids := [item.id for item in items if item.id not in answer_by_id]) and not partial:
        raise InputError(
            f"The submission lacks {len(missing_ids):,} of the reference's ids, such as {missing_ids[0]!r}. "
            "To score the others, add study.partial=true."
        )
    return [item for item in items if item.id in answer_by_id]


def _get_file_key(item: EmbeddedGloss) -> tuple[str | None, str]:
    """Returns the split and the id prefix, which the items of one file of the release have in common."""
    return item.split, item.id.rpartition(".")[0] if item.split else ""


def _infer_track(answer: EmbeddedGloss) -> str:
    for track in TRACKS:
        if track in answer.id.split("."):
            return track
    if answer.vectors and answer.gloss is not None:
        raise InputError("The submission has both glosses and vectors. Add study.track=defmod or study.track=revdict.")
    return "revdict" if answer.vectors else "defmod"
