from collections import Counter

import numpy as np
import pytest

from lexsem import InputError, Usage
from lexsem.corpora.ledger import Ledger
from lexsem.corpora.resources import StudyData
from lexsem.records import AnnotatedUsage, Pool
from lexsem.studies.polysemy.comparisons import balance_strata
from lexsem.studies.polysemy.pools import POOL_KINDS, build_pools, get_band
from lexsem.studies.polysemy.self_similarity import evaluate_polysemy


def make_tagged_usages(word, **count_by_sense):
    return [
        AnnotatedUsage(Usage.whole(f"{sense}{index}", word), "NN", label=sense)
        for sense, count in count_by_sense.items()
        for index in range(count)
    ]


def test_get_band_changes_after_three_and_six_senses():
    assert [get_band(count) for count in (2, 3, 4, 6, 7)] == ["low", "low", "mid", "mid", "high"]


def test_build_pools_samples_one_sense_or_round_robin():
    items = make_tagged_usages("oak", x=5) + make_tagged_usages("bank", a=9, b=2) + make_tagged_usages("rare", y=3)
    ledger = Ledger()
    pools = {pool.kind: pool for pool in build_pools(items, {("bank", "noun"): 5}, ledger, size=4)}
    senses = {kind: Counter(usage.word[0] for usage in pool.usages) for kind, pool in pools.items()}
    assert [senses[kind] for kind in ("mono", "poly-same", "poly-bal")] == [{"x": 4}, {"a": 4}, {"a": 2, "b": 2}]
    assert pools["mid"].usages == pools["poly-rand"].usages
    assert sum(ledger.dropped.values()) == 3


def test_build_pools_counts_dictionary_senses_absent_from_corpus():
    items = make_tagged_usages("oak", x=4) + make_tagged_usages("bank", a=4)
    pools = build_pools(items, {("bank", "noun"): 2}, Ledger(), size=4)
    assert [pool.word for pool in pools if pool.kind == "mono"] == ["oak"]


def test_build_pools_rejects_unlabelled_usages():
    with pytest.raises(InputError, match="label column"):
        build_pools([AnnotatedUsage(Usage.whole("bank"))], {}, Ledger())


def test_balance_strata_equalizes_stratum_counts():
    strata = np.array(list("nnnvnvva"))
    samples = balance_strata({"low": np.arange(4), "high": np.arange(4, 8)}, strata)
    assert [sorted(strata[rows]) for rows in samples.values()] == [["n", "v"]] * 2


def test_selfsim_is_mean_cosine_and_separates_pools(make_encoder):
    encoder = make_encoder({"a": [[1, 0]], "b": [[3, 0]], "c": [[0, 1]], "d": [[1, 0]]})
    usages = {kind: tuple(map(Usage.whole, "abd" if kind == "mono" else "abc")) for kind in POOL_KINDS}
    pools = [Pool(f"w{index}", None, kind, usages[kind]) for kind in POOL_KINDS for index in range(20)]
    result = evaluate_polysemy(encoder, StudyData(pools))
    metrics = {metric.key: metric.estimate.value for metric in result.figures}
    assert [metrics[key] for key in ("mono_minus_poly", "selfsim_poly-rand")] == pytest.approx([2 / 3, 1 / 3])
    assert metrics["mono_poly_selfsim"] == metrics["mono_poly_paircos"] == 1
    assert [row["layers with p < 0.01"] for row in result.tables[0].rows] == [1, 0, 0]
