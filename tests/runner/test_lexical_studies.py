"""Runs each study on a user's file, and then a variant of the study, which must read every vector from the cache."""

import json
import random
from collections import defaultdict
from collections.abc import Callable
from itertools import combinations, permutations
from typing import NamedTuple

import numpy as np
import pytest
from scipy.stats import spearmanr

from lexsem.encoders.transformer.runner import BatchRunner
from lexsem.splits.assignment import assign_split

WORDS = ["river", "bank", "ice", "cream", "near", "café"]
FRAMES = [f"{before} [[{{}}]] {after}" for before, after in permutations(["the", "in", "la", "un"], 2)]
USAGES = [(word, frame.format(word), index) for word in WORDS for index, frame in enumerate(FRAMES)]
ADJECTIVES = ["".join(letters) for letters in permutations("aber")]


def format_substitutes(word, index):
    return " 2;".join(random.Random(index % 3).sample([other for other in WORDS if other != word], 2)) + " 1"


FILES = {
    "usages.csv": [
        "text,substitutes,label",
        *(f"{text},{format_substitutes(word, index)},{index % 2 * (word > 'd')}" for word, text, index in USAGES),
    ],
    "pairs.csv": ["text1,text2,label", *(f"{text},[[{word}]] is,{index % 4}" for word, text, index in USAGES)],
    "synonyms.txt": [" ".join(WORDS[index:] + WORDS[:index]) for index in range(len(WORDS))],
    "text.txt": [text.replace("[[", "").replace("]]", "") for _, text, _ in USAGES],
    "scales.csv": ["scale,text", "ice < cream = bank,the [[ice]] is", "near < river,"],
    "kinds.csv": ["text1,text2,kind", "river bank,bank river,swap", "ice cream,the ice cream,longer"],
    "adjectives.csv": ["text,label", *(f"[[{word}]],{word[0] in 'ae'}" for word in ADJECTIVES)],
    "cloze.csv": ["text,answers", "the [MASK] is near,bank;river"],
}


def average_rows(get_value):
    return lambda rows: np.mean([get_value(row) for row in rows])


def compute_lemma_spearman(rows):
    values_by_lemma = defaultdict(list)
    for row in rows:
        values_by_lemma[row["text2"]].append((row["prediction"], row["label"]))
    return np.mean([spearmanr(values).statistic for values in values_by_lemma.values()])


def compute_selfsim_difference(rows):
    """Layer 2 of the tiny model's 3 is the default."""
    mono, poly = ([row["selfsim"][2] for row in rows if row["pool"] == kind] for kind in ("mono", "poly-rand"))
    return np.mean(mono) - np.mean(poly)


def compute_pairwise_accuracy(rows):
    def compare_words(scale):
        ranks = {word: rank for rank, level in enumerate(scale.split(" < ")) for word in level.split(" = ")}
        return np.sign([ranks[first] - ranks[second] for first, second in combinations(sorted(ranks), 2)])

    return np.concatenate([compare_words(row["gold"]) == compare_words(row["prediction"]) for row in rows]).mean()


class Case(NamedTuple):
    """`compute_score` recomputes the first run's `score` from its predictions. The other expectations apply to both."""

    overrides: str
    variant_overrides: str
    metric_key: str
    compute_score: Callable
    row_count: int
    image_count: int


SYNONYMS = "study.annotator.candidates=synonyms.txt"
CASES = [
    Case(
        "lexsub data=usages data.path=usages.csv",
        "study.last_layers=1",
        "gap_addcos",
        average_rows(lambda row: row["gap"]),
        row_count=len(USAGES),
        image_count=2,
    ),
    Case(
        f"usim_supervised data=pairs data.path=pairs.csv {SYNONYMS}",
        "study.annotator.filter=paraphrases study.annotator.synonyms=synonyms.txt",
        "spearman_substitutes",
        compute_lemma_spearman,
        row_count=len(USAGES),
        image_count=2,
    ),
    Case(
        "clusterability data=text data.path=text.txt study.words=[bank,ice]",
        "study.algorithm=agglomerative",
        "mean_silhouette",
        average_rows(lambda row: row["silhouette"]),
        row_count=2,
        image_count=3,  # the layer curves, and one per word
    ),
    Case(
        f"clusterability data=usages data.path=usages.csv study.representation=substitutes {SYNONYMS}",
        "study.representation=substitute_vectors",
        "mean_silhouette",
        average_rows(lambda row: row["silhouette"]),
        row_count=len(WORDS),
        image_count=len(WORDS),
    ),
    Case(
        "transformations data=transformations data.path=kinds.csv data.language=en",
        "study.layer=1",
        "cosine_swap",
        average_rows(lambda row: row["cosine"]),
        row_count=4,
        image_count=2,
    ),
    Case(
        "polysemy data=usages data.path=usages.csv study.size=4",
        "study.layer=1",
        "selfsim_poly-bal",
        compute_selfsim_difference,
        row_count=3 + 3 * 4,  # three monosemous words, and three polysemous ones with three pools and a band
        image_count=3,
    ),
    Case(
        "scalar_ranking data=scales data.path=scales.csv study.dictionary=null",
        "study.tie=0.01",
        "scales_bertsim",
        compute_pairwise_accuracy,
        row_count=2,
        image_count=1,
    ),
    Case(
        "scalar_identification data=usages data.path=adjectives.csv",
        "study.dictionary=null",
        "accuracy_adj-rep",
        average_rows(lambda row: row["label"] == row["prediction"]),
        row_count=sum(assign_split(word, (0.65, 0.1, 0.25), 0) == "test" for word in ADJECTIVES),
        image_count=1,
    ),
    Case(
        "noun_cloze data=cloze data.path=cloze.csv",
        "seed=1",
        "right_at_10",
        average_rows(lambda row: not {"bank", "river"}.isdisjoint(row["prediction"])),
        row_count=1,
        image_count=1,
    ),
]


def read_run(directory):
    lines = (directory / "predictions.jsonl").read_text(encoding="utf-8").splitlines()
    return json.loads((directory / "metrics.json").read_text()), list(map(json.loads, lines))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.overrides.split()[0])
def test_study_scores_user_file_and_reuses_cache(lexsem, tiny_model, tmp_path, monkeypatch, case):
    monkeypatch.chdir(tmp_path)
    for name, lines in FILES.items():
        (tmp_path / name).write_text("\n".join(lines), encoding="utf-8")
    # The tiny BERT has only unknown tokens for the built-in seed adjectives.
    model = tiny_model("roberta" if case.overrides.startswith("scalar_ranking") else "bert")
    arguments = ["evaluate", *f"experiment={case.overrides}".split(), f"encoder.name={model}", "logger.mode=disabled"]
    lexsem(*arguments, "hydra.run.dir=first")
    metrics, rows = read_run(tmp_path / "first")
    assert metrics["score"] == pytest.approx(case.compute_score(rows), abs=1e-5)

    monkeypatch.setattr(BatchRunner, "iterate_pooled_vectors", lambda *_: pytest.fail("A vector was not in the cache."))
    lexsem(*arguments, *case.variant_overrides.split(), "hydra.run.dir=second")
    for directory in (tmp_path / "first", tmp_path / "second"):
        metrics, rows = read_run(directory)
        assert {"score", case.metric_key} <= set(metrics)
        assert len(rows) == case.row_count
        assert (directory / "report.html").read_text(encoding="utf-8").count("<img") == case.image_count
