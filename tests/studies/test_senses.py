from types import SimpleNamespace

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from lexsem import InputError, Usage
from lexsem.corpora.ledger import Ledger
from lexsem.corpora.resources import StudyData
from lexsem.corpora.running_text import read_running_text
from lexsem.encoders.gaussian import GaussianEncoder
from lexsem.metrics.change import compute_change_scores
from lexsem.records import AnnotatedUsage, Text, UsagePair
from lexsem.studies.clusters.senses import induce_senses

ENCODER = GaussianEncoder("sentence")
CONTEXTS = ["river water shore mud reeds", "money loan cash debt vault"]


def make_usage(word, sense, index):
    return Usage.from_marks(f"{CONTEXTS[sense]} [[{word}]] {index}")


class FirstWordGenerator:
    """Defines a usage by the first word of its text, except for one candidate of each sense."""

    language = None

    def define(self, usages):
        return ["noise" if index % 5 == 0 else usage.text.split()[0] for index, usage in enumerate(usages)]


def test_change_scores_match_scipy():
    first, second = np.random.default_rng(0).normal(size=(2, 5, 3))
    scores = compute_change_scores(first, second, (np.array([4, 0]), np.array([1, 1])))
    centroid_distance = cdist([first.mean(0)], [second.mean(0)], "cosine").item()
    expected = {"apd": cdist(first, second, "cosine").mean(), "prt": centroid_distance, "jsd": 0.311278}
    assert scores == pytest.approx(expected)


def test_induce_senses_clusters_defines_and_compares_groups():
    records = [
        AnnotatedUsage(make_usage("bank", index >= 12, index), group="950" if index < 8 else "1900")
        for index in range(20)
    ]
    result = induce_senses(ENCODER, FirstWordGenerator(), StudyData(records))
    expected = [(1, "river")] * 12 + [(2, "money")] * 8
    assert [(row["sense"], row["definition"]) for row in result.predictions] == expected
    table, _, bars = result.sections
    assert [row["usages"] for row in table.rows] == [12, None, None, 8, None, None]
    assert list(bars.series.items()) == [("950", [1, 0]), ("1900", [1 / 3, 2 / 3])]


@pytest.mark.parametrize(
    "model",
    [SimpleNamespace(lookup=list), SimpleNamespace(define=list, dimensions={"sgns": 3}, language="en")],
    ids=["reverse_dictionary", "vector_definitions"],
)
def test_induce_senses_rejects_model_that_cannot_define_usages(model):
    with pytest.raises(InputError, match="ckpt must be a model that defines words"):
        induce_senses(ENCODER, model, StudyData([AnnotatedUsage(Usage.whole("bank"))]))


def test_by_file_samples_each_file_equally():
    texts = [
        Text(f"{name}.txt", [make_usage("banks", sense, index).text for index in range(9)])
        for sense, name in enumerate("ab")
    ]
    result = induce_senses(ENCODER, StudyData(texts, language="en"), words=["bank"], by_file=True, most_usages=10)
    assert [row["group"] for row in result.predictions] == ["a"] * 5 + ["b"] * 5
    assert result.get_metrics()["jsd"] == pytest.approx(1)


@pytest.mark.parametrize(
    "names",
    [
        ["1990/news.txt", "2020/news.txt"],
        ["1990/a.txt", "1990/b/c.txt", "2020/a.txt"],
        ["all/1990.txt", "all/2020.text"],
        ["1990.txt", "2020/news.txt"],
    ],
)
def test_by_file_groups_by_first_differing_path_component(tmp_path, names):
    for name in names:
        (path := tmp_path / "corpus" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n".join(make_usage("bank", index % 2, index).text for index in range(6)))
    (tmp_path / "words.txt").write_text("bank\n")
    data = StudyData(list(read_running_text(tmp_path / "corpus", Ledger())))
    result = induce_senses(ENCODER, data, words=str(tmp_path / "words.txt"), by_file=True)
    assert [row["group"] for row in result.predictions] == ["1990"] * 6 + ["2020"] * 6


@pytest.mark.parametrize(
    ("record", "options", "message"),
    [
        (Text("a.txt", []), {"words": "bank", "by_file": True}, "two or more files"),
        (Text("a.txt", []), {"words": "absent.txt"}, r"study\.words=absent\.txt is not a file"),
        (AnnotatedUsage(Usage.whole("bank")), {"by_file": True}, "is for running text"),
    ],
)
def test_induce_senses_rejects_inapplicable_options(record, options, message):
    with pytest.raises(InputError, match=message):
        induce_senses(ENCODER, StudyData([record]), **options)


def test_induce_senses_preserves_ids_of_repeated_usages():
    records = [AnnotatedUsage(make_usage("bank", index % 2, index % 8), id=f"u{index}") for index in range(10)]
    rows = induce_senses(ENCODER, StudyData(records)).predictions
    assert [row["id"] for row in rows] == [record.id for record in records]


def test_induce_senses_correlates_change_with_ratings():
    pairs = [
        UsagePair(
            make_usage(word, 0, index),
            make_usage(word, index < changed_count, 100 + index),
            1 if index < changed_count else 4,
            ratings=(("", 0),),
            groups=("a", "b"),
        )
        for changed_count, word in zip((2, 4, 6, 9), "wxyz", strict=True)
        for index in range(10)
    ]
    metrics = induce_senses(ENCODER, StudyData(pairs)).get_metrics()
    assert [metrics[key] for key in ("score", "change_jsd", "pairs_together", "pairs_apart")] == pytest.approx([1] * 4)


def test_induce_senses_does_not_cluster_by_inflection(make_encoder):
    """The word form shifts these vectors by 3, and the sense shifts them by 1."""
    usages = [Usage(f"{form} {index}", 0, len(form), "bank") for form in ("bank", "banks") for index in range(20)]
    encoder, noise = make_encoder({"bank": [[0, 0, 0]]}), np.random.default_rng(0).normal(0, 0.15, (40, 1, 3))

    def embed_usages(batch, _layers):
        return np.array([[[9, 3 * len(usage.word) - 12, int(usage.text[-1]) % 2]] for usage in batch]) + noise

    encoder._embed = embed_usages
    rows = induce_senses(encoder, StudyData(list(map(AnnotatedUsage, usages)))).predictions
    assert not {row["sense"] for row in rows[::2]} & {row["sense"] for row in rows[1::2]}
    assert rows[0]["sense"] == rows[20]["sense"]
