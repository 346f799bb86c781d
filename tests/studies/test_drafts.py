import pytest

from lexsem.checkpoints.digests import TrainingDigests
from lexsem.checkpoints.trained_model import TrainedModel
from lexsem.errors import InputError
from lexsem.models.protocols import Candidate
from lexsem.records import Entry
from lexsem.splits.definitions import DefinitionSplitConfig
from lexsem.studies.drafts import evaluate_drafts


class FakeModel(TrainedModel):
    """Is correct only for three citations of a word that starts with "a", and is confident only for such a word."""

    training_digests = TrainingDigests.from_keys([("headword", "trained")])
    get_config = from_config = None

    def generate_candidates(self, groups, k=3):
        return [
            [Candidate("gold" if len(group) == 3 else "xxx", 0.9) if group[0].word[0] == "a" else Candidate("xxx", 0.1)]
            for group in groups
        ]


def build_splits(citation_counts):
    entries = [
        Entry(word, "gold", tuple(f"{word} {index}" for index in range(count)), split="test")
        for word, count in citation_counts.items()
    ]
    return DefinitionSplitConfig(examples_per_sense=3).split_records(entries)


def test_differences_match_worked_values():
    splits = build_splits({first + second: 3 for first in "abc" for second in "abcdefghij"} | {"rare": 2, "trained": 3})
    metrics = evaluate_drafts(FakeModel(), splits).get_metrics()
    expected = {"score": 100 / 3, "chrf_single": 0, "chrf_pooling_gain": 100 / 3, "chrf_confidence_gain": 100}
    expected |= {"chrf_confident": 100, "chrf_rest": 0, "test_senses": 30, "chrf_confidence_gain_p": 1 / 1001}
    assert {key: metrics[key] for key in expected} == pytest.approx(expected)
    assert metrics["chrf_pooling_gain_p"] < 0.01
    assert splits.ledger.dropped == {
        "test senses with fewer than 3 citations": 1,
        "test senses whose headword the model trained on": 1,
    }


def test_equal_scores_are_not_significant():
    metrics = evaluate_drafts(FakeModel(), build_splits({f"b{letter}": 3 for letter in "abcdef"})).get_metrics()
    assert (metrics["chrf_pooling_gain_p"], metrics["chrf_confidence_gain_p"]) == (1, 1)


def test_evaluate_drafts_rejects_unusable_data_and_models():
    with pytest.raises(InputError, match="1 test senses with fewer than 3 citations"):
        evaluate_drafts(FakeModel(), build_splits({"rare": 2}))
    with pytest.raises(InputError, match="a model that defines words"):
        evaluate_drafts(object(), build_splits({"rare": 2}))


def test_judge_that_generation_uses_is_rejected(lexsem, files, tiny_model, tiny_run, tmp_path):
    data = ["data=dictionary", f"data.path={files}/dictionary.csv", f"hydra.run.dir={tmp_path}"]
    checkpoint = tiny_run("pretrained") / "checkpoints/best.ckpt"
    with pytest.raises(SystemExit, match=r"model\.name=.* is also study\.judge"):
        lexsem("evaluate", "experiment=drafts", *data, f"ckpt={checkpoint}", f"study.judge={tiny_model('t5')}")
